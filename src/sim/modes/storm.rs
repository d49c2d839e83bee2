//! The rule against stalemate in last tank standing: a storm closes in, and hurts whoever is in it, shielded or not.
//! Once it has closed, every life is a tank's last.

use bevy_ecs::prelude::*;
use rand::RngExt;

use super::ModeStage;
use crate::content::Setup;
use crate::sim::clock::Clock;
use crate::sim::damage::Wound;
use crate::sim::tank::{Roster, Vitals};
use crate::sim::{
    Cause, Events, MatchContext, Objective, Objectives, Side, Snapshot, Storm, Stream, TICK_RATE, TankState, Tick,
};

/// However short the match, the storm has closed by this share of it.
const LATEST_CLOSE: f32 = 0.8;

/// Its eye is the most central of this many places on open ground.
const EYE_TRIES: usize = 12;

/// It bites this often, in ticks.
const BITE_PERIOD: u32 = TICK_RATE / 2;

/// Its full width from the calm, it bites this many times more.
const DEEPEST_BITE: f32 = 4.0;

/// The radius of the calm before the storm starts to close.
#[derive(Resource)]
struct WidestCalm(f32);

pub fn plugin(world: &mut World, rules: &mut Schedule, setup: &Setup) {
    let storm = first_storm(setup, world.resource());
    world.insert_resource(WidestCalm(storm.radius));
    world.resource_mut::<Objectives>().all.push(Objective::Storm(storm));
    rules.add_systems((close_in, bite).chain().in_set(ModeStage::Hazards));
}

fn first_storm(setup: &Setup, context: &MatchContext) -> Storm {
    let width = |class: u8| context.rules.classes[usize::from(class)].width;
    let widest_class = setup.seats.iter().map(|seat| seat.class).max_by(|&a, &b| width(a).total_cmp(&width(b)));
    let mut rng = Stream::Storm.rng(setup.seed);
    let places = (0..EYE_TRIES).filter_map(|_| context.arena.nav(widest_class?).main_area_point(rng.random()));
    let eye = places.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
    let radius = (context.arena.terrain().size() / 2.0 + eye.abs()).length();

    let survival = &context.rules.survival;
    let haste = (setup.time_limit as f32 * LATEST_CLOSE / (survival.storm_delay + survival.storm_time)).min(1.0);
    let starts = Tick(0).after(survival.storm_delay * haste);
    let closes = Tick(starts.after(survival.storm_time * haste).0.max(starts.0 + 1));
    Storm { eye, radius, starts, closes }
}

fn close_in(clock: Res<Clock>, widest: Res<WidestCalm>, mut objectives: ResMut<Objectives>) {
    for objective in &mut objectives.all {
        if let Objective::Storm(storm) = objective {
            storm.radius = widest.0 * (storm.closes.since(clock.now) / storm.closes.since(storm.starts)).min(1.0);
        }
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
fn bite(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    snapshot: Res<Snapshot>,
    widest: Res<WidestCalm>,
    objectives: Res<Objectives>,
    mut events: ResMut<Events>,
    mut tanks: Query<&mut Vitals>,
) {
    let Some(storm) = objectives.storm() else { return };
    if !clock.now.0.is_multiple_of(BITE_PERIOD) {
        return;
    }
    // The further in, the harder: so of two tanks alike, the one that holds the eye is left standing.
    let bite = |tank: &TankState| {
        let depth = (tank.at().distance(storm.eye) - storm.radius) / widest.0;
        context.rules.survival.storm_damage * (1.0 + depth * DEEPEST_BITE) * Tick(BITE_PERIOD).seconds() as f32
    };
    let caught = || snapshot.tanks.iter().filter(|tank| tank.alive() && storm.covers(tank.at()));
    // A bite that would take all who are left spares the one that would have lasted longest.
    let lasts = |tank: &TankState| (tank.life + tank.armour) / bite(tank);
    let longest = caught().map(lasts).fold(0.0, f32::max);
    let spares_one = clock.now >= storm.closes && longest <= 1.0 && caught().any(|tank| lasts(tank) < longest);
    for tank in caught().filter(|&tank| !(spares_one && lasts(tank) == longest)) {
        if let Some(mut vitals) = roster.get(tank.id).and_then(|entity| tanks.get_mut(entity).ok()) {
            let wound =
                Wound { damage: bite(tank), by: None, cause: Cause::Storm, from: tank.position, side: Side::Top };
            events.0.extend(wound.inflict(tank, &mut vitals));
        }
    }
}
