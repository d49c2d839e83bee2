//! A brain drawn as what it is: a tree that grows to the right, with each machine's transitions as
//! arrows between its states. The running branch is lit.

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy_egui::egui::epaint::CubicBezierShape;
use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{
    self, Align2, Color32, Galley, Pos2, Rect, RichText, Sense, Shape, Stroke, StrokeKind, TextFormat, Vec2, pos2, vec2,
};

use crate::bots::BrainNode;
use crate::client::ui::theme::{ACCENT, BAD, DIM, GOOD, RAISED, TEXT, bold, plain};
use crate::sim::TankId;

/// At full size, in points: the space between boxes, and inside one.
const GAP: Vec2 = vec2(24.0, 4.0);
const PADDING: Vec2 = vec2(8.0, 4.0);

/// Text is wrapped at whichever of these widths lets the diagram be largest.
const TEXT_WIDTHS: [f32; 3] = [380.0, 200.0, 100.0];

/// A diagram shrinks to fit, down to this scale. Past that it scrolls.
const SMALLEST: f32 = 0.7;

/// Room is kept for at most this many transitions under the diagram.
const MOST_LISTED: usize = 7;

const LINK: Color32 = Color32::from_rgb(0x56, 0x62, 0x80);
const TRANSITION: Color32 = Color32::from_rgb(0xf0, 0x9a, 0x5a);

/// Where each node's box is, and its text. A node that is written inside its parent has none.
struct Layout<'a> {
    brain: &'a [BrainNode],
    scale: f32,
    text_width: f32,
    boxes: Vec<Option<(Rect, Arc<Galley>)>>,
    size: Vec2,
}

impl<'a> Layout<'a> {
    fn new(painter: &egui::Painter, brain: &'a [BrainNode], scale: f32, text_width: f32) -> Self {
        let mut layout = Self { brain, scale, text_width, boxes: vec![None; brain.len()], size: Vec2::ZERO };
        layout.place(painter, 0, pos2(4.0, 4.0));
        layout.size = layout
            .boxes
            .iter()
            .flatten()
            .fold(Vec2::ZERO, |size, (rect, _)| size.max(rect.max.to_vec2() + vec2(GAP.x, 2.0) * scale));
        layout
    }

    /// The act of a state, a rule or the like is written inside it, to keep the tree narrow. A machine is not,
    /// because its own transitions need a box.
    fn act(&self, node: &BrainNode) -> Option<&'a BrainNode> {
        let [(child, _)] = node.children[..] else { return None };
        Some(&self.brain[child]).filter(|act| node.is_choice() && act.edges.is_empty())
    }

    fn children(&self, index: usize) -> &'a [(usize, Option<String>)] {
        &self.act(&self.brain[index]).unwrap_or(&self.brain[index]).children
    }

    fn text(&self, node: &BrainNode) -> LayoutJob {
        let mut job = LayoutJob::default();
        job.wrap.max_width = self.text_width * self.scale;
        job.append(&node.name, 0.0, TextFormat::simple(bold(13.0 * self.scale), TEXT));
        let mut add =
            |text: String, colour| job.append(&text, 0.0, TextFormat::simple(plain(11.0 * self.scale), colour));
        if !node.is_choice() && !["action", "decision", "consideration"].contains(&node.kind.as_str()) {
            add(format!("\n{}", node.kind), DIM);
        }
        match self.act(node) {
            Some(act) if act.name != node.name && act.place.as_ref() != Some(&act.name) => {
                add(format!("{}{}", if node.kind != "state" { "   " } else { "\n" }, act.name), DIM)
            }
            _ => {}
        }
        for line in node.details() {
            add(format!("\n{line}"), if line.starts_with("when ") && node.released == Some(true) { GOOD } else { DIM });
        }
        job
    }

    /// Places a node and all below it, from `corner` down. Returns the lowest point that they reach.
    fn place(&mut self, painter: &egui::Painter, index: usize, corner: Pos2) -> f32 {
        let text = painter.layout_job(self.text(&self.brain[index]));
        let mut rect = Rect::from_min_size(corner, text.size() + PADDING * 2.0 * self.scale);
        let labelled = self
            .children(index)
            .iter()
            .filter_map(|(_, label)| Some(label.as_ref()?.chars().count().min(14)))
            .max()
            .unwrap_or(0);
        let mut next = pos2(rect.right() + (GAP.x + labelled as f32 * 5.0) * self.scale, corner.y);
        for &(child, _) in self.children(index) {
            if self.boxes[child].is_none() {
                next.y = self.place(painter, child, next) + GAP.y * self.scale;
            }
        }
        let bottom = rect.bottom().max(next.y - GAP.y * self.scale);
        rect = rect.translate(vec2(0.0, (bottom - rect.bottom()) / 2.0));
        self.boxes[index] = Some((rect, text));
        bottom
    }

    fn draw_links(&self, painter: &egui::Painter, index: usize, offset: Vec2) {
        let rect = |index: usize| self.boxes[index].as_ref().map(|(rect, _)| rect.translate(offset));
        let (node, Some(from)) = (&self.brain[index], rect(index)) else { return };
        let curve = |points: [Pos2; 4], stroke: Stroke| {
            painter.add(CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke))
        };
        for (child, label, to) in
            self.children(index).iter().filter_map(|(child, label)| Some((*child, label, rect(*child)?)))
        {
            let start = from.right_center();
            let end = to.left_center();
            let pull = vec2(GAP.x * self.scale / 2.0, 0.0);
            let lit = node.active && self.brain[child].active && !self.brain[child].failed();
            curve(
                [start, start + pull, pos2(start.x + pull.x, end.y), end],
                if lit { Stroke::new(2.5, ACCENT) } else { Stroke::new(1.0, LINK) },
            );
            if let Some(label) = label {
                painter.text(
                    end - vec2(4.0, 1.0),
                    Align2::RIGHT_BOTTOM,
                    label,
                    plain(10.5 * self.scale),
                    if lit { ACCENT } else { DIM },
                );
            }
        }
        // A machine's own transitions leave from every state, so they are listed and not drawn.
        for to in node.edges.iter().filter(|_| node.kind != "machine").filter_map(|(target, _)| rect(*target)) {
            let start = from.right_center() + vec2(0.0, 5.0);
            let end = to.right_center() - vec2(0.0, 5.0);
            let out = start.x.max(end.x) + (16.0 + (start.y - end.y).abs() * 0.1).min(GAP.x) * self.scale;
            let colour = if node.active { TRANSITION } else { TRANSITION.gamma_multiply(0.3) };
            curve([start, pos2(out, start.y), pos2(out, end.y), end], Stroke::new(1.2, colour));
            painter.add(Shape::convex_polygon(
                vec![end, end + vec2(7.0, -3.5), end + vec2(7.0, 3.5)],
                colour,
                Stroke::NONE,
            ));
        }
    }
}

