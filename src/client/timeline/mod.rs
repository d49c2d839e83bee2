//! A replay's timeline: where it is, who died when, and the means to go anywhere in it.

use bevy::prelude::{App, IntoScheduleConfigs, ResMut, Result};
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Key, Rect, RichText, Sense, pos2, vec2};

use super::Game;
use super::players::{MainView, PlayerView};
use super::state::{Showing, UiPhase};
use super::ui::theme::{self, ACCENT, BAD, DIM, GOOD, PANEL, RAISED, TEXT, bold, rgb};
use super::ui::time_bar::{self, SPEEDS, pressed};
use super::ui::{Canvases, TIMELINE_HEIGHT};
use crate::bots::THINK_PERIOD;
use crate::files::text::short_name;
use crate::replay::Death;
use crate::sim::{TICK_RATE, Tick};

/// How far a skip goes, and how long before a death a jump to it lands, in ticks.
const SKIP: u32 = 5 * TICK_RATE;
const RUN_UP: u32 = 3 * TICK_RATE;

/// The pointer is on a mark within this many points of it.
const REACH: f32 = 5.0;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        draw.in_set(UiPhase::Panels).run_if(|showing: Showing| showing.has_timeline()),
    );
}

fn draw(mut game: ResMut<Game>, view: MainView, mut canvases: Canvases) -> Result {
    let canvas = canvases.window()?;
    let Some(length) = game.feed.playback().map(|playback| playback.replay().length()) else { return Ok(()) };
    let area = egui::Area::new("timeline".into()).fixed_pos(canvas.free.left_bottom()).constrain(false).fade_in(false);
    area.show(canvas.context(), |ui| {
        egui::Frame::new().fill(PANEL).inner_margin(vec2(14.0, 6.0)).show(ui, |ui| {
            let size = vec2(canvas.area.width() - 28.0, TIMELINE_HEIGHT - 12.0);
            ui.set_min_size(size);
            ui.set_max_size(size);
            track(ui, &mut game, view.get(), length);
            ui.horizontal(|ui| buttons(ui, &mut game, view.get(), length));
        });
    });
    Ok(())
}

fn deaths(game: &Game) -> &[Death] {
    game.feed.playback().map_or(&[], |playback| &playback.replay().deaths)
}

fn clock(tick: Tick) -> String {
    theme::clock(tick.0 / TICK_RATE)
}

/// The followed tank's kills stand above the line and its deaths hang below. Other deaths are small.
fn track(ui: &mut egui::Ui, game: &mut Game, view: PlayerView, length: Tick) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 28.0), Sense::CLICK | Sense::DRAG);
    let x_of = |tick: Tick| rect.left() + rect.width() * tick.0 as f32 / length.0 as f32;
    let middle = rect.center().y;
    let line = Rect::from_x_y_ranges(rect.x_range(), middle - 3.0..=middle + 3.0);
    let painter = ui.painter();
    painter.rect_filled(line, 3.0, RAISED);
    painter.rect_filled(line.with_max_x(x_of(view.now.tick)), 3.0, ACCENT.gamma_multiply(0.4));
    let concerns_focus = |death: &Death| death.tank == view.focus || death.killer == Some(view.focus);
    let mut last_small = f32::MIN;
    for death in deaths(game) {
        let x = x_of(death.tick);
        if concerns_focus(death) {
            let (side, colour) = if death.tank == view.focus { (1.0, BAD) } else { (-1.0, GOOD) };
            let corners = vec![
                pos2(x, middle + side * 3.0),
                pos2(x - side * 5.0, middle + side * 13.0),
                pos2(x + side * 5.0, middle + side * 13.0),
            ];
            painter.add(egui::Shape::convex_polygon(corners, colour, egui::Stroke::NONE));
        } else if x - last_small >= 1.0 {
            painter.vline(x, line.y_range(), (1.5, rgb(view.seat(death.killer.unwrap_or(death.tank)).colour)));
            last_small = x;
        }
    }
    painter.circle(pos2(x_of(view.now.tick), middle), 6.5, TEXT, (2.0, PANEL));

    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let tick = Tick((((pointer.x - rect.left()) / rect.width()).clamp(0.0, 1.0) * length.0 as f32).round() as u32);
    let off = |death: &Death| (x_of(death.tick) - pointer.x).abs();
    let on_the_line = (pointer.y - middle).abs() < REACH;
    let near = deaths(game).iter().filter(|death| off(death) < REACH && concerns_focus(death) != on_the_line);
    let death = near.min_by(|a, b| off(a).total_cmp(&off(b))).copied().filter(|_| !response.dragged());
    let name = |tank| short_name(&view.seat(tank).name, 20);
    let caption = match death {
        Some(Death { tick, tank, killer: Some(killer) }) => {
            format!("{}   {} destroyed {}", clock(tick), name(killer), name(tank))
        }
        Some(Death { tick, tank, killer: None }) => format!("{}   {} was destroyed", clock(tick), name(tank)),
        None => clock(tick),
    };
    egui::Area::new("timeline's caption".into())
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(pos2(pointer.x, rect.top() - 10.0))
        .order(egui::Order::Tooltip)
        .interactable(false)
        .show(ui.ctx(), |ui| egui::Frame::popup(ui.style()).show(ui, |ui| ui.add(egui::Label::new(caption).extend())));
    match death.filter(|_| !on_the_line) {
        Some(death) if response.clicked() => game.time.seek_to = Some(Tick(death.tick.0.saturating_sub(RUN_UP))),
        _ if response.clicked() || response.dragged() => game.time.seek_to = Some(tick),
        _ => {}
    }
}

