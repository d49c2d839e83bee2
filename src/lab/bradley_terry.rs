//! Ratings from who finished ahead of whom: the Bradley-Terry model, fitted to all the matches at once.

use nalgebra::{DMatrix, DVector};

/// The mean rating, and the lead at which the odds of finishing ahead are e to 1.
const MEAN: f64 = 25.0;
const SCALE: f64 = 6.0;

/// How far from the mean a bot is taken to be before it has played. It keeps one that never loses finite.
const PRIOR_DEVIATION: f64 = 12.0;

const MOST_ITERATIONS: usize = 200;

#[derive(Clone, Copy, Debug, Default)]
pub struct Rating {
    pub points: f64,
    /// One standard deviation.
    pub uncertainty: f64,
}

/// How often each bot has finished ahead of each other one.
pub struct Pairs(DMatrix<f64>);

impl Pairs {
    pub fn new(bots: usize) -> Self {
        Self(DMatrix::zeros(bots, bots))
    }

    /// Adds a match, as each bot with its place. A shared place is half a win each.
    pub fn add(&mut self, places: &[(usize, usize)]) {
        // One finish decides all of a bot's pairs. Among n equals, that makes its count of wins vary (n + 1) / 3 times
        // as much as separate duels would, so each pair is worth that much less.
        let weight = 3.0 / (places.len() + 1) as f64;
        for &(bot, place) in places {
            for &(other, theirs) in places.iter().filter(|&&(other, theirs)| other != bot && place <= theirs) {
                self.0[(bot, other)] += if place == theirs { weight / 2.0 } else { weight };
            }
        }
    }

    /// The likeliest ratings, by Newton's method. The uncertainty is from the curvature there.
    pub fn ratings(&self) -> Vec<Rating> {
        let count = self.0.nrows();
        let prior = (SCALE / PRIOR_DEVIATION).powi(2);
        let mut strengths = DVector::<f64>::zeros(count);
        let mut variances = DVector::from_element(count, prior.recip());
        for iteration in 1..=MOST_ITERATIONS {
            let mut slope = -prior * &strengths;
            let mut curvature = DMatrix::from_diagonal_element(count, count, prior);
            for (bot, other) in (0..count).flat_map(|bot| (0..count).map(move |other| (bot, other))) {
                let wins = self.0[(bot, other)];
                let games = self.0[(bot, other)] + self.0[(other, bot)];
                let chance = 1.0 / (1.0 + (strengths[other] - strengths[bot]).exp());
                slope[bot] += wins - games * chance;
                curvature[(bot, bot)] += games * chance * (1.0 - chance);
                curvature[(bot, other)] -= games * chance * (1.0 - chance);
            }
            let Some(factors) = curvature.cholesky() else { break };
            let step = factors.solve(&slope);
            // A long step can overshoot.
            strengths += &step / step.amax().max(1.0);
            if step.amax() < 1e-9 || iteration == MOST_ITERATIONS {
                variances = factors.inverse().diagonal();
                break;
            }
        }
        // A rating is a distance from the mean, so doubt about the mean itself is no part of its uncertainty.
        let rating = |(strength, variance): (&f64, &f64)| Rating {
            points: MEAN + SCALE * strength,
            uncertainty: SCALE * (variance - 1.0 / (prior * count as f64)).max(0.0).sqrt(),
        };
        strengths.iter().zip(&variances).map(rating).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::seq::SliceRandom;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::sim::Rng;

    /// Matches of `size` among bots whose true ratings are `truth`. Gumbel noise gives each pair the model's odds.
    fn league(truth: &[f64], size: usize, matches: usize, rng: &mut Rng) -> Vec<Vec<(usize, usize)>> {
        let play = |_| {
            let mut bots: Vec<usize> = (0..truth.len()).collect();
            bots.shuffle(rng);
            let form = |&bot: &usize| (truth[bot] / SCALE - (-rng.random::<f64>().ln()).ln(), bot);
            let mut forms: Vec<(f64, usize)> = bots[..size].iter().map(form).collect();
            forms.sort_by(|a, b| b.0.total_cmp(&a.0));
            forms.into_iter().map(|(_, bot)| bot).zip(1..).collect()
        };
        (0..matches).map(play).collect()
    }

    fn rate(bots: usize, matches: &[Vec<(usize, usize)>]) -> Vec<Rating> {
        let mut pairs = Pairs::new(bots);
        for places in matches.iter() {
            pairs.add(places);
        }
        pairs.ratings()
    }

    #[test]
    fn the_truth_is_within_two_uncertainties_19_times_in_20_at_any_melee_size() {
        let equal = [MEAN; 18];
        let spread = std::array::from_fn::<_, 18, _>(|bot| MEAN + bot as f64 - 8.5);
        for (truth, size, matches) in
            [(equal, 2, 300), (equal, 6, 100), (equal, 18, 36), (spread, 2, 300), (spread, 6, 100), (spread, 18, 36)]
        {
            let mut rng = Rng::seed_from_u64(size as u64);
            let mut errors = Vec::new();
            for _ in 0..60 {
                let ratings = rate(18, &league(&truth, size, matches, &mut rng));
                errors
                    .extend(ratings.iter().zip(truth).map(|(rated, truth)| (rated.points - truth) / rated.uncertainty));
            }
            let covered = errors.iter().filter(|error| error.abs() < 2.0).count() as f64 / errors.len() as f64;
            let deviation = (errors.iter().map(|error| error * error).sum::<f64>() / errors.len() as f64).sqrt();
            assert!(covered > 0.93 && (0.85..1.1).contains(&deviation), "{size}: {covered} and {deviation}");
        }
    }

    #[test]
    fn the_order_of_the_matches_does_not_matter() {
        let mut rng = Rng::seed_from_u64(1);
        let mut matches = league(&[20.0, 25.0, 25.0, 30.0], 3, 50, &mut rng);
        let before = rate(4, &matches);
        matches.shuffle(&mut rng);
        assert!(before.iter().zip(rate(4, &matches)).all(|(a, b)| (a.points - b.points).abs() < 1e-6));
    }

    #[test]
    fn bots_that_always_tie_are_rated_alike_and_one_that_always_wins_stays_finite() {
        let tied = rate(18, &vec![(0..18).map(|bot| (bot, 1)).collect(); 36]);
        assert!(tied.iter().all(|rating| (rating.points - MEAN).abs() < 1e-6 && rating.uncertainty > 0.3));
        let lopsided = rate(2, &vec![vec![(0, 1), (1, 2)]; 100_000]);
        assert!((50.0..70.0).contains(&lopsided[0].points), "{lopsided:?}");
    }
}
