//! Asking about unsaved work, before a request that would close its editor is carried out.

use bevy::prelude::*;
use bevy_egui::egui::{self, Key, RichText};

use super::bot::BotEditor;
use super::map::MapEditor;
use super::widgets::take_key;
use crate::client::state::{Alert, Overlay, Request, UnsavedWork};
use crate::client::ui::Canvases;
use crate::client::ui::theme::bold;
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
    let scripts = bot.0.iter_mut().flat_map(|work| &mut work.files.0).map(|file| &mut file.document);
    let mut documents: Vec<&mut Document> = scripts.chain(map.0.iter_mut().map(|work| &mut work.document)).collect();
    documents.retain(|document| document.is_unsaved());

    if unsaved.waiting.is_some() && !documents.is_empty() {
        match question(canvases.window()?.context(), &documents) {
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
    unsaved.editor = (!documents.is_empty()).then_some(editor);
    if documents.is_empty() {
        requests.write_batch(unsaved.waiting.take());
    }
    Ok(())
}

fn question(context: &egui::Context, documents: &[&mut Document]) -> Option<Answer> {
    let modal = egui::Modal::new("leaving".into()).show(context, |ui| {
        ui.set_width(420.0);
        ui.spacing_mut().item_spacing.y = 10.0;
        ui.label(RichText::new("Save your changes?").font(bold(20.0)));
        for document in documents {
            ui.label(printable(&document.path().to_string_lossy()));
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
