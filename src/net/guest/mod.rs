//! A guest: its connection, the lobby as it was last told, and each match that it is sent.

mod ghosts;
mod playout;
mod prediction;
mod remote_bot;
mod remote_match;

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

pub use prediction::Corrections;
pub use remote_bot::RemoteBot;
pub use remote_match::RemoteMatch;

use super::message::{ToGuest, ToHost};
use super::transport::{Channel, ClientSocket};
use super::{Hello, Key, Line, Lobby, Preferences, Stage, Text};
use crate::files::Diagnostic;

/// The most lines of chat that wait to be taken.
const MOST_LINES: usize = 64;

pub struct Guest {
    socket: ClientSocket,
    preferences: Preferences,
    /// `None` until it has been let in.
    lobby: Option<Lobby>,
    /// As the host has them.
    pub name: Text,
    pub seat: Option<usize>,
    lines: VecDeque<Line>,
    /// A match that has been sent, until its first frame is.
    arriving: Option<RemoteMatch>,
}

impl Guest {
    /// Begins to connect. It does not wait.
    pub fn join(host: SocketAddr, hello: Hello, now: Instant) -> Result<Self, Diagnostic> {
        let mut socket =
            ClientSocket::dial(host, hello.password.clone(), hello.key.clone().map_or_else(Key::new, Ok)?, now)?;
        let preferences = hello.preferences.clone();
        let name = hello.name.clone();
        socket.send(Channel::Reliable, &ToHost::Hello(hello));
        Ok(Self { socket, preferences, lobby: None, name, seat: None, lines: VecDeque::new(), arriving: None })
    }

    pub fn lobby(&self) -> Option<&Lobby> {
        self.lobby.as_ref()
    }

    pub fn preferences(&self) -> &Preferences {
        &self.preferences
    }

    pub fn ask(&mut self, preferences: Preferences) {
        if preferences != self.preferences {
            self.socket.send(Channel::Reliable, &ToHost::Preferences(preferences.clone()));
            self.preferences = preferences;
        }
    }

    pub fn say(&mut self, text: &str) {
        self.socket.send(Channel::Reliable, &ToHost::Say(text.into()));
    }

    pub fn take_lines(&mut self) -> impl Iterator<Item = Line> {
        self.lines.drain(..)
    }

    pub fn round_trip(&self) -> Duration {
        self.socket.round_trip()
    }

    /// How long it is since the host was heard.
    pub fn silence(&self) -> Duration {
        self.socket.silence()
    }

    /// Takes in what has arrived, for the match that is `shown` too. Returns a new match, which takes the
    /// place of that one. An error is the end of the connection.
    pub fn poll(&mut self, now: Instant, shown: Option<&mut RemoteMatch>) -> Result<Option<RemoteMatch>, Diagnostic> {
        let mut messages = Vec::new();
        let mut of_match = Vec::new();
        let mut offer = None;
        let connected = self.socket.poll(now, &mut messages);
        for message in messages {
            match message {
                ToGuest::Refused(refusal) => return Err(Diagnostic::new(refusal.to_string())),
                ToGuest::Lobby(lobby, name, seat) => {
                    self.name = name;
                    self.seat = seat.map(usize::from).filter(|&seat| seat < lobby.places.len());
                    self.lobby = Some(lobby);
                }
                ToGuest::Said(line) => {
                    self.lines.drain(..self.lines.len().saturating_sub(MOST_LINES));
                    self.lines.push_back(line);
                }
                ToGuest::Match(round, packed) => {
                    offer = Some((round, packed));
                    // The lobby that says so may come after the first frame.
                    if let Some(lobby) = &mut self.lobby {
                        lobby.stage = Stage::Playing;
                    }
                    self.preferences.ready = false;
                }
                other => of_match.push(other),
            }
        }
        if let Some((round, packed)) = offer {
            self.arriving = Some(RemoteMatch::open(round, &packed)?);
        }
        for remote in shown.into_iter().chain(&mut self.arriving) {
            remote.hear(of_match.iter().cloned())?;
        }
        connected.map(|()| self.arriving.take_if(|remote| remote.has_a_frame()))
    }

    /// Sends what is waiting, with the commands of the match that is `shown`. Call it at most once a tick.
    pub fn flush(&mut self, shown: Option<&RemoteMatch>) {
        if let Some(remote) = self.arriving.as_ref().or(shown).filter(|_| self.lobby.is_some()) {
            self.socket.send(Channel::Unreliable, &remote.controls());
        }
        self.socket.flush();
    }
}
