// The C API against worked values. It runs under valgrind, so it frees all that it makes.

#include <string.h>

#include "check.h"

#define FAILS(call, status, words) CHECK((call) == (status) && strstr(cw_error_message(), words))

static const CwViewport SCREEN = {.width = 800, .height = 600};
static const CwVec3 ORIGIN = {0, 0, 0};

static bool is_near(CwVec3 a, double x, double y, double z) {
    return fabs(a.x - x) < 1e-4 && fabs(a.y - y) < 1e-4 && fabs(a.z - z) < 1e-4;
}

static CwCamera ahead(void) {
    return (CwCamera){cw_pose_looking_at(ORIGIN, (CwVec3){0, 0, -1}, NULL),
                      cw_lens_perspective(CW_FOV_VERTICAL, 90 * DEGREES, 1, 101)};
}

static CwView view_of(CwCamera camera, CwClip clip) {
    CwView view;
    OK(cw_camera_view(&camera, SCREEN, clip, &view));
    return view;
}

static CwRig *parse(const char *toml) {
    CwRig *rig = cw_rig_from_toml(toml);
    CHECK(rig);
    return rig;
}

static CwCamera update(CwRig *rig, CwFrame frame) {
    CwCamera camera;
    frame.viewport = SCREEN;
    OK(cw_rig_update(rig, &frame, &camera));
    return camera;
}

static CwCamera follow(CwRig *rig, double dt, double x) {
    CwTarget target = cw_target_at(x, 0, 0);
    return update(rig, (CwFrame){.dt = dt, .targets = &target, .target_count = 1});
}

static void points_land_on_their_pixels(void) {
    CwCamera camera = {cw_pose_looking_at((CwVec3){0, 200, 1000}, ORIGIN, NULL),
                       cw_lens_perspective(CW_FOV_SHORTER, 30 * DEGREES, 700, 1300)};
    CwView view = view_of(camera, CW_CLIP_VULKAN);
    CwVec2 pixel;
    OK(cw_view_project(&view, (CwVec3){50, 100, 200}, &pixel));
    CHECK(hypot(pixel.x - 469.621, pixel.y - 218.077) < 1e-3);
    CHECK(cw_view_project(&view, (CwVec3){0, 0, 2000}, &pixel) == CW_NOTHING);

    float points[] = {50, -100, 200, 0, 0, 2000}, pixels[4];
    OK(cw_view_project_many(&view, points, 2, pixels));
    CHECK(hypot(pixels[0] - 466.383, pixels[1] - 482.263) < 1e-3 && isinf(pixels[2]));

    CwVec3 point;
    OK(cw_view_relative_to(&view, camera.pose.position));
    OK(cw_view_point_at(&view, (CwVec2){400, 300}, hypot(200, 1000), &point));
    CHECK(is_near(point, 0, -200, -1000));
}

static void each_convention_has_its_depth(void) {
    const CwClip clips[] = {CW_CLIP_DIRECT3D, CW_CLIP_OPENGL, CW_CLIP_VULKAN | CW_CLIP_REVERSED};
    const double depths[] = {0.505, 0.01, 0.495};
    for (int at = 0; at < 3; at++) {
        CwView view = view_of(ahead(), clips[at]);
        CHECK(fabs((view.clip_from_world[14] - 2 * view.clip_from_world[10]) / 2 - depths[at]) < 1e-4);
    }
}

static void other_worlds_and_lenses_come_through(void) {
    CwWorld unreal = {.up = {0, 0, 1}, .forward = {1, 0, 0}, .left_handed = true};
    CwPose pose = cw_pose_looking_at(ORIGIN, (CwVec3){5, 0, 0}, &unreal);
    CHECK(is_near(cw_pose_right(pose), 0, 1, 0) && is_near(cw_pose_up(pose), 0, 0, 1));

    CwCamera camera = ahead();
    camera.lens.distortion = CW_DISTORTION_RADIAL_TANGENTIAL;
    camera.lens.coefficients[0] = -0.2;
    CwView view = view_of(camera, CW_CLIP_OPENGL);
    CwVec2 pixel;
    OK(cw_view_project(&view, (CwVec3){1, 0, -2}, &pixel));
    CHECK(fabs(pixel.x - (400 + 300 * 0.5 * (1 - 0.2 * 0.25))) < 1e-6);

    camera = ahead();
    OK(cw_camera_fit_to_box(&camera, (CwVec3){-2, -1, -1}, (CwVec3){2, 1, 1}, (CwViewport){.width = 100, .height = 200}));
    CHECK(is_near(camera.pose.position, 0, 0, 5));
}

