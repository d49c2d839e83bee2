//! What the editor draws over the scene: outlines, handles, the places that a map names, and what cannot be reached.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Color32, Pos2, Shape, Stroke, vec2};

use super::pointer::PIECE_REACH;
use super::work::MapWork;
use crate::client::ui::Canvas;
use crate::client::ui::theme::{ACCENT, ARMOUR, BAD, GOOD, INK, TEXT, bold, rgb};
use crate::content::{Area, Rules};
use crate::files::text::same_name;
use crate::sim::Arena;
use crate::workshop::map::{Handle, MapPlan, Piece, Scalar};

const CUT_OFF: Color32 = Color32::from_rgba_premultiplied(86, 24, 134, 140);

/// An outline follows the ground in this many steps along each side, and round a circle in four times as many.
const STEPS: u8 = 8;

pub struct Marks<'a> {
    pub canvas: &'a Canvas,
    pub arena: &'a Arena,
    pub rules: &'a Rules,
}

impl Marks<'_> {
    fn project(&self, at: Vec2) -> Option<Pos2> {
        self.canvas.project(self.arena.on_ground(at))
    }

    pub fn paint(&self, work: &MapWork) {
        self.cut_off(work);
        for piece in &work.plan.pieces {
            self.marker(piece);
        }
        for flaw in work.preview.iter().flat_map(|preview| &preview.flaws).filter(|_| work.is_built()) {
            let piece =
                work.plan.pieces.iter().find(|piece| (piece.id.list, piece.id.index) == (flaw.list, flaw.index));
            if let Some(at) = piece.and_then(Piece::middle).and_then(|at| self.project(at)) {
                self.canvas.painter.circle_stroke(at, 15.0, Stroke::new(3.0, BAD));
            }
        }
        match (&work.held, work.pointed) {
            (Some(held), Some(at)) => {
                let piece = MapPlan::placed(held.list, &held.entry, work.snapped(at));
                for piece in work.mirror.image(&piece).iter().chain([&piece]) {
                    self.outline(piece, Stroke::new(2.0, GOOD));
                }
            }
            (None, Some(at)) if work.drag.is_none() => {
                if let Some(piece) = work.plan.pieces_at(at, PIECE_REACH).first().and_then(|&id| work.plan.piece(id)) {
                    self.outline(piece, Stroke::new(1.5, TEXT));
                }
            }
            _ => {}
        }
        let Some(piece) = work.selected.and_then(|id| work.plan.piece(id)) else { return };
        if let Some(twin) = work.mirror.twin(piece, &work.plan.pieces) {
            self.outline(twin, Stroke::new(1.5, ACCENT.gamma_multiply(0.7)));
        }
        self.outline(piece, Stroke::new(2.5, ACCENT));
        for (handle, at) in piece.handles().into_iter().filter(|_| work.held.is_none()) {
            let Some(at) = self.project(at) else { continue };
            let edge = Stroke::new(1.5, INK);
            match handle {
                Handle::Size => self.canvas.painter.rect(
                    egui::Rect::from_center_size(at, vec2(11.0, 11.0)),
                    1.0,
                    TEXT,
                    edge,
                    egui::StrokeKind::Middle,
                ),
                Handle::Turn => self.canvas.painter.circle(at, 6.0, ARMOUR, edge),
                Handle::Whole | Handle::Point(_) => self.canvas.painter.circle(at, 6.0, ACCENT, edge),
            };
        }
    }

    fn cut_off(&self, work: &MapWork) {
        let mut mesh = egui::Mesh::default();
        for &[min, max] in work.preview.iter().flat_map(|preview| &preview.cut_off) {
            let corners = [min, min.with_x(max.x), max, max.with_x(min.x)].map(|corner| self.project(corner));
            let [Some(a), Some(b), Some(c), Some(d)] = corners else { continue };
            let first = mesh.vertices.len() as u32;
            for corner in [a, b, c, d] {
                mesh.colored_vertex(corner, CUT_OFF);
            }
            mesh.add_triangle(first, first + 1, first + 2);
            mesh.add_triangle(first, first + 2, first + 3);
        }
        self.canvas.painter.add(mesh);
    }

    /// A badge for a place, which has nothing else to show for it.
    fn marker(&self, piece: &Piece) {
        let (letter, colour) = match (piece.id.list, piece.fields.iter().find(|field| field.name == "kind")) {
            ("spawns", _) => ("S".to_owned(), TEXT),
            ("bases", _) => (format!("B{}", piece.id.index + 1), ARMOUR),
            ("zones", _) => (format!("Z{}", piece.id.index + 1), ACCENT),
            ("bonuses", Some(kind)) => {
                let Scalar::Word(name) = &kind.value else { return };
                let bonus = self.rules.bonuses.iter().find(|bonus| same_name(&bonus.name, name));
                (name.chars().take(2).collect(), bonus.map_or(TEXT, |bonus| rgb(bonus.colour.0)))
            }
            _ => return,
        };
        if let Some(at) = piece.middle().and_then(|at| self.project(at)) {
            self.canvas.painter.circle(at, 8.5, colour, Stroke::new(1.2, INK));
            self.canvas.label(at, Align2::CENTER_CENTER, letter, bold(9.5), INK);
        }
    }

    fn outline(&self, piece: &Piece, stroke: Stroke) {
        for rim in piece.footprint().iter().flat_map(rims) {
            let points: Vec<Pos2> = rim.into_iter().filter_map(|at| self.project(at)).collect();
            self.canvas
                .painter
                .add(Shape::closed_line(points.clone(), Stroke::new(stroke.width + 2.0, INK.gamma_multiply(0.6))));
            self.canvas.painter.add(Shape::closed_line(points, stroke));
        }
    }
}

/// A path has one for each leg.
fn rims(area: &Area) -> Vec<Vec<Vec2>> {
    let shares = || (0..STEPS).map(|step| f32::from(step) / f32::from(STEPS));
    let rectangle = |middle: Vec2, along: Vec2, across: Vec2| {
        let corners = [along + across, across - along, -along - across, along - across, along + across];
        corners.windows(2).flat_map(|side| shares().map(|share| middle + side[0].lerp(side[1], share))).collect()
    };
    match *area {
        Area::Circle { at, radius } => {
            let angles = (0..4 * STEPS).map(|step| f32::from(step) / f32::from(4 * STEPS) * std::f32::consts::TAU);
            vec![angles.map(|angle| Vec2::from(at) + Vec2::from_angle(angle) * radius).collect()]
        }
        Area::Rect { at, size, turn, .. } => {
            let east = Vec2::from_angle(turn.to_radians());
            vec![rectangle(at.into(), east * size.0 / 2.0, east.perp() * size.1 / 2.0)]
        }
        Area::Path { ref points, width } => {
            let leg = |ends: &[(f32, f32)]| {
                let half = (Vec2::from(ends[1]) - Vec2::from(ends[0])) / 2.0;
                rectangle(Vec2::from(ends[0]) + half, half, half.normalize_or(Vec2::X).perp() * width / 2.0)
            };
            points.windows(2).map(leg).collect()
        }
    }
}
