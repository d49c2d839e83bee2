//! Making an arena of a Moving AI map.
//!
//! Such a map can be kilometres wide at a tank's scale. So the spawns and bonuses are laid out round
//! the middle of its largest area, over as much ground as suits the number of tanks.

use super::check::Checked;
use super::map::{BonusSpot, MOST_CELLS, Patch};
use super::{Area, Level, MapFile, Point, Rules, Tiles};
use crate::files::{Diagnostic, Source};

/// A cell is this much wider than the widest class needs, in metres.
const SPARE_WIDTH: f32 = 1.2;

const WALL_HEIGHT: f32 = 3.0;

/// This many cells of wall all round keep every open cell clear of the drop.
const RIM: usize = 2;

/// The ground is level, so this many facets along the longer side are enough.
const MOST_FACETS: f32 = 160.0;

/// There are this many spawn points and bonuses between them, and two more for each tank.
const LEAST_PLACES: usize = 28;

/// The radius of the bare ground under a bonus, in cells.
const CLEARING: f32 = 1.6;

/// The bases are the two furthest apart of this many spawn points.
const BASE_TRIES: usize = 8;

/// The battle is laid out over this many cells, and this many more for each tank.
const LEAST_CELLS: usize = 300;
const CELLS_A_TANK: usize = 45;

/// Every other place is a bonus. One in this many of those is a boost, and the rest are the other kinds in turn.
const BOOST_IN: usize = 7;

impl Level {
    /// The open cells that are joined to `first` and not yet `seen`, nearest first.
    fn flood(&self, first: usize, seen: &mut [bool]) -> Vec<usize> {
        let mut cells = Vec::new();
        let mut next = 0;
        cells.extend((!std::mem::replace(&mut seen[first], true)).then_some(first));
        while let Some(&cell) = cells.get(next) {
            let x = cell % self.width;
            let y = cell / self.width;
            let beside = [
                (x > 0, -1),
                (x + 1 < self.width, 1),
                (y > 0, -(self.width as isize)),
                (y + 1 < self.height, self.width as isize),
            ];
            let beside =
                beside.into_iter().filter(|&(inside, _)| inside).map(|(_, offset)| cell.wrapping_add_signed(offset));
            cells.extend(beside.filter(|&other| self.open[other] && !std::mem::replace(&mut seen[other], true)));
            next += 1;
        }
        cells
    }

    /// The largest connected area, from its most central cell outward.
    fn battlefield(&self) -> Vec<usize> {
        let mut seen = vec![false; self.open.len()];
        let areas = (0..self.open.len()).filter(|&first| self.open[first]).map(|first| self.flood(first, &mut seen));
        let from_middle = |cell: &usize| {
            (cell % self.width).abs_diff(self.width / 2).pow(2) + (cell / self.width).abs_diff(self.height / 2).pow(2)
        };
        let heart = areas.max_by_key(Vec::len).and_then(|area| area.into_iter().min_by_key(from_middle));
        heart.map_or(Vec::new(), |heart| self.flood(heart, &mut vec![false; self.open.len()]))
    }

    /// Up to `count` of `cells`, each the furthest from those before it.
    fn spread(&self, cells: &[usize], count: usize) -> Vec<usize> {
        let mut gaps = vec![usize::MAX; cells.len()];
        let mut pick = || {
            let (chosen, _) = cells.iter().zip(&gaps).rev().max_by_key(|&(_, gap)| gap).filter(|&(_, &gap)| gap > 0)?;
            for (cell, gap) in cells.iter().zip(&mut gaps) {
                *gap = (*gap).min(
                    (cell % self.width).abs_diff(chosen % self.width).pow(2)
                        + (cell / self.width).abs_diff(chosen / self.width).pow(2),
                );
            }
            Some(*chosen)
        };
        std::iter::from_fn(&mut pick).take(count).collect()
    }

