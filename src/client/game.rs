//! Running the match at its fixed rate, whatever the frame rate.

use std::collections::BTreeSet;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::feed::Feed;
use super::input::Controls;
use super::panes::Panes;
use super::recording::Recording;
use super::view::View;
use super::{Ending, FramePhase, Log};
use crate::bots::Journal;
use crate::content::Diagnostic;
use crate::session::{Notice, Session};
use crate::sim::{DT, Input, TankCommand, TankId, Tick};

/// The most time spent on ticks in one frame. A match that cannot keep up slows down, and stays usable.
const TICK_TIME: Duration = Duration::from_millis(50);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, advance.in_set(FramePhase::Advance));
}

#[derive(Resource)]
pub struct Game {
    pub feed: Feed,
    recording: Recording,
    /// Where a replay is to go in the next frame.
    pub seek_to: Option<Tick>,
    /// Why a replay cannot go on, or what is wrong with the files of a player who hosts.
    pub fault: Option<Diagnostic>,
    /// Whether the match is only there to be seen behind the title screen.
    pub backdrop: bool,
    /// Whether a menu has the controls. That stops time, unless a host keeps it.
    pub paused: bool,
    /// Whether the inspector has stopped time.
    pub frozen: bool,
    /// Match seconds in a real second.
    pub speed: f32,
    /// Ticks to play even though time is stopped.
    pub steps: u32,
    /// Time stops when one of these tanks enters the state or rule of that name.
    pub breakpoints: BTreeSet<(TankId, String)>,
    /// This frame's notices.
    pub notices: Vec<Notice>,
    /// How long the latest tick took.
    pub tick_time: Duration,
    /// Match time that has passed and has not been played yet, in seconds.
    owed: f32,
    pub log: Log,
    result: Sender<Ending>,
}

impl Game {
    pub fn new(feed: Feed, recording: Recording, log: Log, result: Sender<Ending>) -> Self {
        Self {
            feed,
            recording,
            seek_to: None,
            fault: None,
            backdrop: false,
            paused: false,
            tick_time: Duration::ZERO,
            frozen: false,
            speed: 1.0,
            steps: 0,
            breakpoints: BTreeSet::new(),
            notices: Vec::new(),
            owed: 0.0,
            log,
            result,
        }
    }

    /// Shows another match in place of this one.
    pub fn begin(&mut self, feed: Feed, view: &mut View) {
        self.replace(feed);
        (self.backdrop, self.speed, self.owed, self.recording.keeps) = (false, 1.0, 0.0, true);
        self.breakpoints.clear();
        view.replace(&self.feed);
    }

    /// A replay starts again.
    pub fn rematch(&mut self, view: &mut View) -> Result<(), Diagnostic> {
        match &self.feed {
            Feed::Live(session, players) => {
                self.replace(Feed::Live(Box::new(session.rematch()?), *players));
                view.restart(&self.feed);
            }
            Feed::Remote(_) => {}
            Feed::Replay(_) => (self.seek_to, self.frozen) = (Some(Tick(0)), false),
        }
        Ok(())
    }

    fn replace(&mut self, feed: Feed) {
        self.recorder(Recording::finish);
        (self.feed, self.frozen, self.fault, self.recording.file) = (feed, false, None, None);
    }

    /// Changes the match. If time is stopped, one tick is played so that the change shows.
    pub fn change(&mut self, input: Input) {
        if let Feed::Live(session, _) = &mut self.feed {
            session.send(input);
            self.steps = self.steps.max(self.frozen.into());
        }
    }

    /// Plays one tick, and records it.
    pub fn step(&mut self, command: TankCommand) {
        if !self.backdrop {
            self.recorder(Recording::begin);
        }
        let stepped = self.feed.step(command);
        self.stop_at(stepped.err());
        self.recorder(Recording::record);
    }

    /// A replay that cannot be written is no reason to stop playing.
    fn recorder(&mut self, work: fn(&mut Recording, &Session) -> Result<(), Diagnostic>) {
        if let Some(Err(fault)) = self.feed.live().map(|session| work(&mut self.recording, session)) {
            (self.log)(&format!("The replay of this match is not kept whole: {}", fault.summary()));
        }
    }

