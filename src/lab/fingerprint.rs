//! What a run's results came from, in few enough bytes to stand in every one of them.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::bots::{STAND_IN, Script, ScriptLoader};
use crate::content::{Driver, Setup, Source};
use crate::session::{BUILD, Session};

/// It holds no path, so it is the same on every machine that has the same files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fingerprint {
    build: String,
    plan: String,
    rules: String,
    maps: String,
    scripts: String,
}

impl Fingerprint {
    /// `plan` says who plays what. `session` has just loaded every script that will play.
    pub fn new<'a>(plan: &str, maps: impl Iterator<Item = &'a Source>, session: &Session) -> Self {
        let setup = session.setup();
        let mut scripts = named_files(setup);
        // A module whose name is worked out shows only by being loaded.
        for source in session.tank_ids().filter_map(|tank| session.script(tank)).flat_map(Script::sources) {
            scripts.extend((!scripts.contains(&source)).then_some(source));
        }
        Self {
            build: BUILD.to_owned(),
            plan: hash([plan]),
            rules: hash([&*setup.rules_source.text]),
            maps: hash(maps.map(|map| &*map.text)),
            scripts: hash(scripts.iter().map(|script| &*script.text)),
        }
    }

    /// What `other` was played with that this was not, in words.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let parts = [
            (self.build != other.build, "another build of the game"),
            (self.plan != other.plan, "another match or league"),
            (self.rules != other.rules, "other rules"),
            (self.maps != other.maps, "other maps"),
            (self.scripts != other.scripts, "other scripts"),
        ];
        let changed: Vec<&str> = parts.into_iter().filter_map(|(differs, what)| differs.then_some(what)).collect();
        (!changed.is_empty()).then(|| changed.join(" and "))
    }
}

fn named_files(setup: &Setup) -> Vec<Source> {
    let (loader, mut names) = (ScriptLoader::new(setup), Vec::new());
    for seat in &setup.seats {
        let name = match &seat.driver {
            Driver::Script(name) => name,
            Driver::Human => STAND_IN,
            Driver::Random | Driver::Idle => continue,
        };
        names.extend((!names.contains(&name)).then_some(name));
    }
    names.into_iter().flat_map(|name| loader.named_files(name)).collect()
}

fn hash<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let mut hash = Xxh3::new();
    for text in texts {
        hash.update(&(text.len() as u64).to_le_bytes());
        hash.update(text.as_bytes());
    }
    format!("{:016x}", hash.digest())
}
