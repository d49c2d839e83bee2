//! How a tank's first life is set up, for a match that stages a situation.

use super::check::{At, Checked};
use super::units::{ANGLE, COORDINATE};
use super::{Class, Entry, Point, Rules};

/// What a tank's first life starts with, where that is not the usual.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Staging {
    pub at: Option<Point>,
    /// Degrees clockwise from north.
    pub facing: Option<f32>,
    pub life: Option<f32>,
    pub armour: Option<f32>,
    /// Rounds for each weapon of the rules.
    pub ammo: Option<Vec<u16>>,
}

impl Staging {
    pub(super) fn of(entry: &Entry, class: &Class, rules: &Rules, is_mission: bool, at: &At) -> Checked<Self> {
        if let Some(point) = entry.at {
            at.field("at").pair(point, COORDINATE)?;
        }
        if entry.at.is_some() && entry.count.is_some_and(|count| count > 1) && !is_mission {
            return Err(at
                .field("at")
                .fault("several tanks cannot start at one point")
                .with_help("list them one by one"));
        }
        entry.facing.map_or(Ok(()), |facing| at.field("facing").range(facing, ANGLE))?;
        entry.life.map_or(Ok(()), |life| at.field("life").range(life, 0.1..=class.life))?;
        entry.armour.map_or(Ok(()), |armour| at.field("armour").range(armour, 0.0..=class.max_armour))?;
        let ammo = entry.ammo.as_ref().map(|ammo| ammo.rounds(rules, &at.field("ammo"))).transpose()?;
        Ok(Self { at: entry.at, facing: entry.facing, life: entry.life, armour: entry.armour, ammo })
    }
}
