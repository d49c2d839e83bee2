//! Team deathmatch, capture the flag, last tank standing and hold the zone.

use bjs_arena::sim::{Cause, Event};
use glam::Vec2;

use crate::folder::assert_says;
use crate::scene::{MAPS, Scene, Staged, at};

const HOME: Vec2 = Vec2::new(-50.0, 0.0);
const AWAY: Vec2 = Vec2::new(50.0, 0.0);

/// The player's team is the first, so the first flag is theirs.
fn flags() -> Staged {
    let scene = Scene::on("bases: [(-50, 0), (50, 0)]")
        .set("mode: CaptureTheFlag, score_limit: 2")
        .player(at(0, 0))
        .with("team: \"blue\"");
    scene.tank("enemy", at(0, 30)).with("team: \"orange\", life: 1, armour: 0").start()
}

impl Staged {
    fn visit(&mut self, name: &str, place: Vec2) -> &mut Self {
        self.place(name, place).run_seconds(0.1)
    }

    fn flags_at_home(&self) -> [bool; 2] {
        [0, 1].map(|team| self.session.snapshot().objectives.flag_of(team).unwrap().is_home())
    }
}

#[test]
fn a_team_wins_on_the_sum_of_its_scores() {
    let scene = Scene::flat().set("mode: TeamDeathmatch, score_limit: 2").player(at(0, 0)).with("team: \"a\"");
    let scene = scene
        .bot("mate", at(40, 0), "tank:aim_at_tank(4) tank:fire()")
        .with("team: \"a\"")
        .tank("one", at(0, -15))
        .with("team: \"b\", life: 1, armour: 0");
    let mut battle = scene.tank("two", at(40, -15)).with("team: \"b\", life: 1, armour: 0").start();
    assert!(battle.fire("cannon", "one").run_seconds(2).session.snapshot().is_over());
    assert_eq!(battle.session.result().team_scores(), [("a".to_owned(), 2), ("b".to_owned(), 0)]);
}

#[test]
fn bringing_their_flag_home_scores_and_two_captures_end_the_match() {
    let mut battle = flags();
    assert_eq!(battle.visit("me", HOME).flags_at_home(), [true, true], "nobody takes their own flag");
    assert_eq!(battle.visit("me", AWAY).flags_at_home(), [true, false]);
    assert_eq!(battle.visit("me", HOME).flags_at_home(), [true, true]);
    assert_eq!((battle.result("me").score, battle.result("me").captures), (1, 1));
    assert!(battle.visit("me", AWAY).visit("me", HOME).session.snapshot().is_over());
}

#[test]
fn there_is_no_capture_while_your_own_flag_is_away_and_the_stand_off_ends() {
    let mut battle = flags();
    battle.visit("enemy", HOME).visit("enemy", at(0, 30)).run_seconds(5).visit("me", AWAY).visit("me", HOME);
    assert_eq!(battle.run_seconds(50).result("me").score, 0);
    assert_eq!(battle.run_seconds(6).result("me").score, 1, "their carry ran out first");
}

#[test]
fn a_destroyed_carrier_drops_the_flag_and_a_touch_or_a_wait_returns_it() {
    for touch in [true, false] {
        let mut battle = flags();
        battle.visit("enemy", HOME).visit("enemy", at(0, -20)).fire("cannon", "enemy").run_seconds(1);
        let flag = battle.session.snapshot().objectives.flag_of(0).unwrap();
        assert!(flag.carrier.is_none() && (flag.position.z + 20.0).abs() < 1.0 && !flag.is_home(), "{flag:?}");
        assert_eq!((battle.result("me").kills, battle.result("me").score), (1, 0));
        let battle = if touch { battle.visit("me", at(0, -20)) } else { battle.run_seconds(20) };
        assert_eq!(battle.flags_at_home(), [true, true]);
    }
}

#[test]
fn a_flag_that_goes_over_the_edge_goes_home() {
    let mut battle = flags();
    battle
        .visit("me", AWAY)
        .visit("me", at(0, -75))
        .drive(1.0, 0.0)
        .run_until(5, |battle| !battle.tank("me").alive())
        .unwrap();
    assert_eq!(battle.flags_at_home(), [true, true]);
}

#[test]
fn teams_spawn_in_their_own_halves_even_on_a_map_that_names_no_bases() {
    let battle = Scene::flat()
        .set("mode: CaptureTheFlag")
        .entry("driver: Idle, team: \"a\", count: 6")
        .entry("driver: Idle, team: \"b\", count: 6")
        .start();
    let snapshot = battle.session.snapshot();
    assert!(snapshot.objectives.flag_of(0).unwrap().home.distance(snapshot.objectives.flag_of(1).unwrap().home) > 90.0);
    for tank in &snapshot.tanks {
        let distance = |team: u16| snapshot.objectives.flag_of(team).unwrap().home.distance(tank.position);
        assert!(distance(tank.team.unwrap()) < distance(1 - tank.team.unwrap()));
    }
}

