//! Casting a ray at the ground, square by square along its way.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::hit::SKIN;
use super::{Hit, Terrain};

/// How far outside a triangle, as a share of its size, a ray still hits. It closes the seams.
const SEAM: f32 = 1e-4;

/// How many times a step is halved to find a cliff in it.
const HALVINGS: u32 = 8;

impl Terrain {
    /// Where a ray first meets the ground from above. `direction` has length 1.
    pub fn cast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        if from.y.min(from.y + direction.y * reach) > self.highest {
            return None;
        }
        let start = self.to_grid(from.xz());
        // Squares crossed for each metre: never quite 0, so that it can be divided by.
        let pace = direction.xz() / self.step;
        let pace = pace.abs().max(Vec2::splat(1e-9)).copysign(pace);
        let near = -start / pace;
        let far = (self.count.as_vec2() - start) / pace;
        let mut enter = near.min(far).max_element().max(0.0);
        let end = near.max(far).min_element().min(reach);

        let last = self.count.as_ivec2() - 1;
        let mut square = (start + pace * enter).as_ivec2().clamp(IVec2::ZERO, last);
        let ahead = pace.signum().as_ivec2();
        let forward = pace.signum().max(Vec2::ZERO);
        while enter <= end && square == square.clamp(IVec2::ZERO, last) {
            let exits = (square.as_vec2() + forward - start) / pace;
            let leave = exits.min_element();
            let at = square.as_uvec2();
            if from.y + (direction.y * enter).min(direction.y * leave.min(end)) <= self.square(at).top + SEAM {
                let hits = (0..2).filter_map(|half| meet(self.triangle(at, half)?, from, direction));
                if let Some(hit) =
                    hits.filter(|hit| hit.distance <= reach).min_by(|a, b| a.distance.total_cmp(&b.distance))
                {
                    return Some(hit);
                }
            }
            square += if exits.x < exits.y { ahead.with_y(0) } else { ahead.with_x(0) };
            enter = leave;
        }
        None
    }

    /// Where a short step from the open air ends up under the ground without meeting its top. It has then flown
    /// into the cliff round a hole or round the map.
    pub(super) fn cliff_between(&self, from: Vec3, to: Vec3) -> Option<Hit> {
        let is_buried = |at: Vec3| at.y < self.highest && self.ground(at.xz()).is_some_and(|top| at.y < top.height);
        if !is_buried(to) || is_buried(from) {
            return None;
        }
        let (point, _) = (0..HALVINGS).fold((from, to), |(open, buried), _| {
            let middle = open.midpoint(buried);
            if is_buried(middle) { (open, middle) } else { (middle, buried) }
        });
        Some(Hit { distance: from.distance(point), point, normal: (from - to).with_y(0.0).normalize_or(Vec3::Y) })
    }
}

/// Where a ray meets the top of a triangle.
fn meet([a, b, c]: [Vec3; 3], from: Vec3, direction: Vec3) -> Option<Hit> {
    let normal = (b - a).cross(c - a);
    let approach = -direction.dot(normal);
    let height = (from - a).dot(normal);
    if approach <= 0.0 || height < -SKIN * normal.y {
        return None;
    }
    let distance = height.max(0.0) / approach;
    let point = from + direction * distance;
    // Seen from above, `normal.y` is twice the triangle's area.
    let inside = |p: Vec3, q: Vec3| (point - p).xz().perp_dot((q - p).xz()) >= -SEAM * normal.y;
    (inside(a, b) && inside(b, c) && inside(c, a)).then(|| Hit { distance, point, normal: normal.normalize() })
}
