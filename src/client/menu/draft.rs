//! The match that is being set up. It is a match file, so whatever was loaded is saved again whole.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use crate::client::players::MOST_PLAYERS;
use crate::content::{Class, Driver, Entry, MatchFile, Overrides, Rules, Setup};
use crate::files::text::same_name;
use crate::files::{Diagnostic, Kind, Library, Origin, save};

/// The teams that tanks are dealt into.
const SIDES: [&str; 4] = ["blue", "orange", "white", "red"];

pub struct Draft {
    pub file: MatchFile,
    /// The file that it was loaded from, which its paths are relative to.
    origin: Origin,
    pub library: Library,
    pub rules: Arc<Rules>,
    /// The names to choose from.
    pub maps: Vec<String>,
    pub scripts: Vec<String>,
    /// The players whose seats were not in the file.
    added_players: BTreeSet<usize>,
    /// Where it was last saved, and as what.
    pub saved: Option<(PathBuf, MatchFile)>,
}

impl Draft {
    pub fn load(name: &str, library: &Library) -> Result<Self, Diagnostic> {
        let Setup { file, source, library, rules, .. } = Setup::load(name, &Overrides::default(), library)?;
        Ok(Self {
            file,
            origin: source.origin,
            maps: library.names(Kind::Map),
            scripts: library.names(Kind::TankScript),
            library,
            rules,
            added_players: BTreeSet::new(),
            saved: None,
        })
    }

    /// Takes in the maps, scripts and rules as they now are on disk.
    pub fn look_again(&mut self) {
        self.maps = self.library.names(Kind::Map);
        self.scripts = self.library.names(Kind::TankScript);
        self.rules = self.setup().map_or(self.rules.clone(), |setup| setup.rules);
    }

    /// The teams to choose from: the match's own, and then more if the mode has room for them.
    pub fn teams(&self) -> Vec<String> {
        let mut teams: Vec<String> = Vec::new();
        for team in self.file.tanks.iter().filter_map(|entry| entry.team.as_deref()).chain(SIDES) {
            teams.extend((!teams.iter().any(|known| same_name(known, team))).then(|| team.to_owned()));
        }
        teams.truncate(if self.file.mode.traits().has_flags { 2 } else { teams.len() });
        teams
    }

    pub fn class_of(&self, entry: &Entry) -> &Class {
        let named = self.rules.classes.iter().find(|class| entry.class.iter().any(|name| same_name(&class.name, name)));
        named.unwrap_or(&self.rules.classes[self.rules.usual_class()])
    }

    /// Gives an entry a letter after its name, if another has that name too.
    pub fn tell_apart(&mut self, index: usize) {
        let name = self.file.tanks[index].name();
        let is_free = |name: &String| {
            self.file.tanks.iter().enumerate().all(|(other, entry)| other == index || entry.name() != *name)
        };
        if !is_free(&name) {
            self.file.tanks[index].name = ('B'..='Z').map(|letter| format!("{name} {letter}")).find(is_free);
        }
    }

    pub fn setup(&self) -> Result<Setup, Diagnostic> {
        Setup::of(&self.file, &self.origin, &self.library).map_err(|fault| {
            match fault.file == Some(self.origin.to_string()) {
                // The line is of a text that the player has never seen.
                true => Diagnostic { file: None, place: None, ..fault },
                false => fault,
            }
        })
    }

    /// Where tanks were staged on one map means nothing on another.
    pub fn map_changed(&mut self) {
        for entry in &mut self.file.tanks {
            (entry.at, entry.facing) = (None, None);
        }
    }

    /// Gives the mode its usual score limit, and deals the tanks into even teams if it has teams.
    pub fn mode_changed(&mut self) {
        self.file.score_limit = self.file.mode.traits().usual_score_limit;
        if !self.file.mode.traits().has_teams {
            for entry in &mut self.file.tanks {
                entry.team = None;
            }
        } else if self.file.tanks.iter().any(|entry| entry.team.is_none()) {
            let mut sizes = [0, 0];
            let deal = |entry: Entry| {
                let count = entry.count.unwrap_or(1);
                let smaller = usize::from(sizes[1] < sizes[0]);
                let shares = [(smaller, count.div_ceil(2)), (1 - smaller, count / 2)]
                    .into_iter()
                    .filter(|&(_, count)| count > 0);
                for (side, count) in shares.clone() {
                    sizes[side] += count;
                }
                shares.map(move |(side, count)| Entry {
                    team: Some(SIDES[side].to_owned()),
                    count: entry.count.and(Some(count)),
                    ..entry.clone()
                })
            };
            self.file.tanks = std::mem::take(&mut self.file.tanks).into_iter().flat_map(deal).collect();
            for index in (0..self.file.tanks.len()).rev() {
                self.tell_apart(index);
            }
        }
    }

