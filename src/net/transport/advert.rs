//! Asking what game is at an address, with no connection.
//!
//! The query, and an answer's mark and version, are the same in every release, so that any two can tell that they differ.

use crate::files::text::clipped;
use serde::{Deserialize, Serialize};

use crate::net::Text;
use crate::net::message::{decode, encode};
use crate::net::protocol::VERSION;

/// No other packet starts so.
const ASKS: &[u8] = b"\xffBJS?";
const ANSWERS: &[u8] = b"\xffBJS!";

/// No answer is longer than a query, so a host cannot be used to multiply a flood.
const QUERY_BYTES: usize = 512;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Advert {
    /// Tells one host from another, which addresses do not.
    pub id: u64,
    pub title: Text,
    pub map: Text,
    pub players: u16,
    pub seats: u16,
    pub needs_password: bool,
    /// Whoever sends it back has shown that they can be reached at their address.
    pub cookie: u64,
}

pub fn query() -> Vec<u8> {
    [ASKS, &[0; QUERY_BYTES - ASKS.len()]].concat()
}

pub fn is_query(packet: &[u8]) -> bool {
    packet.len() == QUERY_BYTES && packet.starts_with(ASKS)
}

/// In characters.
const LONGEST_TEXT: usize = 40;

impl Advert {
    pub(super) fn packet(&self) -> Vec<u8> {
        let short = |text: &Text| clipped(text, LONGEST_TEXT).into();
        let advert = Self { title: short(&self.title), map: short(&self.map), ..*self };
        [ANSWERS, &VERSION.to_le_bytes(), &encode(&advert)].concat()
    }

    /// `None` if it is no answer. The error is the host's version, if that is not ours.
    pub(super) fn read(packet: &[u8]) -> Option<Result<Self, u32>> {
        let (version, rest) = packet.strip_prefix(ANSWERS)?.split_first_chunk()?;
        match u32::from_le_bytes(*version) {
            VERSION => decode(rest).map(Ok),
            other => Some(Err(other)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_answer_is_longer_than_the_query() {
        let long = Text::from("𝕨".repeat(500));
        let advert = Advert { id: u64::MAX, title: long.clone(), map: long, cookie: u64::MAX, ..Advert::default() };
        assert!(advert.packet().len() <= query().len());
    }
}
