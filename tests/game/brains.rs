//! The shipped AIs, and the specs of the toolkit that they are built on.

use bjs_arena::sim::Input;

use crate::folder::{Folder, checkout, files_under, read};
use crate::scene::{Scene, Staged, at};

const BOXES: &str =
    r#"bonuses: [(kind: "life", at: (-50, 0)), (kind: "ammo", at: (50, 0)), (kind: "armour", at: (0, 60))]"#;

/// A shipped `bot` in the middle of the map, with one box of each kind far from it.
fn among_boxes(script: &str, staging: &str) -> Scene {
    Scene::on(BOXES).driven_by("bot", at(0, 0), &format!("Script({script:?})")).with(staging)
}

#[track_caller]
fn enters(battle: &mut Staged, node: &str, within: i32) {
    assert!(battle.run_until(within, |battle| battle.is_in("bot", node)).is_some(), "it never entered `{node}`");
}

#[test]
fn every_lua_spec_passes() {
    let specs: Vec<_> = files_under(&checkout("ai_scripts/specs"), "lua")
        .into_iter()
        .filter(|spec| !spec.ends_with("harness.lua"))
        .collect();
    assert!(specs.len() >= 7);
    for spec in specs {
        let ran = crate::folder::Ran::of(Folder::new().command("check").arg(&spec).output().unwrap()).succeeded();
        let written =
            read(&spec).lines().filter(|line| line.starts_with("spec(") || line.starts_with("mistake(")).count();
        let passed: usize = ran
            .err
            .split(" specs passed")
            .next()
            .and_then(|before| before.rsplit(' ').next()?.parse().ok())
            .expect(&ran.err);
        assert!(passed >= written && written > 0, "{}: {passed} of {written}", spec.display());
    }
}

#[test]
fn a_mistake_in_a_declaration_names_the_scripts_line_at_load() {
    for (source, words) in [
        (
            "local m = require('lib.machine')\nreturn m.machine 'm' {\nm.state 'idle' { m.to 'idel' { after = 1 } } }",
            ["bot.lua:3", "idle"],
        ),
        (
            "local p = require('lib.plan')\nreturn p.plan 'p' {\np.rule 'r' { priority = 1, stiky = true, act = print } }",
            ["bot.lua:3", "sticky"],
        ),
        ("\nreturn require('skills.conditions').life_below(30)", ["bot.lua:2", "a share from 0 to 1"]),
        ("local shoot = require('skills.shoot')\nlocal act = shoot()\nreturn act", ["bot.lua:2", "metres"]),
        (
            "\nreturn require('brains.tactician') { denies_boxes = false }",
            ["bot.lua:2", "`denies_boxes` has been removed"],
        ),
        ("\nreturn require('brains.hrp') { cautious_bellow = 0.4 }", ["bot.lua:2", "cautious_below"]),
    ] {
        crate::folder::assert_says(
            &Scene::flat().script("bot", at(0, 0), source).try_start().err().unwrap().summary(),
            &words,
        );
    }
}

#[test]
fn the_fsm_ranks_life_then_ammo_then_kill_then_armour() {
    for (staging, enemy, state) in [
        ("life: 10, ammo: 0, armour: 0", at(70, -70), "life"),
        ("ammo: 0, armour: 0", at(0, -20), "ammo"),
        ("armour: 0", at(0, -20), "kill"),
        ("armour: 0", at(70, -70), "armour"),
    ] {
        let mut battle = among_boxes("fsm", staging).tank("enemy", enemy).start();
        assert!(battle.run_seconds(0.5).is_in("bot", state), "{staging}: {:?}", battle.session.route(battle.id("bot")));
    }
}

#[test]
fn the_fsm_runs_from_an_enemy_when_it_is_hurt() {
    let mut battle = Scene::flat()
        .driven_by("bot", at(0, 0), "Script(\"fsm\")")
        .with("life: 10, armour: 0, ammo: 0")
        .tank("enemy", at(0, -12))
        .start();
    enters(&mut battle, "run", 1);
    assert!(battle.run_seconds(4).tank("bot").at().distance(battle.tank("enemy").at()) > 22.0);
}

#[test]
fn both_brains_fetch_what_they_badly_need_from_afar() {
    for script in ["fsm", "hrp"] {
        let mut battle = among_boxes(script, "life: 10, armour: 0").start();
        assert!(battle.run_until(12, |battle| battle.tank("bot").life > 10.0).is_some(), "{script}");
        let mut battle = among_boxes(script, "ammo: 0, armour: 100").tank("enemy", at(0, -30)).start();
        assert!(battle.run_until(12, |battle| battle.tank("bot").ammo[0] > 0).is_some(), "{script}");
    }
}

