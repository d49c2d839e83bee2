//! The navigation grid of one class of tank, and its tie to metres.
//!
//! A cell is open if a hull of that width, centred on it, is clear of solids, steep ground and drops.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::Vec2;

use super::survey::{ORDINARY, Survey};
use super::{Solid, Terrain};
use crate::content::{MapFile, Point, Rules};
use crate::nav::{Cell, SearchGrid};

/// How far beyond a hull's clearance a place may be and still count as reached, in metres.
const SNAP: f32 = 2.5;

/// No open cell is within reach.
const NOWHERE: u32 = u32::MAX;

pub struct NavMap {
    grid: SearchGrid,
    /// The side of a cell, in metres.
    side: f32,
    /// The north-west corner of the grid.
    corner: Vec2,
    /// For each cell, whether it holds a solid, steep ground or a drop.
    blocked: Vec<bool>,
    /// For each cell, the open cell that is the fewest steps away, round solids rather than through them.
    nearest_open: Vec<u32>,
    /// The cells of the main area: the connected area that has the most spawn points, or else the largest.
    main_area: Vec<u32>,
    /// The furthest that a point is moved to find an open cell.
    snap: f32,
    margin: f32,
}

impl NavMap {
    /// One for each class of `rules`. Classes of one width share one.
    pub(super) fn for_each_class(map: &MapFile, rules: &Rules, terrain: &Terrain, solids: &[Solid]) -> Vec<Arc<Self>> {
        let survey = Survey::new(map, rules, terrain, solids);
        let handling = &rules.handling;
        let clearance = |width: f32| width / 2.0 + handling.wall_margin;
        let widest = clearance(rules.classes.iter().map(|class| class.width).fold(0.0, f32::max));
        let room = survey.room(&survey.blocked, widest);
        let to_drop = survey.room(&survey.drop, widest + handling.drop_margin);
        let mut navs: Vec<Arc<Self>> = Vec::new();
        for class in &rules.classes {
            let twin = rules
                .classes
                .iter()
                .zip(&navs)
                .find(|(other, _)| other.width == class.width)
                .map(|(_, nav)| nav.clone());
            navs.push(twin.unwrap_or_else(|| {
                let needed = clearance(class.width);
                let fits = |index: usize| room[index] >= needed && to_drop[index] >= needed + handling.drop_margin;
                let costs =
                    survey.costs.iter().enumerate().map(|(index, &cost)| if fits(index) { cost } else { 0 }).collect();
                Arc::new(Self::new(
                    &survey,
                    SearchGrid::new(survey.count.x as usize, survey.count.y as usize, costs),
                    needed,
                    &map.spawns,
                ))
            }));
        }
        navs
    }

    fn new(survey: &Survey, grid: SearchGrid, clearance: f32, spawns: &[Point]) -> Self {
        let all = || 0..grid.area() as u32;
        let mut nearest_open: Vec<u32> =
            all().map(|i| if grid.is_open(grid.cell(i as usize)) { i } else { NOWHERE }).collect();
        // Spread over the margins first, and only then into solids, so no margin leads through a wall.
        for through_solids in [false, true] {
            let mut queue: VecDeque<u32> = all().filter(|&i| nearest_open[i as usize] != NOWHERE).collect();
            while let Some(index) = queue.pop_front() {
                for next in grid.cell(index as usize).beside().into_iter().filter_map(|cell| grid.index(cell)) {
                    if nearest_open[next] == NOWHERE && (through_solids || !survey.blocked[next]) {
                        nearest_open[next] = nearest_open[index as usize];
                        queue.push_back(next as u32);
                    }
                }
            }
        }
        // A cell is open by its middle. Where cells are wider than hulls, its rim may be a wall's.
        let margin = if clearance <= survey.side / 2.0 { (clearance / survey.side).min(0.45) } else { 0.0 };
        let snap = clearance + SNAP + survey.side / 2.0;
        let nav = Self {
            grid,
            blocked: survey.blocked.clone(),
            side: survey.side,
            corner: survey.corner,
            nearest_open,
            main_area: Vec::new(),
            snap,
            margin,
        };
        let spawns: Vec<Cell> =
            spawns.iter().filter_map(|&point| Some(nav.cell(nav.open_near(point.into())?))).collect();
        let company = |cell: &&Cell| {
            (
                spawns.iter().filter(|&&other| nav.grid.connects(**cell, other)).count(),
                nav.grid.in_largest_region(**cell),
            )
        };
        let anchor = spawns.iter().max_by_key(company);
        let is_main = |cell: Cell| {
            anchor.map_or_else(|| nav.grid.in_largest_region(cell), |&anchor| nav.grid.connects(anchor, cell))
        };
        let main_area = (0..nav.grid.area() as u32).filter(|&i| is_main(nav.grid.cell(i as usize))).collect();
        Self { main_area, ..nav }
    }

