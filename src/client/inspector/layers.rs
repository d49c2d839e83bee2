//! What the inspector draws in the world: the grid, paths, the target, senses and a script's drawings.

use std::f32::consts::TAU;

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2};

use super::state::{Inspector, Layers};
use crate::bots::Figure;
use crate::client::Game;
use crate::client::playback::View;
use crate::client::playback::palette::{colour, hex};
use crate::client::players::{MainView, PlayerView};
use crate::client::ui::Canvases;
use crate::client::ui::theme::{self, DIM};
use crate::nav::Search;
use crate::sim::{TankId, direction};

/// The grid is shown this many cells each way from the tank.
const GRID_REACH: i32 = 26;

/// Lines float this far over the ground, and follow it in pieces of this length, in metres.
const HOVER: f32 = 0.25;
const PIECE: f32 = 1.5;
const MOST_PIECES: f32 = 200.0;

/// The search is shown over this many seconds, again and again, for at most this many cells.
const SEARCH_TIME: f32 = 3.0;
const MOST_SHOWN: u32 = 20_000;

impl Layers {
    pub fn choose(&mut self, ui: &mut egui::Ui) {
        ui.checkbox(&mut self.grid, "Grid: red is closed to this class, and yellow is slow");
        ui.checkbox(&mut self.search, "Search: A* again, slowly. Orange is expanded, and cyan is waiting");
        ui.checkbox(&mut self.raw_path, "Raw path: the cells that A* found, in white");
        ui.checkbox(
            &mut self.path,
            "Smoothed path: what the tank drives, in its own colour, and what it avoids, in orange",
        );
        ui.checkbox(&mut self.feelers, "Feelers: red is one that touches a tank or a wall");
        ui.checkbox(&mut self.target, "Target: what the gun is ordered onto, in red");
        ui.checkbox(&mut self.senses, "Senses: green is in sight, blue on radar, and grey remembered");
        ui.checkbox(&mut self.drawings, "Drawings: what the script draws");
    }
}

pub fn set_up(mut store: ResMut<GizmoConfigStore>) {
    let (config, _) = store.config_mut::<DefaultGizmoConfigGroup>();
    config.line.width = 3.0;
    config.depth_bias = -0.02;
}

/// Draws lines that lie on the ground.
struct GroundLines<'a, 'w, 's> {
    gizmos: &'a mut Gizmos<'w, 's>,
    view: PlayerView<'a>,
}

impl GroundLines<'_, '_, '_> {
    fn lift(&self, point: Vec2) -> Vec3 {
        self.view.context.arena.on_ground(point) + Vec3::Y * HOVER
    }

    fn line(&mut self, corners: &[Vec2], tint: Color) {
        let pieces = corners.windows(2).flat_map(|leg| {
            let count = (leg[0].distance(leg[1]) / PIECE).ceil().clamp(1.0, MOST_PIECES);
            (0..=count as u32).map(move |piece| leg[0].lerp(leg[1], piece as f32 / count))
        });
        let points: Vec<Vec3> = pieces.map(|point| self.lift(point)).collect();
        self.gizmos.linestrip(points, tint);
    }

    fn circle(&mut self, middle: Vec2, radius: f32, tint: Color) {
        self.line(
            &(0..=32).map(|step| middle + Vec2::from_angle(step as f32 * TAU / 32.0) * radius).collect::<Vec<_>>(),
            tint,
        );
    }

    fn route(&mut self, game: &Game, tank: TankId) {
        let view = self.view;
        let state = view.now.tank(tank);
        let tint = colour(view.seat(tank).colour);
        let corners = game.feed.route(tank).map(|route| route.corners).unwrap_or_default();
        if let Some(&goal) = corners.last().filter(|_| state.alive()) {
            self.line(&[&[state.at()], &corners[..]].concat(), tint);
            self.circle(goal, 1.0, tint);
        }
    }

    fn grid(&mut self) {
        let view = self.view;
        let tank = view.focused();
        let nav = view.context.arena.nav(tank.class);
        for (x, y) in (-GRID_REACH..=GRID_REACH).flat_map(|x| (-GRID_REACH..=GRID_REACH).map(move |y| (x, y))) {
            let cell = nav.cell(tank.at()).offset(x, y);
            let middle = nav.middle(cell);
            let cost = nav.metres(nav.grid().cost(cell).into()) as f32 / nav.side();
            let (tint, size) = match cost {
                _ if self.view.context.arena.terrain().ground(middle).is_none() => continue,
                0.0 => (hex(0xf03a3a), 0.25),
                1.05.. => (hex(0xffd030), 0.18),
                _ => (Color::WHITE.with_alpha(0.45), 0.08),
            };
            self.cross(middle, nav.side() * size, tint);
        }
    }

    fn cross(&mut self, middle: Vec2, size: f32, tint: Color) {
        for arm in [Vec2::X, Vec2::Y].map(|way| way * size) {
            let from = self.lift(middle - arm);
            let to = self.lift(middle + arm);
            self.gizmos.line(from, to, tint);
        }
    }

    /// The search between the ends of `path`, as far as it gets in `share` of its work.
    fn search(&mut self, search: &mut Search, path: &[Vec2], share: f32) {
        let [from, .., to] = path else { return };
        let view = self.view;
        let nav = view.context.arena.nav(view.focused().class);
        let mut run = |mut budget: u32| {
            search.begin(nav.grid(), nav.cell(*from), nav.cell(*to));
            search.resume(nav.grid(), &mut budget);
            budget
        };
        let work = MOST_SHOWN - run(MOST_SHOWN);
        run((work as f32 * share).ceil() as u32);
        for (cell, expanded) in search.reached(nav.grid()) {
            self.cross(nav.middle(cell), nav.side() * 0.35, hex(if expanded { 0xff8a24 } else { 0x40e8ff }));
        }
    }
}

