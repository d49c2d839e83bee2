//! What must hold after every tick of any match. The soak benchmark uses it too.

use std::collections::HashSet;

use bjs_arena::content::Mode;
use bjs_arena::session::Session;
use bjs_arena::sim::{Cause, Event, FlagChange, SolidKind, Stats, TankState};
use glam::{Vec3, Vec3Swizzles};

/// How far a blast can throw a tank, a box or a prop beyond the map or above it, in metres.
const THROW: f32 = 150.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Thing {
    Tank(u16),
    Box(u16),
    Shot(u32),
    Prop(u16),
}

pub struct Audit {
    /// By tank: what the events alone add up to, and whether it was out.
    books: Vec<(Stats, bool)>,
    /// By tank: the tick of its last death.
    died_at: Vec<u32>,
    /// What has gone over an edge, and may now be falling past the underside of the map.
    overboard: HashSet<Thing>,
}

macro_rules! require {
    ($holds:expr, $($words:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($words)+));
        }
    };
}

impl Audit {
    pub fn new(session: &Session) -> Self {
        let tanks = session.snapshot().tanks.len();
        Self { books: vec![Default::default(); tanks], died_at: vec![0; tanks], overboard: HashSet::new() }
    }

    /// Plays a tick, and says what is wrong after it.
    pub fn step(&mut self, session: &mut Session) -> Result<(), String> {
        session.step();
        let checked = numbers(session).and_then(|()| self.places(session)).and_then(|()| self.scores(session));
        checked.map_err(|fault| format!("tick {}: {fault}", session.snapshot().tick.0))
    }

    fn places(&mut self, session: &Session) -> Result<(), String> {
        let snapshot = session.snapshot();
        let arena = &session.context().arena;
        let tanks =
            snapshot.tanks.iter().filter(|tank| tank.alive()).map(|tank| (Thing::Tank(tank.id.0), tank.position));
        let boxes = snapshot.bonuses.iter().map(|bonus| (Thing::Box(bonus.spot), bonus.position));
        let shots = snapshot.shots.iter().map(|shot| (Thing::Shot(shot.id), shot.position));
        let props = snapshot.props.iter().map(|prop| (Thing::Prop(prop.id), prop.position));
        let earlier = std::mem::take(&mut self.overboard);
        // A falling tank may still fire.
        let fired_overboard =
            |id: u32| snapshot.shots.iter().any(|shot| shot.id == id && earlier.contains(&Thing::Tank(shot.owner.0)));
        for (thing, at) in tanks.chain(boxes).chain(shots).chain(props) {
            let depth = arena.terrain().ground(at.xz()).map(|ground| ground.height - at.y);
            let was_overboard = earlier.contains(&thing) || matches!(thing, Thing::Shot(id) if fired_overboard(id));
            require!(was_overboard || depth <= Some(0.0), "{thing:?} is {depth:?} m under the ground at {at}");
            // A shot from above stops at the cliff.
            if depth > Some(0.0) || (depth.is_none() && !matches!(thing, Thing::Shot(_))) {
                self.overboard.insert(thing);
            }
            if !matches!(thing, Thing::Shot(_)) {
                let beyond = (at.xz().abs() - arena.terrain().size() / 2.0).max_element().max(-depth.unwrap_or(0.0));
                require!(beyond < THROW && at.y >= arena.fall_line(), "{thing:?} is out of bounds at {at}");
            }
            if matches!(thing, Thing::Tank(_)) {
                let is_upright =
                    |kind| matches!(kind, SolidKind::Block | SolidKind::House | SolidKind::Wall | SolidKind::Pillar);
                let is_inside = arena.solids_near(at, 0.1).iter().any(|solid| {
                    is_upright(solid.kind)
                        && solid.covers(at.xz(), 0.0)
                        && (solid.bottom[0].y..solid.top[0].y).contains(&at.y)
                });
                require!(!is_inside, "{thing:?} is inside an obstacle at {at}");
            }
        }
        Ok(())
    }

