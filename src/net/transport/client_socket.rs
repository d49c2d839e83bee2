//! A guest's socket: it asks what game is at an address, connects to it, and hears from nobody else.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use super::advert::query;
use super::cipher::{Cipher, Opened};
use super::handshake::{Initiator, Step};
use super::link::Link;
use super::udp::{BUFFER, MOST_READ, SILENCE, advance, receive};
use super::{Advert, Channel};
use crate::files::Diagnostic;
use crate::net::message::{Refusal, ToGuest, ToHost, encode, senseless};
use crate::net::protocol::VERSION;
use crate::net::{Key, Text};

const ASKING_PERIOD: Duration = Duration::from_millis(200);

pub struct ClientSocket {
    socket: UdpSocket,
    host: SocketAddr,
    clock: Instant,
    password: Text,
    key: Key,
    stage: Stage,
    /// What it sends again and again until it is let in, how long it has waited for an answer, and how often it has asked.
    request: Vec<u8>,
    asking: (Duration, u32),
    cookie: u64,
    /// Whether the host has said that too many passwords have been tried.
    is_held_up: bool,
    link: Link,
}

/// It never goes back, so a false host gets one guess at the password.
enum Stage {
    Asking,
    Initiator(Box<Initiator>),
    /// The host has yet to show that it knows the password, and is sent nothing else until it has.
    Proving(Cipher),
    Connected(Cipher),
}

impl ClientSocket {
    pub fn dial(mut host: SocketAddr, password: Text, key: Key, now: Instant) -> Result<Self, Diagnostic> {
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
        Ok(Self {
            socket,
            host,
            clock: now,
            password,
            key,
            stage: Stage::Asking,
            request: query(),
            asking: (Duration::ZERO, 0),
            cookie: 0,
            is_held_up: false,
            link: Link::to_host(),
        })
    }

    pub fn round_trip(&self) -> Duration {
        self.link.round_trip()
    }

    pub fn silence(&self) -> Duration {
        if let Stage::Connected(cipher) = &self.stage { cipher.silence } else { Duration::ZERO }
    }

    /// Adds what has arrived to `messages`. An error ends the connection, and comes after them.
    pub fn poll(&mut self, now: Instant, messages: &mut Vec<ToGuest>) -> Result<(), Diagnostic> {
        let passed = advance(&mut self.clock, now);
        let mut buffer = [0; BUFFER];
        self.link.pass(passed);
        if let Stage::Connected(cipher) = &mut self.stage {
            cipher.pass(passed);
        }
        for _ in 0..MOST_READ {
            let Some((packet, _)) = receive(&self.socket, &mut buffer) else { break };
            let stage = std::mem::replace(&mut self.stage, Stage::Asking);
            self.stage = self.hear(stage, packet, messages)?;
        }
        match self.stage {
            _ if self.link.is_broken() => Err(senseless()),
            Stage::Connected(_) if self.silence() <= SILENCE => Ok(()),
            Stage::Connected(_) => Err(self.gone()),
            _ => self.ask(passed),
        }
    }

    fn gone(&self) -> Diagnostic {
        Diagnostic::new(format!("the host at {} has stopped answering", self.host))
    }

