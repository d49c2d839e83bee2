//! Running the match at its fixed rate, whatever the frame rate.

use std::collections::BTreeSet;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::input::Controls;
use super::view::View;
use super::{Log, Stage};
use crate::content::Diagnostic;
use crate::session::{MatchResult, Notice, Session};
use crate::sim::{DT, Input, TankId};

/// The most time spent on ticks in one frame. A match that cannot keep up slows down, and stays usable.
const TICK_TIME: Duration = Duration::from_millis(50);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, advance.in_set(Stage::Advance));
}

#[derive(Resource)]
pub struct Game {
    pub session: Session,
    /// Whether the match is only there to be seen behind the title screen.
    pub backdrop: bool,
    /// Whether a menu has stopped time.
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
    result: Sender<Option<MatchResult>>,
}

impl Game {
    pub fn new(session: Session, log: Log, result: Sender<Option<MatchResult>>) -> Self {
        Self {
            session,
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
    pub fn begin(&mut self, session: Session, view: &mut View) {
        (self.session, self.backdrop, self.frozen, self.owed) = (session, false, false, 0.0);
        view.replace(&self.session);
    }

    pub fn rematch(&mut self, view: &mut View) -> Result<(), Diagnostic> {
        (self.session, self.frozen) = (self.session.rematch()?, false);
        view.restart(&self.session);
        Ok(())
    }

    /// Changes the match. If time is stopped, one tick is played so that the change shows.
    pub fn change(&mut self, input: Input) {
        self.session.send(input);
        self.steps = self.steps.max(self.frozen.into());
    }

    /// Whether the tick just played switched a brain to a breakpoint.
    fn at_breakpoint(&self) -> bool {
        let now = self.session.snapshot().tick.0;
        self.breakpoints.iter().filter(|(tank, _)| tank.index() < self.session.setup().seats.len()).any(
            |(tank, name)| {
                self.session.script(*tank).is_some_and(|script| {
                    script.journal(|journal| {
                        let mut latest = journal.switches.iter().rev().take_while(|switch| switch.tick.0 + 1 == now);
                        latest.any(|switch| switch.to.as_ref() == Some(name))
                    })
                })
            },
        )
    }
}

/// The engine drops its resources when the window closes, and that is when the result is known.
impl Drop for Game {
    fn drop(&mut self) {
        self.session.repeats().iter().for_each(|notice| (self.log)(notice));
        // Nobody is listening if the window failed to open.
        let _ = self.result.send((!self.backdrop).then(|| self.session.result()));
    }
}

fn advance(time: Res<Time>, mut game: ResMut<Game>, mut view: ResMut<View>, mut controls: ResMut<Controls>) {
    let (game, started) = (&mut *game, Instant::now());
    game.session.poll_files(started);
    game.notices = game.session.take_notices();
    game.notices.iter().for_each(|notice| (game.log)(notice));
    if game.notices.contains(&Notice::Restarted) {
        view.restart(&game.session);
    }

    let running = !(game.paused || game.frozen);
    let passed = if running { time.delta_secs() * game.speed } else { game.steps as f32 * DT };
    game.owed += if running { passed } else { 0.0 };
    view.begin_frame();
    while !game.session.snapshot().over && (game.steps > 0 || (running && game.owed >= DT)) {
        match game.steps.checked_sub(1) {
            Some(left) => game.steps = left,
            None => game.owed -= DT,
        }
        game.session.control(controls.next_command());
        let before = Instant::now();
        game.session.step();
        game.tick_time = before.elapsed();
        view.record(&game.session);
        if game.at_breakpoint() {
            (game.frozen, game.steps, game.owed) = (true, 0, 0.0);
        } else if game.steps == 0 && started.elapsed() > TICK_TIME {
            game.owed = game.owed.min(DT * 0.99);
        }
    }
    if game.session.snapshot().over {
        (game.steps, game.owed) = (0, 0.0);
    }
    if let Some(weapon) = controls.firing().filter(|_| running && !game.session.snapshot().over) {
        view.foresee_shot(weapon);
    }
    let still = game.frozen || game.session.snapshot().over;
    view.blend(if still { 1.0 } else { game.owed / DT }, passed);
}
