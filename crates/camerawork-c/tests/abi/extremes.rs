//! Every function, with numbers that make no sense, null pointers and empty arrays.

use std::ffi::{CStr, c_void};
use std::fmt::Debug;
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};

use camerawork_c::CwStatus::*;
use camerawork_c::*;

/// They serve as lengths of frames too: a nanosecond and an hour are among them.
const EXTREMES: [f64; 13] = [
    0.0,
    -1.0,
    1e-300,
    1e-9,
    3600.0,
    1e17,
    1e38,
    1e300,
    f64::MAX,
    f64::MIN,
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
];
const SCREEN: CwViewport = CwViewport { width: 800, height: 600, x: 0, y: 0, scale_factor: 1.0 };
const DIRECTOR: &CStr = c"version = 1\n[[rig]]\ntype = 'director'\n\
    [[rig.shot]]\nname = 'a'\nrig = [{ type = 'follow' }, { type = 'look_at' }]\n\
    [[rig.shot]]\nname = 'b'\nrig = [{ type = 'group' }]\n\
    [[rig]]\ntype = 'shake'\n[[rig]]\ntype = 'fov_kick'\n[[rig]]\ntype = 'avoid'";

fn all(number: f64) -> CwVec3 {
    CwVec3 { x: number, y: number, z: number }
}

fn message() -> String {
    unsafe { CStr::from_ptr(cw_error_message()) }.to_string_lossy().into()
}

#[track_caller]
fn no_fault(status: CwStatus) -> CwStatus {
    assert_ne!(status, CwErrorInternal, "{}", message());
    status
}

#[track_caller]
fn no_nan<T: Debug>(value: T) -> T {
    assert!(!format!("{value:?}").contains("NaN"), "{value:?}");
    value
}

/// What a call writes, if it succeeds.
#[track_caller]
fn written<T: Debug>(call: impl FnOnce(Option<&mut MaybeUninit<T>>) -> CwStatus) -> Option<T> {
    let mut out = MaybeUninit::uninit();
    if no_fault(call(Some(&mut out))) == CwOk {
        Some(no_nan(unsafe { out.assume_init() }))
    } else {
        None
    }
}

fn camera() -> CwCamera {
    let pose = cw_pose_looking_at(all(5.0), all(0.0), None);
    CwCamera { pose, lens: cw_lens_perspective(CW_FOV_VERTICAL, 1.0, 0.1, 100.0) }
}

/// A good camera, and those with `number` in each place in turn.
fn cameras(number: f64) -> Vec<CwCamera> {
    let CwCamera { pose, lens } = camera();
    let world =
        CwWorld { up: all(number), forward: all(number), left_handed: true, wrap: all(number) };
    let poses = [
        pose,
        no_nan(cw_pose_looking_at(all(number), all(number), None)),
        no_nan(cw_pose_looking_at(all(1.0), all(number), Some(&world))),
        CwPose { position: all(number), ..pose },
        CwPose { rotation: CwQuat { x: number, y: number, z: number, w: number }, ..pose },
    ];
    let bent = |distortion| CwLens { distortion, coefficients: [number; 8], ..lens };
    let lenses = [
        cw_lens_perspective(CW_FOV_CONTAIN, number, 0.1, 100.0),
        cw_lens_perspective(CW_FOV_VERTICAL, 1.0, number, f64::INFINITY),
        cw_lens_perspective(number as u32, 1.0, 0.1, number),
        cw_lens_orthographic(CW_FOV_DIAGONAL, number, -number, number),
        CwLens { flatness: number, ..lens },
        CwLens { shift: CwVec2 { x: number, y: number }, ..lens },
        CwLens { aspect: number, ..lens },
        CwLens { pixel_aspect: number, ..lens },
        CwLens { focus: number, ..lens },
        bent(CW_DISTORTION_RADIAL_TANGENTIAL),
        bent(CW_DISTORTION_FISHEYE),
    ];
    let posed = poses.map(|pose| CwCamera { pose, lens });
    posed.into_iter().chain(lenses.map(|lens| CwCamera { pose, lens })).collect()
}

fn viewports(number: f64) -> [CwViewport; 3] {
    let pixels = number as i32;
    let sized = CwViewport { width: pixels, height: pixels, x: pixels, y: pixels, ..SCREEN };
    [SCREEN, sized, CwViewport { scale_factor: number, ..SCREEN }]
}

