//! Saving files while a match runs.

use bjs_arena::session::Notice;

use crate::folder::{assert_says, checkout, read};
use crate::scene::{Scene, Staged, at, thinking};

/// A script that drives, and prints `word` on each think.
fn saying(word: &str) -> String {
    thinking(&format!("tank:drive(0.5, 0) print({word:?})"))
}

fn running(source: &str) -> Staged {
    let mut battle = Scene::flat().hot_reload().script("bot", at(0, 70), source).start();
    battle.run_seconds(1);
    battle
}

fn problems(battle: &Staged) -> String {
    battle.session.problems().iter().map(|fault| fault.summary()).collect()
}

#[test]
fn a_saved_script_is_thinking_within_250_ms_and_the_tank_drives_on() {
    for delay in 0..6 {
        let mut battle = running(&saying("old"));
        let speed = battle.run_seconds(f64::from(delay) / 60.0).tank("bot").speed();
        battle.save("bot.lua", &saying("new"));
        assert!(battle.run_until(0.25, |battle| battle.last_print("bot") == "new").is_some());
        assert!(battle.tank("bot").speed() > speed * 0.99);
        assert_eq!(battle.result("bot").reloads, 1);
        assert!(battle.notices.iter().any(|notice| matches!(notice, Notice::Reloaded { file, tanks } if file.ends_with("bot.lua") && tanks == &["bot"])));
    }
}

#[test]
fn renaming_a_temporary_file_over_the_script_twice_is_two_reloads() {
    let mut battle = running(&saying("old"));
    for word in ["one", "two"] {
        battle.save(".bot.lua.tmp", &saying(word));
        std::fs::rename(battle.folder.path(".bot.lua.tmp"), battle.folder.path("bot.lua")).unwrap();
        assert_eq!(battle.run_seconds(0.25).last_print("bot"), word);
    }
    assert_eq!(battle.run_seconds(2).result("bot").reloads, 2);
}

#[test]
fn moving_the_script_away_before_writing_it_is_one_reload_and_no_fault() {
    let mut battle = running(&saying("old"));
    std::fs::rename(battle.folder.path("bot.lua"), battle.folder.path("bot.lua~")).unwrap();
    battle.run_seconds(0.2).save("bot.lua", &saying("new")).run_seconds(1);
    assert_eq!(
        (battle.last_print("bot"), battle.result("bot").reloads, battle.result("bot").script_errors),
        ("new", 1, 0)
    );
}

#[test]
fn the_old_brain_runs_on_through_a_half_written_file() {
    let whole = format!("local word = 'new'\n{}", thinking("print(word)"));
    for cut in [0, 19, 30] {
        let mut battle = running(&saying("old"));
        let thinks = battle.prints("bot").len();
        battle.save("bot.lua", &whole[..cut]).run_seconds(0.3);
        assert_eq!(battle.prints("bot")[thinks..], ["old"; 3], "cut at {cut}");
        assert_eq!(battle.save("bot.lua", &whole).run_seconds(0.25).last_print("bot"), "new");
        assert_eq!(problems(&battle), "");
    }
}

#[test]
fn a_broken_save_keeps_the_old_brain_and_is_shown_until_it_is_fixed() {
    for (broken, words) in [
        ("\nlocal x = = 1", "Expected"),
        ("\nerror('oops')", "oops"),
        ("return function(tank)\ntank:fyre() end", "fyre"),
    ] {
        let mut battle = running(&thinking("tank.memory.alive_at = tank.time"));
        battle.save("bot.lua", broken).run_seconds(5);
        assert_says(&problems(&battle), &["bot.lua:2", words]);
        let memory = battle.session.insight(battle.id("bot")).unwrap().memory;
        assert_eq!(memory, [("alive_at".to_owned(), "5.9".to_owned())]);
        assert_eq!(problems(battle.save("bot.lua", &saying("new")).run_seconds(0.25)), "");
        assert_eq!(battle.result("bot").reloads, 1);
    }
}

#[test]
fn a_script_that_is_broken_at_the_start_comes_alive_when_it_is_fixed() {
    let mut battle = running("return function(");
    assert_says(&problems(&battle), &["bot.lua:1"]);
    assert!(battle.result("bot").distance < 0.1);
    assert!(battle.save("bot.lua", &saying("new")).run_seconds(2).result("bot").distance > 5.0);
}

