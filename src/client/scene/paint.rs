//! The one material. Colours come from the meshes, so the whole scene shares a few of it. Each is on screen from the
//! first frame, so no effect waits for a shader when it first appears.

use bevy::asset::{load_internal_asset, uuid_handle};
use bevy::ecs::system::SystemParamItem;
use bevy::ecs::system::lifetimeless::SRes;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::binding_types::uniform_buffer_sized;
use bevy::render::render_resource::{
    AsBindGroup, AsBindGroupError, BindGroupLayout, BindGroupLayoutEntry, BindingResources, BufferInitDescriptor,
    BufferUsages, OwnedBindingResource, RenderPipelineDescriptor, ShaderStages, SpecializedMeshPipelineError,
    UnpreparedBindGroup,
};
use bevy::render::renderer::RenderDevice;
use bevy::render::storage::{GpuShaderBuffer, ShaderBuffer};
use bevy::shader::ShaderRef;

use crate::client::playback::palette::colour;
use crate::client::settings::Preset;
use crate::content::Look;

const SHADER: Handle<Shader> = uuid_handle!("6d1f0c52-7a43-4b8e-9f21-b7c3a5e04d19");
const SPRITE_SHADER: Handle<Shader> = uuid_handle!("0b6f5f0e-52c1-4f0b-8a55-3c1d7e9a4b21");
const SHARED: Handle<Shader> = uuid_handle!("c3a9e7d4-18b6-4c72-b0f3-6e2d5a8c9f47");
const SURFACES: Handle<Shader> = uuid_handle!("7e41b2c9-9d30-4a6e-a7c8-f15b3d062e83");

/// How bright level ground is in the shade, and in the sun.
const IN_SHADE: f32 = 0.54;
const IN_SUN: f32 = 1.0;

/// The haze stands further off on a larger map, up to one of this many metres.
const WIDEST_CLEAR: f32 = 700.0;

/// What is see-through is drawn in the order of its finishes, which are set this many metres apart for that.
const LAYER_GAP: f32 = 100_000.0;

pub fn plugin(app: &mut App) {
    load_internal_asset!(app, SHARED, "shared_paint.wgsl", Shader::from_wgsl);
    load_internal_asset!(app, SURFACES, "surfaces.wgsl", Shader::from_wgsl);
    load_internal_asset!(app, SHADER, "paint.wgsl", Shader::from_wgsl);
    load_internal_asset!(app, SPRITE_SHADER, "sprite.wgsl", Shader::from_wgsl);
    app.add_plugins(MaterialPlugin::<Paint>::default()).init_resource::<Paints>();
}

#[derive(Asset, TypePath, Clone)]
pub struct Paint {
    /// The fields of the shader's `Light`.
    light: [Vec4; 6],
    live: Handle<ShaderBuffer>,
    variant: Variant,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Finish {
    Plain,
    Sky,
    Solid,
    Liquid,
    Translucent,
    Ghost,
    Sprite,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    finish: Finish,
    preset: Preset,
}

/// The derived one would bind `live` as storage, which drawing in software reads many times more slowly than a uniform.
impl AsBindGroup for Paint {
    type Data = Variant;
    type Param = SRes<RenderAssets<GpuShaderBuffer>>;

    fn label() -> &'static str {
        "paint"
    }

    fn bind_group_data(&self) -> Variant {
        self.variant
    }

    fn unprepared_bind_group(
        &self,
        _: &BindGroupLayout,
        device: &RenderDevice,
        buffers: &mut SystemParamItem<Self::Param>,
        _: bool,
    ) -> Result<UnpreparedBindGroup, AsBindGroupError> {
        let live = buffers.get(&self.live).ok_or(AsBindGroupError::RetryNextUpdate)?.buffer.clone();
        let light = device.create_buffer_with_data(&BufferInitDescriptor {
            label: None,
            contents: &bytes(&self.light),
            usage: BufferUsages::UNIFORM,
        });
        let bindings = (0..).zip([light, live].map(OwnedBindingResource::Buffer)).collect();
        Ok(UnpreparedBindGroup { bindings: BindingResources(bindings) })
    }

