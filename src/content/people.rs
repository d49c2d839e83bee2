//! A match that several people play: which seats they get, and its text with them in it.

use super::check::{Checked, LONGEST_NAME};
use super::{Driver, Entry, MatchFile, Seat, Setup};
use crate::files::Diagnostic;
use crate::files::text::without_folder;

/// Somebody who takes a seat.
pub struct Person {
    pub seat: usize,
    pub name: String,
    /// An index into the rules' classes, in place of the seat's.
    pub class: Option<u8>,
}

impl Setup {
    /// The seats that people take, in that order: the `Human` ones, and then the bots' from the last, a team at a time.
    pub fn seats_for_people(&self) -> Vec<usize> {
        let (mut order, bots): (Vec<usize>, Vec<usize>) =
            (0..self.seats.len()).partition(|&seat| self.seats[seat].driver == Driver::Human);
        let mut sizes = vec![0; self.teams.len() + 1];
        let mut size_with = |seat: usize| {
            let size = &mut sizes[self.seats[seat].team.map_or(self.teams.len(), usize::from)];
            *size += 1;
            *size
        };
        for &seat in &order {
            size_with(seat);
        }
        let mut bots: Vec<(usize, usize)> = bots.into_iter().rev().map(|seat| (size_with(seat), seat)).collect();
        bots.sort_by_key(|&(size, _)| size);
        order.extend(bots.into_iter().map(|(_, seat)| seat));
        order
    }

    /// What a seat is called where "You" would not say who is meant.
    pub fn seat_name(&self, seat: usize) -> String {
        let Seat { name, entry, .. } = &self.seats[seat];
        if self.file.tanks[*entry].name() == Entry::YOU { format!("Seat {}", seat + 1) } else { name.clone() }
    }

    pub fn check_for_a_network(&self) -> Checked {
        if !self.is_mission() {
            return Ok(());
        }
        let fault = Diagnostic::new("a mission cannot be played over the network").in_file(&self.source.origin);
        Err(fault.with_help("`bjs play MISSION --players 2` shares one screen"))
    }

    /// This match with `people` in it. Its rules, map and scripts are found again.
    pub fn with_people(&self, people: &[Person]) -> Checked<Self> {
        self.check_for_a_network()?;
        let entry = |(index, seat): (usize, &Seat)| Entry {
            // A number after the longest name makes one that no file may hold.
            name: Some(self.seat_name(index).chars().take(LONGEST_NAME).collect()),
            count: None,
            ..self.file.tanks[seat.entry].clone()
        };
        let mut tanks: Vec<Entry> = self.seats.iter().enumerate().map(entry).collect();
        for Person { seat, name, class } in people {
            let entry = &mut tanks[*seat];
            entry.name = Some(name.clone());
            entry.driver = Driver::Human;
            if let Some(class) = class.filter(|&class| class != self.seats[*seat].class) {
                entry.class = Some(self.rules.classes[usize::from(class)].name.clone());
                // They were staged for another size of tank.
                entry.life = None;
                entry.armour = None;
                entry.at = None;
            }
        }
        self.with_file(MatchFile { tanks, ..self.file.clone() })
    }

    /// The match file's text as others may see it: with no seed, comment or script's options, and no folder in any name.
    pub fn public_text(&self) -> String {
        let mut file = MatchFile { map: self.map_source.stem(), rules: None, seed: 0, ..self.file.clone() };
        for entry in &mut file.tanks {
            entry.options = None;
            if let Driver::Script(script) = &mut entry.driver {
                *script = without_folder(script).to_owned();
            }
        }
        file.to_string()
    }
}
