//! The table of every tank's figures. Where it has more rows than fit, it scrolls.

use bevy_egui::egui::{self, Align2, Key, Rect, RichText, Sense, pos2, vec2};

use super::theme::{ACCENT, DIM, RAISED, TEXT, bold, plain, rgb};
use crate::client::playback::{View, names};
use crate::files::text::{clipped, printable, short_name};
use crate::sim::TankState;

const ROW_HEIGHT: f32 = 25.0;

/// What its heading, its teams and its last line take.
const OTHER_HEIGHT: f32 = 90.0;

struct Column {
    heading: &'static str,
    width: f32,
    is_a_number: bool,
    /// With too little room, those with the highest of these are left out.
    dispensable: u8,
    cell: fn(&View, &TankState) -> String,
}

const fn number(heading: &'static str, dispensable: u8, cell: fn(&View, &TankState) -> String) -> Column {
    Column { heading, width: heading.len() as f32 * 6.8 + 18.0, is_a_number: true, dispensable, cell }
}

const fn words(heading: &'static str, width: f32, dispensable: u8, cell: fn(&View, &TankState) -> String) -> Column {
    Column { heading, width, is_a_number: false, dispensable, cell }
}

const COLUMNS: [Column; 10] = [
    words("TANK", 132.0, 0, |view, tank| short_name(&view.seat(tank.id).name, 16)),
    words("DRIVER", 90.0, 4, |view, tank| clipped(&names::of_driver(&view.seat(tank.id).driver), 11)),
    words("CLASS", 66.0, 5, |view, tank| clipped(&printable(&names::titled(&tank.class(&view.context.rules).name)), 8)),
    number("SCORE", 0, |_, tank| tank.stats.score.to_string()),
    number("KILLS", 1, |_, tank| tank.stats.kills.to_string()),
    number("ASSISTS", 3, |_, tank| tank.stats.assists.to_string()),
    number("DEATHS", 2, |_, tank| tank.stats.deaths.to_string()),
    number("DAMAGE", 6, |_, tank| format!("{:.0}", tank.stats.damage_dealt)),
    number("HITS", 7, |_, tank| {
        let share = (u64::from(tank.stats.hits) * 100).checked_div(tank.stats.shots.into());
        share.map_or("-".to_owned(), |share| format!("{share}%"))
    }),
    number("BOXES", 8, |_, tank| tank.stats.bonuses.to_string()),
];

const PLACE_WIDTH: f32 = 36.0;
const BAR_WIDTH: f32 = 14.0;

/// How far down the table is, in rows.
#[derive(Clone, Copy, Default)]
pub struct Scroll(f32);

impl Scroll {
    pub fn turn_page(&mut self, by: f32) {
        self.0 += by * 10.0;
    }
}

/// With no `scroll`, it shows the best, and any player who is not among them.
pub fn scoreboard(ui: &mut egui::Ui, view: &View, room: egui::Vec2, scroll: Option<&mut Scroll>) {
    let width_of =
        |columns: &[&Column]| PLACE_WIDTH + BAR_WIDTH + columns.iter().map(|column| column.width).sum::<f32>();
    let keeping = |most: u8| -> Vec<&Column> { COLUMNS.iter().filter(|column| column.dispensable <= most).collect() };
    let columns = (0..=8).rev().map(keeping).find(|columns| width_of(columns) <= room.x).unwrap_or(keeping(0));
    let fitting = (((room.y - OTHER_HEIGHT) / ROW_HEIGHT) as usize).max(3);
    let mut rows = view.ranked();
    let total = rows.len();

    team_scores(ui, view);
    let size = vec2(width_of(&columns), (fitting.min(total) + 1) as f32 * ROW_HEIGHT);
    let (table, response) = ui.allocate_exact_size(size, Sense::DRAG);
    let mut note = format!("and {} more", total.saturating_sub(fitting));
    if let Some(scroll) = scroll {
        let first = scrolled(ui, scroll, &response, fitting, total);
        rows.drain(..first);
        note = format!("{} to {} of {total}. Scroll, or press ← and →.", first + 1, first + fitting);
    } else if let Some(own) = rows.iter().skip(fitting).position(|(_, tank)| view.players.contains(&tank.id)) {
        rows.swap(fitting - 1, fitting + own);
    }
    rows.truncate(fitting);
    draw_rows(ui.painter(), table, view, &columns, &rows);
    if total > fitting {
        ui.label(RichText::new(note).size(12.0).color(DIM));
    }
}

