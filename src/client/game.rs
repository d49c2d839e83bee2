//! Running the match at its fixed rate, whatever the frame rate.

use std::collections::BTreeSet;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use bevy::prelude::*;

use super::Stage;
use super::input::Controls;
use super::view::View;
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
    /// Whether the pause menu is open.
    pub menu: bool,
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
    /// Match time that has passed and has not been played yet, in seconds.
    owed: f32,
    log: fn(&Notice),
    result: Sender<MatchResult>,
}

impl Game {
    pub fn new(session: Session, log: fn(&Notice), result: Sender<MatchResult>) -> Self {
        Self { session, menu: false, frozen: false, speed: 1.0, steps: 0, breakpoints: BTreeSet::new(), notices: Vec::new(), owed: 0.0, log, result }
    }

    pub fn rematch(&mut self, view: &mut View) {
        match self.session.rematch() {
            Ok(session) => {
                (self.session, self.menu, self.frozen) = (session, false, false);
                view.restart(&self.session);
            }
            Err(fault) => (self.log)(&Notice::Broken(fault)),
        }
    }

    /// Changes the match. If time is stopped, one tick is played so that the change shows.
    pub fn change(&mut self, input: Input) {
        self.session.send(input);
        self.steps = self.steps.max(self.frozen.into());
    }

    /// Whether the tick just played switched a brain to a breakpoint.
    fn at_breakpoint(&self) -> bool {
        let now = self.session.snapshot().tick.0;
        self.breakpoints.iter().filter(|(tank, _)| tank.index() < self.session.setup().seats.len()).any(|(tank, name)| {
            self.session.script(*tank).is_some_and(|script| {
                script.journal(|journal| {
                    let mut latest = journal.switches.iter().rev().take_while(|switch| switch.tick.0 + 1 == now);
                    latest.any(|switch| switch.to.as_ref() == Some(name))
                })
            })
        })
    }
}

/// The engine drops its resources when the window closes, and that is when the result is known.
impl Drop for Game {
    fn drop(&mut self) {
        self.session.repeats().iter().for_each(self.log);
        // Nobody is listening if the window failed to open.
        let _ = self.result.send(self.session.result());
    }
}

fn advance(time: Res<Time>, mut game: ResMut<Game>, mut view: ResMut<View>, mut controls: ResMut<Controls>) {
    let (game, started) = (&mut *game, Instant::now());
    game.session.poll_files(started);
    game.notices = game.session.take_notices();
    game.notices.iter().for_each(game.log);
    if game.notices.contains(&Notice::Restarted) {
        view.restart(&game.session);
    }

    let running = !(game.menu || game.frozen);
    let passed = if running { time.delta_secs() * game.speed } else { game.steps as f32 * DT };
    game.owed += if running { passed } else { 0.0 };
    view.events.clear();
    while !game.session.snapshot().over && (game.steps > 0 || (running && game.owed >= DT)) {
        match game.steps.checked_sub(1) {
            Some(left) => game.steps = left,
            None => game.owed -= DT,
        }
        game.session.control(controls.next_command());
        game.session.step();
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
    let still = game.frozen || game.session.snapshot().over;
    view.blend(if still { 1.0 } else { game.owed / DT }, passed);
}
