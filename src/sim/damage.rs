//! What a shot does where it ends: damage, blast and knock-back.

use bevy_ecs::prelude::*;
use glam::Vec3;

use super::bonus::BoxBodies;
use super::clock::Clock;
use super::hull::hull_reach;
use super::physics::{Body, Physics};
use super::tank::{Footing, Roster, Vitals};
use super::{Cause, Event, Events, MatchContext, ShotState, Snapshot, Stats, TankId, TankState};
use crate::content::Weapon;

/// How much a blast lifts what it pushes away.
const LIFT: f32 = 0.35;

/// A knock that changes a tank's speed by more than this, in metres a second, makes it skid.
const SKID_KNOCK: f32 = 1.5;

/// How far toward the point of impact a knock is applied: enough to rock a hull, seldom to roll it.
const LEVERAGE: f32 = 0.45;

#[derive(Clone, Copy, PartialEq)]
pub enum Struck {
    Map,
    Tank(TankId),
    /// The box of this bonus spot.
    Box(u16),
}

/// A shot at the place where it ended.
pub struct Blow {
    pub shot: ShotState,
    pub struck: Struck,
}

#[derive(Resource, Default)]
pub struct Blows {
    pub pending: Vec<Blow>,
    /// The middle and radius of each blast of the last tick. They set off mines.
    pub blasts: Vec<(Vec3, f32)>,
}

impl Blow {
    /// The share of the blow that reaches `point` of `target`: all of a direct hit, and a blast
    /// that fades with distance and stops at walls.
    fn share(&self, target: Struck, point: Vec3, weapon: &Weapon, context: &MatchContext) -> f32 {
        if self.struck == target {
            return 1.0;
        }
        let distance = point.distance(self.shot.position);
        let reaches = distance < weapon.splash && context.arena.is_clear(self.shot.position, point);
        if reaches { 1.0 - distance / weapon.splash } else { 0.0 }
    }

    /// Which way the blow throws something whose middle is at `middle`.
    fn throw(&self, middle: Vec3) -> Vec3 {
        let away = (middle - self.shot.position).normalize_or_zero() + self.shot.velocity.normalize_or_zero() * 0.5;
        (away.normalize_or_zero() + Vec3::Y * LIFT).normalize_or_zero()
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn deal(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    snapshot: Res<Snapshot>,
    mut blows: ResMut<Blows>,
    mut physics: Physics,
    mut events: ResMut<Events>,
    mut tanks: Query<(&Body, &mut Vitals, &mut Footing, &mut Stats)>,
    boxes: Res<BoxBodies>,
) {
    let rules = &context.rules;
    for blow in std::mem::take(&mut blows.pending) {
        let ShotState { owner, position, from, weapon: slot, power, .. } = blow.shot;
        let weapon = blow.shot.weapon(&snapshot, rules);
        let gunner = snapshot.tank(owner);
        let mut hit_an_enemy = false;
        for tank in
            snapshot.tanks_near(position, weapon.splash + weapon.trigger + 2.0 * weapon.radius + hull_reach(rules))
        {
            let point = tank.nearest_point(position, rules);
            let share = blow.share(Struck::Tank(tank.id), point, weapon, &context);
            let Some((&body, mut vitals, mut footing, _)) =
                roster.get(tank.id).and_then(|entity| tanks.get_mut(entity).ok())
            else {
                continue;
            };
            if share == 0.0 || vitals.death_blow.is_some() || clock.now < vitals.shielded_until {
                continue;
            }
            let body = &mut physics[body];
            let knock = (weapon.push * share / body.mass()).min(MOST_KNOCK);
            body.apply_impulse_at_point(
                blow.throw(tank.position) * knock * body.mass(),
                tank.position.lerp(point, LEVERAGE),
                true,
            );
            if knock > SKID_KNOCK {
                footing.skid_until = clock.now.after(rules.handling.skid_time);
            }
            let scale = if tank.is_enemy_of(gunner) {
                hit_an_enemy = true;
                vitals.pushed_by = Some((owner, clock.now));
                1.0
            } else if tank.id == owner {
                rules.combat.self_damage
            } else {
                rules.combat.friendly_damage
            };
            let damage = weapon.damage * power * share * scale * vitals.boosts.total(rules).damage_taken;
            events.0.extend(wound(tank, &mut vitals, damage, Some(owner), Cause::Weapon(slot), from));
        }
        if let Some((.., mut stats)) =
            roster.get(owner).filter(|_| hit_an_enemy).and_then(|entity| tanks.get_mut(entity).ok())
        {
            stats.hits += 1;
        }
        for bonus in snapshot.bonuses_near(position, weapon.splash + 2.0 * (weapon.radius + rules.boxes.size)) {
            let body = boxes.0[usize::from(bonus.spot)];
            let middle = physics[body].translation();
            let share = blow.share(Struck::Box(bonus.spot), middle, weapon, &context);
            if share > 0.0 {
                let speed = (weapon.push / rules.boxes.mass).min(rules.boxes.max_speed) * share;
                physics[body].apply_impulse_at_point(
                    blow.throw(middle) * speed * rules.boxes.mass,
                    middle + Vec3::Y * 0.1,
                    true,
                );
            }
        }
        if weapon.splash > 0.0 {
            blows.blasts.push((position, weapon.splash));
        }
    }
}

/// The most that one blow changes a tank's speed, in metres a second.
const MOST_KNOCK: f32 = 40.0;

/// Takes `damage` from armour first and then from life, and returns the news of it, if there is any.
pub fn wound(
    tank: &TankState,
    vitals: &mut Vitals,
    damage: f32,
    by: Option<TankId>,
    cause: Cause,
    from: Vec3,
) -> Option<Event> {
    if damage <= 0.0 || vitals.death_blow.is_some() {
        return None;
    }
    let armour = damage.min(vitals.armour);
    let life = (damage - armour).min(vitals.life);
    vitals.armour -= armour;
    vitals.life -= life;
    vitals.death_blow = (vitals.life <= 0.0).then_some((by, cause));
    Some(Event::Damaged { tank: tank.id, by, cause, from, armour, life })
}
