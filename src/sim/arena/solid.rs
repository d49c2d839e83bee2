//! An obstacle, built: a convex outline raised into a prism, which may narrow toward its top.

use std::f32::consts::TAU;

use bevy_rapier3d::rapier::parry::bounding_volume::Aabb;
use bevy_rapier3d::rapier::prelude::{Pose, SharedShape};
use glam::{Vec2, Vec3};

use super::hit::SKIN;
use super::{Hit, Terrain};
use crate::content::{Colour, Obstacle};

/// How far a solid reaches below the lowest ground at its outline, so that no gap shows under it.
const FOOTING: f32 = 0.6;

/// How much of a house is roof, in metres. It is as solid as the walls.
pub const ROOF: f32 = 1.8;

/// A trunk's radius, as a share of its tree's height.
const TRUNK: f32 = 0.08;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolidKind {
    Block,
    House,
    Wall,
    Pillar,
    Rock,
    Crystal,
    Tree,
    Oak,
    Cactus,
}

#[derive(Clone, Debug)]
pub struct Solid {
    pub kind: SolidKind,
    colour: Option<Colour>,
    /// The corners of its base, clockwise from above.
    pub bottom: Vec<Vec3>,
    /// The matching corners of its top.
    pub top: Vec<Vec3>,
    /// The outward normal and offset of each face.
    planes: Vec<(Vec3, f32)>,
}

impl Solid {
    /// Its own colour, or the usual one for its kind.
    pub fn paint(&self) -> [u8; 3] {
        let usual: u32 = match self.kind {
            SolidKind::Block => 0xc8924e,
            SolidKind::House => 0xf4e6c8,
            SolidKind::Wall => 0xd8c7a8,
            SolidKind::Pillar => 0xe9e1cf,
            SolidKind::Rock => 0x93949c,
            SolidKind::Crystal => 0x8fdcff,
            SolidKind::Tree => 0x3f9a4a,
            SolidKind::Oak => 0x62ad3e,
            SolidKind::Cactus => 0x4f9d5c,
        };
        let [_, usual @ ..] = usual.to_be_bytes();
        self.colour.map_or(usual, |own| own.0)
    }

    pub(super) fn of(obstacle: &Obstacle, terrain: &Terrain) -> Self {
        let round = |at: (f32, f32), sides: u32, radius: &dyn Fn(f32) -> f32| -> Vec<Vec2> {
            // Each is turned its own way, by where it stands.
            let angles = (0..sides).map(|side| side as f32 * TAU / sides as f32 + at.0 + at.1 * 0.7);
            angles.map(|angle| Vec2::from(at) + Vec2::from_angle(angle) * radius(angle)).collect()
        };
        let (kind, outline, height, taper, colour) = match *obstacle {
            Obstacle::Block { at, size, height, turn, colour } => (
                SolidKind::Block,
                rectangle(at.into(), size.into(), Vec2::from_angle(turn.to_radians())),
                height,
                1.0,
                colour,
            ),
            Obstacle::House { at, size, height, turn, colour } => (
                SolidKind::House,
                rectangle(at.into(), size.into(), Vec2::from_angle(turn.to_radians())),
                height + ROOF,
                1.0,
                colour,
            ),
            Obstacle::Wall { from, to, thickness, height, colour } => {
                let middle = Vec2::from(from).midpoint(to.into());
                let (along, length) = (Vec2::from(to) - Vec2::from(from)).normalize_and_length();
                (SolidKind::Wall, rectangle(middle, Vec2::new(length, thickness), along), height, 1.0, colour)
            }
            Obstacle::Pillar { at, radius, height, colour } => {
                (SolidKind::Pillar, round(at, 10, &|_| radius), height, 1.0, colour)
            }
            Obstacle::Rock { at, radius, height, colour } => {
                // Its sides lean in, but never enough to drive up.
                let taper = (1.0 - 0.25 * height / radius).max(0.55);
                (
                    SolidKind::Rock,
                    round(at, 7, &|angle| radius * (0.92 + 0.08 * (angle * 2.0 + at.1).sin())),
                    height,
                    taper,
                    colour,
                )
            }
            Obstacle::Crystal { at, radius, height, colour } => {
                (SolidKind::Crystal, round(at, 6, &|_| radius), height, 0.7, colour)
            }
            Obstacle::Oak { at, height, colour } => {
                (SolidKind::Oak, round(at, 6, &|_| height * TRUNK), height, 0.6, colour)
            }
            Obstacle::Cactus { at, height, colour } => {
                (SolidKind::Cactus, round(at, 7, &|_| height * TRUNK * 1.5), height, 0.9, colour)
            }
            Obstacle::Tree { at, height, colour } => {
                (SolidKind::Tree, round(at, 6, &|_| height * TRUNK), height, 0.6, colour)
            }
        };
        Self::raise(kind, colour, &outline, height, taper, terrain)
    }

