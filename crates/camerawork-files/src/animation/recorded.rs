//! Turns a timed sequence of cameras into keyframes.

use std::sync::Arc;

use camerawork::glam::{DAffine3, DQuat, DVec3, Vec4};
use camerawork::{Camera, Lens, Obstacles, Pose, Projection, Recording, Rig, Viewport, World};

use super::{Anchor, Curve, Interpolation, Joint, LensNumber, LensNumbers, Motion, Placement};
use crate::error::invalid;
use crate::limits::within_limit;
use crate::scene::require_drawable;
use crate::{Cause, Scene, SceneCamera};

/// 19 hours at 60 Hz, by when `f32` times can barely tell two frames apart.
const MOST_KEYS: u64 = 1 << 22;

impl Scene {
    /// A scene whose one camera goes through `keys`, each a time in seconds and a camera: the
    /// frames of a rig, a rail or a recording. Save it as glTF to take the move into another tool.
    ///
    /// The keys are in `world`, and the scene is in glTF's. They are joined by straight lines, and
    /// two at the same time make a cut. `viewport` shapes a lens whose aspect is open, unless its
    /// field of view is vertical. It fails if time runs backwards, or if the lens changes in a way
    /// that glTF cannot animate: in anything but its field of view, aspect and clip planes.
    pub fn from_keys(
        keys: impl IntoIterator<Item = (f64, Camera)>,
        viewport: Viewport,
        world: impl Into<World>,
    ) -> Result<Self, Cause> {
        let file_from_world = world.into().offset_axes().transpose();
        let (mut times, mut poses, mut lenses) = (Vec::<f32>::new(), Vec::new(), Vec::new());
        let (mut first, mut previous) = (None, 0.0);
        let keys = keys.into_iter();
        let promised = keys.size_hint().0;
        for (index, (time, Camera { pose, lens })) in keys.enumerate() {
            within_limit("the number of keys", promised.max(index + 1) as u64, MOST_KEYS)?;
            if !(previous..f32::MAX.into()).contains(&time) {
                return Err(invalid!("key {index}: its time ({time}) must be at least {previous}"));
            }
            previous = time;
            push_rising(&mut times, time as f32);

            let numbers = LensNumbers::of(&lens, viewport);
            let plain = require_drawable(&Camera { pose, lens })
                .and_then(|()| numbers.with_all(lens).map_err(|error| invalid!("{error}")))
                .map_err(|cause| cause.at(format_args!("key {index}")))?;
            if let Some(change) = unplayable(first.get_or_insert(plain), &plain, &lens) {
                let fault = format!("key {index}: glTF cannot animate {change}");
                return Err(Cause::Unsupported(fault));
            }
            let axes = file_from_world * pose.axes();
            let (up, forward) = (axes.y_axis, axes.z_axis);
            poses.push(Pose::from_axes(
                file_from_world * pose.position,
                forward.cross(up),
                up,
                forward,
            ));
            lenses.push(numbers);
        }
        let lens = first.ok_or(invalid!("there are no keys"))?;

        let times: Arc<[f32]> = times.into();
        let curve = |values: Arc<[Vec4]>| Curve {
            times: times.clone(),
            values,
            interpolation: Interpolation::Linear,
        };
        let changing = LensNumber::ALL.into_iter().filter_map(|which| {
            let values = lenses.iter().filter_map(|numbers| numbers.0[which as usize]);
            let values: Arc<[Vec4]> = values.map(|value| Vec4::X * value as f32).collect();
            values.iter().any(|value| *value != values[0]).then(|| (which, curve(values)))
        });
        let mut scene = Self::default();
        let place = scene.animation.add_joint(joint_through(&poses, curve));
        scene.animation.attach_camera(0, Motion { place, lens, curves: changing.collect() });
        scene.animation.measure_duration();
        scene.cameras.push(SceneCamera::from(Camera::new(poses[0], lens)));
        Ok(scene)
    }

    /// The same for a rig that is run through a recording, with a key for each frame.
    ///
    /// Where the rig cuts, the camera holds still and then jumps. The viewport and the world are
    /// those of the first frame, whose end is time zero.
    pub fn from_recording(
        recording: &Recording,
        rig: &mut (impl Rig + ?Sized),
        obstacles: Option<&dyn Obstacles>,
    ) -> Result<Self, Cause> {
        let first = recording.frames().first().ok_or(invalid!("there are no frames"))?.frame();
        let mut keys: Vec<(f64, Camera)> = Vec::new();
        for recorded in recording.frames() {
            let (camera, before) = (recorded.replay(rig, obstacles), keys.last().copied());
            let time = before.map_or(0.0, |(time, _)| time + recorded.frame().dt());
            keys.extend(before.filter(|_| rig.has_cut()).map(|(_, held)| (time, held)));
            keys.push((time, camera));
        }
        Self::from_keys(keys, first.viewport(), *first.world())
    }
}

/// glTF's times must rise, so a cut takes the shortest time that there is. It ends on time.
fn push_rising(times: &mut Vec<f32>, time: f32) {
    if let [.., earlier, last] = &mut times[..]
        && *last == time
        && *earlier < time.next_down()
    {
        *last = time.next_down();
    }
    times.push(times.last().map_or(0.0, |last| last.next_up()).max(time));
}

/// How a key's lens differs from the first's, where no curve can say so.
fn unplayable(first: &Lens, plain: &Lens, given: &Lens) -> Option<&'static str> {
    let Lens { projection, aspect, near, far, focus, .. } = *first;
    if matches!(given.projection, Projection::Flattened { .. })
        || plain.flatness() != first.flatness()
    {
        Some("a change between perspective and orthographic")
    } else if plain.far.is_some() != far.is_some() {
        Some("a change between a finite and an infinite far plane")
    } else if plain.aspect.is_some() != aspect.is_some() {
        Some("a change between a fixed and an open aspect")
    } else if (Lens { projection, aspect, near, far, focus, ..*plain }) != *first {
        Some("lens shift, pixel aspect or distortion")
    } else {
        None
    }
}

/// Within this distance of the origin, an `f32` key is good to a thousandth of a unit.
const NEAR_ORIGIN: f64 = 8192.0;

fn joint_through(poses: &[Pose], curve: impl Fn(Arc<[Vec4]>) -> Curve) -> Joint {
    let start = poses[0];
    // Keys are `f32`, so those that are far out are given from a parent that stands among them.
    let is_far = start.position.abs().max_element() > NEAR_ORIGIN;
    let origin = if is_far { start.position } else { DVec3::ZERO };
    let positions = poses.iter().map(|pose| (pose.position - origin).as_vec3().extend(0.0));
    // Each on the side of the one before, for players that do not take the short way themselves.
    let rotations = poses.iter().scan(start.rotation, |before: &mut DQuat, pose| {
        *before = pose.rotation * before.dot(pose.rotation).signum();
        Some(Vec4::from(before.as_quat()))
    });
    Joint {
        parent: Anchor { joint: None, offset: DAffine3::from_translation(origin) },
        rest: Placement {
            translation: start.position - origin,
            rotation: start.rotation,
            scale: DVec3::ONE,
        },
        curves: [Some(curve(positions.collect())), Some(curve(rotations.collect())), None],
    }
}
