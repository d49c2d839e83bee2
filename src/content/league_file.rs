//! A league file, as written: who plays, where and how much.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::check::{At, Checked};
use super::match_file::TIME_LIMIT;
use super::{Driver, Entry, MatchFile, Mode, RonKind, Skill};
use crate::files::text::same_name;
use crate::files::{Diagnostic, Library, Origin, Source, name_of};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct LeagueFile {
    version: Option<u32>,
    pub bots: Vec<Entrant>,
    /// Every script in it plays too.
    folder: Option<String>,
    pub maps: Vec<String>,
    pub rules: Option<String>,
    pub seed: u64,
    pub time_limit: f64,
    pub rounds: u32,
    pub duels: bool,
    /// The most tanks in a melee, or 0 for no melees.
    pub melee: usize,
}

/// In a file, a script's name alone stands for a bot with nothing else set.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, remote = "Self")]
pub struct Entrant {
    name: Option<String>,
    pub driver: Driver,
    pub class: Option<String>,
    #[serde(default)]
    skill: Skill,
}

impl Default for LeagueFile {
    fn default() -> Self {
        Self {
            version: None,
            bots: Vec::new(),
            folder: None,
            maps: ["mini_arena", "canyon", "old_town"].map(String::from).into(),
            rules: None,
            seed: 0,
            time_limit: 120.0,
            rounds: 2,
            duels: true,
            melee: 6,
        }
    }
}

impl LeagueFile {
    pub const MOST_BOTS: usize = 500;

    /// Reads a league, and adds the scripts of its folder to its bots.
    pub fn parse(source: &Source, library: &Library) -> Checked<Self> {
        let mut file: Self = RonKind::League.parse(source)?;
        let at = At::top(source);
        at.version(file.version)?;
        at.field("time_limit").range(file.time_limit, TIME_LIMIT)?;
        at.field("rounds").range(file.rounds, 1..=1_000_000)?;
        if file.melee != 0 {
            at.field("melee")
                .range(file.melee, 3..=Self::MOST_BOTS)
                .map_err(|fault| fault.with_help("0 is for no melees"))?;
        }
        at.field("maps").each(&file.maps, 1..=100, |_, _| Ok(()))?;
        if let Some(folder) = &file.folder {
            let mut scripts = Origin::Disk(library.path(folder)).files();
            scripts.retain(|path| {
                let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
                name.ends_with(".lua") && !name.starts_with('.')
            });
            if scripts.is_empty() {
                return Err(at
                    .field("folder")
                    .fault(format!("there is no .lua file in `{}`", library.path(folder).display())));
            }
            for path in &scripts {
                let bot = Entrant::script(&format!("{folder}/{}", name_of(path)?));
                at.name(&bot.name()).map_err(|fault| Diagnostic::new(fault.message).in_file(path.display()))?;
                if let Some(other) = file.bots.iter().find(|other| same_name(&other.name(), &bot.name())) {
                    let cause =
                        format!("two bots are called `{}`: the other is `{}`", bot.name(), other.driver.label());
                    return Err(Diagnostic::new(cause).in_file(path.display()).with_help("rename one of them"));
                }
                file.bots.push(bot);
            }
        }
        let mut names: Vec<String> = Vec::new();
        at.field("bots").each(&file.bots, 2..=Self::MOST_BOTS, |at, bot| {
            at.field("name").name(&bot.name())?;
            if bot.driver == Driver::Human {
                return Err(at.field("driver").fault("a league is for bots"));
            }
            if names.iter().any(|name| same_name(name, &bot.name())) {
                return Err(at.fault(format!("two bots are called `{}`", bot.name())).with_help("give one a `name`"));
            }
            names.push(bot.name());
            Ok(())
        })?;
        if !file.duels && file.melee_size().is_none() {
            return Err(at.field("duels").fault("with no duels, a league needs melees, and three bots for them"));
        }
        Ok(file)
    }

    /// How many tanks a melee has, if there are melees.
    pub fn melee_size(&self) -> Option<usize> {
        Some(self.melee.min(self.bots.len())).filter(|&size| size >= 3)
    }

    /// A deathmatch of some of its bots, seated in this order.
    pub fn match_of(&self, bots: &[usize], map: usize, seed: u64) -> MatchFile {
        MatchFile {
            title: None,
            about: None,
            version: None,
            map: self.maps[map].clone(),
            rules: self.rules.clone(),
            mode: Mode::Deathmatch,
            seed,
            time_limit: self.time_limit,
            score_limit: None,
            tanks: bots.iter().map(|&bot| self.bots[bot].entry()).collect(),
        }
    }
}

impl Entrant {
    fn script(name: &str) -> Self {
        Self { driver: Driver::Script(name.to_owned()), ..Self::default() }
    }

    fn entry(&self) -> Entry {
        let Self { name, driver, class, skill } = self.clone();
        Entry { name, driver, class, skill, ..Entry::default() }
    }

    pub fn name(&self) -> String {
        self.entry().name()
    }
}

impl<'de> Deserialize<'de> for Entrant {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;
        impl<'de> Visitor<'de> for Either {
            type Value = Entrant;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a script's name in double quotes, or a bot such as `(driver: Random)`")
            }

            fn visit_str<E>(self, name: &str) -> Result<Entrant, E> {
                Ok(Entrant::script(name))
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Entrant, A::Error> {
                Entrant::deserialize(MapAccessDeserializer::new(fields))
            }
        }
        deserializer.deserialize_any(Either)
    }
}
