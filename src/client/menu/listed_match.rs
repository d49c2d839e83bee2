//! A match as the menus list it.

use crate::client::playback::names;
use crate::content::{Driver, MatchFile};
use crate::files::text::printable;
use crate::files::{Kind, Library, Origin};

pub struct ListedMatch {
    /// What it is loaded by.
    pub name: String,
    pub title: String,
    pub about: String,
    pub has_a_seat: bool,
}

impl ListedMatch {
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
