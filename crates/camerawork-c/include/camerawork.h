// camerawork for C and C++. The manual is docs/c.md.
//
// Angles are radians, times seconds, and pixels physical, from the window's top-left corner.
//
// Any pointer may be null: a call that needs it fails with CW_ERROR_NULL, and freeing null does
// nothing. Otherwise it must point to what its type says: an array to as many items as its count,
// and text to UTF-8 that ends with a zero. What a call writes must not overlap what it reads. A call
// that does not return CW_OK writes no result, and no call keeps a pointer that it was given.
// A call that makes an object returns it, or null if it fails; cw_error_message then says why.
//
// Any thread may make any call, as long as nothing else uses an object while a call changes it.

#ifndef CAMERAWORK_H
#define CAMERAWORK_H

// Generated from crates/camerawork-c/src. To bring it up to date, run
// `CAMERAWORK_WRITE_HEADER=1 cargo test -p camerawork-c`.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Goes up with each release that changes a struct, a constant or a function that this one has.
#define CW_ABI_VERSION 1

// How a call went. Errors are negative, and `cw_error_message` then says more.
typedef enum CwStatus {
    // It worked.
    CW_OK = 0,
    // There is no answer, as for the pixel of a point behind the camera. Nothing was written.
    CW_NOTHING = 1,
    // A pointer that is needed was null.
    CW_ERROR_NULL = -1,
    // A number, a name or a constant cannot be used.
    CW_ERROR_VALUE = -2,
    // A fault in the library. Free the objects that the call was given.
    CW_ERROR_INTERNAL = -3,
} CwStatus;

// A copy of boxes in a tree: for picking, and for culling a large world of which little is seen.
typedef struct CwBoxIndex CwBoxIndex;

// A copy of boxes, laid out for vector instructions. It culls faster than an array.
typedef struct CwBoxSet CwBoxSet;

// What the player is doing. Feed it events, put it in a `CwFrame`, then call `cw_input_end_frame`.
typedef struct CwInput CwInput;

// A camera's behaviour: a controller, a follower, a chain of them or a whole director.
typedef struct CwRig CwRig;

// A point or a direction.
typedef struct CwVec3 {
    double x;
    double y;
    double z;
} CwVec3;

// A rotation, as a quaternion of unit length. All zeros is no rotation too.
typedef struct CwQuat {
    double x;
    double y;
    double z;
    double w;
} CwQuat;

// Where a camera is. It looks along its own -Z, or +Z if left-handed, with +X right and +Y up.
typedef struct CwPose {
    // The eye, in the world.
    struct CwVec3 position;
    // Turns the camera's own axes into the world's.
    struct CwQuat rotation;
    // As the world is.
    bool left_handed;
} CwPose;

// How a world is laid out. All zeros, or a null pointer, is right-handed with +Y up, facing -Z.
typedef struct CwWorld {
    // Away from the ground; zero means +Y.
    struct CwVec3 up;
    // Where a yaw of zero faces; zero chooses it so that +X is to the right.
    struct CwVec3 forward;
    // As in Direct3D, Unity and Unreal.
    bool left_handed;
    // The world's length along each axis on which it wraps around, and zero on the others.
    struct CwVec3 wrap;
} CwWorld;

// The axis of the picture across which a field of view is measured: a `CW_FOV_` constant.
typedef uint32_t CwFovAxis;

// A pixel, or another pair of numbers.
typedef struct CwVec2 {
    double x;
    double y;
} CwVec2;

// How a real lens bends straight lines: a `CW_DISTORTION_` constant.
typedef uint32_t CwDistortion;

// What a camera takes in. Start from `cw_lens_perspective` or `cw_lens_orthographic`.
typedef struct CwLens {
    // 0 is perspective and 1 orthographic. In between it is on the way from one to the other.
    double flatness;
    // What `fov` is measured across.
    CwFovAxis fov_axis;
    // A whole angle in radians, or if orthographic a length. Only `CW_FOV_CONTAIN` uses both.
    double fov[2];
    // Nothing closer is drawn.
    double near_plane;
    // Nothing further is drawn. It may be `INFINITY`, unless the lens is orthographic.
    double far_plane;
    // Slides the picture right and up, in picture widths and heights.
    struct CwVec2 shift;
    // A fixed width over height, letterboxed into the viewport; 0 fills the viewport.
    double aspect;
    // 1, but for some real cameras.
    double pixel_aspect;
    // The distance ahead to the subject. Rigs keep it current.
    double focus;
    // Heeded by projecting and picking, and by no matrix.
    CwDistortion distortion;
    // Those of `distortion`.
    double coefficients[8];
} CwLens;

