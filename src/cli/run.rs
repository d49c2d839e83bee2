//! `bjs run`: a match without a window.

use std::time::{Duration, Instant};

use super::arguments::Run;
use super::{scoreboard, terminal};
use crate::bots::THINK_PERIOD;
use crate::files::text::printable;
use crate::files::{Diagnostic, ShutdownGuard};
use crate::net::Metronome;
use crate::replay::Recorder;
use crate::session::{Options, Session};

/// A real-time match that falls further behind than this, as after a suspend, does not catch up.
const LONGEST_LAG: Duration = Duration::from_secs(1);

pub fn run(arguments: &Run) -> Result<(), Diagnostic> {
    let started = Instant::now();
    let mut session = Session::start(
        arguments.options.load(&arguments.name)?,
        Options { player: false, hot_reload: arguments.realtime },
    )?;
    if let Some(folder) = session.script_folder().filter(|_| arguments.realtime) {
        terminal::log(format!("Watching {}", printable(&folder.to_string_lossy())));
    }
    let begin_recording =
        |session: &Session| arguments.options.record.as_ref().map(|path| Recorder::to_file(session, path)).transpose();
    let _guard = ShutdownGuard::hold();
    let mut recorder = begin_recording(&session)?;
    let mut recorded = Ok(());
    let mut metronome = Metronome::start(LONGEST_LAG);
    while !session.snapshot().is_over() && !ShutdownGuard::is_stopping() {
        if arguments.realtime {
            metronome.wait();
            session.poll_files(Instant::now());
            // A reload has started the match again.
            if session.snapshot().tick.0 == 0 {
                drop(recorder);
                recorder = begin_recording(&session)?;
            }
        }
        session.step();
        recorded = recorded.and(recorder.as_mut().map_or(Ok(()), |recorder| recorder.record(&session)));
        if arguments.realtime || session.snapshot().tick.0.is_multiple_of(THINK_PERIOD) {
            session.take_notices().iter().for_each(terminal::log);
        }
    }
    session.take_notices().iter().chain(&session.repeats()).for_each(terminal::log);
    let played = session.snapshot().tick.seconds();
    let took = started.elapsed().as_secs_f64();
    if !session.snapshot().is_over() {
        let finished = recorded.and(recorder.map_or(Ok(()), |mut recorder| recorder.finish(&session)));
        if let Err(fault) = finished {
            terminal::log(fault);
        }
        terminal::log(format!("Stopped at {played:.1} s, with no result"));
        return Ok(());
    }
    if !arguments.realtime {
        terminal::log(format!("Played {played:.1} s in {took:.2} s: {:.0} times real time", played / took));
    }
    scoreboard::print(&session.result(), arguments.json).and(recorded)
}
