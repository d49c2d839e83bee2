//! Showing a replay: any tick of it, as the same snapshots, events and insights that a session gives.

use std::sync::OnceLock;

use super::Replay;
use super::file::{REEL_TICKS, Reel, Track};
use super::trace::{Trace, trace};
use crate::bots::{BrainNode, Insight, Journal, KEPT_LINES, Route};
use crate::codec::{StateFrame, version_1};
use crate::content::Driver;
use crate::files::Diagnostic;
use crate::sim::{Battle, Coder, Event, MatchContext, Snapshot, TankId, Tick, Verdict};

pub struct Playback {
    replay: Replay,
    first: Snapshot,
    /// How it ends, if it is of a mission.
    pub verdict: Option<Verdict>,
    context: MatchContext,
    snapshot: Snapshot,
    events: Vec<Event>,
    /// The reel that is loaded. Its traces are read only if they are asked for.
    reel: usize,
    frames: Vec<StateFrame>,
    /// By tank. Keeping every bot's whole traces would take most of a seek's time.
    summaries: OnceLock<Summaries>,
    traces: Vec<OnceLock<Vec<Trace>>>,
    /// The first tank whose traces were asked for in this reel. They are read along with the frames of the next.
    inspected: OnceLock<TankId>,
}

/// What is shown of a think without the inspector.
#[derive(Clone)]
struct Summary {
    tick: Tick,
    has_brain: bool,
    route: Route,
}

type Summaries = Result<Vec<Vec<Summary>>, Diagnostic>;

impl Playback {
    pub fn new(replay: Replay) -> Result<Self, Diagnostic> {
        let battle = Battle::new(&replay.setup, replay.arena.clone());
        let first = battle.snapshot().clone();
        let mut playback = Self {
            frames: read_frames(&replay, &replay.reels[0], &first)?,
            context: battle.context().clone(),
            snapshot: Snapshot::default(),
            events: Vec::new(),
            reel: 0,
            summaries: OnceLock::new(),
            traces: vec![OnceLock::new(); first.tanks.len()],
            inspected: OnceLock::new(),

            replay,
            first,
            verdict: None,
        };
        // A damaged end is told of when it is reached.
        if playback.replay.setup.is_mission() && playback.seek(Tick::NEVER).is_ok() {
            playback.verdict = playback.snapshot.board.verdict.clone();
        }
        playback.seek(Tick(0))?;
        Ok(playback)
    }

    /// Goes to `tick`, or to the end if that is sooner. After an error it stays where it was.
    pub fn seek(&mut self, tick: Tick) -> Result<(), Diagnostic> {
        let tick = tick.min(self.replay.length());
        let reel = self.replay.reels.partition_point(|reel| reel.end < tick);
        if reel != self.reel {
            self.load(reel)?;
        }
        let after = self.frames.partition_point(|frame| frame.snapshot.tick < tick);
        let StateFrame { snapshot: next, events } = &self.frames[after];
        if next.tick == tick {
            self.snapshot.clone_from(next);
        } else {
            self.snapshot.clone_from(&self.frames[after - 1].snapshot);
            self.snapshot.advance_toward(next, (tick.0 - self.snapshot.tick.0) as f32);
        }
        self.snapshot.reindex();
        self.context.follow(&self.snapshot.props);
        self.events = events.iter().filter(|(when, _)| *when == tick).map(|&(_, event)| event).collect();
        self.context.rules.clone_from(self.replay.rules_at(tick));
        Ok(())
    }

