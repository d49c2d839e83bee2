//! The match that is being set up. It is a match file, so whatever was loaded is saved again whole.

use std::collections::BTreeSet;

use std::sync::Arc;

use super::teams::{Dealing, SIDES, lettered};
use crate::client::playback::{names, palette};
use crate::client::players::MOST_PLAYERS;
use crate::content::{Class, Driver, Entry, MatchFile, Overrides, Rules, Setup};
use crate::files::text::same_name;
use crate::files::{Diagnostic, Kind, Library, Origin, save};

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
    dealing: Dealing,
    /// As it was loaded. Its title and its score limit hold while its map and its mode do.
    loaded: MatchFile,
    /// What it was last saved as: its title, and the match.
    pub saved: Option<(String, MatchFile)>,
}

impl Draft {
    pub fn load(name: &str, library: &Library) -> Result<Self, Diagnostic> {
        let Setup { file, source, library, rules, .. } = Setup::load(name, &Overrides::default(), library)?;
        Ok(Self {
            dealing: Dealing::default(),
            loaded: file.clone(),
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
        class_named(&self.rules, entry.class.as_deref())
    }

    /// Gives it to the first player, if the rules have such a class.
    pub fn choose_class(&mut self, class: &str) {
        let player = self.file.tanks.iter_mut().find(|entry| entry.driver == Driver::Human);
        if let Some(player) = player.filter(|_| self.rules.class_names().any(|known| same_name(known, class))) {
            player.class = Some(class.to_owned());
        }
    }

    /// That of an entry's first tank, where the player has `paint`.
    pub fn colour_of(&self, index: usize, paint: [u8; 3]) -> [u8; 3] {
        let entries = &self.file.tanks;
        if let Some(team) = &entries[index].team {
            let teams = self.teams();
            return palette::teams(&teams)[teams.iter().position(|known| same_name(known, team)).unwrap_or(0)];
        }
        let seat_of = |index: usize| entries[..index].iter().map(|entry| entry.count.unwrap_or(1) as usize).sum();
        let player = entries.iter().position(|entry| entry.driver == Driver::Human).map(seat_of);
        palette::tanks(self.file.tank_count(), player.as_slice(), paint)[seat_of(index)]
    }

    /// Gives an entry a letter after its name, if another has that name too.
    pub fn tell_apart(&mut self, index: usize) {
        let name = self.file.tanks[index].name();
        let others = self.file.tanks.iter().enumerate().filter(|&(other, _)| other != index);
        let taken: Vec<String> = others.map(|(_, entry)| entry.name()).collect();
        if taken.contains(&name) {
            self.file.tanks[index].name = Some(lettered(&name, &taken));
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
            entry.at = None;
            entry.facing = None;
        }
        self.retitle();
    }

    fn retitle(&mut self) {
        let is_as_loaded = (&self.file.map, self.file.mode) == (&self.loaded.map, self.loaded.mode);
        self.file.title = self.loaded.title.clone().filter(|_| is_as_loaded);
        self.file.about = self.loaded.about.clone().filter(|_| is_as_loaded);
    }

    /// Gives the mode its usual score limit, and deals the tanks into even teams if it has teams.
    pub fn mode_changed(&mut self) {
        let traits = self.file.mode.traits();
        let is_as_loaded = self.file.mode == self.loaded.mode;
        self.file.score_limit = if is_as_loaded { self.loaded.score_limit } else { traits.usual_score_limit };
        if traits.has_teams {
            self.dealing.deal(&mut self.file.tanks);
        } else {
            self.dealing.gather(&mut self.file.tanks);
        }
        self.retitle();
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
        for script in file.referee.iter_mut().chain(file.lesson.iter_mut().map(|lesson| &mut lesson.start)) {
            anchor(Kind::MissionScript, script);
        }
        for entry in &mut file.tanks {
            if let Driver::Script(script) = &mut entry.driver {
                anchor(Kind::TankScript, script);
            }
        }
        let stem = format!("{}_{}", setup.map_source.stem(), file.mode.name())
            .replace(|letter: char| !letter.is_alphanumeric(), "_");
        // What the match that it was made from says of itself may no longer be true.
        file.about = None;
        for number in 1.. {
            let map: String = names::titled(&setup.map_source.stem()).chars().take(30).collect();
            let title = format!("{map} {} {number}", file.mode.name());
            file.title = Some(title.clone());
            if save::new_file(&folder.join(format!("{stem}_{number}.ron")), file.to_string().as_bytes())? {
                self.saved = Some((title, self.file.clone()));
                break;
            }
        }
        Ok(())
    }
}

pub fn class_named<'r>(rules: &'r Rules, name: Option<&str>) -> &'r Class {
    let named = rules.classes.iter().find(|class| name.is_some_and(|name| same_name(&class.name, name)));
    named.unwrap_or(&rules.classes[rules.usual_class()])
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
    fn stepping_through_the_modes_and_back_leaves_the_match_as_it_was() {
        for name in ["quick", "capture_the_flag", "horde", "hrp_pair_vs_random"] {
            let mut draft = Draft::load(name, &Library::built_in()).unwrap();
            let before = draft.file.clone();
            for mode in Mode::ALL.into_iter().chain(Mode::ALL).chain([before.mode]) {
                draft.file.mode = mode;
                draft.mode_changed();
            }
            assert_eq!(draft.file, before);
        }
    }

    #[test]
    fn a_group_that_was_split_into_teams_is_joined_again_though_another_tank_was_changed_meanwhile() {
        let mut draft = Draft::load("quick", &Library::built_in()).unwrap();
        let before = draft.file.tanks.clone();
        for mode in [Mode::TeamDeathmatch, Mode::Deathmatch] {
            draft.file.mode = mode;
            draft.mode_changed();
            draft.file.tanks[0].class = Some("heavy".into());
        }
        assert_eq!(draft.file.tanks[1..], before[1..]);
    }

    #[test]
    fn a_saved_match_loads_again_with_its_own_scripts_and_overwrites_nothing() {
        let theirs = tempfile::tempdir().unwrap();
        let data = tempfile::tempdir().unwrap();
        std::fs::write(theirs.path().join("mine.lua"), "return print").unwrap();
        std::fs::write(theirs.path().join("judge.lua"), "return print").unwrap();
        std::fs::write(
            theirs.path().join("m.ron"),
            r#"(map: "canyon", referee: "judge.lua", tanks: [(driver: Script("mine.lua"), life: 5)])"#,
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