// Where a picture is taken from, and through what lens.
typedef struct CwCamera {
    struct CwPose pose;
    struct CwLens lens;
} CwCamera;

// The part of a window that a camera draws to, in physical pixels from the top left.
//
// `{width, height}` is a whole window.
typedef struct CwViewport {
    int32_t width;
    int32_t height;
    int32_t x;
    int32_t y;
    // Physical pixels to a logical one; 0 counts as 1.
    double scale_factor;
} CwViewport;

// The numbers of the objects that may be visible.
//
// Start it as all zeros, keep it from frame to frame so that culling does not allocate, and end
// with `cw_visible_free`. Do not change its fields.
typedef struct CwVisible {
    // The numbers. They rise, except from a `CwBoxIndex`.
    uint32_t *objects;
    // How many they are.
    size_t count;
    // Private.
    size_t capacity;
} CwVisible;

// A camera worked out for one viewport and one graphics API, by `cw_camera_view`.
//
// It owns nothing, and can be copied. Matrices are column-major, for column vectors.
typedef struct CwView {
    // The view and projection matrices in one.
    float clip_from_world[16];
    // Its inverse.
    float world_from_clip[16];
    // The view matrix.
    float view_from_world[16];
    // Its inverse: the camera's own transform.
    float world_from_view[16];
    // The projection matrix.
    float clip_from_view[16];
    // Its inverse.
    float view_from_clip[16];
    // Left, top, width and height of the pixels to draw to: the viewport, less any letterbox.
    float picture[4];
    // Private.
    uint64_t mark;
    // Private.
    uint64_t state[128];
} CwView;

// A box along the world's axes.
typedef struct CwAabb {
    float min[3];
    float max[3];
} CwAabb;

// A bounding sphere.
typedef struct CwSphere {
    float center[3];
    float radius;
} CwSphere;

// A box in an object's own space, and where the object is.
typedef struct CwPlacedBox {
    // In the object's own space.
    struct CwAabb local;
    // The object's x, y and z axes and its origin, three floats each.
    float world_from_local[12];
} CwPlacedBox;

// A half-line.
typedef struct CwRay {
    // Where it starts.
    struct CwVec3 origin;
    // Where it points; of unit length.
    struct CwVec3 direction;
} CwRay;

// The object that a ray meets first.
typedef struct CwPicked {
    // Its number.
    uint32_t object;
    // How far along the ray its box is.
    double distance;
} CwPicked;

// Something that a camera follows or looks at. Start from `cw_target_at`.
typedef struct CwTarget {
    // The point to look at: for a character, the chest or the head rather than the feet.
    struct CwVec3 position;
    // Its turn from facing along the world's forward.
    struct CwQuat rotation;
    // Its size, for keeping all of it in the picture.
    double radius;
    // How much it counts in a group; zero leaves it out.
    double weight;
    // Whether it stands on something, for cameras that do not follow a jump.
    bool grounded;
} CwTarget;

// What a sphere cast met: a `CW_CONTACT_` constant.
typedef uint32_t CwContactKind;

// The result of a sphere cast. All zeros is clear.
typedef struct CwContact {
    // What it met.
    CwContactKind kind;
    // For `CW_CONTACT_HIT`.
    double distance;
    // For `CW_CONTACT_INSIDE`: the shortest move that frees it, or zero if that is not known.
    struct CwVec3 push;
} CwContact;

// A sphere that moves in a straight line.
typedef struct CwSphereCast {
    // Where its centre starts, and which way it goes.
    struct CwRay ray;
    // Its size; zero makes this a ray cast.
    double radius;
    // How far it goes; zero only asks whether it starts inside something.
    double length;
} CwSphereCast;

// Says what a sphere meets first. Leave the targets themselves out.
//
// It must not throw, jump out with `longjmp`, or use the rig that is being updated.
typedef struct CwContact (*CwObstacles)(void *user, struct CwSphereCast cast);

// A player's settings against motion sickness. Each scale is 1 as designed, and 0 for none.
typedef struct CwComfort {
    // Scales all shake.
    double shake;
    // Scales roll that the player did not ask for.
    double roll;
    // Scales sudden changes of the field of view.
    double fov_kick;
    // Turns every blend between shots into a cut.
    bool cut_blends;
} CwComfort;

