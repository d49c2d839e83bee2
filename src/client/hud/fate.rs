//! What a player is told while their tank is destroyed: by whom, when it is back, or that they are out.

use bevy::prelude::{Query, Res, Result};
use bevy_egui::egui::{Align2, vec2};

use super::banner::{Banner, Pop};
use super::kill_feed::KillFeed;
use super::panes::{HudPane, HudPanes};
use crate::client::Game;
use crate::client::players::{Actions, CameraMode, PlayerView};
use crate::client::state::Showing;
use crate::client::ui::theme::{ACCENT, BAD, DIM, TEXT};
use crate::client::ui::{Canvas, Icon};
use crate::files::text::short_name;
use crate::sim::{Cause, Tick};

pub fn draw(
    game: Res<Game>,
    feed: Res<KillFeed>,
    showing: Showing,
    players: Query<&Actions>,
    mut panes: HudPanes,
) -> Result {
    for HudPane { player, canvas, view, rig, .. } in panes.all()? {
        if let Some(due) = view.focused().respawn_at.filter(|_| !view.now.is_over()) {
            draw_death(&canvas, view, &feed, due);
        }
        if view.is_out() {
            let can_skip = view.are_all_players_out() && !showing.is_remote() && !game.time.is_skipping();
            let on_pad = players.get(player)?.on_pad;
            let mut runs = vec![("You are out.", BAD)];
            let watching = format!("  Watching {}", short_name(&view.seat(view.focus).name, 16));
            if game.time.is_skipping() {
                runs.push(("  Skipping to the end…", TEXT));
            } else if view.player != Some(view.focus) && rig.mode == CameraMode::Follow {
                runs.extend([
                    (watching.as_str(), TEXT),
                    (if on_pad { "    LB RB" } else { "    ← →" }, ACCENT),
                    (" another", DIM),
                ]);
            }
            if can_skip {
                runs.extend([(if on_pad { "    (A)" } else { "    Enter" }, ACCENT), (" skips to the end", DIM)]);
            }
            let size = if canvas.is_small() { 12.0 } else { 15.0 };
            canvas.pill(canvas.area.center_top() + vec2(0.0, 102.0), Align2::CENTER_TOP, &runs, size);
        }
    }
    Ok(())
}

fn draw_death(canvas: &Canvas, view: PlayerView, feed: &KillFeed, due: Tick) {
    let death = feed.latest_of(view.focus);
    let killer = death.and_then(|death| death.killer).filter(|&killer| killer != view.focus);
    let text = match (killer.map(|killer| short_name(&view.seat(killer).name, 16)), death.map(|death| death.cause)) {
        (Some(killer), Some(Cause::Fall)) => format!("Pushed off by {killer}"),
        (Some(killer), _) => format!("Destroyed by {killer}"),
        (None, Some(Cause::Fall)) => "Over the edge".to_owned(),
        (None, Some(Cause::Storm)) => "Lost in the storm".to_owned(),
        (None, _) => "Destroyed".to_owned(),
    };
    let wait = match due {
        Tick::NEVER => "No lives left".to_owned(),
        due => format!("Back in {:.0}", due.since(view.now.tick).ceil().max(1.0)),
    };
    let icon = death.map(|death| Icon::of_cause(death.cause, &view.context.rules));
    let middle = canvas.area.lerp_inside(vec2(0.5, if canvas.is_small() { 0.42 } else { 0.72 }));
    Banner { icon, text, colour: TEXT, size: 26.0 }.draw(canvas, middle, Pop::STILL);
    canvas.pill(middle + vec2(0.0, 36.0), Align2::CENTER_CENTER, &[(&wait, TEXT)], 15.0);
}
