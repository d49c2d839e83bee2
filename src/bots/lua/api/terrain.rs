//! The methods that ask about the map.

use std::cell::RefCell;

use glam::Vec3;

use super::method::{Methods, PLACE_WORK, RAY_STEPS};
use crate::bots::lua::bot_state::Quota;
use crate::bots::lua::meter;
use crate::bots::lua::record::{self, record};
use crate::bots::risk::RiskMap;
use crate::nav::{Progress, Search};
use crate::sim::eye_height;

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
        Ok(bot.context.arena.is_clear(eye(from_x.point(from_z)?), eye(to_x.point(to_z)?)))
    })?;
    methods.add("can_reach", ["x", "z"], |_, bot, [x, z]| {
        meter::spend_work(PLACE_WORK);
        Ok(bot.nav().ends(bot.senses.me.at(), x.point(z)?).is_some())
    })?;
    methods.add("path_cost", ["x", "z"], |lua, bot, [x, z]| {
        bot.use_one(lua, Quota::PathCosts)?;
        let nav = bot.nav();
        let Some((start, goal)) = nav.ends(bot.senses.me.at(), x.point(z)?) else { return Ok(None) };
        // One cell more than it can pay for, so that a search that does not finish cuts the think off.
        let work = WORK_PER_CELL[usize::from(!bot.orders.risks.is_empty())];
        let allowed = u32::try_from(meter::times_left(STEPS_PER_CELL, work) + 1).unwrap_or(u32::MAX);
        let mut budget = allowed;
        let progress = SEARCH.with_borrow_mut(|search| {
            search.begin(nav.grid(), start, goal);
            match RiskMap::new(&bot.orders.risks, &bot.senses.me, &bot.context) {
                Some(risks) => risks.resume(search, &mut budget),
                None => search.resume(nav.grid(), &mut budget),
            }
        });
        meter::spend(u64::from(allowed - budget) * STEPS_PER_CELL);
        meter::spend_work(u64::from(allowed - budget) * (work - STEPS_PER_CELL * meter::WORK_PER_STEP));
        Ok(if let Progress::Found(path) = progress { Some(nav.metres(path.cost)) } else { None })
    })?;
    methods.add("ground", ["x", "z"], |lua, bot, [x, z]| {
        meter::spend_work(PLACE_WORK);
        let point = x.point(z)?;
        let arena = &bot.context.arena;
        let Some(ground) = arena.terrain().ground(point) else { return Ok(None) };
        let surface = arena.surface_at(arena.on_ground(point), &bot.context.rules);
        let fields = record![
            c"height" => ground.height, c"slope" => ground.normal.y.min(1.0).acos().to_degrees(),
            c"open" => bot.nav().is_open(point),
            c"surface" => surface.name.as_str(), c"grip" => surface.grip, c"speed" => surface.speed,
        ];
        record::one(lua, &fields).map(Some)
    })
}
