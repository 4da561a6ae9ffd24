//! Writing a model's three files.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;
use std::io::{self, Write};

use camerawork::glam::{DQuat, UVec2};
use camerawork::{Handedness, Pose};

use super::model::Model;
use super::table::UNMATCHED;
use super::{Encoding, PARTS};
use crate::save::{Calibrated, Losses, NewFile};
use crate::{Observation, Scene};

/// COLMAP's error for a point that has none.
const NO_ERROR: f64 = -1.0;

type WritePart<'a> = fn(&Plan<'a>, &mut Sink) -> io::Result<()>;

/// Everything that is to be written, with its ids chosen.
struct Plan<'a> {
    scene: &'a Scene,
    lenses: BTreeMap<u32, Lens>,
    images: Vec<Image<'a>>,
    point_ids: Vec<u64>,
}

#[derive(PartialEq)]
struct Lens {
    model: &'static Model,
    size: UVec2,
    parameters: Vec<f64>,
}

struct Image<'a> {
    id: u32,
    lens: u32,
    name: String,
    pose: Pose,
    keypoints: &'a [Observation],
}

/// The files of a model of these cameras.
pub(crate) fn files<'a>(
    scene: &'a Scene,
    cameras: &[Calibrated<'a>],
    encoding: Encoding,
    losses: &mut Losses,
) -> Vec<NewFile<'a>> {
    let (lenses, lens_ids) = lenses(cameras);
    let read_ids = cameras.iter().map(|camera| camera.source.extras.colmap.map(|ids| ids.image));
    let image_ids =
        distinct(read_ids, u32::MAX).unwrap_or_else(|| (1..=cameras.len() as u32).collect());
    let images = cameras.iter().zip(image_ids).zip(lens_ids).map(|((camera, id), lens)| Image {
        id,
        lens,
        name: name(scene, camera, encoding, losses),
        pose: unmirrored(camera, losses),
        keypoints: &camera.source.observations,
    });
    let point_ids = distinct(scene.points.iter().map(|point| Some(point.id)), UNMATCHED);
    let point_ids = point_ids.unwrap_or_else(|| (1..=scene.points.len() as u64).collect());
    let plan = std::rc::Rc::new(Plan { scene, lenses, images: images.collect(), point_ids });

    let writers = [Plan::write_cameras, Plan::write_images, Plan::write_points];
    let file = |(part, write): (&&str, WritePart<'a>)| {
        let plan = plan.clone();
        NewFile::new(encoding.file_name(part), move |out| {
            write(&plan, &mut Sink { out, encoding, gap: "" })
        })
    };
    PARTS.iter().zip(writers).map(file).collect()
}

/// The ids that were read, if everything has one of its own.
fn distinct<T: Copy + Eq + Hash>(
    ids: impl Iterator<Item = Option<T>>,
    reserved: T,
) -> Option<Vec<T>> {
    let mut seen = HashSet::from([reserved]);
    ids.map(|id| id.filter(|&id| seen.insert(id))).collect()
}

/// The lenses by id, and each camera's id. Those of a COLMAP model are kept; otherwise, equal lenses
/// share one.
fn lenses(cameras: &[Calibrated]) -> (BTreeMap<u32, Lens>, Vec<u32>) {
    let mut lenses = BTreeMap::new();
    let mut ids_by_value = HashMap::new();
    let mut free = 1;
    let choose = |camera: &Calibrated| {
        let read = camera.source.extras.colmap;
        let (model, parameters) = Model::holding(&camera.calibration, read.map(|ids| ids.model));
        let lens = Lens { model, size: camera.calibration.size(), parameters };
        let kept =
            read.map(|ids| ids.camera).filter(|id| lenses.get(id).is_none_or(|at| *at == lens));
        let id = kept.unwrap_or_else(|| {
            let bits: Vec<u64> = lens.parameters.iter().map(|value| value.to_bits()).collect();
            while lenses.contains_key(&free) {
                free += 1;
            }
            *ids_by_value.entry((model.number, lens.size, bits)).or_insert(free)
        });
        lenses.insert(id, lens);
        id
    };
    let ids = cameras.iter().map(choose).collect();
    (lenses, ids)
}

/// An image's name is the path of its photograph. It must not end early, or start a record.
fn name(scene: &Scene, camera: &Calibrated, encoding: Encoding, losses: &mut Losses) -> String {
    let mut name = camera.reference();
    if camera.source.name.as_ref().is_some_and(|own| *own != name) {
        losses.note("the cameras' names, where they differ from their photographs'");
    }
    name.push_str(&camera.missing_ending(scene));
    let is_barred =
        |c: char| c == '\0' || encoding == Encoding::Text && (c.is_whitespace() || c.is_control());
    if name.contains(is_barred) {
        let what = match encoding {
            Encoding::Text => "a space or a control character in a name (a binary model can)",
            Encoding::Binary => "a NUL character in a name",
        };
        losses.add(camera.index, what);
    }
    name.replace(is_barred, "_")
}

fn unmirrored(camera: &Calibrated, losses: &mut Losses) -> Pose {
    let pose = camera.source.camera.pose;
    if pose.handedness == Handedness::Right {
        return pose;
    }
    losses.add(camera.index, "a mirrored camera");
    Pose::from_axes(pose.position, -pose.right(), pose.up(), pose.forward())
}

