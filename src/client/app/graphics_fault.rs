//! When the graphics device is lost, the window closes as if it were asked to: the replay is ended, and guests are told.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::Sender;
use std::sync::{Arc, OnceLock};

use bevy::ecs::schedule::ScheduleLabel;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::render::renderer::RenderDevice;
use bevy::render::view::{ExtractedWindows, WindowSurfaces};

use crate::client::Game;
use crate::client::playback::Network;
use crate::client::state::{FramePhase, Showing};
use crate::files::Diagnostic;
use crate::net::HostCommand;

/// For tests: the device is destroyed once the match that is shown reaches the tick that this names.
const LOSE_AT: &str = "BJS_LOSE_GRAPHICS_AT";

#[derive(Resource)]
struct Watch {
    /// `None` once one has been sent.
    failures: Option<Sender<Diagnostic>>,
    /// What became of the device.
    cause: Arc<OnceLock<String>>,
}

#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
struct GuardedRender;

pub fn watch(app: &mut App, failures: Sender<Diagnostic>) {
    let cause = Arc::<OnceLock<String>>::default();
    guard_renderer(app.sub_app_mut(RenderApp), cause.clone());
    app.insert_resource(Watch { failures: Some(failures), cause }).insert_resource(RenderErrorHandler(note));
    app.add_systems(Update, close.before(FramePhase::Devices));
    if let Some(tick) = std::env::var(LOSE_AT).ok().and_then(|tick| tick.parse::<u32>().ok()) {
        let is_due = move |game: Res<Game>, showing: Showing| {
            !showing.screen().is_a_menu() && game.feed.snapshot().tick.0 >= tick
        };
        app.add_systems(Update, (|device: Res<RenderDevice>| device.wgpu_device().destroy()).run_if(is_due));
    }
}

/// A device that is lost in the middle of a frame makes the renderer panic, and then abort as it lets its surface go.
fn guard_renderer(renderer: &mut SubApp, cause: Arc<OnceLock<String>>) {
    let Some(render) = renderer.update_schedule.replace(GuardedRender.intern()) else { return };
    renderer.add_systems(GuardedRender, move |world: &mut World| {
        if cause.get().is_none() && catch_unwind(AssertUnwindSafe(|| world.run_schedule(render))).is_err() {
            cause.get_or_init(|| "has failed".to_owned());
        }
        if cause.get().is_some() {
            std::mem::forget(world.remove_resource::<WindowSurfaces>());
            world.init_resource::<WindowSurfaces>();
            // A frame that was cut short leaves its window's texture here.
            std::mem::forget(world.remove_resource::<ExtractedWindows>());
            world.init_resource::<ExtractedWindows>();
        }
    });
}

fn note(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    world.resource::<Watch>().cause.get_or_init(|| match error.ty {
        ErrorType::OutOfMemory => "has run out of memory".to_owned(),
        ErrorType::DeviceLost => "was lost".to_owned(),
        _ => format!("has failed ({})", error.description),
    });
    RenderErrorPolicy::StopRendering
}

fn close(mut watch: ResMut<Watch>, network: Res<Network>, mut exit: MessageWriter<AppExit>) {
    let Some(cause) = watch.cause.get().cloned() else { return };
    if let Some(failures) = watch.failures.take() {
        network.command(HostCommand::Announce("The host's graphics have failed, so this game is closing.".into()));
        let fault = Diagnostic::new(format!("the graphics device {cause}, so the window has closed"));
        let help = "`bjs replay` shows the match so far; if this happens again, update your graphics driver";
        let _ = failures.send(fault.with_help(help));
        exit.write(AppExit::Success);
    }
}
