//! The kill feed, and the wait to respawn.

use bevy::prelude::{MessageReader, Res, ResMut, Resource, Result};
use bevy_egui::egui::{Align2, vec2};

use super::panes::{HudPane, HudPanes};
use crate::client::playback::View;
use crate::client::state::MatchStarted;
use crate::client::ui::theme::{ACCENT, DIM, TEXT, bold, rgb};
use crate::files::text::{clipped, printable};
use crate::sim::{Cause, Event, TankId, Tick};

/// How many deaths are listed, and for how many seconds.
const MOST_LINES: usize = 5;
const SHOWN_FOR: f32 = 6.0;

#[derive(Resource, Default)]
pub struct KillFeed(Vec<Death>);

struct Death {
    at: Tick,
    tank: TankId,
    killer: Option<TankId>,
    cause: Cause,
    helpers: Vec<TankId>,
}

pub fn update(view: Res<View>, mut started: MessageReader<MatchStarted>, mut feed: ResMut<KillFeed>) {
    if started.read().count() > 0 || view.cut {
        feed.0.clear();
    }
    feed.0.retain(|death| view.now.tick.since(death.at) < SHOWN_FOR);
    for event in &view.events {
        match *event {
            Event::Died { tank, killer, cause, .. } => {
                feed.0.push(Death { at: view.now.tick, tank, killer, cause, helpers: Vec::new() })
            }
            Event::Assisted { tank, victim } => {
                if let Some(death) = feed.0.iter_mut().rfind(|death| death.tank == victim) {
                    death.helpers.push(tank);
                }
            }
            _ => {}
        }
    }
}

pub fn draw(feed: Res<KillFeed>, mut panes: HudPanes) -> Result {
    for pane in panes.on_a_tank()? {
        draw_pane(pane, &feed.0);
    }
    Ok(())
}

fn draw_pane(HudPane { canvas, view, .. }: HudPane, deaths: &[Death]) {
    let now = view.now.tick;
    let named =
        |tank: TankId| (clipped(&view.seat(tank).name, 16), rgb(view.seat(tank).colour).lerp_to_gamma(TEXT, 0.35));
    let mut corner = canvas.area.right_top() + vec2(-16.0, 14.0);
    for death in deaths.iter().rev().take(MOST_LINES) {
        let mut runs = match (death.killer, death.cause) {
            (Some(killer), Cause::Weapon(_) | Cause::Barrel) => {
                vec![
                    named(killer),
                    (format!("  {}  ", printable(death.cause.name(&view.context.rules))), DIM),
                    named(death.tank),
                ]
            }
            (Some(killer), Cause::Fall) => vec![named(killer), ("  pushed off  ".to_owned(), DIM), named(death.tank)],
            (None, Cause::Fall) => vec![named(death.tank), ("  fell".to_owned(), DIM)],
            (Some(killer), Cause::Ram) => vec![named(killer), ("  rammed  ".to_owned(), DIM), named(death.tank)],
            (_, Cause::Storm) => vec![named(death.tank), ("  was lost in the storm".to_owned(), DIM)],
            (None, Cause::Weapon(_) | Cause::Ram | Cause::Barrel) => {
                vec![named(death.tank), ("  blew up".to_owned(), DIM)]
            }
        };
        if death.killer.is_some() && death.cause != Cause::Storm {
            runs.splice(
                1..1,
                death.helpers.iter().take(2).flat_map(|&helper| [(" + ".to_owned(), DIM), named(helper)]),
            );
        }
        let runs: Vec<_> = runs.iter().map(|(text, colour)| (text.as_str(), *colour)).collect();
        corner.y += canvas.pill(corner, Align2::RIGHT_TOP, &runs, 12.5).height() + 4.0;
    }

    let banner = canvas.area.center() + vec2(0.0, -0.265 * canvas.area.height());
    if view.now.is_over() {
        return;
    }
    if let Some(due) = view.focused().respawn_at {
        let killer = deaths.iter().rev().find(|death| death.tank == view.focus).and_then(|death| death.killer);
        let headline = killer.map_or("Destroyed".to_owned(), |killer| format!("Destroyed by {}", named(killer).0));
        let wait = if due == Tick::NEVER {
            "No lives left".to_owned()
        } else {
            format!("Back in {:.0}", due.since(now).ceil().max(1.0))
        };
        canvas.text(banner, Align2::CENTER_CENTER, headline, bold(30.0), TEXT);
        canvas.pill(banner + vec2(0.0, 40.0), Align2::CENTER_CENTER, &[(&wait, TEXT)], 15.0);
    } else if let Some(player) = view.player.filter(|_| view.is_driving()) {
        let news = deaths.iter().rev().filter(|death| now.since(death.at) < 2.0).find_map(|death| {
            if death.killer == Some(player) {
                Some(format!("You destroyed {}", named(death.tank).0))
            } else {
                death.helpers.contains(&player).then(|| format!("Assist on {}", named(death.tank).0))
            }
        });
        if let Some(news) = news {
            canvas.text(banner, Align2::CENTER_CENTER, news, bold(22.0), ACCENT);
        }
    }
}
