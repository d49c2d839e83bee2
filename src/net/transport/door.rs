//! A host's socket: it answers queries, lets guests in, and shuts out any connection that misbehaves.
//!
//! A connection is an address and a port. Nothing is remembered of one that has ended, so nobody is banned.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::net::{SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use renetcode::{NetcodeServer, ServerAuthentication, ServerConfig, ServerResult};

use super::advert::{Advert, is_query};
use super::link::{Channel, Link};
use super::{BUFFER, LONG_SILENCE, MOST_READ, PROTOCOL, REQUEST_LIFE, SILENCE, advance, is_well_formed, receive};
use crate::content::Diagnostic;
use crate::net::message::{ToGuest, ToHost, decode, encode};

/// More than a game has room for, so that one too many can be told so.
const MOST_CONNECTIONS: usize = 96;

/// How many strangers are heard between two flushes, with one packet each.
const MOST_STRANGERS: usize = 32;

/// A connection pays 1 for each packet and each message, and more for a packet that is damaged, too long or
/// repeated. It ends when its credit does. A guest that plays spends about 180 a second.
const FULL_CREDIT: f32 = 2000.0;
const CREDIT_A_SECOND: f32 = 500.0;
const USELESS_PACKET: f32 = 20.0;

/// What IPv4 and UDP add to a packet, in bytes.
const HEADERS: usize = 28;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parting {
    Left,
    Vanished,
    Misbehaved,
}

pub enum Arrival {
    Came,
    Said(ToHost),
    Went(Parting),
}

struct Peer {
    id: u64,
    link: Link,
    credit: f32,
    bytes_sent: usize,
    /// How long it may be silent.
    patience: Duration,
}

pub struct Door {
    socket: UdpSocket,
    pub address: SocketAddr,
    pub advert: Advert,
    server: NetcodeServer,
    clock: Instant,
    peers: BTreeMap<SocketAddr, Peer>,
    strangers: Vec<SocketAddr>,
    arrivals: Vec<(SocketAddr, Arrival)>,
}

impl Door {
    pub fn open(address: SocketAddr, now: Instant) -> Result<Self, Diagnostic> {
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
        let server = NetcodeServer::new(ServerConfig {
            current_time: Duration::ZERO,
            max_clients: MOST_CONNECTIONS,
            protocol_id: PROTOCOL,
            public_addresses: Vec::new(),
            authentication: ServerAuthentication::Unsecure,
        });
        Ok(Self {
            address: socket.local_addr().map_err(refused)?,
            advert: Advert { id: u64::from_le_bytes(renetcode::generate_random_bytes()), ..Advert::default() },
            socket,
            server,
            clock: now,
            peers: BTreeMap::new(),
            strangers: Vec::new(),
            arrivals: Vec::new(),
        })
    }

    /// What has arrived, and from whom.
    pub fn poll(&mut self, now: Instant) -> Vec<(SocketAddr, Arrival)> {
        let passed = advance(&mut self.clock, now);
        self.server.update(passed);
        for peer in self.peers.values_mut() {
            peer.link.pass(passed);
            peer.credit = FULL_CREDIT.min(peer.credit + CREDIT_A_SECOND * passed.as_secs_f32());
        }
        let mut buffer = [0; BUFFER];
        for _ in 0..MOST_READ {
            let Some((packet, from)) = receive(&self.socket, &mut buffer) else { break };
            if self.peers.contains_key(&from) { self.hear_peer(from, packet) } else { self.hear_stranger(from, packet) }
        }
        std::mem::take(&mut self.arrivals)
    }

    fn hear_stranger(&mut self, from: SocketAddr, packet: &mut [u8]) {
        let is_worth_it = is_query(packet) || (is_well_formed(packet) && self.is_handshake(packet));
        if !is_worth_it || self.strangers.len() == MOST_STRANGERS || self.strangers.contains(&from) {
            return;
        }
        self.strangers.push(from);
        if is_query(packet) {
            self.advert.clock = self.server.current_time().as_secs() as u32;
            return post(&self.socket, &self.advert.packet(), from);
        }
        match self.server.process_packet(from, packet) {
            ServerResult::PacketToSend { payload, .. } => post(&self.socket, payload, from),
            ServerResult::ClientConnected { client_id: id, payload, .. } => {
                post(&self.socket, payload, from);
                self.peers.insert(
                    from,
                    Peer { id, link: Link::to_guest(), credit: FULL_CREDIT, bytes_sent: 0, patience: SILENCE },
                );
                self.arrivals.push((from, Arrival::Came));
            }
            _ => {}
        }
    }

