// Water, lava, surf, the storm and the cloak: for each pixel at High, and roughly, for each corner, below that.

#define_import_path bjs::surfaces

#import bevy_pbr::mesh_view_bindings::view
#import bjs::shared_paint::{light, live, noise, clouds}

// The numbers of `Texture`, in `model.rs`. No mesh has the last.
const STORM: f32 = 1.0;
const SURF: f32 = 2.0;
const LAVA: f32 = 3.0;
const CLOAK: f32 = 4.0;

fn is(texture: f32, wanted: f32) -> bool {
    return abs(texture - wanted) < 0.5;
}

// What a liquid's colour is multiplied by.
fn swell(at: vec2<f32>) -> f32 {
    let time = live.time.x;
    return 1.0 + 0.09 * sin(at.x * 0.21 + at.y * 0.13 + time * 1.3) + 0.06 * sin(at.y * 0.29 - time * 0.9);
}

// What a translucent corner's alpha is multiplied by.
fn rough_texture(texture: f32, world: vec3<f32>) -> f32 {
    let wave = sin(world.x * 0.31 + world.z * 0.23 + world.y * 0.2 - live.time.x * select(1.4, 3.0, is(texture, STORM)));
    return select(0.7 + 0.3 * wave, 1.0, texture == 0.0);
}

fn fine_texture(colour: vec4<f32>, texture: f32, world: vec3<f32>) -> vec4<f32> {
    let time = live.time.x;
    if is(texture, STORM) {
        // Two layers of cloud blow past each other, and now and then lightning shows inside them.
        let along = (world.x + world.z * 0.8) * 0.06;
        let across = (world.z - world.x * 0.8) * 0.06;
        let cloud = clouds(vec2(along + time * 0.7, world.y * 0.14 - time * 0.25)) * 0.5
            + clouds(vec2(across - time * 0.55, world.y * 0.11 + 9.0)) * 0.5;
        let glow = smoothstep(0.72, 0.95, noise(vec2(along + across, time * 2.2))) * live.time.y;
        let tint = colour.rgb * (mix(1.15, 0.12, smoothstep(0.36, 0.62, cloud)) + glow * 2.2);
        return vec4(tint, saturate(colour.a * (0.25 + 1.5 * cloud)));
    }
    if is(texture, SURF) {
        // Lines of foam run in toward the rock.
        let froth = clouds(world.xz * 0.7 + time * 0.25);
        let wave = 0.5 + 0.5 * sin(colour.a * 13.0 - time * 1.9 + froth * 5.0);
        return vec4(colour.rgb, smoothstep(0.3, 0.5, colour.a * (0.35 + 0.5 * wave + 0.5 * froth)) * 0.85);
    }
    if is(texture, CLOAK) {
        let line = smoothstep(0.75, 1.0, sin(world.y * 16.0 - time * 7.0));
        return vec4(colour.rgb * (1.0 + line * 1.5), colour.a * (0.6 + 0.9 * line));
    }
    return colour;
}

fn wave_height(at: vec2<f32>) -> f32 {
    let time = live.time.x;
    let long = noise(at * vec2(0.11, 0.2) + vec2(time * 0.12, time * 0.3));
    let short = noise(mat2x2(0.4, 0.3, -0.3, 0.4) * at - vec2(time * 0.5, time * 0.2) + long * 1.5);
    return long * 1.1 + short * 0.4 + noise(at * 1.3 + time * 0.7) * 0.09;
}

fn water(own: vec3<f32>, world: vec3<f32>) -> vec3<f32> {
    let toward_eye = normalize(view.world_position - world);
    let detail = saturate(1.2 - distance(view.world_position, world) / 420.0);
    let height = wave_height(world.xz);
    let slope = vec2(wave_height(world.xz + vec2(0.2, 0.0)), wave_height(world.xz + vec2(0.0, 0.2))) - height;
    let normal = normalize(vec3(-slope.x * 5.0 * detail, 1.0, -slope.y * 5.0 * detail));
    let mirrored = reflect(-toward_eye, normal);
    let sky = mix(light.haze.rgb, light.sky.rgb, saturate(mirrored.y * 2.5 + 0.25));
    let mirror = pow(1.0 - saturate(dot(normal, toward_eye)), 5.0) * 0.6;
    let body = own * mix(0.9, 0.55 + 0.5 * height + 0.8 * dot(normal.xz, light.sunward.xz), detail);
    let glint = pow(saturate(dot(mirrored, light.sunward.xyz)), 220.0) * 6.0;
    let crest = smoothstep(1.27, 1.36, height) * detail * 0.7;
    return mix(mix(body, sky, mirror), vec3(0.95), crest) + light.sun.rgb * glint;
}

// Plates of dark crust drift on it, and it glows through the cracks between them.
fn lava(own: vec3<f32>, world: vec3<f32>) -> vec3<f32> {
    let time = live.time.x;
    let detail = saturate(1.3 - distance(view.world_position, world) / 320.0);
    let stirred = vec2(noise(world.xz * 0.05 + time * 0.06), noise(world.zx * 0.05 - time * 0.05)) * 2.2;
    let flow = clouds(world.xz * 0.13 + stirred + vec2(time * 0.05, 0.0));
    let crack = 1.0 - smoothstep(0.0, 0.2, abs(flow - 0.5));
    let pool = smoothstep(0.35, 0.8, noise(world.xz * 0.035 - time * 0.03));
    let heat = mix(0.55, saturate(crack * crack * 0.9 + pool * 0.45), detail);
    let crust = own * own * 0.1 + 0.02;
    let molten = own * 1.5 + vec3(1.0, 0.6, 0.08) * smoothstep(0.7, 1.0, heat) * 1.2;
    return mix(crust, molten, smoothstep(0.05, 0.75, heat));
}

fn liquid(own: vec4<f32>, world: vec3<f32>) -> vec3<f32> {
    if is(own.a, LAVA) {
        return lava(own.rgb, world);
    }
    return water(own.rgb, world);
}
