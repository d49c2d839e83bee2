//! Wins and mean scores over many rounds, each with a 95% confidence interval.

use crate::session::MatchResult;

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_964;

pub struct Standing {
    /// An index into each result's tanks.
    pub tank: usize,
    /// Rounds in which it, or its team, alone had the highest score.
    pub wins: usize,
    /// Wilson's interval for its chance of winning.
    pub win_chance: (f64, f64),
    pub mean_score: f64,
    /// Half the width of Student's interval for the mean. `None` after a single round.
    pub score_margin: Option<f64>,
}

/// Best first.
pub fn standings(results: &[MatchResult]) -> Vec<Standing> {
    let rounds = results.len() as f64;
    let standing = |tank: usize| {
        let scores = || results.iter().map(|result| f64::from(result.tanks[tank].score));
        let (wins, mean_score) =
            (results.iter().filter(|result| result.won(tank)).count(), scores().sum::<f64>() / rounds);
        let variance = scores().map(|score| (score - mean_score).powi(2)).sum::<f64>() / (rounds - 1.0);
        let score_margin = (results.len() > 1).then(|| student(results.len() - 1) * (variance / rounds).sqrt());
        Standing { tank, wins, win_chance: wilson(wins as f64, rounds), mean_score, score_margin }
    };
    let mut standings: Vec<Standing> =
        (0..results.first().map_or(0, |result| result.tanks.len())).map(standing).collect();
    standings.sort_by(|a, b| b.wins.cmp(&a.wins).then(b.mean_score.total_cmp(&a.mean_score)));
    standings
}

fn wilson(wins: f64, rounds: f64) -> (f64, f64) {
    let middle = (wins + Z * Z / 2.0) / (rounds + Z * Z);
    let margin = Z / (rounds + Z * Z) * (wins * (rounds - wins) / rounds + Z * Z / 4.0).sqrt();
    ((middle - margin).max(0.0), (middle + margin).min(1.0))
}

/// The 97.5th percentile of Student's t: tabulated while it is far from normal, then by its series.
fn student(freedom: usize) -> f64 {
    let series =
        |n: f64| Z + (Z.powi(3) + Z) / (4.0 * n) + (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / (96.0 * n * n);
    [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306]
        .get(freedom - 1)
        .copied()
        .unwrap_or_else(|| series(freedom as f64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_the_tables() {
        let (low, high) = wilson(81.0, 263.0);
        assert!((low - 0.2553).abs() < 1e-4 && (high - 0.3662).abs() < 1e-4, "{low} to {high}");
        for (freedom, expected) in [(1, 12.706), (9, 2.262), (30, 2.042), (99, 1.984)] {
            assert!((student(freedom) - expected).abs() < 5e-3, "{freedom}: {}", student(freedom));
        }
    }
}
