//! The battle: tanks, weapons, bonuses, props and modes. The only user of Rapier.
//!
//! [`Battle::step`] takes one [`TankCommand`] for each tank, and leaves a [`Snapshot`] and its [`Event`]s.
//! There is no clock, file or drawing here. Tanks are spawned in id order, share one archetype and
//! are never despawned, so every query visits them in id order.

mod arena;
mod ballistics;
mod battle;
mod blow;
mod bonus;
mod boost;
mod capture;
mod clock;
mod command;
mod context;
mod credit;
mod cuboid;
mod damage;
mod deaths;
mod gun;
mod hull;
mod input;
mod modes;
mod observe;
mod pace;
mod physics;
mod predicted;
mod prop;
mod prop_index;
mod ram;
mod random;
mod remains;
mod righting;
mod shot;
mod spawn;
pub(crate) mod state;
mod suspension;
mod tank;
mod tracks;
mod units;

pub use arena::{Arena, Flaw, Ground, Hit, NavMap, PropHome, ROOF, Solid, SolidKind, Terrain};
pub use ballistics::{aim_at, intercept, predict_impact};
pub use battle::Battle;
pub use bonus::MOST_PLACED_BOXES;
pub use clock::Phase;
pub use command::TankCommand;
pub use context::MatchContext;
pub use input::Input;
pub use observe::{CHASE_DISTANCE, CHASE_HEIGHT, Disclosure, Observation};
pub use predicted::PredictedTank;
pub use prop::wreck_size;
pub use prop_index::PropIndex;
pub use random::{Rng, Stream};
pub use state::{
    Announcement, Awareness, Board, BonusState, Boosts, COUNT_BOUND, Cause, Coder, Coding, Event, Events, Flag,
    FlagChange, Goal, GoalState, Mark, MarkKind, Medal, MindSign, Objective, Objectives, Outcome, Points, PropKind,
    PropState, SCORE_BOUND, ShotState, Side, Snapshot, Speech, StateField, Stats, Storm, Subject, Table, TankState,
    Text, Verdict, Zone,
};
pub use suspension::{eye_height, ride_height};
pub use units::{Aim, DT, FASTEST, FURTHEST, TICK_RATE, TankId, Tick, direction, heading_of, ticks, turn_between};
