//! What a match is at one moment, and what has just happened in it, as plain data.
//!
//! Each field of a snapshot is declared once, with `state!`. Its part in the hash, how it is stored and sent, and who
//! may know it all follow from that line.

mod blend;
mod board;
mod boosts;
mod event;
pub(crate) mod field;
mod field_types;
mod mind_sign;
mod objective;
mod prop_state;
mod side;
mod snapshot;
mod spatial;
mod tank_state;
pub use board::{Board, Goal, GoalState, Mark, MarkKind, Medal, Points, Speech, Text, Verdict};
pub use boosts::Boosts;
pub use event::{Cause, Event, Events, FlagChange};
pub use field::{Awareness, Coder, Coding, StateField, Subject, Table};
pub use mind_sign::MindSign;
pub use objective::{Flag, Objective, Objectives, Outcome, Storm, Zone};
pub use prop_state::{PropKind, PropState};
pub use side::Side;
pub use snapshot::{Announcement, BonusState, ShotState, Snapshot};
pub use spatial::Spatial;
pub use tank_state::{COUNT_BOUND, SCORE_BOUND, Stats, TankState, UPRIGHT, allied};