// All that a rig is told about one frame. Everything after `viewport` may be zero.
typedef struct CwFrame {
    // Its length in seconds. One that is negative or not finite leaves the rig as it was.
    double dt;
    // Where the picture goes.
    struct CwViewport viewport;
    // What the player did in it.
    const struct CwInput *input;
    // The targets as they are at its end. Rigs name one by its index, by default 0.
    const struct CwTarget *targets;
    // How many they are.
    size_t target_count;
    // The walls to stay out of.
    CwObstacles obstacles;
    // Passed to `obstacles`.
    void *user;
    // The up axis, the handedness, and the wrapping. If null, a rig file's own world.
    const struct CwWorld *world;
    // The player's settings.
    const struct CwComfort *comfort;
} CwFrame;

// A graphics API's clip space: a `CW_CLIP_` constant, perhaps with `| CW_CLIP_REVERSED`.
typedef uint32_t CwClip;

// From top to bottom; a wider window shows more.
#define CW_FOV_VERTICAL 0

// From side to side; a taller window shows more.
#define CW_FOV_HORIZONTAL 1

// From corner to corner.
#define CW_FOV_DIAGONAL 2

// Across the shorter side.
#define CW_FOV_SHORTER 3

// A rectangle `fov[0]` wide and `fov[1]` high always stays visible.
#define CW_FOV_CONTAIN 4

// It does not.
#define CW_DISTORTION_NONE 0

// The coefficients are OpenCV's k1, k2, p1, p2, k3, k4, k5 and k6.
#define CW_DISTORTION_RADIAL_TANGENTIAL 1

// The first four coefficients are those of OpenCV's fisheye model.
#define CW_DISTORTION_FISHEYE 2

// Nothing, all the way.
#define CW_CONTACT_CLEAR 0

// Something, after its centre had gone `distance`.
#define CW_CONTACT_HIT 1

// It overlapped something from the start.
#define CW_CONTACT_INSIDE 2

// +Y up, depth from 0 to 1. Also OpenGL after `glClipControl` sets 0 to 1.
#define CW_CLIP_DIRECT3D 0

// The same as Direct3D.
#define CW_CLIP_METAL 0

// The same as Direct3D.
#define CW_CLIP_WGPU 0

// +Y up, depth from -1 to 1.
#define CW_CLIP_OPENGL 1

// +Y down, depth from 0 to 1.
#define CW_CLIP_VULKAN 2

// The near plane has the greatest depth: clear the depth buffer to 0 and keep the greater depth.
#define CW_CLIP_REVERSED 4

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// At `eye`, looking at `target`, with a level horizon. `world` may be null.
struct CwPose cw_pose_looking_at(struct CwVec3 eye,
                                 struct CwVec3 target,
                                 const struct CwWorld *world);

// The unit direction that a pose looks along.
struct CwVec3 cw_pose_forward(struct CwPose pose);

// The unit direction to the right of a pose's picture.
struct CwVec3 cw_pose_right(struct CwPose pose);

// The unit direction to the top of a pose's picture.
struct CwVec3 cw_pose_up(struct CwPose pose);

// A lens with a field of view in radians. `far_plane` may be `INFINITY`.
struct CwLens cw_lens_perspective(CwFovAxis axis,
                                  double radians,
                                  double near_plane,
                                  double far_plane);

// A lens without perspective, with a size in world units.
struct CwLens cw_lens_orthographic(CwFovAxis axis,
                                   double size,
                                   double near_plane,
                                   double far_plane);

// Moves a camera, without turning it, so that a box just fits, with clip planes to match.
enum CwStatus cw_camera_fit_to_box(struct CwCamera *camera,
                                   struct CwVec3 min,
                                   struct CwVec3 max,
                                   struct CwViewport viewport);

// Sets the priority of a director's shot, by name. The highest goes on air.
enum CwStatus cw_rig_set_shot_priority(struct CwRig *rig, const char *shot, int32_t priority);

// Lets a director's shot go on air, or keeps it off.
enum CwStatus cw_rig_set_shot_enabled(struct CwRig *rig, const char *shot, bool enabled);

// Rattles every shake in a rig: about 0.3 for a knock, and 1 for an explosion.
enum CwStatus cw_rig_add_trauma(struct CwRig *rig, double trauma);

// A blast that throws a near camera by about `strength` world units, and fades out by `reach`.
enum CwStatus cw_rig_add_impulse(struct CwRig *rig,
                                 struct CwVec3 origin,
                                 double strength,
                                 double reach);

