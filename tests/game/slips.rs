//! Mistakes in a script that would pass in silence, or be blamed on the toolkit.

use crate::folder::{Folder, assert_says};
use crate::scene::{Scene, at};

const TOOLS: &str =
    "local is = require('skills.conditions') local search, trees = require('skills.search'), require('lib.behaviour')";

#[test]
fn a_misspelt_field_or_event_and_a_method_with_no_tank_get_advice() {
    for (slip, advice) in [("go_to(1, 2)", "`tank:go_to`"), ("local me = tank.map print(me.widht / 2)", "`width`")] {
        let folder = Folder::new();
        folder.write("bot.lua", format!("return function(tank) {slip} end")).bjs("check bot.lua").refused(&[advice]);
    }
    for sound in
        ["local state = { timer = nil } print(state.timer + 1)", "local function stop() end stop() tank.memory.f()"]
    {
        let folder = Folder::new();
        let ran = folder.write("bot.lua", format!("return function(tank) {sound} end")).bjs("check bot.lua");
        assert!(ran.err.contains("nil") && !ran.err.contains("did you mean"), "{}", ran.err);
    }
    let machine =
        "local m = require('lib.machine') return m.machine 'm' { m.state 'a' { m.to 'a' { on = 'pick_up' } } }";
    let mut battle = Scene::flat().script("bot", at(0, 0), machine).start();
    assert_says(battle.run_seconds(1).warnings("bot")[0], &["bot.lua:1", "Did you mean \"pickup\"?"]);
}

#[test]
fn each_silent_slip_gets_one_warning_with_its_line() {
    for (slip, words) in [
        ("if is.life_below(0.3) then tank:stop() end", "never asked"),
        ("if is.enemy_in_sight then tank:stop() end", "`is.enemy_in_sight` is a condition"),
        ("local low = require('skills.conditions').just_hit if not low then end", "`low` is a condition"),
        ("local aim = require('skills.target') if aim.is_invalid then end", "`aim.is_invalid` is a condition"),
        ("local both = is.just_hit and is.enemy_in_sight", "use `condition.all`"),
        ("search()", "never ticked"),
        ("local speed = 1 tank:drive(sped or 0, 0)", "`sped` is never given a value: did you mean `speed`?"),
        ("tank.speed = 10", "setting `tank.speed` changes nothing"),
        ("tank.ammo.cannon = 99", "setting `tank.ammo` changes nothing"),
    ] {
        let mut battle =
            Scene::flat().script("bot", at(0, 0), &format!("{TOOLS}\nreturn function(tank)\n{slip}\nend")).start();
        let warnings = battle.run_seconds(2).warnings("bot");
        assert_eq!(warnings.len(), 1, "{slip}: {warnings:?}");
        assert_says(warnings[0], &["bot.lua:3", words]);
    }
}

#[test]
fn what_only_looks_like_a_slip_gets_none() {
    let script = "local hurt = is.life_below(0.3)
        return function(tank)
          tank.memory.job, tank.mood, thinks = tank.memory.job or search(), 'calm', (thinks or 0) + 1
          if hurt:holds(tank) or is.enemy_in_sight:holds(tank) then tank:stop() end
          tank.memory.job:tick(tank)
          for _, is in ipairs({ {} }) do if is.just_hit then tank:stop() end end
        end";
    let mut battle = Scene::flat().script("bot", at(0, 0), &format!("{TOOLS}\n{script}")).start();
    assert_eq!((battle.run_seconds(2).warnings("bot").len(), battle.errors("bot").len()), (0, 0));
}

#[test]
fn a_node_in_two_places_and_a_skill_that_is_not_called_are_refused_at_the_authors_line() {
    for (brain, words) in [
        ("local roam = search()\nreturn trees.parallel 'both' { roam, roam }", "is in two places"),
        ("\nreturn trees.sequence 'all' { is.life_below, search() }", "was not called"),
    ] {
        let fault = Scene::flat().script("bot", at(0, 0), &format!("{TOOLS}\n{brain}")).try_start().err().unwrap();
        assert_says(&fault.summary(), &["bot.lua:3", words]);
    }
}

#[test]
fn what_fails_inside_the_toolkit_is_put_at_the_authors_line() {
    for (slip, words) in [
        ("job:tick()", "pass `tank` on"),
        ("job.tick(tank)", "with a colon"),
        ("hurt:holds()", "skills/senses.lua"),
        ("type = tank.class plan:tick(tank)", "needs Lua's own `type`"),
    ] {
        let nodes = "local job, hurt, plan = search(), is.life_below(0.3), require('brains.hrp') {}";
        let script = format!("{TOOLS} {nodes}\nreturn function(tank)\n{slip}\nend");
        let mut battle = Scene::flat().script("bot", at(0, 0), &script).start();
        assert_says(&battle.run_seconds(0.1).errors("bot").concat(), &["bot.lua:3", words]);
    }
}

#[test]
fn an_interrupted_leafs_clean_up_does_not_cancel_its_successors_order() {
    let script = "local action = require('lib.node').action
        local wait = action('wait', { stop = function(tank) tank:stop() end })
        local go = action('go', { start = function(tank) tank:drive(1, 0) end })
        return trees.selector 'root' { trees.sequence 'late' { function(tank) return tank.time > 1 end, go }, wait }";
    let mut battle = Scene::flat().script("bot", at(0, 0), &format!("{TOOLS}\n{script}")).start();
    assert!(battle.run_seconds(3).result("bot").distance > 15.0);
}
