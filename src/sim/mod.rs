//! The battle: tanks, weapons, bonuses and modes. The only user of Rapier.
//!
//! [`Battle::step`] takes one [`TankCommand`] for each tank, and leaves a [`Snapshot`] and its [`Event`]s.
//! There is no clock, file or drawing here. Tanks are spawned in id order, share one archetype and
//! are never despawned, so every query visits them in id order.

mod arena;
mod ballistics;
mod battle;
mod bonus;
mod boost;
mod capture;
mod clock;
mod command;
mod context;
mod damage;
mod deaths;
mod gun;
mod hull;
mod input;
mod modes;
mod observe;
mod physics;
mod predicted;
mod ram;
mod random;
mod righting;
mod shot;
mod spawn;
pub(crate) mod state;
mod suspension;
mod tank;
mod tracks;
mod units;

pub use arena::{Arena, Ground, Hit, NavMap, ROOF, Solid, SolidKind, Terrain};
pub use ballistics::{aim_at, intercept, predict_impact};
pub use battle::Battle;
pub use clock::Phase;
pub use command::TankCommand;
pub use context::MatchContext;
pub use input::Input;
pub use observe::{CHASE_DISTANCE, CHASE_HEIGHT, Disclosure, Observation};
pub use predicted::PredictedTank;
pub use random::{Rng, Stream};
pub use state::{
    Awareness, BonusState, Boosts, COUNT_BOUND, Cause, Coder, Event, Events, Flag, FlagChange, Objective, Objectives,
    Outcome, SCORE_BOUND, ShotState, Snapshot, StateField, Stats, Storm, Subject, Table, TankState,
};
pub use suspension::{eye_height, ride_height};
pub use units::{Aim, DT, FASTEST, FURTHEST, TICK_RATE, TankId, Tick, direction, heading_of, ticks, turn_between};
