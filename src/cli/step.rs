//! `bjs step`: matches in lockstep with another program, on standard input and output.

use std::io::{BufRead, Read};

use clap::{Args, value_parser};
use serde_json::json;

use super::lab_arguments::JobOptions;
use super::match_options::{MatchOptions, difficulty};
use super::terminal;
use crate::agents::{Plan, Senses, Stepper};
use crate::content::{Difficulty, Overrides};
use crate::files::text::clipped;
use crate::files::{Diagnostic, Kind, Library, text};

/// In bytes.
const LONGEST_LINE: u64 = 16 << 20;

/// In characters. An error can quote what was sent.
const LONGEST_ERROR: usize = 600;

#[derive(Args)]
pub struct Step {
    /// A path, or the name of a shipped match, mission or lesson
    #[arg(value_name = "MATCH")]
    name: String,
    #[command(flatten)]
    options: MatchOptions,
    /// How hard a mission is
    #[arg(long, ignore_case = true, value_parser = difficulty())]
    difficulty: Option<Difficulty>,
    /// How many copies of the match to play
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=4096))]
    matches: u16,
    /// Ticks in a step, at 60 to the second. A script thinks every 6
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u32).range(1..=3600))]
    ticks: u32,
    /// Drive only this many of the Human seats, and leave the rest to bots
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    agents: Option<u16>,
    /// What an agent is told
    #[arg(long, value_enum, default_value = "full")]
    senses: Senses,
    /// Have agents act through this script, which calls `tank:ask_agent`
    #[arg(long, value_name = "SCRIPT", conflicts_with = "senses")]
    script: Option<String>,
    #[command(flatten)]
    jobs: JobOptions,
}

/// It ends when its input does.
pub fn step(arguments: &Step) -> Result<(), Diagnostic> {
    let overrides = Overrides { difficulty: arguments.difficulty, ..Overrides::default() };
    let setup = arguments.options.load_with(&arguments.name, overrides)?;
    if let Some(script) = &arguments.script {
        Library::standard().find(Kind::TankScript, script)?;
    }
    let most = arguments.agents.map_or(usize::MAX, usize::from);
    let plan = Plan::new(setup, most, arguments.script.clone(), arguments.senses, arguments.ticks)?;
    let mut stepper = Stepper::new(plan, arguments.matches.into(), |line| terminal::log(line));
    terminal::print(stepper.greeting()?)?;
    // On one of the pool's own threads, a single match is never handed to another.
    arguments.jobs.start()?.run(|| converse(&mut stepper))
}

fn converse(stepper: &mut Stepper) -> Result<(), Diagnostic> {
    let unreadable = |error| Diagnostic::new(format!("cannot be read: {error}")).in_file("standard input");
    let mut input = std::io::stdin().lock();
    let mut bytes = Vec::new();
    for number in 1u64.. {
        bytes.clear();
        if input.by_ref().take(LONGEST_LINE + 1).read_until(b'\n', &mut bytes).map_err(unreadable)? == 0 {
            break;
        }
        if bytes.len() as u64 > LONGEST_LINE {
            let cause = format!("line {number} is over the limit of {} MiB", LONGEST_LINE >> 20);
            terminal::print(json!({ "error": cause }))?;
            return Err(Diagnostic::new(cause).in_file("standard input"));
        }
        let answer = match text::decode(&bytes) {
            (_, true) => Err("it is not UTF-8".to_owned()),
            (line, _) if line.trim().is_empty() => continue,
            (line, _) => stepper.answer(line.trim_end()),
        };
        match answer {
            Ok(reply) => terminal::print_json(&reply)?,
            Err(cause) => {
                terminal::print(json!({ "error": format!("line {number}: {}", clipped(&cause, LONGEST_ERROR)) }))?
            }
        }
    }
    Ok(())
}
