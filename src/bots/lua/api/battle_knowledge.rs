//! The methods that tell a referee how the battle stands.

use glam::Vec3;
use mlua::{Lua, Table};
use rand::RngExt;

use super::method::{Methods, PLACE_WORK, RAY_STEPS};
use crate::bots::facts::{compass, number};
use crate::bots::lua::meter;
use crate::bots::lua::record;
use crate::bots::record::{Plain, Record, record};
use crate::bots::{BrainNode, Happening, Oversight};
use crate::content::Rules;
use crate::sim::{Event, TankId, eye_height};

const KINDS: [&str; 10] = ["spawn", "fire", "dash", "hit", "bounce", "death", "pickup", "break", "switch", "message"];

pub fn add(methods: &Methods) -> mlua::Result<()> {
    methods.add_for_referee("tanks", ["who"], |lua, oversight, context, [who]| {
        let everyone = || Ok(oversight.snapshot.tanks.iter().map(|tank| tank.id).collect());
        let tanks = who.given().map_or_else(everyone, |who| who.who(oversight))?;
        record::list(lua, tanks.into_iter().map(|tank| combatant(tank, oversight, &context.rules)))
    })?;
    methods.add_for_referee("tank", ["who"], |lua, oversight, context, [who]| {
        let first = who.who(oversight)?.first().copied().ok_or_else(|| who.error("names no tank of this match"))?;
        record::one(lua, &combatant(first, oversight, &context.rules))
    })?;
    methods.add_for_referee("events", ["kind"], |lua, oversight, context, [kind]| {
        let kind = kind.given().map(|kind| kind.one_of(KINDS.into_iter())).transpose()?;
        meter::spend(oversight.happenings.len() as u64);
        let events = oversight.happenings.iter().filter_map(|happening| fields(happening, &context.rules));
        let wanted = events.filter(|(own, _)| kind.is_none_or(|kind| KINDS[kind] == *own));
        let tables = wanted.map(|(kind, fields)| record::one(lua, &[&record![c"kind" => kind], &fields[..]].concat()));
        lua.create_sequence_from(tables.collect::<mlua::Result<Vec<Table>>>()?)
    })?;
    methods.add_for_referee("boxes", [], |lua, oversight, context, []| {
        let boxes = oversight.snapshot.bonuses.iter().map(|bonus| {
            let kind = context.rules.bonuses[usize::from(bonus.kind)].name.as_str();
            record![c"kind" => kind, c"x" => bonus.position.x, c"z" => bonus.position.z]
        });
        record::list(lua, boxes)
    })?;
    methods.add_for_referee("brain", ["id"], |lua, oversight, _, [id]| {
        let id = id.tank()?;
        oversight.brains.iter().find(|(tank, _)| *tank == id).map(|(_, nodes)| brain(lua, nodes)).transpose()
    })?;
    methods.add_for_referee("is_open", ["x", "z"], |_, oversight, context, [x, z]| {
        meter::spend_work(PLACE_WORK);
        let point = x.point(z)?;
        let class = players_class(oversight);
        let half_width = context.rules.classes[usize::from(class)].width / 2.0;
        Ok(context.arena.nav(class).is_open(point) && context.props.touching(point, half_width).next().is_none())
    })?;
    methods.add("random_place", [], |_, bot, []| {
        meter::spend_work(PLACE_WORK);
        let class = bot.oversight.as_deref().map_or(0, players_class);
        let place = bot.context.arena.nav(class).main_area_point(bot.rng.random()).unwrap_or_default();
        Ok((place.x, place.y))
    })?;
    let ends = ["from_x", "from_z", "to_x", "to_z"];
    methods.add_for_referee("line_of_sight", ends, |_, oversight, context, [from_x, from_z, to_x, to_z]| {
        meter::spend(RAY_STEPS);
        let height = eye_height(&context.rules.classes[usize::from(players_class(oversight))]);
        let eye = |point| context.arena.on_ground(point) + Vec3::Y * height;
        Ok(context.is_clear(eye(from_x.point(from_z)?), eye(to_x.point(to_z)?)))
    })
}

fn players_class(oversight: &Oversight) -> u8 {
    oversight.snapshot.tank(oversight.players().next().unwrap_or_default()).class
}

