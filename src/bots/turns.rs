//! Whose turn it is to think.

use rand::seq::SliceRandom;

use crate::content::Setup;
use crate::sim::{Stream, TankId, Tick};

/// Ticks from one of a bot's thinks to the next.
pub const THINK_PERIOD: u32 = 6;

/// How many tanks share a turn before another is used.
const THINKS_IN_A_TICK: u32 = 8;

/// Which tick of each period each tank thinks in.
///
/// Whoever thinks first shoots first. So in a small match all think in the same tick, and in a crowd, where that would
/// make one tick long, the seed deals the turns.
#[derive(Clone)]
pub struct Turns {
    by_tank: Vec<u32>,
    /// In a mission, nobody thinks until the referee has set the scene.
    first: Tick,
}

impl Turns {
    pub fn new(setup: &Setup) -> Self {
        let count = setup.seats.len() as u32;
        let used = count.div_ceil(THINKS_IN_A_TICK).min(THINK_PERIOD);
        let mut turns: Vec<u32> = (0..count).map(|index| index % used * THINK_PERIOD / used).collect();
        turns.shuffle(&mut Stream::Turns.rng(setup.seed));
        Self { by_tank: turns, first: Tick(setup.is_mission().into()) }
    }

    pub(super) fn of(&self, tank: TankId) -> u32 {
        self.by_tank[tank.index()]
    }

    /// The ticks from `tick` to the one after which `tank` thinks.
    pub fn wait(&self, tank: TankId, tick: Tick) -> u32 {
        (self.of(tank) + THINK_PERIOD - tick.0 % THINK_PERIOD) % THINK_PERIOD
    }

    pub fn is_now(&self, tank: TankId, tick: Tick) -> bool {
        self.wait(tank, tick) == 0 && tick >= self.first
    }
}
