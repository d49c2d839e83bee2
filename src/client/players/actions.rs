//! Keyboard, mouse and gamepads, read through the bindings into what the player means in this frame.

use bevy::ecs::system::SystemParam;
use bevy::input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;

use super::LocalPlayer;
use crate::client::settings::{ACTIONS, Action, Binding, Settings};
use crate::client::state::Overlay;

/// A touchpad scrolls in pixels. This many count as one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 60.0;

/// Radians of turn for each count of the mouse, and for each second of a stick pushed all the way.
const MOUSE_TURN: f32 = 0.0024;
const STICK_TURN: Vec2 = Vec2::new(3.0, 1.3);

/// A stick pushed less than this is at rest.
const DEAD_ZONE: f32 = 0.15;

#[derive(Component, Default)]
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

    pub fn has_clicked(&self) -> bool {
        self.presses.iter().any(|press| matches!(press, Binding::Mouse(_)))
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

#[derive(SystemParam)]
pub struct KeyboardAndMouse<'w> {
    keys: Res<'w, ButtonInput<KeyCode>>,
    mouse: Res<'w, ButtonInput<MouseButton>>,
    motion: Res<'w, AccumulatedMouseMotion>,
    scroll: Res<'w, AccumulatedMouseScroll>,
}

/// What one player has in their hands.
struct Devices<'a> {
    keyboard: Option<&'a KeyboardAndMouse<'a>>,
    pads: Vec<&'a Gamepad>,
}

impl Devices<'_> {
    fn presses(&self) -> Vec<Binding> {
        let mut presses = Vec::new();
        if let Some(keyboard) = self.keyboard {
            presses.extend(keyboard.keys.get_just_pressed().copied().map(Binding::Key));
            presses.extend(keyboard.mouse.get_just_pressed().copied().map(Binding::Mouse));
        }
        for pad in &self.pads {
            presses.extend(pad.get_just_pressed().copied().map(Binding::Pad));
        }
        presses
    }

    fn is_down(&self, binding: Binding) -> bool {
        match binding {
            Binding::Key(key) => self.keyboard.is_some_and(|keyboard| keyboard.keys.pressed(key)),
            Binding::Mouse(button) => self.keyboard.is_some_and(|keyboard| keyboard.mouse.pressed(button)),
            Binding::Pad(button) => self.pads.iter().any(|pad| pad.pressed(button)),
        }
    }

    fn stick(&self, which: fn(&Gamepad) -> Vec2) -> Vec2 {
        self.pads.iter().map(|pad| live(which(pad))).sum()
    }
}

pub fn read(
    time: Res<Time>,
    settings: Res<Settings>,
    overlay: Res<State<Overlay>>,
    keyboard: KeyboardAndMouse,
    pads: Query<(Entity, &Gamepad)>,
    mut players: Query<(&LocalPlayer, &mut Actions)>,
) {
    let dealt: Vec<Entity> = players.iter().filter_map(|(player, _)| player.pad).collect();
    for (player, mut actions) in &mut players {
        let is_theirs =
            |pad: Entity| if player.has_keyboard() { !dealt.contains(&pad) } else { player.pad == Some(pad) };
        let devices = Devices {
            keyboard: player.has_keyboard().then_some(&keyboard),
            pads: pads.iter().filter(|&(pad, _)| is_theirs(pad)).map(|(_, pad)| pad).collect(),
        };
        actions.read_buttons(&devices, &settings, overlay.is_an_editor());
        actions.read_motion(&devices, &settings, time.delta_secs());
    }
}

impl Actions {
    /// In an editor, only a function key means what it is bound to.
    fn read_buttons(&mut self, devices: &Devices, settings: &Settings, is_editing: bool) {
        self.presses = devices.presses();
        for (action, ..) in ACTIONS {
            let bindings =
                || settings.bindings.of(action).iter().filter(|binding| !is_editing || binding.is_function_key());
            self.held[action as usize] = bindings().any(|&binding| devices.is_down(binding));
            self.pressed[action as usize] = bindings().any(|binding| self.presses.contains(binding));
        }
    }

    fn read_motion(&mut self, devices: &Devices, settings: &Settings, seconds: f32) {
        let left = devices.stick(Gamepad::left_stick);
        let right = devices.stick(Gamepad::right_stick);
        let (driving, aiming) = if settings.swap_sticks { (right, left) } else { (left, right) };
        let axis = |more, less| f32::from(self.held(more)) - f32::from(self.held(less));
        let keys = Vec2::new(axis(Action::Right, Action::Left), axis(Action::Forward, Action::Reverse));
        // A round stick cannot reach its corners, so it is stretched until it does.
        self.drive = (keys + driving * 1.3).clamp(Vec2::NEG_ONE, Vec2::ONE);

        let upward = Vec2::new(1.0, if settings.invert_aim { -1.0 } else { 1.0 });
        self.stick_turn = aiming * aiming.length() * upward * STICK_TURN * settings.stick_sensitivity * seconds;
        if let Some(KeyboardAndMouse { motion, scroll, .. }) = devices.keyboard {
            self.mouse_turn = motion.delta * Vec2::new(1.0, -1.0) * upward * MOUSE_TURN * settings.mouse_sensitivity;
            self.notches = scroll.delta.y / if scroll.unit == MouseScrollUnit::Pixel { PIXELS_PER_NOTCH } else { 1.0 };
        }
        if let Some(press) = self.presses.last() {
            self.on_pad = press.is_pad();
        } else if devices.keyboard.is_none() || left != Vec2::ZERO || right != Vec2::ZERO {
            self.on_pad = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;

    use super::*;

    fn read_pad(settings: Settings) -> Actions {
        let mut world = World::new();
        let mut pad = Gamepad::default();
        let mut time = Time::<()>::default();
        pad.analog_mut().set(GamepadAxis::LeftStickY, 1.0);
        pad.analog_mut().set(GamepadAxis::RightStickX, 0.1);
        pad.digital_mut().press(GamepadButton::RightTrigger2);
        time.advance_by(std::time::Duration::from_secs(1));
        world.spawn(pad);
        world.insert_resource(time);
        world.insert_resource(settings);
        world.insert_resource(State::new(Overlay::None));
        world.init_resource::<ButtonInput<KeyCode>>();
        world.init_resource::<ButtonInput<MouseButton>>();
        world.init_resource::<AccumulatedMouseMotion>();
        world.init_resource::<AccumulatedMouseScroll>();
        let player = world.spawn((LocalPlayer { number: 0, pad: None }, Actions::default())).id();
        world.run_system_once(read).unwrap();
        world.entity_mut(player).take().unwrap()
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
