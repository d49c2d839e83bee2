//! Parsing RON, and wording its errors for someone who does not know Rust.

use ron::error::{Error, Position, SpannedError};
use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::check::{At, Checked};
use super::locate::top_fields;
use super::text::suggestion;
use super::{Diagnostic, Place, Source};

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
    let count =
        |names: &[&str]| fields.iter().filter(|field| field.key.is_some_and(|key| names.contains(&key))).count();
    let scores = [
        (count(&["classes", "weapons", "skills", "handling", "senses"]), RonKind::Rules),
        (count(&["size", "terrain", "spawns", "obstacles", "tiles", "cell"]), RonKind::Map),
        (3 * count(&["bots", "folder", "maps"]), RonKind::League),
        (count(&["map", "tanks", "mode", "seed", "time_limit"]), RonKind::Match),
    ];
    scores.into_iter().max_by_key(|&(score, _)| score).map_or(RonKind::Match, |(_, kind)| kind)
}

pub fn parse<T: DeserializeOwned>(source: &Source) -> Checked<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<u32>,
    }
    let options = ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME);
    options.from_str(&source.text).map_err(|error| {
        // A later format is the true cause of whatever was not understood.
        let version = options.from_str::<Versioned>(&source.text).ok().and_then(|file| file.version);
        At::top(source).version(version).err().unwrap_or_else(|| explain(source, &error))
    })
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
        Error::MissingStructField { field, .. } => Diagnostic::new(format!("the field `{field}` is missing")),
        Error::DuplicateStructField { field, .. } => Diagnostic::new(format!("the field `{field}` is given twice")),
        Error::ExpectedString => Diagnostic::new("expected text in double quotes"),
        Error::ExpectedFloat => Diagnostic::new("expected a number"),
        Error::ExpectedInteger => Diagnostic::new("expected a whole number"),
        Error::IntegerOutOfBounds => Diagnostic::new("this must be a whole number that is not negative or huge"),
        Error::ExpectedIdentifier => Diagnostic::new("expected a name with no quotes, such as `map` or `Random`"),
        Error::ExpectedComma => Diagnostic::new("expected a comma or a closing bracket"),
        Error::ExpectedNamedStructLike(_) | Error::ExpectedStructLike => Diagnostic::new("expected an opening `(`"),
        Error::Eof => Diagnostic::new("the file ends too soon").with_help("a closing bracket may be missing"),
        other => Diagnostic::new(other.to_string()),
    };
    let (start, end) = (offset(text, error.span.start), offset(text, error.span.end));
    // The span can begin with the white space before the fault, even on an earlier line.
    let start =
        text.get(start..end).and_then(|span| span.find(|c: char| !c.is_whitespace())).map_or(end, |skip| start + skip);
    let after_driver = text[..start].trim_end().trim_end_matches(':').ends_with("driver");
    let fault = match fault.help {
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
