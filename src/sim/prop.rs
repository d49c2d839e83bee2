//! Props in play: crates and barrels that tumble, walls that break, and wrecks.
//!
//! Each has one body for the whole match, which is out of play while the prop is away.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_rapier3d::prelude::{Collider, ColliderMassProperties, Damping, Friction, RigidBody};
use bevy_rapier3d::rapier::prelude::Pose;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::blow::{Blow, Blows};
use super::clock::Clock;
use super::hull::{TRAVEL, half_extents, hull_reach};
use super::physics::{self, Body, PROP_GROUPS, Physics, WALL_GROUPS};
use super::tank::{NextLife, Vitals};
use super::{Event, Events, MatchContext, PropKind, PropState, TankId, Tick};
use crate::content::{Class, Rules, Setup};

/// In kilograms.
const CRATE_MASS: f32 = 350.0;
const BARREL_MASS: f32 = 160.0;
/// A wreck has this share of its tank's mass, so that any tank can shove one.
const WRECK_MASS: f32 = 0.5;
/// A wreck stands this much taller than its hull, in metres, and so hides a gun.
const WRECK_TURRET: f32 = 0.7;

#[derive(Component)]
pub struct Prop {
    id: u16,
    kind: PropKind,
    half: Vec3,
    life: f32,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// It comes to its place at this tick, or as soon after as no tank is there.
    Away(Tick),
    /// A wreck is gone by itself at this tick.
    Standing(Tick),
    /// It breaks at this tick, and that is the tank's doing.
    Breaking(Tick, TankId),
}

/// Each prop's entity, by id.
#[derive(Resource)]
pub struct PropRoster(Vec<Entity>);

#[derive(SystemParam)]
pub struct Props<'w, 's> {
    roster: Res<'w, PropRoster>,
    all: Query<'w, 's, (&'static Body, &'static mut Prop)>,
}

impl Props<'_, '_> {
    pub fn get(&mut self, id: usize) -> Option<(Body, Mut<'_, Prop>)> {
        let (&body, prop) = self.all.get_mut(*self.roster.0.get(id)?).ok()?;
        Some((body, prop))
    }
}

impl Prop {
    /// `None` while it is away.
    pub fn state(&self, body: Body, physics: &Physics) -> Option<PropState> {
        let Self { id, kind, half, life, stage } = *self;
        let body = &physics[body];
        let state = || PropState { id, kind, position: body.translation(), rotation: *body.rotation(), half, life };
        (!matches!(stage, Stage::Away(_))).then(state)
    }

    pub fn harm(&mut self, damage: f32, by: TankId, now: Tick, rules: &Rules) {
        self.life = (self.life - damage).max(0.0);
        if self.life == 0.0 && matches!(self.stage, Stage::Standing(_)) {
            let fuse = if self.kind == PropKind::Barrel { rules.barrels.fuse } else { 0.0 };
            self.stage = Stage::Breaking(now.after(fuse), by);
        }
    }

    /// Puts it into play, whole, until `gone_at`.
    pub fn stand(&mut self, gone_at: Tick, rules: &Rules) {
        self.life = self.kind.life(rules);
        self.stage = Stage::Standing(gone_at);
    }

    fn take_away(&mut self, now: Tick, rules: &Rules) {
        self.stage = Stage::Away(match self.kind {
            PropKind::Crate | PropKind::Barrel => now.after(rules.props.return_after),
            PropKind::Wall | PropKind::Wreck => Tick::NEVER,
        });
    }
}

/// Half the size of a class's wreck.
pub fn wreck_size(class: &Class) -> Vec3 {
    half_extents(class) + Vec3::Y * WRECK_TURRET / 2.0
}

