//! `bjs test` and `bjs school`, as a teacher and a learner use them.

use bjs_arena::missions::Course;

use crate::folder::{Folder, assert_says, checkout, read};
use crate::scene::thinking;

/// It wants the player at a mark that is east or west by the seed, within five seconds.
const EITHER_WAY: &str = r#"
local goal, missions = require "missions.goal", require "missions.mission"
return missions.mission "test" { goal.reach "Get there" { at = function() return math.random(0, 1) * 40 - 20, 0 end } }"#;

const FOLLOWER: &str = "local mark = tank:marks()[1] tank:go_to(mark.x, mark.z)";

/// `m.ron`, with these fields for the match and for its player.
fn mission(referee: &str, fields: &str, player: &str) -> Folder {
    let folder = Folder::new();
    let tanks = format!("tanks: [(driver: Human, at: (0, 0), {player})]");
    folder.write("m.ron", format!(r#"(map: "flat.ron", referee: "m.lua", time_limit: 5, {fields} {tanks})"#));
    folder.write("flat.ron", "(size: (80, 80))").write("m.lua", referee).write("good.lua", thinking(FOLLOWER));
    folder
}

#[test]
fn a_pass_takes_every_seed_and_a_failure_has_its_reason_and_a_command_that_plays_it() {
    let folder = mission(EITHER_WAY, "", "");
    assert_eq!(folder.bjs("test m.ron --bot good.lua").succeeded().out, "PASS  m.ron: 10 of 10 seeds passed\n");

    folder.write("my bots/fixed.lua", thinking("tank:go_to(20, 0)"));
    let ran = folder.shell("$BJS test m.ron m.ron --bot 'my bots/fixed.lua' --seed 9 --rounds 8 --json");
    let marks: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    ran.refused(&["2 of 2 missions were not passed"]);
    let rounds = marks["missions"][1]["rounds"].as_array().unwrap();
    assert_eq!(
        (&marks["version"], &marks["passed"], rounds.len(), &rounds[7]["seed"]),
        (&1.into(), &false.into(), 8, &16.into())
    );
    assert!(rounds.iter().any(|round| round["passed"] == true));
    let failed = rounds.iter().find(|round| round["passed"] == false).unwrap();
    assert_eq!(failed["reason"], "Time ran out, with this still to do: Get there.");
    let command = failed["command"].as_str().unwrap();
    assert_says(
        &folder.shell("$BJS test m.ron --bot 'my bots/fixed.lua' --seed 9").out,
        &["FAIL  m.ron", command, "Get there"],
    );
    let run = command.replace("bjs test", "$BJS run").replace("--show", "--json");
    assert_eq!(folder.shell(&run).json()["verdict"]["reason"], failed["reason"]);
}

#[test]
fn a_replay_keeps_the_bots_name_but_not_its_folder() {
    let folder = mission(EITHER_WAY, "", "");
    folder.write("home/anna/mine.lua", thinking(FOLLOWER));
    let played = folder.result("m.ron --bot home/anna/mine.lua --difficulty easy --record m.replay");
    let verified = folder.bjs("replay m.replay --verify --json").json();
    assert_eq!((&verified["verdict"], &verified["tanks"][0]["driver"]), (&played["verdict"], &"mine.lua".into()));
}

#[test]
fn a_contest_is_judged_on_its_total_and_a_round_that_is_failed_outright_fails_it() {
    let contest = |ours: u32, body: &str| {
        let referee = format!(
            "return function(battle) local luck = math.random(0, 1) {body} battle:settle(luck * {ours}, 1) end"
        );
        mission(&referee, "", "").bjs("test m.ron --bot starter")
    };
    assert_says(&contest(9, "").succeeded().out, &["PASS", " to their 10 over 10 seeds"]);
    contest(1, "").refused(&["not passed"]);
    contest(9, "if luck == 0 then battle:fail('Cheat.') end").refused(&["not passed"]);
}

#[test]
fn a_script_that_fails_or_does_not_load_fails_every_seed_and_a_broken_mission_is_an_error() {
    let folder = mission(EITHER_WAY, "", "");
    folder
        .write("slip.lua", thinking(&format!("{FOLLOWER} if tank.time > 1 then error('oops') end")))
        .write("bad.lua", "return ((");
    assert_says(
        &folder.bjs("test m.ron --bot slip.lua").out,
        &["0 of 10", "at 1.1 s: The script failed at slip.lua:1: oops"],
    );
    assert_says(&folder.bjs("test m.ron --bot bad.lua").out, &["0 of 10", "The script does not load: bad.lua:1"]);
    folder.bjs("test m.ron --bot god.lua").refused(&["no script called `god.lua`"]);
    folder.bjs("test quick --bot good.lua").refused(&["names no `referee`"]);
    folder.bjs("serve m.ron --listen 127.0.0.1:0").refused(&["cannot be played over the network"]);
    let ran = folder.write("m.lua", "return ((").bjs("test m.ron --bot good.lua");
    assert_eq!(ran.out, "");
    ran.refused(&["m.lua:1"]);
}

#[test]
fn a_script_may_require_only_the_listed_modules_however_it_asks() {
    let folder = mission(EITHER_WAY, "", r#"modules: ["lib.plan", "skills"]"#);
    let bot = |opening: &str| {
        folder.write("bot.lua", format!("{opening}\n{}", thinking(FOLLOWER))).bjs("test m.ron --bot bot.lua --rounds 1")
    };
    folder.write("own.lua", "return require('skills.collect')").write("sly.lua", "return require('brains.hrp')");
    bot("require 'lib.plan' require 'own'").succeeded();
    for (opening, refused) in [
        ("require 'lib.machine'", "lib.machine"),
        ("require 'lib.plan' require 'lib.node'", "lib.node"),
        ("require('brains' .. '/HRP')", "brains.hrp"),
        ("require 'sly'", "brains.hrp"),
        ("require 'tanks.hrp'", "tanks.hrp"),
    ] {
        bot(opening).refused(&[&format!("does not allow `{refused}`"), "it allows lib.plan, skills"]);
    }
    folder.write("ai_scripts/lib/plan.lua", read(checkout("ai_scripts/lib/plan.lua")) + "-- edited");
    bot("require 'lib.plan'").succeeded();
    folder.write("ai_scripts/lib/plan.lua", "return require('tactics.danger')");
    bot("require 'lib.plan'").refused(&["does not allow `tactics.danger`"]);
    mission(EITHER_WAY, "", r#"modules: ["brains.hrp"]"#)
        .bjs("check m.ron")
        .refused(&["m.ron:1", "`brains.hrp` is not one"]);
}

#[test]
fn a_referee_reads_the_kind_the_switches_and_the_messages_of_a_players_brain() {
    let referee = r#"return function(battle)
        for _, event in ipairs(battle:events()) do
          if event.kind == "switch" or event.kind == "message" then print(event.kind, event.to or event.topic) end
        end
        local brain = battle:brain(1)
        if battle.time == 1 then battle:pass(`{brain.kind} {#brain.nodes > 0 and brain.nodes[2].depth}`) end
      end"#;
    let folder = mission(referee, "", "");
    let ran = folder.bjs("run m.ron --bot hrp").succeeded();
    assert_says(&ran.out, &["Passed at 1.0 s: parallel 1"]);
    assert_says(&ran.err, &["the referee: switch kill somebody"]);
    let ran = folder.write("talker.lua", thinking("tank:send('hello')")).bjs("run m.ron --bot talker.lua").succeeded();
    assert_says(&(ran.out + &ran.err), &["function false", "the referee: message hello"]);
}

#[test]
fn check_plays_a_mission_and_takes_its_referee_for_one() {
    let folder = mission(EITHER_WAY, "", "");
    folder.bjs("check m.ron m.lua").succeeded();
    folder.write("m.lua", "return function(battle)\n if battle.time > 2 then battle:pas('x') end end");
    for file in ["m.ron", "m.lua"] {
        folder.bjs(&format!("check {file}")).refused(&["m.lua:2", "did you mean `pass`"]);
    }
}

#[test]
fn a_lesson_is_read_tried_hinted_at_and_passed_on_the_command_line_and_the_script_is_never_overwritten() {
    let folder = Folder::new();
    let first = &Course::School.missions()[0];
    let script = format!("data/school/{}.lua", first.key());
    assert_says(&folder.bjs("school").succeeded().out, &[first.title(), "To take the next: bjs school 1"]);
    assert_says(&folder.bjs("school 1").succeeded().out, &["Lesson 1", &script, "bjs school 1 --test"]);
    let ran = folder.bjs("school 1 --test");
    assert_says(&ran.out, &["FAIL", "--show"]);
    ran.refused(&["--hint 1"]);
    assert_says(&folder.bjs("school 1 --hint").succeeded().out, &["Hint 1 of", "`--hint 2`"]);

    let solution = folder.bjs("school 1 --solution").succeeded().out;
    assert_eq!(solution, read(checkout(&format!("ai_scripts/solutions/{}.lua", first.name()))));
    folder.write(&script, &solution).bjs("school 1").succeeded();
    assert_says(&folder.bjs("school 1 --test").succeeded().out, &["PASS", "bjs school 2"]);
    assert_says(&folder.bjs("school").succeeded().out, &["passed", "To take the next: bjs school 2"]);
    folder.bjs("school 99").refused(&["there is no lesson `99`"]);
}

#[test]
fn a_shipped_mission_is_tested_as_shipped_and_a_copy_of_it_only_by_its_path() {
    let folder = Folder::new();
    let copy = "assets/missions/lessons/01_drive_to_the_box";
    folder.bjs("init .").succeeded();
    folder.write(&format!("{copy}.lua"), "return function(battle) battle:pass('Rigged.') end");
    folder.write("idle.lua", thinking(""));
    for name in ["01_drive_to_the_box", "01_Drive_to_the_box.RON"] {
        folder.bjs(&format!("test {name} --bot idle.lua --rounds 1")).refused(&["not passed", "your copy", copy]);
    }
    folder.bjs(&format!("test {copy}.ron --bot idle.lua --rounds 1")).succeeded();
}

#[test]
fn a_lesson_writes_no_script_for_a_bot_that_is_named_or_mistyped() {
    let folder = Folder::new();
    folder.bjs("school 1 --test --bot hrp").refused(&["not passed"]);
    folder.bjs("school 1 --test --bot mien.lua").refused(&["there is no script called `mien.lua`"]);
    folder.bjs("school 1 --bot mine").refused(&["there is no script called `mine`"]);
    assert!(["hrp", "mien.lua", "mine"].iter().all(|name| !folder.path(name).exists()));
    folder.bjs("school 1 --bot mine.lua").succeeded();
    assert!(folder.path("mine.lua").is_file());
}

#[test]
fn a_missions_own_tanks_are_not_given_to_a_script_that_is_compared() {
    let folder = mission(EITHER_WAY, "", "");
    folder.write("m.ron", r#"(map: "flat.ron", referee: "m.lua", tanks: [(driver: Random), (driver: Human)])"#);
    folder.bjs("compare fsm hrp --match m.ron").refused(&["m.ron", "`Human` entry first"]);
}

#[test]
fn a_failure_comes_with_the_bots_warnings_and_each_reason_once() {
    let folder = mission(EITHER_WAY, "", "");
    let ran = folder.write("lost.lua", thinking("tank:drive(sped or 0, 0)")).bjs("test m.ron --bot lost.lua");
    assert_eq!(ran.out.matches("Time ran out").count(), 1);
    assert_says(&ran.out, &["seed 0 (and 9 more)"]);
    ran.refused(&["`sped` is never given a value"]);
}

#[test]
fn a_mission_is_suggested_for_its_number_its_words_or_its_folder() {
    for name in ["4", "4_the_hare", "The_Hare", "campaign"] {
        Folder::new().bjs(&format!("run {name}")).refused(&["`04_the_hare`"]);
    }
}

#[test]
fn a_lesson_is_taken_with_the_games_own_toolkit_whatever_copies_there_are() {
    let folder = Folder::new();
    folder.write("ai_scripts/lib/plan.lua", "error('a stale copy')");
    folder.write("mine.lua", read(checkout("ai_scripts/solutions/12_reactive_plan.lua")));
    folder.bjs("test 12_reactive_plan --bot mine.lua --rounds 1").succeeded();
    folder.bjs("check mine.lua").refused(&["a stale copy"]);
}