// Swells the field of view of every kick in a rig by this amount, and lets it fall back.
enum CwStatus cw_rig_kick_fov(struct CwRig *rig, double amount);

// Gives back a list's memory, and leaves it empty and usable.
void cw_visible_free(struct CwVisible *visible);

// Lists the boxes that may be visible. Nothing visible is dropped, nor are bounds that are NaN.
enum CwStatus cw_cull_boxes(const struct CwView *view,
                            const struct CwAabb *boxes,
                            size_t count,
                            struct CwVisible *visible);

// Like `cw_cull_boxes`, for spheres.
enum CwStatus cw_cull_spheres(const struct CwView *view,
                              const struct CwSphere *spheres,
                              size_t count,
                              struct CwVisible *visible);

// Like `cw_cull_boxes`, for boxes that are placed by a transform.
enum CwStatus cw_cull_placed_boxes(const struct CwView *view,
                                   const struct CwPlacedBox *boxes,
                                   size_t count,
                                   struct CwVisible *visible);

// Like `cw_cull_boxes`, for points of three floats each.
enum CwStatus cw_cull_points(const struct CwView *view,
                             const float *points,
                             size_t count,
                             struct CwVisible *visible);

// Copies boxes into a new set.
struct CwBoxSet *cw_box_set_new(const struct CwAabb *boxes, size_t count);

// Changes the bounds of one object of a set.
enum CwStatus cw_box_set_set(struct CwBoxSet *set, uint32_t object, struct CwAabb bounds);

// Like `cw_cull_boxes`, for a set.
enum CwStatus cw_cull_box_set(const struct CwView *view,
                              const struct CwBoxSet *set,
                              struct CwVisible *visible);

// Frees a set.
void cw_box_set_free(struct CwBoxSet *set);

// Copies boxes into a new index.
struct CwBoxIndex *cw_box_index_new(const struct CwAabb *boxes, size_t count);

// Changes the bounds of one object of an index.
enum CwStatus cw_box_index_set(struct CwBoxIndex *index, uint32_t object, struct CwAabb bounds);

// Like `cw_cull_boxes`, for an index.
enum CwStatus cw_cull_box_index(const struct CwView *view,
                                const struct CwBoxIndex *index,
                                struct CwVisible *visible);

// The first box that a ray meets; `CW_NOTHING` if it meets none.
enum CwStatus cw_box_index_pick(const struct CwBoxIndex *index,
                                struct CwRay ray,
                                struct CwPicked *picked);

// Frees an index.
void cw_box_index_free(struct CwBoxIndex *index);

// A target at a place, not turned, with a radius of 0.5 and a weight of 1.
struct CwTarget cw_target_at(double x, double y, double z);

// A player who is doing nothing.
struct CwInput *cw_input_new(void);

// Frees an input.
void cw_input_free(struct CwInput *input);

// A button went down or came up. It is named as in rig files: "MouseLeft", "KeyW", "PadSouth".
enum CwStatus cw_input_button(struct CwInput *input, const char *name, bool down);

// Like `cw_input_button`, for a key's USB HID usage, which is also its `SDL_Scancode`.
//
// `CW_NOTHING` for a key that no rig can bind.
enum CwStatus cw_input_scancode(struct CwInput *input, int32_t scancode, bool down);

// The free cursor moved to this physical pixel of the window.
enum CwStatus cw_input_move_cursor(struct CwInput *input, double x, double y);

// The grabbed mouse moved by these raw counts.
enum CwStatus cw_input_move_mouse(struct CwInput *input, double right, double down);

// The wheel turned by notches; positive is away from the user.
enum CwStatus cw_input_scroll_lines(struct CwInput *input, double notches);

// A finger came down on this physical pixel, or moved to it.
enum CwStatus cw_input_touch(struct CwInput *input, uint64_t finger, double x, double y);

// A finger left the screen.
enum CwStatus cw_input_lift(struct CwInput *input, uint64_t finger);

// Where a gamepad's sticks are, from -1 to 1 right and up, and its triggers, from 0 to 1.
enum CwStatus cw_input_gamepad(struct CwInput *input,
                               struct CwVec2 left_stick,
                               struct CwVec2 right_stick,
                               double left_trigger,
                               double right_trigger);

// The window lost focus, and will not hear of releases: lets go of everything.
enum CwStatus cw_input_lose_focus(struct CwInput *input);

