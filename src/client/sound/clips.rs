//! Every sound that is played whole.

use super::instruments::brass;
use super::synth::{Clip, Hiss, Tone, chime, clip, decay, ring};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sound {
    Cannon,
    Bullet,
    Rocket,
    Mine,
    Blast,
    Wreck,
    Splash,
    Dirt,
    /// A hit that armour takes, and one that reaches the hull.
    Armour,
    Hull,
    Ricochet,
    Crumble,
    Dash,
    Crash,
    /// Boxes of life, armour and ammo, and a capsule.
    Heal,
    Plate,
    Reload,
    Boost,
    Spawn,
    /// News for the player, which comes from no place.
    Marker,
    Kill,
    Heartbeat,
    GoodNews,
    BadNews,
    Notice,
    Alarm,
    Count,
    Go,
    Gong,
    Victory,
    Defeat,
    MenuMove,
    MenuAccept,
    MenuBack,
}

/// A thump that drops in pitch, under a roar that grows dull.
fn boom(seconds: f32, thump_hertz: f32, roar_hertz: f32) -> Clip {
    let mut thump = Tone::default();
    let mut roar = Hiss::default();
    let mut crack = Hiss::default();
    clip(seconds, |time| {
        let body = thump.next(thump_hertz * (1.0 + 2.5 * decay(time, 0.03))) * decay(time, seconds / 6.0);
        let noise = roar.next(roar_hertz * (0.08 + decay(time, seconds / 8.0))) * decay(time, seconds / 4.5);
        // Overdriven, as anything this loud is.
        ((body + noise * 2.2 + crack.next(7000.0) * decay(time, 0.012)) * 1.5).tanh()
    })
}

fn clang(seconds: f32, hertz: f32, grit: f32) -> Clip {
    let mut hiss = Hiss::default();
    clip(seconds, |time| ring(time, hertz, seconds / 4.0) + hiss.next(hertz * 6.0) * grit * decay(time, seconds / 9.0))
}

/// Metal that is struck at each of these seconds and pitches, and rings for `seconds`.
fn strikes(strikes: &[(f32, f32)], seconds: f32) -> Clip {
    let last = strikes.last().map_or(0.0, |&(start, _)| start);
    clip(last + seconds * 4.0 + 0.05, |time| {
        strikes
            .iter()
            .filter(|&&(start, _)| time >= start)
            .map(|&(start, hertz)| ring(time - start, hertz, seconds))
            .sum()
    })
}

/// Chords on brass: when each starts, how long it lasts, and its semitones from the A above middle C.
fn fanfare(chords: &[(f32, f32, &[i8])]) -> Clip {
    let end = chords.last().map_or(0.0, |&(start, length, _)| start + length);
    clip(end, |time| {
        let Some(&(start, length, notes)) = chords.iter().rfind(|&&(start, ..)| time >= start) else { return 0.0 };
        let age = time - start;
        let sound: f32 = notes.iter().map(|&semitones| brass(age, 440.0 * (f32::from(semitones) / 12.0).exp2())).sum();
        sound * ((length - age) / (length * 0.3)).clamp(0.0, 1.0)
    })
}

impl Sound {
    pub const ALL: [Self; 34] = {
        use Sound::*;
        [
            Cannon, Bullet, Rocket, Mine, Blast, Wreck, Splash, Dirt, Armour, Hull, Ricochet, Crumble, Dash, Crash,
            Heal, Plate, Reload, Boost, Spawn, Marker, Kill, Heartbeat, GoodNews, BadNews, Notice, Alarm, Count, Go,
            Gong, Victory, Defeat, MenuMove, MenuAccept, MenuBack,
        ]
    };