#[test]
fn in_cameras_and_views() {
    for number in EXTREMES {
        for camera in cameras(number) {
            no_nan([cw_pose_forward, cw_pose_right, cw_pose_up].map(|axis| axis(camera.pose)));
            for viewport in viewports(number) {
                for (min, max) in [(number, number), (-number, number), (-1.0, 1.0)] {
                    let mut fitted = camera;
                    let status =
                        cw_camera_fit_to_box(Some(&mut fitted), all(min), all(max), viewport);
                    if no_fault(status) == CwOk {
                        no_nan(fitted);
                    }
                }
                let view =
                    written(|out| cw_camera_view(Some(&camera), viewport, CW_CLIP_OPENGL, out));
                view.into_iter().for_each(use_view);
            }
        }
        written(|out| cw_camera_view(Some(&camera()), SCREEN, number as u32, out));
    }
}

fn use_view(view: CwView) {
    for number in EXTREMES {
        let (pixel, middle) = (CwVec2 { x: number, y: number }, CwVec2 { x: 400.0, y: 300.0 });
        let mut moved = view;
        no_fault(cw_view_relative_to(Some(&mut moved), all(number)));
        no_nan((moved.clip_from_world, moved.world_from_clip, moved.view_from_world));
        for view in [Some(&view), Some(&moved)] {
            written(|out| cw_view_project(view, all(number), out));
            written(|out| cw_view_ray(view, pixel, out)).unwrap();
            for pixel in [pixel, middle] {
                written(|out| cw_view_point_at(view, pixel, number, out)).unwrap();
                written(|out| cw_view_unproject(view, pixel, number, out));
            }
            let (points, mut pixels) = ([number as f32; 3], [0.0; 2]);
            let status =
                unsafe { cw_view_project_many(view, points.as_ptr(), 1, pixels.as_mut_ptr()) };
            assert_eq!(status, CwOk);
            no_nan(pixels);
        }
    }
}

#[test]
fn in_culling_and_picking_the_good_object_is_still_found() {
    let view = written(|out| cw_camera_view(Some(&camera()), SCREEN, CW_CLIP_VULKAN, out)).unwrap();
    let (view, mut visible) = (Some(&view), CwVisible::default());
    let good = CwAabb { min: [-1.0; 3], max: [1.0; 3] };
    let unmoved = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0];
    for wide in EXTREMES {
        let number = wide as f32;
        let bad = CwAabb { min: [-number; 3], max: [number; 3] };
        let boxes = [good, bad, CwAabb { min: bad.max, ..bad }];
        let spheres = [(0.0, 1.0), (number, 1.0), (0.0, number)]
            .map(|(center, radius)| CwSphere { center: [center; 3], radius });
        let placed = [(good, unmoved), (bad, unmoved), (good, [number; 12])]
            .map(|(local, world_from_local)| CwPlacedBox { local, world_from_local });
        let points = [[0.0; 3], [number; 3], [-number; 3]];
        let mut set = unsafe { cw_box_set_new(boxes.as_ptr(), 3) }.unwrap();
        let mut index = unsafe { cw_box_index_new(boxes.as_ptr(), 3) }.unwrap();
        for (object, status) in [(2, CwOk), (u32::MAX, CwErrorValue)] {
            assert_eq!(cw_box_set_set(Some(&mut set), object, bad), status);
            assert_eq!(cw_box_index_set(Some(&mut index), object, bad), status);
        }
        type Cull<'a> = &'a dyn Fn(Option<&mut CwVisible>) -> CwStatus;
        let culls: [Cull; 6] = [
            &|out| unsafe { cw_cull_boxes(view, boxes.as_ptr(), 3, out) },
            &|out| unsafe { cw_cull_spheres(view, spheres.as_ptr(), 3, out) },
            &|out| unsafe { cw_cull_placed_boxes(view, placed.as_ptr(), 3, out) },
            &|out| unsafe { cw_cull_points(view, points.as_ptr().cast(), 3, out) },
            &|out| cw_cull_box_set(view, Some(&set), out),
            &|out| cw_cull_box_index(view, Some(&index), out),
        ];
        for cull in culls {
            assert_eq!((cull(None), cull(Some(&mut visible))), (CwErrorNull, CwOk));
            assert!(
                unsafe { std::slice::from_raw_parts(visible.objects, visible.count) }.contains(&0)
            );
        }
        let pick = |origin, direction| {
            let ray = CwRay { origin: all(origin), direction: all(direction) };
            written(|out| cw_box_index_pick(Some(&index), ray, out))
        };
        pick(wide, 1.0);
        pick(5.0, wide);
        assert!(pick(5.0, -1.0).is_some());
    }
    cw_visible_free(Some(&mut visible));
}

