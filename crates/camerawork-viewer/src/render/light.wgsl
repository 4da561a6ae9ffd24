// Sun, sky and haze.

struct Atmosphere {
    up: vec3f,
    haze: f32,
    sun_direction: vec3f,
    sun_glow: f32,
    sunlight: vec3f,
    clouds: f32,
    skylight: vec3f,
    backlight: f32,
    groundlight: vec3f,
    exposure: f32,
    zenith: vec3f,
    gradient: f32,
    horizon: vec3f,
    sheen: f32,
}

@group(0) @binding(1) var<uniform> air: Atmosphere;

// The colour of the clear sky in a direction, which is also that of the haze.
fn sky(direction: vec3f) -> vec3f {
    let height = max(dot(direction, air.up), 0.0);
    let sunward = 0.5 + 0.5 * dot(direction, air.sun_direction);
    let squared = sunward * sunward;
    let glow = air.sunlight * air.sun_glow * 0.2 * squared * squared;
    return mix(air.zenith, air.horizon + glow, exp2(-air.gradient * height));
}

fn hash(cell: vec2f) -> f32 {
    let bits = bitcast<vec2u>(vec2i(cell)) * vec2u(0x9e3779b1u, 0x85ebca6bu);
    let mixed = bits.x ^ bits.y;
    return f32(((mixed ^ (mixed >> 15u)) * 0xc2b2ae35u) >> 8u) / 16777216.0;
}

fn noise(at: vec2f) -> f32 {
    let cell = floor(at);
    let t = smoothstep(vec2f(0.0), vec2f(1.0), at - cell);
    let low = mix(hash(cell), hash(cell + vec2f(1.0, 0.0)), t.x);
    let high = mix(hash(cell + vec2f(0.0, 1.0)), hash(cell + 1.0), t.x);
    return mix(low, high, t.y);
}

// The sky with its clouds and the sun's disc.
fn backdrop(direction: vec3f) -> vec3f {
    var color = sky(direction);
    let height = dot(direction, air.up);
    if air.clouds > 0.0 && height > 0.0 {
        let at = direction.xz / (height + 0.16) * vec2f(1.1, 2.0) + 3.0;
        let density = 0.52 * noise(at) + 0.27 * noise(at * 2.3) + 0.14 * noise(at * 5.1)
            + 0.07 * noise(at * 11.7);
        let edge = 0.8 - 0.6 * air.clouds;
        let cover = smoothstep(edge, edge + 0.25, density) * smoothstep(0.02, 0.2, height);
        color = mix(color, air.horizon * 0.75 + air.sunlight * 0.25, cover * 0.9);
    }
    let from_sun = distance(direction, air.sun_direction);
    let disc = 1.0 - smoothstep(0.018, 0.022, from_sun) + 0.5 * exp2(-12.0 * from_sun);
    return color + air.sunlight * air.sun_glow * disc;
}

// Rolls bright values off towards white, and leaves the rest alone.
fn shoulder(color: vec3f) -> vec3f {
    let knee = 0.7;
    let over = max(color - knee, vec3f(0.0));
    return min(color, vec3f(knee)) + (1.0 - knee) * over / (over + 1.0 - knee);
}

// The colour of a matt surface. `position` is measured from the eye.
fn shade(albedo: vec3f, normal: vec3f, position: vec3f) -> vec3f {
    let facing = dot(normal, air.sun_direction);
    let sun = sunshine(position, normal);
    let direct = air.sunlight * max(facing * sun.share, -facing * air.backlight);
    let ambient = mix(air.groundlight, air.skylight, 0.5 + 0.5 * dot(normal, air.up));
    let lit = shoulder(albedo * sun.tint * (direct + ambient) * air.exposure);
    if air.sheen == 0.0 {
        return lit;
    }
    let sight = normalize(position);
    let grazing = 1.0 - abs(dot(sight, normal));
    let squared = grazing * grazing;
    return mix(lit, sky(reflect(sight, normal)), air.sheen * squared * squared * squared * squared);
}

fn through_haze(color: vec3f, position: vec3f) -> vec3f {
    if air.haze == 0.0 {
        return color;
    }
    let far = length(position);
    return mix(sky(position / far), color, exp(-air.haze * far));
}

fn srgb_from_linear(color: vec3f) -> vec3f {
    let curve = 1.055 * pow(max(color, vec3f(0.0031308)), vec3f(1.0 / 2.4)) - 0.055;
    return select(curve, 12.92 * color, color < vec3f(0.0031308));
}
