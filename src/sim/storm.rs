//! The rule against stalemate in last tank standing: a storm closes in, and hurts whoever is in it, shielded or not.
//! Once it has closed, every life is a tank's last.

use bevy_ecs::prelude::*;
use glam::Vec2;
use rand::RngExt;

use super::damage::wound;
use super::referee::Clock;
use super::tank::{Roster, Vitals};
use super::{Cause, Events, Field, Snapshot, Stream, TICK_RATE, TankState, Tick};
use crate::content::Setup;

/// However short the match, the storm has closed by this share of it.
const LATEST_CLOSE: f32 = 0.8;

/// Its eye is the most central of this many places on open ground.
const EYE_TRIES: usize = 12;

/// It bites this often, in ticks.
const BITE_PERIOD: u32 = TICK_RATE / 2;

/// Its full width from the calm, it bites this many times more.
const DEEPEST_BITE: f32 = 4.0;

/// The circle of calm.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Storm {
    pub eye: Vec2,
    pub radius: f32,
    /// When it starts to close, and when nothing is left.
    pub starts: Tick,
    pub closes: Tick,
    widest: f32,
}

/// `None` in every other mode.
#[derive(Resource)]
pub struct Weather(pub Option<Storm>);

impl Weather {
    pub fn new(setup: &Setup, field: &Field) -> Self {
        let (survival, mut rng) = (&field.rules.survival, Stream::Storm.rng(setup.seed));
        let widest_class = setup.seats.iter().map(|seat| seat.class).max_by(|&a, &b| {
            let width = |class: u8| field.rules.classes[usize::from(class)].width;
            width(a).total_cmp(&width(b))
        });
        let places = (0..EYE_TRIES).filter_map(|_| field.arena.nav(widest_class?).main_area_point(rng.random()));
        let eye = places.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        let widest = (field.arena.terrain().size() / 2.0 + eye.abs()).length();
        let haste = (setup.time_limit as f32 * LATEST_CLOSE / (survival.storm_delay + survival.storm_time)).min(1.0);
        let starts = Tick(0).after(survival.storm_delay * haste);
        let closes = Tick(starts.after(survival.storm_time * haste).0.max(starts.0 + 1));
        Self(setup.mode.traits().has_storm.then_some(Storm { eye, radius: widest, starts, closes, widest }))
    }
}

impl Storm {
    pub fn covers(&self, point: Vec2) -> bool {
        point.distance(self.eye) >= self.radius
    }
}

pub fn close_in(
    field: Res<Field>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    snapshot: Res<Snapshot>,
    mut weather: ResMut<Weather>,
    mut events: ResMut<Events>,
    mut tanks: Query<&mut Vitals>,
) {
    let Some(storm) = &mut weather.0 else { return };
    storm.radius = storm.widest * (storm.closes.since(clock.now) / storm.closes.since(storm.starts)).min(1.0);
    if !clock.now.0.is_multiple_of(BITE_PERIOD) {
        return;
    }
    // The further in, the harder: so of two tanks alike, the one that holds the eye is left standing.
    let bite = |tank: &TankState| {
        let depth = (tank.at().distance(storm.eye) - storm.radius) / storm.widest;
        field.rules.survival.storm_damage * (1.0 + depth * DEEPEST_BITE) * Tick(BITE_PERIOD).seconds() as f32
    };
    let caught = || snapshot.tanks.iter().filter(|tank| tank.alive() && storm.covers(tank.at()));
    // A bite that would take all who are left spares the one that would have lasted longest.
    let lasts = |tank: &TankState| (tank.life + tank.armour) / bite(tank);
    let longest = caught().map(lasts).fold(0.0, f32::max);
    let spares_one = clock.now >= storm.closes && longest <= 1.0 && caught().any(|tank| lasts(tank) < longest);
    for tank in caught().filter(|&tank| !(spares_one && lasts(tank) == longest)) {
        if let Some(mut vitals) = roster.get(tank.id).and_then(|entity| tanks.get_mut(entity).ok()) {
            events.0.extend(wound(tank, &mut vitals, bite(tank), None, Cause::Storm, tank.position));
        }
    }
}
