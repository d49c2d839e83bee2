//! Bonus boxes: rigid bodies that a tank takes by touching, and that come back after a while, or are dropped.

use bevy_ecs::prelude::*;
use bevy_rapier3d::prelude::{Collider, ColliderMassProperties, Damping, Friction, RigidBody};
use bevy_rapier3d::rapier::prelude::Pose;
use glam::{Quat, Vec3, Vec3Swizzles};

use super::clock::Clock;
use super::hull::hull_reach;
use super::input::Inputs;
use super::physics::{self, BOX_GROUPS, Body, Physics};
use super::tank::{Gun, Roster, Vitals};
use super::{Event, Events, FURTHEST, Input, MatchContext, Snapshot, Stats, Tick};
use crate::content::{Rules, Setup};

/// A box this far from its spot, in metres, has been knocked away.
const ASTRAY: f32 = 2.0;

/// How many boxes a referee can have on the map at once.
pub const MOST_PLACED_BOXES: usize = 32;

#[derive(Component)]
pub struct BonusBox {
    pub spot: u16,
    pub kind: u8,
    /// How it rests on its spot. `None` for a box that a tank drops.
    home: Option<Pose>,
    /// Whether it is a referee's, which does not come back once it is taken.
    is_placed: bool,
    /// `None` while it is on the map.
    back_at: Option<Tick>,
    /// When it was last at its spot, or was dropped.
    home_at: Tick,
    placed_at: Tick,
}

impl BonusBox {
    pub fn present(&self) -> bool {
        self.back_at.is_none()
    }

    /// When a box that belongs to a spot is due back there.
    pub fn due(&self) -> Option<Tick> {
        self.home.filter(|_| !self.is_placed).and(self.back_at)
    }

    /// Notes that its body has been put on the map.
    pub fn drop_now(&mut self, now: Tick) {
        self.back_at = None;
        self.home_at = now;
    }

    fn take_away(&mut self, now: Tick, rules: &Rules) {
        let respawn = rules.bonuses[usize::from(self.kind)].respawn;
        self.back_at = Some(if self.home.is_some() && !self.is_placed { now.after(respawn) } else { Tick::NEVER });
    }
}

/// Each box's entity and body: by spot, then one for each tank to drop, and last a referee's.
#[derive(Resource)]
pub struct BoxBodies(pub Vec<(Entity, Body)>);

pub fn create_all(world: &mut World, setup: &Setup) {
    let context = world.resource::<MatchContext>().clone();
    let half = context.rules.boxes.size / 2.0;
    let mut boxes = Vec::new();
    let mut spawn = |kind: u8, home: Option<Pose>, due: Tick, is_placed: bool| {
        let entity = world.spawn((
            BonusBox {
                spot: boxes.len() as u16,
                kind,
                home,
                is_placed,
                back_at: Some(due),
                home_at: Tick(0),
                placed_at: Tick(0),
            },
            RigidBody::Dynamic,
            Damping { linear_damping: 0.5, angular_damping: 1.5 },
            Collider::cuboid(half, half, half),
            ColliderMassProperties::Mass(context.rules.boxes.mass),
            Friction::new(0.9),
            BOX_GROUPS,
        ));
        boxes.push(entity.id());
    };
    for &(kind, ground) in context.arena.bonus_spots() {
        let home = resting_pose(&context, ground);
        let bonus = &context.rules.bonuses[usize::from(kind)];
        // Whoever starts nearest to an announced bonus would otherwise have it for nothing.
        spawn(kind, Some(home), Tick(0).after(if bonus.announced { bonus.respawn / 2.0 } else { 0.0 }), false);
    }
    if let Some(kind) = context.rules.dropped_bonus() {
        for _ in &setup.seats {
            spawn(kind, None, Tick::NEVER, false);
        }
    }
    if setup.is_mission() {
        for _ in 0..MOST_PLACED_BOXES {
            spawn(0, None, Tick::NEVER, true);
        }
    }
    physics::admit_spawned(world);
    let bodies = boxes.into_iter().filter_map(|entity| Some((entity, *world.get(entity)?))).collect();
    world.insert_resource(BoxBodies(bodies));
}

fn resting_pose(context: &MatchContext, ground: Vec3) -> Pose {
    let up = context.arena.terrain().ground(ground.xz()).map_or(Vec3::Y, |ground| ground.normal);
    Pose::from_parts(ground + up * (context.rules.boxes.size / 2.0), Quat::from_rotation_arc(Vec3::Y, up))
}

