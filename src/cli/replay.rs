//! `bjs replay`: showing a replay, or verifying it.

use super::{arguments, play, scoreboard, terminal};
use crate::files::Diagnostic;
use crate::files::text::printable;
use crate::replay::{EventLog, Kept, Playback, Replay};
use crate::session::BUILD;

pub fn replay(arguments: &arguments::Replay) -> Result<(), Diagnostic> {
    let latest = || Kept::standard()?.latest();
    let none_kept =
        || Diagnostic::new("no match has been played in the window yet").with_help("name a file that `--record` wrote");
    let path = arguments.file.clone().or_else(latest).ok_or_else(none_kept)?;
    let replay = Replay::open(&path)?;
    let length = replay.length();
    if !replay.is_whole {
        let name = printable(&path.to_string_lossy());
        terminal::log(format!("warning: {name} is cut short, and plays up to the cut at {:.1} s", length.seconds()));
    }
    if let Some(path) = &arguments.events {
        EventLog::of_replay(&replay, path)?;
    }
    if !arguments.verify {
        return if arguments.events.is_some() { Ok(()) } else { play::replay(Playback::new(replay)?, arguments) };
    }
    let result = replay.verify()?;
    let other_build = if replay.build == BUILD {
        String::new()
    } else {
        format!(", though it was made by another build, {}", replay.build)
    };
    terminal::log(format!("All {} ticks are as they were recorded{other_build}", length.0));
    scoreboard::print(&result, arguments.json)
}
