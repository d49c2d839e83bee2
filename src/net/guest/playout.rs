//! Showing frames that arrive unevenly at an even pace, by keeping a little behind the latest.

use std::collections::VecDeque;

use crate::codec::StateFrame;
use crate::sim::{Event, Snapshot, Tick};

/// When frames stop, things go on as they were for this many ticks, and then stand still.
const COASTING: f64 = 24.0;

/// The clock makes up this share of its error in each tick, and changes its pace by no more than this.
const PULL: f64 = 0.02;
const MOST_PULL: f64 = 0.25;

/// A clock that is more ticks behind than this jumps.
const JUMP: f64 = 30.0;

const MOST_STATES: usize = 64;

pub struct Playout {
    /// In order. Each has only the events that are news.
    states: VecDeque<StateFrame>,
    /// The moment that is shown, in ticks. It never goes back.
    clock: f64,
}

impl Playout {
    pub fn new(first: StateFrame) -> Self {
        Self { clock: first.snapshot.tick.0.into(), states: [StateFrame { events: Vec::new(), ..first }].into() }
    }

    pub fn latest(&self) -> &Snapshot {
        &self.states[self.states.len() - 1].snapshot
    }

    pub fn add(&mut self, mut state: StateFrame) {
        let known = self.latest().tick;
        if state.snapshot.tick > known {
            state.events.retain(|(when, _)| *when > known);
            self.states.drain(..self.states.len().saturating_sub(MOST_STATES));
            self.states.push_back(state);
        }
    }

    /// Goes on by about one tick, keeping `lead` ticks after the latest frame, or before it if that is negative.
    pub fn step(&mut self, lead: f64, snapshot: &mut Snapshot, events: &mut Vec<Event>) {
        let latest = f64::from(self.latest().tick.0);
        let error = latest + lead - self.clock;
        self.clock += if error > JUMP { error } else { 1.0 + (error * PULL).clamp(-MOST_PULL, MOST_PULL) };
        self.clock = self.clock.min(latest + if latest == 0.0 || self.latest().is_over() { 0.0 } else { COASTING });
        let clock = self.clock;
        let is_due = |state: &StateFrame| f64::from(state.snapshot.tick.0) <= clock;
        while self.states.get(1).is_some_and(is_due) {
            self.states.pop_front();
            events.extend(self.states[0].events.drain(..).map(|(_, event)| event));
        }
        snapshot.clone_from(&self.states[0].snapshot);
        let ticks = (clock - f64::from(snapshot.tick.0)).max(0.0) as f32;
        match self.states.get(1) {
            Some(next) => snapshot.advance_toward(&next.snapshot, ticks),
            None => snapshot.coast(ticks),
        }
        snapshot.tick = Tick::min(snapshot.tick, snapshot.end);
    }
}
