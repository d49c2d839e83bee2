//! A league's table, from its results alone: ratings, totals, and who did better than whom.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Record;
use super::bradley_terry::{Pairs, Rating};

/// Best first.
pub struct Table {
    pub rows: Vec<Row>,
}

#[derive(Default)]
pub struct Row {
    pub name: String,
    pub rating: Rating,
    pub matches: u32,
    /// Matches in which it alone had the highest score.
    pub wins: u32,
    pub forfeits: u32,
    pub kills: u64,
    pub deaths: u64,
    pub script_errors: u64,
    /// Seconds in each state or rule.
    pub states: BTreeMap<String, u64>,
    /// By opponent: the matches that it finished ahead of it, level with it, and behind it.
    pub against: HashMap<String, [u32; 3]>,
}

impl Table {
    pub fn of(records: &[Record]) -> Self {
        let league_matches = records.iter().filter_map(|record| record.league.as_ref());
        let names: BTreeSet<&str> =
            league_matches.flat_map(|league_match| &league_match.bots).map(|bot| bot.name.as_str()).collect();
        let indexes: HashMap<&str, usize> = names.iter().copied().zip(0..).collect();
        let mut rows: Vec<Row> = names.iter().map(|&name| Row { name: name.to_owned(), ..Row::default() }).collect();
        let mut pairs = Pairs::new(rows.len());
        for record in records {
            let bots: Vec<_> = record.bot_records().collect();
            let places = record.places();
            let seated = bots.iter().map(|(bot, _)| indexes[bot.name.as_str()]);
            pairs.add(&seated.zip(places.iter().copied()).collect::<Vec<_>>());
            for ((bot, tank), &place) in bots.iter().zip(&places) {
                let row = &mut rows[indexes[bot.name.as_str()]];
                row.matches += 1;
                row.wins += u32::from(places.iter().filter(|&&other| other <= place).count() == 1);
                row.forfeits += u32::from(bot.forfeit.is_some());
                if let Some(tank) = tank {
                    row.kills += u64::from(tank.kills);
                    row.deaths += u64::from(tank.deaths);
                    row.script_errors += u64::from(tank.script_errors);
                }
                for (state, &seconds) in &bot.states {
                    *row.states.entry(state.clone()).or_default() += u64::from(seconds);
                }
                for ((other, _), theirs) in bots.iter().zip(&places).filter(|((other, _), _)| other.name != bot.name) {
                    row.against.entry(other.name.clone()).or_default()[(1 + place.cmp(theirs) as isize) as usize] += 1;
                }
            }
        }
        for (row, rating) in rows.iter_mut().zip(pairs.ratings()) {
            row.rating = rating;
        }
        // Bots that differ only by rounding stay in the order of their names.
        rows.sort_by_key(|row| -(row.rating.points * 1e6).round() as i64);
        Self { rows }
    }
}

impl Row {
    pub const HEADINGS: [&str; 9] =
        ["Bot", "Rating", "Uncertainty", "Matches", "Wins", "Kills", "Deaths", "Forfeits", "Errors"];

    /// What stands under the headings.
    pub fn cells(&self) -> Vec<String> {
        let counts =
            [self.matches.into(), self.wins.into(), self.kills, self.deaths, self.forfeits.into(), self.script_errors];
        // A long league is very sure, but never certain.
        let uncertainty = self.rating.uncertainty.max(0.1);
        let first = [self.name.clone(), format!("{:.1}", self.rating.points), format!("± {uncertainty:.1}")];
        first.into_iter().chain(counts.map(|count| count.to_string())).collect()
    }
}
