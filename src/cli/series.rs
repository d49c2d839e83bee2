//! `bjs tournament` and `bjs league`: playing many matches, with a progress bar.

use std::time::Instant;

use super::lab_arguments::{self, Documents, SeriesOptions, Tournament};
use super::{report, terminal};
use crate::files::Diagnostic;
use crate::files::text::printable;
use crate::lab::{Jobs, League, Outcome, Series, play_rounds};

pub fn tournament(arguments: &Tournament) -> Result<(), Diagnostic> {
    let setup = arguments.options.load(&arguments.name)?;
    let flag = if arguments.learn { "--learn, in the round of seed" } else { "--seed" };
    play(&arguments.series, &Documents::default(), flag, |mut series| {
        if arguments.learn {
            series.jobs = Jobs::new(Some(1))?;
        }
        play_rounds(&setup, arguments.rounds, arguments.learn, &series)
    })
}

pub fn league(arguments: &lab_arguments::League) -> Result<(), Diagnostic> {
    let league = League::load(&arguments.name)?;
    arguments.documents.try_out(arguments.series.results.iter().chain([&arguments.name.clone().into()]))?;
    for (bot, fault) in league.try_out()? {
        terminal::log(format!("{fault}\n{} does not load, and forfeits.\n", printable(&bot)));
    }
    play(&arguments.series, &arguments.documents, "--match", |series| league.play(&series))
}

/// `flag` is the one that picks a match out.
fn play(
    options: &SeriesOptions,
    documents: &Documents,
    flag: &str,
    play: impl FnOnce(Series) -> Result<Outcome, Diagnostic>,
) -> Result<(), Diagnostic> {
    let started = Instant::now();
    let bar = terminal::progress(0);
    let progress = |done: u64, total: u64| {
        let is_first = bar.length() != Some(total);
        bar.set_length(total);
        bar.set_position(done);
        // What was resumed took no time, and says nothing of how long the rest will.
        if is_first {
            bar.reset_eta();
        }
    };
    let outcome = play(options.series(&progress)?);
    bar.finish_and_clear();
    let Outcome { records, resumed, first_error } = outcome?;
    if let Some((key, error)) = first_error {
        terminal::log(format!("The first script error was with {flag} {key}:\n{error}"));
    }
    let earlier = if resumed > 0 { format!(", after the {resumed} that the results file held") } else { String::new() };
    terminal::log(format!(
        "Played {} matches in {:.1} s{earlier}",
        records.len() - resumed,
        started.elapsed().as_secs_f64()
    ));
    report::present(&records, documents)
}
