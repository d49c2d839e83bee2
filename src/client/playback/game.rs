//! The match that the window shows, with its recording and its result.

use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use bevy::prelude::Resource;

use super::background::{BackgroundMatch, Played};
use super::time_control::TimeControl;
use super::{Feed, Recording};
use crate::bots::Journal;
use crate::client::state::Screen;
use crate::content::Texts;
use crate::files::Diagnostic;
use crate::session::{Log, MatchResult, Notice, Session};
use crate::sim::{Input, TankCommand, TankId, Tick};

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
    /// The thread that has the session and its recording, and what it has played that the view has not seen.
    worker: Option<JoinHandle<Batch>>,
    pub(super) played: Vec<Played>,
    /// Whether its result is wanted when the window closes. That of a battle behind a menu is not.
    has_result: bool,
    result: Sender<Ending>,
}

/// Each player's command for one tick.
pub type Commands = Vec<(TankId, TankCommand)>;

/// Ticks that another thread plays.
struct Batch {
    feed: Feed,
    recording: Recording,
    played: Vec<Played>,
    tick_time: Duration,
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
            worker: None,
            played: Vec::new(),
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
        self.wait_for_ticks();
        if let Feed::Live(session, _) = &mut self.feed
            && session.setup().drafts.latest != texts
        {
            session.run_drafts(texts);
        }
    }

    /// Says whether that made a new match. A replay only goes back to its start.
    pub fn rematch(&mut self) -> Result<bool, Diagnostic> {
        self.wait_for_ticks();
        match &self.feed {
            Feed::Live(session, players) => {
                self.replace(Feed::Live(Box::new(session.rematch()?), *players));
                Ok(true)
            }
            Feed::Background(_) | Feed::Remote(_) => Ok(false),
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
        self.wait_for_ticks();
        self.played.clear();
        self.finish_recording();
        self.recording.file = None;
        self.feed = feed;
        self.fault = None;
        self.time.frozen = false;
        self.time.end_skipping();
    }

    /// Changes the match. If time is stopped, one tick is played so that the change shows.
    pub fn change(&mut self, input: Input) {
        self.wait_for_ticks();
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
        if let Err(fault) = play_tick(&mut self.feed, &mut self.recording, commands, self.log) {
            self.stop_at(fault);
        }
        self.tick_time = began.elapsed();
    }

    /// Has another thread play a live match's `ticks`, or as many as it can in `most` time.
    pub(super) fn play_in_background(&mut self, ticks: Vec<Commands>, most: Duration, shows_routes: bool) {
        let Some(stand_in) =
            self.feed.live().map(|session| BackgroundMatch::of(session, self.feed.players(), shows_routes))
        else {
            return;
        };
        let mut feed = std::mem::replace(&mut self.feed, Feed::Background(Box::new(stand_in)));
        let mut recording = std::mem::take(&mut self.recording);
        let log = self.log;
        self.worker = Some(std::thread::spawn(move || {
            let began = Instant::now();
            let mut played = Vec::new();
            for commands in ticks {
                // Only a replay can fail to go on.
                let _ = play_tick(&mut feed, &mut recording, &commands, log);
                played.extend(feed.live().map(Played::of));
                if feed.has_ended() || began.elapsed() > most {
                    break;
                }
            }
            Batch { feed, recording, tick_time: began.elapsed() / played.len().max(1) as u32, played }
        }));
    }

    /// Takes the session back, if that thread is done with it.
    pub(super) fn look_for_ticks(&mut self) {
        if self.worker.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait_for_ticks();
        }
    }

    fn wait_for_ticks(&mut self) {
        let Some(worker) = self.worker.take() else { return };
        let batch = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.feed = batch.feed;
        self.recording = batch.recording;
        self.tick_time = batch.tick_time;
        self.played.extend(batch.played);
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
            self.played.clear();
            self.finish_recording();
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

    fn finish_recording(&mut self) {
        with_recording(&self.feed, &mut self.recording, Recording::finish, self.log);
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

fn play_tick(
    feed: &mut Feed,
    recording: &mut Recording,
    commands: &[(TankId, TankCommand)],
    log: Log,
) -> Result<(), Diagnostic> {
    with_recording(feed, recording, Recording::begin, log);
    let stepped = feed.step(commands);
    with_recording(feed, recording, Recording::record, log);
    stepped
}

/// A replay that cannot be written is no reason to stop playing.
fn with_recording(
    feed: &Feed,
    recording: &mut Recording,
    work: fn(&mut Recording, &Session) -> Result<(), Diagnostic>,
    log: Log,
) {
    if let Some(session) = feed.live()
        && let Err(fault) = work(recording, session)
    {
        log(&format!("The replay of this match is not kept whole: {}", fault.summary()));
    }
}

/// The engine drops its resources when the window closes, and that is when the result is known.
impl Drop for Game {
    fn drop(&mut self) {
        self.wait_for_ticks();
        self.finish_recording();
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
