//! The diagram that edits a file: a box for each node that it declares, under its parent, and then its numbers.

use bevy_egui::egui::{self, Color32, Key, Rect, RichText, Sense, Stroke, pos2, vec2};

use super::chips::{DiagramAction, DiagramView};
use super::colours::{CALLED, FONT};
use super::palette::{pick, popup};
use crate::client::editors::widgets::note;
use crate::client::ui::theme::{ACCENT, DIM, RAISED, bold};
use crate::files::text::{clipped, printable};
use crate::workshop::script::{Edit, Node, Role, Setting};

/// For each level, in points.
const INDENT: f32 = 15.0;

const BOX: Color32 = Color32::from_rgb(0x1f, 0x27, 0x3b);
const LIT: Color32 = Color32::from_rgb(0x40, 0x37, 0x1d);
const LINK: Color32 = Color32::from_rgb(0x56, 0x62, 0x80);
const TRANSITION: Color32 = Color32::from_rgb(0xf0, 0x9a, 0x5a);

/// The node that is being dragged to another place in its list, and the diagram that it is in.
struct Carried(egui::Id, usize);

impl DiagramView<'_> {
    /// `lit` says which nodes run.
    pub fn show(&mut self, ui: &mut egui::Ui, lit: &[bool]) {
        let outline = &self.parsed.outline;
        ui.spacing_mut().item_spacing = vec2(5.0, 3.0);
        ui.spacing_mut().interact_size = vec2(22.0, 17.0);
        let mut boxes: Vec<Rect> = Vec::new();
        for (index, node) in outline.nodes.iter().enumerate() {
            let rect = self.node_box(ui, index, lit[index]);
            if let Some(parent) = node.parent.map(|parent| boxes[parent]) {
                let bend = pos2(parent.left() + INDENT / 2.0, rect.top() + 11.0);
                let link = vec![pos2(bend.x, parent.bottom()), bend, pos2(rect.left(), bend.y)];
                ui.painter().line(link, if lit[index] { Stroke::new(1.6, ACCENT) } else { Stroke::new(1.0, LINK) });
            }
            boxes.push(rect);
        }
        if outline.nodes.is_empty() {
            note(ui, "Nothing here can be drawn, so it is edited in the text.");
        }
        self.numbers(ui);
    }

    fn numbers(&mut self, ui: &mut egui::Ui) {
        let per_row = (ui.available_width() / 215.0).max(1.0) as usize;
        for row in self.parsed.outline.numbers.chunks(per_row) {
            ui.columns(per_row, |columns| {
                for (ui, (name, number)) in columns.iter_mut().zip(row) {
                    ui.horizontal(|ui| {
                        self.number(ui, name, number);
                        let label = egui::Label::new(RichText::new(name).size(11.5).color(DIM)).truncate();
                        if ui.add(label.sense(Sense::CLICK)).clicked() {
                            self.action = Some(DiagramAction::GoTo(number.span.start));
                        }
                    });
                }
            });
        }
    }

    fn node_box(&mut self, ui: &mut egui::Ui, index: usize, is_lit: bool) -> Rect {
        let nodes = &self.parsed.outline.nodes;
        let node = &nodes[index];
        let diagram = ui.id();
        let mut room = ui.available_rect_before_wrap();
        room.min.x += node.depth as f32 * INDENT;
        let frame = egui::Frame::new()
            .fill(if is_lit { LIT } else { BOX })
            .stroke(Stroke::new(1.0, if is_lit { ACCENT } else { RAISED }))
            .corner_radius(5)
            .inner_margin(egui::Margin::symmetric(5, 2));
        let row = ui.scope_builder(egui::UiBuilder::new().id_salt(index).max_rect(room).sense(Sense::CLICK), |ui| {
            frame.show(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    if node.is_listed() {
                        grip(ui).dnd_set_drag_payload(Carried(diagram, index));
                    }
                    self.contents(ui, index);
                });
            });
        });
        let response = row.response;
        if response.clicked() {
            self.action = Some(DiagramAction::GoTo(node.span.start));
        }

        let fits = |Carried(from, carried): &Carried| {
            *from == diagram
                && *carried != index
                && node.is_listed()
                && nodes.get(*carried).is_some_and(|other| other.parent == node.parent)
        };
        let whole_row = Rect::from_x_y_ranges(room.x_range(), response.rect.y_range()).expand(1.5);
        let carried = egui::DragAndDrop::payload::<Carried>(ui.ctx())
            .filter(|carried| fits(carried) && ui.rect_contains_pointer(whole_row));
        if let Some(&Carried(_, carried)) = carried.as_deref() {
            let edge = if carried < index { whole_row.bottom() } else { whole_row.top() };
            ui.painter().hline(whole_row.x_range(), edge, Stroke::new(2.5, CALLED));
            if ui.input(|input| input.pointer.any_released()) {
                self.edit(Edit::Move { node: carried, to: index });
            }
        }
        response.rect
    }

    fn contents(&mut self, ui: &mut egui::Ui, index: usize) {
        let node = &self.parsed.outline.nodes[index];
        if let Some(key) = &node.key {
            ui.label(RichText::new(format!("{key}:")).size(11.0).color(DIM));
        }
        if !node.word.is_empty() {
            ui.label(RichText::new(node.word).font(FONT).color(if node.word == "to" { TRANSITION } else { CALLED }));
        }
        if let Some((_, name)) = &node.name {
            ui.label(RichText::new(clipped(&printable(name), 40)).font(bold(13.0)));
        }
        match &node.leaf {
            Some(leaf) if node.parent.is_none() => self.fixed_value(ui, leaf),
            Some(leaf) => self.value(ui, "act", leaf, None),
            None => {}
        }
        for Setting { key, position, value } in &node.settings {
            ui.label(RichText::new(key).size(11.0).color(DIM));
            self.value(ui, key, value, position.map(|position| Edit::RemoveSetting { node: index, position }));
        }
        if node.takes_children() {
            popup(&ui.small_button("+").on_hover_text("Add to it"), |ui| {
                if let Some(code) = pick(ui, self.parsed.additions(self.skills, index)) {
                    self.edit(Edit::Add { parent: index, code });
                }
            });
        }
        if node.parent.is_some() || node.name.is_some() {
            popup(&ui.small_button("…").on_hover_text("Rename, move or remove it"), |ui| self.menu(ui, index, node));
        }
    }

    fn menu(&mut self, ui: &mut egui::Ui, index: usize, node: &Node) {
        let outline = &self.parsed.outline;
        let mut choices: Vec<(String, Edit)> = Vec::new();
        if node.word == "to" {
            for (_, name) in outline.states_around(index).filter_map(|state| outline.nodes[state].name.as_ref()) {
                choices
                    .push((format!("Lead to {}", printable(name)), Edit::Rename { node: index, name: name.clone() }));
            }
        } else if let Some(name) = node.name.as_ref().and_then(|(_, name)| rename_field(ui, name)) {
            self.edit(Edit::Rename { node: index, name });
            ui.close();
        }
        for offer in self.parsed.missing_settings(index) {
            choices.push((
                format!("Add {}", offer.label),
                Edit::AddSetting { node: index, key: offer.label, code: offer.code },
            ));
        }
        if let Some(parent) = node.parent.filter(|_| node.is_listed()) {
            let siblings = || outline.children(parent).filter(|&other| outline.nodes[other].is_listed());
            let neighbours = [
                ("Move up", siblings().filter(|&other| other < index).last()),
                ("Move down", siblings().find(|&other| other > index)),
            ];
            choices.extend(
                neighbours
                    .into_iter()
                    .filter_map(|(label, to)| Some((label.to_owned(), Edit::Move { node: index, to: to? }))),
            );
        }
        choices.extend(node.position.map(|_| ("Remove".to_owned(), Edit::Remove { node: index })));
        for (label, edit) in choices {
            if ui.button(label).clicked() {
                self.edit(edit);
                ui.close();
            }
        }
        if node.parent.is_some() && node.leaf.is_none() && !node.is_listed() {
            ui.menu_button("Replace with", |ui| {
                if let Some(code) = pick(ui, self.parsed.offers(self.skills, Role::Action, node.used_at.start)) {
                    self.edit(Edit::Replace { span: node.used_at.clone(), code });
                }
            });
        }
    }
}

/// Gives the new name, once Enter is pressed.
fn rename_field(ui: &mut egui::Ui, name: &str) -> Option<String> {
    let id = ui.id().with("name");
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let mut typed =
        ui.data(|data| data.get_temp::<String>(id)).filter(|_| has_focus).unwrap_or_else(|| name.to_owned());
    note(ui, "Name");
    let field = ui.add(egui::TextEdit::singleline(&mut typed).id(id).desired_width(170.0));
    ui.data_mut(|data| data.insert_temp(id, typed.clone()));
    (field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))).then_some(typed)
}

fn grip(ui: &mut egui::Ui) -> egui::Response {
    let (rect, response) = ui.allocate_exact_size(vec2(10.0, 16.0), Sense::DRAG);
    for x in [-2.0, 2.0] {
        for y in [-4.0, 0.0, 4.0] {
            ui.painter().circle_filled(rect.center() + vec2(x, y), 1.1, if response.dragged() { CALLED } else { DIM });
        }
    }
    response.on_hover_cursor(egui::CursorIcon::Grab).on_hover_text("Drag it to another place in its list")
}