#[test]
fn an_empty_array_may_be_null_and_nothing_else_may() {
    let view = written(|out| cw_camera_view(Some(&camera()), SCREEN, CW_CLIP_VULKAN, out)).unwrap();
    let (view, mut visible) = (Some(&view), CwVisible::default());
    for (count, status) in [(0, CwOk), (1, CwErrorNull), (usize::MAX, CwErrorValue)] {
        unsafe {
            assert_eq!(cw_cull_boxes(view, null(), count, Some(&mut visible)), status);
            assert_eq!(cw_cull_spheres(view, null(), count, Some(&mut visible)), status);
            assert_eq!(cw_cull_placed_boxes(view, null(), count, Some(&mut visible)), status);
            assert_eq!(cw_cull_points(view, null(), count, Some(&mut visible)), status);
            assert_eq!(cw_view_project_many(view, null(), count, null_mut()), status);
            let (set, index) = (cw_box_set_new(null(), count), cw_box_index_new(null(), count));
            assert_eq!([set.is_some(), index.is_some()], [count == 0; 2]);
            no_fault(cw_cull_box_set(view, set.as_deref(), Some(&mut visible)));
            no_fault(cw_cull_box_index(view, index.as_deref(), Some(&mut visible)));
            cw_box_set_free(set);
            cw_box_index_free(index);
        }
        assert_eq!(visible.count, 0);
    }
    cw_visible_free(Some(&mut visible));

    let (point, pixel, bounds) =
        (all(0.0), CwVec2::default(), CwAabb { min: [0.0; 3], max: [0.0; 3] });
    let statuses = [
        cw_camera_fit_to_box(None, point, point, SCREEN),
        cw_camera_view(None, SCREEN, 0, None),
        cw_view_relative_to(None, point),
        cw_view_project(view, point, None),
        cw_view_ray(view, pixel, None),
        cw_view_point_at(view, pixel, 1.0, None),
        cw_view_unproject(view, pixel, 0.5, None),
        cw_box_set_set(None, 0, bounds),
        cw_box_index_set(None, 0, bounds),
        cw_box_index_pick(None, CwRay { origin: point, direction: point }, None),
        cw_rig_set_start(None, None),
        unsafe { cw_rig_update(None, None, None) },
        unsafe { cw_rig_take_over(None, None, None) },
        cw_rig_reset(None),
    ];
    let statuses = statuses.into_iter().chain(feed(None, 1.0)).chain(cue(None, 1.0));
    assert!(statuses.into_iter().all(|status| status == CwErrorNull));
    assert!(cw_rig_clone(None).is_none() && !cw_rig_has_cut(None));
    assert!(unsafe { cw_rig_from_toml(null()).or(cw_rig_from_toml(c"".as_ptr())) }.is_none());
    cw_rig_free(None);
    cw_input_free(None);
}

/// Every kind of event, with a drag and a pinch under way.
fn feed(mut input: Option<&mut CwInput>, number: f64) -> [CwStatus; 13] {
    let stick = CwVec2 { x: number, y: number };
    [
        cw_input_lose_focus(input.as_deref_mut()),
        cw_input_move_cursor(input.as_deref_mut(), 10.0, 10.0),
        unsafe { cw_input_button(input.as_deref_mut(), c"MouseLeft".as_ptr(), true) },
        cw_input_touch(input.as_deref_mut(), 0, 10.0, 10.0),
        cw_input_touch(input.as_deref_mut(), u64::MAX, 50.0, 10.0),
        cw_input_lift(input.as_deref_mut(), number as u64),
        cw_input_end_frame(input.as_deref_mut()),
        cw_input_touch(input.as_deref_mut(), 0, number, number),
        cw_input_scancode(input.as_deref_mut(), number as i32, true),
        cw_input_move_cursor(input.as_deref_mut(), number, number),
        cw_input_move_mouse(input.as_deref_mut(), number, number),
        cw_input_scroll_lines(input.as_deref_mut(), number),
        cw_input_gamepad(input, stick, stick, number, -number),
    ]
}

fn cue(mut rig: Option<&mut CwRig>, number: f64) -> [CwStatus; 7] {
    [
        cw_rig_add_trauma(rig.as_deref_mut(), number),
        cw_rig_add_impulse(rig.as_deref_mut(), all(number), number, number),
        cw_rig_kick_fov(rig.as_deref_mut(), number),
        unsafe { cw_rig_set_shot_priority(rig.as_deref_mut(), c"b".as_ptr(), number as i32) },
        unsafe { cw_rig_set_shot_enabled(rig.as_deref_mut(), c"a".as_ptr(), number > 0.0) },
        cw_rig_teleport_target(rig.as_deref_mut(), number as usize, all(number)),
        cw_rig_teleport_world(rig, all(number)),
    ]
}

