use camerawork::glam::{DVec2, DVec3};
use camerawork::*;
use proptest::prelude::*;

use crate::any_view::{seeded, spot};
use crate::frames::{SCREEN, cameras, half_seconds};
use crate::near::near;

const SQUARE: Viewport = Viewport::new(500, 500);
const ELL: [[f64; 2]; 6] =
    [[0.0, 0.0], [100.0, 0.0], [100.0, 30.0], [30.0, 30.0], [30.0, 100.0], [0.0, 100.0]];

fn placed(bounds: &mut Bounds, center: [f64; 2], size: f64, world: World) -> DVec2 {
    let camera = Camera::new_2d(DVec2::from(center).extend(0.0), Fov::Horizontal(size), world);
    bounds.reset();
    bounds.apply(camera, &Frame::new(0.01, SQUARE).with_world(world)).pose.position.truncate()
}

/// Whether a view is inside a polygon, by how often the polygon winds round points on its rim.
fn is_inside(view: [DVec2; 4], polygon: &[DVec2]) -> bool {
    let middle = view.into_iter().sum::<DVec2>() / 4.0;
    let view = view.map(|corner| corner.lerp(middle, 1e-7));
    let winds = |polygon: &[DVec2], point: DVec2| {
        let next = polygon.iter().cycle().skip(1);
        let turn: f64 =
            polygon.iter().zip(next).map(|(a, b)| (a - point).angle_to(b - point)).sum();
        turn.abs() > 3.0
    };
    let rim = (0..4).flat_map(|side| {
        (0..4).map(move |at| view[side].lerp(view[(side + 1) % 4], f64::from(at) / 4.0))
    });
    rim.into_iter().all(|point| winds(polygon, point))
        && !polygon.iter().any(|&corner| winds(&view, corner))
}

fn seen(camera: &Camera, viewport: Viewport) -> [DVec2; 4] {
    camera.view(viewport, Clip::VULKAN).unwrap().corners_at(camera.lens.focus).map(DVec3::truncate)
}

#[test]
fn a_view_larger_than_the_bounds_is_centred_with_no_shiver() {
    let rect = Bounds::rect(Rect::new([0.0, 0.0], [100.0, 1000.0]));
    let polygon = Bounds::polygon([[0.0, 0.0], [100.0, 0.0], [100.0, 1000.0], [0.0, 1000.0]]);
    for mut bounds in [rect, polygon] {
        for x in (0..300).map(|step| f64::from(step) * 0.731 - 50.0) {
            assert_eq!(
                placed(&mut bounds, [x, 300.0], 160.0, World::Y_UP),
                DVec2::new(50.0, 300.0)
            );
            assert_eq!(placed(&mut bounds, [x, 0.0], 100.0, World::Y_UP), DVec2::new(50.0, 50.0));
        }
    }
}

#[test]
fn corners_are_the_worlds_own_coordinates_and_a_side_can_be_open() {
    let mut floor = Bounds::rect(Rect::new([f64::NEG_INFINITY, 5.0], [f64::INFINITY; 2]));
    for world in [World::Y_UP, World::Y_DOWN, World::Y_UP_LEFT] {
        near(placed(&mut floor, [-7.25, 0.0], 20.0, world), [-7.25, 15.0], 1e-12);
    }
    let camera = Camera::new_2d([1.0, 0.0, 0.0], Fov::Vertical(20.0), World::Z_UP);
    let camera = floor.apply(camera, &Frame::new(0.0, SQUARE).with_world(World::Z_UP));
    near(camera.subject(SQUARE), [1.0, 0.0, 15.0], 1e-9);
}

#[test]
fn an_inner_corner_stops_the_view_and_a_corridor_of_its_own_width_lets_it_pass() {
    let mut ell = Bounds::polygon(ELL);
    near(placed(&mut ell, [28.0, 24.0], 20.0, World::Y_UP), [28.0, 20.0], 1e-6);
    near(placed(&mut ell, [70.0, 28.0], 30.0, World::Y_UP), [70.0, 15.0], 1e-6);
    near(placed(&mut ell, [70.0, 28.0], 40.0, World::Y_UP), [70.0, 28.0], 1e-6);
}

