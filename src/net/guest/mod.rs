//! A guest: its connection, the lobby as it was last told, and each match that it is sent.

mod ghosts;
mod mirror;
mod pilot;
mod playout;
mod prediction;

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

pub use mirror::Mirror;
pub use pilot::Pilot;
pub use prediction::Corrections;

use super::message::{Hello, ToGuest, ToHost};
use super::transport::{Channel, Key, Wire};
use super::{Line, Lobby, Stage, Text, Wish};
use crate::content::Diagnostic;

/// The most lines of chat that wait to be taken.
const MOST_LINES: usize = 64;

pub struct Guest {
    wire: Wire,
    wish: Wish,
    /// `None` until it has been let in.
    lobby: Option<Lobby>,
    /// As the host has them.
    pub name: Text,
    pub seat: Option<usize>,
    lines: VecDeque<Line>,
    /// A match that has been sent, until its first frame is.
    arriving: Option<Mirror>,
}

impl Guest {
    /// Begins to connect. It does not wait.
    pub fn join(host: SocketAddr, hello: Hello, now: Instant) -> Result<Self, Diagnostic> {
        let mut wire = Wire::dial(host, hello.password.clone(), hello.key.clone().map_or_else(Key::new, Ok)?, now)?;
        let (wish, name) = (hello.wish.clone(), hello.name.clone());
        wire.send(Channel::Sure, &ToHost::Hello(hello));
        Ok(Self { wire, wish, lobby: None, name, seat: None, lines: VecDeque::new(), arriving: None })
    }

    pub fn lobby(&self) -> Option<&Lobby> {
        self.lobby.as_ref()
    }

    pub fn wish(&self) -> &Wish {
        &self.wish
    }

    pub fn ask(&mut self, wish: Wish) {
        if wish != self.wish {
            self.wire.send(Channel::Sure, &ToHost::Wish(wish.clone()));
            self.wish = wish;
        }
    }

    pub fn say(&mut self, text: &str) {
        self.wire.send(Channel::Sure, &ToHost::Say(text.into()));
    }

    pub fn take_lines(&mut self) -> impl Iterator<Item = Line> {
        self.lines.drain(..)
    }

    pub fn round_trip(&self) -> Duration {
        self.wire.round_trip()
    }

    /// How long it is since the host was heard.
    pub fn silence(&self) -> Duration {
        self.wire.silence()
    }

    /// Takes in what has arrived, for the match that is `shown` too. Returns a new match, which takes the
    /// place of that one. An error is the end of the connection.
    pub fn poll(&mut self, now: Instant, shown: Option<&mut Mirror>) -> Result<Option<Mirror>, Diagnostic> {
        let (mut messages, mut of_match, mut offer) = (Vec::new(), Vec::new(), None);
        let connected = self.wire.poll(now, &mut messages);
        for message in messages {
            match message {
                ToGuest::Refused(refusal) => return Err(Diagnostic::new(refusal.to_string())),
                ToGuest::Lobby(lobby, name, seat) => {
                    (self.name, self.seat) = (name, seat.map(usize::from).filter(|&seat| seat < lobby.places.len()));
                    self.lobby = Some(lobby);
                }
                ToGuest::Said(line) => {
                    self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
                    self.lines.push_back(line);
                }
                ToGuest::Match(round, packed) => {
                    offer = Some((round, packed));
                    // The lobby that says so may come after the first frame.
                    self.lobby.iter_mut().for_each(|lobby| lobby.stage = Stage::Playing);
                    self.wish.ready = false;
                }
                other => of_match.push(other),
            }
        }
        if let Some((round, packed)) = offer {
            self.arriving = Some(Mirror::open(round, &packed)?);
        }
        for mirror in shown.into_iter().chain(&mut self.arriving) {
            mirror.hear(of_match.iter().cloned())?;
        }
        connected.map(|()| self.arriving.take_if(|mirror| mirror.has_a_frame()))
    }

    /// Sends what is waiting, with the commands of the match that is `shown`. Call it at most once a tick.
    pub fn flush(&mut self, shown: Option<&Mirror>) {
        if let Some(mirror) = self.arriving.as_ref().or(shown).filter(|_| self.lobby.is_some()) {
            self.wire.send(Channel::Fleeting, &mirror.controls());
        }
        self.wire.flush();
    }
}
