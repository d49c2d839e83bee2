//! The commands that open a window.

use std::net::SocketAddr;

use super::arguments::{OneMatch, Play, Replay, Run};
use super::{run, terminal};
use crate::content::{Diagnostic, QUICK_MATCH, Setup};
use crate::net::Hello;
use crate::replay::Playback;

/// With no command: the game, or where there is no display to show it on, the default match without a window.
pub fn open_game() -> Result<(), Diagnostic> {
    let Some(obstacle) = window::obstacle() else { return window::title() };
    if window::has_display() {
        return Err(obstacle);
    }
    terminal::log(format!("The game cannot open: {}.", obstacle.summary()));
    terminal::log(format!("Playing the match `{QUICK_MATCH}` without a window."));
    run::run(&Run { name: QUICK_MATCH.to_owned(), options: OneMatch::default(), json: false, realtime: false })
}

pub fn play(arguments: &Play) -> Result<(), Diagnostic> {
    let setup = arguments.options.load(arguments.name.as_deref().unwrap_or(QUICK_MATCH))?;
    window::obstacle().map_or_else(|| window::play(setup, arguments), Err)
}

pub fn replay(playback: Playback, arguments: &Replay) -> Result<(), Diagnostic> {
    window::obstacle().map_or_else(
        || window::replay(playback, arguments),
        |obstacle| Err(obstacle.with_help("`--verify` plays a replay without a window")),
    )
}

pub fn join(host: SocketAddr, hello: Hello) -> Result<(), Diagnostic> {
    window::obstacle().map_or_else(
        || window::join(host, hello),
        |obstacle| Err(obstacle.with_help("`--bot SCRIPT` plays a seat without a window")),
    )
}

pub fn survey(setup: Setup) -> Result<(), Diagnostic> {
    window::obstacle().map_or_else(
        || window::survey(setup),
        |obstacle| Err(obstacle.with_help("`--png FILE` draws a map without a window")),
    )
}

#[cfg(feature = "client")]
mod window {
    use super::{Diagnostic, Hello, Play, Playback, Replay, Setup, SocketAddr, terminal};
    use crate::cli::arguments::Measure;
    use crate::cli::scoreboard;
    use crate::client::{self, Benchmark, Feed, Opening, Photo};
    use crate::content::Grace;
    use crate::session::{Options, Session};
    use crate::sim::{Tick, ticks};

    pub use crate::client::{has_display, obstacle};

    /// `play` says how to record the match, and how to print its result.
    fn open(feed: impl Into<Feed>, opening: Opening, play: Option<&Play>) -> Result<(), Diagnostic> {
        let _grace = Grace::hold();
        let (record, is_survey) =
            (play.and_then(|play| play.options.record.clone()), matches!(opening, Opening::Survey));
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
        let photo = arguments.screenshot.clone().map(|file| Opening::Photo(Photo { file, at }));
        // A photo plays its last second, so that there is smoke in it.
        playback.seek(Tick(ticks(if photo.is_some() { at - 1.0 } else { at })))?;
        open(playback, photo.unwrap_or(Opening::Play), None)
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
        if arguments.players > 1 {
            return open(Feed::shared(&setup, arguments.players.into())?, opening, Some(arguments));
        }
        open(Session::start(setup, Options { player: live, hot_reload: live })?, opening, Some(arguments))
    }

    pub fn survey(setup: Setup) -> Result<(), Diagnostic> {
        open(Session::start(setup, Options { player: false, hot_reload: true })?, Opening::Survey, None)
    }
}

#[cfg(not(feature = "client"))]
mod window {
    use super::{Diagnostic, Hello, Play, Playback, Replay, Setup, SocketAddr};

    pub fn has_display() -> bool {
        false
    }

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

    pub fn replay(_: Playback, _: &Replay) -> Result<(), Diagnostic> {
        title()
    }

    pub fn join(_: SocketAddr, _: Hello) -> Result<(), Diagnostic> {
        title()
    }

    pub fn survey(_: Setup) -> Result<(), Diagnostic> {
        title()
    }
}
