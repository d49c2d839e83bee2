// Flat-shaded triangles, coloured by vertex. Light and haze are worked out at the corners, so a pixel
// costs one look at the shadow map at most. That is what keeps the game playable with no graphics card.

#import bevy_pbr::{mesh_functions, mesh_view_bindings::{view, lights}, shadows, shadow_sampling}

struct Light {
    sunward: vec4<f32>,
    sun: vec4<f32>,
    shade: vec4<f32>,
    haze: vec4<f32>,
    // Where the haze starts, and how much thicker it is with each metre.
    haze_range: vec4<f32>,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> light: Light;

struct Corner {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    // Alpha is how opaque a translucent surface is. For anything else, 0 glows and 1 is lit.
    @location(5) colour: vec4<f32>,
}

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    // The colour in the shade, and what the sun adds to it.
    @location(0) shaded: vec4<f32>,
#ifdef SHADOWED
    @location(1) sunlit: vec3<f32>,
    @location(2) place: vec4<f32>,
#endif
#ifdef CASCADED
    @location(3) normal: vec3<f32>,
#endif
}

@vertex
fn vertex(corner: Corner) -> Pixel {
    let to_world = mesh_functions::get_world_from_local(corner.instance);
    let world = to_world * vec4(corner.position, 1.0);
    let normal = normalize((to_world * vec4(corner.normal, 0.0)).xyz);
    // The air is thin above 120 metres, so the whole of a large map can be seen from there.
    let air = distance(world.xyz, view.world_position) / max(1.0, view.world_position.y / 120.0);
    let haze = sqrt(saturate((air - light.haze_range.x) * light.haze_range.y));
    var pixel: Pixel;
    pixel.clip = view.clip_from_world * world;
#ifdef TRANSLUCENT
    pixel.shaded = corner.colour;
#else
    // The shade is lighter from above and from the sun's side, so that shapes read in it too.
    let facing = dot(normal, light.sunward.xyz);
    let ambient = light.shade.rgb * (0.84 + 0.16 * normal.y + 0.14 * facing + 0.06 * normal.x);
    let shaded = mix(corner.colour.rgb * mix(vec3(1.0), ambient, corner.colour.a), light.haze.rgb, haze * haze);
    let sunlit = corner.colour.rgb * light.sun.rgb * max(facing, 0.0) * corner.colour.a * (1.0 - haze * haze);
#ifdef SHADOWED
    pixel.shaded = vec4(shaded, 1.0);
    pixel.sunlit = sunlit;
#ifdef CASCADED
    pixel.place = vec4(world.xyz, (view.view_from_world * world).z);
    pixel.normal = normal;
#else
    // Lifted by a texel or two, so that a face does not shade itself.
    pixel.place = vec4(world.xyz + normal * 0.2 + light.sunward.xyz * 0.12, 1.0);
#endif
#else
    pixel.shaded = vec4(shaded + sunlit, 1.0);
#endif
#endif
    return pixel;
}

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4<f32> {
#ifdef SHADOWED
#ifdef CASCADED
    let sun = shadows::fetch_directional_shadow(0u, vec4(pixel.place.xyz, 1.0), pixel.normal, pixel.place.w, pixel.clip.xy);
#else
    let place = lights.directional_lights[0].cascades[0].clip_from_world * pixel.place;
    let found = shadow_sampling::sample_shadow_map_hardware(place.xy * vec2(0.5, -0.5) + 0.5, place.z, 0);
    // Shadows fade out toward the rim of the map that holds them.
    let rim = max(max(abs(place.x), abs(place.y)), 1.0 - place.z * 4.0);
    let sun = max(found, saturate(rim * 10.0 - 9.0));
#endif
    return vec4(pixel.shaded.rgb + pixel.sunlit * sun, 1.0);
#else
    return pixel.shaded;
#endif
}
