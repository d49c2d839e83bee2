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

impl NamedPlace {
    pub fn fault(&self, source: &Source, complaint: &str) -> Diagnostic {
        MapFile::fault(source, self.list, self.index, &format!("this {} {complaint}", self.noun))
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
