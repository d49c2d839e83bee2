//! A league file, as written: who plays, where and how much.

use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::check::{At, Checked};
use super::match_file::{BUDGET, TIME_LIMIT};
use super::{Driver, Entry, MatchFile, Mode, Modules, RonKind, ScriptOptions, Skill, USUAL_BUDGET, league_folder};
use crate::files::text::same_name;
use crate::files::{Diagnostic, Library, Source};

/// How many tanks each bot drives in a team mode, unless the league says, and the most that it may say.
const USUAL_TEAM: u32 = 3;
const LARGEST_TEAM: u32 = 64;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct LeagueFile {
    version: Option<u32>,
    pub bots: Vec<Entrant>,
    /// Every script in it plays too, and so does each student's folder in it.
    folder: Option<String>,
    pub maps: Vec<String>,
    pub rules: Option<String>,
    pub seed: u64,
    pub time_limit: f64,
    pub rounds: u32,
    pub duels: bool,
    /// The most tanks in a melee, or 0 for no melees.
    pub melee: usize,
    pub mode: Mode,
    /// In a team mode, how many tanks each bot drives.
    team_size: Option<u32>,
    anonymous: bool,
    /// Whether the folder's scripts may require the brains that come with the game.
    shipped_brains: bool,
    budget: Option<u32>,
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
    options: Option<ScriptOptions>,
    #[serde(skip)]
    modules: Option<Modules>,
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
            mode: Mode::Deathmatch,
            team_size: None,
            anonymous: false,
            shipped_brains: true,
            budget: None,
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
        at.field("budget").range(file.budget.unwrap_or(USUAL_BUDGET), BUDGET)?;
        if let Some(size) = file.team_size {
            at.field("team_size").range(size, 1..=LARGEST_TEAM)?;
            if !file.mode.traits().has_teams {
                let fault = at.field("team_size").fault(format!("a `{:?}` has no teams", file.mode));
                return Err(fault.with_help("set `mode: TeamDeathmatch`, `CaptureTheFlag` or `HoldTheZone`"));
            }
        }
        if let Some(folder) = file.folder.clone() {
            file.add_folder(&folder, library, &at)?;
        }
        let mut names: Vec<String> = Vec::new();
        at.field("bots").each(&file.bots, 2..=Self::MOST_BOTS, |at, bot| {
            at.field("name").name(&bot.name())?;
            if let Some(options) = &bot.options {
                options.check(&at.field("options"))?;
            }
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
            let cause = "with no duels, a league needs melees: three bots or more, in a mode without teams";
            return Err(at.field("duels").fault(cause));
        }
        Ok(file)
    }

    fn add_folder(&mut self, folder: &str, library: &Library, at: &At) -> Checked {
        let path = library.path(folder);
        let entries = league_folder::entries(&path)?;
        if entries.is_empty() {
            return Err(at.field("folder").fault(format!("there is no .lua file in `{}`", path.display())));
        }
        for league_folder::Found { name, script } in entries {
            let modules = (!self.shipped_brains).then(Modules::without_brains);
            let bot = Entrant { name, modules, ..Entrant::script(&format!("{folder}/{script}")) };
            let in_its_file = |cause: &str| Diagnostic::new(cause).in_file(path.join(&script).display());
            at.name(&bot.name()).map_err(|fault| in_its_file(&fault.message))?;
            if let Some(other) = self.bots.iter().find(|other| same_name(&other.name(), &bot.name())) {
                let cause = format!("two bots are called `{}`: the other is `{}`", bot.name(), other.driver.label());
                return Err(in_its_file(&cause).with_help("rename one of them"));
            }
            self.bots.push(bot);
        }
        Ok(())
    }

    /// How many tanks each bot drives in a match.
    pub fn tanks_each(&self) -> usize {
        if self.mode.traits().has_teams { self.team_size.unwrap_or(USUAL_TEAM) as usize } else { 1 }
    }

    /// How many tanks a melee has, if there are melees.
    pub fn melee_size(&self) -> Option<usize> {
        Some(self.melee.min(self.bots.len())).filter(|&size| size >= 3 && !self.mode.traits().has_teams)
    }

    /// A match of some of its bots, seated in this order. In a team mode, each is a team of its own name.
    pub fn match_of(&self, bots: &[usize], map: usize, seed: u64) -> MatchFile {
        let entry = |&bot: &usize| {
            let mut entry = self.bots[bot].entry();
            if self.mode.traits().has_teams {
                entry.team = Some(entry.name());
                entry.count = Some(self.tanks_each() as u32);
            }
            entry
        };
        let tanks = bots.iter().map(entry).collect();
        MatchFile { map: self.maps[map].clone(), mode: self.mode, seed, tanks, ..self.terms() }
    }

    /// A deathmatch with one seat for each of its bots.
    pub fn roster(&self) -> MatchFile {
        let tanks = self.bots.iter().map(Entrant::entry).collect();
        MatchFile { map: self.maps[0].clone(), seed: self.seed, tanks, ..self.terms() }
    }

    /// What all its matches share.
    fn terms(&self) -> MatchFile {
        MatchFile {
            rules: self.rules.clone(),
            time_limit: self.time_limit,
            anonymous: self.anonymous,
            budget: self.budget,
            ..MatchFile::default()
        }
    }
}

impl Entrant {
    fn script(name: &str) -> Self {
        Self { driver: Driver::Script(name.to_owned()), ..Self::default() }
    }

    fn entry(&self) -> Entry {
        let Self { name, driver, class, skill, options, modules } = self.clone();
        Entry { name, driver, class, skill, options, modules, ..Entry::default() }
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
