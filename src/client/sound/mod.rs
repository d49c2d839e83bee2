//! Sound. All of it is synthesised, placed round the camera, and mixed here.

mod clips;
mod device;
mod engine;
mod mixer;
mod output;
mod synth;

use std::collections::HashMap;

use bevy::prelude::*;
use rand::{RngExt, SeedableRng};

pub use clips::Sound;

use super::FramePhase;
use super::camera::Eyes;
use super::game::Game;
use super::photo::Sitting;
use super::settings::{Settings, Volumes};
use super::view::View;
use crate::content::WeaponKind;
use crate::sim::{Cause, Event, FlagNews, Rng, TankId, TankState};
use engine::Running;
use mixer::{ENGINES, Voice};
use output::Output;

/// A sound is half as loud from this far away, in metres. An engine does not carry as far.
const HALF_DISTANCE: f32 = 26.0;
const ENGINE_HALF_DISTANCE: f32 = 13.0;
const ENGINE_GAIN: f32 = 0.3;

/// The pitch above which nothing near is muffled.
const CLEAR: f32 = 12_000.0;

/// The battle behind a menu is this loud.
const BACKGROUND: f32 = 0.3;

pub fn plugin(app: &mut App) {
    app.init_resource::<Speakers>().add_systems(Startup, start.run_if(not(resource_exists::<Sitting>)));
    app.add_systems(Update, sound_the_battle.in_set(FramePhase::Scene).run_if(not(resource_exists::<Sitting>)));
}

#[derive(Resource)]
pub struct Speakers {
    output: Output,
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
fn place(ears: &Transform, point: Vec3, half_distance: f32) -> ([f32; 2], f32) {
    let (way, distance) = (ears.rotation.inverse() * (point - ears.translation)).normalize_and_length();
    let (gain, pan) = (1.0 / (1.0 + (distance / half_distance).powf(1.6)), way.x * 0.85);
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

    fn hear(&mut self, view: &View, ears: &Eyes, volumes: Volumes) {
        for &event in &view.events {
            if let Some((sound, at)) = noise_of(event, view) {
                let ((clip, gain), (gains, brightness)) =
                    (&self.clips[&sound], place(ears.nearest(at), at, HALF_DISTANCE));
                let gains = gains.map(|share| share * gain * volumes.of_effects());
                self.output.mixer().play(Voice::new(
                    clip.clone(),
                    self.rng.random_range(0.93..1.07),
                    gains,
                    brightness,
                ));
            }
            let news = view.players.iter().filter_map(|&player| news_of(event, view.now.tank(player)));
            news.for_each(|sound| self.play(sound, volumes.of_effects()));
        }
        let mut nearest: Vec<&TankState> = view
            .now
            .tanks
            .iter()
            .filter(|tank| tank.alive() && ears.distance(tank.position) < ENGINE_HALF_DISTANCE * 6.0)
            .collect();
        nearest.sort_by_key(|tank| ears.distance(tank.position) as u32);
        nearest.truncate(ENGINES);
        self.sounded = self.sounded.map(|id| id.filter(|&id| nearest.iter().any(|tank| tank.id == id)));
        nearest.retain(|tank| !self.sounded.contains(&Some(tank.id)));
        for (engine, id) in self.output.mixer().engines.iter_mut().zip(&mut self.sounded) {
            *id = id.or_else(|| Some(nearest.pop()?.id));
            engine.wanted =
                id.map(|id| view.now.tank(id)).map_or(Running { gains: [0.0; 2], ..engine.wanted }, |tank| {
                    let class = tank.class(&view.field.rules);
                    let gains = place(ears.nearest(tank.position), tank.position, ENGINE_HALF_DISTANCE)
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
    let rules = &view.field.rules;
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
        Event::Damaged { tank, life, .. } => {
            (if life > 0.0 { Sound::Hull } else { Sound::Armour }, view.now.tank(tank).position)
        }
        Event::Died { cause, at, .. } => (if cause == Cause::Fall { Sound::Splash } else { Sound::Wreck }, at),
        Event::Spawned { tank } => (Sound::Spawn, view.now.tank(tank).position),
        Event::PickedUp { kind, at, .. } => {
            (if rules.bonuses[usize::from(kind)].lasts > 0.0 { Sound::Boost } else { Sound::Pickup }, at)
        }
        Event::Rammed { at } => (Sound::Crash, at),
        Event::Flag { .. } => return None,
    })
}

/// What an event means to the player.
fn news_of(event: Event, me: &TankState) -> Option<Sound> {
    match event {
        Event::Damaged { tank, by, .. } if by == Some(me.id) && tank != me.id => Some(Sound::Marker),
        Event::Died { killer, .. } if killer == Some(me.id) => Some(Sound::GoodNews),
        Event::Flag { team, news: FlagNews::Taken | FlagNews::Captured, .. } => {
            Some(if me.team == Some(team) { Sound::BadNews } else { Sound::GoodNews })
        }
        _ => None,
    }
}

/// The sound plays for as long as this lasts.
#[derive(Resource)]
struct Playing {
    _alive: std::sync::mpsc::Sender<()>,
}

fn start(mut commands: Commands, speakers: Res<Speakers>) {
    commands.insert_resource(Playing { _alive: device::play(speakers.output.clone()) });
}

fn sound_the_battle(
    view: Res<View>,
    game: Res<Game>,
    settings: Res<Settings>,
    ears: Res<Eyes>,
    mut speakers: ResMut<Speakers>,
) {
    let level = match () {
        () if game.backdrop => BACKGROUND,
        () if game.paused || game.frozen => 0.0,
        () => 1.0,
    };
    let engines = if view.now.over { 0.0 } else { settings.volumes.engines };
    speakers.hear(&view, &ears, Volumes { master: settings.volumes.master * level, engines, ..settings.volumes });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Library, Overrides, Setup, Source};
    use crate::session::{Options, Session};

    #[test]
    fn a_sound_is_louder_on_its_own_side_and_fainter_and_duller_far_off() {
        let heard = |point| place(&Transform::default(), point, HALF_DISTANCE);
        let (right, near, far, behind) =
            (heard(Vec3::X * 9.0), heard(Vec3::NEG_Z * 9.0), heard(Vec3::NEG_Z * 90.0), heard(Vec3::Z * 9.0));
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
            let mut engine = engine::Engine::default();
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
    fn sixty_four_tanks_firing_at_full_volume_never_clip() {
        let crowd =
            Source::new("crowd.ron", r#"(map: "mini_arena", time_limit: 10, tanks: [(driver: Random, count: 64)])"#);
        let setup = Setup::from_source(crowd, &Overrides::default(), &Library::built_in()).unwrap();
        let mut feed = crate::client::Feed::from(Session::start(setup, Options::default()).unwrap());
        let (mut view, mut speakers, ears) =
            (View::new(&feed), Speakers::default(), Eyes(vec![Transform::from_xyz(20.0, 6.0, 0.0)]));
        let (mut samples, mut least_gain) = (Vec::<f32>::new(), 1f32);
        while !feed.snapshot().over {
            view.events.clear();
            feed.step(Default::default()).unwrap();
            view.record(&feed);
            view.blend(1.0, crate::sim::DT);
            speakers.hear(&view, &ears, Volumes { master: 1.0, effects: 1.0, engines: 1.0, menus: 1.0 });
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
