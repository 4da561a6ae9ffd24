//! Real cameras and their points: a frustum for each, and its photograph when it is looked through.

mod frusta;
mod photograph;

use camerawork::glam::{DAffine3, DVec2, DVec3, Vec4};
use camerawork::{DAabb, Frame, View};
use camerawork_files::{Instance, Material, Mesh, Reprojection, Scene, Topology};

use super::{Click, Demo, Opening, Shot, linear, model};
use crate::stage::{Atmosphere, Handling, Scenery, Stage};
use frusta::Frusta;
use photograph::Photograph;

/// How many times larger than the bulk of the points the box that is drawn may be. Strays beyond it
/// would leave the depth buffer nothing for the subject.
const REACH: f64 = 4.0;

struct Reconstruction {
    /// The cameras and the bulk of the points.
    overview: DAabb,
    frusta: Frusta,
    photograph: Photograph,
    reprojection: Option<Reprojection>,
    /// How many instances are always there. The frusta and the photograph come and go after them.
    fixed_instances: usize,
    /// The camera whose picture is on screen.
    seen_through: Option<usize>,
    /// The chosen camera's photograph is on its way.
    is_loading: bool,
    shows_observations: bool,
}

/// Whether a scene is one of photographs and points, and not a model.
pub fn suits(scene: &Scene) -> bool {
    let is_real = scene.cameras.iter().any(|it| it.image.is_some() || it.image_size.is_some());
    (is_real || !scene.points.is_empty()) && scene.animation.duration() == 0.0
}

/// Seen from outside, with all of its cameras in view.
pub fn open(mut scenery: Scenery) -> Opening {
    let scene = scenery.scene();
    let core = scene.core_of_points().or(scene.bounds);
    let eyes = DAabb::around(scene.cameras.iter().map(|it| it.camera.pose.position));
    let subject = core.into_iter().chain(eyes).reduce(DAabb::union).unwrap_or_default();
    let (frusta, outline) = Frusta::new(scene, subject);
    let overview = DAabb::centered(subject.center(), subject.half_size() + frusta.length);
    let drawn = core.zip(scene.bounds).map_or(overview, |(core, all)| {
        let reach = DAabb::centered(core.center(), DVec3::splat(REACH * core.half_size().length()));
        overview.union(DAabb { min: all.min.max(reach.min), max: all.max.min(reach.max) })
    });

    let (cloud, reprojection) = (cloud(scene, subject.center()), scene.reprojection());
    scenery.fix_reach(drawn);
    let [cloud, outline, backdrop] =
        [cloud, outline, Mesh::default()].map(|mesh| add(&mut scenery, mesh));
    if !scenery.scene().points.is_empty() {
        scenery.push(placed(cloud, subject.center()));
    }
    let demo = Reconstruction {
        overview,
        frusta: Frusta { instance: placed(outline, subject.center()), ..frusta },
        photograph: Photograph::new(backdrop, &mut scenery),
        reprojection,
        fixed_instances: scenery.scene().instances.len(),
        seen_through: None,
        is_loading: false,
        shows_observations: true,
    };
    // Points have the colours of photographs, from black to white, and show on neither.
    let (zenith, horizon) = (linear(0x6c7a8e), linear(0x4a5260));
    let atmosphere = Atmosphere { zenith, horizon, ..Atmosphere::studio(&scenery.scene().world) };
    (
        Box::new(demo),
        Stage { playing: false, atmosphere, handling: Handling::Orbit, ..Stage::new(scenery) },
    )
}

/// Adds a mesh with a plain material of its own, and returns its index.
fn add(scenery: &mut Scenery, mesh: Mesh) -> usize {
    scenery.edit([], |scene| {
        scene.meshes.push(Mesh { material: scene.materials.len(), ..mesh });
        scene.materials.push(Material { unlit: true, double_sided: true, ..Material::default() });
    });
    scenery.scene().meshes.len() - 1
}

fn placed(mesh: usize, origin: DVec3) -> Instance {
    Instance { mesh, world_from_mesh: DAffine3::from_translation(origin), name: None }
}