fn team_scores(ui: &mut egui::Ui, view: &View) {
    if view.teams.is_empty() {
        return;
    }
    ui.horizontal(|ui| {
        for (score, team) in view.now.team_scores().into_iter().zip(&view.teams).take(6) {
            let text = RichText::new(format!("{} {score}   ", names::titled(&clipped(&team.name, 12))));
            ui.label(text.font(bold(22.0)).color(rgb(team.colour).lerp_to_gamma(TEXT, 0.2)));
        }
    });
}

/// Takes in the wheel, the page keys and a drag, draws the bar, and returns the first row to show.
fn scrolled(ui: &egui::Ui, scroll: &mut Scroll, table: &egui::Response, fitting: usize, total: usize) -> usize {
    let hidden = total.saturating_sub(fitting) as f32;
    ui.input(|input| {
        scroll.0 -= input.smooth_scroll_delta.y / ROW_HEIGHT;
        scroll.turn_page(f32::from(input.key_pressed(Key::PageDown)) - f32::from(input.key_pressed(Key::PageUp)));
    });
    scroll.0 = (scroll.0 + table.drag_delta().y / table.rect.height() * total as f32).clamp(0.0, hidden);
    if hidden > 0.0 {
        let track = table.rect.with_min_x(table.rect.right() - 6.0);
        let length = (track.height() * fitting as f32 / total as f32).max(16.0);
        let top = track.top() + (track.height() - length) * scroll.0 / hidden;
        ui.painter().rect_filled(track, 3.0, RAISED);
        ui.painter().rect_filled(Rect::from_x_y_ranges(track.x_range(), top..=top + length), 3.0, DIM);
    }
    scroll.0.round() as usize
}

fn draw_rows(painter: &egui::Painter, table: Rect, view: &View, columns: &[&Column], rows: &[(usize, &TankState)]) {
    let middle_of = |row: usize| table.top() + (row as f32 + 0.5) * ROW_HEIGHT;
    for (row, &(place, tank)) in (1..).zip(rows) {
        let strip =
            Rect::from_center_size(pos2(table.center().x - 7.0, middle_of(row)), vec2(table.width() - 8.0, ROW_HEIGHT));
        if row % 2 == 1 {
            painter.rect_filled(strip, 4.0, RAISED.gamma_multiply(0.45));
        }
        let ink = rgb(view.seat(tank.id).colour).lerp_to_gamma(TEXT, 0.3);
        painter.text(pos2(table.left() + 4.0, middle_of(row)), Align2::LEFT_CENTER, place, bold(14.0), ink);
    }
    let mut left = table.left() + PLACE_WIDTH;
    for column in columns {
        let (x, anchor) = if column.is_a_number {
            (left + column.width - 4.0, Align2::RIGHT_CENTER)
        } else {
            (left, Align2::LEFT_CENTER)
        };
        let is_flags = column.heading == "SCORE" && view.now.objectives.flags().next().is_some();
        painter.text(pos2(x, middle_of(0)), anchor, if is_flags { "FLAGS" } else { column.heading }, bold(10.0), DIM);
        for (row, (_, tank)) in (1..).zip(rows) {
            let ink = if view.players.contains(&tank.id) { ACCENT } else { TEXT };
            painter.text(pos2(x, middle_of(row)), anchor, (column.cell)(view, tank), plain(14.0), ink);
        }
        left += column.width;
    }
}
