//! What a local player is asking of their tank, kept from frame to frame until a tick takes it.

use bevy::prelude::Component;

use crate::sim::{Aim, TankCommand, TankId};

#[derive(Component, Default)]
pub struct TankControls {
    /// `None` for a spectator, and while a player has no gamepad.
    pub tank: Option<TankId>,
    pub throttle: f32,
    pub steer: f32,
    pub aim: Aim,
    pub trigger: Trigger,
    pub dash: Trigger,
    pub weapon: u8,
    /// Notches of the wheel that have not added up to a change of weapon yet.
    pub scrolled: f32,
}

/// Frames and ticks keep different time. A tap is remembered until a tick takes it, and only one does.
#[derive(Default)]
pub struct Trigger {
    held: bool,
    tapped: bool,
}

impl Trigger {
    pub fn set(&mut self, held: bool, pressed_in_this_frame: bool) {
        self.tapped |= pressed_in_this_frame;
        self.held = held && (self.held || pressed_in_this_frame);
    }

    /// It is not held again until it is pressed again.
    pub fn release(&mut self) {
        *self = Self::default();
    }

    fn take(&mut self) -> bool {
        std::mem::take(&mut self.tapped) || self.held
    }
}

impl TankControls {
    /// The weapon that the next tick will be asked to fire, if any.
    pub fn firing(&self) -> Option<u8> {
        (self.trigger.tapped || self.trigger.held).then_some(self.weapon)
    }

    /// The command for one tick.
    pub fn next_command(&mut self) -> TankCommand {
        let command = TankCommand::new(self.throttle, self.steer, self.aim, self.trigger.take(), self.weapon);
        TankCommand { dash: self.dash.take(), ..command }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ticks that fire in a second, when the button goes down and up again within one frame.
    fn ticks_firing(frames_a_second: u32) -> usize {
        let mut trigger = Trigger::default();
        let ticks_by = |frame: u32| frame * 60 / frames_a_second;
        let frame = |frame: u32| {
            trigger.set(false, frame == 1);
            (ticks_by(frame)..ticks_by(frame + 1)).filter(|_| trigger.take()).count()
        };
        (0..frames_a_second).map(frame).sum()
    }

    #[test]
    fn one_tap_is_one_shot_at_any_frame_rate() {
        assert_eq!([20, 60, 240].map(ticks_firing), [1, 1, 1]);
    }
}
