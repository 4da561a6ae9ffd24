#version 450
layout(push_constant) uniform View { mat4 clip_from_world; };
layout(location = 0) in vec4 corner;
layout(location = 0) flat out float red;

void main() {
    gl_Position = clip_from_world * vec4(corner.xyz, 1);
    red = corner.w;
}
