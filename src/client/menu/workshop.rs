//! The workshop's page: opening a bot or a map in its editor, starting a new one, and putting shipped ones back.

use super::form::Form;
use super::stack::Menu;
use crate::client::state::Request;
use crate::files::text::{printable, with_its_folder};
use crate::files::{Diagnostic, Kind, Library};
use crate::workshop::script::sparring;
use crate::workshop::{BOT_KINDS, LONGEST_NAME, create_bot, create_map, map, put_back, way_back_to};

pub fn page(form: &mut Form, menu: &mut Menu) {
    if let Err(fault) = rows(form, menu) {
        menu.fault = Some(fault);
    }
}

fn rows(form: &mut Form, menu: &mut Menu) -> Result<(), Diagnostic> {
    let state = &mut menu.workshop;
    form.row_height = 28.0;
    if !state.unsaved.is_empty() {
        form.heading("Unsaved work");
    }
    for work in &state.unsaved {
        if form.link(&printable(with_its_folder(&work.file)), "Go on") {
            let is_a_script = work.file.to_lowercase().ends_with(".lua");
            let opens = way_back_to(work)?;
            menu.request = Some(if is_a_script { edit_bot(opens)? } else { edit_map(opens)? });
        }
    }

    form.heading("Edit");
    form.choice("Bot", &mut state.bot, &state.bots, |name| printable(name));
    if form.button("Edit the bot") {
        menu.request = Some(edit_bot(&state.bot)?);
    }
    form.choice("Map", &mut state.map, &state.maps, |name| printable(name));
    if form.button("Edit the map") {
        menu.request = Some(edit_map(&state.map)?);
    }

    form.heading("Start your own");
    form.text("Name", &mut state.new_name, LONGEST_NAME, str::to_owned);
    form.choice("Kind of bot", &mut state.kind, &BOT_KINDS, |kind| kind.title.to_owned());
    if form.button("New bot") {
        let name = name_for(&state.new_name, "my_bot", &state.bots);
        let path = create_bot(&name, state.kind)?;
        state.new_name.clear();
        state.bot = name;
        menu.request = Some(edit_bot(&path.to_string_lossy())?);
    }
    if form.button("New map") {
        let name = name_for(&state.new_name, "my_map", &state.maps);
        let path = create_map(&name)?;
        state.new_name.clear();
        state.map = name;
        menu.request = Some(edit_map(&path.to_string_lossy())?);
    }

    copies(form, menu)?;
    form.ui.add_space(8.0);
    if form.button("Back") {
        menu.back();
    }
    Ok(())
}

fn copies(form: &mut Form, menu: &mut Menu) -> Result<(), Diagnostic> {
    let state = &mut menu.workshop;
    if !state.copies.is_empty() {
        form.heading("Your copies of shipped files");
    }
    let label = |path: &std::path::Path| path.strip_prefix("ai_scripts").unwrap_or(path).display().to_string();
    for copy in state.copies.clone() {
        if form.link(&label(&copy), "Put back") {
            put_back(&copy)?;
            state.look_again();
            state.put_back = Some(copy);
        }
    }
    if let Some(copy) = &state.put_back {
        form.note(&format!("{} is the game's own again. Yours is among its versions, in the editor.", label(copy)));
    }
    Ok(())
}

/// The name that was typed, or else one that is not `taken`.
fn name_for(typed: &str, stem: &str, taken: &[String]) -> String {
    match typed.trim() {
        "" => (1..).map(|number| format!("{stem}_{number}")).find(|name| !taken.contains(name)).unwrap_or_default(),
        name => name.to_owned(),
    }
}

fn edit_bot(name: &str) -> Result<Request, Diagnostic> {
    Ok(Request::EditBot(Box::new(sparring(&Library::standard().find(Kind::TankScript, name)?)?)))
}

fn edit_map(name: &str) -> Result<Request, Diagnostic> {
    Ok(Request::EditMap(Box::new(map::open(&map::bots_match(name)?)?)))
}
