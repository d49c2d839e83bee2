//! The modes, as plug-ins. Each puts its objectives into the world, and its systems into the rules' schedule.
//! Nothing else in the battle knows which is being played.

mod capture_the_flag;
mod deathmatch;
mod hold_the_zone;
mod last_tank_standing;
mod limits;
mod stage;
mod storm;

use bevy_ecs::prelude::*;

pub use stage::ModeStage;

use crate::content::{Mode, Setup};

pub fn install(world: &mut World, rules: &mut Schedule, setup: &Setup) {
    let plugin = match setup.mode {
        Mode::Deathmatch | Mode::TeamDeathmatch => deathmatch::plugin,
        Mode::CaptureTheFlag => capture_the_flag::plugin,
        Mode::LastTankStanding => last_tank_standing::plugin,
        Mode::HoldTheZone => hold_the_zone::plugin,
    };
    plugin(world, rules, setup);
    limits::plugin(world, rules, setup);
}
