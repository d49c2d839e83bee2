//! Asking about unsaved work, before a request that would close its editor is carried out.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, RichText};

use super::bot::BotEditor;
use super::map::MapEditor;
use super::widgets::{coloured, number_being_typed, take_key};
use crate::client::state::{Alert, Overlay, Request, UnsavedWork};
use crate::client::ui::Canvases;
use crate::client::ui::theme::{BAD, bold};
use crate::files::text::printable;
use crate::workshop::Document;

enum Answer {
    Save,
    Discard,
    Stay,
}

pub fn ask(
    mut bot: ResMut<BotEditor>,
    mut map: ResMut<MapEditor>,
    mut unsaved: ResMut<UnsavedWork>,
    mut requests: MessageWriter<Request>,
    mut alert: ResMut<Alert>,
    mut canvases: Canvases,
) -> Result {
    let editor = if map.0.is_some() { Overlay::MapEditor } else { Overlay::BotEditor };
    let context = canvases.window()?.context().clone();
    let mut files = bot.0.iter().flat_map(|work| &work.files.0);
    let has_an_error = files.any(|file| file.document.is_unsaved() && file.error.is_some());
    let scripts = bot.0.iter_mut().flat_map(|work| &mut work.files.0).map(|file| &mut file.document);
    let mut documents: Vec<&mut Document> = scripts.chain(map.0.iter_mut().map(|work| &mut work.document)).collect();
    documents.retain(|document| document.is_unsaved());

    if unsaved.waiting.is_some() && !documents.is_empty() {
        match question(&context, &documents, has_an_error) {
            Some(Answer::Save) => {
                if let Err(fault) = documents.iter_mut().try_for_each(|document| document.save()) {
                    alert.0 = Some(fault);
                    unsaved.waiting = None;
                }
            }
            Some(Answer::Discard) => documents.iter_mut().for_each(|document| document.revert()),
            Some(Answer::Stay) => unsaved.waiting = None,
            None => {}
        }
        documents.retain(|document| document.is_unsaved());
    }
    let is_all_saved = documents.is_empty() && number_being_typed(&context).is_none();
    unsaved.editor = (!is_all_saved).then_some(editor);
    if is_all_saved {
        requests.write_batch(unsaved.waiting.take());
    }
    Ok(())
}

fn question(context: &egui::Context, documents: &[&mut Document], has_an_error: bool) -> Option<Answer> {
    let modal = egui::Modal::new("leaving".into()).show(context, |ui| {
        ui.set_width(420.0);
        ui.spacing_mut().item_spacing.y = 10.0;
        ui.label(RichText::new("Save your changes?").font(bold(20.0)));
        for document in documents {
            ui.label(printable(&document.path().to_string_lossy()));
        }
        if has_an_error {
            coloured(ui, "It has an error. If you save it, its tanks stand still until that is mended.", BAD);
        }
        let row = ui.horizontal(|ui| {
            let mut answer = None;
            for (label, key, meant) in [
                ("Save (Enter)", Some(Key::Enter), Answer::Save),
                ("Discard", None, Answer::Discard),
                ("Keep editing (Esc)", Some(Key::Escape), Answer::Stay),
            ] {
                let button = ui.add_sized([134.0, 30.0], egui::Button::new(label));
                if button.clicked() || key.is_some_and(|key| take_key(context, key)) {
                    answer = Some(meant);
                }
            }
            answer
        });
        row.inner
    });
    modal.inner
}
