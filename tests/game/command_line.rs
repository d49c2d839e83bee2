//! The commands, their flags, their output and their exit status.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::folder::{Folder, Ran, assert_says, checkout, files_under, read};

const ONE_BOT: &str = r#"(map: "mini_arena", time_limit: 2, tanks: [(name: "Bot", driver: Script("bot.lua"))])"#;

fn column(result: &Value, field: &str) -> Value {
    result["tanks"].as_array().unwrap().iter().map(|tank| tank[field].clone()).collect()
}

#[test]
fn with_no_display_bjs_says_so_and_plays_the_default_match() {
    let ran = Folder::new().bjs("").succeeded();
    assert_says(&ran.err, &["display", "without a window"]);
    assert_says(&ran.out, &["mini_arena", "Score", "Fiona"]);
}

#[test]
fn with_no_display_play_gets_a_plain_message() {
    Folder::new().bjs("play").refused(&["display", "bjs run"]);
}

#[test]
fn a_result_has_every_field_and_its_tanks_are_in_the_files_order() {
    let folder = Folder::new();
    let tanks = r#"(driver: Human), (name: "Fiona", driver: Script("fsm"), class: "heavy", skill: Hard), (name: "Grunt", driver: Random, count: 2), (driver: Idle)"#;
    let result = folder
        .write("m.ron", format!("(map: \"mini_arena\", mode: Deathmatch, seed: 7, time_limit: 9.5, tanks: [{tanks}])"))
        .result("m.ron");
    assert_eq!([&result["map"], &result["seed"], &result["ticks"]], [&json!("mini_arena"), &json!(7), &json!(570)]);
    assert_eq!(result["state_hash"].as_str().unwrap().len(), 16);
    assert_eq!(column(&result, "name"), json!(["You", "Fiona", "Grunt 1", "Grunt 2", "idle"]));
    assert_eq!(column(&result, "driver"), json!(["human", "fsm", "random", "random", "idle"]));
    assert_eq!(result["tanks"][0].get("team"), Some(&Value::Null));
    for field in [
        "score",
        "kills",
        "deaths",
        "falls",
        "shots",
        "hits",
        "bonuses",
        "distance",
        "stuck_seconds",
        "script_errors",
        "reloads",
    ] {
        assert!(result["tanks"][0][field].is_number(), "{field}");
    }
    assert!(result["tanks"][0]["distance"].as_f64() > Some(20.0), "a script drives the empty Human seat");
}

#[test]
fn flags_override_the_match_file() {
    let result =
        Folder::new().write("field.ron", "(size: (90, 90))").result("quick --seed 99 --time-limit 0.5 --map field.ron");
    assert_eq!([&result["map"], &result["seed"], &result["ticks"]], [&json!("field"), &json!(99), &json!(30)]);
}

#[test]
fn the_shipped_matches_have_their_line_ups() {
    for (name, drivers) in [
        ("quick", &[("human", 1), ("fsm", 1), ("hrp", 1), ("starter", 2), ("random", 5)][..]),
        ("fsm_vs_random", &[("fsm", 1), ("random", 4)]),
        ("fsm_pair_vs_random", &[("fsm", 2), ("random", 8)]),
        ("hrp_vs_random", &[("hrp", 1), ("random", 4)]),
        ("hrp_pair_vs_random", &[("hrp", 2), ("random", 8)]),
        ("hrp_vs_fsm", &[("hrp", 3), ("fsm", 3)]),
    ] {
        let expected: Value = drivers.iter().flat_map(|&(driver, count)| vec![driver; count]).collect();
        assert_eq!(column(&Folder::new().result(&format!("{name} --time-limit 1")), "driver"), expected, "{name}");
    }
}

#[test]
fn bad_usage_is_status_2() {
    for arguments in [
        "fly",
        "run",
        "run quick --seed x",
        "run quick --time-limit -1",
        "run quick --time-limit nan",
        "check",
        "play --at 3",
        "tournament quick --rounds 0",
    ] {
        assert_eq!(Folder::new().bjs(arguments).status, Some(2), "{arguments}");
    }
}

#[test]
fn a_script_that_fails_in_a_match_is_counted_and_its_output_stays_off_the_json() {
    let folder = Folder::new();
    let ran = folder
        .write("m.ron", ONE_BOT)
        .write("bot.lua", "return function()\nprint('hello') error('oops') end")
        .bjs("run m.ron --json");
    assert_says(&ran.err, &["Bot: hello", "bot.lua:2", "happened 20 times"]);
    assert_eq!(ran.json()["tanks"][0]["script_errors"], 20);
}

#[test]
fn a_script_that_cannot_load_is_bad_input() {
    for (script, words) in [("\nreturn function()\n\n", "bot.lua:2"), ("return 5", "must return a brain")] {
        Folder::new().write("m.ron", ONE_BOT).write("bot.lua", script).bjs("run m.ron").refused(&[words]);
    }
}

