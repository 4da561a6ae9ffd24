//! Every public function that works something out, given numbers that make no sense: none panics, and
//! none gives a NaN. Rigs have `every_rig`.
//!
//! A function that only makes a value of its numbers, such as `Target::at` or `Aabb::new`, keeps them as
//! they are. Here those make the bad values that the rest are given.

use std::collections::BTreeMap;
use std::fmt::Debug;

use camerawork::glam::{DAffine3, DMat4, DQuat, DVec2, DVec3, Vec2};
use camerawork::*;

use crate::frames::SCREEN;

pub const BAD_NUMBERS: [f64; 10] =
    [0.0, -1.0, 1e-300, 1e17, 1e300, -1e300, f64::MAX, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];

/// One number in each form that a function can take it in.
#[derive(Clone, Copy)]
struct Given {
    number: f64,
    pixel: DVec2,
    point: DVec3,
}

impl Given {
    /// Each bad number and a good one: on every axis, and among good numbers.
    fn all() -> impl Iterator<Item = Self> + Clone {
        BAD_NUMBERS.into_iter().chain([0.7]).flat_map(|number| {
            [DVec3::splat(number), DVec3::new(number, 1.0, -2.0)].map(|point| Self {
                number,
                pixel: point.truncate(),
                point,
            })
        })
    }

    fn rotation(self) -> DQuat {
        DQuat::from_vec4(self.point.extend(self.number))
    }

    fn pose(self) -> Pose {
        Pose::looking_along(self.point, self.point, World::Y_UP)
    }

    /// Lenses that have the number in each place.
    fn lenses(self) -> [Lens; 11] {
        let (number, lens) = (self.number, Lens::default());
        [
            Lens::perspective(Fov::Horizontal(number), 0.1..100.0),
            Lens::perspective(Fov::Contain(number, 1.0), number..),
            Lens::perspective(Fov::Diagonal(1.0), 0.1..number),
            Lens::orthographic(Fov::Shorter(number), 0.0..100.0),
            Lens::orthographic(Fov::Vertical(9.0), -number..number),
            Lens {
                projection: Projection::Flattened { fov: Fov::Vertical(1.0), amount: number },
                ..lens
            },
            Lens { pixel_aspect: number, ..lens },
            lens.with_shift(self.pixel),
            lens.with_aspect(number),
            lens.with_focus(number),
            lens.with_distortion(Distortion::radial(number, 0.0)),
        ]
    }

    /// The cameras with those lenses that can be drawn.
    fn views(self) -> impl Iterator<Item = View> {
        let view = move |lens| Camera::new(self.pose(), lens).view(SCREEN, Clip::OPENGL).ok();
        self.lenses().into_iter().filter_map(view)
    }
}

/// The calls that gave a NaN, each with the first numbers that it did so for.
#[derive(Default)]
struct Faults(BTreeMap<&'static str, [DVec3; 2]>);

impl Faults {
    fn note(&mut self, call: &'static str, result: impl Debug, given: [Given; 2]) {
        if format!("{result:?}").contains("NaN") {
            self.0.entry(call).or_insert(given.map(|given| given.point));
        }
    }
}

/// Makes each call with every two numbers, and with each item of a list, if there is one.
macro_rules! no_nan {
    (|$a:ident, $b:ident| for $item:pat in $items:expr => $($call:expr),* $(,)?) => {{
        let mut faults = Faults::default();
        for $a in Given::all() {
            for $item in $items {
                for $b in Given::all() {
                    $(faults.note(stringify!($call), $call, [$a, $b]);)*
                }
            }
        }
        let lines: Vec<_> = faults.0.iter().map(|(call, [a, b])| format!("{call}: {a:?}, {b:?}")).collect();
        assert!(lines.is_empty(), "{}", lines.join("\n"));
    }};
    (|$a:ident, $b:ident| $($call:expr),* $(,)?) => {
        no_nan!(|$a, $b| for _ in [()] => $($call),*)
    };
}

fn first<T>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    items.into_iter().take(3).collect()
}

