//! `bjs check` agrees with what `run` and `league` will do.

use bjs_arena::content::{RonKind, sniff};
use bjs_arena::files::Source;

use crate::folder::{Folder, assert_says, checkout, read};

const GOOD: &str = "return function(tank) tank:drive(require('helper'), 0) end";

#[test]
fn a_folder_fails_for_each_bot_that_fails_alone_and_not_for_a_module() {
    let folder = Folder::new();
    folder.write("class/good.lua", GOOD).write("class/helper.lua", "return 1").bjs("check class").succeeded();
    for (file, bad) in [
        ("class/bad.lua", "return function(tank) tank:drive() end"),
        ("class/bad.lua", "function think(tank) end"),
        ("class/ann/bad.lua", "return function(tank) tank:drive() end"),
    ] {
        folder.write(file, bad).bjs(&format!("check {file}")).refused(&["bad.lua:1"]);
        folder.bjs("check class").refused(&["bad.lua:1", "1 of 3"]);
        std::fs::remove_file(folder.path(file)).unwrap();
    }
}

#[test]
fn a_bot_is_tried_with_an_enemy_in_sight_and_with_none() {
    let folder = Folder::new();
    folder.write("bot.lua", "return function(tank) tank:go_to(tank:enemies()[1].x, 0) end");
    folder.bjs("check bot.lua").refused(&["bot.lua:1", "no enemy is near"]);
    folder.write("bot.lua", "return function(tank) if tank:enemies()[1] and tank.time > 2 then tank:shoot() end end");
    folder.bjs("check bot.lua").refused(&["bot.lua:1", "shoot"]);
}

#[test]
fn a_bot_is_tried_in_a_fight_too() {
    let folder = Folder::new();
    for slip in [
        "for _, hit in ipairs(tank:events('hit')) do print(hit.damge + 1) end",
        "for _, death in ipairs(tank:events('death')) do tank:sulk() end",
        "for _, enemy in ipairs(tank:enemies()) do if enemy.life < 10 then tank:fire() end end",
    ] {
        folder.write("bot.lua", format!("return function(tank) {slip} end"));
        folder.bjs("check bot.lua").refused(&["bot.lua:1"]);
    }
}

#[test]
fn a_librarys_files_are_loaded_as_a_bot_would_load_them() {
    let folder = Folder::new();
    folder
        .write("class/bot.lua", "local geo, own = require('geo'), require('lib.own') return function() end")
        .write("class/geo/init.lua", "return require((...) .. '.vec')")
        .write("class/geo/vec.lua", "return {}")
        .write("class/geo/shapes/line.lua", "local vec = require('geo.vec') return function(a) return a.y.z end")
        .write("class/geo/files.lua", "return _G.package.config")
        .write("class/lib/own.lua", "return require('lib.other')")
        .write("class/lib/other.lua", "return {}");
    assert_says(&folder.bjs("check class class/lib/own.lua").succeeded().err, &["files.lua:1", "no `package`"]);
    folder.write("class/geo/shapes/line.lua", "\nreturn 1 + nil").bjs("check class").refused(&["line.lua:2", "1 of 7"]);
}

#[test]
fn a_module_that_a_league_would_take_for_a_bot_is_named() {
    let folder = Folder::new();
    let said = folder.write("class/good.lua", GOOD).write("class/helper.lua", "return 1").bjs("check class").err;
    assert_says(&said, &["helper.lua", "would take this module for a bot"]);
}

#[test]
fn a_bot_for_teams_has_a_team_mate_and_a_slip_in_a_mode_is_found() {
    let folder = Folder::new();
    folder.write("bot.lua", "return function(tank) tank.memory.post = tank.memory.post or tank:allies()[1].x end");
    assert_says(&folder.bjs("check bot.lua").succeeded().err, &["team deathmatch"]);
    folder.write("bot.lua", "return function(tank) if tank:flags() then tank:shoot() end end");
    folder.bjs("check bot.lua").refused(&["bot.lua:1", "shoot"]);
}

#[test]
fn a_bot_for_one_mode_is_judged_in_that_mode() {
    let folder = Folder::new();
    let bot = "return function(tank) local _, theirs = tank:flags()\ntank:go_to(theirs.x, theirs.z)\nend";
    assert_says(
        &folder.write("bot.lua", bot).bjs("check bot.lua").succeeded().err,
        &["capture the flag", "fails in a deathmatch"],
    );
    folder.write("bot.lua", bot.replace("\nend", "\ntank:shoot() end")).bjs("check bot.lua").refused(&["bot.lua:3"]);
}

