//! When the graphics device is lost, the window closes as if it were asked to: the replay is ended, and guests are told.

use std::sync::mpsc::Sender;

use bevy::prelude::*;
use bevy::render::error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy};
use bevy::render::renderer::RenderDevice;

use super::FramePhase;
use super::game::Game;
use super::network::Network;
use crate::content::Diagnostic;
use crate::net::Order;

/// For tests: the device is destroyed once the match that is shown reaches the tick that this names.
const LOSE_AT: &str = "BJS_LOSE_GRAPHICS_AT";

#[derive(Resource)]
struct Watch {
    /// `None` once one has been sent.
    failures: Option<Sender<Diagnostic>>,
    fault: Option<Diagnostic>,
}

pub fn watch(app: &mut App, failures: Sender<Diagnostic>) {
    app.insert_resource(Watch { failures: Some(failures), fault: None }).insert_resource(RenderErrorHandler(note));
    app.add_systems(Update, close.before(FramePhase::Devices));
    if let Some(tick) = std::env::var(LOSE_AT).ok().and_then(|tick| tick.parse::<u32>().ok()) {
        let is_due = move |game: Res<Game>| !game.backdrop && game.feed.snapshot().tick.0 >= tick;
        app.add_systems(Update, (|device: Res<RenderDevice>| device.wgpu_device().destroy()).run_if(is_due));
    }
}

fn note(error: &RenderError, world: &mut World, _: &mut World) -> RenderErrorPolicy {
    let cause = match error.ty {
        ErrorType::OutOfMemory => "the graphics device ran out of memory",
        ErrorType::DeviceLost => "the graphics device was lost",
        _ => "the graphics device failed",
    };
    let fault = Diagnostic::new(format!("{cause}, so the window has closed. {}", error.description));
    let help = "`bjs replay` shows the match so far; if this happens again, update your graphics driver";
    world.resource_mut::<Watch>().fault.get_or_insert(fault.with_help(help));
    RenderErrorPolicy::StopRendering
}

fn close(mut watch: ResMut<Watch>, network: Res<Network>, mut exit: MessageWriter<AppExit>) {
    let Some(fault) = watch.fault.clone() else { return };
    if let Some(failures) = watch.failures.take() {
        network.order(Order::Announce("The host's graphics have failed, so this game is closing.".into()));
        let _ = failures.send(fault);
        exit.write(AppExit::Success);
    }
}