#[test]
fn editing_a_module_reloads_every_tank_that_requires_it_and_no_other() {
    let source = format!("local word = require('parts.word')\n{}", thinking("print(word)"));
    let scene = Scene::flat()
        .hot_reload()
        .file("parts/word.lua", "return 'old'")
        .script("one", at(0, 0), &source)
        .script("two", at(20, 0), &source);
    let mut battle = scene.bot("other", at(40, 0), "").start();
    battle.run_seconds(1).save("parts/word.lua", "return 'new'").run_seconds(0.25);
    assert_eq!(["one", "two"].map(|name| battle.last_print(name)), ["new"; 2]);
    assert_eq!(["one", "two", "other"].map(|name| battle.result(name).reloads), [1, 1, 0]);
    assert_eq!(
        battle.save("parts/word.lua", "").run_seconds(1).last_print("one"),
        "new",
        "a module saved empty is not taken"
    );
}

#[test]
fn a_module_that_is_missing_is_taken_when_it_appears() {
    let mut battle = running(&saying("old"));
    assert_says(&problems(battle.save("bot.lua", "return require('later')").run_seconds(1)), &["later.lua"]);
    assert_eq!(battle.save("later.lua", &saying("new")).run_seconds(0.25).last_print("bot"), "new");
}

#[test]
fn memory_outlives_a_reload() {
    let counting = thinking(
        "tank.memory.seen = tank.memory.seen or { thinks = 0 } tank.memory.seen.thinks += 1 print(tank.memory.seen.thinks)",
    );
    let mut battle = running(&counting);
    assert_eq!(battle.save("bot.lua", &format!("{counting}\n")).run_seconds(1).last_print("bot"), "20");
    assert_eq!(battle.result("bot").reloads, 1);
}

#[test]
fn a_built_in_script_is_written_out_to_be_edited_and_then_reloads() {
    let mut battle = Scene::flat().hot_reload().driven_by("bot", at(0, 0), "Script(\"hrp\")").start();
    battle.run_seconds(1);
    let path = battle.session.editable_script(battle.id("bot")).unwrap();
    assert_eq!(path, battle.folder.path("ai_scripts/tanks/hrp.lua"));
    assert_eq!(read(&path), read(checkout("ai_scripts/tanks/hrp.lua")));
    assert_eq!(
        battle.run_seconds(1).save("ai_scripts/tanks/hrp.lua", &saying("mine")).run_seconds(0.25).last_print("bot"),
        "mine"
    );
}

#[test]
fn new_numbers_in_the_rules_apply_without_a_restart() {
    let mut battle = running(&saying("old"));
    battle
        .save("assets/rules.ron", &read(checkout("assets/rules.ron")).replace("speed: 12.5", "speed: 4"))
        .run_seconds(1);
    assert!((battle.tank("bot").speed() - 2.0).abs() < 0.1);
    assert!(battle.notices.contains(&Notice::NewRules) && battle.session.snapshot().tick.seconds() == 2.0);
}

#[test]
fn a_changed_map_or_match_starts_again_and_a_changed_comment_does_not() {
    for (file, from, to) in [("map.ron", "160, 160", "170, 170"), ("match.ron", "tanks", "seed: 9, tanks")] {
        let mut battle = running(&saying("old"));
        let text = read(battle.folder.path(file));
        battle.save(file, &format!("// a note\n{text}")).run_seconds(1);
        assert!(!battle.notices.contains(&Notice::Restarted), "{file}");
        battle.save(file, &text.replace(from, to)).run_seconds(0.25);
        assert!(
            battle.notices.contains(&Notice::Restarted) && battle.session.snapshot().tick.seconds() < 0.25,
            "{file}"
        );
    }
}

#[test]
fn a_broken_map_leaves_the_match_running_until_it_is_fixed() {
    let mut battle = running(&saying("old"));
    let text = read(battle.folder.path("map.ron"));
    assert_says(
        &problems(battle.save("map.ron", "(\nsise: (9, 9))").run_seconds(1)),
        &["map.ron:2", "did you mean `size`?"],
    );
    assert_eq!(problems(battle.save("map.ron", &text).run_seconds(1)), "");
    assert_eq!(battle.session.snapshot().tick.seconds(), 3.0);
}

#[test]
fn a_script_that_is_named_before_it_exists_is_taken_when_it_appears() {
    let mut battle = running(&saying("old"));
    let text = read(battle.folder.path("match.ron"));
    assert_says(
        &problems(battle.save("match.ron", &text.replace("bot.lua", "later.lua")).run_seconds(2)),
        &["later.lua"],
    );
    assert_eq!(battle.notices.iter().filter(|notice| matches!(notice, Notice::Broken(_))).count(), 1);
    assert_eq!(battle.save("later.lua", &saying("new")).run_seconds(0.5).last_print("bot"), "new");
}

#[test]
fn a_rematch_still_shows_a_file_that_is_broken() {
    let mut battle = running(&saying("old"));
    battle.session = battle.save("map.ron", "(").run_seconds(1).session.rematch().unwrap();
    assert_says(&problems(battle.run_seconds(1)), &["map.ron"]);
}
