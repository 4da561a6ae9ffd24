//! The chosen camera's photograph, as a sheet in the world.

use std::thread::JoinHandle;

use camerawork::glam::{DAffine3, DVec2, DVec3, Vec4};
use camerawork::{Camera, Pose};
use camerawork_files::{
    Alpha, Error, Image, Instance, Limits, Mesh, Sampler, Texture, TextureWrap, Topology,
};

use super::frusta::{with_distortion, without_distortion};
use crate::console;
use crate::stage::Scenery;

/// Where it stands when it is behind everything, as a share of the far plane's distance.
pub(super) const DEPTH: f64 = 0.99;
/// The sheet's cells along each side. They follow a fisheye to within a pixel or so.
const CELLS: u32 = 96;
/// A vertex's alpha is this much at the photograph's edge, and less outside it.
const EDGE_ALPHA: f64 = 0.5;

/// One mesh and one image, which are made again for each camera. So a scene of ten thousand
/// photographs holds one.
pub(super) struct Photograph {
    mesh: usize,
    image: usize,
    /// The camera that they were last made for, and whether it has a photograph.
    made: Option<(usize, bool)>,
    /// The one photograph that is being read, with its camera.
    reading: Option<(usize, JoinHandle<Result<Image, Error>>)>,
}

impl Photograph {
    pub fn new(mesh: usize, scenery: &mut Scenery) -> Self {
        let image = scenery.scene().images.len();
        scenery.edit([], |scene| {
            scene.images.push(Image { width: 1, height: 1, rgba: vec![255; 4] });
            let material = &mut scene.materials[scene.meshes[mesh].material];
            let sampler = Sampler { wrap: [TextureWrap::Clamp; 2], ..Sampler::default() };
            material.base_color_texture = Some(Texture { image, sampler });
            material.alpha = Alpha::Mask(EDGE_ALPHA as f32 - 1e-4);
        });
        Self { mesh, image, made: None, reading: None }
    }

    /// Whether a camera has a photograph; `None` until that is known.
    pub fn is_found(&self, camera: usize) -> Option<bool> {
        self.made.filter(|&(made, _)| made == camera).map(|(_, is_found)| is_found)
    }

    /// A camera's photograph at a distance ahead of it, once it has been read in the background.
    pub fn instance(
        &mut self,
        camera: usize,
        depth: f64,
        scenery: &mut Scenery,
    ) -> Option<Instance> {
        if let Some((read, thread)) = self.reading.take_if(|(_, thread)| thread.is_finished())
            && read == camera
        {
            let is_made = thread.join().ok().and_then(|image| self.make(camera, image, scenery));
            self.made = Some((camera, is_made.is_some()));
        }
        if self.is_found(camera).is_none() && self.reading.is_none() {
            match scenery.scene().find_photograph(&scenery.scene().cameras[camera]) {
                Some(path) => {
                    let read = move || Image::load(path, &Limits::default());
                    self.reading = Some((camera, std::thread::spawn(read)));
                }
                None => self.made = Some((camera, false)),
            }
        }
        let pose = scenery.scene().cameras[camera].camera.pose;
        let world_from_mesh = DAffine3::from_mat3_translation(pose.axes() * depth, pose.position);
        self.is_found(camera)?.then_some(Instance { mesh: self.mesh, world_from_mesh, name: None })
    }

    fn make(
        &self,
        camera: usize,
        image: Result<Image, Error>,
        scenery: &mut Scenery,
    ) -> Option<()> {
        let warn = |error: &Error| {
            console::remark("warning", error);
            scenery.edit([], |scene| scene.warnings.push(error.to_string()));
        };
        let image = image.inspect_err(warn).ok()?;
        let sheet = sheet(scenery.scene().cameras[camera].camera)?;
        scenery.remake(self.mesh, |scene| {
            scene.images[self.image] = image;
            scene.meshes[self.mesh] = Mesh { material: scene.meshes[self.mesh].material, ..sheet };
        });
        Some(())
    }
}

/// A grid that fills a camera's picture one unit ahead, along its right, up and forward. Each vertex
/// shows the part of the photograph that the lens bent it to, so the photograph is straightened.
fn sheet(camera: Camera) -> Option<Mesh> {
    let camera = Camera { pose: Pose::default(), ..camera };
    let (drawn, real) = (without_distortion(camera)?, with_distortion(camera)?);
    let picture = real.picture();
    let side = || (0..=CELLS).map(|step| f64::from(step) / f64::from(CELLS));
    let pixels = side().flat_map(|y| side().map(move |x| picture.at([x, y])));

    let local = |pixel| drawn.point_at(pixel, 1.0) * DVec3::new(1.0, 1.0, -1.0);
    let in_photograph =
        |pixel| real.distort(pixel).map(|bent| (bent - picture.min) / picture.size());
    let uvs = pixels.clone().map(|pixel| in_photograph(pixel).unwrap_or(DVec2::splat(-1e3)));
    let color = |uv: DVec2| Vec4::ONE.with_w((EDGE_ALPHA + uv.min(1.0 - uv).min_element()) as f32);
    let corners = (0..CELLS).flat_map(|y| (0..CELLS).map(move |x| y * (CELLS + 1) + x));
    let indices =
        corners.flat_map(|at| [0, CELLS + 1, 1, 1, CELLS + 1, CELLS + 2].map(|step| at + step));
    let positions = pixels.map(|pixel| local(pixel).as_vec3()).collect();
    Some(Mesh {
        uvs: uvs.clone().map(|uv| uv.as_vec2()).collect(),
        colors: uvs.map(color).collect(),
        ..Mesh::new(Topology::Triangles, positions, indices.collect())
    })
}
