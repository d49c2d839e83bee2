//! In a host's match: the ping, the latest chat, and why nothing is moving.

use bevy::prelude::{Local, Real, Res, Result, Time};
use bevy_egui::egui::{Align2, vec2};

use super::radar;
use crate::client::Game;
use crate::client::playback::Network;
use crate::client::ui::Canvases;
use crate::client::ui::theme::{ACCENT, BAD, DIM, GOOD, TEXT};
use crate::net::SPECTATOR_DELAY;

/// How many lines of chat are shown, and for how many seconds.
const MOST_LINES: usize = 5;
const SHOWN_FOR: f32 = 10.0;

/// A host that has been silent for this many seconds is remarked on.
const WORRYING: f32 = 1.0;

/// For this many seconds, a guest who has begun to see the match late is told so.
const LATE_NOTICE: f32 = 5.0;

pub fn draw(
    time: Res<Time<Real>>,
    game: Res<Game>,
    network: Res<Network>,
    mut late_for: Local<f32>,
    mut canvases: Canvases,
) -> Result {
    let (Some(guest), Some(remote)) = (&network.guest, game.feed.remote()) else { return Ok(()) };
    let canvas = canvases.window()?;
    let ping = guest.round_trip().as_millis();
    let colour = match ping {
        ..100 => GOOD,
        100..200 => ACCENT,
        _ => BAD,
    };
    let late = if remote.is_late() { format!("{SPECTATOR_DELAY} s behind    ") } else { String::new() };
    let runs = [(late.as_str(), ACCENT), ("Enter to chat    Ping ", DIM), (&format!("{ping} ms"), colour)];
    canvas.pill(
        canvas.free.right_bottom() - vec2(16.0, 2.0 * radar::radius(&canvas) + 88.0),
        Align2::RIGHT_BOTTOM,
        &runs,
        11.5,
    );

    let mut corner = canvas.free.left_bottom() + vec2(16.0, -180.0);
    let recent = network.chat.iter().rev().take_while(|(_, heard)| time.elapsed_secs() - heard < SHOWN_FOR);
    for (line, _) in recent.take(MOST_LINES) {
        let from = line.from.as_ref().map_or(String::new(), |from| format!("{from}  "));
        let runs = [(from.as_str(), ACCENT), (&line.text, if line.from.is_some() { TEXT } else { DIM })];
        corner.y -= canvas.pill(corner, Align2::LEFT_BOTTOM, &runs, 13.0).height() + 3.0;
    }
    *late_for = if remote.is_late() { *late_for + time.delta_secs() } else { 0.0 };
    let late_notice = format!("Those who are not playing see the match {SPECTATOR_DELAY} seconds late");
    let holdup = if guest.silence().as_secs_f32() > WORRYING {
        ("The host is not answering…", BAD)
    } else if remote.is_late() && (remote.is_waiting() || *late_for < LATE_NOTICE) {
        (late_notice.as_str(), TEXT)
    } else if !remote.is_waiting() || remote.countdown().is_some() {
        return Ok(());
    } else {
        ("Waiting for the others…", TEXT)
    };
    canvas.pill(canvas.area.lerp_inside(vec2(0.5, 0.36)), Align2::CENTER_CENTER, &[holdup], 18.0);
    Ok(())
}
