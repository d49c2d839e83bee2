//! Keeping the window and the graphics preset as the settings say.

use bevy::light::cluster::GlobalClusterSettings;
use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::window::{PresentMode, PrimaryWindow, WindowMode};

use crate::client::settings::{Preset, Settings};
use crate::client::state::FramePhase;

pub fn plugin(app: &mut App) {
    app.insert_resource(Preset::Medium)
        .add_systems(Startup, disable_light_clustering.run_if(resource_exists::<GlobalClusterSettings>))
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

/// The sun is the only light, so there is nothing for the graphics card to sort into clusters.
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