fn combatant<'a>(id: TankId, oversight: &'a Oversight, rules: &'a Rules) -> Record<'a, 28> {
    let seat = &oversight.seats[id.index()];
    let tank = oversight.snapshot.tank(id);
    let class = tank.class(rules);
    record![
        c"id" => number(id),
        c"name" => seat.name.as_str(),
        c"team" => seat.team.as_deref(),
        c"class" => class.name.as_str(),
        c"player" => seat.is_player,
        c"alive" => tank.alive(),
        c"out" => tank.is_out(),
        c"x" => tank.position.x,
        c"z" => tank.position.z,
        c"speed" => tank.speed(),
        c"heading" => compass(tank.heading()),
        c"turret" => compass(tank.aim.yaw),
        c"life" => tank.life,
        c"max_life" => class.life,
        c"armour" => tank.armour,
        c"weapon" => tank.weapon(tank.weapon, rules).name.as_str(),
        c"rounds" => tank.ammo.iter().copied().map(u32::from).sum::<u32>(),
        c"sign" => tank.sign.text(),
        c"score" => tank.stats.score,
        c"kills" => tank.stats.kills,
        c"deaths" => tank.stats.deaths,
        c"shots" => tank.stats.shots,
        c"hits" => tank.stats.hits,
        c"boxes" => tank.stats.bonuses,
        c"captures" => tank.stats.captures,
        c"driven" => tank.stats.distance,
        c"damage_dealt" => tank.stats.damage_dealt,
        c"damage_taken" => tank.stats.damage_taken,
    ]
}

type Fields<'a> = Vec<(&'static std::ffi::CStr, Plain<'a>)>;

/// The kind of event that a referee is told of, if it is told, and its other fields.
fn fields<'a>(happening: &'a Happening, rules: &'a Rules) -> Option<(&'static str, Fields<'a>)> {
    let weapon_name = |weapon: u8| rules.weapons[usize::from(weapon)].name.as_str();
    let (kind, tank, mut fields): (_, _, Fields) = match happening {
        Happening::Message(tank, topic) => ("message", *tank, record![c"topic" => &**topic].into()),
        Happening::Switch(tank, switch) => {
            let fields = record![
                c"owner" => switch.owner.as_str(),
                c"from" => switch.from.as_deref(),
                c"to" => switch.to.as_deref(),
                c"reason" => switch.reason.as_str(),
            ];
            ("switch", *tank, fields.into())
        }
        Happening::Event(event) => match *event {
            Event::Spawned { tank } => ("spawn", tank, Vec::new()),
            Event::Dashed { tank } => ("dash", tank, Vec::new()),
            Event::Fired { tank, weapon, .. } => ("fire", tank, record![c"weapon" => weapon_name(weapon)].into()),
            Event::Damaged { tank, by, cause, armour, life, side, .. } => {
                let fields = record![
                    c"by" => by.map(number),
                    c"weapon" => cause.name(rules),
                    c"damage" => armour + life,
                    c"side" => side.name(),
                ];
                ("hit", tank, fields.into())
            }
            Event::Bounced { tank, by, weapon, side, .. } => {
                let fields = record![c"by" => number(by), c"weapon" => weapon_name(weapon), c"side" => side.name()];
                ("bounce", tank, fields.into())
            }
            Event::Died { tank, killer, cause, .. } => {
                ("death", tank, record![c"by" => killer.map(number), c"weapon" => cause.name(rules)].into())
            }
            Event::PickedUp { tank, kind, .. } => {
                ("pickup", tank, record![c"bonus" => rules.bonuses[usize::from(kind)].name.as_str()].into())
            }
            Event::Broke { kind, by, .. } => ("break", by, record![c"prop" => kind.name()].into()),
            _ => return None,
        },
    };
    fields.extend(record![c"tank" => number(tank)]);
    Some((kind, fields))
}

fn brain(lua: &Lua, nodes: &[BrainNode]) -> mlua::Result<Table> {
    let mut depths = vec![0u32; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        for &(child, _) in &node.children {
            depths[child] = depths[index] + 1;
        }
    }
    let records = nodes.iter().zip(depths).map(|(node, depth)| {
        record![c"kind" => node.kind.as_str(), c"name" => node.name.as_str(), c"active" => node.active, c"depth" => depth]
    });
    let report = record::one(lua, &record![c"kind" => nodes.first().map_or("function", |root| root.kind.as_str())])?;
    report.raw_set("nodes", record::list(lua, records)?)?;
    Ok(report)
}
