//! The 3D scene. Everything in it is made in code: flat-shaded triangles, coloured by vertex.

mod below;
mod boxes;
mod effects;
mod flags;
mod ground;
mod marks;
mod model;
mod paint;
mod particles;
mod props;
mod shots;
mod sky;
mod tank_model;
mod tanks;
mod tread;
mod veils;

use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;

pub use model::Model;
pub use paint::{Paint, Paints};

use super::FramePhase;
use super::settings::Preset;
use super::view::View;

pub fn plugin(app: &mut App) {
    let land = (clear, sky::build, below::build, ground::build, props::build);
    let build = (land.chain(), tanks::build, boxes::build, flags::build, shots::build, particles::build, veils::build);
    let update = (
        sky::update,
        tanks::update,
        boxes::update,
        flags::update,
        shots::update,
        effects::emit,
        particles::update,
        veils::update,
    );
    app.add_plugins(paint::plugin)
        .add_systems(Update, (build.chain().run_if(is_out_of_date), update.chain()).chain().in_set(FramePhase::Scene));
}

/// Marks all that is thrown away when another match starts.
#[derive(Component)]
pub struct Scenery;

/// What it takes to add a model to the scene.
#[derive(SystemParam)]
struct Workshop<'w, 's> {
    commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    paints: Res<'w, Paints>,
    preset: Res<'w, Preset>,
}

type Drawn = (Mesh3d, MeshMaterial3d<Paint>);

impl Workshop<'_, '_> {
    fn mesh(&mut self, model: Model) -> Mesh3d {
        Mesh3d(self.meshes.add(model.into_mesh()))
    }

    /// Shadows fall on it.
    fn solid(&mut self, model: Model) -> Drawn {
        (self.mesh(model), MeshMaterial3d(self.paints.solid.clone()))
    }

    /// None do.
    fn plain(&mut self, model: Model) -> Drawn {
        (self.mesh(model), MeshMaterial3d(self.paints.plain.clone()))
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.commands.spawn((Scenery, bundle)).id()
    }

    /// Adds a model that never moves.
    fn place(&mut self, model: Model) {
        let drawn = self.solid(model);
        self.spawn(drawn);
    }

    /// Adds one that is too far off or too small to have anything to do with shadows.
    fn decorate(&mut self, model: Model) {
        let drawn = self.plain(model);
        self.spawn((drawn, NotShadowCaster));
    }
}

fn is_out_of_date(view: Res<View>, preset: Res<Preset>, mut built: Local<u32>) -> bool {
    std::mem::replace(&mut *built, view.generation) != view.generation || preset.is_changed()
}

fn clear(
    mut commands: Commands,
    view: Res<View>,
    preset: Res<Preset>,
    old: Query<Entity, With<Scenery>>,
    mut paints: ResMut<Paints>,
    mut materials: ResMut<Assets<Paint>>,
) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    *paints = Paints::mix(&view.map.look, view.span(), *preset, &mut materials);
}

/// The square of the map that a point is in. Scenery is built by squares, so that what is out of sight is not drawn.
fn chunk(view: &View, point: Vec3) -> [i32; 2] {
    (point.xz() / (view.span() / 20.0).max(48.0)).floor().as_ivec2().to_array()
}

fn shown(visible: bool) -> Visibility {
    if visible { Visibility::Inherited } else { Visibility::Hidden }
}
