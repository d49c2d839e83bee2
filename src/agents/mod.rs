//! Matches that are played in lockstep with another program, by lines of JSON. `docs/agents.md` has the protocol.
//!
//! An agent is told the same `Facts` as a script, and its actions become `Orders`, so it has a bot's legs and aim.

mod action;
mod episode;
mod gains;
mod landmarks;
mod request;
mod senses;
mod stepper;
mod vector;

pub use episode::{Plan, Senses};
pub use stepper::Stepper;
