//! The player's progress, and what follows the end of a mission.

use bevy::prelude::*;

use super::{Game, View};
use crate::client::state::{Alert, FramePhase, Request};
use crate::files::{Diagnostic, Origin};
use crate::missions::{Course, Listed, Progress, ProgressFile};
use crate::session::{Notice, Session};

/// What this player has won and passed.
#[derive(Resource, Default)]
pub struct Career {
    pub progress: Progress,
    /// What is wrong with the files that it was read from.
    pub faults: Vec<Diagnostic>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Career>().add_systems(Update, (record_a_win, run_a_saved_script).in_set(FramePhase::Scene));
}

impl Career {
    /// Takes in what is on disk, which the command line or another window may have added to.
    pub fn read_again(&mut self) {
        let (kept, faults) = ProgressFile::standard().map(|file| file.read()).unwrap_or_default();
        self.progress.merge(&kept);
        self.faults = faults;
    }

    /// It counts in this window even if it cannot be saved.
    pub fn add(&mut self, earned: &Progress) -> Result<(), Diagnostic> {
        self.progress.merge(earned);
        let saved = ProgressFile::standard().map_or(Ok(()), |file| file.add(&self.progress));
        self.read_again();
        saved
    }
}

/// The mission of the campaign that a person is playing, just as it is shipped.
fn played_in_earnest(session: &Session) -> Option<&'static Listed> {
    let setup = session.setup();
    let is_as_shipped = matches!(setup.source.origin, Origin::BuiltIn(_))
        && setup.overrides.map.is_none()
        && setup.overrides.time_limit.is_none();
    Listed::of(setup).filter(|listed| listed.course == Course::Campaign && is_as_shipped && session.player().is_some())
}

fn record_a_win(game: Res<Game>, mut career: ResMut<Career>, mut alert: ResMut<Alert>, mut was_over: Local<bool>) {
    let is_over = game.feed.snapshot().is_over();
    let has_just_ended = !std::mem::replace(&mut *was_over, is_over) && is_over;
    let Some(session) = game.feed.live().filter(|_| has_just_ended) else { return };
    let Some(mission) = played_in_earnest(session) else { return };
    let earned = Progress::of_mission(mission, session.setup().difficulty, session.snapshot());
    if earned != Progress::default()
        && let Err(fault) = career.add(&earned)
    {
        alert.0 = Some(fault);
    }
}

/// A mission that a script has played to its end is played again when that is saved.
fn run_a_saved_script(game: Res<Game>, view: Res<View>, mut requests: MessageWriter<Request>) {
    let is_saved = game.notices.iter().any(|notice| matches!(notice, Notice::Reloaded { .. }));
    if is_saved && view.mission.is_some() && view.players.is_empty() && view.now.is_over() {
        requests.write(Request::Rematch);
    }
}
