//! What a blow does to tanks, boxes and props: damage and knock-back.

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};

use super::blow::{Blows, Struck};
use super::bonus::BoxBodies;
use super::clock::Clock;
use super::hull::hull_reach;
use super::physics::{Body, Physics};
use super::prop::Props;
use super::tank::{Footing, Roster, Vitals};
use super::{Cause, Event, Events, MatchContext, PropKind, Side, Snapshot, Stats, TankState};

/// A knock that changes a tank's speed by more than this, in metres a second, makes it skid.
const SKID_KNOCK: f32 = 1.5;
/// The most that one blow changes a tank's speed, in metres a second.
const MOST_KNOCK: f32 = 40.0;
/// How far toward the point of impact a knock is applied: enough to rock a hull, seldom to roll it.
const LEVERAGE: f32 = 0.45;

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn hurt_tanks(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    snapshot: Res<Snapshot>,
    blows: Res<Blows>,
    mut physics: Physics,
    mut events: ResMut<Events>,
    mut tanks: Query<(&Body, &mut Vitals, &mut Footing, &mut Stats)>,
) {
    let rules = &context.rules;
    for blow in &blows.pending {
        let gunner = snapshot.tank(blow.owner);
        let mut hit_an_enemy = false;
        for tank in snapshot.tanks_near(blow.at, blow.splash + blow.slack + hull_reach(rules)) {
            let point = tank.nearest_point(blow.at, rules);
            let share = blow.share(Struck::Tank(tank.id), point, &context);
            let Some((&body, mut vitals, mut footing, _)) =
                roster.get(tank.id).and_then(|entity| tanks.get_mut(entity).ok())
            else {
                continue;
            };
            if share == 0.0 || vitals.death_blow.is_some() || clock.now < vitals.shielded_until {
                continue;
            }
            let body = &mut physics[body];
            let knock = (blow.push * share / body.mass()).min(MOST_KNOCK);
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
                vitals.pushed_by = Some((blow.owner, clock.now));
                1.0
            } else if tank.id == blow.owner {
                rules.combat.self_damage
            } else {
                rules.combat.friendly_damage
            };
            let side = match blow.side {
                Some(side) if blow.struck == Struck::Tank(tank.id) => side,
                _ => tank.side_toward(blow.at, rules),
            };
            let damage = blow.damage * share * scale * vitals.boosts.total(rules).damage_taken * side.weakness(rules);
            let wound = Wound { damage, by: Some(gunner), cause: blow.cause, from: blow.from, side };
            events.0.extend(wound.inflict(tank, &mut vitals));
        }
        if hit_an_enemy
            && matches!(blow.cause, Cause::Weapon(_))
            && let Some((.., mut stats)) = roster.get(blow.owner).and_then(|entity| tanks.get_mut(entity).ok())
        {
            stats.hits += 1;
        }
    }
}

/// Runs after [`hurt_tanks`], and uses the blows up.
pub fn knock_things(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    snapshot: Res<Snapshot>,
    boxes: Res<BoxBodies>,
    mut blows: ResMut<Blows>,
    mut physics: Physics,
    mut props: Props,
) {
    let rules = &context.rules;
    for blow in std::mem::take(&mut blows.pending) {
        for bonus in snapshot.bonuses_near(blow.at, blow.splash + blow.slack + 2.0 * rules.boxes.size) {
            let (_, body) = boxes.0[usize::from(bonus.spot)];
            let middle = physics[body].translation();
            let share = blow.share(Struck::Box(bonus.spot), middle, &context);
            if share > 0.0 {
                let speed = (blow.push / rules.boxes.mass).min(rules.boxes.max_speed) * share;
                physics[body].apply_impulse_at_point(
                    blow.throw(middle) * speed * rules.boxes.mass,
                    middle + Vec3::Y * 0.1,
                    true,
                );
            }
        }
        for state in context.props.near(blow.at.xz(), blow.splash + blow.slack) {
            let point = state.nearest_point(blow.at);
            let share = blow.share(Struck::Prop(state.id), point, &context);
            let Some((body, mut prop)) = props.get(state.id.into()).filter(|_| share > 0.0) else { continue };
            prop.harm(blow.damage * share, blow.owner, clock.now, rules);
            if state.kind != PropKind::Wall {
                let body = &mut physics[body];
                let speed = (blow.push / body.mass().max(1.0)).min(rules.boxes.max_speed) * share;
                let impulse = blow.throw(state.position) * speed * body.mass();
                body.apply_impulse_at_point(impulse, state.position.lerp(point, LEVERAGE), true);
            }
        }
        if blow.splash > 0.0 {
            blows.blasts.push((blow.at, blow.splash));
        }
    }
}

pub struct Wound<'a> {
    pub damage: f32,
    pub by: Option<&'a TankState>,
    pub cause: Cause,
    pub from: Vec3,
    pub side: Side,
}

impl Wound<'_> {
    /// Takes the damage from armour first and then from life, and returns the news of it, if there is any.
    pub fn inflict(self, tank: &TankState, vitals: &mut Vitals) -> Option<Event> {
        let Self { damage, by, cause, from, side } = self;
        if damage <= 0.0 || vitals.death_blow.is_some() || !vitals.alive() {
            return None;
        }
        let damage = damage / vitals.toughness;
        let distance = by.map_or(0.0, |by| by.position.distance(tank.position));
        let by = by.map(|by| by.id);
        let armour = damage.min(vitals.armour);
        let life = (damage - armour).min(vitals.life);
        vitals.armour -= armour;
        vitals.life -= life;
        vitals.death_blow = (vitals.life <= 0.0).then_some((by, cause));
        Some(Event::Damaged { tank: tank.id, by, cause, from, armour, life, side, distance })
    }
}
