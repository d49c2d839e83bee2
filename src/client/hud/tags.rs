//! Name tags with life bars, over the tanks that are in plain view.

use bevy::prelude::{Res, Result, Vec3};
use bevy_egui::egui::{Align2, Rect, vec2};

use super::panes::{HudPane, HudPanes};
use super::status::{life_colour, stars};
use crate::client::Game;
use crate::client::state::ShowRoutes;
use crate::client::ui::theme::{ACCENT, ARMOUR, TEXT, bold, rgb};
use crate::files::text::clipped;

/// No tag is shown further than this from the camera, in metres.
const RANGE: f32 = 190.0;

/// Beyond this, a tag has no name, so that a crowd stays readable.
const NAME_RANGE: f32 = 70.0;

pub fn draw(game: Res<Game>, routes: Res<ShowRoutes>, mut panes: HudPanes) -> Result {
    for pane in panes.all()? {
        draw_pane(pane, &game, routes.0);
    }
    Ok(())
}

fn draw_pane(HudPane { canvas, view, .. }: HudPane, game: &Game, shows_routes: bool) {
    let rules = &view.context.rules;
    let me = view.focused();
    for tank in view
        .now
        .tanks_near(canvas.eye, RANGE)
        .filter(|tank| view.shows(tank) && !(view.is_driving() && tank.id == me.id))
    {
        let in_view = if view.is_driving() && me.alive() {
            view.context.observe(me).sees(tank) || !tank.is_enemy_of(me)
        } else {
            view.context.is_clear(canvas.eye, tank.eye(rules))
        };
        let class = tank.class(rules);
        let Some(at) =
            canvas.project(tank.position + Vec3::Y * (class.height + 1.0)).filter(|_| in_view || shows_routes)
        else {
            continue;
        };
        let bar = Rect::from_center_size(
            at,
            vec2(if tank.position.distance(canvas.eye) < NAME_RANGE { 46.0 } else { 26.0 }, 5.0),
        );
        canvas.bar(bar, tank.life / class.life, life_colour(tank.life / class.life));
        if tank.armour > 0.0 {
            canvas.bar(
                Rect::from_min_size(bar.left_bottom() + vec2(0.0, 1.0), vec2(bar.width(), 3.0)),
                tank.armour / class.max_armour,
                ARMOUR,
            );
        }
        let seat = view.seat(tank.id);
        let is_named = view.seats.len() <= 12 || tank.position.distance(canvas.eye) < NAME_RANGE;
        let ink = if tank.team.is_some() { rgb(seat.colour).lerp_to_gamma(TEXT, 0.45) } else { TEXT };
        let name = canvas.text(
            at - vec2(0.0, 4.0),
            Align2::CENTER_BOTTOM,
            if is_named { clipped(&seat.name, 20) } else { String::new() },
            bold(12.0),
            ink,
        );
        canvas.text(bar.right_center() + vec2(3.0, 1.0), Align2::LEFT_CENTER, stars(tank), bold(11.0), ACCENT);
        if let Some(route) =
            shows_routes.then(|| game.feed.route(tank.id)).flatten().filter(|route| !route.doing.is_empty())
        {
            canvas.pill(name.center_top() - vec2(0.0, 2.0), Align2::CENTER_BOTTOM, &[(&route.doing, ACCENT)], 11.5);
        }
    }
}
