//! Adds up the sounds that are playing. However many there are, no sample passes [`CEILING`].

use super::engine::Engine;
use super::music::Music;
use super::synth::RATE;
use super::voice::Voice;

/// The most clips at once. A new one takes the place of the quietest.
const MOST_VOICES: usize = 32;

/// The most engines that are heard.
pub const ENGINES: usize = 5;

const CEILING: f32 = 0.9;

/// After a peak has turned the volume down, it comes back over about this many seconds.
const RECOVERY: f32 = 0.4;

/// The mix is made this many frames ahead, so the volume is down before a peak arrives.
const BLOCK: usize = 128;

pub type Block = [[f32; 2]; BLOCK];

pub struct Mixer {
    pub music: Music,
    voices: Vec<Voice>,
    pub engines: [Engine; ENGINES],
    ahead: Block,
    /// What the limiter multiplies by.
    pub gain: f32,
}

impl Default for Mixer {
    fn default() -> Self {
        Self {
            music: Music::default(),
            voices: Vec::with_capacity(MOST_VOICES),
            engines: Default::default(),
            ahead: [[0.0; 2]; BLOCK],
            gain: 1.0,
        }
    }
}

impl Mixer {
    pub fn play(&mut self, voice: Voice) {
        if self.voices.len() < MOST_VOICES {
            return self.voices.push(voice);
        }
        let quietest = self.voices.iter_mut().min_by(|a, b| a.loudness().total_cmp(&b.loudness()));
        if let Some(quietest) = quietest.filter(|quietest| quietest.loudness() < voice.loudness()) {
            *quietest = voice;
        }
    }

    fn mix(&mut self) -> Block {
        let mut block = [[0.0; 2]; BLOCK];
        let add = |frame: &mut [f32; 2], [left, right]: [f32; 2]| *frame = [frame[0] + left, frame[1] + right];
        self.music.add_to(&mut block);
        self.voices.retain_mut(|voice| block.iter_mut().all(|frame| voice.add_to(frame)));
        for engine in self.engines.iter_mut().filter(|engine| !engine.is_silent()) {
            for frame in block.iter_mut() {
                add(frame, engine.next());
            }
        }
        block
    }

    pub fn next_block(&mut self) -> Block {
        let next = self.mix();
        let mut block = std::mem::replace(&mut self.ahead, next);
        let peak = block.iter().chain(&next).flatten().fold(0.0, |peak: f32, sample| peak.max(sample.abs()));
        // Both ends of the glide suit this block's peak, so all of it does.
        let from = self.gain;
        let recovered = self.gain + (1.0 - self.gain) * BLOCK as f32 / (RECOVERY * RATE as f32);
        self.gain = recovered.min(CEILING / peak);
        for (index, frame) in block.iter_mut().enumerate() {
            *frame = frame.map(|sample| sample * (from + (self.gain - from) * index as f32 / BLOCK as f32));
        }
        block
    }
}
