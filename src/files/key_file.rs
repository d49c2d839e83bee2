//! Where a player's secret for network games is kept: `keys/` in the data folder, one small file for each name.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{Read, Seek, Write};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use xxhash_rust::xxh3::xxh3_64;

/// A file is this line, and then the secret in Base64.
const VERSION_1: &str = "BJS Arena key, version 1";

/// How many runs of the game can play under one name at once, and each be known again.
const MOST_AT_ONCE: u32 = 64;

pub struct KeyFile {
    pub secret: [u8; 32],
    /// Held so that another run that plays under the same name takes another file, and is somebody else.
    _lock: Option<File>,
}

impl KeyFile {
    /// The first of `player`'s files that is free. `fresh` is the secret for a new one, or if none can be used.
    pub fn claim(data_folder: Option<&Path>, player: &str, fresh: [u8; 32]) -> Self {
        let open = |number: u32| {
            let path = data_folder?.join(format!("keys/{:016x}-{number}.key", xxh3_64(player.as_bytes())));
            Self::open(&path, fresh).ok().flatten()
        };
        (1..=MOST_AT_ONCE).find_map(open).unwrap_or(Self { secret: fresh, _lock: None })
    }

    /// `None` if it is in use, or holds what this release cannot read.
    fn open(path: &Path, fresh: [u8; 32]) -> std::io::Result<Option<Self>> {
        path.parent().map(std::fs::create_dir_all).transpose()?;
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let mut file = options.read(true).write(true).create(true).truncate(false).open(path)?;

        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        (&file).take(400).read_to_end(&mut bytes)?;
        let (mut text, _) = super::text::decode(&bytes);
        if text.is_empty() {
            text = format!("{VERSION_1}\n{}\n", BASE64_STANDARD.encode(fresh));
            file.rewind().and_then(|()| file.write_all(text.as_bytes()))?;
        }
        let secret =
            text.trim_start().strip_prefix(VERSION_1).and_then(|rest| BASE64_STANDARD.decode(rest.trim()).ok());
        Ok(secret.and_then(|secret| secret.try_into().ok()).map(|secret| Self { secret, _lock: Some(file) }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_gets_the_same_secret_after_a_restart_and_nobody_else_does() {
        let folder = tempfile::tempdir().unwrap();
        let claim = |player, fresh| KeyFile::claim(Some(folder.path()), player, [fresh; 32]);
        let first = claim("../Ann", 1);
        assert_eq!([claim("../Ann", 2).secret, claim("Bob", 3).secret], [[2; 32], [3; 32]]);
        drop(first);
        assert_eq!(claim("../Ann", 4).secret, [1; 32]);
    }

    #[test]
    fn a_key_of_version_1_is_read_even_after_an_editor_saved_it() {
        let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
        let sample = include_str!("../../tests/samples/key-version-1.key");
        for text in [sample.to_owned(), format!("\u{feff}{}", sample.replace('\n', "\r\n"))] {
            std::fs::write(&path, text).unwrap();
            assert_eq!(KeyFile::open(&path, [0; 32]).unwrap().unwrap().secret, [7; 32]);
        }
    }
}
