//! Finding out what a script does, with no window.

use crate::folder::{Folder, assert_says};
use crate::scene::{Scene, at};

fn printed(values: &str) -> String {
    Scene::flat()
        .bot("bot", at(0, 0), &format!("print({values})"))
        .start()
        .run_seconds(0.1)
        .last_print("bot")
        .to_owned()
}

#[test]
fn print_shows_a_tables_contents_as_they_would_be_typed() {
    assert_eq!(
        printed("'a', { 1, 'b', z = true, ['a b'] = { x = 1 / 3 }, [9] = print }"),
        r#"a {1, "b", [9] = function, ["a b"] = {x = 0.333}, z = true}"#
    );
    assert_eq!(printed("(function() local t = {} t.me = t return t end)(), {{{{1}}}}"), "{me = {…}} {{{{…}}}}");
    assert_eq!(printed("setmetatable({}, { __tostring = function() return 'mine' end })"), "mine");
    assert_eq!(printed("table.create(5000, 'word')").chars().count(), 401);
}

#[test]
fn an_error_has_the_calls_that_led_to_it() {
    let script = "local function inner(t)\n return t.a.b\nend\nlocal function outer(t)\n return inner(t) + 1\nend\nreturn function(tank)\n outer({})\nend";
    let folder = Folder::new();
    let ran = folder.write("bot.lua", script).bjs("run quick --bot bot.lua --time-limit 1").succeeded();
    assert_says(
        &ran.err.split_whitespace().collect::<Vec<_>>().join(" "),
        &["the call stack: bot.lua:2, in inner bot.lua:5, in outer bot.lua:8"],
    );
}

#[test]
fn a_script_that_watches_its_budget_is_never_cut_off_whatever_the_match_allows() {
    let body = "local turns = 0 while bjs.budget() > 500 do turns += 1 end print(select(2, bjs.budget()), turns)";
    let turns = [5000, 100_000].map(|budget| {
        let mut battle = Scene::flat().set(&format!("budget: {budget}")).bot("bot", at(0, 0), body).start();
        let (whole, turns) = battle.run_seconds(1).last_print("bot").split_once(' ').unwrap();
        assert_eq!(whole, budget.to_string());
        turns.parse::<u32>().unwrap()
    });
    assert!(turns[0] > 100 && turns[1] > 15 * turns[0], "{turns:?}");
    let mut battle = Scene::flat().set("budget: 5000").bot("bot", at(0, 0), "for _ = 1, 6000 do end").start();
    assert_says(&battle.run_seconds(0.1).errors("bot")[0], &["budget of 5000 steps"]);
}

#[test]
fn each_script_has_its_own_options_from_when_it_loads_in_either_spelling() {
    let scene = Scene::flat().script("a", at(0, 0), "print(bjs.options) bjs.options.x = 1 return function() end");
    let scene = scene.with(r#"options: {"range": 0.1, "route": [(1, -2)], "shy": true}"#);
    let scene = scene.driven_by("b", at(9, 0), r#"Script("a.lua")"#).with(r#"options: (name: "Žofie")"#);
    let mut battle = scene.driven_by("c", at(18, 0), r#"Script("a.lua")"#).start();
    battle.step();
    let options = ["a", "b", "c"].map(|name| battle.last_print(name));
    assert_eq!(options, ["{range = 0.1, route = {{1, -2}}, shy = true}", r#"{name = "Žofie"}"#, "{}"]);
    for (options, words) in
        [("[1]", "needs a name"), (r#"{"mood": angry}"#, "double quotes"), (r#"{"x": inf}"#, "finite")]
    {
        let fault = Scene::flat().player(at(0, 0)).with(&format!("options: {options}")).try_start().err().unwrap();
        assert_says(&fault.summary(), &["match.ron:2", words]);
    }
}

#[test]
fn the_timeline_has_every_switch_of_one_tank_with_its_reason() {
    let folder = Folder::new();
    let out = folder.bjs("run quick --time-limit 60 --timeline hal --events e.jsonl").succeeded().out;
    let switches: Vec<_> =
        folder.lines("e.jsonl").into_iter().filter(|line| line["kind"] == "switch" && line["tank"] == 3).collect();
    let lines: Vec<&str> = out.lines().filter(|line| line.contains("-> ")).collect();
    assert!(switches.len() > 3 && lines.len() == switches.len());
    for (line, switch) in lines.iter().zip(&switches) {
        assert_says(line, &[switch["owner"].as_str().unwrap(), switch["reason"].as_str().unwrap()]);
    }
    assert_says(&folder.bjs("run quick --time-limit 1 --timeline 3 --json").err, &[lines[0]]);
    folder.bjs("run quick --timeline Hall").refused(&["did you mean `Hal`"]);
    folder.bjs("run quick --timeline 10").refused(&["not driven by a script"]);
}
