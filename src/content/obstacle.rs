//! What stands on a map's ground: single obstacles, and walls drawn as rows of tiles.

use serde::Deserialize;

use super::check::{At, Checked};
use super::units::{ANGLE, COORDINATE, LENGTH, check_line};
use super::{Colour, Point};

/// The most rows of tiles, and the most tiles in a row.
const MOST_TILES: usize = 4096;

const TALLNESS: std::ops::RangeInclusive<f32> = 0.1..=200.0;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Obstacle {
    Block {
        at: Point,
        size: (f32, f32),
        height: f32,
        #[serde(default)]
        turn: f32,
        #[serde(alias = "color")]
        colour: Option<Colour>,
    },
    /// `height` is that of its walls, and `colour` theirs too.
    House {
        at: Point,
        size: (f32, f32),
        height: f32,
        #[serde(default)]
        turn: f32,
        #[serde(alias = "color")]
        colour: Option<Colour>,
    },
    Wall {
        from: Point,
        to: Point,
        thickness: f32,
        height: f32,
        #[serde(alias = "color")]
        colour: Option<Colour>,
    },
    Pillar {
        at: Point,
        radius: f32,
        height: f32,
        #[serde(alias = "color")]
        colour: Option<Colour>,
    },
    Rock {
        at: Point,
        radius: f32,
        height: f32,
        #[serde(alias = "color")]
        colour: Option<Colour>,
    },
    Crystal {
        at: Point,
        radius: f32,
        height: f32,
        #[serde(alias = "color")]
        colour: Option<Colour>,
    },
    /// Of these three, only the trunk is solid.
    Tree {
        at: Point,
        height: f32,
        #[serde(alias = "color")]
        colour: Option<Colour>,
    },
    Oak {
        at: Point,
        height: f32,
        #[serde(alias = "color")]
        colour: Option<Colour>,
    },
    Cactus {
        at: Point,
        height: f32,
        #[serde(alias = "color")]
        colour: Option<Colour>,
    },
}

/// Walls drawn as text: `#` is a wall, and `.` or a space is open.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tiles {
    /// The middle of the drawing.
    #[serde(default)]
    pub at: Point,
    /// The side of one tile.
    pub size: f32,
    pub height: f32,
    #[serde(alias = "color")]
    pub colour: Option<Colour>,
    /// North first.
    pub rows: Vec<String>,
}

impl Obstacle {
    pub(super) fn check(&self, place: &At) -> Checked {
        let height = match self {
            Self::Block { at, size, height, turn, .. } | Self::House { at, size, height, turn, .. } => {
                place.field("at").pair(*at, COORDINATE)?;
                place.field("size").pair(*size, LENGTH)?;
                place.field("turn").range(*turn, ANGLE)?;
                height
            }
            Self::Wall { from, to, thickness, height, .. } => {
                check_line(place, *from, *to)?;
                place.field("thickness").range(*thickness, LENGTH)?;
                height
            }
            Self::Pillar { at, radius, height, .. }
            | Self::Rock { at, radius, height, .. }
            | Self::Crystal { at, radius, height, .. } => {
                place.field("at").pair(*at, COORDINATE)?;
                place.field("radius").range(*radius, LENGTH)?;
                height
            }
            Self::Tree { at, height, .. } | Self::Oak { at, height, .. } | Self::Cactus { at, height, .. } => {
                place.field("at").pair(*at, COORDINATE)?;
                height
            }
        };
        place.field("height").range(*height, TALLNESS)
    }
}

impl Tiles {
    pub(super) fn check(&self, place: &At) -> Checked {
        place.field("at").pair(self.at, COORDINATE)?;
        place.field("size").range(self.size, 0.25..=100.0)?;
        place.field("height").range(self.height, TALLNESS)?;
        place.field("rows").each(&self.rows, 1..=MOST_TILES, |at, row| {
            let width = self.rows[0].len();
            match row.chars().find(|tile| !matches!(tile, '#' | '.' | ' ')) {
                Some(tile) => Err(at
                    .fault(format!("`{tile}` is not a tile"))
                    .with_help("`#` is a wall, and `.` or a space is open")),
                None if row.len() > MOST_TILES => Err(at.fault(format!("a row can have {MOST_TILES} tiles at most"))),
                None if row.len() != width => {
                    Err(at.fault(format!("this row has {} tiles, and the first has {width}", row.len())))
                }
                None => Ok(()),
            }
        })
    }
}
