//! The radar: the map from above, turning with the camera, with walls that break, boxes and the tanks that are sensed.

use std::f32::consts::TAU;
use std::sync::Arc;

use bevy::prelude::{Local, Res, Result, Vec2, Vec3, Vec3Swizzles};
use bevy::tasks::{AsyncComputeTaskPool, Task, block_on};
use bevy_egui::egui::{self, Align2, Color32, Pos2, Rect, Shape, TextureHandle, pos2, vec2};

use super::allegiance;
use super::panes::{HudPane, HudPanes};
use crate::chart::Chart;
use crate::client::playback::View;
use crate::client::playback::palette::{self, STORM};
use crate::client::state::TakingScreenshot;
use crate::client::ui::Canvas;
use crate::client::ui::theme::{ACCENT, BAD, DIM, GLASS, TEXT, bold, rgb};
use crate::sim::{Arena, MarkKind, PropKind, direction, heading_of};

pub fn radius(canvas: &Canvas) -> f32 {
    if canvas.is_small() { 52.0 } else { 84.0 }
}

/// Metres from the middle of the radar to its rim.
const RANGE: f32 = 62.0;

/// The most pixels along a side of the map's picture.
const LARGEST_PICTURE: f32 = 1024.0;

pub struct MapPicture {
    of: Arc<Arena>,
    painting: Option<Task<(egui::ColorImage, Vec2)>>,
    /// With the metres that it covers. Its border is empty, and repeats beyond it.
    done: Option<(TextureHandle, Vec2)>,
}

pub fn draw(
    view: Res<View>,
    screenshot: Option<Res<TakingScreenshot>>,
    mut panes: HudPanes,
    mut picture: Local<Option<MapPicture>>,
) -> Result {
    picture.take_if(|picture| !Arc::ptr_eq(&picture.of, &view.context.arena));
    let picture = picture.get_or_insert_with(|| paint_map(&view));
    for pane in panes.on_a_tank()? {
        if let Some(task) = picture.painting.take_if(|task| task.is_finished() || screenshot.is_some()) {
            let (image, span) = block_on(task);
            picture.done =
                Some((pane.canvas.context().load_texture("radar", image, egui::TextureOptions::LINEAR), span));
        }
        draw_pane(pane, picture);
    }
    Ok(())
}

