//! `Orbit`, and the hand that `PanZoom`'s tests use too.

use std::f64::consts::{FRAC_PI_2, PI};

use camerawork::glam::{DVec2, DVec3};
use camerawork::*;
use proptest::prelude::*;

use crate::any_view::{seeded, spot, world};
use crate::avoid::Boxes;
use crate::frames::{SCREEN, disagreement, half_seconds};
use crate::near::near;

/// A user at a rig.
pub struct Hand<R> {
    pub rig: R,
    pub input: Input,
    pub world: World,
    pub viewport: Viewport,
    pub walls: Option<Boxes>,
}

impl<R: Rig> Hand<R> {
    pub fn on(rig: R) -> Self {
        Self { rig, input: Input::IDLE, world: World::Y_UP, viewport: SCREEN, walls: None }
    }

    pub fn frame(&mut self, dt: f64) -> View {
        let frame = Frame::new(dt, self.viewport).with_world(self.world).with_input(&self.input);
        let frame = self.walls.as_ref().map_or(frame, |walls| frame.with_obstacles(walls));
        let camera = self.rig.update(&frame);
        self.input.end_frame();
        camera.view(self.viewport, Clip::VULKAN).unwrap()
    }

    pub fn settled(&mut self) -> View {
        self.frame(10.0);
        self.frame(10.0)
    }

    pub fn press(&mut self, button: Button, at: impl Into<DVec2>) -> View {
        self.input.move_cursor(at);
        self.input.press(button);
        self.frame(0.01)
    }

    pub fn drag_to(&mut self, pixel: impl Into<DVec2>) -> View {
        self.input.move_cursor(pixel);
        self.frame(0.01)
    }

    /// Drags steadily for half a second, lets go, and waits as long again.
    pub fn throw(&mut self, button: Button, lengths: &[f64]) -> [Camera; 2] {
        self.press(button, [300.0, 300.0]);
        let mut time = 0.0;
        let mut play = |hand: &mut Self, dt: f64| {
            time += dt;
            hand.input.move_cursor(DVec2::splat(300.0) + DVec2::new(800.0, 150.0) * time);
            if time > 0.5 - 1e-9 {
                hand.input.release(button);
            }
            *hand.frame(dt).camera()
        };
        [(); 2]
            .map(|()| lengths.iter().map(|&dt| play(self, dt)).collect::<Vec<_>>().pop().unwrap())
    }
}

fn square_lens() -> Lens {
    Lens::perspective(Fov::Vertical(FRAC_PI_2), 0.1..)
}

#[test]
fn it_takes_over_from_a_camera_without_a_jump() {
    let camera =
        Camera::new(Pose::looking_at([-3.0, 0.0, 4.0], [0.0; 3], DVec3::Y), Lens::default());
    let mut hand = Hand::on(Orbit::default());
    hand.rig.take_over(&camera, &Frame::new(0.0, SCREEN));
    near(hand.rig.yaw.to_degrees(), -36.8699, 1e-4);
    near(hand.rig.distance, 5.0, 1e-9);
    near(hand.frame(0.1).camera().pose.position, [-3.0, 0.0, 4.0], 1e-9);

    let rolled = Camera { pose: camera.pose.moved([1.0, 2.0, 0.0]).rolled(0.5), ..camera };
    hand.rig.take_over(&rolled, &Frame::new(0.0, SCREEN));
    near(hand.frame(0.0).camera().pose.up(), rolled.pose.up(), 1e-9);
    near(hand.settled().camera().pose.up(), DVec3::Y, 1e-9);
    near(hand.settled().camera().pose.position, rolled.pose.position, 1e-9);
}

