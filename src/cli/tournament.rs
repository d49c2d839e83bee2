//! `bjs tournament`: one match over many seeds.

use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};

use super::arguments::Tournament;
use super::table::table;
use super::{scoreboard, terminal};
use crate::content::text::printable;
use crate::content::{Diagnostic, save};
use crate::lab::{Round, play_rounds, standings};
use crate::session::MatchResult;

pub fn tournament(arguments: &Tournament) -> Result<(), Diagnostic> {
    let (setup, started) = (arguments.options.load(&arguments.name)?, Instant::now());
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} rounds, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let progress = ProgressBar::new(arguments.rounds.into()).with_style(style);
    let rounds = play_rounds(&setup, arguments.rounds, arguments.jobs.map_or(0, usize::from), || progress.inc(1));
    progress.finish_and_clear();
    let rounds = rounds?;
    if let Some(Round { result, first_error: Some(error) }) = rounds.iter().find(|round| round.first_error.is_some()) {
        terminal::log(format!("The first script error was with --seed {}:\n{error}", result.seed));
    }
    terminal::log(format!("Played {} rounds in {:.1} s", rounds.len(), started.elapsed().as_secs_f64()));

    let results: Vec<MatchResult> = rounds.into_iter().map(|round| round.result).collect();
    terminal::print(report(&results))?;
    arguments.results.as_ref().map_or(Ok(()), |file| {
        let lines = results.iter().map(|result| scoreboard::json(result).map(|line| line + "\n"));
        save::replace(file, lines.collect::<Result<String, _>>()?.as_bytes())
    })
}

fn report(results: &[MatchResult]) -> String {
    let (first, last) = (&results[0], &results[results.len() - 1]);
    let rows = standings(results).into_iter().map(|standing| {
        let (tank, (low, high)) = (&first.tanks[standing.tank], standing.win_chance);
        vec![
            tank.name.clone(),
            tank.driver.clone(),
            standing.wins.to_string(),
            format!("{:.0}% to {:.0}%", low * 100.0, high * 100.0),
            format!("{:.1}", standing.mean_score),
            standing.score_margin.map_or("-".to_owned(), |margin| format!("± {margin:.1}")),
            results.iter().map(|result| u64::from(result.tanks[standing.tank].script_errors)).sum::<u64>().to_string(),
        ]
    });
    let table = table(&["Tank", "Driver", "Wins", "Win chance", "Mean score", "Interval", "Errors"], 2, rows);
    format!(
        "{}, seeds {} to {}\n\n{table}\n\nIntervals are at 95% confidence. A tie for first is no win.",
        printable(&first.map),
        first.seed,
        last.seed
    )
}