/// Every bot's path.
pub fn draw_routes(game: Res<Game>, view: MainView, mut gizmos: Gizmos) {
    let view = view.get();
    let mut lines = GroundLines { gizmos: &mut gizmos, view };
    for tank in &view.now.tanks {
        lines.route(&game, tank.id);
    }
}

pub fn draw(
    time: Res<Time>,
    game: Res<Game>,
    view: MainView,
    inspector: Res<Inspector>,
    mut gizmos: Gizmos,
    mut search: Local<Search>,
) {
    let view = view.get();
    let tank = view.focused();
    let mut lines = GroundLines { gizmos: &mut gizmos, view };
    let layers = &inspector.layers;
    let insight = &inspector.insight;
    if layers.grid {
        lines.grid();
    }
    if !tank.alive() {
        return;
    }
    lines.circle(tank.at(), tank.class(&view.context.rules).length * 0.75, Color::WHITE);
    if layers.search {
        lines.search(&mut search, &insight.raw_path, (time.elapsed_secs() / SEARCH_TIME).fract());
    }
    if layers.raw_path {
        lines.line(&insight.raw_path, Color::WHITE);
    }
    if layers.path {
        lines.route(&game, tank.id);
        for risk in &insight.risks {
            lines.circle(risk.at, risk.radius, hex(0xff9a2e));
        }
    }
    for feeler in insight.feelers.iter().filter(|_| layers.feelers) {
        let tip = tank.at() + direction(feeler.heading) * feeler.length;
        lines.line(&[tank.at(), tip], hex(if feeler.touches { 0xff3b3b } else { 0xfff27a }));
    }
    if let Some(target) = insight.target.filter(|_| layers.target) {
        lines.gizmos.line(tank.eye(&view.context.rules), target, hex(0xff3b3b));
    }
    if layers.senses {
        lines.circle(tank.at(), view.context.rules.senses.radar, hex(0x55b4ff).with_alpha(0.6));
        for sensed in &insight.sensed {
            lines.circle(
                sensed.at,
                3.0,
                hex(if sensed.visible {
                    0x30ff70
                } else if sensed.age == 0.0 {
                    0x55b4ff
                } else {
                    0x9a9a9a
                }),
            );
        }
    }
    for drawing in insight.drawings.iter().filter(|_| layers.drawings) {
        match drawing.figure {
            Figure::LineTo(end) => lines.line(&[drawing.at, end], colour(drawing.colour)),
            Figure::Circle(radius) => lines.circle(drawing.at, radius, colour(drawing.colour)),
            Figure::Label(_) => {}
        }
    }
}

/// The words among the layers.
pub fn label(view: Res<View>, inspector: Res<Inspector>, mut canvases: Canvases) -> Result {
    let canvas = canvases.window()?;
    let insight = &inspector.insight;
    let remembered = insight.sensed.iter().filter(|sensed| inspector.layers.senses && sensed.age > 0.0);
    let remembered = remembered.map(|sensed| (sensed.at, format!("{:.0} s ago", sensed.age), DIM));
    let written =
        insight.drawings.iter().filter(|_| inspector.layers.drawings).filter_map(|drawing| match &drawing.figure {
            Figure::Label(text) => Some((drawing.at, text.clone(), theme::rgb(drawing.colour))),
            _ => None,
        });
    for (at, text, ink) in remembered.chain(written) {
        if let Some(at) = canvas.project(view.context.arena.on_ground(at) + Vec3::Y) {
            canvas.pill(at, Align2::CENTER_CENTER, &[(&text, ink)], 11.0);
        }
    }
    Ok(())
}
