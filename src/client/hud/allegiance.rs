//! Friend or foe, told by shape: a friend is round, and a foe is a diamond.

use bevy_egui::egui::{Color32, Painter, Pos2, Shape, vec2};

use crate::client::players::PlayerView;
use crate::client::ui::theme::{TEXT, rgb};
use crate::sim::TankState;

/// `size` is its radius.
pub fn mark(painter: &Painter, at: Pos2, size: f32, is_foe: bool, colour: Color32) {
    if is_foe {
        let corners = [vec2(0.0, -1.3), vec2(1.1, 0.0), vec2(0.0, 1.3), vec2(-1.1, 0.0)].map(|way| at + way * size);
        painter.add(Shape::convex_polygon(corners.to_vec(), colour, (1.2, Color32::BLACK)));
    } else {
        painter.circle(at, size * 0.9, colour, (1.5, TEXT));
    }
}

/// As the tank in focus sees it.
pub fn mark_tank(painter: &Painter, at: Pos2, size: f32, view: PlayerView, tank: &TankState) {
    mark(painter, at, size, tank.is_enemy_of(view.focused()), rgb(view.seat(tank.id).colour));
}
