//! The match's own time, and the parts of a tick.

use bevy_ecs::prelude::*;

use super::{Events, Tick};

#[derive(Resource, Default)]
pub struct Clock {
    /// The tick being played, or the last one played.
    pub now: Tick,
}

/// The parts of a tick, in order. The first four are the drivers', and the rest the battle's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Sense,
    Think,
    Navigate,
    Command,
    Weapons,
    Physics,
    Rules,
}

pub fn begin_tick(mut clock: ResMut<Clock>, mut events: ResMut<Events>) {
    clock.now.0 += 1;
    events.0.clear();
}
