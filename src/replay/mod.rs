//! Replays: recording a match, showing it again, and checking it against the simulation.
//!
//! A replay holds the texts of its match, rules and map, and then a reel for every two seconds. A reel
//! needs no other to be shown, so seeking reads just one. `docs/replays.md` describes the format.
//!
//! Released files must go on opening. What `picture`, `trace`, `moves` and `news` put on a tape is the
//! format, so a change to any of them needs a new version, with the old way of reading kept.
//! A host sends pictures too, so a change to `picture` or `tape` also needs a new `net::VERSION`.

mod blocks;
mod file;
mod kept;
mod moves;
mod news;
pub(crate) mod picture;
mod playback;
mod recorder;
pub(crate) mod tape;
mod trace;
mod verify;

pub use file::Replay;
pub use kept::Kept;
pub use news::Death;
pub use playback::Playback;
pub use recorder::Recorder;
