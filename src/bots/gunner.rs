//! Human aim. Every bot's gun orders pass through here, late and a little off, and no script can
//! go round it.

use std::collections::VecDeque;

use glam::{Vec2, Vec3};
use rand::RngExt;

use super::senses::Senses;
use super::{GunOrders, Target};
use crate::content::SkillLevel;
use crate::sim::{Aim, Awareness, DT, MatchContext, Rng, Snapshot, TankState, Tick, aim_at, intercept, turn_between};

/// The gun is on its aim when it is this near, in radians.
const ON_AIM: f32 = 0.03;

/// The aim drifts toward a new error this often, in ticks, and takes this long, in seconds.
const WANDER_PERIOD: u32 = 24;
const WANDER_TIME: f32 = 0.15;

/// Height is easier to judge than bearing, so the error in pitch is this share of that in yaw.
const PITCH_ERROR: f32 = 0.3;

pub struct Gunner {
    rng: Rng,
    /// Orders that it has not reacted to yet, and when it will.
    queue: VecDeque<(Tick, GunOrders)>,
    orders: GunOrders,
    /// How far off it is, in units of the skill's aim error, and where that is drifting.
    error: Vec2,
    next_error: Vec2,
    /// What it takes its target's velocity to be. It lags, which is why dodging works.
    believed_velocity: Vec3,
}

/// The gun's part of a command.
pub struct GunControls {
    pub aim: Aim,
    pub fire: bool,
    pub weapon: u8,
}

impl Gunner {
    pub fn new(rng: Rng) -> Self {
        Self {
            rng,
            queue: VecDeque::new(),
            orders: GunOrders::default(),
            error: Vec2::ZERO,
            next_error: Vec2::ZERO,
            believed_velocity: Vec3::ZERO,
        }
    }

    pub fn stand_down(&mut self) {
        self.queue.clear();
        self.orders = GunOrders::default();
    }

    pub fn work(
        &mut self,
        given: GunOrders,
        skill: SkillLevel,
        me: &TankState,
        senses: &Senses,
        snapshot: &Snapshot,
        context: &MatchContext,
    ) -> GunControls {
        self.react(given, snapshot.tick, skill);
        self.wander(snapshot.tick);
        let weapon = me.weapon(self.orders.weapon, &context.rules);
        let eye = me.eye(&context.rules);
        let point = match self.orders.target {
            Target::Ahead => None,
            Target::Point(point) => Some(point),
            Target::Tank(id) => senses.contact(id).map(|contact| {
                // Between thinks, the eye follows a tank that is still sensed.
                let live = Some(snapshot.tank(id))
                    .filter(|tank| contact.sensed_at == senses.now && tank.awareness != Awareness::Hidden);
                let (position, velocity) =
                    live.map_or((contact.position, Vec3::ZERO), |tank| (tank.position, tank.velocity));
                self.believed_velocity = self.believed_velocity.lerp(velocity, DT / skill.reaction.max(DT));
                // A homing shot leads by itself, and must be pointed at its target to find it.
                if weapon.homing_rate > 0.0 || weapon.is_laid() {
                    position
                } else {
                    intercept(eye, position, self.believed_velocity, weapon)
                }
            }),
        };
        let true_aim = point.map_or_else(
            || Aim::along(me.forward()),
            |point| match weapon.is_laid() {
                // The gun stays on the target for the next weapon.
                true => Aim::along(point - eye),
                false => aim_at(eye, point, weapon, &context.rules),
            },
        );
        let error = self.error * skill.aim_error.to_radians();
        let aim = Aim { yaw: true_aim.yaw + error.x, pitch: true_aim.pitch + error.y * PITCH_ERROR };
        let on_aim = match self.orders.target {
            _ if weapon.is_laid() => true,
            Target::Ahead => true,
            _ => point.is_some() && turn_between(me.aim.yaw, aim.yaw).abs() < ON_AIM,
        };
        GunControls { aim, fire: self.orders.fire && on_aim, weapon: self.orders.weapon }
    }

    fn react(&mut self, given: GunOrders, now: Tick, skill: SkillLevel) {
        if self.queue.back().map_or(self.orders, |&(_, latest)| latest) != given {
            self.queue.push_back((now.after(skill.reaction), given));
        }
        while let Some((_, orders)) = self.queue.pop_front_if(|&mut (due, _)| due <= now) {
            self.orders = orders;
        }
    }

    fn wander(&mut self, now: Tick) {
        if now.0.is_multiple_of(WANDER_PERIOD) {
            // Three even draws from -1 to 1 add up to a bell with a deviation of 1.
            let mut bell = || (0..3).map(|_| self.rng.random_range(-1.0..1.0f32)).sum();
            self.next_error = Vec2::new(bell(), bell());
        }
        self.error = self.error.lerp(self.next_error, DT / WANDER_TIME);
    }
}
