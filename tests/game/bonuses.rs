//! Bonus boxes.

use crate::scene::{Scene, Staged, at};

fn with_box(kind: &str, z: i32) -> Scene {
    Scene::on(&format!("bonuses: [(kind: {kind:?}, at: (0, {z}))]"))
}

fn boxes(battle: &Staged) -> usize {
    battle.session.snapshot().bonuses.len()
}

#[test]
fn each_box_gives_what_it_says() {
    let after = |kind| {
        let mut battle = with_box(kind, -10).player(at(0, 0)).with("life: 10, armour: 5, ammo: 1").start();
        let me = battle.drive(1.0, 0.0).run_seconds(2).tank("me");
        assert_eq!(me.stats.bonuses, 1);
        (me.life, me.armour, me.ammo.clone())
    };
    assert_eq!(after("life"), (60.0, 5.0, vec![1; 4]));
    assert_eq!(after("armour"), (10.0, 70.0, vec![1; 4]));
    assert_eq!(after("ammo"), (10.0, 5.0, vec![9, 11, 2, 2]));
}

#[test]
fn a_box_fills_a_tank_no_further_than_full() {
    for kind in ["life", "armour", "ammo"] {
        let mut battle = with_box(kind, -10).player(at(0, 0)).with("armour: 100, ammo: 999").start();
        let before = battle.tank("me").clone();
        let me = battle.drive(1.0, 0.0).run_seconds(2).tank("me");
        assert_eq!((me.life, me.armour, &me.ammo, me.stats.bonuses), (before.life, before.armour, &before.ammo, 1));
    }
}

#[test]
fn a_box_that_is_taken_comes_back_after_its_wait() {
    let mut battle = with_box("life", -10).player(at(0, 0)).start();
    battle.drive(1.0, 0.0).run_until(2, |battle| boxes(battle) == 0).unwrap();
    let waited = battle.place("me", at(30, 0)).drive(0.0, 0.0).run_until(30, |battle| boxes(battle) == 1).unwrap();
    assert!((waited as f32 - battle.rules().bonuses[0].respawn).abs() < 0.05, "{waited}");
}

#[test]
fn a_shot_knocks_a_box_away_and_it_goes_home_later() {
    let mut battle = with_box("ammo", -20).player(at(0, 0)).start();
    let home = battle.run_seconds(1).session.snapshot().bonuses[0].position;
    let astray = |battle: &Staged| battle.session.snapshot().bonuses[0].position.distance(home);
    assert!(astray(battle.aim("cannon", home).tap().run_seconds(3)) > 4.0);
    assert!(astray(battle.run_seconds(battle.rules().boxes.return_after)) < 0.1);
}

#[test]
fn a_box_that_is_shot_off_the_map_comes_back() {
    let mut battle = with_box("ammo", -78).player(at(0, -58)).start();
    battle.aim("cannon", battle.session.snapshot().bonuses[0].position).tap();
    assert!(battle.run_until(6, |battle| boxes(battle) == 0).is_some());
    assert!(battle.run_until(16, |battle| boxes(battle) == 1).is_some());
}
