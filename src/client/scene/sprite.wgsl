// Particles: squares that face the camera, each with a soft or a hard shape in it. Colours are premultiplied, so one
// with little alpha adds its light to what is behind it.

#import bevy_pbr::mesh_view_bindings::view
#import bjs::shared_paint::{in_range, clouds}

struct Corner {
    // Of the particle's middle.
    @location(0) position: vec3<f32>,
    // How hard its edge is, the size of the hole in it, which is -20 for a flame, and a number of its own,
    // which is 0 for an even outline.
    @location(1) shape: vec3<f32>,
    // From -1 to 1 across the square.
    @location(2) across: vec2<f32>,
    // Its radius, and the angle that it is turned by.
    @location(3) pose: vec2<f32>,
    // From its middle to the end of its streak.
    @location(4) streak: vec4<f32>,
    @location(5) colour: vec4<f32>,
}

struct Pixel {
    @builtin(position) clip: vec4<f32>,
    @location(0) colour: vec4<f32>,
    @location(1) across: vec2<f32>,
    @location(2) @interpolate(flat) shape: vec3<f32>,
}

@vertex
fn vertex(corner: Corner) -> Pixel {
    let middle = (view.view_from_world * vec4(corner.position, 1.0)).xyz;
    let streak = (view.view_from_world * vec4(corner.streak.xyz, 0.0)).xy;
    let radius = corner.pose.x;
    var along = vec2(cos(corner.pose.y), sin(corner.pose.y));
    if dot(streak, streak) > 0.0001 {
        along = normalize(streak);
    }
    let offset = along * corner.across.x * (radius + length(streak)) + vec2(-along.y, along.x) * corner.across.y * radius;
    // It is drawn nearer than it is, at the same size on screen, so that the ground does not cut a line across it.
    let nearer = max(0.5, 1.0 - radius * 0.8 / length(middle));
    var pixel: Pixel;
    pixel.clip = view.clip_from_view * vec4((middle + vec3(offset, 0.0)) * nearer, 1.0);
    // A puff is lighter on top.
    let light = select(1.0, 1.0 + 0.3 * offset.y / radius, corner.shape.z > 0.0);
    pixel.colour = vec4(in_range(corner.colour.rgb * light) * corner.streak.w, corner.colour.a * corner.streak.w);
    pixel.across = corner.across;
    pixel.shape = corner.shape;
    return pixel;
}

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4<f32> {
    let squared = dot(pixel.across, pixel.across);
    var inside = 1.0 - squared;
    var colour = pixel.colour;
#ifdef HIGH
    if pixel.shape.z > 0.0 {
        let billow = clouds(pixel.across * 1.7 + pixel.shape.z);
        inside = inside * 1.15 - (1.0 - billow) * (0.25 + squared * 0.7);
        colour = vec4(colour.rgb * (0.65 + 0.7 * billow), colour.a);
    }
#else
    // Two zigzags that cross, which cost far less than clouds do.
    let zigzag = abs(fract(vec2(dot(pixel.across, vec2(0.9, 0.3)), dot(pixel.across, vec2(-0.4, 0.8))) + pixel.shape.z) - 0.5);
    inside -= (zigzag.x + zigzag.y) * (0.12 + squared * 0.7) * sign(pixel.shape.z);
#endif
    if pixel.shape.y < -10.0 {
        let heat = saturate(inside * 1.2);
        colour *= vec4(0.55 + 0.45 * heat, 0.15 + heat * heat, heat * heat, 1.0);
    }
    let body = saturate(min(inside, squared - pixel.shape.y) * pixel.shape.x);
    return colour * body * body;
}
