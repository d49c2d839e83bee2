//! Bots: what they sense, what they decide, and how that becomes a tank's command.
//!
//! A bot reads only the map, the snapshot and its events, and writes only its `TankCommand`. A mind
//! thinks ten times a second and leaves [`orders::Orders`]. Legs and gunner carry them out every tick.

mod contacts;
mod gunner;
mod insight;
mod journal;
mod legs;
mod lua;
mod mind;
mod orders;
mod random_ai;
mod risk;
mod senses;
mod stuck;

use bevy_ecs::prelude::*;

pub use insight::{BrainNode, Drawing, Figure, Insight, Route, insight, route};
pub use journal::{Bookmark, Entry, EntryKind, Journal, KEPT_LINES, Switch};
pub use legs::Feeler;
pub use lua::{Asked, Script, ScriptLoader};
pub use mind::{Mind, THINK_PERIOD, Turns};
pub use orders::Journey;
pub use risk::Risk;
pub use stuck::Stuck;

use crate::content::{Driver, Setup, Skill};
use crate::sim::{Field, Phase, Snapshot, Stream, TankCommand, TankCommands, TankId};

/// The script that drives a `Human` seat with nobody in it.
pub const STAND_IN: &str = "hrp";

/// Whoever drives one tank. Every seat has one, so they share an archetype and run in id order.
#[derive(Component, Clone, Copy)]
struct Bot {
    tank: TankId,
    skill: Skill,
}

/// Each seat's entity, by tank id.
#[derive(Resource)]
pub struct Bots(pub Vec<Entity>);

/// Adds a driver for each seat to a world that holds the simulation. Scripts are not loaded yet.
/// A tank that is `driven` gets its commands from outside the match.
pub fn install(world: &mut World, schedule: &mut Schedule, setup: &Setup, driven: impl Fn(TankId) -> bool) {
    let (loader, turns) = (ScriptLoader::new(setup), Turns::new(setup));
    let field = world.resource::<Field>().clone();
    let mut bots = Vec::new();
    for (tank, seat) in (0..).map(TankId).zip(&setup.seats) {
        let rng = Stream::Mind(tank).rng(setup.seed);
        let script = |name: &str, rng| Script::new(name, turns.of(tank), loader.clone(), field.clone(), rng);
        let mind = match &seat.driver {
            _ if driven(tank) => Mind::Person,
            Driver::Human => Mind::Script(Box::new(script(STAND_IN, rng))),
            Driver::Idle => Mind::Idle,
            Driver::Random => Mind::Native(Box::new(random_ai::RandomAi::new(rng))),
            Driver::Script(name) => Mind::Script(Box::new(script(name, rng))),
        };
        let gunner = gunner::Gunner::new(Stream::Aim(tank).rng(setup.seed));
        let body =
            (senses::Senses::default(), orders::Orders::default(), legs::Legs::default(), gunner, Stuck::default());
        bots.push(world.spawn((Bot { tank, skill: seat.skill }, mind, body)).id());
    }
    world.insert_resource(Bots(bots));
    world.insert_resource(turns);
    world.init_resource::<legs::Planner>();
    schedule.add_systems((
        senses::sense.in_set(Phase::Sense),
        mind::think.in_set(Phase::Think),
        (legs::request_paths, legs::search_paths).chain().in_set(Phase::Navigate),
        (command, stuck::measure).chain().in_set(Phase::Command),
    ));
}

/// Gives a seat to `mind`, which starts with no orders, and returns the mind that had it.
pub fn hand_over(world: &mut World, tank: TankId, mind: Mind) -> Option<Mind> {
    let mut bot = world.entity_mut(world.resource::<Bots>().0[tank.index()]);
    bot.insert((senses::Senses::default(), orders::Orders::default(), legs::Legs::default()));
    bot.get_mut::<gunner::Gunner>()?.stand_down();
    bot.get_mut::<Mind>().map(|mut seated| std::mem::replace(&mut *seated, mind))
}

/// Turns each bot's orders into this tick's command.
fn command(
    field: Res<Field>,
    snapshot: Res<Snapshot>,
    mut commands: ResMut<TankCommands>,
    mut bots: Query<(&Bot, &Mind, &senses::Senses, &orders::Orders, &mut legs::Legs, &mut gunner::Gunner)>,
) {
    for (bot, mind, senses, orders, mut legs, mut gunner) in &mut bots {
        let me = snapshot.tank(bot.tank);
        commands.0[bot.tank.index()] = match mind {
            Mind::Person => continue,
            _ if !me.alive() => {
                gunner.stand_down();
                TankCommand::default()
            }
            Mind::Idle => TankCommand::new(0.0, 0.0, me.aim, false, me.weapon),
            Mind::Native(_) | Mind::Script(_) => {
                let (throttle, steer) = legs.levers(orders.movement, me, &snapshot, &field);
                let gun = gunner.work(orders.gun, field.rules.skill(bot.skill), me, senses, &snapshot, &field);
                TankCommand::new(throttle, steer, gun.aim, gun.fire, gun.weapon)
            }
        };
    }
}
