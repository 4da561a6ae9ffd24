#version 450
layout(location = 0) flat in float red;
layout(location = 0) out vec4 color;

void main() {
    color = vec4(red, 0, 0, 1);
}
