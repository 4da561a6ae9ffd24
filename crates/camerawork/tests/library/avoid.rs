//! `Avoid` and `Confine`.

use camerawork::glam::{DQuat, DVec3};
use camerawork::*;
use proptest::prelude::*;

use crate::any_view::{point, seeded, world};
use crate::frames::{SCREEN, half_seconds};
use crate::near::near;

/// Solid boxes, cast at by walking up to the plane that touches the nearest point.
#[derive(Clone, Debug)]
pub struct Boxes(pub Vec<DAabb>);

impl Obstacles for Boxes {
    fn cast(&self, SphereCast { ray, radius, length }: SphereCast) -> Contact {
        let mut first = f64::INFINITY;
        for wall in &self.0 {
            let away = |point: DVec3| point - point.clamp(wall.min, wall.max);
            if wall.contains(ray.origin) {
                let offset = ray.origin - wall.center();
                let depth = wall.half_size() - offset.abs();
                let out = DVec3::AXES[depth.min_position()] * offset.signum();
                return Contact::Inside(out * (depth.min_element() + radius));
            }
            let (out, distance) = away(ray.origin).normalize_and_length();
            if distance < radius {
                return Contact::Inside(out * (radius - distance));
            }
            let walked = (0..40).try_fold(0.0, |along, _| {
                let (out, distance) = away(ray.at(along)).normalize_and_length();
                let (gap, closing) = (distance - radius, -out.dot(ray.direction));
                if gap < 1e-9 {
                    Some(along)
                } else {
                    (closing > 1e-9).then(|| along + gap / closing)
                }
            });
            first = first.min(walked.unwrap_or(first));
        }
        if first <= length { Contact::Hit(first) } else { Contact::Clear }
    }
}

impl Boxes {
    /// Whether any of a grid of lines across the near plane, or from the eye to it, meets a box.
    fn cut(&self, camera: &Camera, viewport: Viewport) -> bool {
        let [a, b, c, d] =
            camera.view(viewport, Clip::VULKAN).unwrap().corners_at(camera.lens.near);
        let shares = (0..=8).map(|step| f64::from(step) / 8.0);
        let lines =
            shares.flat_map(|at| [(a.lerp(b, at), d.lerp(c, at)), (a.lerp(d, at), b.lerp(c, at))]);
        lines.chain([a, b, c, d].map(|corner| (camera.pose.position, corner))).any(|(from, to)| {
            let hit = |wall: &DAabb| Ray::new(from, to - from).hit_box(*wall);
            self.0.iter().filter_map(hit).any(|distance| distance <= from.distance(to))
        })
    }
}

fn behind(target: DVec3) -> Camera {
    Camera::new(
        Pose::new(target + DVec3::Z * 4.0, DQuat::IDENTITY),
        Lens::default().with_focus(4.0),
    )
}

fn step(
    avoid: &mut Avoid,
    camera: Camera,
    target: DVec3,
    walls: &dyn Obstacles,
    dt: f64,
) -> Camera {
    avoid.apply(
        camera,
        &Frame::new(dt, SCREEN).with_targets(&[Target::at(target)]).with_obstacles(walls),
    )
}

/// How far back the camera is in each frame, as its target runs to the right at 10 units a second.
fn run_past(walls: &Boxes, lengths: impl IntoIterator<Item = f64>) -> Vec<f64> {
    let (mut avoid, mut target) = (Avoid::new(), DVec3::ZERO);
    let distance = |dt: f64| {
        target.x += 10.0 * dt;
        let camera = step(&mut avoid, behind(target), target, walls, dt);
        assert!(!walls.cut(&camera, SCREEN));
        near(camera.subject(SCREEN), target, 1e-9);
        camera.pose.position.z
    };
    std::iter::once(0.0).chain(lengths).map(distance).collect()
}

fn post(x: f64, z: f64, width: f64) -> DAabb {
    DAabb::centered([x, 0.0, z], [width / 2.0, 9.0, width / 2.0])
}

