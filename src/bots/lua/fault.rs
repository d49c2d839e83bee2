//! Turning a Lua error into a diagnostic that names the file and line.

use super::chunks::{Chunk, Files};
use super::meter::{self, Stop};
use super::stdlib;
use crate::files::lua_tokens::words;
use crate::files::text::{clipped, printable};
use crate::files::{Diagnostic, Origin, Place, copies};

/// The most characters of an error that are looked at.
const LONGEST_ERROR: usize = 4000;

/// The most calls of a stack that are shown.
const MOST_CALLS: usize = 16;

/// The diagnostic for a think or a load that failed.
pub fn explain(error: Option<&mlua::Error>, stop: Option<Stop>, files: &Files) -> Diagnostic {
    let fault = blame(error, stop, files);
    let calls = call_stack(&error.map(innermost).unwrap_or_default().1, &files.chunks);
    // A single call is the line that is quoted.
    if calls.len() > 1 { Diagnostic { calls, ..fault } } else { fault }
}

/// The line that an error is put down to, and its cause.
fn blame(error: Option<&mlua::Error>, stop: Option<Stop>, files: &Files) -> Diagnostic {
    let chunks = &files.chunks;
    let is_cut_off = stop.is_some();
    let (message, trail) = match (stop, error.map(innermost).unwrap_or_default()) {
        (Some(stop), (message, trail)) => (stop.reason, format!("{}\n{message}\n{trail}", stop.place)),
        (None, raised) => raised,
    };
    let frames = || trail.lines().filter_map(|frame| located(frame.trim_start(), chunks));
    let at_start =
        located(&message, chunks).map(|(chunk, line, rest)| (chunk, line, rest.trim_start_matches([':', ' '])));
    let in_trail = || frames().next().map(|(chunk, line, _)| (chunk, line, message.as_str()));
    let Some((chunk, line, message)) = at_start.or_else(in_trail) else {
        return match chunks.iter().next() {
            Some(script) => Diagnostic::new(&message).in_file(&script.source.origin),
            None => Diagnostic::new(&message),
        };
    };
    let fault = fault_at(chunk, line, message);
    if is_cut_off || files.is_authors(&chunk.name) || !copies::is_as_shipped(&chunk.source) {
        return fault;
    }
    // What fails inside the toolkit has most likely been given something wrong.
    let raised = format!("it failed in {}:{line}", chunk.source.origin);
    let replaced = replaced_built_in(&Place::of_line(&chunk.source.text, line).text, files);
    let help = match replaced {
        Some(name) => format!("{raised}, which needs Lua's own `{name}`: make yours `local`"),
        None if let Some(copy) = out_of_date_copy(chunk, files) => {
            format!(
                "{raised}, which may not work with your out-of-date {copy}: `bjs check` on its folder names the copies to delete"
            )
        }
        None if message.starts_with("attempt to") => {
            format!("{raised}: call methods with a colon, and pass `tank` on, as in `job:tick(tank)`")
        }
        None => raised,
    };
    match frames().find(|(chunk, ..)| files.is_authors(&chunk.name)) {
        Some((author, line, _)) => fault_at(author, line, message).with_help(help),
        None => Diagnostic { help: replaced.and(Some(help)).or(fault.help.clone()), ..fault },
    }
}

/// Each call in a stack trace that is of a script's own code, as `file:line` and the function's name if it has one.
fn call_stack(trail: &str, chunks: &[Chunk]) -> Vec<String> {
    let mut calls = Vec::new();
    for (chunk, line, rest) in trail.lines().filter_map(|frame| located(frame.trim_start(), chunks)) {
        let name = rest.split('\'').nth(1).map_or(String::new(), |name| format!(", in {name}"));
        calls.push(printable(&format!("{}:{line}{name}", chunk.source.origin)));
    }
    if calls.len() > MOST_CALLS {
        calls.truncate(MOST_CALLS);
        calls.push("…".to_owned());
    }
    calls
}

fn fault_at(chunk: &Chunk, line: usize, message: &str) -> Diagnostic {
    // What is missing at the end of a file is reported from beyond its last line.
    let line = line.min(chunk.source.text.trim_end().lines().count().max(1));
    let place = Place::of_line(&chunk.source.text, line);
    let advice = match chunk.code.bytecode {
        Err(_) => stdlib::later_syntax_in(&place.text).map(str::to_owned),
        Ok(_) => message.contains("nil").then(|| stdlib::absence_in(&place.text)).flatten(),
    };
    let fault = Diagnostic::new(message).in_file(&chunk.source.origin).at(place);
    match advice {
        Some(advice) => fault.with_help(advice),
        None => fault,
    }
}

/// One that has been loaded beside `failed`, if that is this release's own.
fn out_of_date_copy<'a>(failed: &Chunk, files: &'a Files) -> Option<&'a Origin> {
    let Origin::BuiltIn(_) = failed.source.origin else { return None };
    let mut on_disk =
        files.chunks.iter().map(|chunk| &chunk.source).filter(|source| matches!(source.origin, Origin::Disk(_)));
    on_disk.find(|source| copies::is_out_of_date(source)).map(|source| &source.origin)
}

/// One of Lua's own globals that `line` uses, and that the author gives another value.
fn replaced_built_in(line: &str, files: &Files) -> Option<&'static str> {
    let is_replaced = |name: &str| {
        files.chunks.iter().any(|chunk| files.is_authors(&chunk.name) && chunk.code.assigned.contains(name))
    };
    let words = words(line);
    stdlib::BUILT_IN.into_iter().find(|name| words.iter().any(|(_, word)| word == name) && is_replaced(name))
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
