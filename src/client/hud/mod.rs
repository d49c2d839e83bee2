//! What is drawn flat over a match. Sizes are in points of a window 720 points high.

mod help;
mod hits;
mod kill_feed;
mod network;
mod notices;
mod objectives;
mod panes;
mod radar;
mod reticle;
mod scores;
mod status;
mod tags;
mod timings;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::players::LocalPlayer;
use super::state::{FramePhase, HudHidden, Showing, UiPhase};

pub fn plugin(app: &mut App) {
    let no_menu = |showing: Showing| !showing.has_menu();
    let no_inspector = |showing: Showing| !showing.is_inspecting();
    let battle = (
        hits::draw,
        reticle::draw,
        objectives::draw,
        status::draw,
        radar::draw,
        scores::draw,
        kill_feed::draw,
        help::draw,
    );
    let over_the_match = (tags::draw, battle.chain().run_if(no_inspector), network::draw);
    let hud = (panes::draw_borders, over_the_match.chain().run_if(no_menu), notices::draw, timings::draw);
    app.register_required_components::<LocalPlayer, reticle::HitMarks>()
        .register_required_components::<LocalPlayer, hits::HitWords>()
        .init_resource::<kill_feed::KillFeed>()
        .add_systems(Update, kill_feed::update.in_set(FramePhase::Scene))
        .add_systems(
            EguiPrimaryContextPass,
            hud.chain().in_set(UiPhase::Hud).run_if(not(resource_exists::<HudHidden>)),
        );
}
