//! Frame and tick times, while their key has them on.

use std::collections::VecDeque;

use bevy::prelude::{Local, Real, Res, Result, Single, Time, With};
use bevy_egui::egui::{Align2, vec2};

use super::radar;
use crate::client::Game;
use crate::client::players::{Actions, FirstPlayer};
use crate::client::settings::Action;
use crate::client::ui::Canvases;
use crate::client::ui::theme::TEXT;

/// The figures are of this many frames.
const FRAMES: usize = 60;

pub fn draw(
    time: Res<Time<Real>>,
    actions: Single<&Actions, With<FirstPlayer>>,
    game: Res<Game>,
    mut canvases: Canvases,
    mut times: Local<Option<VecDeque<[f32; 2]>>>,
) -> Result {
    if actions.pressed(Action::Timings) {
        *times = times.is_none().then(VecDeque::new);
    }
    let (canvas, Some(times)) = (canvases.window()?, &mut *times) else { return Ok(()) };
    times.truncate(FRAMES - 1);
    times.push_front([time.delta(), game.tick_time].map(|took| took.as_secs_f32() * 1000.0));
    let mean = |which: usize| times.iter().map(|times| times[which]).sum::<f32>() / times.len() as f32;
    let worst = |which: usize| times.iter().map(|times| times[which]).fold(0.0, f32::max);
    let text = format!(
        "{:.0} frames a second\nframe {:.1} ms, worst {:.1}\ntick {:.2} ms, worst {:.2}",
        1000.0 / mean(0),
        mean(0),
        worst(0),
        mean(1),
        worst(1)
    );
    canvas.pill(
        canvas.free.right_bottom() - vec2(16.0, 2.0 * radar::radius(&canvas) + 116.0),
        Align2::RIGHT_BOTTOM,
        &[(&text, TEXT)],
        12.0,
    );
    Ok(())
}
