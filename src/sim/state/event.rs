//! What happened in a tick, beside the state it left.

use bevy_ecs::prelude::Resource;
use glam::Vec3;

use super::{PropKind, Side};
use crate::content::Rules;
use crate::sim::TankId;

/// Weapons and kinds of bonus are indexes into the rules.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Fired {
        tank: TankId,
        weapon: u8,
        from: Vec3,
        direction: Vec3,
    },
    /// A shot ended against something, or blew up.
    Impact {
        weapon: u8,
        at: Vec3,
        normal: Vec3,
    },
    /// `armour` and `life` are what was lost, and `from` is where the shot or the ram came from.
    /// `distance` is the metres between the two tanks.
    Damaged {
        tank: TankId,
        by: Option<TankId>,
        cause: Cause,
        from: Vec3,
        armour: f32,
        life: f32,
        side: Side,
        distance: f32,
    },
    Died {
        tank: TankId,
        killer: Option<TankId>,
        cause: Cause,
        at: Vec3,
    },
    Spawned {
        tank: TankId,
    },
    PickedUp {
        tank: TankId,
        kind: u8,
        at: Vec3,
    },
    /// Two tanks crashed.
    Rammed {
        at: Vec3,
    },
    /// `team` is the one whose flag it is.
    Flag {
        team: u16,
        change: FlagChange,
        tank: Option<TankId>,
    },
    /// A shot glanced off `tank`, and did it no harm.
    Bounced {
        tank: TankId,
        by: TankId,
        weapon: u8,
        side: Side,
        at: Vec3,
    },
    /// `tank` did a large share of the damage to `victim`, whose death is the event before.
    Assisted {
        tank: TankId,
        victim: TankId,
    },
    Dashed {
        tank: TankId,
    },
    /// A prop was destroyed. For a barrel, that is its blast.
    Broke {
        kind: PropKind,
        by: TankId,
        at: Vec3,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Weapon(u8),
    Fall,
    Ram,
    Storm,
    Barrel,
}

impl Cause {
    pub fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Weapon(weapon) => &rules.weapons[usize::from(weapon)].name,
            Self::Fall => "fall",
            Self::Ram => "ram",
            Self::Storm => "storm",
            Self::Barrel => "barrel",
        }
    }
}

/// The events of the latest tick.
#[derive(Resource, Default)]
pub struct Events(pub Vec<Event>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagChange {
    Taken,
    Dropped,
    Returned,
    Captured,
}
