//! The options that every command which plays a match shares.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};

use crate::content::{Difficulty, Overrides, Setup};
use crate::files::text::same_name;
use crate::files::{Diagnostic, Library, Output};

#[derive(Args, Default)]
pub struct MatchOptions {
    /// Play this seed in place of the match's
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Play on this map: a path, or the name of a shipped one
    #[arg(long)]
    map: Option<String>,
    /// End the match after this long
    #[arg(long, value_name = "SECONDS", value_parser = Overrides::parse_time_limit, allow_negative_numbers = true)]
    time_limit: Option<f64>,
}

impl MatchOptions {
    pub fn load(&self, name: &str) -> Result<Setup, Diagnostic> {
        self.load_with(name, Overrides::default())
    }

    /// With further `overrides`.
    pub fn load_with(&self, name: &str, overrides: Overrides) -> Result<Setup, Diagnostic> {
        let overrides = Overrides { seed: self.seed, map: self.map.clone(), time_limit: self.time_limit, ..overrides };
        Setup::load(name, &overrides, &Library::standard())
    }
}

pub fn difficulty() -> impl TypedValueParser<Value = Difficulty> {
    let named =
        |name: String| Difficulty::ALL.into_iter().find(|each| same_name(each.name(), &name)).unwrap_or_default();
    PossibleValuesParser::new(Difficulty::ALL.map(Difficulty::name)).map(named)
}

/// A file to write. It is refused here, before any work, if a file of another kind is there.
pub fn output(kind: Output<'static>) -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(move |path| {
        kind.may_replace(&path).map(|()| path).map_err(|fault| Diagnostic { file: None, ..fault }.summary())
    })
}
