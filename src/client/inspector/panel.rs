//! The inspector's panel, and clicks on the world beside it.

use bevy::prelude::{MessageWriter, Res, ResMut, Result, Single, Vec3Swizzles, With};
use bevy_egui::egui::{self, Align2, RichText, vec2};

use super::state::Inspector;
use super::{diagram, tabs};
use crate::client::Game;
use crate::client::playback::View;
use crate::client::players::{FirstPlayer, Viewpoint};
use crate::client::settings::{Action, KeyNames, Settings};
use crate::client::state::{Overlay, Request};
use crate::client::ui::theme::{ACCENT, BAD, DIM, GOOD, PANEL, TEXT, bold};
use crate::client::ui::{Canvases, time_bar};
use crate::files::text::{clipped, short_name, without_folder};
use crate::sim::Input;

/// The panel's share of the window's width, and the diagram's share of its height.
const WIDTH: f32 = 0.5;
const DIAGRAM_HEIGHT: f32 = 0.61;

const MARGIN: f32 = 12.0;

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn draw(
    mut game: ResMut<Game>,
    view: Res<View>,
    mut viewpoint: Single<&mut Viewpoint, With<FirstPlayer>>,
    mut inspector: ResMut<Inspector>,
    names: Res<KeyNames>,
    settings: Res<Settings>,
    mut requests: MessageWriter<Request>,
    mut canvases: Canvases,
) -> Result {
    let canvas = canvases.window()?;
    let view = viewpoint.on(&view);
    let inner = canvas.free.size() * vec2(WIDTH, 1.0) - egui::Vec2::splat(2.0 * MARGIN);
    let is_live = game.feed.is_live();
    let [overview, close] = [Action::Overview, Action::Inspector]
        .map(|action| names.first(settings.bindings.of(action), false).unwrap_or_default());
    let hints = [
        ("Click", ACCENT),
        (" a tank to pick it   ", TEXT),
        (if is_live { "Right-click" } else { "" }, ACCENT),
        (if is_live { " to move it   " } else { "" }, TEXT),
        (&overview, ACCENT),
        (" whole map   ", TEXT),
        (&close, ACCENT),
        (" close", TEXT),
    ];
    canvas.pill(canvas.free.left_bottom() + vec2(16.0, -16.0), Align2::LEFT_BOTTOM, &hints, 12.0);
    egui::Area::new("inspector".into())
        .fixed_pos(canvas.area.lerp_inside(vec2(1.0 - WIDTH, 0.0)))
        .constrain(false)
        .show(canvas.context(), |ui| {
            egui::Frame::new().fill(PANEL).inner_margin(MARGIN).show(ui, |ui| {
                ui.set_min_size(inner);
                ui.set_max_size(inner);
                ui.horizontal(|ui| header(ui, &game, &view, &mut viewpoint, &inspector, &mut requests));
                if is_live {
                    ui.horizontal(|ui| time_bar::show(ui, &mut game, view));
                }
                ui.separator();
                let brain = &inspector.insight.brain;
                let breakpoints = &mut game.time.breakpoints;
                let room = vec2(inner.x, inner.y * DIAGRAM_HEIGHT);
                let hint = "Click to pause whenever this is entered.";
                if let Some(clicked) = diagram::show(ui, brain, view.focus, breakpoints, room, hint) {
                    let breakpoint = (view.focus, brain[clicked].name.clone());
                    if !breakpoints.remove(&breakpoint) {
                        breakpoints.insert(breakpoint);
                    }
                }
                ui.separator();
                tabs::show(ui, &mut inspector, &mut game, view);
            });
        });
    Ok(())
}

fn header(
    ui: &mut egui::Ui,
    game: &Game,
    view: &View,
    viewpoint: &mut Viewpoint,
    inspector: &Inspector,
    requests: &mut MessageWriter<Request>,
) {
    let seats = &view.seats;
    let mut focus = viewpoint.focus;
    let title = |index: usize| {
        format!("{}  ·  {}", short_name(&seats[index].name, 16), clipped(without_folder(&seats[index].driver), 16))
    };
    egui::ComboBox::from_id_salt("tank")
        .width(170.0)
        .selected_text(RichText::new(title(focus.index())).font(bold(14.0)))
        .show_ui(ui, |ui| {
            for tank in &view.now.tanks {
                ui.selectable_value(&mut focus, tank.id, title(tank.id.index()));
            }
        });
    viewpoint.focus = focus;
    if !game.feed.has_brain(focus) {
        return;
    }
    if game.feed.is_live() && ui.button("Edit this bot").clicked() {
        requests.write(Request::Overlay(Overlay::BotEditor));
    }
    for (name, share) in [("budget", inspector.insight.budget_used), ("memory", inspector.insight.memory_used)] {
        let fill = if share > 0.8 { BAD } else { GOOD.gamma_multiply(0.45) };
        ui.add(
            egui::ProgressBar::new(share)
                .desired_width(120.0)
                .corner_radius(3)
                .fill(fill)
                .text(RichText::new(format!("{name} {:.1}%", share * 100.0)).size(11.0).color(DIM)),
        );
    }
}

pub fn click_world(
    mut game: ResMut<Game>,
    view: Res<View>,
    mut viewpoint: Single<&mut Viewpoint, With<FirstPlayer>>,
    mut canvases: Canvases,
) -> Result {
    let canvas = canvases.window()?;
    let view = viewpoint.on(&view);
    let (at, pick, place) = canvas.context().input(|input| {
        (input.pointer.interact_pos(), input.pointer.primary_clicked(), input.pointer.secondary_pressed())
    });
    let beside_panel = |at: &egui::Pos2| canvas.free.contains(*at) && at.x < canvas.area.width() * (1.0 - WIDTH);
    let Some(ray) = at.filter(beside_panel).and_then(|at| canvas.ray(at)) else { return Ok(()) };
    if let Some((tank, _)) = view.tank_along(ray, None).filter(|_| pick) {
        viewpoint.focus = tank;
    } else if let Some(hit) = view.context.arena.cast(ray.origin, *ray.direction, 5000.0).filter(|_| place) {
        let tank = view.focused();
        if let Some(at) = view.context.arena.nav(tank.class).open_near(hit.point.xz()) {
            game.change(Input::Place { tank: tank.id, at, heading: tank.heading() });
        }
    }
    Ok(())
}
