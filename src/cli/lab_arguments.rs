//! What can be typed for the commands that play many matches. The doc comments here are the help text.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::match_options::{MatchOptions, output};
use crate::content::{Overrides, Setup};
use crate::files::{Diagnostic, Library, Output};
use crate::lab::{Jobs, Series, Shard, Trial};

#[derive(Args)]
pub struct JobOptions {
    /// How many matches to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl JobOptions {
    pub fn start(&self) -> Result<Jobs, Diagnostic> {
        Jobs::new(self.jobs)
    }
}

#[derive(Args)]
pub struct SeriesOptions {
    #[command(flatten)]
    jobs: JobOptions,
    /// Add each result to this file, as JSON Lines. What it holds already is not played again
    #[arg(long, value_name = "FILE")]
    pub results: Option<PathBuf>,
    /// Play only the Ith of N shares of the matches. `bjs report` merges their results
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl SeriesOptions {
    pub fn series<'a>(&'a self, progress: &'a (dyn Fn(u64, u64) + Sync)) -> Result<Series<'a>, Diagnostic> {
        Ok(Series { jobs: self.jobs.start()?, shard: self.shard, results: self.results.as_deref(), progress })
    }
}

#[derive(Args, Default)]
pub struct Documents {
    /// Write a league's matches to this file, with a row for each bot in each
    #[arg(long, value_name = "FILE", value_parser = output(Output::Sheet))]
    pub csv: Option<PathBuf>,
    /// Write a league's report to this file, as one page
    #[arg(long, value_name = "FILE", value_parser = output(Output::Page))]
    pub html: Option<PathBuf>,
}

impl Documents {
    /// Refuses those that cannot be written, or would take the place of each other or of one of `others`.
    pub fn try_out<'a>(&'a self, others: impl IntoIterator<Item = &'a PathBuf>) -> Result<(), Diagnostic> {
        let real = |path: &PathBuf| {
            let new_file = std::path::absolute(path).ok()?;
            path.canonicalize().ok().or_else(|| Some(new_file.parent()?.canonicalize().ok()?.join(path.file_name()?)))
        };
        let mut taken: Vec<_> = others.into_iter().map(real).collect();
        for (path, kind) in [(&self.csv, Output::Sheet), (&self.html, Output::Page)] {
            let Some(path) = path else { continue };
            if real(path).is_some() && taken.contains(&real(path)) {
                return Err(Diagnostic::new("this file is named for two purposes").in_file(path.display()));
            }
            kind.try_out(path)?;
            taken.push(real(path));
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct Tournament {
    /// A path, or the name of a shipped match
    #[arg(value_name = "MATCH")]
    pub name: String,
    #[command(flatten)]
    pub options: MatchOptions,
    /// How many seeds to play, from the match's own
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub rounds: u32,
    /// Play the rounds in order, and let each script keep its `bjs.store` from one to the next
    #[arg(long, conflicts_with_all = ["jobs", "shard"])]
    pub learn: bool,
    #[command(flatten)]
    pub series: SeriesOptions,
}

#[derive(Args)]
pub struct League {
    /// A league file, a folder of scripts, or `shipped` for the game's own bots
    #[arg(value_name = "FILE")]
    pub name: String,
    #[command(flatten)]
    pub series: SeriesOptions,
    #[command(flatten)]
    pub documents: Documents,
}

#[derive(Args)]
pub struct Report {
    /// Files that `--results` wrote
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Add the merged results to this file
    #[arg(long, value_name = "FILE")]
    pub results: Option<PathBuf>,
    #[command(flatten)]
    pub documents: Documents,
}

#[derive(Args)]
pub struct TrialOptions {
    /// The match to play. The script takes the seats of the first entry in its `tanks`
    #[arg(long = "match", value_name = "MATCH", default_value = "trial")]
    name: String,
    /// Play on this map. Given more than once, the maps take turns
    #[arg(long)]
    map: Vec<String>,
    /// The first seed, in place of the match's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// End each match after this long
    #[arg(long, value_name = "SECONDS", value_parser = Overrides::parse_time_limit, allow_negative_numbers = true)]
    time_limit: Option<f64>,
    #[command(flatten)]
    pub jobs: JobOptions,
}

impl TrialOptions {
    pub fn load(&self) -> Result<Trial, Diagnostic> {
        let load = |index: usize| {
            let overrides = Overrides {
                seed: self.seed,
                map: self.map.get(index).cloned(),
                time_limit: self.time_limit,
                ..Overrides::default()
            };
            Setup::load(&self.name, &overrides, &Library::standard())
        };
        Trial::new((0..self.map.len().max(1)).map(load).collect::<Result<_, _>>()?)
    }
}

#[derive(Args)]
pub struct Compare {
    /// The script as it was: a path, or the name of a shipped one
    pub a: String,
    /// The script with the change
    pub b: String,
    #[command(flatten)]
    pub trial: TrialOptions,
    /// The most seeds to play
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = value_parser!(u32).range(1..=100_000))]
    pub rounds: u32,
    /// The chance of a wrong verdict
    #[arg(long, value_name = "CHANCE", default_value_t = 0.05, value_parser = parse_chance)]
    pub error_rate: f64,
    /// Stop once any difference is known to be less than this
    #[arg(long, value_name = "POINTS", default_value_t = 0.5, value_parser = parse_points)]
    pub within: f64,
    /// Print the answer as JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Tune {
    /// A path, or the name of a shipped script
    pub script: String,
    /// Where to write the tuned script [default: NAME_tuned.lua, beside the script]
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Replace that file, if it is an earlier tuning of this script
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub trial: TrialOptions,
    /// How many times to breed new candidates
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u32).range(1..=10_000))]
    pub generations: u32,
    /// Candidates in a generation
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(4..=1000))]
    pub population: u32,
    /// Matches for each candidate
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(1..=10_000))]
    pub rounds: u32,
    /// Fresh seeds on which the gain is measured
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u32).range(2..=100_000))]
    pub test_rounds: u32,
}

fn parse_chance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|chance| (1e-9..=0.5).contains(chance))
        .ok_or("give a chance above 0 and up to 0.5, such as 0.05")
}

fn parse_points(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|points| (0.0..=1e9).contains(points)).ok_or("give a number of points, 0 or more")
}
