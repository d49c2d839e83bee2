//! Showing a replay: any tick of it, as the same snapshots, events and insights that a session gives.

use std::sync::OnceLock;

use super::file::{REEL_TICKS, Reel, Replay, Track};
use super::picture::{Picture, picture};
use super::trace::{Trace, trace};
use crate::bots::{BrainNode, Insight, Journal, KEPT_LINES, Route};
use crate::content::{Diagnostic, Driver};
use crate::session::Session;
use crate::sim::{Event, Field, Snapshot, TankId, Tick};

pub struct Playback {
    replay: Replay,
    first: Snapshot,
    field: Field,
    snapshot: Snapshot,
    events: Vec<Event>,
    /// The reel that is loaded. Its traces are read only if they are asked for, and are kept by tank.
    reel: usize,
    pictures: Vec<Picture>,
    traces: OnceLock<Result<Vec<Vec<Trace>>, Diagnostic>>,
}

impl Playback {
    pub fn new(replay: Replay) -> Result<Self, Diagnostic> {
        let session = Session::without_brains(replay.arena.clone(), replay.setup.clone());
        let first = session.snapshot().clone();
        let mut playback = Self {
            pictures: read_pictures(&replay, &replay.reels[0], &first)?,
            field: session.field().clone(),
            snapshot: Snapshot::default(),
            events: Vec::new(),
            reel: 0,
            traces: OnceLock::new(),
            replay,
            first,
        };
        playback.seek(Tick(0))?;
        Ok(playback)
    }

    /// Goes to `tick`, or to the end if that is sooner. After an error it stays where it was.
    pub fn seek(&mut self, tick: Tick) -> Result<(), Diagnostic> {
        let tick = tick.min(self.replay.length());
        let reel = self.replay.reels.partition_point(|reel| reel.end < tick);
        if reel != self.reel {
            self.pictures = read_pictures(&self.replay, &self.replay.reels[reel], &self.first)?;
            (self.reel, self.traces) = (reel, OnceLock::new());
        }
        let after = self.pictures.partition_point(|picture| picture.snapshot.tick < tick);
        let Picture { snapshot: next, events } = &self.pictures[after];
        if next.tick == tick {
            self.snapshot.clone_from(next);
        } else {
            self.snapshot.clone_from(&self.pictures[after - 1].snapshot);
            self.snapshot.advance_toward(next, (tick.0 - self.snapshot.tick.0) as f32);
        }
        self.snapshot.reindex();
        self.events = events.iter().filter(|(when, _)| *when == tick).map(|&(_, event)| event).collect();
        self.field.rules.clone_from(self.replay.rules_at(tick));
        Ok(())
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn field(&self) -> &Field {
        &self.field
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.snapshot
    }

    /// What happened in the tick that is shown.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// A bot's insides after its latest think. `None` if they were not recorded.
    pub fn insight(&self, tank: TankId) -> Option<&Insight> {
        let traces = self.traces.get_or_init(|| read_traces(&self.replay, &self.replay.reels[self.reel]));
        let latest = traces.as_ref().ok()?.get(tank.index())?.iter().rfind(|trace| trace.tick <= self.snapshot.tick);
        latest.map(|trace| &trace.insight)
    }

    /// Why the traces of this part of the replay could not be read, if they were asked for.
    pub fn fault(&self) -> Option<&Diagnostic> {
        self.traces.get()?.as_ref().err()
    }

    pub fn route(&self, tank: TankId) -> Option<Route> {
        let insight = self.insight(tank)?;
        let doing = match &self.replay.setup.seats[tank.index()].driver {
            Driver::Human | Driver::Idle | Driver::Script(_) => BrainNode::running(&insight.brain).join(" › "),
            native => native.label().to_owned(),
        };
        Some(Route { corners: insight.corners.clone(), doing })
    }

    /// A bot's latest lines and switches, as they stood in the tick that is shown.
    pub fn journal(&self, tank: TankId) -> Journal {
        fn latest<T: Clone>(all: &[T], has_happened: impl FnMut(&T) -> bool) -> impl Iterator<Item = T> {
            let end = all.partition_point(has_happened);
            all[end.saturating_sub(KEPT_LINES)..end].iter().cloned()
        }
        // A think is stamped with the tick that it looked at, which is the one before it acts.
        let (diary, now, mut journal) = (&self.replay.diaries[tank.index()], self.snapshot.tick, Journal::default());
        journal.prints.extend(latest(&diary.prints, |line| line.tick < now));
        journal.switches.extend(latest(&diary.switches, |switch| switch.tick < now));
        journal
    }
}

/// In the order of their ticks, from the reel's start to its end.
fn read_pictures(replay: &Replay, reel: &Reel, first: &Snapshot) -> Result<Vec<Picture>, Diagnostic> {
    replay.read(reel, Track::Pictures, |tape| {
        let mut pictures: Vec<Picture> = Vec::new();
        while tape.has_more() {
            let mut next = Picture::blank(first);
            picture(tape, &mut next);
            tape.require(next.is_possible(first, replay.arena.bonus_spots().len()));
            let tick = next.snapshot.tick;
            tape.require(
                pictures.last().map_or(tick == reel.start, |last| last.snapshot.tick < tick && tick <= reel.end),
            );
            pictures.push(next);
        }
        tape.require(pictures.last().is_some_and(|last| last.snapshot.tick == reel.end));
        pictures
    })
}

fn read_traces(replay: &Replay, reel: &Reel) -> Result<Vec<Vec<Trace>>, Diagnostic> {
    replay.read(reel, Track::Traces, |tape| {
        let mut traces = vec![Vec::new(); tape.counts.tanks];
        while tape.has_more() {
            let mut next = Trace::default();
            trace(tape, &mut next);
            tape.require(traces[next.tank.index()].len() <= REEL_TICKS as usize);
            traces[next.tank.index()].push(next);
        }
        traces
    })
}
