// Draws meshes and the backdrop. "Relative" space is the world with the eye as its origin, which
// keeps 32-bit floats precise however far out the camera is.

struct View {
    clip_from_relative: mat4x4f,
    relative_from_clip: mat4x4f,
    eye_cell: vec3i,
    near_depth: f32,
    eye_offset: vec3f,
    cell_size: f32,
    // In normalised device units.
    point_radius: vec2f,
    // -1 in a mirror.
    handedness: f32,
}

struct Material {
    base_color: vec4f,
    emissive: vec3f,
    alpha_cutoff: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(2) var placements: texture_2d<i32>;
@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var base_texture: texture_2d<f32>;
@group(1) @binding(2) var base_sampler: sampler;
@group(1) @binding(3) var emissive_texture: texture_2d<f32>;
@group(1) @binding(4) var emissive_sampler: sampler;

// Each pipeline is compiled for one kind of mesh, and pays for nothing that it lacks.
override NORMALS: bool = false;
override COLORS: bool = false;
override BASE_TEXTURE: bool = false;
override EMISSIVE_TEXTURE: bool = false;
override LIT: bool = false;
override MASK: bool = false;
override BLEND: bool = false;
override POINTS: bool = false;

struct Vertex {
    @builtin(vertex_index) index: u32,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec4f,
    @location(3) uv: vec2f,
    @location(4) emissive_uv: vec2f,
    @location(5) instance: u32,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // At the centroid, as an edge pixel's centre may lie far outside a thin triangle.
    @location(2) @interpolate(perspective, centroid) color: vec4f,
    @location(3) uvs: vec4f,
    @location(4) in_point: vec2f,
}

// An instance's relative_from_mesh, from the four texels of its `Placement`.
fn placement(instance: u32) -> mat4x3f {
    let width = textureDimensions(placements).x;
    let at = vec2u(instance * 4u % width, instance * 4u / width);
    let x = bitcast<vec4f>(textureLoad(placements, at, 0));
    let y = bitcast<vec4f>(textureLoad(placements, at + vec2u(1u, 0u), 0));
    let z = bitcast<vec4f>(textureLoad(placements, at + vec2u(2u, 0u), 0));
    let cells = textureLoad(placements, at + vec2u(3u, 0u), 0).xyz - view.eye_cell;
    let origin = vec3f(cells) * view.cell_size + (vec3f(x.w, y.w, z.w) - view.eye_offset);
    return mat4x3f(x.xyz, y.xyz, z.xyz, origin);
}

@vertex
fn place(in: Vertex) -> Surface {
    var out: Surface;
    let axes = placement(in.instance);
    out.position = axes * vec4f(in.position, 1.0);
    out.clip = view.clip_from_relative * vec4f(out.position, 1.0);
    out.color = material.base_color * select(vec4f(1.0), in.color, COLORS);
    out.uvs = vec4f(in.uv, in.emissive_uv);
    if NORMALS {
        // The inverse transpose, up to a positive scale.
        let across = cross(axes[1], axes[2]);
        let cofactors = mat3x3f(across, cross(axes[2], axes[0]), cross(axes[0], axes[1]));
        out.normal = normalize(cofactors * in.normal) * select(1.0, -1.0, dot(axes[0], across) < 0.0);
    }
    if POINTS {
        // A GPU's own points are one pixel wide, so each is a triangle around a disc.
        let angle = f32(in.index % 3u) * radians(120.0);
        out.in_point = 2.0 * vec2f(cos(angle), sin(angle));
        out.clip += vec4f(out.in_point * view.point_radius * out.clip.w, 0.0, 0.0);
    }
    return out;
}

@fragment
fn paint(in: Surface, @builtin(front_facing) front: bool) -> @location(0) vec4f {
    var base = in.color;
    var emissive = material.emissive;
    if BASE_TEXTURE {
        base *= textureSample(base_texture, base_sampler, in.uvs.xy);
    }
    if EMISSIVE_TEXTURE {
        emissive *= textureSample(emissive_texture, emissive_sampler, in.uvs.zw).rgb;
    }
    var color = base.rgb;
    if LIT {
        var normal = select(-in.normal, in.normal, front);
        if !NORMALS {
            normal = cross(normalize(dpdy(in.position)), normalize(dpdx(in.position))) * view.handedness;
        }
        color = shade(color, normalize(normal), in.position);
    }
    if (MASK && base.a < material.alpha_cutoff) || (POINTS && length(in.in_point) > 1.0) {
        discard;
    }
    color = through_haze(color + emissive, in.position);
    return vec4f(srgb_from_linear(color), select(1.0, base.a, BLEND));
}

// For a shadow map: leaves out what a masked material does.
@fragment
fn cut_out(in: Surface) {
    if in.color.a * select(1.0, textureSample(base_texture, base_sampler, in.uvs.xy).a, BASE_TEXTURE)
        < material.alpha_cutoff {
        discard;
    }
}

struct Line {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

@vertex
fn place_line(@location(0) position: vec3f, @location(1) color: vec3f) -> Line {
    return Line(view.clip_from_relative * vec4f(position, 1.0), color);
}

@fragment
fn paint_line(in: Line) -> @location(0) vec4f {
    return vec4f(srgb_from_linear(in.color), 1.0);
}

// Triangles in device coordinates on the near plane, where they keep out all that is drawn later.
@vertex
fn place_divider(@location(0) position: vec3f, @location(1) opacity: vec3f) -> Line {
    return Line(vec4f(position.xy, view.near_depth, 1.0), opacity);
}

@fragment
fn paint_divider(in: Line) -> @location(0) vec4f {
    return vec4f(0.06, 0.06, 0.08, in.color.x);
}

struct Sky {
    @builtin(position) clip: vec4f,
    @location(0) ndc: vec2f,
}

// One triangle that covers the viewport, at the far plane.
@vertex
fn place_sky(@builtin(vertex_index) index: u32) -> Sky {
    let ndc = vec2f(f32(index / 2u), f32(index % 2u)) * 4.0 - 1.0;
    return Sky(vec4f(ndc, 1.0 - view.near_depth, 1.0), ndc);
}

@fragment
fn paint_sky(in: Sky) -> @location(0) vec4f {
    // The far plane may be at infinity, so the ray is taken to half way there in depth. Under a
    // mirror's tilted near plane even that may be past infinity, so nothing is divided by its w.
    let near = view.relative_from_clip * vec4f(in.ndc, view.near_depth, 1.0);
    let beyond = view.relative_from_clip * vec4f(in.ndc, 0.5, 1.0);
    let direction = normalize(beyond.xyz * near.w - near.xyz * beyond.w);
    return vec4f(srgb_from_linear(backdrop(direction)), 1.0);
}
