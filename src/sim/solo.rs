//! Stepping one tank ahead of its match, by the match's own code, so that a guest need not wait for the host.
//!
//! It knows of the map, and of the tanks close by, which are taken to go on as they were. It does not
//! know of shots or boxes.

use glam::Vec3;
use rapier3d::prelude::Pose;

use super::gun::Hull;
use super::physics::{Body, Physics};
use super::tank::Gun;
use super::{Field, Rng, ShotState, Snapshot, Stream, TankCommand, TankId, TankState, Tick, tank, tracks};

/// Other tanks within this many metres are moved too, so that it can run into them.
const NEIGHBOURHOOD: f32 = 12.0;
const MOST_NEIGHBOURS: usize = 8;

pub struct Solo {
    /// The tank, as it is foreseen at `now`.
    pub tank: TankState,
    pub now: Tick,
    physics: Physics,
    /// By tank.
    bodies: Vec<Body>,
    neighbours: Vec<TankState>,
    rng: Rng,
}

impl Solo {
    pub fn new(field: &Field, snapshot: &Snapshot, me: TankId) -> Self {
        let mut physics = Physics::new(field);
        let body = |tank: &TankState| {
            let (body, hull) = tank::parts(tank.class(&field.rules), tank.id);
            Body(physics.0.insert(body, hull).0)
        };
        let bodies = snapshot.tanks.iter().map(body).collect();
        let (tank, rng) = (snapshot.tank(me).clone(), Stream::Gun(me).rng(0));
        let mut solo = Self { tank, now: snapshot.tick, physics, bodies, neighbours: Vec::new(), rng };
        solo.reset(field, snapshot);
        solo
    }

    /// Goes back to how things stand in `snapshot`.
    pub fn reset(&mut self, field: &Field, snapshot: &Snapshot) {
        self.physics.0.gravity = Vec3::NEG_Y * field.rules.handling.gravity;
        (self.tank, self.now) = (snapshot.tank(self.tank.id).clone(), snapshot.tick);
        self.neighbours.iter().for_each(|tank| self.physics[self.bodies[tank.id.index()]].set_enabled(false));
        let near = snapshot.tanks_near(self.tank.position, NEIGHBOURHOOD).filter(|other| other.id != self.tank.id);
        self.neighbours = near.take(MOST_NEIGHBOURS).cloned().collect();
        for tank in self.neighbours.iter().chain([&self.tank]) {
            let body = self.bodies[tank.id.index()];
            self.physics.place(body, Pose::from_parts(tank.position, tank.rotation));
            self.physics[body].set_linvel(tank.velocity, true);
            self.physics[body].set_angvel(tank.spin, true);
        }
    }

    /// Plays one tick, and returns the shot that is fired in it. That homes on a tank of `seen`.
    pub fn step(&mut self, field: &Field, command: TankCommand, seen: &Snapshot) -> Option<ShotState> {
        self.now = Tick(self.now.0.saturating_add(1));
        let shot = self.work_gun(field, command, seen);
        let mut drive = |tank: &TankState, command| {
            let body = &mut self.physics[self.bodies[tank.id.index()]];
            tracks::step(body, tank.class(&field.rules), field, command, false, tank.boost(&field.rules).speed)
        };
        for tank in &self.neighbours {
            let class = tank.class(&field.rules);
            let (throttle, steer) = (tank.speed() / class.speed, -tank.spin.y / class.turn_rate.to_radians());
            drive(tank, TankCommand::new(throttle, steer, tank.aim, false, 0));
        }
        (self.tank.grounded, self.tank.effort) = (drive(&self.tank, command), tracks::effort(command));
        self.physics.0.step();
        let (body, tank) = (&self.physics[self.bodies[self.tank.id.index()]], &mut self.tank);
        (tank.position, tank.rotation) = (body.translation(), *body.rotation());
        (tank.velocity, tank.spin) = (body.linvel(), body.angvel());
        shot
    }

    fn work_gun(&mut self, field: &Field, command: TankCommand, seen: &Snapshot) -> Option<ShotState> {
        let (tank, rng) = (&mut self.tank, self.rng.clone());
        let TankState { id, aim, weapon, fired_at, ready_at, .. } = *tank;
        let mut gun = Gun { aim, weapon, ammo: std::mem::take(&mut tank.ammo), fired_at, ready_at, rng };
        let hull = Hull { tank: id, body: self.bodies[id.index()], boosts: &tank.boosts };
        let fired = gun.work(command, hull, self.now, &mut self.physics, field, seen);
        Gun {
            aim: tank.aim,
            weapon: tank.weapon,
            ammo: tank.ammo,
            fired_at: tank.fired_at,
            ready_at: tank.ready_at,
            rng: self.rng,
        } = gun;
        tank.stats.shots += u32::from(fired.is_some());
        fired.map(|(shot, _)| shot)
    }
}
