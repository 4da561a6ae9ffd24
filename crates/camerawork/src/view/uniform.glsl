// A camerawork view, for a std140 block. A `pixel` counts from the top-left corner, which OpenGL's
// `gl_FragCoord` does not, and a `depth` is a value from the depth buffer.
struct ViewUniform {
    mat4 clip_from_world;
    mat4 world_from_clip;
    mat4 view_from_world;
    mat4 world_from_view;
    mat4 clip_from_view;
    mat4 view_from_clip;
    vec4 position;
    vec4 picture;
    mat4 previous_clip_from_world;
    vec4 planes[6];
    vec4 jitter;
    vec4 convention;
};

// What a pixel shows at a depth, in view space.
vec3 view_from_depth(ViewUniform view, vec2 pixel, float depth) {
    vec2 place = (pixel - view.picture.xy) / view.picture.zw * 2.0 - 1.0;
    float z = depth * view.convention.z + view.convention.w;
    vec4 point = view.view_from_clip * vec4(place.x, -place.y * view.convention.x, z, 1.0);
    return point.xyz / point.w;
}

// How far ahead that is. The depth of an infinite far plane has no distance.
float distance_from_depth(ViewUniform view, vec2 pixel, float depth) {
    return view_from_depth(view, pixel, depth).z * view.convention.y;
}

// Where in the world that is.
vec3 world_from_depth(ViewUniform view, vec2 pixel, float depth) {
    return (view.world_from_view * vec4(view_from_depth(view, pixel, depth), 1.0)).xyz;
}

// How many pixels a point moved since the last frame, when it was at `previous`, without jitter.
vec2 motion_vector(ViewUniform view, vec3 world, vec3 previous) {
    vec4 now = view.clip_from_world * vec4(world, 1.0);
    vec4 then = view.previous_clip_from_world * vec4(previous, 1.0);
    vec2 moved = (now.xy / now.w - then.xy / then.w) * vec2(0.5, -0.5 * view.convention.x);
    return moved * view.picture.zw - view.jitter.xy;
}

// False only if the box, grown by `radius`, is wholly behind one of the frustum's planes.
bool sees_rounded_box(ViewUniform view, vec3 center, vec3 half_size, float radius) {
    for (int index = 0; index < 6; index++) {
        vec4 plane = view.planes[index];
        if (dot(plane.xyz, center) + plane.w + dot(abs(plane.xyz), half_size) + radius < 0.0) {
            return false;
        }
    }
    return true;
}

bool sees_box(ViewUniform view, vec3 center, vec3 half_size) {
    return sees_rounded_box(view, center, half_size, 0.0);
}

bool sees_sphere(ViewUniform view, vec3 center, float radius) {
    return sees_rounded_box(view, center, vec3(0.0), radius);
}
