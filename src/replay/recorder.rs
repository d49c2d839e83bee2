//! Writing a match down as it is played. It only looks at the match, which goes the same without it.

use std::path::Path;

use super::file::{Header, LARGEST, REEL_TICKS};
use super::moves::{Move, one_move};
use super::news::{Death, Diary, News, news};
use super::picture::{Picture, picture};
use super::tape::{Counts, Tape};
use super::trace::{Trace, trace};
use super::{Kept, blocks};
use crate::bots::Bookmark;
use crate::content::{self, Diagnostic, Growing};
use crate::session::Session;
use crate::sim::{Event, Input, Tick, state_hash};

/// Ticks from one stored snapshot to the next. One is also stored whenever a tank dies or appears.
const PICTURE_PERIOD: u32 = 4;

/// A replay that nobody asked for has no traces in a match of more tanks than this, where they would slow
/// it, and ends at this many bytes.
const MOST_TRACED: usize = 32;
const LARGEST_KEPT: u64 = 64 << 20;

/// The room that is left for the last reel, in bytes.
const LAST_REEL: u64 = 16 << 20;

enum Output {
    /// A file that was there stays as it is until there is something to put in its place.
    Unwritten(Growing),
    Open(Growing),
    /// A match that ends within its first reel does not push out an older one.
    Later(Kept, String),
    Closed,
}

pub struct Recorder {
    output: Output,
    /// What is still to be written, and the length of the file with it.
    pending: Vec<u8>,
    length: usize,
    most_bytes: u64,
    /// The reel in hand.
    start: Tick,
    news: News,
    pictures: Tape,
    traces: Tape,
    moves: Tape,
    /// The latest picture, with the events since.
    picture: Picture,
    /// By tank. Empty if brains are not traced.
    latest: Vec<(Option<Trace>, Bookmark)>,
}

impl Recorder {
    /// Records a match that has not begun, in place of any replay at `path`.
    pub fn to_file(session: &Session, path: &Path) -> Result<Self, Diagnostic> {
        Ok(Self::new(session, Output::Unwritten(Growing::open(path, content::Output::Replay)?), true, LARGEST))
    }

    /// Records a match that has not begun, as the latest of those that are `kept`.
    pub fn to_kept(session: &Session, kept: Kept) -> Self {
        let setup = session.setup();
        Self::new(session, Output::Later(kept, setup.map_source.stem()), setup.seats.len() <= MOST_TRACED, LARGEST_KEPT)
    }

