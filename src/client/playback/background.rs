//! What stands in for a large match while its ticks are played on another thread, so that no frame waits for them.

use crate::bots::Route;
use crate::content::Setup;
use crate::session::Session;
use crate::sim::{Event, MatchContext, Snapshot, TankId};

/// How things stood after a tick.
pub struct Played {
    pub snapshot: Snapshot,
    pub events: Vec<Event>,
    pub context: MatchContext,
}

impl Played {
    pub fn of(session: &Session) -> Self {
        Self {
            snapshot: session.snapshot().clone(),
            events: session.events().to_vec(),
            context: session.context().clone(),
        }
    }
}

pub struct BackgroundMatch {
    pub setup: Setup,
    pub last: Played,
    pub players: Vec<TankId>,
    /// By tank. The routes are there only if they are being shown.
    pub has_brain: Vec<bool>,
    pub routes: Vec<Option<Route>>,
}

impl BackgroundMatch {
    pub fn of(session: &Session, players: Vec<TankId>, shows_routes: bool) -> Self {
        Self {
            setup: session.setup().clone(),
            last: Played::of(session),
            players,
            has_brain: session.tank_ids().map(|tank| session.script(tank).is_some()).collect(),
            routes: session.tank_ids().filter(|_| shows_routes).map(|tank| session.route(tank)).collect(),
        }
    }
}
