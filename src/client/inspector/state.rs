//! What the inspector holds, and what opening and closing it do to the match.

use bevy::prelude::*;

use crate::bots::{Insight, Journal};
use crate::client::Game;
use crate::client::playback::View;
use crate::client::players::{FirstPlayer, MainView, Viewpoint};

#[derive(Resource, Default)]
pub struct Inspector {
    /// Of the tank in focus, in this frame.
    pub insight: Insight,
    pub journal: Journal,
    pub layers: Layers,
    pub tab: Tab,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
pub enum Tab {
    #[default]
    Timeline,
    Memory,
    Log,
    Tank,
    Layers,
}

pub struct Layers {
    pub grid: bool,
    pub search: bool,
    pub raw_path: bool,
    pub path: bool,
    pub feelers: bool,
    pub target: bool,
    pub senses: bool,
    pub drawings: bool,
}

impl Default for Layers {
    fn default() -> Self {
        Self {
            grid: false,
            search: false,
            raw_path: false,
            path: true,
            feelers: false,
            target: true,
            senses: true,
            drawings: true,
        }
    }
}

/// Turns to the nearest tank that has a brain to show.
pub fn open(game: Res<Game>, view: Res<View>, mut viewpoint: Single<&mut Viewpoint, With<FirstPlayer>>) {
    let from = view.now.tank(viewpoint.focus);
    let scripted = view.now.tanks.iter().filter(|tank| game.feed.has_brain(tank.id) && !view.is_in_reserve(tank.id));
    if let Some(nearest) =
        scripted.min_by_key(|tank| (tank.id != from.id, tank.position.distance(from.position) as u32))
    {
        viewpoint.focus = nearest.id;
    }
}

pub fn close(view: Res<View>, mut game: ResMut<Game>, mut viewpoint: Single<&mut Viewpoint, With<FirstPlayer>>) {
    if let Some(&player) = view.players.first()
        && !view.now.tank(player).is_out()
    {
        viewpoint.focus = player;
    }

    // A replay's timeline can start time again, and a live match has nothing else that can.
    if game.feed.is_live() {
        game.time.frozen = false;
        game.time.speed = 1.0;
    }
    game.time.breakpoints.clear();
}

pub fn gather(game: Res<Game>, view: MainView, mut inspector: ResMut<Inspector>) {
    if game.feed.is_in_background() {
        return;
    }
    let focus = view.get().focus;
    inspector.insight = game.feed.insight(focus).unwrap_or_default();
    inspector.journal = game.feed.journal(focus, Journal::clone).unwrap_or_default();
}
