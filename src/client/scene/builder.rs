//! Adding models to the scene.

use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::prelude::*;

use super::{Model, Paint, Paints};
use crate::client::playback::View;
use crate::client::settings::Preset;

/// Marks all that is thrown away when another match starts.
#[derive(Component)]
pub struct Scenery;

/// What it takes to add a model to the scene.
#[derive(SystemParam)]
pub struct SceneBuilder<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub meshes: ResMut<'w, Assets<Mesh>>,
    pub paints: Res<'w, Paints>,
    pub preset: Res<'w, Preset>,
}

pub type Drawn = (Mesh3d, MeshMaterial3d<Paint>);

impl SceneBuilder<'_, '_> {
    /// Triangles of one face share their corners, which are then lit once.
    pub fn mesh(&mut self, model: Model) -> Mesh3d {
        let mut mesh = model.into_mesh();
        mesh.merge_duplicate_vertices().expect("a model's mesh has no indices");
        Mesh3d(self.meshes.add(mesh))
    }

    /// Shadows fall on it.
    pub fn solid(&mut self, model: Model) -> Drawn {
        (self.mesh(model), MeshMaterial3d(self.paints.solid.clone()))
    }

    /// None do.
    pub fn plain(&mut self, model: Model) -> Drawn {
        (self.mesh(model), MeshMaterial3d(self.paints.plain.clone()))
    }

    pub fn translucent(&mut self, model: Model) -> Drawn {
        (self.mesh(model), MeshMaterial3d(self.paints.translucent.clone()))
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.commands.spawn((Scenery, bundle)).id()
    }

    /// Adds a model that never moves.
    pub fn place(&mut self, model: Model) {
        let drawn = self.solid(model);
        self.spawn(drawn);
    }

    /// Adds one that is too far off or too small to have anything to do with shadows.
    pub fn decorate(&mut self, model: Model) {
        let drawn = self.plain(model);
        self.spawn((drawn, NotShadowCaster));
    }
}

/// The square of the map that a point is in. Scenery is built by squares, so that what is out of sight is not drawn.
pub fn chunk_of(view: &View, point: Vec3) -> [i32; 2] {
    (point.xz() / (view.span() / 20.0).max(48.0)).floor().as_ivec2().to_array()
}

pub fn shown(visible: bool) -> Visibility {
    if visible { Visibility::Inherited } else { Visibility::Hidden }
}
