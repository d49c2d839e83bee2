//! A guest's socket: it asks what game is at an address, connects to it, and hears from nobody else.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use renetcode::{ClientAuthentication, ConnectToken, DisconnectReason, NetcodeClient};

use super::advert::{Advert, query};
use super::link::{Channel, Link};
use super::{BUFFER, LONG_SILENCE, MOST_READ, PROTOCOL, REQUEST_LIFE, SILENCE, advance, is_well_formed, receive};
use crate::content::Diagnostic;
use crate::net::VERSION;
use crate::net::message::{Refusal, ToGuest, ToHost, encode, senseless};

const ASKING_PERIOD: Duration = Duration::from_millis(200);

pub struct Wire {
    socket: UdpSocket,
    host: SocketAddr,
    clock: Instant,
    /// How long it has asked for, and how many times.
    asking: (Duration, u32),
    /// From when the host answers.
    client: Option<NetcodeClient>,
    link: Link,
}

impl Wire {
    pub fn dial(mut host: SocketAddr, now: Instant) -> Result<Self, Diagnostic> {
        let (any, here): (IpAddr, IpAddr) = match host {
            SocketAddr::V4(_) => (Ipv4Addr::UNSPECIFIED.into(), Ipv4Addr::LOCALHOST.into()),
            SocketAddr::V6(_) => (Ipv6Addr::UNSPECIFIED.into(), Ipv6Addr::LOCALHOST.into()),
        };
        host.set_ip(if host.ip() == any { here } else { host.ip() });
        let open = || {
            let socket = UdpSocket::bind((if host.ip().is_loopback() { here } else { any }, 0))?;
            socket.connect(host).and(socket.set_nonblocking(true)).map(|()| socket)
        };
        let socket = open().map_err(|error| Diagnostic::new(format!("cannot reach {host}: {error}")))?;
        Ok(Self { socket, host, clock: now, asking: (Duration::ZERO, 0), client: None, link: Link::to_host() })
    }

    pub fn round_trip(&self) -> Duration {
        self.link.round_trip()
    }

    pub fn silence(&self) -> Duration {
        self.client.as_ref().map_or(Duration::ZERO, NetcodeClient::time_since_last_received_packet)
    }

    /// Adds what has arrived to `messages`. An error ends the connection, and comes after them.
    pub fn poll(&mut self, now: Instant, messages: &mut Vec<ToGuest>) -> Result<(), Diagnostic> {
        let (passed, mut buffer) = (advance(&mut self.clock, now), [0; BUFFER]);
        self.link.pass(passed);
        if let Some((packet, _)) = self.client.as_mut().and_then(|client| client.update(passed)) {
            let _ = self.socket.send(packet);
        }
        for _ in 0..MOST_READ {
            let Some((packet, _)) = receive(&self.socket, &mut buffer) else { break };
            let Some(client) = &mut self.client else {
                self.client = Advert::read(packet).map(|answer| self.connect(answer)).transpose()?;
                continue;
            };
            if let Some(payload) = is_well_formed(packet).then(|| client.process_packet(packet)).flatten() {
                for bytes in self.link.receive(payload) {
                    messages.push(ToGuest::read(&bytes).ok_or_else(senseless)?);
                }
            }
        }
        match self.client.as_ref().map(NetcodeClient::disconnect_reason) {
            _ if self.link.is_broken() => Err(senseless()),
            None => self.ask(passed),
            Some(None) if self.silence() <= SILENCE => Ok(()),
            Some(Some(DisconnectReason::DisconnectedByServer)) => {
                Err(Diagnostic::new("the host has closed the connection"))
            }
            Some(Some(DisconnectReason::ConnectionDenied)) => Err(Diagnostic::new(Refusal::NoRoom.to_string())),
            Some(_) => Err(Diagnostic::new(format!("the host at {} has stopped answering", self.host))),
        }
    }

    fn ask(&mut self, passed: Duration) -> Result<(), Diagnostic> {
        let (waited, times) = &mut self.asking;
        *waited += passed;
        if *waited > SILENCE {
            let fault = Diagnostic::new(format!("no game answers at {}", self.host));
            return Err(fault.with_help("check the address, that the host is running, and that no firewall stops UDP"));
        }
        if *waited >= ASKING_PERIOD * *times {
            *times += 1;
            let _ = self.socket.send(&query());
        }
        Ok(())
    }