    fn bind_group_layout_entries(_: &RenderDevice, _: bool) -> Vec<BindGroupLayoutEntry> {
        [0, 1].map(|binding| uniform_buffer_sized(false, None).build(binding, ShaderStages::VERTEX_FRAGMENT)).to_vec()
    }
}

#[derive(Resource, Default)]
pub struct Paints {
    /// For what shadows and firelight fall on, and for what they do not.
    pub solid: Handle<Paint>,
    pub plain: Handle<Paint>,
    /// No haze covers it.
    pub sky: Handle<Paint>,
    pub liquid: Handle<Paint>,
    /// See-through, and unlit.
    pub translucent: Handle<Paint>,
    /// For what is solid, while it is in the camera's way or cloaked.
    pub ghost: Handle<Paint>,
    pub sprite: Handle<Paint>,
}

/// As a shader reads them.
pub fn bytes(values: &[Vec4]) -> Vec<u8> {
    values.iter().flat_map(Vec4::to_array).flat_map(f32::to_ne_bytes).collect()
}

impl Paints {
    /// For a map with this look, which is `span` metres across.
    pub fn mix(look: &Look, span: f32, preset: Preset, live: &Handle<ShaderBuffer>, all: &mut Assets<Paint>) -> Self {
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
            let haze_range = Vec4::new(start, thickening, 0.0, 0.0);
            let light = [look.sunward().extend(0.0), sun, shade, linear(look.haze.0), haze_range, linear(look.sky.0)];
            all.add(Paint { light, live: live.clone(), variant: Variant { finish, preset } })
        };
        let thickening = 1.0 / (end - start);
        Self {
            solid: add(Finish::Solid, thickening),
            plain: add(Finish::Plain, thickening),
            sky: add(Finish::Sky, 0.0),
            liquid: add(Finish::Liquid, thickening),
            translucent: add(Finish::Translucent, 0.0),
            ghost: add(Finish::Ghost, thickening),
            sprite: add(Finish::Sprite, 0.0),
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
        match self.variant.finish {
            Finish::Plain | Finish::Solid => AlphaMode::Opaque,
            // Nothing is masked. That has them drawn after the land, and so only where it leaves them showing.
            Finish::Sky | Finish::Liquid => AlphaMode::Mask(0.0),
            Finish::Translucent | Finish::Ghost => AlphaMode::Blend,
            Finish::Sprite => AlphaMode::Premultiplied,
        }
    }

    fn depth_bias(&self) -> f32 {
        match self.variant.finish {
            Finish::Sprite => LAYER_GAP,
            Finish::Ghost => 2.0 * LAYER_GAP,
            _ => 0.0,
        }
    }

    fn specialize(
        _: &MaterialPipeline,
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let Variant { finish, preset } = key.bind_group_data;
        // Shadows are cast by the engine's own shader.
        let Some(fragment) = pipeline.fragment.as_mut().filter(|fragment| fragment.shader == SHADER) else {
            return Ok(());
        };
        let flags = [
            ("HIGH", preset == Preset::High),
            ("FIRELIT", finish == Finish::Solid),
            ("SHADOWED", finish == Finish::Solid && preset != Preset::Low),
            ("LIQUID", finish == Finish::Liquid),
            ("TRANSLUCENT", finish == Finish::Translucent),
            ("GHOST", finish == Finish::Ghost),
        ];
        for (flag, _) in flags.into_iter().filter(|&(_, is_set)| is_set) {
            pipeline.vertex.shader_defs.push(flag.into());
            fragment.shader_defs.push(flag.into());
        }
        if finish == Finish::Sprite {
            pipeline.vertex.shader = SPRITE_SHADER;
            fragment.shader = SPRITE_SHADER;
        }
        if matches!(finish, Finish::Translucent | Finish::Sprite) {
            pipeline.primitive.cull_mode = None;
        }
        Ok(())
    }
}
