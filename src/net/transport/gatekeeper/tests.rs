use std::net::Ipv4Addr;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::net::Key;
use crate::net::transport::Advert;
use crate::net::transport::handshake::Initiator;
use crate::sim::Rng;

/// A host's advert, and then the knock, the challenge and the proof of a guest with the password `sesame`.
fn recorded() -> Vec<Vec<u8>> {
    let lines = include_str!("../../../../tests/samples/handshake-7.txt").lines();
    lines.map(|line| BASE64_STANDARD.decode(line).unwrap()).collect()
}

fn stranger(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}

fn reply(gate: &mut Gatekeeper, from: SocketAddr, step: Step, now: Instant) -> Option<Step> {
    match gate.hear(from, gate.cookie(from, now), step, now)? {
        Answer::Reply(step) => Some(step),
        Answer::LetIn(..) => panic!("a stranger was let in"),
    }
}

fn lets_a_player_in(gate: &mut Gatekeeper, now: Instant) -> bool {
    let from = (Ipv4Addr::new(127, 0, 0, 2), 1).into();
    let (guest, knock) = Initiator::begin("sesame", &Key::new().unwrap()).unwrap();
    let Some(Step::Challenge(challenge)) = reply(gate, from, knock, now) else { return false };
    let (_, proof) = guest.answer(&challenge).unwrap();
    matches!(gate.hear(from, gate.cookie(from, now), proof, now), Some(Answer::LetIn(..)))
}

#[test]
fn the_packets_of_this_protocol_are_read_and_a_recorded_proof_is_worth_nothing() {
    let packets = recorded();
    let advert = Advert::read(&packets[0]).unwrap().expect("a new protocol needs a new sample");
    assert_eq!((&*advert.title, advert.needs_password), ("Sample", true));
    let [knock, challenge, proof] = [1, 2, 3].map(|index| Step::read(&packets[index]).unwrap());
    assert_eq!([knock.0, challenge.0, proof.0], [advert.cookie; 3]);

    let now = Instant::now();
    let mut gate = Gatekeeper::new("sesame".into(), now);
    assert!(matches!(reply(&mut gate, stranger(1), knock.1, now), Some(Step::Challenge(_))));
    assert_eq!(reply(&mut gate, stranger(1), proof.1, now), Some(Step::WrongPassword));
}

#[test]
fn fuzzed_packets_let_nobody_in_get_no_longer_answer_and_keep_no_player_out() {
    let packets = recorded();
    let mut rng = Rng::seed_from_u64(1);
    let now = Instant::now();
    let mut gate = Gatekeeper::new("sesame".into(), now);
    let mut challenges = 0;
    for case in 0..8000 {
        let mut packet = packets[case % 4].clone();
        let at = rng.random_range(0..packet.len());
        match rng.random_range(0..8) {
            0 => packet.truncate(at),
            1 => packet.resize(at * 20, 0x80),
            2..5 => packet[at] = rng.random(),
            _ => {}
        }
        if let Some(Ok(advert)) = Advert::read(&packet) {
            assert!(!advert.title.contains(char::is_control));
        }
        let Some((cookie, step)) = Step::read(&packet) else { continue };
        if let Some(answer) = reply(&mut gate, stranger(case as u16 / 4), step, now) {
            challenges += usize::from(matches!(answer, Step::Challenge(_)));
            assert!(answer.packet(cookie).len() <= packet.len().max(Step::Wait.packet(cookie).len()));
        }
        assert!(gate.handshakes.len() <= MOST_HANDSHAKES);
        gate.sweep(now);
    }
    assert!(challenges > MOST_HANDSHAKES && lets_a_player_in(&mut gate, now));
}
