//! The client's flow, from screen to screen, with no window.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Instant;

use bevy::prelude::{Gamepad, GamepadAxis, GamepadButton, KeyCode};
use bjs_arena::client::{Feed, Game, Opening, title_battle};
use bjs_arena::content::{Overrides, Setup};
use bjs_arena::files::Library;
use bjs_arena::net::{Host, HostCommand, HostEvent, HostOptions};
use bjs_arena::session::{Options, Session};
use bjs_arena::sim::TankId;

use crate::folder::{Folder, assert_says, read};
use crate::party::{named, options};
use crate::screen::FIELD;
use crate::windowless::{Client, in_folder};

/// A bot that stands still, and a target that one shot destroys.
const RANGE: &str = r#"(map: "field.ron", time_limit: 60, score_limit: 1, tanks: [
    (driver: Human, at: (0, 0), facing: 0),
    (name: "Sentry", driver: Script("sentry.lua"), at: (-30, 30)),
    (name: "Target", driver: Idle, at: (0, -24), life: 1, armour: 0)])"#;

/// A player whose quick battle is that.
pub fn players_folder() -> Folder {
    let folder = Folder::new();
    folder
        .write("assets/matches/quick.ron", RANGE)
        .write("assets/matches/sentry.lua", "return function(tank) tank.memory.duty = 'watching' end")
        .write("assets/matches/field.ron", FIELD);
    folder
}

pub fn quick() -> Setup {
    Setup::load("quick", &Overrides::default(), &Library::standard()).unwrap()
}

pub fn before_a_match() -> Client {
    Client::open(Session::start(quick(), Options::PLAY).unwrap(), Opening::Play)
}

pub fn in_a_match() -> Client {
    let mut client = before_a_match();
    client.skip_intro();
    client
}

/// The seconds that go off the clock in two seconds of frames.
fn time_passing(client: &mut Client) -> u32 {
    let before = client.clock();
    before.abs_diff(client.run_frames(40).clock())
}

#[test]
fn the_title_leads_to_each_page_and_back_and_to_a_battle() {
    in_folder(players_folder(), || {
        let mut client = Client::at_the_title();
        client.assert_shows("ARENA").assert_lacks("ARMOUR").press(KeyCode::Escape).assert_shows("ARENA");
        for (row, words) in [("Settings", "Invert aim"), ("Replays", "last ten"), ("Play with friends", "Host a game")]
        {
            client.choose(row).assert_shows(words).assert_lacks("ARENA").press(KeyCode::Escape).assert_shows("ARENA");
        }
        client.choose("Quick battle").assert_lacks("ARENA").skip_intro().assert_shows("Sentry");
        assert_eq!(time_passing(&mut client), 2);
    });
}

#[test]
fn a_battle_is_set_up_saved_and_started() {
    in_folder(players_folder(), || {
        let mut client = Client::at_the_title();
        client.choose("Set up a battle").go_to("Time").press(KeyCode::ArrowRight);
        client.choose("+ Add bots").choose("Done").assert_shows("4 TANKS").choose("Save").assert_shows("Saved as");
        client.choose("Start").skip_intro().assert_shows("Planner").assert_lacks("hrp");
        assert_eq!(client.clock(), 120);
        assert_says(&read("data/assets/matches/field_deathmatch_1.ron"), &["time_limit: 120", "hrp"]);
    });
}

#[test]
fn a_pause_stops_time_and_keeps_it_stopped_on_other_pages() {
    in_folder(players_folder(), || {
        let mut client = in_a_match();
        let before = client.clock();
        client.press(KeyCode::Escape).assert_shows("Paused").assert_lacks("ARMOUR").run_frames(60);
        client.choose("Settings").choose("Invert aim").run_frames(60).press(KeyCode::Escape).assert_shows("Paused");
        client.choose("Resume").assert_lacks("Paused");
        assert!(before - client.clock() <= 1);
        assert_eq!(time_passing(&mut client), 2);
        assert_says(&read("config/bjs-arena/settings.ron"), &["invert_aim: true"]);

        client.press(KeyCode::Escape).choose("Title screen").assert_shows("ARENA");
        client.go_to("Quit").hold(KeyCode::Enter).run_frames(2);
        assert!(client.has_quit());
    });
}

