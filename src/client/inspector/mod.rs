//! The inspector: one bot's brain as it thinks, with the means to stop time and to stage a situation.
//!
//! It holds only a tank's id and the names of its breakpoints, so it survives a reload. While it is
//! closed, none of its systems run and nothing is read from any script.

mod diagram;
mod layers;
mod panel;
mod state;
mod tabs;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

pub use diagram::show as show_diagram;
pub use state::Inspector;
pub use tabs::show as show_tabs;

use super::state::{FramePhase, Inspecting, Overlay, ShowRoutes, UiPhase};

pub fn plugin(app: &mut App) {
    let in_world = (state::gather, layers::draw).chain().run_if(in_state(Inspecting));
    let routes = layers::draw_routes.run_if(|routes: Res<ShowRoutes>| routes.0);
    let alone = (panel::click_world, panel::draw).chain().run_if(in_state(Overlay::Inspector));
    let flat = (layers::label.run_if(in_state(Inspecting)), alone).chain();
    app.init_resource::<state::Inspector>()
        .add_systems(Startup, layers::set_up)
        .add_systems(OnEnter(Inspecting), state::open)
        .add_systems(OnExit(Inspecting), state::close)
        .add_systems(Update, (in_world, routes).in_set(FramePhase::Scene))
        .add_systems(EguiPrimaryContextPass, flat.in_set(UiPhase::Panels));
}
