//! `bjs test`: putting a script through missions.

use serde::Serialize;

use super::mission_arguments::Test;
use super::{play, terminal};
use crate::content::{Overrides, Setup};
use crate::files::text::printable;
use crate::files::{Diagnostic, Library};
use crate::lab::{Exam, Jobs, Round, shell_word};

/// Of the JSON form. Fields may be added within a version, and none is changed.
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Marks<'a> {
    version: u32,
    bot: &'a str,
    passed: bool,
    missions: Vec<Marked>,
}

#[derive(Serialize)]
pub struct Marked {
    mission: String,
    title: Option<String>,
    pub passed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    total: Option<[i64; 2]>,
    rounds: Vec<Shown>,
}

#[derive(Serialize)]
struct Shown {
    #[serde(flatten)]
    round: Round,
    command: String,
}

pub fn test(arguments: &Test) -> Result<(), Diagnostic> {
    let overrides = Overrides {
        seed: arguments.seed,
        difficulty: arguments.difficulty,
        bot: Some(arguments.bot.clone()),
        ..Overrides::default()
    };
    let load = |name: &String| Setup::load(name, &overrides, &Library::standard());
    let mut setups = arguments.missions.iter().map(load).collect::<Result<Vec<_>, _>>()?;
    if arguments.show {
        if setups.len() > 1 {
            return Err(Diagnostic::new("`--show` opens one replay, so it takes one mission"));
        }
        return play::failure(setups.remove(0));
    }
    let jobs = arguments.jobs.start()?;
    let marked = |(name, setup): (&String, &Setup)| mark(name, setup, arguments.rounds, &jobs, arguments.json);
    let missions = arguments.missions.iter().zip(&setups).map(marked).collect::<Result<Vec<_>, _>>()?;
    let count = missions.len();
    let failed = missions.iter().filter(|mission| !mission.passed).count();
    if arguments.json {
        terminal::print_json(&Marks { version: VERSION, bot: &arguments.bot, passed: failed == 0, missions })?;
    }
    match (failed, count) {
        (0, _) => Ok(()),
        (_, 1) => Err(Diagnostic::new("the mission was not passed")),
        _ => Err(Diagnostic::new(format!("{failed} of {count} missions were not passed"))),
    }
}

/// Tests the bot of `setup`, and prints how it did unless that `is_quiet`. A command line calls the mission `name`.
pub fn mark(name: &str, setup: &Setup, rounds: u32, jobs: &Jobs, is_quiet: bool) -> Result<Marked, Diagnostic> {
    let exam = Exam::take(setup, rounds, jobs)?;
    if let Some((seed, error)) = &exam.first_error {
        terminal::log(format!("The first script error in {} was with seed {seed}:\n{error}", printable(name)));
    }
    let shown = |round: &Round| Shown { round: round.clone(), command: command(name, setup, round.seed) };
    let marked = Marked {
        mission: name.to_owned(),
        title: setup.file.title.clone(),
        passed: exam.is_passed(),
        total: exam.total(),
        rounds: exam.rounds.iter().map(shown).collect(),
    };
    if is_quiet {
        return Ok(marked);
    }
    let word = if marked.passed { "PASS" } else { "FAIL" };
    terminal::print(printable(&format!("{word}  {name}: {}", exam.summary())))?;
    for Shown { round, command } in marked.rounds.iter().filter(|shown| !marked.passed && !shown.round.verdict.passed) {
        terminal::print(format!("  seed {}, at {:.1} s: {}", round.seed, round.verdict.time, round.verdict.reason))?;
        terminal::print(format!("    {}", printable(command)))?;
    }
    Ok(marked)
}

/// What opens the replay of one seed.
fn command(name: &str, setup: &Setup, seed: u64) -> String {
    let Overrides { bot, difficulty, .. } = &setup.overrides;
    let bot = shell_word(bot.as_deref().unwrap_or_default());
    let difficulty = difficulty.map_or(String::new(), |difficulty| format!(" --difficulty {}", difficulty.name()));
    format!("bjs test {} --bot {bot}{difficulty} --seed {seed} --show", shell_word(name))
}