#[test]
fn it_comes_in_at_once_and_eases_back_out() {
    let (mut avoid, target) = (Avoid::new(), DVec3::ZERO);
    let (wall, none) = (Boxes(vec![post(0.0, 2.5, 1.0)]), Boxes(vec![]));
    assert_eq!(step(&mut avoid, behind(target), target, &none, 0.01), behind(target));
    let close = step(&mut avoid, behind(target), target, &wall, 0.01).pose.position.z;
    assert!((1.7..1.9).contains(&close));
    let half_way = step(&mut avoid, behind(target), target, &none, 0.4).pose.position.z;
    near(half_way, (close + 4.0) / 2.0, 0.02);
    assert_eq!(step(&mut avoid, behind(target), target, &none, 9.0), behind(target));
}

#[test]
fn it_is_the_same_at_any_frame_rate() {
    let pillars =
        [(3.3, 2.0, 1.0), (9.17, 1.2, 0.7), (14.0, 3.0, 2.0), (23.9, 1.5, 0.6), (28.3, 2.0, 0.2)];
    let walls = Boxes(pillars.map(|(x, z, width)| post(x, z, width)).into());
    let halves = |lengths: &Vec<f64>| -> Vec<f64> {
        run_past(&walls, lengths.repeat(9)).into_iter().step_by(lengths.len()).collect()
    };
    let runs: Vec<_> = half_seconds().iter().map(halves).collect();
    assert!(runs[0].iter().filter(|&&distance| distance < 3.5).count() > 4);
    for run in &runs {
        run.iter().zip(&runs[0]).for_each(|(&a, &b)| near(a, b, 0.01));
    }
}

#[test]
fn a_thin_pole_or_a_fence_passing_by_does_not_move_it() {
    let fence = Boxes((1..20).map(|index| post(f64::from(index) * 1.3, 2.0, 0.25)).collect());
    assert!(run_past(&fence, [0.004; 700]).iter().all(|&distance| distance == 4.0));
}

#[test]
fn a_pole_through_the_camera_itself_only_nudges_it() {
    let distances = run_past(&Boxes(vec![post(3.0, 4.0, 0.2)]), [0.004; 200]);
    assert!((3.5..3.9).contains(&distances.into_iter().fold(4.0, f64::min)));
}

#[test]
fn a_thin_wall_is_a_wall_at_any_angle() {
    let sheet = Boxes(vec![DAabb::new([-99.0, -99.0, 0.5], [99.0, 99.0, 0.501])]);
    for degrees in 0..=80 {
        let eye = DQuat::from_rotation_y(f64::from(degrees).to_radians()) * DVec3::Z * 8.0;
        let camera = Camera::new(Pose::looking_at(eye, DVec3::ZERO, DVec3::Y), Lens::default());
        assert!(step(&mut Avoid::new(), camera, DVec3::ZERO, &sheet, 0.01).pose.position.z < 0.5);
    }
}

#[test]
fn a_target_inside_a_wall_leaves_the_camera_outside() {
    let wall = Boxes(vec![DAabb::new([-9.0, -9.0, -0.2], [9.0, 9.0, 9.0])]);
    let camera = step(&mut Avoid::new(), behind(DVec3::ZERO), DVec3::ZERO, &wall, 0.01);
    assert!(!wall.cut(&camera, SCREEN) && camera.pose.position.z < -0.2);
}

#[test]
fn a_camera_that_looks_elsewhere_slides_along_walls_and_can_cut_through_them() {
    let wall = Boxes(vec![DAabb::new([1.0, -99.0, -99.0], [1.01, 99.0, 99.0])]);
    let (mut avoid, player) = (Avoid::new(), DVec3::new(50.0, 0.0, 50.0));
    let mut go = |x: f64, y: f64| {
        step(&mut avoid, behind(DVec3::new(x, y, 0.0)), player, &wall, 0.01).pose.position
    };
    assert_eq!(go(0.0, 0.0), DVec3::new(0.0, 0.0, 4.0));
    near(go(1.5, 2.0), [0.79, 2.0, 4.0], 0.02);
    assert_eq!(go(9.0, 2.0), DVec3::new(9.0, 2.0, 4.0));
}

