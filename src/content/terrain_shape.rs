//! The shapes that a map's ground is made of. Each acts on what the ones before it left.

use glam::Vec2;
use serde::Deserialize;

use super::check::{At, Checked};
use super::units::{COORDINATE, HEIGHT, LENGTH, check_line};
use super::{Area, Point};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Shape {
    /// A smooth mound added to the ground, or a dip if `height` is negative.
    Hill { at: Point, radius: f32, height: f32 },
    /// Level ground at `height`, which meets its surroundings over `edge` metres.
    Plateau {
        area: Area,
        height: f32,
        #[serde(default)]
        edge: f32,
    },
    /// Ground lowered by `depth`, with sides `edge` metres wide.
    Pit {
        area: Area,
        depth: f32,
        #[serde(default)]
        edge: f32,
    },
    /// An even slope between two heights.
    Ramp {
        from: Point,
        to: Point,
        width: f32,
        heights: (f32, f32),
        #[serde(default)]
        edge: f32,
    },
    /// Rolling ground everywhere, with crests about `size` apart.
    Bumps { height: f32, size: f32 },
    /// No ground at all.
    Hole { area: Area },
}

impl Shape {
    /// The height at `point` once this shape is applied to ground of height `ground`.
    pub fn apply(&self, point: Vec2, ground: f32) -> f32 {
        // 1 inside an area, falling to 0 at `edge` metres outside it.
        let weight =
            |outside: f32, edge: f32| if outside <= 1e-3 { 1.0 } else { (1.0 - outside / edge.max(1e-3)).max(0.0) };
        match self {
            Self::Hill { at, radius, height } => {
                let out = (point.distance(Vec2::from(*at)) / radius).min(1.0);
                ground + height * (1.0 - out * out * (3.0 - 2.0 * out))
            }
            Self::Plateau { area, height, edge } => ground + (height - ground) * weight(area.distance(point), *edge),
            Self::Pit { area, depth, edge } => ground - depth * weight(area.distance(point), *edge),
            Self::Ramp { from, to, width, heights, edge } => {
                let start = Vec2::from(*from);
                let run = Vec2::from(*to) - Vec2::from(*from);
                let along = (point - start).dot(run) / run.length_squared();
                let across = (point - start).perp_dot(run) / run.length();
                if !(-1e-3..=1.001).contains(&along) {
                    return ground;
                }
                let height = heights.0 + (heights.1 - heights.0) * along;
                ground + (height - ground) * weight(across.abs() - width / 2.0, *edge)
            }
            Self::Bumps { height, size } => {
                // Three waves at odd angles, so that no pattern shows.
                let p = point * std::f32::consts::TAU / size;
                let waves = (p.x * 0.9 + p.y * 0.4).sin()
                    + (p.y * 1.1 - p.x * 0.5 + 1.3).sin()
                    + (p.x * 0.6 + p.y * 1.5 + 4.0).sin();
                ground + height * waves / 3.0
            }
            Self::Hole { .. } => ground,
        }
    }

    /// The corners of a box outside which the shape changes nothing.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        let widened = |(min, max): (Vec2, Vec2), by: f32| (min - by, max + by);
        match self {
            Self::Hill { at, radius, .. } => widened((Vec2::from(*at), Vec2::from(*at)), *radius),
            Self::Plateau { area, edge, .. } | Self::Pit { area, edge, .. } => widened(area.bounds(), *edge),
            Self::Ramp { from, to, width, edge, .. } => {
                widened(Area::Path { points: vec![*from, *to], width: *width }.bounds(), *edge)
            }
            Self::Bumps { .. } => (Vec2::MIN, Vec2::MAX),
            Self::Hole { area } => area.bounds(),
        }
    }

    pub(super) fn check(&self, place: &At) -> Checked {
        let check_edge = |edge: f32| place.field("edge").range(edge, 0.0..=*LENGTH.end());
        match self {
            Self::Hill { at, radius, height } => {
                place.field("at").pair(*at, COORDINATE)?;
                place.field("radius").range(*radius, LENGTH)?;
                place.field("height").range(*height, HEIGHT)
            }
            Self::Plateau { area, height, edge } => {
                area.check(&place.field("area"))?;
                place.field("height").range(*height, HEIGHT)?;
                check_edge(*edge)
            }
            Self::Pit { area, depth, edge } => {
                area.check(&place.field("area"))?;
                place.field("depth").range(*depth, 0.0..=*HEIGHT.end())?;
                check_edge(*edge)
            }
            Self::Ramp { from, to, width, heights, edge } => {
                check_line(place, *from, *to)?;
                place.field("width").range(*width, LENGTH)?;
                place.field("heights").pair(*heights, HEIGHT)?;
                check_edge(*edge)
            }
            Self::Bumps { height, size } => {
                place.field("height").range(*height, HEIGHT)?;
                place.field("size").range(*size, LENGTH)
            }
            Self::Hole { area } => area.check(&place.field("area")),
        }
    }
}
