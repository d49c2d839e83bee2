//! Scripts that learn over a series of matches.

use crate::folder::{Folder, assert_says, read};

/// It hunts in every second match, if it can count them.
const COUNTER: &str = "local store = bjs.store
store.played = store.played or 0
bjs.on_end(function(tank, ending)
  store.played = store.played + 1
  print('ended', tank.id, ending.place, ending.won, ending.lost)
end)
return function(tank)
  if store.played % 2 == 1 then tank:aim_at_tank(2) tank:fire() end
end";

fn range(script: &str) -> Folder {
    let folder = Folder::new();
    let tanks =
        r#"(driver: Script("s.lua"), at: (0, 0)), (driver: Idle, at: (0, -14), facing: 90, life: 1, armour: 0)"#;
    folder
        .write("flat.ron", "(size: (100, 100), cell: 4, facet: 10)")
        .write("m.ron", format!(r#"(map: "flat.ron", time_limit: 4, tanks: [{tanks}])"#))
        .write("s.lua", script);
    folder
}

fn has_fired(folder: &Folder, results: &str) -> Vec<bool> {
    folder.lines(results).iter().map(|result| result["tanks"][0]["shots"] != 0).collect()
}

#[test]
fn a_script_is_told_once_how_the_match_ended() {
    let told = |script: &str| {
        let log = range(script).bjs("run m.ron").succeeded().err;
        let lines: Vec<_> = log.lines().filter_map(|line| line.split_once("ended")).collect();
        assert_eq!(lines.len(), 1, "{log}");
        lines[0].1.split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(told(COUNTER), "1 1 false false");
    assert_eq!(told(&COUNTER.replace("or 0", "or 1")), "1 1 true false");
}

#[test]
fn an_ending_that_never_returns_is_the_scripts_own_error() {
    let result = range("bjs.on_end(function() while true do end end) return function() end").result("m.ron");
    assert_eq!(result["tanks"][0]["script_errors"], 1);
}

#[test]
fn only_a_series_that_asks_keeps_the_store() {
    let folder = range(COUNTER);
    folder.bjs("tournament m.ron --rounds 4 --results plain.jsonl").succeeded();
    folder.bjs("tournament m.ron --rounds 4 --results learnt.jsonl --learn").succeeded();
    assert_eq!(has_fired(&folder, "plain.jsonl"), [false; 4]);
    assert_eq!(has_fired(&folder, "learnt.jsonl"), [false, true, false, true]);
    folder.bjs("tournament m.ron --rounds 5 --results plain.jsonl --learn").refused(&["plain.jsonl"]);
}

#[test]
fn a_series_that_is_carried_on_has_learnt_the_same() {
    let folder = range(COUNTER);
    for (rounds, file) in [(4, "whole"), (1, "parts"), (4, "parts")] {
        folder.bjs(&format!("tournament m.ron --rounds {rounds} --results {file}.jsonl --learn")).succeeded();
    }
    assert_eq!(read(folder.path("parts.jsonl")), read(folder.path("whole.jsonl")));
}

#[test]
fn a_store_that_cannot_be_kept_is_named() {
    for filling in ["bjs.store.f = print", "for i = 1, 10001 do bjs.store[i] = i end", "bjs.store = 3"] {
        let folder = range(&format!("{filling} return function() end"));
        assert_says(&folder.bjs("tournament m.ron --rounds 2 --learn").err, &["s.lua", "`bjs.store`"]);
    }
}

#[test]
fn a_store_that_keeps_its_script_from_loading_does_not_end_the_series() {
    let folder = range("assert(not bjs.store.spoilt) bjs.store.spoilt = true return function() end");
    let ran = folder.bjs("tournament m.ron --rounds 3 --learn --results r.jsonl").succeeded();
    let errors: Vec<_> =
        folder.lines("r.jsonl").iter().map(|round| round["tanks"][0]["script_errors"].clone()).collect();
    assert_eq!(errors, [0, 1, 1]);
    assert_says(&ran.err, &["s.lua:1"]);
}

#[test]
fn the_learner_plays_within_half_the_usual_budget() {
    let folder = Folder::new();
    let tanks = r#"(driver: Script("learner"), count: 2), (driver: Script("fsm"))"#;
    folder.write("m.ron", format!(r#"(map: "mini_arena", time_limit: 40, budget: 50000, tanks: [{tanks}])"#));
    let result = folder.result("m.ron");
    for tank in &result["tanks"].as_array().unwrap()[..2] {
        assert!(tank["script_errors"] == 0 && tank["hits"].as_u64() > Some(0), "{tank}");
    }
}
