#include "picture.h"

static const CwVec3 EYE = {1, 2, 6};
static const double NEAR_PLANE = 1, FAR_PLANE = 30;

static const CwAabb BOXES[BOX_COUNT] = {
    {{-1, -1, -1}, {1, 1, 1}},
    {{0.5f, 0, 1.5f}, {1.5f, 0.75f, 2}},   // Hides a part of the first.
    {{-5, 0, -6}, {-2, 4, -3}},            // Up and to the left, so that a flip shows.
    {{0.7f, 1.4f, 4.4f}, {0.9f, 1.6f, 4.6f}}, // Just past the near plane, where OpenGL's depth is negative.
    {{0.9f, 1.8f, 5.4f}, {1, 1.9f, 5.5f}}, // Before the near plane.
    {{0, -12, -50}, {15, 0, -45}},         // Past the far plane, if there is one.
};

void scene_corners(float corners[CORNER_COUNT][4]) {
    static const int QUAD[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    for (int corner = 0; corner < CORNER_COUNT; corner++) {
        int number = corner / 36, axis = corner / 12 % 3, side = corner / 6 % 2;
        const float *ends[2] = {BOXES[number].min, BOXES[number].max};
        int u = (axis + 1) % 3, v = (axis + 2) % 3;
        corners[corner][axis] = ends[side][axis];
        corners[corner][u] = ends[QUAD[corner % 6][1 - side]][u];
        corners[corner][v] = ends[QUAD[corner % 6][side]][v];
        corners[corner][3] = (float)(number + 1) / 255;
    }
}

// A pixel must show the box that its ray meets, and its depth must give back the point of the hit.
static bool is_right(const CwCamera *camera, const CwView *view, const CwBoxIndex *index,
                     const Picture *picture, int x, int y) {
    CwVec2 pixel = {x + 0.5, y + 0.5};
    CwRay ray;
    CwPicked hit;
    OK(cw_view_ray(view, pixel, &ray));
    if (cw_box_index_pick(index, ray, &hit) == CW_NOTHING) return picture->color[y][x][0] == 0;

    CwVec3 ahead = cw_pose_forward(camera->pose), drawn;
    CwVec3 point = {ray.origin.x + ray.direction.x * hit.distance,
                    ray.origin.y + ray.direction.y * hit.distance,
                    ray.origin.z + ray.direction.z * hit.distance};
    double distance = (point.x - EYE.x) * ahead.x + (point.y - EYE.y) * ahead.y + (point.z - EYE.z) * ahead.z;
    if (distance > camera->lens.far_plane) return picture->color[y][x][0] == 0;

    return picture->color[y][x][0] == hit.object + 1 &&
           cw_view_unproject(view, pixel, picture->depth[y][x], &drawn) == CW_OK &&
           hypot(hypot(drawn.x - point.x, drawn.y - point.y), drawn.z - point.z) < 1e-3 * distance;
}

static int count_wrong_pixels(Draw *draw, CwLens lens, CwClip clip) {
    static Picture picture;
    CwCamera camera = {cw_pose_looking_at(EYE, (CwVec3){0, 0, 0}, NULL), lens};
    CwView view;
    OK(cw_camera_view(&camera, (CwViewport){.width = WIDTH, .height = HEIGHT}, clip, &view));
    CwBoxIndex *index = cw_box_index_new(BOXES, BOX_COUNT);
    CHECK(index);
    draw(&view, clip & CW_CLIP_REVERSED, &picture);

    int wrong = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) wrong += !is_right(&camera, &view, index, &picture, x, y);
    }
    cw_box_index_free(index);
    return wrong;
}

void check_convention(const char *name, Draw *draw, CwClip clip, CwClip wrong_clip) {
    // A pixel whose centre lies on an edge may go either way.
    const int on_edges = 10;
    CwLens lenses[] = {
        cw_lens_perspective(CW_FOV_VERTICAL, 60 * DEGREES, NEAR_PLANE, FAR_PLANE),
        cw_lens_perspective(CW_FOV_HORIZONTAL, 90 * DEGREES, NEAR_PLANE, INFINITY),
        cw_lens_orthographic(CW_FOV_VERTICAL, 8, NEAR_PLANE, FAR_PLANE),
    };
    lenses[1].shift = (CwVec2){0.1, 0.2};
    for (int lens = 0; lens < 3; lens++) {
        int normal = count_wrong_pixels(draw, lenses[lens], clip);
        int reversed = count_wrong_pixels(draw, lenses[lens], clip | CW_CLIP_REVERSED);
        int control = count_wrong_pixels(draw, lenses[lens], wrong_clip);
        printf("%s, lens %d: of %d pixels %d are wrong, %d with reversed depth, and %d under another API's convention\n",
               name, lens, WIDTH * HEIGHT, normal, reversed, control);
        CHECK(normal <= on_edges && reversed <= on_edges && control > 50 * on_edges);
    }
}
