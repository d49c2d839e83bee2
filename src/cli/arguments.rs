//! What can be typed. The doc comments here are the help text.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::lab_arguments::{Compare, League, Report, Tournament, Tune};
use super::match_options::{MatchOptions, difficulty, output};
use super::mission_arguments::{School, Test};
use super::net_arguments::{Join, Serve};
use crate::content::{Difficulty, Overrides, Setup};
use crate::files::{Diagnostic, Output};
use crate::lab;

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
    /// Put a script through missions, on several seeds each, and say which it passes
    Test(Test),
    /// Learn to write bots: list the lessons, or take one
    School(School),
    /// Validate matches, leagues, maps, rules and scripts, or folders of them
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
    /// Edit a map while bots fight on it, or draw it from above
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
    /// Show a replay, or check it against the simulation
    Replay(Replay),
    /// Play a list of bots or a folder of scripts against each other, and rate them
    League(League),
    /// Merge the results files of one tournament or league, and print what they show
    Report(Report),
    /// Find out whether script B plays better than script A
    Compare(Compare),
    /// Improve the numbers that a script marks with `@tune`, by play
    Tune(Tune),
    /// Play matches in lockstep with another program, by lines of JSON on standard input and output
    Step(super::step::Step),
    /// Print the mean of the numbers on standard input, with its 95% interval
    Mean {
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Host matches for others to join, with no window
    Serve(Serve),
    /// Join a host's game, in the window or with a script
    Join(Join),
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
}

/// What `play` and `run` share.
#[derive(Args, Default)]
pub struct OneMatch {
    #[command(flatten)]
    options: MatchOptions,
    /// MATCH is a league: play this one of its matches
    #[arg(long = "match", value_name = "N", conflicts_with_all = ["seed", "map", "time_limit", "bot", "difficulty"])]
    number: Option<u64>,
    /// Put this script in every Human seat: a path, or the name of a shipped one
    #[arg(long, value_name = "SCRIPT")]
    bot: Option<String>,
    /// Play a mission on this difficulty
    #[arg(long, value_parser = difficulty(), ignore_case = true)]
    difficulty: Option<Difficulty>,
    /// Write a replay to this file
    #[arg(long, value_name = "FILE", value_parser = output(Output::Replay))]
    pub record: Option<PathBuf>,
}

impl OneMatch {
    pub fn load(&self, name: &str) -> Result<Setup, Diagnostic> {
        if let Some(number) = self.number {
            return lab::League::load(name)?.setup_of(number);
        }
        let overrides = Overrides { bot: self.bot.clone(), difficulty: self.difficulty, ..Overrides::default() };
        self.options.load_with(name, overrides)
    }
}

#[derive(Args)]
pub struct Play {
    /// A path, or the name of a shipped match [default: quick]
    #[arg(value_name = "MATCH")]
    pub name: Option<String>,
    #[command(flatten)]
    pub options: OneMatch,
    /// Split the screen between this many players
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4), conflicts_with_all = ["screenshot", "benchmark"])]
    pub players: u8,
    /// Save one frame as a PNG file, and exit
    #[arg(long, value_name = "FILE", value_parser = output(Output::Picture))]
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
    pub options: OneMatch,
    /// Print the result as JSON, and nothing else, on standard output
    #[arg(long)]
    pub json: bool,
    /// Run at playing speed, and reload files when they are saved
    #[arg(long)]
    pub realtime: bool,
    /// Print each switch of this tank's brain, with its reason. Give its name, or its number from 1
    #[arg(long, value_name = "TANK")]
    pub timeline: Option<String>,
    /// Write every spawn, hit, death, pickup and switch to this file, as JSON Lines
    #[arg(long, value_name = "FILE", value_parser = output(Output::Events))]
    pub events: Option<PathBuf>,
    /// How many cores a large match may use. The result is the same [default: all]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
}

#[derive(Args)]
pub struct Replay {
    /// [default: the last match that was played in the window]
    pub file: Option<PathBuf>,
    /// Play its commands again without a window, check every tick, and print the result
    #[arg(long)]
    pub verify: bool,
    /// Print the result as JSON, and nothing else, on standard output
    #[arg(long, requires = "verify")]
    pub json: bool,
    /// Write every spawn, hit, death, pickup and switch to this file, as JSON Lines, and open no window
    #[arg(long, value_name = "FILE", conflicts_with_all = ["at", "screenshot"], value_parser = output(Output::Events))]
    pub events: Option<PathBuf>,
    /// The match time to start at
    #[arg(long, value_name = "SECONDS", conflicts_with = "verify", value_parser = parse_moment, allow_negative_numbers = true)]
    pub at: Option<f64>,
    /// Save one frame as a PNG file, and exit
    #[arg(long, value_name = "FILE", conflicts_with = "verify", value_parser = output(Output::Picture))]
    pub screenshot: Option<PathBuf>,
}

#[derive(Args)]
pub struct Map {
    /// A path, or the name of a shipped map
    #[arg(value_name = "MAP")]
    pub name: String,
    /// Start a map of that name in your data folder
    #[arg(long, conflicts_with = "png")]
    pub new: bool,
    /// Draw it with its grid, spawn points and bonuses, and open no window
    #[arg(long, value_name = "FILE", value_parser = output(Output::Picture))]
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
