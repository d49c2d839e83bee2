//! Shadows for Low, which has no shadow map: the ground is cut along their outlines, and painted darker inside them.

use std::collections::HashMap;

use bevy::prelude::*;

use super::model::split;
use super::obstacles::outline_points;
use crate::client::playback::View;

/// Shadows are filed by squares of this many metres, and none is followed further than `LONGEST`.
const SQUARE: f32 = 8.0;
const LONGEST: f32 = 30.0;

/// A hill's shade is looked for from these heights over the ground, which softens its edge.
const HILL_PROBES: [f32; 4] = [0.2, 0.9, 1.7, 2.6];

pub struct PaintedShade {
    /// Two directions across the sun's rays.
    across: [Vec3; 2],
    /// Each obstacle's outline as the sun sees it, anticlockwise.
    outlines: Vec<Vec<Vec2>>,
    by_square: HashMap<IVec2, Vec<usize>>,
}

fn squares(points: impl Iterator<Item = Vec2> + Clone) -> impl Iterator<Item = IVec2> {
    let low = (points.clone().fold(Vec2::MAX, Vec2::min) / SQUARE).floor().as_ivec2();
    let high = (points.fold(Vec2::MIN, Vec2::max) / SQUARE).floor().as_ivec2();
    (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |y| IVec2::new(x, y)))
}

/// The smallest convex outline round some points, anticlockwise.
fn convex_hull(mut points: Vec<Vec2>) -> Vec<Vec2> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut hull: Vec<Vec2> = Vec::new();
    for _half in 0..2 {
        let start = hull.len();
        for &point in &points {
            while let [.., a, b] = hull[start..]
                && (b - a).perp_dot(point - a) <= 0.001
            {
                hull.pop();
            }
            hull.push(point);
        }
        hull.pop();
        points.reverse();
    }
    hull
}

impl PaintedShade {
    pub fn new(view: &View) -> Self {
        let arena = &view.context.arena;
        let sunward = view.map.look.sunward();
        let mut shade =
            Self { across: sunward.any_orthonormal_pair().into(), outlines: Vec::new(), by_square: default() };
        for solid in arena.solids() {
            let foot = arena.on_ground(solid.bottom[0].xz()).y;
            // What is under the ground casts nothing.
            let above_ground = |point: Vec3| point.with_y(point.y.max(arena.on_ground(point.xz()).y));
            let points: Vec<Vec3> = outline_points(solid).into_iter().map(above_ground).collect();
            let landing = |point: &Vec3| (point - sunward * ((point.y - foot + 2.0) / sunward.y).min(LONGEST)).xz();
            for square in squares(points.iter().map(landing).chain(points.iter().map(|point| point.xz()))) {
                shade.by_square.entry(square).or_default().push(shade.outlines.len());
            }
            shade.outlines.push(convex_hull(points.into_iter().map(|point| shade.as_the_sun_sees(point)).collect()));
        }
        shade
    }

    fn as_the_sun_sees(&self, point: Vec3) -> Vec2 {
        Vec2::new(self.across[0].dot(point), self.across[1].dot(point))
    }

    /// The pieces of a triangle of ground, each with whether an obstacle shades it.
    pub fn cut(&self, corners: [Vec3; 3]) -> Vec<(Vec<Vec3>, bool)> {
        let filed = squares(corners.into_iter().map(Vec3::xz)).filter_map(|square| self.by_square.get(&square));
        let mut near: Vec<usize> = filed.flatten().copied().collect();
        near.sort_unstable();
        near.dedup();
        let mut pieces = vec![(corners.to_vec(), false)];
        for outline in near.into_iter().map(|index| &self.outlines[index]).filter(|outline| outline.len() > 2) {
            for (piece, is_shaded) in std::mem::take(&mut pieces) {
                match self.overlap(&piece, outline).filter(|_| !is_shaded) {
                    Some(parts) => pieces.extend(parts),
                    None => pieces.push((piece, is_shaded)),
                }
            }
        }
        pieces
    }

    /// `piece` cut by one shadow. `None` if that misses it.
    fn overlap(&self, piece: &[Vec3], outline: &[Vec2]) -> Option<Vec<(Vec<Vec3>, bool)>> {
        let mut parts = Vec::new();
        let mut rest = piece.to_vec();
        for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
            let [inside, outside] = split(&rest, |point| (self.as_the_sun_sees(point) - from).perp_dot(to - from));
            if inside.is_empty() {
                return None;
            }
            parts.extend((!outside.is_empty()).then_some((outside, false)));
            rest = inside;
        }
        parts.push((rest, true));
        Some(parts)
    }
}

/// How much of the sun the ground itself keeps from a point of it, from 0 to 1.
pub fn of_hills(view: &View, point: Vec3) -> f32 {
    let terrain = view.context.arena.terrain();
    let is_hidden =
        |height: &&f32| terrain.cast(point + Vec3::Y * **height, view.map.look.sunward(), LONGEST).is_some();
    HILL_PROBES.iter().take_while(is_hidden).count() as f32 / HILL_PROBES.len() as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::SolidKind;

    #[test]
    fn a_shadows_edge_follows_its_obstacle_and_not_the_triangles_of_the_ground() {
        let view = View::of_quick_battle();
        let arena = &view.context.arena;
        let shade = PaintedShade::new(&view);
        let sunward = view.map.look.sunward();
        let mut checked = 0;
        for (corners, _) in arena.terrain().triangles() {
            for (piece, is_shaded) in shade.cut(corners) {
                let middle = piece.iter().sum::<Vec3>() / piece.len() as f32;
                let walls = arena.solids().iter().filter(|solid| solid.kind == SolidKind::Wall);
                if walls.into_iter().any(|wall| wall.cast(middle, sunward, 9.0).is_some()) {
                    assert!(is_shaded, "{middle}");
                    checked += 1;
                }
            }
        }
        assert!(checked > 50);
    }
}
