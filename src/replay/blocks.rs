//! The outside of a replay file: a signature, a version, and blocks that each carry their checksums.
//!
//! A block's length has a checksum of its own, so a damaged length is never taken for a file cut short.
//! Each checksum depends on where its block starts, so blocks cannot be lost or swapped unnoticed.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::codec::VERSION;
use crate::files::Output;

const SIGNATURE: &[u8] = Output::REPLAY_SIGNATURE;

/// A length, its checksum, and the checksum of the contents.
const HEAD: usize = 16;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    #[error("this is not a replay")]
    NotAReplay,
    #[error("this replay is format version {0}, and this release reads versions 1 to {VERSION}")]
    Version(u16),
    #[error("the replay is damaged: the checksum of the block at byte {0} is wrong")]
    Damaged(usize),
    #[error("the replay is damaged: the block at byte {0} holds what no recording can")]
    Senseless(usize),
    #[error("the replay is cut short before the match begins")]
    Empty,
}

/// How every file starts.
pub fn opening() -> Vec<u8> {
    [SIGNATURE, &VERSION.to_le_bytes()].concat()
}

/// `contents` as a block that starts at byte `start`. An empty one ends the file.
pub fn block(start: usize, contents: &[u8]) -> Vec<u8> {
    let length = (contents.len() as u32).to_le_bytes();
    [&length[..], &checksum(VERSION, start, &length)[..4], &checksum(VERSION, start, contents), contents].concat()
}

/// The seed has the version in it, so that a damaged version is not taken for an earlier one.
fn checksum(version: u16, start: usize, bytes: &[u8]) -> [u8; 8] {
    let mark = if version < 3 { 0 } else { u64::from(version) << 48 };
    xxh3_64_with_seed(bytes, mark + start as u64).to_le_bytes()
}

/// What a file's blocks are coded in.
pub fn version(file: &[u8]) -> Result<u16, Unreadable> {
    match file.strip_prefix(SIGNATURE).and_then(<[u8]>::first_chunk).map(|&bytes| u16::from_le_bytes(bytes)) {
        Some(version @ 1..=VERSION) => Ok(version),
        Some(other) => Err(Unreadable::Version(other)),
        None if SIGNATURE.starts_with(file) || file.starts_with(SIGNATURE) => Err(Unreadable::Empty),
        None => Err(Unreadable::NotAReplay),
    }
}

/// Where the contents of each whole block are, and whether the file has its end.
pub fn split(file: &[u8]) -> Result<(Vec<Range<usize>>, bool), Unreadable> {
    let version = version(file)?;
    let mut blocks = Vec::new();
    let mut start = opening().len();
    while let Some(head) = file[start..].first_chunk::<HEAD>() {
        if head[4..8] != checksum(version, start, &head[..4])[..4] {
            return Err(Unreadable::Damaged(start));
        }
        let length = u32::from_le_bytes([head[0], head[1], head[2], head[3]]) as usize;
        let Some(contents) = file[start + HEAD..].get(..length) else { break };
        if head[8..] != checksum(version, start, contents) {
            return Err(Unreadable::Damaged(start));
        }
        start += HEAD + length;
        match length {
            0 if start == file.len() => return Ok((blocks, true)),
            0 => return Err(Unreadable::Damaged(start)),
            _ => blocks.push(start - length..start),
        }
    }
    Ok((blocks, false))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file() -> Vec<u8> {
        [&b"first"[..], b"second", b""].iter().fold(opening(), |file, contents| {
            let block = block(file.len(), contents);
            [file, block].concat()
        })
    }

    #[test]
    fn every_flipped_bit_is_caught() {
        for bit in 0..file().len() * 8 {
            let mut file = file();
            file[bit / 8] ^= 1 << (bit % 8);
            assert!(split(&file).is_err(), "bit {bit}");
        }
    }

    #[test]
    fn every_cut_keeps_the_blocks_before_it() {
        let (whole, ended) = split(&file()).unwrap();
        assert!(ended && whole.len() == 2);
        for length in opening().len()..file().len() {
            let before = whole.iter().filter(|block| block.end <= length).cloned().collect();
            assert_eq!(split(&file()[..length]), Ok((before, false)));
        }
    }
}
