//! A league for a class: a folder for each student, team modes, and the teacher's terms.

use crate::folder::{Folder, assert_says, read};
use crate::scene::thinking;

fn class(fields: &str) -> Folder {
    let folder = Folder::new();
    folder.write("l.ron", format!(r#"(folder: "class", maps: ["mini_arena"], rounds: 1, {fields})"#));
    folder
}

#[test]
fn each_students_folder_is_one_bot_with_modules_of_its_own_and_one_with_no_script_forfeits() {
    let folder = class("time_limit: 1, melee: 0");
    let with_a_helper = "assert(require('helper') == NAME) return function() end";
    folder
        .write("class/Žofie N/bot.lua", with_a_helper.replace("NAME", "1"))
        .write("class/Žofie N/helper.lua", "return 1");
    folder.write("class/ben/Main.lua", with_a_helper.replace("NAME", "2")).write("class/ben/helper.lua", "return 2");
    folder
        .write("class/cy/my tank.lua", thinking(""))
        .write("class/dee/notes.txt", "")
        .write("class/__MACOSX/._x.lua", "");
    let ran = folder.bjs("league l.ron").succeeded();
    assert_says(&ran.out, &["12 matches", "Žofie N", "ben", "cy", "dee"]);
    assert_eq!(ran.err.matches("forfeits").count(), 1, "{}", ran.err);
    assert_says(&ran.err, &["dee does not load", "dee/bot.lua"]);

    folder.write("class/loose.lua", thinking(""));
    assert_says(&folder.bjs("league l.ron").succeeded().out, &["2 matches", "loose", "Žofie N"]);
}

#[test]
fn in_a_team_mode_each_bot_is_a_team_and_its_row_is_that_teams_total() {
    let folder = class(r#"mode: TeamDeathmatch, team_size: 2, time_limit: 60, bots: ["hrp"]"#);
    folder.write("class/sitter/bot.lua", thinking("")).write("class/broken/bot.lua", "return ((");
    let out = folder.bjs("league l.ron --results r.jsonl --csv r.csv").succeeded().out;
    assert!(out.contains("6 matches") && out.lines().nth(3).unwrap().starts_with("hrp"), "{out}");
    let played = folder.lines("r.jsonl").into_iter().find(|line| line["ticks"] != 0).unwrap();
    let tanks = played["tanks"].as_array().unwrap();
    let score: i64 =
        tanks.iter().filter(|tank| tank["team"] == "hrp").map(|tank| tank["score"].as_i64().unwrap()).sum();
    assert!(
        tanks.len() == 4 && score > 0 && played["teams"][0]["name"] == "hrp" && played["teams"][0]["score"] == score
    );
    assert_says(&read(folder.path("r.csv")), &[&format!(",hrp,1,{score},")]);
    assert_eq!(folder.bjs("report r.jsonl").succeeded().out, out);
    class("team_size: 2").bjs("league l.ron").refused(&["l.ron:1", "has no teams"]);
}

#[test]
fn a_tournament_and_a_scoreboard_have_rows_for_teams() {
    let folder = Folder::new();
    let out = folder.bjs("tournament hold_the_zone --rounds 2 --time-limit 20").succeeded().out;
    let teams = out.split("\nTeam ").nth(1).unwrap();
    assert_says(teams, &["Win chance", "blue", "orange"]);
    assert_says(&folder.bjs("run hold_the_zone --time-limit 1").succeeded().out, &["\nTeam blue  "]);
}

#[test]
fn a_teacher_can_hide_names_forbid_the_shipped_brains_and_set_the_budget() {
    let terms =
        r#"mode: CaptureTheFlag, time_limit: 1, anonymous: true, shipped_brains: false, budget: 20000, bots: ["hrp"]"#;
    let folder = class(terms);
    let nosy = "require 'skills.shoot' ".to_owned()
        + &thinking("print(tank.name, tank.team, tank:allies()[1].name:sub(1, 4), select(2, bjs.budget()))");
    folder.write("class/nosy/bot.lua", nosy).write("class/sly/bot.lua", "return require('brains.tactician') {}");
    let ran = folder.bjs("league l.ron").succeeded();
    assert_says(&ran.err, &["does not allow `brains.tactician`", "sly does not load"]);
    assert_eq!(ran.err.matches("forfeits").count(), 1);
    assert_says(&folder.bjs("run l.ron --match 1").succeeded().err, &["nosy 1: Tank 4 team 2 Tank 20000"]);
}
