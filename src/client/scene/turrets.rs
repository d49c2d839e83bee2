//! The turret of a destroyed tank, which is blown into the air, lands and lies a while. It is only for show.

use std::collections::HashMap;

use bevy::prelude::*;

use super::builder::{SceneBuilder, shown};
use super::model::noise;
use super::particles::{Burst, Kind, Particles};
use super::tank_model::{self, Frame};
use super::{Model, below};
use crate::client::playback::View;
use crate::client::playback::palette::colour;
use crate::sim::{Cause, Event, TankId};

/// In metres a second, and that squared.
const THROWN_UP: f32 = 15.0;
const THROWN_ASIDE: f32 = 3.5;
const GRAVITY: f32 = 19.0;

/// The share of its speed that it keeps at each bounce.
const BOUNCE: f32 = 0.35;

/// It starts to sink into the ground after the first of these many seconds, and is gone at the second.
const LASTS: [f32; 2] = [4.0, 5.0];

#[derive(Component)]
pub struct FlyingTurret {
    of: TankId,
    flight: Option<Flight>,
}

struct Flight {
    velocity: Vec3,
    spin: Vec3,
    age: f32,
}

pub fn build(view: Res<View>, mut builder: SceneBuilder) {
    let mut models = HashMap::new();
    for tank in &view.now.tanks {
        let class = tank.class(&view.context.rules);
        let paint = view.seat(tank.id).colour;
        let drawn = models.entry((tank.class, paint)).or_insert_with(|| {
            let scorched = colour(paint).darker(0.12);
            let mut model = Model::default();
            model.add(tank_model::turret(class, scorched), Transform::IDENTITY);
            model.add(tank_model::barrel(class, scorched), Transform::IDENTITY);
            builder.solid(model)
        });
        builder.spawn((FlyingTurret { of: tank.id, flight: None }, drawn.clone(), Visibility::Hidden));
    }
}

pub fn update(
    view: Res<View>,
    mut particles: ResMut<Particles>,
    mut turrets: Query<(&mut FlyingTurret, &mut Transform, &mut Visibility)>,
) {
    let blown_up = |event: &Event| match *event {
        Event::Died { tank, at, cause, .. } if cause != Cause::Fall => Some((tank, at)),
        _ => None,
    };
    let deaths: HashMap<TankId, Vec3> = view.events.iter().filter_map(blown_up).collect();
    for (mut turret, mut transform, mut visibility) in &mut turrets {
        turret.flight.take_if(|flight| view.cut || flight.age > LASTS[1]);
        if let Some(&at) = deaths.get(&turret.of) {
            let tank = view.now.tank(turret.of);
            let luck = |salt: f32| Vec3::new(noise(at + salt), 0.0, noise(at - salt)).normalize_or(Vec3::X);
            let height = Frame::of(tank.class(&view.context.rules)).pivot;
            *transform = Transform::from_translation(at + Vec3::Y * height).looking_to(tank.aim.vector(), Vec3::Y);
            let velocity = luck(1.0) * THROWN_ASIDE + Vec3::Y * THROWN_UP;
            turret.flight = Some(Flight { velocity, spin: luck(2.0) * 5.0 + Vec3::Y * 2.0, age: 0.0 });
        }
        visibility.set_if_neq(shown(turret.flight.is_some()));
        if let Some(flight) = &mut turret.flight {
            flight.go_on(&mut transform, &view);
            if flight.velocity.length() > 3.0 {
                particles.stream(
                    Burst::one(Kind::Fire, transform.translation, 0.7, 0.35).times(1, 1.0),
                    30.0,
                    view.passed,
                );
                particles.stream(
                    Burst::one(Kind::Soot, transform.translation, 0.9, 0.9).times(1, 0.5),
                    16.0,
                    view.passed,
                );
            }
        }
    }
}

impl Flight {
    fn go_on(&mut self, transform: &mut Transform, view: &View) {
        let seconds = view.passed.min(0.2);
        let arena = &view.context.arena;
        let from = transform.translation;
        self.age += view.passed;
        self.velocity.y -= GRAVITY * seconds;
        transform.translation += self.velocity * seconds;
        transform.rotate(Quat::from_scaled_axis(self.spin * seconds));

        let sunk = ((self.age - LASTS[0]) / (LASTS[1] - LASTS[0])).max(0.0) * 1.6;
        let under = arena.cast(from.with_y(from.y.max(transform.translation.y) + 2.0), Vec3::NEG_Y, 500.0);
        let floor = under.map_or(below::level(view) - 5.0, |hit| hit.point.y) + 0.45 - sunk;
        if transform.translation.y < floor {
            transform.translation.y = floor;
            self.velocity = self.velocity.with_y(self.velocity.y.abs()) * BOUNCE;
            self.spin *= BOUNCE;
            let level = Transform::default().looking_to(transform.forward().with_y(0.0), Vec3::Y).rotation;
            transform.rotation = transform.rotation.slerp(level, (seconds * 9.0).min(1.0));
        }
    }
}
