//! Crates, barrels, walls that break and wrecks, and how paths, sight, replays and guests follow them.

use bjs_arena::replay::{Playback, Recorder, Replay};
use bjs_arena::sim::{Aim, Cause, Event, PropKind, PropState, Snapshot, TankCommand, TankId, Tick};
use glam::Vec3;

use crate::folder::assert_says;
use crate::party::{Party, named};
use crate::scene::{MAPS, Scene, Staged, at};

/// A wall across the whole map, with a gap at its east end and one panel that breaks in its middle.
const DIVIDE: &str = "obstacles: [Wall(from: (-80, -20), to: (-3, -20), thickness: 1, height: 4),
    Wall(from: (3, -20), to: (40, -20), thickness: 1, height: 4)], props: [Wall(from: (-3, -20), to: (3, -20))]";

fn props(battle: &Staged) -> &[PropState] {
    &battle.session.snapshot().props
}

fn breach(battle: &mut Staged) -> &mut Staged {
    while !props(battle).is_empty() {
        battle.aim("cannon", Vec3::new(0.0, 1.5, -20.0)).tap().run_seconds(1);
        assert!(battle.result("me").shots < 5);
    }
    battle
}

#[test]
fn a_crate_is_shoved_along_and_comes_back_some_time_after_it_breaks() {
    let mut battle = Scene::on("props: [Crate(at: (0, -6))]").player(at(0, 0)).start();
    assert!(props(battle.drive(0.4, 0.0).run_seconds(3))[0].position.z < -10.0);
    battle.drive(0.0, 0.0).place("me", at(20, 0)).run_seconds(2);
    for _ in 0..2 {
        battle.aim("cannon", props(&battle)[0].position).tap().run_seconds(3);
    }
    assert!(props(&battle).is_empty());
    battle.run_until(battle.rules().props.return_after, |battle| !props(battle).is_empty()).unwrap();
    assert!(props(&battle)[0].gap(at(0, -6)) == 0.0);
}

#[test]
fn barrels_explode_in_a_chain_whose_kill_is_the_shooters() {
    let scene =
        Scene::on("props: [Barrel(at: (0, -20)), Barrel(at: (5, -20)), Barrel(at: (10, -20))]").player(at(0, 0));
    let mut battle = scene.tank("victim", at(14, -20)).with("life: 5").start();
    battle.aim("cannon", props(&battle)[0].position).tap().run_seconds(2);
    let blasts = battle.events.iter().filter(|event| matches!(event, Event::Broke { kind: PropKind::Barrel, .. }));
    assert_eq!(blasts.count(), 3);
    let is_mine = |event: &Event| matches!(event, Event::Died { killer: Some(TankId(0)), cause: Cause::Barrel, .. });
    assert!(battle.events.iter().any(is_mine) && battle.result("me").score == 1);
}

#[test]
fn a_wall_hides_and_shelters_until_it_is_broken_and_a_script_knows_what_is_left_of_it() {
    let looks = "local wall = tank:props('wall')[1] print(tank:line_of_sight(0, -30, 0, 0), wall and wall.life)";
    let mut battle = Scene::on(DIVIDE).player(at(0, 0)).bot("bot", at(0, -30), looks).start();
    let life = battle.rules().props.wall_life;
    assert_eq!(battle.run_seconds(0.5).last_print("bot"), format!("false {life}"));
    assert_eq!(breach(&mut battle).damage("bot"), 0.0);
    assert_eq!(battle.last_print("bot"), "true nil");
    assert!(battle.fire("cannon", "bot").run_seconds(60).damage("bot") > 0.0 && props(&battle).is_empty());
}

#[test]
fn a_bot_drives_round_a_wall_and_through_its_breach() {
    let furthest_east = |is_breached: bool| {
        let map = DIVIDE.replace("to: (40, -20)", "to: (12, -20)");
        let goes = "if tank.time > 8 then tank:go_to(0, -8) end";
        let mut battle = Scene::on(&map).player(at(0, 10)).bot("bot", at(0, -34), goes).with("facing: 180").start();
        if is_breached {
            breach(&mut battle);
        }
        let furthest = battle.peak(18, |battle| battle.tank("bot").at().x);
        assert!(battle.tank("bot").at().distance(at(0, -8)) < 3.0);
        furthest
    };
    assert!(furthest_east(false) > 12.0 && furthest_east(true) < 3.0);
}

