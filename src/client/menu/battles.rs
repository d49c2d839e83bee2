//! The list of matches, by their titles: to play one at once, or to load it into the set-up.

use super::draft::Draft;
use super::form::Form;
use super::own_choices;
use super::stack::Menu;
use crate::client::playback::names;
use crate::client::settings::Settings;
use crate::content::{Driver, MatchFile};
use crate::files::text::printable;
use crate::files::{Kind, Library, Origin};

pub struct Listed {
    /// What it is loaded by.
    name: String,
    title: String,
    about: String,
    has_a_seat: bool,
}

impl Listed {
    /// Those in the current folder itself and in the library, with those that have a seat for a player first.
    pub fn all() -> Vec<Self> {
        let library = Library::standard();
        let read = |name: &str| MatchFile::parse(&library.find(Kind::Match, name)?.read()?);
        let here = Origin::Disk(".".into()).file_names().into_iter();
        let here = here.filter(|name| name.ends_with(".ron") && read(name).is_ok());
        let mut all: Vec<Self> =
            here.chain(library.names(Kind::Match)).map(|name| Self::of(read(&name).ok(), name)).collect();
        all.sort_by_key(|listed| (!listed.has_a_seat, listed.title.to_lowercase()));
        all
    }

    /// One that cannot be read is listed all the same, and says why when it is chosen.
    fn of(file: Option<MatchFile>, name: String) -> Self {
        let title =
            file.as_ref().and_then(|file| file.title.as_deref()).map_or_else(|| names::of_file(&name), printable);
        let about = |file: &MatchFile| file.about.clone().unwrap_or_else(|| describe(file));
        let has_a_seat = file.as_ref().is_none_or(|file| file.tanks.iter().any(|entry| entry.driver == Driver::Human));
        Self { title, about: file.as_ref().map_or("It has a fault.".to_owned(), about), has_a_seat, name }
    }
}

fn describe(file: &MatchFile) -> String {
    format!("{} on {}, with {} tanks.", names::titled(file.mode.name()), names::of_file(&file.map), file.tank_count())
}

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
