//! Whether one script is better than another: both play the same seeds, until the answer is known.

use serde::Serialize;

use super::{Contender, Estimate, Jobs, Trial};
use crate::content::Diagnostic;
use crate::session::Notice;

/// No difference is believed from fewer rounds than the first, and no likeness from fewer than the second.
/// Scores are not normal, and a change that seldom matters shows in few of them.
const ROUNDS_TO_DIFFER: usize = 10;
const ROUNDS_TO_AGREE: usize = 30;

pub struct Question {
    /// The chance of finding a difference where there is none.
    pub error_rate: f64,
    /// A difference of less than this many points does not matter.
    pub within: f64,
    pub most_rounds: u32,
}

/// Of the second script, against the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Better,
    Worse,
    Same,
    Undecided,
}

pub struct Comparison {
    pub verdict: Verdict,
    pub rounds: usize,
    /// The points a match by which the second's lead over its enemies is greater.
    pub effect: Estimate,
    /// The first script error, with its seed.
    pub first_error: Option<(u64, Notice)>,
}

impl Question {
    fn answer(&self, differences: &[f64]) -> (Verdict, Estimate) {
        let effect = Estimate::sequential(differences, self.error_rate);
        let verdict = match effect.margin.filter(|_| differences.len() >= ROUNDS_TO_DIFFER) {
            Some(margin) if effect.mean > margin => Verdict::Better,
            Some(margin) if effect.mean < -margin => Verdict::Worse,
            Some(margin) if effect.mean.abs() + margin <= self.within && differences.len() >= ROUNDS_TO_AGREE => {
                Verdict::Same
            }
            _ => Verdict::Undecided,
        };
        (verdict, effect)
    }
}

/// Rounds are played in batches, and judged one by one, so the answer does not depend on the jobs.
pub fn compare(
    trial: &Trial,
    pair: &[Contender; 2],
    question: &Question,
    jobs: &Jobs,
    progress: impl Fn(&Comparison),
) -> Result<Comparison, Diagnostic> {
    let (mut differences, most) = (Vec::new(), u64::from(question.most_rounds));
    let mut so_far =
        Comparison { verdict: Verdict::Undecided, rounds: 0, effect: Estimate::of(&[]), first_error: None };
    for start in (0..most).step_by(2 * jobs.count()) {
        let batch = start..most.min(start + 2 * jobs.count() as u64);
        for (round, score) in batch.clone().zip(jobs.run(|| trial.play_pairs(pair, batch, &|| {}))?) {
            differences.push(score.lead);
            (so_far.rounds, (so_far.verdict, so_far.effect)) = (differences.len(), question.answer(&differences));
            so_far.first_error = so_far.first_error.or(score.error.map(|error| (trial.seed(round), error)));
            if so_far.verdict != Verdict::Undecided {
                return Ok(so_far);
            }
        }
        progress(&so_far);
    }
    Ok(so_far)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::sim::Rng;

    const QUESTION: Question = Question { error_rate: 0.05, within: 0.0, most_rounds: 300 };

    /// Each verdict and when it came, when the second script scores `gain` more than the first.
    fn verdicts(runs: u64, gain: f64, score: fn(&mut Rng) -> f64) -> Vec<(Verdict, usize)> {
        let run = |seed| {
            let mut rng = Rng::seed_from_u64(seed);
            let differences: Vec<f64> =
                (0..QUESTION.most_rounds).map(|_| score(&mut rng) + gain - score(&mut rng)).collect();
            let looks = (1..=differences.len()).map(|rounds| (QUESTION.answer(&differences[..rounds]).0, rounds));
            looks
                .into_iter()
                .find(|(verdict, _)| *verdict != Verdict::Undecided)
                .unwrap_or((Verdict::Undecided, differences.len()))
        };
        (0..runs).map(run).collect()
    }

    fn bell(rng: &mut Rng) -> f64 {
        (0..6).map(|_| rng.random::<f64>()).sum()
    }

    #[test]
    fn equals_are_told_apart_no_more_often_than_the_error_rate() {
        let (skewed, rare) = (
            |rng: &mut Rng| rng.random::<f64>().recip().floor().min(50.0),
            |rng: &mut Rng| f64::from(rng.random_bool(0.1)),
        );
        for score in [bell, skewed, rare] {
            let wrong = verdicts(1000, 0.0, score)
                .iter()
                .filter(|(verdict, _)| matches!(verdict, Verdict::Better | Verdict::Worse))
                .count();
            assert!(wrong <= 50, "{wrong} of 1000");
        }
    }

    #[test]
    fn a_real_gain_is_found_and_a_larger_one_sooner() {
        let [small, large] = [0.4, 1.0].map(|gain| verdicts(50, gain, bell));
        assert!(small.iter().chain(&large).all(|(verdict, _)| *verdict == Verdict::Better));
        let [small, large] =
            [small, large].map(|runs| runs.iter().map(|(_, rounds)| rounds).sum::<usize>() / runs.len());
        assert!(large < 20 && small > 2 * large, "{small} and {large}");
    }
}