#[test]
fn going_orthographic_and_back_keeps_the_size_of_the_subject() {
    let mut hand = Hand::on(Orbit::around([0.0; 3], 10.0));
    let pixel = hand.frame(0.0).project([2.0, 3.0, 0.0]).unwrap();
    hand.rig.orthographic = true;
    let half_way = hand.frame(hand.rig.half_life);
    near(half_way.camera().lens.flatness(), 0.5, 1e-9);
    near(half_way.project([2.0, 3.0, 0.0]).unwrap(), pixel, 1e-6);
    let lens = hand.settled().camera().lens;
    assert_eq!(lens.flatness(), 1.0);
    near(lens.size_at(1.0, SCREEN).y / 2.0, 5.7735, 1e-4);
    assert!(lens.near < -100.0, "zooming in must not cut the model open");
    hand.input.magnify(0.5);
    hand.settled();
    hand.rig.orthographic = false;
    near(hand.settled().camera().pose.position, [0.0, 0.0, 20.0], 1e-9);
}

#[test]
fn a_box_or_a_sphere_is_fitted_from_the_first_frame_that_has_a_viewport() {
    let mut hand =
        Hand::on((square_lens(), Orbit::framing(DAabb::centered([0.0; 3], [2.0, 1.0, 1.0]))));
    hand.rig.update(&Frame::new(0.1, Viewport::new(0, 0)));
    hand.viewport = Viewport::new(400, 800);
    let camera = *hand.frame(0.0).camera();
    near(camera.pose.position, [0.0, 0.0, 5.0], 1e-9);
    assert!((2.0..=4.0).contains(&camera.lens.near) && camera.lens.far.unwrap() < 8.0);

    hand.viewport = Viewport::new(800, 800);
    hand.rig.1.fit_sphere([100.0, 0.0, 0.0], 1e-3);
    near(hand.settled().camera().pose.position, [100.0, 0.0, 2e-6_f64.sqrt()], 1e-9);
}

#[test]
fn a_tiny_part_of_a_large_scene_is_between_the_clip_planes() {
    let mut hand = Hand::on(Orbit::framing(DAabb::centered([0.0; 3], [100.0; 3])));
    hand.settled();
    let screw = DAabb::centered([30.0, 5.0, 100.0], [1e-3; 3]);
    hand.rig.fit_box(screw);
    let view = hand.settled();
    let lens = view.camera().lens;
    assert!(screw.corners().iter().all(|&corner| view.distance_to(corner) > lens.near));
    assert!(lens.far.unwrap() > 200.0);
}

#[test]
fn fitting_a_part_cuts_away_neither_it_nor_the_rest_of_the_scene() {
    for (size, far) in [(1e-4, 100.0), (1.0, 100.0), (1e4, 100.0)] {
        let lens = Lens::perspective(Fov::Vertical(1.0), 0.1..far);
        let mut hand = Hand::on((lens, Orbit::around([0.0; 3], 10.0)));
        let part = DAabb::centered([3.0, 0.0, 0.0], [size; 3]);
        hand.rig.1.fit_box(part);
        let view = hand.settled();
        let Lens { near, far: end, .. } = view.camera().lens;
        let is_drawn = |&corner: &DVec3| (near..end.unwrap()).contains(&view.distance_to(corner));
        assert!(part.corners().iter().all(is_drawn) && end >= Some(far) && near <= 0.1);
    }
}

#[test]
fn a_straight_blend_between_two_framings_does_not_cut_the_model() {
    let model = DAabb::new([0.0; 3], [120.0, 80.0, 40.0]);
    let mut hand = Hand::on(Director::new(Blend::ease(1.0)));
    hand.rig.add(Orbit::framing(model), 0);
    hand.frame(0.0);
    hand.rig.add(Orbit::framing(model).facing(1.57, -0.3), 1);
    for _ in 0..60 {
        let view = hand.frame(1.0 / 60.0);
        assert!(
            model
                .corners()
                .iter()
                .all(|&corner| view.distance_to(corner) > view.camera().lens.near)
        );
    }
}

#[test]
fn a_fit_keeps_its_margin_free_in_either_projection() {
    for orthographic in [false, true] {
        let model = DAabb::centered([5.0, 0.0, 0.0], [1.0, 3.0, 1.0]);
        let mut hand = Hand::on(Orbit::framing(model).margin(0.1));
        hand.rig.orthographic = orthographic;
        near(hand.settled().project([5.0, 3.0, 1.0]).unwrap(), [800.0, 90.0], 1e-6);
    }
}

