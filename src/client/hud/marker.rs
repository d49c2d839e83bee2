//! Pointing the way to a place.

use bevy::prelude::{Vec3, Vec3Swizzles};
use bevy_egui::egui::{Align2, Color32, vec2};

use crate::client::players::PlayerView;
use crate::client::ui::Canvas;
use crate::client::ui::theme::TEXT;

/// A label on a place, held at the side of the window while the place is out of view. Each has its own
/// `row`, so that two in one place can both be read.
pub fn marker(canvas: &Canvas, view: PlayerView, point: Vec3, label: &str, colour: Color32, row: usize) {
    let within = canvas.area.shrink2(vec2(280.0, 170.0).min(canvas.area.size() * 0.4));
    let behind = || if canvas.is_to_the_right(point) { within.right_center() } else { within.left_center() };
    let metres = format!("  {:.0} m", point.xz().distance(view.focused().at()));
    let at = canvas.project(point + Vec3::Y * 6.5);
    let is_aside = at.is_none_or(|at| !canvas.area.x_range().contains(at.x));
    let (left, right) = match (is_aside, canvas.is_to_the_right(point)) {
        (false, _) => ("", ""),
        (true, false) => ("←  ", ""),
        (true, true) => ("", "  →"),
    };
    let ink = colour.lerp_to_gamma(TEXT, 0.3);
    let runs = [(left, ink), (label, ink), (metres.as_str(), TEXT), (right, ink)];
    let at = at.map_or_else(behind, |at| within.clamp(at)) + vec2(0.0, row as f32 * 24.0);
    canvas.pill(at, Align2::CENTER_BOTTOM, &runs, 11.5);
}
