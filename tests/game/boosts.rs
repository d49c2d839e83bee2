//! The bonuses that last.

use crate::scene::{Scene, Staged, at};

/// The player has just taken a box of this kind, and a `target` is 30 metres off.
fn boosted(kind: &str, staging: &str) -> Staged {
    let scene = Scene::on(&format!("bonuses: [(kind: {kind:?}, at: (0, 40))]"))
        .with_plain_hits()
        .player(at(0, 40))
        .with(staging);
    let watch = "local enemy = tank:enemies()[1] print(enemy and enemy.age == 0, enemy and enemy.boost)";
    let mut battle = scene.bot("target", at(30, 40), watch).with("armour: 100").start();
    battle.run_seconds(0.2);
    battle
}

#[test]
fn speed_makes_a_tank_faster_until_it_wears_off() {
    let mut battle = boosted("speed", "life: 100");
    let usual = battle.class("me").speed;
    assert!((battle.drive(1.0, 0.0).run_seconds(2).tank("me").speed() / usual - 1.45).abs() < 0.01);
    let lasted = battle.drive(0.0, 0.0).run_until(20, |battle| battle.tank("me").boosts.timed.is_empty()).unwrap();
    assert!((lasted + 2.2 - 12.0).abs() < 0.05, "{lasted}");
    assert!((battle.drive(1.0, 0.0).run_seconds(2).tank("me").speed() / usual - 1.0).abs() < 0.01);
}

#[test]
fn double_damage_doubles_a_shot_and_shows_to_others() {
    let mut battle = boosted("double damage", "life: 100");
    assert_eq!(battle.fire("cannon", "target").run_seconds(1).damage("target"), 2.0 * battle.weapon("cannon").damage);
    assert_eq!(battle.last_print("target"), "true double damage");
}

#[test]
fn rapid_fire_halves_the_wait() {
    let mut battle = boosted("rapid fire", "life: 100");
    let me = battle.tap().tank("me");
    let wait = me.ready_at.since(me.fired_at);
    assert!((wait - battle.weapon("cannon").reload / 2.0).abs() < 0.01);
}

#[test]
fn a_shield_takes_most_of_a_hit() {
    let mut battle = Scene::on("bonuses: [(kind: \"shield\", at: (0, -20))]")
        .with_plain_hits()
        .player(at(0, 0))
        .tank("target", at(0, -20))
        .start();
    assert_eq!(battle.fire("cannon", "target").run_seconds(1).damage("target"), battle.weapon("cannon").damage * 0.2);
}

#[test]
fn repair_heals_over_time_and_no_further_than_full() {
    let mut battle = boosted("repair", "life: 10");
    assert!((battle.run_seconds(1.8).tank("me").life - 24.0).abs() < 0.3);
    assert_eq!(battle.run_seconds(12).tank("me").life, 100.0);
}

#[test]
fn a_cloak_hides_a_tank_from_sight_and_radar_until_it_is_close() {
    let mut battle = boosted("cloak", "life: 100");
    // It was seen in the first think, before it had the box, and is forgotten after a while.
    assert_eq!(battle.run_seconds(1).last_print("target"), "false nil");
    assert_eq!(battle.place("me", at(22, 40)).run_seconds(0.2).last_print("target"), "true cloak");
}

#[test]
fn a_script_senses_boosts_and_loses_them_with_its_life() {
    let tell = "print(tank:bonus_spots()[1].lasts, tank.boosts.speed and math.ceil(tank.boosts.speed))";
    let mut battle = Scene::on("bonuses: [(kind: \"speed\", at: (0, -20))]")
        .player(at(0, 0))
        .bot("bot", at(0, -20), tell)
        .with("life: 1, armour: 0")
        .start();
    assert_eq!(battle.run_seconds(1.5).last_print("bot"), "12 11");
    assert_eq!(battle.fire("cannon", "bot").run_seconds(7).last_print("bot"), "12 nil");
}
