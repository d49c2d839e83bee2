//! The radar: the map from above, turning with the camera, with boxes and the tanks that are sensed.

use std::f32::consts::TAU;

use bevy::prelude::{Camera3d, Local, Res, Result, Single, Transform, Vec2, Vec3Swizzles, With};
use bevy_egui::egui::{self, Align2, Color32, Pos2, Rect, Shape, TextureHandle, pos2, vec2};

use super::Screen;
use super::theme::{DIM, GLASS, TEXT, bold, rgb};
use crate::client::view::View;
use crate::sim::{direction, heading_of};

const RADIUS: f32 = 84.0;

/// Metres from the middle of the radar to its rim.
const RANGE: f32 = 62.0;

/// The most pixels along a side of the map's picture.
const LARGEST_PICTURE: f32 = 1024.0;

pub fn draw(view: Res<View>, camera: Single<&Transform, With<Camera3d>>, mut screen: Screen, mut picture: Local<Option<(u32, TextureHandle)>>) -> Result {
    let (canvas, me) = (screen.canvas()?, view.focused());
    let middle = canvas.area.right_bottom() - egui::Vec2::splat(RADIUS + 18.0);
    let turn = Vec2::from_angle(heading_of(camera.forward().xz()));
    let to_screen = |offset: Vec2| egui::Vec2::from((Vec2::new(turn.x, -turn.y).rotate(offset) * RADIUS / RANGE).to_array());
    let place = |point: Vec2| middle + to_screen((point - me.at()).clamp_length_max(RANGE * 0.94));

    picture.take_if(|(generation, _)| *generation != view.generation);
    let (_, texture) = picture.get_or_insert_with(|| (view.generation, canvas.context().load_texture("radar", paint_map(&view), egui::TextureOptions::LINEAR)));
    canvas.painter.circle_filled(middle, RADIUS + 3.0, GLASS);
    let mut disc = egui::Mesh::with_texture(texture.id());
    let spokes = (0..=48).map(|spoke| Vec2::from_angle(spoke as f32 * TAU / 48.0) * RANGE);
    for offset in [Vec2::ZERO].into_iter().chain(spokes) {
        let uv = (me.at() + offset) / pictured(&view) + 0.5;
        disc.vertices.push(egui::epaint::Vertex { pos: middle + to_screen(offset), uv: pos2(uv.x, uv.y), color: Color32::WHITE });
    }
    (1..=48).for_each(|spoke| disc.add_triangle(0, spoke, spoke + 1));
    canvas.painter.add(disc);
    let faint = (1.0, Color32::from_white_alpha(40));
    canvas.painter.circle_stroke(middle, (view.field.rules.senses.radar / RANGE).min(1.0) * RADIUS, faint);
    canvas.painter.circle_stroke(middle, RADIUS + 3.0, (1.5, DIM));
    canvas.text(middle + to_screen(Vec2::NEG_Y * RANGE * 0.9), Align2::CENTER_CENTER, "N", bold(10.0), DIM);

    for bonus in view.now.bonuses.iter().filter(|bonus| bonus.position.xz().distance(me.at()) < RANGE * 0.94) {
        let colour = rgb(view.field.rules.bonuses[usize::from(bonus.kind)].colour.0);
        canvas.painter.rect_filled(Rect::from_center_size(place(bonus.position.xz()), vec2(5.0, 5.0)), 1.0, colour);
    }
    for tank in view.now.tanks.iter().filter(|tank| view.senses(tank)) {
        let (at, ahead) = (place(tank.at()), to_screen(direction(tank.heading())).normalized());
        let arrow: Vec<Pos2> = vec![at + ahead * 7.0, at - ahead * 4.5 - ahead.rot90() * 5.0, at - ahead * 4.5 + ahead.rot90() * 5.0];
        let outline = if tank.id == me.id { TEXT } else { Color32::BLACK };
        canvas.painter.add(Shape::convex_polygon(arrow, rgb(view.seat(tank.id).colour), (1.2, outline)));
    }
    Ok(())
}

/// The metres that the picture covers: the map, and an empty border that repeats beyond it.
fn pictured(view: &View) -> Vec2 {
    view.field.arena.terrain().size() * 1.04
}

fn paint_map(view: &View) -> egui::ColorImage {
    let (arena, size) = (&view.field.arena, pictured(view));
    let pixels = (size * 2.0).min(Vec2::splat(LARGEST_PICTURE)).as_uvec2();
    let colour = |index: u32| {
        let point = ((Vec2::new((index % pixels.x) as f32, (index / pixels.x) as f32) + 0.5) / pixels.as_vec2() - 0.5) * size;
        let Some(ground) = arena.terrain().ground(point) else { return Color32::TRANSPARENT };
        let top = arena.on_ground(point);
        if ground.normal.y < 0.8 || arena.cast(top.with_y(top.y + 250.0), -bevy::math::Vec3::Y, 249.5).is_some() {
            return Color32::from_rgb(0xc3, 0xcb, 0xd9);
        }
        Color32::from_rgb(0x22, 0x30, 0x40).lerp_to_gamma(rgb(arena.surface_at(top, &view.field.rules).colour.0), 0.3)
    };
    egui::ColorImage::new([pixels.x as usize, pixels.y as usize], (0..pixels.x * pixels.y).map(colour).collect())
}
