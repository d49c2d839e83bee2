//! Finding what stands between a camera and its tank, so that it can be drawn see-through.

use bevy::math::bounding::{Aabb3d, BoundingVolume, RayCast3d};
use bevy::prelude::*;

use super::builder::shown;
use crate::client::playback::View;
use crate::client::players::Rig;
use crate::client::state::TakingScreenshot;
use crate::sim::{PropState, Solid, SolidKind};

/// As many as the shader has room for.
pub const MOST_FADING: usize = 16;

/// How long something takes to fade, or to come back, in seconds.
const FADE_TIME: f32 = 0.2;

/// The tank is looked for this many metres to each side of its middle, and above it. Anything within `NEAR_THE_LENS` of
/// the camera would fill the picture.
const SPREAD: f32 = 1.1;
const NEAR_THE_LENS: f32 = 1.2;

/// No tree's crown reaches further than this from its trunk, in metres.
const WIDEST_CROWN: f32 = 6.0;

/// An obstacle as it is drawn, which for a tree is far more than stops a tank.
pub struct Outline {
    pub bounds: Aabb3d,
    /// The ghost of the mesh that it is in.
    pub ghost: Entity,
}

#[derive(Resource, Default)]
pub struct Fading {
    /// By obstacle.
    pub outlines: Vec<Outline>,
    /// Each one's index, and how far it has faded.
    pub obstacles: Vec<(usize, f32)>,
    /// The ids of the props that are in the way.
    pub props: Vec<u16>,
}

/// Marks the see-through copy of a mesh of obstacles. It is shown only while one of those is fading.
#[derive(Component)]
pub struct Ghost;

/// From parts of the subject to the camera and just past it.
fn sight_lines(eye: Vec3, subject: Vec3) -> impl Iterator<Item = (Ray3d, f32)> {
    let across = (eye - subject).cross(Vec3::Y).normalize_or(Vec3::X);
    let parts = [Vec3::Y * 0.4, across * SPREAD, across * -SPREAD, Vec3::Y * 2.0 * SPREAD];
    parts.into_iter().filter_map(move |part| {
        let (way, distance) = Dir3::new_and_length(eye - subject - part).ok()?;
        Some((Ray3d::new(subject + part, way), distance + NEAR_THE_LENS))
    })
}

fn hides(solid: &Solid, drawn: Aabb3d, eye: Vec3, subject: Vec3) -> bool {
    if !matches!(solid.kind, SolidKind::Tree | SolidKind::Oak | SolidKind::Cactus) {
        return sight_lines(eye, subject)
            .any(|(line, reach)| solid.cast(line.origin, *line.direction, reach).is_some());
    }
    let crown = Aabb3d::new(drawn.center(), drawn.half_size() * Vec3A::new(0.75, 1.0, 0.75));
    sight_lines(eye, subject)
        .any(|(line, reach)| RayCast3d::from_ray(line, reach).aabb_intersection_at(&crown).is_some())
}

fn prop_hides(prop: &PropState, eye: Vec3, subject: Vec3) -> bool {
    let local = |point: Vec3| prop.rotation.inverse() * (point - prop.position);
    let Ok((way, distance)) = Dir3::new_and_length(local(eye) - local(subject + Vec3::Y * 0.4)) else { return false };
    let line = RayCast3d::new(local(subject + Vec3::Y * 0.4), way, distance + NEAR_THE_LENS);
    // The wreck that is being looked at is not in its own way.
    line.aabb_intersection_at(&Aabb3d::new(Vec3::ZERO, prop.half)).is_some_and(|entered| entered > SPREAD)
        && prop.position.distance(subject) > 2.0 * SPREAD
}

pub fn update(
    time: Res<Time>,
    view: Res<View>,
    rigs: Query<&Rig>,
    screenshot: Option<Res<TakingScreenshot>>,
    mut fading: ResMut<Fading>,
    mut ghosts: Query<(Entity, &mut Visibility), With<Ghost>>,
) {
    let arena = &view.context.arena;
    let mut in_the_way = Vec::new();
    fading.props.clear();
    for (eye, subject) in rigs.iter().filter_map(|rig| Some((rig.eye.translation, rig.subject?))) {
        let reach = eye.distance(subject) / 2.0 + WIDEST_CROWN;
        for index in arena.indexes_near(eye.midpoint(subject), reach) {
            if hides(&arena.solids()[index], fading.outlines[index].bounds, eye, subject) {
                in_the_way.push(index);
            }
        }
        let near = view.now.props.iter().filter(|prop| prop.position.distance(eye.midpoint(subject)) < reach);
        fading.props.extend(near.filter(|prop| prop_hides(prop, eye, subject)).map(|prop| prop.id));
    }

    for &index in &in_the_way {
        if fading.obstacles.len() < MOST_FADING && fading.obstacles.iter().all(|&(known, _)| known != index) {
            fading.obstacles.push((index, 0.0));
        }
    }
    let step = if screenshot.is_some() { 1.0 } else { time.delta_secs() / FADE_TIME };
    for (index, fade) in &mut fading.obstacles {
        *fade = (*fade + if in_the_way.contains(index) { step } else { -step }).min(1.0);
    }
    fading.obstacles.retain(|&(_, fade)| fade > 0.0);
    for (ghost, mut visibility) in &mut ghosts {
        visibility.set_if_neq(shown(fading.obstacles.iter().any(|&(index, _)| fading.outlines[index].ghost == ghost)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_obstacle_fades_when_it_is_between_the_camera_and_the_tank_or_round_the_camera_and_not_when_it_is_ahead() {
        let view = View::of_quick_battle();
        let solids = view.context.arena.solids();
        let wall = solids.iter().find(|solid| solid.kind == SolidKind::Wall).unwrap();
        let middle = wall.bottom.iter().chain(&wall.top).sum::<Vec3>() / 8.0;
        let sides = [wall.top[1] - wall.top[0], wall.top[2] - wall.top[1]];
        let out = if sides[0].length() < sides[1].length() { sides[0] } else { sides[1] }.normalize();
        let fades = |eye: f32| hides(wall, Aabb3d::new(middle, Vec3::ONE), middle + out * eye, middle + out * 5.0);
        assert_eq!([-6.0, 0.0, 16.0].map(fades), [true, true, false]);
    }
}
