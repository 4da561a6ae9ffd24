// A camerawork view. A `pixel` counts from the top-left corner, as `@builtin(position)` does, and a
// `depth` is a value from the depth buffer.
struct ViewUniform {
    clip_from_world: mat4x4<f32>,
    world_from_clip: mat4x4<f32>,
    view_from_world: mat4x4<f32>,
    world_from_view: mat4x4<f32>,
    clip_from_view: mat4x4<f32>,
    view_from_clip: mat4x4<f32>,
    position: vec4<f32>,
    picture: vec4<f32>,
    previous_clip_from_world: mat4x4<f32>,
    planes: array<vec4<f32>, 6>,
    jitter: vec4<f32>,
    convention: vec4<f32>,
}

// What a pixel shows at a depth, in view space.
fn view_from_depth(view: ViewUniform, pixel: vec2<f32>, depth: f32) -> vec3<f32> {
    let place = (pixel - view.picture.xy) / view.picture.zw * 2.0 - 1.0;
    let z = depth * view.convention.z + view.convention.w;
    let point = view.view_from_clip * vec4(place.x, -place.y * view.convention.x, z, 1.0);
    return point.xyz / point.w;
}

// How far ahead that is. The depth of an infinite far plane has no distance.
fn distance_from_depth(view: ViewUniform, pixel: vec2<f32>, depth: f32) -> f32 {
    return view_from_depth(view, pixel, depth).z * view.convention.y;
}

// Where in the world that is.
fn world_from_depth(view: ViewUniform, pixel: vec2<f32>, depth: f32) -> vec3<f32> {
    return (view.world_from_view * vec4(view_from_depth(view, pixel, depth), 1.0)).xyz;
}

// How many pixels a point moved since the last frame, when it was at `previous`, without jitter.
fn motion_vector(view: ViewUniform, world: vec3<f32>, previous: vec3<f32>) -> vec2<f32> {
    let now = view.clip_from_world * vec4(world, 1.0);
    let then = view.previous_clip_from_world * vec4(previous, 1.0);
    let moved = (now.xy / now.w - then.xy / then.w) * vec2(0.5, -0.5 * view.convention.x);
    return moved * view.picture.zw - view.jitter.xy;
}

// False only if the box, grown by `radius`, is wholly behind one of the frustum's planes.
fn sees_rounded_box(view: ViewUniform, center: vec3<f32>, half_size: vec3<f32>, radius: f32) -> bool {
    var planes = view.planes;
    for (var index = 0; index < 6; index++) {
        let plane = planes[index];
        if dot(plane.xyz, center) + plane.w + dot(abs(plane.xyz), half_size) + radius < 0.0 {
            return false;
        }
    }
    return true;
}

fn sees_box(view: ViewUniform, center: vec3<f32>, half_size: vec3<f32>) -> bool {
    return sees_rounded_box(view, center, half_size, 0.0);
}

fn sees_sphere(view: ViewUniform, center: vec3<f32>, radius: f32) -> bool {
    return sees_rounded_box(view, center, vec3(0.0), radius);
}