#[test]
fn bounds_as_long_as_a_wrapping_world_have_no_ends_and_shorter_ones_repeat() {
    let world = World::Y_UP.wrapping(Wrap::new(100.0, 0.0, 0.0));
    let mut strip = Bounds::rect(Rect::new([0.0, 0.0], [100.0, 50.0]));
    near(placed(&mut strip, [199.0, 0.0], 20.0, world), [199.0, 10.0], 1e-9);
    let mut room = Bounds::rect(Rect::new([0.0, 0.0], [40.0, 50.0]));
    near(placed(&mut room, [199.0, 0.0], 20.0, world), [210.0, 10.0], 1e-9);
    let mut cave = Bounds::polygon([
        [0.0, 0.0],
        [4.0, 0.0],
        [4.0, 3.0],
        [50.0, 3.0],
        [50.0, 0.0],
        [100.0, 0.0],
        [100.0, 50.0],
        [0.0, 50.0],
    ]);
    near(placed(&mut cave, [99.0, 10.0], 20.0, world), [99.0, 13.0], 1e-6);
}

#[test]
fn a_perspective_camera_is_held_by_what_it_sees_of_its_subjects_plane() {
    let pose = Pose::looking_at([0.0, 5.0, 10.0], [0.0; 3], DVec3::Y);
    let camera = Camera::new(pose, Lens::default().with_focus(125_f64.sqrt()));
    let mut bounds = Bounds::rect(Rect::new([-99.0, 0.0], [99.0, 99.0]));
    let view = bounds.apply(camera, &Frame::new(0.0, SCREEN)).view(SCREEN, Clip::VULKAN).unwrap();
    let ray = view.ray([800.0, 900.0]);
    near(ray.at(ray.hit_plane(Plane::through([0.0; 3], DVec3::Z)).unwrap()), [0.0; 3], 1e-9);
}

#[test]
fn the_view_slides_round_an_inner_corner_alike_at_any_frame_rate() {
    let runner = |time: f64| {
        let (along, up) = (time.min(1.0), (time - 1.0).max(0.0));
        Target::at([39.0 - 10.0 * along, 27.3 + 10.0 * up, 0.0])
    };
    let rig = (Follow2d::new(Fov::Vertical(12.0)).half_life(0.0), Bounds::polygon(ELL));
    let run = |lengths: &[f64]| cameras(rig.clone(), lengths, 4, World::Y_UP, &Input::IDLE, runner);
    let runs: Vec<_> = half_seconds().iter().map(|lengths| run(lengths)).collect();
    for run in &runs {
        run.iter().zip(&runs[0]).for_each(|(a, b)| near(a.pose.position, b.pose.position, 0.01));
    }

    let mut rig = rig.clone();
    let at = |step: i32| {
        let targets = [runner(f64::from(step) / 240.0)];
        rig.update(&Frame::new(1.0 / 240.0, SCREEN).with_targets(&targets))
    };
    let path: Vec<_> = (0..960).map(at).collect();
    assert!(path.iter().all(|camera| is_inside(seen(camera, SCREEN), &ELL.map(DVec2::from))));
    assert!(
        path.windows(2).all(|pair| pair[0].pose.position.distance(pair[1].pose.position) < 0.5)
    );
    near(path[959].pose.position.x, 30.0 - 12.0 * 16.0 / 18.0, 1e-6);
}

/// Two rooms, 40 by 30, and between them a passage that is 100 long and 6 high.
const TWO_ROOMS: [[f64; 2]; 12] = [
    [0.0, 0.0],
    [40.0, 0.0],
    [40.0, 10.0],
    [140.0, 10.0],
    [140.0, 0.0],
    [180.0, 0.0],
    [180.0, 30.0],
    [140.0, 30.0],
    [140.0, 16.0],
    [40.0, 16.0],
    [40.0, 30.0],
    [0.0, 30.0],
];

#[test]
fn a_target_in_a_passage_that_is_too_narrow_stays_in_the_picture() {
    let runner = |time: f64| Target::at([20.3 + 20.0 * time.min(7.0), 10.0, 0.0]);
    let rig = (Follow2d::new(Fov::Vertical(12.0)).look_ahead(0.2), Bounds::polygon(TWO_ROOMS));
    let run =
        |lengths: &[f64]| cameras(rig.clone(), lengths, 10, World::Y_UP, &Input::IDLE, runner);
    let runs: Vec<_> = half_seconds().iter().map(|lengths| run(lengths)).collect();
    for run in &runs {
        run.iter().zip(&runs[0]).for_each(|(a, b)| near(a.pose.position, b.pose.position, 0.02));
    }
    near(runs[0][8].pose.position.y, 13.0, 1e-6);

    let (mut rig, mut last) = (rig.clone(), runs[0][0].pose.position);
    for time in (0..2400).map(|step| f64::from(step) / 240.0) {
        let camera = rig.update(&Frame::new(1.0 / 240.0, SCREEN).with_targets(&[runner(time)]));
        let view = camera.view(SCREEN, Clip::WGPU).unwrap();
        let pixel = view.project(runner(time).position).unwrap();
        assert!(Rect::new([300.0, 0.0], [1300.0, 900.0]).contains(pixel), "{pixel} at {time}");
        assert!(camera.pose.position.distance(last) < 0.25, "a jump at {time}");
        last = camera.pose.position;
        if !(0.7..7.9).contains(&time) {
            assert!(is_inside(seen(&camera, SCREEN), &TWO_ROOMS.map(DVec2::from)), "at {time}");
        }
    }
}

