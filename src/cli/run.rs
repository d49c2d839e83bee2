//! `bjs run`: a match without a window.

use std::time::{Duration, Instant};

use super::arguments::Run;
use super::timeline::Timeline;
use super::{scoreboard, terminal};
use crate::bots::THINK_PERIOD;
use crate::files::text::printable;
use crate::files::{Diagnostic, ShutdownGuard};
use crate::lab::Jobs;
use crate::net::Metronome;
use crate::replay::{EventLog, Recorder};
use crate::session::{Options, Session};

/// A real-time match that falls further behind than this, as after a suspend, does not catch up.
const LONGEST_LAG: Duration = Duration::from_secs(1);

pub fn run(arguments: &Run) -> Result<(), Diagnostic> {
    Jobs::new(arguments.jobs)?.run(|| play(arguments))
}

fn play(arguments: &Run) -> Result<(), Diagnostic> {
    let started = Instant::now();
    let mut session = Session::start(
        arguments.options.load(&arguments.name)?,
        if arguments.realtime { Options::WATCH } else { Options::default() },
    )?;
    if let Some(folder) = session.script_folder().filter(|_| arguments.realtime) {
        terminal::log(format!("Watching {}", printable(&folder.to_string_lossy())));
    }

    let _guard = ShutdownGuard::hold();
    let mut outputs = Outputs::begin(arguments, &session)?;
    let timeline = arguments.timeline.as_ref().map(|name| Timeline::of(name, &session, arguments.json));
    let mut timeline = timeline.transpose()?;
    let mut metronome = Metronome::start(LONGEST_LAG);
    while !session.snapshot().is_over() && !ShutdownGuard::is_stopping() {
        if arguments.realtime {
            metronome.wait();
            session.poll_files(Instant::now());
            // A reload has started the match again.
            if session.snapshot().tick.0 == 0 {
                timeline.iter_mut().for_each(Timeline::rewind);
                drop(outputs);
                outputs = Outputs::begin(arguments, &session)?;
            }
        }
        session.step();
        outputs.record(&session);
        timeline.iter_mut().try_for_each(|timeline| timeline.follow(&session))?;
        if arguments.realtime || session.snapshot().tick.0.is_multiple_of(THINK_PERIOD) {
            session.take_notices().iter().for_each(terminal::log);
        }
    }
    session.take_notices().iter().chain(&session.repeats()).for_each(terminal::log);
    let played = session.snapshot().tick.seconds();
    let took = started.elapsed().as_secs_f64();
    let recorded = outputs.finish(&session);
    if !session.snapshot().is_over() {
        if let Err(fault) = recorded {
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

/// The files that are written as the match goes. A fault in one stops neither the other nor the match.
struct Outputs {
    recorder: Option<Recorder>,
    events: Option<EventLog>,
    fault: Option<Diagnostic>,
}

impl Outputs {
    fn begin(arguments: &Run, session: &Session) -> Result<Self, Diagnostic> {
        let recorder = arguments.options.record.as_ref().map(|path| Recorder::to_file(session, path));
        let events = arguments.events.as_ref().map(|path| EventLog::begin(path, session.setup(), session.snapshot()));
        Ok(Self { recorder: recorder.transpose()?, events: events.transpose()?, fault: None })
    }

    fn record(&mut self, session: &Session) {
        if let Some(Err(fault)) = self.recorder.as_mut().map(|recorder| recorder.record(session)) {
            self.fault.get_or_insert(fault);
        }
        if let Some(Err(fault)) = self.events.as_mut().map(|events| events.record(session)) {
            self.fault.get_or_insert(fault);
            self.events = None;
        }
    }

    fn finish(self, session: &Session) -> Result<(), Diagnostic> {
        let replay = self.recorder.map_or(Ok(()), |mut recorder| recorder.finish(session));
        let events = self.events.map_or(Ok(()), |mut events| events.write());
        self.fault.map_or(replay.and(events), Err)
    }
}
