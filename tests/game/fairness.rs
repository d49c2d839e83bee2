//! No seat is favoured, nothing is reached through a wall, and no rule can be slipped past.

use bjs_arena::bots::Turns;
use bjs_arena::content::{Overrides, Setup};
use bjs_arena::files::{Library, Source};
use bjs_arena::sim::{Cause, Event, TankId, Tick};
use glam::Vec2;

use crate::folder::{Folder, assert_says};
use crate::scene::{MAPS, Scene, Staged, at};

#[test]
fn neither_seat_wins_more_of_a_mirror_duel() {
    let folder = Folder::new();
    let tank = |x: i32, facing: i32| {
        format!(r#"(driver: Script("bot.lua"), at: ({x}, 0), facing: {facing}, life: 1, armour: 0)"#)
    };
    folder
        .write("flat.ron", "(size: (100, 100), cell: 4, facet: 10)")
        .write("bot.lua", "return function(tank) tank:aim_at_tank(3 - tank.id) tank:fire() end")
        .write(
            "m.ron",
            format!(
                r#"(map: "flat.ron", score_limit: 1, time_limit: 10, tanks: [{}, {}])"#,
                tank(-10, 90),
                tank(10, 270)
            ),
        );
    folder.bjs("tournament m.ron --rounds 300 --results r").succeeded();
    let lead = |result: &serde_json::Value| {
        result["tanks"][0]["score"].as_f64().unwrap() - result["tanks"][1]["score"].as_f64().unwrap()
    };
    let leads: Vec<f64> = folder.lines("r").iter().map(lead).collect();
    let decided = leads.iter().map(|lead| lead * lead).sum::<f64>();
    assert!(decided > 20.0 && leads.iter().sum::<f64>().abs() < 3.0 * decided.sqrt(), "{leads:?}");
}

#[test]
fn in_a_crowd_the_seed_deals_even_turns_and_every_seat_gets_each() {
    let source = Source::new("m.ron", r#"(map: "mini_arena", tanks: [(driver: Idle, count: 48)])"#);
    let mut setup = Setup::from_source(source, &Overrides::default(), &Library::built_in()).unwrap();
    let mut dealt = [[0; 6]; 48];
    for seed in 0..600 {
        setup.seed = seed;
        let turns = Turns::new(&setup);
        let mut thinkers = [0; 6];
        for (seat, dealt) in (0..).zip(&mut dealt) {
            let turn = turns.wait(TankId(seat), Tick(0)) as usize;
            dealt[turn] += 1;
            thinkers[turn] += 1;
        }
        assert_eq!(thinkers, [8; 6]);
    }
    assert!(dealt.as_flattened().iter().all(|times| (60..140).contains(times)), "{dealt:?}");
}

#[test]
fn on_every_shipped_map_each_base_has_the_same_boxes_at_the_same_distances() {
    for name in MAPS {
        let overrides = Overrides { map: Some(name.to_owned()), ..Overrides::default() };
        let map = Setup::load("quick", &overrides, &Library::built_in()).unwrap().map;
        let seen_from = |base: usize| {
            let centimetres = |at| (Vec2::from(at).distance(map.bases[base].into()) * 100.0).round() as u32;
            let mut boxes: Vec<_> = map.bonuses.iter().map(|spot| (spot.kind.clone(), centimetres(spot.at))).collect();
            boxes.sort();
            boxes
        };
        assert_eq!(seen_from(0), seen_from(1), "{name}");
    }
}

/// The player is hard by the south side of the line z = 0, where there may be a thin wall.
fn by_the_line(fields: &str, has_wall: bool) -> Scene {
    let wall = if has_wall { "Wall(from: (-20, 0), to: (20, 0), thickness: 0.2, height: 3)" } else { "" };
    Scene::on(&format!("obstacles: [{wall}], {fields}")).player(at(0, 2)).with("facing: 90")
}

#[test]
fn a_flag_a_base_a_box_and_a_mine_are_not_reached_through_a_wall() {
    let flags = |bases: &str, has_wall| {
        let scene = by_the_line(&format!("bases: [{bases}]"), has_wall).with("team: \"a\"").set("mode: CaptureTheFlag");
        scene.tank("enemy", at(60, 60)).with("team: \"b\"").file("assets/rules.ron", "(flags: (reach: 3))").start()
    };
    let takes_the_flag = |has_wall| {
        !flags("(0, 50), (0, -1)", has_wall)
            .run_seconds(0.5)
            .session
            .snapshot()
            .objectives
            .flag_of(1)
            .unwrap()
            .is_home()
    };
    let scores = |has_wall| {
        let mut battle = flags("(0, -1), (0, 50)", has_wall);
        battle.place("me", at(0, 50)).run_seconds(0.2).place("me", at(0, 3)).run_seconds(0.5).result("me").captures == 1
    };
    let takes_the_box = |has_wall| {
        let scene = by_the_line(r#"bonuses: [(kind: "ammo", at: (0, -1))]"#, has_wall);
        scene.file("assets/rules.ron", "(boxes: (reach: 3))").start().run_seconds(0.5).result("me").bonuses == 1
    };
    let trips_the_mine = |has_wall| {
        let lays = "tank:select_weapon('mine') tank:fire()";
        let scene = by_the_line("", has_wall).rule("trigger: 1.2, turns_on_owner: 2.5", "trigger: 5").bot(
            "enemy",
            at(0, -6),
            lays,
        );
        let mut battle = scene.with(r#"ammo: {"mine": 1}"#).start();
        battle.run_seconds(4).events.iter().any(|event| matches!(event, Event::Impact { .. }))
    };
    let cases: [&dyn Fn(bool) -> bool; 4] = [&takes_the_flag, &scores, &takes_the_box, &trips_the_mine];
    assert_eq!(cases.map(|reaches| [reaches(false), reaches(true)]), [[true, false]; 4]);
}

fn deaths(battle: &Staged) -> Vec<(Option<TankId>, Cause)> {
    let death =
        |event: &Event| if let Event::Died { killer, cause, .. } = *event { Some((killer, cause)) } else { None };
    battle.events.iter().filter_map(death).collect()
}

#[test]
fn a_tank_that_shoots_itself_gives_its_attacker_the_kill_as_a_fall_would() {
    for (wait, is_credited) in [(2, true), (9, false)] {
        let ends_it = format!("if tank.time > {wait} then tank:aim_at(tank.x, tank.z - 3) tank:fire() end");
        let scene = Scene::flat()
            .with_plain_hits()
            .rule("push: 1,", "push: 3,")
            .rule("self_damage: 0.5", "self_damage: 10")
            .player(at(0, 0));
        let mut battle = scene.bot("victim", at(0, -15), &ends_it).with("life: 20, armour: 0").start();
        battle.fire("cannon", "victim").run_until(14, |battle| !deaths(battle).is_empty()).unwrap();
        assert_eq!(deaths(&battle)[0].0, is_credited.then_some(TankId(0)));
        let scores = (battle.result("me").score, battle.result("victim").score);
        assert_eq!(scores, if is_credited { (3, 0) } else { (0, battle.rules().scoring.own_death) });
    }
}

#[test]
fn a_tank_that_is_waiting_when_the_storm_closes_does_not_come_back() {
    let rules = "(survival: (storm_delay: 1, storm_time: 2, storm_damage: 0), spawning: (delay: 4))";
    let scene = Scene::flat().file("assets/rules.ron", rules).set("mode: LastTankStanding").player(at(0, 0));
    let mut battle = scene.tank("victim", at(0, -15)).with("life: 1, armour: 0").start();
    battle.fire("cannon", "victim").run_seconds(8);
    assert!(battle.session.snapshot().is_over() && battle.tank("victim").is_out());
    assert_eq!((battle.session.result().winners(), battle.session.snapshot().tick), (vec![0], Tick(180)));
}

#[test]
fn if_all_are_waiting_when_the_storm_closes_the_last_to_be_destroyed_wins() {
    let rules = "(survival: (storm_delay: 10, storm_time: 2, storm_damage: 0), spawning: (delay: 60))";
    let mut scene = Scene::flat().file("assets/rules.ron", rules).set("mode: LastTankStanding");
    for (name, x, wait) in [("second", -20, 2), ("last", 0, 4), ("first", 20, 0)] {
        scene = scene.bot(name, at(x, -70), &format!("tank:drive(tank.time >= {wait} and 1 or 0, 0)"));
    }
    let mut battle = scene.start();
    battle.run_seconds(13);
    assert_eq!(["first", "second", "last"].map(|name| battle.result(name).score), [0, 1, 2]);
}

#[test]
fn a_match_that_cannot_seat_its_tanks_is_refused() {
    let crowd = |count: u32| Scene::mini_arena().entry(&format!("driver: Idle, count: {count}")).try_start();
    assert_says(&crowd(2000).err().unwrap().summary(), &["match.ron:2", "room for about", "of these 2000 tanks"]);
    assert!(crowd(150).unwrap().session.snapshot().tanks.iter().all(|tank| tank.alive()));
}
