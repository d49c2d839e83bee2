//! The one way to drive a tank, for keyboards and bots alike.

use std::f32::consts::PI;

use bevy_ecs::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::{Aim, turn_between};

/// Steps of `yaw` and `pitch` in a radian.
const STEPS_PER_RADIAN: f32 = 32768.0 / PI;

/// One tick's controls. Small integers, so that it is recorded and sent exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TankCommand {
    /// -127 is full reverse, and 127 full ahead.
    pub throttle: i8,
    /// -127 is full left, and 127 full right.
    pub steer: i8,
    /// Where the gun should point, in world space, in 65,536ths of a turn.
    pub yaw: i16,
    pub pitch: i16,
    pub fire: bool,
    /// An index into the rules' weapons.
    pub weapon: u8,
    /// A burst of speed: backward in reverse, and otherwise ahead.
    pub dash: bool,
}

impl TankCommand {
    /// Throttle and steer run from -1 to 1.
    pub fn new(throttle: f32, steer: f32, aim: Aim, fire: bool, weapon: u8) -> Self {
        let lever = |value: f32| (value.clamp(-1.0, 1.0) * 127.0).round() as i8;
        let angle = |radians: f32| (turn_between(0.0, radians) * STEPS_PER_RADIAN).round() as i16;
        Self {
            throttle: lever(throttle),
            steer: lever(steer),
            yaw: angle(aim.yaw),
            pitch: angle(aim.pitch),
            fire,
            weapon,
            dash: false,
        }
    }

    /// Throttle and steer, from -1 to 1.
    pub fn levers(self) -> (f32, f32) {
        let lever = |value: i8| (f32::from(value) / 127.0).max(-1.0);
        (lever(self.throttle), lever(self.steer))
    }

    pub fn aim(self) -> Aim {
        Aim { yaw: f32::from(self.yaw) / STEPS_PER_RADIAN, pitch: f32::from(self.pitch) / STEPS_PER_RADIAN }
    }
}

/// This tick's command for each tank, by id.
#[derive(Resource)]
pub struct TankCommands(pub Vec<TankCommand>);
