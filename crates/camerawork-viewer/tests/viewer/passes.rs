//! Shadows, the mirror and tiles, by what their pictures mean.

use camerawork::glam::{DVec3, Vec3};
use camerawork::{Camera, Clip, Fov, Input, Lens, Pose, View, Viewport};
use camerawork_files::Alpha;
use camerawork_viewer::demos::{DEMOS, Kit, Paint, Shape};
use camerawork_viewer::render::{Gpu, Renderer, Sight};
use camerawork_viewer::show::Show;
use camerawork_viewer::stage::Lines;
use image::RgbaImage;

const SIZE: Viewport = Viewport::new(320, 200);
const WHOLE: [u32; 2] = [SIZE.width, SIZE.height];

struct Studio {
    show: Show,
    renderer: Renderer,
}

impl Studio {
    fn new(mut show: Show) -> Self {
        show.stage.cascades.resolution = 512;
        show.stage.fits_clip_planes = false;
        let gpu = pollster::block_on(Gpu::headless()).unwrap();
        Self { renderer: Renderer::new(&gpu, show.stage.scenery.scene()).unwrap(), show }
    }

    fn look(&mut self, eye: [f64; 3], target: [f64; 3]) -> View {
        let pose = Pose::looking_at(eye, target, DVec3::Y);
        self.show.explore_from(Camera::new(pose, Lens::default()));
        self.show.step(0.0, SIZE, &Input::IDLE);
        self.show.views().unwrap()[0]
    }

    fn draw(&mut self, sights: &[Sight], tile: [u32; 2]) -> RgbaImage {
        let mut pixels = Vec::new();
        let take = |band: &RgbaImage| {
            pixels.extend_from_slice(band);
            Ok(())
        };
        self.renderer
            .draw_bands(WHOLE, tile, &mut self.show.stage, sights, &Lines::default(), take)
            .unwrap();
        RgbaImage::from_raw(SIZE.width, SIZE.height, pixels).unwrap()
    }

    fn picture(&mut self) -> RgbaImage {
        self.draw(&self.show.sights().unwrap(), WHOLE)
    }
}

fn color(picture: &RgbaImage, view: &View, point: [f64; 3]) -> [u8; 3] {
    let pixel = view.project(point).unwrap().as_uvec2();
    let [red, green, blue, _] = picture[(pixel.x, pixel.y)].0;
    [red, green, blue]
}

#[test]
fn a_thing_out_of_view_casts_its_shadow_along_the_sunlight_and_takes_it_along() {
    let mut kit = Kit::default();
    kit.put(Shape::Floor, Paint::Matt(0xffffff), [0.0; 3], [60.0; 3]);
    let cloud = kit.put(Shape::Cube, Paint::Matt(0xffffff), [20.0, 20.0, 0.0], [2.0; 3]);
    let mut studio = Studio::new(Show::of_file(kit.finish()));
    studio.show.stage.atmosphere.sun_direction = Vec3::new(1.0, 1.0, 0.0).normalize();
    let view = studio.look([0.0, 6.0, 9.0], [0.0; 3]);
    assert!(!view.frustum().sees(studio.show.stage.scenery.bounds_of(cloud)));
    let sunlit = color(&studio.picture(), &view, [0.0; 3])[0];

    studio.show.stage.has_shadows = true;
    let picture = studio.picture();
    assert!(color(&picture, &view, [0.0; 3])[0] < sunlit - 40);
    // No part of the floor shades itself, in any cascade.
    for z in -28..-3 {
        assert_eq!(color(&picture, &view, [1.0, 0.0, z.into()])[0], sunlit, "at {z}");
    }

    let mut moved = studio.show.stage.scenery.scene().instances[cloud].world_from_mesh;
    moved.translation.x -= 5.0;
    studio.show.stage.scenery.place(cloud, moved);
    let picture = studio.picture();
    assert_eq!(color(&picture, &view, [0.0; 3])[0], sunlit);
    assert!(color(&picture, &view, [-5.0, 0.0, 0.0])[0] < sunlit - 40);
}

#[test]
fn a_mirror_shows_the_front_of_what_is_before_it_and_nothing_that_is_behind() {
    let mut kit = Kit::default();
    let mirror = kit.put(Shape::Pane, Paint::Glow(0xffffff), [0.0; 3], [6.0; 3]);
    // One-sided, so it shows only if the reflection's triangles are wound the right way.
    let half_turn = camerawork::glam::DQuat::from_rotation_y(std::f64::consts::PI);
    kit.put_turned(Shape::Pane, Paint::Glow(0xff0000), [2.0, 0.0, 12.0], [2.0; 3], half_turn);
    kit.put(Shape::Cube, Paint::Glow(0x00ff00), [0.0, 0.0, -3.0], [4.0; 3]);
    kit.put(Shape::Cube, Paint::Glow(0x0000ff), [-1.0, 0.0, 4.0], [0.5; 3]);
    let mut scene = kit.finish();
    (scene.materials[0].alpha, scene.materials[0].base_color.w) = (Alpha::Blend, 0.0);
    let mut studio = Studio::new(Show::of_file(scene));
    studio.show.stage.mirror = Some(mirror);
    let view = studio.look([1.0, 1.0, 9.0], [0.0; 3]);
    let picture = studio.picture();
    assert_eq!(color(&picture, &view, [2.0, 0.0, -12.0]), [255, 0, 0]);
    assert_eq!(color(&picture, &view, [-1.0, 0.0, -4.0]), [0, 0, 255]);
    assert_eq!(color(&picture, &view, [-1.0, 0.0, 4.0]), [0, 0, 255]);
    assert!(picture.pixels().all(|pixel| pixel.0[1] < 200));

    let view = studio.look([1.0, 1.0, -9.0], [0.0; 3]);
    assert_eq!(color(&studio.picture(), &view, [0.0; 3]), [0, 255, 0]);
}

#[test]
fn tiles_meet_with_no_seam() {
    let (_, open) = DEMOS.iter().find(|(name, _)| *name == "renderer").unwrap();
    let mut studio = Studio::new(Show::new(open()));
    studio.show.step(0.0, SIZE, &Input::IDLE);
    let mut sights = studio.show.sights().unwrap();
    // A second, letterboxed shot over the first, across the edges of tiles.
    let lens = Lens::perspective(Fov::Vertical(1.0), 0.1..).with_aspect(1.0);
    let inset =
        Camera { lens, ..studio.show.camera() }.view(Viewport::new(90, 60).at(70, 40), Clip::WGPU);
    sights.push(inset.unwrap().into());

    let (whole, tiled) = (studio.draw(&sights, WHOLE), studio.draw(&sights, [100, 64]));
    // Rounding may move an edge across one of a pixel's samples, anywhere in the picture.
    let differs =
        |(x, y): (u32, u32)| (0..3).any(|i| whole[(x, y)][i].abs_diff(tiled[(x, y)][i]) > 4);
    let pixels = || (0..SIZE.width).flat_map(|x| (0..SIZE.height).map(move |y| (x, y)));
    let is_at_seam = |&(x, y): &(u32, u32)| (x + 1) % 100 < 2 || (y + 1) % 64 < 2;
    for pixels in [pixels().collect::<Vec<_>>(), pixels().filter(is_at_seam).collect()] {
        let different = pixels.iter().filter(|&&pixel| differs(pixel)).count();
        assert!(different * 200 < pixels.len(), "{different} of {} differ", pixels.len());
    }
}