#[test]
fn the_hrp_picks_up_armour_that_is_close_on_its_way_to_a_fight() {
    let mut battle = Scene::on("bonuses: [(kind: \"armour\", at: (8, 0))]")
        .driven_by("bot", at(0, 0), "Script(\"hrp\")")
        .tank("enemy", at(0, -60))
        .start();
    enters(&mut battle, "collect armour", 1);
    enters(&mut battle, "kill somebody", 6);
    assert_eq!(battle.result("bot").bonuses, 1);
}

#[test]
fn every_shipped_brain_finds_a_hidden_enemy_and_destroys_it() {
    for script in ["fsm", "hrp", "hunter", "sentry", "guard"] {
        let mut battle = Scene::mini_arena()
            .driven_by("bot", at(-46, 0), &format!("Script({script:?})"))
            .tank("enemy", at(42, -2))
            .start();
        assert!(battle.run_until(90, |battle| battle.tank("bot").stats.kills == 1).is_some(), "{script}");
        assert_eq!(battle.errors("bot"), [""; 0]);
    }
}

#[test]
fn the_guard_resumes_its_patrol_after_an_ammo_alarm() {
    let mut battle = among_boxes("guard", "armour: 0").start();
    enters(&mut battle, "south post", 40);
    for weapon in 0..4 {
        battle.session.send(Input::Ammo { tank: battle.id("bot"), weapon, rounds: 0 });
    }
    enters(&mut battle, "rearm", 1);
    enters(&mut battle, "patrol", 20);
    assert!(battle.is_in("bot", "south post"));
}

#[test]
fn the_guard_is_startled_a_moment_after_a_shot_and_the_sentry_goes_to_look() {
    let after_a_shot = |script| {
        let scene =
            Scene::on("obstacles: [Wall(from: (-70, 20), to: (70, 20), thickness: 1, height: 4)]").player(at(0, 55));
        let mut battle = scene.driven_by("bot", at(0, 0), &format!("Script({script:?})")).start();
        battle.run_seconds(0.5).tap();
        battle
    };
    let mut guard = after_a_shot("guard");
    assert!(guard.run_until(2, |battle| battle.is_in("bot", "startled")).is_some_and(|delay| delay > 0.4));
    enters(&mut after_a_shot("sentry"), "investigate", 1);
}

#[test]
fn the_random_ai_drives_and_fires_keeps_off_the_edge_and_runs_dry() {
    let mut battle = Scene::flat()
        .rule("life: 100,", "life: 100000,")
        .driven_by("bot", at(0, 0), "Random")
        .tank("enemy", at(0, -10))
        .start();
    let bot = battle.run_seconds(240).result("bot");
    assert!(bot.distance > 1000.0 && bot.hits > 0 && bot.falls == 0, "{bot:?}");
    assert_eq!(battle.tank("bot").ammo, [0; 4]);
}

#[test]
fn both_brains_clearly_beat_the_random_ai_and_are_seldom_stuck() {
    for name in ["fsm_vs_random", "hrp_vs_random"] {
        let result = Folder::new().result(name);
        let [bot, others @ ..] = &result["tanks"].as_array().unwrap()[..] else { panic!("{result}") };
        let best = others.iter().map(|tank| tank["score"].as_i64().unwrap()).max().unwrap();
        assert!(bot["score"].as_i64().unwrap() * 2 > best * 3, "{result}");
        assert!(bot["stuck_seconds"].as_f64().unwrap() < 3.0 && bot["script_errors"] == 0, "{result}");
    }
}

#[test]
fn one_box_ends_one_errand_and_a_misspelt_kind_is_warned_of() {
    let script = r#"local collect, trees = require("skills.collect"), require("lib.behaviour")
        local errands = trees.sequence "two" { collect "ammo", collect "ammo" }
        return function(tank)
          require("skills.senses").box(tank, "amo")
          if errands:tick(tank) == "success" then print("done") end
        end"#;
    let boxes = r#"bonuses: [(kind: "ammo", at: (0, -10)), (kind: "ammo", at: (0, -30))]"#;
    let mut battle = Scene::on(boxes).script("bot", at(0, 0), script).with("ammo: 0").start();
    assert!(battle.run_until(9, |battle| !battle.prints("bot").is_empty()).is_some());
    assert_eq!(battle.result("bot").bonuses, 2);
    assert!(battle.notices.iter().any(|notice| notice.to_string().contains("no bonus called \"amo\"")));
}
