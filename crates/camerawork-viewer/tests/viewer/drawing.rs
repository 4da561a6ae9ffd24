//! What the GPU draws.

use std::sync::LazyLock;

use camerawork::glam::{DAffine3, DVec2, DVec3, Vec3, dvec2, dvec3};
use camerawork::{Camera, Clip, Fov, Lens, Pose, View, Viewport};
use camerawork_files::{Alpha, Image, Instance, Scene};
use camerawork_viewer::demos::{Kit, Paint, Shape};
use camerawork_viewer::render::{Gpu, Renderer, Target};
use camerawork_viewer::show::Show;
use camerawork_viewer::stage::{Atmosphere, Lines, Stage};
use image::RgbaImage;

static GPU: LazyLock<Gpu> = LazyLock::new(|| pollster::block_on(Gpu::headless()).unwrap());
const SIZE: Viewport = Viewport::new(240, 160);
const CLIPS: [Clip; 2] = [Clip::WGPU, Clip::WGPU.reversed()];
const PRIMARIES: [Paint; 3] = [Paint::Glow(0xff0000), Paint::Glow(0x00ff00), Paint::Glow(0x0000ff)];

struct Studio {
    stage: Stage,
    renderer: Renderer,
}

impl Studio {
    fn new(scene: Scene) -> Self {
        let renderer = Renderer::new(&GPU, &scene).unwrap();
        let stage = Stage { atmosphere: Atmosphere::plain(Vec3::ZERO), ..Stage::new(scene) };
        Self { stage, renderer }
    }

    fn draw(&mut self, views: &[View]) -> RgbaImage {
        let target = Target::new(&GPU, [SIZE.width, SIZE.height]).unwrap();
        let sights: Vec<_> = views.iter().map(|&view| view.into()).collect();
        self.renderer.draw(&target, &mut self.stage, &sights, &Lines::default()).unwrap();
        target.read(&GPU).unwrap()
    }
}

/// From (0, 0, 5) towards the origin.
fn front(clip: Clip) -> View {
    Camera::new(Pose::default().moved_to([0.0, 0.0, 5.0]), Lens::default())
        .view(SIZE, clip)
        .unwrap()
}

/// The centre of all that shows in one colour channel.
fn centroid(picture: &RgbaImage, channel: usize) -> DVec2 {
    let weighted = picture.enumerate_pixels().map(|(x, y, pixel)| {
        (dvec2(x.into(), y.into()) + 0.5).extend(1.0) * f64::from(pixel[channel])
    });
    let sum: DVec3 = weighted.sum();
    sum.truncate() / sum.z
}

#[test]
fn what_is_drawn_lands_on_the_pixel_that_project_gives() {
    let points = [dvec3(-1.3, 0.4, 0.7), dvec3(1.1, 1.2, -2.0), dvec3(0.6, -0.9, 1.0)];
    let mut kit = Kit::default();
    for (point, paint) in points.into_iter().zip(PRIMARIES) {
        kit.put(Shape::Cube, paint, point, DVec3::splat(0.2));
    }
    let mut studio = Studio::new(kit.finish());

    let pose = Pose::looking_at([2.0, 3.0, 6.0], DVec3::ZERO, DVec3::Y);
    let perspective = Lens::perspective(Fov::Vertical(0.8), 0.5..50.0).with_focus(7.0);
    let camera = Camera::new(pose, perspective);
    let cases = [
        (camera, SIZE),
        (Camera::new(pose.rolled(0.5), Lens { far: None, ..perspective }), SIZE),
        (Camera::new(pose, perspective.flattened(1.0)), SIZE),
        (Camera::new(pose, perspective.with_shift([0.1, -0.15]).with_aspect(1.0)), SIZE),
        (camera.keeping_verticals(1.0, DVec3::Y, SIZE), SIZE),
        (camera, Viewport::new(150, 120).at(80, 30)),
    ];
    for ((camera, viewport), clip) in
        cases.into_iter().flat_map(|case| CLIPS.map(|clip| (case, clip)))
    {
        let view = camera.view(viewport, clip).unwrap();
        let picture = studio.draw(&[view]);
        for (channel, point) in points.into_iter().enumerate() {
            let miss = centroid(&picture, channel).distance(view.project(point).unwrap());
            assert!(miss < 0.2, "{point} is drawn {miss} pixels off in {view:?}");
        }
    }
}

