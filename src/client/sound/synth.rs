//! The parts that sounds are made of. A clip is a function of time, sampled once at the start.

use std::f32::consts::TAU;
use std::sync::Arc;

use rand::{RngExt, SeedableRng};

use crate::sim::Rng;

/// Samples a second.
pub const RATE: u32 = 44_100;

/// A clip fades in and out over this many seconds, so that it does not click.
const FADE: f32 = 0.002;

/// One channel, with a peak of 1.
pub type Clip = Arc<[f32]>;

pub fn clip(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Clip {
    let times = (0..(seconds * RATE as f32) as u32).map(|index| index as f32 / RATE as f32);
    let samples: Vec<f32> =
        times.map(|time| sample(time) * (time / FADE).min((seconds - time) / (FADE * 20.0)).min(1.0)).collect();
    let peak = samples.iter().fold(f32::EPSILON, |peak, sample| peak.max(sample.abs()));
    samples.into_iter().map(|sample| sample / peak).collect()
}

/// Falls from 1 to about a third in each `seconds`.
pub fn decay(time: f32, seconds: f32) -> f32 {
    (-time / seconds).exp()
}

/// A sine wave whose pitch may glide.
#[derive(Default)]
pub struct Tone(f32);

impl Tone {
    pub fn next(&mut self, hertz: f32) -> f32 {
        self.0 = (self.0 + hertz / RATE as f32).fract();
        (self.0 * TAU).sin()
    }
}

/// Takes the edge off whatever is above a pitch.
#[derive(Clone, Copy, Default)]
pub struct Muffler(f32);

impl Muffler {
    pub fn next(&mut self, sample: f32, hertz: f32) -> f32 {
        self.0 += (sample - self.0) * (TAU * hertz / RATE as f32).min(1.0);
        self.0
    }
}

/// Noise up to a pitch, about as loud whatever the pitch.
pub struct Hiss(Rng, [Muffler; 2]);

impl Default for Hiss {
    fn default() -> Self {
        Self(Rng::seed_from_u64(1), Default::default())
    }
}

impl Hiss {
    pub fn next(&mut self, hertz: f32) -> f32 {
        let white = self.0.random_range(-1.0..1.0);
        self.1.iter_mut().fold(white, |sample, muffler| muffler.next(sample, hertz)) * (6000.0 / hertz).sqrt()
    }
}

/// Struck metal: partials that are not in tune with each other, the higher dying sooner.
pub fn ring(time: f32, hertz: f32, seconds: f32) -> f32 {
    [1.0, 1.59, 2.3, 3.41, 4.7]
        .into_iter()
        .map(|ratio| (time * hertz * ratio * TAU).sin() * decay(time, seconds / ratio) / ratio)
        .sum()
}

/// A little tune: semitones from the A above middle C, `beat` seconds apart.
pub fn chime(notes: &[i8], beat: f32) -> Clip {
    clip(beat * (notes.len() as f32 + 4.0), |time| {
        let note = |(index, &semitones): (usize, &i8)| {
            let age = time - index as f32 * beat;
            let hertz = 440.0 * (f32::from(semitones) / 12.0).exp2();
            let turn = age * hertz * TAU;
            (turn.sin() + 0.3 * (turn * 2.0).sin() + 0.12 * (turn * 3.0).sin())
                * (age / 0.004).clamp(0.0, 1.0)
                * decay(age.max(0.0), beat * 1.3)
        };
        notes.iter().enumerate().map(note).sum()
    })
}
