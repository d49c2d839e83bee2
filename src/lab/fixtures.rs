//! Who meets whom in a league, where, and in which seats.
//!
//! The first tank to spawn takes the first place that the seed gives. So matches that share a seed, and
//! rotate their seats, rotate their spawn points too.

use rand::SeedableRng;
use rand::seq::SliceRandom;

use crate::content::LeagueFile;
use crate::sim::Rng;

#[derive(Debug, PartialEq)]
pub struct Fixture {
    /// Indexes into the league's bots, by seat.
    pub bots: Vec<usize>,
    pub map: usize,
    pub seed: u64,
}

/// The matches of one round on one map: each pair both ways round, then as many melees as there are bots.
fn per_map(league: &LeagueFile) -> (u64, u64) {
    let bots = league.bots.len() as u64;
    (u64::from(league.duels) * bots * (bots - 1), u64::from(league.melee_size().is_some()) * bots)
}

pub fn count(league: &LeagueFile) -> u64 {
    let (duels, melees) = per_map(league);
    (duels + melees) * league.maps.len() as u64 * u64::from(league.rounds)
}

/// Match `number`, from 1. It is the same however many rounds there are.
pub fn fixture(league: &LeagueFile, number: u64) -> Fixture {
    let (duels, melees) = per_map(league);
    let count = league.bots.len();
    let visit = (number - 1) / (duels + melees);
    let index = (number - 1) % (duels + melees);
    let seed = league.seed.wrapping_add(visit * (duels / 2 + 1) + index.min(duels) / 2);
    let mut bots: Vec<usize>;
    if index < duels {
        let pairs = (0..count).flat_map(|first| (first + 1..count).map(move |second| [first, second]));
        bots = pairs.skip(index as usize / 2).take(1).flatten().collect();
        bots.rotate_left(index as usize % 2);
    } else {
        bots = (0..count).collect();
        bots.shuffle(&mut Rng::seed_from_u64(seed));
        bots.rotate_left((index - duels) as usize);
        bots.truncate(league.melee);
    }
    Fixture { bots, map: visit as usize % league.maps.len(), seed }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::files::{Library, Source};

    #[test]
    fn every_bot_has_every_seat_of_every_seed_that_it_plays() {
        let text = r#"(bots: ["a", "b", "c", "d", "e"], maps: ["x", "y"], rounds: 3, melee: 4)"#;
        let league = LeagueFile::parse(&Source::new("l.ron", text), &Library::built_in()).unwrap();
        let mut seats: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for Fixture { bots, map, seed } in (1..=count(&league)).map(|number| fixture(&league, number)) {
            for (seat, &bot) in bots.iter().enumerate() {
                seats.entry((bot, map, seed, bots.len())).or_default().push(seat);
            }
        }
        assert_eq!((count(&league), seats.len()), (150, 5 * (4 + 1) * 2 * 3));
        for ((.., size), mut taken) in seats {
            taken.sort_unstable();
            assert_eq!(taken, Vec::from_iter(0..size));
        }
    }
}