#[test]
fn shapes() {
    no_nan!(|a, b| for (rect, aabb, plane, ray) in [(
        Rect { min: -a.pixel, max: a.pixel },
        DAabb { min: -a.point, max: a.point },
        Plane::through(a.point, a.point),
        Ray::new(a.point, a.point),
    )] =>
        (rect.center(), rect.size(), rect.at(b.pixel), rect.contains(b.pixel)),
        (aabb.center(), aabb.half_size(), aabb.contains(b.point)),
        DAabb::around([DVec3::ONE, a.point, b.point]),
        DAabb::around([]),
        (!a.number.is_nan()).then(|| aabb.translated(b.point).as_aabb()),
        aabb.transformed(&DAffine3::from_scale_rotation_translation(b.point, b.rotation(), b.point)),
        (plane.distance(b.point), Plane::through(DVec3::ONE, a.point).translated(b.point)),
        (ray.direction, ray.at(b.number), ray.hit_plane(Plane::through(b.point, b.point))),
        (ray.hit_box(DAabb { min: -b.point, max: b.point }), ray.hit_sphere(b.point, b.number)),
        ray.hit_triangle([b.point, DVec3::X, DVec3::Y]),
    );
}

#[test]
fn worlds() {
    no_nan!(|a, b| for (world, wrap) in [(
        World::new(a.point, a.point, Handedness::Left),
        Wrap { size: a.point, start: -a.point },
    )] =>
        (world, World::new(a.point, b.point, Handedness::Right), world.offset_axes()),
        (world.level(b.point), world.yaw_of(b.point), world.yaw_rotation(b.number)),
        (wrap.offset(a.point, b.point), wrap.offset(b.point, DVec3::ONE)),
        (wrap.distance(a.point, b.point), wrap.nearest(b.point, a.point), wrap.canonical(b.point)),
        wrap.overlaps(DAabb { min: -b.point, max: b.point }, DAabb::default()),
        first(wrap.copies(DAabb::default(), DAabb { min: -b.point, max: b.point })),
        first(wrap.copies(DAabb { min: b.point, max: b.point }, DAabb::centered([0.0; 3], [9.0; 3]))),
        (Parallax::new(b.number).wrap(world.wrapping(wrap)), Parallax::new(a.number).offset(&Camera::new(b.pose(), Lens::default()), world)),
    );
}

#[test]
fn poses() {
    no_nan!(|a, b| for pose in [a.pose()] =>
        Pose::new(a.point, b.rotation()),
        Pose::looking_at(a.point, b.point, b.point),
        Pose::from_angles(a.point, Angles::new(a.number, b.number, b.number), World::Z_UP),
        Pose::from_axes(a.point, a.point, b.point, a.point),
        Pose::from_opencv(DAffine3::from_scale_rotation_translation(a.point, b.rotation(), b.point)),
        (pose.to_opencv(), pose.world_from_view(), pose.axes(), pose.angles(b.point)),
        (pose.moved_to(b.point), pose.moved(b.point), pose.turned_towards(b.point)),
        (pose.yawed(b.number), pose.pitched(b.number), pose.rolled(b.number)),
        (pose.turned(a.point, b.number), pose.turned_about(b.point, b.point, a.number)),
        pose.through_portal(b.pose(), Pose { position: b.point, rotation: b.rotation(), ..pose }),
        (Angles::along(a.point, b.point), Angles::new(a.number, b.number, 0.0).direction(World::Y_UP)),
    );
}

#[test]
fn measures_of_any_lens() {
    no_nan!(|a, b| for lens in a.lenses() =>
        lens.size_at(b.number, SCREEN),
        (lens.angles(SCREEN), lens.fov_on_each_axis(Viewport::new(0, 0))),
        (lens.picture(SCREEN), lens.intrinsics(SCREEN, PixelCenter::Half)),
        lens.flatness(),
        Camera::new(b.pose(), lens).subject(SCREEN),
        PixelExact::new(b.number).canvas(Camera::new(b.pose(), lens), SCREEN).map(|canvas| canvas.camera.pose),
        Distortion::from_opencv(&[a.number, b.number, b.number]).map(|model| model.max_angle()),
        Distortion::Fisheye { k: [a.number, b.number, 0.0, a.number] }.max_angle(),
    );
}

