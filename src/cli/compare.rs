//! `bjs compare`: is B better than A?

use std::ops::ControlFlow;

use indicatif::ProgressBar;
use serde_json::json;

use super::lab_arguments::Compare;
use super::terminal;
use crate::files::Diagnostic;
use crate::files::text::printable;
use crate::lab::{self, Comparison, Contender, Question, Verdict};

pub fn compare(arguments: &Compare) -> Result<(), Diagnostic> {
    let scripts = [Contender::read(&arguments.a)?, Contender::read(&arguments.b)?];
    let trial = arguments.trial.load()?;
    let pair = [trial.enter(&scripts[0])?, trial.enter(&scripts[1])?];
    let question =
        Question { error_rate: arguments.error_rate, within: arguments.within, most_rounds: arguments.rounds };
    let spinner = ProgressBar::new_spinner();
    let progress = |so_far: &Comparison| {
        spinner.set_message(format!("{} seeds: {}", so_far.rounds, points(so_far.effect, so_far.interval)));
        ControlFlow::Continue(())
    };
    let comparison = lab::compare(&trial, &pair, &question, &arguments.trial.jobs.start()?, progress);
    spinner.finish_and_clear();
    let Comparison { verdict, rounds, effect, interval, first_error } = comparison?;
    if let Some((seed, error)) = first_error {
        terminal::log(format!("The first script error was with seed {seed}:\n{error}"));
    }
    if arguments.json {
        return terminal::print(json!({
            "version": 1, "a": arguments.a, "b": arguments.b, "verdict": verdict, "rounds": rounds,
            "effect": effect, "interval": interval, "error_rate": arguments.error_rate,
        }));
    }
    let a = printable(&arguments.a);
    let b = printable(&arguments.b);
    let headline = match verdict {
        Verdict::Better => format!("{b} is better than {a}."),
        Verdict::Worse => format!("{b} is worse than {a}."),
        Verdict::Same => format!("No difference: {b} is within {} points of {a}.", arguments.within),
        Verdict::Undecided => format!("No difference was found between {b} and {a}. More `--rounds` may find one."),
    };
    terminal::print(format!(
        "{headline}\n\nEffect: {}, at {}% confidence\nSeeds:  {} to {}, each played by both",
        points(effect, interval),
        ((1.0 - arguments.error_rate) * 1e10).round() / 1e8,
        trial.seed(0),
        trial.seed(rounds as u64 - 1),
    ))
}

/// A change in a script's lead over its enemies, with its interval.
pub fn points(mean: f64, [low, high]: [f64; 2]) -> String {
    format!("{mean:+.2} points a match, from {low:+.2} to {high:+.2}")
}
