//! The part of a match that one guest may be told: what its tank could see or hear, with a margin.
//!
//! Scores, deaths, boxes, props and objectives are on every player's screen, so those are always told. A prop can break
//! at any moment, so it hides nothing here.

use std::collections::HashMap;

use glam::Vec3;

use super::Observation;
use crate::sim::{Awareness, Event, MatchContext, Snapshot, StateField, Stats, TankId, TankState, Tick};

/// What may show is told of for this many ticks more, so that nothing flickers at an edge.
const HOLD: u32 = 45;

/// A tank or a mine is looked for again after this many ticks, as that takes dozens of rays.
const LOOK_PERIOD: u32 = 9;

/// Where and when a shot was fired is not told, beyond this many seconds of its flight.
const TRAIL: f32 = 0.1;

#[derive(Clone, Copy, Default)]
struct Sighting {
    /// When it is next looked for, and when it is hidden unless it is found.
    next_look: Tick,
    until: Tick,
}

impl Sighting {
    /// Whether it may be told of `now`.
    fn update(&mut self, now: Tick, may_show: impl FnOnce() -> bool) -> bool {
        if now >= self.next_look {
            self.next_look = Tick(now.0 + LOOK_PERIOD);
            if may_show() {
                self.until = Tick(now.0 + HOLD);
                self.next_look = Tick(self.until.0 - LOOK_PERIOD);
            }
        }
        now < self.until
    }
}

pub struct Disclosure {
    viewer: TankId,
    /// While the viewer waits to come back, its driver's camera follows whoever destroyed it.
    killer: Option<TankId>,
    /// By tank, and by the id of a shot.
    tanks: Vec<Sighting>,
    shots: HashMap<u32, Sighting>,
    /// Each tank's figures when it was last told of.
    last_seen: Vec<Stats>,
}

impl Disclosure {
    pub fn new(viewer: TankId, tanks: usize) -> Self {
        Self {
            viewer,
            killer: None,
            tanks: vec![Sighting::default(); tanks],
            shots: HashMap::new(),
            last_seen: vec![Stats::default(); tanks],
        }
    }

    /// Takes note of one tick's events. After a jump from one place to another, everything is looked for at once.
    pub fn follow(&mut self, events: &[Event]) {
        for event in events {
            match *event {
                Event::Died { tank, killer, .. } if tank == self.viewer => {
                    self.killer = killer;
                    self.look_again();
                }
                Event::Spawned { tank } if tank == self.viewer => {
                    self.killer = None;
                    self.look_again();
                }
                Event::Spawned { tank } => {
                    self.tanks[tank.index()] = Sighting::default();
                    if self.killer == Some(tank) {
                        self.look_again();
                    }
                }
                _ => {}
            }
        }
    }

    fn look_again(&mut self) {
        for sighting in self.tanks.iter_mut().chain(self.shots.values_mut()) {
            sighting.next_look = Tick(0);
        }
    }

    /// From wherever the driver's camera is.
    fn camera<'a>(&self, context: &'a MatchContext, snapshot: &'a Snapshot) -> Observation<'a> {
        let killer = self.killer.map(|killer| snapshot.tank(killer)).filter(|killer| killer.alive());
        context.observe(killer.unwrap_or(snapshot.tank(self.viewer)))
    }

