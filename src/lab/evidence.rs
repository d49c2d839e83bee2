//! What a series of differences shows of their mean, however often it is looked at, and whatever their distribution.
//!
//! It is a test by betting (Waudby-Smith and Ramdas, 2024). To rule a mean out, we stake a share of our wealth on each
//! difference being above it. If that were the true mean the game would be fair, and the chance of ever growing rich by
//! a factor would be one over that factor. Stakes are set so that the worst possible difference cannot ruin us, and
//! that is what keeps a rare, large difference that has not shown up yet from being overlooked.

use std::collections::BTreeMap;

/// Each share of its wealth that a bettor risks, and the wealth that it starts with. Noisier series favour the later.
const BETTORS: [(f64, f64); 5] = [(0.99, 0.6), (0.5, 0.2), (0.2, 0.1), (0.08, 0.05), (0.03, 0.05)];

pub struct Evidence {
    /// How often each difference was seen, by its bits. Scores are whole numbers, so there are few.
    counts: BTreeMap<u64, u32>,
    /// The largest that a difference can be, either way.
    swing: f64,
    error_rate: f64,
}

impl Evidence {
    pub fn new(swing: f64, error_rate: f64) -> Self {
        Self { counts: BTreeMap::new(), swing, error_rate }
    }

    pub fn add(&mut self, difference: f64) {
        *self.counts.entry(difference.to_bits()).or_default() += 1;
        self.swing = self.swing.max(difference.abs());
    }

    fn seen(&self) -> impl Iterator<Item = (f64, f64)> {
        self.counts.iter().map(|(&bits, &count)| (f64::from_bits(bits), f64::from(count)))
    }

    pub fn mean(&self) -> f64 {
        self.seen().map(|(difference, count)| difference * count).sum::<f64>()
            / self.seen().map(|(_, count)| count).sum::<f64>().max(1.0)
    }

    pub fn is_above(&self, mean: f64) -> bool {
        self.rules_out(mean, 1.0)
    }

    pub fn is_below(&self, mean: f64) -> bool {
        self.rules_out(-mean, -1.0)
    }

    /// Whether the differences times `sign` are known to average more than `mean`.
    fn rules_out(&self, mean: f64, sign: f64) -> bool {
        let worst_loss = self.swing + mean;
        let wealth = |&(share, start): &(f64, f64)| {
            let growth =
                |(difference, count): (f64, f64)| count * (share * (sign * difference - mean) / worst_loss).ln_1p();
            start * self.seen().map(growth).sum::<f64>().exp()
        };
        // Half of the error rate goes to each side.
        worst_loss <= 0.0 || BETTORS.iter().map(wealth).sum::<f64>() >= 2.0 / self.error_rate
    }

    /// The means that are not ruled out.
    pub fn interval(&self) -> [f64; 2] {
        [1.0, -1.0].map(|sign| {
            let mut out = -self.swing;
            let mut within = sign * self.mean();
            for _ in 0..40 {
                let middle = (out + within) / 2.0;
                if self.rules_out(middle, sign) {
                    out = middle;
                } else {
                    within = middle;
                }
            }
            sign * within
        })
    }
}
