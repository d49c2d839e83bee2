//! The four weapons, and what their shots do.

use bjs_arena::sim::{Aim, Event};
use glam::Vec3;

use crate::scene::{Scene, Staged, at};

fn duel(distance: i32) -> Scene {
    Scene::flat().with_plain_hits().player(at(0, 0)).with("ammo: 999").tank("target", at(0, -distance))
}

#[test]
fn armour_absorbs_damage_before_life() {
    let mut battle = duel(20).with("armour: 15").start();
    let damage = battle.weapon("cannon").damage;
    let life = battle.class("target").life;
    let target = battle.fire("cannon", "target").run_seconds(1).tank("target");
    assert_eq!((target.armour, target.life), (15.0 - damage, life));
    let target = battle.fire("cannon", "target").run_seconds(1).tank("target");
    assert_eq!((target.armour, target.life), (0.0, life + 15.0 - 2.0 * damage));
    assert_eq!((battle.result("me").shots, battle.result("me").hits), (2, 2));
}

#[test]
fn each_weapon_spends_its_own_ammo_and_stops_when_it_is_dry() {
    for (slot, weapon) in ["cannon", "machine gun", "rocket", "mine"].into_iter().enumerate() {
        let mut battle = Scene::flat().player(at(0, 0)).with("ammo: 3").start();
        battle.aim(weapon, Vec3::new(0.0, 5.0, -40.0)).hands.fire = true;
        let mut left = [3; 4];
        left[slot] = 0;
        assert_eq!(battle.run_seconds(8).tank("me").ammo, left, "{weapon}");
        assert_eq!(battle.result("me").shots, 3, "{weapon}");
    }
}

#[test]
fn changing_weapon_does_not_cut_a_reload_short() {
    let mut battle = duel(30).start();
    battle.fire("cannon", "target");
    battle.hands.weapon = 1;
    battle.hands.fire = true;
    let waited = battle.run_until(3, |battle| battle.tank("me").stats.shots == 2).unwrap();
    assert!((waited as f32 - battle.weapon("cannon").reload).abs() < 0.02, "{waited}");
}

#[test]
fn a_shell_flies_in_an_arc_and_takes_time_to_land() {
    let mut battle = duel(58).start();
    let eye = battle.tank("me").eye(battle.rules()).y;
    let height = battle.fire("cannon", "target").peak(1, |battle| battle.session.snapshot().shots[0].position.y);
    assert!(height > eye + 1.5, "{height}");
    assert_eq!(battle.damage("target"), 0.0);
    assert_eq!(battle.run_seconds(1).damage("target"), battle.weapon("cannon").damage);
}

#[test]
fn a_shell_can_be_dodged() {
    let mut battle = Scene::flat()
        .player(at(0, 0))
        .bot("target", at(0, -60), "if #tank:shots() > 0 or tank.speed > 1 then tank:drive(1, 0) end")
        .with("facing: 90")
        .start();
    assert!(battle.fire("cannon", "target").run_seconds(3).damage("target") < battle.weapon("cannon").damage / 2.0);
}

#[test]
fn a_blast_fades_with_distance_and_stops_at_a_wall() {
    let scene = Scene::on("obstacles: [Wall(from: (-5, -31.5), to: (5, -31.5), thickness: 0.3, height: 4)]")
        .with_plain_hits()
        .player(at(0, 0));
    let mut battle = scene.tank("near", at(2, -29)).tank("far", at(-3, -29)).tank("sheltered", at(0, -34)).start();
    battle.aim("cannon", Vec3::new(0.0, 0.0, -30.0)).tap().run_seconds(1);
    let [near, far, sheltered] = ["near", "far", "sheltered"].map(|name| battle.damage(name));
    assert!(battle.weapon("cannon").damage > near && near > far && far > 0.0, "{near} and {far}");
    assert_eq!(sheltered, 0.0);
}

#[test]
fn the_machine_gun_beats_the_cannon_up_close_and_not_far_off() {
    let damage = |weapon, distance| {
        let mut battle = duel(distance).with("class: \"heavy\", armour: 140").start();
        battle.aim(weapon, battle.tank("target").position).hands.fire = true;
        battle.run_seconds(4.3).damage("target")
    };
    assert!(damage("machine gun", 10) > damage("cannon", 10));
    assert!(damage("machine gun", 50) < damage("cannon", 50));
}

