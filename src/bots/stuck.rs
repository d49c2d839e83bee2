//! Measures the time that each tank spends stuck, whoever drives it.

use bevy_ecs::prelude::*;
use glam::Vec2;

use super::Bot;
use super::legs::Legs;
use crate::sim::{Snapshot, TICK_RATE, TankCommands, Tick};

/// A spell counts once it has lasted this many ticks.
const SHORTEST_SPELL: u32 = 2 * TICK_RATE;

/// A tank that gets this far, in metres, from where a spell began is not stuck.
const PROGRESS: f32 = 1.0;

#[derive(Component, Default)]
pub struct Stuck {
    /// Where the present spell began, and its length in ticks.
    spell: Option<(Vec2, u32)>,
    total: u32,
}

impl Stuck {
    pub fn seconds(&self) -> f64 {
        Tick(self.total).seconds()
    }
}

pub(super) fn measure(
    snapshot: Res<Snapshot>,
    commands: Res<TankCommands>,
    mut bots: Query<(&Bot, &Legs, &mut Stuck)>,
) {
    for (bot, legs, mut stuck) in &mut bots {
        let me = snapshot.tank(bot.tank);
        let trying = me.overturned() || commands.0[bot.tank.index()].throttle != 0 || legs.travelling();
        if !(me.alive() && trying) {
            stuck.spell = None;
            continue;
        }
        let (start, length) =
            stuck.spell.filter(|(start, _)| start.distance(me.at()) < PROGRESS).unwrap_or((me.at(), 0));
        stuck.spell = Some((start, length + 1));
        stuck.total += match length + 1 {
            ..SHORTEST_SPELL => 0,
            SHORTEST_SPELL => SHORTEST_SPELL,
            _ => 1,
        };
    }
}