/// Measured from a point among them, as a mesh is in `f32`.
fn cloud(scene: &Scene, origin: DVec3) -> Mesh {
    let near = scene.points.iter().filter(|point| (point.position - origin).as_vec3().is_finite());
    let positions: Vec<_> = near.clone().map(|point| (point.position - origin).as_vec3()).collect();
    let color = |[red, green, blue]: [u8; 3]| linear(u32::from_be_bytes([0, red, green, blue]));
    let colors: Vec<Vec4> = near.map(|point| color(point.color).extend(1.0)).collect();
    let indices = (0..positions.len() as u32).collect();
    Mesh { colors, ..Mesh::new(Topology::Points, positions, indices) }
}

impl Demo for Reconstruction {
    fn film(&mut self, frame: &Frame, stage: &Stage) -> Vec<Shot> {
        let (centre, radius) = stage.scenery.sphere();
        let camera = model::overview(self.overview, frame).clipped_to_sphere(centre, radius);
        vec![(camera, frame.viewport())]
    }

    /// Seen through, a photograph stands behind everything; from elsewhere, it fills its frustum.
    fn dress(&mut self, views: &[View], stage: &mut Stage) {
        let cameras = &stage.scenery.scene().cameras;
        let chosen = stage.camera.and_then(|index| Some((index, cameras.get(index)?.camera)));
        let view = views.first().map(View::camera).zip(chosen).filter(|(view, (_, camera))| {
            view.pose.position == camera.pose.position
                && view.lens.projection == camera.lens.projection
        });
        self.seen_through = view.map(|(_, (index, _))| index);
        let photograph = chosen.and_then(|(index, camera)| {
            let behind =
                view.and_then(|(view, _)| view.lens.far).map(|far| far * photograph::DEPTH);
            let depth = behind.unwrap_or_else(|| self.frusta.depth(&camera.lens));
            self.photograph.instance(index, depth, &mut stage.scenery)
        });
        self.is_loading =
            chosen.is_some_and(|(index, _)| self.photograph.is_found(index).is_none());
        let frusta = view.is_none().then(|| self.frusta.instance.clone());
        let wanted: Vec<Instance> = frusta.into_iter().chain(photograph).collect();
        if stage.scenery.scene().instances[self.fixed_instances..] != wanted {
            stage.scenery.truncate(self.fixed_instances);
            wanted.into_iter().for_each(|instance| stage.scenery.push(instance));
        }
    }

    fn can_seek(&self) -> bool {
        true
    }

    fn is_loading(&self) -> bool {
        self.is_loading
    }

    fn click(&self, pixel: DVec2, view: &View, stage: &Stage) -> Click {
        if self.seen_through.is_some() {
            return Click::LookThrough(None);
        }
        let found = self.frusta.at(pixel, view, stage.scenery.scene());
        found.map_or(Click::Nothing, |camera| Click::LookThrough(Some(camera)))
    }

    /// Rings where the photograph showed each point. The points should lie in them.
    fn overlay(&self, painter: &egui::Painter, views: &[View], stage: &Stage) {
        let Some((index, view)) =
            self.seen_through.filter(|_| self.shows_observations).zip(views.first())
        else {
            return;
        };
        let camera = &stage.scenery.scene().cameras[index];
        let size = camera.image_size.unwrap_or_default().as_dvec2();
        let matched = camera.observations.iter().filter(|it| it.point.is_some());
        for pixel in matched.filter_map(|it| view.undistort(view.picture().at(it.pixel / size))) {
            let at = (pixel / view.viewport().scale_factor).as_vec2();
            painter.circle_stroke(egui::pos2(at.x, at.y), 3.5, (1.0, egui::Color32::GREEN));
        }
    }

    fn panel(&mut self, ui: &mut egui::Ui, stage: &mut Stage) {
        let scene = stage.scenery.scene();
        ui.label(format!("{} cameras, {} points", scene.cameras.len(), scene.points.len()));
        if let Some(reprojection) = self.reprojection {
            ui.label(format!("Mean reprojection error {:.4} px", reprojection.mean_error));
            ui.checkbox(&mut self.shows_observations, "Ring what a camera observed");
        }
        ui.weak(match self.seen_through.map(|camera| self.photograph.is_found(camera)) {
            Some(None) => "Reading its photograph…",
            Some(Some(true)) => "Click to see all of the cameras.",
            Some(Some(false)) => "No photograph. Click to see all of the cameras.",
            None => "Click a camera to look through it.",
        });
    }
}
