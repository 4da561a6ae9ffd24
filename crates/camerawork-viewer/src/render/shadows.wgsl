// The sun's shadows.

struct Shadows {
    light_from_relative: array<mat4x4f, 4>,
    // In world units.
    texel_sizes: vec4f,
    tint: f32,
}

@group(0) @binding(3) var<uniform> shadows: Shadows;
@group(0) @binding(4) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(5) var shadow_sampler: sampler_comparison;

override SHADOWS: bool = false;

struct Sunshine {
    // How much of the sun reaches a surface.
    share: f32,
    tint: vec3f,
}

// Takes the finest map that holds the point, so it serves any view: a tile, or one in a mirror.
fn sunshine(position: vec3f, normal: vec3f) -> Sunshine {
    if !SHADOWS {
        return Sunshine(1.0, vec3f(1.0));
    }
    // The filter reaches two texels, over which a slanted surface would rise into its own light.
    let lift = normal * 2.0 * length(cross(normal, air.sun_direction)) + air.sun_direction * 0.5;
    let texel = 1.0 / f32(textureDimensions(shadow_maps).x);
    var layer = -1;
    var at = vec3f(0.0);
    for (var index = 3; index >= 0; index--) {
        let lifted = position + lift * shadows.texel_sizes[index];
        let place = (shadows.light_from_relative[index] * vec4f(lifted, 1.0)).xyz;
        if max(abs(place.x), abs(place.y)) < 1.0 - 3.0 * texel && place.z < 1.0 {
            layer = index;
            at = place;
        }
    }
    if layer < 0 {
        return Sunshine(1.0, vec3f(1.0));
    }
    var share = 0.0;
    for (var corner = 0; corner < 4; corner++) {
        let step = (vec2f(f32(corner % 2), f32(corner / 2)) - 0.5) * texel;
        let uv = at.xy * vec2f(0.5, -0.5) + 0.5 + step;
        share += 0.25 * textureSampleCompareLevel(shadow_maps, shadow_sampler, uv, layer, at.z);
    }
    // Red, green, blue and yellow.
    let hue = vec3<bool>(layer % 3 == 0, layer % 2 == 1, layer == 2);
    return Sunshine(share, select(vec3f(1.0 - 0.55 * shadows.tint), vec3f(1.0), hue));
}
