//! Tank against tank: a shove loosens the tracks' grip, and is remembered in case of a fall.
//! A class that is built for it also does damage with its front. Any tank damages a prop by crashing into it.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_rapier3d::prelude::{RapierContextColliders, RapierContextSimulation};
use glam::Vec3;

use super::clock::Clock;
use super::damage::Wound;
use super::physics::{Body, Physics};
use super::prop::Prop;
use super::state::allied;
use super::tank::{Footing, Identity, Roster, Vitals};
use super::{Cause, Event, Events, MatchContext, Snapshot, TankId};

/// A contact that passes less than this in a tick, in newton-seconds, is only a touch.
const SHOVE: f32 = 40.0;

/// One that passes more than this is a crash, and rebounds.
const CRASH: f32 = 3000.0;

/// A ram that closes slower than this, in metres a second, does no damage.
const SLOWEST_RAM: f32 = 4.0;

/// A tank is struck by the front of another if that one faces it at least this squarely.
const FRONTAL: f32 = 0.6;

/// Which tanks touch.
#[derive(SystemParam)]
pub struct Contacts<'w, 's> {
    world: Single<'w, 's, (&'static RapierContextSimulation, &'static RapierContextColliders)>,
    tanks: Query<'w, 's, &'static TankId>,
}

impl Contacts<'_, '_> {
    /// Each pair of tanks that shoved each other in this tick, in order, with the impulse between them.
    fn shoves(&self) -> Vec<(TankId, TankId, f32)> {
        let (simulation, colliders) = *self.world;
        let owner = |collider| self.tanks.get(colliders.collider_entity(collider)?).ok().copied();
        let mut shoves = Vec::new();
        for pair in simulation.narrow_phase.contact_pairs() {
            let impulse = pair.total_impulse_magnitude();
            if impulse > SHOVE
                && let Some(a) = owner(pair.collider1)
                && let Some(b) = owner(pair.collider2)
            {
                shoves.push((a.min(b), a.max(b), impulse));
            }
        }
        shoves.sort_by_key(|&(a, b, _)| (a, b));
        shoves
    }

    /// Each tank that crashed into something other than a tank in this tick, in order, with that thing and the impulse.
    fn crashes(&self) -> Vec<(TankId, Entity, f32)> {
        let (simulation, colliders) = *self.world;
        let mut crashes = Vec::new();
        for pair in simulation.narrow_phase.contact_pairs() {
            let impulse = pair.total_impulse_magnitude();
            if impulse > CRASH
                && let Some(a) = colliders.collider_entity(pair.collider1)
                && let Some(b) = colliders.collider_entity(pair.collider2)
            {
                match (self.tanks.get(a), self.tanks.get(b)) {
                    (Ok(&tank), Err(_)) => crashes.push((tank, b, impulse)),
                    (Err(_), Ok(&tank)) => crashes.push((tank, a, impulse)),
                    _ => {}
                }
            }
        }
        crashes.sort_by_key(|&(tank, ..)| tank);
        crashes
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn shove(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    snapshot: Res<Snapshot>,
    contacts: Contacts,
    mut physics: Physics,
    mut events: ResMut<Events>,
    mut tanks: Query<(&Identity, &Body, &mut Vitals, &mut Footing)>,
) {
    let handling = &context.rules.handling;
    for (a, b, impulse) in contacts.shoves() {
        let Some(Ok([first, second])) = roster.get(a).zip(roster.get(b)).map(|both| tanks.get_many_mut(both.into()))
        else {
            continue;
        };
        let enemies = !allied(first.0.team, second.0.team);
        let apart =
            (physics[*first.1].translation() - physics[*second.1].translation()).with_y(0.0).normalize_or(Vec3::X);
        if impulse > CRASH {
            events.0.push(Event::Rammed { at: snapshot.tank(a).position.midpoint(snapshot.tank(b).position) });
        }
        for ((_, &body, mut vitals, mut footing), this, other, away) in [(first, a, b, apart), (second, b, a, -apart)] {
            footing.skid_until = clock.now.after(handling.skid_time);
            if enemies {
                vitals.pushed_by = Some((other, clock.now));
            }
            if impulse > CRASH {
                physics[body].apply_impulse(away * impulse * handling.ram_bounce, true);
                // The snapshot still has their speeds from before the crash.
                let victim = snapshot.tank(this);
                let rammer = snapshot.tank(other);
                let closing = (rammer.velocity - victim.velocity).dot(away);
                if enemies && closing > SLOWEST_RAM && rammer.forward().dot(away) > FRONTAL && !victim.shielded {
                    let boost = rammer.boost(&context.rules).damage * victim.boost(&context.rules).damage_taken;
                    let side = victim.side_toward(rammer.position, &context.rules);
                    let damage = rammer.class(&context.rules).ram * closing * boost * side.weakness(&context.rules);
                    let wound = Wound { damage, by: Some(rammer), cause: Cause::Ram, from: rammer.position, side };
                    events.0.extend(wound.inflict(victim, &mut vitals));
                }
            }
        }
    }
}

pub fn crash_into_props(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    contacts: Contacts,
    mut props: Query<&mut Prop>,
) {
    /// The rules give the damage for this many newton-seconds: about a medium tank, at a metre a second.
    const UNIT: f32 = 2000.0;
    for (tank, thing, impulse) in contacts.crashes() {
        if let Ok(mut prop) = props.get_mut(thing) {
            prop.harm(context.rules.props.crash_damage * impulse / UNIT, tank, clock.now, &context.rules);
        }
    }
}
