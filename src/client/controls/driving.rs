//! Driving, aiming and choosing a weapon.

use bevy::prelude::*;

use crate::client::playback::{Ceremony, Part, TankControls, View};
use crate::client::players::{Actions, MouseHold, Rig, Viewpoint};
use crate::client::settings::Action;
use crate::client::state::Showing;
use crate::sim::{Aim, Event, TankState, aim_at};

pub fn drive(
    view: Res<View>,
    showing: Showing,
    ceremony: Res<Ceremony>,
    mut players: Query<(&Viewpoint, &Actions, &Rig, &MouseHold, &mut TankControls)>,
) {
    let rules = &view.context.rules;
    for (viewpoint, actions, rig, hold, mut controls) in &mut players {
        let Some(me) = viewpoint.player.map(|player| view.now.tank(player)) else { continue };
        let is_driving = viewpoint.on(&view).is_driving() && !showing.is_paused();
        let is_fighting = is_driving && ceremony.part == Part::Fight;
        let levers = if is_driving { actions.drive } else { Vec2::ZERO };
        controls.steer = levers.x;
        controls.throttle = levers.y;

        // The click that takes the mouse back is not a shot.
        let takes_mouse = !hold.captured && actions.has_clicked();
        controls.trigger.set(actions.held(Action::Fire), is_fighting && actions.pressed(Action::Fire) && !takes_mouse);

        controls.dash.set(false, is_fighting && actions.pressed(Action::Dash));
        let eye = me.eye(rules);
        controls.aim = match (me.class(rules).weapons.get(usize::from(controls.weapon)), rig.aim_point) {
            (Some(weapon), Some(point)) if weapon.is_laid() => Aim::along(point - eye),
            (Some(weapon), Some(point)) => aim_at(eye, point, weapon, rules),
            _ => me.aim,
        };
    }
}

pub fn choose_weapon(
    view: Res<View>,
    showing: Showing,
    mut players: Query<(&Viewpoint, &Actions, &MouseHold, &mut TankControls)>,
) {
    for (viewpoint, actions, hold, mut controls) in &mut players {
        let Some(me) = viewpoint.player.map(|player| view.now.tank(player)) else { continue };
        let before = controls.weapon;
        if view.events.contains(&Event::Spawned { tank: me.id }) {
            controls.weapon = 0;
        }
        if showing.is_paused() || !viewpoint.on(&view).is_driving() {
            continue;
        }
        controls.scrolled += actions.shift(Action::NextWeapon, Action::PreviousWeapon) as f32;
        if hold.captured {
            controls.scrolled -= actions.notches;
        }
        while controls.scrolled.abs() >= 1.0 {
            controls.weapon = next_loaded(me, controls.weapon, controls.scrolled.signum() as i32);
            controls.scrolled -= controls.scrolled.signum();
        }
        let slots = [Action::Weapon1, Action::Weapon2, Action::Weapon3, Action::Weapon4];
        if let Some(weapon) = slots.into_iter().take(me.ammo.len()).position(|slot| actions.pressed(slot)) {
            controls.weapon = weapon as u8;
        }
        // The last round has just left.
        if me.weapon == controls.weapon && me.ammo[usize::from(me.weapon)] == 0 && me.fired_at > view.before {
            controls.weapon = next_loaded(me, controls.weapon, 1);
        }
        // Or a trigger that is held would empty one weapon after another.
        if controls.weapon != before && !actions.pressed(Action::Fire) {
            controls.trigger.release();
        }
    }
}

/// The next weapon that has rounds, going round by 1 or -1.
fn next_loaded(tank: &TankState, from: u8, by: i32) -> u8 {
    let count = tank.ammo.len() as i32;
    let mut others = (1..=count).map(|steps| (i32::from(from) + by * steps).rem_euclid(count) as u8);
    others.find(|&weapon| tank.ammo[usize::from(weapon)] > 0).unwrap_or(from)
}
