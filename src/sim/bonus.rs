//! Bonus boxes: rigid bodies that a tank takes by touching, and that come back after a while.

use bevy_ecs::prelude::*;
use bevy_rapier3d::prelude::{Collider, ColliderMassProperties, Damping, Friction, RigidBody};
use bevy_rapier3d::rapier::prelude::Pose;
use glam::{Quat, Vec3, Vec3Swizzles};

use super::clock::Clock;
use super::hull::hull_reach;
use super::physics::{self, BOX_GROUPS, Body, Physics};
use super::tank::{Gun, Roster, Vitals};
use super::{Event, Events, MatchContext, Snapshot, Stats, Tick};

/// A box this far from its spot, in metres, has been knocked away.
const ASTRAY: f32 = 2.0;

#[derive(Component)]
pub struct BonusBox {
    pub spot: u16,
    pub kind: u8,
    /// How it rests on its spot.
    home: Pose,
    /// `None` while it is on the map.
    back_at: Option<Tick>,
    /// When it was last at its spot.
    home_at: Tick,
}

impl BonusBox {
    pub fn present(&self) -> bool {
        self.back_at.is_none()
    }
}

/// Each box's body, by spot.
#[derive(Resource)]
pub struct BoxBodies(pub Vec<Body>);

pub fn create_all(world: &mut World) {
    let context = world.resource::<MatchContext>().clone();
    let half = context.rules.boxes.size / 2.0;
    let mut boxes = Vec::new();
    for (spot, &(kind, ground)) in (0..).zip(context.arena.bonus_spots()) {
        let up = context.arena.terrain().ground(ground.xz()).map_or(Vec3::Y, |ground| ground.normal);
        let home = Pose::from_parts(ground + up * half, Quat::from_rotation_arc(Vec3::Y, up));
        let entity = world.spawn((
            BonusBox { spot, kind, home, back_at: Some(Tick(0)), home_at: Tick(0) },
            RigidBody::Dynamic,
            Damping { linear_damping: 0.5, angular_damping: 1.5 },
            Collider::cuboid(half, half, half),
            ColliderMassProperties::Mass(context.rules.boxes.mass),
            Friction::new(0.9),
            BOX_GROUPS,
        ));
        boxes.push(entity.id());
    }
    physics::admit_spawned(world);
    let bodies = boxes.into_iter().filter_map(|entity| world.get(entity).copied()).collect();
    world.insert_resource(BoxBodies(bodies));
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
    for (&body, mut bonus) in boxes.iter_mut().filter(|(_, bonus)| bonus.present()) {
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
        bonus.back_at = Some(clock.now.after(kind.respawn));
        events.0.push(Event::PickedUp { tank: taker.id, kind: bonus.kind, at });
    }
}

/// Brings back boxes that were taken, fell off the map or have lain astray too long.
pub fn restock(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    mut physics: Physics,
    mut boxes: Query<(&Body, &mut BonusBox)>,
) {
    for (&body, mut bonus) in &mut boxes {
        let at = physics[body].translation();
        let due = bonus
            .back_at
            .map_or(clock.now.since(bonus.home_at) > context.rules.boxes.return_after, |at| at <= clock.now);
        if due {
            physics.place(body, bonus.home);
            // A box that is awake costs more than a tank.
            physics[body].sleep();
            bonus.back_at = None;
            bonus.home_at = clock.now;
        } else if bonus.present() && at.y < context.arena.fall_line() {
            physics[body].set_enabled(false);
            bonus.back_at = Some(clock.now.after(context.rules.bonuses[usize::from(bonus.kind)].respawn));
        } else if at.distance_squared(bonus.home.translation) < ASTRAY * ASTRAY {
            bonus.home_at = clock.now;
        }
    }
}
