//! The shipped campaign and school can be finished, and not by doing nothing.

use bjs_arena::content::{Difficulty, Driver, Overrides};
use bjs_arena::missions::{Course, Listed};
use bjs_arena::session::{MatchResult, Options, Session};

use crate::folder::{Folder, assert_says, checkout, files_under};
use crate::scene::thinking;

/// A mission that is not won on one of this many seeds is taken to be out of reach.
const TRIES: u64 = 8;

fn play(mission: &Listed, overrides: &Overrides, players: usize) -> MatchResult {
    let setup = mission.setup(overrides).unwrap().for_players(players).unwrap();
    let mut session = Session::start(setup, Options::default()).unwrap();
    while !session.snapshot().is_over() {
        session.step();
    }
    let result = session.result();
    assert!(
        result.tanks.iter().all(|tank| tank.script_errors == 0),
        "{}: {:?}",
        mission.name(),
        session.take_notices()
    );
    assert!(!result.verdict.as_ref().unwrap().reason.contains("referee"), "{}: {:?}", mission.name(), result.verdict);
    assert_eq!(session.snapshot().board.medals.len(), 3, "{}", mission.name());
    result
}

fn wins_on_easy(mission: &Listed, players: usize) -> bool {
    let terms = |seed| Overrides {
        seed: Some(seed),
        difficulty: Some(Difficulty::Easy),
        bot: Some("campaigner".into()),
        ..Overrides::default()
    };
    (1..=TRIES).any(|seed| play(mission, &terms(seed), players).verdict.unwrap().passed)
}

#[test]
fn every_shipped_mission_is_listed_with_a_title_a_line_and_a_key_of_its_own() {
    for (course, folder) in [(Course::Campaign, "campaign"), (Course::School, "lessons")] {
        let missions = course.missions();
        assert!(missions.len() >= 15);
        assert_eq!(missions.len(), files_under(&checkout("assets/missions").join(folder), "ron").len());
        for mission in missions {
            assert!(!mission.title().is_empty() && mission.file.about.is_some(), "{}", mission.name());
            assert_eq!(missions.iter().filter(|other| other.key() == mission.key()).count(), 1);
            assert_eq!(
                mission.file.lesson.as_ref().is_some_and(|lesson| !lesson.hints.is_empty()),
                course == Course::School
            );
            assert!(mission.file.tanks.iter().any(|entry| entry.driver == Driver::Human));
        }
    }
}

#[test]
fn a_bot_in_the_players_seat_wins_every_mission_of_the_campaign() {
    for mission in Course::Campaign.missions() {
        assert!(wins_on_easy(mission, 1), "{}", mission.name());
    }
}

#[test]
fn two_bots_side_by_side_win_every_mission_of_the_campaign() {
    for mission in Course::Campaign.missions() {
        assert!(wins_on_easy(mission, 2), "{}", mission.name());
    }
}

#[test]
fn every_lesson_is_passed_by_its_solution() {
    let folder = Folder::new();
    for lesson in Course::School.missions() {
        let name = lesson.name();
        let ran =
            folder.write("mine.lua", &*lesson.solution().unwrap().text).bjs(&format!("test {name} --bot mine.lua"));
        assert_eq!(ran.status, Some(0), "{name}: {}{}", ran.out, ran.err);
    }
}

#[test]
fn no_lesson_is_passed_by_its_starting_script_an_empty_one_a_shipped_brain_or_by_requiring_its_solution() {
    let folder = Folder::new();
    folder.write("empty.lua", thinking(""));
    for lesson in Course::School.missions() {
        let name = lesson.name();
        folder.bjs(&format!("school {name} --bot {name}.lua")).succeeded();
        let ran = folder.bjs(&format!("test {name} --bot {name}.lua"));
        assert!(ran.status == Some(1) && !ran.err.contains("script error"), "{name}: {}{}", ran.out, ran.err);
        folder.bjs(&format!("test {name} --bot empty.lua --rounds 1")).refused(&["not passed"]);
        folder.write("sly.lua", format!("return require('solutions.{name}')"));
        for bot in ["sly.lua", "tactician"] {
            assert_says(&folder.bjs(&format!("test {name} --bot {bot} --rounds 1")).out, &["FAIL", "does not allow"]);
        }
    }
}