#[test]
fn changes_to_a_camera_that_can_be_drawn() {
    no_nan!(|a, b| for camera in a.views().map(|view| *view.camera()).filter(|it| !it.lens.focus.is_nan()) =>
        camera.lens.zoomed(b.number),
        (camera.lens.flattened(b.number), camera.lens.flattened(0.5)),
        camera.lens.blended(Lens::default(), b.number, SCREEN),
        camera.lens.blended(Lens::default().flattened(1.0), b.number, SCREEN),
        camera.fitted_to_box(DAabb { min: -b.point, max: b.point }, SCREEN),
        camera.fitted_to_sphere(b.point, b.number, SCREEN),
        camera.fitted_to_sphere(DVec3::ONE, b.number, SCREEN),
        camera.clipped_to_sphere(b.point, b.number),
        camera.keeping_verticals(b.number, b.point, SCREEN),
        camera.stereo(b.number, SCREEN),
    );
}

/// These store what they work out, so a bad lens is named by `view`, and a good one can be used.
#[test]
fn a_camera_made_of_bad_numbers_is_refused_or_can_be_drawn() {
    let used = |camera: Camera| {
        let view = camera.view(SCREEN, Clip::WGPU);
        assert_eq!(camera.check().map_err(|it| it.name), view.map(drop).map_err(|it| it.name));
        view.ok().map(|view| view.uniform())
    };
    let through = |lens| used(Camera::new(Pose::default(), lens));
    let intrinsics = |fx, cx| Intrinsics {
        fx,
        fy: 500.0,
        cx,
        cy: cx,
        width: 640,
        height: 0,
        pixel_center: PixelCenter::Half,
    };
    no_nan!(
        |a, b| a
            .lenses()
            .map(|lens| used(Camera::new(Pose { position: b.point, ..a.pose() }, lens))),
        through(Lens::from_focal_length(a.number, b.pixel, ..)),
        through(Lens::perspective_from_edges([a.number, b.number, -1.0, 1.0], a.number..)),
        through(Lens::orthographic_from_edges([-1.0, a.number, b.number, 1.0], 0.0..9.0)),
        through(Lens::from_intrinsics(intrinsics(a.number, b.number), ..)),
        through(Lens::from_intrinsics(
            Intrinsics { height: 480, ..intrinsics(a.number, b.number) },
            ..
        )),
        through(Lens::from_edge_angles(
            EdgeAngles { left: a.number, right: b.number, up: 0.7, down: -0.7 },
            SCREEN,
            ..
        )),
        used(Camera::new_2d(a.point, Fov::Vertical(b.number), b.point)),
        Camera::cube_faces(a.point, b.number..).map(used),
        Camera::from_matrices(
            DMat4::from_scale(a.point).as_mat4(),
            DMat4::from_diagonal(b.point.extend(1.0)).as_mat4(),
            SCREEN,
            Clip::WGPU,
        )
        .ok()
        .map(used),
    );
}

#[test]
fn viewports_and_clip_conventions() {
    let far_out = Viewport::new(u32::MAX, u32::MAX).at(u32::MAX, 7);
    no_nan!(|a, b| for screen in [SCREEN, Viewport::new(0, 0), far_out] =>
        (screen.part(Rect { min: a.pixel, max: b.pixel }), screen.rect(), screen.aspect()),
        screen.with_scale_factor(a.number).physical(b.pixel),
        Clip::OPENGL.depth_from_buffer(a.number),
        PixelExact::letterbox(b.pixel.as_uvec2(), screen),
        SplitLayout::Auto.viewports(screen, a.number as usize).map(first),
        halton_jitter(a.number as u64, b.number as u32),
        Camera::default().view(screen, Clip::WGPU).ok().map(|view| first(view.tiles(a.number as u32, b.number as u32).map(|tile| tile.1.uniform()))),
    );
}

