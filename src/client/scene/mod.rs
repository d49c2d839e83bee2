//! The 3D scene. Everything in it is made in code: flat-shaded triangles, coloured by vertex.

mod boxes;
mod effects;
mod ground;
mod model;
mod particles;
mod props;
mod shots;
mod sky;
mod tank_model;
mod tanks;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::Stage;
use super::view::View;
use model::Model;

pub fn plugin(app: &mut App) {
    let build = (clear, sky::build, ground::build, props::build, tanks::build, boxes::build, shots::build, particles::build);
    let update = (tanks::update, boxes::update, shots::update, effects::emit, particles::update);
    app.init_resource::<Paints>().add_systems(Update, (build.chain().run_if(is_new_match), update.chain()).chain().in_set(Stage::Scene));
}

/// Marks all that is thrown away when another match starts.
#[derive(Component)]
struct Scenery;

/// The materials that models share. Their colours come from the mesh.
#[derive(Resource)]
struct Paints {
    lit: Handle<StandardMaterial>,
    glowing: Handle<StandardMaterial>,
}

impl FromWorld for Paints {
    fn from_world(world: &mut World) -> Self {
        let mut materials = world.resource_mut::<Assets<StandardMaterial>>();
        Self {
            lit: materials.add(StandardMaterial { perceptual_roughness: 1.0, reflectance: 0.0, ..default() }),
            glowing: materials.add(StandardMaterial { unlit: true, ..default() }),
        }
    }
}

/// What it takes to add a model to the scene.
#[derive(SystemParam)]
struct Workshop<'w, 's> {
    commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
    paints: Res<'w, Paints>,
}

type Drawn = (Mesh3d, MeshMaterial3d<StandardMaterial>);

impl Workshop<'_, '_> {
    fn lit(&mut self, model: Model) -> Drawn {
        (Mesh3d(self.meshes.add(model.into_mesh())), MeshMaterial3d(self.paints.lit.clone()))
    }

    fn glowing(&mut self, model: Model) -> Drawn {
        (Mesh3d(self.meshes.add(model.into_mesh())), MeshMaterial3d(self.paints.glowing.clone()))
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.commands.spawn((Scenery, bundle)).id()
    }

    /// Adds a model that never moves.
    fn place(&mut self, model: Model) {
        if !model.is_empty() {
            let drawn = self.lit(model);
            self.spawn(drawn);
        }
    }
}

fn is_new_match(view: Res<View>, mut built: Local<u32>) -> bool {
    std::mem::replace(&mut *built, view.generation) != view.generation
}

fn clear(mut commands: Commands, old: Query<Entity, With<Scenery>>) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
}

fn shown(visible: bool) -> Visibility {
    if visible { Visibility::Inherited } else { Visibility::Hidden }
}
