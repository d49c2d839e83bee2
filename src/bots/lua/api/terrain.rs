//! The methods that ask about the map.

use std::cell::RefCell;

use glam::Vec3;

use super::method::{Methods, PLACE_WORK, RAY_STEPS};
use crate::bots::lua::bot_state::{BotState, Quota};
use crate::bots::lua::meter;
use crate::bots::lua::record;
use crate::bots::record::record;
use crate::bots::risk::RiskMap;
use crate::nav::{Cell, Path, Progress, Search};
use crate::sim::{PropKind, PropState, eye_height};

/// The steps charged for each cell that a search expands.
const STEPS_PER_CELL: u64 = 5;

/// The work of each, in all, on the plain grid and among risks.
const WORK_PER_CELL: [u64; 2] = [125, 190];

thread_local! {
    // Only scratch memory: no answer depends on what an earlier search left in it.
    static SEARCH: RefCell<Search> = RefCell::default();
}

pub fn add(methods: &Methods) -> mlua::Result<()> {
    methods.add("line_of_sight", ["from_x", "from_z", "to_x", "to_z"], |_, bot, [from_x, from_z, to_x, to_z]| {
        meter::spend(RAY_STEPS);
        let eye =
            |point| bot.context.arena.on_ground(point) + Vec3::Y * eye_height(bot.senses.me.class(&bot.context.rules));
        Ok(bot.context.is_clear(eye(from_x.point(from_z)?), eye(to_x.point(to_z)?)))
    })?;
    methods.add("can_reach", ["x", "z"], |_, bot, [x, z]| {
        meter::spend_work(PLACE_WORK);
        Ok(bot.nav().ends(bot.senses.me.at(), x.point(z)?).is_some())
    })?;
    methods.add("path_cost", ["x", "z"], |lua, bot, [x, z]| {
        bot.use_one(lua, Quota::PathCosts)?;
        let nav = bot.nav();
        let Some((start, goal)) = nav.ends(bot.senses.me.at(), x.point(z)?) else { return Ok(None) };

        let mut path = search(bot, (start, goal), RiskMap::new(&bot.orders.risks, false, &bot.senses.me, &bot.context));
        // Other props are a small detour at most, and a search that minds them costs far more.
        let is_wall = |prop: &PropState| prop.kind == PropKind::Wall;
        let crosses_a_wall =
            |cells: &[Cell]| bot.context.props.in_the_way(nav.middle(cells[0]), nav.middle(cells[1]), 0.0).any(is_wall);
        if path.as_ref().is_some_and(|path| path.cells.windows(2).any(crosses_a_wall)) {
            path = search(bot, (start, goal), RiskMap::new(&bot.orders.risks, true, &bot.senses.me, &bot.context));
        }
        Ok(path.map(|path| nav.metres(path.cost)))
    })?;
    methods.add("props", ["kind", "range"], |lua, bot, [kind, range]| {
        let names = PropKind::ALL.map(PropKind::name);
        let kind = kind.given().map(|kind| kind.one_of(names.into_iter())).transpose()?;
        let range = range.given().map_or(Ok(bot.context.rules.senses.sight), |range| range.within(0.0..=1e5))?;
        let mut props: Vec<&PropState> = bot.context.props.near(bot.senses.me.at(), range).collect();
        meter::spend(props.len() as u64);
        props.retain(|prop| {
            bot.facts().distance(prop.position) <= range && kind.is_none_or(|kind| PropKind::ALL[kind] == prop.kind)
        });
        props.sort_by_key(|prop| bot.facts().distance(prop.position).to_bits());
        record::list(lua, props.into_iter().map(|prop| bot.facts().prop(prop)))
    })?;
    methods.add("ground", ["x", "z"], |lua, bot, [x, z]| {
        meter::spend_work(PLACE_WORK);
        let point = x.point(z)?;
        let arena = &bot.context.arena;
        let Some(ground) = arena.terrain().ground(point) else { return Ok(None) };
        let surface = arena.surface_at(arena.on_ground(point), &bot.context.rules);
        let half_width = bot.senses.me.class(&bot.context.rules).width / 2.0;
        let is_open = bot.nav().is_open(point) && bot.context.props.touching(point, half_width).next().is_none();
        let fields = record![
            c"height" => ground.height, c"slope" => ground.normal.y.min(1.0).acos().to_degrees(),
            c"open" => is_open,
            c"surface" => surface.name.as_str(), c"grip" => surface.grip, c"speed" => surface.speed,
        ];
        record::one(lua, &fields).map(Some)
    })
}

/// Searches to the end, and charges the think for it.
fn search(bot: &BotState, (start, goal): (Cell, Cell), risks: Option<RiskMap>) -> Option<Path> {
    let grid = bot.nav().grid();
    let work = WORK_PER_CELL[usize::from(risks.is_some())];
    // One cell more than it can pay for, so that a search that does not finish cuts the think off.
    let allowed = u32::try_from(meter::times_left(STEPS_PER_CELL, work) + 1).unwrap_or(u32::MAX);
    let mut budget = allowed;
    let progress = SEARCH.with_borrow_mut(|search| {
        search.begin(grid, start, goal);
        match risks {
            Some(risks) => risks.resume(search, &mut budget),
            None => search.resume(grid, &mut budget),
        }
    });
    meter::spend(u64::from(allowed - budget) * STEPS_PER_CELL);
    meter::spend_work(u64::from(allowed - budget) * (work - STEPS_PER_CELL * meter::WORK_PER_STEP));
    if let Progress::Found(path) = progress { Some(path) } else { None }
}
