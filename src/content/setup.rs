//! A match with everything it names found, read and checked: all that is needed to start it.

use std::sync::Arc;

use super::check::{At, Checked};
use super::match_file::TIME_LIMIT;
use super::{Difficulty, Drafts, Driver, Entry, MapFile, MatchFile, Mode, Rules, Skill, Staging, Texts};
use crate::files::text::same_name;
use crate::files::{Diagnostic, Kind, Library, Origin, Source};

/// What the command line sets in place of the match file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides {
    pub seed: Option<u64>,
    pub map: Option<String>,
    pub time_limit: Option<f64>,
    pub difficulty: Option<Difficulty>,
    /// The script that takes every `Human` seat.
    pub bot: Option<String>,
    /// The seats that another program plays, whatever the file gives them to. If there are any, `bot` takes only these.
    pub agents: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Setup {
    /// The match file.
    pub source: Source,
    pub file: MatchFile,
    /// Whether the match was made in the menu, so that `source` is not what its file holds.
    unsaved: bool,
    pub overrides: Overrides,
    /// Where this match's scripts are sought. In a mission, that is only the players'.
    pub library: Library,
    pub drafts: Drafts,
    pub rules: Arc<Rules>,
    pub rules_source: Source,
    pub map: Arc<MapFile>,
    pub map_source: Source,
    pub mode: Mode,
    pub seed: u64,
    /// In seconds.
    pub time_limit: f64,
    pub score_limit: Option<i32>,
    pub difficulty: Difficulty,
    pub teams: Vec<String>,
    pub seats: Vec<Seat>,
}

/// One tank's place in a match.
#[derive(Clone, Debug, PartialEq)]
pub struct Seat {
    pub name: String,
    pub driver: Driver,
    /// An index into the rules' classes.
    pub class: u8,
    pub skill: Skill,
    /// An index into the setup's teams.
    pub team: Option<u16>,
    pub staging: Staging,
    /// Whether the match file gives it to a `Human`, whoever drives it.
    pub is_player: bool,
    /// Whether it comes back by itself when it is destroyed.
    pub respawns: bool,
    /// What the damage that it takes is divided by.
    pub toughness: f32,
    /// Which entry of the match file's `tanks` it came from.
    pub(super) entry: usize,
}

impl Overrides {
    /// Reads a time limit as typed on a command line.
    pub fn parse_time_limit(text: &str) -> Result<f64, String> {
        let seconds = text.parse().ok().filter(|seconds| TIME_LIMIT.contains(seconds));
        seconds.ok_or(format!("give a number of seconds from {} to {}", TIME_LIMIT.start(), TIME_LIMIT.end()))
    }
}

impl Setup {
    /// Loads the match called `name`: a path, or the name of one in the library.
    pub fn load(name: &str, overrides: &Overrides, library: &Library) -> Checked<Self> {
        Self::from_source(library.find(Kind::Match, name)?.read()?, overrides, library)
    }

    pub fn from_source(source: Source, overrides: &Overrides, library: &Library) -> Checked<Self> {
        Self::from_file(MatchFile::parse(&source)?, source, overrides, library)
    }

    /// `source` is the text of `file`. It is what faults point into, and is not read again.
    pub(super) fn from_file(
        file: MatchFile,
        source: Source,
        overrides: &Overrides,
        library: &Library,
    ) -> Checked<Self> {
        let library = library.beside(&source.origin);
        let at = At::top(&source);
        let content = file.content_in(&library, &source);
        let find = |kind, field, name: &str| content.find(kind, name).map_err(|fault| at.field(field).place(fault));

        let rules_source = find(Kind::Rules, "rules", file.rules_name())?.read()?;
        let map_source = match &overrides.map {
            Some(name) => library.here().find(Kind::Map, name)?.read()?,
            None => find(Kind::Map, "map", &file.map)?.read()?,
        };
        for (index, entry) in file.tanks.iter().enumerate() {
            if let Driver::Script(name) = &entry.driver {
                let at = at.field("tanks").index(index).field("driver");
                content.find(Kind::TankScript, name).map_err(|fault| at.place(fault))?;
            }
        }
        if let Some(name) = &file.referee {
            find(Kind::MissionScript, "referee", name)?;
        }
        if let Some(name) = &overrides.bot {
            library.here().find(Kind::TankScript, name)?;
            if file.tanks.iter().all(|entry| entry.driver != Driver::Human) {
                return Err(at.field("tanks").fault("this match has no `Human` seat for the bot to take"));
            }
        }
        if overrides.difficulty.is_some() && !file.is_mission() {
            return Err(Diagnostic::new("only a mission has a difficulty, and this match names no `referee`")
                .in_file(&source.origin));
        }
        Self::from_parts(file, [source, rules_source, map_source], overrides, library)
    }

