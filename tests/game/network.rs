//! Hosts and guests: seats, the lobby, prediction, and what neither side may do to the other.

use bjs_arena::net::{Finder, Guest, Hello, HostCommand, HostOptions, Preferences, RecordTo, Stage};
use bjs_arena::replay::Replay;
use bjs_arena::sim::{Aim, Event, Rng, TankCommand, TankId};
use rand::{RngExt, SeedableRng};

use crate::folder::{Folder, assert_says, checkout, read};
use crate::party::{Party, known, named, options, socket};

pub const ALONE: &str = r#"(map: "field.ron", tanks: [(driver: Human, at: (0, 150), facing: 0), (driver: Idle, at: (0, 125), life: 1, armour: 0)])"#;
pub const PAIR: &str = r#"(map: "field.ron", tanks: [(driver: Human, at: (-20, 150), facing: 0), (driver: Human, at: (20, 150), facing: 0)])"#;

fn driving(throttle: f32, steer: f32) -> TankCommand {
    TankCommand::new(throttle, steer, Aim::default(), false, 0)
}

fn spectator(name: &str) -> Hello {
    Hello { preferences: Preferences { spectate: true, ..Preferences::default() }, ..named(name) }
}

#[test]
fn a_server_starts_once_its_seats_are_filled_and_each_guest_drives_only_its_own() {
    let mut party = Party::new(&[PAIR]);
    party.join(named("Ann")).command = driving(1.0, 0.0);
    party.join(spectator("Sam")).command = driving(-1.0, 0.0);
    assert_eq!(party.run_seconds(1).host.stage(), Stage::Gathering);
    party.join(named("Bob"));
    party.run_seconds(2);
    assert!(party.tank(0).position.z < 135.0 && (party.tank(1).position.z - 150.0).abs() < 0.1);
    assert_eq!([0, 1, 2].map(|player| party.players[player].seat()), [Some(TankId(0)), None, Some(TankId(1))]);
    assert_eq!([0, 1, 2].map(|player| party.players[player].remote().is_late()), [false, true, false]);
}

#[test]
fn a_match_with_a_person_in_it_begins_after_a_countdown_that_no_command_shortens() {
    let mut party = Party::hosted(Folder::new(), &[ALONE], HostOptions { countdown: 180, ..options() });
    party.join(named("Ann")).command = TankCommand { fire: true, ..driving(1.0, 0.0) };
    party.run_seconds(1.5);
    let left = party.players[0].remote().countdown().unwrap();
    party.run_seconds(f64::from(left - 10) / 60.0);
    assert_eq!((party.host.session().unwrap().snapshot().tick.0, party.tank(0).stats.shots), (0, 0));
    party.run_seconds(0.5);
    assert!(party.players[0].remote().countdown().is_none() && party.host.session().unwrap().snapshot().tick.0 > 0);
}

#[test]
fn the_lobby_has_names_classes_teams_ready_marks_and_chat() {
    let teams = r#"(map: "field.ron", mode: TeamDeathmatch, tanks: [(driver: Human, team: "red", count: 2), (driver: Human, team: "blue", count: 2), (driver: Script("fsm"), team: "red")])"#;
    let mut party = Party::new(&[teams]);
    party.join(named("Ann"));
    let preferences =
        Preferences { class: Some("Heavy".into()), team: Some("blue".into()), ready: true, spectate: false };
    party.join(named("Ann")).guest().ask(preferences);
    party.run_seconds(0.5);
    party.players[1].guest().say("hello\u{1b}[2J\nthere");
    let places = party.run_seconds(0.5).players[0].lobby().places.clone();
    let shown: Vec<_> = places.iter().map(|place| (&*place.name, &*place.class, place.ready)).collect();
    assert_eq!(
        shown[..3],
        [("Ann", "medium", Some(false)), ("Seat 2", "medium", None), ("Ann 2", "heavy", Some(true))]
    );
    assert_eq!(party.players[0].chat.last().unwrap(), "<Ann 2> hello\\u{1b}[2J\\nthere");

    party.players[0].guest().ask(Preferences { ready: true, ..Preferences::default() });
    let setup = party.run_seconds(0.5).players[0].remote().setup();
    assert_eq!(
        (&*setup.seats[2].name, &*setup.rules.classes[usize::from(setup.seats[2].class)].name),
        ("Ann 2", "heavy")
    );
    assert_eq!([0, 1].map(|seat| party.has_a_bot_in(seat)), [false, true]);
}

