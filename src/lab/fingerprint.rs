//! What a run's results came from, in few enough bytes to stand in every one of them.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::bots::{Asked, STAND_IN, Script, ScriptLoader};
use crate::content::{Driver, Rules, Setup};
use crate::files::Source;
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

/// A module that a match asked for by a name that was worked out, and so is in no fingerprint.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Used {
    #[serde(flatten)]
    pub asked: Asked,
    /// Of its text. It is empty if there was no such module.
    pub hash: String,
}

/// The scripts of a run, as they were when it first read them.
pub struct Scripts {
    loader: ScriptLoader,
    /// The modules that their texts name, and the hash of all those texts.
    named: BTreeSet<Asked>,
    hash: String,
}

impl Scripts {
    /// `setup` has a seat for everyone who will play, and a frozen library.
    pub fn of(setup: &Setup) -> Self {
        let loader = ScriptLoader::new(setup);
        let mut scripts = BTreeMap::new();
        for seat in &setup.seats {
            let name = match &seat.driver {
                Driver::Script(name) => name.as_str(),
                Driver::Human => STAND_IN,
                Driver::Random | Driver::Idle => continue,
            };
            scripts.entry((name, seat.is_player)).or_insert_with(|| loader.for_seat(setup, seat));
        }
        scripts.extend(setup.file.referee.as_deref().map(|name| ((name, false), loader.for_referee(setup))));
        let mut texts = Vec::new();
        let mut named = BTreeSet::new();
        for ((name, _), loader) in scripts {
            let (text, modules) = loader.named_files(name);
            texts.extend([text].into_iter().chain(modules.iter().map(|module| loader.text_of(module))));
            named.extend(modules);
        }
        Self { loader, named, hash: hash(texts.iter().map(|text| text.as_deref().unwrap_or("\0"))) }
    }

    pub fn hash_of(&self, module: &Asked) -> String {
        self.loader.text_of(module).map_or(String::new(), |text| hash([&*text]))
    }

    /// Those of the modules that a match `asked` for that are not named.
    pub fn used(&self, asked: Vec<Asked>) -> Vec<Used> {
        let others: BTreeSet<Asked> = asked.into_iter().filter(|asked| !self.named.contains(asked)).collect();
        others.into_iter().map(|asked| Used { hash: self.hash_of(&asked), asked }).collect()
    }
}

/// Every module that the scripts of a match have asked for.
pub fn asked_in(session: &Session) -> Vec<Asked> {
    session.tank_ids().filter_map(|tank| session.script(tank)).flat_map(Script::asked).collect()
}

impl Fingerprint {
    /// `plan` says who plays what.
    pub fn new<'a>(plan: &str, rules: &Rules, maps: impl Iterator<Item = &'a Source>, scripts: &Scripts) -> Self {
        Self {
            build: BUILD.to_owned(),
            plan: hash([plan]),
            rules: hash([rules.whole_text().as_str()]),
            maps: hash(maps.map(|map| &*map.text)),
            scripts: scripts.hash.clone(),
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

pub fn hash<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let mut hash = Xxh3::new();
    for text in texts {
        hash.update(&(text.len() as u64).to_le_bytes());
        hash.update(text.as_bytes());
    }
    format!("{:016x}", hash.digest())
}
