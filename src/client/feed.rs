//! Where the window's match comes from: a session that is being played, or a replay.

use crate::bots::{Insight, Journal, Route};
use crate::content::{Diagnostic, Setup};
use crate::replay::Playback;
use crate::session::Session;
use crate::sim::{Event, Field, Snapshot, TankCommand, TankId, Tick};

pub enum Feed {
    Live(Box<Session>),
    Replay(Box<Playback>),
}

impl From<Session> for Feed {
    fn from(session: Session) -> Self {
        Self::Live(Box::new(session))
    }
}

impl From<Playback> for Feed {
    fn from(playback: Playback) -> Self {
        Self::Replay(Box::new(playback))
    }
}

impl Feed {
    pub fn live(&self) -> Option<&Session> {
        if let Self::Live(session) = self { Some(session) } else { None }
    }

    pub fn playback(&self) -> Option<&Playback> {
        if let Self::Replay(playback) = self { Some(playback) } else { None }
    }

    /// Goes on by one tick. `command` is the player's, if there is one.
    pub fn step(&mut self, command: TankCommand) -> Result<(), Diagnostic> {
        match self {
            Self::Live(session) => {
                session.control(command);
                session.step();
                Ok(())
            }
            Self::Replay(playback) => playback.seek(Tick(playback.snapshot().tick.0 + 1)),
        }
    }

    /// Whether there is no further tick. A replay may end before its match did.
    pub fn has_ended(&self) -> bool {
        match self {
            Self::Live(session) => session.snapshot().over,
            Self::Replay(playback) => playback.snapshot().tick == playback.replay().length(),
        }
    }

    pub fn setup(&self) -> &Setup {
        match self {
            Self::Live(session) => session.setup(),
            Self::Replay(playback) => &playback.replay().setup,
        }
    }

    pub fn field(&self) -> &Field {
        match self {
            Self::Live(session) => session.field(),
            Self::Replay(playback) => playback.field(),
        }
    }

    pub fn snapshot(&self) -> &Snapshot {
        match self {
            Self::Live(session) => session.snapshot(),
            Self::Replay(playback) => playback.snapshot(),
        }
    }

    pub fn events(&self) -> &[Event] {
        match self {
            Self::Live(session) => session.events(),
            Self::Replay(playback) => playback.events(),
        }
    }

    pub fn route(&self, tank: TankId) -> Option<Route> {
        match self {
            Self::Live(session) => session.route(tank),
            Self::Replay(playback) => playback.route(tank),
        }
    }

    pub fn insight(&self, tank: TankId) -> Option<Insight> {
        match self {
            Self::Live(session) => session.insight(tank),
            Self::Replay(playback) => playback.insight(tank).cloned(),
        }
    }

    /// `None` for a tank that no script drives.
    pub fn journal<T>(&self, tank: TankId, read: impl FnOnce(&Journal) -> T) -> Option<T> {
        match self {
            Self::Live(session) => Some(session.script(tank)?.journal(read)),
            Self::Replay(playback) => self.has_brain(tank).then(|| read(&playback.journal(tank))),
        }
    }

    pub fn has_brain(&self, tank: TankId) -> bool {
        match self {
            Self::Live(session) => session.script(tank).is_some(),
            Self::Replay(playback) => playback.insight(tank).is_some_and(|insight| !insight.brain.is_empty()),
        }
    }
}