#[test]
fn one_notch_zooms_alike_as_a_line_or_as_pixels() {
    let notches: [fn(&mut Input); 3] =
        [|i| i.scroll_lines(1.0), |i| i.scroll_pixels(100.0, 1.0), |i| i.scroll_pixels(200.0, 2.0)];
    for notch in notches {
        let mut hand = Hand::on(Orbit::around([0.0; 3], 12.0));
        notch(&mut hand.input);
        near(hand.settled().camera().pose.position, [0.0, 0.0, 10.0], 1e-9);
    }
}

#[test]
fn yaw_eases_the_short_way_unless_a_limit_is_in_it() {
    for (limits, half_way) in [(None, DVec3::Z), (Some([-3.0, 3.0]), DVec3::NEG_Z)] {
        let mut hand = Hand::on(Orbit::default().facing(170_f64.to_radians(), 0.0));
        hand.rig.yaw_limits = limits;
        hand.frame(0.0);
        hand.rig.yaw *= -1.0;
        near(hand.frame(hand.rig.half_life).camera().pose.forward(), half_way, 1e-9);
    }
}

#[test]
fn limits_hold_however_far_a_drag_goes() {
    let mut hand = Hand::on(Orbit::default());
    (hand.rig.yaw_limits, hand.rig.min_pitch) = (Some([-1.0, 0.5]), -0.25);
    hand.rig.center_limits = Some(DAabb::centered([0.0; 3], [1.0; 3]));
    hand.press(Button::MouseLeft, [0.0, 0.0]);
    hand.drag_to([1000.0, 5000.0]);
    assert_eq!((hand.rig.yaw, hand.rig.pitch), (-1.0, -0.25));
    hand.input.release(Button::MouseLeft);
    hand.press(Button::MouseRight, [0.0, 0.0]);
    hand.drag_to([9000.0, 9000.0]);
    near(hand.rig.center.abs().max_element(), 1.0, 0.0);
}

#[test]
fn a_trackball_goes_over_the_pole_and_a_turntable_stops_there() {
    for (orbit, forward) in
        [(Orbit::default().trackball(), DVec3::Z), (Orbit::default(), -DVec3::Y)]
    {
        let mut hand = Hand::on(orbit);
        hand.press(Button::MouseLeft, [0.0, 0.0]);
        near(hand.drag_to([0.0, 200.0 * PI]).camera().pose.forward(), forward, 1e-9);
    }
}

#[test]
fn two_fingers_keep_hold_of_both_their_points() {
    let mut hand = Hand::on(Orbit::default().trackball());
    let (before, after) = ([[500.0, 400.0], [700.0, 450.0]], [[300.0, 600.0], [900.0, 200.0]]);
    let mut touch = |pixels: [[f64; 2]; 2]| {
        hand.input.touch(1, pixels[0]);
        hand.input.touch(2, pixels[1]);
        hand.frame(0.01)
    };
    let (first, second) = (touch(before), touch(after));
    for (from, to) in before.into_iter().zip(after) {
        near(second.project(first.point_at(from, 10.0)).unwrap(), to, 1e-6);
    }
}

#[test]
fn focusing_centres_a_point_and_a_click_does_not_stop_it() {
    let mut hand = Hand::on(Orbit::default());
    hand.frame(0.0);
    hand.rig.focus_on([3.0, 1.0, 6.0]);
    hand.press(Button::MouseLeft, [5.0, 5.0]);
    near(hand.settled().camera().pose.position, [3.0, 1.0, 10.0], 1e-9);
    near(hand.rig.distance, 4.0, 1e-9);
}

#[test]
fn a_throw_goes_as_far_at_any_frame_rate_and_then_rests() {
    let throws = half_seconds().into_iter().map(|lengths| {
        let mut hand = Hand::on(Orbit::default());
        let cameras = hand.throw(Button::MouseLeft, &lengths);
        assert_eq!(hand.settled(), hand.frame(0.1));
        cameras.map(|camera| camera.pose.position)
    });
    let throws: Vec<_> = throws.collect();
    assert!(throws[0][0].distance(throws[0][1]) > 3.0);
    throws.iter().for_each(|throw| near(throw[1], throws[0][1], 1e-6));
}

