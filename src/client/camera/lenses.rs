//! The engine's cameras. The main one fills the window and carries the HUD. On a split screen it sees
//! nothing, and each pane has a camera under it.

use bevy::camera::Viewport;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::cluster::ClusterConfig;
use bevy::prelude::*;
use bevy::window::PrimaryWindow;

use super::Rig;
use crate::client::panes::{MOST_PANES, Panes};
use crate::client::settings::Preset;

/// Where each pane is seen from.
#[derive(Resource)]
pub struct Eyes(pub Vec<Transform>);

impl Default for Eyes {
    fn default() -> Self {
        Self(vec![Transform::default()])
    }
}

impl Eyes {
    pub fn nearest(&self, point: Vec3) -> &Transform {
        let distance = |eye: &Transform| eye.translation.distance_squared(point);
        self.0.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(&Transform::IDENTITY)
    }

    pub fn distance(&self, point: Vec3) -> f32 {
        self.nearest(point).translation.distance(point)
    }
}

/// Its pane. The main camera has none.
#[derive(Component)]
pub struct Lens(Option<usize>);

fn camera(pane: Option<usize>) -> impl Bundle {
    let camera = Camera { order: pane.unwrap_or(MOST_PANES) as isize, is_active: pane.is_none(), ..default() };
    // Colours are chosen as they should appear, so no film curve is laid over them.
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
    rig: Res<Rig>,
    panes: Res<Panes>,
    preset: Res<Preset>,
    window: Single<&Window, With<PrimaryWindow>>,
    mut eyes: ResMut<Eyes>,
    mut cameras: Query<(&Lens, Settable)>,
) {
    let rigs: Vec<&Rig> = [&*rig].into_iter().chain(panes.rigs()).collect();
    eyes.0 = rigs.iter().map(|rig| rig.eye).collect();
    // The HUD goes to the first camera that there is, so these come later.
    if panes.is_split() && cameras.iter().len() == 1 {
        (0..MOST_PANES).for_each(|pane| {
            commands.spawn(camera(Some(pane)));
        });
    }
    let pixels = window.physical_size().as_vec2();
    for (&Lens(pane), (mut camera, mut transform, mut projection, mut msaa, mut layers)) in &mut cameras {
        let (area, rig) = (panes.area(pane.unwrap_or(0)), rigs.get(pane.unwrap_or(0)));
        let (corner, end) = ((area.min * pixels).as_uvec2(), (area.max * pixels).as_uvec2());
        camera.is_active = pane.is_none() || (panes.is_split() && rig.is_some() && corner.cmplt(end).all());
        camera.viewport = pane.filter(|_| camera.is_active).map(|_| Viewport {
            physical_position: corner,
            physical_size: end - corner,
            ..default()
        });
        let is_blind = pane.is_none() && panes.is_split();
        camera.clear_color =
            if is_blind || pane > Some(0) { ClearColorConfig::None } else { ClearColorConfig::Default };
        layers.set_if_neq(if is_blind { RenderLayers::none() } else { RenderLayers::default() });
        msaa.set_if_neq(if *preset == Preset::High { Msaa::Sample4 } else { Msaa::Off });
        if let (Some(rig), Projection::Perspective(lens)) = (rig, &mut *projection) {
            (*transform, *lens) = (rig.eye, rig.lens(lens.aspect_ratio));
        }
    }
}
