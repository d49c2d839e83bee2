//! Compiling one file.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use mlua::chunk::Compiler;

use super::assignments::{assigned_globals, is_name};
use super::stdlib::later_syntax_in;
use crate::files::lua_tokens::words;
use crate::files::text::stray;
use crate::files::{Diagnostic, Place, Source};

/// The longest script, in bytes. Compiling is done once in a match, and is not charged to any budget.
const LARGEST_SCRIPT: usize = 512 << 10;

/// Only this many words of a huge file are searched for a near miss, so that a think is not held up.
const SEARCHED_WORDS: usize = 4000;

pub struct Compiled {
    pub(super) text: Arc<str>,
    /// An error is Luau's, and starts with the line number.
    pub bytecode: Result<Vec<u8>, String>,
    /// The globals that it gives a value somewhere.
    pub assigned: HashSet<String>,
    /// Every name that stands before an `=`, as fields and locals do too.
    pub given_values: HashSet<String>,
    /// The first names in it, among which to look for one that a slip may have meant.
    pub names: BTreeSet<String>,
}

impl Compiled {
    pub fn new(text: &Arc<str>) -> Self {
        let bytecode = bytecode(text);
        let words: Vec<&str> = match bytecode {
            Ok(_) => words(text).into_iter().map(|(_, word)| word).collect(),
            Err(_) => Vec::new(),
        };
        let names =
            words.iter().take(SEARCHED_WORDS).filter(|word| is_name(word)).map(|&name| name.to_owned()).collect();
        let given_values = words.windows(2).filter(|pair| pair[1] == "=").map(|pair| pair[0].to_owned()).collect();
        Self { text: text.clone(), bytecode, assigned: assigned_globals(&words), given_values, names }
    }
}

/// Why `source` does not compile, if it does not.
pub fn syntax_error(source: &Source) -> Option<Diagnostic> {
    let error = bytecode(&source.text).err()?;
    let located = error.split_once(':').and_then(|(line, message)| Some((line.parse().ok()?, message.trim())));
    let (line, message) = located.unwrap_or((1, &error));
    // What is missing at the end of a file is reported from beyond its last line.
    let place = Place::of_line(&source.text, line.min(source.text.trim_end().lines().count().max(1)));
    let help = later_syntax_in(&place.text).map(str::to_owned);
    Some(Diagnostic { help, ..Diagnostic::new(message).in_file(&source.origin).at(place) })
}

fn bytecode(text: &str) -> Result<Vec<u8>, String> {
    if text.len() > LARGEST_SCRIPT {
        return Err(format!("1: a script can be {} KiB at most", LARGEST_SCRIPT >> 10));
    }
    // Luau would take it for the end of the file, and drop the rest without a word.
    if let Some((line, advice)) = text.lines().position(|line| line.contains('\0')).zip(stray('\0')) {
        return Err(format!("{}: {advice}", line + 1));
    }
    // A first line such as `#!/usr/bin/env lua` becomes a comment.
    let comment = if text.starts_with("#!") { "-- " } else { "" };
    // Level 2 keeps the names of captured variables, by which a reload finds a class again.
    Compiler::new().set_debug_level(2).compile(format!("{comment}{text}")).map_err(|error| match error {
        mlua::Error::SyntaxError { message, .. } => message,
        other => format!("1: {other}"),
    })
}
