//! The places that a map names.

use glam::Vec2;

use crate::content::MapFile;
use crate::files::{Diagnostic, Source};

/// A spawn point, a bonus spot, a base or a zone.
pub struct NamedPlace {
    pub at: Vec2,
    noun: &'static str,
    list: &'static str,
    index: usize,
}

/// What is wrong with an entry of one of a map's lists.
#[derive(Clone, Debug, PartialEq)]
pub struct Flaw {
    pub list: &'static str,
    pub index: usize,
    pub cause: String,
}

impl Flaw {
    pub fn fault(&self, source: &Source) -> Diagnostic {
        MapFile::fault(source, self.list, self.index, &self.cause)
    }
}

impl NamedPlace {
    pub fn flaw(&self, complaint: &str) -> Flaw {
        Flaw { list: self.list, index: self.index, cause: format!("this {} {complaint}", self.noun) }
    }
}

pub fn places(map: &MapFile) -> Vec<NamedPlace> {
    let bonuses: Vec<_> = map.bonuses.iter().map(|spot| spot.at).collect();
    let lists = [
        ("spawns", "spawn point", &map.spawns),
        ("bonuses", "bonus spot", &bonuses),
        ("bases", "base", &map.bases),
        ("zones", "zone", &map.zones),
    ];
    let named = lists.into_iter().flat_map(|(list, noun, points)| {
        points.iter().enumerate().map(move |(index, &at)| NamedPlace { at: at.into(), noun, list, index })
    });
    named.collect()
}