    /// A copy of `snapshot` with all that may not be told left blank.
    pub fn snapshot(&mut self, context: &MatchContext, snapshot: &Snapshot) -> Snapshot {
        let mut told = snapshot.clone();
        for tank in &mut told.tanks {
            tank.awareness = self.awareness(context, snapshot, tank);
            tank.conceal(tank.awareness);
            if tank.id != self.viewer {
                tank.sign = self.camera(context, snapshot).sign_of(tank).clone();
            }
            let last_seen = &mut self.last_seen[tank.id.index()];
            if tank.awareness == Awareness::Hidden && !snapshot.is_over() {
                // These would tell who has taken a box that has gone, and how far it has driven from there.
                tank.stats.bonuses = last_seen.bonuses;
                tank.stats.distance = last_seen.distance;
                // And these, that it is worth hunting down.
                tank.stats.damage_dealt = last_seen.damage_dealt;
                tank.stats.damage_taken = last_seen.damage_taken;
            }
            *last_seen = tank.stats;
        }
        let earlier = std::mem::take(&mut self.shots);
        let camera = self.camera(context, snapshot);
        let tanks = &told.tanks;
        told.shots.retain_mut(|shot| {
            let is_laid = shot.weapon(snapshot, &context.rules).is_laid();
            let owner = &tanks[shot.owner.index()];
            let is_given_away = !owner.is_enemy_of(snapshot.tank(self.viewer)) || (owner.is_present() && !is_laid);
            let mut sighting = earlier.get(&shot.id).copied().unwrap_or_default();
            if !is_laid && sighting.until <= snapshot.tick {
                sighting.next_look = snapshot.tick;
            }
            let may_show = || {
                if is_laid {
                    camera.may_show_mine(shot.position)
                } else {
                    camera.may_show(shot.position, shot.velocity)
                }
            };
            let is_told = sighting.update(snapshot.tick, || is_given_away || may_show());
            self.shots.insert(shot.id, sighting);
            if !is_given_away && !camera.may_hear(shot.from) {
                shot.from = shot.position - shot.velocity * TRAIL;
                shot.fired_at = Tick::default();
            }
            is_told
        });
        told.reindex();
        told
    }

    fn awareness(&mut self, context: &MatchContext, snapshot: &Snapshot, tank: &TankState) -> Awareness {
        if tank.id == self.viewer {
            return Awareness::Full;
        }
        let viewer = snapshot.tank(self.viewer);
        let camera = self.camera(context, snapshot);
        let is_always_shown =
            !tank.is_enemy_of(viewer) || self.killer == Some(tank.id) || snapshot.objectives.is_carrier(tank.id);
        let sighting = &mut self.tanks[tank.id.index()];
        if !is_always_shown && context.observe(viewer).is_foiled_by_cloak(tank) {
            *sighting = Sighting::default();
            return Awareness::Hidden;
        }
        let is_shown =
            sighting.update(snapshot.tick, || is_always_shown || (tank.alive() && camera.may_show_tank(tank)));
        if is_shown || is_always_shown { Awareness::Visible } else { Awareness::Hidden }
    }

    /// As much of `event` as may be told with `told`, which was made from `snapshot`.
    pub fn event(
        &self,
        context: &MatchContext,
        snapshot: &Snapshot,
        told: &Snapshot,
        mut event: Event,
    ) -> Option<Event> {
        let camera = self.camera(context, snapshot);
        let is_known = |tank: TankId| told.tank(tank).awareness != Awareness::Hidden;
        let is_told = match &mut event {
            Event::Fired { tank, from, .. } => {
                is_known(*tank) || camera.may_hear(*from) || camera.may_show(*from, Vec3::ZERO)
            }
            Event::Impact { at, .. } => camera.may_hear(*at) || camera.may_show(*at, Vec3::ZERO),
            Event::PickedUp { at, .. } | Event::Rammed { at } => camera.may_show(*at, Vec3::ZERO),
            Event::Damaged { tank, by, from, distance, .. } => {
                *distance = 0.0;
                // Only the one that is hit can tell where from.
                if *tank != self.viewer {
                    *from = Vec3::ZERO;
                }
                is_known(*tank) || *by == Some(self.viewer)
            }
            Event::Bounced { tank, by, .. } => is_known(*tank) || *by == self.viewer,
            Event::Spawned { tank } | Event::Dashed { tank } => is_known(*tank),
            Event::Died { .. } | Event::Assisted { .. } | Event::Broke { .. } | Event::Flag { .. } => true,
        };
        is_told.then_some(event)
    }
}