// Forgets this frame's motion and presses, and keeps what is still held.
enum CwStatus cw_input_end_frame(struct CwInput *input);

// Flies with WASD and the mouse, keeping the horizon level, at `speed` world units a second.
struct CwRig *cw_rig_new_fly(struct CwVec3 position, double speed);

// Flies with no fixed up, like a spaceship.
struct CwRig *cw_rig_new_free(struct CwVec3 position, double speed);

// Turns, pans and zooms about a point, by dragging and with the wheel.
struct CwRig *cw_rig_new_orbit(struct CwVec3 center, double distance);

// Circles target 0 as the player steers, and stays out of the frame's obstacles.
struct CwRig *cw_rig_new_third_person(double distance);

// Pans and zooms a 2D picture that starts `size` world units across.
struct CwRig *cw_rig_new_pan_zoom(struct CwVec3 center, CwFovAxis axis, double size);

// Any rig or director, from the text of a rig file. The error gives the line and what would do.
struct CwRig *cw_rig_from_toml(const char *toml);

// A snapshot, which carries on from here bit for bit.
struct CwRig *cw_rig_clone(const struct CwRig *rig);

// Frees a rig.
void cw_rig_free(struct CwRig *rig);

// Sets the camera that a rig starts from in every frame: the way to give a controller a lens.
//
// Until then it is level at the origin, with 60 degrees vertically from 0.1 without end.
enum CwStatus cw_rig_set_start(struct CwRig *rig, const struct CwCamera *camera);

// Advances a rig by one frame, and writes its camera.
enum CwStatus cw_rig_update(struct CwRig *rig,
                            const struct CwFrame *frame,
                            struct CwCamera *camera);

// Makes a rig carry on from `camera` without a jump. `frame` holds the targets as they were then.
enum CwStatus cw_rig_take_over(struct CwRig *rig,
                               const struct CwCamera *camera,
                               const struct CwFrame *frame);

// Says that a target has jumped by `offset`, so that the next frame shows no swoop.
enum CwStatus cw_rig_teleport_target(struct CwRig *rig, size_t target, struct CwVec3 offset);

// Says that the origin was moved, which added `offset` to every position.
enum CwStatus cw_rig_teleport_world(struct CwRig *rig, struct CwVec3 offset);

// Forgets a rig's lag and momentum, so that the next frame starts settled.
enum CwStatus cw_rig_reset(struct CwRig *rig);

// Whether the last update cut to another picture, so that a renderer should drop its history.
bool cw_rig_has_cut(const struct CwRig *rig);

// Why the last call that failed on this thread did so. It lasts until the next one fails.
const char *cw_error_message(void);

// The `CW_ABI_VERSION` that the library was built with. A program's own must be the same.
uint32_t cw_abi_version(void);

// Works out a camera's matrices.
//
// The error names what cannot be drawn: a near plane at zero, say, or the empty viewport of a
// minimised window, for which the right thing is to skip the frame.
enum CwStatus cw_camera_view(const struct CwCamera *camera,
                             struct CwViewport viewport,
                             CwClip clip,
                             struct CwView *view);

// Changes a view to coordinates that are measured from `origin`, which keeps a huge world steady.
enum CwStatus cw_view_relative_to(struct CwView *view, struct CwVec3 origin);

// The pixel that a point lands on, which may be off screen; `CW_NOTHING` behind the camera.
enum CwStatus cw_view_project(const struct CwView *view, struct CwVec3 point, struct CwVec2 *pixel);

// Projects `count` points of three floats to pixels of two. One behind the camera gets infinity.
enum CwStatus cw_view_project_many(const struct CwView *view,
                                   const float *points,
                                   size_t count,
                                   float *pixels);

// The ray through a pixel, from the near plane.
enum CwStatus cw_view_ray(const struct CwView *view, struct CwVec2 pixel, struct CwRay *ray);

// The point that a pixel shows at a distance ahead; in 2D, pass the lens's `focus`.
enum CwStatus cw_view_point_at(const struct CwView *view,
                               struct CwVec2 pixel,
                               double distance,
                               struct CwVec3 *point);

// The point that a pixel shows, from what the depth buffer holds there, from 0 to 1 in every API.
//
// `CW_NOTHING` at the depth of an infinite far plane.
enum CwStatus cw_view_unproject(const struct CwView *view,
                                struct CwVec2 pixel,
                                double stored_depth,
                                struct CwVec3 *point);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CAMERAWORK_H */