    fn hear(&mut self, stage: Stage, packet: &[u8], messages: &mut Vec<ToGuest>) -> Result<Stage, Diagnostic> {
        let refused = |refusal: Refusal| Err(Diagnostic::new(refusal.to_string()));
        let step = Step::read(packet).filter(|(cookie, _)| *cookie == self.cookie).map(|(_, step)| step);
        match (stage, step) {
            (Stage::Asking, _) => Advert::read(packet).map_or(Ok(Stage::Asking), |answer| self.knock(answer)),
            (Stage::Initiator(knocking), Some(Step::Challenge(challenge))) => {
                let (cipher, proof) = knocking.answer(&challenge).ok_or_else(senseless)?;
                self.request_from_now_on(&proof);
                Ok(Stage::Proving(cipher))
            }
            (Stage::Proving(_), Some(Step::WrongPassword)) => refused(Refusal::WrongPassword),
            (Stage::Proving(_), Some(Step::NoRoom)) => refused(Refusal::NoRoom),
            (stage @ Stage::Proving(_), Some(Step::Wait)) => {
                self.is_held_up = true;
                Ok(stage)
            }
            (Stage::Proving(mut cipher), None) => Ok(match cipher.open(packet) {
                Some(opened) => self.take_in(opened, messages).map(|()| Stage::Connected(cipher))?,
                None => Stage::Proving(cipher),
            }),
            (Stage::Connected(mut cipher), None) => {
                cipher.open(packet).map(|opened| self.take_in(opened, messages)).transpose()?;
                Ok(Stage::Connected(cipher))
            }
            (stage, _) => Ok(stage),
        }
    }

    fn take_in(&mut self, opened: Opened, messages: &mut Vec<ToGuest>) -> Result<(), Diagnostic> {
        match opened {
            Opened::Farewell => return Err(Diagnostic::new("the host has closed the connection")),
            Opened::Heartbeat => {}
            Opened::Payload(payload) => {
                for bytes in self.link.receive(&payload) {
                    messages.push(ToGuest::read(&bytes).ok_or_else(senseless)?);
                }
            }
        }
        Ok(())
    }

    fn request_from_now_on(&mut self, step: &Step) {
        self.request = step.packet(self.cookie);
        self.asking = (Duration::ZERO, 0);
    }

    fn ask(&mut self, passed: Duration) -> Result<(), Diagnostic> {
        let (waited, times) = &mut self.asking;
        *waited += passed;
        if *waited <= SILENCE {
            if *waited >= ASKING_PERIOD * *times {
                *times += 1;
                let _ = self.socket.send(&self.request);
            }
            return Ok(());
        }
        Err(match self.stage {
            Stage::Asking => Diagnostic::new(format!("no game answers at {}", self.host))
                .with_help("check the address, that the host is running, and that no firewall stops UDP"),
            _ if self.is_held_up => {
                Diagnostic::new("too many wrong passwords have been tried").with_help("try again in a minute")
            }
            _ => self.gone(),
        })
    }

    fn knock(&mut self, answer: Result<Advert, u32>) -> Result<Stage, Diagnostic> {
        let advert = answer.map_err(|theirs| {
            let message = format!(
                "the host has another version of the game: its protocol is {theirs}, and this one's is {VERSION}"
            );
            Diagnostic::new(message).with_help(format!(
                "{} needs a newer release",
                if theirs < VERSION { "the host" } else { "this machine" }
            ))
        })?;
        match (advert.needs_password, self.password.is_empty()) {
            (true, true) => return Err(Diagnostic::new(Refusal::NoPassword.to_string())),
            (false, false) => {
                let fault = Diagnostic::new("this game has no password, so it may not be the one that you mean");
                return Err(fault.with_help("to join it anyway, leave the password out"));
            }
            _ => {}
        }
        let begun = Initiator::begin(&self.password, &self.key);
        let (knocking, knock) =
            begun.ok_or_else(|| Diagnostic::new(format!("cannot make a request to {}", self.host)))?;
        self.cookie = advert.cookie;
        self.request_from_now_on(&knock);
        Ok(Stage::Initiator(Box::new(knocking)))
    }

    pub fn send(&mut self, channel: Channel, message: &ToHost) {
        self.link.send(channel, encode(message));
    }

    pub fn flush(&mut self) {
        if let Stage::Connected(cipher) = &mut self.stage {
            for packet in cipher.packets(self.link.packets()).iter() {
                let _ = self.socket.send(packet);
            }
        }
    }
}

impl Drop for ClientSocket {
    fn drop(&mut self) {
        if let Stage::Connected(cipher) = &mut self.stage {
            for packet in cipher.farewells().iter() {
                let _ = self.socket.send(packet);
            }
        }
    }
}

#[cfg(test)]
mod tests;
