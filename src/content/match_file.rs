//! A match file, as written: the map, the limits and who drives what.

use std::ops::{Not, RangeInclusive};

use serde::{Deserialize, Serialize};

use super::check::{At, Checked};
use super::{Ammo, Colour, Difficulty, Driver, Lesson, Mode, Modules, Point, RonKind, ScriptOptions, Skill};
use crate::files::Source;
use crate::files::text::script_name;

/// The most tanks in a match.
const MOST_TANKS: u32 = 2000;

/// The shortest and longest match, in seconds.
pub(super) const TIME_LIMIT: RangeInclusive<f64> = 0.01..=1_000_000.0;

/// The steps in a think, unless a match says otherwise, and what it may say.
pub const USUAL_BUDGET: u32 = 100_000;
pub(super) const BUDGET: RangeInclusive<u32> = 1000..=1_000_000;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct MatchFile {
    pub(super) version: Option<u32>,
    /// What the menus call it, and a line about it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    pub map: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<String>,
    #[serde(default)]
    pub mode: Mode,
    #[serde(default)]
    pub seed: u64,
    #[serde(default = "five_minutes")]
    pub time_limit: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score_limit: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<u32>,
    /// Whether scripts are told numbers in place of the names of tanks and teams.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub anonymous: bool,
    /// With this it is a mission, and may have the next four.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub referee: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<ScriptOptions>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<Difficulty>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub featured: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lesson: Option<Lesson>,
    pub tanks: Vec<Entry>,
}

/// One line of `tanks`, which may stand for several.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub driver: Driver,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    #[serde(default, skip_serializing_if = "Skill::is_usual")]
    pub skill: Skill,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub team: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub count: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facing: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub life: Option<f32>,
    #[serde(alias = "armor")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub armour: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ammo: Option<Ammo>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paint: Option<Colour>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub options: Option<ScriptOptions>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modules: Option<Modules>,
    /// These three are for a mission.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub reserve: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub respawns: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub toughness: Option<f32>,
}

fn five_minutes() -> f64 {
    300.0
}

impl Entry {
    /// A `Human` with no name.
    pub const YOU: &str = "You";

    /// With none given, it is named after its driver.
    pub fn name(&self) -> String {
        self.name.clone().unwrap_or_else(|| match &self.driver {
            Driver::Human => Self::YOU.to_owned(),
            driver => script_name(driver.label()).to_owned(),
        })
    }
}

impl MatchFile {
    pub fn tank_count(&self) -> usize {
        self.tanks.iter().map(|entry| entry.count.unwrap_or(1) as usize).sum()
    }

    pub(super) fn rules_name(&self) -> &str {
        self.rules.as_deref().unwrap_or("rules")
    }

    /// Reads a match file, and checks what can be checked without its rules and map.
    pub fn parse(source: &Source) -> Checked<Self> {
        let file: Self = RonKind::Match.parse(source)?;
        file.check(&At::top(source)).map(|()| file)
    }

    pub(super) fn check(&self, at: &At) -> Checked {
        at.version(self.version)?;
        if let Some(title) = &self.title {
            at.field("title").name(title)?;
        }
        at.about(self.about.as_deref().unwrap_or_default())?;
        at.field("time_limit").range(self.time_limit, TIME_LIMIT)?;
        if let Some(limit) = self.score_limit {
            at.field("score_limit").range(limit, 1..=1_000_000)?;
            if self.mode.traits().usual_score_limit.is_none() {
                return Err(at.field("score_limit").fault(format!("`{:?}` has no score limit", self.mode)));
            }
        }
        at.field("budget").range(self.budget.unwrap_or(USUAL_BUDGET), BUDGET)?;
        self.check_mission(at)?;
        let mut total = 0;
        at.field("tanks").each(&self.tanks, 1..=MOST_TANKS as usize, |at, entry| {
            at.field("count").range(entry.count.unwrap_or(1), 1..=MOST_TANKS)?;
            total += entry.count.unwrap_or(1);
            if total > MOST_TANKS {
                return Err(at.fault(format!("a match can have {MOST_TANKS} tanks, and this makes {total}")));
            }
            if let Some(name) = &entry.name {
                at.field("name").name(name)?;
            }
            if let Some(options) = &entry.options {
                options.check(&at.field("options"))?;
            }
            if let Some(modules) = &entry.modules {
                modules.check(&at.field("modules"))?;
            }
            match (&entry.team, self.mode.traits().has_teams) {
                (None, false) => Ok(()),
                (Some(team), true) => at.field("team").name(team),
                (Some(_), false) => {
                    let fault = at.field("team").fault(format!("a `{:?}` has no teams", self.mode));
                    Err(fault
                        .with_help("set `mode: TeamDeathmatch`, `CaptureTheFlag` or `HoldTheZone`, or take `team` out"))
                }
                (None, true) => Err(at.fault("in a team mode, every tank needs a `team`")),
            }
        })
    }
}
