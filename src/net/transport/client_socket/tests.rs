use rand::{RngExt, SeedableRng};

use super::*;
use crate::net::message::decode;
use crate::net::transport::{Arrival, Parting, ServerSocket};
use crate::net::{Hello, Line, Lobby};
use crate::sim::Rng;

/// Connects, does `mischief` in each tick, and says how the host ended the connection, if it did.
fn parting(mischief: impl Fn(&mut ClientSocket)) -> Option<Parting> {
    let start = Instant::now();
    let mut host = ServerSocket::open((Ipv4Addr::LOCALHOST, 0).into(), Text::default(), start).unwrap();
    let mut guest = ClientSocket::dial(host.address, Text::default(), Key::new().unwrap(), start).unwrap();
    (0..600).map(|tick| start + Duration::from_secs(tick) / 60).find_map(|now| {
        let _ = guest.poll(now, &mut Vec::new());
        mischief(&mut guest);
        guest.flush();
        let arrivals = host.poll(now);
        host.flush();
        arrivals
            .into_iter()
            .find_map(|(_, arrival)| if let Arrival::Went(parting) = arrival { Some(parting) } else { None })
    })
}

#[test]
fn a_connected_guest_that_sends_nonsense_too_much_or_too_often_is_cut_off() {
    let say = |guest: &mut ClientSocket| guest.send(Channel::Unreliable, &ToHost::Say("hello".into()));
    assert_eq!([parting(say), parting(|_| {})], [None; 2]);
    for cut_off in [
        parting(|guest| guest.link.send(Channel::Unreliable, vec![9, 9])),
        parting(|guest| guest.link.send(Channel::Unreliable, vec![2; 5000])),
        parting(|guest| (0..50).for_each(|_| say(guest))),
    ] {
        assert_eq!(cut_off, Some(Parting::Misbehaved));
    }
}

#[test]
fn no_damage_to_a_packet_breaks_a_host_or_lets_a_control_character_through() {
    let mut rng = Rng::seed_from_u64(1);
    let mut read = 0;
    let hello = encode(&ToHost::Hello(Hello { name: "A name".into(), ..Hello::default() }));
    let controls = encode(&ToHost::Controls {
        round: 1,
        seen: 2,
        first: 3,
        commands: vec![Default::default(); 4],
        sign: "".into(),
    });
    let lobby = encode(&ToGuest::Lobby(
        Lobby { places: vec![Default::default(); 3], ..Lobby::default() },
        "Ann".into(),
        Some(1),
    ));
    let said = encode(&ToGuest::Said(Line { from: Some("Ann".into()), text: "Some words".into() }));
    for case in 0..40_000 {
        let mut sender = Link::to_host();
        sender.send(
            [Channel::Reliable, Channel::Unreliable][case % 2],
            [&hello, &controls, &lobby, &said][case / 2 % 4].clone(),
        );
        let mut packet = sender.packets().remove(0);
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..packet.len());
            packet[at] = rng.random::<u8>() >> rng.random_range(0..8);
        }
        for message in Link::to_guest().receive(&packet) {
            let texts = match (decode(&message), decode(&message)) {
                (Some(ToHost::Hello(hello)), _) => vec![hello.name],
                (_, Some(ToGuest::Said(line))) => line.from.into_iter().chain([line.text]).collect(),
                _ => Vec::new(),
            };
            read += texts.len();
            assert!(texts.iter().all(|text| !text.contains(char::is_control)));
        }
    }
    assert!(read > 1000, "{read}");
}
