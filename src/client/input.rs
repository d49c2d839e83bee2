//! Keyboard and mouse. Keys are bound by where they are, so WASD is ZQSD on an AZERTY keyboard.

use bevy::input::keyboard::Key;
use bevy::input::mouse::{AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions, PrimaryWindow, WindowFocused};
use bevy_egui::input::EguiWantsInput;

use super::Stage;
use super::camera::Rig;
use super::game::Game;
use super::inspector::Inspector;
use super::photo::Sitting;
use super::view::View;
use crate::content::WeaponKind;
use crate::sim::{Aim, Event, TankCommand, aim_at};

const WEAPON_KEYS: [KeyCode; 9] = {
    use KeyCode::{Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9};
    [Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9]
};

/// A touchpad scrolls in pixels. This many count as one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 60.0;

pub fn plugin(app: &mut App) {
    app.init_resource::<Controls>().add_systems(
        Update,
        (quit, shortcuts, drive, choose_weapon, hold_mouse).chain().in_set(Stage::Input).run_if(not(resource_exists::<Sitting>)),
    );
}

/// What the player is asking of their tank.
#[derive(Resource, Default)]
pub struct Controls {
    throttle: f32,
    steer: f32,
    aim: Aim,
    trigger: Trigger,
    weapon: u8,
    /// Notches of the wheel that have not added up to a change of weapon yet.
    scrolled: f32,
    /// Whether the mouse is held by the game, and aims.
    pub captured: bool,
    /// Whether the player left for another window, and has not clicked on this one since.
    pub away: bool,
}

/// Frames and ticks keep different time. A tap is remembered until a tick takes it, and only one does.
#[derive(Default)]
struct Trigger {
    held: bool,
    tapped: bool,
}

impl Trigger {
    fn set(&mut self, held: bool, pressed_in_this_frame: bool) {
        self.tapped |= pressed_in_this_frame;
        self.held = held && (self.held || pressed_in_this_frame);
    }

    fn take(&mut self) -> bool {
        std::mem::take(&mut self.tapped) || self.held
    }
}

impl Controls {
    /// The command for one tick.
    pub fn next_command(&mut self) -> TankCommand {
        TankCommand::new(self.throttle, self.steer, self.aim, self.trigger.take(), self.weapon)
    }
}

pub fn notches(scroll: &AccumulatedMouseScroll) -> f32 {
    scroll.delta.y / if scroll.unit == MouseScrollUnit::Pixel { PIXELS_PER_NOTCH } else { 1.0 }
}

/// Ctrl+Q goes by the letter, as it does in other programs.
fn quit(keys: Res<ButtonInput<KeyCode>>, letters: Res<ButtonInput<Key>>, mut exit: MessageWriter<AppExit>) {
    let down = |key| keys.pressed(key) || keys.just_released(key);
    if letters.just_pressed(Key::Character("q".into())) && (down(KeyCode::ControlLeft) || down(KeyCode::ControlRight)) {
        exit.write(AppExit::Success);
    }
}

fn shortcuts(keys: Res<ButtonInput<KeyCode>>, typing: Res<EguiWantsInput>, mut game: ResMut<Game>, mut view: ResMut<View>, mut inspector: ResMut<Inspector>, mut rig: ResMut<Rig>) {
    if inspector.open && typing.wants_keyboard_input() {
        return;
    }
    let pressed = |key| keys.just_pressed(key);
    if pressed(KeyCode::KeyI) || pressed(KeyCode::F1) || (pressed(KeyCode::Escape) && inspector.open) {
        inspector.toggle(&mut game, &mut view);
    } else if pressed(KeyCode::Escape) {
        game.menu = !game.menu;
    }
    if pressed(KeyCode::KeyR) && (view.now.over || game.menu) {
        game.rematch(&mut view);
    }
    inspector.routes ^= pressed(KeyCode::KeyB);
    if !view.is_driving() || inspector.open {
        view.shift_focus(i32::from(pressed(KeyCode::ArrowRight)) - i32::from(pressed(KeyCode::ArrowLeft)));
        rig.overview ^= pressed(KeyCode::KeyV);
    }
}

