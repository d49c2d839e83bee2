//! Keeping the window and the graphics preset as the settings say.

use bevy::light::cluster::GlobalClusterSettings;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::window::{Monitor, OnMonitor, PresentMode, PrimaryWindow, WindowMode};

use crate::client::settings::{Preset, Settings};
use crate::client::state::{FramePhase, TakingScreenshot};

/// A window that is too large for the screen is given this share of it.
const FITTED: f32 = 0.9;

pub fn plugin(app: &mut App) {
    app.insert_resource(Preset::Medium)
        .add_systems(Startup, disable_light_clustering.run_if(resource_exists::<GlobalClusterSettings>))
        .add_systems(
            Update,
            fit_the_screen.in_set(FramePhase::Devices).run_if(not(resource_exists::<TakingScreenshot>)),
        )
        .add_systems(Update, apply.in_set(FramePhase::Devices).run_if(resource_changed::<Settings>));
}

pub fn window(settings: &Settings) -> Window {
    Window {
        title: "BJS Arena".into(),
        name: Some("bjs-arena".into()),
        resolution: (1280, 720).into(),
        mode: if settings.fullscreen {
            WindowMode::BorderlessFullscreen(MonitorSelection::Current)
        } else {
            WindowMode::Windowed
        },
        present_mode: if settings.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync },
        ..default()
    }
}

/// A display's scale multiplies the window's usual size, which may then be more than the screen has. It is looked at
/// as the window opens, and again if the scale changes.
fn fit_the_screen(
    monitors: Query<&Monitor>,
    window: Single<(&mut Window, Option<&OnMonitor>), With<PrimaryWindow>>,
    mut fitted_at: Local<f32>,
) {
    let (mut window, on) = window.into_inner();
    let Some(monitor) = on.and_then(|on| monitors.get(on.0).ok()).or(monitors.iter().next()) else { return };
    if std::mem::replace(&mut *fitted_at, window.scale_factor()) == window.scale_factor() {
        return;
    }
    let size = window.physical_size().as_vec2();
    let room = (monitor.physical_size().as_vec2() / size).min_element();
    if room > 0.0 && room < 1.0 && window.mode == WindowMode::Windowed {
        let fitted = (size * room * FITTED).as_uvec2();
        window.resolution.set_physical_resolution(fitted.x, fitted.y);
        window.position = WindowPosition::Centered(MonitorSelection::Current);
    }
}

/// The sun is the engine's only light, so there is nothing for the graphics card to sort into clusters.
fn disable_light_clustering(mut clusters: ResMut<GlobalClusterSettings>) {
    clusters.gpu_clustering = None;
}

fn apply(
    settings: Res<Settings>,
    adapter: Option<Res<RenderAdapterInfo>>,
    mut preset: ResMut<Preset>,
    mut shown: Single<&mut Window, With<PrimaryWindow>>,
) {
    let is_software = adapter.is_none_or(|adapter| adapter.device_type == wgpu::DeviceType::Cpu);
    preset.set_if_neq(settings.graphics.unwrap_or(if is_software { Preset::Medium } else { Preset::High }));
    let Window { mode, present_mode, .. } = window(&settings);
    if (shown.mode, shown.present_mode) != (mode, present_mode) {
        shown.mode = mode;
        shown.present_mode = present_mode;
    }
}
