//! A map file: the one description that the collider, the mesh and the navigation grid come from.

use glam::Vec2;
use serde::Deserialize;

use super::check::{At, Checked};
use super::prop::MOST_PROPS;
use super::units::COORDINATE;
use super::{Area, Level, Look, Obstacle, Point, Prop, RonKind, Rules, Shape, Surface, Tiles};
use crate::files::text::same_name;
use crate::files::{Diagnostic, Source};

/// The most cells in the navigation grid, and the most facets in the ground.
pub(super) const MOST_CELLS: f32 = 4096.0 * 1024.0;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapFile {
    version: Option<u32>,
    /// A line for the menu.
    #[serde(default)]
    pub about: String,
    /// From west to east, and from north to south.
    pub size: (f32, f32),
    /// The side of a navigation cell.
    #[serde(default = "one_metre")]
    pub cell: f32,
    /// The side of a square of ground.
    #[serde(default = "two_metres")]
    pub facet: f32,
    /// Where there is ground. All of the map, if left out.
    pub outline: Option<Area>,
    /// The surface wherever no patch is painted.
    pub surface: Option<String>,
    #[serde(default)]
    pub terrain: Vec<Shape>,
    #[serde(default)]
    pub surfaces: Vec<Patch>,
    #[serde(default)]
    pub obstacles: Vec<Obstacle>,
    #[serde(default)]
    pub tiles: Vec<Tiles>,
    #[serde(default)]
    pub props: Vec<Prop>,
    #[serde(default)]
    pub spawns: Vec<Point>,
    #[serde(default)]
    pub bonuses: Vec<BonusSpot>,
    /// Where the two flags stand. If left out, the game chooses.
    #[serde(default)]
    pub bases: Vec<Point>,
    /// The places that the zone moves between, in order. If left out, it stays in the middle.
    #[serde(default)]
    pub zones: Vec<Point>,
    #[serde(default)]
    pub look: Look,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    pub surface: String,
    pub area: Area,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BonusSpot {
    pub kind: String,
    pub at: Point,
}

/// A map's patches with their surfaces, for drawing their true outlines.
pub struct Patches<'a> {
    /// Topmost first, each with its bounds.
    all: Vec<(&'a Area, (Vec2, Vec2), &'a Surface)>,
    pub beneath: &'a Surface,
}

impl Patches<'_> {
    /// Those that may be within `reach` of `point`, topmost first.
    pub fn near(&self, point: Vec2, reach: f32) -> impl Iterator<Item = (&Area, &Surface)> {
        self.all
            .iter()
            .filter(move |(_, (min, max), _)| point.clamp(*min, *max).distance(point) <= reach)
            .map(|&(area, _, surface)| (area, surface))
    }
}

fn one_metre() -> f32 {
    1.0
}

fn two_metres() -> f32 {
    2.0
}

impl MapFile {
    /// Level ground, and nothing else.
    pub(super) fn bare(size: (f32, f32)) -> Self {
        Self { size, cell: one_metre(), facet: two_metres(), ..Self::default() }
    }

    /// Reads a map, which names surfaces and bonuses from `rules`. A Moving AI one is laid out for this many `tanks`.
    pub fn parse(source: &Source, rules: &Rules, tanks: usize) -> Checked<Self> {
        if Level::is_named_by(source) {
            return Level::parse(source)?.arena(source, rules, tanks);
        }
        let map: Self = RonKind::Map.parse(source)?;
        map.check(&At::top(source), rules)?;
        map.check_overlap(&At::top(source))?;
        Ok(map)
    }

    pub fn patches<'a>(&'a self, rules: &'a Rules) -> Patches<'a> {
        let surface = |name: &str| {
            rules.surfaces.iter().find(|surface| same_name(&surface.name, name)).unwrap_or(&rules.surfaces[0])
        };
        let all = self
            .surfaces
            .iter()
            .rev()
            .map(|patch| (&patch.area, patch.area.bounds(), surface(&patch.surface)))
            .collect();
        Patches { all, beneath: surface(self.surface.as_deref().unwrap_or_default()) }
    }

    /// Places `message` at entry `index` of the list `list`, for faults that show only once the map is built.
    pub(crate) fn fault(source: &Source, list: &'static str, index: usize, message: &str) -> Diagnostic {
        At::top(source).field(list).index(index).fault(message)
    }

    fn check(&self, at: &At, rules: &Rules) -> Checked {
        at.version(self.version)?;
        at.about(&self.about)?;
        at.field("size").pair(self.size, 10.0..=10_000.0)?;
        for (field, side) in [("cell", self.cell), ("facet", self.facet)] {
            at.field(field).range(side, 0.25..=self.size.0.min(self.size.1))?;
            let cells = (self.size.0 / side).round() * (self.size.1 / side).round();
            if cells > MOST_CELLS {
                let fault = at.field(field).fault(format!(
                    "a `{field}` of {side} m cuts this map into {cells} squares, and the limit is {MOST_CELLS}"
                ));
                return Err(fault.with_help(format!("make `{field}` larger or the map smaller")));
            }
        }
        if let Some(outline) = &self.outline {
            outline.check(&at.field("outline"))?;
        }
        if let Some(surface) = &self.surface {
            at.field("surface").one_of("surface", surface, rules.surface_names())?;
        }
        at.field("terrain").each(&self.terrain, 0..=4096, |at, shape| shape.check(at))?;
        at.field("surfaces").each(&self.surfaces, 0..=4096, |at, patch| {
            at.field("surface").one_of("surface", &patch.surface, rules.surface_names())?;
            patch.area.check(&at.field("area"))
        })?;
        at.field("obstacles").each(&self.obstacles, 0..=100_000, |at, obstacle| obstacle.check(at))?;
        at.field("tiles").each(&self.tiles, 0..=256, |at, tiles| tiles.check(at))?;
        let mut pieces = 0;
        at.field("props").each(&self.props, 0..=MOST_PROPS, |at, prop| {
            prop.check(at)?;
            pieces += prop.pieces();
            if pieces > MOST_PROPS {
                return Err(
                    at.fault(format!("a map can have {MOST_PROPS} props and panels of wall, and this makes {pieces}"))
                );
            }
            Ok(())
        })?;
        at.field("zones").each(&self.zones, 0..=64, |at, zone| at.pair(*zone, COORDINATE))?;
        at.field("spawns").each(&self.spawns, 0..=4096, |at, spawn| at.pair(*spawn, COORDINATE))?;
        if !self.bases.is_empty() {
            at.field("bases").each(&self.bases, 2..=2, |at, base| at.pair(*base, COORDINATE))?;
        }
        self.look.check(&at.field("look"))?;
        // A spot for a shipped bonus that these rules lack stays empty.
        let shipped = Rules::shipped()?;
        let is_lacking = |name: &&str| !rules.bonus_names().any(|own| same_name(own, name));
        let kinds = rules.bonus_names().chain(shipped.bonus_names().filter(is_lacking));
        at.field("bonuses").each(&self.bonuses, 0..=4096, |at, spot| {
            at.field("kind").one_of("bonus", &spot.kind, kinds.clone())?;
            at.field("at").pair(spot.at, COORDINATE)
        })
    }
}
