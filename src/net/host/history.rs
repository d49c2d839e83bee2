//! The last few seconds of a match, for those who are shown it late and for events that have yet to reach a guest.

use std::collections::VecDeque;

use crate::net::SPECTATOR_DELAY;
use crate::net::frame::FRAME_PERIOD;
use crate::sim::{Event, Snapshot, TICK_RATE, Tick};

/// An event that has not reached a guest in this many seconds is too old to show.
const STALE: u32 = 1;

/// How many frames late a spectator is.
const LATE_FRAMES: usize = (SPECTATOR_DELAY * TICK_RATE / FRAME_PERIOD) as usize;

#[derive(Default)]
pub struct History {
    /// One for each frame, oldest first.
    snapshots: VecDeque<Snapshot>,
    events: VecDeque<(Tick, Event)>,
}

impl History {
    pub fn add_events(&mut self, tick: Tick, events: &[Event]) {
        self.events.extend(events.iter().map(|&event| (tick, event)));
        let oldest = Tick(tick.0.saturating_sub((SPECTATOR_DELAY + STALE) * TICK_RATE));
        self.events.drain(..self.events.partition_point(|&(when, _)| when < oldest));
    }

    /// Call it once in each frame's time, whether or not the match is moving.
    pub fn add_snapshot(&mut self, snapshot: &Snapshot) {
        self.snapshots.push_back(snapshot.clone());
        if self.snapshots.len() > LATE_FRAMES + 1 {
            self.snapshots.pop_front();
        }
    }

    /// What a spectator sees. Until the match is old enough, that is its first moment.
    pub fn late_snapshot(&self) -> Option<&Snapshot> {
        self.snapshots.front()
    }

    /// Those that a guest who knows the match up to `known` should be sent with a snapshot of `tick`.
    pub fn events(&self, known: Tick, tick: Tick) -> impl Iterator<Item = (Tick, Event)> {
        let after = known.max(Tick(tick.0.saturating_sub(STALE * TICK_RATE)));
        let first = self.events.partition_point(|&(when, _)| when <= after);
        self.events.range(first..).copied().take_while(move |&(when, _)| when <= tick)
    }
}
