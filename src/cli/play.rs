//! The commands that open a window.

use super::arguments::{DEFAULT_MATCH, MatchOptions, Play, Run};
use super::{run, terminal};
use crate::content::{Diagnostic, Setup};

/// With no command: the game, or where it cannot open, the default match without a window.
pub fn open_game() -> Result<(), Diagnostic> {
    let Some(obstacle) = window::obstacle() else { return window::title() };
    terminal::log(format!("The game cannot open: {}.", obstacle.summary()));
    terminal::log(format!("Playing the match `{DEFAULT_MATCH}` without a window."));
    run::run(&Run { name: DEFAULT_MATCH.to_owned(), options: MatchOptions::default(), json: false, realtime: false })
}

pub fn play(arguments: &Play) -> Result<(), Diagnostic> {
    let setup = arguments.options.load(arguments.name.as_deref().unwrap_or(DEFAULT_MATCH))?;
    window::obstacle().map_or_else(|| window::play(setup, arguments), Err)
}

pub fn survey(setup: Setup) -> Result<(), Diagnostic> {
    window::obstacle().map_or_else(
        || window::survey(setup),
        |obstacle| Err(obstacle.with_help("`--png FILE` draws a map without a window")),
    )
}

#[cfg(feature = "client")]
mod window {
    use super::{Diagnostic, Play, Setup, terminal};
    use crate::cli::arguments::Measure;
    use crate::cli::scoreboard;
    use crate::client::{self, Benchmark, Opening, Photo};
    use crate::session::{Options, Session};

    pub use crate::client::obstacle;

    fn open(session: Session, opening: Opening, as_json: bool) -> Result<(), Diagnostic> {
        client::open(session, opening, |line| terminal::log(line))?
            .map_or(Ok(()), |result| scoreboard::print(&result, as_json))
    }

    pub fn title() -> Result<(), Diagnostic> {
        open(client::title_battle()?, Opening::Title, false)
    }

    pub fn play(setup: Setup, arguments: &Play) -> Result<(), Diagnostic> {
        let opening = match (&arguments.screenshot, arguments.benchmark) {
            (Some(file), _) => Opening::Photo(Photo { file: file.clone(), at: arguments.at.unwrap_or(0.0) }),
            (None, Some(Measure::Frames)) => Opening::Benchmark(Benchmark::Frames),
            (None, Some(Measure::Soak)) => Opening::Benchmark(Benchmark::Soak),
            (None, None) => Opening::Play,
        };
        // Otherwise nobody is at the keys, so the match is the one that `run` would play.
        let live = matches!(opening, Opening::Play);
        open(Session::start(setup, Options { player: live, hot_reload: live })?, opening, arguments.json)
    }

    pub fn survey(setup: Setup) -> Result<(), Diagnostic> {
        client::open(Session::start(setup, Options { player: false, hot_reload: true })?, Opening::Survey, |line| {
            terminal::log(line)
        })
        .map(drop)
    }
}

#[cfg(not(feature = "client"))]
mod window {
    use super::{Diagnostic, Play, Setup};

    pub fn obstacle() -> Option<Diagnostic> {
        title().err()
    }

    pub fn title() -> Result<(), Diagnostic> {
        Err(Diagnostic::new("this build has no display support")
            .with_help("build it with the default features, or use `bjs run`"))
    }

    pub fn play(_: Setup, _: &Play) -> Result<(), Diagnostic> {
        title()
    }

    pub fn survey(_: Setup) -> Result<(), Diagnostic> {
        title()
    }
}
