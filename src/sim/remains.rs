//! What a destroyed tank leaves: its wreck, and a box.

use bevy_ecs::prelude::*;
use bevy_rapier3d::rapier::prelude::Pose;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::bonus::{BonusBox, BoxBodies};
use super::clock::Clock;
use super::deaths::Deaths;
use super::physics::Physics;
use super::prop::{Props, wreck_size};
use super::{Cause, MatchContext, Snapshot};

/// A wreck keeps this share of its tank's speed.
const COASTING: f32 = 0.4;
/// The box is thrown toward the killer, and up, at these metres a second. That clears the wreck.
const TOSS: f32 = 5.0;
const TOSS_UP: f32 = 6.0;

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn leave(
    context: Res<MatchContext>,
    clock: Res<Clock>,
    snapshot: Res<Snapshot>,
    deaths: Res<Deaths>,
    box_bodies: Res<BoxBodies>,
    mut physics: Physics,
    mut props: Props,
    mut boxes: Query<&mut BonusBox>,
) {
    let rules = &context.rules;
    for death in deaths.0.iter().filter(|death| death.cause != Cause::Fall) {
        let tank = snapshot.tank(death.tank);
        if let Some((body, mut wreck)) = props.get(context.arena.prop_homes().len() + tank.id.index()) {
            let ground = context.arena.on_ground(tank.at()).y;
            let height = tank.position.y.max(ground + wreck_size(tank.class(rules)).y);
            physics.place(body, Pose::from_parts(tank.position.with_y(height), tank.rotation));
            physics.make_drowsy(body);
            physics[body].set_linvel(tank.velocity * COASTING, true);
            wreck.stand(clock.now.after(rules.props.wreck_lasts), rules);
        }
        if rules.dropped_bonus().is_some()
            && let Some(&(entity, body)) = box_bodies.0.get(context.arena.bonus_spots().len() + tank.id.index())
            && let Ok(mut bonus) = boxes.get_mut(entity)
        {
            let toward =
                death.credit.killer().map_or(Vec3::ZERO, |killer| snapshot.tank(killer).position) - tank.position;
            let way = toward.xz().normalize_or(Vec2::X) * TOSS;
            physics.place(body, Pose::from_translation(tank.position + Vec3::Y * rules.boxes.size));
            physics.make_drowsy(body);
            physics[body].set_linvel(Vec3::new(way.x, TOSS_UP, way.y), true);
            bonus.drop_now(clock.now);
        }
    }
}
