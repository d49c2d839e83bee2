//! The calls of a match, in words under the clock.

use bevy::prelude::{Res, Result};
use bevy_egui::egui::vec2;

use super::banner::{Banner, pop};
use super::panes::{HudPane, HudPanes};
use crate::client::playback::{CALL_TIME, Call, Commentary, Contender, View};
use crate::client::settings::Settings;
use crate::client::ui::Icon;
use crate::client::ui::theme::{ACCENT, BAD, TEXT};

const MOST_SHOWN: usize = 2;

pub fn draw(commentary: Res<Commentary>, settings: Res<Settings>, mut panes: HudPanes) -> Result {
    for HudPane { canvas, view, is_split, .. } in panes.on_a_tank()? {
        let most = if is_split || canvas.is_small() { 1 } else { MOST_SHOWN };
        // In a small pane, a referee's words have the room.
        if most == 1 && view.now.board.speech.is_some() {
            continue;
        }
        let first = canvas.area.center_top() + vec2(0.0, (canvas.area.height() * 0.215).clamp(88.0, 160.0));
        for (row, &(call, made)) in commentary.calls.iter().rev().take(most).enumerate() {
            let pop = pop(view.now.tick.since(made), CALL_TIME, &settings);
            words_of(call, &view).draw(&canvas, first + vec2(0.0, row as f32 * 38.0), pop);
        }
    }
    Ok(())
}

fn words_of(call: Call, view: &View) -> Banner {
    // Of one contender: what is said to it, and what is said of it.
    let about = |contender: Contender, to_you: &str, of_another: &str| match view.is_you(contender) {
        true => format!("You {to_you}"),
        false => format!("{} {of_another}", view.name_of(contender)),
    };
    let (icon, text, side) = match call {
        Call::FirstBlood(tank) => {
            (Icon::Skull, about(Contender::Tank(tank), "draw first blood", "draws first blood"), Some(tank))
        }
        Call::Streak(tank, kills) => {
            let [to_you, of_another] = ["have", "has"].map(|verb| format!("{verb} {kills} kills in a row"));
            (Icon::Star, about(Contender::Tank(tank), &to_you, &of_another), Some(tank))
        }
        Call::QuickKills(tank, 2) => (Icon::Skull, "Double kill!".to_owned(), Some(tank)),
        Call::QuickKills(tank, 3) => (Icon::Skull, "Triple kill!".to_owned(), Some(tank)),
        Call::QuickKills(tank, _) => (Icon::Skull, "Rampage!".to_owned(), Some(tank)),
        Call::Lead(contender) => {
            return banner(Icon::Cup, about(contender, "take the lead", "takes the lead"), view.is_ours(contender));
        }
        Call::MatchPoint(contender) => {
            let text = about(contender, "need one more to win", "needs one more to win");
            return banner(Icon::Alarm, text, view.is_ours(contender));
        }
        Call::TanksLeft(2) => (Icon::Alarm, "The final duel".to_owned(), None),
        Call::TanksLeft(tanks) => (Icon::Alarm, format!("{tanks} tanks left"), None),
        Call::GoalDone => (Icon::Tick, "Done!".to_owned(), None),
        Call::HalfMinute => return Banner { colour: BAD, ..banner(Icon::Alarm, "30 seconds left".to_owned(), true) },
    };
    banner(icon, text, side.is_none_or(|tank| view.is_ours(Contender::of(view.now.tank(tank)))))
}

/// What concerns the people at this screen is larger, and in gold.
fn banner(icon: Icon, text: String, is_ours: bool) -> Banner {
    let (colour, size) = if is_ours { (ACCENT, 24.0) } else { (TEXT, 18.0) };
    Banner { icon: Some(icon), text, colour, size }
}
