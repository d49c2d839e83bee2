//! The 3D scene. Everything in it is made in code: flat-shaded triangles, coloured by vertex.

mod below;
mod boxes;
mod builder;
mod decals;
mod effects;
mod flags;
mod ground;
mod marks;
mod model;
mod obstacles;
mod paint;
mod particles;
mod props;
mod shots;
mod sky;
mod tank_model;
mod tanks;
mod translucent;
mod tread;
mod zone;

use bevy::prelude::*;

pub use builder::Scenery;
pub use model::Model;
pub use paint::{Paint, Paints};

use super::playback::View;
use super::settings::Preset;
use super::state::{FramePhase, MatchStarted};

pub fn plugin(app: &mut App) {
    let land = (clear, sky::build, below::build, ground::build, obstacles::build);
    let build = (
        land.chain(),
        tanks::build,
        boxes::build,
        props::build,
        flags::build,
        shots::build,
        particles::build,
        translucent::build,
    );
    let update = (
        sky::update,
        tanks::update,
        boxes::update,
        props::update,
        flags::update,
        shots::update,
        effects::emit,
        particles::update,
        translucent::update,
    );
    app.add_plugins(paint::plugin)
        .add_systems(Update, (build.chain().run_if(is_out_of_date), update.chain()).chain().in_set(FramePhase::Scene));
}

fn is_out_of_date(mut started: MessageReader<MatchStarted>, preset: Res<Preset>) -> bool {
    started.read().count() > 0 || preset.is_changed()
}

fn clear(
    mut commands: Commands,
    view: Res<View>,
    preset: Res<Preset>,
    old: Query<Entity, With<Scenery>>,
    mut paints: ResMut<Paints>,
    mut materials: ResMut<Assets<Paint>>,
) {
    for entity in &old {
        commands.entity(entity).despawn();
    }
    *paints = Paints::mix(&view.map.look, view.span(), *preset, &mut materials);
}