#[test]
fn the_nearer_hides_the_further_and_glass_blends_over_both() {
    for (order, clip) in
        [[0, 1, 2], [2, 1, 0]].into_iter().flat_map(|order| CLIPS.map(|clip| (order, clip)))
    {
        let mut kit = Kit::default();
        for layer in order {
            let size = DVec3::splat([4.0, 2.0, 0.5][layer]);
            kit.put(Shape::Pane, PRIMARIES[layer], DVec3::Z * layer as f64, size);
        }
        let mut scene = kit.finish();
        let glass =
            scene.materials.iter_mut().find(|material| material.base_color.z > 0.5).unwrap();
        (glass.alpha, glass.base_color.w) = (Alpha::Blend, 0.5);
        let picture = Studio::new(scene).draw(&[front(clip)]);
        assert_eq!(
            [picture[(70, 80)].0, picture[(95, 80)].0],
            [[255, 0, 0, 255], [0, 255, 0, 255]]
        );
        let [red, green, blue, _] = picture[(120, 80)].0;
        assert!(red == 0 && green.min(blue) > 120);
    }
}

#[test]
fn a_scene_a_billion_units_out_draws_the_same_pixels() {
    // As the program draws it: fitted clip planes, culling, shadows, and a box round what is picked.
    let draw_at = |origin: DVec3, has_shadows: bool| {
        let mut kit = Kit::default();
        kit.put(Shape::Floor, Paint::Matt(0x808080), origin, [60.0; 3]);
        for index in 0..200 {
            let at = dvec3(f64::from(index % 20) * 1.13 - 11.0, 0.0, f64::from(index / 20) * -2.7);
            kit.put(Shape::Arch, Paint::Matt(0xe0c0a0), origin + at, [0.9, 1.7, 0.3]);
        }
        let mut show = Show::of_file(kit.finish());
        (show.stage.has_shadows, show.stage.cascades.resolution) = (has_shadows, 1024);
        let pose = Pose::looking_at(origin + dvec3(0.37, 2.2, 4.1), origin, DVec3::Y);
        show.explore_from(Camera::new(pose, Lens::default()));
        show.step(0.0, SIZE, &camerawork::Input::IDLE);
        show.click(dvec2(120.0, 60.0));
        assert!(show.picked.is_some());

        let target = Target::new(&GPU, [SIZE.width, SIZE.height]).unwrap();
        let (sights, lines) = (show.sights().unwrap(), show.lines());
        let mut renderer = Renderer::new(&GPU, show.stage.scenery.scene()).unwrap();
        renderer.draw(&target, &mut show.stage, &sights, &lines).unwrap();
        target.read(&GPU).unwrap()
    };
    let differing = |a: &RgbaImage, b: &RgbaImage, by: u8| {
        let differs = |a: &[u8], b: &[u8]| a.iter().zip(b).any(|(a, b)| a.abs_diff(*b) > by);
        a.chunks(4).zip(b.chunks(4)).filter(|(a, b)| differs(a, b)).count()
    };
    let [plain, shaded] = [false, true].map(|has_shadows| draw_at(DVec3::ZERO, has_shadows));
    let far = dvec3(1e9 + 5.3, -1e9, 0.7e9);
    // An edge that passes within a rounding error of a sample may fall on either side of it.
    let count = differing(&plain, &draw_at(far, false), 1);
    assert!(count <= 10, "{count}");
    // A shadow map's texels are fixed in the world, so only the edges of shadows may differ.
    let (shadows, count) =
        (differing(&plain, &shaded, 20), differing(&shaded, &draw_at(far, true), 20));
    assert!(shadows > 1000 && count < shadows / 50, "{count} of {shadows}");
}

#[test]
fn a_lost_device_is_an_error() {
    let gpu = pollster::block_on(Gpu::headless()).unwrap();
    let mut kit = Kit::default();
    kit.put(Shape::Cube, PRIMARIES[0], DVec3::ZERO, DVec3::ONE);
    let mut stage = Stage::new(kit.finish());
    let mut renderer = Renderer::new(&gpu, stage.scenery.scene()).unwrap();
    let target = Target::new(&gpu, [SIZE.width, SIZE.height]).unwrap();
    gpu.destroy();
    for error in [
        renderer.draw(&target, &mut stage, &[front(CLIPS[1]).into()], &Lines::default()).err(),
        target.read(&gpu).err(),
        Target::new(&gpu, [1, 1]).err(),
        Renderer::new(&gpu, stage.scenery.scene()).err(),
    ] {
        assert!(error.unwrap().to_string().contains("device was lost"));
    }
}

