//! A guest is sent what its tank could see or hear, and no more. Spectators see it all, late.

use bjs_arena::net::{Hello, HostCommand, HostOptions, Preferences, Stage};
use bjs_arena::sim::{
    Aim, Awareness, CHASE_DISTANCE, CHASE_HEIGHT, Disclosure, Event, MatchContext, Snapshot, TankCommand, TankId,
    TankState, heading_of,
};
use glam::{Vec3, Vec3Swizzles};

use crate::folder::Folder;
use crate::party::{Party, named, options};
use crate::scene::Scene;

/// A high wall across the middle, open at its eastern end, and a cloak far down the south side.
const WALLED: &str = r#"(size: (400, 400), cell: 4, facet: 10,
    obstacles: [Wall(from: (-200, 0), to: (60, 0), thickness: 2, height: 20)], bonuses: [(kind: "cloak", at: (-60, 40))])"#;

fn behind_a_wall(fields: &str) -> Party {
    let folder = Folder::new();
    folder.write("walled.ron", WALLED);
    Party::hosted(folder, &[&format!(r#"(map: "walled.ron", {fields})"#)], options())
}

fn driving(throttle: f32) -> TankCommand {
    TankCommand::new(throttle, 0.0, Aim::default(), false, 0)
}

fn spectator() -> Hello {
    Hello { preferences: Preferences { spectate: true, ..Preferences::default() }, ..named("Sam") }
}

/// A tank as the first player has it.
fn told(party: &Party, tank: u16) -> &TankState {
    party.players[0].remote().snapshot().tank(TankId(tank))
}

#[test]
fn nothing_is_sent_of_an_enemy_behind_a_wall_but_its_score_until_it_comes_out() {
    let mut party = behind_a_wall(
        "tanks: [(driver: Human, at: (0, 40), facing: 0), (driver: Human, at: (0, -40), facing: 90), (driver: Idle, at: (-150, 150))]",
    );
    party.join(named("Ann"));
    party.join(named("Bob")).command = driving(1.0);
    let real = party.run_seconds(2).tank(1).clone();
    let hidden = told(&party, 1);
    let blank = TankState {
        id: real.id,
        class: real.class,
        awareness: Awareness::Hidden,
        ammo: vec![0; real.ammo.len()],
        stats: hidden.stats,
        ..TankState::default()
    };
    assert!(real.speed() > 5.0 && hidden.stats.distance == 0.0);
    assert_eq!(*hidden, blank);

    let far_off = told(&party, 2);
    assert!(far_off.position.distance(party.tank(2).position) < 0.1, "the screen shows further than a bot sees");
    assert!(far_off.life > 0.0 && far_off.ammo.iter().all(|&rounds| rounds == 0));

    party.run_seconds(12);
    assert!(told(&party, 1).position.distance(party.tank(1).position) < 4.0);
}

#[test]
fn a_hidden_gun_is_heard_only_within_earshot_and_its_shots_and_mines_are_not_sent() {
    let mut party = behind_a_wall(
        "tanks: [(driver: Human, at: (0, 40), facing: 0), (driver: Human, at: (-30, -20), facing: 0), (driver: Human, at: (-100, -100), ammo: 6)]",
    );
    party.join(named("Ann"));
    party.join(named("Near")).command = TankCommand::new(0.0, 0.0, Aim::default(), true, 0);
    party.join(named("Far")).command = laying_mines();
    for _ in 0..240 {
        party.step();
        assert_eq!(party.players[0].remote().snapshot().shots, []);
    }
    let has_heard = |gunner: u16| {
        party.players[0].events.iter().any(|event| matches!(event, Event::Fired { tank, .. } if tank.0 == gunner))
    };
    assert!(party.tank(2).stats.shots > 0 && !party.host.session().unwrap().snapshot().shots.is_empty());
    assert_eq!([has_heard(1), has_heard(2)], [true, false]);
}

#[test]
fn a_cloaked_enemy_in_plain_view_is_sent_only_when_it_is_close_and_a_team_mate_always() {
    let mut party = behind_a_wall(
        r#"mode: TeamDeathmatch, tanks: [(driver: Human, team: "a", at: (0, 40), facing: 0),
        (driver: Human, team: "b", at: (-60, 40), facing: 90), (driver: Idle, team: "a", at: (-100, -100))]"#,
    );
    party.join(named("Ann"));
    party.join(named("Bob"));
    party.run_seconds(1);
    assert!(!party.tank(1).boosts.timed.is_empty());
    assert_eq!([told(&party, 1).awareness, told(&party, 2).awareness], [Awareness::Hidden, Awareness::Visible]);

    party.players[1].command = driving(1.0);
    let appears = (0..600).find(|_| {
        party.step();
        told(&party, 1).is_present()
    });
    let distance = told(&party, 1).at().distance(party.tank(0).at());
    assert!(appears.is_some() && (12.0..25.0).contains(&distance), "{distance}");
}

#[test]
fn a_spectator_sees_everything_fifteen_seconds_late_and_is_told_the_result_at_its_own_end() {
    let mut party = behind_a_wall(
        "time_limit: 20, tanks: [(driver: Human, at: (0, 40), facing: 90), (driver: Idle, at: (0, -40))]",
    );
    party.join(spectator());
    party.join(named("Ann")).command = driving(0.3);
    let mut path = vec![party.tank(0).position; party.host.session().unwrap().snapshot().tick.0 as usize + 1];
    while party.host.stage() == Stage::Playing {
        party.step();
        path.push(party.tank(0).position);
        let shown = party.players[0].remote().snapshot();
        assert!(shown.tick.0 == 0 || shown.tick.0 as usize + 900 <= path.len(), "{:?} at {}", shown.tick, path.len());
    }
    let shown = party.players[0].remote().snapshot();
    assert!(shown.tick.0 > 280 && shown.tanks[0].position.distance(path[shown.tick.0 as usize]) < 0.2);
    assert!(shown.tanks.iter().all(|tank| tank.awareness == Awareness::Full));

    party.run_seconds(14);
    assert!(party.players[0].remote().result.is_none() && party.players[1].remote().result.is_some());
    party.run_seconds(2);
    assert!(party.players[0].remote().result.is_some() && party.players[0].remote().snapshot().is_over());
}

#[test]
fn a_player_who_is_out_becomes_a_late_spectator_and_keeps_their_name_in_the_result() {
    let folder = Folder::new();
    folder.write("one_life.ron", "(survival: (lives: 1))");
    let text = r#"(map: "field.ron", rules: "one_life.ron", mode: LastTankStanding, time_limit: 30, tanks: [
        (driver: Human, at: (0, -190), facing: 0), (driver: Idle, at: (0, 0)), (driver: Idle, at: (9, 0))])"#;
    let mut party = Party::hosted(folder, &[text], options());
    party.join(named("Ann")).command = driving(1.0);
    assert!(party.run_seconds(8).tank(0).is_out());
    let ann = party.players[0].remote();
    assert!(ann.is_late() && ann.player().is_none() && ann.snapshot().tanks[0].alive());

    party.run_seconds(23);
    assert_eq!((party.results[0].tanks[0].name.as_str(), party.results[0].tanks[0].shifts.len()), ("Ann", 0));
}

