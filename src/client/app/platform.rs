//! Whether a window can open here. The engine panics when one cannot, so this looks first.

use std::panic::{self, AssertUnwindSafe};

use bevy::app::{PluginGroupBuilder, TerminalCtrlCHandlerPlugin};
use bevy::core_pipeline::Core3d;
use bevy::ecs::schedule::{ScheduleLabel, SingleThreadedExecutor};
use bevy::gilrs::GilrsPlugin;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::settings::WgpuSettings;
use bevy::render::sync_world::SyncWorldPlugin;
use bevy::render::{Render, RenderApp, RenderPlugin};
use bevy::winit::WinitPlugin;
use bevy_egui::EguiPrimaryContextPass;

use crate::files::Diagnostic;

/// Says why the window cannot open, if it cannot.
pub fn check_graphics() -> Result<(), Diagnostic> {
    if !has_display() {
        return Err(Diagnostic::new("there is no display").with_help("`bjs run MATCH` plays without a window"));
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    match bevy::tasks::block_on(instance.request_adapter(&default())) {
        Ok(_) => Ok(()),
        Err(_) => Err(Diagnostic::new("there is no graphics adapter").with_help(driver_advice())),
    }
}

fn driver_advice() -> &'static str {
    match std::env::consts::OS {
        "windows" => "install the latest driver from your graphics card's maker: the game needs DirectX 12 or Vulkan",
        "macos" => "the game needs a Mac that has Metal",
        _ => "install your graphics card's Vulkan driver, or `mesa-vulkan-drivers` to draw without one",
    }
}

#[cfg(target_os = "linux")]
pub fn has_display() -> bool {
    let set = |name| std::env::var_os(name).filter(|value| !value.is_empty());
    match set("WAYLAND_DISPLAY") {
        Some(socket) => std::path::Path::new(&set("XDG_RUNTIME_DIR").unwrap_or_default()).join(socket).exists(),
        None => set("WAYLAND_SOCKET").is_some() || x11rb::connect(None).is_ok(),
    }
}

#[cfg(not(target_os = "linux"))]
pub fn has_display() -> bool {
    true
}

/// Starts the engine. What is left to fail is a driver or a missing system library, which it reports by panicking.
pub fn start_engine(plugins: PluginGroupBuilder) -> Result<App, Diagnostic> {
    let usual_report = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let started = panic::catch_unwind(AssertUnwindSafe(|| {
        let mut app = App::new();
        app.add_plugins(plugins);
        app
    }));
    panic::set_hook(usual_report);
    started.map_err(|cause| {
        let cause = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref::<&str>().copied());
        match cause.unwrap_or("the engine did not start") {
            cause if cause.contains("RequestDeviceError") => {
                Diagnostic::new("the window cannot open: the graphics driver would not start")
                    .with_help(driver_advice())
            }
            cause => Diagnostic::new(format!("the window cannot open: {cause}")),
        }
    })
}

/// The whole engine, but for the window, the graphics card and gamepads.
pub fn windowless_engine() -> PluginGroupBuilder {
    let no_adapter = WgpuSettings { backends: None, ..default() };
    DefaultPlugins
        .set(RenderPlugin { render_creation: no_adapter.into(), ..default() })
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<WinitPlugin>()
        .disable::<GilrsPlugin>()
        .disable::<LogPlugin>()
        // The renderer adds this only if it finds an adapter, and the engine cannot despawn a mesh without it.
        .add(SyncWorldPlugin)
}

/// A frame has hundreds of systems that do little each. Handing those out among threads costs more than running them.
pub fn run_systems_in_turn(app: &mut App) {
    let in_turn = |schedule: &mut Schedule| {
        schedule.set_executor(SingleThreadedExecutor::new());
    };
    for label in [First.intern(), PreUpdate.intern(), Update.intern(), PostUpdate.intern(), Last.intern()] {
        app.edit_schedule(label, in_turn);
    }
    app.edit_schedule(EguiPrimaryContextPass, in_turn);
    // On macOS the renderer must be able to hand one of its systems to the main thread.
    if !cfg!(target_os = "macos")
        && let Some(renderer) = app.get_sub_app_mut(RenderApp)
    {
        renderer.edit_schedule(Render, in_turn).edit_schedule(Core3d, in_turn);
    }
}