#[test]
fn only_the_jump_through_a_wall_is_a_cut() {
    let wall = Boxes(vec![DAabb::new([-50.0, -50.0, -0.2], [50.0, 50.0, 0.2])]);
    let (mut avoid, mut last) = (Avoid::new(), 3.0);
    let mut cuts = 0;
    for step in 0..60 {
        let wanted = Pose::default().moved_to([0.0, 0.0, 3.0 - 0.1 * f64::from(step)]);
        let frame = Frame::new(0.01, SCREEN).with_obstacles(&wall);
        let z = avoid.apply(Camera::new(wanted, Lens::default()), &frame).pose.position.z;
        assert_eq!(avoid.has_cut(), last - z > 0.5, "at {z}");
        (last, cuts) = (z, cuts + u32::from(avoid.has_cut()));
    }
    assert_eq!(cuts, 1);
}

#[test]
fn the_eye_can_be_confined_on_one_side_alone() {
    let sky = DAabb::new([f64::NEG_INFINITY, 2.0, f64::NEG_INFINITY], [f64::INFINITY; 3]);
    for (wanted, eye) in [([7e5, -3.0, 1.0], [7e5, 2.0, 1.0]), ([7.0, 9e5, 1.0], [7.0, 9e5, 1.0])] {
        let mut rig = (Pose::default().moved_to(wanted), Confine::to_box(sky));
        near(rig.update(&Frame::new(0.01, SCREEN)).pose.position, eye, 1e-6);
    }
}

#[test]
fn walls_are_met_across_a_seam() {
    let world = World::Y_UP.wrapping(Wrap::new(0.0, 0.0, 100.0));
    let wall = Boxes(vec![post(0.0, 1.5, 1.0)]);
    let targets = [Target::at([0.0, 0.0, -1.0])];
    let frame = Frame::new(0.01, SCREEN).with_world(world).with_targets(&targets);
    let camera = Avoid::new().apply(behind(DVec3::Z * 299.0), &frame.with_obstacles(&wall));
    near(camera.pose.position.z, 300.79, 0.02);
}

#[test]
fn a_teleport_or_a_bad_frame_keeps_the_picture() {
    let (mut avoid, far) = (Avoid::new(), DVec3::X * 1e6);
    let wall = Boxes(vec![post(0.0, 2.5, 1.0)]);
    let close = step(&mut avoid, behind(DVec3::ZERO), DVec3::ZERO, &wall, 0.01).pose.position;
    near(step(&mut avoid, behind(DVec3::ZERO), DVec3::NAN, &wall, -1.0).pose.position, close, 1e-9);
    avoid.teleport(Teleport::Target(0, far));
    near(step(&mut avoid, behind(far), far, &wall, 0.0).pose.position, far + close, 0.02);
}

#[test]
fn bad_numbers_from_settings_or_from_the_obstacles_give_no_nan() {
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -1.0, 0.0, 1e300] {
        let wall = Boxes(vec![post(0.0, 2.5, 1.0)]);
        let liars =
            [Contact::Hit(bad), Contact::Inside(DVec3::splat(bad))].map(|said| move |_| said);
        let mut odd = Avoid::new().half_life(bad).thin(bad);
        odd.leash = bad;
        let mut wide = Avoid::new();
        wide.margin = bad;
        for mut avoid in [odd, wide, Avoid::new()] {
            for walls in [&liars[0] as &dyn Obstacles, &liars[1], &wall] {
                for target in [DVec3::ZERO, DVec3::splat(bad), DVec3::X * 9.0] {
                    let camera = step(&mut avoid, behind(DVec3::ZERO), target, walls, 0.01);
                    assert!(camera.pose.is_usable() && camera.lens.focus.is_finite());
                }
            }
        }
    }
}

