//! A mission's referee: what it sees, what it can change, and what no bot can do to it.

use bjs_arena::replay::{Playback, Recorder, Replay};
use bjs_arena::session::Notice;
use bjs_arena::sim::{Board, Event, GoalState, Outcome, Tick};

use crate::folder::{assert_says, checkout, read};
use crate::scene::{Scene, Staged, at, thinking};

const REFEREE: &str = "the referee";

/// A referee that runs `body` on each look.
fn looking(body: &str) -> String {
    format!("return function(battle) {body}\nend")
}

fn judged_by(referee: &str) -> Scene {
    Scene::flat().set(r#"referee: "referee.lua""#).file("referee.lua", referee)
}

/// The player, and a referee that runs `body` on its first look.
fn beginning_with(body: &str) -> Scene {
    judged_by(&looking(&format!("if battle.time == 0 then {body} end"))).player(at(0, 0))
}

fn from_the_library(body: &str) -> Scene {
    let opening = r#"local goal, medal, missions = require "missions.goal", require "missions.medal", require "missions.mission"
        local stage = missions.stage"#;
    judged_by(&format!("{opening}\nreturn missions.mission 'test' {{ {body} }}"))
}

fn board(battle: &Staged) -> &Board {
    &battle.session.snapshot().board
}

fn verdict(battle: &mut Staged) -> (bool, String) {
    battle.run_until(60, |battle| battle.session.snapshot().is_over()).expect("the mission ends");
    assert_eq!(battle.session.snapshot().outcome, Some(Outcome::Verdict));
    let verdict = battle.session.result().verdict.unwrap();
    (verdict.passed, verdict.reason)
}

#[test]
fn a_reserve_stays_out_until_it_is_brought_in_and_then_spreads_out_with_the_life_it_is_given() {
    let body = "if battle.time == 1 then battle:bring_in('wave', 0, 0) battle:set_life('wave', 7) battle:set_ammo('wave', 'mine', 2) end";
    let scene = judged_by(&looking(body)).player(at(0, 0));
    let mut battle = scene.entry(r#"name: "wave", driver: Idle, count: 5, reserve: true"#).start();
    assert!(battle.run_seconds(0.9).tank("wave 1").is_out());
    let tanks = &battle.run_seconds(0.5).session.snapshot().tanks;
    for (index, tank) in tanks.iter().enumerate().skip(1) {
        assert!(tank.alive() && tank.life == 7.0 && tank.ammo[3] == 2 && tank.at().length() < 8.0, "{tank:?}");
        assert!(tanks[..index].iter().all(|other| other.at().distance(tank.at()) > 4.0));
    }
}

#[test]
fn a_destroyed_tank_stays_out_unless_it_respawns_and_a_removed_one_has_not_died() {
    let scene = beginning_with("battle:remove('gone')").tank("once", at(0, -20)).with("life: 1");
    let scene = scene.tank("again", at(20, 0)).with("life: 1, respawns: true");
    let mut battle = scene.tank("gone", at(-20, 0)).start();
    battle.fire("cannon", "once").fire("cannon", "again").run_seconds(8);
    let fates = ["once", "again", "gone"].map(|name| (battle.tank(name).alive(), battle.tank(name).stats.deaths));
    assert_eq!(fates, [(false, 1), (true, 1), (false, 0)]);
}

#[test]
fn toughness_and_difficulty_divide_the_damage_that_a_side_takes() {
    let damage = |difficulty: &str| {
        let scene = beginning_with("").set(&format!("difficulty: {difficulty}"));
        let mut battle = scene.tank("target", at(0, -20)).with("toughness: 4").start();
        battle.fire("cannon", "target").run_seconds(1).damage("target")
    };
    let mut plain = beginning_with("").tank("target", at(0, -20)).start();
    let whole = plain.fire("cannon", "target").run_seconds(1).damage("target");
    assert!(whole > 0.0);
    assert_eq!([damage("Normal"), damage("Easy")], [whole / 4.0; 2]);
    let taken = ["Easy", "Hard"].map(|difficulty| {
        let scene = beginning_with("").set(&format!("difficulty: {difficulty}"));
        let mut battle = scene.bot("foe", at(0, -20), "tank:aim_at_tank(1) tank:fire()").start();
        battle.run_until(10, |battle| battle.damage("me") > 0.0).unwrap();
        battle.damage("me")
    });
    assert!((taken[1] / taken[0] - 2.0 / 0.7).abs() < 1e-3, "{taken:?}");
}

#[test]
fn a_placed_box_is_taken_once_and_the_oldest_of_too_many_goes() {
    let mut battle = beginning_with("battle:add_box('armour', 0, -10)").start();
    battle.run_seconds(0.1).drive(1.0, 0.0).run_seconds(2).drive(0.0, 0.0).run_seconds(20);
    assert_eq!((battle.tank("me").armour, battle.session.snapshot().bonuses.len()), (65.0, 0));

    let body = "if battle.time < 4 then battle:add_box('power', battle.time * 20 - 40, 30) elseif battle.time > 5 then battle:clear_boxes() end";
    let mut battle = judged_by(&looking(body)).player(at(0, 0)).start();
    let boxes = &battle.run_seconds(4.5).session.snapshot().bonuses;
    assert!(boxes.len() == 32 && boxes.iter().all(|bonus| bonus.position.x > -25.0));
    assert!(battle.run_seconds(1).session.snapshot().bonuses.is_empty());
    assert!(battle.session.snapshot().announcements.is_empty());
}

#[test]
fn a_tank_that_is_moved_does_not_take_a_box_that_is_put_where_it_was_and_the_skills_know_of_that_box() {
    let scene = beginning_with("battle:place('me', 30, 30) battle:add_box('armour', 0, 0)");
    let body = "print(require('skills.conditions').box_within('armour', 25):holds(tank))";
    let mut battle = scene.bot("bot", at(0, 20), body).start();
    assert_says(battle.run_seconds(1).last_print("bot"), &["true"]);
    assert_eq!(battle.tank("me").stats.bonuses, 0);
}

#[test]
fn stages_run_in_order_and_a_medal_is_won_only_if_it_holds_at_the_pass() {
    let stages = r#"
        stage "one" { say = "Go.", goal.reach "Go north" { at = { 0, -15 } } },
        stage "two" { bring_in = "foe", goal.destroy "Destroy it" { who = "foe" } },
        medal.finish(), medal.within(1), passed = "Well done.""#;
    let mut battle =
        from_the_library(stages).player(at(0, 0)).tank("foe", at(0, -50)).with("life: 1, reserve: true").start();
    battle.run_seconds(0.1);
    assert_eq!((&*board(&battle).goals[0].text, &*board(&battle).speech.as_ref().unwrap().text), ("Go north", "Go."));
    battle.drive(1.0, 0.0).run_until(5, |battle| battle.tank("foe").alive()).unwrap();
    battle.drive(0.0, 0.0).run_seconds(1).fire("cannon", "foe");
    assert_eq!(verdict(&mut battle), (true, "Well done.".to_owned()));
    assert_eq!(battle.session.result().verdict.unwrap().medals, ["Finish the mission"]);
    assert_eq!(board(&battle).goals[0].state, GoalState::Done);
}

#[test]
fn each_kind_of_goal_passes_or_fails_for_its_reason() {
    let wait = r#"goal.survive "Wait" { seconds = 9 }"#;
    for (goals, passed, reason) in [
        (r#"goal.hold "Hold" { at = { 0, 0 }, seconds = 2 }"#.to_owned(), true, "Every goal is done."),
        (
            r#"goal.hold "Hold" { at = { 9, 9 }, seconds = 2 }"#.to_owned(),
            false,
            "Time ran out, with this still to do: Hold.",
        ),
        (r#"goal.event "Fire" { kind = "fire", who = "foe", count = 2 }"#.to_owned(), true, "Every goal is done."),
        (format!(r#"{wait}, goal.deadline "Hurry" {{ seconds = 1, reason = "Slow." }}"#), false, "Slow."),
        (format!(r#"{wait}, goal.keep_out "Keep off" {{ at = {{ 1, 1 }} }}"#), false, "me entered forbidden ground."),
        (format!(r#"{wait}, goal.protect "Guard" {{ who = "ward" }}"#), false, "ward was destroyed."),
    ] {
        let scene =
            from_the_library(&goals).set("time_limit: 8").player(at(0, 0)).tank("ward", at(40, -20)).with("life: 1");
        let mut battle = scene.bot("foe", at(40, 0), "tank:aim_at(40, -20) tank:fire()").start();
        assert_eq!(verdict(&mut battle), (passed, reason.to_owned()), "{goals}");
    }
}

#[test]
fn a_mission_with_no_verdict_is_failed_as_time_runs_out_and_the_last_look_may_still_give_one() {
    let ending = |body: &str| verdict(&mut judged_by(&looking(body)).set("time_limit: 1.03").player(at(0, 0)).start());
    assert_eq!(ending(""), (false, "Time ran out.".to_owned()));
    assert_eq!(
        ending("if battle.time_left == 0 then battle:settle(3, 2) battle:fail('late') end"),
        (true, "It scored 3 to their 2.".to_owned())
    );
}

#[test]
fn a_mistake_in_a_referee_fails_the_mission_at_its_line_with_advice() {
    for (body, words) in [
        ("battle:bring_in('Senty')", "did you mean `Sentry`"),
        ("battle:add_box('life', 900, 0)", "over a drop"),
        ("for _ = 1, 9 do battle:goal('x') end", "8 goals"),
        ("battle:mark('go', 0, 0, 1)", "`kind` cannot be `go`"),
        ("battle:set_life(9, 1)", "the id or name of a tank"),
        ("while true do end", "budget"),
    ] {
        let (passed, reason) = verdict(&mut beginning_with(body).tank("Sentry", at(0, 20)).start());
        assert!(!passed);
        assert_says(&reason, &["The referee failed at referee.lua:1", words]);
    }
}

#[test]
fn the_fields_of_a_mission_are_refused_without_a_referee_and_a_faulty_one_at_its_place() {
    let refusal = |scene: Scene| scene.try_start().err().unwrap().summary();
    assert_says(&refusal(Scene::flat().player(at(0, 0)).with("reserve: true")), &["match.ron:2", "names no `referee`"]);
    assert_says(&refusal(Scene::flat().set(r#"referee: "none.lua""#).player(at(0, 0))), &["match.ron:1", "none.lua"]);
    assert_says(&refusal(beginning_with("").set("score_limit: 3")), &["its referee ends it"]);
    assert_says(&refusal(beginning_with("").set(r#"featured: "mee""#)), &["did you mean `me`"]);
    assert_says(&refusal(judged_by("return 3").player(at(0, 0))), &["referee.lua:1", "must return a referee"]);
    let misspelt = from_the_library(r#"goal.reach "Go" { at = { 0, 0 }, raduis = 3 }"#).player(at(0, 0));
    assert_says(&refusal(misspelt), &["referee.lua:3", "radius"]);
}

#[test]
fn a_saved_referee_takes_over_with_its_memory_and_a_broken_one_leaves_the_old_running() {
    let counting = |word: &str| {
        looking(&format!(
            "battle.memory.looks = (battle.memory.looks or 0) + 1 battle:goal('{word}', 'open', `{{battle.memory.looks}}`)"
        ))
    };
    let mut battle = judged_by(&counting("old")).hot_reload().player(at(0, 0)).start();
    battle.run_seconds(1).save("referee.lua", "return ((").run_seconds(1);
    assert_eq!((&*board(&battle).goals[0].text, battle.session.problems().len()), ("old", 1));
    battle.save("referee.lua", &counting("new")).run_seconds(1);
    assert_eq!((&*board(&battle).goals[0].text, &*board(&battle).goals[0].progress), ("new", "30"));
    assert!(battle.session.problems().is_empty());
    assert!(
        battle.notices.iter().any(|notice| matches!(notice, Notice::Reloaded { tanks, .. } if tanks == &[REFEREE]))
    );
}

#[test]
fn a_missions_replay_verifies_and_shows_its_board_without_the_script() {
    let body = r#"
        battle:goal("Čas", "open", `{battle.time}`) battle:medal("Quick", battle.time < 2)
        battle:mark("hold", math.random() * 9 - 9, -0.001, 3.14159, "here") battle:mark_tanks("destroy", "foe")
        if battle.time == 1 then battle:bring_in("foe", battle:random_place()) battle:add_box("life", 1, 9) battle:say("Hi", "HQ") end
        if battle.time == 2 then battle:place("me", 5, 5) battle:remove("foe") battle:clear_boxes() end
        if battle.time == 3 then battle:fail("No.", 2.5) end"#;
    let mut battle = judged_by(&looking(body))
        .set("difficulty: Hard")
        .player(at(0, 0))
        .entry(r#"name: "foe", driver: Random, reserve: true"#)
        .start();
    let path = battle.folder.path("mission.replay");
    let mut recorder = Recorder::to_file(&battle.session, &path).unwrap();
    let mut boards = Vec::new();
    while !battle.session.snapshot().is_over() {
        battle.step();
        recorder.record(&battle.session).unwrap();
        boards.push(board(&battle).clone());
    }
    std::fs::remove_file(battle.folder.path("referee.lua")).unwrap();
    assert_eq!(Replay::open(&path).unwrap().verify().unwrap(), battle.session.result());
    let mut playback = Playback::new(Replay::open(&path).unwrap()).unwrap();
    assert_eq!(playback.verdict.as_ref().unwrap().moment, Tick(150));
    playback.seek(Tick(80)).unwrap();
    assert_eq!((&playback.snapshot().board, boards[79].marks.len()), (&boards[79], 2));
}

#[test]
fn a_bot_is_told_of_marks_in_its_first_think_and_can_reach_nothing_of_the_referee() {
    let referee = looking(
        "secret = 1 string.upper = nil battle:mark('reach', 3, 4, 2, 'gate') battle:mark_tanks('destroy', 'me')",
    );
    let body = "local marks = tank:marks() print(#marks, marks[1].label, marks[1].distance, marks[2].tank, rawget(_G, 'battle'), rawget(_G, 'secret'), tank.pass, ('a'):upper())";
    let mut battle = judged_by(&referee).player(at(50, 0)).bot("bot", at(0, 0), body).start();
    assert_eq!(battle.run_seconds(0.15).prints("bot"), ["2 gate 5 1 nil nil nil A"]);
}

#[test]
fn no_copy_of_a_shipped_file_changes_a_missions_enemies_rules_or_referee() {
    let rules = read(checkout("assets/rules.ron")).replace("gravity: 20", "gravity: 9");
    let sitter = thinking("");
    let overrides = [
        ("ai_scripts/tanks/hrp.lua", sitter.as_str()),
        ("hrp", &sitter),
        ("ai_scripts/brains/hrp.lua", "error('mine')"),
        ("ai_scripts/skills/shoot.lua", "error('mine')"),
        ("ai_scripts/missions/goal.lua", "error('mine')"),
        ("missions/goal.lua", "error('mine')"),
        ("assets/rules.ron", &rules),
    ];
    let play = |files: &[(&str, &str)]| {
        let scene = from_the_library(r#"goal.survive "Wait" { seconds = 6 }"#).player(at(0, 0));
        let scene = files.iter().fold(scene, |scene, (path, text)| scene.file(path, text));
        let mut battle = scene.driven_by("foe", at(0, -30), r#"Script("hrp")"#).start();
        verdict(&mut battle);
        assert!(battle.events.iter().any(|event| matches!(event, Event::Fired { .. })));
        battle.session.result()
    };
    assert_eq!(play(&overrides), play(&[]));
}
