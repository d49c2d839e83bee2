//! The mixer as one endless stream, which the engine plays on its own thread.

use std::num::NonZero;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use bevy::audio::{ChannelCount, SampleRate, Source};
use bevy::prelude::*;

use super::mixer::Mixer;
use super::synth::RATE;
use crate::sync::lock;

#[derive(Asset, TypePath, Clone, Default)]
pub struct Output(Arc<Mutex<Mixer>>);

impl Output {
    pub fn mixer(&self) -> MutexGuard<'_, Mixer> {
        lock(&self.0)
    }
}

pub struct Stream {
    output: Output,
    /// What is left of the latest block, last first.
    samples: Vec<f32>,
}

impl Decodable for Output {
    type Decoder = Stream;

    fn decoder(&self) -> Stream {
        Stream { output: self.clone(), samples: Vec::new() }
    }
}

impl Iterator for Stream {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.samples.is_empty() {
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
