//! Writing a match down as it is played. It only looks at the match, which goes the same without it.

use std::path::Path;

use super::file::{Header, LARGEST, REEL_TICKS};
use super::reel_index::{BotLog, ReelIndex, reel_index};
use super::tick_record::{TickRecord, tick_record};
use super::trace::{Trace, trace};
use super::{Death, Kept, blocks};
use crate::bots::Bookmark;
use crate::codec::{Counts, DeltaCodec, StateFrame};
use crate::files::{AppendFile, Diagnostic, Output};
use crate::session::Session;
use crate::sim::{Event, Input, Tick};

/// Ticks from one stored snapshot to the next. One is also stored whenever a tank dies or appears.
const FRAME_PERIOD: u32 = 4;

/// A replay that nobody asked for has no traces in a match of more tanks than this, where they would slow
/// it, and ends at this many bytes.
const MOST_TRACED: usize = 32;
const LARGEST_KEPT: u64 = 64 << 20;

/// The room that is left for the last reel, in bytes.
const LAST_REEL: u64 = 16 << 20;

enum Destination {
    /// A file that was there stays as it is until there is something to put in its place.
    Unwritten(AppendFile),
    Open(AppendFile),
    /// A match that ends within its first reel does not push out an older one.
    Later(Kept, String),
    Closed,
}

pub struct Recorder {
    destination: Destination,
    /// What is still to be written, and the length of the file with it.
    pending: Vec<u8>,
    length: usize,
    most_bytes: u64,
    /// The reel in hand.
    start: Tick,
    index: ReelIndex,
    frames: DeltaCodec,
    traces: DeltaCodec,
    ticks: DeltaCodec,
    /// The latest frame, with the events since.
    frame: StateFrame,
    /// By tank. Empty if brains are not traced.
    latest: Vec<(Option<Trace>, Bookmark)>,
}

impl Recorder {
    /// Records a match that has not begun, in place of any replay at `path`.
    pub fn to_file(session: &Session, path: &Path) -> Result<Self, Diagnostic> {
        Ok(Self::new(session, Destination::Unwritten(AppendFile::open(path, Output::Replay)?), true, LARGEST))
    }

    /// Records a match that has not begun, as the latest of those that are `kept`.
    pub fn to_kept(session: &Session, kept: Kept) -> Self {
        let setup = session.setup();
        Self::new(
            session,
            Destination::Later(kept, setup.map_source.stem()),
            setup.seats.len() <= MOST_TRACED,
            LARGEST_KEPT,
        )
    }

    fn new(session: &Session, destination: Destination, traced: bool, most_bytes: u64) -> Self {
        let counts = Counts::of(session.setup());
        let mut recorder = Self {
            destination,
            pending: blocks::opening(),
            length: blocks::opening().len(),
            most_bytes,
            start: Tick(0),
            index: ReelIndex::default(),
            frames: DeltaCodec::blank(counts),
            traces: DeltaCodec::blank(counts),
            ticks: DeltaCodec::blank(counts),
            frame: StateFrame::default(),
            latest: vec![Default::default(); if traced { counts.tanks } else { 0 }],
        };
        recorder.add_block(&Header::of(session.setup()));
        for (tank, (latest, _)) in session.tank_ids().zip(&mut recorder.latest) {
            *latest = session.insight(tank).map(|insight| Trace { tick: Tick(0), tank, insight });
        }
        recorder.begin_reel(session);
        recorder
    }

    /// Takes in the tick that was just played. After an error it records no more.
    pub fn record(&mut self, session: &Session) -> Result<(), Diagnostic> {
        let snapshot = session.snapshot();
        if matches!(self.destination, Destination::Closed) || snapshot.tick == self.index.end {
            return Ok(());
        }
        self.index.end = snapshot.tick;
        self.record_tick(session);
        self.record_thinks(session);
        let mut is_due = snapshot.tick.0.is_multiple_of(FRAME_PERIOD);
        for &event in session.events() {
            self.frame.events.push((snapshot.tick, event));
            is_due |= matches!(event, Event::Died { .. } | Event::Spawned { .. });
            if let Event::Died { tank, killer, .. } = event {
                self.index.deaths.push(Death { tick: snapshot.tick, tank, killer });
            }
        }
        if is_due {
            self.take_frame(session);
        }
        if !self.frames.is_valid() {
            // The reel in hand could not be read back, so the file ends before it.
            self.index.end = self.start;
            self.finish(session)?;
            Err(Diagnostic::new("the replay ends here, because a score is larger than it can hold"))
        } else if snapshot.is_over() {
            self.finish(session)
        } else if snapshot.tick.0 - self.start.0 == REEL_TICKS {
            self.end_reel(session);
            self.write()?;
            self.stop_if_full(session)
        } else {
            Ok(())
        }
    }

