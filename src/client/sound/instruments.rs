//! What the music is played on. Each is one clip, played faster or slower for each note.

use std::f32::consts::TAU;

use super::synth::{Clip, Hiss, Tone, clip, decay};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrument {
    Kick,
    Snare,
    Hat,
    Bass,
    Pluck,
    Bell,
    Pad,
    Brass,
}

/// A note with its first `count` harmonics. Each is `brightness` times as strong as in a sawtooth, for each step up.
fn harmonics(time: f32, hertz: f32, count: u8, brightness: f32) -> f32 {
    let turn = (time * hertz).fract() * TAU;
    (1..=count)
        .map(|number| (turn * f32::from(number)).sin() * brightness.powi(number.into()) / f32::from(number))
        .sum()
}

/// Its sound `time` seconds into a note.
pub fn brass(time: f32, hertz: f32) -> f32 {
    let brightness = 0.55 + 0.33 * (time / 0.05).min(1.0) * (0.6 + 0.4 * decay(time, 0.3));
    let waver = (time * 5.5 * TAU).sin() * 0.00012 * (time / 0.4).min(1.0);
    (harmonics(time + waver, hertz, 7, brightness) + harmonics(time, hertz * 1.004, 7, brightness))
        * (time / 0.02).min(1.0)
        * decay(time, 1.4)
}

impl Instrument {
    pub const ALL: [Self; 8] =
        [Self::Kick, Self::Snare, Self::Hat, Self::Bass, Self::Pluck, Self::Bell, Self::Pad, Self::Brass];

    /// The pitch of its clip, in semitones from the A above middle C.
    pub fn pitch(self) -> i32 {
        if self == Self::Bass { -24 } else { 0 }
    }

    /// Whether it stops when its note does, rather than ringing on.
    pub fn is_blown(self) -> bool {
        self == Self::Brass
    }

    pub fn make(self) -> Clip {
        let mut tone = Tone::default();
        let mut hiss = Hiss::default();
        let mut low_hiss = Hiss::default();
        match self {
            Self::Kick => clip(0.3, |time| tone.next(48.0 + 110.0 * decay(time, 0.025)) * decay(time, 0.09)),
            Self::Snare => {
                clip(0.22, |time| hiss.next(5500.0) * decay(time, 0.055) + tone.next(185.0) * decay(time, 0.035) * 0.5)
            }
            // Both hisses are of the same noise, so what is left is its top.
            Self::Hat => clip(0.09, |time| (hiss.next(9000.0) - low_hiss.next(4500.0) * 0.7) * decay(time, 0.016)),
            Self::Bass => {
                clip(0.24, |time| harmonics(time, 110.0, 9, 0.5 + 0.42 * decay(time, 0.07)) * decay(time, 0.16))
            }
            Self::Pluck => {
                clip(0.45, |time| harmonics(time, 440.0, 6, 0.3 + 0.6 * decay(time, 0.05)) * decay(time, 0.1))
            }
            Self::Bell => clip(1.8, |time| {
                let turn = time * 440.0 * TAU;
                (turn + (turn * 2.0).sin() * 1.1 * decay(time, 0.2)).sin() * decay(time, 0.45)
            }),
            Self::Pad => clip(1.5, |time| {
                let voices = [438.2, 440.0, 441.9].map(|hertz| harmonics(time, hertz, 4, 0.6));
                voices.iter().sum::<f32>() * (time / 1.5 * TAU / 2.0).sin()
            }),
            Self::Brass => clip(1.5, |time| brass(time, 440.0)),
        }
    }
}
