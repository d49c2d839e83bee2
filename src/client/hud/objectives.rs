//! What is played for: where the flags and the zone are, how the storm stands, and when an announced bonus is due.

use bevy::prelude::{Local, Res, Result};
use bevy_egui::egui::{Align2, Color32, vec2};

use super::marker::marker;
use super::panes::{HudPane, HudPanes};
use super::radar;
use crate::client::playback::View;
use crate::client::playback::palette::STORM;
use crate::client::players::PlayerView;
use crate::client::ui::Canvas;
use crate::client::ui::theme::{ACCENT, BAD, GOOD, TEXT, rgb};
use crate::files::text::{clipped, printable, short_name};
use crate::sim::{Announcement, Event, Flag, FlagChange, Objective, Storm, Tick, Zone};

/// How long news of a flag is shown, in seconds.
const NEWS_TIME: f32 = 3.0;

/// An announced bonus, and the next place of the zone, are marked from this many seconds before they are due.
const WARNING_TIME: f32 = 10.0;
/// How many announced bonuses are listed.
const MOST_ANNOUNCED: usize = 2;

/// A line of text, in a colour.
type Advice = (String, Color32);

pub fn draw(view: Res<View>, mut panes: HudPanes, mut news: Local<Option<(Advice, Tick)>>) -> Result {
    let now = view.now.tick;
    for &event in &view.events {
        if let Some(latest) = flag_news(event, &view) {
            *news = Some((latest, now));
        }
    }
    news.take_if(|(_, since)| now < *since || now.since(*since) > NEWS_TIME);

    for HudPane { canvas, view, .. } in panes.on_a_tank()? {
        announce_bonuses(&canvas, view);
        let mut advice = None;
        for objective in &view.now.objectives.all {
            let own = match objective {
                Objective::Flag(flag) => mark_flag(&canvas, view, flag),
                Objective::Storm(storm) => Some(mark_storm(&canvas, view, storm)),
                Objective::Zone(zone) => Some(mark_zone(&canvas, view, zone)),
            };
            advice = own.or(advice);
        }
        if let Some((text, colour)) = advice {
            canvas.pill(canvas.area.center_top() + vec2(0.0, 72.0), Align2::CENTER_TOP, &[(&text, colour)], 13.0);
        }
        if let Some(((text, colour), _)) = &*news {
            canvas.pill(canvas.area.center_top() + vec2(0.0, 116.0), Align2::CENTER_CENTER, &[(text, *colour)], 17.0);
        }
    }
    Ok(())
}

fn mark_flag(canvas: &Canvas, view: PlayerView, flag: &Flag) -> Option<Advice> {
    let colour = |flag: &Flag| rgb(view.teams[usize::from(flag.team)].colour);
    let row = usize::from(flag.team);
    if flag.carrier == Some(view.focus) {
        let ours = view.now.objectives.flag_against(flag.team)?;
        marker(canvas, view, ours.home, "Base", colour(&ours), row);
        let left = flag.returns_at.map_or(0.0, |at| at.since(view.now.tick)).ceil();
        let task = if ours.is_home() { "Bring the flag to your base" } else { "Your own flag must come home first" };
        return Some((format!("{task}  {left:.0} s"), ACCENT));
    }
    let is_ours = view.focused().team == Some(flag.team);
    let label = match (is_ours, flag.carrier) {
        (true, _) if flag.is_home() => return None,
        (true, Some(_)) => "Stop the thief",
        (true, None) => "Return our flag",
        (false, Some(_)) => "Escort",
        (false, None) => "Take the flag",
    };
    marker(canvas, view, flag.position, label, colour(flag), row);
    None
}

fn mark_storm(canvas: &Canvas, view: PlayerView, storm: &Storm) -> Advice {
    let me = view.focused();
    let wait = storm.starts.since(view.now.tick).ceil();
    if me.alive() && storm.covers(me.at()) {
        canvas.painter.rect_filled(canvas.area, 0.0, rgb(STORM).gamma_multiply(0.2));
        marker(canvas, view, view.context.arena.on_ground(storm.eye), "Calm", rgb(STORM), 0);
        ("You are in the storm".to_owned(), BAD)
    } else if view.now.tick >= storm.closes {
        ("No more respawns".to_owned(), BAD)
    } else if wait == 0.0 {
        ("The storm is closing in".to_owned(), TEXT)
    } else {
        (format!("The storm comes in {wait:.0} s"), TEXT)
    }
}

fn mark_zone(canvas: &Canvas, view: PlayerView, zone: &Zone) -> Advice {
    let me = view.focused();
    if !zone.covers(me.position) {
        marker(canvas, view, zone.middle, "Zone", rgb(view.zone_colour(zone)), 0);
    }
    if let Some(wait) = zone.moves_at.map(|at| at.since(view.now.tick)).filter(|&wait| wait < WARNING_TIME) {
        marker(canvas, view, zone.next, &format!("Next zone in {:.0} s", wait.ceil()), TEXT, 1);
    }
    match zone.holder {
        None if zone.contested => ("The zone is contested".to_owned(), ACCENT),
        None => ("The zone is empty".to_owned(), TEXT),
        ours if ours == me.team => ("Your team holds the zone".to_owned(), GOOD),
        Some(_) => ("The enemy holds the zone".to_owned(), BAD),
    }
}

/// A countdown above the radar for each, and a marker on it when it is nearly due.
fn announce_bonuses(canvas: &Canvas, view: PlayerView) {
    let rules = &view.context.rules;
    let mut corner = canvas.free.right_bottom() - vec2(18.0, 2.0 * radar::radius(canvas) + 30.0);
    let spots = (0..).zip(view.context.arena.bonus_spots());
    let announced = spots.filter(|(_, (kind, _))| rules.bonuses[usize::from(*kind)].announced);
    for (spot, &(kind, at)) in announced.take(MOST_ANNOUNCED) {
        let kind = &rules.bonuses[usize::from(kind)];
        let name = clipped(&printable(&kind.name).to_uppercase(), 14);
        let wait = Announcement::wait_for(&view.now.announcements, spot, view.now.tick).ceil();
        let when = if wait > 0.0 { format!("  in {wait:.0} s") } else { "  is up".to_owned() };
        corner.y -=
            canvas.pill(corner, Align2::RIGHT_BOTTOM, &[(&name, rgb(kind.colour.0)), (&when, TEXT)], 13.0).height()
                + 4.0;
        if wait <= WARNING_TIME {
            marker(canvas, view, at, &name, rgb(kind.colour.0), 2);
        }
    }
}

fn flag_news(event: Event, view: &View) -> Option<Advice> {
    let Event::Flag { team, change, tank } = event else { return None };
    let team = &view.teams[usize::from(team)];
    let who = tank.map_or(String::new(), |tank| short_name(&view.seat(tank).name, 16));
    let flag = format!("{} flag", clipped(&team.name, 12));
    let text = match change {
        FlagChange::Taken => format!("{who} took the {flag}"),
        FlagChange::Dropped => format!("{who} dropped the {flag}"),
        FlagChange::Returned => format!("The {flag} is home"),
        FlagChange::Captured => format!("{who} captured the {flag}!"),
    };
    Some((text, rgb(team.colour).lerp_to_gamma(TEXT, 0.4)))
}
