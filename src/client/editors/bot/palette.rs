//! A list of what can be put somewhere, which can be narrowed by typing.

use bevy_egui::egui::{self, PopupCloseBehavior, RichText};

use super::colours::FONT;
use crate::client::ui::theme::DIM;
use crate::files::text::{clipped, printable};
use crate::workshop::script::{Offer, Snippet};

const WIDTH: f32 = 340.0;

/// A list with more than this has a field to type in.
const SHORT_LIST: usize = 10;

/// What a click on `button` opens.
pub fn popup(button: &egui::Response, contents: impl FnOnce(&mut egui::Ui)) {
    egui::Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(contents);
}

/// Gives the code that is picked.
pub fn pick(ui: &mut egui::Ui, mut offers: Vec<Offer>) -> Option<Snippet> {
    ui.set_width(WIDTH);
    let id = ui.id().with("filter");
    let mut sought: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    if offers.len() > SHORT_LIST {
        let field =
            ui.add(egui::TextEdit::singleline(&mut sought).hint_text("Type to narrow the list").desired_width(WIDTH));
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        offers.retain(|offer| offer.label.to_lowercase().contains(&sought.to_lowercase()));
    }
    let mut picked = None;
    egui::ScrollArea::vertical().max_height(230.0).show(ui, |ui| {
        for offer in offers {
            let mut button = ui.button(RichText::new(printable(&offer.label)).font(FONT));
            if !offer.help.is_empty() {
                let help = printable(&offer.help);
                ui.add(egui::Label::new(RichText::new(format!("    {help}")).size(10.5).color(DIM)).truncate());
                button = button.on_hover_text(clipped(&help, 400));
            }
            if button.clicked() {
                picked = Some(offer.code);
            }
        }
    });
    if picked.is_some() {
        sought.clear();
        ui.close();
    }
    ui.data_mut(|data| data.insert_temp(id, sought));
    picked
}
