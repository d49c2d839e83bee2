//! Colour at the edges of a pane: red for a hit, a beating red for low life, and a box's own for a pickup.

use std::f32::consts::TAU;

use bevy::prelude::{Component, Query, Res, Result};
use bevy_egui::egui::{Align2, Color32, Mesh, Vec2, vec2};

use super::panes::{HudPane, HudPanes};
use crate::client::playback::HEARTBEAT;
use crate::client::settings::Settings;
use crate::client::ui::Canvas;
use crate::client::ui::theme::{BAD, rgb};
use crate::sim::Event;

const BLOOD: Color32 = Color32::from_rgb(0xc0, 0x00, 0x08);

/// How long a flash lasts, in seconds. It is at its strongest from this much damage.
const FLASH_TIME: f32 = 0.5;
const HEAVY_HIT: f32 = 35.0;

/// It reaches this share of the pane's height in from each edge.
const DEPTH: f32 = 0.15;

/// The colour of the latest flash, and how much of it is left.
#[derive(Component, Default)]
pub struct EdgeFlash(Color32, f32);

pub fn draw(settings: Res<Settings>, mut panes: HudPanes, mut flashes: Query<&mut EdgeFlash>) -> Result {
    for HudPane { player, canvas, view, .. } in panes.on_a_tank()? {
        let mut flash = flashes.get_mut(player)?;
        flash.1 = (flash.1 - view.passed / FLASH_TIME).max(0.0);
        if !view.is_driving() {
            continue;
        }
        for event in &view.events {
            match *event {
                Event::Damaged { tank, armour, life, .. } if tank == view.focus => {
                    *flash = EdgeFlash(BLOOD, flash.1.max(((armour + life) / HEAVY_HIT).clamp(0.25, 0.8)));
                }
                Event::PickedUp { tank, kind, .. } if tank == view.focus => {
                    *flash = EdgeFlash(rgb(view.context.rules.bonuses[usize::from(kind)].colour.0), 0.7);
                }
                _ => {}
            }
        }
        if view.is_low_on_life(view.focused()) {
            let beat = if settings.reduce_flashing { 0.4 } else { (view.clock / HEARTBEAT * TAU).cos() * 0.5 + 0.5 };
            edges(&canvas, BLOOD.gamma_multiply(0.7 + 0.28 * beat));
            let over_the_panel = canvas.free.left_bottom() + vec2(16.0, -154.0);
            canvas.pill(over_the_panel, Align2::LEFT_BOTTOM, &[("LOW LIFE", BAD)], 17.0);
        }
        if flash.1 > 0.0 && !settings.reduce_flashing {
            edges(&canvas, flash.0.gamma_multiply(flash.1));
        }
    }
    Ok(())
}

/// A frame that is `colour` at the edge, and clear further in. The middle is not drawn at all.
fn edges(canvas: &Canvas, colour: Color32) {
    const SPOKES: u32 = 32;
    let half = canvas.area.size() / 2.0;
    let mut mesh = Mesh::default();
    for spoke in 0..=SPOKES {
        let way = Vec2::angled(spoke as f32 * TAU / SPOKES as f32);
        let square = way / way.abs().max_elem();
        let inner = (square * 0.7 + way * 0.3) * (half - Vec2::splat(canvas.area.height() * DEPTH));
        mesh.colored_vertex(canvas.area.center() + square * half, colour);
        mesh.colored_vertex(canvas.area.center() + inner, Color32::TRANSPARENT);
    }
    for first in 0..2 * SPOKES {
        mesh.add_triangle(first, first + 1, first + 2);
    }
    canvas.painter.add(mesh);
}