#[test]
fn a_mode_refuses_what_it_cannot_be_played_with() {
    let near = Scene::on("bases: [(0, 0), (3, 0)]")
        .set("mode: CaptureTheFlag")
        .entry("driver: Idle, team: \"a\"")
        .entry("driver: Idle, team: \"b\"");
    assert_says(&near.try_start().err().unwrap().summary(), &["map.ron:1", "apart"]);
    let limited = Scene::flat().set("mode: LastTankStanding, score_limit: 1").entry("driver: Idle");
    assert_says(&limited.try_start().err().unwrap().summary(), &["match.ron:1", "no score limit"]);
    let fault = Scene::flat().set("mode: CaptureTheFlag").entry("driver: Idle, team: \"a\"").try_start().err().unwrap();
    assert_says(&fault.summary(), &["match.ron:1", "two teams"]);
}

#[test]
fn the_last_tank_standing_wins_however_few_its_kills() {
    let scene = Scene::flat().rule("lives: 3", "lives: 1").set("mode: LastTankStanding").player(at(0, -70));
    let mut battle = scene.tank("victim", at(20, -70)).with("life: 1, armour: 0").tank("coward", at(0, 60)).start();
    assert!(battle.fire("cannon", "victim").run_seconds(5).tank("victim").is_out());
    battle.drive(1.0, 0.0).run_until(5, |battle| battle.session.snapshot().is_over()).unwrap();
    assert_eq!(["coward", "me", "victim"].map(|name| battle.result(name).score), [2, 1, 0]);
}

#[test]
fn the_storm_ends_a_match_that_nobody_fights_before_its_time() {
    for time_limit in [100, 300] {
        let mut battle = Scene::flat()
            .set(&format!("mode: LastTankStanding, time_limit: {time_limit}"))
            .entry("driver: Idle, count: 4")
            .start();
        assert!(battle.run_seconds(10).events.iter().all(|event| !matches!(event, Event::Damaged { .. })));
        let lasted = battle.run_until(time_limit, |battle| battle.session.snapshot().is_over()).unwrap() + 10.0;
        assert!(lasted < f64::from(time_limit) && battle.session.result().winners().len() == 1, "{lasted}");
        assert!(
            battle.events.iter().all(|event| !matches!(event, Event::Died { cause, .. } if *cause != Cause::Storm))
        );
    }
}

#[test]
fn both_brains_capture_the_flag_on_every_map() {
    for (map, brain) in MAPS.into_iter().flat_map(|map| [(map, "fsm"), (map, "hrp")]) {
        let scene = Scene::shipped(map)
            .set("mode: CaptureTheFlag")
            .entry(&format!("name: \"bot\", driver: Script({brain:?}), class: \"heavy\", team: \"a\""));
        let mut battle = scene.entry("driver: Idle, team: \"b\"").start();
        assert!(battle.run_until(150, |battle| battle.tank("bot").stats.captures > 0).is_some(), "{brain} on {map}");
    }
}

#[test]
fn both_brains_keep_out_of_the_storm() {
    for brain in ["fsm", "hrp"] {
        let mut battle = Scene::mini_arena()
            .set("mode: LastTankStanding, time_limit: 100")
            .entry(&format!("name: \"bot\", driver: Script({brain:?})"))
            .start();
        battle.run_until(80, |battle| battle.session.snapshot().objectives.storm().unwrap().radius < 8.0).unwrap();
        assert!(battle.damage("bot") < 20.0, "{brain}: {}", battle.damage("bot"));
    }
}

#[test]
fn a_team_scores_while_it_alone_is_in_the_zone_which_then_moves() {
    let scene = Scene::on("zones: [(0, 0), (50, 50)]").set("mode: HoldTheZone").player(at(0, 0)).with("team: \"a\"");
    let mut battle = scene.tank("enemy", at(50, 50)).with("team: \"b\"").start();
    let scores = |battle: &Staged| ["me", "enemy"].map(|name| battle.result(name).score);
    assert_eq!(scores(battle.run_seconds(10)), [3, 0]);
    assert_eq!(scores(battle.visit("enemy", at(6, 0)).run_seconds(49)), [3, 0], "it is contested");
    assert_eq!(scores(battle.visit("enemy", at(50, 50)).run_seconds(7.5)), [3, 2], "it has moved");
}

#[test]
fn every_brain_holds_the_zone_on_every_map_and_on_one_that_names_none() {
    for brain in ["fsm", "hrp", "tactician"] {
        for scene in MAPS.map(Scene::shipped).into_iter().chain([Scene::flat()]) {
            let scene =
                scene.set("mode: HoldTheZone").entry(&format!("name: \"bot\", driver: Script({brain:?}), team: \"a\""));
            let mut battle = scene.entry("driver: Idle, team: \"b\"").start();
            let scored = battle.run_until(100, |battle| battle.tank("bot").stats.score >= 3);
            assert!(scored.is_some(), "{brain} on {}", battle.session.result().map);
        }
    }
}