    fn scores(&mut self, session: &Session) -> Result<(), String> {
        let snapshot = session.snapshot();
        let scoring = &session.context().rules.scoring;
        let weight = i32::from(matches!(snapshot.mode, Mode::Deathmatch | Mode::TeamDeathmatch));
        for event in session.events() {
            match *event {
                Event::Fired { tank, .. } => self.books[tank.index()].0.shots += 1,
                Event::Assisted { tank, victim } => {
                    require!(
                        snapshot.tank(tank).is_enemy_of(snapshot.tank(victim)),
                        "{tank:?} helped to kill a friend"
                    );
                    let book = &mut self.books[tank.index()].0;
                    book.assists += 1;
                    book.score += weight * scoring.assist;
                }
                Event::Damaged { tank, by: Some(by), armour, life, .. } => {
                    self.books[tank.index()].0.damage_taken += f64::from(armour + life);
                    if snapshot.tank(by).is_enemy_of(snapshot.tank(tank)) {
                        self.books[by.index()].0.damage_dealt += f64::from(armour + life);
                    }
                }
                Event::PickedUp { tank, .. } => self.books[tank.index()].0.bonuses += 1,
                Event::Flag { change: FlagChange::Captured, tank: Some(tank), .. } => {
                    let book = &mut self.books[tank.index()].0;
                    book.captures += 1;
                    book.score += scoring.capture;
                }
                Event::Died { tank, killer, cause, .. } => {
                    let book = &mut self.books[tank.index()].0;
                    let fell = cause == Cause::Fall;
                    book.deaths += 1;
                    book.falls += u32::from(fell);
                    self.died_at[tank.index()] = snapshot.tick.0;
                    let Some(killer) = killer else {
                        book.score += weight * scoring.own_death;
                        continue;
                    };
                    require!(snapshot.tank(killer).is_enemy_of(snapshot.tank(tank)), "{killer:?} scored for a friend");
                    let book = &mut self.books[killer.index()].0;
                    book.kills += 1;
                    book.score += weight * if fell { scoring.push } else { scoring.kill };
                }
                _ => {}
            }
        }
        let gone = snapshot.tanks.iter().zip(&self.books).filter(|(tank, (_, was_out))| tank.is_out() && !was_out);
        let gone: Vec<u32> = gone.map(|(tank, _)| self.died_at[tank.id.index()]).collect();
        for (tank, (book, was_out)) in snapshot.tanks.iter().zip(&mut self.books) {
            let lasted = if tank.is_out() { self.died_at[tank.id.index()] } else { u32::MAX };
            let outlasted = gone.iter().filter(|&&died_at| !*was_out && died_at < lasted).count();
            if snapshot.mode.traits().has_storm {
                book.score += outlasted as i32 * scoring.outlast;
            }
            *was_out = tank.is_out();
            let id = tank.id;
            let stats = tank.stats;
            require!(stats.hits <= stats.shots && stats.distance >= book.distance, "{id:?} has {stats:?}");
            if let Some(zone) = snapshot.objectives.zone()
                && zone.holder == tank.team
                && stats.score == book.score + 1
            {
                // A point for the zone has no event, and only its holder can get one.
                book.score += 1;
            }
            book.hits = stats.hits;
            book.distance = stats.distance;
            require!(*book == stats, "{id:?} has {stats:?}, and its events add up to {book:?}");
        }
        Ok(())
    }
}

/// The part that holds whatever the rules and the map.
pub fn numbers(session: &Session) -> Result<(), String> {
    let snapshot = session.snapshot();
    let rules = &session.context().rules;
    for tank @ TankState { position, rotation, velocity, spin, aim, life, armour, ammo, stats, .. } in &snapshot.tanks {
        let class = tank.class(rules);
        let is_finite = [*position, *velocity, *spin, Vec3::new(aim.yaw, aim.pitch, stats.distance as f32)];
        require!(is_finite.iter().all(|vector| vector.is_finite()) && rotation.is_normalized(), "not finite: {tank:?}");
        let is_in_range = (0.0..=class.life).contains(life)
            && (*life > 0.0) == tank.alive()
            && (0.0..=class.max_armour).contains(armour)
            && ammo.iter().zip(&rules.weapons).all(|(&rounds, weapon)| rounds <= weapon.max_ammo);
        require!(is_in_range, "out of range: {tank:?}");
    }
    for shot in &snapshot.shots {
        require!(shot.position.is_finite() && shot.velocity.is_finite(), "not finite: {shot:?}");
    }
    for prop in &snapshot.props {
        require!(prop.position.is_finite() && prop.rotation.is_normalized(), "not finite: {prop:?}");
        require!(prop.life <= prop.kind.life(rules), "out of range: {prop:?}");
    }
    for bonus in &snapshot.bonuses {
        require!(bonus.position.is_finite() && bonus.rotation.is_normalized(), "not finite: {bonus:?}");
    }
    require!(
        snapshot.objectives.flags().all(|flag| flag.position.is_finite()),
        "not finite: {:?}",
        snapshot.objectives
    );
    require!(
        snapshot.objectives.storm().is_none_or(|storm| storm.radius.is_finite()),
        "not finite: {:?}",
        snapshot.objectives.storm()
    );
    Ok(())
}
