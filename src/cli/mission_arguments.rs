//! What can be typed for the commands about missions. The doc comments here are the help text.

use clap::{Args, value_parser};

use super::lab_arguments::JobOptions;
use super::match_options::difficulty;
use crate::content::Difficulty;
use crate::lab::Exam;

#[derive(Args)]
pub struct Test {
    /// Paths, or the names of shipped missions
    #[arg(required = true, value_name = "MISSION")]
    pub missions: Vec<String>,
    /// The script for the Human seats: a path, or the name of a shipped one
    #[arg(long, value_name = "SCRIPT")]
    pub bot: String,
    /// The first seed [default: the mission's own]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many seeds to play
    #[arg(long, value_name = "N", default_value_t = Exam::USUAL_ROUNDS, value_parser = value_parser!(u32).range(1..=1_000_000))]
    pub rounds: u32,
    /// Play on this difficulty [default: the mission's own]
    #[arg(long, value_parser = difficulty(), ignore_case = true)]
    pub difficulty: Option<Difficulty>,
    /// Print the verdicts as JSON, and nothing else, on standard output
    #[arg(long)]
    pub json: bool,
    /// Play one seed, and open its replay just before it went wrong
    #[arg(long, conflicts_with_all = ["json", "rounds"])]
    pub show: bool,
    #[command(flatten)]
    pub jobs: JobOptions,
}

#[derive(Args)]
pub struct School {
    /// A lesson's number or name. It is printed, and its starting script is written unless you have one: delete yours to start afresh
    pub lesson: Option<String>,
    /// Test your script on 10 seeds, and record a pass
    #[arg(long, requires = "lesson", group = "task")]
    pub test: bool,
    /// Watch your script in the window, where it reloads as you save it
    #[arg(long, requires = "lesson", group = "task")]
    pub watch: bool,
    /// Print the first N hints
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1", requires = "lesson", group = "task")]
    #[arg(value_parser = value_parser!(u8).range(1..))]
    pub hint: Option<u8>,
    /// Print a solution
    #[arg(long, requires = "lesson", group = "task")]
    pub solution: bool,
    /// Keep your script in this file [default: one in your data folder]
    #[arg(long, value_name = "FILE", requires = "lesson")]
    pub bot: Option<String>,
}
