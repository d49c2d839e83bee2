//! Playing a piece, a step at a time. The tension brings its parts in and quickens it.

use super::instruments::Instrument;
use super::score::{FIGHT, MENU, Piece};
use super::synth::{Clip, RATE};
use super::voice::{CLEAR, Voice};

/// It takes about this many seconds to follow a change of tension, and of volume.
const TENSION_LAG: f32 = 2.0;
const VOLUME_LAG: f32 = 0.25;

/// A part fades in over this much tension.
const ENTRY: f32 = 0.08;

/// It is turned down to this before another piece begins.
const SILENT: f32 = 0.01;

/// The delay of its echo in frames, and how much of each comes back.
const ECHO: usize = RATE as usize * 3 / 10;
const ECHO_GAIN: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Track {
    Menu,
    Fight,
}

/// What is asked of the music.
#[derive(Clone, Copy, Default)]
pub struct Cue {
    pub track: Option<Track>,
    pub volume: f32,
    /// From 0 to 1.
    pub tension: f32,
}

pub struct Music {
    pub wanted: Cue,
    now: Cue,
    /// By instrument.
    clips: [Clip; Instrument::ALL.len()],
    voices: Vec<Voice>,
    step: usize,
    seconds_to_step: f32,
    echoes: Vec<[f32; 2]>,
    frames: usize,
}

impl Default for Music {
    fn default() -> Self {
        Self {
            wanted: Cue::default(),
            now: Cue::default(),
            clips: Instrument::ALL.map(Instrument::make),
            voices: Vec::new(),
            step: 0,
            seconds_to_step: 0.0,
            echoes: vec![[0.0; 2]; ECHO],
            frames: 0,
        }
    }
}

impl Music {
    pub fn add_to(&mut self, block: &mut [[f32; 2]]) {
        let seconds = block.len() as f32 / RATE as f32;
        self.follow_cue(seconds);
        let Some(track) = self.now.track else { return };
        self.seconds_to_step -= seconds;
        if self.seconds_to_step <= 0.0 {
            self.play_step(if track == Track::Menu { &MENU } else { &FIGHT });
        }
        for frame in block {
            let [left, right] = self.echoes[self.frames % ECHO];
            // Each echo comes from the other side.
            let mut sum = [right * ECHO_GAIN, left * ECHO_GAIN];
            self.voices.retain_mut(|voice| voice.add_to(&mut sum));
            self.echoes[self.frames % ECHO] = sum;
            self.frames += 1;
            *frame = [frame[0] + sum[0] * self.now.volume, frame[1] + sum[1] * self.now.volume];
        }
    }

    fn follow_cue(&mut self, seconds: f32) {
        let is_changing = self.now.track != self.wanted.track;
        if is_changing && self.now.volume < SILENT {
            self.now = self.wanted;
            self.voices.clear();
            self.echoes.fill([0.0; 2]);
            self.step = 0;
            self.seconds_to_step = 0.0;
        } else if is_changing {
            self.now.volume -= self.now.volume * seconds / (VOLUME_LAG / 3.0);
        } else {
            self.now.volume += (self.wanted.volume - self.now.volume) * seconds / VOLUME_LAG;
            self.now.tension += (self.wanted.tension - self.now.tension) * seconds / TENSION_LAG;
        }
    }

    fn play_step(&mut self, piece: &Piece) {
        let tension = self.now.tension;
        let step_time = 15.0 / (piece.tempo[0] + (piece.tempo[1] - piece.tempo[0]) * tension);
        for part in piece.parts {
            let entered = ((tension - part.from_tension) / ENTRY + 1.0).min(1.0);
            for note in piece.notes(part, self.step).into_iter().filter(|_| entered > 0.0) {
                let up = note.semitones.map_or(0, |semitones| semitones - part.instrument.pitch());
                let gain = part.gain * note.strength * entered;
                let gains = [1.0 - part.pan, 1.0 + part.pan].map(|share| gain * (share / 2.0).sqrt());
                let mut voice =
                    Voice::new(self.clips[part.instrument as usize].clone(), (up as f32 / 12.0).exp2(), gains, CLEAR);
                if part.instrument.is_blown() {
                    voice.stop_after(note.steps as f32 * step_time);
                }
                self.voices.push(voice);
            }
        }
        self.step += 1;
        self.seconds_to_step += step_time;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The peak and the root of the mean square of the next 30 seconds.
    fn measure(music: &mut Music, wanted: Cue) -> (f32, f32) {
        music.wanted = wanted;
        let mut frames = vec![[0.0; 2]; 34 * RATE as usize];
        for block in frames.chunks_mut(128) {
            music.add_to(block);
        }
        let samples = frames[4 * RATE as usize..].as_flattened();
        let peak = samples.iter().fold(0f32, |peak, sample| peak.max(sample.abs()));
        (peak, (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt())
    }

    /// With `--nocapture`, it prints the figures in `docs/performance.md`.
    #[test]
    fn the_music_rises_with_the_tension_never_reaches_the_limiter_and_is_silent_at_no_volume() {
        let mut music = Music::default();
        let cues = [(Track::Menu, 0.0), (Track::Fight, 0.0), (Track::Fight, 0.5), (Track::Fight, 1.0)];
        let levels = cues.map(|(track, tension)| measure(&mut music, Cue { track: Some(track), volume: 1.0, tension }));
        for (cue, (peak, mean)) in cues.into_iter().zip(levels) {
            println!("{cue:?}: peak {peak:.3}, RMS {mean:.3}");
            assert!(peak < 0.9 && mean > 0.03, "{cue:?}");
        }
        assert!(levels[1].1 < levels[2].1 && levels[2].1 * 1.2 < levels[3].1, "{levels:?}");
        assert!(measure(&mut music, Cue { track: Some(Track::Fight), volume: 0.0, tension: 1.0 }).0 < 1e-4);
    }
}
