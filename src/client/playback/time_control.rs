//! Stopping, stepping and speeding up a match's time.

use std::collections::BTreeSet;

use crate::sim::{DT, TankId, Tick};

/// The speed at which a match is skipped through: as fast as the machine can.
const SKIPPING: f32 = 10_000.0;

pub struct TimeControl {
    /// Whether the inspector or the timeline has stopped time.
    pub frozen: bool,
    /// Match seconds in a real second.
    pub speed: f32,
    /// Ticks to play even though time is stopped.
    pub steps: u32,
    /// Where a replay is to go in the next frame.
    pub seek_to: Option<Tick>,
    /// Time stops when one of these tanks enters the state or rule of that name.
    pub breakpoints: BTreeSet<(TankId, String)>,
    /// Match time that has passed and has not been played yet, in seconds.
    owed: f32,
}

impl Default for TimeControl {
    fn default() -> Self {
        Self { frozen: false, speed: 1.0, steps: 0, seek_to: None, breakpoints: BTreeSet::new(), owed: 0.0 }
    }
}

impl TimeControl {
    /// Takes in a frame in which time runs, and returns the match seconds that it is worth.
    pub fn pass(&mut self, real_seconds: f32) -> f32 {
        let passed = real_seconds * self.speed;
        self.owed += passed;
        passed
    }

    pub fn skip_to_the_end(&mut self) {
        self.speed = SKIPPING;
    }

    pub fn is_skipping(&self) -> bool {
        self.speed == SKIPPING
    }

    pub fn end_skipping(&mut self) {
        if self.is_skipping() {
            self.speed = 1.0;
        }
    }

    /// Whether a tick is due. If so, it counts as played.
    pub fn take_tick(&mut self, is_running: bool) -> bool {
        if self.steps > 0 {
            self.steps -= 1;
            true
        } else if is_running && self.owed >= DT {
            self.owed -= DT;
            true
        } else {
            false
        }
    }

    /// Gives up the whole ticks that are owed, so that a match that cannot keep up slows down.
    pub fn fall_behind(&mut self) {
        self.owed = self.owed.min(DT * 0.99);
    }

    /// Forgets every tick that is due.
    pub fn clear(&mut self) {
        self.steps = 0;
        self.owed = 0.0;
    }

    pub fn stop(&mut self) {
        self.frozen = true;
        self.clear();
    }

    /// How much of the next tick has passed.
    pub fn share_of_tick(&self) -> f32 {
        self.owed / DT
    }
}
