//! A file that is written piece by piece, so that a crash loses only the piece in hand.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::Diagnostic;
use super::save::cannot_write;

/// While it is open, no other run of the program can open the same file.
pub struct Growing {
    path: PathBuf,
    file: File,
}

impl Growing {
    /// Opens the file, or makes it, and keeps what it holds.
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let file = std::fs::create_dir_all(Path::new(".").join(path.parent().unwrap_or(Path::new(""))))
            .and_then(|()| OpenOptions::new().create(true).write(true).truncate(false).open(path))
            .map_err(|error| cannot_write(path, &error))?;
        // A file system with no locks, as on some clusters, is no reason to stop.
        if path.is_file() && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(Diagnostic::new("another run is writing to this file").in_file(path.display()));
        }
        Ok(Self { path: path.to_owned(), file })
    }

    /// Drops all but the first `length` bytes. What is added next goes after those.
    pub fn keep(&mut self, length: u64) -> Result<(), Diagnostic> {
        if !self.path.is_file() {
            return Ok(());
        }
        let kept = self.file.set_len(length).and_then(|()| self.file.seek(SeekFrom::Start(length)));
        kept.map(drop).map_err(|error| cannot_write(&self.path, &error))
    }

    pub fn add(&mut self, bytes: &[u8]) -> Result<(), Diagnostic> {
        self.file.write_all(bytes).map_err(|error| cannot_write(&self.path, &error))
    }
}
