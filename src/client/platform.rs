//! Whether a window can open here. The engine panics when one cannot, so this looks first.

use std::panic::{self, AssertUnwindSafe};

use bevy::app::PluginGroupBuilder;
use bevy::prelude::*;

use crate::content::Diagnostic;

/// Why the game cannot open, if it cannot.
pub fn obstacle() -> Option<Diagnostic> {
    if !has_display() {
        return Some(Diagnostic::new("there is no display").with_help("`bjs run MATCH` plays without a window"));
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let has_none = bevy::tasks::block_on(instance.request_adapter(&default())).is_err();
    has_none.then(|| Diagnostic::new("there is no graphics adapter").with_help(driver_advice()))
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
