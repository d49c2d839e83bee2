//! Turning a Lua error into a diagnostic that names the file and line.

use super::meter::Stop;
use crate::content::{Diagnostic, Place, Source};

/// A file that a state has loaded.
pub struct Chunk {
    /// What Lua calls it. It is the same wherever the file was found, so no script can see a path.
    pub name: String,
    pub source: Source,
    /// Whether running it gave a value.
    pub returned: bool,
}

/// The diagnostic for a think or a load that failed. The first chunk is the tank's own script.
pub fn explain(error: Option<&mlua::Error>, stop: Option<Stop>, chunks: &[Chunk]) -> Diagnostic {
    let (message, trail) = match (stop, error) {
        (Some(stop), _) => (stop.reason, stop.place),
        (None, Some(error)) => innermost(error),
        (None, None) => Default::default(),
    };
    let at_start =
        located(&message, chunks).map(|(chunk, line, rest)| (chunk, line, rest.trim_start_matches([':', ' '])));
    let in_trail = || {
        trail
            .lines()
            .find_map(|frame| located(frame.trim_start(), chunks))
            .map(|(chunk, line, _)| (chunk, line, message.as_str()))
    };
    match at_start.or_else(in_trail) {
        Some((chunk, line, message)) => {
            // What is missing at the end of a file is reported from beyond its last line.
            let line = line.min(chunk.source.text.trim_end().lines().count().max(1));
            Diagnostic::new(message).in_file(&chunk.source.origin).at(Place::of_line(&chunk.source.text, line))
        }
        None => {
            chunks.iter().take(1).fold(Diagnostic::new(&message), |fault, chunk| fault.in_file(&chunk.source.origin))
        }
    }
}

/// An error's own message, and the innermost stack trace that came with it.
fn innermost(error: &mlua::Error) -> (String, String) {
    match error {
        mlua::Error::CallbackError { traceback, cause } => {
            let (message, trail) = innermost(cause);
            (message, if trail.is_empty() { traceback.clone() } else { trail })
        }
        mlua::Error::RuntimeError(text) => {
            let (message, trail) = text.split_once("\nstack traceback:").unwrap_or((text, ""));
            let message = if message.starts_with("table: 0x") { "a table was raised as an error" } else { message };
            (message.to_owned(), trail.to_owned())
        }
        mlua::Error::MemoryError(_) => {
            (format!("the script is over its memory cap of {} MiB", super::meter::MEMORY_CAP >> 20), String::new())
        }
        other => (other.to_string(), String::new()),
    }
}

/// The chunk and line that `text` starts with, as in `brains/hrp.lua:12`, and the rest of it.
fn located<'a>(text: &'a str, chunks: &'a [Chunk]) -> Option<(&'a Chunk, usize, &'a str)> {
    chunks.iter().find_map(|chunk| {
        let rest = text.strip_prefix(&chunk.name)?.strip_prefix(':')?;
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        Some((chunk, rest[..rest.len() - after.len()].parse().ok()?, after))
    })
}