    /// Adds a bot to the smaller team, and returns its index.
    pub fn add(&mut self) -> usize {
        let size = |side: &String| {
            self.file
                .tanks
                .iter()
                .filter(|entry| entry.team.as_ref().is_some_and(|team| same_name(team, side)))
                .map(|entry| entry.count.unwrap_or(1))
                .sum::<u32>()
        };
        let team = self.teams().into_iter().take(2).min_by_key(size).filter(|_| self.file.mode.traits().has_teams);
        self.file.tanks.push(Entry { driver: Driver::Script("hrp".into()), team, ..Entry::default() });
        self.tell_apart(self.file.tanks.len() - 1);
        self.file.tanks.len() - 1
    }

    /// Adds or removes the seats that are named for the second to fourth players, so that each can choose a tank.
    pub fn seat_players(&mut self, players: usize) {
        let name = |number: usize| Some(format!("Player {number}"));
        for number in 2..=MOST_PLAYERS {
            let humans: u32 = self
                .file
                .tanks
                .iter()
                .filter(|entry| entry.driver == Driver::Human)
                .map(|entry| entry.count.unwrap_or(1))
                .sum();
            let found =
                self.file.tanks.iter().position(|entry| entry.name == name(number) && entry.driver == Driver::Human);
            match found {
                Some(index) if number > players && self.added_players.remove(&number) => {
                    drop(self.file.tanks.remove(index))
                }
                None if (humans as usize) < players => {
                    let index = self.add();
                    self.file.tanks[index].name = name(number);
                    self.file.tanks[index].driver = Driver::Human;
                    self.added_players.insert(number);
                }
                _ => {}
            }
        }
    }

    /// Saves it among the player's own matches, under a name that is not taken.
    pub fn save(&mut self, library: &Library) -> Result<(), Diagnostic> {
        let setup = self.setup()?;
        let folder = library
            .writable()
            .ok_or_else(|| Diagnostic::new("there is no data folder to save the match in"))?
            .join("assets/matches");
        let there = library.beside(&Origin::Disk(folder.join("new.ron")));
        // A name that would mean something else from there becomes a whole path.
        let anchor = |kind, name: &mut String| match self.library.find(kind, name) {
            Ok(Origin::Disk(path)) if there.find(kind, name).ok() != Some(Origin::Disk(path.clone())) => {
                *name = std::path::absolute(&path).unwrap_or(path).display().to_string()
            }
            _ => {}
        };
        let mut file = self.file.clone();
        anchor(Kind::Map, &mut file.map);
        if let Some(rules) = &mut file.rules {
            anchor(Kind::Rules, rules);
        }
        for entry in &mut file.tanks {
            if let Driver::Script(script) = &mut entry.driver {
                anchor(Kind::TankScript, script);
            }
        }
        let stem = format!("{}_{}", setup.map_source.stem(), file.mode.name())
            .replace(|letter: char| !letter.is_alphanumeric(), "_");
        for path in (1..).map(|number| folder.join(format!("{stem}_{number}.ron"))) {
            if save::new_file(&path, file.to_string().as_bytes())? {
                self.saved = Some((path, self.file.clone()));
                break;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Mode;

    #[test]
    fn every_mode_can_be_chosen_and_teams_are_dealt_evenly() {
        let mut draft = Draft::load("hrp_pair_vs_random", &Library::built_in()).unwrap();
        for mode in Mode::ALL {
            draft.file.mode = mode;
            draft.mode_changed();
            let seats = draft.setup().unwrap().seats;
            assert_eq!(seats.iter().map(|seat| &seat.name).collect::<std::collections::HashSet<_>>().len(), 10);
            assert_eq!(
                (seats.len(), seats.iter().filter(|seat| seat.team == Some(1)).count()),
                (10, if mode.traits().has_teams { 5 } else { 0 })
            );
        }
    }

    #[test]
    fn a_saved_match_loads_again_with_its_own_scripts_and_overwrites_nothing() {
        let theirs = tempfile::tempdir().unwrap();
        let data = tempfile::tempdir().unwrap();
        std::fs::write(theirs.path().join("mine.lua"), "return print").unwrap();
        std::fs::write(
            theirs.path().join("m.ron"),
            r#"(map: "canyon", tanks: [(driver: Script("mine.lua"), life: 5)])"#,
        )
        .unwrap();
        let library = Library::built_in().beside(&Origin::Disk(data.path().join("any.ron")));
        let mut draft = Draft::load(theirs.path().join("m.ron").to_str().unwrap(), &Library::built_in()).unwrap();
        draft.save(&library).unwrap();
        draft.add();
        draft.save(&library).unwrap();
        let [first, second] =
            ["canyon_deathmatch_1", "canyon_deathmatch_2"].map(|name| Draft::load(name, &library).unwrap().file);
        assert_eq!((first.tanks.len(), second.tanks.len(), first.tanks[0].life), (1, 2, Some(5.0)));
    }
}
