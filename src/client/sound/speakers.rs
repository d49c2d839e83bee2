//! What the battle sounds like from where the cameras are.

use std::collections::HashMap;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng};

use super::engine::Running;
use super::mixer::ENGINES;
use super::output::Output;
use super::voice::{CLEAR, Voice};
use super::{Sound, synth};
use crate::client::camera::CameraPoses;
use crate::client::playback::View;
use crate::client::settings::Volumes;
use crate::content::{BonusKind, WeaponKind};
use crate::sim::{Awareness, Cause, Event, FlagChange, PropKind, Rng, TankId, TankState};

/// A sound is half as loud from this far away, in metres. An engine does not carry as far.
const HALF_DISTANCE: f32 = 26.0;

const ENGINE_HALF_DISTANCE: f32 = 13.0;

const ENGINE_GAIN: f32 = 0.3;

/// How fast sounds play in the slow motion of the final kill.
const SLOWED: f32 = 0.55;

#[derive(Resource)]
pub struct Speakers {
    pub(super) output: Output,
    clips: HashMap<Sound, (synth::Clip, f32)>,
    /// The tank that each engine is sounding.
    sounded: [Option<TankId>; ENGINES],
    rng: Rng,
}

impl Default for Speakers {
    fn default() -> Self {
        Self {
            output: Output::default(),
            clips: Sound::ALL.map(|sound| (sound, sound.make())).into(),
            sounded: [None; ENGINES],
            rng: Rng::seed_from_u64(0),
        }
    }
}

/// The left and right gains of a sound at `point`, and the pitch above which distance, or being behind, muffles it.
fn place(listeners: &Transform, point: Vec3, half_distance: f32) -> ([f32; 2], f32) {
    let (way, distance) = (listeners.rotation.inverse() * (point - listeners.translation)).normalize_and_length();
    let gain = 1.0 / (1.0 + (distance / half_distance).powf(1.6));
    let pan = way.x * 0.85;
    (
        [1.0 - pan, 1.0 + pan].map(|share| gain * (share / 2.0).sqrt()),
        CLEAR / (1.0 + distance / 14.0 + way.z.max(0.0) * 3.0) * 1.8,
    )
}

impl Speakers {
    /// Plays a sound that comes from no place.
    pub fn play(&self, sound: Sound, volume: f32) {
        let (clip, gain) = &self.clips[&sound];
        self.output.mixer().play(Voice::new(clip.clone(), 1.0, [gain * volume * 0.7; 2], CLEAR));
    }

    pub(super) fn hear(&mut self, view: &View, listeners: &CameraPoses, volumes: Volumes) {
        for &event in &view.events {
            if let Some((sound, at)) = noise_of(event, view) {
                let (clip, gain) = &self.clips[&sound];
                let (gains, brightness) = place(listeners.nearest(at), at, HALF_DISTANCE);
                let gains = gains.map(|share| share * gain * volumes.of_effects());
                self.output.mixer().play(Voice::new(
                    clip.clone(),
                    self.rng.random_range(0.93..1.07) * if view.is_looking_back { SLOWED } else { 1.0 },
                    gains,
                    brightness,
                ));
            }
            let news = view.players.iter().filter_map(|&player| news_of(event, view.now.tank(player), view));
            for sound in news.filter(|_| !view.is_looking_back) {
                self.play(sound, volumes.of_effects());
            }
        }
        let mut nearest: Vec<&TankState> = view
            .now
            .tanks
            .iter()
            .filter(|tank| tank.is_present() && listeners.distance(tank.position) < ENGINE_HALF_DISTANCE * 6.0)
            .collect();
        nearest.sort_by_key(|tank| listeners.distance(tank.position) as u32);
        nearest.truncate(ENGINES);
        self.sounded = self.sounded.map(|id| id.filter(|&id| nearest.iter().any(|tank| tank.id == id)));
        nearest.retain(|tank| !self.sounded.contains(&Some(tank.id)));
        for (engine, id) in self.output.mixer().engines.iter_mut().zip(&mut self.sounded) {
            *id = id.or_else(|| Some(nearest.pop()?.id));
            engine.wanted =
                id.map(|id| view.now.tank(id)).map_or(Running { gains: [0.0; 2], ..engine.wanted }, |tank| {
                    let class = tank.class(&view.context.rules);
                    let gains = place(listeners.nearest(tank.position), tank.position, ENGINE_HALF_DISTANCE)
                        .0
                        .map(|share| share * ENGINE_GAIN * volumes.of_engines());
                    Running {
                        idle: (1900.0 / class.mass.sqrt()).clamp(20.0, 90.0),
                        throttle: tank.effort,
                        speed: (tank.speed().abs() / class.speed).min(1.5),
                        gains,
                    }
                });
        }
    }
}

