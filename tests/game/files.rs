//! Finding and reading what users write, through the real program.

use crate::folder::{Folder, checkout, read};

const MATCH: &str = "// Zápas\n(\n  map: \"mini_arena\",\n  time_limit: 2,\n  tanks: [(name: \"Žofie\", driver: Script(\"bots/mine.lua\"))],\n)\n";
const SCRIPT: &str = "-- Žofie\nreturn function(tank)\n  tank:drive(1, 0)\nend\n";

#[test]
fn a_mistake_in_a_match_gets_its_file_line_and_cause() {
    for (line, words) in [
        (r#"tanks: [(driver: Random, clas: "heavy")]"#, "did you mean `class`?"),
        (r#"tanks: [(driver: Random, class: "hevy")]"#, "did you mean `heavy`?"),
        ("tanks: [(driver: Randon)]", "did you mean `Random`?"),
        ("tanks: [(driver: Random, skill: Hrad)]", "did you mean `Hard`?"),
        (r#"tanks: [(driver: Script("hpr"))]"#, "did you mean `hrp`?"),
        (r#"tanks: [(driver: Random, ammo: {"canon": 1})]"#, "did you mean `cannon`?"),
        (r#"tanks: [(name: "x")]"#, "`driver` is missing"),
        ("tanks: [(driver: Random, count: 0)]", "`count` must be from 1"),
        ("tanks: [(driver: Random, at: (500, 0))]", "off the map"),
        (r#"tanks: [(driver: Random, team: "red")]"#, "has no teams"),
        (r#"tanks: [(driver: "hrp")]"#, r#"`Script("hrp")`"#),
        ("tanks: [(driver: Idle, at: (0, 0)), (driver: Idle, at: (1, 0))]", "already starts at this place"),
        ("tanks: []", "`tanks` must have"),
        (r#"tanks: [(driver: Random, ammo: {"cannon": 1, "Cannon": 2})]"#, "`Cannon` is given twice"),
        ("seed: 1, Seed: 2, tanks: [(driver: Random)]", "`seed` is given twice"),
        ("tanks: [(driver: Script(“hrp”))]", "curly quote"),
        ("tanks:\u{a0}[(driver: Random)]", "invisible character"),
        ("\u{1b}[32mtanks: [(driver: Random)]", "colour code"),
        ("time_limit: NaN, tanks: [(driver: Random)]", "`time_limit` must be"),
        ("time_limit: -5, tanks: [(driver: Random)]", "`time_limit` must be"),
        ("seed: 1 tanks: []", "expected a comma"),
        ("version: 2, tanks: [(driver: Random)]", "format version 2"),
    ] {
        let folder = Folder::new();
        folder.write("bad.ron", format!("(\n  map: \"mini_arena\",\n  {line},\n)\n"));
        folder.bjs("run bad.ron").refused(&["bad.ron:3", words]);
        folder.bjs("check bad.ron").refused(&["bad.ron:3", words]);
    }
}

#[test]
fn a_mistake_in_the_rules_gets_its_line() {
    let folder = Folder::new();
    let rules = read(checkout("assets/rules.ron"));
    let line = rules.lines().position(|line| line.contains("gravity: 20")).unwrap() + 1;
    folder.write("assets/rules.ron", rules.replace("gravity: 20", "gravity: -20"));
    folder.bjs("run quick").refused(&[&format!("rules.ron:{line}"), "`gravity` must be from 1 to 60"]);
}

#[test]
fn a_misspelt_match_or_map_gets_the_nearest_name() {
    Folder::new().bjs("run quik").refused(&["did you mean `quick`?"]);
    Folder::new().bjs("run quick --map mini_areana").refused(&["did you mean `mini_arena`?"]);
}

#[test]
fn files_as_editors_save_them_give_the_result_of_the_clean_ones() {
    let result = |encode: fn(&str) -> Vec<u8>| {
        Folder::new().write("m.ron", encode(MATCH)).write("bots/mine.lua", encode(SCRIPT)).result("m.ron")
    };
    let clean = result(|text| text.into());
    assert!(clean["tanks"][0]["name"] == "Žofie" && clean["tanks"][0]["distance"].as_f64() > Some(10.0));
    assert_eq!(result(|text| format!("\u{feff}{text}").into()), clean);
    assert_eq!(result(|text| text.replace('\n', "\r\n").into()), clean);
    assert_eq!(result(|text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()), clean);
    assert_eq!(result(|text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()), clean);
}

#[test]
fn letter_case_spelling_and_slashes_change_nothing() {
    let play = |text: &str, map: &str, script: &str| {
        let folder = Folder::new();
        folder.write("m.ron", text).write("my maps/pit.ron", map).write("bots/mine.lua", script);
        let result = folder.write("bots/parts/fetch.lua", "return require('skills.collect')").result("m.ron");
        assert!(result["tanks"][0]["bonuses"] == 1 && result["tanks"][0]["script_errors"] == 0, "{result}");
        result["state_hash"].clone()
    };
    let clean = play(
        r#"(map: "my maps/pit.ron", mode: LastTankStanding, time_limit: 5, tanks: [
            (driver: Script("bots/mine.lua"), class: "heavy", skill: Hard, armour: 1, at: (0, 9)), (driver: Idle)])"#,
        r##"(size: (60, 60), obstacles: [Rock(at: (9, 9), radius: 1, height: 2, colour: "#aabbcc")],
            look: (rock: "#aabbcc"), bonuses: [(kind: "armour", at: (0, 0))])"##,
        "local fetch = require('parts.fetch')('armour')
         return function(tank) if tank.armour < 2 and tank.max_armour > 2 then fetch:tick(tank) end end",
    );
    let typed = play(
        r#"(Map: "My Maps\\Pit.RON", mode: lasttankstanding, TIME_LIMIT: 5, tanks: [
            (driver: script("BOTS\\Mine"), class: "Heavy", skill: HARD, Armor: 1, at: (0, 9)), (Driver: idle)])"#,
        r##"(size: (60, 60), obstacles: [rock(at: (9, 9), radius: 1, height: 2, color: "#AABBCC")],
            look: (rock: "#aabbcc"), bonuses: [(kind: "Armor", at: (0, 0))])"##,
        r"local fetch = require('Parts\\Fetch')('Armor')
         return function(tank) if tank.armor < 2 and tank.max_armor > 2 then fetch:tick(tank) end end",
    );
    assert_eq!(typed, clean);
}

#[test]
fn a_windows_path_may_have_single_backslashes() {
    for path in [r"bots\mine.lua", r"bots\new.lua", r"bots\tank.lua"] {
        let folder = Folder::new();
        folder.write("m.ron", MATCH.replace("bots/mine.lua", path)).write(&path.replace('\\', "/"), SCRIPT);
        assert!(folder.result("m.ron")["tanks"][0]["distance"].as_f64() > Some(10.0), "{path}");
    }
}

#[test]
fn paths_are_relative_to_the_match_file() {
    let folder = Folder::new();
    folder.write("far/away/m.ron", MATCH).write("far/away/bots/mine.lua", SCRIPT);
    assert_eq!(folder.result("far/away/m.ron")["tanks"][0]["driver"], "bots/mine.lua");
}

#[test]
fn a_shipped_name_is_found_in_any_letter_case_with_or_without_its_extension() {
    let folder = Folder::new();
    folder.write("m.ron", r#"(map: "Mini_Arena.RON", time_limit: 1, tanks: [(driver: Script("FSM.lua"))])"#);
    assert_eq!(folder.result("m.ron")["map"], "mini_arena");
    assert_eq!(folder.result("QUICK.ron --time-limit 1"), folder.result("quick --time-limit 1"));
}

#[test]
fn content_is_sought_beside_the_match_then_here_then_in_the_data_folder() {
    let folder = Folder::new();
    folder.write("beside/m.ron", r#"(map: "mini_arena", time_limit: 0.1, tanks: [(driver: Script("fsm"))])"#);
    for place in ["data/", "./", "beside/"] {
        folder
            .write(&format!("{place}ai_scripts/tanks/fsm.lua"), format!("return function() print('from {place}') end"));
        assert!(folder.bjs("run beside/m.ron").succeeded().err.contains(&format!("from {place}")), "{place}");
    }
}

#[test]
fn a_module_is_sought_beside_the_script_first() {
    let folder = Folder::new();
    folder.write("m.ron", MATCH).write("bots/mine.lua", "return require('parts.think')");
    for place in ["ai_scripts", "bots"] {
        folder.write(&format!("{place}/parts/think.lua"), format!("return function() print('from {place}') end"));
        assert!(folder.bjs("run m.ron").succeeded().err.contains(&format!("from {place}")), "{place}");
    }
}

#[test]
fn a_name_stays_text() {
    let folder = Folder::new();
    folder.write("m.ron", r#"(map: "mini_arena", time_limit: 1, tanks: [(name: "\u{1b}[2J\"x\n", driver: Random)])"#);
    assert!(!folder.bjs("run m.ron").succeeded().out.contains('\u{1b}'));
    assert_eq!(folder.result("m.ron")["tanks"][0]["name"], "\u{1b}[2J\"x\n");
}

#[test]
fn a_misspelt_name_that_lua_lets_pass_is_pointed_out() {
    let folder = Folder::new();
    let plan =
        "local can_attack, half = 1, 2\nLATER = 3\nlocal t = { when = can_atack, b = half, c = LATER, d = math }";
    folder.write("slip.lua", format!("{plan}\nreturn function() end"));
    let warnings = folder.bjs("check slip.lua").succeeded().err;
    assert_eq!(warnings, "warning: slip.lua:3: `can_atack` is never given a value: did you mean `can_attack`?\n");
    folder.write("field.lua", "return function(tank) return tank.x + tank.lfe end");
    folder.bjs("check field.lua").refused(&["field.lua:1", "`tank.lfe` is nil: did you mean `life`?"]);
    assert_eq!(folder.shell(r#""$BJS" init mine && "$BJS" check mine/ai_scripts/tanks"#).succeeded().err, "");
}

#[test]
fn a_file_of_the_wrong_kind_is_named_for_what_it_is() {
    let folder = Folder::new();
    folder.write("m.ron", MATCH).write("bots/mine.lua", SCRIPT).write("map.ron", "(size: (80, 80))");
    folder.write("l.ron", r#"(bots: ["fsm", "hrp"], time_limit: 1)"#);
    for (arguments, words) in [
        ("run map.ron", "this looks like a map, and a match is wanted"),
        ("run l.ron", "this looks like a league, and a match is wanted"),
        ("run bots/mine.lua", "this looks like a script, and a match is wanted"),
        ("run quick --map m.ron", "this looks like a match, and a map is wanted"),
        ("league m.ron", "this looks like a match, and a league is wanted"),
    ] {
        folder.bjs(arguments).refused(&[words]);
    }
}

#[test]
fn a_slip_in_the_notation_gets_advice() {
    for (text, words) in [
        ("# mine\n(size: (80, 80))", "a comment starts with `//`"),
        ("(size: (80, 80), # mine\n)", "a comment starts with `//`"),
        ("(size: 80)", "such as `(80, 60)`"),
        ("(size: (80, 80)\ncell: 1)", "the end of the line before"),
        (r#"(map: "mesa", tanks: [(driver: hrp)])"#, r#"such as `Script("hrp")`"#),
    ] {
        Folder::new().write("f.ron", text).bjs("check f.ron").refused(&[words]);
    }
}

#[test]
fn a_nul_does_not_cut_a_script_short() {
    let script = "local brain = function() end\n-- damaged\0\nreturn brain";
    Folder::new().write("bot.lua", script).bjs("check bot.lua").refused(&["bot.lua:2", "NUL character"]);
}