#[test]
fn picking_in_any_view() {
    no_nan!(|a, b| for view in a.views() =>
        (view.project(b.point), view.distance_to(b.point)),
        (view.ray(b.pixel), view.point_at(b.pixel, b.number), view.point_at([3.0, 4.0], b.number)),
        (view.unproject(b.pixel, 0.5), view.unproject([3.0, 4.0], b.number), view.corners_at(b.number)),
        (view.depth_at(b.number), view.distance_at(b.number), view.pixel_size(b.number)),
        (view.device_position(b.pixel), view.distort(b.pixel), view.undistort(b.pixel)),
        first(view.copies(&Wrap::new(50.0, 0.0, 0.0), DAabb { min: -b.point, max: b.point })),
        {
            let mut pixels = [Vec2::ZERO];
            view.project_many(&[b.point.as_vec3()], &mut pixels);
            pixels
        },
    );
}

#[test]
fn views_made_from_any_view() {
    no_nan!(|a, b| for view in a.views().filter(|view| view.camera().lens.distortion.is_none()) =>
        view.jittered(b.pixel).uniform(),
        view.relative_to(b.point).uniform_after(&view),
        view.camera_relative().uniform(),
        view.mirrored(Plane::through(b.point, b.point)).map(|view| view.uniform()),
        view.clipped_by(Plane { normal: b.point, offset: b.number }).map(|view| view.uniform()),
        view.through_portal(Pose::default().moved([0.0, 0.0, -5.0]), b.pose()).map(|view| view.uniform()),
        b.views().next().and_then(|other| view.frustum_with(&other)),
        Cascades::default().fit::<1>(&view, b.point, DAabb { min: -b.point, max: b.point }).ok()
            .map(|[cascade]| (cascade.view.uniform(), cascade.texel_size())),
        Cascades { near: b.number, far: b.number.abs() + 9.0, ..Cascades::default() }.fit::<2>(&view, DVec3::ONE, DAabb::default()).ok()
            .map(|cascades| cascades.map(|cascade| (cascade.start, cascade.end))),
    );
}

#[test]
fn culling_in_any_view() {
    let listed = |frustum: Frustum, given: Given| {
        let (aabb, mut visible) =
            (Aabb { min: -given.point.as_vec3(), max: given.point.as_vec3() }, Vec::new());
        let mut index = BoxIndex::from(&[aabb, Aabb::default()][..]);
        index.set(1, aabb);
        frustum.cull(&[Sphere::new(aabb.min, given.number as f32)], &mut visible);
        frustum.cull(&BoxSet::from_iter([aabb]), &mut visible);
        frustum.cull(&index, &mut visible);
        index.select(&frustum, &mut visible);
        let ray = Ray { origin: given.point, direction: given.point };
        (index.pick(ray), index.pick_with(Ray::new(DVec3::Z, DVec3::NEG_Z), |_| Some(given.number)))
    };
    no_nan!(|a, b| for (view, frustum) in a.views().map(|view| (view, view.frustum())) =>
        (frustum.corners(b.number), frustum.shader_planes()),
        (frustum.translated(b.point).shader_planes(), frustum.relative_to(b.point)),
        frustum.within(b.number).larger_than(b.number, view.detail().relative_to(b.point)),
        view.frustum_through(Rect { min: b.pixel, max: -b.pixel }).corners(9.0),
        (frustum.sees(b.point), frustum.contains(b.point), frustum.sees_exactly(DAabb { min: -b.point, max: b.point })),
        (view.detail().pixels(b.point), view.detail().level(b.point, &[b.number as f32], b.number)),
        listed(frustum.within(b.number), b),
    );
}