impl Plan<'_> {
    fn write_cameras(&self, sink: &mut Sink) -> io::Result<()> {
        sink.open("cameras", self.lenses.len(), "CAMERA_ID, MODEL, WIDTH, HEIGHT, PARAMS[]")?;
        for (&id, Lens { model, size, parameters }) in &self.lenses {
            sink.integer::<4>(id.into())?;
            sink.value(&model.number.to_le_bytes(), model.name)?;
            sink.integer::<8>(size.x.into())?;
            sink.integer::<8>(size.y.into())?;
            sink.numbers(parameters)?;
            sink.end_line()?;
        }
        Ok(())
    }

    fn write_images(&self, sink: &mut Sink) -> io::Result<()> {
        let columns = "IMAGE_ID, QW, QX, QY, QZ, TX, TY, TZ, CAMERA_ID, NAME\n\
                       # then on a line of their own, POINTS2D[] as (X, Y, POINT3D_ID)";
        sink.open("images", self.images.len(), columns)?;
        for image in &self.images {
            let camera_from_world = image.pose.to_opencv();
            let rotation = DQuat::from_mat3(&camera_from_world.matrix3).normalize();
            let [x, y, z, w] = (rotation * 1_f64.copysign(rotation.w)).to_array();
            sink.integer::<4>(image.id.into())?;
            sink.numbers(&[w, x, y, z])?;
            sink.numbers(&camera_from_world.translation.to_array())?;
            sink.integer::<4>(image.lens.into())?;
            sink.value(&[image.name.as_bytes(), b"\0"].concat(), &image.name)?;
            sink.end_line()?;
            sink.open_list(image.keypoints.len())?;
            for keypoint in image.keypoints {
                sink.numbers(&keypoint.pixel.to_array())?;
                match keypoint.point.and_then(|index| self.point_ids.get(index as usize)) {
                    Some(&id) => sink.integer::<8>(id)?,
                    None => sink.value(&UNMATCHED.to_le_bytes(), -1)?,
                }
            }
            sink.end_line()?;
        }
        Ok(())
    }

    fn write_points(&self, sink: &mut Sink) -> io::Result<()> {
        let points = &self.scene.points;
        let mut errors = vec![(0.0, 0_u32); points.len()];
        self.scene.for_each_residual(|point, distance| {
            let (sum, count) = &mut errors[point];
            (*sum, *count) =
                distance.map_or((*sum, *count), |distance| (*sum + distance, *count + 1));
        });
        let tracks = self.tracks();
        let mut tracks = tracks.as_slice();

        let columns = "POINT3D_ID, X, Y, Z, R, G, B, ERROR, TRACK[] as (IMAGE_ID, POINT2D_IDX)";
        sink.open("points", points.len(), columns)?;
        for (index, (point, (sum, count))) in points.iter().zip(errors).enumerate() {
            sink.integer::<8>(self.point_ids[index])?;
            sink.numbers(&point.position.to_array())?;
            point.color.iter().try_for_each(|&channel| sink.integer::<1>(channel.into()))?;
            let error = sum / f64::from(count);
            sink.numbers(&[if error.is_finite() { error } else { NO_ERROR }])?;
            let length = tracks.iter().take_while(|[point, ..]| *point as usize == index).count();
            sink.open_list(length)?;
            for &[_, image, keypoint] in tracks.split_off(..length).unwrap_or_default() {
                sink.integer::<4>(image.into())?;
                sink.integer::<4>(keypoint.into())?;
            }
            sink.end_line()?;
        }
        Ok(())
    }

    /// Every matched keypoint as its point's index, its image's id and its own index, in order.
    fn tracks(&self) -> Vec<[u32; 3]> {
        let matched = self.images.iter().flat_map(|image| {
            let numbered = image.keypoints.iter().zip(0..);
            numbered.filter_map(|(keypoint, index)| Some([keypoint.point?, image.id, index]))
        });
        let mut tracks: Vec<[u32; 3]> = matched.collect();
        tracks.sort_unstable();
        tracks
    }
}

/// Writes values in either encoding.
struct Sink<'a> {
    out: &'a mut dyn Write,
    encoding: Encoding,
    /// What goes before the next word.
    gap: &'static str,
}

impl Sink<'_> {
    fn open(&mut self, things: &str, count: usize, columns: &str) -> io::Result<()> {
        let comment = format_args!("# {columns}\n# Number of {things}: {count}");
        self.value(&(count as u64).to_le_bytes(), comment)?;
        self.end_line()
    }

    fn open_list(&mut self, count: usize) -> io::Result<()> {
        if self.encoding == Encoding::Binary { self.integer::<8>(count as u64) } else { Ok(()) }
    }

    fn value(&mut self, bytes: &[u8], text: impl std::fmt::Display) -> io::Result<()> {
        match self.encoding {
            Encoding::Binary => self.out.write_all(bytes),
            Encoding::Text => write!(self.out, "{}{text}", std::mem::replace(&mut self.gap, " ")),
        }
    }

    fn integer<const BYTES: usize>(&mut self, value: u64) -> io::Result<()> {
        self.value(&value.to_le_bytes()[..BYTES], value)
    }

    /// In text, with as many digits as it takes to read each back exactly.
    fn numbers(&mut self, values: &[f64]) -> io::Result<()> {
        values
            .iter()
            .try_for_each(|value| self.value(&value.to_le_bytes(), format_args!("{value:?}")))
    }

    fn end_line(&mut self) -> io::Result<()> {
        self.gap = "";
        self.value(&[], "\n")?;
        self.gap = "";
        Ok(())
    }
}