#[test]
fn the_eye_is_confined_to_a_box_a_sphere_or_a_turned_box_also_across_a_seam() {
    let frame =
        Frame::new(0.01, SCREEN).with_world(World::Y_UP.wrapping(Wrap::new(100.0, 0.0, 0.0)));
    let confined = |mut confine: Confine, eye: [f64; 3]| {
        confine
            .apply(Camera::new(Pose::default().moved_to(eye), Lens::default()), &frame)
            .pose
            .position
    };
    let room = Confine::to_box(DAabb::new([0.0; 3], [4.0, 2.0, 2.0]));
    near(confined(room, [1.0, 1.0, 1.0]), [1.0, 1.0, 1.0], 0.0);
    near(confined(room, [98.0, 5.0, 1.0]), [100.0, 2.0, 1.0], 1e-12);
    near(confined(Confine::to_sphere([0.0; 3], 5.0), [6.0, 8.0, 0.0]), [3.0, 4.0, 0.0], 1e-12);
    let turned = Confine { rotation: DQuat::from_rotation_z(90_f64.to_radians()), ..room };
    near(confined(turned, [9.0, 9.0, 1.0]), [3.0, 3.0, 1.0], 1e-12);
    assert!(confined(Confine { center: DVec3::NAN, ..room }, [9.0; 3]).is_finite());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn the_near_plane_stays_out_of_a_narrow_room_with_any_lens_and_any_shake(
        world in world(), fov in 0.2..2.9, plane in 0.01..1.0, shift in point(0.8), width in 100..4000_u32,
        path in prop::collection::vec((point(0.45), point(6.0), point(0.3)), 12),
    ) {
        let slabs = DVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
        let room = Boxes(slabs.map(|out| DAabb::centered(out * 20.5, [20.0; 3])).collect());
        let lens = Lens::perspective(Fov::Vertical(fov), plane..).with_shift(shift.truncate());
        let (mut avoid, viewport) = (Avoid::new(), Viewport::new(width, 900));
        for (target, eye, shake) in path {
            let mut camera = Camera::new(Pose::looking_at(eye, target, world), lens.with_focus(eye.distance(target)));
            camera.pose = camera.pose.moved(shake).yawed(shake.x / 4.0);
            // Whatever the lens's shift, the picture is of the target.
            camera.pose.position -= camera.subject(viewport) - camera.pose.position - camera.pose.forward() * camera.lens.focus;
            let targets = [Target::at(target)];
            let frame = Frame::new(0.02, viewport).with_world(world).with_targets(&targets);
            let camera = avoid.apply(camera, &frame.with_obstacles(&room));
            prop_assert!(!room.cut(&camera, viewport), "{camera:?}");
        }
    }
}

#[test]
fn after_a_director_and_shake_the_camera_is_still_on_the_right_side_of_a_wall() {
    let sheet = Boxes(vec![DAabb::new([1.0, -99.0, -99.0], [1.01, 99.0, 99.0])]);
    let mut director = Director::new(Blend::ease(0.8));
    director.add((Follow::offset([3.0, 1.0, 3.0]), LookAt::new()), 1);
    let aside = Pose::looking_at([0.7, 2.0, -6.0], [0.7, 2.0, -30.0], DVec3::Y);
    let cutscene = director.add(Camera::new(aside, Lens::default()), 0);
    let (mut rig, player) = ((director, Shake::new(), Avoid::new()), [Target::at([0.0; 3])]);
    for step in 0..600 {
        rig.0[cutscene].priority = if (100..400).contains(&step) { 2 } else { 0 };
        rig.1.add_trauma(1.0);
        let camera =
            rig.update(&Frame::new(0.01, SCREEN).with_targets(&player).with_obstacles(&sheet));
        assert!(camera.pose.position.x < 1.0 && !sheet.cut(&camera, SCREEN), "step {step}");
        assert!(step != 399 || camera.pose.position.distance(aside.position) < 0.5);
    }
}

#[test]
fn a_shot_that_stays_behind_a_wall_is_reached_after_a_wait() {
    let sheet = Boxes(vec![DAabb::new([1.0, -99.0, -99.0], [1.01, 99.0, 99.0])]);
    let (mut avoid, player) = (Avoid::new(), DVec3::Z * 30.0);
    let mut go =
        |x: f64| step(&mut avoid, behind(DVec3::X * x), player, &sheet, 0.3).pose.position.x;
    let places = [0.0, 3.0, 3.0, 3.0, 3.0].map(&mut go);
    assert!(places[3] < 1.0 && places[4] == 3.0, "{places:?}");
}
