//! Timing the phases of a tick, for the benchmarks. A match that is not timed pays nothing for it.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use bevy_ecs::prelude::*;

use crate::sim::Phase;
use crate::sync::lock;

/// When the last phase ended, and each phase's total.
type Laps = (Instant, [Duration; Phase::ALL.len()]);

pub struct Stopwatch(Arc<Mutex<Laps>>);

impl Stopwatch {
    pub fn attach(schedule: &mut Schedule) -> Self {
        let laps = Arc::new(Mutex::new((Instant::now(), [Duration::ZERO; Phase::ALL.len()])));
        let lap = |ended: Option<usize>| {
            let laps = laps.clone();
            move || {
                let (last, totals) = &mut *lock(&laps);
                let began = std::mem::replace(last, Instant::now());
                ended.into_iter().for_each(|phase| totals[phase] += *last - began);
            }
        };
        schedule.add_systems(lap(None).before(Phase::ALL[0]));
        for (index, phase) in Phase::ALL.into_iter().enumerate() {
            let after = lap(Some(index)).after(phase);
            schedule.add_systems(Phase::ALL.get(index + 1).into_iter().fold(after, |lap, &next| lap.before(next)));
        }
        Self(laps)
    }

    /// The time spent in `phase` so far.
    pub fn total(&self, phase: Phase) -> Duration {
        lock(&self.0).1[phase as usize]
    }
}
