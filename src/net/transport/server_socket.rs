//! A host's socket: it answers queries, lets guests in, and shuts out any connection that misbehaves.
//!
//! A connection is an address and a port. Nothing is remembered of one that has ended, so nobody is banned.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::io::ErrorKind;
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use super::advert::is_query;
use super::cipher::{Cipher, Opened};
use super::gatekeeper::{Answer, Gatekeeper};
use super::handshake::Step;
use super::link::Link;
use super::udp::{BUFFER, LONG_SILENCE, MOST_READ, SILENCE, advance, post, receive};
use super::{Advert, Channel};
use crate::files::Diagnostic;
use crate::net::Text;
use crate::net::key::Identity;
use crate::net::message::{ToGuest, ToHost, decode, encode};

/// More than a game has room for, so that one too many can be told so.
const MOST_CONNECTIONS: usize = 96;

/// How many strangers are heard between two flushes, with one packet each.
const MOST_STRANGERS: usize = 32;

/// A connection pays 1 for each packet and each message, and ends when its credit does. A guest that plays spends
/// about 180 a second. What is not sealed with its keys costs it nothing, because anybody can send that in its name.
const FULL_CREDIT: f32 = 2000.0;
const CREDIT_A_SECOND: f32 = 500.0;

/// What IPv4 and UDP add to a packet, in bytes.
const HEADERS: usize = 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    Left,
    Vanished,
    Misbehaved,
}

pub enum Arrival {
    Came(Identity),
    Said(ToHost),
    Went(Parting),
}

struct Peer {
    cipher: Cipher,
    link: Link,
    credit: f32,
    bytes_sent: usize,
    /// How long it may be silent.
    timeout: Duration,
}

pub struct ServerSocket {
    socket: UdpSocket,
    pub address: SocketAddr,
    pub advert: Advert,
    gatekeeper: Gatekeeper,
    clock: Instant,
    peers: BTreeMap<SocketAddr, Peer>,
    strangers: Vec<SocketAddr>,
    arrivals: Vec<(SocketAddr, Arrival)>,
}

impl ServerSocket {
    pub fn open(address: SocketAddr, password: Text, now: Instant) -> Result<Self, Diagnostic> {
        let refused = |error: std::io::Error| {
            let fault = |cause: &str| Diagnostic::new(format!("cannot listen on {address}: {cause}"));
            match error.kind() {
                ErrorKind::AddrInUse => {
                    fault("the port is in use").with_help("close the other game, or choose another port")
                }
                ErrorKind::AddrNotAvailable => {
                    fault("that is not an address of this machine").with_help("`0.0.0.0` stands for all of them")
                }
                _ => fault(&error.to_string()),
            }
        };
        let socket = UdpSocket::bind(address).map_err(refused)?;
        socket.set_nonblocking(true).map_err(refused)?;
        let id = RandomState::new().hash_one(());
        let needs_password = !password.is_empty();
        Ok(Self {
            address: socket.local_addr().map_err(refused)?,
            advert: Advert { id, needs_password, ..Advert::default() },
            socket,
            gatekeeper: Gatekeeper::new(password, now),
            clock: now,
            peers: BTreeMap::new(),
            strangers: Vec::new(),
            arrivals: Vec::new(),
        })
    }

    /// What has arrived, and from whom.
    pub fn poll(&mut self, now: Instant) -> Vec<(SocketAddr, Arrival)> {
        let passed = advance(&mut self.clock, now);
        for peer in self.peers.values_mut() {
            peer.link.pass(passed);
            peer.cipher.pass(passed);
            peer.credit = FULL_CREDIT.min(peer.credit + CREDIT_A_SECOND * passed.as_secs_f32());
        }
        let mut buffer = [0; BUFFER];
        for _ in 0..MOST_READ {
            let Some((packet, from)) = receive(&self.socket, &mut buffer) else { break };
            if self.peers.contains_key(&from) { self.hear_peer(from, packet) } else { self.hear_stranger(from, packet) }
        }
        std::mem::take(&mut self.arrivals)
    }