fn buttons(ui: &mut egui::Ui, game: &mut Game, view: PlayerView, length: Tick) {
    let now = view.now.tick.0;
    let run_ups = || {
        deaths(game).iter().filter(|death| death.tank == view.focus).map(|death| death.tick.0.saturating_sub(RUN_UP))
    };
    // While it plays, a second press must get past the death that the first went to.
    let earlier = run_ups().rfind(|&tick| tick + TICK_RATE < now);
    let later = run_ups().find(|&tick| tick > now);
    let jumps = [
        ("‹ Death (U)", Key::U, earlier, "To just before this tank was last destroyed"),
        ("‹ 5 s (J)", Key::J, Some(now.saturating_sub(SKIP)), "Back five seconds"),
        ("‹ Think (K)", Key::K, Some(now.saturating_sub(THINK_PERIOD)), "Back by one think, and pause"),
        ("5 s › (L)", Key::L, Some(now + SKIP), "On five seconds"),
        ("Death › (O)", Key::O, later, "To just before this tank is next destroyed"),
    ];
    for (label, key, tick, hint) in jumps {
        if ui.add_enabled(tick.is_some(), egui::Button::new(label)).on_hover_text(hint).clicked() || pressed(ui, key) {
            game.time.seek_to = tick.map(Tick);
            game.time.frozen |= key == Key::K;
        }
    }
    ui.separator();
    time_bar::show(ui, game, view);
    game.time.frozen ^= pressed(ui, Key::Space);
    let faster = isize::from(pressed(ui, Key::Equals) || pressed(ui, Key::Plus)) - isize::from(pressed(ui, Key::Minus));
    let speed = SPEEDS
        .iter()
        .position(|&speed| speed == game.time.speed)
        .and_then(|index| SPEEDS.get(index.checked_add_signed(faster)?));
    game.time.speed = speed.copied().unwrap_or(game.time.speed);
    if pressed(ui, Key::Home) || pressed(ui, Key::End) {
        game.time.seek_to = Some(if pressed(ui, Key::Home) { Tick(0) } else { length });
    }
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
        let is_whole = game.feed.playback().is_some_and(|playback| playback.replay().is_whole);
        ui.label(RichText::new(format!("/ {}{}", clock(length), if is_whole { "" } else { ", cut short" })).color(DIM));
        ui.label(RichText::new(clock(view.now.tick)).font(bold(14.0)));
    });
}