fn draw_pane(HudPane { canvas, view, rig, .. }: HudPane, picture: &MapPicture) {
    let me = view.focused();
    let radius = radius(&canvas);
    let middle = canvas.free.right_bottom() - egui::Vec2::splat(radius + 18.0);
    let turn = Vec2::from_angle(heading_of(rig.eye.forward().xz()));
    let to_screen =
        |offset: Vec2| egui::Vec2::from((Vec2::new(turn.x, -turn.y).rotate(offset) * radius / RANGE).to_array());
    let place = |point: Vec2| middle + to_screen((point - me.at()).clamp_length_max(RANGE * 0.94));

    canvas.painter.circle_filled(middle, radius + 3.0, GLASS);
    if let Some((texture, span)) = &picture.done {
        let mut disc = egui::Mesh::with_texture(texture.id());
        let spokes = (0..=48).map(|spoke| Vec2::from_angle(spoke as f32 * TAU / 48.0) * RANGE);
        for offset in [Vec2::ZERO].into_iter().chain(spokes) {
            let uv = (me.at() + offset) / *span + 0.5;
            disc.vertices.push(egui::epaint::Vertex {
                pos: middle + to_screen(offset),
                uv: pos2(uv.x, uv.y),
                color: Color32::WHITE,
            });
        }
        for spoke in 1..=48 {
            disc.add_triangle(0, spoke, spoke + 1);
        }
        canvas.painter.add(disc);
    }
    let faint = (1.0, Color32::from_white_alpha(40));
    canvas.painter.circle_stroke(middle, (view.context.rules.senses.radar / RANGE).min(1.0) * radius, faint);
    canvas.painter.circle_stroke(middle, radius + 3.0, (1.5, DIM));
    canvas.text(middle + to_screen(Vec2::NEG_Y * RANGE * 0.9), Align2::CENTER_CENTER, "N", bold(10.0), DIM);

    let is_on_the_disc = |point: Vec2| point.distance(me.at()) < RANGE * 0.94;
    for prop in view.now.props.iter().filter(|prop| is_on_the_disc(prop.position.xz())) {
        let at = prop.position.xz();
        let along = (prop.rotation * Vec3::X * prop.half.x).xz();
        match prop.kind {
            PropKind::Wall => {
                canvas.painter.line_segment([place(at - along), place(at + along)], (2.0, ACCENT.gamma_multiply(0.7)));
            }
            PropKind::Barrel => {
                canvas.painter.circle_filled(place(at), 1.5, BAD);
            }
            PropKind::Crate | PropKind::Wreck => {}
        }
    }
    if let Some(zone) = view.now.objectives.zone() {
        canvas.painter.circle_stroke(
            place(zone.middle.xz()),
            zone.radius * radius / RANGE,
            (2.0, rgb(view.zone_colour(&zone))),
        );
    }
    for mark in &view.now.board.marks {
        let Some(at) = view.now.place_of(mark) else { continue };
        if mark.kind != MarkKind::Avoid || is_on_the_disc(at) {
            let size = if is_on_the_disc(at) { mark.radius * radius / RANGE } else { 0.0 };
            canvas.painter.circle_stroke(place(at), size.clamp(6.5, radius), (2.0, rgb(palette::of_mark(mark.kind))));
        }
    }
    for bonus in view.now.bonuses.iter().filter(|bonus| is_on_the_disc(bonus.position.xz())) {
        let colour = rgb(view.context.rules.bonuses[usize::from(bonus.kind)].colour.0);
        canvas.painter.rect_filled(Rect::from_center_size(place(bonus.position.xz()), vec2(5.0, 5.0)), 1.0, colour);
    }
    if let Some(storm) = view.now.objectives.storm() {
        let rim: Vec<Vec2> =
            (0..=64).map(|side| storm.eye + Vec2::from_angle(side as f32 * TAU / 64.0) * storm.radius).collect();
        for piece in rim.windows(2).filter(|piece| piece.iter().all(|point| point.distance(me.at()) < RANGE * 0.94)) {
            canvas.painter.line_segment([place(piece[0]), place(piece[1])], (2.5, rgb(STORM)));
        }
    }
    for (flag, team) in view.now.objectives.flags().zip(&view.teams) {
        let foot = place(flag.position.xz()) + vec2(0.0, 4.0);
        canvas.painter.line_segment([foot, foot - vec2(0.0, 14.0)], (1.5, TEXT));
        canvas.painter.add(Shape::convex_polygon(
            vec![foot - vec2(0.0, 14.0), foot + vec2(11.0, -10.0), foot - vec2(0.0, 6.0)],
            rgb(team.colour),
            (1.0, TEXT),
        ));
    }
    // A tank beyond the rim is shown on it, unless there are enough to hide it.
    let is_crowded = view.seats.len() > 16;
    for tank in
        view.now.tanks.iter().filter(|tank| (!is_crowded || tank.at().distance(me.at()) < RANGE) && view.senses(tank))
    {
        let at = place(tank.at());
        let ahead = to_screen(direction(tank.heading())).normalized();
        if tank.id == me.id {
            let arrow: Vec<Pos2> =
                vec![at + ahead * 8.0, at - ahead * 5.0 - ahead.rot90() * 5.5, at - ahead * 5.0 + ahead.rot90() * 5.5];
            canvas.painter.add(Shape::convex_polygon(arrow, rgb(view.seat(tank.id).colour), (1.5, TEXT)));
        } else {
            allegiance::mark_tank(&canvas.painter, at, 4.5, view, tank);
        }
    }
}

/// The map with the light taken out of it, so that what is marked on it stands out.
fn paint_map(view: &View) -> MapPicture {
    let context = view.context.clone();
    let map = view.map.clone();
    let longest = (view.span() * 2.0).min(LARGEST_PICTURE) as u32;
    let painting = AsyncComputeTaskPool::get().spawn(async move {
        let chart = Chart::new(&context.arena, &context.rules, &map, longest);
        let pixels = chart.pixels.iter().map(|pixel| {
            if pixel.is_land {
                Color32::from_rgb(0x22, 0x30, 0x40).lerp_to_gamma(rgb(pixel.colour), 0.5)
            } else {
                Color32::TRANSPARENT
            }
        });
        (egui::ColorImage::new(chart.size.as_usizevec2().to_array(), pixels.collect()), chart.span)
    });
    MapPicture { of: view.context.arena.clone(), painting: Some(painting), done: None }
}
