//! Parsing RON, and wording its errors for someone who does not know Rust.

use ron::error::{Error, Position, SpannedError};
use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::check::{At, Checked};
use super::locate::{respelt, top_fields, with_slashes};
use super::text::{stray, suggestion};
use super::{Diagnostic, Place, Source};

/// How many different words of one file may be in another letter case. Each has the file parsed again.
const MOST_RESPELT: usize = 100;

/// How the fault of a field that is left out ends.
pub const IS_MISSING: &str = "is missing";

/// Which of our formats a RON file is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RonKind {
    Match,
    League,
    Map,
    Rules,
}

/// Tells a file's format from its fields, so that even a broken file gets the right advice.
pub fn sniff(source: &Source) -> RonKind {
    let fields = top_fields(&source.text);
    let keys: Vec<String> = fields.iter().filter_map(|field| Some(field.key?.to_ascii_lowercase())).collect();
    let count = |names: &[&str]| keys.iter().filter(|key| names.contains(&key.as_str())).count();
    let scores = [
        (count(&["classes", "weapons", "skills", "handling", "senses"]), RonKind::Rules),
        (count(&["size", "terrain", "spawns", "obstacles", "tiles", "cell"]), RonKind::Map),
        (3 * count(&["bots", "folder", "maps"]), RonKind::League),
        (count(&["map", "tanks", "mode", "seed", "time_limit"]), RonKind::Match),
    ];
    scores.into_iter().max_by_key(|&(score, _)| score).map_or(RonKind::Match, |(_, kind)| kind)
}

/// Fields and choices may be in any letter case.
pub fn parse<T: DeserializeOwned>(source: &Source) -> Checked<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<u32>,
    }
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    let mut text = with_slashes(&source.text);
    let mut parsed = options.from_str(&text);
    for _ in 0..MOST_RESPELT {
        let Some(better) = parsed.as_ref().err().and_then(|error| in_proper_case(&text, error)) else { break };
        (parsed, text) = (options.from_str(&better), better);
    }
    parsed.map_err(|error| {
        // A later format is the true cause of whatever was not understood.
        let version = options.from_str::<Versioned>(&source.text).ok().and_then(|file| file.version);
        At::top(source).version(version).err().unwrap_or_else(|| explain(source, &error))
    })
}

/// `text` with the word that `error` is about put right, if only its letter case is wrong. No byte moves.
fn in_proper_case(text: &str, error: &SpannedError) -> Option<String> {
    let (Error::NoSuchStructField { expected, found, .. } | Error::NoSuchEnumVariant { expected, found, .. }) =
        &error.code
    else {
        return None;
    };
    let proper = expected.iter().find(|proper| proper.eq_ignore_ascii_case(found))?;
    respelt(text, offset(text, error.span.start), found, proper)
}

fn explain(source: &Source, error: &SpannedError) -> Diagnostic {
    let text = &source.text;
    let fault = match &error.code {
        _ if text.trim().is_empty() => Diagnostic::new("the file is empty"),
        Error::NoSuchStructField { expected, found, .. } => {
            Diagnostic::new(format!("there is no field called `{found}` here")).with_help(suggestion(found, *expected))
        }
        Error::NoSuchEnumVariant { expected, found, .. } => {
            Diagnostic::new(format!("`{found}` is not one of the choices here")).with_help(suggestion(found, *expected))
        }
        Error::MissingStructField { field, .. } => Diagnostic::new(format!("the field `{field}` {IS_MISSING}")),
        Error::DuplicateStructField { field, .. } => Diagnostic::new(format!("the field `{field}` is given twice")),
        Error::ExpectedString => Diagnostic::new("expected text in double quotes"),
        Error::ExpectedFloat => Diagnostic::new("expected a number"),
        Error::ExpectedInteger => Diagnostic::new("expected a whole number"),
        Error::IntegerOutOfBounds => Diagnostic::new("this must be a whole number that is not negative or huge"),
        Error::ExpectedIdentifier => Diagnostic::new("expected a name with no quotes, such as `map` or `Random`"),
        Error::ExpectedComma => Diagnostic::new("expected a comma or a closing bracket"),
        Error::ExpectedNamedStructLike(_) | Error::ExpectedStructLike => Diagnostic::new("expected an opening `(`"),
        Error::ExceededRecursionLimit => Diagnostic::new("brackets are nested too deep"),
        Error::InvalidEscape(_) => Diagnostic::new("this backslash starts no escape")
            .with_help("in a path, write `/`; for a backslash, write two"),
        Error::Eof => Diagnostic::new("the file ends too soon").with_help("a closing bracket may be missing"),
        other => Diagnostic::new(other.to_string()),
    };
    let (start, end) = (offset(text, error.span.start), offset(text, error.span.end));
    // The span can begin with the white space before the fault, even on an earlier line.
    let start =
        text.get(start..end).and_then(|span| span.find(|c: char| !c.is_whitespace())).map_or(end, |skip| start + skip);
    let after_driver = text[..start].trim_end().trim_end_matches(':').ends_with("driver");
    let line = text[text[..start].rfind('\n').map_or(0, |newline| newline + 1)..].lines().next().unwrap_or_default();
    let fault = match fault.help {
        _ if let Some(advice) = line.split("//").next().and_then(|code| code.chars().find_map(stray)) => {
            fault.with_help(advice)
        }
        None if after_driver => {
            fault.with_help("a driver is `Human`, `Random`, `Idle` or a script, such as `Script(\"hrp\")`")
        }
        _ => fault,
    };
    fault.in_file(&source.origin).at(Place::of_span(text, start..end))
}

fn offset(text: &str, position: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    text[line..].char_indices().nth(position.col.saturating_sub(1)).map_or(text.len(), |(column, _)| line + column)
}