#[test]
fn instances_that_move_come_and_go_are_drawn_where_they_now_are() {
    let mut kit = Kit::default();
    let [red, green, _] = PRIMARIES.map(|paint| kit.instance(Shape::Pane, paint));
    kit.add(red);
    let (mut studio, view) = (Studio::new(kit.finish()), front(CLIPS[1]));
    studio.draw(&[view]);

    let (left, right) = (dvec3(-2.0, 1.0, 0.0), dvec3(2.0, -1.0, 0.0));
    let mirrored = DAffine3::from_translation(left) * DAffine3::from_scale(dvec3(-1.0, 1.0, 1.0));
    studio.stage.scenery.place(0, mirrored);
    for at in [DVec3::ZERO, right] {
        studio.stage.scenery.truncate(1);
        for _ in 0..1000 {
            let world_from_mesh = DAffine3::from_translation(at);
            studio.stage.scenery.push(Instance { world_from_mesh, ..green.clone() });
        }
        let picture = studio.draw(&[view]);
        assert!(centroid(&picture, 0).distance(view.project(left).unwrap()) < 0.2);
        assert!(centroid(&picture, 1).distance(view.project(at).unwrap()) < 0.2);
    }
}

#[test]
fn one_of_a_crowd_can_move_be_mirrored_change_its_mesh_and_go() {
    let mut kit = Kit::default();
    let [_, green, blue] = PRIMARIES.map(|paint| kit.instance(Shape::Pane, paint).mesh);
    let places = [dvec3(-2.0, 1.0, 0.0), dvec3(2.0, -1.0, 0.0), dvec3(0.0, 1.0, 0.0)];
    // All out of sight, at two sizes.
    for index in 0..1000 {
        kit.put(
            Shape::Pane,
            PRIMARIES[0],
            [f64::from(index), 0.0, 9.0],
            [f64::from(1 + index % 2 * 3); 3],
        );
    }
    let (mut studio, view) = (Studio::new(kit.finish()), front(CLIPS[1]));
    let scenery = &mut studio.stage.scenery;
    let placed = places.map(DAffine3::from_translation);
    scenery.place(10, placed[0]);
    scenery.place(11, placed[1] * DAffine3::from_scale(dvec3(-1.0, 1.0, 1.0)));
    scenery.edit([11], |scene| scene.instances[11].mesh = green);
    scenery.place(999, placed[2]);
    scenery.truncate(999);
    scenery.push(Instance { mesh: blue, world_from_mesh: placed[2], name: None });

    let picture = studio.draw(&[view]);
    for (channel, instance) in [10, 11, 999].into_iter().enumerate() {
        let pixel = view.project(places[channel]).unwrap();
        assert!(centroid(&picture, channel).distance(pixel) < 0.2);
        assert_eq!(studio.stage.scenery.pick(view.ray(pixel + 3.0)).unwrap().instance, instance);
    }
}

#[test]
fn a_sprite_is_upright_and_sharp_in_each_half_of_a_split_screen() {
    let mut kit = Kit::default();
    let texels = [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 255, 0]];
    let sprite = kit.sprite(Image { width: 2, height: 2, rgba: texels.concat() });
    kit.add(sprite);
    let camera = Camera::new_2d(DVec3::ZERO, Fov::Horizontal(1.0), DVec3::Y);
    let halves = [0, 120].map(|x| camera.view(Viewport::new(120, 160).at(x, 0), CLIPS[1]).unwrap());
    let picture = Studio::new(kit.finish()).draw(&halves);
    for middle in [60, 180] {
        let around = [(middle - 1, 79), (middle, 79), (middle - 1, 80), (middle, 80)];
        assert_eq!(
            around.map(|at| picture[at].0),
            [texels[0], texels[1], texels[2], [0, 0, 0, 255]]
        );
    }
}
