//! Parsing RON, and wording its errors for someone who does not know Rust.

use ron::error::{Error, Position, SpannedError};
use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::check::{At, Checked};
use crate::files::locate::{Item, respelt, top_fields, with_slashes};
use crate::files::text::{nearest, stray, suggestion};
use crate::files::{Diagnostic, Place, Source};

/// How many different words of one file may be in another letter case. Each has the file parsed again.
const MOST_RESPELT: usize = 100;

/// Which of our formats a RON file is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RonKind {
    Match,
    League,
    Map,
    Rules,
}

impl RonKind {
    const ALL: [Self; 4] = [Self::Rules, Self::Map, Self::League, Self::Match];

    fn noun(self) -> &'static str {
        match self {
            Self::Match => "a match",
            Self::League => "a league",
            Self::Map => "a map",
            Self::Rules => "a rules file",
        }
    }

    /// How much a file with these fields looks like one.
    fn likeness(self, fields: &[Item]) -> usize {
        let (weight, names): (usize, &[&str]) = match self {
            Self::Match => (1, &["map", "tanks", "mode", "seed", "time_limit"]),
            Self::League => (3, &["bots", "folder", "maps"]),
            Self::Map => (1, &["size", "terrain", "spawns", "obstacles", "tiles", "cell"]),
            Self::Rules => (
                1,
                &[
                    "classes", "weapons", "skills", "handling", "senses", "combat", "scoring", "spawning", "boxes",
                    "flags", "survival", "sides", "dash", "stars", "zone", "barrels", "missions",
                ],
            ),
        };
        let keys = fields.iter().filter_map(|field| field.key);
        weight * keys.filter(|key| names.iter().any(|name| name.eq_ignore_ascii_case(key))).count()
    }

    /// [`parse`], with advice for a file of another kind.
    pub(super) fn parse<T: DeserializeOwned>(self, source: &Source) -> Checked<T> {
        parse(source).map_err(|fault| {
            let fields = top_fields(&source.text);
            let likeliest = sniff(source);
            let found = match source.origin.path().extension() {
                Some(extension) if extension.eq_ignore_ascii_case("lua") => "a script",
                _ if likeliest.likeness(&fields) > 2 * self.likeness(&fields) => likeliest.noun(),
                _ => return fault,
            };
            fault.with_help(format!("this looks like {found}, and {} is wanted here", self.noun()))
        })
    }
}

/// Tells a file's format from its fields, so that even a broken file gets the right advice.
pub fn sniff(source: &Source) -> RonKind {
    let fields = top_fields(&source.text);
    let likeliest =
        RonKind::ALL.into_iter().filter(|kind| kind.likeness(&fields) > 0).max_by_key(|kind| kind.likeness(&fields));
    // Only rules can do without every telling field.
    let is_rules = |field: &Item| {
        let is_called = |name: &str| field.key.is_some_and(|key| name.eq_ignore_ascii_case(key));
        // A map's props are a list.
        is_called("bonuses")
            || is_called("surfaces")
            || (is_called("props") && source.text[field.span.clone()].starts_with('('))
    };
    likeliest.unwrap_or(if fields.iter().any(is_rules) || source.stem() == "rules" {
        RonKind::Rules
    } else {
        RonKind::Match
    })
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// What [`parse`] reads as `value`.
pub fn text_of(value: &impl Serialize, layout: PrettyConfig) -> String {
    // Only a writer can fail, and a string does not.
    options().to_string_pretty(value, layout.new_line("\n")).unwrap_or_default()
}

/// Fields and choices may be in any letter case.
pub fn parse<T: DeserializeOwned>(source: &Source) -> Checked<T> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<u32>,
    }
    let options = options();
    let mut text = with_slashes(&source.text);
    let mut parsed = options.from_str(&text);
    for _ in 0..MOST_RESPELT {
        let Some(better) = parsed.as_ref().err().and_then(|error| in_proper_case(&text, error)) else { break };
        parsed = options.from_str(&better);
        text = better;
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
        Error::MissingStructField { field, .. } => Diagnostic::new(format!("the field `{field}` is missing")),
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
    let start = offset(text, error.span.start);
    let end = offset(text, error.span.end);
    // The span can begin with the white space before the fault, even on an earlier line.
    let start =
        text.get(start..end).and_then(|span| span.find(|c: char| !c.is_whitespace())).map_or(end, |skip| start + skip);
    let fault = advice(text, start, &error.code).into_iter().fold(fault, Diagnostic::with_help);
    fault.in_file(&source.origin).at(Place::of_span(text, start..end))
}

/// What to try, going by the text round byte `start`.
fn advice(text: &str, start: usize, error: &Error) -> Option<&'static str> {
    let (before, rest) = text.split_at(start);
    let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let is_after = |field: &str| before.trim_end().trim_end_matches(':').ends_with(field);
    let is_near_miss = matches!(error, Error::NoSuchEnumVariant { expected, found, .. }
        if nearest(found, &expected.iter().map(ToString::to_string).collect::<Vec<_>>()).is_some());
    Some(match error {
        _ if let Some(advice) = line.split("//").next().and_then(|code| code.chars().find_map(stray)) => advice,
        _ if ["#", "--"].iter().any(|mark| rest.starts_with(mark) || line.trim_start().starts_with(mark)) => {
            "a comment starts with `//`"
        }
        Error::InvalidEscape(_) | Error::Eof | Error::NoSuchStructField { .. } => return None,
        _ if is_after("driver") && !is_near_miss => {
            "a driver is `Human`, `Random`, `Idle` or a script, such as `Script(\"hrp\")`"
        }
        Error::ExpectedStructLike if is_after("size") || is_after("at") => "give two numbers, such as `(80, 60)`",
        Error::ExpectedComma if before[line_start..].trim().is_empty() => {
            "a comma may be missing at the end of the line before"
        }
        _ => return None,
    })
}

fn offset(text: &str, position: Position) -> usize {
    let line: usize = text.split_inclusive('\n').take(position.line.saturating_sub(1)).map(str::len).sum();
    text[line..].char_indices().nth(position.col.saturating_sub(1)).map_or(text.len(), |(column, _)| line + column)
}