#[test]
fn a_player_who_hosts_starts_the_match_and_a_latecomer_takes_a_bots_seat() {
    let text = r#"(map: "field.ron", tanks: [(driver: Human), (driver: Script("fsm"))])"#;
    let mut party = Party::hosted(Folder::new(), &[text], HostOptions { is_attended: true, ..options() });
    party.join(named("Ann"));
    assert_eq!(party.run_seconds(1).host.stage(), Stage::Gathering);
    party.host.obey(HostCommand::Start, party.now);
    assert!(party.run_seconds(1).has_a_bot_in(1));
    assert_eq!(party.join(named("Bob")).seat(), Some(TankId(1)));
    assert!(!party.has_a_bot_in(1));
    party.players[1].guest = None;
    assert!(party.run_seconds(0.2).has_a_bot_in(1));
}

#[test]
fn a_player_who_drops_gets_the_seat_and_score_back_and_a_bot_drives_meanwhile() {
    let mut party = Party::new(&[ALONE]);
    let ann = known("Ann");
    party.join(ann.clone()).command.fire = true;
    party.run_seconds(2).players[0].cable.loss = 1.0;
    assert_eq!(party.tank(0).stats.score, 1);
    assert!(party.run_seconds(10).has_a_bot_in(0));
    assert_says(party.players[0].fault.as_ref().unwrap(), &["has stopped answering"]);
    assert_says(party.join(named("Eve")).fault.as_ref().unwrap(), &["the game is full"]);
    let again = party.join(ann);
    assert!(again.seat() == Some(TankId(0)) && again.tank().stats.score >= 1);
    assert!(!party.has_a_bot_in(0));
}

#[test]
fn a_short_partition_is_ridden_out() {
    let mut party = Party::new(&[ALONE]);
    party.join(named("Ann")).cable.loss = 1.0;
    party.run_seconds(4).players[0].cable.loss = 0.0;
    party.run_seconds(2);
    assert!(!party.has_a_bot_in(0) && party.players[0].tank().position.distance(party.tank(0).position) < 0.2);
}

#[test]
fn a_guests_hull_turret_and_shots_answer_at_once_on_a_bad_line_and_corrections_are_small() {
    let mut party = Party::new(&[ALONE]);
    let cable = &mut party.join(named("Ann")).cable;
    cable.delay = (40, 60);
    cable.loss = 0.05;
    party.run_seconds(2).players[0].command = TankCommand::new(1.0, 0.0, Aim { yaw: 1.0, pitch: 0.0 }, true, 0);
    party.step();
    let player = &party.players[0];
    assert!(player.tank().effort == 1.0 && player.tank().aim.yaw > 0.0 && player.remote().snapshot().shots.len() == 1);
    assert_eq!((party.tank(0).effort, party.tank(0).stats.shots), (0.0, 0));

    let mut longest_step = 0f32;
    let mut last = player.tank().position;
    for tick in 0..1200 {
        let (throttle, steer) = [(1.0, 0.6), (1.0, 0.0), (-1.0, 1.0), (1.0, -0.3)][tick / 50 % 4];
        party.players[0].command = TankCommand {
            fire: tick < 1000,
            ..TankCommand::new(throttle, steer, Aim { yaw: 1.5, pitch: 0.0 }, false, 0)
        };
        party.step();
        let now = party.players[0].tank().position;
        longest_step = longest_step.max(now.distance(std::mem::replace(&mut last, now)));
    }
    let player = &party.players[0];
    let top_speed = party.tank(0).class(&party.host.session().unwrap().context().rules).speed;
    let corrections = &player.remote().corrections;
    assert!(
        corrections.count() > 300 && corrections.within(0.95) <= 2 && corrections.within(1.0) < 70,
        "{} {}",
        corrections.within(0.95),
        corrections.within(1.0)
    );
    assert!(longest_step < top_speed / 60.0 * 1.5, "{longest_step}");
    let count = |is: fn(&Event) -> bool| player.events.iter().filter(|event| is(event)).count() as u32;
    assert_eq!(count(|event| matches!(event, Event::Fired { .. })), party.tank(0).stats.shots);
    assert_eq!(count(|event| matches!(event, Event::Impact { .. })), party.tank(0).stats.shots);
}

