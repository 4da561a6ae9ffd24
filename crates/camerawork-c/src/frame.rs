//! All that a rig is told about one frame.

use std::cell::Cell;
use std::ffi::c_void;

use camerawork::{Comfort, Contact, Frame, Input, SphereCast, Target, World};

use crate::pointers::array;
use crate::status::{Outcome, bad_value};
use crate::{CwInput, CwQuat, CwRay, CwVec3, CwViewport, CwWorld};

/// Something that a camera follows or looks at. Start from `cw_target_at`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct CwTarget {
    /// The point to look at: for a character, the chest or the head rather than the feet.
    pub position: CwVec3,
    /// Its turn from facing along the world's forward.
    pub rotation: CwQuat,
    /// Its size, for keeping all of it in the picture.
    pub radius: f64,
    /// How much it counts in a group; zero leaves it out.
    pub weight: f64,
    /// Whether it stands on something, for cameras that do not follow a jump.
    pub grounded: bool,
}

/// A target at a place, not turned, with a radius of 0.5 and a weight of 1.
#[unsafe(no_mangle)]
pub extern "C" fn cw_target_at(x: f64, y: f64, z: f64) -> CwTarget {
    let Target { position, rotation, radius, weight, grounded } = Target::at([x, y, z]);
    CwTarget { position: position.into(), rotation: rotation.into(), radius, weight, grounded }
}

/// A sphere that moves in a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct CwSphereCast {
    /// Where its centre starts, and which way it goes.
    pub ray: CwRay,
    /// Its size; zero makes this a ray cast.
    pub radius: f64,
    /// How far it goes; zero only asks whether it starts inside something.
    pub length: f64,
}

/// What a sphere cast met: a `CW_CONTACT_` constant.
pub type CwContactKind = u32;
/// Nothing, all the way.
pub const CW_CONTACT_CLEAR: CwContactKind = 0;
/// Something, after its centre had gone `distance`.
pub const CW_CONTACT_HIT: CwContactKind = 1;
/// It overlapped something from the start.
pub const CW_CONTACT_INSIDE: CwContactKind = 2;

/// The result of a sphere cast. All zeros is clear.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct CwContact {
    /// What it met.
    pub kind: CwContactKind,
    /// For `CW_CONTACT_HIT`.
    pub distance: f64,
    /// For `CW_CONTACT_INSIDE`: the shortest move that frees it, or zero if that is not known.
    pub push: CwVec3,
}

/// Says what a sphere meets first. Leave the targets themselves out.
///
/// It must not throw, jump out with `longjmp`, or use the rig that is being updated.
pub type CwObstacles =
    Option<unsafe extern "C" fn(user: *mut c_void, cast: CwSphereCast) -> CwContact>;

/// A player's settings against motion sickness. Each scale is 1 as designed, and 0 for none.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct CwComfort {
    /// Scales all shake.
    pub shake: f64,
    /// Scales roll that the player did not ask for.
    pub roll: f64,
    /// Scales sudden changes of the field of view.
    pub fov_kick: f64,
    /// Turns every blend between shots into a cut.
    pub cut_blends: bool,
}

/// All that a rig is told about one frame. Everything after `viewport` may be zero.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct CwFrame {
    /// Its length in seconds. One that is negative or not finite leaves the rig as it was.
    pub dt: f64,
    /// Where the picture goes.
    pub viewport: CwViewport,
    /// What the player did in it.
    pub input: *const CwInput,
    /// The targets as they are at its end. Rigs name one by its index, by default 0.
    pub targets: *const CwTarget,
    /// How many they are.
    pub target_count: usize,
    /// The walls to stay out of.
    pub obstacles: CwObstacles,
    /// Passed to `obstacles`.
    pub user: *mut c_void,
    /// The up axis, the handedness, and the wrapping. If null, a rig file's own world.
    pub world: *const CwWorld,
    /// The player's settings.
    pub comfort: *const CwComfort,
}

impl CwFrame {
    /// Runs `job` with the library's frame. `targets` is room to convert the targets in.
    ///
    /// # Safety
    ///
    /// Each pointer in it is null or points to what its type says.
    pub(crate) unsafe fn lend<T>(
        &self,
        default_world: World,
        targets: &mut Vec<Target>,
        job: impl FnOnce(&Frame) -> T,
    ) -> Outcome<T> {
        // SAFETY: the caller's promise.
        let (given, input, layout, comfort) = unsafe {
            let given = array(self.targets, self.target_count, "targets")?;
            (given, self.input.as_ref(), self.world.as_ref(), self.comfort.as_ref())
        };
        targets.clear();
        targets.extend(given.iter().map(
            |&CwTarget { position, rotation, radius, weight, grounded }| Target {
                position: position.into(),
                rotation: rotation.into(),
                radius,
                weight,
                grounded,
            },
        ));
        let mut frame = Frame::new(self.dt, self.viewport.read()?)
            .with_input(input.map_or(&Input::IDLE, |input| &input.0))
            .with_targets(targets)
            .with_world(layout.map_or(default_world, World::from));
        if let Some(&CwComfort { shake, roll, fov_kick, cut_blends }) = comfort {
            frame = frame.with_comfort(Comfort { shake, roll, fov_kick, cut_blends });
        }
        let Some(callback) = self.obstacles else { return Ok(job(&frame)) };

        let unknown_kind = Cell::new(None);
        let obstacles = |SphereCast { ray, radius, length }| {
            // SAFETY: the caller's promise.
            let contact =
                unsafe { callback(self.user, CwSphereCast { ray: ray.into(), radius, length }) };
            match contact.kind {
                CW_CONTACT_CLEAR => Contact::Clear,
                CW_CONTACT_HIT => Contact::Hit(contact.distance),
                CW_CONTACT_INSIDE => Contact::Inside(contact.push.into()),
                kind => {
                    unknown_kind.set(Some(kind));
                    Contact::Clear
                }
            }
        };
        let result = job(&frame.with_obstacles(&obstacles));
        unknown_kind.get().map_or(Ok(result), |kind| {
            Err(bad_value(format_args!("a contact's kind ({kind}) must be a CW_CONTACT_ constant")))
        })
    }
}