/// Gives the index of any node that is clicked. `hint` says what that does.
pub fn show(
    ui: &mut egui::Ui,
    brain: &[BrainNode],
    tank: TankId,
    breakpoints: &BTreeSet<(TankId, String)>,
    room: Vec2,
    hint: &str,
) -> Option<usize> {
    if brain.is_empty() {
        ui.add_sized(room, egui::Label::new(RichText::new("No script is running in this tank.").color(DIM)));
        return None;
    }
    let ways_out = |node: &BrainNode| -> Vec<String> {
        node.edges
            .iter()
            .map(|(target, trigger)| format!("{} → {}: {trigger}", node.name, brain[*target].name))
            .collect()
    };
    // Room is kept for the longest list that there can be, so that a switch moves nothing.
    let most_edges = |node: &BrainNode| if node.kind == "planner" { 2 } else { node.edges.len() };
    let listed = brain.iter().map(most_edges).max().unwrap_or(0).min(MOST_LISTED) as f32 * 15.0;
    let fits = TEXT_WIDTHS.map(|width| {
        (((room - vec2(14.0, 4.0 + listed)) / Layout::new(ui.painter(), brain, 1.0, width).size).min_elem(), width)
    });
    let (fit, text_width) =
        fits.into_iter().fold(fits[0], |best, next| if next.0.min(1.1) > best.0 + 0.04 { next } else { best });
    // In steps, so that a number that changes width does not make the whole diagram breathe.
    let layout = Layout::new(ui.painter(), brain, ((fit * 12.0).floor() / 12.0).clamp(SMALLEST, 1.1), text_width);
    let mut clicked = None;
    egui::ScrollArea::both().id_salt("diagram").max_height(room.y).min_scrolled_height(room.y).auto_shrink(false).show(
        ui,
        |ui| {
            let (response, painter) = ui.allocate_painter(layout.size, Sense::hover());
            let offset = response.rect.min.to_vec2();
            for index in 0..brain.len() {
                layout.draw_links(&painter, index, offset);
            }
            for (index, (rect, text)) in
                layout.boxes.iter().enumerate().filter_map(|(index, placed)| Some((index, placed.as_ref()?)))
            {
                let node = &brain[index];
                let rect = rect.translate(offset);
                let breakpoint = (tank, brain[index].name.clone());
                let (fill, edge) = match node.active {
                    true if node.failed() => (RAISED, BAD.gamma_multiply(0.45)),
                    true => (Color32::from_rgb(0x4d, 0x40, 0x1c), ACCENT),
                    false => (RAISED, RAISED),
                };
                painter.rect(rect, 5.0, fill, (1.5, edge), StrokeKind::Inside);
                painter.galley(rect.min + PADDING * layout.scale, text.clone(), TEXT);
                if breakpoints.contains(&breakpoint) {
                    painter.circle(rect.left_top() + vec2(1.0, 2.0), 5.0, BAD, (1.0, TEXT));
                }
                let tip =
                    [vec![node.place.clone().unwrap_or(node.kind.clone())], ways_out(node), vec![hint.to_owned()]]
                        .concat()
                        .join("\n");
                if ui.interact(rect, response.id.with(index), Sense::CLICK).on_hover_text(tip).clicked() {
                    clicked = Some(index);
                }
            }
            ui.set_max_width(room.x - 14.0);
            let waiting: Vec<String> = brain.iter().filter(|node| node.active).flat_map(ways_out).collect();
            ui.add(egui::Label::new(RichText::new(waiting.join("\n")).size(11.0).color(TRANSITION)).wrap());
        },
    );
    clicked
}
