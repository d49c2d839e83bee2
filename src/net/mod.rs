//! Playing over a network: a host that decides everything, and guests that send it commands.
//!
//! Whatever arrives is checked as a file would be, and nothing here waits for the other side. Each
//! function that needs the time is told it. `docs/multiplayer.md` says what is and is not protected.

mod frame;
mod guest;
mod host;
mod lobby;
mod message;
mod transport;

pub use guest::{Corrections, Guest, Mirror, Pilot};
pub use host::{Host, HostOptions, News, Order, Record};
pub use lobby::{Line, Lobby, Place, Stage, Text, Wish};
pub use message::Hello;
pub use transport::{Advert, Finder, LOG_FILTER, resolve};

/// Of everything that is sent. Only programs with the same one can play together.
pub const VERSION: u32 = 1;

/// The UDP port that is meant when none is named. A search of the LAN asks at it and the next three.
pub const USUAL_PORT: u16 = 47470;
