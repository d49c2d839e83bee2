//! Improving the numbers that a script marks, by play, with the evolution strategy CMA-ES.
//!
//! The search is over each number's share of its range. All of a generation play the same seeds, and
//! each generation new ones. Its answer is the middle of the last generation, because the best single
//! candidate of a noisy search is mostly the luckiest.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock};

use cmaes::{CMAESOptions, DVector, Mode};
use rayon::prelude::*;

use super::{Contender, Estimate, Jobs, Trial};
use crate::content::Tunable;
use crate::files::{Diagnostic, Source};
use crate::session::Notice;
use crate::sync::lock;

/// How far from the script's own numbers the search starts, as a share of each range.
const FIRST_STEP: f64 = 0.25;

/// A candidate beyond a range plays at its edge, and loses this many points for each share squared.
const STRAYING_COST: f64 = 10.0;

pub struct Effort {
    pub generations: u32,
    /// Candidates in a generation.
    pub population: u32,
    /// Matches for each candidate.
    pub rounds: u32,
    /// Seeds that the result and the original are then tried on.
    pub test_rounds: u32,
}

impl Effort {
    /// Rounds before this one are for training.
    pub fn first_test_round(&self) -> u64 {
        u64::from(self.generations) * u64::from(self.rounds)
    }

    pub fn matches(&self) -> u64 {
        self.first_test_round() * u64::from(self.population) + 2 * u64::from(self.test_rounds)
    }
}

pub struct Generation {
    /// From 1.
    pub number: u32,
    /// The mean and the best of its candidates' leads over their enemies.
    pub mean: f64,
    pub best: f64,
    /// The numbers as they now stand.
    pub values: Vec<f64>,
}

pub struct Tuning<'a> {
    pub trial: &'a Trial,
    pub script: &'a Source,
    pub tunables: &'a [Tunable],
    pub effort: Effort,
    pub jobs: Jobs,
    /// Is called after each match.
    pub played: &'a (dyn Fn() + Sync),
}

impl Tuning<'_> {
    /// Each number's share of its range, and the first script error in training.
    pub fn train(&self, mut report: impl FnMut(&Generation) + Send) -> Result<(Vec<f64>, Option<Notice>), Diagnostic> {
        let first_round = AtomicU64::new(0);
        let leads = Mutex::new(Vec::new());
        let fault = OnceLock::new();
        let error = OnceLock::new();
        let leads = || lock(&leads);
        let fitness =
            |shares: &DVector<f64>| match self.lead(shares.as_slice(), first_round.load(Ordering::Relaxed), &error) {
                Ok(lead) => {
                    leads().push(lead);
                    lead - STRAYING_COST
                        * shares.iter().map(|share| (share - share.clamp(0.0, 1.0)).powi(2)).sum::<f64>()
                }
                Err(cause) => {
                    fault.get_or_init(|| cause);
                    f64::NAN
                }
            };
        let options = CMAESOptions::new(self.tunables.iter().map(Tunable::share).collect::<Vec<_>>(), FIRST_STEP)
            .mode(Mode::Maximize)
            .population_size(self.effort.population as usize)
            .seed(self.trial.seed(0));
        let shares = self.jobs.run(|| {
            let mut search = options
                .build(&fitness)
                .map_err(|error| Diagnostic::new(format!("the search cannot start: {error:?}")))?;
            for number in 1..=self.effort.generations {
                // It may advise stopping, because scores are level. With noise, that is no reason to.
                let _ = search.next_parallel();
                fault.get().cloned().map_or(Ok(()), Err)?;
                first_round.fetch_add(self.effort.rounds.into(), Ordering::Relaxed);
                let mut leads = std::mem::take(&mut *leads());
                leads.sort_by(f64::total_cmp);
                let values =
                    self.tunables.iter().zip(search.mean()).map(|(tunable, &share)| tunable.at(share)).collect();
                report(&Generation {
                    number,
                    mean: Estimate::of(&leads).mean,
                    best: leads.last().copied().unwrap_or(0.0),
                    values,
                });
            }
            Ok::<_, Diagnostic>(search.mean().as_slice().to_vec())
        })?;
        Ok((shares, error.into_inner()))
    }

    fn lead(&self, shares: &[f64], first_round: u64, error: &OnceLock<Notice>) -> Result<f64, Diagnostic> {
        let text = Tunable::rewrite(self.tunables, shares, &self.script.text).into();
        let contender = self.trial.enter(&Source { origin: self.script.origin.clone(), text });
        let contender = contender
            .map_err(|fault| fault.with_help("every value in a `@tune` range must be one that the script can load"))?;
        let play = |round: u32| {
            let score = self.trial.play(&contender, first_round + u64::from(round))?;
            score.error.map(|notice| error.get_or_init(|| notice));
            (self.played)();
            Ok(score.lead)
        };
        let leads: Vec<f64> =
            (0..self.effort.rounds).into_par_iter().with_max_len(1).map(play).collect::<Result<_, Diagnostic>>()?;
        Ok(Estimate::of(&leads).mean)
    }

    /// What `tuned` gains over the original, on seeds that training never played.
    pub fn test(&self, tuned: &Source) -> Result<Estimate, Diagnostic> {
        let pair: [Contender; 2] = [self.trial.enter(self.script)?, self.trial.enter(tuned)?];
        let first = self.effort.first_test_round();
        let scores = self
            .jobs
            .run(|| self.trial.play_pairs(&pair, first..first + u64::from(self.effort.test_rounds), self.played))?;
        Ok(Estimate::of(&scores.iter().map(|score| score.lead).collect::<Vec<_>>()))
    }
}