/// Where the camera goes while a hero hops on the spot, once it has settled.
fn hopping(corners: &[[f64; 2]], [x, y]: [f64; 2], height: f64) -> DAabb {
    let mut rig =
        (Follow2d::new(Fov::Vertical(11.25)).rise_on_landing(), Bounds::polygon(corners.to_vec()));
    let eyes = (0..120).map(|step| {
        let lift = height * (f64::from(step) * 0.1).sin().max(0.0);
        let hero = [Target::at([x, y + lift, 0.0]).with_grounded(lift == 0.0)];
        rig.teleport(Teleport::Target(1, DVec3::X));
        rig.update(&Frame::new(1.0 / 60.0, SCREEN).with_targets(&hero)).pose.position
    });
    DAabb::around(eyes).unwrap()
}

#[test]
fn hopping_in_a_passage_does_not_move_the_view() {
    // The hero jumps out of the top of the outline.
    let low = hopping(&TWO_ROOMS, [90.0, 13.0], 4.0);
    near(low.half_size(), [0.0; 3], 1e-6);
    near(low.center().truncate(), [90.0, 13.0], 1e-6);

    let slanted = [
        [0.0, 0.0],
        [40.0, 0.0],
        [120.0, 40.0],
        [120.0, 44.0],
        [40.0, 4.0],
        [40.0, 30.0],
        [0.0, 30.0],
    ];
    let slanted = hopping(&slanted, [80.0, 20.5], 3.0);
    near(slanted.half_size(), [0.0; 3], 1e-6);
    near(slanted.center().truncate(), [80.0, 22.0], 1e-6);
}

#[test]
fn pacing_in_the_mouth_of_a_passage_moves_the_view_no_more_than_twice_as_far() {
    let mut rig = (Follow2d::new(Fov::Vertical(11.25)), Bounds::polygon(TWO_ROOMS));
    let eyes = (0..600).map(|step| {
        let hero = [Target::at([40.0 + 0.5 * (f64::from(step) * 0.05).sin(), 11.0, 0.0])];
        rig.update(&Frame::new(1.0 / 60.0, SCREEN).with_targets(&hero)).pose.position
    });
    let travel = DAabb::around(eyes).unwrap().half_size();
    assert!(travel.max_element() < 1.0, "{travel}");
}

#[test]
fn on_a_slope_the_view_stays_inside_and_keeps_the_hero() {
    let hill = [[0.0, 0.0], [60.0, 0.0], [100.0, 40.0], [160.0, 40.0], [160.0, 90.0], [0.0, 90.0]];
    let mut rig = (Follow2d::new(Fov::Vertical(11.25)), Bounds::polygon(hill));
    for x in (0..800).map(|step| 40.0 + f64::from(step) / 10.0) {
        let hero = [Target::at([x, 1.0 + (x - 60.0).clamp(0.0, 40.0), 0.0])];
        let camera = rig.update(&Frame::new(1.0 / 60.0, SCREEN).with_targets(&hero));
        assert!(is_inside(seen(&camera, SCREEN), &hill.map(DVec2::from)), "at {x}");
        let pixel = camera.view(SCREEN, Clip::WGPU).unwrap().project(hero[0].position).unwrap();
        assert!(Rect::new([50.0, 28.0], [1550.0, 872.0]).contains(pixel), "{pixel} at {x}");
    }
}

#[test]
fn zooming_out_in_a_passage_keeps_the_target_and_does_not_jump() {
    let mut rig = (Follow2d::new(Fov::Vertical(4.0)), Bounds::polygon(TWO_ROOMS));
    let hero = [Target::at([70.0, 11.0, 0.0])];
    let mut last = rig.update(&Frame::new(0.0, SCREEN).with_targets(&hero)).pose.position;
    for step in 0..600 {
        rig.0.magnification = 1.0 - 0.6 * (f64::from(step) * 0.005).sin();
        let eye = rig.update(&Frame::new(0.01, SCREEN).with_targets(&hero)).pose.position;
        assert!(eye.distance(last) < 0.1 && (eye.x - 70.0).abs() < 1e-6, "{eye} after {last}");
        last = eye;
    }
}