    fn stop_at(&mut self, fault: Option<Diagnostic>) {
        if fault.is_some() {
            (self.fault, self.frozen, self.steps, self.owed) = (fault, true, 0, 0.0);
        }
    }

    /// Whether the tick just played switched a brain to a breakpoint.
    fn at_breakpoint(&self) -> bool {
        let now = self.feed.snapshot().tick.0;
        let entered = |journal: &Journal, name: &String| {
            let mut latest = journal.switches.iter().rev().take_while(|switch| switch.tick.0.saturating_add(1) == now);
            latest.any(|switch| switch.to.as_ref() == Some(name))
        };
        let mut set = self.breakpoints.iter().filter(|(tank, _)| tank.index() < self.feed.setup().seats.len());
        set.any(|(tank, name)| self.feed.journal(*tank, |journal| entered(journal, name)) == Some(true))
    }

    /// Takes up saved files in a live match, and a seek in a replay.
    fn catch_up(&mut self, view: &mut View, now: Instant) {
        self.notices.clear();
        match (&mut self.feed, self.seek_to.take()) {
            (Feed::Live(session, _), _) => {
                session.poll_files(now);
                self.notices = session.take_notices();
            }
            (Feed::Replay(playback), Some(tick)) => {
                let sought = playback.seek(tick);
                (self.fault, self.steps, self.owed) = (None, 0, 0.0);
                self.stop_at(sought.err());
                view.cut_to(&self.feed);
            }
            (Feed::Replay(_), None) | (Feed::Remote(_), _) => {}
        }
        self.notices.iter().for_each(|notice| (self.log)(notice));
        if self.notices.contains(&Notice::Restarted) {
            self.recorder(Recording::finish);
            view.restart(&self.feed);
        }
    }
}

/// The engine drops its resources when the window closes, and that is when the result is known.
impl Drop for Game {
    fn drop(&mut self) {
        self.recorder(Recording::finish);
        self.feed.live().iter().flat_map(|session| session.repeats()).for_each(|notice| (self.log)(&notice));
        let result = self.feed.live().filter(|_| !self.backdrop).map(Session::result);
        let result = result.or_else(|| self.feed.remote()?.result.clone());
        // Nobody is listening if the window failed to open.
        let _ = self.result.send(self.recording.failure.take().map_or(Ok(result), Err));
    }
}

fn advance(
    time: Res<Time>,
    mut game: ResMut<Game>,
    mut view: ResMut<View>,
    mut controls: ResMut<Controls>,
    mut panes: ResMut<Panes>,
) {
    let (game, started) = (&mut *game, Instant::now());
    view.begin_frame();
    game.catch_up(&mut view, started);

    let is_paused = game.paused && game.feed.remote().is_none();
    let running = !(is_paused || game.frozen || (game.feed.playback().is_some() && game.feed.has_ended()));
    let passed = if running { time.delta_secs() * game.speed } else { game.steps as f32 * DT };
    game.owed += if running { passed } else { 0.0 };
    while !game.feed.has_ended() && (game.steps > 0 || (running && game.owed >= DT)) {
        match game.steps.checked_sub(1) {
            Some(left) => game.steps = left,
            None => game.owed -= DT,
        }
        let before = Instant::now();
        if let Feed::Live(session, _) = &mut game.feed {
            panes.commands(&view).for_each(|(tank, command)| session.drive(tank, command));
        }
        game.step(controls.next_command());
        game.tick_time = before.elapsed();
        view.record(&game.feed);
        if game.at_breakpoint() {
            (game.frozen, game.steps, game.owed) = (true, 0, 0.0);
        } else if game.steps == 0 && started.elapsed() > TICK_TIME {
            game.owed = game.owed.min(DT * 0.99);
        }
    }
    if game.feed.has_ended() {
        (game.steps, game.owed) = (0, 0.0);
    }
    if let Some(weapon) = controls.firing().filter(|_| running && !game.feed.has_ended()) {
        view.foresee_shot(weapon);
    }
    let still = game.frozen || game.feed.has_ended();
    view.blend(if still { 1.0 } else { game.owed / DT }, passed);
}
