//! A shot or a blast at the place where it ended, and how much of it reaches what.

use bevy_ecs::prelude::Resource;
use glam::Vec3;

use super::{Cause, MatchContext, ShotState, Side, TankId};
use crate::content::{Rules, Weapon};

/// How much a blast lifts what it pushes away.
const LIFT: f32 = 0.35;

#[derive(Clone, Copy, PartialEq)]
pub enum Struck {
    Map,
    Tank(TankId),
    /// The box of this bonus spot.
    Box(u16),
    Prop(u16),
}

pub struct Blow {
    pub owner: TankId,
    pub cause: Cause,
    /// Where it was fired, where it ended, and its velocity then.
    pub from: Vec3,
    pub at: Vec3,
    pub velocity: Vec3,
    pub struck: Struck,
    /// The side of the tank that it struck, if it flew into one.
    pub side: Option<Side>,
    pub damage: f32,
    pub splash: f32,
    pub push: f32,
    /// How far from `at` it may have struck something.
    pub slack: f32,
}

#[derive(Resource, Default)]
pub struct Blows {
    pub pending: Vec<Blow>,
    /// The middle and radius of each blast of the last tick. They set off mines.
    pub blasts: Vec<(Vec3, f32)>,
}

impl Blow {
    pub fn of_a_shot(shot: &ShotState, weapon: &Weapon, at: Vec3, struck: Struck, side: Option<Side>) -> Self {
        Self {
            owner: shot.owner,
            cause: Cause::Weapon(shot.weapon),
            from: shot.from,
            at,
            velocity: shot.velocity,
            struck,
            side,
            damage: weapon.damage * shot.power * weapon.strength_at(shot.from.distance(at)),
            splash: weapon.splash,
            push: weapon.push,
            slack: weapon.trigger + 2.0 * weapon.radius,
        }
    }

    /// `owner` is whoever set it off.
    pub fn of_a_barrel(owner: TankId, at: Vec3, rules: &Rules) -> Self {
        Self {
            owner,
            cause: Cause::Barrel,
            from: at,
            at,
            velocity: Vec3::ZERO,
            struck: Struck::Map,
            side: None,
            damage: rules.barrels.damage,
            splash: rules.barrels.splash,
            push: rules.barrels.push,
            slack: 0.0,
        }
    }

    /// The share of the blow that reaches `point` of `target`: all of a direct hit, and a blast
    /// that fades with distance and stops at walls and props.
    pub fn share(&self, target: Struck, point: Vec3, context: &MatchContext) -> f32 {
        if self.struck == target {
            return 1.0;
        }
        let distance = point.distance(self.at);
        let itself = if let Struck::Prop(id) = target { Some(id) } else { None };
        let reaches = distance < self.splash
            && context.arena.is_clear(self.at, point)
            && context.props.is_clear(self.at, point, itself);
        if reaches { 1.0 - distance / self.splash } else { 0.0 }
    }

    /// Which way the blow throws something whose middle is at `middle`.
    pub fn throw(&self, middle: Vec3) -> Vec3 {
        let away = (middle - self.at).normalize_or_zero() + self.velocity.normalize_or_zero() * 0.5;
        (away.normalize_or_zero() + Vec3::Y * LIFT).normalize_or_zero()
    }
}