    fn load(&mut self, index: usize) -> Result<(), Diagnostic> {
        let Self { replay, first, .. } = &*self;
        let reel = &replay.reels[index];
        let (frames, traces) = match self.inspected.get() {
            None => (read_frames(replay, reel, first), None),
            Some(&tank) => std::thread::scope(|scope| {
                let frames = scope.spawn(|| read_frames(replay, reel, first));
                let traces = read_traces(replay, reel, tank);
                (frames.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), Some((tank, traces)))
            }),
        };
        self.frames = frames?;
        self.reel = index;
        self.summaries = OnceLock::new();
        self.inspected = OnceLock::new();
        self.traces.fill(OnceLock::new());
        if let Some((tank, (whole, summaries))) = traces {
            self.traces[tank.index()] = whole.into();
            self.summaries = summaries.into();
        }
        Ok(())
    }

    /// Goes to the first second in which `tank` is in play, or else to the end.
    pub fn seek_entry_of(&mut self, tank: TankId) -> Result<(), Diagnostic> {
        self.seek(Tick(0))?;
        while !self.snapshot.tank(tank).alive() && self.snapshot.tick < self.replay.length() {
            self.seek(self.snapshot.tick.after(1.0))?;
        }
        Ok(())
    }

    pub fn replay(&self) -> &Replay {
        &self.replay
    }

    pub fn context(&self) -> &MatchContext {
        &self.context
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
        let traces = self.traces.get(tank.index())?.get_or_init(|| {
            let (whole, summaries) = read_traces(&self.replay, &self.replay.reels[self.reel], tank);
            self.summaries.get_or_init(|| summaries);
            whole
        });
        self.inspected.get_or_init(|| tank);
        traces.iter().rfind(|trace| trace.tick <= self.snapshot.tick).map(|trace| &trace.insight)
    }

    fn summary(&self, tank: TankId) -> Option<&Summary> {
        if self.summaries.get().is_none() {
            self.insight(tank);
        }
        let summaries = self.summaries.get()?.as_ref().ok()?.get(tank.index())?;
        summaries.iter().rfind(|summary| summary.tick <= self.snapshot.tick)
    }

    pub fn has_brain(&self, tank: TankId) -> bool {
        self.summary(tank).is_some_and(|summary| summary.has_brain)
    }

    /// Why the traces of this part of the replay could not be read, if they were asked for.
    pub fn fault(&self) -> Option<&Diagnostic> {
        self.summaries.get()?.as_ref().err()
    }

    pub fn route(&self, tank: TankId) -> Option<Route> {
        let route = self.summary(tank)?.route.clone();
        Some(match &self.replay.setup.seats[tank.index()].driver {
            Driver::Human | Driver::Idle | Driver::Script(_) => route,
            native => Route { doing: native.label().to_owned(), ..route },
        })
    }

    /// A bot's latest lines and switches, as they stood in the tick that is shown.
    pub fn journal(&self, tank: TankId) -> Journal {
        fn latest<T: Clone>(all: &[T], has_happened: impl FnMut(&T) -> bool) -> impl Iterator<Item = T> {
            let end = all.partition_point(has_happened);
            all[end.saturating_sub(KEPT_LINES)..end].iter().cloned()
        }
        // A think is stamped with the tick that it looked at, which is the one before it acts.
        let log = &self.replay.logs[tank.index()];
        let now = self.snapshot.tick;
        let mut journal = Journal::default();
        journal.prints.extend(latest(&log.prints, |line| line.tick < now));
        journal.switches.extend(latest(&log.switches, |switch| switch.tick < now));
        journal
    }
}

/// In the order of their ticks, from the reel's start to its end.
pub(super) fn read_frames(replay: &Replay, reel: &Reel, first: &Snapshot) -> Result<Vec<StateFrame>, Diagnostic> {
    replay.read(reel, Track::Frames, |codec| {
        let mut frames: Vec<StateFrame> = Vec::new();
        while codec.has_more() {
            let mut next = StateFrame::blank(first);
            next.code(codec);
            codec.require(next.is_possible(first, &replay.arena));
            if replay.version == 1 {
                version_1::complete_hits(&mut next.events, &next.snapshot, &replay.setup.rules);
            }
            let tick = next.snapshot.tick;
            codec.require(
                frames.last().map_or(tick == reel.start, |last| last.snapshot.tick < tick && tick <= reel.end),
            );
            frames.push(next);
        }
        codec.require(frames.last().is_some_and(|last| last.snapshot.tick == reel.end));
        frames
    })
}

/// The traces of one tank, and the summaries of all.
fn read_traces(replay: &Replay, reel: &Reel, tank: TankId) -> (Vec<Trace>, Summaries) {
    let mut whole = Vec::new();
    let summaries = replay.read(reel, Track::Traces, |codec| {
        let mut summaries = vec![Vec::new(); codec.counts.tanks];
        let mut next = Trace::default();
        while codec.has_more() {
            trace(codec, &mut next);
            let Trace { tick, tank: thinker, insight } = &next;
            codec.require(summaries[thinker.index()].len() <= REEL_TICKS as usize);
            let route =
                Route { corners: insight.corners.clone(), doing: BrainNode::running(&insight.brain).join(" › ") };
            summaries[thinker.index()].push(Summary { tick: *tick, has_brain: !insight.brain.is_empty(), route });
            whole.extend((*thinker == tank).then(|| next.clone()));
        }
        summaries
    });
    (if summaries.is_ok() { whole } else { Vec::new() }, summaries)
}
