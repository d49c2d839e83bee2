//! The kill feed, and word of the player's own kills.

use bevy::prelude::{MessageReader, Res, ResMut, Resource, Result};
use bevy_egui::egui::{Align2, Color32, StrokeKind, vec2};

use super::banner::{Banner, pop};
use super::panes::{HudPane, HudPanes};
use crate::client::playback::View;
use crate::client::players::PlayerView;
use crate::client::settings::Settings;
use crate::client::state::MatchStarted;
use crate::client::ui::theme::{ACCENT, DIM, TEXT, bold, rgb};
use crate::client::ui::{Canvas, Icon};
use crate::files::text::short_name;
use crate::sim::{Cause, Event, TankId, Tick};

/// How many deaths are listed, and for how many seconds.
const MOST_LINES: usize = 5;
const MOST_IN_A_SMALL_PANE: usize = 2;
const SHOWN_FOR: f32 = 6.0;

/// How long the player is told of a kill, in seconds.
const TOLD_FOR: f32 = 2.0;

const LINE_HEIGHT: f32 = 24.0;
const ICON_WIDTH: f32 = 36.0;

#[derive(Resource, Default)]
pub struct KillFeed(Vec<Death>);

pub struct Death {
    at: Tick,
    tank: TankId,
    pub killer: Option<TankId>,
    pub cause: Cause,
    helpers: Vec<TankId>,
}

impl KillFeed {
    pub fn latest_of(&self, tank: TankId) -> Option<&Death> {
        self.0.iter().rfind(|death| death.tank == tank)
    }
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

pub fn draw(feed: Res<KillFeed>, settings: Res<Settings>, mut panes: HudPanes) -> Result {
    for HudPane { canvas, view, .. } in panes.on_a_tank()? {
        let most = if canvas.is_small() { MOST_IN_A_SMALL_PANE } else { MOST_LINES };
        for (row, death) in feed.0.iter().rev().take(most).enumerate() {
            draw_line(&canvas, view, death, row);
        }
        if view.is_driving() && view.focused().alive() {
            tell_the_player(&canvas, view, &feed, &settings);
        }
    }
    Ok(())
}

/// Who, with what, and whom. One that concerns the tank in focus is outlined.
fn draw_line(canvas: &Canvas, view: PlayerView, death: &Death, row: usize) {
    let words = |text: String, colour: Color32| canvas.painter.layout_no_wrap(text, bold(12.5), colour);
    let longest = if canvas.is_small() { 7 } else { 16 };
    let name = |tank: TankId| {
        words(short_name(&view.seat(tank).name, longest), rgb(view.seat(tank).colour).lerp_to_gamma(TEXT, 0.45))
    };
    let mut before: Vec<_> = death.killer.map(name).into_iter().collect();
    for &helper in death.helpers.iter().take(2).filter(|_| death.killer.is_some() && !canvas.is_small()) {
        before.extend([words(" + ".to_owned(), DIM), name(helper)]);
    }
    let victim = name(death.tank);
    let width = before.iter().map(|text| text.size().x).sum::<f32>() + ICON_WIDTH + victim.size().x + 18.0;
    let corner = canvas.area.right_top() + vec2(-16.0, 14.0 + row as f32 * (LINE_HEIGHT + 4.0));
    let line = Align2::RIGHT_TOP.anchor_size(corner, vec2(width, LINE_HEIGHT));
    canvas.glass(line);
    if [Some(death.tank), death.killer].contains(&Some(view.focus)) {
        canvas.painter.rect_stroke(line, 7.0, (1.5, ACCENT), StrokeKind::Inside);
    }
    let mut at = line.left_center() + vec2(9.0, 0.0);
    for text in before {
        let size = text.size();
        canvas.painter.galley(at - vec2(0.0, size.y / 2.0), text, TEXT);
        at.x += size.x;
    }
    Icon::of_cause(death.cause, &view.context.rules).draw(
        &canvas.painter,
        at + vec2(ICON_WIDTH / 2.0, 0.0),
        15.0,
        TEXT,
    );
    canvas.painter.galley(at + vec2(ICON_WIDTH, -victim.size().y / 2.0), victim, TEXT);
}

fn tell_the_player(canvas: &Canvas, view: PlayerView, feed: &KillFeed, settings: &Settings) {
    let is_theirs = |death: &&Death| death.killer == Some(view.focus) || death.helpers.contains(&view.focus);
    let Some(death) = feed.0.iter().rfind(is_theirs).filter(|death| death.tank != view.focus) else { return };
    let age = view.now.tick.since(death.at);
    let name = short_name(&view.seat(death.tank).name, 16);
    let banner = match death.killer == Some(view.focus) {
        true => Banner { icon: Some(Icon::Skull), text: format!("You destroyed {name}"), colour: ACCENT, size: 22.0 },
        false => Banner { icon: None, text: format!("Assist on {name}"), colour: TEXT, size: 17.0 },
    };
    if age < TOLD_FOR {
        banner.draw(canvas, canvas.area.lerp_inside(vec2(0.5, 0.545)), pop(age, TOLD_FOR, settings));
    }
}