/// What an event sounds like, and where.
fn noise_of(event: Event, view: &View) -> Option<(Sound, Vec3)> {
    let rules = &view.context.rules;
    Some(match event {
        Event::Fired { weapon, from, .. } => match rules.weapons[usize::from(weapon)].kind {
            WeaponKind::Shell => (Sound::Cannon, from),
            WeaponKind::Bullet => (Sound::Bullet, from),
            WeaponKind::Rocket => (Sound::Rocket, from),
            WeaponKind::Mine => (Sound::Mine, from),
        },
        Event::Impact { weapon, at, .. } => {
            (if rules.weapons[usize::from(weapon)].splash > 0.0 { Sound::Blast } else { Sound::Dirt }, at)
        }
        Event::Damaged { tank, .. } if view.now.tank(tank).awareness == Awareness::Hidden => return None,
        Event::Damaged { tank, life, .. } => {
            (if life > 0.0 { Sound::Hull } else { Sound::Armour }, view.now.tank(tank).position)
        }
        Event::Died { cause, at, .. } => (if cause == Cause::Fall { Sound::Splash } else { Sound::Wreck }, at),
        Event::Spawned { tank } => (Sound::Spawn, view.now.tank(tank).position),
        Event::PickedUp { tank, .. } if view.players.contains(&tank) => return None,
        Event::PickedUp { kind, at, .. } => (sound_of_bonus(&rules.bonuses[usize::from(kind)]), at),
        Event::Rammed { at } => (Sound::Crash, at),
        Event::Bounced { at, .. } => (Sound::Ricochet, at),
        Event::Broke { kind, at, .. } => (if kind == PropKind::Barrel { Sound::Blast } else { Sound::Crumble }, at),
        Event::Dashed { tank } => (Sound::Dash, view.now.tank(tank).position),
        Event::Assisted { .. } | Event::Flag { .. } => return None,
    })
}

/// By what it gives most of.
fn sound_of_bonus(kind: &BonusKind) -> Sound {
    match kind {
        _ if kind.lasts > 0.0 => Sound::Boost,
        _ if kind.life > kind.armour => Sound::Heal,
        _ if kind.armour > 0.0 => Sound::Plate,
        _ => Sound::Reload,
    }
}