    /// Its clip, and how loud that is from close by.
    pub fn make(self) -> (Clip, f32) {
        let mut hiss = Hiss::default();
        let mut tone = Tone::default();
        match self {
            Self::Cannon => (boom(0.8, 62.0, 2600.0), 0.55),
            Self::Bullet => (boom(0.13, 150.0, 4200.0), 0.26),
            Self::Rocket => (
                clip(1.0, |time| {
                    hiss.next(700.0 + 2600.0 * time) * (time / 0.04).min(1.0) * decay(time, 0.3)
                        + tone.next(90.0) * decay(time, 0.05) * 0.6
                }),
                0.45,
            ),
            Self::Mine => (
                clip(0.4, |time| ring(time, 210.0, 0.05) + if time > 0.22 { tone.next(1320.0) * 0.3 } else { 0.0 }),
                0.25,
            ),
            Self::Blast => (boom(1.1, 46.0, 1500.0), 0.55),
            Self::Wreck => (boom(2.2, 34.0, 1100.0), 0.8),
            Self::Splash => (
                clip(1.1, |time| {
                    hiss.next(900.0 + 3000.0 * decay(time, 0.25)) * (time / 0.06).min(1.0) * decay(time, 0.28)
                }),
                0.5,
            ),
            Self::Dirt => (clip(0.09, |time| hiss.next(1400.0) * decay(time, 0.018)), 0.12),
            Self::Armour => (clang(0.45, 1150.0, 0.8), 0.24),
            Self::Hull => (clang(0.32, 190.0, 3.0), 0.38),
            Self::Ricochet => (
                clip(0.5, |time| {
                    ring(time, 1700.0, 0.03) + tone.next(700.0 + 2300.0 * decay(time, 0.2)) * decay(time, 0.14)
                }),
                0.3,
            ),
            Self::Crumble => (
                clip(0.7, |time| {
                    hiss.next(400.0 + 1800.0 * decay(time, 0.1)) * decay(time, 0.16) * (1.0 + 0.6 * tone.next(23.0))
                }),
                0.4,
            ),
            Self::Dash => (
                clip(0.45, |time| {
                    (hiss.next(500.0 + 5000.0 * time) + tone.next(70.0 + 200.0 * time))
                        * (time / 0.05).min(1.0)
                        * decay(time, 0.14)
                }),
                0.3,
            ),
            Self::Crash => (clang(0.6, 105.0, 4.0), 0.5),
            Self::Heal => (chime(&[3, 10, 19], 0.09), 0.3),
            Self::Plate => (strikes(&[(0.0, 520.0), (0.11, 780.0)], 0.13), 0.3),
            Self::Reload => (strikes(&[(0.0, 240.0), (0.07, 410.0), (0.19, 300.0)], 0.016), 0.36),
            Self::Boost => (chime(&[0, 4, 7, 12, 16], 0.055), 0.3),
            Self::Spawn => {
                (clip(0.55, |time| tone.next(260.0 + 1500.0 * time) * (time / 0.3).min(1.0) * decay(time, 0.2)), 0.14)
            }
            Self::Marker => (chime(&[24], 0.014), 0.16),
            Self::Kill => (
                clip(0.9, |time| {
                    tone.next(55.0 + 160.0 * decay(time, 0.04)) * decay(time, 0.14) * 1.4
                        + ring(time, 1175.0, 0.22)
                        + if time > 0.09 { ring(time - 0.09, 1760.0, 0.25) } else { 0.0 }
                }),
                0.5,
            ),
            Self::Heartbeat => (
                clip(0.5, |time| {
                    let (age, strength) = if time < 0.2 { (time, 1.0) } else { (time - 0.2, 0.7) };
                    // Overdriven, so that small speakers have something of it to play.
                    (tone.next(58.0 + 50.0 * decay(age, 0.03)) * 2.5).tanh()
                        * (age / 0.006).min(1.0)
                        * decay(age, 0.045)
                        * strength
                }),
                0.5,
            ),
            Self::Notice => (chime(&[5, 12], 0.06), 0.16),
            Self::Alarm => (fanfare(&[(0.0, 0.16, &[5, 11]), (0.22, 0.16, &[5, 11]), (0.44, 0.3, &[5, 11])]), 0.26),
            Self::Count => (fanfare(&[(0.0, 0.18, &[-7, 0])]), 0.26),
            Self::Go => (fanfare(&[(0.0, 0.7, &[-7, 0, 5, 12])]), 0.36),
            Self::Gong => (clip(2.2, |time| ring(time, 98.0, 0.9) + ring(time, 147.5, 0.6) * 0.6), 0.5),
            Self::Victory => (
                fanfare(&[
                    (0.0, 0.13, &[-9, -4]),
                    (0.16, 0.13, &[-4, 0]),
                    (0.32, 0.13, &[0, 3]),
                    (0.48, 0.42, &[-4, 3, 8]),
                    (0.96, 0.2, &[-11, 1, 5]),
                    (1.2, 0.2, &[-9, 3, 7]),
                    (1.44, 1.1, &[-16, 0, 3, 8]),
                ]),
                0.7,
            ),
            Self::Defeat => {
                (fanfare(&[(0.0, 0.4, &[-14, -2]), (0.45, 0.4, &[-12, -8, -5]), (0.9, 1.3, &[-19, -12, -4])]), 0.5)
            }
            Self::GoodNews => (chime(&[3, 7, 10, 15], 0.1), 0.3),
            Self::BadNews => (chime(&[-2, -6, -9], 0.15), 0.3),
            Self::MenuMove => (chime(&[10], 0.015), 0.1),
            Self::MenuAccept => (chime(&[10, 17], 0.04), 0.18),
            Self::MenuBack => (chime(&[5, -2], 0.04), 0.15),
        }
    }
}
