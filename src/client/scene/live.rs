//! What the shaders are told anew in each frame: the time, the fires that light the scene, and what is fading.
//!
//! It is a buffer of its own, because a change to a material has the engine look again at all that is painted with it.

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::BufferUsages;
use bevy::render::storage::ShaderBuffer;

use super::fading::{Fading, MOST_FADING};
use super::firelight::{Fires, MOST_FIRES};
use super::paint::bytes;
use crate::client::camera::CameraPoses;
use crate::client::playback::View;
use crate::client::settings::{Preset, Settings};

/// The shader's `Live`, in `Vec4`s: the time, the counts, the fires and what is fading.
const FIRST_FIRE: usize = 2;
const FIRST_FADING: usize = FIRST_FIRE + 2 * MOST_FIRES;
const LENGTH: usize = FIRST_FADING + MOST_FADING;

#[derive(Resource)]
pub struct Live(pub Handle<ShaderBuffer>);

impl FromWorld for Live {
    fn from_world(world: &mut World) -> Self {
        let mut buffer = ShaderBuffer::new(&bytes(&[Vec4::ZERO; LENGTH]), RenderAssetUsages::default());
        // The engine then writes into the same buffer each time, which the materials hold on to.
        buffer.buffer_description.usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        Self(world.add_asset(buffer))
    }
}

#[expect(clippy::too_many_arguments, reason = "a system's arguments are what it reads and writes")]
pub fn update(
    view: Res<View>,
    live: Res<Live>,
    fires: Res<Fires>,
    fading: Res<Fading>,
    cameras: Res<CameraPoses>,
    preset: Res<Preset>,
    settings: Res<Settings>,
    mut buffers: ResMut<Assets<ShaderBuffer>>,
) {
    let mut values = [Vec4::ZERO; LENGTH];
    let lights = fires.brightest(&cameras, *preset, settings.reduce_flashing);
    values[0] = Vec4::new(view.clock, f32::from(!settings.reduce_flashing), 0.0, 0.0);
    values[1] = Vec4::new(lights.len() as f32, fading.obstacles.len() as f32, 0.0, 0.0);
    for (index, light) in lights.iter().enumerate() {
        values[FIRST_FIRE + 2 * index] = light.at.extend(light.reach);
        values[FIRST_FIRE + 2 * index + 1] = light.colour.extend(0.0);
    }
    for (slot, &(obstacle, fade)) in values[FIRST_FADING..].iter_mut().zip(&fading.obstacles) {
        *slot = Vec4::new(obstacle as f32 + 1.0, fade, 0.0, 0.0);
    }
    if let Some(mut buffer) = buffers.get_mut(&live.0) {
        buffer.data = Some(bytes(&values));
    }
}
