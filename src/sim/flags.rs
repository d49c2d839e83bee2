//! Capture the flag. A team scores by bringing the other's flag to its own base while its own flag
//! is there. A flag that is carried for too long goes home, so two carriers cannot wait each other out.

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};

use super::referee::Clock;
use super::tank::{Roster, Vitals};
use super::{Event, Events, Field, Snapshot, Stats, TankId, TankState, Tick};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flag {
    /// Its base, on the ground.
    pub home: Vec3,
    pub position: Vec3,
    pub carrier: Option<TankId>,
    /// When it goes home by itself. `None` while it is there.
    pub returns_at: Option<Tick>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FlagNews {
    Taken,
    Dropped,
    Returned,
    Captured,
}

/// By team. Empty in every other mode.
#[derive(Resource, Default)]
pub struct Flags(pub Vec<Flag>);

impl Flag {
    pub(super) fn at_home(home: Vec3) -> Self {
        Self { home, position: home, carrier: None, returns_at: None }
    }

    pub fn is_home(&self) -> bool {
        self.returns_at.is_none()
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn contest(
    field: Res<Field>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    snapshot: Res<Snapshot>,
    mut flags: ResMut<Flags>,
    mut events: ResMut<Events>,
    vitals: Query<&Vitals>,
    mut scores: Query<&mut Stats>,
) {
    let rules = &field.rules;
    // The snapshot is a tick old, and does not know who has just been destroyed.
    let lives = |tank: &TankState| {
        tank.alive() && roster.get(tank.id).and_then(|entity| vitals.get(entity).ok()).is_some_and(Vitals::alive)
    };
    let gap = |tank: &TankState, point: Vec3| field.within_reach(tank, point, rules.flags.reach);
    for team in 0..flags.0.len() {
        let (flag, goal) = (flags.0[team], flags.0[1 - team]);
        let is_ours = |tank: &TankState| tank.team == Some(team as u16);
        let sent_home = |news, tank| (Flag::at_home(flag.home), Some((news, tank)));
        let (changed, news) = match flag.carrier.map(|carrier| snapshot.tank(carrier)) {
            _ if flag.returns_at.is_some_and(|at| at <= clock.now) => sent_home(FlagNews::Returned, None),
            Some(carrier) if !lives(carrier) => match field
                .arena
                .nav(carrier.class)
                .ends(goal.home.xz(), carrier.at())
                .and(field.arena.nav(carrier.class).open_near(carrier.at()))
            {
                Some(at) if carrier.position.y > field.arena.terrain().lowest() => {
                    let returns_at = Some(clock.now.after(rules.flags.return_after));
                    (
                        Flag { position: field.arena.on_ground(at), carrier: None, returns_at, ..flag },
                        Some((FlagNews::Dropped, Some(carrier.id))),
                    )
                }
                _ => sent_home(FlagNews::Returned, None),
            },
            Some(carrier) if goal.is_home() && gap(carrier, goal.home).is_some() => {
                if let Some(mut stats) = roster.get(carrier.id).and_then(|entity| scores.get_mut(entity).ok()) {
                    (stats.score, stats.captures) = (stats.score + rules.scoring.capture, stats.captures + 1);
                }
                sent_home(FlagNews::Captured, Some(carrier.id))
            }
            Some(carrier) => (Flag { position: carrier.position, ..flag }, None),
            None => {
                let takers = snapshot.tanks.iter().filter(|tank| !(is_ours(tank) && flag.is_home()) && lives(tank));
                let near = takers.filter_map(|tank| Some((gap(tank, flag.position)?, tank)));
                let nearest = near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, tank)| tank);
                match nearest {
                    Some(tank) if is_ours(tank) => sent_home(FlagNews::Returned, Some(tank.id)),
                    Some(tank) => {
                        let returns_at = Some(clock.now.after(rules.flags.longest_carry));
                        (Flag { carrier: Some(tank.id), returns_at, ..flag }, Some((FlagNews::Taken, Some(tank.id))))
                    }
                    None => (flag, None),
                }
            }
        };
        flags.0[team] = changed;
        events.0.extend(news.map(|(news, tank)| Event::Flag { team: team as u16, news, tank }));
    }
}
