//! Maps and rules.

use bjs_arena::content::{Overrides, Setup};
use bjs_arena::files::{Library, Source};
use bjs_arena::session::{Options, Session};

use super::{fuzz, mangled, sample, with_extremes};

const MATCH: &str = r#"(map: "m", mode: MODE, time_limit: 2, tanks: [
    (driver: Script("hrp"), TEAM_A), (driver: Random, class: "heavy", count: 2, TEAM_B), (driver: Random, class: "scout", TEAM_A)])"#;

const LEVEL: &str = "type octile\nheight 6\nwidth 8\nmap\n........\n..@@....\n........\n.T....@.\n........\n@......W\n";

/// Whether it was played. A refusal must name a file, and a match must stay finite.
fn tries(mode: usize, rules: &str, (map_name, map): (&str, &str)) -> bool {
    let teams = if mode % 2 == 1 { ["team: \"a\"", "team: \"b\""] } else { ["", ""] };
    let mode = ["Deathmatch", "CaptureTheFlag", "LastTankStanding"][mode];
    let text = MATCH.replace("MODE", mode).replace("TEAM_A", teams[0]).replace("TEAM_B", teams[1]);
    let texts =
        [("match.ron", &*text), ("rules.ron", rules), (map_name, map)].map(|(name, text)| Source::new(name, text));
    let setup = Setup::from_texts(texts, &Overrides::default(), Library::built_in());
    let mut session = match setup.and_then(|setup| Session::start(setup, Options::default())) {
        Ok(session) => session,
        Err(fault) => {
            assert!(fault.file.is_some() && !fault.to_string().is_empty(), "{fault}");
            return false;
        }
    };
    while !session.snapshot().is_over() {
        session.step();
        crate::audit::numbers(&session).unwrap();
    }
    true
}

#[test]
fn a_map_with_extreme_numbers_is_refused_or_plays() {
    let rules = sample("assets/rules.ron");
    let maps = with_extremes(sample("tests/samples/version-1/map.ron"), 4);
    fuzz(80, (0..3usize, maps), |(mode, map)| tries(mode, &rules, ("map.ron", &map)));
}

#[test]
fn rules_with_extreme_numbers_are_refused_or_play() {
    let map = sample("tests/samples/version-1/map.ron");
    let rules = with_extremes(sample("assets/rules.ron"), 2);
    fuzz(100, (0..3usize, rules), |(mode, rules)| tries(mode, &rules, ("map.ron", &map)));
}

#[test]
fn a_mangled_map_is_refused_or_plays() {
    let rules = sample("assets/rules.ron");
    for (name, map) in [("map.ron", sample("tests/samples/version-1/map.ron")), ("level.map", LEVEL.to_owned())] {
        fuzz(300, mangled(map.into()), |map| tries(0, &rules, (name, &String::from_utf8_lossy(&map))));
    }
}
