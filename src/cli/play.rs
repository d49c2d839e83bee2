//! `bjs` and `bjs play`: the game in a window.

use super::arguments::{DEFAULT_MATCH, MatchOptions, Play, Run};
use super::{run, terminal};
use crate::content::Diagnostic;

/// With no command: the game, or where it cannot open, the default match without a window.
pub fn open_game() -> Result<(), Diagnostic> {
    let Some(obstacle) = obstacle() else { return open(&Play::default()) };
    terminal::log(format!("The game cannot open: {}.", obstacle.summary()));
    terminal::log(format!("Playing the match `{DEFAULT_MATCH}` without a window."));
    run::run(&Run { name: DEFAULT_MATCH.to_owned(), options: MatchOptions::default(), json: false, realtime: false })
}

pub fn play(arguments: &Play) -> Result<(), Diagnostic> {
    match obstacle() {
        None => open(arguments),
        // A mistake in the match is worth hearing of even so.
        Some(obstacle) => arguments.options.load(arguments.name.as_deref().unwrap_or(DEFAULT_MATCH)).and(Err(obstacle)),
    }
}

#[cfg(feature = "client")]
use crate::client::obstacle;

#[cfg(feature = "client")]
fn open(arguments: &Play) -> Result<(), Diagnostic> {
    use crate::client::{self, Photo};
    use crate::session::{Options, Session};

    let setup = arguments.options.load(arguments.name.as_deref().unwrap_or(DEFAULT_MATCH))?;
    let photo = arguments.screenshot.clone().map(|file| Photo { file, at: arguments.at.unwrap_or(0.0) });
    // Nobody is at the keys while a screenshot skips ahead, so the match is the one `run` would play.
    let live = photo.is_none();
    let session = Session::start(setup, Options { player: live, hot_reload: live })?;
    let result = client::open(session, photo, |notice| terminal::log(notice))?;
    super::scoreboard::print(&result, arguments.json)
}

#[cfg(not(feature = "client"))]
fn headless() -> Diagnostic {
    Diagnostic::new("this build has no display support").with_help("build it with the default features, or use `bjs run`")
}

#[cfg(not(feature = "client"))]
fn obstacle() -> Option<Diagnostic> {
    Some(headless())
}

#[cfg(not(feature = "client"))]
fn open(_: &Play) -> Result<(), Diagnostic> {
    Err(headless())
}
