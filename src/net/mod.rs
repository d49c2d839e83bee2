//! Playing over a network: a host that decides everything, and guests that send it commands.
//!
//! Whatever arrives is checked as a file would be, and nothing here but [`resolve`] waits for an answer. Each
//! function that needs the time is told it. `docs/multiplayer.md` says what is and is not protected.

mod frame;
mod guest;
mod host;
mod lobby;
mod message;
mod transport;

pub use guest::{Corrections, Guest, Mirror, Pilot};
pub use host::{Host, HostOptions, Keeping, News, Order};
pub use lobby::{Line, Lobby, Place, Stage, Text, Wish};
pub use message::Hello;
pub use transport::{Advert, Finder, Key, LOG_FILTER, resolve};

/// Of everything that is sent. Only programs with the same one can play together.
pub const VERSION: u32 = 2;

/// The UDP port that is meant when none is named.
pub const USUAL_PORT: u16 = 47470;

/// How many ports, from that one on, a search of the LAN asks at.
const SEARCHED_PORTS: u16 = 4;

/// Of a player and of a password, in characters.
pub const LONGEST_NAME: usize = 16;
pub const LONGEST_PASSWORD: usize = 64;
