//! A network game lets in only its players, and tells nobody else anything.

use bjs_arena::net::{Hello, HostOptions, Preferences, Stage};
use bjs_arena::sim::TankId;

use crate::folder::{Folder, assert_says};
use crate::network::{ALONE, PAIR};
use crate::party::{Party, known, named, options, socket};

const PASSWORD: &str = "open-sesame";

fn locked(password: &str) -> Party {
    let mut party = Party::hosted(Folder::new(), &[PAIR], HostOptions { password: password.into(), ..options() });
    party.is_tapped = true;
    party
}

fn giving(password: &str) -> Hello {
    Hello { password: password.into(), ..named("Annabelle") }
}

fn was_on_the_wire(party: &Party, text: &str) -> bool {
    let mut packets = party.players.iter().flat_map(|player| player.cable.tapped.as_ref().unwrap());
    packets.any(|packet| packet.windows(text.len()).any(|bytes| bytes == text.as_bytes()))
}

#[test]
fn neither_the_password_nor_names_nor_chat_can_be_read_on_the_wire() {
    for password in [PASSWORD, ""] {
        let mut party = locked(password);
        party.join(giving(password)).guest().say("meet at the bridge");
        assert_eq!(party.run_seconds(0.5).players[0].chat.last().unwrap(), "<Annabelle> meet at the bridge");
        assert!(was_on_the_wire(&party, "field"), "the tap works, and the list of games is public");
        assert_eq!([PASSWORD, "Annabelle", "bridge"].map(|text| was_on_the_wire(&party, text)), [false; 3]);
    }
}

#[test]
fn a_false_host_gets_neither_the_password_nor_the_guest() {
    for (its_own, words) in [("a guess", "the password is wrong"), ("", "may not be the one that you mean")] {
        let mut party = locked(its_own);
        assert_says(party.join(giving(PASSWORD)).fault.as_ref().unwrap(), &[words]);
        assert!(!was_on_the_wire(&party, PASSWORD) && party.players[0].chat.is_empty());
    }
}

#[test]
fn a_recording_of_a_guest_lets_nobody_in() {
    let mut party = locked(PASSWORD);
    let thief = socket();
    let recorded = party.join(giving(PASSWORD)).cable.tapped.clone().unwrap();
    party.players[0].guest = None;
    party.run_seconds(0.5);
    for packet in &recorded {
        for from in [&thief, &party.players[0].cable.socket] {
            from.send_to(packet, party.host.address()).unwrap();
        }
        party.step();
    }
    let places = &party.join(Hello { name: "Bob".into(), ..giving(PASSWORD) }).lobby().places;
    assert_eq!(places.iter().filter(|place| place.ready.is_some()).count(), 1);
}

#[test]
fn guesses_are_limited_and_a_player_who_mistyped_still_gets_in() {
    let mut party = locked(PASSWORD);
    for number in 0..20 {
        party.join(giving(&format!("guess {number}")));
    }
    let answered = party.players.iter().filter(|player| player.fault.as_deref() == Some("the password is wrong"));
    assert_eq!(answered.count(), 6, "five at once, and one more in five seconds");
    assert_says(party.run_seconds(9).players[19].fault.as_ref().unwrap(), &["too many wrong passwords"]);
    party.join(giving(PASSWORD));
    assert_eq!(party.run_seconds(5).players[20].lobby().places[0].name, "Annabelle".into());
}

#[test]
fn a_namesake_gets_neither_the_seat_of_a_player_who_is_paused_nor_of_one_who_has_dropped() {
    let mut party = Party::new(&[ALONE]);
    let ann = known("Ann");
    party.join(ann.clone()).cable.loss = 1.0;
    for wait in [3, 10] {
        party.run_seconds(wait).join(known("Ann"));
        assert_says(party.run_seconds(3).players.last().unwrap().fault.as_ref().unwrap(), &["the game is full"]);
    }
    let watcher =
        party.join(Hello { preferences: Preferences { spectate: true, ..Preferences::default() }, ..known("Ann") });
    assert_eq!(&*watcher.guest().name, "Ann 2");
    let again = party.join(ann);
    assert_eq!((again.seat(), &*again.guest().name), (Some(TankId(0)), "Ann"));
}

#[test]
fn two_who_are_there_at_once_with_copies_of_one_key_each_get_a_seat() {
    let mut party = Party::new(&[PAIR]);
    let ann = known("Ann");
    party.join(ann.clone());
    party.join(ann);
    assert_eq!([0, 1].map(|player| party.run_seconds(0.5).players[player].seat()), [Some(TankId(0)), Some(TankId(1))]);
}

#[test]
fn a_guest_that_is_refused_starts_nothing() {
    let mut party = Party::new(&[ALONE]);
    let hello =
        Hello { preferences: Preferences { class: Some("hevy".into()), ..Preferences::default() }, ..named("Ann") };
    assert_says(party.join(hello).fault.as_ref().unwrap(), &["did you mean `heavy`"]);
    assert_eq!(party.run_seconds(1).host.stage(), Stage::Gathering);
}
