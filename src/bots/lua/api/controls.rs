//! The methods that give orders.

use super::Methods;
use super::context::Quota;
use super::terrain::PLACE_WORK;
use crate::bots::Risk;
use crate::bots::lua::meter;
use crate::bots::orders::{Journey, Movement, Target};

/// The cost of a risk that names none.
const USUAL_RISK: f32 = 10.0;

pub fn add(methods: &Methods) -> mlua::Result<()> {
    methods.add("drive", ["throttle", "steer"], |_, context, [throttle, steer]| {
        let (throttle, steer) = (throttle.number()?.clamp(-1.0, 1.0), steer.number()?.clamp(-1.0, 1.0));
        context.orders.movement = Movement::Tracks { throttle, steer };
        Ok(())
    })?;
    methods.add("go_to", ["x", "z"], |_, context, [x, z]| {
        meter::spend_work(PLACE_WORK);
        let goal = x.point(z)?;
        context.orders.movement = Movement::GoTo(goal);
        Ok(Journey::between(context.nav(), context.senses.me.at(), goal).name())
    })?;
    for (name, reach, in_sight) in [("avoid", "radius", false), ("avoid_sight", "range", true)] {
        methods.add(name, ["x", "z", reach, "cost"], move |lua, context, [x, z, radius, cost]| {
            context.use_one(lua, Quota::Risks)?;
            let (at, radius) = (x.point(z)?, radius.within(0.0..=1e5)?);
            let cost = cost.given().map_or(Ok(USUAL_RISK), |cost| cost.within(1.0..=1000.0))?;
            context.orders.risks.push(Risk { at, radius, cost, in_sight });
            Ok(())
        })?;
    }
    methods.add("stop", [], |_, context, []| {
        context.orders.movement = Movement::Halt;
        Ok(())
    })?;
    methods.add("aim_at_tank", ["id"], |_, context, [id]| {
        context.orders.gun.target = Target::Tank(id.tank()?);
        Ok(())
    })?;
    methods.add("aim_at", ["x", "z", "y"], |_, context, [x, z, y]| {
        meter::spend_work(PLACE_WORK);
        let ground = context.field.arena.on_ground(x.point(z)?);
        context.orders.gun.target =
            Target::Point(y.given().map_or(Ok(ground), |y| y.number().map(|y| ground.with_y(y)))?);
        Ok(())
    })?;
    methods.add("aim_ahead", [], |_, context, []| {
        context.orders.gun.target = Target::Ahead;
        Ok(())
    })?;
    methods.add("fire", [], |_, context, []| {
        context.orders.gun.fire = true;
        Ok(())
    })?;
    methods.add("select_weapon", ["name"], |_, context, [name]| {
        context.orders.gun.weapon = name.one_of(context.field.rules.weapon_names())? as u8;
        Ok(())
    })
}