fn rigs(place: f64, size: f64) -> impl Iterator<Item = Box<CwRig>> {
    let rigs = [
        cw_rig_new_fly(all(place), size),
        cw_rig_new_free(all(place), size),
        cw_rig_new_orbit(all(place), size),
        cw_rig_new_third_person(size),
        cw_rig_new_pan_zoom(all(place), CW_FOV_VERTICAL, size),
        unsafe { cw_rig_from_toml(DIRECTOR.as_ptr()) },
    ];
    rigs.into_iter().flatten()
}

fn update(rig: &mut CwRig, frame: CwFrame) -> Option<CwCamera> {
    written(|out| unsafe { cw_rig_update(Some(rig), Some(&frame), out) })
}

/// Answers with the contact that `user` points to.
unsafe extern "C" fn wall(user: *mut c_void, _: CwSphereCast) -> CwContact {
    unsafe { *user.cast() }
}

#[test]
fn in_rigs_and_frames_the_next_good_frame_can_be_drawn() {
    let (player, mut input) = (cw_target_at(1.0, 2.0, 3.0), cw_input_new());
    let good = CwFrame {
        dt: 0.02,
        viewport: SCREEN,
        targets: &player,
        target_count: 1,
        ..Default::default()
    };
    for number in EXTREMES {
        for mut rig in rigs(number, 5.0).chain(rigs(0.0, number)) {
            update(&mut rig, good).unwrap();
        }

        assert!(feed(Some(&mut input), number).iter().all(|&status| status as i32 >= 0));
        let lost = cw_target_at(number, number, number);
        let sized = CwTarget { radius: number, weight: number, ..player };
        let world = CwWorld {
            up: all(number),
            forward: all(number),
            left_handed: false,
            wrap: all(number),
        };
        let comfort =
            CwComfort { shake: number, roll: number, fov_kick: number, cut_blends: false };
        let contacts = [CW_CONTACT_HIT, CW_CONTACT_INSIDE, number as u32].map(|kind| CwContact {
            kind,
            distance: number,
            push: all(number),
        });
        let mut frames = vec![
            CwFrame { dt: number, ..good },
            CwFrame { input: &*input, ..good },
            CwFrame { dt: number, input: &*input, ..good },
            CwFrame { targets: &lost, ..good },
            CwFrame { targets: &sized, ..good },
            CwFrame { targets: null(), target_count: 0, ..good },
            CwFrame { world: &world, ..good },
            CwFrame { comfort: &comfort, ..good },
        ];
        frames.extend(viewports(number).map(|viewport| CwFrame { viewport, ..good }));
        for contact in &contacts {
            let user = std::ptr::from_ref(contact).cast_mut().cast();
            frames.push(CwFrame { obstacles: Some(wall), user, ..good });
        }

        for mut fresh in rigs(0.0, 5.0) {
            update(&mut fresh, good).unwrap();
            let survives = |what: &dyn Debug, harm: &dyn Fn(&mut CwRig) -> CwStatus| {
                let mut rig = cw_rig_clone(Some(&fresh)).unwrap();
                no_fault(harm(&mut rig));
                let next = update(&mut rig, good).unwrap();
                let view = written(|out| cw_camera_view(Some(&next), SCREEN, CW_CLIP_OPENGL, out));
                assert!(view.is_some(), "{} after {number} in {what:?} for {fresh:?}", message());
            };
            for frame in &frames {
                survives(frame, &|rig| update(rig, *frame).map_or(CwErrorValue, |_| CwOk));
                survives(frame, &|rig| unsafe {
                    cw_rig_take_over(Some(rig), Some(&camera()), Some(frame))
                });
            }
            for camera in &cameras(number) {
                survives(camera, &|rig| cw_rig_set_start(Some(rig), Some(camera)));
                survives(camera, &|rig| unsafe {
                    cw_rig_take_over(Some(rig), Some(camera), Some(&good))
                });
            }
            survives(&"cues", &|rig| cue(Some(rig), number).map(no_fault)[0]);
        }
    }
}

#[test]
fn no_function_is_left_out() {
    let header = include_str!("../../include/camerawork.h");
    let declarations = header.lines().filter(|line| !line.starts_with("//"));
    let names = declarations.filter_map(|line| line[line.find("cw_")?..].split('(').next());
    let missing: Vec<_> =
        names.filter(|name| !include_str!("extremes.rs").contains(name)).collect();
    assert_eq!((missing, cw_abi_version()), (vec![], CW_ABI_VERSION));
}
