//! The one material. Colours come from the meshes, so the whole scene shares four of it. All four
//! are on screen from the first frame, so no effect waits for a shader when it first appears.

use bevy::asset::uuid_handle;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError};
use bevy::shader::ShaderRef;

use crate::client::playback::palette::colour;
use crate::client::settings::Preset;
use crate::content::Look;

const SHADER: Handle<Shader> = uuid_handle!("6d1f0c52-7a43-4b8e-9f21-b7c3a5e04d19");

/// How bright level ground is in the shade, and in the sun.
const IN_SHADE: f32 = 0.54;
const IN_SUN: f32 = 1.0;

/// The haze stands further off on a larger map, up to one of this many metres.
const WIDEST_CLEAR: f32 = 700.0;

pub fn plugin(app: &mut App) {
    bevy::asset::load_internal_asset!(app, SHADER, "paint.wgsl", Shader::from_wgsl);
    app.add_plugins(MaterialPlugin::<Paint>::default()).init_resource::<Paints>();
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Finish)]
pub struct Paint {
    /// The fields of the shader's `Light`.
    #[uniform(0)]
    light: [Vec4; 5],
    finish: Finish,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Finish {
    Plain,
    Shadowed,
    Cascaded,
    Translucent,
}

impl From<&Paint> for Finish {
    fn from(paint: &Paint) -> Self {
        paint.finish
    }
}

#[derive(Resource, Default)]
pub struct Paints {
    /// For what shadows fall on, and for what they do not.
    pub solid: Handle<Paint>,
    pub plain: Handle<Paint>,
    /// No haze covers it.
    pub sky: Handle<Paint>,
    /// See-through, and unlit.
    pub translucent: Handle<Paint>,
}

impl Paints {
    /// For a map with this look, which is `span` metres across.
    pub fn mix(look: &Look, span: f32, preset: Preset, materials: &mut Assets<Paint>) -> Self {
        let linear = |rgb| colour(rgb).to_linear().to_vec4();
        let shade = linear(look.shade.unwrap_or(look.haze).0).lerp(Vec4::ONE, 0.25);
        let shade = shade / shade.truncate().max_element() * IN_SHADE;
        // However low or red the sun, level ground is about as bright.
        let brightness = |light: Vec4| LinearRgba::from_vec4(light).luminance().max(0.05);
        let sun = linear(look.sun.0).lerp(Vec4::ONE, 0.2);
        let sun = sun / brightness(sun) * (IN_SUN - brightness(shade)) / look.sunward().y.max(0.55);
        let span = span.min(WIDEST_CLEAR);
        let start = (60.0 + span / 3.0) * look.clarity;
        let end = (620.0 + span * 1.5) * look.clarity;
        let mut add = |finish, thickening: f32| {
            materials.add(Paint {
                light: [
                    look.sunward().extend(0.0),
                    sun,
                    shade,
                    linear(look.haze.0),
                    Vec4::new(start, thickening, 0.0, 0.0),
                ],
                finish,
            })
        };
        let solid = match preset {
            Preset::Low => Finish::Plain,
            Preset::Medium => Finish::Shadowed,
            Preset::High => Finish::Cascaded,
        };
        let thickening = 1.0 / (end - start);
        Self {
            solid: add(solid, thickening),
            plain: add(Finish::Plain, thickening),
            sky: add(Finish::Plain, 0.0),
            translucent: add(Finish::Translucent, 0.0),
        }
    }
}

impl Material for Paint {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        if self.finish == Finish::Translucent { AlphaMode::Blend } else { AlphaMode::Opaque }
    }

    fn specialize(
        _: &MaterialPipeline,
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let flags: &[&str] = match key.bind_group_data {
            Finish::Plain => &[],
            Finish::Shadowed => &["SHADOWED"],
            Finish::Cascaded => &["SHADOWED", "CASCADED"],
            Finish::Translucent => &["TRANSLUCENT"],
        };
        for stage in [&mut pipeline.vertex.shader_defs]
            .into_iter()
            .chain(pipeline.fragment.as_mut().map(|fragment| &mut fragment.shader_defs))
        {
            stage.extend(flags.iter().map(|&flag| flag.into()));
        }
        if key.bind_group_data == Finish::Translucent {
            pipeline.primitive.cull_mode = None;
        }
        Ok(())
    }
}
