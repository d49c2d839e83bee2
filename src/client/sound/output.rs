//! The mixer as one endless stream, which a sound device pulls on its own thread.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use rodio::{ChannelCount, SampleRate, Source};

use super::mixer::Mixer;
use super::synth::RATE;
use crate::sync::lock;

#[derive(Clone, Default)]
pub struct Output {
    mixer: Arc<Mutex<Mixer>>,
    is_heard: Arc<AtomicBool>,
}

impl Output {
    pub fn mixer(&self) -> MutexGuard<'_, Mixer> {
        lock(&self.mixer)
    }

    pub fn stream(&self) -> Stream {
        Stream { output: self.clone(), samples: Vec::new() }
    }

    /// Whether any of it has been played since this was last asked.
    pub fn was_heard(&self) -> bool {
        self.is_heard.swap(false, Ordering::Relaxed)
    }
}

pub struct Stream {
    output: Output,
    /// What is left of the latest block, last first.
    samples: Vec<f32>,
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.samples.is_empty() {
            self.output.is_heard.store(true, Ordering::Relaxed);
            self.samples.extend(self.output.mixer().next_block().as_flattened().iter().rev());
        }
        self.samples.pop()
    }
}

impl Source for Stream {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { NonZero::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        const { NonZero::new(RATE).unwrap() }
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
