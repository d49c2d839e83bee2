//! Words that rise from each hit that the tank in focus gives or takes: the damage and the side, or that it bounced.
//! Also from each box that it takes.

use bevy::prelude::{Component, Query, Result, Vec3};
use bevy_egui::egui::{Align2, Color32, vec2};

use super::panes::{HudPane, HudPanes};
use crate::client::players::PlayerView;
use crate::client::ui::theme::{ACCENT, ARMOUR, BAD, DIM, TEXT, bold, rgb};
use crate::files::text::printable;
use crate::sim::{Event, Side, TankId, Tick};

/// In seconds.
const SHOWN_FOR: f32 = 1.3;
/// Hits on one side of one tank within this many seconds are added up, so that a burst is one number.
const BURST: f32 = 0.45;

#[derive(Component, Default)]
pub struct HitWords(Vec<Word>);

/// The kind of the latest box that was taken, and when.
#[derive(Component, Default)]
pub struct PickupWord(Option<(u8, Tick)>);

struct Word {
    tank: TankId,
    side: Side,
    /// `None` for a bounce.
    damage: Option<f32>,
    /// Where the tank was last shown.
    at: Vec3,
    since: Tick,
}

impl HitWords {
    fn update(&mut self, view: PlayerView) {
        let now = view.now.tick;
        self.0.retain(|word| word.since <= now && now.since(word.since) < SHOWN_FOR);
        for word in self.0.iter_mut().filter(|word| view.shows(view.now.tank(word.tank))) {
            word.at = view.now.tank(word.tank).position;
        }
        for event in &view.events {
            let (tank, by, side, damage) = match *event {
                Event::Damaged { tank, by: Some(by), side, armour, life, .. } => (tank, by, side, Some(armour + life)),
                Event::Bounced { tank, by, side, .. } => (tank, by, side, None),
                _ => continue,
            };
            let victim = view.now.tank(tank);
            if (tank != view.focus && by != view.focus) || (victim.alive() && !view.shows(victim)) {
                continue;
            }
            let is_same = |word: &Word| {
                (word.tank, word.side, word.damage.is_some()) == (tank, side, damage.is_some())
                    && now.since(word.since) < BURST
            };
            let earlier = self.0.iter().position(is_same).and_then(|index| self.0.remove(index).damage);
            let damage = damage.map(|damage| damage + earlier.unwrap_or(0.0));
            self.0.push(Word { tank, side, damage, at: victim.position, since: now });
        }
    }
}

/// A weak side stands out, and a strong one does not.
fn ink(word: &Word, view: PlayerView) -> Color32 {
    let weakness = word.side.weakness(&view.context.rules);
    match word.damage {
        None => ARMOUR,
        Some(_) if word.tank == view.focus => BAD,
        Some(_) if weakness > 1.0 => ACCENT,
        Some(_) if weakness < 1.0 => DIM,
        Some(_) => TEXT,
    }
}

pub fn draw_pickup(mut panes: HudPanes, mut all: Query<&mut PickupWord>) -> Result {
    for HudPane { player, canvas, view, .. } in panes.on_a_tank()? {
        let mut word = all.get_mut(player)?;
        for event in &view.events {
            if let Event::PickedUp { tank, kind, .. } = *event
                && tank == view.focus
            {
                word.0 = Some((kind, view.now.tick));
            }
        }
        word.0.take_if(|(_, since)| view.now.tick < *since || view.now.tick.since(*since) > SHOWN_FOR);
        let (Some((kind, since)), Some(at)) = (word.0, canvas.project(view.focused().position)) else { continue };
        let Some(kind) = view.context.rules.bonuses.get(usize::from(kind)) else { continue };
        let age = view.now.tick.since(since) / SHOWN_FOR;
        let colour = rgb(kind.colour.0).lerp_to_gamma(TEXT, 0.3).gamma_multiply((3.0 - 3.0 * age).min(1.0));
        let text = format!("+ {}", printable(&kind.name).to_uppercase());
        canvas.text(at - vec2(90.0, 50.0 * age), Align2::RIGHT_CENTER, text, bold(22.0), colour);
    }
    Ok(())
}

pub fn draw(mut panes: HudPanes, mut all: Query<&mut HitWords>) -> Result {
    for HudPane { player, canvas, view, .. } in panes.on_a_tank()? {
        let mut words = all.get_mut(player)?;
        words.update(view);
        for word in &words.0 {
            let Some(at) = canvas.project(word.at) else { continue };
            let age = view.now.tick.since(word.since) / SHOWN_FOR;
            let text = match word.damage {
                Some(damage) => format!("{:.0} {}", damage.max(1.0), word.side.name().to_uppercase()),
                None => "BOUNCED".to_owned(),
            };
            // Beside the tank, where it hides neither that nor the reticle. One's own fills more of the picture.
            let aside = if word.tank == view.focus { 90.0 } else { 34.0 };
            let colour = ink(word, view).gamma_multiply((3.0 - 3.0 * age).min(1.0));
            canvas.text(at + vec2(aside, -44.0 * age), Align2::LEFT_CENTER, text, bold(16.0), colour);
        }
    }
    Ok(())
}
