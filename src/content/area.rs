//! A patch of ground, as maps describe it.

use glam::Vec2;
use serde::Deserialize;

use super::Point;
use super::check::{At, Checked};
use super::units::{ANGLE, COORDINATE, LENGTH};

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Area {
    Circle {
        at: Point,
        radius: f32,
    },
    Rect {
        at: Point,
        size: (f32, f32),
        #[serde(default)]
        turn: f32,
        /// The radius of its corners.
        #[serde(default)]
        round: f32,
    },
    /// A strip along a line of points.
    Path {
        points: Vec<Point>,
        width: f32,
    },
}

impl Area {
    /// The distance from `point` to the area's rim: negative inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        match self {
            Self::Circle { at, radius } => point.distance(Vec2::from(*at)) - radius,
            Self::Rect { at, size, turn, round } => {
                let half = Vec2::from(*size) / 2.0;
                let round = round.min(half.min_element());
                let local = Vec2::from_angle(-turn.to_radians()).rotate(point - Vec2::from(*at));
                let beyond = local.abs() - half + round;
                beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - round
            }
            Self::Path { points, width } => {
                let to_leg = |leg: &[Point]| {
                    let start = Vec2::from(leg[0]);
                    let run = Vec2::from(leg[1]) - Vec2::from(leg[0]);
                    let along = ((point - start).dot(run) / run.length_squared().max(f32::EPSILON)).clamp(0.0, 1.0);
                    point.distance(start + run * along)
                };
                points.windows(2).map(to_leg).fold(f32::MAX, f32::min) - width / 2.0
            }
        }
    }

    /// The corners of a box that holds the area.
    pub fn bounds(&self) -> (Vec2, Vec2) {
        let around = |at: Point, reach: f32| (Vec2::from(at) - reach, Vec2::from(at) + reach);
        match self {
            Self::Circle { at, radius } => around(*at, *radius),
            Self::Rect { at, size, .. } => around(*at, Vec2::from(*size).length() / 2.0),
            Self::Path { points, width } => points
                .iter()
                .map(|&point| around(point, width / 2.0))
                .fold((Vec2::MAX, Vec2::MIN), |all, one| (all.0.min(one.0), all.1.max(one.1))),
        }
    }

    pub(super) fn check(&self, place: &At) -> Checked {
        match self {
            Self::Circle { at, radius } => {
                place.field("at").pair(*at, COORDINATE)?;
                place.field("radius").range(*radius, LENGTH)
            }
            Self::Rect { at, size, turn, round } => {
                place.field("at").pair(*at, COORDINATE)?;
                place.field("size").pair(*size, LENGTH)?;
                place.field("turn").range(*turn, ANGLE)?;
                place.field("round").range(*round, 0.0..=*LENGTH.end())
            }
            Self::Path { points, width } => {
                place.field("points").each(points, 2..=256, |at, point| at.pair(*point, COORDINATE))?;
                place.field("width").range(*width, LENGTH)
            }
        }
    }
}