#[test]
fn smoothing() {
    /// Each way of giving it a bad sample, and then a good frame, which must reach its goal.
    macro_rules! smoothed {
        ($kind:ident, $a:ident, $b:ident, $bad:expr, $good:expr) => {
            [
                $kind::new($a.number),
                $kind::new(0.1).starting_at($good),
                $kind::new(0.1).starting_at($bad),
            ]
            .map(|mut it| {
                let values = [
                    it.update($bad, $b.number),
                    it.approach($good, $b.number),
                    it.update($bad, 0.1),
                ];
                it.teleport($b.point);
                it.half_life = DVec3::ZERO;
                assert!(it.update($good, 1.0).offset_to($good).length() < 1e-9);
                values
            })
        };
    }
    no_nan!(
        |a, b| smoothed!(Damper, a, b, a.number, 2.0),
        smoothed!(Damper, a, b, a.pixel, DVec2::ONE),
        smoothed!(Damper, a, b, Angle(a.number), Angle(2.0)),
        smoothed!(Damper, a, b, a.rotation(), DQuat::from_rotation_x(1.0)),
        smoothed!(Spring, a, b, a.point, DVec3::ONE),
        smoothed!(Spring, a, b, a.rotation(), DQuat::from_rotation_x(1.0)),
        [Ease::InOut, Ease::Soft, Ease::In, Ease::Out, Ease::Linear].map(|ease| ease.at(a.number)),
    );
}

#[test]
fn targets_and_paths() {
    no_nan!(|a, b| for (target, path) in [(
        Target::at(a.point).with_rotation(a.rotation()).with_radius(a.number).with_weight(a.number),
        Path::through([a.point, a.point, DVec3::ONE, -a.point]),
    )] =>
        target.heading(b.point),
        target.lerp(Target::at(b.point), b.number, &Wrap::NONE),
        Target::default().lerp(target, b.number, &Wrap { size: b.point, start: b.point }),
        {
            let mut stepped = Stepped::new(target);
            let before = stepped.sample(b.number, &Wrap::NONE);
            stepped.push(Target::at(b.point));
            stepped.teleport(b.point);
            (before, stepped.sample(b.number, &Wrap::NONE))
        },
        (path.length(), path.point(b.number), path.nearest(b.point)),
        (path.clone().closed().point(b.number), Path::through([DVec3::ZERO; 0]).closed().point(b.number)),
        Course::through_cameras(a.lenses().map(|lens| Camera::new(b.pose(), lens))).closed().path().length(),
        (Rail::through([a.point, b.point]).speed(b.number).seconds_left(), Rail::default().lasting(a.number).seconds_left()),
        (Teleport::World(a.point).of_world(), Teleport::Target(0, a.point).of_target(0)),
        Handover::new(&a.pose(), &Pose { position: b.point, rotation: b.rotation(), ..a.pose() }, &Frame::new(0.1, SCREEN))
            .ease(a.pose(), b.number),
    );
}

#[test]
fn input() {
    let fed = |a: Given, b: Given| {
        let mut input = Input::IDLE;
        for Given { number, pixel, .. } in [a, b] {
            input.move_cursor(pixel);
            input.press(Button::MouseLeft);
            input.move_mouse(pixel);
            input.scroll_lines(number);
            input.scroll_pixels(a.number, b.number);
            input.magnify(number);
            input.touch(0, pixel);
            input.touch(1, -pixel);
        }
        input
    };
    no_nan!(|a, b| for axis in [PadAxis::LeftX, PadAxis::RightY, PadAxis::Triggers] =>
        (fed(a, b), fed(a, b).drag.map(|drag| drag.motion())),
        Gamepad { left_stick: a.pixel, right_stick: a.pixel, left_trigger: a.number, right_trigger: b.number, dead_zone: b.number }.axis(axis),
        LookControls { sensitivity: a.number, ..LookControls::default() }.turn(&Frame::new(b.number, SCREEN).with_input(&fed(a, b))),
    );
}