    /// A match from its own text, and that of its rules and its map. Nothing is looked for.
    pub fn from_texts(texts: [Source; 3], overrides: &Overrides, library: Library) -> Checked<Self> {
        Self::from_parts(MatchFile::parse(&texts[0])?, texts, overrides, library)
    }

    /// The same, where the first text is that of `file`.
    pub fn from_parts(file: MatchFile, texts: [Source; 3], overrides: &Overrides, library: Library) -> Checked<Self> {
        let [source, rules_source, map_source] = texts;
        let at = At::top(&source);
        file.check(&at)?;
        let rules = Rules::parse(&rules_source)?;
        let map = MapFile::parse(&map_source, &rules, file.tank_count())?;

        let difficulty = overrides.difficulty.or(file.difficulty).unwrap_or_default();
        let mut teams = Vec::new();
        let mut seats: Vec<Seat> = Vec::new();
        for (index, entry) in file.tanks.iter().enumerate() {
            let at = at.field("tanks").index(index);
            let class = match &entry.class {
                Some(name) => at.field("class").one_of("class", name, rules.class_names())?,
                None => rules.usual_class(),
            };
            let staging = Staging::of(entry, &rules.classes[class], &rules, file.is_mission(), &at)?;
            let is_player = entry.driver == Driver::Human;
            let has_bot = is_player && overrides.agents.is_empty();
            let bot = overrides.bot.clone().filter(|_| has_bot).map(Driver::Script);
            let team = entry.team.as_ref().map(|team| team_index(&mut teams, team));
            seats.extend(names(entry).into_iter().map(|name| Seat {
                name,
                driver: bot.clone().unwrap_or_else(|| entry.driver.clone()),
                is_player,
                respawns: entry.respawns || !file.is_mission(),
                toughness: entry.toughness.unwrap_or(1.0),
                class: class as u8,
                skill: entry.skill,
                team,
                staging: staging.clone(),
                entry: index,
            }));
        }
        for (_, seat) in seats.iter_mut().enumerate().filter(|(index, _)| overrides.agents.contains(index)) {
            seat.driver = overrides.bot.clone().map_or(Driver::Human, Driver::Script);
            seat.is_player = true;
        }
        let players_team = seats.iter().find(|seat| seat.is_player).and_then(|seat| seat.team);
        for seat in seats.iter_mut().filter(|seat| seat.is_player || (seat.team.is_some() && seat.team == players_team))
        {
            seat.toughness *= difficulty.toughness(&rules);
        }
        if file.mode.traits().has_flags && teams.len() != 2 {
            return Err(at.field("mode").fault(format!(
                "`{:?}` is for two teams, and this match has {}",
                file.mode,
                teams.len()
            )));
        }
        Ok(Self {
            overrides: overrides.clone(),
            library,
            drafts: Drafts::default(),
            rules: Arc::new(rules),
            rules_source,
            map: Arc::new(map),
            map_source,
            mode: file.mode,
            seed: overrides.seed.unwrap_or(file.seed),
            time_limit: overrides.time_limit.unwrap_or(file.time_limit),
            score_limit: file.score_limit,
            difficulty,
            teams,
            seats,
            file,
            unsaved: false,
            source,
        })
    }

