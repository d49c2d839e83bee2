//! Confidence intervals: for a chance, and for a mean.

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.959_964;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    /// Half the width of its interval. `None` while there are too few samples for one.
    pub margin: Option<f64>,
}

impl Estimate {
    /// With Student's 95% interval, for a number of samples that was fixed beforehand.
    pub fn of(samples: &[f64]) -> Self {
        let ((mean, spread), count) = (moments(samples), samples.len());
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
        let Estimate { mean, margin } = Estimate::of(&[1.0, 2.0, 3.0, 6.0]);
        assert!(mean == 3.0 && (margin.unwrap() - 3.437).abs() < 1e-3, "{margin:?}");
    }
}
