//! Measures the time that each tank spends stuck, whoever drives it.

use glam::Vec2;

use crate::sim::{TICK_RATE, TankState, Tick};

/// A spell counts once it has lasted this many ticks.
const SHORTEST_SPELL: u32 = 2 * TICK_RATE;

/// A tank that gets this far, in metres, from where a spell began is not stuck.
const PROGRESS: f32 = 1.0;

#[derive(Default)]
pub struct Stuck {
    /// Where the present spell began, and its length in ticks.
    spell: Option<(Vec2, u32)>,
    total: u32,
}

impl Stuck {
    /// Takes in one tick, in which the tank `wants_to_move` or does not.
    pub fn measure(&mut self, tank: &TankState, wants_to_move: bool) {
        if !tank.alive() || !(wants_to_move || tank.overturned()) {
            self.spell = None;
            return;
        }
        let (start, length) = match self.spell {
            Some((start, length)) if start.distance(tank.at()) < PROGRESS => (start, length + 1),
            _ => (tank.at(), 1),
        };
        self.spell = Some((start, length));
        self.total += match length {
            ..SHORTEST_SPELL => 0,
            SHORTEST_SPELL => SHORTEST_SPELL,
            _ => 1,
        };
    }

    pub fn seconds(&self) -> f64 {
        Tick(self.total).seconds()
    }
}
