//! What has happened since a script's last think.

use mlua::{Lua, Table};

use super::knowledge::number;
use super::method::Methods;
use crate::bots::lua::bot_state::BotState;
use crate::bots::lua::meter;
use crate::bots::lua::record::{self, record};
use crate::bots::senses::Percept;

/// The work of looking at each event.
const EVENT_WORK: u64 = 20;

const KINDS: [&str; 9] = ["hit", "bounce", "struck", "kill", "assist", "death", "pickup", "heard", "message"];

pub(super) fn add(methods: &Methods) -> mlua::Result<()> {
    methods.add("events", ["kind"], |lua, bot, [kind]| {
        let kind = kind.given().map(|kind| kind.one_of(KINDS.into_iter())).transpose()?;
        meter::spend_work(EVENT_WORK * bot.senses.percepts.len() as u64);
        let wanted = |percept: &&Percept| kind.is_none_or(|kind| KINDS[kind] == kind_of(percept));
        let events = bot.senses.percepts.iter().filter(wanted).map(|percept| event(lua, percept, bot));
        lua.create_sequence_from(events.collect::<mlua::Result<Vec<Table>>>()?)
    })
}

fn kind_of(percept: &Percept) -> &'static str {
    match percept {
        Percept::Hit { .. } => "hit",
        Percept::Bounce { .. } => "bounce",
        Percept::Struck { .. } => "struck",
        Percept::Kill { .. } => "kill",
        Percept::Assist { .. } => "assist",
        Percept::Death { .. } => "death",
        Percept::Pickup { .. } => "pickup",
        Percept::Heard { .. } => "heard",
        Percept::Message { .. } => "message",
    }
}

fn event(lua: &Lua, percept: &Percept, bot: &BotState) -> mlua::Result<Table> {
    let kind = kind_of(percept);
    match *percept {
        Percept::Hit { by, weapon, damage, from, side } => record::one(
            lua,
            &record![
                c"kind" => kind, c"tank" => number(by),
                c"weapon" => weapon.map(|weapon| bot.weapon_name(weapon)), c"damage" => damage,
                c"side" => side.name(), c"x" => from.x,
                c"z" => from.z,
            ],
        ),
        Percept::Bounce { by, weapon, side } => record::one(
            lua,
            &record![
                c"kind" => kind,
                c"tank" => number(by),
                c"weapon" => bot.weapon_name(weapon),
                c"side" => side.name(),
            ],
        ),
        Percept::Struck { tank, weapon, damage, side } => record::one(
            lua,
            &record![
                c"kind" => kind,
                c"tank" => number(tank),
                c"weapon" => weapon.map(|weapon| bot.weapon_name(weapon)),
                c"damage" => damage.unwrap_or(0.0),
                c"side" => side.name(),
                c"bounced" => damage.is_none(),
            ],
        ),
        Percept::Kill { victim } | Percept::Assist { victim } => {
            record::one(lua, &record![c"kind" => kind, c"tank" => number(victim)])
        }
        Percept::Death { killer } => record::one(lua, &record![c"kind" => kind, c"tank" => killer.map(number)]),
        Percept::Pickup { kind: bonus } => record::one(
            lua,
            &record![c"kind" => kind, c"bonus" => bot.context.rules.bonuses[usize::from(bonus)].name.as_str()],
        ),
        Percept::Heard { weapon, from } => record::one(
            lua,
            &record![c"kind" => kind, c"weapon" => bot.weapon_name(weapon), c"x" => from.x, c"z" => from.z],
        ),
        Percept::Message { from, ref topic, ref data } => {
            let event = record::one(lua, &record![c"kind" => kind, c"tank" => number(from), c"topic" => &**topic])?;
            event.raw_set("data", data.paste(lua)?)?;
            Ok(event)
        }
    }
}
