//! What the values in a model's three files mean.

use std::collections::HashMap;

use camerawork::Pose;
use camerawork::glam::{DAffine3, DQuat, DVec3, DVec4, UVec2};

use super::ids::Ids;
use super::model::Model;
use super::table::{Table, UNMATCHED};
use crate::error::invalid;
use crate::limits::{Budget, within_limit};
use crate::scene::{Calibration, ColmapIds, require_in_reach};
use crate::text::{Place, quoted};
use crate::warnings::Warnings;
use crate::{Cause, LoadOptions, Observation, Point, Progress, Scene, SceneCamera};

/// The sizes in a binary file, without the name and the lists.
const CAMERA_BYTES: u64 = 48;
const IMAGE_BYTES: u64 = 73;
const POINT_BYTES: u64 = 51;
const KEYPOINT_BYTES: u64 = 24;
const TRACK_ITEM_BYTES: u64 = 8;
/// How far along a load is said to be once the points are read.
const POINTS_DONE: f32 = 0.4;
const POINTS_BETWEEN_REPORTS: usize = 1 << 14;
/// Room for the ids of a million images.
const IMAGE_TABLE_BYTES: u64 = 4 << 20;

/// A model that is being read: first its cameras, then its points, then its images.
pub(super) struct Reader<'a> {
    progress: &'a Progress,
    pub budget: Budget,
    pub warnings: Warnings,
    lenses: HashMap<u32, (&'static Model, Calibration)>,
    scene: Scene,
    /// `None` without a file of points.
    point_ids: Option<Ids>,
    /// The last keypoint that the tracks need of each image that they name.
    needs: Vec<Need>,
    track_items: u64,
    matched_keypoints: u64,
}

struct Need {
    image: u32,
    keypoint: u32,
    place: Place,
}

impl<'a> Reader<'a> {
    pub fn new(options: &'a LoadOptions) -> Self {
        Self {
            progress: &options.progress,
            budget: Budget::new(options.limits),
            warnings: Warnings::default(),
            lenses: HashMap::new(),
            scene: Scene::default(),
            point_ids: None,
            needs: Vec::new(),
            track_items: 0,
            matched_keypoints: 0,
        }
    }

    pub fn cameras(&mut self, table: &mut impl Table) -> Result<(), Cause> {
        table.open("cameras", CAMERA_BYTES)?;
        while table.next_record()? {
            self.progress.reach(0.0)?;
            self.budget.spend::<Calibration>(1)?;
            let id = table.integer::<4>("CAMERA_ID")? as u32;
            let model = table.model()?;
            let size = UVec2::new(side(table, "WIDTH")?, side(table, "HEIGHT")?);
            let count = model.parameter_count();
            let parameter =
                |at| table.number(&format!("parameter {at} of {}'s {count}", model.name));
            let parameters: Vec<f64> = (1..=count).map(parameter).collect::<Result<_, _>>()?;
            if self.lenses.insert(id, (model, model.calibration(size, &parameters)?)).is_some() {
                return Err(invalid!("there are two cameras with the id {id}"));
            }
        }
        Ok(())
    }

    pub fn points(&mut self, table: &mut impl Table, file_bytes: u64) -> Result<(), Cause> {
        let mut points = self.budget.with_capacity(table.open("points", POINT_BYTES)?)?;
        let (mut ids, mut needed) = (Ids::new(file_bytes), Ids::new(IMAGE_TABLE_BYTES));
        while table.next_record()? {
            if points.len() % POINTS_BETWEEN_REPORTS == 0 {
                self.progress.reach(POINTS_DONE * table.fraction())?;
                within_limit("the number of points", points.len() as u64, i32::MAX as u64)?;
            }
            let id = table.integer::<8>("POINT3D_ID")?;
            if !ids.insert(id, points.len() as u32) {
                return Err(invalid!("there are two points with the id {id}"));
            }
            let position = table.numbers(["X", "Y", "Z"])?.into();
            let color =
                [table.integer::<1>("R")?, table.integer::<1>("G")?, table.integer::<1>("B")?];
            table.number("ERROR")?;
            self.budget.push(&mut points, Point { position, color: color.map(|c| c as u8), id })?;
            self.track(table, &mut needed)?;
        }
        (self.scene.points, self.point_ids) = (points, Some(ids));
        Ok(())
    }

    /// A track repeats what the keypoints say, so it is kept only to check that they are all there.
    #[inline]
    fn track(&mut self, table: &mut impl Table, needed: &mut Ids) -> Result<(), Cause> {
        table.open_list("observations of a point", TRACK_ITEM_BYTES)?;
        while table.next_item() {
            let image = table.integer::<4>("a track's IMAGE_ID")? as u32;
            let keypoint = table.integer::<4>("a track's POINT2D_IDX")? as u32;
            let need = Need { image, keypoint, place: table.place() };
            match needed.get(image.into()).map(|index| &mut self.needs[index as usize]) {
                Some(known) if known.keypoint < keypoint => *known = need,
                Some(_) => {}
                None => {
                    needed.insert(image.into(), self.needs.len() as u32);
                    self.budget.push(&mut self.needs, need)?;
                }
            }
            self.track_items += 1;
        }
        Ok(())
    }