#[test]
fn a_bot_batters_through_a_wall_that_has_no_way_round() {
    let map = DIVIDE.replace("to: (40, -20)", "to: (80, -20)");
    let mut battle = Scene::on(&map).bot("bot", at(0, 0), "tank:go_to(0, -40)").start();
    assert!(battle.run_until(30, |battle| battle.tank("bot").at().y < -35.0).is_some());
}

#[test]
fn a_wreck_is_cover_for_a_while() {
    let scene = Scene::on("spawns: [(60, 60)]").player(at(0, 0)).tank("victim", at(0, -20)).with("life: 1");
    let mut battle = scene.tank("behind", at(0, -30)).start();
    battle.fire("cannon", "victim").run_seconds(2);
    assert_eq!(props(&battle)[0].kind, PropKind::Wreck);
    assert_eq!(battle.fire("cannon", "behind").run_seconds(2).damage("behind"), 0.0);
    assert!(props(battle.run_seconds(battle.rules().props.wreck_lasts)).is_empty());
    assert!(battle.fire("cannon", "behind").run_seconds(2).damage("behind") > 0.0);
}

fn assert_same_props(shown: &Snapshot, real: &Snapshot) {
    assert!(shown.props.iter().map(|prop| prop.id).eq(real.props.iter().map(|prop| prop.id)));
    for (shown, real) in shown.props.iter().zip(&real.props) {
        assert!(shown.position.distance(real.position) < 0.1 && (shown.life - real.life).abs() <= 1.0, "{shown:?}");
    }
}

const YARD: &str = "props: [Barrel(at: (0, -20)), Crate(at: (7, -20)), Wall(from: (-2, -21), to: (2, -21))]";

#[test]
fn a_replay_shows_what_a_blast_did_and_verifies() {
    let mut battle = Scene::on(YARD).player(at(0, 0)).start();
    let path = battle.folder.path("r");
    let mut recorder = Recorder::to_file(&battle.session, &path).unwrap();
    battle.hands.fire = true;
    battle.run_until(6, |battle| recorder.record(&battle.session).is_err());
    recorder.finish(&battle.session).unwrap();
    assert!(props(&battle).len() == 1 && props(&battle)[0].position.x > 7.1, "{:?}", props(&battle));

    let replay = Replay::open(&path).unwrap();
    assert_eq!(replay.verify().unwrap(), battle.session.result());
    let mut playback = Playback::new(replay).unwrap();
    assert_eq!(playback.snapshot().props.len(), 3);
    playback.seek(Tick::NEVER).unwrap();
    assert_same_props(playback.snapshot(), battle.session.snapshot());
}

#[test]
fn a_guest_sees_what_a_blast_did() {
    let folder = crate::folder::Folder::new();
    folder.write("yard.ron", format!("(size: (160, 160), {YARD})"));
    let tanks = r#"(map: "yard.ron", tanks: [(driver: Human, at: (0, 0), facing: 0)])"#;
    let mut party = Party::hosted(folder, &[tanks], crate::party::options());
    party.join(named("Ann")).command = TankCommand::new(0.0, 0.0, Aim::default(), true, 0);
    party.run_seconds(12);
    let real = party.host.session().unwrap().snapshot();
    assert_eq!(real.props.len(), 1);
    assert_same_props(party.players[0].remote().snapshot(), real);
}

#[test]
fn a_mistake_in_a_prop_or_a_zone_is_named_with_its_line() {
    let crowd = format!("\nprops: [{}]", "Wall(from: (-75, 0), to: (75, 0)),".repeat(50));
    for (fields, words) in [
        ("\nprops: [Crate(at: (900, 0))]", &["map.ron:2", "off the map"][..]),
        ("\nprops: [Barel(at: (0, 0))]", &["map.ron:2", "did you mean `Barrel`?"]),
        ("\nzones: [(0, 900)]", &["map.ron:2", "off the map"]),
        (&crowd, &["map.ron:2", "1024"]),
    ] {
        assert_says(&Scene::on(fields).tank("idle", at(70, 70)).try_start().err().expect(fields).summary(), words);
    }
}

#[test]
fn every_shipped_map_has_each_kind_of_prop_and_one_announced_bonus() {
    for map in MAPS {
        let battle = Scene::shipped(map).entry("driver: Idle").start();
        for kind in [PropKind::Crate, PropKind::Barrel, PropKind::Wall] {
            assert!(props(&battle).iter().any(|prop| prop.kind == kind), "{map} has no {kind:?}");
        }
        let spots = battle.session.context().arena.bonus_spots().iter();
        assert_eq!(spots.filter(|(kind, _)| battle.rules().bonuses[usize::from(*kind)].announced).count(), 1, "{map}");
    }
}
