//! Writing files whole or not at all.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::{Diagnostic, ShutdownGuard};

/// Writes a file, in place of any that is there. Where a user names the file, `Output` is asked first.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let is_device = path.exists() && !path.is_file();
    let written = if is_device {
        std::fs::write(path, bytes)
    } else {
        let _guard = ShutdownGuard::hold();
        staged_for(path, bytes).and_then(|(file, path)| Ok(file.persist(path).map(drop)?))
    };
    written.map_err(|error| cannot_write(path, &error))
}

/// A file that is ready to take the place of `path`, and where that really is. A link stays a link, and
/// permissions are kept.
fn staged_for(path: &Path, bytes: &[u8]) -> std::io::Result<(NamedTempFile, PathBuf)> {
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let file = staged(&path, bytes)?;
    if let Ok(old) = path.metadata() {
        if old.permissions().readonly() {
            return Err(std::io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        // Not every file system has permissions.
        let _ = file.as_file().set_permissions(old.permissions());
    }
    Ok((file, path))
}

/// Writes a file unless one is there, and says whether it did.
pub fn new_file(path: &Path, bytes: &[u8]) -> Result<bool, Diagnostic> {
    if path.is_file() {
        return Ok(false);
    }
    let _guard = ShutdownGuard::hold();
    match staged(path, bytes).and_then(|file| Ok(file.persist_noclobber(path)?)) {
        Ok(_) => Ok(true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists && path.is_file() => Ok(false),
        Err(error) => Err(cannot_write(path, &error)),
    }
}

/// Refuses a path that could not be written now, so that a long run does not find that out at its end.
pub fn try_out(path: &Path) -> Result<(), Diagnostic> {
    let _guard = ShutdownGuard::hold();
    let tried = match path.metadata() {
        Ok(old) if old.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => Ok(()),
        _ => staged_for(path, b"\n").map(drop),
    };
    tried.map_err(|error| cannot_write(path, &error))
}

pub fn delete(path: &Path) -> Result<(), Diagnostic> {
    std::fs::remove_file(path)
        .map_err(|error| Diagnostic::new(format!("cannot be deleted: {error}")).in_file(path.display()))
}

/// Deletes a file, if it can.
pub fn discard(path: &Path) {
    let _ = std::fs::remove_file(path);
}

/// `bytes` in a temporary file beside `path`.
fn staged(path: &Path, bytes: &[u8]) -> std::io::Result<NamedTempFile> {
    let folder = Path::new(".").join(path.parent().unwrap_or(Path::new("")));
    std::fs::create_dir_all(&folder)?;
    // Opened like any new file, so that it gets the user's usual permissions.
    let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    // Some file systems tell of a full disk only now. And without it, a power cut can leave the file empty.
    file.as_file().sync_data()?;
    Ok(file)
}

pub(super) fn cannot_write(path: &Path, error: &std::io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot be written: {error}")).in_file(path.display())
}