fn laying_mines() -> TankCommand {
    TankCommand::new(0.0, 0.0, Aim::default(), true, 3)
}

#[test]
fn a_mine_behind_a_wall_is_sent_neither_to_a_tank_close_by_nor_to_a_spectator_while_it_lies_there() {
    let mut party = behind_a_wall(
        "tanks: [(driver: Human, at: (0, 12), facing: 0), (driver: Human, at: (0, -12), facing: 0, ammo: 6)]",
    );
    party.join(named("Ann"));
    party.join(spectator());
    party.join(named("Bob")).command = laying_mines();
    party.run_seconds(20);
    assert!(!party.host.session().unwrap().snapshot().shots.is_empty());
    assert!(told(&party, 1).is_present(), "it is on the radar");
    assert!(party.players[1].remote().snapshot().tanks[1].stats.shots > 0);
    assert_eq!(party.players[0].remote().snapshot().shots, []);
    assert_eq!(party.players[1].remote().snapshot().shots, []);
}

#[test]
fn a_mine_in_the_open_is_sent() {
    let mut party = behind_a_wall(
        "tanks: [(driver: Human, at: (0, 90), facing: 0), (driver: Human, at: (0, 30), facing: 0, ammo: 6)]",
    );
    party.join(named("Ann"));
    party.join(named("Bob")).command = laying_mines();
    party.run_seconds(2);
    assert!(!party.players[0].remote().snapshot().shots.is_empty());
}

#[test]
fn choosing_to_watch_or_to_play_after_the_end_does_not_move_the_picture() {
    let mut party =
        behind_a_wall("time_limit: 20, tanks: [(driver: Human, at: (0, 40)), (driver: Idle, at: (0, -40))]");
    party.join(spectator());
    party.join(named("Ann"));
    party.run_seconds(21);
    party.players[0].guest().ask(Preferences::default());
    party.players[1].guest().ask(spectator().preferences);
    party.run_seconds(1);
    assert!(party.players[0].remote().is_late() && !party.players[0].remote().snapshot().is_over());
    assert!(party.players[1].remote().snapshot().is_over());
}

