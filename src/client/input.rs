//! What the player's actions do in a match: the tank's controls, the shortcuts, and who has the mouse.

use bevy::ecs::schedule::ScheduleConfigs;
use bevy::ecs::system::ScheduleSystem;
use bevy::input::keyboard::Key;
use bevy::prelude::*;
use bevy::window::WindowFocused;
use bevy_egui::input::EguiWantsInput;

use super::FramePhase;
use super::actions::Actions;
use super::bindings::{Action, Binding};
use super::camera::{Rig, Shot};
use super::game::Game;
use super::inspector::Inspector;
use super::menu::Menu;
use super::panes::{Panes, in_turn};
use super::photo::Sitting;
use super::pointer::Pointer;
use super::settings::Settings;
use super::view::View;
use crate::sim::{Aim, Event, TankCommand, aim_at};

pub fn plugin(app: &mut App) {
    let systems = (quit, shortcuts, of_each_player(), hold_mouse).chain();
    app.init_resource::<Controls>()
        .add_systems(Update, systems.in_set(FramePhase::Input).run_if(not(resource_exists::<Sitting>)));
}

pub(super) fn of_each_player() -> ScheduleConfigs<ScheduleSystem> {
    in_turn(|| (drive, choose_weapon, hold_stick).chain())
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
    /// Whether the mouse is held by the game, so that it and the stick aim.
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
    /// The weapon that the next tick will be asked to fire, if any.
    pub fn firing(&self) -> Option<u8> {
        (self.trigger.tapped || self.trigger.held).then_some(self.weapon)
    }

    /// The command for one tick.
    pub fn next_command(&mut self) -> TankCommand {
        TankCommand::new(self.throttle, self.steer, self.aim, self.trigger.take(), self.weapon)
    }
}

/// Ctrl+Q goes by the letter, as it does in other programs.
fn quit(keys: Res<ButtonInput<KeyCode>>, letters: Res<ButtonInput<Key>>, mut exit: MessageWriter<AppExit>) {
    let down = |key| keys.pressed(key) || keys.just_released(key);
    if letters.just_pressed(Key::Character("q".into())) && (down(KeyCode::ControlLeft) || down(KeyCode::ControlRight)) {
        exit.write(AppExit::Success);
    }
}

fn shortcuts(
    actions: Res<Actions>,
    typing: Res<EguiWantsInput>,
    menu: Res<Menu>,
    mut game: ResMut<Game>,
    mut view: ResMut<View>,
    mut inspector: ResMut<Inspector>,
    mut rig: ResMut<Rig>,
) {
    if menu.is_open() || (inspector.open && typing.wants_keyboard_input()) {
        return;
    }
    if actions.pressed(Action::Inspector) && game.feed.remote().is_none() {
        inspector.toggle(&mut game, &mut view);
    }
    inspector.routes ^= actions.pressed(Action::Paths);
    if !view.is_driving() || inspector.open {
        let flying = rig.shot == Shot::Free;
        view.shift_focus(if flying {
            0
        } else {
            actions.shift(Action::Right, Action::Left) + actions.shift(Action::NextWeapon, Action::PreviousWeapon)
        });
        for (_, shot) in [(Action::Overview, Shot::Overview), (Action::FreeCamera, Shot::Free)]
            .into_iter()
            .filter(|&(action, _)| actions.pressed(action))
        {
            rig.shot = if rig.shot == shot { Shot::Follow } else { shot };
        }
    }
}

fn drive(actions: Res<Actions>, game: Res<Game>, view: Res<View>, rig: Res<Rig>, mut controls: ResMut<Controls>) {
    let Some(me) = view.player.map(|player| view.now.tank(player)) else { return };
    let driving = view.is_driving() && !game.paused;
    (controls.steer, controls.throttle) = if driving { actions.drive.into() } else { (0.0, 0.0) };

    // The click that takes the mouse back is not a shot.
    let takes_mouse = !controls.captured && actions.presses.iter().any(|press| matches!(press, Binding::Mouse(_)));
    controls.trigger.set(actions.held(Action::Fire), driving && actions.pressed(Action::Fire) && !takes_mouse);

    let (rules, eye) = (&view.field.rules, me.eye(&view.field.rules));
    controls.aim = match me.class(rules).weapons.get(usize::from(controls.weapon)).zip(rig.aim_point) {
        Some((weapon, point)) if weapon.is_laid() => Aim::along(point - eye),
        Some((weapon, point)) => aim_at(eye, point, weapon, rules),
        None => me.aim,
    };
}

fn choose_weapon(
    actions: Res<Actions>,
    game: Res<Game>,
    view: Res<View>,
    mut controls: ResMut<Controls>,
    mut generation: Local<u32>,
) {
    let Some(me) = view.player.map(|player| view.now.tank(player)) else { return };
    if std::mem::replace(&mut *generation, view.generation) != view.generation
        || view.events.contains(&Event::Spawned { tank: me.id })
    {
        controls.weapon = 0;
    }
    if game.paused || !view.is_driving() {
        return;
    }
    let count = me.ammo.len() as i32;
    let next_loaded = |from: u8, by: i32| {
        let others = (1..=count).map(|steps| (i32::from(from) + by * steps).rem_euclid(count) as u8);
        others.into_iter().find(|&weapon| me.ammo[usize::from(weapon)] > 0).unwrap_or(from)
    };
    controls.scrolled += actions.shift(Action::NextWeapon, Action::PreviousWeapon) as f32
        - if controls.captured { actions.notches } else { 0.0 };
    while controls.scrolled.abs() >= 1.0 {
        controls.weapon = next_loaded(controls.weapon, controls.scrolled.signum() as i32);
        controls.scrolled -= controls.scrolled.signum();
    }
    let slots = [Action::Weapon1, Action::Weapon2, Action::Weapon3, Action::Weapon4];
    if let Some(weapon) = slots.into_iter().take(me.ammo.len()).position(|slot| actions.pressed(slot)) {
        controls.weapon = weapon as u8;
    }
    // The last round has just left.
    if me.weapon == controls.weapon && me.ammo[usize::from(me.weapon)] == 0 && me.fired_at > view.before {
        controls.weapon = next_loaded(controls.weapon, 1);
    }
}

/// A player with only a gamepad has no mouse to take or lose.
fn hold_stick(panes: Res<Panes>, view: Res<View>, menu: Res<Menu>, mut controls: ResMut<Controls>) {
    if !panes.has_desk() {
        controls.captured = view.is_driving() && !menu.is_open();
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
fn hold_mouse(
    actions: Res<Actions>,
    settings: Res<Settings>,
    view: Res<View>,
    inspector: Res<Inspector>,
    mut menu: ResMut<Menu>,
    mut focus: MessageReader<WindowFocused>,
    mut controls: ResMut<Controls>,
    mut pointer: Pointer,
    mut had_focus: Local<bool>,
) {
    for change in focus.read() {
        // A new window is told that it has no focus. That is not the player leaving.
        controls.away = std::mem::replace(&mut *had_focus, change.focused) && !change.focused;
        if controls.away && settings.pause_when_away && !inspector.open {
            menu.pause();
        }
        // A grab can be refused before the window is shown, so it is asked for again.
        pointer.ask_again();
    }
    controls.away &= !actions.presses.iter().any(|press| matches!(press, Binding::Mouse(_)));
    controls.captured = view.is_driving() && !(controls.away || menu.is_open() || inspector.open);
    pointer.hold(controls.captured);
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