#[test]
fn bases_that_coincide_and_an_obstacle_off_the_map_do_not_pass() {
    let folder = Folder::new();
    folder
        .write("a.ron", "(size: (80, 80),\nbases: [(5, 5), (5, 5)])")
        .bjs("check a.ron")
        .refused(&["a.ron:2", "apart"]);
    let rocks = "(size: (80, 80), obstacles: [Rock(at: (40, 0), radius: 2, height: 2),\nRock(at: (0, 400), radius: 2, height: 2)])";
    folder.write("a.ron", rocks).bjs("check a.ron").refused(&["a.ron:2", "off the map"]);
}

#[test]
fn a_copy_that_is_out_of_date_is_named_and_a_fresh_one_is_not() {
    let folder = Folder::new();
    folder.bjs("init mine").succeeded();
    assert!(!folder.bjs("check mine/assets/rules.ron mine/ai_scripts/lib").succeeded().err.contains("out of date"));
    folder.write("mine/assets/rules.ron", read(checkout("tests/samples/released-rules.ron")).replace('\n', "\r\n"));
    folder.write("mine/ai_scripts/lib/wording.lua", read(checkout("ai_scripts/lib/wording.lua")) + "-- mine");
    let said = folder.bjs("check mine/assets/rules.ron mine/ai_scripts/lib").succeeded().err;
    assert_says(&said, &["rules.ron: this copy is out of date", "wording.lua: this copy differs"]);
}

#[test]
fn a_rules_file_holds_only_what_it_changes_and_a_replay_holds_them_all() {
    let folder = Folder::new();
    let one_surface = r##"surfaces: [(name: "grass", colour: "#00ff00", grip: 1, speed: 0.5)]"##;
    folder
        .write("assets/rules.ron", format!("(skills: (hard: (reaction: 2)), {one_surface})"))
        .bjs("check assets")
        .succeeded();
    folder
        .write("flat.ron", "(size: (80, 80))")
        .write("m.ron", r#"(map: "flat.ron", time_limit: 1, tanks: [(driver: Random)])"#);
    folder.bjs("run m.ron --record r").succeeded();
    let replay = bjs_arena::replay::Replay::open(&folder.path("r")).unwrap();
    let rules = &replay.setup.rules;
    let text = &replay.setup.rules_source.text;
    let hard = rules.skill(bjs_arena::content::Skill::Hard);
    assert!(hard.reaction == 2.0 && hard.aim_error > 0.0 && rules.surfaces.len() == 1 && rules.classes.len() == 5);
    assert_says(text, &["gravity", "cannon"]);
    folder
        .write("assets/rules.ron", "(\nscoring: (kil: 2))")
        .bjs("run m.ron")
        .refused(&["rules.ron:2", "did you mean `kill`"]);
}

#[test]
fn an_error_is_not_lost_among_what_a_script_prints() {
    let folder = Folder::new();
    let script = "local n = 0 return function() n = n + 1 for i = 1, 5 do print(n, i) end assert(n ~= 50, 'boom') end";
    folder.write("bot.lua", script).bjs("check bot.lua").refused(&["bot.lua:1", "boom"]);
    folder.write("m.ron", r#"(map: "mini_arena", time_limit: 20, tanks: [(driver: Script("bot.lua"))])"#);
    assert_says(&folder.bjs("tournament m.ron --rounds 2").succeeded().err, &["boom"]);
}

#[test]
fn any_one_section_of_the_rules_is_known_for_rules() {
    let rules = read(checkout("assets/rules.ron"));
    let sections = rules.lines().filter_map(|line| Some(line.strip_prefix("    ")?.split_once(':')?.0));
    let sections: Vec<_> = sections.filter(|name| !name.starts_with([' ', '/']) && *name != "version").collect();
    assert!(sections.len() >= 20);
    for section in sections {
        assert_eq!(sniff(&Source::new("mine.ron", &format!("({section}: ())"))), RonKind::Rules, "{section}");
    }
}

#[test]
fn a_new_library_that_fails_on_a_released_copy_names_that_copy() {
    let folder = Folder::new();
    folder.write("ai_scripts/lib/wording.lua", read(checkout("tests/samples/released-wording.lua.txt")));
    folder.write("bot.lua", "return require('lib.goap').goal 'win' { wants = { won = true } }");
    folder.bjs("check bot.lua").refused(&["out-of-date ai_scripts/lib/wording.lua"]);
}
