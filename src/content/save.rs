//! Writing files whole or not at all.

use std::io::{ErrorKind, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::Diagnostic;

/// Writes a file, in place of any that is there.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let is_device = path.exists() && !path.is_file();
    let written = if is_device {
        std::fs::write(path, bytes)
    } else {
        staged(path, bytes).and_then(|file| Ok(file.persist(path).map(drop)?))
    };
    written.map_err(|error| cannot_write(path, &error))
}

/// Writes a picture as a PNG file, from its rows of red, green and blue bytes.
pub fn picture(path: &Path, width: u32, rgb: &[u8]) -> Result<(), Diagnostic> {
    replace(path, &png(width, rgb).map_err(|error| cannot_write(path, &error.into()))?)
}

pub fn png(width: u32, rgb: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, rgb.len() as u32 / 3 / width.max(1));
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(rgb)?;
    Ok(bytes)
}

/// Writes a file unless one is there, and says whether it did.
pub fn new_file(path: &Path, bytes: &[u8]) -> Result<bool, Diagnostic> {
    match staged(path, bytes).and_then(|file| Ok(file.persist_noclobber(path)?)) {
        Ok(_) => Ok(true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists && path.is_file() => Ok(false),
        Err(error) => Err(cannot_write(path, &error)),
    }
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
    file.write_all(bytes)?;
    Ok(file)
}

pub(super) fn cannot_write(path: &Path, error: &std::io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot be written: {error}")).in_file(path.display())
}
