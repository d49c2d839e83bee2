//! Looking for games on the LAN. It asks only while it is polled.

use crate::net::protocol::SEARCHED_PORTS;
use if_addrs::IfAddr;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use super::Advert;
use super::advert::query;
use super::udp::{BUFFER, MOST_READ, receive};
use crate::files::Diagnostic;
use crate::net::USUAL_PORT;

const ASKING_PERIOD: Duration = Duration::from_secs(1);

/// A game that has not answered for this long is gone.
const FORGOTTEN: Duration = Duration::from_secs(4);

const MOST_GAMES: usize = 32;

pub struct Finder {
    socket: UdpSocket,
    asks: Vec<SocketAddr>,
    asked: Option<Instant>,
    games: Vec<(SocketAddr, Result<Advert, u32>, Instant)>,
}

impl Finder {
    /// One that asks this machine, and every other on its network.
    pub fn on_the_lan() -> Result<Self, Diagnostic> {
        let ports =
            |address| (USUAL_PORT..USUAL_PORT + SEARCHED_PORTS).map(move |port| SocketAddr::from((address, port)));
        // A broadcast to everyone leaves by one interface only, so each network is asked by its own address too.
        let networks = if_addrs::get_if_addrs().into_iter().flatten().filter_map(|interface| match interface.addr {
            IfAddr::V4(address) => address.broadcast,
            IfAddr::V6(_) => None,
        });
        Self::asking([Ipv4Addr::BROADCAST, Ipv4Addr::LOCALHOST].into_iter().chain(networks).flat_map(ports).collect())
    }

    pub fn asking(asks: Vec<SocketAddr>) -> Result<Self, Diagnostic> {
        let open = || {
            let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
            socket.set_broadcast(true).and(socket.set_nonblocking(true)).map(|()| socket)
        };
        let socket = open().map_err(|error| Diagnostic::new(format!("cannot look for games: {error}")))?;
        Ok(Self { socket, asks, asked: None, games: Vec::new() })
    }

    pub fn poll(&mut self, now: Instant) {
        let mut buffer = [0; BUFFER];
        for _ in 0..MOST_READ {
            let Some((packet, from)) = receive(&self.socket, &mut buffer) else { break };
            let Some(answer) = Advert::read(packet) else { continue };
            let id = |answer: &Result<Advert, u32>| answer.as_ref().ok().map(|advert| advert.id);
            let known =
                self.games.iter().position(|(at, old, _)| *at == from || (id(old).is_some() && id(old) == id(&answer)));
            match known {
                Some(known) => self.games[known] = (self.games[known].0, answer, now),
                None if self.games.len() < MOST_GAMES => self.games.push((from, answer, now)),
                None => {}
            }
        }
        self.games.retain(|(.., heard)| now.duration_since(*heard) < FORGOTTEN);
        if self.asked.is_none_or(|asked| now.duration_since(asked) >= ASKING_PERIOD) {
            self.asked = Some(now);
            // A machine with no network cannot broadcast, and still finds its own games.
            for address in &self.asks {
                let _ = self.socket.send_to(&query(), address);
            }
        }
    }

    /// Each game's address, and what it says of itself. One of another version says nothing.
    pub fn games(&self) -> impl Iterator<Item = (SocketAddr, Option<&Advert>)> {
        self.games.iter().map(|(address, answer, _)| (*address, answer.as_ref().ok()))
    }
}
