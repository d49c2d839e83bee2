//! How the player, and the match, move the camera's rig.

use bevy::prelude::*;
use bevy_egui::input::EguiWantsInput;

use super::{MOURNING, Rig, Shot, ZOOM};
use crate::client::actions::Actions;
use crate::client::bindings::Action;
use crate::client::input::Controls;
use crate::client::inspector::Inspector;
use crate::client::menu::Menu;
use crate::client::view::View;
use crate::sim::{Aim, Event, direction, turn_between};

/// The pitch that each life starts with, and its limits.
const CHASE_PITCH: f32 = -0.15;
const PITCH_LIMITS: (f32, f32) = (-1.4, 0.35);

/// How much of the map the free camera crosses in a second.
const FLYING_SPEED: f32 = 0.35;

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn steer(
    time: Res<Time>,
    actions: Res<Actions>,
    mouse: Res<ButtonInput<MouseButton>>,
    panels: Res<EguiWantsInput>,
    controls: Res<Controls>,
    menu: Res<Menu>,
    inspector: Res<Inspector>,
    mut view: ResMut<View>,
    mut rig: ResMut<Rig>,
) {
    let (rig, seconds) = (&mut *rig, time.delta_secs());
    follow_the_match(rig, &mut view, if inspector.open { 0.0 } else { seconds });
    let zoomed = controls.captured && view.focused().alive() && actions.held(Action::Zoom);
    rig.zoom = rig.zoom.lerp(if zoomed { ZOOM } else { 1.0 }, 1.0 - (-14.0 * seconds).exp());

    let turned = |aim: Aim, by: Vec2| Aim {
        yaw: aim.yaw + by.x,
        pitch: (aim.pitch + by.y).clamp(PITCH_LIMITS.0, PITCH_LIMITS.1),
    };
    let free_hands = !menu.is_open() && !controls.captured;
    if controls.captured {
        rig.aim = turned(rig.aim, (actions.mouse_turn + actions.stick_turn) / rig.zoom);
    } else if free_hands {
        let on_world = !panels.wants_any_pointer_input();
        let dragging = on_world && mouse.pressed(MouseButton::Left) && !mouse.just_pressed(MouseButton::Left);
        let by = actions.stick_turn + if dragging { actions.mouse_turn * 2.0 } else { Vec2::ZERO };
        (rig.orbit, rig.steered) = (turned(rig.orbit, by), rig.steered || by != Vec2::ZERO);
        if on_world && rig.shot != Shot::Free {
            rig.distance = (rig.distance * 0.88f32.powf(actions.notches)).clamp(8.0, 200.0);
        }
    }
    if rig.shot == Shot::Follow && !rig.steered {
        rig.orbit.yaw += turn_between(rig.orbit.yaw, view.focused().aim.yaw) * (1.0 - (-0.9 * view.passed).exp());
    }
    rig.flight = (rig.shot == Shot::Free).then(|| {
        let from = rig.flight.unwrap_or_else(|| {
            // In a new window the camera has been nowhere yet, and starts back from the map.
            let is_new = rig.eye.translation == Vec3::ZERO;
            (rig.pivot, rig.orbit) = (None, if is_new { Aim { yaw: 0.0, pitch: -0.65 } } else { rig.orbit });
            if is_new { Vec3::new(0.0, 0.55, 0.78) * view.span() } else { rig.eye.translation }
        });
        let (right, rise) = (
            direction(rig.orbit.yaw).perp(),
            f32::from(actions.held(Action::NextWeapon)) - f32::from(actions.held(Action::PreviousWeapon)),
        );
        let push =
            rig.orbit.vector() * actions.drive.y + Vec3::new(right.x, 0.0, right.y) * actions.drive.x + Vec3::Y * rise;
        let to = from
            + (push * seconds + rig.orbit.vector() * actions.notches * 0.1)
                * FLYING_SPEED
                * view.span()
                * f32::from(free_hands);
        to.with_y(to.y.max(view.field.arena.on_ground(to.xz()).y + 1.0)).clamp_length_max(view.span() * 3.0)
    });
}

/// Starts each life facing forward, notes who ended it, and moves on from a tank that is out.
fn follow_the_match(rig: &mut Rig, view: &mut View, seconds: f32) {
    let tank = view.focused();
    if std::mem::replace(&mut rig.generation, view.generation) != view.generation
        || view.events.contains(&Event::Spawned { tank: tank.id })
    {
        (rig.aim, rig.pivot, rig.killer) = (Aim { yaw: tank.heading(), pitch: CHASE_PITCH }, None, None);
        if rig.shot == Shot::Follow && !rig.steered {
            rig.orbit.yaw = tank.aim.yaw;
        }
    }
    if view.cut {
        rig.killer = None;
    }
    let death = view.events.iter().find_map(|event| match *event {
        Event::Died { tank: victim, killer, .. } if victim == tank.id => Some((killer.unwrap_or(victim), 0.0)),
        _ => None,
    });
    rig.killer = death.or(rig.killer.map(|(killer, since)| (killer, since + seconds))).filter(|_| !tank.alive());
    if let Some((killer, _)) = rig.killer.filter(|&(_, since)| tank.is_out() && since > MOURNING * 3.0) {
        let survivor = view.now.tanks.iter().filter(|tank| !tank.is_out()).max_by_key(|tank| tank.id == killer);
        (view.focus, rig.killer) = (survivor.map_or(view.focus, |tank| tank.id), None);
    }
}
