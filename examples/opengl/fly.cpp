// Flies round a town with SDL2 and OpenGL, drawing only what camerawork finds visible.
//
// WASD moves. A left click grabs the mouse; Escape lets it go, and then quits. A right click picks a
// house, once with a ray and once from the depth buffer.

#include <cmath>
#include <cstdio>
#include <vector>

#include <SDL.h>
#include <SDL_opengl.h>
#include <camerawork.h>

static std::vector<CwAabb> build_town() {
    std::vector<CwAabb> boxes{{{-250, -1, -250}, {250, 0, 250}}};
    for (int plot = 0; plot < 80 * 80; plot++) {
        float x = 6.0f * float(plot % 80 - 40), z = 6.0f * float(plot / 80 - 40);
        boxes.push_back({{x - 2, 0, z - 2}, {x + 2, 1 + float(plot * plot % 13) / 2, z + 2}});
    }
    return boxes;
}

static void draw_box(const CwAabb &box, float red, float green, float blue) {
    const float *ends[2] = {box.min, box.max};
    const float light[3] = {0.6f, 1.0f, 0.8f};
    for (int face = 0; face < 6; face++) {
        int axis = face / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
        glColor3f(red * light[axis], green * light[axis], blue * light[axis]);
        for (int corner : {0, 1, 3, 2}) {
            float point[3];
            point[axis] = ends[face % 2][axis];
            point[u] = ends[corner % 2][u];
            point[v] = ends[corner / 2][v];
            glVertex3fv(point);
        }
    }
}

static void draw(const CwView &view, const std::vector<CwAabb> &town, const CwVisible &visible, uint32_t picked) {
    glViewport(0, 0, GLsizei(view.picture[2]), GLsizei(view.picture[3]));
    glClearColor(0.65f, 0.78f, 0.92f, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glLoadMatrixf(view.clip_from_world);
    glBegin(GL_QUADS);
    for (size_t at = 0; at < visible.count; at++) {
        uint32_t object = visible.objects[at];
        if (object == picked) {
            draw_box(town[object], 1, 0.2f, 0.1f);
        } else {
            draw_box(town[object], 0.45f + town[object].max[1] / 13, 0.7f, 0.45f + float(object % 5) / 12);
        }
    }
    glEnd();
}

// Says what is under a pixel of the picture that has just been drawn, and returns its number.
static uint32_t pick(const CwView &view, const CwBoxIndex *index, SDL_Point at) {
    CwVec2 pixel{at.x + 0.5, at.y + 0.5};
    float depth;
    glReadPixels(at.x, GLint(view.picture[3]) - 1 - at.y, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    CwRay ray;
    CwPicked hit;
    CwVec3 drawn;
    if (cw_view_ray(&view, pixel, &ray) != CW_OK || cw_box_index_pick(index, ray, &hit) != CW_OK ||
        cw_view_unproject(&view, pixel, depth, &drawn) != CW_OK) {
        return UINT32_MAX;
    }
    double distance = std::hypot(drawn.x - ray.origin.x, drawn.y - ray.origin.y, drawn.z - ray.origin.z);
    std::printf("box %u is %.2f away by the ray, and %.2f by the depth buffer\n", hit.object, hit.distance, distance);
    return hit.object;
}

static void feed(CwInput *input, const SDL_Event &event) {
    switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP: cw_input_scancode(input, event.key.keysym.scancode, event.type == SDL_KEYDOWN); break;
    case SDL_MOUSEWHEEL: cw_input_scroll_lines(input, event.wheel.y); break;
    case SDL_MOUSEMOTION:
        if (SDL_GetRelativeMouseMode()) cw_input_move_mouse(input, event.motion.xrel, event.motion.yrel);
        break;
    case SDL_WINDOWEVENT:
        if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) cw_input_lose_focus(input);
        break;
    }
}

int main(int, char **) {
    SDL_Init(SDL_INIT_VIDEO);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window = SDL_CreateWindow("camerawork: fly", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, 640, 480,
                                          SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    if (!window || !SDL_GL_CreateContext(window)) {
        std::fprintf(stderr, "cannot draw: %s\n", SDL_GetError());
        return 1;
    }
    SDL_GL_SetSwapInterval(1);

    std::vector<CwAabb> town = build_town();
    CwBoxIndex *index = cw_box_index_new(town.data(), town.size());
    CwInput *input = cw_input_new();
    CwRig *fly = cw_rig_new_fly({3, 10, 20}, 10);
    CwVisible visible{};
    uint32_t picked = UINT32_MAX;

    Uint64 last_frame = SDL_GetPerformanceCounter();
    for (bool is_running = true; is_running;) {
        std::vector<SDL_Point> clicks;
        for (SDL_Event event; SDL_PollEvent(&event);) {
            feed(input, event);
            if (event.type == SDL_QUIT) {
                is_running = false;
            } else if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE && !event.key.repeat) {
                is_running = SDL_GetRelativeMouseMode();
                SDL_SetRelativeMouseMode(SDL_FALSE);
            } else if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_LEFT) {
                SDL_SetRelativeMouseMode(SDL_TRUE);
            } else if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_RIGHT) {
                clicks.push_back({event.button.x, event.button.y});
            }
        }

        Uint64 now = SDL_GetPerformanceCounter();
        CwFrame frame{};
        frame.dt = double(now - last_frame) / double(SDL_GetPerformanceFrequency());
        frame.input = input;
        SDL_GL_GetDrawableSize(window, &frame.viewport.width, &frame.viewport.height);
        last_frame = now;

        CwCamera camera;
        CwView view;
        // A minimised window has no view, and nothing to draw.
        if (cw_rig_update(fly, &frame, &camera) == CW_OK &&
            cw_camera_view(&camera, frame.viewport, CW_CLIP_OPENGL, &view) == CW_OK) {
            cw_cull_boxes(&view, town.data(), town.size(), &visible);
            draw(view, town, visible, picked);
            for (SDL_Point click : clicks) picked = pick(view, index, click);
            SDL_GL_SwapWindow(window);
        }
        cw_input_end_frame(input);
    }

    cw_visible_free(&visible);
    cw_rig_free(fly);
    cw_input_free(input);
    cw_box_index_free(index);
    SDL_Quit();
    return 0;
}