    /// Whether it is a request to connect, or the answer to a challenge. `renetcode` keeps a request until
    /// the date in it, so one that is dated far ahead is neither.
    fn is_handshake(&self, packet: &[u8]) -> bool {
        const REQUEST: u8 = 0;
        const RESPONSE: u8 = 3;
        const DATE_AT: usize = 22;
        let date = packet.get(DATE_AT..).and_then(<[u8]>::first_chunk).map(|date| u64::from_le_bytes(*date));
        match packet[0] & 0xf {
            REQUEST => date.is_some_and(|date| date <= self.server.current_time().as_secs() + REQUEST_LIFE),
            kind => kind == RESPONSE,
        }
    }

    fn hear_peer(&mut self, from: SocketAddr, packet: &mut [u8]) {
        let Some(peer) = self.peers.get_mut(&from) else { return };
        let result = if is_well_formed(packet) { self.server.process_packet(from, packet) } else { ServerResult::None };
        let mut is_senseless = false;
        match result {
            ServerResult::ClientDisconnected { .. } => return self.close(from, Parting::Left),
            ServerResult::Payload { payload, .. } => {
                let messages = peer.link.receive(payload);
                peer.credit -= (1 + messages.len()) as f32;
                let said: Option<Vec<ToHost>> = messages.iter().map(|bytes| decode(bytes)).collect();
                is_senseless = said.is_none();
                self.arrivals.extend(said.into_iter().flatten().map(|message| (from, Arrival::Said(message))));
            }
            // So is the packet with which an idle guest says that it is still there, but those are few.
            _ => peer.credit -= USELESS_PACKET,
        }
        if is_senseless || peer.credit < 0.0 || peer.link.is_broken() {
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
        let mut gone = Vec::new();
        for (&address, peer) in &mut self.peers {
            for packet in peer.link.packets() {
                if let Ok((_, sealed)) = self.server.generate_payload_packet(peer.id, &packet) {
                    peer.bytes_sent += sealed.len() + HEADERS;
                    post(&self.socket, sealed, address);
                }
            }
            if let ServerResult::PacketToSend { payload, .. } = self.server.update_client(peer.id) {
                peer.bytes_sent += payload.len() + HEADERS;
                post(&self.socket, payload, address);
            }
            let silence = self.server.time_since_last_received_packet(peer.id);
            gone.extend(
                (peer.link.is_broken() || silence.is_none_or(|silence| silence > peer.patience)).then_some(address),
            );
        }
        gone.into_iter().for_each(|address| self.close(address, Parting::Vanished));
    }

    pub fn close(&mut self, address: SocketAddr, parting: Parting) {
        let Some(peer) = self.peers.remove(&address) else { return };
        if let ServerResult::ClientDisconnected { payload: Some(payload), .. } = self.server.disconnect(peer.id) {
            // Nothing will send it again if it is lost.
            (0..3).for_each(|_| post(&self.socket, payload, address));
        }
        self.arrivals.push((address, Arrival::Went(parting)));
    }

    /// A guest that is building a map may be silent for longer.
    pub fn set_patience(&mut self, address: SocketAddr, is_building: bool) {
        if let Some(peer) = self.peers.get_mut(&address) {
            peer.patience = if is_building { LONG_SILENCE } else { SILENCE };
        }
    }

    pub fn silence(&self, address: SocketAddr) -> Duration {
        let peer = self.peers.get(&address);
        peer.and_then(|peer| self.server.time_since_last_received_packet(peer.id)).unwrap_or(SILENCE)
    }

    /// The most bytes that any one connection has been sent since this was last called.
    pub fn take_most_sent(&mut self) -> usize {
        self.peers.values_mut().map(|peer| std::mem::take(&mut peer.bytes_sent)).max().unwrap_or(0)
    }
}

impl Drop for Door {
    fn drop(&mut self) {
        while let Some((&address, _)) = self.peers.first_key_value() {
            self.close(address, Parting::Left);
        }
    }
}

/// A packet that cannot be sent is one more that is lost.
fn post(socket: &UdpSocket, packet: &[u8], to: SocketAddr) {
    let _ = socket.send_to(packet, to);
}
