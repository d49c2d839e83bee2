//! What is drawn flat over a match. Sizes are in points of a window 720 points high.

mod allegiance;
mod banner;
mod calls;
mod ceremony;
mod fate;
mod help;
mod hits;
mod kill_feed;
mod marker;
mod mission;
mod network;
mod notices;
mod objectives;
mod panes;
mod radar;
mod reticle;
mod scores;
mod signs;
mod status;
mod tags;
mod timings;
mod vignette;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::playback::{Ceremony, Part};
use super::players::LocalPlayer;
use super::state::{FramePhase, HudHidden, Overlay, Showing, UiPhase};

pub fn plugin(app: &mut App) {
    let no_menu = |showing: Showing| !showing.has_menu();
    let no_tools = |showing: Showing| !showing.has_tools();
    let in_the_fight = |ceremony: Res<Ceremony>, showing: Showing| {
        matches!(ceremony.part, Part::Fight | Part::Finish) || showing.has_tools()
    };
    let before_the_end = |ceremony: Res<Ceremony>| !ceremony.has_left_the_fight();
    let battle = (
        vignette::draw,
        hits::draw,
        hits::draw_pickup,
        reticle::draw,
        status::draw,
        radar::draw,
        scores::draw,
        kill_feed::draw,
        mission::draw_board,
        calls::draw,
        fate::draw,
    );
    // What matters more is drawn later, and so on top.
    let fight = (
        (objectives::draw, mission::draw_marks).chain().run_if(no_tools),
        tags::draw.run_if(not(in_state(Overlay::MapEditor))),
        battle.chain().run_if(no_tools),
    );
    let round_it = (ceremony::draw, help::draw.run_if(before_the_end)).chain().run_if(no_tools);
    let over_the_match = (fight.chain().run_if(in_the_fight), round_it, network::draw);
    let hud = (panes::draw_borders, over_the_match.chain().run_if(no_menu), notices::draw, timings::draw);
    app.register_required_components::<LocalPlayer, reticle::HitMarks>()
        .register_required_components::<LocalPlayer, hits::HitWords>()
        .register_required_components::<LocalPlayer, signs::SignAges>()
        .register_required_components::<LocalPlayer, vignette::EdgeFlash>()
        .register_required_components::<LocalPlayer, hits::PickupWord>()
        .init_resource::<kill_feed::KillFeed>()
        .add_systems(Update, kill_feed::update.in_set(FramePhase::Scene))
        .add_systems(
            EguiPrimaryContextPass,
            hud.chain().in_set(UiPhase::Hud).run_if(not(resource_exists::<HudHidden>)),
        );
}