    pub fn grid(&self) -> &SearchGrid {
        &self.grid
    }

    /// The side of a cell, in metres.
    pub fn side(&self) -> f32 {
        self.side
    }

    /// How far a straight line must keep from a closed cell, in cells.
    pub fn margin(&self) -> f32 {
        self.margin
    }

    /// A path's cost, in metres of ordinary ground.
    pub fn metres(&self, cost: f64) -> f64 {
        cost * f64::from(self.side / ORDINARY)
    }

    pub fn cell(&self, point: Vec2) -> Cell {
        let place = ((point - self.corner) / self.side).clamp(Vec2::splat(-1e6), Vec2::splat(1e6));
        // `floor` is a library call on most targets.
        let floor = |cells: f32| cells as i32 - i32::from(cells < (cells as i32) as f32);
        Cell::new(floor(place.x), floor(place.y))
    }

    pub fn middle(&self, cell: Cell) -> Vec2 {
        self.corner + (Vec2::new(cell.x as f32, cell.y as f32) + 0.5) * self.side
    }

    pub fn is_open(&self, point: Vec2) -> bool {
        self.grid.is_open(self.cell(point))
    }

    /// The open cell nearest to `point`, however far that is. A path out of a tight spot starts here.
    pub fn way_out(&self, point: Vec2) -> Option<Cell> {
        let cell = self.cell(point);
        let on_grid =
            Cell::new(cell.x.clamp(0, self.grid.width() as i32 - 1), cell.y.clamp(0, self.grid.height() as i32 - 1));
        let nearest = self.nearest_open[self.grid.index(on_grid)?];
        (nearest != NOWHERE).then(|| self.grid.cell(nearest as usize))
    }

    /// `point` if it is open, or else the middle of an open cell close by.
    pub fn open_near(&self, point: Vec2) -> Option<Vec2> {
        if self.is_open(point) {
            return Some(point);
        }
        self.way_out(point).map(|cell| self.middle(cell)).filter(|middle| middle.distance(point) <= self.snap)
    }

    /// The cells that a path from `from` to `to` would join, if there is such a path.
    pub fn ends(&self, from: Vec2, to: Vec2) -> Option<(Cell, Cell)> {
        let start = self.way_out(from)?;
        let goal = self.cell(self.open_near(to)?);
        self.grid.connects(start, goal).then_some((start, goal))
    }

    /// The point that lies `share` of the way through the cells of the main area.
    pub fn main_area_point(&self, share: f64) -> Option<Vec2> {
        let index = self.main_area.get((share * self.main_area.len() as f64) as usize)?;
        Some(self.middle(self.grid.cell(*index as usize)))
    }

    /// Whether a hull has room all the way along a straight line.
    pub fn has_room_along(&self, from: Vec2, to: Vec2) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        let side = direction.perp() * self.margin * self.side;
        let lines = [side, -side].into_iter().take(if self.margin > 0.0 { 2 } else { 1 });
        lines.into_iter().all(|side| self.run(from + side, direction, length) >= length)
    }

    /// How far the ground is open from `from` along `direction`, up to `most`.
    pub fn run(&self, from: Vec2, direction: Vec2, most: f32) -> f32 {
        self.run_while(from, direction, most, |cell| self.grid.is_open(cell))
    }

    /// How far a hull of this length can go before its nose meets something, up to `most`. Unlike
    /// [`Self::run`], it leaves no margin, so it serves a tank that is already close to a wall.
    pub fn room(&self, from: Vec2, direction: Vec2, most: f32, length: f32) -> f32 {
        let is_free = |cell| self.grid.index(cell).is_some_and(|index| !self.blocked[index]);
        self.run_while(from + direction * length / 2.0, direction, most, is_free)
    }

    fn run_while(&self, from: Vec2, direction: Vec2, most: f32, passes: impl Fn(Cell) -> bool) -> f32 {
        let step = self.side.min(2.0) / 2.0;
        let mut distances = (1..(most / step) as u32 + 2).map(|steps| (steps as f32 * step).min(most));
        let stop = distances.find(|&distance| !passes(self.cell(from + direction * distance)));
        stop.map_or(most, |distance| (distance - step).max(0.0))
    }
}
