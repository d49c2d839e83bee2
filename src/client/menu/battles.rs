//! The list of matches, by their titles: to play one at once, or to load it into the set-up.

use super::draft::Draft;
use super::form::Form;
use super::own_choices;
use super::stack::Menu;
use crate::client::settings::Settings;
use crate::files::Library;

/// Returns the name of the one that was chosen.
fn list(form: &mut Form, menu: &mut Menu) -> Option<String> {
    let mut chosen = None;
    let mut heading = "";
    for listed in &menu.matches {
        let group = if listed.has_a_seat { "To play" } else { "To watch" };
        if std::mem::replace(&mut heading, group) != group {
            form.heading(group);
        }
        if form.described(&listed.title, "", &listed.about) {
            chosen = Some(listed.name.clone());
        }
    }
    form.ui.add_space(8.0);
    if form.button("Back") {
        menu.back();
    }
    chosen
}

pub fn play(form: &mut Form, menu: &mut Menu, settings: &Settings) {
    if let Some(name) = list(form, menu) {
        menu.request_or_fail(own_choices::play(&name, settings));
    }
}

pub fn load(form: &mut Form, menu: &mut Menu) {
    match list(form, menu).map(|name| Draft::load(&name, &Library::standard())) {
        None => {}
        Some(Ok(draft)) => {
            menu.draft = Some(draft);
            menu.preview = None;
            menu.back();
        }
        Some(Err(fault)) => menu.fault = Some(fault),
    }
}