// Every third object is ahead, and the others are behind.
static void every_third_is_visible(const CwVisible *visible, size_t count) {
    CHECK(visible->count == (count + 2) / 3);
    for (size_t at = 0; at < visible->count; at++) CHECK(visible->objects[at] % 3 == 0);
}

// The arrays have exactly their size, so valgrind sees a read past the end.
static void culls(size_t count, CwVisible *visible) {
    CwView view = view_of(ahead(), CW_CLIP_OPENGL);
    CwAabb *boxes = malloc(count * sizeof *boxes);
    CwSphere *spheres = malloc(count * sizeof *spheres);
    CwPlacedBox *placed = malloc(count * sizeof *placed);
    float *points = malloc(count * 3 * sizeof *points);
    for (size_t at = 0; at < count; at++) {
        float z = at % 3 ? 10 : -10;
        boxes[at] = (CwAabb){{-1, -1, z - 1}, {1, 1, z + 1}};
        spheres[at] = (CwSphere){{0, 0, z}, 1};
        placed[at] = (CwPlacedBox){{{-1, -1, -1}, {1, 1, 1}}, {0, 1, 0, -1, 0, 0, 0, 0, 1, 0, 0, z}};
        memcpy(&points[3 * at], spheres[at].center, sizeof spheres[at].center);
    }
    OK(cw_cull_boxes(&view, boxes, count, visible));
    every_third_is_visible(visible, count);
    OK(cw_cull_spheres(&view, spheres, count, visible));
    every_third_is_visible(visible, count);
    OK(cw_cull_placed_boxes(&view, placed, count, visible));
    every_third_is_visible(visible, count);
    OK(cw_cull_points(&view, points, count, visible));
    every_third_is_visible(visible, count);

    CwBoxSet *set = cw_box_set_new(boxes, count);
    CwBoxIndex *index = cw_box_index_new(boxes, count);
    free(boxes), free(spheres), free(placed), free(points);
    OK(cw_cull_box_set(&view, set, visible));
    every_third_is_visible(visible, count);
    OK(cw_cull_box_index(&view, index, visible));
    every_third_is_visible(visible, count);

    CwAabb close = {{-1, -1, -4}, {1, 1, -3}};
    FAILS(cw_box_set_set(set, (uint32_t)count, close), CW_ERROR_VALUE, "no object");
    if (count > 1) {
        CwRay ray;
        CwPicked hit;
        OK(cw_box_set_set(set, 1, close));
        OK(cw_cull_box_set(&view, set, visible));
        CHECK(visible->objects[1] == 1);
        OK(cw_box_index_set(index, 1, close));
        OK(cw_view_ray(&view, (CwVec2){400, 300}, &ray));
        OK(cw_box_index_pick(index, ray, &hit));
        CHECK(hit.object == 1 && fabs(hit.distance - 2) < 1e-4);
    }
    cw_box_set_free(set);
    cw_box_index_free(index);
}

static void batches_of_any_size_are_culled(void) {
    CwVisible visible = {0};
    const size_t counts[] = {0, 1, 63, 4100, 65};
    for (int at = 0; at < 5; at++) culls(counts[at], &visible);
    cw_visible_free(&visible);
    cw_visible_free(&visible);
}

