//! An engine's note, made as it plays: exhaust pulses that quicken with the throttle, and the rattle of tracks.

use super::synth::{Hiss, Muffler, RATE, Tone};

/// It takes about this many seconds to follow a change.
const LAG: f32 = 0.12;

/// What an engine is asked to sound like.
#[derive(Clone, Copy, Default)]
pub struct Running {
    /// Pulses a second when it idles.
    pub idle: f32,
    /// From 0 to 1.
    pub throttle: f32,
    pub speed: f32,
    /// Left and right.
    pub gains: [f32; 2],
}

#[derive(Default)]
pub struct Engine {
    pub wanted: Running,
    now: Running,
    stroke: f32,
    exhaust: [Muffler; 2],
    links: Tone,
    rattle: Hiss,
}

impl Engine {
    pub fn is_silent(&self) -> bool {
        self.now.gains.iter().chain(&self.wanted.gains).all(|&gain| gain < 1e-4)
    }

    pub fn next(&mut self) -> [f32; 2] {
        let now = &mut self.now;
        let wanted = self.wanted;
        let [left, right] = &mut now.gains;
        let levels = [
            (&mut now.idle, wanted.idle),
            (&mut now.throttle, wanted.throttle),
            (&mut now.speed, wanted.speed),
            (left, wanted.gains[0]),
            (right, wanted.gains[1]),
        ];
        for (level, wanted) in levels {
            *level += (wanted - *level) / (LAG * RATE as f32);
        }

        // Two pulses to a turn, one a little weaker, which gives the note its growl.
        self.stroke = (self.stroke + now.idle * (1.0 + now.throttle * 0.7 + now.speed * 0.9) / RATE as f32) % 2.0;
        let pulse = (0.5 - self.stroke.fract()) * if self.stroke < 1.0 { 2.0 } else { 1.4 };
        let note =
            self.exhaust.iter_mut().fold(pulse, |sample, muffler| muffler.next(sample, 260.0 + 520.0 * now.throttle));
        let clatter = self.rattle.next(2400.0) * self.links.next(5.0 + now.speed * 14.0).max(0.0).powi(4) * now.speed;
        now.gains.map(|gain| (note * (0.55 + 0.45 * now.throttle) + clatter * 0.45) * gain)
    }
}