#[test]
fn the_inspector_shows_the_nearest_brain_stops_time_and_hands_the_tank_back() {
    in_folder(players_folder(), || {
        let mut client = in_a_match();
        client.press(KeyCode::KeyI).assert_shows("Sentry  ·  sentry.lua").assert_shows("Edit this bot");
        client.press(KeyCode::KeyP).assert_shows("Resume (P)").run_frames(100);
        client.press(KeyCode::Escape).assert_lacks("Edit this bot").assert_lacks("Paused").assert_shows("ARMOUR");
        assert!(client.clock() >= 58);
        assert_eq!(time_passing(&mut client), 2);

        client.press(KeyCode::Escape).choose("Inspect a bot").assert_shows("Edit this bot").assert_lacks("Paused");
        client.press(KeyCode::KeyI).assert_lacks("Edit this bot");
    });
}

#[test]
fn a_win_brings_the_results_and_then_a_rematch_or_its_replay() {
    in_folder(players_folder(), || {
        let mut client = in_a_match();
        client.run_frames(120).press(KeyCode::Space).wait_for("KILLS").assert_shows("You win!");
        client.press(KeyCode::Escape).assert_shows("You win!");
        client.press(KeyCode::KeyR).assert_lacks("You win!").skip_intro();
        assert_eq!(client.clock(), 60);

        client.press(KeyCode::Escape).choose("Replays").wait_for("Deathmatch  ·  You won  ·  0:06");
        client.choose("1.  Field").assert_shows("‹ 5 s (J)");
        client.press(KeyCode::KeyP).assert_shows("Resume (P)");
        assert_eq!(time_passing(&mut client), 0);
        assert_eq!(client.press(KeyCode::KeyL).clock(), 55);
        client.press(KeyCode::KeyP).run_frames(80).assert_lacks("wins").assert_shows("‹ 5 s (J)");
        client.press(KeyCode::Escape).assert_lacks("‹ 5 s (J)").choose("From the start");
        assert_eq!(client.clock(), 60);
    });
}

#[test]
fn a_match_that_cannot_start_is_told_of_and_the_title_stays() {
    let folder = players_folder();
    folder.write("assets/matches/quick.ron", "(map: 7)");
    in_folder(folder, || {
        let mut client = Client::at_the_title();
        client.choose("Quick battle").assert_shows("quick.ron:1").assert_shows("ARENA");
        client.press(KeyCode::ArrowDown).assert_lacks("quick.ron:1");
    });
}

#[test]
fn on_a_split_screen_a_gamepad_takes_the_second_tank_over_from_its_bot() {
    in_folder(players_folder(), || {
        let mut setup = quick();
        setup.score_limit = None;
        let mut client = Client::open(Feed::shared(&setup, 2).unwrap(), Opening::Play);
        client.skip_intro().assert_shows("Player 1").assert_shows("Player 2").assert_shows("Connect a gamepad");
        assert_eq!(client.words().iter().filter(|words| **words == "ARMOUR").count(), 2);

        let pad = client.app.world_mut().spawn(Gamepad::default()).id();
        client.run_frames(3).assert_lacks("Connect a gamepad").assert_lacks("KILLS");
        client.app.world_mut().get_mut::<Gamepad>(pad).unwrap().digital_mut().press(GamepadButton::Select);
        client.run_frames(3).assert_shows("KILLS");

        client.press(KeyCode::KeyI).assert_shows("Edit this bot").press(KeyCode::KeyI);
        assert_eq!(client.words().iter().filter(|words| **words == "ARMOUR").count(), 2);
        client.app.world_mut().despawn(pad);
        client.run_frames(3).assert_shows("Connect a gamepad");
    });
}

/// A host on loopback, which ticks in each of the frames of a client that is joining it.
fn joined(is_attended: bool) -> (Rc<RefCell<Option<Host>>>, Client) {
    let options = HostOptions { is_attended, countdown: 180, ..options() };
    let host = Host::open("127.0.0.1:0".parse().unwrap(), vec![quick()], options, Instant::now()).unwrap();
    let address = host.address();
    let host = Rc::new(RefCell::new(Some(host)));
    // The page for joining is left out, as it would search the real network.
    let mut client = Client::open(title_battle().unwrap(), Opening::Join(address, named("Ann")));
    let ticking = host.clone();
    client.meanwhile = Box::new(move || {
        if let Some(host) = &mut *ticking.borrow_mut() {
            host.tick(Instant::now());
        }
    });
    (host, client)
}

