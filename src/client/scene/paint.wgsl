// Flat-shaded triangles, coloured by vertex. Below High, light and haze are worked out at the corners, so a pixel
// costs one look at the shadow map at most. That is what keeps the game playable with no graphics card.

#import bevy_pbr::{mesh_functions, mesh_view_bindings::{view, lights}, shadows, shadow_sampling}
#import bjs::shared_paint::{light, live, haze_at, in_range, firelight}
#import bjs::surfaces

struct Corner {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    // The number of the obstacle that it is of, from 1, and its `Texture`.
    @location(2) marks: vec2<f32>,
    // Alpha is how opaque a translucent surface is. For anything else, 0 glows and 1 is lit.
    @location(5) colour: vec4<f32>,
}

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    // The colour in the shade, and what the sun adds to it.
    @location(0) shaded: vec4<f32>,
#ifdef SHADOWED
    @location(1) sunlit: vec3<f32>,
#ifndef HIGH
    @location(2) place: vec4<f32>,
#endif
#endif
#ifdef HIGH
    @location(3) world: vec4<f32>,
    @location(4) normal: vec4<f32>,
    // Its own colour and, in alpha, its texture.
    @location(5) own: vec4<f32>,
#endif
}

// The low byte of a mesh's tag is how white a hit has turned it, and this bit is a cloak.
const CLOAKED: u32 = 256u;

// How opaque something is that stands in the camera's way.
const FADED: f32 = 0.2;

// What is see-through is drawn this many metres nearer than it is, so that uneven ground does not cut into it.
const LIFT: f32 = 0.16;

// How far the obstacle with this number has faded, from 0 to 1.
fn fade_of(obstacle: f32) -> f32 {
    var fade = 0.0;
    for (var index = 0u; index < u32(live.counts.y); index++) {
        fade = select(fade, live.faded[index].y, live.faded[index].x == obstacle);
    }
    return fade;
}

@vertex
fn vertex(corner: Corner) -> Pixel {
    let to_world = mesh_functions::get_world_from_local(corner.instance);
    let world = to_world * vec4(corner.position, 1.0);
    let normal = normalize((to_world * vec4(corner.normal, 0.0)).xyz);
    let haze = haze_at(world.xyz);
    var pixel: Pixel;
#ifdef HIGH
    pixel.world = vec4(world.xyz, (view.view_from_world * world).z);
    pixel.normal = vec4(normal, haze);
    pixel.own = vec4(corner.colour.rgb, corner.marks.y);
#endif

#ifdef TRANSLUCENT
    pixel.clip = view.clip_from_world * vec4(world.xyz + normalize(view.world_position - world.xyz) * LIFT, 1.0);
    pixel.shaded = vec4(in_range(corner.colour.rgb), corner.colour.a);
#ifndef HIGH
    pixel.shaded.a *= surfaces::rough_texture(corner.marks.y, world.xyz);
#endif
#else
    pixel.clip = view.clip_from_world * world;
    let tag = mesh_functions::get_tag(corner.instance);
    let flash = f32(tag & 255u) / 255.0;
    var own = in_range(mix(corner.colour.rgb, vec3(1.7, 1.5, 1.3), flash));
    let lit = corner.colour.a * (1.0 - flash);
#ifdef LIQUID
    own *= surfaces::swell(world.xz);
#endif
    // The shade is lighter from above and from the sun's side, so that shapes read in it too.
    let facing = dot(normal, light.sunward.xyz);
    let ambient = light.shade.rgb * (0.84 + 0.16 * normal.y + 0.14 * facing + 0.06 * normal.x);
    var shaded = own * mix(vec3(1.0), ambient, lit);
#ifdef FIRELIT
#ifndef HIGH
    shaded += firelight(own, world.xyz, normal) * lit;
#endif
#endif
    shaded = mix(shaded, light.haze.rgb, haze);
    let sunlit = own * light.sun.rgb * max(facing, 0.0) * lit * (1.0 - haze);

    // An obstacle that is fading is left out of its solid mesh, and is all that shows of that mesh's ghost.
#ifdef GHOST
    var fade = 1.0;
    if corner.marks.x > 0.0 {
        fade = fade_of(corner.marks.x);
    }
    if fade == 0.0 {
        pixel.clip = vec4(0.0);
    }
    pixel.shaded = vec4(shaded + sunlit, mix(0.9, FADED, fade));
    if (tag & CLOAKED) != 0u {
        let rim = 1.0 - abs(dot(normal, normalize(view.world_position - world.xyz)));
        let shimmer = 0.5 + 0.5 * sin(world.y * 3.0 + corner.position.z * 1.5 - live.time.x * 5.0);
        pixel.shaded = vec4(in_range(vec3(0.45, 0.95, 1.5)), 0.04 + 0.4 * rim * rim + 0.14 * shimmer);
#ifdef HIGH
        pixel.own.a = surfaces::CLOAK;
#endif
    }
#else
#ifdef FIRELIT
    if corner.marks.x > 0.0 && fade_of(corner.marks.x) > 0.0 {
        pixel.clip = vec4(0.0);
    }
#endif
#ifdef SHADOWED
    pixel.shaded = vec4(shaded, 1.0);
    pixel.sunlit = sunlit;
#ifndef HIGH
    // Lifted by a texel or two, so that a face does not shade itself.
    pixel.place = vec4(world.xyz + normal * 0.2 + light.sunward.xyz * 0.12, 1.0);
#endif
#else
    pixel.shaded = vec4(shaded + sunlit, 1.0);
#endif
#endif
#endif
    return pixel;
}

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4<f32> {
    var colour = pixel.shaded;
#ifdef HIGH
#ifdef SHADOWED
    let place = vec4(pixel.world.xyz, 1.0);
    let sun = shadows::fetch_directional_shadow(0u, place, pixel.normal.xyz, pixel.world.w, pixel.clip.xy);
    colour += vec4(pixel.sunlit * sun + firelight(pixel.own.rgb, pixel.world.xyz, pixel.normal.xyz), 0.0);
#else
#ifdef LIQUID
    colour = vec4(mix(surfaces::liquid(pixel.own, pixel.world.xyz), light.haze.rgb, pixel.normal.w), 1.0);
#else
    colour = surfaces::fine_texture(colour, pixel.own.a, pixel.world.xyz);
#endif
#endif
#else
#ifdef SHADOWED
    let place = lights.directional_lights[0].cascades[0].clip_from_world * pixel.place;
    let found = shadow_sampling::sample_shadow_map_hardware(place.xy * vec2(0.5, -0.5) + 0.5, place.z, 0);
    // Shadows fade out toward the rim of the map that holds them.
    let rim = max(max(abs(place.x), abs(place.y)), 1.0 - place.z * 4.0);
    colour += vec4(pixel.sunlit * max(found, saturate(rim * 10.0 - 9.0)), 0.0);
#endif
#endif
    return colour;
}