#[test]
fn a_hand_that_stops_before_it_lets_go_throws_nothing() {
    let mut hand = Hand::on(Orbit::default());
    hand.press(Button::MouseLeft, [0.0, 0.0]);
    let placed = hand.drag_to([40.0, 0.0]);
    hand.frame(0.1);
    hand.input.release(Button::MouseLeft);
    assert_eq!(hand.settled(), placed);
}

#[test]
fn keys_and_spin_agree_at_any_frame_rate() {
    let mut input = Input::IDLE;
    [Button::KeyD, Button::ArrowLeft, Button::Equal].into_iter().for_each(|key| input.press(key));
    for mut orbit in [Orbit::default().facing(0.0, -0.5), Orbit::default().trackball()] {
        orbit.spin = 0.3;
        let apart = disagreement(&orbit, World::Z_UP, &input);
        assert!(apart < 1e-3, "{apart}");
    }
}

#[test]
fn it_crosses_a_seam_the_short_way_and_goes_along_with_the_origin() {
    let mut hand = Hand::on(Orbit::around([990.0, 0.0, 0.0], 10.0));
    hand.world = World::Y_UP.wrapping(Wrap::new(1000.0, 0.0, 0.0));
    hand.frame(0.0);
    hand.rig.center.x = 10.0;
    near(hand.frame(hand.rig.half_life).camera().pose.position.x, 0.0, 1e-9);
    hand.rig.teleport(Teleport::World(DVec3::Y * 500.0));
    near(hand.frame(0.0).camera().pose.position, [0.0, 500.0, 10.0], 1e-9);
}

#[test]
fn bad_numbers_leave_it_drawable_and_working() {
    let settings: [fn(&mut Orbit, f64); 12] = [
        |orbit, bad| orbit.center.x = bad.min(1e17),
        |orbit, bad| orbit.distance = bad,
        |orbit, bad| (orbit.yaw, orbit.pitch, orbit.roll) = (bad, bad, bad),
        |orbit, bad| (orbit.half_life, orbit.inertia) = (bad, bad),
        |orbit, bad| orbit.spin = bad,
        |orbit, bad| (orbit.min_distance, orbit.max_distance) = (bad, bad),
        |orbit, bad| (orbit.min_pitch, orbit.yaw_limits) = (bad, Some([bad; 2])),
        |orbit, bad| orbit.look.sensitivity = bad,
        |orbit, bad| (orbit.zoom.wheel_factor, orbit.zoom.speed) = (bad, bad),
        |orbit, bad| orbit.fit_sphere([0.0; 3], bad.min(1e9)),
        |orbit, bad| orbit.focus_on([bad.min(1e9); 3]),
        |orbit, bad| orbit.teleport(Teleport::World(DVec3::splat(bad.min(1e9)))),
    ];
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, -1.0, 0.0, 1e300] {
        for setting in settings {
            let mut hand = Hand::on(Orbit::default());
            hand.frame(0.0);
            setting(&mut hand.rig, bad);
            hand.input.scroll_lines(bad);
            hand.frame(0.01);
            hand.throw(Button::MouseLeft, &[0.25; 2]);
            hand.frame(bad);
            hand.settled();
        }
    }
}

#[test]
fn an_update_allocates_nothing() {
    let mut hand = Hand::on(Orbit::default());
    let allocations = allocation_counter::measure(|| {
        hand.press(Button::MouseRight, [1.0, 1.0]);
        hand.drag_to([90.0, 9.0]);
    });
    assert_eq!(allocations.count_total, 0);
}