    pub fn arena(&self, source: &Source, rules: &Rules, tanks: usize) -> Checked<MapFile> {
        let refuse = |message: String| Err(Diagnostic::new(message).in_file(&source.origin));
        let across = self.width + 2 * RIM;
        let down = self.height + 2 * RIM;
        if (across * down) as f32 > MOST_CELLS {
            return refuse(format!(
                "an arena can have {MOST_CELLS} cells, and this map with its outer wall has {}",
                across * down
            ));
        }
        let mut cells = self.battlefield();
        if cells.is_empty() {
            return refuse("the map has no open cell".to_owned());
        }
        cells.truncate(LEAST_CELLS + CELLS_A_TANK * tanks);

        let side = (rules.classes.iter().map(|class| class.width).fold(0.0, f32::max)
            + 2.0 * rules.handling.wall_margin
            + SPARE_WIDTH)
            .max(1.0);
        let point = |cell: usize| -> Point {
            (
                ((cell % self.width) as f32 + 0.5 - self.width as f32 / 2.0) * side,
                ((cell / self.width) as f32 + 0.5 - self.height as f32 / 2.0) * side,
            )
        };
        let is_open = |x: usize, y: usize| {
            (RIM..self.width + RIM).contains(&x)
                && (RIM..self.height + RIM).contains(&y)
                && self.open[(y - RIM) * self.width + x - RIM]
        };
        let rows = (0..down).map(|y| (0..across).map(|x| if is_open(x, y) { '.' } else { '#' }).collect()).collect();

        let mut map = MapFile::bare((across as f32 * side, down as f32 * side));
        map.cell = side;
        map.facet = side * (across.max(down) as f32 / MOST_FACETS).max(1.0);
        map.tiles.push(Tiles { at: (0.0, 0.0), size: side, height: WALL_HEIGHT, colour: None, rows });
        let ordinary = rules.bonuses.iter().filter(|bonus| !bonus.announced && bonus.dropped_for == 0.0);
        let kinds = |boosts: bool| ordinary.clone().filter(move |bonus| (bonus.lasts > 0.0) == boosts).cycle();
        let prize = rules.bonuses.iter().find(|bonus| bonus.announced);
        let mut boosts = kinds(true);
        let mut supplies = kinds(false);
        for (index, cell) in self.spread(&cells, LEAST_PLACES + tanks * 2).into_iter().enumerate() {
            let kinds = if index / 2 % BOOST_IN == BOOST_IN - 1 { &mut boosts } else { &mut supplies };
            let bonus = match index {
                // The first place is the most central.
                0 => prize,
                _ if index % 2 == 1 => kinds.next(),
                _ => None,
            };
            match bonus {
                Some(bonus) => map.bonuses.push(BonusSpot { kind: bonus.name.clone(), at: point(cell) }),
                None => map.spawns.push(point(cell)),
            }
        }
        // Bare ground breaks up the grass. It must drive the same, or the fastest search would not apply.
        let like_grass = rules
            .surfaces
            .iter()
            .skip(1)
            .find(|surface| (surface.grip, surface.speed) == (rules.surfaces[0].grip, rules.surfaces[0].speed));
        let clearing = |spot: &BonusSpot| {
            Some(Patch {
                surface: like_grass?.name.clone(),
                area: Area::Circle { at: spot.at, radius: side * CLEARING },
            })
        };
        map.surfaces = map.bonuses.iter().filter_map(clearing).collect();
        let length = |(a, b): &(Point, Point)| (a.0 - b.0).hypot(a.1 - b.1);
        let pairs =
            map.spawns.iter().take(BASE_TRIES).flat_map(|&a| map.spawns.iter().take(BASE_TRIES).map(move |&b| (a, b)));
        map.bases = pairs.max_by(|a, b| length(a).total_cmp(&length(b))).map_or(Vec::new(), |(a, b)| vec![a, b]);
        Ok(map)
    }
}
