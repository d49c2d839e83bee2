//! The methods that give orders.

use super::Methods;
use crate::bots::orders::{Journey, Movement, Target};

pub fn add(methods: &Methods) -> mlua::Result<()> {
    methods.add("drive", ["throttle", "steer"], |_, context, [throttle, steer]| {
        let (throttle, steer) = (throttle.number()?.clamp(-1.0, 1.0), steer.number()?.clamp(-1.0, 1.0));
        context.orders.movement = Movement::Tracks { throttle, steer };
        Ok(())
    })?;
    methods.add("go_to", ["x", "z"], |_, context, [x, z]| {
        let goal = x.point(z)?;
        context.orders.movement = Movement::GoTo(goal);
        Ok(Journey::between(context.nav(), context.senses.me.at(), goal).name())
    })?;
    methods.add("stop", [], |_, context, []| {
        context.orders.movement = Movement::Halt;
        Ok(())
    })?;
    methods.add("aim_at_tank", ["id"], |_, context, [id]| {
        context.orders.gun.target = Target::Tank(id.tank()?);
        Ok(())
    })?;
    methods.add("aim_at", ["x", "z", "y"], |_, context, [x, z, y]| {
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
