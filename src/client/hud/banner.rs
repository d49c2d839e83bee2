//! A line of large words on a dark band, which springs up and fades away.

use bevy_egui::egui::{Align2, Color32, Mesh, Pos2, Rect, vec2};

use crate::client::settings::Settings;
use crate::client::ui::theme::bold;
use crate::client::ui::{Canvas, Icon};

/// It takes this many seconds to spring to its size, and this many to fade.
const SPRING_TIME: f32 = 0.16;
const FADE_TIME: f32 = 0.3;

pub struct Banner {
    pub icon: Option<Icon>,
    pub text: String,
    pub colour: Color32,
    pub size: f32,
}

/// How large it is, and how opaque.
#[derive(Clone, Copy)]
pub struct Pop {
    pub scale: f32,
    pub opacity: f32,
}

impl Pop {
    pub const STILL: Self = Self { scale: 1.0, opacity: 1.0 };
}

/// For something that is shown for `life` seconds.
pub fn pop(age: f32, life: f32, settings: &Settings) -> Pop {
    // In steps, as each size of a font is drawn anew.
    let spring = ((1.0 - age / SPRING_TIME).max(0.0) * 4.0).round() / 4.0;
    let scale = if settings.reduce_motion { 1.0 } else { 1.0 + spring * 0.4 };
    Pop { scale, opacity: ((life - age) / FADE_TIME).clamp(0.0, 1.0) }
}

/// Dark in the middle, and clear at its left and right ends.
pub fn band(canvas: &Canvas, area: Rect, opacity: f32) {
    let dark = Color32::from_rgb(10, 14, 24).gamma_multiply(0.94 * opacity);
    let mut mesh = Mesh::default();
    for (share, colour) in [(0.0, Color32::TRANSPARENT), (0.22, dark), (0.78, dark), (1.0, Color32::TRANSPARENT)] {
        mesh.colored_vertex(area.lerp_inside(vec2(share, 0.0)), colour);
        mesh.colored_vertex(area.lerp_inside(vec2(share, 1.0)), colour);
    }
    for first in 0..6 {
        mesh.add_triangle(first, first + 1, first + 2);
    }
    canvas.painter.add(mesh);
}

impl Banner {
    pub fn draw(self, canvas: &Canvas, middle: Pos2, Pop { scale, opacity }: Pop) {
        let size = self.size * scale;
        let colour = self.colour.gamma_multiply(opacity);
        let width = canvas.painter.layout_no_wrap(self.text.clone(), bold(size), colour).size().x;
        let icon_width = if self.icon.is_some() { size * 1.6 } else { 0.0 };
        band(canvas, Rect::from_center_size(middle, vec2((width + icon_width) * 1.45 + 30.0, size * 1.55)), opacity);
        let left = middle - vec2((width + icon_width) / 2.0, 0.0);
        if let Some(icon) = self.icon {
            icon.draw(&canvas.painter, left + vec2(size * 0.6, 0.0), size * 0.9, colour);
        }
        canvas.label(left + vec2(icon_width, 0.0), Align2::LEFT_CENTER, self.text, bold(size), colour);
    }
}
