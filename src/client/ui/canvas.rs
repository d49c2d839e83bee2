//! Painting on the window, and finding where in it a point of the world is.

use std::sync::Arc;

use bevy::camera::CameraProjection;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, Color32, FontId, Galley, Pos2, Rect, pos2, vec2};

use super::theme;
use crate::client::players::{FirstPlayer, Pane, Rig};
use crate::client::state::Showing;

/// What a replay's timeline takes from the foot of the window.
pub const TIMELINE_HEIGHT: f32 = 66.0;

#[derive(SystemParam)]
pub struct Canvases<'w, 's> {
    contexts: EguiContexts<'w, 's>,
    showing: Showing<'w>,
    first_rig: Single<'w, 's, &'static Rig, With<FirstPlayer>>,
}

pub struct Canvas {
    pub painter: egui::Painter,
    /// A pane, or the whole window.
    pub area: Rect,
    /// What a replay's timeline leaves of it.
    pub free: Rect,
    /// Where the camera is.
    pub eye: Vec3,
    clip_from_world: Mat4,
}

impl Canvases<'_, '_> {
    /// The whole window, as the first player's camera sees it.
    pub fn window(&mut self) -> Result<Canvas> {
        let rig = *self.first_rig;
        self.pane(Pane::WHOLE, rig)
    }

    pub fn pane(&mut self, Pane(pane): Pane, rig: &Rig) -> Result<Canvas> {
        let context = self.contexts.ctx_mut()?;
        let corner = |share: Vec2| context.viewport_rect().lerp_inside(vec2(share.x, share.y));
        let area = Rect::from_min_max(corner(pane.min), corner(pane.max));
        let foot = if self.showing.has_timeline() { TIMELINE_HEIGHT } else { 0.0 };
        Ok(Canvas {
            painter: context.layer_painter(egui::LayerId::background()).with_clip_rect(area),
            area,
            free: area.with_max_y(area.bottom() - foot),
            eye: rig.eye.translation,
            clip_from_world: rig.lens(area.aspect_ratio()).get_clip_from_view() * rig.eye.to_matrix().inverse(),
        })
    }
}

impl Canvas {
    pub fn context(&self) -> &egui::Context {
        self.painter.ctx()
    }

    /// Whether it has too little room for the usual layout, as with a large interface.
    pub fn is_small(&self) -> bool {
        self.area.width() < 820.0
    }

    /// `None` behind the camera. It goes by shares of the window, so it holds at any display scale.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let clip = self.clip_from_world * point.extend(1.0);
        (clip.w > 0.1).then(|| self.area.center() + vec2(clip.x, -clip.y) / clip.w * self.area.size() / 2.0)
    }

    pub fn is_to_the_right(&self, point: Vec3) -> bool {
        (self.clip_from_world * point.extend(1.0)).x > 0.0
    }

    /// The ray from the camera through a point of the window.
    pub fn ray(&self, at: Pos2) -> Option<Ray3d> {
        let share = (at - self.area.center()) / self.area.size() * 2.0;
        let near = self.clip_from_world.inverse().project_point3(Vec3::new(share.x, -share.y, 0.01));
        Some(Ray3d::new(self.eye, Dir3::new(near - self.eye).ok()?))
    }

    /// Text on glass.
    pub fn label(&self, at: Pos2, anchor: Align2, text: impl ToString, font: FontId, colour: Color32) -> Rect {
        self.painter.text(at, anchor, text, font, colour)
    }

    /// Text with an outline, which reads on any background.
    pub fn text(&self, at: Pos2, anchor: Align2, text: impl ToString, font: FontId, colour: Color32) -> Rect {
        let text = self.painter.layout_no_wrap(text.to_string(), font, colour);
        self.outlined(anchor.anchor_size(at, text.size()), text, 1.3, 4, colour)
    }

    /// The same for large letters, about their middle.
    pub fn heavy_text(&self, at: Pos2, text: &str, font: FontId, colour: Color32) {
        let width = font.size / 22.0;
        let text = self.painter.layout_no_wrap(text.to_owned(), font, colour);
        self.outlined(Align2::CENTER_CENTER.anchor_size(at, text.size()), text, width, 12, colour);
    }

    /// The outline is `copies` of the text, `width` points out from it.
    fn outlined(&self, rect: Rect, text: Arc<Galley>, width: f32, copies: u8, colour: Color32) -> Rect {
        let dark = Color32::from_black_alpha(((f32::from(colour.a()) / 255.0).powi(3) * 235.0) as u8);
        for copy in 0..copies {
            let way = egui::Vec2::angled((f32::from(copy) + 0.5) * std::f32::consts::TAU / f32::from(copies));
            self.painter.galley_with_override_text_color(rect.min + way * width, text.clone(), dark);
        }
        self.painter.galley(rect.min, text, colour);
        rect
    }

    /// A line with a dark edge, which shows on any background.
    pub fn edged_line(&self, ends: [Pos2; 2], width: f32, colour: Color32) {
        let beyond = (ends[1] - ends[0]).normalized() * 1.4;
        self.painter
            .line_segment([ends[0] - beyond, ends[1] + beyond], (width + 2.8, Color32::from_black_alpha(colour.a())));
        self.painter.line_segment(ends, (width, colour));
    }

    /// Runs of coloured text on one line of glass. Returns the space that it took.
    pub fn pill(&self, at: Pos2, anchor: Align2, runs: &[(&str, Color32)], size: f32) -> Rect {
        self.wrapped_pill(at, anchor, runs, size, (self.area.width() * 0.52).max(520.0))
    }

    /// The same, on as many lines of this `width` as it takes.
    pub fn wrapped_pill(&self, at: Pos2, anchor: Align2, runs: &[(&str, Color32)], size: f32, width: f32) -> Rect {
        let mut job = egui::text::LayoutJob::default();
        for &(text, colour) in runs.iter() {
            job.append(text, 0.0, egui::TextFormat::simple(theme::plain(size), colour));
        }
        job.wrap.max_width = width;
        let text = self.painter.layout_job(job);
        let padding = vec2(size * 0.65, size * 0.3);
        let rect = anchor.anchor_size(at, text.size() + padding * 2.0);
        self.glass(rect);
        self.painter.galley(rect.min + padding, text, theme::TEXT);
        rect
    }

    pub fn glass(&self, rect: Rect) {
        self.painter.rect_filled(rect, 7.0, theme::GLASS);
    }

    /// A bar that is `share` full.
    pub fn bar(&self, rect: Rect, share: f32, colour: Color32) {
        let round = (rect.height() / 2.0).min(4.0);
        self.painter.rect_filled(rect, round, Color32::from_black_alpha(150));
        if share > 0.0 {
            self.painter.rect_filled(
                Rect::from_min_max(rect.min, pos2(rect.lerp_inside(vec2(share.min(1.0), 0.0)).x, rect.max.y)),
                round,
                colour,
            );
        }
    }

    /// Part of a circle, from one bearing to another, in radians clockwise from the top.
    pub fn arc(&self, middle: Pos2, radius: f32, [from, to]: [f32; 2], stroke: (f32, Color32)) {
        let point = |step: u8| {
            middle + radius * egui::Vec2::angled(from.lerp(to, f32::from(step) / 24.0) - std::f32::consts::FRAC_PI_2)
        };
        self.painter.line((0..=24).map(point).collect(), egui::Stroke::new(stroke.0, stroke.1));
    }
}
