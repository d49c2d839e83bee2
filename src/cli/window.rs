//! Opening the window, for each command that does.

use std::net::SocketAddr;

use super::arguments::{Measure, Play, Replay};
use super::{scoreboard, terminal};
use crate::client::{self, Benchmark, Feed, Opening, Screenshot};
use crate::content::Setup;
use crate::files::{Diagnostic, ShutdownGuard};
use crate::net::Hello;
use crate::replay::Playback;
use crate::session::{Options, Session};
use crate::sim::{Tick, ticks};
use crate::workshop;

/// `play` says how to record the match, and how to print its result.
fn open(feed: impl Into<Feed>, opening: Opening, play: Option<&Play>) -> Result<(), Diagnostic> {
    let _guard = ShutdownGuard::hold();
    let record = play.and_then(|play| play.options.record.clone());
    let is_survey = matches!(opening, Opening::Survey | Opening::EditMap);
    let result = client::open(feed.into(), opening, record, |line| terminal::log(line))?.filter(|_| !is_survey);
    result.map_or(Ok(()), |result| scoreboard::print(&result, play.is_some_and(|play| play.json)))
}

pub fn title() -> Result<(), Diagnostic> {
    open(client::title_battle()?, Opening::Title, None)
}

pub fn join(host: SocketAddr, hello: Hello) -> Result<(), Diagnostic> {
    open(client::title_battle()?, Opening::Join(host, hello), None)
}

pub fn replay(mut playback: Playback, arguments: &Replay) -> Result<(), Diagnostic> {
    let at = arguments.at.unwrap_or(0.0);
    let screenshot = arguments.screenshot.clone().map(|file| Opening::Screenshot(Screenshot { file, at }));
    // A screenshot plays its last second, so that there is smoke in it.
    playback.seek(Tick(ticks(if screenshot.is_some() { at - 1.0 } else { at })))?;
    open(playback, screenshot.unwrap_or(Opening::Play), None)
}

pub fn play(setup: Setup, arguments: &Play) -> Result<(), Diagnostic> {
    let opening = match (&arguments.screenshot, arguments.benchmark) {
        (Some(file), _) => Opening::Screenshot(Screenshot { file: file.clone(), at: arguments.at.unwrap_or(0.0) }),
        (None, Some(Measure::Frames)) => Opening::Benchmark(Benchmark::Frames),
        (None, Some(Measure::Soak)) => Opening::Benchmark(Benchmark::Soak),
        (None, None) => Opening::Play,
    };
    // Otherwise nobody is at the keys, so the match is the one that `run` would play.
    let live = matches!(opening, Opening::Play);
    if arguments.players > 1 {
        return open(Feed::shared(&setup, arguments.players.into())?, opening, Some(arguments));
    }
    open(Session::start(setup, if live { Options::PLAY } else { Options::default() })?, opening, Some(arguments))
}

pub fn show(playback: Playback) -> Result<(), Diagnostic> {
    open(playback, Opening::Play, None)
}

pub fn watch(setup: Setup) -> Result<(), Diagnostic> {
    open(Session::start(setup, Options::WATCH)?, Opening::Play, None)
}

/// A map that the editor cannot open is still shown.
pub fn survey(setup: Setup) -> Result<(), Diagnostic> {
    let not_editable = match workshop::map::open(&setup) {
        Ok(session) => return open(session, Opening::EditMap, None),
        Err(fault) => fault,
    };
    let session = Session::start(setup, Options::WATCH)?;
    terminal::log(format!("This map is only shown: {}", not_editable.summary()));
    open(session, Opening::Survey, None)
}

pub fn has_display() -> bool {
    client::has_display()
}

pub fn check() -> Result<(), Diagnostic> {
    client::check_graphics()
}