    fn new(session: &Session, output: Output, traced: bool, most_bytes: u64) -> Self {
        let counts = Counts::of(session.setup());
        let mut recorder = Self {
            output,
            pending: blocks::opening(),
            length: blocks::opening().len(),
            most_bytes,
            start: Tick(0),
            news: News::default(),
            pictures: Tape::blank(counts),
            traces: Tape::blank(counts),
            moves: Tape::blank(counts),
            picture: Picture::default(),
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
        if matches!(self.output, Output::Closed) || snapshot.tick == self.news.end {
            return Ok(());
        }
        self.news.end = snapshot.tick;
        self.record_move(session);
        self.record_thinks(session);
        let mut is_due = snapshot.tick.0.is_multiple_of(PICTURE_PERIOD);
        for &event in session.events() {
            self.picture.events.push((snapshot.tick, event));
            is_due |= matches!(event, Event::Died { .. } | Event::Spawned { .. });
            if let Event::Died { tank, killer, .. } = event {
                self.news.deaths.push(Death { tick: snapshot.tick, tank, killer });
            }
        }
        if is_due {
            self.take_picture(session);
        }
        if !self.pictures.is_sound() {
            // The reel in hand could not be read back, so the file ends before it.
            self.news.end = self.start;
            self.finish(session)?;
            Err(Diagnostic::new("the replay ends here, because a score is larger than it can hold"))
        } else if snapshot.over {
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
        match self.output {
            Output::Closed => return Ok(()),
            Output::Unwritten(_) if self.news.end == Tick(0) => self.output = Output::Closed,
            Output::Later(..) if !session.snapshot().over => self.output = Output::Closed,
            _ if self.news.end > self.start && self.news.end == session.snapshot().tick => self.end_reel(session),
            _ => {}
        }
        self.add_block(&[]);
        let written = self.write();
        self.output = Output::Closed;
        written
    }

    fn record_move(&mut self, session: &Session) {
        let inputs: Vec<_> = session
            .inputs()
            .map(|input| Some(input.clone()).filter(|input| !matches!(input, Input::Rules(_))))
            .collect();
        if inputs.iter().any(Option::is_none) {
            self.news.rules.push((self.news.end, session.setup().rules.whole_text()));
        }
        let hash = state_hash(session.snapshot()) as u32;
        one_move(&mut self.moves, &mut Move { commands: session.commands().to_vec(), inputs, hash });
    }

    fn record_thinks(&mut self, session: &Session) {
        let tick = self.news.end;
        for (tank, (latest, bookmark)) in session.tank_ids().zip(&mut self.latest) {
            if !session.turns().is_now(tank, Tick(tick.0 - 1)) {
                continue;
            }
            *latest = session.insight(tank).map(|insight| Trace { tick, tank, insight });
            latest.iter_mut().for_each(|latest| trace(&mut self.traces, latest));
            if let Some((prints, switches)) =
                session.script(tank).map(|script| script.journal(|journal| journal.since(bookmark)))
            {
                self.news.diaries[tank.index()].prints.extend(prints);
                self.news.diaries[tank.index()].switches.extend(switches);
            }
        }
    }

    fn take_picture(&mut self, session: &Session) {
        self.picture.snapshot.clone_from(session.snapshot());
        picture(&mut self.pictures, &mut self.picture);
        self.picture.events.clear();
    }

    /// A reel starts with how things stand, so that it needs no other.
    fn begin_reel(&mut self, session: &Session) {
        self.start = session.snapshot().tick;
        self.news =
            News { end: self.start, diaries: vec![Diary::default(); self.moves.counts.tanks], ..News::default() };
        self.take_picture(session);
        self.latest.iter_mut().flat_map(|(latest, _)| latest).for_each(|latest| trace(&mut self.traces, latest));
    }

    fn end_reel(&mut self, session: &Session) {
        if self.picture.snapshot.tick != self.news.end {
            self.take_picture(session);
        }
        for (diary, tank) in self.news.diaries.iter_mut().zip(session.result().tanks) {
            diary.stuck_hundredths = (tank.stuck_seconds * 100.0).round() as u32;
            (diary.script_errors, diary.reloads) = (tank.script_errors, tank.reloads);
        }
        let mut tape = Tape::blank(self.moves.counts);
        news(&mut tape, &mut self.news);
        let tapes = [tape.pack(), self.pictures.pack(), self.traces.pack(), self.moves.pack()];
        self.add_block(&postcard::to_stdvec(&tapes).unwrap_or_default());
        self.begin_reel(session);
    }

    fn add_block(&mut self, contents: &[u8]) {
        let block = blocks::block(self.length, contents);
        self.length += block.len();
        self.pending.extend(block);
    }

    fn write(&mut self) -> Result<(), Diagnostic> {
        let (mut file, write): (_, fn(&mut Growing, &[u8]) -> _) =
            match std::mem::replace(&mut self.output, Output::Closed) {
                Output::Unwritten(file) => (file, Growing::replace),
                Output::Open(file) => (file, Growing::add),
                Output::Later(kept, map) => (kept.add(&map)?, Growing::replace),
                Output::Closed => return Ok(()),
            };
        write(&mut file, &std::mem::take(&mut self.pending))?;
        self.output = Output::Open(file);
        Ok(())
    }
}
