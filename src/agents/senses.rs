//! All that a tank knows, as JSON with the names of the Lua API.

use serde_json::{Map, Value, json};

use super::landmarks::shots_in_sight;
use crate::bots::{Facts, Field, Percept, Plain};

/// More than a message can hold.
const MOST_VALUES: usize = 1000;

/// A field that is nil for a script is left out.
fn object(fields: &[Field]) -> Map<String, Value> {
    let value = |plain: Plain| match plain {
        Plain::Nil => None,
        Plain::Bool(value) => Some(value.into()),
        Plain::Number(number) if number.fract() == 0.0 => Some((number as i64).into()),
        Plain::Number(number) => Some(number.into()),
        Plain::Text(text) => Some(text.into()),
    };
    fields.iter().filter_map(|&(name, plain)| Some((name.to_string_lossy().into_owned(), value(plain)?))).collect()
}

fn list<'a, const N: usize>(records: impl Iterator<Item = [Field<'a>; N]>) -> Value {
    records.map(|record| object(&record)).collect()
}

fn own_tank(facts: Facts) -> Map<String, Value> {
    let me = &facts.senses.me;
    let mut tank = object(&facts.own_state());
    tank.extend(object(&facts.own_class()));
    tank.insert("alive".into(), me.alive().into());
    tank.insert("ammo".into(), facts.context.rules.weapon_names().zip(me.ammo.iter().copied()).collect());
    let boosts = me.boosts.timed.iter().map(|&(kind, until)| (facts.bonus_name(kind), until.since(facts.senses.now)));
    tank.insert("boosts".into(), boosts.collect());
    tank
}

/// What never changes is told only when a match `is_new`.
pub fn in_full(facts: Facts, is_new: bool) -> Value {
    let Facts { senses, context, .. } = facts;
    let contacts = |is_enemy| {
        list(senses.contacts.iter().filter(|known| known.enemy == is_enemy).map(|known| facts.contact(known)))
    };
    let mut boxes: Vec<_> = senses.things.bonuses.iter().collect();
    boxes.sort_by_key(|found| facts.distance(found.position).to_bits());
    let sight = context.rules.senses.sight;
    let mut props: Vec<_> =
        context.props.near(senses.me.at(), sight).filter(|prop| facts.distance(prop.position) <= sight).collect();
    props.sort_by_key(|prop| facts.distance(prop.position).to_bits());
    let spots = || (0..).zip(context.arena.bonus_spots());
    let announced = spots().filter(|(_, (kind, _))| context.rules.bonuses[usize::from(*kind)].announced);
    let event = |percept: &Percept| {
        let mut event = facts.event(percept, object);
        if let Percept::Message { data, .. } = percept {
            event.extend(data.to_json(MOST_VALUES).map(|data| ("data".to_owned(), data)));
        }
        event
    };
    let mut all = json!({
        "tank": own_tank(facts),
        "enemies": contacts(true),
        "allies": contacts(false),
        "bonuses": list(boxes.into_iter().map(|found| facts.bonus(found.spot, found.kind, found.position))),
        "announced": list(announced.map(|(spot, &(kind, at))| facts.bonus(spot, kind, at))),
        "shots": list(shots_in_sight(facts).map(|shot| facts.shot(shot))),
        "own_mines": list(senses.own_mines(&context.rules).map(|mine| facts.shot(mine))),
        "props": list(props.into_iter().map(|prop| facts.prop(prop))),
        "events": senses.percepts.iter().map(event).collect::<Value>(),
        "flags": list([true, false].into_iter().filter_map(|is_ours| facts.flag(is_ours))),
        "zone": facts.zone().map(|zone| object(&zone)),
        "storm": facts.storm().map(|storm| object(&storm)),
        "marks": list(facts.marks(None)),
    });
    if is_new {
        all["map"] = object(&facts.map()).into();
        all["weapons"] = list(facts.weapons());
        all["bonus_spots"] = list(spots().map(|(spot, &(kind, at))| facts.bonus(spot, kind, at)));
    }
    all
}
