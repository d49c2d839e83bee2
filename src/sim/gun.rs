//! Turning the turret, and firing.

use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use glam::Vec3;
use rand::RngExt;
use rapier3d::prelude::RigidBody;

use super::physics::{Body, Physics};
use super::referee::Clock;
use super::shot::Shots;
use super::tank::{Gun, Identity, Vitals, gun_pivot};
use super::{Aim, DT, Event, Events, Field, Rng, ShotState, Snapshot, Stats, TankCommands, TankId, turn_between};
use crate::content::{Class, Rules, Weapon, WeaponKind};

/// A mine leaves over the back of the hull, at this slope.
const MINE_TOSS: Vec3 = Vec3::new(0.0, 0.4, 0.92);

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn work_guns(
    field: Res<Field>,
    clock: Res<Clock>,
    commands: Res<TankCommands>,
    snapshot: Res<Snapshot>,
    mut physics: ResMut<Physics>,
    mut shots: ResMut<Shots>,
    mut events: ResMut<Events>,
    mut tanks: Query<(&TankId, &Identity, &Body, &mut Vitals, &mut Gun, &mut Stats)>,
) {
    let rules = &field.rules;
    for (&tank, identity, &body, mut vitals, mut gun, mut stats) in &mut tanks {
        if !vitals.alive() {
            continue;
        }
        let (command, class) = (commands.0[tank.index()], &rules.classes[usize::from(identity.class)]);
        gun.aim = turned(gun.aim, command.aim(), class, rules);
        if usize::from(command.weapon) < rules.weapons.len() {
            gun.weapon = command.weapon;
        }

        let slot = usize::from(gun.weapon);
        if !command.fire || clock.now < gun.ready_at || gun.ammo[slot] == 0 {
            continue;
        }
        let (weapon, body) = (&class.weapons[slot], &mut physics[body]);
        let boost = vitals.boosts.total(rules);
        gun.ammo[slot] -= 1;
        (gun.fired_at, gun.ready_at) = (clock.now, clock.now.after(weapon.reload * boost.reload));
        vitals.shielded_until = clock.now;
        stats.shots += 1;

        let (from, direction) = discharge(body, class, weapon, gun.aim, &mut gun.rng);
        shots.launch(ShotState {
            id: 0,
            owner: tank,
            weapon: gun.weapon,
            power: boost.damage,
            from,
            position: from,
            velocity: direction * weapon.speed,
            fired_at: clock.now,
            target: lock_on(&field, &snapshot, tank, weapon, from, direction),
        });
        events.0.push(Event::Fired { tank, weapon: gun.weapon, from, direction });
    }
}

/// Where a turret points after one tick of turning toward `wanted`.
pub(super) fn turned(aim: Aim, wanted: Aim, class: &Class, rules: &Rules) -> Aim {
    let step = class.turret_rate.to_radians() * DT;
    let pitch = wanted.pitch.clamp(rules.combat.min_pitch.to_radians(), rules.combat.max_pitch.to_radians());
    Aim {
        yaw: turn_between(0.0, aim.yaw + turn_between(aim.yaw, wanted.yaw).clamp(-step, step)),
        pitch: aim.pitch + (pitch - aim.pitch).clamp(-step, step),
    }
}

/// Rocks a hull with the recoil of one shot, and says where that leaves from and in which direction.
pub(super) fn discharge(body: &mut RigidBody, class: &Class, weapon: &Weapon, aim: Aim, rng: &mut Rng) -> (Vec3, Vec3) {
    let from = *body.position() * gun_pivot(class);
    let direction = match weapon.kind {
        WeaponKind::Mine => *body.rotation() * MINE_TOSS,
        _ => scattered(aim, weapon, rng),
    };
    body.apply_impulse_at_point(-direction * weapon.recoil, from, true);
    (from, direction)
}

fn scattered(aim: Aim, weapon: &Weapon, rng: &mut Rng) -> Vec3 {
    let (sin, cos) = rng.random_range(0.0..TAU).sin_cos();
    let off = weapon.spread.to_radians() * rng.random::<f32>();
    Aim { yaw: aim.yaw + off * cos, pitch: aim.pitch + off * sin }.vector()
}

/// The enemy in plain view that is nearest to the line of a homing shot.
pub(super) fn lock_on(
    field: &Field,
    snapshot: &Snapshot,
    gunner: TankId,
    weapon: &Weapon,
    from: Vec3,
    direction: Vec3,
) -> Option<TankId> {
    if weapon.homing_rate == 0.0 {
        return None;
    }
    let enemies = snapshot.tanks_near(from, weapon.range()).filter(|tank| tank.is_enemy_of(snapshot.tank(gunner)));
    enemies
        .map(|tank| (direction.angle_between(tank.position - from), tank))
        .filter(|(angle, tank)| {
            *angle <= weapon.homing_cone.to_radians() && field.arena.is_clear(from, tank.eye(&field.rules))
        })
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, tank)| tank.id)
}
