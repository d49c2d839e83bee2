//! The methods by which a referee changes the battle. Each asks for an `Input`, and shows it in the referee's own copy
//! of the snapshot at once.

use glam::Vec2;

use super::Argument;
use super::method::Methods;
use crate::bots::Oversight;
use crate::bots::lua::meter;
use crate::sim::{Input, MatchContext, TankId, Tick};

/// The steps charged for each input, which a replay has to keep.
const INPUT_STEPS: u64 = 200;

pub fn add(methods: &Methods) -> mlua::Result<()> {
    methods.add_for_referee(
        "bring_in",
        ["who", "x", "z", "facing"],
        |_, oversight, context, [who, x, z, facing]| {
            let at = x.given().or(z.given()).map(|_| ground(x, z, context)).transpose()?;
            let heading = facing.given().map_or(Ok(f32::NAN), Argument::number)?.to_radians();
            for tank in who.who(oversight)? {
                let state = &mut oversight.snapshot.tanks[tank.index()];
                if state.alive() {
                    continue;
                }
                state.respawn_at = None;
                state.life = state.class(&context.rules).life;
                ask(oversight, Input::Enter { tank });
                if let Some(at) = at {
                    place(oversight, tank, at, heading);
                }
            }
            Ok(())
        },
    )?;
    methods.add_for_referee("remove", ["who"], |_, oversight, _, [who]| {
        for tank in who.who(oversight)? {
            oversight.snapshot.tanks[tank.index()].respawn_at = Some(Tick::NEVER);
            ask(oversight, Input::Leave { tank });
        }
        Ok(())
    })?;
    methods.add_for_referee("place", ["who", "x", "z", "facing"], |_, oversight, context, [who, x, z, facing]| {
        let at = ground(x, z, context)?;
        let facing = facing.given().map(Argument::number).transpose()?;
        if let Some(&tank) = in_play(who, oversight)?.first() {
            let heading = facing.map_or(oversight.snapshot.tank(tank).heading(), f32::to_radians);
            place(oversight, tank, at, heading);
        }
        Ok(())
    })?;
    methods.add_for_referee("set_life", ["who", "life"], |_, oversight, context, [who, life]| {
        let life = life.within(0.01..=1e5)?;
        for tank in in_play(who, oversight)? {
            let state = &mut oversight.snapshot.tanks[tank.index()];
            state.life = life.min(state.class(&context.rules).life);
            ask(oversight, Input::Life { tank, life });
        }
        Ok(())
    })?;
    methods.add_for_referee("set_armour", ["who", "armour"], |_, oversight, context, [who, armour]| {
        let armour = armour.within(0.0..=1e5)?;
        for tank in in_play(who, oversight)? {
            let state = &mut oversight.snapshot.tanks[tank.index()];
            state.armour = armour.min(state.class(&context.rules).max_armour);
            ask(oversight, Input::Armour { tank, armour });
        }
        Ok(())
    })?;
    methods.add_for_referee(
        "set_ammo",
        ["who", "weapon", "rounds"],
        |_, oversight, context, [who, weapon, rounds]| {
            let weapon = weapon.one_of(context.rules.weapon_names())?;
            let rounds = (rounds.within(0.0..=1e5)? as u16).min(context.rules.weapons[weapon].max_ammo);
            for tank in in_play(who, oversight)? {
                oversight.snapshot.tanks[tank.index()].ammo[weapon] = rounds;
                ask(oversight, Input::Ammo { tank, weapon: weapon as u8, rounds });
            }
            Ok(())
        },
    )?;
    methods.add_for_referee("add_box", ["kind", "x", "z"], |_, oversight, context, [kind, x, z]| {
        let kind = kind.one_of(context.rules.bonus_names())? as u8;
        ask(oversight, Input::AddBox { kind, at: ground(x, z, context)? });
        Ok(())
    })?;
    methods.add_for_referee("clear_boxes", [], |_, oversight, _, []| {
        ask(oversight, Input::ClearBoxes);
        Ok(())
    })
}

fn ask(oversight: &mut Oversight, input: Input) {
    meter::spend(INPUT_STEPS);
    oversight.inputs.push(input);
}

fn in_play(who: Argument, oversight: &Oversight) -> mlua::Result<Vec<TankId>> {
    let mut tanks = who.who(oversight)?;
    tanks.retain(|&tank| oversight.snapshot.tank(tank).alive());
    Ok(tanks)
}

/// A point that has ground under it.
fn ground(x: Argument, z: Argument, context: &MatchContext) -> mlua::Result<Vec2> {
    let point = x.point(z)?;
    let over_a_drop =
        || x.error(&format!("and `z` must be on the map, but {:.1}, {:.1} is over a drop", point.x, point.y));
    context.arena.terrain().ground(point).map(|_| point).ok_or_else(over_a_drop)
}

fn place(oversight: &mut Oversight, tank: TankId, at: Vec2, heading: f32) {
    let position = &mut oversight.snapshot.tanks[tank.index()].position;
    position.x = at.x;
    position.z = at.y;
    ask(oversight, Input::Place { tank, at, heading });
}
