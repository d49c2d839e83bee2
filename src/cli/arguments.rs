//! What can be typed. The doc comments here are the help text.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};

use crate::content::{Diagnostic, Library, Overrides, Setup};

/// The match that is played when none is named.
pub const DEFAULT_MATCH: &str = "quick";

/// BJS Arena: a 3D tank battle against bots that you can read, edit and watch think.
///
/// With no command, it opens the game.
#[derive(Parser)]
#[command(name = "bjs", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Go straight into a match. With no Human in it, you spectate
    Play(Play),
    /// Play a match without a window, at full speed, and print the scoreboard
    Run(Run),
    /// Validate matches, maps, rules and scripts, or folders of them
    Check {
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Write an editable copy of the shipped content, set up for an editor
    Init {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Print a script's brain as Graphviz DOT
    Graph {
        /// A path, or the name of a shipped script
        script: String,
    },
    /// Fly over a map, which reloads when it is saved, or draw it from above
    Map(Map),
    /// Solve a Moving AI scenario file with the game's pathfinder, and print each query's length
    Path {
        /// A Moving AI .map file
        map: PathBuf,
        #[arg(long, value_name = "FILE")]
        scen: PathBuf,
    },
    /// Play a match over many seeds, on all cores, and print the standings
    Tournament(Tournament),
}

#[derive(Args, Default)]
pub struct MatchOptions {
    /// Play this seed in place of the match's
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play on this map: a path, or the name of a shipped one
    #[arg(long)]
    map: Option<String>,
    /// End the match after this long
    #[arg(long, value_name = "SECONDS", value_parser = Overrides::parse_time_limit, allow_negative_numbers = true)]
    time_limit: Option<f64>,
}

impl MatchOptions {
    pub fn load(&self, name: &str) -> Result<Setup, Diagnostic> {
        let overrides = Overrides { seed: self.seed, map: self.map.clone(), time_limit: self.time_limit };
        Setup::load(name, &overrides, &Library::standard())
    }
}

#[derive(Args)]
pub struct Play {
    /// A path, or the name of a shipped match [default: quick]
    #[arg(value_name = "MATCH")]
    pub name: Option<String>,
    #[command(flatten)]
    pub options: MatchOptions,
    /// Save one frame as a PNG file, and exit
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,
    /// The match time to skip to for the screenshot
    #[arg(long, value_name = "SECONDS", requires = "screenshot", value_parser = parse_moment, allow_negative_numbers = true)]
    pub at: Option<f64>,
    /// When the window closes, print the result as JSON
    #[arg(long)]
    pub json: bool,
    /// For `scripts/benchmark`
    #[arg(long, hide = true, conflicts_with = "screenshot")]
    pub benchmark: Option<Measure>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Measure {
    Frames,
    Soak,
}

#[derive(Args)]
pub struct Run {
    /// A path, or the name of a shipped match
    #[arg(value_name = "MATCH")]
    pub name: String,
    #[command(flatten)]
    pub options: MatchOptions,
    /// Print the result as JSON, and nothing else, on standard output
    #[arg(long)]
    pub json: bool,
    /// Run at playing speed, and reload files when they are saved
    #[arg(long)]
    pub realtime: bool,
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
    /// How many matches to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Write each round's result to this file, as JSON Lines
    #[arg(long, value_name = "FILE")]
    pub results: Option<PathBuf>,
}

#[derive(Args)]
pub struct Map {
    /// A path, or the name of a shipped map
    #[arg(value_name = "MAP")]
    pub name: String,
    /// Draw it with its grid, spawn points and bonuses, and open no window
    #[arg(long, value_name = "FILE")]
    pub png: Option<PathBuf>,
    /// The class whose grid is drawn [default: the widest]
    #[arg(long, requires = "png")]
    pub class: Option<String>,
}

fn parse_moment(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0)
        .ok_or("give a number of seconds, 0 or more")
}
