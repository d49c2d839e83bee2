//! Writing to the terminal without a panic when it has gone away.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::files::Diagnostic;

/// Writes a line of the result. A reader that has stopped reading is no error.
pub fn print(text: impl Display) -> Result<(), Diagnostic> {
    // In one piece, so that a program that is waiting for the line is woken once.
    match std::io::stdout().write_all(format!("{text}\n").as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Diagnostic::new(format!("cannot write the output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn print_json(value: &impl Serialize) -> Result<(), Diagnostic> {
    print(serde_json::to_string(value).map_err(|error| Diagnostic::new(error.to_string()))?)
}

/// Writes a line to standard error. If that fails, there is nowhere left to say so.
pub fn log(text: impl Display) {
    let _ = std::io::stderr().write_all(format!("{text}\n").as_bytes());
}

/// A bar for this many matches. It shows only on a terminal.
pub fn progress(matches: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} matches, {eta} left");
    ProgressBar::new(matches).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
