//! A clip that is playing.

use super::synth::{Clip, Muffler, RATE};

/// The pitch above which nothing near is muffled.
pub const CLEAR: f32 = 12_000.0;

/// One that is stopped dies away over this many frames, so that it does not click.
const RELEASE: u32 = RATE / 25;

pub struct Voice {
    clip: Clip,
    /// In samples of the clip.
    position: f32,
    pitch: f32,
    gains: [f32; 2],
    /// The pitch above which it is muffled.
    brightness: f32,
    muffler: Muffler,
    frames_left: u32,
}

impl Voice {
    pub fn new(clip: Clip, pitch: f32, gains: [f32; 2], brightness: f32) -> Self {
        Self { clip, position: 0.0, pitch, gains, brightness, muffler: Muffler::default(), frames_left: u32::MAX }
    }

    pub fn stop_after(&mut self, seconds: f32) {
        self.frames_left = (seconds * RATE as f32) as u32;
    }

    /// Roughly: every clip dies away.
    pub fn loudness(&self) -> f32 {
        (self.gains[0] + self.gains[1]) * (1.0 - self.position / self.clip.len() as f32).powi(3)
    }

    /// Adds its next frame to `frame`. Says whether it had one.
    pub fn add_to(&mut self, frame: &mut [f32; 2]) -> bool {
        let index = self.position as usize;
        let Some(&[from, to]) = self.clip.get(index..index + 2).filter(|_| self.frames_left > 0) else { return false };
        let release = self.frames_left.min(RELEASE) as f32 / RELEASE as f32;
        let sample = self.muffler.next(from + (to - from) * self.position.fract(), self.brightness) * release;
        self.position += self.pitch;
        self.frames_left -= 1;
        *frame = [frame[0] + sample * self.gains[0], frame[1] + sample * self.gains[1]];
        true
    }
}