/// Carries out this tick's inputs about a referee's boxes.
pub fn place_boxes(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    inputs: Res<Inputs>,
    mut physics: Physics,
    mut boxes: Query<(&Body, &mut BonusBox)>,
) {
    for input in &inputs.0 {
        match *input {
            Input::AddBox { kind, at } if usize::from(kind) < context.rules.bonuses.len() && at.length() < FURTHEST => {
                let placed = boxes.iter_mut().filter(|(_, bonus)| bonus.is_placed);
                let Some((&body, mut bonus)) =
                    placed.min_by_key(|(_, bonus)| bonus.present().then_some(bonus.placed_at))
                else {
                    continue;
                };
                let home = resting_pose(&context, context.arena.on_ground(at));
                bonus.kind = kind;
                bonus.home = Some(home);
                bonus.placed_at = clock.now;
                bonus.drop_now(clock.now);
                physics.place(body, home);
                physics[body].sleep();
            }
            Input::ClearBoxes => {
                for (&body, mut bonus) in boxes.iter_mut().filter(|(_, bonus)| bonus.is_placed) {
                    physics[body].set_enabled(false);
                    bonus.take_away(clock.now, &context.rules);
                }
            }
            _ => {}
        }
    }
}

/// Gives each box to the nearest tank that touches it.
#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn collect(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    roster: Res<Roster>,
    snapshot: Res<Snapshot>,
    mut physics: Physics,
    mut events: ResMut<Events>,
    mut boxes: Query<(&Body, &mut BonusBox)>,
    mut tanks: Query<(&mut Vitals, &mut Gun, &mut Stats)>,
) {
    let rules = &context.rules;
    let reach = rules.boxes.size / 2.0 + rules.boxes.reach;
    let hull = hull_reach(rules);
    // The snapshot is a tick old, and a tank may have been moved from where a box has only now been placed.
    let can_be_taken = |bonus: &BonusBox| bonus.present() && bonus.placed_at != clock.now;
    for (&body, mut bonus) in boxes.iter_mut().filter(|(_, bonus)| can_be_taken(bonus)) {
        let at = physics[body].translation();
        let gaps = snapshot
            .tanks_near(at, reach + hull)
            .filter_map(|tank| Some((context.within_reach(tank, at, reach)?, tank)));
        let Some((_, taker)) = gaps.min_by(|a, b| a.0.total_cmp(&b.0)) else {
            continue;
        };
        let Some((mut vitals, mut gun, mut stats)) = roster.get(taker.id).and_then(|entity| tanks.get_mut(entity).ok())
        else {
            continue;
        };
        if !vitals.alive() {
            continue;
        }
        let kind = &rules.bonuses[usize::from(bonus.kind)];
        let class = taker.class(rules);
        vitals.life = (vitals.life + kind.life).min(class.life);
        vitals.armour = (vitals.armour + kind.armour).min(class.max_armour);
        for (rounds, weapon) in gun.ammo.iter_mut().zip(&rules.weapons) {
            *rounds =
                rounds.saturating_add((f32::from(weapon.box_ammo) * kind.ammo).round() as u16).min(weapon.max_ammo);
        }
        if kind.lasts > 0.0 {
            vitals.boosts.add(bonus.kind, clock.now.after(kind.lasts));
        }
        stats.bonuses += 1;
        physics[body].set_enabled(false);
        bonus.take_away(clock.now, rules);
        events.0.push(Event::PickedUp { tank: taker.id, kind: bonus.kind, at });
    }
}

/// Brings back boxes that were taken, fell off the map or have lain astray too long, and takes away old drops.
pub fn restock(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    mut physics: Physics,
    mut boxes: Query<(&Body, &mut BonusBox)>,
) {
    let rules = &context.rules;
    for (&body, mut bonus) in &mut boxes {
        let at = physics[body].translation();
        let has_fallen = bonus.present() && at.y < context.arena.fall_line();
        let Some(home) = bonus.home else {
            let lifetime = rules.bonuses[usize::from(bonus.kind)].dropped_for;
            if has_fallen || (bonus.present() && clock.now.since(bonus.home_at) > lifetime) {
                physics[body].set_enabled(false);
                bonus.take_away(clock.now, rules);
            }
            continue;
        };
        let due = bonus.back_at.map_or(clock.now.since(bonus.home_at) > rules.boxes.return_after, |at| at <= clock.now);
        if due || (has_fallen && bonus.is_placed) {
            physics.place(body, home);
            // A box that is awake costs more than a tank.
            physics[body].sleep();
            bonus.drop_now(clock.now);
        } else if has_fallen {
            physics[body].set_enabled(false);
            bonus.take_away(clock.now, rules);
        } else if at.distance_squared(home.translation) < ASTRAY * ASTRAY {
            bonus.home_at = clock.now;
        }
    }
}