#[test]
fn a_rocket_follows_a_tank_that_a_shell_misses() {
    let damage = |weapon| {
        let mut battle = Scene::flat()
            .with_plain_hits()
            .player(at(0, 0))
            .with("ammo: 1")
            .bot("target", at(-15, -40), "tank:drive(0.8, 0)")
            .with("facing: 90")
            .start();
        battle.run_seconds(1).fire(weapon, "target").run_seconds(3).damage("target") / battle.weapon(weapon).damage
    };
    assert_eq!((damage("rocket"), damage("cannon")), (1.0, 0.0));
}

#[test]
fn a_mine_lies_behind_its_tank_until_an_enemy_drives_over_it() {
    let mut battle = Scene::flat()
        .with_plain_hits()
        .player(at(0, 0))
        .with("ammo: 1")
        .bot("chaser", at(0, 30), "if tank.time > 6 then tank:drive(1, 0) end")
        .start();
    battle.hands.weapon = 3;
    let mine = battle.tap().run_seconds(2).session.snapshot().shots[0].position;
    assert!(mine.z > 2.0 && mine.y < 0.3, "{mine}");
    battle.place("me", at(40, 0));
    assert_eq!(battle.run_seconds(7).damage("chaser"), battle.weapon("mine").damage);
}

fn fastest_shells(scene: Scene) -> Staged {
    scene
        .with_plain_hits()
        .rule(
            "speed: 33, lifetime: 3, radius: 0.2, drop: 0.3, damage: 11, splash: 3",
            "speed: 5000, lifetime: 3, radius: 0, damage: 26",
        )
        .rule("glance: 35, best: (16, 60), weakest: 0.3,", "")
        .start()
}

#[test]
fn the_fastest_shell_hits_an_oncoming_tank() {
    for distance in 60..70 {
        let mut battle = fastest_shells(
            Scene::flat()
                .player(at(0, 0))
                .bot("target", at(0, -distance), "tank:drive(1, 0)")
                .with("class: \"scout\", facing: 180"),
        );
        assert_eq!(
            battle.run_seconds(1).fire("cannon", "target").run_seconds(0.1).damage("target"),
            26.0,
            "from {distance} m"
        );
    }
}

#[test]
fn the_fastest_shell_hits_the_thinnest_wall() {
    let scene = Scene::on("obstacles: [Wall(from: (-9, -20), to: (9, -20), thickness: 0.01, height: 4)]");
    let mut battle = fastest_shells(scene.player(at(0, 0)).tank("target", at(0, -30)));
    battle.fire("cannon", "target").run_seconds(1);
    assert!(battle.events.iter().any(|event| matches!(event, Event::Impact { at, .. } if (at.z + 20.0).abs() < 0.1)));
    assert_eq!(battle.damage("target"), 0.0);
}

#[test]
fn a_barrel_that_pokes_through_a_wall_hits_that_wall() {
    let scene = Scene::on("obstacles: [Wall(from: (1.5, -9), to: (1.5, 9), thickness: 0.2, height: 4)]");
    let mut battle = scene.player(at(0, 0)).tank("target", at(20, 0)).start();
    battle.fire("cannon", "target").run_seconds(1);
    assert_eq!(battle.damage("target"), 0.0);
    assert!(battle.damage("me") > 0.0, "the blast is on this side");
}

#[test]
fn the_gun_cannot_be_raised_past_its_limit() {
    let mut battle = Scene::flat().player(at(0, 0)).start();
    battle.hands.aim = Aim { yaw: 0.0, pitch: 1.5 };
    battle.run_seconds(2);
    assert_eq!(battle.tank("me").aim.pitch, battle.rules().combat.max_pitch.to_radians());
}

#[test]
fn a_team_mate_is_not_hurt() {
    let scene = Scene::flat().with_plain_hits().set("mode: TeamDeathmatch").player(at(0, 0)).with("team: \"red\"");
    let mut battle =
        scene.tank("mate", at(0, -20)).with("team: \"Red\"").tank("enemy", at(20, 0)).with("team: \"blue\"").start();
    battle.fire("cannon", "mate").fire("cannon", "enemy").run_seconds(1);
    assert_eq!((battle.damage("mate"), battle.damage("enemy")), (0.0, battle.weapon("cannon").damage));
}

#[test]
fn a_shot_into_a_hole_ends_at_its_cliff() {
    let mut battle = Scene::on("terrain: [Hole(area: Rect(at: (0, -20), size: (20, 20)))]").player(at(0, 0)).start();
    battle.aim("cannon", Vec3::new(0.0, -1.0, -30.0)).run_seconds(1).tap().run_seconds(1);
    let at_the_cliff =
        |event: &Event| matches!(event, Event::Impact { at, .. } if (at.z + 30.0).abs() < 0.1 && at.y < -0.5);
    assert!(battle.events.iter().any(at_the_cliff), "{:?}", battle.events);
}
