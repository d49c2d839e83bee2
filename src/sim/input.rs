//! Changes to a running match that are not a tank's controls. Each is applied as a tick begins, so
//! that a match can be played again from its commands and inputs alone.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_rapier3d::rapier::prelude::Pose;
use glam::{Quat, Vec2, Vec3};

use super::clock::Clock;
use super::physics::{Body, Physics};
use super::spawn::resting_pose;
use super::tank::{Gun, Identity, NextLife, Roster, Vitals};
use super::{Board, FASTEST, FURTHEST, MatchContext, MindSign, Snapshot, TankId, Tick};
use crate::content::{Class, Rules, Staging};

#[derive(Clone, Debug)]
pub enum Input {
    /// Stands a tank on the ground. The heading is in radians. For one that is entering, not-a-number leaves it open.
    Place {
        tank: TankId,
        at: Vec2,
        heading: f32,
    },
    /// Holds a tank anywhere, any way up, and lets go of it with a velocity.
    Throw {
        tank: TankId,
        from: Vec3,
        rotation: Quat,
        velocity: Vec3,
    },
    Life {
        tank: TankId,
        life: f32,
    },
    Armour {
        tank: TankId,
        armour: f32,
    },
    Ammo {
        tank: TankId,
        weapon: u8,
        rounds: u16,
    },
    /// Changes what a tank shows of its mind.
    Sign {
        tank: TankId,
        sign: MindSign,
    },
    /// New numbers for the same classes, weapons, bonuses and surfaces.
    Rules(Arc<Rules>),
    /// Brings in a tank that is not in play, at the end of the tick. Until then, the inputs above stage its new life.
    Enter {
        tank: TankId,
    },
    /// Takes a tank out of play, with no death.
    Leave {
        tank: TankId,
    },
    AddBox {
        kind: u8,
        at: Vec2,
    },
    /// Takes away those that were added.
    ClearBoxes,
    Board(Box<Board>),
}

/// Those of this tick.
#[derive(Resource, Default)]
pub struct Inputs(pub Vec<Input>);

pub fn apply(
    roster: Res<Roster>,
    mut context: ResMut<MatchContext>,
    clock: Res<Clock>,
    mut snapshot: ResMut<Snapshot>,
    mut inputs: ResMut<Inputs>,
    mut physics: Physics,
    mut tanks: Query<(&Identity, &Body, &mut Vitals, &mut Gun, &mut NextLife)>,
) {
    for input in inputs.0.drain(..) {
        let tank = match input {
            Input::Rules(rules) => {
                physics.set_gravity(&rules);
                context.rules = rules;
                continue;
            }
            Input::Board(board) => {
                snapshot.board = *board;
                continue;
            }
            Input::AddBox { .. } | Input::ClearBoxes => continue,
            Input::Enter { tank }
            | Input::Leave { tank }
            | Input::Place { tank, .. }
            | Input::Throw { tank, .. }
            | Input::Life { tank, .. }
            | Input::Armour { tank, .. }
            | Input::Ammo { tank, .. }
            | Input::Sign { tank, .. } => tank,
        };
        let Some((identity, &body, mut vitals, mut gun, mut next_life)) =
            roster.get(tank).and_then(|entity| tanks.get_mut(entity).ok())
        else {
            continue;
        };
        let class = &context.rules.classes[usize::from(identity.class)];
        match input {
            Input::Leave { .. } => {
                physics[body].set_enabled(false);
                *vitals = Vitals::waiting_until(Tick::NEVER);
            }
            Input::Enter { .. } if !vitals.alive() => vitals.respawn_at = Some(clock.now),
            _ if vitals.respawn_at == Some(clock.now) => stage(&input, &mut next_life.0, class, &context.rules),
            _ if !vitals.alive() => {}
            Input::Place { at, heading, .. } if at.length() < FURTHEST && heading.is_finite() => {
                physics.place(body, resting_pose(&context, class, at, heading));
            }
            Input::Throw { from, rotation, velocity, .. }
                if from.length() < FURTHEST && rotation.is_normalized() && velocity.length() < FASTEST =>
            {
                physics.place(body, Pose::from_parts(from, rotation));
                physics[body].set_linvel(velocity, true);
            }
            Input::Life { life, .. } if life > 0.0 => vitals.life = life.min(class.life),
            Input::Armour { armour, .. } if armour >= 0.0 => vitals.armour = armour.min(class.max_armour),
            Input::Sign { sign, .. } => vitals.sign = sign,
            Input::Ammo { weapon, rounds, .. } => {
                if let Some(limits) = context.rules.weapons.get(usize::from(weapon)) {
                    gun.ammo[usize::from(weapon)] = rounds.min(limits.max_ammo);
                }
            }
            _ => {}
        }
    }
}

/// Has an input that is meant for a living tank set up the life that is about to begin.
fn stage(input: &Input, life: &mut Staging, class: &Class, rules: &Rules) {
    match *input {
        Input::Place { at, heading, .. } if at.length() < FURTHEST => {
            life.at = Some(at.into());
            life.facing = heading.is_finite().then(|| heading.to_degrees());
        }
        Input::Life { life: points, .. } if points > 0.0 => life.life = Some(points.min(class.life)),
        Input::Armour { armour, .. } if armour >= 0.0 => life.armour = Some(armour.min(class.max_armour)),
        Input::Ammo { weapon, rounds, .. } => {
            if let Some(limits) = rules.weapons.get(usize::from(weapon)) {
                let ammo = life.ammo.get_or_insert_with(|| rules.weapons.iter().map(|weapon| weapon.ammo).collect());
                ammo[usize::from(weapon)] = rounds.min(limits.max_ammo);
            }
        }
        _ => {}
    }
}
