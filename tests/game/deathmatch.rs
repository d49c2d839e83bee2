//! Scoring, spawning and the end of a match.

use bjs_arena::sim::{Event, direction};

use crate::scene::{MAPS, Scene, Staged, at};

/// The player, and a `victim` that one shell destroys.
fn execution(scene: Scene) -> Scene {
    scene.player(at(0, 0)).tank("victim", at(0, -20)).with("life: 1, armour: 0")
}

fn kill(battle: &mut Staged) -> &mut Staged {
    battle.fire("cannon", "victim").run_until(1, |battle| !battle.tank("victim").alive()).unwrap();
    battle
}

fn respawn(battle: &mut Staged, name: &str) -> f64 {
    battle.run_until(10, |battle| battle.tank(name).alive()).unwrap()
}

#[test]
fn a_kill_scores_one_and_the_victim_returns_whole() {
    let mut battle = execution(Scene::flat()).start();
    let waited = respawn(kill(&mut battle), "victim");
    let me = battle.result("me");
    let victim = battle.result("victim");
    assert_eq!((me.score, me.kills, victim.score, victim.deaths, victim.falls), (1, 1, 0, 1, 0));
    assert_eq!(waited as f32, battle.rules().spawning.delay);
    assert_eq!(battle.tank("victim").life, battle.class("victim").life);
}

#[test]
fn pushing_a_tank_over_the_edge_scores_one() {
    let mut battle = Scene::flat()
        .player(at(0, -55))
        .with("class: \"heavy\"")
        .tank("victim", at(0, -76))
        .with("class: \"scout\", facing: 90")
        .start();
    battle.drive(1.0, 0.0).run_until(4, |battle| battle.tank("victim").velocity.length() > 1.0).unwrap();
    battle.drive(-1.0, 0.0).run_until(5, |battle| !battle.tank("victim").alive()).expect("it falls");
    assert_eq!((battle.result("me").score, battle.result("victim").falls), (1, 1));
}

#[test]
fn driving_off_the_edge_long_after_a_hit_scores_for_nobody() {
    let mut battle = Scene::flat()
        .with_plain_hits()
        .player(at(0, -40))
        .bot("victim", at(0, -60), "if tank.time > 6 then tank:drive(1, 0) end")
        .start();
    battle.fire("cannon", "victim").run_until(15, |battle| !battle.tank("victim").alive()).unwrap();
    let victim = battle.result("victim");
    assert!(battle.damage("victim") > 0.0);
    assert_eq!((battle.result("me").score, victim.score, victim.deaths, victim.falls), (0, 0, 1, 1));
}

#[test]
fn the_scores_come_from_the_rules() {
    let mut battle = execution(Scene::flat().rule("kill: 1", "kill: 3")).start();
    assert_eq!(kill(&mut battle).result("me").score, 3);
}

#[test]
fn with_no_wrecks_nothing_is_in_the_way_at_the_site_of_a_kill() {
    let mut battle = execution(Scene::on("spawns: [(60, 60)]").rule("wreck_lasts: 15", "wreck_lasts: 0")).start();
    kill(&mut battle).drive(1.0, 0.0).run_seconds(1);
    let slowest = -battle.peak(2, |battle| -battle.tank("me").speed());
    assert!(slowest > battle.class("me").speed * 0.98 && battle.tank("me").at().y < -25.0, "{slowest}");
}

#[test]
fn a_spawn_point_with_an_enemy_beside_it_is_passed_over() {
    for (seed, spawns) in (0..6).zip(["(4, 0), (60, 60)", "(4, 0)"].into_iter().cycle()) {
        let mut battle = execution(Scene::on(&format!("spawns: [{spawns}]")).set(&format!("seed: {seed}"))).start();
        respawn(kill(&mut battle), "victim");
        assert!(battle.tank("victim").at().length() >= battle.rules().spawning.safe_distance, "{spawns}");
    }
}

#[test]
fn the_spawn_shield_stops_shots_for_a_few_seconds() {
    let mut battle = Scene::on("spawns: [(0, -30)]").player(at(0, 0)).entry("name: \"fresh\", driver: Idle").start();
    assert_eq!(battle.fire("cannon", "fresh").run_seconds(1).damage("fresh"), 0.0);
    battle.run_until(3, |battle| !battle.tank("fresh").shielded).unwrap();
    assert_eq!(battle.session.snapshot().tick.seconds() as f32, battle.rules().spawning.shield);
    assert!(battle.fire("cannon", "fresh").run_seconds(1).damage("fresh") > 0.0);
}

#[test]
fn firing_drops_the_shield() {
    let mut battle = Scene::flat().entry("name: \"me\", driver: Human").start();
    assert!(battle.run_seconds(0.5).tank("me").shielded);
    assert!(!battle.tap().tank("me").shielded);
}

#[test]
fn a_tank_that_spawns_by_a_wall_or_a_drop_faces_open_ground() {
    let wall = "obstacles: [Wall(from: (-30, 36), to: (30, 36), thickness: 1, height: 3)]";
    for spawn in ["(0, 40)", "(75, 75)", "(-75, 0)"] {
        let battle = Scene::on(&format!("spawns: [{spawn}], {wall}")).entry("name: \"me\", driver: Human").start();
        let me = battle.tank("me");
        assert_eq!(
            battle.session.context().arena.nav(me.class).run(me.at(), direction(me.heading()), 20.0),
            20.0,
            "{spawn}"
        );
    }
}

#[test]
fn on_every_map_a_spawn_faces_the_play_and_holding_forward_is_safe_for_five_seconds() {
    for map in MAPS {
        for seed in 0..if map == "mini_arena" { 24 } else { 6 } {
            let scene = Scene::shipped(map).set(&format!("seed: {seed}"));
            let mut battle = scene.entry("name: \"me\", driver: Human").start();
            let from = battle.tank("me").at();
            let inward = -direction(battle.tank("me").heading()).dot(from.normalize());
            assert!(inward > 0.3 || map != "mini_arena", "{from} faces {inward} inward");
            battle.drive(1.0, 0.0).run_seconds(5);
            let ground = battle.session.context().arena.terrain().ground(battle.tank("me").at());
            assert!(ground.is_some() && battle.result("me").falls == 0, "{map}, from {from}");
        }
    }
}

#[test]
fn more_tanks_than_spawn_points_all_start_on_open_ground_apart() {
    let mut battle = Scene::mini_arena().entry("driver: Idle, class: \"heavy\", count: 40").start();
    let tanks = &battle.session.snapshot().tanks;
    let arena = &battle.session.context().arena;
    for tank in tanks {
        assert!(tank.alive() && arena.nav(tank.class).is_open(tank.at()));
        assert!(tanks.iter().all(|other| other.id == tank.id || other.at().distance(tank.at()) > 5.0));
    }
    assert!(!battle.run_seconds(3).events.iter().any(|event| matches!(event, Event::Died { .. })));
}

#[test]
fn a_match_ends_on_time() {
    let mut battle = Scene::flat().set("time_limit: 1.5").tank("alone", at(0, 0)).start();
    assert_eq!(battle.run_seconds(3).session.result().ticks, 90);
    assert!(battle.session.snapshot().is_over());
}

#[test]
fn a_match_ends_on_score_and_a_rematch_starts_afresh() {
    let mut battle = execution(Scene::flat().set("score_limit: 1, seed: 4")).start();
    assert!(kill(&mut battle).session.snapshot().is_over());
    let rematch = battle.session.rematch().unwrap();
    let result = rematch.result();
    assert_eq!((rematch.snapshot().is_over(), result.ticks, result.seed, result.tanks[0].score), (false, 0, 5, 0));
}
