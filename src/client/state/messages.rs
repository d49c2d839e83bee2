//! What one part of the client asks of the whole, and what the whole tells its parts.

use std::net::SocketAddr;
use std::path::PathBuf;

use bevy::prelude::Message;

use super::Overlay;
use crate::content::Setup;
use crate::files::Diagnostic;
use crate::net::Hello;
use crate::replay::Playback;
use crate::session::Session;
use crate::sim::TankId;

#[derive(Message)]
pub enum Request {
    /// Starts a match for this many players on one screen.
    Play {
        setup: Box<Setup>,
        players: usize,
    },
    /// Starts a match with the editor open on its first bot. One that is open stays so.
    EditBot(Box<Setup>),
    /// Shows this match on a map that is being edited: in the editor, unless it has a player.
    EditMap(Box<Session>),
    Watch(PathBuf),
    /// Shows a replay from where it stands.
    Show(Box<Playback>),
    /// Opens the replay of the match that has ended, with the inspector on this tank.
    ReadMind(TankId),
    /// Starts the match again, with the next seed, or a replay from its beginning.
    Rematch,
    /// Plays the rest of the match at once, if everybody at this screen is out of it.
    SkipToTheEnd,
    Overlay(Overlay),
    /// It leaves any game that was joined or hosted.
    Title,
    Quit,
    /// With no name in the greeting, the one in the settings is used.
    Host {
        port: u16,
        setup: Box<Setup>,
        hello: Hello,
    },
    Join {
        host: SocketAddr,
        hello: Hello,
    },
    /// The host has sent a match, or is gathering for the next, or is gone.
    ShowHostsMatch,
    ShowLobby,
    Disconnect(Disconnected),
}

/// The view is of another match, or of the same one started again.
#[derive(Message, Clone, Copy)]
pub struct MatchStarted {
    /// If so, each camera goes on as it was.
    pub is_rematch: bool,
}

/// Tanks have changed colour.
#[derive(Message)]
pub struct Repainted;

#[derive(Message, Clone)]
pub struct Disconnected {
    pub why: Diagnostic,
    /// Where the player was, and how they would ask to come back.
    pub visit: Option<(SocketAddr, Hello)>,
}
