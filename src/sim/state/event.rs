//! What happened in a tick, beside the state it left.

use bevy_ecs::prelude::Resource;
use glam::Vec3;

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
    Damaged {
        tank: TankId,
        by: Option<TankId>,
        cause: Cause,
        from: Vec3,
        armour: f32,
        life: f32,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Weapon(u8),
    Fall,
    Ram,
    Storm,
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
