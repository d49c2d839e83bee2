//! Driving: each track pushes toward the speed it is asked for, as hard as its grip allows.

use bevy_ecs::prelude::*;
use bevy_rapier3d::rapier::prelude::RigidBody;
use glam::Vec3;

use super::clock::Clock;
use super::command::TankCommands;
use super::pace::{Pace, Runner};
use super::physics::{Body, Physics, SOLVER_PASSES};
use super::suspension::{Contact, support};
use super::tank::{Footing, Identity, Vitals};
use super::{DT, Event, Events, MatchContext, Objectives, Stats, TankCommand, TankId};
use crate::content::Class;

/// How long the tracks take to reach the full rate of turn, in seconds.
const TURN_RESPONSE: f32 = 0.14;

/// How far below the centre of mass the tracks push, in metres. It makes the hull squat and lean.
const LEVER: f32 = 0.3;

/// How fast ground that is too steep scrubs off speed up it, as a share a second.
const SCRUB: f32 = 30.0;

pub fn drive(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    commands: Res<TankCommands>,
    objectives: Res<Objectives>,
    mut events: ResMut<Events>,
    mut physics: Physics,
    mut tanks: Query<(&TankId, &Identity, &Body, &Vitals, &mut Footing, &mut Stats)>,
) {
    for (id, identity, &body, vitals, mut footing, mut stats) in &mut tanks {
        if vitals.alive() {
            let body = &mut physics[body];
            let class = &context.rules.classes[usize::from(identity.class)];
            footing.effort = effort(commands.0[id.index()]);
            let runner = Runner {
                boost: vitals.boosts.total(&context.rules).speed,
                is_grounded: footing.grounded,
                has_flag: objectives.is_carrier(*id),
                dashed_at: &mut footing.dashed_at,
            };
            let pace = runner.pace(commands.0[id.index()], clock.now, &context.rules);
            if footing.dashed_at == Some(clock.now) {
                events.0.push(Event::Dashed { tank: *id });
            }
            footing.grounded =
                step(body, class, &context, commands.0[id.index()], clock.now < footing.skid_until, pace);
            if footing.grounded {
                stats.distance += f64::from(body.linvel().with_y(0.0).length() * DT);
            }
        }
    }
}

/// How hard a command works the engine, from 0 to 1.
pub(super) fn effort(command: TankCommand) -> f32 {
    let (throttle, steer) = command.levers();
    throttle.abs().max(steer.abs() * 0.7)
}

/// Applies one tick of suspension and tracks to one body, and says whether it is on the ground.
pub(super) fn step(
    body: &mut RigidBody,
    class: &Class,
    context: &MatchContext,
    command: TankCommand,
    skidding: bool,
    pace: Pace,
) -> bool {
    let mut contact = support(body, class, context);
    contact.speed *= pace.speed;
    if contact.normal == Vec3::ZERO {
        return false;
    }
    push(body, class, context, command, &contact, skidding, pace.is_dashing);
    let climbing = -body.linvel().dot(contact.downhill);
    if climbing > 0.0 {
        body.apply_impulse(contact.downhill.normalize_or_zero() * climbing * SCRUB * DT * class.mass, true);
    }
    true
}

fn push(
    body: &mut RigidBody,
    class: &Class,
    context: &MatchContext,
    command: TankCommand,
    contact: &Contact,
    skidding: bool,
    dashing: bool,
) {
    let handling = &context.rules.handling;
    let (throttle, steer) = command.levers();
    let throttle = if dashing { throttle.signum() } else { throttle };
    let forward = (*body.rotation() * Vec3::NEG_Z).reject_from_normalized(contact.normal).normalize_or_zero();
    let right = forward.cross(contact.normal);
    let grip = (contact.grip[0] + contact.grip[1]) / 2.0;
    let skid = if skidding { handling.skid_grip } else { 1.0 };
    // Its mean velocity over the tick as gravity acts, so that a parked tank does not creep.
    let passes = SOLVER_PASSES as f32;
    let velocity = body.linvel() + Vec3::NEG_Y * handling.gravity * DT * (passes + 1.0) / (2.0 * passes);

    let speed = velocity.dot(forward);
    let wanted = throttle * class.speed * contact.speed * if throttle < 0.0 { handling.reverse } else { 1.0 };
    let braking = wanted * (wanted - speed) <= 0.0;
    let most = if dashing {
        class.acceleration * context.rules.dash.acceleration
    } else if braking {
        handling.braking * skid
    } else {
        class.acceleration
    };
    let along = (wanted - speed).clamp(-most * grip * DT, most * grip * DT);
    let most = handling.side_grip * skid * grip * DT;
    let across = (-velocity.dot(right)).clamp(-most, most);
    let point = body.center_of_mass() - contact.normal * LEVER;
    body.apply_impulse_at_point((forward * along + right * across) * class.mass, point, true);

    // The tracks steer by pushing opposite ways, which turns the hull about its own middle.
    let full_rate = class.turn_rate.to_radians();
    let most = full_rate / TURN_RESPONSE * grip.sqrt().min(1.0) * DT;
    let turn = (-steer * full_rate - body.angvel().dot(contact.normal)).clamp(-most, most);
    body.set_angvel(body.angvel() + contact.normal * turn, true);
}
