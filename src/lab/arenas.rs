//! The maps of a league that are built. A league plays a map at a time, so it need not hold them all.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use crate::content::{Level, Setup};
use crate::files::Diagnostic;
use crate::sim::Arena;
use crate::sync::lock;

/// Beside the latest, maps are kept only while all have no more cells than this.
const MOST_CELLS: usize = 300_000;

/// A map's index, and the number of tanks if it was laid out for them.
type Key = (usize, Option<usize>);

/// The latest is last.
#[derive(Default)]
pub struct Arenas(Mutex<VecDeque<(Key, Arc<Arena>)>>);

impl Arenas {
    /// Other jobs wait while one builds, because they are about to want the same map.
    pub fn get(&self, map: usize, setup: &Setup) -> Result<Arc<Arena>, Diagnostic> {
        let key = (map, Level::is_named_by(&setup.map_source).then_some(setup.seats.len()));
        let kept = &mut *lock(&self.0);
        if let Some((_, arena)) = kept.iter().find(|(of, _)| *of == key) {
            return Ok(arena.clone());
        }
        let arena = Arc::new(Arena::for_match(setup)?);
        kept.push_back((key, arena.clone()));
        while kept.len() > 1 && kept.iter().map(|(_, arena)| arena.nav(0).grid().area()).sum::<usize>() > MOST_CELLS {
            kept.pop_front();
        }
        Ok(arena)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Overrides;
    use crate::files::{Library, Source};

    #[test]
    fn small_maps_are_built_once_and_large_ones_are_let_go() {
        for (side, are_kept) in [(100, true), (400, false)] {
            let texts =
                [r#"(map: "m", tanks: [(driver: Idle)])"#, "()", &format!("(size: ({side}, {side}), facet: 20)")];
            let texts = texts.map(|text| Source::new("file.ron", text));
            let setup = Setup::from_texts(texts, &Overrides::default(), Library::built_in()).unwrap();
            let arenas = Arenas::default();
            let first = Arc::downgrade(&arenas.get(0, &setup).unwrap());
            arenas.get(1, &setup).unwrap();
            assert_eq!(first.upgrade().is_some(), are_kept);
        }
    }
}
