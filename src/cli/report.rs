//! `bjs report`, and what a tournament or a league prints and writes when it ends.

use std::collections::HashMap;

use super::lab_arguments::{Documents, Report};
use super::table::table;
use super::terminal;
use crate::files::text::printable;
use crate::files::{Diagnostic, Output};
use crate::lab::{self, Record, ResultsFile, Row, Table, standings};
use crate::session::MatchResult;

pub fn report(arguments: &Report) -> Result<(), Diagnostic> {
    let records = lab::merge(&arguments.files)?;
    arguments.documents.try_out(arguments.files.iter().chain(&arguments.results))?;
    let first = if records[0].league.is_some() { 1 } else { records[0].key() };
    let missing = records[records.len() - 1].key().saturating_sub(first).saturating_sub(records.len() as u64 - 1);
    if missing > 0 {
        terminal::log(format!(
            "warning: at least {missing} matches are missing: a shard is absent, or has not finished"
        ));
    } else if !is_even(&records) {
        terminal::log("warning: some bots have played more duels than others: the league has not finished");
    }
    if let Some(path) = &arguments.results {
        let mut results = ResultsFile::open(Some(path), &records[0].played_with)?;
        records.iter().try_for_each(|record| {
            results.agrees_with(record).map_err(|cause| Diagnostic::new(cause).in_file(path.display()))
        })?;
        records.iter().try_for_each(|record| results.add(record.clone()))?;
        results.close()?;
    }
    present(&records, &arguments.documents)
}

fn is_even(records: &[Record]) -> bool {
    let mut duels: HashMap<&str, usize> = HashMap::new();
    let league_matches =
        records.iter().filter_map(|record| record.league.as_ref()).filter(|league_match| league_match.is_duel());
    for bot in league_matches.flat_map(|league_match| &league_match.bots) {
        *duels.entry(&bot.name).or_default() += 1;
    }
    duels.values().min() == duels.values().max()
}

pub fn present(records: &[Record], documents: &Documents) -> Result<(), Diagnostic> {
    let Some(league_match) = records.first().map(|record| &record.league) else {
        return terminal::print("This shard has no matches.");
    };
    let Some(league_match) = league_match else {
        terminal::print(tournament(&records.iter().map(|record| record.result.clone()).collect::<Vec<_>>()))?;
        return if documents.csv.is_some() || documents.html.is_some() {
            Err(Diagnostic::new("`--csv` and `--html` are for a league, and these results are of a tournament"))
        } else {
            Ok(())
        };
    };
    let ratings = Table::of(records);
    let played =
        records.iter().find(|record| !record.result.tanks.is_empty()).and_then(|record| record.league.as_ref());
    terminal::print(format!(
        "{}, {} matches\n\n{}\n\nThe mean rating is 25, and the uncertainty is one standard deviation. A tie for first is no win.\nTo watch a match: {}",
        printable(&league_match.name),
        records.len(),
        table(&Row::HEADINGS, 1, ratings.rows.iter().map(Row::cells)),
        printable(&played.unwrap_or(league_match).command),
    ))?;
    let sheet = documents.csv.iter().try_for_each(|path| Output::Sheet.write(path, &lab::sheet(records)?));
    sheet.and(
        documents.html.iter().try_for_each(|path| Output::Page.write(path, lab::page(records, &ratings).as_bytes())),
    )
}

/// A row for each of the results' tanks, under this `heading`.
fn standings_table(heading: &str, results: &[MatchResult]) -> String {
    let rows = standings(results).into_iter().map(|standing| {
        let tank = &results[0].tanks[standing.tank];
        let (low, high) = standing.win_chance;
        vec![
            tank.name.clone(),
            tank.driver.clone(),
            standing.wins.to_string(),
            format!("{:.0}% to {:.0}%", low * 100.0, high * 100.0),
            format!("{:.1}", standing.score.mean),
            standing.score.margin.map_or("-".to_owned(), |margin| format!("± {margin:.1}")),
            results.iter().map(|result| u64::from(result.tanks[standing.tank].script_errors)).sum::<u64>().to_string(),
        ]
    });
    table(&[heading, "Driver", "Wins", "Win chance", "Mean score", "Interval", "Errors"], 2, rows)
}

fn tournament(results: &[MatchResult]) -> String {
    let first = &results[0];
    let last = &results[results.len() - 1];
    let mut table = standings_table("Tank", results);
    let of_teams = |result: &MatchResult| MatchResult { tanks: result.team_rows(), ..MatchResult::default() };
    let teams: Vec<MatchResult> = results.iter().map(of_teams).collect();
    if teams.iter().all(|result| !result.tanks.is_empty() && result.tanks.len() == teams[0].tanks.len()) {
        table += &format!("\n\n{}", standings_table("Team", &teams));
    }
    let some = if last.seed - first.seed == results.len() as u64 - 1 {
        String::new()
    } else {
        format!("{} of ", results.len())
    };
    format!(
        "{}, {some}seeds {} to {}\n\n{table}\n\nIntervals are at 95% confidence. A tie for first is no win.",
        printable(&first.map),
        first.seed,
        last.seed
    )
}
