//! How tanks handle.

use std::f32::consts::{FRAC_PI_2, PI};

use bjs_arena::sim::{Aim, Input, turn_between};
use glam::{Quat, Vec3};

use crate::scene::{CLASSES, Scene, Staged, at};

/// How far a hull leans from level, in degrees.
fn lean(battle: &Staged, name: &str) -> f32 {
    (battle.tank(name).rotation * Vec3::Y).angle_between(Vec3::Y).to_degrees()
}

/// A slope that rises 6 metres to the north, from z = 0.
fn slope(degrees: f32) -> Scene {
    let edge = 6.0 / degrees.to_radians().tan();
    Scene::on(&format!(
        "facet: 1, terrain: [Plateau(area: Rect(at: (0, {}), size: (160, 60)), height: 6, edge: {edge})]",
        -30.0 - edge
    ))
}

#[test]
fn a_parked_tank_stays_put_even_on_a_slope() {
    let mut battle = slope(20.0).tank("level", at(0, 20)).tank("tilted", at(0, -8)).start();
    let before = ["level", "tilted"].map(|name| battle.run_seconds(1).tank(name).position);
    battle.run_seconds(10);
    assert!(battle.tank("level").position.distance(before[0]) < 0.01);
    assert!(battle.tank("tilted").position.distance(before[1]) < 0.2);
    assert!((lean(&battle, "tilted") - 20.0).abs() < 4.0);
}

#[test]
fn each_class_reaches_its_top_speed_within_a_second_and_stops_within_another() {
    for class in CLASSES {
        let mut battle = Scene::flat().player(at(0, 60)).with(&format!("class: {class:?}")).start();
        let top = battle.class("me").speed;
        assert!(
            battle.drive(1.0, 0.0).run_until(1, |battle| battle.tank("me").speed() > top * 0.95).is_some(),
            "{class}"
        );
        assert!(battle.peak(2, |battle| battle.tank("me").speed()) < top * 1.02, "{class}");
        assert!(battle.tank("me").at().x.abs() < 0.1, "{class} drives straight");
        assert!(battle.drive(0.0, 0.0).run_until(1, |battle| battle.tank("me").speed() < 0.1).is_some(), "{class}");
    }
}

#[test]
fn a_tank_pivots_on_the_spot_at_its_rate_of_turn() {
    let mut battle = Scene::flat().player(at(0, 0)).start();
    battle.drive(0.0, 1.0).run_seconds(1);
    let turned = battle.tank("me").heading().to_degrees();
    assert!((0.85..=1.0).contains(&(turned / battle.class("me").turn_rate)), "{turned}");
    assert!(battle.run_seconds(5).tank("me").at().length() < 0.2);
}

#[test]
fn a_hull_leans_over_a_bump_and_levels_out() {
    let mut battle =
        Scene::on("facet: 1, terrain: [Hill(at: (2, -10), radius: 4, height: 1)]").player(at(0, 0)).start();
    assert!(battle.drive(0.5, 0.0).peak(3, |battle| lean(battle, "me")) > 8.0);
    assert!(lean(battle.run_seconds(2), "me") < 1.0);
}

#[test]
fn a_tank_slides_along_a_wall_that_it_meets_at_an_angle() {
    let scene = Scene::on("obstacles: [Wall(from: (5, 70), to: (5, -70), thickness: 1, height: 3)]");
    let mut battle = scene.player(at(0, 50)).with("facing: 30").start();
    let me = battle.drive(1.0, 0.0).run_seconds(4).tank("me");
    assert!(me.at().x < 4.0 && me.at().y < 15.0, "{}", me.at());
}

#[test]
fn a_gentle_slope_is_climbed_and_a_steep_one_is_not_even_at_a_run() {
    for class in CLASSES {
        for (degrees, facing, climbs) in [(28.0, 0, true), (42.0, 0, false), (42.0, 40, false), (70.0, 0, false)] {
            let mut battle =
                slope(degrees).player(at(-40, 25)).with(&format!("class: {class:?}, facing: {facing}")).start();
            let on_top = |battle: &Staged| battle.tank("me").position.y > 6.5;
            assert_eq!(
                battle.drive(1.0, 0.0).run_until(8, on_top).is_some(),
                climbs,
                "{class} at {degrees}°, facing {facing}"
            );
        }
    }
}

