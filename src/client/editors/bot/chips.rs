//! A value in the diagram: numbers that are dragged, and words that open the palette.

use bevy_egui::egui::{self, RichText, Sense};

use super::colours::{FONT, NUMBER, TEXT};
use super::palette::{pick, popup};
use crate::client::editors::widgets::{note, number_field};
use crate::client::ui::theme::DIM;
use crate::workshop::script::{Combination, Edit, Number, Parsed, Part, Role, Skills, Value};

/// What the diagram has been asked to do.
pub enum DiagramAction {
    /// With the drag that it is a step of.
    Edit(Edit, Option<u64>),
    /// Show this byte in the text.
    GoTo(usize),
}

/// One file's diagram, while it is drawn.
pub struct DiagramView<'a> {
    pub parsed: &'a Parsed,
    pub skills: &'a Skills,
    pub action: Option<DiagramAction>,
}

/// How a number is dragged. It is settled when the drag begins.
#[derive(Clone, Copy)]
struct Dragging {
    decimals: usize,
    range: [f64; 2],
}

impl Dragging {
    fn of(key: &str, number: &Number) -> Self {
        let value = number.value;
        let is_a_share = value > 0.0 && value < 1.0 && key != "weight";
        let usual = [if value > 0.0 { 0.0 } else { f64::MIN }, if is_a_share { 1.0 } else { f64::MAX }];
        let size = number.range.map_or(value.abs(), |[low, high]| high - low);
        let decimals = match value.fract() == 0.0 {
            true if size > 1.0 || key == "priority" => 0,
            false if size >= 3.0 => 1,
            _ => 2,
        };
        Self { decimals, range: number.range.unwrap_or(usual) }
    }
}

impl DiagramView<'_> {
    pub fn edit(&mut self, edit: Edit) {
        self.action = Some(DiagramAction::Edit(edit, None));
    }

    pub fn number(&mut self, ui: &mut egui::Ui, key: &str, number: &Number) {
        let id = ui.next_auto_id();
        let is_dragged = ui.ctx().is_being_dragged(id);
        let kept = if is_dragged { ui.data(|data| data.get_temp(id.with("drag"))) } else { None };
        let dragging @ Dragging { decimals, range: [low, high] } = kept.unwrap_or_else(|| Dragging::of(key, number));
        ui.data_mut(|data| data.insert_temp(id.with("drag"), dragging));

        let mut value = number.value;
        let field = egui::DragValue::new(&mut value)
            .speed(0.4 * 0.1f64.powi(decimals as i32))
            // The range is a guess, so a typed number is not held to it.
            .range(if is_dragged { low..=high } else { f64::MIN..=f64::MAX })
            .clamp_existing_to_range(false)
            .max_decimals(decimals)
            .custom_formatter(|value, _| value.to_string());
        let plain = ui.visuals_mut().override_text_color.replace(NUMBER);
        let (response, is_changed) = number_field(ui, field);
        let response = response.on_hover_text("Drag it, or click to type");
        ui.visuals_mut().override_text_color = plain;
        if is_changed && value != number.value {
            let drag = ui.input(|input| input.pointer.press_start_time()).filter(|_| response.dragged());
            self.action =
                Some(DiagramAction::Edit(Edit::Number { span: number.span.clone(), value }, drag.map(f64::to_bits)));
        }
    }

    /// Gives the response of each run of words.
    fn parts(&mut self, ui: &mut egui::Ui, key: &str, value: &Value) -> Vec<egui::Response> {
        let mut words = Vec::new();
        let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 0.0);
        for part in &value.parts {
            match part {
                Part::Number(number) => self.number(ui, key, number),
                Part::Text(text) => {
                    let text = RichText::new(text).font(FONT);
                    let text = if value.is_computed { text.italics().color(DIM) } else { text.color(TEXT) };
                    let label = ui.add(egui::Label::new(text).sense(Sense::CLICK));
                    words.push(label.on_hover_cursor(egui::CursorIcon::PointingHand));
                }
            }
        }
        ui.spacing_mut().item_spacing.x = spacing;
        ui.add_space(spacing);
        words
    }

    /// A value that can be picked anew. `remove` is the edit that takes it away, if it can be.
    pub fn value(&mut self, ui: &mut egui::Ui, key: &str, value: &Value, remove: Option<Edit>) {
        let words = self.parts(ui, key, value);
        self.mark_if_computed(ui, value);
        for button in words {
            popup(&button, |ui| self.choices(ui, key, value, remove.clone()));
        }
    }

    /// One that only the text can replace.
    pub fn fixed_value(&mut self, ui: &mut egui::Ui, value: &Value) {
        if self.parts(ui, "", value).iter().any(egui::Response::clicked) {
            self.action = Some(DiagramAction::GoTo(value.span.start));
        }
        self.mark_if_computed(ui, value);
    }

    fn mark_if_computed(&mut self, ui: &mut egui::Ui, value: &Value) {
        let mark = egui::Button::new(RichText::new("in code").size(10.0).color(DIM)).small();
        if value.is_computed && ui.add(mark).on_hover_text("This is computed. Click to open it in the text.").clicked()
        {
            self.action = Some(DiagramAction::GoTo(value.definition.as_deref().unwrap_or(value).span.start));
        }
    }

    fn choices(&mut self, ui: &mut egui::Ui, key: &str, value: &Value, remove: Option<Edit>) {
        if let Some(definition) = value.definition.as_ref().filter(|definition| !definition.is_computed) {
            ui.horizontal_wrapped(|ui| {
                note(ui, "It is ");
                self.parts(ui, key, definition);
            });
        }
        ui.horizontal(|ui| {
            if ui.button("Open in the text").clicked() {
                self.action = Some(DiagramAction::GoTo(value.definition.as_deref().unwrap_or(value).span.start));
                ui.close();
            }
            if let Some(edit) = remove
                && ui.button(format!("Remove {key}")).clicked()
            {
                self.edit(edit);
                ui.close();
            }
        });
        let id = ui.id().with("how");
        let mut how: Combination = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        if Role::of_key(key) == Some(Role::Condition) {
            ui.horizontal(|ui| {
                use Combination::{And, AndNot, Or, Replace};
                for (each, label) in [(Replace, "Replace"), (And, "And"), (Or, "Or"), (AndNot, "And not")] {
                    ui.selectable_value(&mut how, each, label);
                }
            });
        }
        if let Some(code) = pick(ui, self.parsed.values(self.skills, key, &value.span)) {
            let code = self.parsed.combined(&value.span, std::mem::take(&mut how), code);
            self.edit(Edit::Replace { span: value.span.clone(), code });
        }
        ui.data_mut(|data| data.insert_temp(id, how));
    }
}
