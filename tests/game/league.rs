//! `bjs league`: its matches, its ratings, and what it writes.

use serde_json::Value;

use crate::folder::{Folder, assert_says, read};

const SITTER: &str = "return function() end";

fn league(bots: &str, rest: &str) -> Folder {
    let folder = Folder::new();
    folder.write("l.ron", format!("(\n bots: [{bots}],\n maps: [\"mini_arena\"], {rest})"));
    folder
}

/// The bots of a printed table, from the top.
fn order(out: &str) -> Vec<&str> {
    out.lines().skip(3).take_while(|line| !line.is_empty()).filter_map(|line| line.split("  ").next()).collect()
}

#[test]
fn the_better_bot_is_rated_higher_and_each_rows_command_plays_its_match() {
    let folder =
        league(r#""sitter.lua", "hrp", (driver: Idle, class: "scout", name: "Duck")"#, "time_limit: 40, rounds: 2");
    let ran = folder.write("sitter.lua", SITTER).bjs("league l.ron --results r.jsonl").succeeded();
    assert_eq!(order(&ran.out)[0], "hrp");
    assert_says(&ran.out, &["l, 18 matches", "Rating", "±"]);
    let lines = folder.lines("r.jsonl");
    for line in [&lines[1], &lines[17]] {
        let again = folder.result(line["league"]["command"].as_str().unwrap().strip_prefix("bjs play ").unwrap());
        assert_eq!((&again["state_hash"], &again["tanks"]), (&line["state_hash"], &line["tanks"]));
    }
    let bots = lines
        .iter()
        .flat_map(|line| line["league"]["bots"].as_array().unwrap().iter().zip(line["tanks"].as_array().unwrap()));
    for (bot, tank) in bots {
        assert_eq!(tank["deaths"], bot["died_at"].as_array().unwrap().len());
        let seconds: u64 = bot["states"].as_object().unwrap().values().filter_map(Value::as_u64).sum();
        assert!(seconds <= 40 && (seconds == 40 || tank["deaths"] != 0));
    }
    folder.bjs("run l.ron --match 19").refused(&["1 to 18"]);
}

#[test]
fn a_bot_that_does_not_load_forfeits_and_the_league_goes_on() {
    let folder = Folder::new();
    folder.write("my bots/a.lua", SITTER).write("my bots/b.lua", SITTER).write("my bots/broken.lua", "return ((");
    folder.write("my bots/endless.lua", "while true do end").write("my bots/notes.txt", "");
    let output = folder.command("league --results r.jsonl --csv r.csv --html r.html").arg("my bots").output().unwrap();
    let ran = crate::folder::Ran::of(output).succeeded();
    assert_says(&ran.err, &["broken.lua:1", "broken does not load, and forfeits", "endless does not load"]);
    assert_says(&ran.out, &["bjs play \"my bots\" --match 1"]);
    let mut best = order(&ran.out)[..2].to_vec();
    best.sort_unstable();
    assert_eq!(best, ["a", "b"]);
    let melee = folder.lines("r.jsonl").pop().unwrap();
    assert_eq!((melee["league"]["bots"].as_array().unwrap().len(), melee["tanks"].as_array().unwrap().len()), (4, 2));
    assert_says(&read(folder.path("r.csv")), &["\n3,duel,mini_arena,1,1,a,1,", "broken,2,,,,,,,,,"]);
}

#[test]
fn names_and_states_stay_text_in_the_terminal_the_sheet_and_the_page() {
    let bots = r#"(name: "=1+2,\"x\"", driver: Script("odd.lua")), (name: "<script>\u{1b}[2J", driver: Random)"#;
    let folder = league(bots, "time_limit: 5, rounds: 1");
    folder.write("odd.lua", "return { kind = 'state', name = '<img src=x>', active = true, tick = function() end }");
    let ran = folder.bjs("league l.ron --csv r.csv --html r.html").succeeded();
    let sheet = read(folder.path("r.csv"));
    let page = read(folder.path("r.html"));
    assert!([&ran.out, &sheet, &page].iter().all(|text| !text.contains('\u{1b}')));
    assert_says(&sheet, &[r#","'=1+2,""x""","#, "bjs play l.ron --match 2"]);
    assert_says(
        &page,
        &[
            "&lt;script&gt;",
            "&lt;img src=x&gt; 100%",
            "Head to head",
            "data:image/png;base64,",
            "bjs play l.ron --match 2",
        ],
    );
    assert!(["<script", "<img", "http:", "https:", "<link"].iter().all(|text| !page.contains(text)));
}

#[test]
fn a_faulty_league_is_refused_at_its_line() {
    for (bots, rest, words) in [
        (r#""hrp""#, "", ["l.ron:2", "from 2 to"]),
        (r#""hrp", "HRP""#, "", ["l.ron:2", "two bots are called"]),
        (r#""hrp", (driver: Human)"#, "", ["l.ron:2", "for bots"]),
        (r#""hrp", (driver: Random, class: "hevy")"#, "", ["l.ron:2", "did you mean `heavy`"]),
        (r#""hrp", (driver: Random, skil: Hard)"#, "", ["l.ron:2", "did you mean `skill`"]),
        (r#""hrp", "fsm""#, "melee: 2", ["l.ron:3", "`melee` must be"]),
        (r#""hrp", "fsm""#, "duels: false", ["l.ron:3", "three bots"]),
        (r#""hrp", "fsm""#, r#"folder: "none""#, ["l.ron:3", "no .lua file"]),
        (r#""hrp", "fsm""#, "version: 2", ["l.ron:3", "version 2"]),
    ] {
        let folder = league(bots, rest);
        for command in ["league", "check"] {
            folder.bjs(&format!("{command} l.ron")).refused(&words);
        }
    }
}

#[test]
fn a_report_offers_a_match_that_was_played_and_tells_of_an_unfinished_league() {
    let folder = league(r#""broken.lua", "starter", (driver: Idle)"#, "time_limit: 1, rounds: 1, melee: 0");
    let ran = folder.write("broken.lua", "return ((").bjs("league l.ron --results r.jsonl").succeeded();
    folder.result(ran.out.split("bjs play ").nth(1).unwrap());
    folder.write("part.jsonl", read(folder.path("r.jsonl")).split_inclusive('\n').take(3).collect::<String>());
    assert_says(&folder.bjs("report part.jsonl").succeeded().err, &["has not finished"]);
}

#[test]
fn bots_that_are_the_same_are_rated_alike_in_one_large_melee() {
    let folder = Folder::new();
    let bots: String = (0..18).map(|number| format!(r#"(name: "b{number}", driver: Random),"#)).collect();
    let league =
        format!(r#"(bots: [{bots}], maps: ["mini_arena"], duels: false, melee: 18, rounds: 1, time_limit: 15)"#);
    let table = folder.write("l.ron", league).bjs("league l.ron").succeeded().out;
    let rows: Vec<Vec<&str>> =
        table.lines().filter(|line| line.contains('±')).map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(rows.len(), 18);
    for row in rows {
        let [rating, uncertainty] = [1, 3].map(|column| row[column].parse::<f64>().unwrap());
        assert!((rating - 25.0).abs() < 2.0 * uncertainty && (0.5..3.0).contains(&uncertainty), "{table}");
    }
}
