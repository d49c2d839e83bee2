//! The coding of snapshots and events that replays and the network share: small differences, compressed.
//!
//! A change to what is coded needs the next [`VERSION`]. What an earlier one wrote must go on being read: a field that
//! is added says `since` which version, and a new kind of event goes after the others.

mod compress;
mod delta;
mod events;
mod state_frame;
pub mod version_1;
pub use compress::{compress, decompress};
pub use delta::{Baseline, Counts, DeltaCodec, LARGEST_TRACK, VERSION};
pub use state_frame::StateFrame;
