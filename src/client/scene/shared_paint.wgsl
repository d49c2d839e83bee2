// What every shader of the paint is given, and what they all work out from it.

#define_import_path bjs::shared_paint

#import bevy_pbr::mesh_view_bindings::view

struct Light {
    sunward: vec4<f32>,
    sun: vec4<f32>,
    shade: vec4<f32>,
    haze: vec4<f32>,
    // Where the haze starts, and how much thicker it is with each metre.
    haze_range: vec4<f32>,
    sky: vec4<f32>,
}

// What changes from frame to frame. `live.rs` fills it.
struct Live {
    // Seconds, and 1 unless flashing is reduced.
    time: vec4<f32>,
    // Of the fires, and of the obstacles that are fading.
    counts: vec4<f32>,
    // For each fire, its place and its reach, and then its colour.
    fires: array<vec4<f32>, 16>,
    // An obstacle's number, and how far it has faded.
    faded: array<vec4<f32>, 16>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> light: Light;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var<uniform> live: Live;

// How much of a colour the haze takes the place of.
fn haze_at(world: vec3<f32>) -> f32 {
    // The air is thin above 120 metres, so the whole of a large map can be seen from there.
    let air = distance(world, view.world_position) / max(1.0, view.world_position.y / 120.0);
    return saturate((air - light.haze_range.x) * light.haze_range.y);
}

// Only High can show what is brighter than white. Elsewhere that keeps its hue.
fn in_range(colour: vec3<f32>) -> vec3<f32> {
#ifdef HIGH
    return colour;
#else
    return colour / max(1.0, max(colour.r, max(colour.g, colour.b)));
#endif
}

fn light_of_fire(index: u32, world: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    let fire = live.fires[index * 2u];
    let toward = fire.xyz - world;
    let squared = dot(toward, toward) + 0.01;
    let near = saturate(1.0 - squared / max(fire.w * fire.w, 0.01));
    let facing = 0.35 + 0.65 * saturate(dot(normal, toward) * inverseSqrt(squared) * 2.0);
    return live.fires[index * 2u + 1u].rgb * near * near * near * facing;
}

// What the fires add to a surface. Its own colour counts for only a part, so that green grass too looks lit by fire.
fn firelight(own: vec3<f32>, world: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
#ifdef HIGH
    var sum = vec3(0.0);
    for (var index = 0u; index < u32(live.counts.x); index++) {
        sum += light_of_fire(index, world, normal);
    }
#else
    // Drawing in software reads a fixed place in a buffer far faster than one that a loop counts to.
    var sum = light_of_fire(0u, world, normal) + light_of_fire(1u, world, normal);
#ifdef SHADOWED
    sum += light_of_fire(2u, world, normal);
#endif
#endif
    return sum / (1.0 + sum.r * 0.45) * (dot(own, vec3(0.25)) + own * 0.25 + 0.08);
}

fn hash(cell: vec2<f32>) -> f32 {
    var mixed = bitcast<vec2<u32>>(vec2<i32>(cell)) * vec2(1597334673u, 3812015801u);
    return f32(((mixed.x ^ mixed.y) * 1597334673u) >> 8u) / 16777216.0;
}

// From 0 to 1, and smooth over about one unit.
fn noise(at: vec2<f32>) -> f32 {
    let cell = floor(at);
    let share = smoothstep(vec2(0.0), vec2(1.0), at - cell);
    let near = mix(hash(cell), hash(cell + vec2(1.0, 0.0)), share.x);
    let far = mix(hash(cell + vec2(0.0, 1.0)), hash(cell + vec2(1.0, 1.0)), share.x);
    return mix(near, far, share.y);
}

// The same, with finer detail on it.
fn clouds(at: vec2<f32>) -> f32 {
    let turned = mat2x2(1.6, 1.2, -1.2, 1.6) * at;
    return noise(at) * 0.55 + noise(turned + 7.0) * 0.3 + noise(at.yx * 4.3) * 0.15;
}
