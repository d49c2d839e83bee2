//! Measuring the window. `scripts/benchmark` runs these, and `docs/performance.md` has the figures.

use bevy::prelude::*;

use crate::client::Game;
use crate::client::playback::View;
use crate::client::scene::{Model, Paints, Scenery};
use crate::client::settings::{Preset, Settings};
use crate::client::state::{FramePhase, HudHidden};
use crate::sim::TICK_RATE;

/// Each scene is left this many seconds for its shaders, and then timed for this many.
const WARM_UP: f64 = 6.0;
const TIMED: f64 = 10.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Benchmark {
    /// The frame rate at each preset, beside that of an empty lit scene.
    Frames,
    /// Entities and memory through the whole match, which is played a second to a frame.
    Soak,
}

pub fn settings() -> Settings {
    Settings { vsync: false, graphics: Some(Preset::Low), seen_controls: true, ..Settings::default() }
}

pub(super) fn prepare(app: &mut App, benchmark: Benchmark) {
    match benchmark {
        Benchmark::Frames => app.add_systems(Update, frames.after(FramePhase::Scene)),
        Benchmark::Soak => app.add_systems(Update, soak.in_set(FramePhase::Input)),
    };
}

#[derive(Default)]
struct Timing {
    scene: usize,
    began: f64,
    /// The times of the frames since the warm-up.
    frames: Vec<f64>,
    low_rate: Option<f64>,
}

/// The empty scenes follow Medium, which has no bloom and smooths no edges.
const SCENES: [&str; 5] =
    ["Low", "High", "Medium", "an empty scene in the game's paint", "an empty scene in the engine's standard material"];

fn frames(world: &mut World, mut timing: Local<Timing>) {
    let now = world.resource::<Time<Real>>().elapsed_secs_f64();
    if now - timing.began > WARM_UP {
        timing.frames.push(now);
    }
    let [first, .., last] = timing.frames[..] else { return };
    if last - first < TIMED {
        return;
    }
    let rate = (timing.frames.len() - 1) as f64 / (last - first);
    let low_rate = *timing.low_rate.get_or_insert(rate);
    (world.resource::<Game>().log)(&format!(
        "{:>50}: {rate:5.1} frames a second; Low is {:.2} times that",
        SCENES[timing.scene],
        low_rate / rate
    ));
    *timing = Timing { scene: timing.scene + 1, began: now, frames: Vec::new(), low_rate: Some(low_rate) };
    match timing.scene {
        1 | 2 => world.resource_mut::<Settings>().graphics = Some([Preset::High, Preset::Medium][timing.scene - 1]),
        3 | 4 => empty_scene(world, timing.scene == 4),
        _ => _ = world.write_message(AppExit::Success),
    }
}

/// Level ground to the horizon under the sun, with no shadows, no smoothing of edges, no match and no HUD.
fn empty_scene(world: &mut World, standard: bool) {
    let old: Vec<Entity> = world.query_filtered::<Entity, With<Scenery>>().iter(world).collect();
    for entity in old {
        world.despawn(entity);
    }

    world.resource_mut::<Game>().time.frozen = true;
    world.insert_resource(HudHidden);
    world.spawn((Scenery, DirectionalLight::default(), Transform::default().looking_to(Vec3::NEG_ONE, Vec3::Y)));
    let mut plane = Model::default();
    plane.polygon(
        &[(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)].map(|(x, z)| Vec3::new(x, 0.0, z) * 3000.0),
        Color::WHITE,
    );
    let mesh = Mesh3d(world.add_asset(plane.into_mesh()));
    let paint = world.resource::<Paints>().plain.clone();
    if standard {
        let material = MeshMaterial3d::<StandardMaterial>(world.add_asset(StandardMaterial::default()));
        world.spawn((Scenery, mesh, material));
    } else {
        world.spawn((Scenery, mesh, MeshMaterial3d(paint)));
    }
}

fn soak(
    mut game: ResMut<Game>,
    view: Res<View>,
    entities: Query<Entity>,
    meshes: Res<Assets<Mesh>>,
    mut exit: MessageWriter<AppExit>,
) {
    game.time.frozen = true;
    game.time.steps = TICK_RATE;
    if view.now.tick.0.is_multiple_of(180 * TICK_RATE) || view.now.is_over() {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let memory = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).map_or("unknown", str::trim);
        (game.log)(&format!(
            "{:4.0} min: {} entities, {} meshes, memory {memory}",
            view.now.tick.seconds() / 60.0,
            entities.iter().count(),
            meshes.len()
        ));
    }
    if view.now.is_over() {
        exit.write(AppExit::Success);
    }
}
