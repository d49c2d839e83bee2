//! What sets the classes apart, beside their size and speed.

use bjs_arena::sim::{Cause, Event};

use crate::scene::{Scene, at};

#[test]
fn a_snipers_shell_is_faster_and_harder_and_its_mines_are_like_anyones() {
    let [medium, sniper] = ["medium", "sniper"].map(|class| {
        let mut battle =
            Scene::flat().player(at(0, 30)).with(&format!("class: {class:?}")).tank("target", at(0, -30)).start();
        let flight = battle.fire("cannon", "target").run_until(2, |battle| battle.damage("target") > 0.0).unwrap();
        (flight, battle.damage("target"), battle.weapon("mine").clone())
    });
    assert!(sniper.0 < medium.0 * 0.75 && sniper.1 > medium.1 * 1.3, "{sniper:?} and {medium:?}");
    assert_eq!(sniper.2, medium.2);
}

#[test]
fn only_a_rammer_does_damage_by_ramming_and_only_with_its_front_at_speed() {
    let damage = |class: &str, throttle: f32| {
        let facing = if throttle < 0.0 { 180 } else { 0 };
        let mut battle = Scene::flat()
            .player(at(0, 15))
            .with(&format!("class: {class:?}, facing: {facing}"))
            .tank("target", at(0, 0))
            .start();
        battle.drive(throttle, 0.0).run_seconds(6);
        assert!(battle.tank("target").at().y < -0.5 && battle.damage("me") == 0.0);
        battle.damage("target")
    };
    assert!(damage("rammer", 1.0) > 25.0);
    assert_eq!([damage("heavy", 1.0), damage("rammer", -1.0), damage("rammer", 0.2)], [0.0; 3]);
}

#[test]
fn a_kill_by_ramming_scores() {
    let mut battle = Scene::flat()
        .player(at(0, 15))
        .with("class: \"rammer\"")
        .tank("victim", at(0, 0))
        .with("life: 5, armour: 0")
        .start();
    assert_eq!(battle.drive(1.0, 0.0).run_seconds(2).result("me").score, 1);
    assert!(battle.events.iter().any(|event| matches!(event, Event::Died { cause: Cause::Ram, .. })));
}
