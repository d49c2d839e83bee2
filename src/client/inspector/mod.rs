//! The inspector: one bot's brain as it thinks, with the means to stop time and to stage a situation.
//!
//! It holds only a tank's id and the names of its breakpoints, so it survives a reload. While it is
//! closed, none of its systems run and nothing is read from any script.

mod diagram;
mod layers;
mod panel;
mod tabs;
pub mod time_bar;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::FramePhase;
use super::game::Game;
use super::hud::Hud;
use super::view::View;
use crate::bots::{Insight, Journal};

pub fn plugin(app: &mut App) {
    let open = |inspector: Res<Inspector>| inspector.open;
    let routes = |inspector: Res<Inspector>| inspector.routes;
    app.init_resource::<Inspector>()
        .add_systems(Startup, layers::set_up)
        .add_systems(
            Update,
            ((gather, layers::draw).chain().run_if(open), layers::draw_routes.run_if(routes)).in_set(FramePhase::Scene),
        )
        .add_systems(
            EguiPrimaryContextPass,
            (layers::label, panel::click_world, panel::draw)
                .chain()
                .after(Hud)
                .run_if(open.and_then(super::hud::theme::is_ready)),
        );
}

#[derive(Resource, Default)]
pub struct Inspector {
    pub open: bool,
    /// Whether every bot's path and current state is shown, with the inspector open or not.
    pub routes: bool,
    /// Of the tank in focus, in this frame.
    insight: Insight,
    journal: Journal,
    layers: layers::Layers,
    tab: tabs::Tab,
    /// What came of the last "Edit this bot".
    edit_note: Option<String>,
}

impl Inspector {
    pub fn toggle(&mut self, game: &mut Game, view: &mut View) {
        self.open = !self.open;
        if self.open {
            // The nearest tank that has a brain to show.
            let scripted = view.now.tanks.iter().filter(|tank| game.feed.has_brain(tank.id));
            let nearest = scripted
                .min_by_key(|tank| (tank.id != view.focus, tank.position.distance(view.focused().position) as u32));
            view.focus = nearest.map_or(view.focus, |tank| tank.id);
        } else {
            view.focus = view.player.filter(|&player| !view.now.tank(player).is_out()).unwrap_or(view.focus);
            self.edit_note = None;
            // A replay's timeline can start time again, and a live match has nothing else that can.
            if game.feed.live().is_some() {
                (game.frozen, game.speed) = (false, 1.0);
            }
            game.breakpoints.clear();
        }
    }
}

fn gather(game: Res<Game>, view: Res<View>, mut inspector: ResMut<Inspector>) {
    inspector.insight = game.feed.insight(view.focus).unwrap_or_default();
    inspector.journal = game.feed.journal(view.focus, Journal::clone).unwrap_or_default();
}