fn drive(keys: Res<ButtonInput<KeyCode>>, mouse: Res<ButtonInput<MouseButton>>, view: Res<View>, rig: Res<Rig>, mut controls: ResMut<Controls>) {
    let Some(me) = view.player.map(|player| view.now.tank(player)) else { return };
    let driving = view.is_driving();
    let axis = |more: [KeyCode; 2], less: [KeyCode; 2]| f32::from(driving && keys.any_pressed(more)) - f32::from(driving && keys.any_pressed(less));
    controls.throttle = axis([KeyCode::KeyW, KeyCode::ArrowUp], [KeyCode::KeyS, KeyCode::ArrowDown]);
    controls.steer = axis([KeyCode::KeyD, KeyCode::ArrowRight], [KeyCode::KeyA, KeyCode::ArrowLeft]);

    // The click that takes the mouse back is not a shot.
    let pressed = (controls.captured && mouse.just_pressed(MouseButton::Left)) || (driving && keys.just_pressed(KeyCode::Space));
    controls.trigger.set(mouse.pressed(MouseButton::Left) || keys.pressed(KeyCode::Space), pressed);

    let (rules, eye) = (&view.field.rules, me.eye(&view.field.rules));
    controls.aim = match rules.weapons.get(usize::from(controls.weapon)).zip(rig.aim_point) {
        Some((weapon, point)) if weapon.kind == WeaponKind::Mine => Aim::along(point - eye),
        Some((weapon, point)) => aim_at(eye, point, weapon, rules),
        None => me.aim,
    };
}

fn choose_weapon(keys: Res<ButtonInput<KeyCode>>, scroll: Res<AccumulatedMouseScroll>, view: Res<View>, mut controls: ResMut<Controls>, mut generation: Local<u32>) {
    let Some(me) = view.player.map(|player| view.now.tank(player)) else { return };
    if std::mem::replace(&mut *generation, view.generation) != view.generation || view.events.contains(&Event::Spawned { tank: me.id }) {
        controls.weapon = 0;
    }
    let count = me.ammo.len() as i32;
    let next_loaded = |from: u8, by: i32| {
        let others = (1..=count).map(|steps| (i32::from(from) + by * steps).rem_euclid(count) as u8);
        others.into_iter().find(|&weapon| me.ammo[usize::from(weapon)] > 0).unwrap_or(from)
    };
    if controls.captured {
        controls.scrolled -= notches(&scroll);
    }
    controls.scrolled += f32::from(keys.just_pressed(KeyCode::KeyQ));
    while controls.scrolled.abs() >= 1.0 {
        controls.weapon = next_loaded(controls.weapon, controls.scrolled.signum() as i32);
        controls.scrolled -= controls.scrolled.signum();
    }
    if let Some(weapon) = WEAPON_KEYS.iter().take(me.ammo.len()).position(|&key| keys.just_pressed(key)) {
        controls.weapon = weapon as u8;
    }
    let just_fired = view.events.iter().any(|event| matches!(event, Event::Fired { tank, .. } if *tank == me.id));
    if just_fired && me.ammo[usize::from(controls.weapon)] == 0 {
        controls.weapon = next_loaded(controls.weapon, 1);
    }
}

fn hold_mouse(
    mouse: Res<ButtonInput<MouseButton>>,
    game: Res<Game>,
    view: Res<View>,
    inspector: Res<Inspector>,
    mut focus: MessageReader<WindowFocused>,
    mut controls: ResMut<Controls>,
    mut cursor: Single<&mut CursorOptions, With<PrimaryWindow>>,
) {
    if let Some(change) = focus.read().last() {
        controls.away = !change.focused;
        // A grab can be refused before the window is shown, so it is asked for again.
        cursor.grab_mode = CursorGrabMode::None;
    }
    controls.away &= !mouse.just_pressed(MouseButton::Left);
    controls.captured = view.is_driving() && !(controls.away || game.menu || inspector.open || view.now.over);
    let mode = if controls.captured { CursorGrabMode::Locked } else { CursorGrabMode::None };
    if cursor.visible == controls.captured || (cursor.is_changed() && cursor.grab_mode != mode) {
        (cursor.grab_mode, cursor.visible) = (mode, !controls.captured);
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