#[test]
fn a_guest_is_shown_every_death_once_on_a_bad_line() {
    let mut party = Party::new(&[r#"(map: "mini_arena", time_limit: 40, tanks: [(driver: Script("hrp"), count: 8)])"#]);
    let cable = &mut party.join(spectator("Sam")).cable;
    cable.delay = (40, 60);
    cable.loss = 0.2;
    let player = &party.run_seconds(56).players[0];
    let shown = player.events.iter().filter(|event| matches!(event, Event::Died { .. })).count() as u32;
    let result = player.remote().result.as_ref().unwrap();
    assert!(
        shown > 5
            && shown == result.tanks.iter().map(|tank| tank.deaths).sum::<u32>()
            && player.remote().snapshot().is_over()
    );
}

#[test]
fn sixteen_guests_among_sixteen_bots_are_each_sent_under_32_kilobytes_a_second() {
    let mut party = Party::new(&[
        r#"(map: "mini_arena", tanks: [(driver: Human, count: 16), (driver: Script("hrp"), count: 16)])"#,
    ]);
    for number in 0..16u8 {
        party.join(named("Guest")).command = TankCommand { fire: true, weapon: number % 3, ..driving(1.0, 0.5) };
    }
    party.players[0].cable.bytes_down = 0;
    let sent = party.run_seconds(10).players[0].cable.bytes_down;
    assert!((50_000..320_000).contains(&sent), "{sent}");
}

#[test]
fn matches_rotate_and_each_replay_verifies() {
    let short =
        |map: &str| format!(r#"(map: "{map}", time_limit: 2, tanks: [(driver: Human), (driver: Script("fsm"))])"#);
    let folder = Folder::new();
    let record = RecordTo::File(folder.path("game.replay"));
    let mut party =
        Party::hosted(folder, &[&short("field.ron"), &short("mini_arena")], HostOptions { record, ..options() });
    party.join(named("Ann")).command = driving(1.0, 0.3);
    party.run_seconds(27);
    assert_eq!(party.results.iter().map(|result| &*result.map).collect::<Vec<_>>(), ["field", "mini_arena"]);
    assert_eq!(party.players[0].remote().result.as_ref(), party.results.last());
    for (file, result) in ["game.replay", "game-2.replay"].iter().zip(&party.results) {
        assert_eq!(&Replay::open(&party.folder.path(file)).unwrap().verify().unwrap(), result);
    }
}

#[test]
fn the_hosts_files_reload_and_no_script_or_folder_reaches_a_guest() {
    let folder = Folder::new();
    let rules = read(checkout("assets/rules.ron"));
    folder.write("private/bot.lua", "return function() end -- a secret").write("assets/rules.ron", &rules);
    let text = r#"(map: "field.ron", tanks: [(driver: Human), (driver: Script("private/bot.lua"))]) // a secret"#;
    let mut party = Party::hosted(folder, &[text], options());
    let sent = party.join(named("Ann")).remote().setup().source.text.to_string();
    assert!(sent.contains("bot.lua") && !sent.contains("private") && !sent.contains("secret"), "{sent}");

    let gravity = party.players[0].remote().context().rules.handling.gravity;
    party.folder.write("private/bot.lua", "return function(tank) tank:drive(0, 1) end");
    party.folder.write("assets/rules.ron", rules.replacen(&format!("gravity: {gravity}"), "gravity: 11", 1));
    assert!(party.run_seconds(1).tank(1).spin.y < -1.0);
    assert_eq!(party.players[0].remote().context().rules.handling.gravity, 11.0);
    party.folder.write("field.ron", "(size: (90, 90))");
    assert_eq!(party.run_seconds(1).players[0].remote().context().arena.terrain().size().x, 90.0);
    assert!(party.players[0].seat().is_some() && !party.has_a_bot_in(0));
}

#[test]
fn a_wrong_password_a_full_game_and_a_closed_one_each_get_a_plain_message() {
    let mut party = Party::hosted(Folder::new(), &[ALONE], HostOptions { password: "sesame".into(), ..options() });
    let mut fault = |password: &str| party.join(Hello { password: password.into(), ..named("Ann") }).fault.clone();
    assert_eq!(fault("").unwrap(), "the game needs a password");
    assert_eq!(fault("Sesame").unwrap(), "the password is wrong");
    assert_eq!(fault("sesame"), None);
    assert_says(&fault("sesame").unwrap(), &["the game is full", "spectate"]);
    assert!(party.players[0].remote.is_none() && party.players[0].chat.is_empty());

    let Party { host, mut players, now, .. } = party;
    let address = host.address();
    drop(host);
    players[2].cable.carry(address, now);
    assert_eq!(players[2].guest().poll(now, None).err().unwrap().message, "the host has closed the connection");
}

#[test]
fn a_guest_that_sends_commands_faster_drives_and_fires_no_faster() {
    let mut party = Party::new(&[PAIR]);
    party.join(named("Ann"));
    party.join(named("Eve")).haste = 5;
    for player in &mut party.players {
        player.command = TankCommand { throttle: 127, fire: true, weapon: 255, ..TankCommand::default() }
    }
    party.run_seconds(5);
    let [honest, hasty] = [0, 1].map(|seat| party.tank(seat).stats);
    assert!(honest.distance > 30.0 && hasty.distance <= honest.distance + 0.01 && hasty.shots <= honest.shots);
}

#[test]
fn damaged_oversized_or_repeated_packets_in_a_guests_name_disturb_nobody() {
    let junk: [&[u8]; 5] = [b"", b"\x05short", &[0xfd; 100], &[0xfe; 20], &[0x15; 1900]];
    for packet in junk.map(Some).into_iter().chain([None]) {
        let mut party = Party::new(&[PAIR]);
        party.join(named("Ann"));
        party.join(named("Eve")).cable.copies = if packet.is_none() { 10 } else { 1 };
        let before = party.host.session().unwrap().snapshot().tick.0;
        for _ in 0..30 {
            for packet in packet.iter().flat_map(|packet| [packet; 10]) {
                party.players[1].cable.socket.send_to(packet, party.host.address()).unwrap();
            }
            party.step();
        }
        assert_eq!(party.host.session().unwrap().snapshot().tick.0, before + 30);
        assert!(party.players.iter().all(|player| player.fault.is_none()) && !party.has_a_bot_in(1));
    }
}

#[test]
fn a_flood_from_strangers_disturbs_nobody() {
    let mut party = Party::new(&[ALONE]);
    let mut rng = Rng::seed_from_u64(1);
    let stranger = socket();
    party.join(named("Ann")).command = driving(1.0, 0.2);
    for _ in 0..120 {
        for _ in 0..50 {
            let length = [rng.random_range(0..40), 325, 1078][rng.random_range(0..3)];
            let packet: Vec<u8> = (0..length).map(|_| rng.random::<u8>() * rng.random_range(0..2)).collect();
            stranger.send_to(&packet, party.host.address()).unwrap();
        }
        party.step();
    }
    assert!(party.tank(0).stats.distance > 15.0 && party.players[0].remote().corrections.within(0.95) <= 2);
    assert!(stranger.recv(&mut [0; 99]).is_err(), "junk is not answered");
}

#[test]
fn chat_is_rationed() {
    let mut party = Party::new(&[PAIR]);
    let guest = party.join(named("Ann")).guest();
    for _ in 0..20 {
        guest.say(&"x".repeat(999));
    }
    let said: Vec<_> = party.run_seconds(0.5).players[0].chat.iter().filter(|line| line.starts_with("<Ann>")).collect();
    assert!(said.len() == 5 && said[0].chars().count() < 210, "{said:?}");
}

#[test]
fn a_game_is_listed_while_it_answers() {
    let mut party = Party::new(&[PAIR]);
    let mut finder = Finder::asking(vec![party.host.address()]).unwrap();
    party.join(named("Ann"));
    finder.poll(party.now);
    finder.poll(party.run_seconds(0.1).now);
    let (address, game) = finder.games().next().unwrap();
    assert_eq!(
        (address, game.map(|game| (&*game.map, game.players, game.seats))),
        (party.host.address(), Some(("field", 1, 2)))
    );
    finder.poll(party.now + std::time::Duration::from_secs(5));
    assert_eq!(finder.games().count(), 0);
}

#[test]
fn a_guest_that_crashes_and_comes_straight_back_gets_its_seat() {
    let mut party = Party::new(&[PAIR]);
    party.join(named("Ann"));
    let bob = known("Bob");
    party.join(bob.clone()).cable.loss = 1.0;
    party.join(bob);
    let again = &mut party.run_seconds(2).players[2];
    assert_eq!((again.seat(), &*again.guest().name), (Some(TankId(1)), "Bob"));
}

#[test]
fn a_seat_that_was_kept_goes_to_whoever_waits_and_the_result_says_who_drove_it_and_for_how_long() {
    let mut party = Party::new(&[&ALONE.replacen("tanks", "time_limit: 75, tanks", 1)]);
    party.join(named("Ann")).cable.loss = 1.0;
    party.join(spectator("Sam")).guest().ask(Preferences::default());
    assert_eq!(party.run_seconds(60).players[1].seat(), None);
    assert_eq!(party.run_seconds(10).players[1].seat(), Some(TankId(0)));
    party.players[1].guest = None;
    let tank = &party.run_seconds(6).results[0].tanks[0];
    let shifts: Vec<_> =
        tank.shifts.iter().map(|shift| (&*shift.name, shift.seconds.round(), shift.kills > 0)).collect();
    assert_eq!(shifts, [("Ann", 2.0, false), ("Sam", 2.0, false), ("hrp", 70.0, true)]);
    assert_eq!((&*tank.name, &*tank.driver), ("Seat 1", "hrp"));
}

#[test]
fn nobody_waits_for_a_script_to_be_ready_and_it_starts_nothing_alone() {
    let mut party = Party::new(&[r#"(map: "field.ron", tanks: [(driver: Human, count: 3)])"#]);
    party.join(Hello { is_script: true, ..named("bot") });
    assert_eq!(party.host.stage(), Stage::Gathering);
    party.join(Hello { preferences: Preferences { ready: true, ..Preferences::default() }, ..named("Ann") });
    assert_eq!(party.host.stage(), Stage::Playing);
}

#[test]
fn a_class_that_does_not_fit_the_map_cannot_stop_the_match() {
    let folder = Folder::new();
    folder.write("assets/rules.ron", read(checkout("assets/rules.ron")).replacen("width: 3.1", "width: 9", 1));
    folder.write("strip.ron", "(size: (90, 12))");
    let mut party =
        Party::hosted(folder, &[r#"(map: "strip.ron", tanks: [(driver: Human, class: "scout")])"#], options());
    let player = party.join(Hello {
        preferences: Preferences { class: Some("heavy".into()), ..Preferences::default() },
        ..named("Ann")
    });
    assert_says(player.chat.last().unwrap(), &["does not fit this map"]);
    assert_eq!(player.tank().class(&player.remote().context().rules).name, "scout");
}

#[test]
fn a_saved_match_file_counts_from_the_next_match() {
    let mut party = Party::new(&[r#"(map: "field.ron", time_limit: 1, tanks: [(driver: Idle)])"#]);
    party
        .run_seconds(0.5)
        .folder
        .write("0.ron", r#"(map: "field.ron", time_limit: 1, tanks: [(driver: Idle, count: 2)])"#);
    assert_eq!(party.run_seconds(2).results.iter().map(|result| result.tanks.len()).collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn silent_connections_cannot_fill_the_game() {
    let mut party = Party::hosted(Folder::new(), &[PAIR], HostOptions { password: "sesame".into(), ..options() });
    let mut lurkers: Vec<Guest> = Vec::new();
    for _ in 0..120 {
        lurkers.push(
            Guest::join(party.host.address(), Hello { password: "sesame".into(), ..named("Eve") }, party.now).unwrap(),
        );
        // They connect and say nothing.
        for lurker in &mut lurkers {
            let _ = lurker.poll(party.now, None);
        }
        party.step();
    }
    assert_eq!(party.join(Hello { password: "sesame".into(), ..named("Ann") }).lobby().places[0].name, "Ann".into());
}
