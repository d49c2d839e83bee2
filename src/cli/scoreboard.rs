//! Printing a match's result.

use super::table::table;
use super::terminal;
use crate::files::Diagnostic;
use crate::files::text::printable;
use crate::session::{MatchResult, Shift, TankResult, VerdictResult};
use crate::sim::Tick;

pub fn print(result: &MatchResult, as_json: bool) -> Result<(), Diagnostic> {
    if as_json {
        return terminal::print_json(result);
    }
    let headings = [
        "Tank", "Driver", "Score", "Kills", "Assists", "Deaths", "Falls", "Hits", "Shots", "Boxes", "Dealt", "Taken",
        "Metres", "Stuck s", "Errors",
    ];
    let mut teams = result.team_rows();
    teams.sort_by_key(|team| -team.score);
    for team in &mut teams {
        team.name = format!("Team {}", team.name);
    }
    let rows = result.ranking().into_iter().map(|index| &result.tanks[index]).chain(&teams).map(|tank| {
        let name = tank.team.as_ref().map_or(tank.name.clone(), |team| format!("{} ({team})", tank.name));
        let counts = [tank.kills, tank.assists, tank.deaths, tank.falls, tank.hits, tank.shots, tank.bonuses]
            .map(|count| count.to_string());
        let rest = [
            format!("{:.0}", tank.damage_dealt),
            format!("{:.0}", tank.damage_taken),
            format!("{:.0}", tank.distance),
            format!("{:.1}", tank.stuck_seconds),
            tank.script_errors.to_string(),
        ];
        [name, tank.driver.clone(), tank.score.to_string()].into_iter().chain(counts).chain(rest).collect()
    });

    let verdict = result.verdict.as_ref().map_or(String::new(), verdict);
    let shared = result.tanks.iter().filter(|tank| !tank.shifts.is_empty());
    let shifts: String = shared.map(|tank| format!("\n{}", printable(&shifts_of(tank)))).collect();
    let map = printable(&result.map);
    let seconds = Tick(result.ticks).seconds();
    terminal::print(format!(
        "{map}, seed {}, {seconds:.1} s, state {}\n\n{}{shifts}{verdict}",
        result.seed,
        result.state_hash,
        table(&headings, 2, rows)
    ))
}

fn verdict(verdict: &VerdictResult) -> String {
    let word = if verdict.passed { "Passed" } else { "Failed" };
    let medals: String = verdict.medals.iter().map(|medal| format!("\nMedal: {medal}")).collect();
    format!("\n\n{word} at {:.1} s: {}{medals}", verdict.time, verdict.reason)
}

fn shifts_of(tank: &TankResult) -> String {
    let shift =
        |Shift { name, seconds, score, .. }: &Shift| format!("{name} drove for {seconds:.1} s and scored {score}");
    format!("{} changed hands: {}.", tank.name, tank.shifts.iter().map(shift).collect::<Vec<_>>().join("; "))
}
