//! Pictures, as PNG files.

use std::path::Path;

use super::save::cannot_write;
use super::{Diagnostic, Output};

/// Writes a picture as a PNG file, from its rows of red, green and blue bytes.
pub fn save_picture(path: &Path, width: u32, rgb: &[u8]) -> Result<(), Diagnostic> {
    Output::Picture.write(path, &encode_png(width, rgb).map_err(|error| cannot_write(path, &error.into()))?)
}

pub fn encode_png(width: u32, rgb: &[u8]) -> Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, rgb.len() as u32 / 3 / width.max(1));
    encoder.set_color(png::ColorType::Rgb);
    encoder.add_text_chunk("Software".to_owned(), Output::PICTURE_MAKER.to_owned())?;
    encoder.write_header()?.write_image_data(rgb)?;
    Ok(bytes)
}
