//! Turning the turret, and firing.

use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use glam::Vec3;
use rand::RngExt;
use rapier3d::prelude::RigidBody;

use super::physics::{Body, Physics};
use super::referee::Clock;
use super::shot::Shots;
use super::tank::{Gun, Vitals, gun_pivot};
use super::{
    Aim, Boosts, DT, Event, Events, Field, Rng, ShotState, Snapshot, Stats, TankCommand, TankCommands, TankId, Tick,
    turn_between,
};
use crate::content::{Class, Rules, Weapon};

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
    mut tanks: Query<(&TankId, &Body, &mut Vitals, &mut Gun, &mut Stats)>,
) {
    for (&tank, &body, mut vitals, mut gun, mut stats) in &mut tanks {
        let hull = Hull { tank, body, boosts: &vitals.boosts };
        if vitals.alive()
            && let Some((shot, direction)) =
                gun.work(commands.0[tank.index()], hull, clock.now, &mut physics, &field, &snapshot)
        {
            vitals.shielded_until = clock.now;
            stats.shots += 1;
            shots.launch(shot);
            events.0.push(Event::Fired { tank, weapon: shot.weapon, from: shot.from, direction });
        }
    }
}

/// What a gun is mounted on.
pub(super) struct Hull<'a> {
    pub tank: TankId,
    pub body: Body,
    pub boosts: &'a Boosts,
}

impl Gun {
    /// Obeys one tick's command. Returns the shot that it fires, which may home on a tank that is `seen`, and its direction.
    pub(super) fn work(
        &mut self,
        command: TankCommand,
        hull: Hull,
        now: Tick,
        physics: &mut Physics,
        field: &Field,
        seen: &Snapshot,
    ) -> Option<(ShotState, Vec3)> {
        let (rules, class) = (&field.rules, seen.tank(hull.tank).class(&field.rules));
        self.aim = turned(self.aim, command.aim(), class, rules);
        if usize::from(command.weapon) < rules.weapons.len() {
            self.weapon = command.weapon;
        }
        if !command.fire || now < self.ready_at {
            return None;
        }
        let slot = usize::from(self.weapon);
        self.ammo[slot] = self.ammo[slot].checked_sub(1)?;
        let (weapon, boost) = (&class.weapons[slot], hull.boosts.total(rules));
        (self.fired_at, self.ready_at) = (now, now.after(weapon.reload * boost.reload));
        let (from, direction) = discharge(&mut physics[hull.body], class, weapon, self.aim, &mut self.rng);
        let shot = ShotState {
            id: 0,
            owner: hull.tank,
            weapon: self.weapon,
            power: boost.damage,
            from,
            position: from,
            velocity: direction * weapon.speed,
            fired_at: now,
            target: lock_on(field, seen, hull.tank, weapon, from, direction),
        };
        Some((shot, direction))
    }
}

/// Where a turret points after one tick of turning toward `wanted`.
fn turned(aim: Aim, wanted: Aim, class: &Class, rules: &Rules) -> Aim {
    let step = class.turret_rate.to_radians() * DT;
    let pitch = wanted.pitch.clamp(rules.combat.min_pitch.to_radians(), rules.combat.max_pitch.to_radians());
    Aim {
        yaw: turn_between(0.0, aim.yaw + turn_between(aim.yaw, wanted.yaw).clamp(-step, step)),
        pitch: aim.pitch + (pitch - aim.pitch).clamp(-step, step),
    }
}

/// Rocks a hull with the recoil of one shot, and says where that leaves from and in which direction.
fn discharge(body: &mut RigidBody, class: &Class, weapon: &Weapon, aim: Aim, rng: &mut Rng) -> (Vec3, Vec3) {
    let from = *body.position() * gun_pivot(class);
    let direction = if weapon.is_laid() { *body.rotation() * MINE_TOSS } else { scattered(aim, weapon, rng) };
    body.apply_impulse_at_point(-direction * weapon.recoil, from, true);
    (from, direction)
}

fn scattered(aim: Aim, weapon: &Weapon, rng: &mut Rng) -> Vec3 {
    let (sin, cos) = rng.random_range(0.0..TAU).sin_cos();
    let off = weapon.spread.to_radians() * rng.random::<f32>();
    Aim { yaw: aim.yaw + off * cos, pitch: aim.pitch + off * sin }.vector()
}

/// The enemy in plain view that is nearest to the line of a homing shot.
fn lock_on(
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
