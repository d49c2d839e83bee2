//! The commands that open a window.

use std::net::SocketAddr;

use super::arguments::{OneMatch, Play, Replay, Run};
use super::{run, terminal, window};
use crate::content::Setup;
use crate::files::{Diagnostic, QUICK_MATCH};
use crate::lab::Exam;
use crate::net::Hello;
use crate::replay::Playback;

/// With no command: the game, or where there is no display to show it on, the default match without a window.
pub fn open_game() -> Result<(), Diagnostic> {
    let Err(fault) = window::check() else { return window::title() };
    if window::has_display() {
        return Err(fault);
    }
    terminal::log(format!("The game cannot open: {}.", fault.summary()));
    terminal::log(format!("Playing the match `{QUICK_MATCH}` without a window."));
    run::run(&Run {
        name: QUICK_MATCH.to_owned(),
        options: OneMatch::default(),
        json: false,
        events: None,
        realtime: false,
        timeline: None,
        jobs: None,
    })
}

pub fn play(arguments: &Play) -> Result<(), Diagnostic> {
    let setup = arguments.options.load(arguments.name.as_deref().unwrap_or(QUICK_MATCH))?;
    window::check()?;
    window::play(setup, arguments)
}

pub fn replay(playback: Playback, arguments: &Replay) -> Result<(), Diagnostic> {
    window::check().map_err(|fault| fault.with_help("`--verify` plays a replay without a window"))?;
    window::replay(playback, arguments)
}

/// Plays one seed of a test, and opens its replay just before it went wrong.
pub fn failure(setup: Setup) -> Result<(), Diagnostic> {
    window::check()
        .map_err(|fault| fault.with_help("`bjs run MISSION --bot SCRIPT --seed N --timeline 1` needs no window"))?;
    window::show(Exam::replay(setup)?)
}

/// A lesson, with the learner's script at play.
pub fn watch(setup: Setup) -> Result<(), Diagnostic> {
    window::check().map_err(|fault| fault.with_help("`--test` needs no window"))?;
    window::watch(setup)
}

pub fn join(host: SocketAddr, hello: Hello) -> Result<(), Diagnostic> {
    window::check().map_err(|fault| fault.with_help("`--bot SCRIPT` plays a seat without a window"))?;
    window::join(host, hello)
}

pub fn survey(setup: Setup) -> Result<(), Diagnostic> {
    window::check().map_err(|fault| fault.with_help("`--png FILE` draws a map without a window"))?;
    window::survey(setup)
}
