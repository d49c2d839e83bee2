//! Whose turn it is to think, and with what.

use bevy_ecs::prelude::*;
use rand::seq::SliceRandom;

use super::Bot;
use super::lua::Script;
use super::orders::Orders;
use super::senses::{Percept, Senses};
use crate::content::Setup;
use crate::sim::{Field, Snapshot, Stream, TankId, Tick};

/// Ticks from one of a bot's thinks to the next.
pub const THINK_PERIOD: u32 = 6;

/// How many tanks share a turn before another is used.
const THINKS_IN_A_TICK: u32 = 8;

#[derive(Component)]
pub enum Mind {
    /// Its commands come from outside the match.
    Person,
    Idle,
    Native(Box<dyn NativeAi>),
    Script(Box<Script>),
}

/// A mind that is written in Rust.
pub trait NativeAi: Send + Sync {
    /// What the inspector says that it is doing.
    fn name(&self) -> &'static str;

    fn think(&mut self, senses: &Senses, orders: &mut Orders, field: &Field);
}

impl Mind {
    pub(super) fn thinks(&self) -> bool {
        matches!(self, Self::Native(_) | Self::Script(_))
    }
}

/// Which tick of each period each tank thinks in.
///
/// Whoever thinks first shoots first. So in a small match all think in the same tick, and in a crowd, where that would
/// make one tick long, the seed deals the turns.
#[derive(Resource, Clone)]
pub struct Turns(Vec<u32>);

impl Turns {
    pub fn new(setup: &Setup) -> Self {
        let count = setup.seats.len() as u32;
        let used = count.div_ceil(THINKS_IN_A_TICK).min(THINK_PERIOD);
        let mut turns: Vec<u32> = (0..count).map(|index| index % used * THINK_PERIOD / used).collect();
        turns.shuffle(&mut Stream::Turns.rng(setup.seed));
        Self(turns)
    }

    pub(super) fn of(&self, tank: TankId) -> u32 {
        self.0[tank.index()]
    }

    /// The ticks from `tick` to the one after which `tank` thinks.
    pub fn wait(&self, tank: TankId, tick: Tick) -> u32 {
        (self.of(tank) + THINK_PERIOD - tick.0 % THINK_PERIOD) % THINK_PERIOD
    }

    pub fn is_now(&self, tank: TankId, tick: Tick) -> bool {
        self.wait(tank, tick) == 0
    }
}

pub(super) fn think(
    field: Res<Field>,
    snapshot: Res<Snapshot>,
    turns: Res<Turns>,
    mut bots: Query<(&Bot, &mut Mind, &mut Senses, &mut Orders)>,
) {
    let mut post = Vec::new();
    for (bot, mut mind, mut senses, mut orders) in &mut bots {
        if !snapshot.tank(bot.tank).alive() {
            *orders = Orders::default();
        } else if turns.is_now(bot.tank, snapshot.tick) {
            orders.gun.fire = false;
            match &mut *mind {
                Mind::Person | Mind::Idle => {}
                Mind::Native(ai) => {
                    ai.think(&senses, &mut orders, &field);
                    senses.percepts.clear();
                }
                Mind::Script(script) => post.extend(script.think(&mut senses, &mut orders, &field)),
            }
        }
    }
    for message in post {
        let Percept::Message { from, .. } = message else { continue };
        for (bot, mind, mut senses, _) in &mut bots {
            if bot.tank != from && mind.thinks() && !snapshot.tank(bot.tank).is_enemy_of(snapshot.tank(from)) {
                senses.perceive(message.clone());
            }
        }
    }
}
