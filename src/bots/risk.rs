//! Risks: places that a script would rather not drive through, and props, as added costs on the grid.

use std::collections::HashMap;
use std::sync::Mutex;

use glam::{Vec2, Vec3};

use crate::nav::{Cell, Costs, Progress, Search};
use crate::sim::{MatchContext, NavMap, PropKind, PropState, TankState, eye_height};
use crate::sync::lock;

/// Work is counted in cells expanded by a plain search. One with risks is this much, and a ray this much.
const CELL_WORK: u32 = 4;
const RAY_WORK: u32 = 6;

/// How many metres of open ground a metre through a prop is worth driving round. With no way round, a tank shoves a
/// loose one aside, and batters a wall down.
const LOOSE_PROP_COST: u32 = 6;
const WALL_COST: u32 = 40;
/// The budget is looked at again after this many cells.
const SLICE: u32 = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Risk {
    pub at: Vec2,
    pub radius: f32,
    /// How many metres of safe ground each metre of it is worth driving round.
    pub cost: f32,
    /// Whether it is only the ground that a tank at `at` can see.
    pub in_sight: bool,
}

/// One tank's grid with its risks added. A cell's cost is worked out when it is first needed.
pub struct RiskMap {
    context: MatchContext,
    class: u8,
    risks: Vec<Risk>,
    /// How far the middle of the hull should keep from props. `None` if they are left out.
    prop_margin: Option<f32>,
    /// The costs so far, and the work that has not yet been paid for.
    known: Mutex<(HashMap<Cell, u32>, u32)>,
}

impl RiskMap {
    /// `None` if there is nothing to add, and the grid will do as it is.
    pub fn new(risks: &[Risk], minds_props: bool, me: &TankState, context: &MatchContext) -> Option<Self> {
        let new = || Self {
            context: context.clone(),
            class: me.class,
            risks: risks.to_vec(),
            prop_margin: minds_props.then(|| me.class(&context.rules).width / 2.0 + context.rules.handling.wall_margin),
            known: Mutex::default(),
        };
        (minds_props || !risks.is_empty()).then(new)
    }

    /// What props multiply the cost of a cell by.
    fn prop_cost(&self, middle: Vec2) -> u32 {
        let Some(margin) = self.prop_margin else { return 1 };
        let cost = |prop: &PropState| if prop.kind == PropKind::Wall { WALL_COST } else { LOOSE_PROP_COST };
        self.context.props.touching(middle, margin.max(self.nav().side() / 2.0)).map(cost).max().unwrap_or(1)
    }

    fn nav(&self) -> &NavMap {
        self.context.arena.nav(self.class)
    }

    /// As [`Search::resume`], with the budget in work.
    pub fn resume(&self, search: &mut Search, budget: &mut u32) -> Progress {
        while *budget > 0 {
            let mut slice = SLICE;
            let progress = search.resume_with(self.nav().grid(), self, &mut slice);
            *budget = budget.saturating_sub((SLICE - slice) * CELL_WORK + std::mem::take(&mut lock(&self.known).1));
            if progress != Progress::Searching {
                return progress;
            }
        }
        Progress::Searching
    }
}

impl Costs for RiskMap {
    fn of(&self, cell: Cell) -> u32 {
        let nav = self.nav();
        let arena = &self.context.arena;
        let middle = nav.middle(cell);
        let ordinary = nav.grid().of(cell) * self.prop_cost(middle);
        // Any part of the cell will do, or a small risk could fall between two middles.
        let mut near = self
            .risks
            .iter()
            .filter(|risk| risk.at.distance_squared(middle) <= (risk.radius + nav.side() / 2.0).powi(2))
            .peekable();
        if ordinary == 0 || near.peek().is_none() {
            return ordinary;
        }
        let (costs, work) = &mut *lock(&self.known);
        *costs.entry(cell).or_insert_with(|| {
            let height = Vec3::Y * eye_height(&self.context.rules.classes[usize::from(self.class)]);
            let exposed = near.filter(|risk| {
                *work += if risk.in_sight { RAY_WORK } else { 1 };
                !risk.in_sight
                    || self.context.is_clear(arena.on_ground(risk.at) + height, arena.on_ground(middle) + height)
            });
            (ordinary as f32 * exposed.fold(1.0, |times, risk| times + risk.cost - 1.0)) as u32
        })
    }
}