/// Spawns a body for each of the map's props and then, if tanks leave them, for the wreck of each of `classes`.
pub fn spawn_bodies<'c>(
    world: &mut World,
    context: &MatchContext,
    classes: impl Iterator<Item = &'c Class>,
) -> Vec<Entity> {
    let mut spawn = |id: usize, kind: PropKind, half: Vec3, mass: f32| {
        let collider = match kind {
            PropKind::Barrel => Collider::cylinder(half.y, half.x),
            _ => Collider::cuboid(half.x, half.y, half.z),
        };
        let stage = Stage::Away(if kind == PropKind::Wreck { Tick::NEVER } else { Tick(0) });
        let is_fixed = kind == PropKind::Wall;
        let entity = world.spawn((
            Prop { id: id as u16, kind, half, life: 0.0, stage },
            if is_fixed { RigidBody::Fixed } else { RigidBody::Dynamic },
            Damping { linear_damping: 0.5, angular_damping: 2.5 },
            collider,
            ColliderMassProperties::Mass(mass),
            Friction::new(0.6),
            if is_fixed { WALL_GROUPS } else { PROP_GROUPS },
        ));
        entity.id()
    };
    let mut entities = Vec::new();
    for home in context.arena.prop_homes() {
        let mass = if home.kind == PropKind::Barrel { BARREL_MASS } else { CRATE_MASS };
        entities.push(spawn(entities.len(), home.kind, home.half, mass));
    }
    if context.rules.props.wreck_lasts > 0.0 {
        for class in classes {
            entities.push(spawn(entities.len(), PropKind::Wreck, wreck_size(class), class.mass * WRECK_MASS));
        }
    }
    physics::admit_spawned(world);
    entities
}

pub fn create_all(world: &mut World, setup: &Setup) {
    let context = world.resource::<MatchContext>().clone();
    let classes = setup.seats.iter().map(|seat| &setup.rules.classes[usize::from(seat.class)]);
    let entities = spawn_bodies(world, &context, classes);
    world.insert_resource(PropRoster(entities));
}

/// Takes away the props that have broken, burnt out or fallen. A barrel's blast is dealt in the next tick.
pub fn clear_away(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    mut physics: Physics,
    mut blows: ResMut<Blows>,
    mut events: ResMut<Events>,
    mut props: Query<(&Body, &mut Prop)>,
) {
    for (&body, mut prop) in &mut props {
        let at = physics[body].translation();
        match prop.stage {
            Stage::Breaking(when, by) if when <= clock.now => {
                events.0.push(Event::Broke { kind: prop.kind, by, at });
                if prop.kind == PropKind::Barrel {
                    blows.pending.push(Blow::of_a_barrel(by, at, &context.rules));
                }
            }
            Stage::Standing(until) if until <= clock.now || at.y < context.arena.fall_line() => {}
            _ => continue,
        }
        physics[body].set_enabled(false);
        prop.take_away(clock.now, &context.rules);
    }
}

/// Puts the map's props in their places, at the start and when they are due back.
pub fn restock(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    mut physics: Physics,
    mut props: Query<(&Body, &mut Prop)>,
    tanks: Query<(&Body, &Vitals, &NextLife)>,
) {
    for (&body, mut prop) in &mut props {
        if !matches!(prop.stage, Stage::Away(due) if due <= clock.now) {
            continue;
        }
        let home = context.arena.prop_homes()[usize::from(prop.id)];
        let there =
            PropState { position: home.position, rotation: home.rotation, half: home.half, ..PropState::default() };
        // A staged tank is where its author wants it, so the prop waits for it to leave.
        let mut standing = tanks.iter().filter_map(|(&body, vitals, first)| match vitals.respawn_at {
            None => Some(physics[body].translation().xz()),
            Some(Tick::NEVER) => None,
            Some(_) => first.0.at.map(Vec2::from),
        });
        let berth = hull_reach(&context.rules) - TRAVEL;
        let has_a_prop =
            context.props.touching(home.position.xz(), home.half.x).any(|other| other.kind != PropKind::Wall);
        if standing.any(|at| there.gap(at) < berth) || has_a_prop {
            prop.stage = Stage::Away(clock.now.after(1.0));
            continue;
        }
        physics.place(body, Pose::from_parts(home.position, home.rotation));
        physics.make_drowsy(body);
        physics[body].sleep();
        prop.stand(Tick::NEVER, &context.rules);
    }
}