    fn connect(&self, answer: Result<Advert, u32>) -> Result<NetcodeClient, Diagnostic> {
        let advert = answer.map_err(|theirs| {
            let message = format!(
                "the host has another version of the game: its protocol is {theirs}, and this one's is {VERSION}"
            );
            Diagnostic::new(message).with_help(format!(
                "{} needs a newer release",
                if theirs < VERSION { "the host" } else { "this machine" }
            ))
        })?;
        let (clock, id) =
            (Duration::from_secs(advert.clock.into()), u64::from_le_bytes(renetcode::generate_random_bytes()));
        let token = ConnectToken::generate(
            clock,
            PROTOCOL,
            REQUEST_LIFE,
            id,
            LONG_SILENCE.as_secs() as i32,
            vec![self.host],
            None,
            &[0; 32],
        );
        let client = token
            .ok()
            .and_then(|connect_token| NetcodeClient::new(clock, ClientAuthentication::Secure { connect_token }).ok());
        client.ok_or_else(|| Diagnostic::new(format!("cannot make a request to {}", self.host)))
    }

    pub fn send(&mut self, channel: Channel, message: &ToHost) {
        self.link.send(channel, encode(message));
    }

    pub fn flush(&mut self) {
        let Some(client) = self.client.as_mut().filter(|client| client.is_connected()) else { return };
        for packet in self.link.packets() {
            if let Ok((_, sealed)) = client.generate_payload_packet(&packet) {
                let _ = self.socket.send(sealed);
            }
        }
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        if let Some(Ok((_, packet))) =
            self.client.as_mut().filter(|client| client.is_connected()).map(NetcodeClient::disconnect)
        {
            // Nothing will send it again if it is lost.
            (0..3).for_each(|_| drop(self.socket.send(packet)));
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::net::message::decode;
    use crate::net::transport::{Arrival, Door, Parting};
    use crate::net::{Hello, Line, Lobby};
    use crate::sim::Rng;

    /// Connects, does `mischief` in each tick, and says how the host ended the connection, if it did.
    fn parting(mischief: impl Fn(&mut Wire)) -> Option<Parting> {
        let start = Instant::now();
        let mut door = Door::open((Ipv4Addr::LOCALHOST, 0).into(), start).unwrap();
        let mut wire = Wire::dial(door.address, start).unwrap();
        (0..600).map(|tick| start + Duration::from_secs(tick) / 60).find_map(|now| {
            let _ = wire.poll(now, &mut Vec::new());
            mischief(&mut wire);
            wire.flush();
            let arrivals = door.poll(now);
            door.flush();
            arrivals
                .into_iter()
                .find_map(|(_, arrival)| if let Arrival::Went(parting) = arrival { Some(parting) } else { None })
        })
    }

    #[test]
    fn a_connected_guest_that_sends_nonsense_too_much_or_too_often_is_cut_off() {
        let say = |wire: &mut Wire| wire.send(Channel::Fleeting, &ToHost::Say("hello".into()));
        assert_eq!([parting(say), parting(|_| {})], [None; 2]);
        for cut_off in [
            parting(|wire| wire.link.send(Channel::Fleeting, vec![9, 9])),
            parting(|wire| wire.link.send(Channel::Fleeting, vec![2; 5000])),
            parting(|wire| (0..50).for_each(|_| say(wire))),
        ] {
            assert_eq!(cut_off, Some(Parting::Misbehaved));
        }
    }

    #[test]
    fn no_damage_to_a_packet_breaks_a_host_or_lets_a_control_character_through() {
        let (mut rng, mut read) = (Rng::seed_from_u64(1), 0);
        let hello = encode(&ToHost::Hello(Hello { name: "A name".into(), ..Hello::default() }));
        let controls = encode(&ToHost::Controls { round: 1, seen: 2, first: 3, commands: vec![Default::default(); 4] });
        let lobby = encode(&ToGuest::Lobby(
            Lobby { places: vec![Default::default(); 3], ..Lobby::default() },
            "Ann".into(),
            Some(1),
        ));
        let said = encode(&ToGuest::Said(Line { from: Some("Ann".into()), text: "Some words".into() }));
        for case in 0..40_000 {
            let mut sender = Link::to_host();
            sender.send(
                [Channel::Sure, Channel::Fleeting][case % 2],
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
}
