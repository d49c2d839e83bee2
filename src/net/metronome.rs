//! When each tick is due, for a match that is played in real time with no window.

use std::time::{Duration, Instant};

use crate::sim::TICK_RATE;

pub struct Metronome {
    due: Instant,
    longest_lag: Duration,
}

impl Metronome {
    /// One that falls further behind than `longest_lag`, as after a suspend, does not catch up.
    pub fn start(longest_lag: Duration) -> Self {
        Self { due: Instant::now(), longest_lag }
    }

    /// Goes on by a tick, and says when that is due.
    pub fn advance(&mut self) -> Instant {
        let earliest = Instant::now().checked_sub(self.longest_lag).unwrap_or(self.due);
        self.due = earliest.max(self.due + Duration::from_secs(1) / TICK_RATE);
        self.due
    }

    /// Sleeps until the next tick is due.
    pub fn wait(&mut self) {
        std::thread::sleep(self.advance().saturating_duration_since(Instant::now()));
    }
}
