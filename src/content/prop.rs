//! What stands on a map and can move or break.

use glam::Vec2;
use serde::Deserialize;

use super::check::{At, Checked};
use super::units::{ANGLE, COORDINATE, check_line};
use super::{Colour, Point};

/// The most props on a map, with each panel of a wall counted.
pub(super) const MOST_PROPS: usize = 1024;
/// A wall is cut into panels no longer than this, in metres. Each breaks by itself.
const LONGEST_PANEL: f32 = 6.0;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Prop {
    Crate {
        at: Point,
        #[serde(default)]
        turn: f32,
    },
    Barrel {
        at: Point,
    },
    Wall {
        from: Point,
        to: Point,
        #[serde(alias = "color")]
        colour: Option<Colour>,
    },
}

impl Prop {
    /// How many separate things it makes.
    pub fn pieces(&self) -> usize {
        match *self {
            Self::Crate { .. } | Self::Barrel { .. } => 1,
            Self::Wall { from, to, .. } => (Vec2::from(from).distance(to.into()) / LONGEST_PANEL).ceil() as usize,
        }
    }

    pub(super) fn check(&self, place: &At) -> Checked {
        match *self {
            Self::Crate { at, turn } => {
                place.field("at").pair(at, COORDINATE)?;
                place.field("turn").range(turn, ANGLE)
            }
            Self::Barrel { at } => place.field("at").pair(at, COORDINATE),
            Self::Wall { from, to, .. } => check_line(place, from, to),
        }
    }
}
