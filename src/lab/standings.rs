//! Wins and mean scores over the rounds of a tournament, each with a 95% confidence interval.

use super::Estimate;
use super::statistics::wilson;
use crate::session::MatchResult;

pub struct Standing {
    /// An index into each result's tanks.
    pub tank: usize,
    /// Rounds in which it, or its team, alone had the highest score.
    pub wins: usize,
    /// Wilson's interval for its chance of winning.
    pub win_chance: (f64, f64),
    pub score: Estimate,
}

/// Best first.
pub fn standings(results: &[MatchResult]) -> Vec<Standing> {
    let mut wins = vec![0; results.first().map_or(0, |result| result.tanks.len())];
    for winner in results.iter().flat_map(MatchResult::winners) {
        wins[winner] += 1;
    }
    let standing = |(tank, wins): (usize, usize)| {
        let scores: Vec<f64> = results.iter().map(|result| f64::from(result.tanks[tank].score)).collect();
        Standing { tank, wins, win_chance: wilson(wins as f64, results.len() as f64), score: Estimate::of(&scores) }
    };
    let mut standings: Vec<Standing> = wins.into_iter().enumerate().map(standing).collect();
    standings.sort_by(|a, b| b.wins.cmp(&a.wins).then(b.score.mean.total_cmp(&a.score.mean)));
    standings
}
