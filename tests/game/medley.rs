//! Numbered matches that between them put every shipped bot in every class, on every map, in every mode.
//! The soak benchmark uses it too.

use bjs_arena::content::{Mode, Overrides, Setup};
use bjs_arena::files::{Kind, Library, Origin, Source};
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
    let mut session = Session::start(setup, Options::default()).unwrap();
    let mut audit = Audit::new(&session);
    let blame = |fault: String| format!("match {number}, {fault}");
    while !session.snapshot().is_over() {
        audit.step(&mut session).map_err(blame)?;
    }
    if session.result().tanks.iter().any(|tank| tank.script_errors > 0) {
        Err(blame(format!("{:?}", session.take_notices())))
    } else {
        Ok(session)
    }
}