static void the_controllers_obey_input(void) {
    CwInput *input = cw_input_new();
    CwFrame second = {.dt = 1, .input = input};
    CwRig *fly = cw_rig_new_fly(ORIGIN, 5), *ship = cw_rig_new_free(ORIGIN, 2);
    CwCamera start = ahead();
    OK(cw_rig_set_start(fly, &start));
    OK(cw_input_button(input, "KeyW", true));
    CHECK(is_near(update(fly, second).pose.position, 0, 0, -5));
    OK(cw_input_lose_focus(input));
    OK(cw_input_move_mouse(input, 200, 0));
    CwCamera camera = update(fly, second);
    CHECK(is_near(cw_pose_forward(camera.pose), 0.84147, 0, -0.54030) && is_near(camera.pose.position, 0, 0, -5));
    CHECK(camera.lens.far_plane == 101);
    OK(cw_input_end_frame(input));

    OK(cw_input_gamepad(input, (CwVec2){1, 0}, (CwVec2){0, 0}, 0, 0));
    CHECK(is_near(update(ship, second).pose.position, 2, 0, 0));
    OK(cw_input_lose_focus(input));

    CwRig *orbit = cw_rig_new_orbit(ORIGIN, 10);
    second.viewport = SCREEN;
    OK(cw_rig_take_over(orbit, &camera, &second));
    CHECK(is_near(update(orbit, (CwFrame){.dt = 0}).pose.position, 0, 0, -5));

    // 60 units are 600 pixels, and the point under a finger or a button stays under it.
    CwRig *map = cw_rig_new_pan_zoom(ORIGIN, CW_FOV_VERTICAL, 60);
    OK(cw_input_touch(input, 9, 400, 300));
    update(map, second);
    OK(cw_input_end_frame(input));
    OK(cw_input_touch(input, 9, 500, 300));
    CHECK(fabs(update(map, second).pose.position.x + 10) < 1e-6);
    OK(cw_input_lift(input, 9));
    OK(cw_input_end_frame(input));
    OK(cw_input_move_cursor(input, 400, 300));
    OK(cw_input_scroll_lines(input, 1));
    CHECK(update(map, second).lens.fov[0] < 59);

    cw_rig_free(fly), cw_rig_free(ship), cw_rig_free(orbit), cw_rig_free(map);
    cw_input_free(input);
}

static void the_lag_is_the_same_at_any_frame_rate(void) {
    for (int rate = 30; rate <= 144; rate += 114) {
        CwRig *rig = parse("version = 1\n[[rig]]\ntype = 'follow'\noffset = [0, 0, 5]\nhalf_life = 0.138629436");
        for (int frame = 0; frame < 3 * rate; frame++) follow(rig, 1.0 / rate, 10.0 * frame / rate);
        CwRig *snapshot = cw_rig_clone(rig);
        CHECK(is_near(follow(rig, 1.0 / rate, 30).pose.position, 28, 0, 5));

        OK(cw_rig_teleport_target(snapshot, 0, (CwVec3){100, 0, 0}));
        OK(cw_rig_teleport_world(snapshot, (CwVec3){1000, 0, 0}));
        CHECK(is_near(follow(snapshot, 1.0 / rate, 1130).pose.position, 1128, 0, 5));
        OK(cw_rig_reset(snapshot));
        CHECK(is_near(follow(snapshot, 1.0 / rate, 7).pose.position, 7, 0, 5));
        cw_rig_free(rig), cw_rig_free(snapshot);
    }
}

static void a_file_keeps_its_world(void) {
    CwRig *rig = parse("version = 1\nworld = 'z_up'\n[[rig]]\ntype = 'follow'\noffset = [0, 2, 5]");
    CHECK(is_near(follow(rig, 0.1, 0).pose.position, 0, -5, 2));
    cw_rig_free(rig);
}

static void a_target_needs_only_its_position(void) {
    CwRig *rig = parse("version = 1\n[[rig]]\ntype = 'follow'\noffset = [0, 2, 5]");
    CwTarget target = {.position = {7, 0, 0}};
    CHECK(is_near(update(rig, (CwFrame){.dt = 0.1, .targets = &target, .target_count = 1}).pose.position, 7, 2, 5));
    cw_rig_free(rig);
}

// Programs that are already built rely on these. A change to one needs a new CW_ABI_VERSION.
static void the_structs_keep_their_sizes(void) {
    CHECK(cw_abi_version() == CW_ABI_VERSION && CW_ABI_VERSION == 1);
    if (sizeof(void *) != 8) return;
    CHECK(sizeof(CwPose) == 64 && sizeof(CwLens) == 160 && sizeof(CwViewport) == 24 && sizeof(CwView) == 1432);
    CHECK(sizeof(CwFrame) == 88 && sizeof(CwTarget) == 80 && sizeof(CwWorld) == 80 && sizeof(CwComfort) == 32);
    CHECK(sizeof(CwSphereCast) == 64 && sizeof(CwContact) == 40 && sizeof(CwVisible) == 24 && sizeof(CwPicked) == 16);
}

