//! Whose turn it is to think, and with what.

use bevy_ecs::prelude::*;

use super::Bot;
use super::lua::Script;
use super::orders::Orders;
use super::senses::{Percept, Senses};
use crate::sim::{Field, Snapshot, TankId, Tick};

/// Ticks from one of a bot's thinks to the next.
pub const THINK_PERIOD: u32 = 6;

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

/// Bots take turns, so that no tick has them all.
pub fn thinks_now(tank: TankId, tick: Tick) -> bool {
    tick.0 % THINK_PERIOD == u32::from(tank.0) % THINK_PERIOD
}

pub(super) fn think(
    field: Res<Field>,
    snapshot: Res<Snapshot>,
    mut bots: Query<(&Bot, &mut Mind, &mut Senses, &mut Orders)>,
) {
    let mut post = Vec::new();
    for (bot, mut mind, mut senses, mut orders) in &mut bots {
        if !snapshot.tank(bot.tank).alive() {
            *orders = Orders::default();
        } else if thinks_now(bot.tank, snapshot.tick) {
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
