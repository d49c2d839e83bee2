//! Dealing a draft's tanks into teams and out of them again, so that stepping through the modes loses nothing.

use crate::content::Entry;

/// The teams that tanks are dealt into.
pub const SIDES: [&str; 4] = ["blue", "orange", "white", "red"];

#[derive(Default)]
pub struct Dealing {
    /// The names of the two halves of each entry that was split between the teams.
    halves: Vec<[String; 2]>,
    /// The tanks as they were when they last had teams, and as they were just after.
    before: Option<[Vec<Entry>; 2]>,
}

impl Dealing {
    /// Gives every tank a team: the one that it had, or else so that the teams are even.
    pub fn deal(&mut self, tanks: &mut Vec<Entry>) {
        if tanks.iter().all(|entry| entry.team.is_some()) {
            return;
        }
        match self.before.take() {
            Some([with_teams, without]) if without == *tanks => *tanks = with_teams,
            Some([with_teams, _]) if self.halves.is_empty() && with_teams.len() == tanks.len() => {
                for (entry, was) in tanks.iter_mut().zip(with_teams) {
                    entry.team = was.team;
                }
            }
            _ => self.deal_evenly(tanks),
        }
    }

    fn deal_evenly(&mut self, tanks: &mut Vec<Entry>) {
        let mut taken: Vec<String> = tanks.iter().map(Entry::name).collect();
        let mut sizes = [0, 0];
        self.halves.clear();
        for entry in std::mem::take(tanks) {
            let count = entry.count.unwrap_or(1);
            let smaller = usize::from(sizes[1] < sizes[0]);
            let share = |side: usize, count: u32| Entry {
                team: Some(SIDES[side].to_owned()),
                count: entry.count.and(Some(count)),
                ..entry.clone()
            };
            sizes[smaller] += count.div_ceil(2);
            sizes[1 - smaller] += count / 2;
            tanks.push(share(smaller, count.div_ceil(2)));
            if count > 1 {
                let name = lettered(&entry.name(), &taken);
                taken.push(name.clone());
                self.halves.push([entry.name(), name.clone()]);
                tanks.push(Entry { name: Some(name), ..share(1 - smaller, count / 2) });
            }
        }
    }

    /// Takes the teams away, and joins the halves of each entry that are still alike.
    pub fn gather(&mut self, tanks: &mut Vec<Entry>) {
        if tanks.iter().all(|entry| entry.team.is_none()) {
            return;
        }
        let with_teams = tanks.clone();
        for entry in tanks.iter_mut() {
            entry.team = None;
        }
        for names in &self.halves {
            let [Some(first), Some(second)] =
                names.each_ref().map(|name| tanks.iter().position(|entry| entry.name() == *name))
            else {
                continue;
            };
            let Entry { name, count, .. } = tanks[first].clone();
            if tanks[first] == (Entry { name, count, ..tanks[second].clone() }) {
                tanks[first].count = Some(count.unwrap_or(1) + tanks[second].count.unwrap_or(1));
                tanks.remove(second);
            }
        }
        self.before = Some([with_teams, tanks.clone()]);
    }
}

/// `name` with the first letter after it that makes it none of `taken`.
pub fn lettered(name: &str, taken: &[String]) -> String {
    let mut names = ('B'..='Z').map(|letter| format!("{name} {letter}"));
    names.find(|name| !taken.contains(name)).unwrap_or_else(|| name.to_owned())
}
