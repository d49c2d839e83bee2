//! Keyboard, mouse and gamepads, read through the bindings into what the player means in this frame.

use bevy::input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;

use super::FramePhase;
use super::bindings::{ACTIONS, Action, Binding};
use super::panes::{Panes, in_turn};
use super::photo::Sitting;
use super::settings::Settings;

/// A touchpad scrolls in pixels. This many count as one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 60.0;

/// Radians of turn for each count of the mouse, and for each second of a stick pushed all the way.
const MOUSE_TURN: f32 = 0.0024;
const STICK_TURN: Vec2 = Vec2::new(3.0, 1.3);

/// A stick pushed less than this is at rest.
const DEAD_ZONE: f32 = 0.15;

pub fn plugin(app: &mut App) {
    app.init_resource::<Actions>()
        .add_systems(Update, in_turn(|| read).in_set(FramePhase::Devices).run_if(not(resource_exists::<Sitting>)));
}

#[derive(Resource, Default)]
pub struct Actions {
    /// Every key and button that went down in this frame.
    pub presses: Vec<Binding>,
    /// By action.
    held: [bool; ACTIONS.len()],
    pressed: [bool; ACTIONS.len()],
    /// Steer and throttle, each from -1 to 1.
    pub drive: Vec2,
    /// Radians to the right and up, by the mouse and by a stick.
    pub mouse_turn: Vec2,
    pub stick_turn: Vec2,
    /// Of the wheel, away from the player.
    pub notches: f32,
    /// Whether a gamepad was used last.
    pub on_pad: bool,
}

impl Actions {
    pub fn held(&self, action: Action) -> bool {
        self.held[action as usize]
    }

    pub fn pressed(&self, action: Action) -> bool {
        self.pressed[action as usize]
    }

    /// 1, -1, or 0 for neither or both.
    pub fn shift(&self, more: Action, less: Action) -> i32 {
        i32::from(self.pressed(more)) - i32::from(self.pressed(less))
    }
}

/// A stick, from nothing at the edge of its dead zone.
fn live(stick: Vec2) -> Vec2 {
    stick.normalize_or_zero() * ((stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0)
}

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
fn read(
    time: Res<Time>,
    settings: Res<Settings>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    motion: Res<AccumulatedMouseMotion>,
    scroll: Res<AccumulatedMouseScroll>,
    pads: Query<(Entity, &Gamepad)>,
    panes: Res<Panes>,
    mut actions: ResMut<Actions>,
) {
    let (no_keys, no_mouse, no_motion, no_scroll) = &Default::default();
    let (keys, mouse, motion, scroll) = if panes.has_desk() {
        (&*keys, &*mouse, &*motion, &*scroll)
    } else {
        (no_keys, no_mouse, no_motion, no_scroll)
    };
    let pads: Vec<&Gamepad> = pads.iter().filter(|&(pad, _)| panes.has_pad(pad)).map(|(_, pad)| pad).collect();
    let buttons = pads.iter().copied().flat_map(Gamepad::get_just_pressed).copied().map(Binding::Pad);
    let presses: Vec<Binding> = keys
        .get_just_pressed()
        .copied()
        .map(Binding::Key)
        .chain(mouse.get_just_pressed().copied().map(Binding::Mouse))
        .chain(buttons)
        .collect();
    let is_down = |binding: &Binding| match *binding {
        Binding::Key(key) => keys.pressed(key),
        Binding::Mouse(button) => mouse.pressed(button),
        Binding::Pad(button) => pads.iter().any(|pad| pad.pressed(button)),
    };
    let bound = ACTIONS.map(|(action, ..)| settings.bindings.of(action));
    actions.held = bound.map(|bindings| bindings.iter().any(is_down));
    actions.pressed = bound.map(|bindings| bindings.iter().any(|binding| presses.contains(binding)));

    let [left, right]: [Vec2; 2] =
        [Gamepad::left_stick, Gamepad::right_stick].map(|stick| pads.iter().copied().map(stick).map(live).sum());
    let (driving, aiming) = if settings.swap_sticks { (right, left) } else { (left, right) };
    let axis = |more, less| f32::from(actions.held(more)) - f32::from(actions.held(less));
    // A round stick cannot reach its corners, so it is stretched until it does.
    actions.drive = (Vec2::new(axis(Action::Right, Action::Left), axis(Action::Forward, Action::Reverse))
        + driving * 1.3)
        .clamp(Vec2::NEG_ONE, Vec2::ONE);
    let upward = Vec2::new(1.0, if settings.invert_aim { -1.0 } else { 1.0 });
    actions.mouse_turn = motion.delta * Vec2::new(1.0, -1.0) * upward * MOUSE_TURN * settings.mouse_sensitivity;
    actions.stick_turn =
        aiming * aiming.length() * upward * STICK_TURN * settings.stick_sensitivity * time.delta_secs();
    actions.notches = scroll.delta.y / if scroll.unit == MouseScrollUnit::Pixel { PIXELS_PER_NOTCH } else { 1.0 };
    actions.on_pad = presses
        .last()
        .map_or(actions.on_pad || !panes.has_desk() || left != Vec2::ZERO || right != Vec2::ZERO, |press| {
            press.is_pad()
        });
    actions.presses = presses;
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;

    use super::*;

    fn read_pad(settings: Settings) -> Actions {
        let (mut world, mut pad, mut time) = (World::new(), Gamepad::default(), Time::<()>::default());
        pad.analog_mut().set(GamepadAxis::LeftStickY, 1.0);
        pad.analog_mut().set(GamepadAxis::RightStickX, 0.1);
        pad.digital_mut().press(GamepadButton::RightTrigger2);
        time.advance_by(std::time::Duration::from_secs(1));
        world.spawn(pad);
        world.insert_resource(time);
        world.insert_resource(settings);
        world.init_resource::<ButtonInput<KeyCode>>();
        world.init_resource::<ButtonInput<MouseButton>>();
        world.init_resource::<AccumulatedMouseMotion>();
        world.init_resource::<AccumulatedMouseScroll>();
        world.init_resource::<Actions>();
        world.init_resource::<Panes>();
        world.run_system_once(read).unwrap();
        world.remove_resource().unwrap()
    }

    #[test]
    fn a_gamepad_drives_and_fires_and_a_resting_stick_does_not_drift() {
        let actions = read_pad(Settings::default());
        assert_eq!((actions.drive, actions.stick_turn), (Vec2::Y, Vec2::ZERO));
        assert!(
            actions.on_pad
                && actions.pressed(Action::Fire)
                && actions.held(Action::Fire)
                && !actions.held(Action::Zoom)
        );
    }

    #[test]
    fn sticks_can_be_swapped_inverted_and_made_keener() {
        let actions =
            read_pad(Settings { swap_sticks: true, invert_aim: true, stick_sensitivity: 2.0, ..Settings::default() });
        assert_eq!((actions.drive, actions.stick_turn), (Vec2::ZERO, Vec2::NEG_Y * STICK_TURN * 2.0));
    }
}
