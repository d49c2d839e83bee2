//! What playing well earns: assists, stars, what the dead drop, and the announced bonus.

use crate::scene::{Scene, Staged, at};

/// The player hits a `victim` this many times, and then a `thief` finishes it.
fn stolen_after(hits: usize) -> Staged {
    let finishes = "tank:aim_at_tank(2) if tank.time > 8 and tank:contact(2) then tank:fire() end";
    let scene = Scene::flat().rule("push: 5000", "push: 0").player(at(0, 0)).tank("victim", at(0, -20));
    let mut battle = scene.with("facing: 90").bot("thief", at(-20, -20), finishes).start();
    for _ in 0..hits {
        battle.run_seconds(1).fire("cannon", "victim");
    }
    battle.run_until(30, |battle| !battle.tank("victim").alive()).unwrap();
    battle
}

#[test]
fn a_large_share_of_the_damage_scores_like_the_last_blow_and_a_small_one_does_not() {
    for (hits, assists) in [(1, 0), (2, 1)] {
        let battle = stolen_after(hits);
        let (me, thief) = (battle.result("me"), battle.result("thief"));
        assert_eq!((me.score, me.kills, me.assists), (assists as i32, 0, assists));
        assert_eq!((thief.score, thief.kills, thief.assists), (1, 1, 0));
        assert_eq!(u32::from(battle.tank("me").boosts.stars), assists);
        assert!((me.damage_dealt + thief.damage_dealt - battle.result("victim").damage_taken).abs() < 0.2);
    }
}

/// The player has just destroyed a `victim`, and has a `target` left.
fn after_a_kill() -> Staged {
    let scene = Scene::on("spawns: [(60, 60)]").player(at(0, 0)).with("life: 50").tank("victim", at(0, -20));
    let mut battle = scene.with("life: 1").tank("target", at(20, 0)).start();
    battle.run_seconds(0.5).fire("cannon", "victim").run_seconds(3);
    battle
}

#[test]
fn a_kill_makes_a_tank_stronger_until_it_dies() {
    let mut battle = after_a_kill();
    let stars = battle.rules().stars.clone();
    assert_eq!((battle.tank("me").boosts.stars, battle.tank("me").armour), (1, stars.armour));
    let usual = battle.weapon("cannon").damage * (1.0 + battle.weapon("cannon").braced);
    let damage = battle.fire("cannon", "target").run_seconds(1).damage("target");
    assert!((damage - usual * stars.damage).abs() < 0.01, "{damage}");
    battle.place("me", at(0, -76)).drive(1.0, 0.0).run_until(5, |battle| !battle.tank("me").alive()).unwrap();
    battle.drive(0.0, 0.0).run_until(6, |battle| battle.tank("me").alive()).unwrap();
    assert_eq!((battle.tank("me").boosts.stars, battle.tank("me").armour), (0, 0.0));
}

#[test]
fn the_dead_drop_a_box_that_can_be_taken_or_else_is_gone_in_a_while() {
    let mut battle = after_a_kill();
    let dropped = battle.session.snapshot().bonuses[0].position;
    assert!(battle.place("me", glam::Vec2::new(dropped.x, dropped.z + 2.5)).run_seconds(1).tank("me").life > 50.0);
    assert!(battle.run_seconds(30).session.snapshot().bonuses.is_empty());
    assert!(after_a_kill().run_seconds(20).session.snapshot().bonuses.is_empty());
}

#[test]
fn an_announced_bonus_comes_when_a_script_is_told_that_it_will() {
    let tells = "if tank.time == 0 then print(math.round(tank:announced()[1].due_in)) end";
    let mut battle = Scene::on(r#"bonuses: [(kind: "power", at: (0, -40))]"#).bot("bot", at(0, 0), tells).start();
    let waited = battle.run_until(60, |battle| !battle.session.snapshot().bonuses.is_empty()).unwrap();
    assert!(waited > 10.0);
    assert_eq!(battle.last_print("bot"), waited.round().to_string());
}

#[test]
fn kills_earn_lives_in_last_tank_standing() {
    let scene = Scene::flat().rule("kills_for_a_life: 2", "kills_for_a_life: 1").set("mode: LastTankStanding");
    let mut battle = scene.player(at(0, 0)).tank("victim", at(0, -20)).with("life: 1").start();
    battle.fire("cannon", "victim").run_seconds(1);
    let lives = ["me", "victim"].map(|name| battle.tank(name).stats.lives(battle.rules()));
    assert_eq!(lives, [battle.rules().survival.lives + 1, battle.rules().survival.lives - 1]);
}