/// An orbit of any kind, in any world, with a wall behind all of its picture or with none.
fn any_orbit() -> impl Strategy<Value = Hand<(Lens, Orbit)>> {
    (world(), any::<[bool; 3]>(), -3.0..3.0, -1.0..1.0, -0.3..0.3_f64).prop_map(
        |(world, [trackball, orthographic, has_walls], yaw, pitch, shift)| {
            let mut orbit = Orbit::around([1.0, 2.0, 3.0], 8.0).facing(yaw, pitch);
            (orbit.trackball, orbit.orthographic) = (trackball, orthographic);
            let lens = Lens::default().with_shift([shift, -shift]);
            let walls = has_walls.then(|| Boxes(vec![DAabb::centered([1.0, 2.0, 3.0], [2.5; 3])]));
            Hand { world, walls, ..Hand::on((lens, orbit)) }
        },
    )
}

impl<R> std::fmt::Debug for Hand<R> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "a hand in {:?} with {:?}", self.world, self.walls)
    }
}

/// The obstacle under a pixel, if there is one.
fn under<R>(hand: &Hand<R>, view: &View, pixel: DVec2) -> Option<DVec3> {
    let ray = view.ray(pixel);
    Some(ray.at(ray.hit_box(hand.walls.as_ref()?.0[0])?))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_pan_keeps_the_grabbed_point_under_the_pointer(mut hand in any_orbit(), a in spot(), b in spot()) {
        let [from, to] = [a, b].map(|spot| SCREEN.rect().at(spot));
        let view = hand.press(Button::MouseRight, from);
        let point = under(&hand, &view, from).unwrap_or(view.point_at(from, 8.0));
        near(hand.drag_to(to).project(point).unwrap(), to, 1e-3);
    }

    #[test]
    fn a_zoom_keeps_the_point_under_the_cursor_all_the_way_and_at_a_limit(
        mut hand in any_orbit(), at in spot(), notches in -9.0..9.0,
    ) {
        (hand.rig.1.min_distance, hand.rig.1.max_distance) = (4.0, 20.0);
        let (pixel, view) = (SCREEN.rect().at(at), hand.frame(0.0));
        let point = under(&hand, &view, pixel).unwrap_or(view.point_at(pixel, 8.0));
        hand.input.move_cursor(pixel);
        hand.input.scroll_lines(notches);
        for _ in 0..5 {
            near(hand.frame(0.03).project(point).unwrap(), pixel, 1e-3);
        }
        near(hand.rig.1.distance, (8.0 / 1.2_f64.powf(notches)).clamp(4.0, 20.0), 1e-9);
    }

    #[test]
    fn a_turn_is_about_the_point_under_the_cursor_and_going_back_undoes_it(
        mut hand in any_orbit(), at in spot(), path in prop::array::uniform3(spot()),
    ) {
        let from = SCREEN.rect().at(at * 0.6 + 0.2);
        let before = hand.press(Button::MouseLeft, from);
        let pivot = under(&hand, &before, from).unwrap_or(hand.rig.1.center);
        for spot in path {
            let view = hand.drag_to(SCREEN.rect().at(spot));
            near(view.project(pivot).unwrap(), before.project(pivot).unwrap(), 1e-3);
        }
        let (after, before) = (hand.drag_to(from).camera().pose, before.camera().pose);
        near(after.position, before.position, 1e-6);
        near(after.up(), before.up(), 1e-6);
    }

    #[test]
    fn the_near_side_of_the_model_goes_the_way_of_the_drag(mut hand in any_orbit()) {
        hand.walls = None;
        let before = hand.press(Button::MouseLeft, [800.0, 450.0]);
        let front = hand.rig.1.center - before.camera().pose.forward();
        let moved = hand.drag_to([810.0, 460.0]).project(front).unwrap() - before.project(front).unwrap();
        prop_assert!(moved.x > 0.0 && moved.y > 0.0);
    }

    #[test]
    fn axis_views_stand_on_the_side_that_they_name(world in world()) {
        use AxisView::*;
        let (right, up, back) = (world.right(), world.up(), -world.forward());
        let mut hand = Hand { world, ..Hand::on(Orbit::around([0.0; 3], 1.0)) };
        for (side, eye) in [(Right, right), (Left, -right), (Top, up), (Bottom, -up), (Front, back), (Back, -back)] {
            hand.rig.view_from(side);
            near(hand.settled().camera().pose.position, eye, 1e-9);
        }
    }
}
