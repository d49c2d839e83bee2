//! Events, with their places rounded. Every version is read by this, so a kind that is here only gains fields.

use glam::Vec3;

use super::DeltaCodec;

use crate::sim::{Cause, Coder, Event, FlagChange, PropKind, Side, TankId, Tick};

/// Steps in a point of life or armour.
const POINT: f32 = 100.0;

const SIDES: [Side; 4] = [Side::Front, Side::Flank, Side::Rear, Side::Top];

const EVENTS: [Event; 12] = {
    let tank = TankId(0);
    let at = Vec3::ZERO;
    let cause = Cause::Fall;
    [
        Event::Fired { tank, weapon: 0, from: at, direction: at },
        Event::Impact { weapon: 0, at, normal: at },
        Event::Damaged { tank, by: None, cause, from: at, armour: 0.0, life: 0.0, side: Side::Front, distance: 0.0 },
        Event::Died { tank, killer: None, cause, at },
        Event::Spawned { tank },
        Event::PickedUp { tank, kind: 0, at },
        Event::Rammed { at },
        Event::Flag { team: 0, change: FlagChange::Taken, tank: None },
        Event::Bounced { tank, by: tank, weapon: 0, side: Side::Front, at },
        Event::Assisted { tank, victim: tank },
        Event::Dashed { tank },
        Event::Broke { kind: PropKind::Crate, by: tank, at },
    ]
};

fn event(codec: &mut DeltaCodec, event: &mut Event) {
    let place =
        |codec: &mut DeltaCodec, at: &mut Vec3| codec.about(("event's place", 0), |codec| codec.vector(at, 10.0));
    let way = |codec: &mut DeltaCodec, direction: &mut Vec3| {
        codec.vector(direction, 60.0);
        *direction = direction.normalize_or(Vec3::Y);
    };
    codec.about(("event's kind", 0), |codec| codec.variant(event, &EVENTS));
    let kind = EVENTS.iter().position(|blank| std::mem::discriminant(blank) == std::mem::discriminant(event));
    codec.about(("event", kind.unwrap_or(0) as u32), |codec| match event {
        Event::Fired { tank, weapon, from, direction } => {
            codec.tank(tank);
            codec.index(weapon, codec.counts.weapons);
            place(codec, from);
            way(codec, direction);
        }
        Event::Impact { weapon, at, normal } => {
            codec.index(weapon, codec.counts.weapons);
            place(codec, at);
            way(codec, normal);
        }
        Event::Damaged { tank, by, cause: how, from, armour, life, side, distance } => {
            codec.tank(tank);
            place(codec, from);
            codec.real(armour, POINT);
            codec.real(life, POINT);
            if codec.version() > 1 {
                codec.variant(side, &SIDES);
                codec.real(distance, 10.0);
            }
            codec.maybe(by, DeltaCodec::tank);
            cause(codec, how);
        }
        Event::Died { tank, killer, cause: how, at } => {
            codec.tank(tank);
            place(codec, at);
            codec.maybe(killer, DeltaCodec::tank);
            cause(codec, how);
        }
        Event::Spawned { tank } | Event::Dashed { tank } => codec.tank(tank),
        Event::Bounced { tank, by, weapon, side, at } => {
            codec.tank(tank);
            codec.tank(by);
            codec.index(weapon, codec.counts.weapons);
            codec.variant(side, &SIDES);
            place(codec, at);
        }
        Event::Assisted { tank, victim } => {
            codec.tank(tank);
            codec.tank(victim);
        }
        Event::Broke { kind, by, at } => {
            codec.variant(kind, &PropKind::ALL);
            codec.tank(by);
            place(codec, at);
        }
        Event::PickedUp { tank, kind, at } => {
            codec.tank(tank);
            codec.index(kind, codec.counts.bonuses);
            place(codec, at);
        }
        Event::Rammed { at } => place(codec, at),
        Event::Flag { team, change, tank } => {
            codec.index(team, codec.counts.teams);
            codec
                .variant(change, &[FlagChange::Taken, FlagChange::Dropped, FlagChange::Returned, FlagChange::Captured]);
            codec.maybe(tank, DeltaCodec::tank);
        }
    });
}

fn cause(codec: &mut DeltaCodec, cause: &mut Cause) {
    codec.variant(cause, &[Cause::Weapon(0), Cause::Fall, Cause::Ram, Cause::Storm, Cause::Barrel]);
    if let Cause::Weapon(weapon) = cause {
        codec.index(weapon, codec.counts.weapons);
    }
}

pub fn events(codec: &mut DeltaCodec, events: &mut Vec<(Tick, Event)>) {
    codec.about(("events", 0), |codec| {
        codec.list_of(events, (Tick(0), EVENTS[0]), |codec, (tick, what)| {
            codec.about(("event's tick", 0), |codec| codec.tick(tick));
            event(codec, what);
        });
    });
}
