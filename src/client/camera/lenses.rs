//! The engine's cameras. The main one fills the window and carries the HUD. On a split screen it sees
//! nothing, and each pane has a camera under it.

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{Hdr, Viewport};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::cluster::ClusterConfig;
use bevy::post_process::bloom::{Bloom, BloomCompositeMode, BloomPrefilter};
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use crate::client::players::{LocalPlayer, MOST_PLAYERS, Pane, Rig};
use crate::client::settings::Preset;

/// Where each pane is seen from.
#[derive(Resource)]
pub struct CameraPoses(pub Vec<Transform>);

impl Default for CameraPoses {
    fn default() -> Self {
        Self(vec![Transform::default()])
    }
}

impl CameraPoses {
    pub fn nearest(&self, point: Vec3) -> &Transform {
        let distance = |eye: &Transform| eye.translation.distance_squared(point);
        self.0.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(&Transform::IDENTITY)
    }

    pub fn distance(&self, point: Vec3) -> f32 {
        self.nearest(point).translation.distance(point)
    }
}

/// Its player's number. The main camera has none.
#[derive(Component)]
pub struct Lens(Option<usize>);

fn camera(pane: Option<usize>) -> impl Bundle {
    let camera = Camera { order: pane.unwrap_or(MOST_PLAYERS) as isize, is_active: pane.is_none(), ..default() };
    // Until `grade` says otherwise, colours appear just as they were chosen.
    let look = (Tonemapping::None, DebandDither::Disabled, ClusterConfig::Single);
    (Lens(pane), camera, Camera3d::default(), look, RenderLayers::default())
}

pub fn spawn(mut commands: Commands) {
    commands.spawn(camera(None));
}

type Settable = (
    &'static mut Camera,
    &'static mut Transform,
    &'static mut Projection,
    &'static mut Msaa,
    &'static mut RenderLayers,
);

pub fn follow_rigs(
    mut commands: Commands,
    players: Query<(&LocalPlayer, &Pane, &Rig)>,
    preset: Res<Preset>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut poses: ResMut<CameraPoses>,
    mut cameras: Query<(&Lens, Settable)>,
) {
    poses.0 = players.iter().map(|(.., rig)| rig.eye).collect();
    let is_split = poses.0.len() > 1;
    // The HUD goes to the first camera that there is, so these come later.
    if is_split && cameras.iter().len() == 1 {
        for number in 0..MOST_PLAYERS {
            commands.spawn(camera(Some(number)));
        }
    }
    for (&Lens(number), (mut camera, mut transform, mut projection, mut msaa, mut layers)) in &mut cameras {
        let player = players.iter().find(|(player, ..)| player.number == number.unwrap_or(0));
        if number.is_some() {
            camera.viewport = player.filter(|_| is_split).and_then(|(_, &pane, _)| viewport(pane, &window));
            camera.is_active = camera.viewport.is_some();
        }
        let is_blind = number.is_none() && is_split;
        camera.clear_color =
            if is_blind || number > Some(0) { ClearColorConfig::None } else { ClearColorConfig::Default };
        layers.set_if_neq(if is_blind { RenderLayers::none() } else { RenderLayers::default() });
        msaa.set_if_neq(if *preset == Preset::High { Msaa::Sample4 } else { Msaa::Off });
        if let (Some((.., rig)), Projection::Perspective(lens)) = (player, &mut *projection) {
            *transform = rig.eye;
            *lens = rig.lens(lens.aspect_ratio);
        }
    }
}

/// At High, what is brighter than white glows, and a curve that leaves other colours alone brings it into range. The
/// main camera does both, once, for all the panes.
pub fn grade(mut commands: Commands, preset: Res<Preset>, cameras: Query<(Entity, &Lens, Has<Hdr>)>) {
    let is_high = *preset == Preset::High;
    for (entity, lens, _) in cameras.iter().filter(|&(.., is_hdr)| is_hdr != is_high) {
        let mut camera = commands.entity(entity);
        if !is_high {
            camera.remove::<(Bloom, Hdr)>().insert((Tonemapping::None, DebandDither::Disabled));
        } else if lens.0.is_some() {
            camera.insert(Hdr);
        } else {
            let prefilter = BloomPrefilter { threshold: 1.15, threshold_softness: 0.25 };
            let bloom = Bloom { intensity: 0.2, prefilter, composite_mode: BloomCompositeMode::Additive, ..default() };
            camera.insert((Hdr, bloom, Tonemapping::KhronosPbrNeutral, DebandDither::Enabled));
        }
    }
}

/// `None` in a window that is too small to have a pixel of it.
fn viewport(Pane(area): Pane, window: &Window) -> Option<Viewport> {
    let pixels = window.physical_size().as_vec2();
    let corner = (area.min * pixels).as_uvec2();
    let end = (area.max * pixels).as_uvec2();
    corner.cmplt(end).all().then(|| Viewport { physical_position: corner, physical_size: end - corner, ..default() })
}