    fn stop_if_full(&mut self, session: &Session) -> Result<(), Diagnostic> {
        if self.length as u64 + LAST_REEL < self.most_bytes {
            return Ok(());
        }
        self.finish(session)?;
        Err(Diagnostic::new(format!("the replay ends here, near its limit of {} MiB", self.most_bytes >> 20)))
    }

    /// Ends the file where the match now stands. A match that is over has ended it already.
    pub fn finish(&mut self, session: &Session) -> Result<(), Diagnostic> {
        match self.destination {
            Destination::Closed => return Ok(()),
            Destination::Unwritten(_) if self.index.end == Tick(0) => self.destination = Destination::Closed,
            Destination::Later(..) if !session.snapshot().is_over() => self.destination = Destination::Closed,
            _ if self.index.end > self.start && self.index.end == session.snapshot().tick => self.end_reel(session),
            _ => {}
        }
        self.add_block(&[]);
        let written = self.write();
        self.destination = Destination::Closed;
        written
    }

    fn record_tick(&mut self, session: &Session) {
        let inputs: Vec<_> = session
            .inputs()
            .map(|input| Some(input.clone()).filter(|input| !matches!(input, Input::Rules(_))))
            .collect();
        if inputs.iter().any(Option::is_none) {
            self.index.rules.push((self.index.end, session.setup().rules.whole_text()));
        }
        let hash = session.snapshot().hash() as u32;
        tick_record(&mut self.ticks, &mut TickRecord { commands: session.commands().to_vec(), inputs, hash });
    }

    fn record_thinks(&mut self, session: &Session) {
        let tick = self.index.end;
        for (tank, (latest, bookmark)) in session.tank_ids().zip(&mut self.latest) {
            if !session.turns().is_now(tank, Tick(tick.0 - 1)) {
                continue;
            }
            *latest = session.insight(tank).map(|insight| Trace { tick, tank, insight });
            for latest in latest.iter_mut() {
                trace(&mut self.traces, latest);
            }
            if let Some((prints, switches)) =
                session.script(tank).map(|script| script.journal(|journal| journal.since(bookmark)))
            {
                self.index.logs[tank.index()].prints.extend(prints);
                self.index.logs[tank.index()].switches.extend(switches);
            }
        }
    }

    fn take_frame(&mut self, session: &Session) {
        self.frame.snapshot.clone_from(session.snapshot());
        self.frame.code(&mut self.frames);
        self.frame.events.clear();
    }

    /// A reel starts with how things stand, so that it needs no other.
    fn begin_reel(&mut self, session: &Session) {
        self.start = session.snapshot().tick;
        self.index = ReelIndex {
            end: self.start,
            logs: vec![BotLog::default(); self.ticks.counts.tanks],
            ..ReelIndex::default()
        };
        self.take_frame(session);
        for latest in self.latest.iter_mut().flat_map(|(latest, _)| latest) {
            trace(&mut self.traces, latest);
        }
    }

    fn end_reel(&mut self, session: &Session) {
        if self.frame.snapshot.tick != self.index.end {
            self.take_frame(session);
        }
        for (log, tank) in self.index.logs.iter_mut().zip(session.result().tanks) {
            log.stuck_hundredths = (tank.stuck_seconds * 100.0).round() as u32;
            log.script_errors = tank.script_errors;
            log.reloads = tank.reloads;
        }
        let mut codec = DeltaCodec::blank(self.ticks.counts);
        reel_index(&mut codec, &mut self.index);
        let tracks = [codec.pack(), self.frames.pack(), self.traces.pack(), self.ticks.pack()];
        self.add_block(&postcard::to_stdvec(&tracks).unwrap_or_default());
        self.begin_reel(session);
    }

    fn add_block(&mut self, contents: &[u8]) {
        let block = blocks::block(self.length, contents);
        self.length += block.len();
        self.pending.extend(block);
    }

    fn write(&mut self) -> Result<(), Diagnostic> {
        let (mut file, write): (_, fn(&mut AppendFile, &[u8]) -> _) =
            match std::mem::replace(&mut self.destination, Destination::Closed) {
                Destination::Unwritten(file) => (file, AppendFile::replace),
                Destination::Open(file) => (file, AppendFile::add),
                Destination::Later(kept, map) => (kept.add(&map)?, AppendFile::replace),
                Destination::Closed => return Ok(()),
            };
        write(&mut file, &std::mem::take(&mut self.pending))?;
        self.destination = Destination::Open(file);
        Ok(())
    }
}
