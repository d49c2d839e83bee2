//! Missions, what their referees ask for, and progress.

use bjs_arena::content::{Overrides, Setup};
use bjs_arena::files::{Diagnostic, Library};
use bjs_arena::missions::{Course, Progress, ProgressFile};
use bjs_arena::replay::{Recorder, Replay};
use bjs_arena::session::{Options, Session};
use proptest::prelude::*;
use proptest::sample::select;

use super::{fuzz, mangled, reworded, sample, with_extremes};
use crate::folder::Folder;

const MISSION: &str = r#"(title: "T", map: "flat.ron", referee: "m.lua", time_limit: 1, difficulty: Hard, featured: "Foe",
    options: {"waves": 2, "at": [3, 4]}, lesson: (brief: "Win.", hints: ["Shoot."], start: "m.lua"), tanks: [
    (driver: Human, at: (0, 20), facing: 90, life: 50, toughness: 2, modules: ["lib"], respawns: true),
    (name: "Foe", driver: Random, count: 2, at: (0, -20), toughness: 0.5, ammo: {"cannon": 3}, reserve: true)])"#;

/// `N` stands for a number and `S` for a text.
const CALLS: [&str; 18] = [
    "bring_in('Foe', N, N, N)",
    "bring_in('players')",
    "remove(S)",
    "place(S, N, N, N)",
    "set_life(S, N)",
    "set_armour(S, N)",
    "set_ammo(S, 'cannon', N)",
    "add_box('life', N, N)",
    "clear_boxes()",
    "goal(S, 'open', S)",
    "medal(S, true)",
    "mark('hold', N, N, N, S)",
    "mark_tanks('destroy', S, S)",
    "say(S, S, N)",
    "fail(S, N)",
    "settle(N, N)",
    "line_of_sight(N, N, N, N)",
    "is_open(N, N)",
];

const NUMBERS: [&str; 14] =
    ["0", "1", "-1", "3", "12.345", "-20", "39.9", "41", "5000", "1e-30", "2^31", "1e39", "-1/0", "0/0"];

const TEXTS: [&str; 8] =
    ["'players'", "'Foe'", "'Foe 2'", "1", "''", r"'\27[2J\n\0{Fire'", r"'\255\254'", "string.rep('ž', 400)"];

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("flat.ron", "(size: (80, 80), cell: 2, facet: 10, props: [Barrel(at: (3, 3)), Crate(at: (-20, 0))])");
    folder.write("m.ron", MISSION).write("m.lua", "return function(battle) battle:bring_in('Foe') end");
    folder
}

fn start(folder: &Folder) -> Result<Session, Diagnostic> {
    let setup = Setup::load(folder.path("m.ron").to_str().unwrap(), &Overrides::default(), &Library::built_in())?;
    Session::start(setup, Options { player: true, ..Options::default() })
}

/// For a second at most. Its replay must give the same result.
fn play(mut session: Session, folder: &Folder) -> Session {
    let path = folder.path("m.replay");
    let mut recorder = Recorder::to_file(&session, &path).unwrap();
    while !session.snapshot().is_over() && session.snapshot().tick.0 < 60 {
        session.step();
        recorder.record(&session).unwrap();
        crate::audit::numbers(&session).unwrap();
    }
    recorder.finish(&session).unwrap();
    assert_eq!(Replay::open(&path).unwrap().verify().unwrap().state_hash, session.result().state_hash);
    session
}

#[test]
fn a_changed_mission_is_refused_or_plays() {
    let folder = folder();
    let missions = prop_oneof![reworded(MISSION.into()), with_extremes(MISSION.into(), 2)];
    fuzz(400, missions, |mission| {
        let started =
            start(folder.write("m.ron", mission)).inspect_err(|fault| assert!(fault.file.is_some(), "{fault}"));
        started.map(|session| play(session, &folder)).is_ok()
    });
}

fn call() -> impl Strategy<Value = String> {
    let numbers = prop::collection::vec(select(&NUMBERS[..]), 4);
    let texts = prop::collection::vec(select(&TEXTS[..]), 2);
    (select(&CALLS[..]), numbers, texts).prop_map(|(call, numbers, texts)| {
        let call = texts.iter().fold(call.to_owned(), |call, text| call.replacen('S', text, 1));
        numbers.iter().fold(call, |call, number| call.replacen('N', number, 1))
    })
}

#[test]
fn whatever_a_referee_asks_for_is_refused_or_is_recorded_and_leaves_the_battle_sound() {
    let folder = folder();
    fuzz(120, prop::collection::vec((0..4, call()), 1..16), |calls| {
        let line =
            |(look, call): &(i32, String)| format!("if look >= {look} then pcall(function() battle:{call} end) end\n");
        let lines: String = calls.iter().map(line).collect();
        folder.write("m.lua", format!("return function(battle) local look = battle.time * 10\n{lines}end"));
        let session = play(start(&folder).unwrap(), &folder);
        let reason = session.result().verdict.unwrap().reason;
        assert!(!reason.contains(char::is_control), "{reason:?}");
        reason == "Time ran out."
    });
}

#[test]
fn a_changed_progress_file_loses_nothing_that_its_spare_holds() {
    let whole = sample("tests/samples/progress-1.ron");
    let changed = prop_oneof![mangled(whole.clone().into()), reworded(whole.clone()).prop_map(Vec::from)];
    fuzz(200, changed, |bytes| {
        let folder = Folder::new();
        let file = ProgressFile { folder: folder.write("progress.spare.ron", &whole).path("") };
        let (before, _) = file.read();
        folder.write("progress.ron", &bytes);
        let (_, faults) = file.read();
        let saved = file.add(&Progress::of_lesson(&Course::School.missions()[1]));
        if !faults.is_empty() {
            let kept_as = if saved.is_ok() { "progress.damaged-1.ron" } else { "progress.ron" };
            assert_eq!(std::fs::read(folder.path(kept_as)).unwrap(), bytes);
        }
        let (after, _) = file.read();
        let mut both = after.clone();
        both.merge(&before);
        assert_eq!(both, after);
        faults.is_empty()
    });
}
