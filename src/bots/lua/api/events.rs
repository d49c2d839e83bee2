//! What has happened since a script's last think.

use mlua::Table;

use super::method::Methods;
use crate::bots::lua::{meter, record};
use crate::bots::senses::Percept;

/// The work of looking at each event.
const EVENT_WORK: u64 = 20;

const KINDS: [&str; 9] = ["hit", "bounce", "struck", "kill", "assist", "death", "pickup", "heard", "message"];

pub(super) fn add(methods: &Methods) -> mlua::Result<()> {
    methods.add("events", ["kind"], |lua, bot, [kind]| {
        let kind = kind.given().map(|kind| kind.one_of(KINDS.into_iter())).transpose()?;
        meter::spend_work(EVENT_WORK * bot.senses.percepts.len() as u64);
        let wanted = |percept: &&Percept| kind.is_none_or(|kind| KINDS[kind] == percept.kind());
        let event = |percept: &Percept| {
            let event = bot.facts().event(percept, |fields| record::one(lua, fields))?;
            if let Percept::Message { data, .. } = percept {
                event.raw_set("data", data.paste(lua)?)?;
            }
            Ok(event)
        };
        let events = bot.senses.percepts.iter().filter(wanted).map(event);
        lua.create_sequence_from(events.collect::<mlua::Result<Vec<Table>>>()?)
    })
}
