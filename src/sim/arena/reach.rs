//! Whether every class of tank can get to the places that a map names.

use glam::{Vec2, Vec3Swizzles};

use super::Arena;
use super::places::{Flaw, NamedPlace, places};
use crate::content::{MapFile, Rules};
use crate::files::{Diagnostic, Source};

/// How many places on open ground are weighed as bases, on a map that names none.
const BASE_TRIES: u32 = 64;

/// How far such a base is from the middle, as a share of the furthest that open ground is.
const BASE_DISTANCE: f32 = 0.7;

/// The most obstacles of one map that are named as being off it.
const MOST_TOLD: usize = 20;

impl Arena {
    /// All that is wrong with `map`, though some matches could be played on it.
    pub fn flaws(&self, map: &MapFile, source: &Source, rules: &Rules) -> Vec<Diagnostic> {
        let mut flaws = self.out_of_reach(map, source, rules);
        flaws.extend(self.bases_too_close(source, rules, rules.classes.iter()).filter(|_| !map.bases.is_empty()));
        let half = self.terrain.size() / 2.0;
        // The obstacles are the first of the solids.
        let outside = self.solids.iter().take(map.obstacles.len()).enumerate().filter(|(_, solid)| {
            let corners = || solid.bottom.iter().map(|corner| corner.xz());
            let least = corners().fold(Vec2::MAX, Vec2::min);
            let most = corners().fold(Vec2::MIN, Vec2::max);
            least.cmpge(half).any() || most.cmple(-half).any()
        });
        let cause = format!("this obstacle is off the map, which reaches {} and {} m from its middle", half.x, half.y);
        flaws.extend(outside.take(MOST_TOLD).map(|(index, _)| MapFile::fault(source, "obstacles", index, &cause)));
        flaws
    }

    /// A fault for each place of `map` that some class cannot drive to from its main area.
    fn out_of_reach(&self, map: &MapFile, source: &Source, rules: &Rules) -> Vec<Diagnostic> {
        if let Some((_, class)) =
            (0..).zip(rules.class_names()).find(|&(class, _)| self.nav(class).main_area_point(0.0).is_none())
        {
            return vec![
                Diagnostic::new(format!("the map has no open ground wide enough for a `{class}`"))
                    .in_file(&source.origin),
            ];
        }
        let fault =
            |flaw: Flaw| flaw.fault(source).with_help("`bjs map MAP --png FILE` shows where each class can drive");
        self.unreached(map, rules).into_iter().map(fault).collect()
    }

    /// Those places.
    pub fn unreached(&self, map: &MapFile, rules: &Rules) -> Vec<Flaw> {
        let flaw = |place: NamedPlace| {
            let cut_off = (0..).zip(rules.class_names()).filter(|&(class, _)| !self.reaches(class, place.at));
            let classes: Vec<&str> = cut_off.map(|(_, name)| name).collect();
            (!classes.is_empty())
                .then(|| place.flaw(&format!("cannot be reached by a `{}` tank", classes.join("` or a `"))))
        };
        places(map).into_iter().filter_map(flaw).collect()
    }

    /// Whether a class can drive to `point` from the main area.
    pub fn reaches(&self, class: u8, point: Vec2) -> bool {
        self.nav(class).main_area_point(0.0).and_then(|from| self.nav(class).ends(from, point)).is_some()
    }

    /// Places spread over the open ground, which every class can reach if there are such.
    fn open_places(&self) -> Vec<Vec2> {
        let tries = |class: u8| {
            (0..BASE_TRIES).filter_map(move |index| {
                self.nav(class).main_area_point((f64::from(index) + 0.5) / f64::from(BASE_TRIES))
            })
        };
        let classes = || 0..self.navs.len() as u8;
        let mut open: Vec<Vec2> = classes().flat_map(tries).collect();
        if open.iter().any(|&point| classes().all(|class| self.reaches(class, point))) {
            open.retain(|&point| classes().all(|class| self.reaches(class, point)));
        }
        open
    }

    /// A place near the middle of the map.
    pub(super) fn choose_zone(&self) -> Option<Vec2> {
        if (0..self.navs.len() as u8).all(|class| self.reaches(class, Vec2::ZERO)) {
            return Some(Vec2::ZERO);
        }
        self.open_places().into_iter().min_by(|a, b| a.length().total_cmp(&b.length()))
    }

    /// Two places on opposite sides of the map.
    pub(super) fn choose_bases(&self) -> Vec<Vec2> {
        let open = self.open_places();
        let nearest = |to: Vec2| open.iter().copied().min_by(|a, b| a.distance(to).total_cmp(&b.distance(to)));
        let furthest = open.iter().copied().max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        [-BASE_DISTANCE, BASE_DISTANCE].into_iter().filter_map(|share| nearest(furthest * share)).collect()
    }
}
