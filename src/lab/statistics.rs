//! Confidence intervals: for a chance, and for a mean.

use statrs::distribution::{ContinuousCDF, StudentsT};

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Estimate {
    pub mean: f64,
    /// Half the width of its interval. `None` while there are too few samples for one.
    pub margin: Option<f64>,
}

impl Estimate {
    /// With Student's 95% interval, for a number of samples that was fixed beforehand.
    pub fn of(samples: &[f64]) -> Self {
        let (mean, spread) = moments(samples);
        let count = samples.len();
        Self { mean, margin: (count > 1).then(|| student(count - 1) * (spread / (count - 1) as f64).sqrt()) }
    }
}

/// The mean, and the mean square distance from it.
fn moments(samples: &[f64]) -> (f64, f64) {
    let count = samples.len().max(1) as f64;
    let mean = samples.iter().sum::<f64>() / count;
    (mean, samples.iter().map(|sample| (sample - mean).powi(2)).sum::<f64>() / count)
}

/// Wilson's 95% interval for a chance.
pub fn wilson(wins: f64, rounds: f64) -> (f64, f64) {
    let middle = (wins + Z * Z / 2.0) / (rounds + Z * Z);
    let margin = Z / (rounds + Z * Z) * (wins * (rounds - wins) / rounds + Z * Z / 4.0).sqrt();
    ((middle - margin).max(0.0), (middle + margin).min(1.0))
}

/// The 97.5th percentile of Student's t.
fn student(freedom: usize) -> f64 {
    StudentsT::new(0.0, 1.0, freedom as f64).map_or(f64::INFINITY, |t| t.inverse_cdf(0.975))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_the_tables() {
        let (low, high) = wilson(81.0, 263.0);
        assert!((low - 0.2553).abs() < 1e-4 && (high - 0.3662).abs() < 1e-4, "{low} to {high}");
        for (freedom, expected) in [(1, 12.706), (9, 2.262), (30, 2.042), (99, 1.984), (999_999, 1.960)] {
            assert!((student(freedom) - expected).abs() < 5e-3, "{freedom}: {}", student(freedom));
        }
        let Estimate { mean, margin } = Estimate::of(&[1.0, 2.0, 3.0, 6.0]);
        assert!(mean == 3.0 && (margin.unwrap() - 3.437).abs() < 1e-3, "{margin:?}");
    }
}
