// Shows that CW_CLIP_OPENGL is right on real OpenGL.

#include <SDL.h>
#include <SDL_opengl.h>

#include "picture.h"

static void draw(const CwView *view, bool reversed, Picture *picture) {
    float corners[CORNER_COUNT][4];
    scene_corners(corners);
    glClearDepth(reversed ? 0 : 1);
    glDepthFunc(reversed ? GL_GREATER : GL_LESS);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixf(view->clip_from_view);
    glMatrixMode(GL_MODELVIEW);
    glLoadMatrixf(view->view_from_world);
    glBegin(GL_TRIANGLES);
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        glColor3f(corners[corner][3], 0, 0);
        glVertex3fv(corners[corner]);
    }
    glEnd();
    // OpenGL counts rows from the bottom.
    for (int y = 0; y < HEIGHT; y++) {
        glReadPixels(0, HEIGHT - 1 - y, WIDTH, 1, GL_RGBA, GL_UNSIGNED_BYTE, picture->color[y]);
        glReadPixels(0, HEIGHT - 1 - y, WIDTH, 1, GL_DEPTH_COMPONENT, GL_FLOAT, picture->depth[y]);
    }
    CHECK(glGetError() == GL_NO_ERROR);
}

// SDL's own names are the reference for the table of scancodes.
static void check_scancode(SDL_Scancode scancode, CwVec3 moved) {
    CwInput *input = cw_input_new();
    CwRig *fly = cw_rig_new_fly((CwVec3){0, 0, 0}, 1);
    CwFrame frame = {.dt = 1, .viewport = {.width = WIDTH, .height = HEIGHT}, .input = input};
    CwCamera camera;
    OK(cw_input_scancode(input, scancode, true));
    OK(cw_rig_update(fly, &frame, &camera));
    CwVec3 at = camera.pose.position;
    CHECK(fabs(at.x - moved.x) + fabs(at.y - moved.y) + fabs(at.z - moved.z) < 1e-9);
    cw_rig_free(fly);
    cw_input_free(input);
}

int main(void) {
    check_scancode(SDL_SCANCODE_W, (CwVec3){0, 0, -1});
    check_scancode(SDL_SCANCODE_A, (CwVec3){-1, 0, 0});
    check_scancode(SDL_SCANCODE_SPACE, (CwVec3){0, 1, 0});

    CHECK(SDL_Init(SDL_INIT_VIDEO) == 0);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_Window *window = SDL_CreateWindow("test", 0, 0, WIDTH, HEIGHT, SDL_WINDOW_OPENGL);
    CHECK(window && SDL_GL_CreateContext(window));
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    check_convention("OpenGL", draw, CW_CLIP_OPENGL, CW_CLIP_DIRECT3D);
    SDL_Quit();
    return 0;
}
