//! The original game's AI, and the baseline that every brain is measured against.
//!
//! It has no pathfinding and seeks no bonus, so it pushes against obstacles and runs dry. That is
//! its character: do not improve it, and do not weaken it.

use glam::Vec2;
use rand::RngExt;

use super::mind::NativeAi;
use super::senses::Senses;
use super::{Movement, Orders, Target};
use crate::sim::{MatchContext, MindSign, Rng, Tick, direction};

/// The share of its whims that hold the forward key. The rest reverse.
const FORWARD_SHARE: f64 = 0.88;

/// It looks for an edge this many metres ahead, and further the faster it goes.
const LOOK_AHEAD: f32 = 5.0;
const LOOK_AHEAD_TIME: f32 = 0.55;

/// The angle of the two glances, left and right, that choose which way to turn from an edge.
const GLANCE: f32 = 0.8;

/// Ground that falls by more than this in a metre is a cliff.
const CLIFF: f32 = 0.9;

pub struct RandomAi {
    rng: Rng,
    /// The keys it is holding.
    throttle: f32,
    steer: f32,
    next_whim: Tick,
    next_weapon: Tick,
    /// The way it is turning from an edge, which it keeps until it is clear.
    shying: Option<f32>,
}

impl RandomAi {
    pub(super) fn new(rng: Rng) -> Self {
        Self { rng, throttle: 0.0, steer: 0.0, next_whim: Tick(0), next_weapon: Tick(0).after(2.0), shying: None }
    }
}

impl NativeAi for RandomAi {
    fn name(&self) -> &'static str {
        "random"
    }

    fn think(&mut self, senses: &Senses, orders: &mut Orders, context: &MatchContext) {
        let me = &senses.me;
        let now = senses.now;
        if now >= self.next_whim {
            self.throttle = if self.rng.random_bool(FORWARD_SHARE) { 1.0 } else { -1.0 };
            self.steer = [-1.0, 0.0, 0.0, 1.0][self.rng.random_range(0..4)];
            self.next_whim = now.after(self.rng.random_range(0.3..if self.steer == 0.0 { 2.0 } else { 1.0 }));
        }
        let reach = LOOK_AHEAD + me.speed().abs() * LOOK_AHEAD_TIME;
        let room =
            |turn: f32| room_before_edge(context, me.at(), direction(me.heading() + turn) * self.throttle, reach);
        orders.movement = if [-GLANCE / 2.0, 0.0, GLANCE / 2.0].into_iter().any(|turn| room(turn) < reach) {
            let steer = *self.shying.get_or_insert(if room(GLANCE) >= room(-GLANCE) { 1.0 } else { -1.0 });
            Movement::Tracks { throttle: 0.0, steer }
        } else {
            self.shying = None;
            Movement::Tracks { throttle: self.throttle, steer: self.steer }
        };

        if now >= self.next_weapon {
            orders.gun.weapon = (orders.gun.weapon + 1) % context.rules.weapons.len() as u8;
            self.next_weapon = now.after(self.rng.random_range(1.0..5.0));
        }
        let closest = senses.contacts.iter().find(|contact| contact.enemy && contact.sensed_at == now);
        orders.gun.target = closest.map_or(Target::Ahead, |enemy| Target::Tank(enemy.id));
        orders.gun.fire = closest.is_some_and(|enemy| enemy.visible);
        if orders.gun.fire {
            orders.signs.show_of_node(MindSign::Spotted, now);
        }
    }
}

/// How far it is from `from` to the map's edge or the top of a cliff, up to `reach`.
fn room_before_edge(context: &MatchContext, from: Vec2, direction: Vec2, reach: f32) -> f32 {
    let mut height = context.arena.on_ground(from).y;
    let edge = (1..=reach as u32).map(|metres| metres as f32).find(|&metres| {
        let ground = context.arena.terrain().ground(from + direction * metres);
        ground.is_none_or(|ground| std::mem::replace(&mut height, ground.height) - ground.height > CLIFF)
    });
    edge.map_or(reach, |metres| metres - 1.0)
}
