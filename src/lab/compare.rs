//! Whether one script is better than another: both play the same seeds, until the answer is known.

use std::ops::ControlFlow;

use serde::Serialize;

use super::evidence::Evidence;
use super::{Contender, Jobs, Trial};
use crate::files::Diagnostic;
use crate::session::Notice;

pub struct Question {
    /// The chance of a wrong verdict.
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

#[derive(Clone)]
pub struct Comparison {
    pub verdict: Verdict,
    pub rounds: usize,
    /// The points a match by which the second's lead over its enemies is greater.
    pub effect: f64,
    pub interval: [f64; 2],
    /// The first script error, with its seed.
    pub first_error: Option<(u64, Notice)>,
}

impl Question {
    fn answer(&self, evidence: &Evidence) -> Verdict {
        if evidence.is_above(0.0) {
            Verdict::Better
        } else if evidence.is_below(0.0) {
            Verdict::Worse
        } else if evidence.is_above(-self.within) && evidence.is_below(self.within) {
            Verdict::Same
        } else {
            Verdict::Undecided
        }
    }
}

/// Rounds are played in batches, and judged one by one, so the answer does not depend on the jobs.
pub fn compare(
    trial: &Trial,
    pair: &[Contender; 2],
    question: &Question,
    jobs: &Jobs,
    progress: impl Fn(&Comparison) -> ControlFlow<()>,
) -> Result<Comparison, Diagnostic> {
    let mut evidence = Evidence::new(trial.swing(), question.error_rate);
    let most = u64::from(question.most_rounds);
    let mut so_far =
        Comparison { verdict: Verdict::Undecided, rounds: 0, effect: 0.0, interval: [0.0; 2], first_error: None };
    for start in (0..most).step_by(2 * jobs.count()) {
        let batch = start..most.min(start + 2 * jobs.count() as u64);
        for (round, score) in batch.clone().zip(jobs.run(|| trial.play_pairs(pair, batch, &|| {}))?) {
            evidence.add(score.lead);
            so_far.rounds += 1;
            so_far.verdict = question.answer(&evidence);
            so_far.first_error = so_far.first_error.or(score.error.map(|error| (trial.seed(round), error)));
            if so_far.verdict != Verdict::Undecided {
                break;
            }
        }
        so_far.effect = evidence.mean();
        so_far.interval = evidence.interval();
        if so_far.verdict != Verdict::Undecided || progress(&so_far).is_break() {
            break;
        }
    }
    Ok(so_far)
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::sim::Rng;

    const QUESTION: Question = Question { error_rate: 0.05, within: 0.5, most_rounds: 600 };
    const RUNS: u64 = 200;

    /// Each run's verdict and when it came, where no match can differ by over 40 points.
    fn verdicts(difference: impl Fn(&mut Rng) -> f64) -> Vec<(Verdict, u32)> {
        let run = |seed| {
            let mut rng = Rng::seed_from_u64(seed);
            let mut evidence = Evidence::new(40.0, QUESTION.error_rate);
            let mut looks = (1..=QUESTION.most_rounds).map(|rounds| {
                evidence.add(difference(&mut rng));
                (QUESTION.answer(&evidence), rounds)
            });
            looks
                .find(|(verdict, _)| *verdict != Verdict::Undecided)
                .unwrap_or((Verdict::Undecided, QUESTION.most_rounds))
        };
        (0..RUNS).map(run).collect()
    }

    fn share(runs: &[(Verdict, u32)], wanted: &[Verdict]) -> f64 {
        runs.iter().filter(|(verdict, _)| wanted.contains(verdict)).count() as f64 / RUNS as f64
    }

    /// Whole points, with a standard deviation of about 4.
    fn bell(rng: &mut Rng) -> f64 {
        (0..4).map(|_| f64::from(rng.random_range(-3..=3))).sum()
    }

    #[test]
    fn equals_are_told_apart_no_more_often_than_the_error_rate() {
        let mostly_ahead = |rng: &mut Rng| if rng.random_bool(1.0 / 13.0) { -12.0 } else { 1.0 };
        let rare_disaster = |rng: &mut Rng| if rng.random_bool(1.0 / 41.0) { -40.0 } else { 1.0 };
        let all_or_nothing = |rng: &mut Rng| if rng.random_bool(0.5) { -40.0 } else { 40.0 };
        for difference in [bell, mostly_ahead, rare_disaster, all_or_nothing] {
            let wrong = share(&verdicts(difference), &[Verdict::Better, Verdict::Worse]);
            assert!(wrong <= QUESTION.error_rate, "{wrong}");
        }
    }

    #[test]
    fn a_change_that_seldom_matters_is_not_called_the_same() {
        for (points, chance) in [(12.0, 0.05), (-12.0, 0.05), (40.0, 0.013), (3.0, 0.17)] {
            let runs = verdicts(|rng| if rng.random_bool(chance) { points } else { 0.0 });
            assert!(share(&runs, &[Verdict::Same]) <= QUESTION.error_rate, "{points} points");
        }
        assert_eq!(share(&verdicts(|_| 0.0), &[Verdict::Same]), 1.0);
    }

    #[test]
    fn a_real_gain_is_found_and_a_larger_one_sooner() {
        let [small, large] = [1.5, 6.0].map(|gain| verdicts(|rng| bell(rng) + gain));
        assert_eq!([&small, &large].map(|runs| share(runs, &[Verdict::Better])), [1.0; 2]);
        let [small, large] =
            [small, large].map(|runs| runs.iter().map(|(_, rounds)| rounds).sum::<u32>() / RUNS as u32);
        assert!(large < 40 && small > 2 * large, "{small} and {large}");
    }

    #[test]
    fn the_interval_holds_the_mean_and_agrees_with_the_verdict() {
        let mut rng = Rng::seed_from_u64(0);
        let mut evidence = Evidence::new(40.0, 0.05);
        for _ in 0..300 {
            evidence.add(bell(&mut rng) + 2.0);
            let [low, high] = evidence.interval();
            assert!(low < 2.0 && 2.0 < high && (low > 0.0) == evidence.is_above(0.0), "{low} to {high}");
        }
    }
}
