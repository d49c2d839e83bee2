//! The 3D scene. Everything in it is made in code: flat-shaded triangles, coloured by vertex, and sprites.

mod below;
mod boxes;
mod builder;
mod decals;
mod effects;
mod fading;
mod fence;
mod firelight;
mod flags;
mod ground;
mod house;
mod live;
mod marks;
mod model;
mod obstacles;
mod paint;
mod painted_shade;
mod particles;
mod props;
mod shots;
mod sky;
mod sprites;
mod stand;
mod storm;
mod tank_model;
mod tanks;
mod trails;
mod translucent;
mod tread;
mod turrets;

use bevy::prelude::*;

pub use builder::Scenery;
pub use model::Model;
pub use paint::{Paint, Paints};

use super::playback::View;
use super::settings::Preset;
use super::state::{FramePhase, MatchStarted, Repainted};

pub fn plugin(app: &mut App) {
    let land = (clear, sky::build, below::build, ground::build, obstacles::build);
    let build = (
        land.chain(),
        tanks::build,
        boxes::build,
        props::build,
        flags::build,
        shots::build,
        sprites::build,
        turrets::build,
        translucent::build,
    );
    let update = (
        sky::update,
        fading::update,
        tanks::update,
        tanks::tint,
        boxes::update,
        props::update,
        flags::update,
        shots::update,
        effects::show_events,
        trails::leave,
        turrets::update,
        stand::update,
        sprites::update,
        translucent::update,
        live::update,
    );
    app.add_plugins(paint::plugin)
        .init_resource::<live::Live>()
        .add_systems(Update, (build.chain().run_if(is_out_of_date), update.chain()).chain().in_set(FramePhase::Scene));
}

fn is_out_of_date(
    mut started: MessageReader<MatchStarted>,
    mut repainted: MessageReader<Repainted>,
    preset: Res<Preset>,
) -> bool {
    started.read().count() + repainted.read().count() > 0 || preset.is_changed()
}

fn clear(
    mut commands: Commands,
    view: Res<View>,
    preset: Res<Preset>,
    live: Res<live::Live>,
    old: Query<Entity, With<Scenery>>,
    mut paints: ResMut<Paints>,
    mut materials: ResMut<Assets<Paint>>,
) {
    for entity in &old {
        commands.entity(entity).despawn();
    }
    *paints = Paints::mix(&view.map.look, view.span(), *preset, &live.0, &mut materials);
}