#[test]
fn a_latecomer_gets_a_tank_that_is_still_in_before_one_that_is_out() {
    let folder = Folder::new();
    folder.write("one_life.ron", "(survival: (lives: 1))");
    let text = r#"(map: "field.ron", rules: "one_life.ron", mode: LastTankStanding, tanks: [
        (driver: Human, at: (0, -190), facing: 0), (driver: Idle, at: (0, 0)), (driver: Idle, at: (9, 0))])"#;
    let mut party = Party::hosted(folder, &[text], HostOptions { is_attended: true, ..options() });
    party.join(named("Ann")).command = driving(1.0);
    party.host.obey(HostCommand::Start, party.now);
    assert!(party.run_seconds(8).tank(0).is_out());
    party.players[0].guest().ask(spectator().preferences);
    party.run_seconds(1);
    party.join(named("Bob"));
    party.join(named("Cy"));
    party.run_seconds(1);
    let seats = [1, 2].map(|player| party.players[player].remote().player());
    assert!(seats.iter().all(|seat| seat.is_some_and(|seat| seat != TankId(0))), "{seats:?}");
}

/// Whether a driver's camera, turned some way, has the top of `other` in its picture and in plain view.
fn camera_shows(context: &MatchContext, viewer: &TankState, other: &TankState, turn: f32, pitch: f32) -> bool {
    let top = other.position + Vec3::Y * other.half_extents(&context.rules).y * 2.0;
    let pivot = viewer.position + Vec3::Y * CHASE_HEIGHT;
    let aim = Aim { yaw: heading_of((top - pivot).xz()) + turn, pitch };
    let back = pivot - aim.vector() * CHASE_DISTANCE;
    let camera = context.arena.cast_between(pivot, back).map_or(back, |hit| hit.point.move_towards(pivot, 0.6));
    // The picture reaches this far above the line of aim.
    Aim::along(top - camera).pitch < pitch + 0.35 && context.arena.is_clear(camera, top)
}

/// With `--nocapture`, it prints the figures in `docs/multiplayer.md`.
#[test]
fn in_real_fights_an_enemy_is_sent_before_the_camera_can_show_it() {
    /// A guest's own tank is this many frames ahead of the rest, with a ping of 100 ms.
    const AHEAD: usize = 4;
    for map in crate::scene::MAPS {
        let mut battle =
            Scene::shipped(map).entry("driver: Script(\"hrp\"), count: 3").entry("driver: Random, count: 3").start();
        let context = battle.session.context().clone();
        let mut disclosure = Disclosure::new(TankId(0), 6);
        let mut frames: Vec<(Snapshot, Snapshot)> = Vec::new();
        for tick in 0..3600 {
            battle.step();
            disclosure.follow(battle.session.events());
            if tick % 3 == 0 {
                let real = battle.session.snapshot();
                frames.push((real.clone(), disclosure.snapshot(&context, real)));
            }
        }
        let mut living = 0;
        let mut unseen = 0;
        let mut hidden = 0;
        let mut missed = 0;
        for ((real, told), (later, _)) in frames.iter().zip(&frames[AHEAD..]) {
            let viewer = &later.tanks[0];
            if !viewer.alive() || !real.tanks[0].alive() {
                continue;
            }
            for other in real.tanks[1..].iter().filter(|other| other.alive()) {
                living += 1;

                let is_cloaked = other.boost(&context.rules).visibility < 1.0;
                let is_shown =
                    |turn| [0.1, -0.15, -0.3].iter().any(|&pitch| camera_shows(&context, viewer, other, turn, pitch));
                let is_on_screen = !is_cloaked && [-0.75, -0.4, 0.0, 0.4, 0.75].into_iter().any(is_shown);
                let is_known = is_on_screen || context.observe(viewer).senses(other);
                let is_hidden = !told.tank(other.id).is_present();
                unseen += u32::from(!is_known);
                hidden += u32::from(is_hidden);
                missed += u32::from(is_known && is_hidden);
            }
        }
        println!("{map}: of {living} enemies in a frame, {unseen} could not show, and {hidden} were not sent");
        assert_eq!(missed, 0, "{map}");
        assert!(hidden * 10 > living || !["canyon", "old_town"].contains(&map), "{map} has cover");
    }
}

#[test]
fn a_guest_learns_the_seed_only_from_the_result() {
    let text = r#"(map: "field.ron", seed: 7, time_limit: 2, tanks: [(driver: Human), (driver: Idle)])"#;
    for draws_seeds in [false, true] {
        let mut party = Party::hosted(Folder::new(), &[text], HostOptions { draws_seeds, ..options() });
        party.join(named("Ann"));
        let played = party.run_seconds(0.5).host.session().unwrap().setup().seed;
        assert_eq!(played != 7, draws_seeds);
        let sent = party.players[0].remote().setup();
        assert_eq!((sent.seed, sent.file.seed), (0, 0));
        assert_eq!(party.run_seconds(3).players[0].remote().result.as_ref().unwrap().seed, played);
    }
}
