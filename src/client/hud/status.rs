//! Life, armour, dash, stars and ammo of the tank in focus.

use bevy::prelude::Result;
use bevy_egui::egui::{Align2, Color32, Rect, StrokeKind, pos2, vec2};

use super::panes::{HudPane, HudPanes};
use crate::client::ui::theme::{ACCENT, ARMOUR, BAD, DIM, GOOD, TEXT, bold, plain, rgb};
use crate::files::text::{clipped, printable};
use crate::sim::TankState;

/// Life turns red below this share.
const LOW_LIFE: f32 = 0.3;

pub fn life_colour(share: f32) -> Color32 {
    if share < LOW_LIFE { BAD } else { GOOD }
}

pub fn stars(tank: &TankState) -> String {
    "★".repeat(tank.boosts.stars.into())
}

pub fn draw(mut panes: HudPanes) -> Result {
    for pane in panes.on_a_tank()? {
        draw_pane(pane);
    }
    Ok(())
}

fn draw_pane(HudPane { canvas, view, is_split, .. }: HudPane) {
    let tank = view.focused();
    let rules = &view.context.rules;
    let class = tank.class(rules);
    let seat = view.seat(tank.id);

    let panel = Align2::LEFT_BOTTOM.anchor_size(canvas.free.left_bottom() + vec2(16.0, -16.0), vec2(290.0, 110.0));
    canvas.glass(panel);
    canvas.painter.circle_filled(panel.min + vec2(19.0, 19.0), 5.0, rgb(seat.colour));
    canvas.text(panel.min + vec2(31.0, 19.0), Align2::LEFT_CENTER, clipped(&seat.name, 18), bold(15.0), TEXT);
    canvas.text(panel.right_top() + vec2(-14.0, 19.0), Align2::RIGHT_CENTER, printable(&class.name), plain(12.0), DIM);
    canvas.text(panel.right_top() + vec2(-70.0, 19.0), Align2::RIGHT_CENTER, stars(tank), bold(13.0), ACCENT);
    if rules.dash.lasts > 0.0 {
        let charge = 1.0 - tank.dash_wait(view.now.tick, rules) / rules.dash.wait.max(0.01);
        let is_ready = charge >= 1.0 && !view.now.objectives.is_carrier(tank.id);
        canvas.text(
            panel.min + vec2(14.0, 93.0),
            Align2::LEFT_CENTER,
            "DASH",
            bold(10.0),
            if is_ready { ACCENT } else { DIM },
        );
        canvas.bar(
            Rect::from_min_size(panel.min + vec2(68.0, 90.0), vec2(170.0, 6.0)),
            charge,
            if is_ready { ACCENT } else { DIM },
        );
    }
    let bars = [
        ("LIFE", tank.life, class.life, life_colour(tank.life / class.life)),
        ("ARMOUR", tank.armour, class.max_armour, ARMOUR),
    ];
    for ((label, value, most, colour), y) in bars.into_iter().zip([46.0, 71.0]) {
        canvas.text(panel.min + vec2(14.0, y), Align2::LEFT_CENTER, label, bold(10.0), DIM);
        canvas.bar(
            Rect::from_min_size(panel.min + vec2(68.0, y - 7.0), vec2(170.0, 14.0)),
            value / most.max(1.0),
            colour,
        );
        canvas.text(panel.right_top() + vec2(-14.0, y), Align2::RIGHT_CENTER, value.ceil(), bold(16.0), TEXT);
    }

    let mut corner = panel.left_top() - vec2(0.0, 6.0);
    for &(kind, until) in &tank.boosts.timed {
        let kind = &rules.bonuses[usize::from(kind)];
        let left = format!("  {:.0} s", until.since(view.now.tick).ceil());
        let name = printable(&kind.name).to_uppercase();
        corner.x +=
            canvas.pill(corner, Align2::LEFT_BOTTOM, &[(&name, rgb(kind.colour.0)), (&left, TEXT)], 13.0).width() + 6.0;
    }

    // In a pane, the row keeps beside the panel, where it hides less, and narrows to clear the radar.
    let room = (canvas.area.width() - 540.0).min(440.0);
    let beside = panel.right() + 20.0 + room / 2.0;
    let middle = pos2(if is_split { beside } else { canvas.area.center().x.max(beside) }, canvas.free.bottom());
    let width = (room / rules.weapons.len() as f32).min(104.0);
    for (slot, (weapon, &rounds)) in rules.weapons.iter().zip(&tank.ammo).enumerate() {
        let offset = (slot as f32 - (rules.weapons.len() - 1) as f32 / 2.0) * (width + 6.0);
        let card = Align2::CENTER_BOTTOM.anchor_size(middle + vec2(offset, -16.0), vec2(width, 58.0));
        let chosen = slot == usize::from(tank.weapon);
        canvas.glass(card);
        if chosen {
            canvas.painter.rect_stroke(card, 7.0, (2.0, ACCENT), StrokeKind::Inside);
        }
        let name = clipped(&printable(&weapon.name).to_uppercase(), (width / 7.0) as usize);
        canvas.text(
            card.center_top() + vec2(0.0, 13.0),
            Align2::CENTER_CENTER,
            name,
            bold(10.0),
            if chosen { ACCENT } else { DIM },
        );
        canvas.text(
            card.center() + vec2(0.0, 4.0),
            Align2::CENTER_CENTER,
            rounds,
            bold(20.0),
            if rounds == 0 { BAD } else { TEXT },
        );
        canvas.text(card.left_center() + vec2(10.0, 5.0), Align2::LEFT_CENTER, slot + 1, plain(11.0), DIM);
        let gauge = Rect::from_min_size(card.left_bottom() + vec2(10.0, -10.0), vec2(width - 20.0, 3.0));
        canvas.bar(gauge, f32::from(rounds) / f32::from(weapon.max_ammo.max(1)), if chosen { ACCENT } else { DIM });
    }
}
