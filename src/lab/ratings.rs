//! A league's table, from its results alone: ratings, totals, and who did better than whom.

use std::collections::{BTreeMap, HashMap};

use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};
use xxhash_rust::xxh3::xxh3_64;

use super::Record;

/// Best first.
pub struct Table {
    pub rows: Vec<Row>,
}

#[derive(Default)]
pub struct Row {
    pub name: String,
    /// Weng and Lin's Bayesian rating. Everyone starts at 25, with an uncertainty of a third of that.
    pub rating: WengLinRating,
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
        // A rating gives most weight to what came last, so that must not be one map or one pair.
        let mut mixed: Vec<&Record> = records.iter().collect();
        mixed.sort_by_key(|record| xxh3_64(&record.key().to_le_bytes()));
        let mut rows: BTreeMap<&str, Row> = BTreeMap::new();
        for record in mixed {
            let (bots, places): (Vec<_>, _) = (record.showings().collect(), record.places());
            let before: Vec<_> = bots.iter().map(|(bot, _)| [rows.entry(&bot.name).or_default().rating]).collect();
            let sides: Vec<_> =
                before.iter().zip(&places).map(|(side, &place)| (&side[..], MultiTeamOutcome::new(place))).collect();
            let after = weng_lin_multi_team(&sides, &WengLinConfig::new()).into_iter().flatten();
            for (((bot, tank), &place), rating) in bots.iter().zip(&places).zip(after) {
                let row = rows.entry(&bot.name).or_default();
                (row.rating, row.matches) = (rating, row.matches + 1);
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
        let mut rows: Vec<Row> = rows.into_iter().map(|(name, row)| Row { name: name.to_owned(), ..row }).collect();
        rows.sort_by(|a, b| b.rating.rating.total_cmp(&a.rating.rating));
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
        let first =
            [self.name.clone(), format!("{:.1}", self.rating.rating), format!("± {:.1}", self.rating.uncertainty)];
        first.into_iter().chain(counts.map(|count| count.to_string())).collect()
    }
}
