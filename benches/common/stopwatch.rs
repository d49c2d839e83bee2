//! Timing the phases of a tick.

use std::time::{Duration, Instant};

use bjs_arena::sim::Phase;

#[derive(Default)]
pub struct Stopwatch {
    totals: [Duration; Phase::Rules as usize + 1],
}

impl Stopwatch {
    /// Starts on a tick. What it returns is to be called as each phase ends.
    pub fn start(&mut self) -> impl FnMut(Phase) {
        let mut began = Instant::now();
        move |phase| {
            let ended = Instant::now();
            self.totals[phase as usize] += ended - began;
            began = ended;
        }
    }

    /// The time spent in `phase` so far.
    pub fn total(&self, phase: Phase) -> Duration {
        self.totals[phase as usize]
    }
}
