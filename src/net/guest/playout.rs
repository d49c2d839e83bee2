//! Showing frames that arrive unevenly at an even pace, by keeping a little behind the latest.

use std::collections::VecDeque;

use crate::replay::picture::Picture;
use crate::sim::{Event, Snapshot, Tick};

/// When frames stop, things go on as they were for this many ticks, and then stand still.
const COASTING: f64 = 24.0;

/// The clock makes up this share of its error in each tick, and changes its pace by no more than this.
const PULL: f64 = 0.02;
const MOST_PULL: f64 = 0.25;

/// A clock that is more ticks behind than this jumps.
const JUMP: f64 = 30.0;

const MOST_PICTURES: usize = 64;

pub struct Playout {
    /// In order. Each has only the events that are news.
    pictures: VecDeque<Picture>,
    /// The moment that is shown, in ticks. It never goes back.
    clock: f64,
}

impl Playout {
    pub fn new(first: Picture) -> Self {
        Self { clock: first.snapshot.tick.0.into(), pictures: [Picture { events: Vec::new(), ..first }].into() }
    }

    pub fn latest(&self) -> &Snapshot {
        &self.pictures[self.pictures.len() - 1].snapshot
    }

    pub fn add(&mut self, mut picture: Picture) {
        let known = self.latest().tick;
        if picture.snapshot.tick > known {
            picture.events.retain(|(when, _)| *when > known);
            self.pictures.drain(..self.pictures.len().saturating_sub(MOST_PICTURES));
            self.pictures.push_back(picture);
        }
    }

    /// Goes on by about one tick, keeping `lead` ticks after the latest frame, or before it if that is negative.
    pub fn step(&mut self, lead: f64, snapshot: &mut Snapshot, events: &mut Vec<Event>) {
        let latest = f64::from(self.latest().tick.0);
        let error = latest + lead - self.clock;
        self.clock += if error > JUMP { error } else { 1.0 + (error * PULL).clamp(-MOST_PULL, MOST_PULL) };
        self.clock = self.clock.min(latest + if latest == 0.0 || self.latest().over { 0.0 } else { COASTING });
        let clock = self.clock;
        let is_due = |picture: &Picture| f64::from(picture.snapshot.tick.0) <= clock;
        while self.pictures.get(1).is_some_and(is_due) {
            self.pictures.pop_front();
            events.extend(self.pictures[0].events.drain(..).map(|(_, event)| event));
        }
        snapshot.clone_from(&self.pictures[0].snapshot);
        let ticks = (clock - f64::from(snapshot.tick.0)).max(0.0) as f32;
        match self.pictures.get(1) {
            Some(next) => snapshot.advance_toward(&next.snapshot, ticks),
            None => snapshot.coast(ticks),
        }
        snapshot.tick = Tick::min(snapshot.tick, snapshot.end);
    }
}
