//! `bjs test`: putting a script through missions.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use super::mission_arguments::Test;
use super::{play, terminal};
use crate::content::{Overrides, Setup};
use crate::files::text::printable;
use crate::files::{Diagnostic, Kind, Library, Origin};
use crate::lab::{Exam, Jobs, Round, shell_word};
use crate::missions::Listed;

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
    let mut setups = arguments.missions.iter().map(|name| load(name, &overrides)).collect::<Result<Vec<_>, _>>()?;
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

/// A shipped mission's name means that mission, so that no copy among the bot's files can change the marks.
fn load(name: &str, overrides: &Overrides) -> Result<Setup, Diagnostic> {
    let stem = name
        .rsplit_once('.')
        .filter(|(_, extension)| extension.eq_ignore_ascii_case("ron"))
        .map_or(name, |(stem, _)| stem);
    let is_a_path = stem != name && Path::new(name).is_file();
    match Listed::named(stem).filter(|_| !is_a_path) {
        Some(listed) => {
            tell_of_a_copy(listed);
            listed.setup(overrides)
        }
        None => Setup::load(name, overrides, &Library::standard()),
    }
}

/// Other commands would play that copy.
pub fn tell_of_a_copy(listed: &Listed) {
    if let Ok(Origin::Disk(copy)) = Library::standard().find(Kind::Match, &listed.name()) {
        let copy = printable(&copy.to_string_lossy());
        terminal::log(format!("The game's own {} is tested, and not your copy, {copy}.", listed.name()));
    }
}

/// Tests the bot of `setup`, and prints how it did unless that `is_quiet`. A command line calls the mission `name`.
pub fn mark(name: &str, setup: &Setup, rounds: u32, jobs: &Jobs, is_quiet: bool) -> Result<Marked, Diagnostic> {
    let exam = Exam::take(setup, rounds, jobs)?;
    if let Some((seed, error)) = &exam.first_error {
        terminal::log(format!("The first script error in {} was with seed {seed}:\n{error}", printable(name)));
    }
    for warning in exam.warnings.iter().filter(|_| !exam.is_passed()) {
        terminal::log(format!("warning: {warning}"));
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
    if !marked.passed {
        print_failures(&marked.rounds)?;
    }
    Ok(marked)
}

/// Each reason once, with the first seed that failed for it.
fn print_failures(rounds: &[Shown]) -> Result<(), Diagnostic> {
    let mut by_reason: BTreeMap<&str, Vec<&Shown>> = BTreeMap::new();
    for shown in rounds.iter().filter(|shown| !shown.round.verdict.passed) {
        by_reason.entry(&shown.round.verdict.reason).or_default().push(shown);
    }
    let mut groups: Vec<_> = by_reason.into_values().collect();
    groups.sort_by_key(|group| group[0].round.seed);
    for group in groups {
        let Shown { round, command } = group[0];
        let others = if group.len() > 1 { format!(" (and {} more)", group.len() - 1) } else { String::new() };
        terminal::print(format!(
            "  seed {}{others}, at {:.1} s: {}",
            round.seed, round.verdict.time, round.verdict.reason
        ))?;
        terminal::print(format!("    {}", printable(command)))?;
    }
    Ok(())
}

/// What opens the replay of one seed.
fn command(name: &str, setup: &Setup, seed: u64) -> String {
    let Overrides { bot, difficulty, .. } = &setup.overrides;
    let bot = shell_word(bot.as_deref().unwrap_or_default());
    let difficulty = difficulty.map_or(String::new(), |difficulty| format!(" --difficulty {}", difficulty.name()));
    format!("bjs test {} --bot {bot}{difficulty} --seed {seed} --show", shell_word(name))
}
