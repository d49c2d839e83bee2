//! A file that is written piece by piece, so that a crash loses only the piece in hand.

use std::fs::{File, OpenOptions};
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::save::{self, cannot_write};
use super::{Diagnostic, Output, ShutdownGuard};

/// While it is open, no other run of the program can write to the same file. Any can read it.
pub struct AppendFile {
    path: PathBuf,
    /// `None` while another is being put in its place, which not every system can do to an open file.
    file: Option<File>,
    claim: Option<File>,
    /// The bytes of its whole pieces.
    length: u64,
    /// Whether there was no file before. If so, and it is still empty at the end, none is left.
    is_new: bool,
}

impl AppendFile {
    /// Opens the file, or makes it. What is added goes after what it holds.
    pub fn open(path: &Path, kind: Output) -> Result<Self, Diagnostic> {
        kind.may_replace(path).and_then(|()| Self::open_any(path))
    }

    fn open_any(path: &Path) -> Result<Self, Diagnostic> {
        let is_new = path.symlink_metadata().is_err();
        let mut file = std::fs::create_dir_all(Path::new(".").join(path.parent().unwrap_or(Path::new(""))))
            .and_then(|()| OpenOptions::new().create(true).write(true).truncate(false).open(path))
            .map_err(|error| cannot_write(path, &error))?;
        let taken = |Taken| Diagnostic::new("another run is writing to this file").in_file(path.display());
        let claim = if path.is_file() { claim(path, &file).map_err(taken)? } else { None };
        let length = file.seek(SeekFrom::End(0)).unwrap_or(0);
        Ok(Self { path: path.to_owned(), file: Some(file), claim, length, is_new })
    }

    /// Makes `bytes` all that it holds. If that fails, it holds what it did.
    pub fn replace(&mut self, bytes: &[u8]) -> Result<(), Diagnostic> {
        if self.length == 0 || !self.path.is_file() {
            return self.add(bytes);
        }
        self.file = None;
        self.claim = None;
        save::replace(&self.path, bytes)?;
        *self = Self::open_any(&self.path)?;
        Ok(())
    }

    /// Adds all of `bytes`, or none.
    pub fn add(&mut self, bytes: &[u8]) -> Result<(), Diagnostic> {
        let _guard = ShutdownGuard::hold();
        let Some(file) = &mut self.file else { return Ok(()) };
        if let Err(error) = file.write_all(bytes) {
            let _ = file.set_len(self.length).and_then(|()| file.seek(SeekFrom::End(0)));
            return Err(cannot_write(&self.path, &error));
        }
        self.length += bytes.len() as u64;
        Ok(())
    }
}

struct Taken;

/// Keeps other runs off `file` for as long as it, and what this returns, are open. A file system with no locks, as on
/// some clusters, is no reason to stop.
#[cfg(not(windows))]
fn claim(_: &Path, file: &File) -> Result<Option<File>, Taken> {
    if matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)) { Err(Taken) } else { Ok(None) }
}

/// On Windows a lock would keep readers out too. So the claim is a file beside it, which goes when its holder does.
#[cfg(windows)]
fn claim(path: &Path, _: &File) -> Result<Option<File>, Taken> {
    use std::os::windows::fs::OpenOptionsExt;

    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    const SHARING_VIOLATION: i32 = 32;
    let mut options = OpenOptions::new();
    options.write(true).create(true).truncate(false).share_mode(0).custom_flags(DELETE_ON_CLOSE);
    match options.open(path.with_added_extension("bjs-lock")) {
        Err(error) if error.raw_os_error() == Some(SHARING_VIOLATION) => Err(Taken),
        claimed => Ok(claimed.ok()),
    }
}

impl Drop for AppendFile {
    fn drop(&mut self) {
        if self.file.take().is_some() && self.is_new && self.length == 0 {
            save::discard(&self.path);
        }
    }
}
