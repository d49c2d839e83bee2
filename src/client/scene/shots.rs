//! Shots and mines on screen, drawn from a pool that grows to the most there have been at once.

use bevy::prelude::*;

use super::Model;
use super::builder::{Drawn, SceneBuilder, shown};
use crate::client::playback::View;
use crate::client::playback::palette::hex;
use crate::content::WeaponKind;

/// A shot starts inside its tank. It is shown once it is this many metres out.
const CLEAR_OF_BARREL: f32 = 2.8;

/// Each weapon's model, and the entities that show it.
#[derive(Resource)]
pub struct Pools(Vec<(Drawn, Vec<Entity>)>);

#[derive(Component)]
pub struct Pooled;

pub fn build(view: Res<View>, mut builder: SceneBuilder) {
    let pools =
        view.context.rules.weapons.iter().map(|weapon| (builder.plain(model(weapon.kind)), Vec::new())).collect();
    builder.commands.insert_resource(Pools(pools));
}

pub fn update(
    view: Res<View>,
    mut pools: ResMut<Pools>,
    mut builder: SceneBuilder,
    mut placed: Query<(&mut Transform, &mut Visibility), With<Pooled>>,
) {
    for (slot, (drawn, pool)) in pools.0.iter_mut().enumerate() {
        let is_mine = view.context.rules.weapons[slot].is_laid();
        let shots = view.now.shots.iter().filter(|shot| {
            usize::from(shot.weapon) == slot && (is_mine || shot.position.distance(shot.from) > CLEAR_OF_BARREL)
        });
        let mut poses = shots.map(|shot| {
            Transform::from_translation(shot.position)
                .looking_to(if is_mine { Vec3::NEG_Z } else { shot.velocity }, Vec3::Y)
        });
        for &entity in &*pool {
            let Ok((mut transform, mut visibility)) = placed.get_mut(entity) else { continue };
            let pose = poses.next();
            visibility.set_if_neq(shown(pose.is_some()));
            *transform = pose.unwrap_or(*transform);
        }
        pool.extend(poses.map(|pose| builder.spawn((Pooled, drawn.clone(), pose, bevy::light::NotShadowCaster))));
    }
}

/// Larger than life, so that it can be seen coming.
fn model(kind: WeaponKind) -> Model {
    let mut model = Model::default();
    let z = |z: f32| Vec3::Z * z;
    match kind {
        WeaponKind::Shell => model.shine(|model| {
            model.lump(Vec3::ZERO, Vec3::new(0.24, 0.24, 0.45), hex(0xfff3c0));
            model.rod(z(0.1), z(2.6), [0.22, 0.0], 6, hex(0xff9a2a));
        }),
        WeaponKind::Bullet => model.shine(|model| model.rod(z(-0.3), z(2.0), [0.09, 0.02], 4, hex(0xffe95c))),
        WeaponKind::Rocket => {
            model.rod(z(-0.5), z(0.6), [0.2; 2], 6, hex(0xf4f4f0));
            model.rod(z(-0.5), z(-1.0), [0.2, 0.0], 6, hex(0xe8343f));
            model.cuboid(z(0.5), Vec3::new(0.8, 0.05, 0.35), hex(0xe8343f));
            model.cuboid(z(0.5), Vec3::new(0.05, 0.8, 0.35), hex(0xe8343f));
        }
        WeaponKind::Mine => {
            model.rod(Vec3::Y * -0.15, Vec3::Y * 0.2, [0.75, 0.55], 8, hex(0x33363d));
            model.shine(|model| model.rod(Vec3::Y * 0.2, Vec3::Y * 0.36, [0.28, 0.2], 8, hex(0xff3b30)));
        }
    }
    model
}
