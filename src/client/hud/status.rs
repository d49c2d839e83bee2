//! Life, armour, dash, stars and ammo of the tank in focus.

use bevy::prelude::Result;
use bevy_egui::egui::{Align2, Color32, Rect, StrokeKind, pos2, vec2};

use super::panes::{HudPane, HudPanes};
use super::radar;
use crate::client::playback::names::titled;
use crate::client::players::PlayerView;
use crate::client::ui::theme::{ACCENT, ARMOUR, BAD, DIM, GOOD, INK, TEXT, bold, plain, rgb};
use crate::client::ui::{Canvas, Icon};
use crate::files::text::{clipped, printable, short_name};
use crate::sim::TankState;

pub fn life_colour(tank: &TankState, view: PlayerView) -> Color32 {
    if view.is_low_on_life(tank) { BAD } else { GOOD }
}

pub fn stars(tank: &TankState) -> String {
    "★".repeat(tank.boosts.stars.into())
}

pub fn draw(mut panes: HudPanes) -> Result {
    for HudPane { canvas, view, is_split, .. } in panes.on_a_tank()? {
        let size = vec2(if canvas.is_small() { 200.0 } else { 270.0 }, 104.0);
        let panel = Align2::LEFT_BOTTOM.anchor_size(canvas.free.left_bottom() + vec2(16.0, -16.0), size);
        draw_condition(&canvas, view, panel);
        draw_boosts(&canvas, view, panel);
        draw_weapons(&canvas, view, panel, is_split);
    }
    Ok(())
}

fn draw_condition(canvas: &Canvas, view: PlayerView, panel: Rect) {
    let tank = view.focused();
    let rules = &view.context.rules;
    let class = tank.class(rules);
    let seat = view.seat(tank.id);
    canvas.glass(panel);
    canvas.painter.circle_filled(panel.min + vec2(20.0, 18.0), 5.0, rgb(seat.colour));
    let name = short_name(&seat.name, if canvas.is_small() { 9 } else { 16 });
    let name = canvas.label(panel.min + vec2(36.0, 18.0), Align2::LEFT_CENTER, name, bold(15.0), TEXT);
    canvas.label(name.right_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, stars(tank), bold(13.0), ACCENT);
    let class_name = clipped(&printable(&titled(&class.name)), 10);
    canvas.label(panel.right_top() + vec2(-12.0, 18.0), Align2::RIGHT_CENTER, class_name, plain(12.0), DIM);

    let bar_at = |y: f32, height: f32| {
        Rect::from_min_size(panel.min + vec2(36.0, y - height / 2.0), vec2(panel.width() - 84.0, height))
    };
    let bars = [
        ("LIFE", Icon::Cross, tank.life, class.life, life_colour(tank, view)),
        ("ARMOUR", Icon::Shield, tank.armour, class.max_armour, ARMOUR),
    ];
    for ((label, icon, value, most, colour), y) in bars.into_iter().zip([44.0, 68.0]) {
        icon.draw(&canvas.painter, panel.min + vec2(20.0, y), 16.0, colour);
        let bar = bar_at(y, 17.0);
        let share = value / most.max(1.0);
        canvas.bar(bar, share, colour);
        let (full, empty) = bar.split_left_right_at_fraction(share);
        for (part, ink) in [(full, INK), (empty, TEXT)] {
            let painter = canvas.painter.with_clip_rect(part);
            painter.text(panel.min + vec2(42.0, y), Align2::LEFT_CENTER, label, bold(10.0), ink);
        }
        canvas.label(panel.right_top() + vec2(-12.0, y), Align2::RIGHT_CENTER, value.ceil(), bold(16.0), TEXT);
    }
    if rules.dash.lasts > 0.0 {
        let charge = 1.0 - tank.dash_wait(view.now.tick, rules) / rules.dash.wait.max(0.01);
        let colour = if charge >= 1.0 && !view.now.objectives.is_carrier(tank.id) { ACCENT } else { DIM };
        Icon::Dash.draw(&canvas.painter, panel.min + vec2(20.0, 89.0), 13.0, colour);
        canvas.bar(bar_at(89.0, 6.0), charge, colour);
        canvas.label(panel.right_top() + vec2(-12.0, 89.0), Align2::RIGHT_CENTER, "DASH", bold(9.5), colour);
    }
}

fn draw_boosts(canvas: &Canvas, view: PlayerView, panel: Rect) {
    let mut corner = panel.left_top() - vec2(0.0, 6.0);
    for &(kind, until) in &view.focused().boosts.timed {
        let kind = &view.context.rules.bonuses[usize::from(kind)];
        let left = format!("  {:.0} s", until.since(view.now.tick).ceil());
        let name = printable(&kind.name).to_uppercase();
        let runs = [(name.as_str(), rgb(kind.colour.0)), (&left, TEXT)];
        corner.x += canvas.pill(corner, Align2::LEFT_BOTTOM, &runs, 13.0).width() + 6.0;
    }
}

fn draw_weapons(canvas: &Canvas, view: PlayerView, panel: Rect, is_split: bool) {
    let tank = view.focused();
    let weapons = &view.context.rules.weapons;
    let between = panel.right() + 10.0..=canvas.area.right() - radar::radius(canvas) * 2.0 - 30.0;
    let step = ((between.end() - between.start()) / weapons.len() as f32).min(92.0);
    let half = step * weapons.len() as f32 / 2.0;
    // In a pane, the row keeps beside the panel, where it hides less.
    let middle = if is_split { between.start() + half } else { canvas.area.center().x.max(between.start() + half) };
    for (slot, (weapon, &rounds)) in weapons.iter().zip(&tank.ammo).enumerate() {
        let foot = pos2(middle - half + (slot as f32 + 0.5) * step, canvas.free.bottom() - 16.0);
        let card = Align2::CENTER_BOTTOM.anchor_size(foot, vec2(step - 6.0, 54.0));
        let is_chosen = slot == usize::from(tank.weapon);
        let ink = match rounds {
            0 => DIM.gamma_multiply(0.45),
            _ if is_chosen => ACCENT,
            _ => TEXT,
        };
        canvas.glass(card);
        if is_chosen {
            canvas.painter.rect_stroke(card, 7.0, (2.0, ACCENT), StrokeKind::Inside);
            let name = clipped(&printable(&weapon.name).to_uppercase(), 16);
            canvas.text(card.center_top() - vec2(0.0, 3.0), Align2::CENTER_BOTTOM, name, bold(11.0), ACCENT);
        }
        Icon::of_weapon(weapon.kind).draw(&canvas.painter, card.center_top() + vec2(0.0, 17.0), 19.0, ink);
        let count = if rounds == 0 && is_chosen { BAD } else { ink };
        canvas.label(card.center_bottom() - vec2(0.0, 14.0), Align2::CENTER_CENTER, rounds, bold(17.0), count);
        canvas.label(card.left_bottom() + vec2(8.0, -12.0), Align2::LEFT_CENTER, slot + 1, plain(10.0), DIM);
    }
}
