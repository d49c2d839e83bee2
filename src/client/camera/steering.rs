//! How the player, and the match, move the camera's rig.

use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;

use super::placing::WRECK_TIME;
use crate::client::playback::View;
use crate::client::players::{Actions, CameraMode, MouseHold, Rig, Viewpoint};
use crate::client::settings::Action;
use crate::client::state::{MatchStarted, Overlay, Showing};
use crate::sim::{Aim, Awareness, Event, TankState, direction, turn_between};

/// The pitch that each life starts with, and its limits.
const CHASE_PITCH: f32 = -0.15;
const PITCH_LIMITS: (f32, f32) = (-1.4, 0.35);

/// How much of the map the free camera crosses in a second.
const FLYING_SPEED: f32 = 0.35;

/// How many times the zoom narrows the picture.
const ZOOM: f32 = 2.4;

/// Starts each life facing forward, notes who ended it, and moves on from a tank that is out.
pub fn follow_the_match(
    time: Res<Time>,
    view: Res<View>,
    showing: Showing,
    mut started: MessageReader<MatchStarted>,
    mut players: Query<(&mut Viewpoint, &mut Rig)>,
) {
    let started: Vec<&MatchStarted> = started.read().collect();
    let seconds = if showing.has_tools() { 0.0 } else { time.delta_secs() };
    for (mut viewpoint, mut rig) in players.iter_mut().filter(|_| !view.is_looking_back) {
        let tank = view.now.tank(viewpoint.focus);
        if started.iter().any(|started| !started.is_rematch) {
            if rig.mode == CameraMode::Free {
                rig.orbit = Rig::default().orbit;
                rig.steered = false;
            }
            rig.mode = CameraMode::Follow;
        }
        if rig.is_added() || !started.is_empty() || view.events.contains(&Event::Spawned { tank: tank.id }) {
            face_forward(&mut rig, tank);
        }
        // A guest who is out is taken back in time, and watches their killer come.
        if view.cut
            && showing.is_remote()
            && let Some((killer, _)) = rig.killer
        {
            viewpoint.focus = killer;
        }
        if view.cut || tank.alive() {
            rig.killer = None;
        }
        if let Some((_, since)) = &mut rig.killer {
            *since += seconds;
        }
        for event in &view.events {
            if let Event::Died { tank: victim, killer, .. } = *event
                && victim == tank.id
                && !tank.alive()
            {
                rig.killer = Some((killer.unwrap_or(victim), 0.0));
            }
        }
        if let Some((killer, since)) = rig.killer
            && tank.is_out()
            && since > WRECK_TIME * 2.0
        {
            let survivors = view.now.tanks.iter().filter(|tank| !tank.is_out() && tank.awareness != Awareness::Hidden);
            if let Some(survivor) = survivors.max_by_key(|tank| tank.id == killer) {
                viewpoint.focus = survivor.id;
            }
            rig.killer = None;
        }
    }
}

fn face_forward(rig: &mut Rig, tank: &TankState) {
    rig.aim = Aim { yaw: tank.heading(), pitch: CHASE_PITCH };
    rig.pivot = None;
    rig.killer = None;
    if rig.mode == CameraMode::Follow && !rig.steered {
        rig.orbit.yaw = tank.aim.yaw;
    }
}

pub fn steer(
    time: Res<Time>,
    view: Res<View>,
    showing: Showing,
    mouse: Res<ButtonInput<MouseButton>>,
    panels: Res<EguiWantsInput>,
    mut players: Query<(&Viewpoint, &Actions, &MouseHold, &mut Rig)>,
) {
    let seconds = time.delta_secs();
    let is_on_world = !panels.wants_any_pointer_input();
    let is_dragging = is_on_world && mouse.pressed(MouseButton::Left) && !mouse.just_pressed(MouseButton::Left);
    for (viewpoint, actions, hold, mut rig) in &mut players {
        let tank = view.now.tank(viewpoint.focus);
        let is_zoomed = hold.captured && tank.alive() && actions.held(Action::Zoom);
        rig.zoom = rig.zoom.lerp(if is_zoomed { ZOOM } else { 1.0 }, 1.0 - (-14.0 * seconds).exp());

        // The map editor moves the camera itself.
        let is_looking_around = !showing.has_menu() && !hold.captured && showing.overlay() != Overlay::MapEditor;
        if hold.captured {
            rig.aim = turned(rig.aim, (actions.mouse_turn + actions.stick_turn) / rig.zoom);
        } else if is_looking_around {
            let by = actions.stick_turn + if is_dragging { actions.mouse_turn * 2.0 } else { Vec2::ZERO };
            rig.orbit = turned(rig.orbit, by);
            rig.steered |= by != Vec2::ZERO;
            if is_on_world && rig.mode != CameraMode::Free {
                rig.distance = (rig.distance * 0.88f32.powf(actions.notches)).clamp(8.0, 200.0);
            }
        }
        if rig.mode == CameraMode::Follow && !rig.steered {
            rig.orbit.yaw += turn_between(rig.orbit.yaw, tank.aim.yaw) * (1.0 - (-0.9 * view.passed).exp());
        }

        if rig.mode == CameraMode::Free {
            let from = rig.flight.unwrap_or_else(|| take_off(&mut rig, &view));
            let step = if is_looking_around { flight_step(rig.orbit, actions, seconds) } else { Vec3::ZERO };
            let to = from + step * FLYING_SPEED * view.span();
            let floor = view.context.arena.on_ground(to.xz()).y + 1.0;
            rig.flight = Some(to.with_y(to.y.max(floor)).clamp_length_max(view.span() * 3.0));
        } else {
            rig.flight = None;
        }
    }
}

fn turned(aim: Aim, by: Vec2) -> Aim {
    Aim { yaw: aim.yaw + by.x, pitch: (aim.pitch + by.y).clamp(PITCH_LIMITS.0, PITCH_LIMITS.1) }
}

/// Where the free camera starts. In a new window the camera has been nowhere yet, and starts back from the map.
fn take_off(rig: &mut Rig, view: &View) -> Vec3 {
    rig.pivot = None;
    if rig.eye.translation != Vec3::ZERO {
        return rig.eye.translation;
    }
    rig.orbit = Aim { yaw: 0.0, pitch: -0.65 };
    Vec3::new(0.0, 0.55, 0.78) * view.span()
}

fn flight_step(facing: Aim, actions: &Actions, seconds: f32) -> Vec3 {
    let right = direction(facing.yaw).perp();
    let rise = f32::from(actions.held(Action::NextWeapon)) - f32::from(actions.held(Action::PreviousWeapon));
    let push = facing.vector() * actions.drive.y + Vec3::new(right.x, 0.0, right.y) * actions.drive.x + Vec3::Y * rise;
    push * seconds + facing.vector() * actions.notches * 0.1
}
