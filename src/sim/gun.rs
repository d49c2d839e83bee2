//! Turning the turret, and firing.

use std::f32::consts::TAU;

use bevy_ecs::prelude::*;
use bevy_rapier3d::rapier::prelude::RigidBody;
use glam::Vec3;
use rand::RngExt;

use super::clock::Clock;
use super::command::TankCommands;
use super::hull::gun_pivot;
use super::physics::{Body, Physics};
use super::shot::Shots;
use super::tank::{Gun, Vitals};
use super::{
    Aim, Boosts, DT, Event, Events, MatchContext, Rng, ShotState, Snapshot, Stats, TankCommand, TankId, Tick,
    turn_between,
};
use crate::content::{Class, Rules, Weapon};

/// A mine leaves over the back of the hull, at this slope.
const MINE_TOSS: Vec3 = Vec3::new(0.0, 0.4, 0.92);

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn work_guns(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    commands: Res<TankCommands>,
    snapshot: Res<Snapshot>,
    mut physics: Physics,
    mut shots: ResMut<Shots>,
    mut events: ResMut<Events>,
    mut tanks: Query<(&TankId, &Body, &mut Vitals, &mut Gun, &mut Stats)>,
) {
    for (&tank, &body, mut vitals, mut gun, mut stats) in &mut tanks {
        if !vitals.alive() {
            continue;
        }
        let hull = Hull { tank, body: &mut physics[body], boosts: &vitals.boosts };
        if let Some((shot, direction)) = gun.work(commands.0[tank.index()], hull, clock.now, &context, &snapshot) {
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
    pub body: &'a mut RigidBody,
    pub boosts: &'a Boosts,
}

impl Gun {
    /// Obeys one tick's command. Returns the shot that it fires, which may home on a tank that is `seen`, and its direction.
    pub(super) fn work(
        &mut self,
        command: TankCommand,
        hull: Hull,
        now: Tick,

        context: &MatchContext,
        seen: &Snapshot,
    ) -> Option<(ShotState, Vec3)> {
        let rules = &context.rules;
        let class = seen.tank(hull.tank).class(&context.rules);
        self.aim = turned(self.aim, command.aim(), class, rules);
        if usize::from(command.weapon) < rules.weapons.len() {
            self.weapon = command.weapon;
        }
        if !command.fire || now < self.ready_at {
            return None;
        }
        let slot = usize::from(self.weapon);
        self.ammo[slot] = self.ammo[slot].checked_sub(1)?;
        let weapon = &class.weapons[slot];
        let boost = hull.boosts.total(rules);
        self.fired_at = now;
        self.ready_at = now.after(weapon.reload * boost.reload);
        let is_braced = hull.body.linvel().length() < rules.combat.braced_below;
        let (from, direction) = discharge(hull.body, class, weapon, self.aim, &mut self.rng);
        let shot = ShotState {
            id: 0,
            owner: hull.tank,
            weapon: self.weapon,
            power: if is_braced { boost.damage * (1.0 + weapon.braced) } else { boost.damage },
            from,
            position: from,
            velocity: direction * weapon.speed,
            fired_at: now,
            target: lock_on(context, seen, hull.tank, weapon, from, direction),
            bounced_off: None,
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
    let direction = if weapon.is_laid() {
        *body.rotation() * MINE_TOSS
    } else {
        scattered(aim, weapon.scatter(body.linvel().length() / class.speed), rng)
    };
    body.apply_impulse_at_point(-direction * weapon.recoil, from, true);
    (from, direction)
}

fn scattered(aim: Aim, degrees: f32, rng: &mut Rng) -> Vec3 {
    let (sin, cos) = rng.random_range(0.0..TAU).sin_cos();
    let off = degrees.to_radians() * rng.random::<f32>();
    Aim { yaw: aim.yaw + off * cos, pitch: aim.pitch + off * sin }.vector()
}

/// The enemy in plain view that is nearest to the line of a homing shot.
fn lock_on(
    context: &MatchContext,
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
            *angle <= weapon.homing_cone.to_radians() && context.is_clear(from, tank.eye(&context.rules))
        })
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, tank)| tank.id)
}