static void a_director_takes_cues(void) {
    CwRig *rig = parse("version = 1\n[[rig]]\ntype = 'director'\nblend = { seconds = 0 }\n"
                       "[[rig.shot]]\nname = 'near'\npriority = 1\nrig = [{ type = 'follow', offset = [0, 0, 2] }]\n"
                       "[[rig.shot]]\nname = 'wide'\nrig = [{ type = 'follow', offset = [0, 0, 20] }]\n"
                       "[[rig]]\ntype = 'shake'\n[[rig]]\ntype = 'fov_kick'");
    CHECK(is_near(follow(rig, 0.1, 0).pose.position, 0, 0, 2));
    OK(cw_rig_set_shot_priority(rig, "wide", 5));
    CHECK(is_near(follow(rig, 0.1, 0).pose.position, 0, 0, 20) && cw_rig_has_cut(rig));
    OK(cw_rig_set_shot_enabled(rig, "wide", false));
    CHECK(is_near(follow(rig, 0.1, 0).pose.position, 0, 0, 2));
    FAILS(cw_rig_set_shot_priority(rig, "aerial", 1), CW_ERROR_VALUE, "no shot named \"aerial\"");

    CwComfort still = {0};
    CwTarget target = cw_target_at(0, 0, 0);
    OK(cw_rig_add_trauma(rig, 1));
    OK(cw_rig_add_impulse(rig, ORIGIN, 1, 50));
    OK(cw_rig_kick_fov(rig, 0.3));
    CwCamera shaken = follow(rig, 0.05, 0);
    CHECK(!is_near(shaken.pose.position, 0, 0, 2) && shaken.lens.fov[0] > 61 * DEGREES && !cw_rig_has_cut(rig));
    CHECK(is_near(update(rig, (CwFrame){.dt = 0.05, .targets = &target, .target_count = 1, .comfort = &still}).pose.position, 0, 0, 2));
    cw_rig_free(rig);
}

// A wall across the z that `user` points to.
static CwContact wall(void *user, CwSphereCast cast) {
    double distance = (*(double *)user - cast.radius - cast.ray.origin.z) / cast.ray.direction.z;
    bool hits = cast.ray.direction.z > 0 && distance <= cast.length;
    return (CwContact){.kind = hits ? CW_CONTACT_HIT : CW_CONTACT_CLEAR, .distance = distance};
}

static CwContact nonsense(void *user, CwSphereCast cast) {
    (void)user, (void)cast;
    return (CwContact){.kind = 7};
}

static void the_callback_keeps_the_camera_out_of_a_wall(void) {
    CwRig *rig = cw_rig_new_third_person(6);
    CwTarget target = cw_target_at(0, 0, 0);
    double wall_z = 3;
    CwFrame frame = {.dt = 0.1, .targets = &target, .target_count = 1, .obstacles = wall, .user = &wall_z};
    CwCamera camera = update(rig, frame);
    CHECK(camera.pose.position.z > 2 && camera.pose.position.z < 3);
    frame.obstacles = nonsense;
    FAILS(cw_rig_update(rig, &frame, &camera), CW_ERROR_VALUE, "kind (7)");
    cw_rig_free(rig);
}

