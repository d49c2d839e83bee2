//! `bjs tune`: better numbers for a script, in a new file.

use std::path::PathBuf;

use super::compare::points;
use super::lab_arguments::Tune;
use super::table::table;
use super::terminal;
use crate::content::Tunable;
use crate::files::text::printable;
use crate::files::{Diagnostic, Kind, Library, Origin, Output, Source, rewritten, save};
use crate::lab::{Checkpoint, Effort, Generation, Tuning};

pub fn tune(arguments: &Tune) -> Result<(), Diagnostic> {
    let origin = Library::standard().find(Kind::TankScript, &arguments.script)?;
    let bytes = origin.bytes()?;
    let script = Source::decode(origin, &bytes)?;
    let tunables = Tunable::all_in(&script)?;
    let mut trial = arguments.trial.load()?;
    let out = arguments.out.clone().unwrap_or_else(|| beside(&script));
    let taken = || {
        Diagnostic::new("this file is there already")
            .in_file(out.display())
            .with_help("give another with `--out`, or replace it with `--force`")
    };
    if out.exists() && !arguments.force {
        return Err(taken());
    }
    let output = Output::Tuned(&script);
    output.try_out(&out)?;
    // In its new place, the script must still find what it requires.
    let moved = |text: &str| Source::new(&out, text);
    trial.enter(&script).and_then(|_| trial.enter(&moved(&script.text)))?;

    if let Err(fault) = trial.resume(&[&script, &moved(&script.text)]) {
        terminal::log(format!("If this run is stopped, it cannot be resumed: {}", fault.summary()));
    }
    if let Some(count) = trial.checkpoint.as_ref().map(Checkpoint::resumed).filter(|&count| count > 0) {
        terminal::log(format!("Resuming, with the {count} matches that an earlier run played"));
    }

    let &Tune { generations, population, rounds, test_rounds, .. } = arguments;
    let effort = Effort { generations, population, rounds, test_rounds };
    let bar = terminal::progress(effort.matches());
    let first_test = effort.first_test_round();
    let tuning = Tuning {
        trial: &trial,
        script: &script,
        tunables: &tunables,
        effort,
        jobs: arguments.trial.jobs.start()?,
        played: &|| bar.inc(1),
    };
    let mut values = Vec::new();
    let trained = tuning.train(|generation| {
        bar.suspend(|| terminal::log(progress(generation, generations, &tunables)));
        values.clone_from(&generation.values);
    });
    let tested = trained.and_then(|(shares, error)| {
        let text = Tunable::rewrite(&tunables, &shares, &script.text);
        for error in error.iter() {
            bar.suspend(|| terminal::log(format!("A script failed in training:\n{error}")));
        }
        // The file is written last, so that a run that is killed can be started again as it was.
        let tested = tuning.test(&moved(&text));
        let tuned = rewritten(&bytes, &text);
        // What was found is on the terminal, even if it cannot be written.
        if arguments.force {
            output.write(&out, &tuned)?;
        } else if !save::new_file(&out, &tuned)? {
            return Err(taken());
        }
        tested
    });
    bar.finish_and_clear();
    let gain = tested?;
    if let Some(checkpoint) = trial.checkpoint.take() {
        checkpoint.discard();
    }

    let row = |(tunable, value): (&Tunable, &f64)| {
        vec![
            tunable.name.clone(),
            format!("{} to {}", tunable.low, tunable.high),
            tunable.value.to_string(),
            value.to_string(),
        ]
    };
    let verdict = match gain.margin.filter(|&margin| gain.mean.abs() > margin) {
        Some(_) if gain.mean > 0.0 => "The tuned script is better.",
        Some(_) => "The tuned script is worse: keep the original.",
        None => "That could be luck. More `--generations` and `--rounds` may find a gain that is sure.",
    };
    terminal::print(format!(
        "{}\n\nWrote {}\nGain on seeds {} to {}, which it did not train on: {}, at 95% confidence\n{verdict}",
        table(&["Number", "Range", "Was", "Now"], 2, tunables.iter().zip(&values).map(row)),
        printable(&out.to_string_lossy()),
        trial.seed(first_test),
        trial.seed(first_test + u64::from(test_rounds) - 1),
        points(gain.mean, [-1.0, 1.0].map(|side| gain.mean + side * gain.margin.unwrap_or(0.0))),
    ))
}

/// A script that is built in has no folder, so its copy goes into the current one.
fn beside(script: &Source) -> PathBuf {
    let folder = if let Origin::Disk(folder) = script.origin.folder() { folder } else { PathBuf::new() };
    folder.join(format!("{}_tuned.lua", script.stem()))
}

fn progress(Generation { number, mean, best, values }: &Generation, of: u32, tunables: &[Tunable]) -> String {
    let numbers: Vec<String> =
        tunables.iter().zip(values).map(|(tunable, value)| format!("{} = {value}", printable(&tunable.name))).collect();
    format!("Generation {number} of {of}: lead {mean:+.1}, best {best:+.1}; {}", numbers.join(", "))
}
