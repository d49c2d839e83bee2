//! The match that the window shows, with its recording and its result.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use bevy::prelude::Resource;

use super::time_control::TimeControl;
use super::{Feed, Recording};
use crate::bots::Journal;
use crate::client::state::Screen;
use crate::content::Texts;
use crate::files::Diagnostic;
use crate::session::{MatchResult, Notice, Session};
use crate::sim::{Input, TankCommand, TankId, Tick};

/// Writes a line to the terminal.
pub type Log = fn(&dyn std::fmt::Display);

/// If a match was being played when the window closed, its result so far.
pub type Ending = Result<Option<MatchResult>, Diagnostic>;

#[derive(Resource)]
pub struct Game {
    pub feed: Feed,
    pub time: TimeControl,
    /// Why a replay cannot go on, or what is wrong with the files of a player who hosts.
    pub fault: Option<Diagnostic>,
    /// This frame's notices.
    pub notices: Vec<Notice>,
    /// How long the latest tick took.
    pub tick_time: Duration,
    pub log: Log,
    recording: Recording,
    /// Whether its result is wanted when the window closes. That of a battle behind a menu is not.
    has_result: bool,
    result: Sender<Ending>,
}

impl Game {
    pub fn new(feed: Feed, screen: Screen, recording: Recording, log: Log, result: Sender<Ending>) -> Self {
        Self {
            feed,
            time: TimeControl::default(),
            fault: None,
            notices: Vec::new(),
            tick_time: Duration::ZERO,
            log,
            recording,
            has_result: !screen.is_a_menu(),
            result,
        }
    }

    /// Puts another match in place of this one, to be shown on `screen`.
    pub fn begin(&mut self, feed: Feed, screen: Screen) {
        self.replace(feed);
        self.time = TimeControl::default();
        self.has_result = !screen.is_a_menu();
        self.recording.keeps = !screen.is_a_menu();
    }

    /// The same for a match that nobody will want a replay or the result of.
    pub fn begin_unrecorded(&mut self, feed: Feed) {
        self.begin(feed, Screen::Title);
    }

    /// Has a live match run `texts` in place of those scripts.
    pub fn run_drafts(&mut self, texts: Texts) {
        if let Feed::Live(session, _) = &mut self.feed
            && session.setup().drafts.latest != texts
        {
            session.run_drafts(texts);
        }
    }

    /// Says whether that made a new match. A replay only goes back to its start.
    pub fn rematch(&mut self) -> Result<bool, Diagnostic> {
        match &self.feed {
            Feed::Live(session, players) => {
                self.replace(Feed::Live(Box::new(session.rematch()?), *players));
                Ok(true)
            }
            Feed::Remote(_) => Ok(false),
            Feed::Replay(_) => {
                self.time.seek_to = Some(Tick(0));
                self.time.frozen = false;
                Ok(false)
            }
        }
    }

    /// Where the match that has just ended was recorded.
    pub fn replay_file(&self) -> Result<PathBuf, Diagnostic> {
        self.recording.latest().ok_or_else(|| Diagnostic::new("no replay of this match was kept"))
    }

    fn replace(&mut self, feed: Feed) {
        self.with_recording(Recording::finish);
        self.recording.file = None;
        self.feed = feed;
        self.fault = None;
        self.time.frozen = false;
        self.time.end_skipping();
    }

    /// Changes the match. If time is stopped, one tick is played so that the change shows.
    pub fn change(&mut self, input: Input) {
        if let Feed::Live(session, _) = &mut self.feed {
            session.send(input);
            if self.time.frozen {
                self.time.steps = self.time.steps.max(1);
            }
        }
    }

    /// Plays one tick, and records it.
    pub fn step(&mut self, commands: &[(TankId, TankCommand)]) {
        let began = Instant::now();
        self.with_recording(Recording::begin);
        if let Err(fault) = self.feed.step(commands) {
            self.stop_at(fault);
        }
        self.with_recording(Recording::record);
        self.tick_time = began.elapsed();
    }

    /// Takes up the saved files of a live match, and says whether they have started it again.
    pub(super) fn reload(&mut self) -> bool {
        self.notices.clear();
        if let Feed::Live(session, _) = &mut self.feed {
            session.poll_files(Instant::now());
            self.notices = session.take_notices();
        }
        for notice in &self.notices {
            (self.log)(notice);
        }
        let has_restarted = self.notices.contains(&Notice::Restarted);
        if has_restarted {
            self.with_recording(Recording::finish);
        }
        has_restarted
    }

    /// Takes a replay to where it was asked to go, and says whether it was asked.
    pub(super) fn seek(&mut self) -> bool {
        let (Some(tick), Feed::Replay(playback)) = (self.time.seek_to.take(), &mut self.feed) else { return false };
        self.fault = None;
        self.time.clear();
        if let Err(fault) = playback.seek(tick) {
            self.stop_at(fault);
        }
        true
    }

    /// A replay that cannot be written is no reason to stop playing.
    fn with_recording(&mut self, work: fn(&mut Recording, &Session) -> Result<(), Diagnostic>) {
        if let Some(session) = self.feed.live()
            && let Err(fault) = work(&mut self.recording, session)
        {
            (self.log)(&format!("The replay of this match is not kept whole: {}", fault.summary()));
        }
    }

    fn stop_at(&mut self, fault: Diagnostic) {
        self.fault = Some(fault);
        self.time.stop();
    }

    /// Whether the tick just played switched a brain to a breakpoint.
    pub(super) fn is_at_breakpoint(&self) -> bool {
        let now = self.feed.snapshot().tick.0;
        let entered = |journal: &Journal, name: &String| {
            let mut latest = journal.switches.iter().rev().take_while(|switch| switch.tick.0.saturating_add(1) == now);
            latest.any(|switch| switch.to.as_ref() == Some(name))
        };
        let mut set = self.time.breakpoints.iter().filter(|(tank, _)| tank.index() < self.feed.setup().seats.len());
        set.any(|(tank, name)| self.feed.journal(*tank, |journal| entered(journal, name)) == Some(true))
    }
}

/// The engine drops its resources when the window closes, and that is when the result is known.
impl Drop for Game {
    fn drop(&mut self) {
        self.with_recording(Recording::finish);
        for notice in self.feed.live().map(Session::repeats).unwrap_or_default() {
            (self.log)(&notice);
        }
        let result = match &self.feed {
            Feed::Live(session, _) if self.has_result => Some(session.result()),
            Feed::Remote(remote) => remote.result.clone(),
            _ => None,
        };
        // Nobody is listening if the window failed to open.
        let _ = self.result.send(self.recording.failure.take().map_or(Ok(result), Err));
    }
}