    /// `outline` raised to `height` above the highest ground at it, with its top scaled by `taper`.
    pub(super) fn raise(
        kind: SolidKind,
        colour: Option<Colour>,
        outline: &[Vec2],
        height: f32,
        taper: f32,
        terrain: &Terrain,
    ) -> Self {
        let middle = outline.iter().sum::<Vec2>() / outline.len() as f32;
        let rim = edges(outline).flat_map(|(a, b)| {
            let samples = (a.distance(b) / terrain.step.min_element()).ceil().max(1.0) as u32;
            (0..samples).map(move |sample| a.lerp(b, sample as f32 / samples as f32))
        });
        let ground =
            rim.chain([middle]).filter_map(|point| terrain.ground(point)).map(|ground| (ground.height, ground.height));
        let (low, high) = ground.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))).unwrap_or_default();
        let ring = |scale: f32, y: f32| {
            outline.iter().map(|&corner| middle.lerp(corner, scale)).map(|p| Vec3::new(p.x, y, p.y)).collect()
        };
        let bottom: Vec<Vec3> = ring(1.0, low - FOOTING);
        let top: Vec<Vec3> = ring(taper, high + height);

        let sides =
            edges(&bottom).zip(&top).map(|((a, b), &above)| ((above - a).cross(b - a).normalize_or(Vec3::X), a));
        let faces = sides.chain([(Vec3::Y, top[0]), (Vec3::NEG_Y, bottom[0])]);
        let planes = faces.map(|(normal, point)| (normal, normal.dot(point))).collect();
        Self { kind, colour, bottom, top, planes }
    }

    pub(super) fn bounds(&self) -> Aabb {
        Aabb::from_points(self.bottom.iter().chain(&self.top).copied())
    }

    /// Whether it overlaps the square around `point` whose sides are `half` from its middle.
    pub fn covers(&self, point: Vec2, half: f32) -> bool {
        edges(&self.bottom).all(|(a, b)| {
            let outward = Vec2::new(b.z - a.z, a.x - b.x);
            outward.dot(point - Vec2::new(a.x, a.z)) <= half * outward.abs().element_sum()
        })
    }

    /// Where a ray enters it. A ray that starts inside passes out freely.
    pub fn cast(&self, from: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let mut enter = -SKIN;
        let mut leave = reach;
        let mut entry = None;
        for &(normal, offset) in &self.planes {
            let outside = normal.dot(from) - offset;
            let receding = normal.dot(direction);
            if receding >= 0.0 && outside > 0.0 {
                return None;
            } else if receding > 0.0 {
                leave = leave.min(-outside / receding);
            } else if receding < 0.0 && -outside / receding >= enter {
                enter = -outside / receding;
                entry = Some(normal);
            }
        }
        let distance = enter.max(0.0);
        entry.filter(|_| distance <= leave).map(|normal| Hit { distance, point: from + direction * distance, normal })
    }

    pub(super) fn collider(&self) -> Option<(Pose, SharedShape)> {
        let middle = self.bounds().center();
        if let [a, b, c, _] = self.bottom[..] {
            // A cuboid collides faster and more steadily than the same shape as a hull.
            let shape = SharedShape::cuboid(a.distance(b) / 2.0, self.top[0].y - middle.y, b.distance(c) / 2.0);
            return Some((Pose::from_parts(middle, glam::Quat::from_rotation_y((a.z - b.z).atan2(b.x - a.x))), shape));
        }
        let corners: Vec<Vec3> = self.bottom.iter().chain(&self.top).map(|&corner| corner - middle).collect();
        Some((Pose::from_translation(middle), SharedShape::convex_hull(&corners)?))
    }
}

/// The corners of a rectangle whose first side runs `along`, clockwise from above.
pub(super) fn rectangle(middle: Vec2, size: Vec2, along: Vec2) -> Vec<Vec2> {
    [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
        .map(|corner| middle + along.rotate(size * Vec2::from(corner)))
        .to_vec()
}

/// Each corner of a closed outline, with the next.
fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}
