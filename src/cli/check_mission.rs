//! `bjs check` on a mission or its referee: it is played for a while, because most slips show only when it runs.

use crate::bots::EntryKind;
use crate::content::{MatchFile, Overrides, Setup};
use crate::files::{Diagnostic, Kind, Library, Origin, Source};
use crate::session::{Notice, Session};
use crate::sim::ticks;

/// The most seconds that are played.
const TRIAL: f64 = 30.0;

/// Any other match passes.
pub fn check_mission(session: &mut Session) -> Result<(), Diagnostic> {
    if !session.setup().is_mission() {
        return Ok(());
    }
    session.setup().starting_script().transpose()?;
    for _ in 0..ticks(TRIAL) {
        session.step();
    }
    for notice in session.take_notices() {
        if let Notice::Logged { kind: EntryKind::Error(fault), .. } = notice {
            return Err(fault);
        }
    }
    Ok(())
}

/// The first mission beside `script` that names it as its referee.
pub fn mission_judged_by(script: &Origin) -> Option<Result<Setup, Diagnostic>> {
    let names_it = |source: &Source| {
        let referee = MatchFile::parse(source).ok().and_then(|file| file.referee);
        let library = Library::built_in().sealed(&source.origin);
        referee.is_some_and(|name| {
            library.find(Kind::MissionScript, &name).is_ok_and(|found| found.is_in_any_case(script))
        })
    };
    let files = script.folder().files().into_iter();
    let files = files.filter(|path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron")));
    let mission = files.filter_map(|path| Origin::Disk(path).read().ok()).find(names_it)?;
    Some(Setup::from_source(mission, &Overrides::default(), &Library::standard()))
}
