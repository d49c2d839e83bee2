//! What the mode is played for: where the flags are, and how the storm stands.

use bevy::prelude::{Local, Res, Result, Vec3, Vec3Swizzles};
use bevy_egui::egui::{Align2, Color32, vec2};

use super::theme::{ACCENT, BAD, TEXT, rgb};
use super::{Canvas, Screen};
use crate::client::palette::STORM;
use crate::client::view::View;
use crate::content::text::clipped;
use crate::sim::{Event, FlagNews, Tick};

/// How long news of a flag is shown, in seconds.
const NEWS_TIME: f32 = 3.0;

/// A label on a place, held at the side of the window while the place is out of view. Each has its own
/// `row`, so that two in one place can both be read.
fn marker(canvas: &Canvas, view: &View, point: Vec3, label: &str, colour: Color32, row: usize) {
    let within = canvas.area.shrink2(vec2(280.0, 170.0).min(canvas.area.size() * 0.4));
    let behind = || if canvas.is_to_the_right(point) { within.right_center() } else { within.left_center() };
    let metres = format!("  {:.0} m", point.xz().distance(view.focused().at()));
    let runs = [(label, colour.lerp_to_gamma(TEXT, 0.3)), (metres.as_str(), TEXT)];
    canvas.pill(
        canvas.project(point + Vec3::Y * 6.5).map_or_else(behind, |at| within.clamp(at)) + vec2(0.0, row as f32 * 24.0),
        Align2::CENTER_BOTTOM,
        &runs,
        11.5,
    );
}

pub fn draw(view: Res<View>, mut screen: Screen, mut news: Local<Option<(String, Color32, Tick)>>) -> Result {
    let (canvas, me, now) = (screen.canvas()?, view.focused(), view.now.tick);
    let mut advice = None;
    for (team, flag) in view.now.flags.iter().enumerate() {
        let (is_ours, colour) = (me.team == Some(team as u16), rgb(view.teams[team].colour));
        match (is_ours, flag.carrier) {
            (false, Some(carrier)) if carrier == me.id => {
                let ours = view.now.flags[1 - team];
                marker(&canvas, &view, ours.home, "Base", rgb(view.teams[1 - team].colour), team);
                let left = flag.returns_at.map_or(0.0, |at| at.since(now)).ceil();
                advice = Some((
                    format!(
                        "{}  {left:.0} s",
                        if ours.is_home() {
                            "Bring the flag to your base"
                        } else {
                            "Your own flag must come home first"
                        }
                    ),
                    ACCENT,
                ));
            }
            (true, _) if flag.is_home() => {}
            (true, carrier) => marker(
                &canvas,
                &view,
                flag.position,
                if carrier.is_some() { "Stop the thief" } else { "Return our flag" },
                colour,
                team,
            ),
            (false, carrier) => marker(
                &canvas,
                &view,
                flag.position,
                if carrier.is_some() { "Escort" } else { "Take the flag" },
                colour,
                team,
            ),
        }
    }
    if let Some(storm) = view.now.storm {
        advice = Some(match storm.starts.since(now).ceil() {
            _ if me.alive() && storm.covers(me.at()) => {
                canvas.painter.rect_filled(canvas.area, 0.0, rgb(STORM).gamma_multiply(0.2));
                marker(&canvas, &view, view.field.arena.on_ground(storm.eye), "Calm", rgb(STORM), 0);
                ("You are in the storm".to_owned(), BAD)
            }
            _ if now >= storm.closes => ("No more respawns".to_owned(), BAD),
            0.0 => ("The storm is closing in".to_owned(), TEXT),
            wait => (format!("The storm comes in {wait:.0} s"), TEXT),
        });
    }
    if let Some((text, colour)) = advice {
        canvas.pill(canvas.area.center_top() + vec2(0.0, 72.0), Align2::CENTER_TOP, &[(&text, colour)], 13.0);
    }
    for event in &view.events {
        let Event::Flag { team, news: what, tank } = *event else { continue };
        let (team, who) =
            (&view.teams[usize::from(team)], tank.map_or(String::new(), |tank| clipped(&view.seat(tank).name, 16)));
        let flag = format!("{} flag", clipped(&team.name, 12));
        let text = match what {
            FlagNews::Taken => format!("{who} took the {flag}"),
            FlagNews::Dropped => format!("{who} dropped the {flag}"),
            FlagNews::Returned => format!("The {flag} is home"),
            FlagNews::Captured => format!("{who} captured the {flag}!"),
        };
        *news = Some((text, rgb(team.colour).lerp_to_gamma(TEXT, 0.4), now));
    }
    news.take_if(|(.., since)| now < *since || now.since(*since) > NEWS_TIME);
    if let Some((text, colour, _)) = &*news {
        canvas.pill(canvas.area.center_top() + vec2(0.0, 122.0), Align2::CENTER_CENTER, &[(text, *colour)], 18.0);
    }
    Ok(())
}