static void mistakes_are_errors_that_name_the_cause(void) {
    CwCamera camera = ahead();
    CwView view = view_of(camera, CW_CLIP_OPENGL), blank = {0};
    CwVisible visible = {0};
    CwAabb box = {{0}, {0}};
    CwInput *input = cw_input_new();
    FAILS(cw_camera_view(&camera, (CwViewport){0}, 0, &view), CW_ERROR_VALUE, "viewport width (0)");
    FAILS(cw_camera_view(&camera, (CwViewport){.width = 9, .height = -1}, 0, &view), CW_ERROR_VALUE, "height (-1)");
    FAILS(cw_camera_view(&camera, SCREEN, CW_CLIP_OPENGL | CW_CLIP_VULKAN, &view), CW_ERROR_VALUE, "clip (3)");
    camera.lens.near_plane = 0;
    FAILS(cw_camera_view(&camera, SCREEN, 0, &view), CW_ERROR_VALUE, "near (0) must be above zero");
    camera.lens.fov_axis = 9;
    FAILS(cw_camera_view(&camera, SCREEN, 0, &view), CW_ERROR_VALUE, "fov_axis (9)");
    FAILS(cw_cull_boxes(&blank, &box, 1, &visible), CW_ERROR_VALUE, "cw_camera_view");
    FAILS(cw_cull_boxes(&view, &box, (size_t)-1, &visible), CW_ERROR_VALUE, "count");
    FAILS(cw_rig_from_toml("version = 1\n[[rig]]\ntype = 'folow'"), NULL, "line 3");
    FAILS(cw_rig_new_fly(ORIGIN, NAN), NULL, "speed (NaN)");
    FAILS(cw_rig_new_pan_zoom(ORIGIN, 9, 1), NULL, "fov_axis (9)");
    FAILS(cw_input_button(input, "W", true), CW_ERROR_VALUE, "KeyW");
    FAILS(cw_input_button(input, "\xff", true), CW_ERROR_VALUE, "UTF-8");
    CHECK(cw_input_scancode(input, INT32_MIN, true) == CW_NOTHING);
    cw_input_free(input);
}

static void null_pointers_are_errors(void) {
    CwCamera camera = ahead();
    CwView view = view_of(camera, CW_CLIP_OPENGL);
    CwVisible visible = {0};
    CwFrame frame = {.target_count = 1};
    CwRig *rig = cw_rig_new_fly(ORIGIN, 1);
    float point[3] = {0};
    FAILS(cw_camera_view(NULL, SCREEN, 0, &view), CW_ERROR_NULL, "`camera`");
    FAILS(cw_camera_view(&camera, SCREEN, 0, NULL), CW_ERROR_NULL, "`view`");
    FAILS(cw_view_project(NULL, ORIGIN, NULL), CW_ERROR_NULL, "`view`");
    FAILS(cw_view_project_many(&view, point, 1, NULL), CW_ERROR_NULL, "`pixels`");
    FAILS(cw_cull_spheres(&view, NULL, 1, &visible), CW_ERROR_NULL, "`spheres`");
    FAILS(cw_cull_points(&view, point, 1, NULL), CW_ERROR_NULL, "`visible`");
    FAILS(cw_cull_box_set(&view, NULL, &visible), CW_ERROR_NULL, "`set`");
    FAILS(cw_rig_from_toml(NULL), NULL, "`toml`");
    FAILS(cw_box_index_new(NULL, 1), NULL, "`boxes`");
    FAILS(cw_rig_update(NULL, &frame, &camera), CW_ERROR_NULL, "`rig`");
    FAILS(cw_rig_update(rig, NULL, &camera), CW_ERROR_NULL, "`frame`");
    FAILS(cw_rig_update(rig, &frame, &camera), CW_ERROR_NULL, "`targets`");
    FAILS(cw_rig_set_shot_priority(rig, NULL, 0), CW_ERROR_NULL, "`shot`");
    FAILS(cw_input_end_frame(NULL), CW_ERROR_NULL, "`input`");
    CHECK(cw_rig_clone(NULL) == NULL && !cw_rig_has_cut(NULL));
    cw_rig_free(NULL), cw_input_free(NULL), cw_box_set_free(NULL), cw_box_index_free(NULL), cw_visible_free(NULL);
    cw_rig_free(rig);
}

int main(void) {
    points_land_on_their_pixels();
    each_convention_has_its_depth();
    other_worlds_and_lenses_come_through();
    batches_of_any_size_are_culled();
    the_controllers_obey_input();
    the_lag_is_the_same_at_any_frame_rate();
    a_file_keeps_its_world();
    a_target_needs_only_its_position();
    the_structs_keep_their_sizes();
    a_director_takes_cues();
    the_callback_keeps_the_camera_out_of_a_wall();
    mistakes_are_errors_that_name_the_cause();
    null_pointers_are_errors();
    puts("ok");
    return 0;
}