#[test]
fn a_guest_joins_plays_chats_and_leaves() {
    in_folder(players_folder(), || {
        let (host, mut client) = joined(true);
        let command = |command| host.borrow_mut().as_mut().unwrap().obey(command, Instant::now());

        client.wait_for("Ann has joined");
        client.choose("Ready").wait_for("✓ Ready");
        command(HostCommand::Start);
        client
            .wait_for("First to 1")
            .run_frames(30)
            .press(KeyCode::KeyX)
            .assert_lacks("Any key")
            .assert_lacks("ARMOUR");
        client.wait_for("ARMOUR").assert_shows("Ping").press(KeyCode::KeyI).assert_lacks("Step (N)");
        client.press(KeyCode::Enter).type_text("good luck").press(KeyCode::Enter).wait_for("Ann  good luck");
        client.press(KeyCode::Escape).assert_shows("The battle goes on").press(KeyCode::Escape);
        command(HostCommand::Gather);
        client.wait_for("Choosing").choose("Leave").assert_shows("ARENA");

        client.run_frames(5);
        assert!(
            host.borrow_mut()
                .as_mut()
                .unwrap()
                .take_events()
                .iter()
                .any(|event| matches!(event, HostEvent::Said(line) if &*line.text == "Ann has left."))
        );
    });
}

#[test]
fn a_guest_is_told_when_its_host_is_gone_and_can_try_again() {
    in_folder(players_folder(), || {
        let (host, mut client) = joined(false);
        client.wait_for("ARMOUR");
        host.take();
        client.wait_for("Not connected").assert_lacks("ARMOUR").choose("Join again").assert_shows("Connecting");
        client.choose("Cancel").assert_shows("ARENA");
    });
}

#[test]
fn the_keyboard_and_each_gamepad_drive_their_own_tank_and_a_bot_drives_one_with_none() {
    let folder = players_folder();
    folder.write("assets/matches/quick.ron", r#"(map: "field.ron", tanks: [(driver: Human, count: 4)])"#);
    in_folder(folder, || {
        let mut client = Client::open(Feed::shared(&quick(), 4).unwrap(), Opening::Play);
        for (axis, push) in [(GamepadAxis::LeftStickY, 1.0), (GamepadAxis::LeftStickX, -1.0)] {
            let mut pad = Gamepad::default();
            pad.analog_mut().set(axis, push);
            client.app.world_mut().spawn(pad);
        }
        client.skip_intro().hold(KeyCode::KeyS).run_frames(3);
        let session = client.app.world().resource::<Game>().feed.live().unwrap();
        let levers: Vec<_> = session.commands().iter().map(|command| (command.throttle, command.steer)).collect();
        assert_eq!(levers[..3], [(-127, 0), (127, 0), (0, -127)]);
        assert_eq!([2, 3].map(|tank| session.script(TankId(tank)).is_some()), [false, true]);
    });
}

#[test]
fn a_match_that_is_saved_with_fewer_tanks_starts_again_under_the_inspector() {
    in_folder(players_folder(), || {
        let mut client = in_a_match();
        client.press(KeyCode::KeyI).press(KeyCode::ArrowRight).assert_shows("Target  ·  idle");
        std::fs::write("assets/matches/quick.ron", r#"(map: "field.ron", tanks: [(driver: Human)])"#).unwrap();
        client.wait_for("You  ·  human").press(KeyCode::Escape).assert_shows("ARMOUR");
    });
}

#[test]
fn a_large_match_plays_beside_the_frames_and_ends_as_it_would_with_no_window() {
    let folder = players_folder();
    let crowd = r#"(map: "field.ron", time_limit: 3, tanks: [(driver: Script("fsm"), count: 20), (driver: Random, count: 20)])"#;
    folder.write("assets/matches/quick.ron", crowd);
    in_folder(folder, || {
        let start = || Session::start(quick(), Options::default()).unwrap();
        let mut alone = start();
        while !alone.snapshot().is_over() {
            alone.step();
        }
        let mut client = Client::open(start(), Opening::Play);
        let mut was_away = false;
        for _ in 0..20_000 {
            match client.run_frames(1).app.world().resource::<Game>().feed.live() {
                Some(session) if session.snapshot().is_over() => break,
                Some(_) => {}
                None => was_away = true,
            }
        }
        assert!(was_away);
        assert_eq!(client.session().snapshot().hash(), alone.snapshot().hash());
    });
}
