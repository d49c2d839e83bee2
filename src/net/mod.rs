//! Playing over a network: a host that decides everything, and guests that send it commands.
//!
//! Whatever arrives is checked as a file would be, and nothing here but [`resolve`] waits for an answer. Each
//! function that needs the time is told it. `docs/multiplayer.md` says what is and is not protected.

mod frame;
mod guest;
mod host;
mod key;
mod lobby;
mod message;
mod metronome;
mod protocol;
mod transport;

pub use frame::SPECTATOR_DELAY;
pub use guest::{Corrections, Guest, RemoteBot, RemoteMatch};
pub use host::{Host, HostCommand, HostEvent, HostOptions, RecordTo};
pub use key::Key;
pub use lobby::{Line, Lobby, Place, Preferences, Stage, Text};
pub use message::Hello;
pub use metronome::Metronome;
pub use protocol::{COUNTDOWN, LONGEST_NAME, LONGEST_PASSWORD, USUAL_PORT};
pub use transport::{Advert, Finder, LOG_FILTER, resolve};
