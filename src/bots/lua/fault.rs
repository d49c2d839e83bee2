//! Turning a Lua error into a diagnostic that names the file and line.

use super::meter::{self, Stop};
use super::modules::Chunk;
use super::stdlib;
use crate::content::text::clipped;
use crate::content::{Diagnostic, Place};

/// The most characters of an error that are looked at.
const LONGEST_ERROR: usize = 4000;

/// The diagnostic for a think or a load that failed. The first chunk is the tank's own script.
pub fn explain(error: Option<&mlua::Error>, stop: Option<Stop>, chunks: &[Chunk]) -> Diagnostic {
    let (message, trail) = match (stop, error.map(innermost).unwrap_or_default()) {
        (Some(stop), (message, trail)) => (stop.reason, format!("{}\n{message}\n{trail}", stop.place)),
        (None, raised) => raised,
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
            let place = Place::of_line(&chunk.source.text, line);
            let advice = match chunk.code.bytecode {
                Err(_) => stdlib::later_syntax_in(&place.text).map(str::to_owned),
                Ok(_) => message.contains("nil").then(|| stdlib::absence_in(&place.text)).flatten(),
            };
            advice
                .into_iter()
                .fold(Diagnostic::new(message).in_file(&chunk.source.origin).at(place), Diagnostic::with_help)
        }
        None => {
            chunks.iter().take(1).fold(Diagnostic::new(&message), |fault, chunk| fault.in_file(&chunk.source.origin))
        }
    }
}

/// An error's own message, and the innermost stack trace that came with it.
pub fn innermost(error: &mlua::Error) -> (String, String) {
    match error {
        mlua::Error::CallbackError { traceback, cause } => {
            let (message, trail) = innermost(cause);
            (message, if trail.is_empty() { traceback.clone() } else { trail })
        }
        mlua::Error::RuntimeError(text) => {
            let (message, trail) = text.split_once("\nstack traceback:").unwrap_or((text, ""));
            let message = if message.starts_with("table: ") { "a table was raised as an error" } else { message };
            (clipped(message, LONGEST_ERROR), clipped(trail, LONGEST_ERROR))
        }
        mlua::Error::MemoryError(_) => (meter::over_memory(), String::new()),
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
