//! Where the window's match comes from: a session that is being played, a host, or a replay.

use super::background::BackgroundMatch;
use crate::bots::{Controller, Insight, Journal, Route};
use crate::client::state::Screen;
use crate::content::{Overrides, Person, Setup};
use crate::files::Diagnostic;
use crate::net::RemoteMatch;
use crate::replay::Playback;
use crate::session::{Options, Session};
use crate::sim::{Event, MatchContext, Snapshot, TankCommand, TankId, Tick};

pub enum Feed {
    /// With how many players share the screen.
    Live(Box<Session>, usize),
    /// A live one, while another thread plays its ticks.
    Background(Box<BackgroundMatch>),
    Remote(Box<RemoteMatch>),
    Replay(Box<Playback>),
}

impl From<Session> for Feed {
    fn from(session: Session) -> Self {
        Self::Live(Box::new(session), 1)
    }
}

impl From<Playback> for Feed {
    fn from(playback: Playback) -> Self {
        Self::Replay(Box::new(playback))
    }
}

impl Feed {
    /// A match for this many players on one screen. Where it has too few `Human` seats, they take bots', or
    /// in a mission are given new ones.
    pub fn shared(setup: &Setup, players: usize) -> Result<Self, Diagnostic> {
        let setup = if setup.is_mission() { setup.for_players(players)? } else { with_players(setup, players)? };
        Ok(Self::Live(Box::new(Session::start(setup, Options::PLAY)?), players))
    }

    /// The tanks of the people at this screen.
    pub fn players(&self) -> Vec<TankId> {
        match self {
            Self::Live(session, players @ 2..) => {
                session.setup().seats_for_people().into_iter().take(*players).map(|seat| TankId(seat as u16)).collect()
            }
            Self::Live(session, _) => session.player().into_iter().collect(),
            Self::Background(stand_in) => stand_in.players.clone(),
            Self::Remote(remote) => remote.player().into_iter().collect(),
            Self::Replay(_) => Vec::new(),
        }
    }

    pub fn remote(&self) -> Option<&RemoteMatch> {
        if let Self::Remote(remote) = self { Some(remote) } else { None }
    }

    pub fn live(&self) -> Option<&Session> {
        if let Self::Live(session, _) = self { Some(session) } else { None }
    }

    /// Whether it is played here, though its session may be on another thread.
    pub fn is_live(&self) -> bool {
        matches!(self, Self::Live(..) | Self::Background(_))
    }

    pub fn is_in_background(&self) -> bool {
        matches!(self, Self::Background(_))
    }

    pub fn playback(&self) -> Option<&Playback> {
        if let Self::Replay(playback) = self { Some(playback) } else { None }
    }

    /// Goes on by one tick, with the command of each player who is there. A bot drives for any but the first who is not.
    pub fn step(&mut self, commands: &[(TankId, TankCommand)]) -> Result<(), Diagnostic> {
        let command_of = |tank| commands.iter().find(|(driven, _)| *driven == tank).map(|(_, command)| *command);
        let players = self.players();
        match self {
            Self::Live(session, _) => {
                for tank in players {
                    session.control(tank, command_of(tank).map_or(Controller::Bot, Controller::Command));
                }
                session.step();
                Ok(())
            }
            Self::Background(_) => Ok(()),
            Self::Remote(remote) => {
                remote.step(remote.player().and_then(command_of).unwrap_or_default());
                Ok(())
            }
            Self::Replay(playback) => playback.seek(Tick(playback.snapshot().tick.0 + 1)),
        }
    }

    /// The screen that it is shown on, unless it is only behind a menu.
    pub fn screen(&self) -> Screen {
        match self {
            Self::Live(..) | Self::Background(_) => Screen::Local,
            Self::Remote(_) => Screen::Remote,
            Self::Replay(_) => Screen::Replay,
        }
    }

    /// Whether there is no further tick. A replay may end before its match did.
    pub fn has_ended(&self) -> bool {
        match self {
            Self::Live(..) | Self::Background(_) | Self::Remote(_) => self.snapshot().is_over(),
            Self::Replay(playback) => playback.snapshot().tick == playback.replay().length(),
        }
    }

    pub fn setup(&self) -> &Setup {
        match self {
            Self::Live(session, _) => session.setup(),
            Self::Background(stand_in) => &stand_in.setup,
            Self::Remote(remote) => remote.setup(),
            Self::Replay(playback) => &playback.replay().setup,
        }
    }

    pub fn context(&self) -> &MatchContext {
        match self {
            Self::Live(session, _) => session.context(),
            Self::Background(stand_in) => &stand_in.last.context,
            Self::Remote(remote) => remote.context(),
            Self::Replay(playback) => playback.context(),
        }
    }

    pub fn snapshot(&self) -> &Snapshot {
        match self {
            Self::Live(session, _) => session.snapshot(),
            Self::Background(stand_in) => &stand_in.last.snapshot,
            Self::Remote(remote) => remote.snapshot(),
            Self::Replay(playback) => playback.snapshot(),
        }
    }

    pub fn events(&self) -> &[Event] {
        match self {
            Self::Live(session, _) => session.events(),
            Self::Background(_) => &[],
            Self::Remote(remote) => remote.events(),
            Self::Replay(playback) => playback.events(),
        }
    }

    pub fn route(&self, tank: TankId) -> Option<Route> {
        match self {
            Self::Live(session, _) => session.route(tank),
            Self::Background(stand_in) => stand_in.routes.get(tank.index())?.clone(),
            Self::Remote(_) => None,
            Self::Replay(playback) => playback.route(tank),
        }
    }

    pub fn insight(&self, tank: TankId) -> Option<Insight> {
        match self {
            Self::Live(session, _) => session.insight(tank),
            Self::Background(_) | Self::Remote(_) => None,
            Self::Replay(playback) => playback.insight(tank).cloned(),
        }
    }

    /// `None` for a tank that no script drives.
    pub fn journal<T>(&self, tank: TankId, read: impl FnOnce(&Journal) -> T) -> Option<T> {
        match self {
            Self::Live(session, _) => Some(session.script(tank)?.journal(read)),
            Self::Background(_) | Self::Remote(_) => None,
            Self::Replay(playback) => self.has_brain(tank).then(|| read(&playback.journal(tank))),
        }
    }

    pub fn has_brain(&self, tank: TankId) -> bool {
        match self {
            Self::Live(session, _) => session.script(tank).is_some(),
            Self::Background(stand_in) => stand_in.has_brain[tank.index()],
            Self::Remote(_) => false,
            Self::Replay(playback) => playback.has_brain(tank),
        }
    }
}

fn with_players(setup: &Setup, players: usize) -> Result<Setup, Diagnostic> {
    let mut seats = setup.seats_for_people();
    if seats.len() < players {
        return Err(Diagnostic::new(format!(
            "{players} players need as many tanks, and this match has {}",
            seats.len()
        )));
    }
    seats.truncate(players);
    seats.sort_unstable();
    let person = |(number, seat)| Person { seat, name: format!("Player {number}"), class: None };
    setup.with_people(&(1..).zip(seats).map(person).collect::<Vec<_>>())
}

/// A seed that differs from one battle to the next.
pub fn fresh_seed() -> Overrides {
    Overrides {
        seed: std::time::UNIX_EPOCH.elapsed().ok().map(|time| time.as_secs() % 1_000_000),
        ..Overrides::default()
    }
}
