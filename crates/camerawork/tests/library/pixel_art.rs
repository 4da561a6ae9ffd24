//! `PixelExact` and `Parallax`.

use camerawork::glam::{DVec2, DVec3};
use camerawork::*;
use proptest::prelude::*;

use crate::any_view::{point, seeded, world};
use crate::frames::SCREEN;
use crate::near::near;

const PIXELS: PixelExact = PixelExact::new(16.0);

fn exact(center: DVec3, viewport: Viewport, world: World) -> View {
    let camera = Camera::new_2d(center, Fov::Vertical(180.0 / 16.0), world);
    let camera = { PIXELS }.apply(camera, &Frame::new(0.01, viewport).with_world(world));
    camera.view(viewport, Clip::VULKAN).unwrap()
}

#[test]
fn two_sprites_keep_their_distance_on_screen_while_the_camera_glides() {
    for window in [Viewport::new(320, 180), Viewport::new(1367, 769)] {
        let apart = |step: i32| {
            let view = exact(DVec3::X * f64::from(step) * 0.0037, window, World::Y_UP);
            let [a, b] = [10.3, 20.7].map(|x| view.project(DVec3::X * x / 16.0).unwrap().x.round());
            b - a
        };
        assert!((0..1000).all(|step| apart(step) == apart(0)));
    }
}

#[test]
fn a_camera_at_rest_in_an_odd_window_does_not_flicker_between_two_pixels() {
    let at = |x: f64| exact(DVec3::X * x, Viewport::new(1001, 721), World::Y_UP).project([0.0; 3]);
    near(at(1e-13).unwrap(), at(-1e-13).unwrap(), 1e-6);
}

#[test]
fn a_hit_shakes_the_picture_by_whole_pixels_and_shows_nothing_beyond_the_level() {
    let level = Bounds::rect(Rect::new([0.0, 0.0], [200.0, 40.0]));
    let follow = Follow2d::new(Fov::Vertical(180.0 / 16.0));
    let mut rig = (follow, Shake::new(), PIXELS, level, PIXELS);
    let hero = [Target::at([30.0, 1.0, 0.0])];
    let frame = Frame::new(1.0 / 60.0, SCREEN).with_targets(&hero);
    rig.1.add_trauma(1.0);
    let floors: Vec<_> = (0..30)
        .map(|_| rig.update(&frame).view(SCREEN, Clip::WGPU).unwrap().project([25.0, 0.0, 0.0]))
        .map(Option::unwrap)
        .collect();
    floors.iter().for_each(|floor| near(*floor, [floor.x.round(), 900.0], 1e-6));
    assert!(floors.iter().any(|floor| floor.distance(floors[0]) > 10.0));

    rig.1.roll_in_2d = true;
    assert!(rig.update(&frame).pose.up().x.abs() > 1e-6);
}

#[test]
fn a_letterbox_is_a_whole_multiple_on_whole_pixels() {
    let boxed = |width, height| PixelExact::letterbox([320, 180], Viewport::new(width, height));
    assert_eq!(boxed(1367, 769), Viewport::new(1280, 720).at(43, 24));
    assert_eq!(boxed(100, 0), Viewport::new(100, 0));
    near(exact(DVec3::ZERO, boxed(1367, 769), World::Y_UP).pixel_size(1.0), 1.0 / 64.0, 1e-15);
}

#[test]
fn bad_numbers_and_perspective_cameras_change_nothing() {
    let flat = Camera::new_2d([0.3, 0.0, 0.0], Fov::Vertical(10.0), World::Y_UP);
    for bad in [f64::NAN, f64::INFINITY, -1.0, 0.0] {
        assert_eq!(PixelExact::new(bad).apply(flat, &Frame::new(0.01, SCREEN)), flat);
        assert!(PixelExact::new(bad).snapped([0.3; 3]).is_finite());
        assert!(Parallax::new(bad).apply(flat, &Frame::new(0.01, SCREEN)).pose.is_usable());
    }
    assert_eq!(PIXELS.canvas(flat, Viewport::new(0, 0)), None);
    assert_eq!(PIXELS.canvas(Camera::default(), SCREEN), None);
}

#[test]
fn a_layer_scrolls_at_its_own_speed_and_shows_no_seam() {
    let world = World::Y_DOWN.wrapping(Wrap::new(1000.0, 0.0, 0.0));
    let (mut layer, frame) =
        (Parallax::new([0.25, 0.0]), Frame::new(0.0, SCREEN).with_world(world));
    let at = |x: f64| Camera::new_2d([x, 8.0, 0.0], Fov::Horizontal(160.0), world);
    let pixel = |camera: Camera, point| camera.view(SCREEN, Clip::VULKAN).unwrap().project(point);
    near(pixel(layer.apply(at(40.0), &frame), DVec3::ZERO).unwrap(), [700.0, 450.0], 1e-9);
    near(pixel(at(40.0), layer.offset(&at(40.0), world)).unwrap(), [700.0, 450.0], 1e-9);
    let [before, after] = [999.0, -1.0].map(|x| layer.apply(at(x), &frame).pose.position);
    near(layer.wrap(world).distance(before, after), 0.0, 1e-9);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn art_pixels_cover_whole_screen_pixels_drawn_directly_or_through_a_canvas(
        world in world(), center in point(300.0), width in 50..2500_u32, height in 50..1500_u32,
    ) {
        let window = Viewport::new(width, height).at(3, 7);
        let (view, scale) = (exact(center, window, world), (height / 180).max(1));
        let [origin, next] = [0.0, 1.0 / 16.0].map(|by| view.project((world.right() - world.up()) * by).unwrap());
        near(origin, origin.round(), 1e-6);
        near(next - origin, DVec2::splat(scale.into()), 1e-6);
        near(view.project(center).unwrap(), window.rect().center(), 0.7072);

        let canvas = PIXELS.canvas(*view.camera(), window).unwrap();
        let on_canvas = canvas.camera.view(canvas.viewport, Clip::VULKAN).unwrap().project([0.0; 3]).unwrap();
        near(on_canvas, on_canvas.round(), 1e-6);
        prop_assert!(canvas.scale == scale && canvas.remainder.max_element() < scale);
        let corner = window.rect().min - canvas.remainder.as_dvec2();
        near(corner + on_canvas * f64::from(scale), origin, 1e-6);
        prop_assert!((corner + canvas.viewport.rect().size() * f64::from(scale)).cmpge(window.rect().max).all());
    }
}
