//! Moving through a menu, by keyboard or gamepad. Steps queue up, so none is lost in a slow frame.

use std::collections::VecDeque;

use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

/// A direction that is held on a gamepad repeats after this many seconds, and then this often.
const FIRST_REPEAT: f32 = 0.4;
const REPEAT: f32 = 0.11;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Up,
    Down,
    Left,
    Right,
    Accept,
    Back,
    /// Esc or Start: back in a menu, and the pause menu in a match.
    Escape,
}

#[derive(Resource, Default)]
pub struct Steps {
    pub queue: VecDeque<Step>,
    /// The direction held on a gamepad, and the time until it repeats.
    held: Option<(Step, f32)>,
}

impl Steps {
    fn read_pads<'a>(&mut self, pads: impl Iterator<Item = &'a Gamepad>, seconds: f32) {
        let mut push = Vec2::ZERO;
        for pad in pads {
            let buttons = [
                (GamepadButton::South, Step::Accept),
                (GamepadButton::East, Step::Back),
                (GamepadButton::Start, Step::Escape),
            ];
            for (button, step) in buttons {
                if pad.just_pressed(button) {
                    self.queue.push_back(step);
                }
            }
            let axis = |more, less| f32::from(pad.pressed(more)) - f32::from(pad.pressed(less));
            push += pad.left_stick();
            push.x += axis(GamepadButton::DPadRight, GamepadButton::DPadLeft);
            push.y += axis(GamepadButton::DPadUp, GamepadButton::DPadDown);
        }
        let ways = [(Vec2::Y, Step::Up), (Vec2::NEG_Y, Step::Down), (Vec2::NEG_X, Step::Left), (Vec2::X, Step::Right)];
        match ways.into_iter().find(|(way, _)| way.dot(push) > 0.6) {
            Some((_, step)) => self.hold(step, seconds),
            None => self.held = None,
        }
    }

    /// A direction is one step at once, and more while it is held.
    fn hold(&mut self, step: Step, seconds: f32) {
        let wait = match self.held {
            Some((held, wait)) if held == step && wait > seconds => wait - seconds,
            Some((held, _)) if held == step => {
                self.queue.push_back(step);
                REPEAT
            }
            _ => {
                self.queue.push_back(step);
                FIRST_REPEAT
            }
        };
        self.held = Some((step, wait));
    }
}

pub fn read(time: Res<Time>, mut keys: MessageReader<KeyboardInput>, pads: Query<&Gamepad>, mut steps: ResMut<Steps>) {
    for key in keys.read().filter(|key| key.state.is_pressed()) {
        let step = match key.key_code {
            KeyCode::ArrowUp => Step::Up,
            KeyCode::ArrowDown => Step::Down,
            KeyCode::ArrowLeft => Step::Left,
            KeyCode::ArrowRight => Step::Right,
            KeyCode::Enter | KeyCode::NumpadEnter if !key.repeat => Step::Accept,
            KeyCode::Escape if !key.repeat => Step::Escape,
            _ => continue,
        };
        // A key that repeats faster than frames come must not run on after it is let go.
        if !key.repeat || steps.queue.is_empty() {
            steps.queue.push_back(step);
        }
    }
    steps.read_pads(pads.iter(), time.delta_secs());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gamepad_accepts_and_a_held_direction_repeats_after_a_wait() {
        let mut steps = Steps::default();
        let mut pad = Gamepad::default();
        pad.digital_mut().press(GamepadButton::South);
        pad.digital_mut().press(GamepadButton::DPadDown);
        for _ in 0..5 {
            steps.read_pads([&pad].into_iter(), 0.07);
            pad.digital_mut().clear();
        }
        assert_eq!(steps.queue, [Step::Accept, Step::Down]);
        for _ in 0..2 {
            steps.read_pads([&pad].into_iter(), 0.07);
        }
        assert_eq!(steps.queue, [Step::Accept, Step::Down, Step::Down]);
    }
}
