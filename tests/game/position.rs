//! Why it matters where a tank stands, which way it points and how it moves.

use bjs_arena::sim::{Event, Side};
use glam::Vec2;

use crate::scene::{Scene, Staged, at};

/// Prints the last thing that it felt.
const FEELS: &str = "for _, e in ipairs(tank:events()) do if e.side then print(e.kind, e.side) end end";

/// The player has fired a shell at a `target` that stands `metres` north.
fn shelled(metres: i32, facing: i32) -> Staged {
    let scene = Scene::flat().player(at(0, 0)).bot("target", at(0, -metres), FEELS);
    let mut battle = scene.with(&format!("facing: {facing}")).start();
    battle.run_seconds(0.5).fire("cannon", "target").run_seconds(2);
    battle
}

fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.01, "{found}, and not {expected}");
}

#[test]
fn the_front_is_strongest_and_the_rear_weakest_and_a_script_is_told_which_was_hit() {
    let mut damages = Vec::new();
    for (facing, side) in [(180, Side::Front), (90, Side::Flank), (0, Side::Rear)] {
        let battle = shelled(20, facing);
        let cannon = battle.weapon("cannon");
        assert_near(battle.damage("target"), cannon.damage * (1.0 + cannon.braced) * side.weakness(battle.rules()));
        assert_eq!(battle.last_print("target"), format!("hit {}", side.name()));
        damages.push(battle.damage("target"));
    }
    assert!(damages[0] < damages[1] && damages[1] < damages[2], "{damages:?}");
}

#[test]
fn a_shell_that_meets_a_hull_at_a_shallow_angle_bounces_and_a_rocket_never_does() {
    for (weapon, bounces) in [("cannon", true), ("rocket", false)] {
        let scene = Scene::flat().player(at(0, 0)).with("ammo: 1").bot("target", at(0, -30), FEELS);
        let mut battle = scene.with("facing: 158").start();
        battle.run_seconds(0.5);
        let target = battle.tank("target");
        let across = target.rotation * glam::Vec3::X * target.half_extents(battle.rules()).x;
        let near_side = target.position + if across.z > 0.0 { across } else { -across };
        battle.aim(weapon, near_side).tap().run_seconds(2);
        let bounced = battle.events.iter().any(|event| matches!(event, Event::Bounced { side: Side::Flank, .. }));
        assert_eq!((bounced, battle.damage("target") == 0.0), (bounces, bounces), "{weapon}");
        assert_eq!(battle.last_print("target").starts_with("bounce"), bounces);
    }
}

#[test]
fn a_shell_is_weak_up_close() {
    let [near, best, far] = [6, 20, 40].map(|metres| shelled(metres, 0).damage("target"));
    assert!(near < 0.6 * best, "{near} and {best}");
    assert_near(far, best);
}

#[test]
fn a_shot_on_the_move_loses_the_damage_that_bracing_adds() {
    let mut battle = Scene::flat().player(at(0, 0)).tank("target", at(0, -30)).start();
    battle.drive(0.4, 0.0).run_seconds(1).fire("cannon", "target").drive(0.0, 0.0).run_seconds(1);
    assert_near(battle.damage("target"), battle.weapon("cannon").damage * battle.rules().sides.rear);
}

#[test]
fn a_shell_from_fighting_range_can_be_dashed_away_from() {
    let damage = |answer: &str| {
        let dodges = format!("if #tank:shots() > 0 then {answer} end");
        let mut battle = Scene::flat().player(at(0, 0)).bot("target", at(0, -23), &dodges).with("facing: 90").start();
        battle.run_seconds(0.5).fire("cannon", "target").run_seconds(2).damage("target")
    };
    assert!(damage("") > 20.0);
    assert_eq!(damage("tank:drive(1, 0) tank:dash()"), 0.0);
}

#[test]
fn a_dash_is_a_short_burst_that_must_be_waited_for() {
    let mut battle = Scene::flat().player(at(0, 70)).start();
    battle.drive(1.0, 0.0).run_seconds(1.5).hands.dash = true;
    let top = battle.class("me").speed;
    assert!(battle.peak(1, |battle| battle.tank("me").speed()) > 1.7 * top);
    assert!(battle.run_seconds(1).peak(1.5, |battle| battle.tank("me").speed()) < 1.05 * top);
    let dashes = battle.run_seconds(1).events.iter().filter(|event| matches!(event, Event::Dashed { .. }));
    assert_eq!(dashes.count(), 2);
}

#[test]
fn a_flag_slows_its_carrier_who_cannot_dash() {
    let scene =
        Scene::on("bases: [(60, 60), (0, 70)]").set("mode: CaptureTheFlag").player(at(0, 70)).with("team: \"a\"");
    let mut battle = scene.tank("enemy", at(-60, 0)).with("team: \"b\"").start();
    battle.run_seconds(0.5).drive(1.0, 0.0).hands.dash = true;
    let share = battle.peak(3, |battle| battle.tank("me").speed()) / battle.class("me").speed;
    assert!((share - battle.rules().flags.carrier_speed).abs() < 0.03, "{share}");
}

#[test]
fn a_mine_soon_turns_on_the_tank_that_laid_it() {
    let mut battle = Scene::flat().player(at(0, 0)).with("ammo: 1").start();
    battle.hands.weapon = 3;
    let mine = battle.tap().run_seconds(1.2).session.snapshot().shots[0].position;
    assert_eq!(battle.place("me", Vec2::new(mine.x, mine.z)).run_seconds(1).damage("me"), 0.0);
    assert!(battle.run_seconds(1).damage("me") > 5.0);
}