    pub fn images(&mut self, table: &mut impl Table) -> Result<(), Cause> {
        table.open("images", IMAGE_BYTES)?;
        let mut ids = Ids::new(IMAGE_TABLE_BYTES);
        while table.next_record()? {
            self.progress.reach(POINTS_DONE + (1.0 - POINTS_DONE) * table.fraction())?;
            let image = table.integer::<4>("IMAGE_ID")? as u32;
            if !ids.insert(image.into(), self.scene.cameras.len() as u32) {
                return Err(invalid!("there are two images with the id {image}"));
            }
            let camera = self.image(table, image)?;
            self.budget.push(&mut self.scene.cameras, camera)?;
        }
        if self.scene.cameras.is_empty() && self.scene.points.is_empty() {
            return Err(invalid!("the model has no images and no points"));
        }
        self.check_tracks(&ids)
    }

    fn image(&mut self, table: &mut impl Table, image: u32) -> Result<SceneCamera, Cause> {
        let pose = pose(table)?;
        let id = table.integer::<4>("CAMERA_ID")? as u32;
        let lens = self.lenses.get(&id);
        let (model, calibration) =
            lens.ok_or_else(|| invalid!("there is no camera with the id {id}"))?;
        let mut camera = calibration.camera(pose);
        camera.extras.colmap = Some(ColmapIds { image, camera: id, model: model.number });
        let name = String::from_utf8(table.name()?).unwrap_or_else(|error| {
            let name = String::from_utf8_lossy(error.as_bytes()).into_owned();
            self.warnings
                .add(format!("the name of image {image} is not UTF-8: it reads {}", quoted(&name)));
            name
        });
        camera.name = Some(name).filter(|name| !name.is_empty());
        camera.image.clone_from(&camera.name);
        camera.observations = self.keypoints(table)?;
        Ok(camera)
    }

    fn keypoints(&mut self, table: &mut impl Table) -> Result<Vec<Observation>, Cause> {
        let mut keypoints =
            self.budget.with_capacity(table.open_list("keypoints", KEYPOINT_BYTES)?)?;
        while table.next_item() {
            let pixel = table.numbers(["a keypoint's X", "a keypoint's Y"])?.into();
            let point = match (table.point_id()?, &self.point_ids) {
                (UNMATCHED, _) | (_, None) => None,
                (id, Some(ids)) => Some(ids.get(id).ok_or_else(|| absent_point(id))?),
            };
            self.matched_keypoints += u64::from(point.is_some());
            self.budget.push(&mut keypoints, Observation { pixel, point })?;
        }
        keypoints.shrink_to_fit();
        Ok(keypoints)
    }

    fn check_tracks(&self, images: &Ids) -> Result<(), Cause> {
        let (cameras, tracked, matched) =
            (&self.scene.cameras, self.track_items, self.matched_keypoints);
        // Models are often passed round with all of their keypoints or tracks stripped, to save room.
        let is_stripped = cameras.iter().all(|camera| camera.observations.is_empty());
        for &Need { image, keypoint, place } in &self.needs {
            let held = images.get(image.into()).map(|at| cameras[at as usize].observations.len());
            if !held.is_some_and(|held| is_stripped || (keypoint as usize) < held) {
                return Err(invalid!(
                    "the file is cut short or damaged: it lacks keypoint {keypoint} of image \
                     {image}, which the points' file needs at {place}"
                ));
            }
        }
        if tracked != matched && tracked > 0 && !is_stripped {
            self.warnings.add(format!(
                "the points' tracks have {tracked} observations and the images {matched}; \
                 those of the images are used"
            ));
        }
        Ok(())
    }

    pub fn finish(self) -> Scene {
        let mut scene = Scene { warnings: self.warnings.into_list(), ..self.scene };
        scene.cameras.sort_by_cached_key(|camera| camera.extras.colmap.map(|ids| ids.image));
        scene.survey();
        scene
    }
}

fn side(table: &mut impl Table, what: &'static str) -> Result<u32, Cause> {
    let pixels = table.integer::<8>(what)?;
    pixels.try_into().map_err(|_| invalid!("{what} ({pixels}) is past the limit of {}", u32::MAX))
}

fn pose(table: &mut impl Table) -> Result<Pose, Cause> {
    let [w, x, y, z] = table.numbers(["QW", "QX", "QY", "QZ"])?;
    let rotation = DVec4::new(x, y, z, w).try_normalize().map(DQuat::from_vec4);
    let rotation = rotation
        .ok_or_else(|| invalid!("the quaternion ({w:?}, {x:?}, {y:?}, {z:?}) is no rotation"))?;
    let translation = DVec3::from(table.numbers(["TX", "TY", "TZ"])?);
    require_in_reach(rotation.inverse() * -translation)?;
    Ok(Pose::from_opencv(DAffine3::from_rotation_translation(rotation, translation)))
}

#[cold]
fn absent_point(id: u64) -> Cause {
    invalid!("a keypoint shows point {id}, which the points' file lacks: one of them is cut short")
}