#[test]
fn a_tank_drops_off_a_cliff_and_drives_on() {
    let mut battle = slope(80.0).player(at(0, -15)).with("facing: 180").start();
    assert!(battle.drive(1.0, 0.0).run_until(3, |battle| !battle.tank("me").grounded).is_some());
    let me = battle.run_seconds(4).tank("me");
    assert!(me.alive() && me.grounded && me.position.y < 2.0 && me.at().length() > 20.0, "{me:?}");
}

#[test]
fn a_tank_on_its_roof_side_or_nose_is_upright_within_three_seconds() {
    for class in CLASSES {
        for rotation in [
            Quat::from_rotation_z(PI),
            Quat::from_rotation_z(FRAC_PI_2),
            Quat::from_rotation_x(-FRAC_PI_2),
            Quat::from_rotation_x(PI),
        ] {
            let mut battle = Scene::flat().player(at(0, 0)).with(&format!("class: {class:?}")).start();
            battle.session.send(Input::Throw {
                tank: battle.id("me"),
                from: Vec3::Y * 2.5,
                rotation,
                velocity: Vec3::ZERO,
            });
            assert!(battle.run_seconds(0.3).tank("me").overturned());
            battle.run_seconds(2.7);
            assert!(lean(&battle, "me") < 10.0 && battle.tank("me").grounded, "{class} from {rotation}");
        }
    }
}

#[test]
fn a_ram_shoves_a_light_tank_further_than_a_heavy_one() {
    let [scout, heavy] = ["scout", "heavy"].map(|class| {
        let mut battle = Scene::flat()
            .player(at(0, 20))
            .tank("other", at(0, 0))
            .with(&format!("class: {class:?}, facing: 90"))
            .start();
        battle.drive(1.0, 0.0).run_until(3, |battle| battle.tank("other").velocity.length() > 1.0).unwrap();
        battle.drive(0.0, 0.0).run_seconds(2).tank("other").at().length()
    });
    assert!(heavy > 1.0 && scout > heavy * 1.3, "{scout} m and {heavy} m");
}

#[test]
fn recoil_rocks_the_gunner_and_a_blast_rocks_the_target() {
    let mut battle = Scene::flat().player(at(0, 0)).tank("target", at(30, 0)).start();
    assert!(battle.fire("cannon", "target").peak(0.3, |battle| lean(battle, "me")) > 1.0);
    assert!(battle.peak(1, |battle| lean(battle, "target")) > 2.0);
    battle.run_seconds(2);
    assert!(lean(&battle, "me") < 0.5 && lean(&battle, "target") < 0.5);
    assert!(battle.tank("target").at().x > 30.3, "it is pushed away");
}

#[test]
fn the_turret_turns_at_a_limited_rate_and_holds_its_aim_while_the_hull_turns() {
    let mut battle = Scene::flat().player(at(0, 0)).start();
    battle.hands.aim = Aim { yaw: 3.0, pitch: 0.0 };
    let turned = battle.run_seconds(0.5).tank("me").aim.yaw.to_degrees();
    assert!((turned - battle.class("me").turret_rate / 2.0).abs() < 0.1, "{turned}");
    assert!(battle.run_seconds(1).tank("me").heading().abs() < 0.01);
    assert!(battle.drive(1.0, -1.0).peak(2, |battle| turn_between(battle.tank("me").aim.yaw, 3.0).abs()) < 1e-3);
}

#[test]
fn mud_is_slow_a_road_is_fast_and_ice_is_slippery() {
    let [grass, mud, road, ice] = ["grass", "mud", "road", "ice"].map(|surface| {
        let mut battle = Scene::on(&format!("surface: {surface:?}")).player(at(0, 75)).start();
        let speed = battle.drive(1.0, 0.0).run_seconds(5).tank("me").speed();
        let braked_at = battle.tank("me").at();
        (speed, battle.drive(0.0, 0.0).run_seconds(4).tank("me").at().distance(braked_at))
    });
    assert!(
        (mud.0 / grass.0 - 0.55).abs() < 0.02 && (road.0 / grass.0 - 1.2).abs() < 0.02,
        "{mud:?} {road:?} {grass:?}"
    );
    assert!(ice.1 > grass.1 * 3.0, "{ice:?} {grass:?}");
}