    fn hear_stranger(&mut self, from: SocketAddr, packet: &[u8]) {
        let step = Step::read(packet);
        let is_worth_it = is_query(packet) || step.is_some();
        if !is_worth_it || self.strangers.len() == MOST_STRANGERS || self.strangers.contains(&from) {
            return;
        }
        let Some((cookie, step)) = step else {
            self.strangers.push(from);
            self.advert.cookie = self.gatekeeper.cookie(from, self.clock);
            return post(&self.socket, &self.advert.packet(), from);
        };
        let Some(answer) = self.gatekeeper.hear(from, cookie, step, self.clock) else { return };
        self.strangers.push(from);
        match answer {
            Answer::Reply(step) => post(&self.socket, &step.packet(cookie), from),
            Answer::LetIn(..) if self.peers.len() >= MOST_CONNECTIONS => {
                post(&self.socket, &Step::NoRoom.packet(cookie), from)
            }
            Answer::LetIn(cipher, identity) => {
                self.peers.insert(
                    from,
                    Peer { cipher, link: Link::to_guest(), credit: FULL_CREDIT, bytes_sent: 0, timeout: SILENCE },
                );
                self.arrivals.push((from, Arrival::Came(identity)));
            }
        }
    }

    fn hear_peer(&mut self, from: SocketAddr, packet: &[u8]) {
        let Some(peer) = self.peers.get_mut(&from) else { return };
        let messages = match peer.cipher.open(packet) {
            None => return,
            Some(Opened::Farewell) => return self.close(from, Parting::Left),
            Some(Opened::Heartbeat) => Vec::new(),
            Some(Opened::Payload(payload)) => peer.link.receive(&payload),
        };
        peer.credit -= (1 + messages.len()) as f32;
        let said: Option<Vec<ToHost>> = messages.iter().map(|bytes| decode(bytes)).collect();
        let has_misbehaved = said.is_none() || peer.credit < 0.0 || peer.link.is_broken();
        self.arrivals.extend(said.into_iter().flatten().map(|message| (from, Arrival::Said(message))));
        if has_misbehaved {
            self.close(from, Parting::Misbehaved);
        }
    }

    pub fn send(&mut self, to: SocketAddr, channel: Channel, message: &ToGuest) {
        if let Some(peer) = self.peers.get_mut(&to) {
            peer.link.send(channel, encode(message));
        }
    }

    /// Sends all that is waiting, and gives up on those who have fallen silent.
    pub fn flush(&mut self) {
        self.strangers.clear();
        self.gatekeeper.sweep(self.clock);
        let mut gone = Vec::new();
        for (&address, peer) in &mut self.peers {
            for packet in peer.cipher.packets(peer.link.packets()) {
                peer.bytes_sent += packet.len() + HEADERS;
                post(&self.socket, &packet, address);
            }
            gone.extend((peer.link.is_broken() || peer.cipher.silence > peer.timeout).then_some(address));
        }
        for address in gone {
            self.close(address, Parting::Vanished);
        }
    }

    pub fn close(&mut self, address: SocketAddr, parting: Parting) {
        let Some(mut peer) = self.peers.remove(&address) else { return };
        for packet in peer.cipher.farewells().iter() {
            post(&self.socket, packet, address);
        }
        self.arrivals.push((address, Arrival::Went(parting)));
    }

    /// A guest that is building a map may be silent for longer.
    pub fn set_loading(&mut self, address: SocketAddr, is_building: bool) {
        if let Some(peer) = self.peers.get_mut(&address) {
            peer.timeout = if is_building { LONG_SILENCE } else { SILENCE };
        }
    }

    pub fn silence(&self, address: SocketAddr) -> Duration {
        self.peers.get(&address).map_or(SILENCE, |peer| peer.cipher.silence)
    }

    /// The most bytes that any one connection has been sent since this was last called.
    pub fn take_most_sent(&mut self) -> usize {
        self.peers.values_mut().map(|peer| std::mem::take(&mut peer.bytes_sent)).max().unwrap_or(0)
    }
}

impl Drop for ServerSocket {
    fn drop(&mut self) {
        while let Some((&address, _)) = self.peers.first_key_value() {
            self.close(address, Parting::Left);
        }
    }
}