#[test]
fn bounds_go_along_with_the_origin_and_bad_ones_are_no_bounds() {
    let mut bounds = Bounds::polygon(ELL);
    bounds.teleport(Teleport::World(DVec3::X * 1000.0));
    near(placed(&mut bounds, [0.0, 0.0], 20.0, World::Y_UP), [1010.0, 10.0], 1e-6);
    near(bounds.outline(&World::Y_UP).nth(1).unwrap(), [1100.0, 0.0, 0.0], 0.0);
    for corners in [&[][..], &[[f64::NAN, 0.0], [1.0, 1.0]], &[[f64::INFINITY; 2]; 3]] {
        let mut bounds = Bounds::polygon(corners.iter().copied());
        near(placed(&mut bounds, [3.0, 4.0], 20.0, World::Y_UP), [3.0, 4.0], 0.0);
    }
    for size in [f64::NAN, f64::INFINITY, 0.0, -1.0, 1e300, 1e-300] {
        assert!(placed(&mut Bounds::polygon(ELL), [60.0, 60.0], size, World::Y_UP).is_finite());
    }
}

#[test]
fn an_update_allocates_nothing() {
    let mut bounds = Bounds::polygon(ELL);
    let place = || _ = placed(&mut bounds, [60.0, 50.0], 20.0, World::Y_UP);
    assert_eq!(allocation_counter::measure(place).count_total, 0);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, ..seeded() })]

    #[test]
    fn a_target_anywhere_in_a_jagged_polygon_is_in_the_picture(
        radii in prop::collection::vec(5.0..60.0, 6..14), size in 2.0..40.0, along in 0.0..0.999_f64, corner in 0..6_usize,
    ) {
        let turn = std::f64::consts::TAU / radii.len() as f64;
        let star = radii.iter().enumerate().map(|(index, radius)| DVec2::from_angle(turn * index as f64) * *radius);
        let bounds = Bounds::polygon(star);
        let hero = [Target::at((bounds.corners[corner] * along).extend(0.0))];
        let camera = (Follow2d::new(Fov::Vertical(size)), bounds).update(&Frame::new(0.02, SCREEN).with_targets(&hero));
        let pixel = camera.view(SCREEN, Clip::WGPU).unwrap().project(hero[0].position).unwrap();
        prop_assert!(Rect::new([-0.01; 2], [1600.01, 900.01]).contains(pixel), "{pixel}");
    }

    #[test]
    fn the_view_never_leaves_a_jagged_polygon_and_is_as_near_as_it_can_be(
        radii in prop::collection::vec(20.0..60.0, 6..14), clockwise: bool,
        moves in prop::collection::vec((spot(), 2.0..14.0, -3.0..3.0), 6),
    ) {
        let turn = std::f64::consts::TAU / radii.len() as f64 * if clockwise { -1.0 } else { 1.0 };
        let corner = |(index, radius): (usize, &f64)| DVec2::from_angle(turn * index as f64) * *radius;
        let star: Vec<_> = radii.iter().enumerate().map(corner).collect();
        let (mut sliding, frame) = (Bounds::polygon(star.clone()), Frame::new(0.02, SCREEN));
        for (spot, size, roll) in moves {
            let wanted = (spot - 0.5) * 140.0;
            let mut camera = Camera::new_2d(wanted.extend(0.0), Fov::Vertical(size), World::Y_UP);
            camera.pose = camera.pose.rolled(roll);
            prop_assert!(is_inside(seen(&sliding.apply(camera, &frame), SCREEN), &star));

            let nearest = Bounds::polygon(star.clone()).apply(camera, &frame);
            prop_assert!(is_inside(seen(&nearest, SCREEN), &star));
            let (moved, view) = (nearest.pose.position.distance(camera.pose.position), seen(&camera, SCREEN));
            for angle in (0..60).map(|step| f64::from(step) * 0.105).filter(|_| moved > 0.01) {
                let nearer = DVec2::from_angle(angle) * (moved - 0.01);
                prop_assert!(!is_inside(view.map(|corner| corner + nearer), &star), "{wanted} + {nearer}, not {}, in {star:?}", nearest.pose.position);
            }
        }
    }
}