    /// Reads the same match again, as its files now stand.
    pub fn reread(&self) -> Checked<Self> {
        let setup = if self.unsaved {
            Self::from_file(self.file.clone(), self.source.clone(), &self.overrides, &self.library)?.unsaved()
        } else {
            Self::from_source(self.source.origin.read()?, &self.overrides, &self.library)?
        };
        Ok(Self { drafts: self.drafts.clone(), ..setup })
    }

    /// A match that is in no file. It finds what it names as a file at `origin` would.
    pub fn of(file: &MatchFile, origin: &Origin, library: &Library) -> Checked<Self> {
        Ok(Self::from_file(file.clone(), file.source(origin), &Overrides::default(), library)?.unsaved())
    }

    /// This match with another `file`, which is not saved. Its rules, map and scripts are found again.
    pub(super) fn with_file(&self, file: MatchFile) -> Checked<Self> {
        let source = file.source(&self.source.origin);
        Ok(Self::from_file(file, source, &self.overrides, &self.library)?.unsaved())
    }

    /// This match with agents in those seats, who act through `bot` if there is one.
    pub fn with_agents(self, agents: Vec<usize>, bot: Option<String>) -> Checked<Self> {
        let overrides = Overrides { agents, bot, ..self.overrides };
        Self::from_parts(self.file, [self.source, self.rules_source, self.map_source], &overrides, self.library)
    }

    /// The line of the match file that a seat came from.
    pub fn entry(&self, seat: &Seat) -> &Entry {
        &self.file.tanks[seat.entry]
    }

    /// What stands in for the files of a seat's script. Nothing does for a mission's own tanks.
    pub fn drafts_of(&self, seat: &Seat) -> Texts {
        match &self.drafts.earlier {
            _ if self.is_mission() && !seat.is_player => Texts::default(),
            Some((entry, texts)) if *entry == seat.entry => texts.clone(),
            _ => self.drafts.latest.clone(),
        }
    }

    /// Marks a match as one that is in no file, so that a reload does not look for it.
    pub fn unsaved(self) -> Self {
        Self { unsaved: true, ..self }
    }

    /// Hands the tanks of the match file's first entry to `driver`, and says how many they are.
    pub fn seat_first(&mut self, driver: &Driver) -> usize {
        let first = self.seats.iter_mut().filter(|seat| seat.entry == 0);
        first.map(|seat| seat.driver = driver.clone()).count()
    }

    /// For the match file, the rules and the map, every place where each could be, best first.
    pub fn searches(&self) -> [Vec<Origin>; 3] {
        let content = self.content();
        let map = match &self.overrides.map {
            Some(name) => self.library.here().candidates(Kind::Map, name),
            None => content.candidates(Kind::Map, &self.file.map),
        };
        [vec![self.source.origin.clone()], content.candidates(Kind::Rules, self.file.rules_name()), map]
    }

    /// Whether `other` is this match, but for its rules.
    pub fn same_match(&self, other: &Self) -> bool {
        (&self.file, &self.map, &self.seats) == (&other.file, &other.map, &other.seats)
    }

    /// The first seat that is meant for a person.
    pub fn first_human(&self) -> Option<usize> {
        self.seats.iter().position(|seat| seat.driver == Driver::Human)
    }

    /// A fault in a seat's `field` that shows only once the map is built.
    pub(crate) fn seat_fault(&self, seat: &Seat, field: &'static str, message: &str) -> Diagnostic {
        At::top(&self.source).field("tanks").index(seat.entry).field(field).fault(message)
    }
}

fn team_index(teams: &mut Vec<String>, name: &str) -> u16 {
    let index = teams.iter().position(|team| same_name(team, name)).unwrap_or_else(|| {
        teams.push(name.to_owned());
        teams.len() - 1
    });
    index as u16
}

/// The names of an entry's tanks.
fn names(entry: &Entry) -> Vec<String> {
    let name = entry.name();
    match entry.count {
        None | Some(1) => vec![name],
        Some(count) => (1..=count).map(|number| format!("{name} {number}")).collect(),
    }
}
