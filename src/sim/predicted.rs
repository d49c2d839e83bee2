//! Stepping one tank ahead of its match, by the match's own code, so that a guest need not wait for the host.
//!
//! It knows of the map, and of the tanks and props close by. Tanks are taken to go on as they were. It does not know of
//! shots or boxes.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
use bevy_rapier3d::rapier::prelude::Pose;

use super::gun::Hull;
use super::pace::{Pace, Runner};
use super::physics::{self, Body, Physics};
use super::tank::{Gun, hull};
use super::{MatchContext, Rng, ShotState, Snapshot, Stream, TankCommand, TankId, TankState, Tick, prop, tracks};

/// Other tanks within this many metres are moved too, so that it can run into them.
const NEIGHBOURHOOD: f32 = 12.0;
const MOST_NEIGHBOURS: usize = 8;

pub struct PredictedTank {
    /// The tank, as it is foreseen at `now`.
    pub tank: TankState,
    pub now: Tick,
    world: World,
    schedule: Schedule,
    physics: SystemState<Physics<'static, 'static>>,
    /// By tank.
    bodies: Vec<Body>,
    neighbours: Vec<TankState>,
    /// By id, and those of them that are in play.
    prop_bodies: Vec<Body>,
    near_props: Vec<Body>,
    has_flag: bool,
    rng: Rng,
}

impl PredictedTank {
    pub fn new(context: &MatchContext, snapshot: &Snapshot, me: TankId) -> Self {
        let mut world = physics::world(context);
        let hulls = snapshot.tanks.iter().map(|tank| hull(tank.class(&context.rules)));
        let entities: Vec<Entity> = hulls.map(|hull| world.spawn(hull).id()).collect();
        physics::admit_spawned(&mut world);
        let props =
            prop::spawn_bodies(&mut world, context, snapshot.tanks.iter().map(|tank| tank.class(&context.rules)));
        let mut schedule = physics::schedule();
        schedule.add_systems(physics::step());
        let mut predicted = Self {
            tank: snapshot.tank(me).clone(),
            now: snapshot.tick,
            bodies: entities.into_iter().filter_map(|entity| world.get(entity).copied()).collect(),
            prop_bodies: props.into_iter().filter_map(|entity| world.get(entity).copied()).collect(),
            near_props: Vec::new(),
            has_flag: false,
            physics: SystemState::new(&mut world),
            world,
            schedule,
            neighbours: Vec::new(),
            rng: Stream::Gun(me).rng(0),
        };
        predicted.reset(context, snapshot);
        predicted
    }

    /// Goes back to how things stand in `snapshot`.
    pub fn reset(&mut self, context: &MatchContext, snapshot: &Snapshot) {
        let Ok(mut physics) = self.physics.get_mut(&mut self.world) else { return };
        physics.set_gravity(&context.rules);
        self.tank = snapshot.tank(self.tank.id).clone();
        self.now = snapshot.tick;
        for tank in &self.neighbours {
            physics[self.bodies[tank.id.index()]].set_enabled(false);
        }
        self.has_flag = snapshot.objectives.is_carrier(self.tank.id);
        for body in self.near_props.drain(..) {
            physics[body].set_enabled(false);
        }
        for prop in snapshot.props.iter().filter(|prop| prop.gap(self.tank.at()) < NEIGHBOURHOOD) {
            if let Some(&body) = self.prop_bodies.get(usize::from(prop.id)) {
                physics.place(body, Pose::from_parts(prop.position, prop.rotation));
                self.near_props.push(body);
            }
        }
        let near = snapshot.tanks_near(self.tank.position, NEIGHBOURHOOD).filter(|other| other.id != self.tank.id);
        self.neighbours = near.take(MOST_NEIGHBOURS).cloned().collect();
        for tank in self.neighbours.iter().chain([&self.tank]) {
            let body = self.bodies[tank.id.index()];
            physics.place(body, Pose::from_parts(tank.position, tank.rotation));
            physics[body].set_linvel(tank.velocity, true);
            physics[body].set_angvel(tank.spin, true);
        }
    }

    /// Plays one tick, and returns the shot that is fired in it. That homes on a tank of `seen`.
    pub fn step(&mut self, context: &MatchContext, command: TankCommand, seen: &Snapshot) -> Option<ShotState> {
        self.now = Tick(self.now.0.saturating_add(1));
        let shot = self.work_gun(context, command, seen);
        self.drive(context, command);
        self.schedule.run(&mut self.world);

        let physics = self.physics.get_mut(&mut self.world).ok()?;
        let body = &physics[self.bodies[self.tank.id.index()]];
        self.tank.position = body.translation();
        self.tank.rotation = *body.rotation();
        self.tank.velocity = body.linvel();
        self.tank.spin = body.angvel();
        shot
    }

    fn drive(&mut self, context: &MatchContext, command: TankCommand) {
        let Ok(mut physics) = self.physics.get_mut(&mut self.world) else { return };
        let runner = Runner {
            boost: self.tank.boost(&context.rules).speed,
            is_grounded: self.tank.grounded,
            has_flag: self.has_flag,
            dashed_at: &mut self.tank.dashed_at,
        };
        let pace = runner.pace(command, self.now, &context.rules);
        let mut drive = |tank: &TankState, command, pace| {
            let body = &mut physics[self.bodies[tank.id.index()]];
            tracks::step(body, tank.class(&context.rules), context, command, false, pace)
        };
        for tank in &self.neighbours {
            let class = tank.class(&context.rules);
            let throttle = tank.speed() / class.speed;
            let steer = -tank.spin.y / class.turn_rate.to_radians();
            let pace = Pace { speed: tank.boost(&context.rules).speed, is_dashing: false };
            drive(tank, TankCommand::new(throttle, steer, tank.aim, false, 0), pace);
        }
        self.tank.grounded = drive(&self.tank, command, pace);
        self.tank.effort = tracks::effort(command);
    }

    fn work_gun(&mut self, context: &MatchContext, command: TankCommand, seen: &Snapshot) -> Option<ShotState> {
        let mut physics = self.physics.get_mut(&mut self.world).ok()?;
        let tank = &mut self.tank;
        let TankState { id, aim, weapon, fired_at, ready_at, .. } = *tank;
        let mut gun =
            Gun { aim, weapon, ammo: std::mem::take(&mut tank.ammo), fired_at, ready_at, rng: self.rng.clone() };
        let hull = Hull { tank: id, body: &mut physics[self.bodies[id.index()]], boosts: &tank.boosts };
        let fired = gun.work(command, hull, self.now, context, seen);
        tank.aim = gun.aim;
        tank.weapon = gun.weapon;
        tank.ammo = gun.ammo;
        tank.fired_at = gun.fired_at;
        tank.ready_at = gun.ready_at;
        tank.stats.shots += u32::from(fired.is_some());
        self.rng = gun.rng;
        fired.map(|(shot, _)| shot)
    }
}
