//! Replays: recording a match, showing it again, and checking it against the simulation.
//!
//! A replay holds the texts of its match, rules and map, and then a reel for every two seconds. A reel
//! needs no other to be shown, so seeking reads just one. `docs/replays.md` describes the format.
//!
//! Released files must go on opening. A file's version is the codec's, so a change to what `trace`, `tick_record` or
//! `reel_index` store needs the next `codec::VERSION` too, with the old way of reading kept.

mod blocks;
mod event_log;
mod file;
mod kept;
mod playback;
mod recorder;
mod reel_index;
mod tick_record;
mod trace;
mod verify;

pub use event_log::EventLog;
pub use file::Replay;
pub use kept::Kept;
pub use playback::Playback;
pub use recorder::Recorder;
pub use reel_index::Death;
