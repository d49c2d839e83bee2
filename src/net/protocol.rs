//! The version of what is sent, its ports and its limits.

/// Of the messages and the handshake.
const MESSAGES_VERSION: u32 = 3;

/// Of everything that is sent. It rises with either part, and only programs with the same one can play together.
pub const VERSION: u32 = MESSAGES_VERSION + crate::codec::VERSION as u32;

/// The usual count before a match, in ticks.
pub const COUNTDOWN: u32 = 3 * crate::sim::TICK_RATE;

/// The UDP port that is meant when none is named.
pub const USUAL_PORT: u16 = 47470;

/// How many ports, from that one on, a search of the LAN asks at.
pub const SEARCHED_PORTS: u16 = 4;

/// Of a player and of a password, in characters.
pub const LONGEST_NAME: usize = 16;

pub const LONGEST_PASSWORD: usize = 64;