#[test]
fn what_rigs_say_of_themselves() {
    let zones = |a: Given| Zones {
        spot: a.pixel,
        dead_zone: a.pixel,
        hard_limit: Some(a.pixel),
        ..Zones::default()
    };
    let split = |a: Given, b: Given| {
        let mut split = MergingSplit::new();
        (split.reach, split.half_life) = (b.number, b.number);
        let targets = [Target::at(a.point), Target::at([50.0, 0.0, 0.0])];
        [b.number, 0.1].map(|dt| {
            split.teleport(Teleport::Target(1, b.point));
            let both =
                split.apply(Camera::default(), &Frame::new(dt, SCREEN).with_targets(&targets));
            let line = both.divider.map(|line| {
                (line.side(b.pixel), first(line.second_side(Rect { min: -b.pixel, max: b.pixel })))
            });
            (both, both.player_at(b.pixel), line)
        })
    };
    no_nan!(
        |a, b| (
            zones(a).dead_zone_in(Rect { min: -b.pixel, max: b.pixel }),
            zones(a).hard_limit_in(SCREEN.rect())
        ),
        first(Bounds::polygon([a.pixel, b.pixel, DVec2::ONE]).outline(World::Y_UP)),
        first(Bounds::rect(Rect { min: a.pixel, max: b.pixel }).outline(World::Y_UP)),
        PixelExact::new(a.number).snapped(b.point),
        Confine::to_box(DAabb { min: a.point, max: b.point }).update(&Frame::new(0.1, SCREEN)),
        split(a, b),
    );
}

/// What a game does to a rig between frames.
#[test]
fn cues() {
    fn after<R: Rig>(mut rig: R, cue: impl FnOnce(&mut R)) -> [Camera; 3] {
        cue(&mut rig);
        let cameras = [0.1, 3600.0, 0.1].map(|dt| rig.update(&Frame::new(dt, SCREEN)));
        assert_eq!(cameras[2].view(SCREEN, Clip::WGPU).err(), None);
        cameras
    }
    no_nan!(
        |a, b| after(Shake::new(), |shake| shake.add_trauma(a.number)),
        after(Shake::new(), |shake| shake.add_impulse(Impulse::at(a.point, b.number))),
        after(Shake::new(), |shake| shake.add_impulse(
            Impulse::at(DVec3::ONE, 1.0).along(a.point).reach(b.number).lasting(a.number)
        )),
        after(FovKick::new(), |kick| kick.kick(a.number)),
        after(Orbit::default(), |orbit| orbit.fit_box(DAabb { min: a.point, max: b.point })),
        after(Orbit::default(), |orbit| orbit.fit_sphere(a.point, b.number)),
        after(Orbit::default(), |orbit| orbit.focus_on(a.point)),
        after(Orbit::framing(DAabb { min: a.point, max: b.point }), |_| ()),
    );
}

#[test]
fn one_bad_frame_leaves_no_trace() {
    let player = [Target::at([3.0, 0.0, -6.0])];
    let frame = Frame::new(0.1, SCREEN).with_targets(&player);
    let lost = Camera::new(Pose { position: DVec3::NAN, ..Pose::default() }, Lens::default());
    let blind = Camera::new(Pose::default(), Lens::perspective(Fov::Vertical(f64::NAN), ..));
    for mut rig in
        [AnyRig::from(DollyZoom::new()), Orbit::framing(DAabb::centered([9.0; 3], [1.0; 3])).into()]
    {
        let expected = rig.clone().update(&frame);
        rig.apply(if matches!(rig, AnyRig::Orbit(_)) { blind } else { lost }, &frame);
        assert_eq!(rig.update(&frame), expected);
    }

    let mut follow = Follow2d::default().dead_zone(0.5);
    follow.update(&frame.with_targets(&[Target::default()]));
    let (expected, size) = (follow.update(&frame), follow.size);
    follow.size = Fov::Vertical(f64::NAN);
    follow.update(&frame);
    follow.size = size;
    assert_eq!(follow.update(&frame), expected);

    let eye = Pose::default().moved_to([5.0, 6.0, 7.0]);
    assert_eq!((eye, Confine::to_sphere(DVec3::NAN, 1.0)).update(&frame).pose, eye);
}
