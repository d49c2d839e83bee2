//! Bonus boxes, each with a sign of what it gives turning above it, and the pads where they appear.

use bevy::prelude::*;

use super::model::{Model, shade};
use super::{Workshop, shown};
use crate::client::palette::{colour, hex};
use crate::client::view::View;
use crate::content::BonusKind;

#[derive(Component)]
pub struct Shown {
    spot: u16,
    is_sign: bool,
}

pub fn build(view: Res<View>, mut workshop: Workshop) {
    let rules = &view.field.rules;
    let models: Vec<_> = rules.bonuses.iter().map(|kind| (workshop.lit(crate_model(kind, rules.boxes.size)), workshop.lit(sign(kind)))).collect();
    let mut pads = Model::default();
    for (spot, &(kind, at)) in (0..).zip(view.field.arena.bonus_spots()) {
        let (body, sign) = models[usize::from(kind)].clone();
        workshop.spawn((Shown { spot, is_sign: false }, body));
        workshop.spawn((Shown { spot, is_sign: true }, sign));
        let up = view.field.arena.terrain().ground(at.xz()).map_or(Vec3::Y, |ground| ground.normal);
        pads.rod(at - up * 0.5, at + up * 0.07, [2.0, 1.8], 8, colour(rules.bonuses[usize::from(kind)].colour.0));
        pads.rod(at, at + up * 0.09, [1.5; 2], 8, hex(0x4a4e59));
    }
    workshop.place(pads);
}

pub fn update(view: Res<View>, mut boxes: Query<(&Shown, &mut Transform, &mut Visibility)>) {
    let time = view.now.tick.seconds() as f32;
    for (part, mut transform, mut visibility) in &mut boxes {
        let found = view.now.bonuses.binary_search_by_key(&part.spot, |bonus| bonus.spot).map(|index| view.now.bonuses[index]);
        visibility.set_if_neq(shown(found.is_ok()));
        let Ok(bonus) = found else { continue };
        (transform.translation, transform.rotation) = if part.is_sign {
            let height = view.field.rules.boxes.size + 0.5 + (time * 2.5).sin() * 0.15;
            (bonus.position + Vec3::Y * height, Quat::from_rotation_y(time * 1.8 + f32::from(part.spot)))
        } else {
            (bonus.position, bonus.rotation)
        };
    }
}

fn crate_model(kind: &BonusKind, size: f32) -> Model {
    let mut model = Model::default();
    model.cuboid(Vec3::ZERO, Vec3::splat(size * 0.94), colour(kind.colour.0));
    for strap in [Vec3::new(1.0, 1.0, 0.22), Vec3::new(0.22, 0.99, 0.99)] {
        model.cuboid(Vec3::ZERO, strap * size, hex(0xf8f6ee));
    }
    model
}

/// A cross for life, a shield for armour, and shells for ammo.
fn sign(kind: &BonusKind) -> Model {
    let (mut model, tint) = (Model::default(), shade(colour(kind.colour.0), 0.25));
    if kind.life > 0.0 {
        model.cuboid(Vec3::ZERO, Vec3::new(0.32, 1.3, 0.44), tint);
        model.cuboid(Vec3::ZERO, Vec3::new(0.33, 0.44, 1.3), tint);
    } else if kind.armour > 0.0 {
        model.slab(&[(0.0, -0.7), (-0.52, -0.2), (-0.58, 0.5), (0.0, 0.68), (0.58, 0.5), (0.52, -0.2)], [-0.14, 0.14], tint);
    } else {
        for z in [-0.42, 0.0, 0.42] {
            model.rod(Vec3::new(0.0, -0.55, z), Vec3::new(0.0, 0.2, z), [0.18; 2], 6, tint);
            model.rod(Vec3::new(0.0, 0.2, z), Vec3::new(0.0, 0.65, z), [0.18, 0.02], 6, hex(0xd9702e));
        }
    }
    model
}