#[test]
fn a_real_time_run_reloads_a_script_that_is_saved() {
    let folder = Folder::new();
    folder.write("m.ron", ONE_BOT).write("bot.lua", "return function() print('old') end");
    let mut game = folder.command("run m.ron --realtime --time-limit 60").stderr(Stdio::piped()).spawn().unwrap();
    let mut log = BufReader::new(game.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut sees = |words: &str| log.any(|line| line.contains(words));
    let seen = [
        sees("Bot: old"),
        {
            folder.write("bot.lua", "return function() print('newer') end");
            sees("Reloaded bot.lua for Bot")
        },
        sees("Bot: newer"),
    ];
    game.kill().unwrap();
    game.wait().unwrap();
    assert_eq!(seen, [true; 3]);
}

#[test]
fn check_passes_all_shipped_content() {
    let ran =
        Ran::of(Folder::new().command("check").args(["ai_scripts", "assets", "maps"].map(checkout)).output().unwrap())
            .succeeded();
    assert_says(&ran.out, &["hrp.lua", "rules.ron", "quick.ron", "mini_arena.ron"]);
}

#[test]
fn check_reports_every_bad_file_of_a_folder() {
    let folder = Folder::new();
    folder
        .write("mine/a.lua", "return function(")
        .write("mine/b.ron", "(size: (50, 50), spawn: [])")
        .write("mine/c.ron", "(size: (50, 50))");
    folder.write("mine/tanks/d.lua", "return function(tank)\nif tank:enemies()[1] then tank:fyre() end end");
    folder.bjs("check mine nowhere").refused(&[
        "a.lua:1",
        "b.ron:1",
        "did you mean `spawns`?",
        "d.lua:2",
        "nowhere",
        "4 of 5",
    ]);
}

#[test]
fn init_writes_a_working_folder_and_never_overwrites() {
    let folder = Folder::new();
    folder.write("work/ai_scripts/tanks/fsm.lua", "return function() print('mine') end").bjs("init work").succeeded();
    let shipped: usize = ["ai_scripts", "assets"].map(|top| files_under(&checkout(top), "lua").len()).iter().sum();
    assert_eq!(files_under(&folder.path("work"), "lua").len(), shipped);
    assert!(serde_json::from_str::<Value>(&read(folder.path("work/.luarc.json"))).unwrap()["runtime.path"].is_array());
    folder.bjs("check work").succeeded();
    assert_says(&folder.bjs("run work/assets/matches/quick.ron --time-limit 0.1").succeeded().err, &["Fiona: mine"]);
}

#[test]
fn graph_draws_each_kind_of_brain_and_keeps_names_as_text() {
    let folder = Folder::new();
    for (script, words) in [
        ("fsm", "machine: "),
        ("hrp", "releaser"),
        ("sentry", "flanked"),
        ("hunter", "selector: "),
        ("starter", "think"),
    ] {
        assert_says(&folder.bjs(&format!("graph {script}")).succeeded().out, &["digraph brain {", words]);
    }
    folder.write("odd.lua", r#"return require('lib.node').action('a"]; b\\', print)"#);
    assert_says(&folder.bjs("graph odd.lua").succeeded().out, &[r#"label="a\"]; b\\""#]);
}

#[test]
fn a_tournament_gives_the_results_of_single_runs_for_any_number_of_jobs() {
    let folder = Folder::new();
    let [one, three] = [1, 3].map(|jobs| {
        folder
            .bjs(&format!(
                "tournament hrp_vs_fsm --seed 5 --time-limit 15 --rounds 4 --jobs {jobs} --results {jobs}.jsonl"
            ))
            .succeeded()
    });
    assert_eq!((&one.out, read(folder.path("1.jsonl"))), (&three.out, read(folder.path("3.jsonl"))));
    assert_says(&one.out, &["seeds 5 to 8", "Wins", "Mean score", "±"]);
    let mut rounds = folder.lines("1.jsonl");
    assert!(rounds[3].as_object_mut().unwrap().remove("played_with").is_some());
    assert_eq!((rounds.len(), &rounds[3]), (4, &folder.result("hrp_vs_fsm --seed 8 --time-limit 15")));
}

#[test]
fn a_reader_that_has_gone_away_is_no_panic() {
    let mut game = Folder::new()
        .command("run quick --time-limit 5")
        .current_dir(checkout(""))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop((game.stdout.take(), game.stderr.take()));
    assert_eq!(game.wait().unwrap().code(), Some(0));
}

#[test]
fn bash_completes_a_command() {
    let script = Folder::new().bjs("completions bash").succeeded().out;
    let typed = format!("{script}\nCOMP_WORDS=(bjs tour) COMP_CWORD=1; _bjs bjs tour bjs; echo $COMPREPLY");
    assert_eq!(std::process::Command::new("bash").args(["-c", &typed]).output().unwrap().stdout, b"tournament\n");
}

#[cfg(unix)]
#[test]
fn mean_gives_students_interval_and_names_a_word_that_is_no_number() {
    let folder = Folder::new();
    assert_eq!(folder.shell("printf '1 2\\r\\n3\\n6' | \"$BJS\" mean").succeeded().out, "3.000 ± 3.437\n");
    assert_eq!(
        folder.shell("echo -2 | \"$BJS\" mean --json").json(),
        serde_json::json!({"mean": -2.0, "margin": null})
    );
    folder.shell("printf '1\\n2,5' | \"$BJS\" mean").refused(&["standard input:2", "`2,5` is not a number"]);
    folder.shell("echo nan | \"$BJS\" mean").refused(&["`nan`"]);
    folder.shell("echo | \"$BJS\" mean").refused(&["no numbers"]);
}