/// What an event means to the player.
fn news_of(event: Event, me: &TankState, view: &View) -> Option<Sound> {
    match event {
        Event::Damaged { tank, by, .. } if by == Some(me.id) && tank != me.id => Some(Sound::Marker),
        Event::Bounced { tank, by, .. } if by == me.id || tank == me.id => Some(Sound::Ricochet),
        Event::PickedUp { tank, kind, .. } if tank == me.id => {
            Some(sound_of_bonus(&view.context.rules.bonuses[usize::from(kind)]))
        }
        Event::Died { tank, .. } if tank == me.id => Some(Sound::BadNews),
        Event::Died { killer, .. } if killer == Some(me.id) => Some(Sound::Kill),
        Event::Assisted { tank, .. } if tank == me.id => Some(Sound::Notice),
        Event::Flag { team, change: FlagChange::Taken | FlagChange::Captured, .. } => {
            Some(if me.team == Some(team) { Sound::BadNews } else { Sound::GoodNews })
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::client::Feed;
    use crate::client::sound::music::{Cue, Track};
    use crate::content::{Overrides, Setup};
    use crate::files::{Library, Source};
    use crate::session::{Options, Session};

    #[test]
    fn a_sound_is_louder_on_its_own_side_and_fainter_and_duller_far_off() {
        let heard = |point| place(&Transform::default(), point, HALF_DISTANCE);
        let right = heard(Vec3::X * 9.0);
        let near = heard(Vec3::NEG_Z * 9.0);
        let far = heard(Vec3::NEG_Z * 90.0);
        let behind = heard(Vec3::Z * 9.0);
        assert!(right.0[1] > right.0[0] * 3.0 && near.0[0] == near.0[1]);
        assert!(far.0[0] < near.0[0] / 4.0 && far.1 < near.1 && behind.1 < near.1);
    }

    #[test]
    fn every_clip_starts_and_ends_in_silence() {
        for sound in Sound::ALL {
            let (clip, _) = sound.make();
            assert!(
                clip[0].abs() < 0.01
                    && clip[clip.len() - 1].abs() < 0.01
                    && clip.iter().all(|sample| sample.abs() <= 1.0),
                "{sound:?}"
            );
        }
    }

    #[test]
    fn an_engine_rises_with_the_throttle() {
        let pulses = |throttle| {
            let mut engine = crate::client::sound::engine::Engine::default();
            engine.wanted = Running { idle: 40.0, throttle, speed: 0.0, gains: [1.0; 2] };
            let samples: Vec<f32> = (0..2 * synth::RATE).map(|_| engine.next()[0]).skip(synth::RATE as usize).collect();
            samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count()
        };
        assert!(
            (39..=41).contains(&pulses(0.0)) && (67..=69).contains(&pulses(1.0)),
            "{} and {}",
            pulses(0.0),
            pulses(1.0)
        );
    }

    /// With `--nocapture`, it prints the figures in `docs/performance.md`.
    #[test]
    fn sixty_four_tanks_firing_over_the_music_at_full_volume_never_clip() {
        let crowd =
            Source::new("crowd.ron", r#"(map: "mini_arena", time_limit: 10, tanks: [(driver: Random, count: 64)])"#);
        let setup = Setup::from_source(crowd, &Overrides::default(), &Library::built_in()).unwrap();
        let mut feed = Feed::from(Session::start(setup, Options::default()).unwrap());
        let mut view = View::new(&feed);
        let mut speakers = Speakers::default();
        let listeners = CameraPoses(vec![Transform::from_xyz(20.0, 6.0, 0.0)]);
        speakers.output.mixer().music.wanted = Cue { track: Some(Track::Fight), volume: 1.0, tension: 1.0 };
        let mut samples = Vec::<f32>::new();
        let mut least_gain = 1f32;
        while !feed.snapshot().is_over() {
            view.events.clear();
            feed.step(&[]).unwrap();
            view.record(&feed);
            view.blend(1.0, crate::sim::DT);
            speakers.hear(
                &view,
                &listeners,
                Volumes { master: 1.0, effects: 1.0, engines: 1.0, menus: 1.0, music: 1.0 },
            );
            while (samples.len() as f64) < feed.snapshot().tick.seconds() * f64::from(2 * synth::RATE) {
                let mut mixer = speakers.output.mixer();
                samples.extend(mixer.next_block().as_flattened());
                least_gain = least_gain.min(mixer.gain);
            }
        }
        let peak = samples.iter().fold(0f32, |peak, sample| peak.max(sample.abs()));
        let mean = (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt();
        let shots: u32 = feed.snapshot().tanks.iter().map(|tank| tank.stats.shots).sum();
        println!(
            "{shots} shots: peak {peak:.3}, RMS {mean:.3}, and the limiter took off {:.1} dB at most",
            -20.0 * least_gain.log10()
        );
        assert!(shots > 300 && mean > 0.05, "it is a loud fight");
        assert!(peak <= 0.901 && samples.iter().all(|sample| sample.is_finite()), "{peak}");
    }
}
