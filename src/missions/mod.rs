//! Missions: the referee that judges one, the shipped campaign and school, and a player's progress through them.
//!
//! A referee reads the whole snapshot, and acts only by `Input`s. So a mission's replay needs no script.

mod course;
mod progress;
mod progress_file;
mod referee;

pub use course::{Course, Listed};
pub use progress::{Best, Progress};
pub use progress_file::ProgressFile;
pub use referee::Referee;
