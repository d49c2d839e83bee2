//! Numbered matches that between them put every shipped bot in every class, on every map, in every mode, and
//! numbered plays of the shipped missions.
//! The soak benchmark uses it too.

use bjs_arena::content::{Difficulty, Mode, Overrides, Setup};
use bjs_arena::files::{Kind, Library, Origin, Source};
use bjs_arena::missions::Course;
use bjs_arena::session::{Options, Session};

use crate::audit::Audit;

const CLASSES: [&str; 5] = ["scout", "medium", "heavy", "sniper", "rammer"];

/// The text of match `number`. The first 175 have every combination.
pub fn text(number: usize, seconds: u32) -> String {
    let library = Library::built_in();
    let maps = library.names(Kind::Map);
    let mode = Mode::ALL[number % Mode::ALL.len()];
    let scripts = library.names(Kind::TankScript).into_iter().map(|name| format!("Script({name:?})"));
    let entry = |(seat, driver): (usize, String)| {
        let class = CLASSES[(number / Mode::ALL.len() + seat) % CLASSES.len()];
        let skill = ["Easy", "Normal", "Hard"][(number / 2 + seat) % 3];
        let team = ["red", "blue"][(seat >> (number / 4 % 3)) % 2];
        let team = if mode.traits().has_teams { format!(", team: {team:?}") } else { String::new() };
        format!("(driver: {driver}, class: {class:?}, skill: {skill}{team}),\n")
    };
    let tanks: String = scripts.chain(["Random".to_owned()]).enumerate().map(entry).collect();
    let map = &maps[number % maps.len()];
    format!("(map: {map:?}, mode: {mode:?}, seed: {number}, time_limit: {seconds}, tanks: [\n{tanks}])")
}

/// Plays it under audit, and returns it as it ended. No script may fail.
pub fn play(number: usize, seconds: u32) -> Result<Session, String> {
    let source = Source { origin: Origin::BuiltIn("medley.ron".into()), text: text(number, seconds).into() };
    let setup = Setup::from_source(source, &Overrides::default(), &Library::built_in()).unwrap();
    audited(setup).map_err(|fault| format!("match {number}, {fault}"))
}

/// Plays a shipped mission with a bot that can win it, for `seconds` at most. The first 102 have each on each difficulty.
pub fn play_mission(number: usize, seconds: u32) -> Result<Session, String> {
    let missions: Vec<_> = [Course::Campaign, Course::School].into_iter().flat_map(Course::missions).collect();
    let mission = missions[number % missions.len()];
    let difficulty = [Difficulty::Normal, Difficulty::Hard, Difficulty::Easy][number / missions.len() % 3];
    let overrides = Overrides {
        seed: Some(number as u64),
        time_limit: Some(mission.file.time_limit.min(seconds.into())),
        difficulty: Some(difficulty),
        bot: Some("campaigner".to_owned()),
        ..Overrides::default()
    };
    let mut setup = Setup::load(&mission.name(), &overrides, &Library::built_in()).unwrap();
    if let Ok(solution) = mission.solution() {
        setup.library = setup.library.standing_in("campaigner", solution);
    }
    audited(setup).map_err(|fault| format!("mission {number}, {}, {fault}", mission.name()))
}

fn audited(setup: Setup) -> Result<Session, String> {
    let mut session = Session::start(setup, Options::default()).unwrap();
    let mut audit = Audit::new(&session);
    while !session.snapshot().is_over() {
        audit.step(&mut session)?;
    }
    let referee_errors = session.referee().map_or(0, |referee| referee.script.errors());
    if referee_errors > 0 || session.result().tanks.iter().any(|tank| tank.script_errors > 0) {
        return Err(format!("{:?}", session.take_notices()));
    }
    Ok(session)
}
