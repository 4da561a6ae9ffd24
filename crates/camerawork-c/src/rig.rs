//! Making rigs and running them.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use camerawork::{
    AnyRig, Avoid, Camera, Fly, Free, Orbit, PanZoom, Rig, Target, Teleport, ThirdPerson, World,
};
use camerawork_files::RigFile;

use crate::camera::fov;
use crate::pointers::{answer, required, text};
use crate::status::{fail, guard};
use crate::{CwCamera, CwFovAxis, CwFrame, CwStatus, CwVec3};

/// A camera's behaviour: a controller, a follower, a chain of them or a whole director.
#[derive(Clone, Debug)]
pub struct CwRig {
    pub(crate) rig: AnyRig,
    start: Option<Camera>,
    /// For a frame that names none.
    world: World,
    /// Kept, so that an update does not allocate.
    targets: Vec<Target>,
}

fn boxed(rig: impl Into<AnyRig>) -> Box<CwRig> {
    Box::new(CwRig { rig: rig.into(), start: None, world: World::Y_UP, targets: Vec::new() })
}

/// Runs `job` on the rig inside.
fn with_rig(rig: Option<&mut CwRig>, job: impl FnOnce(&mut AnyRig)) -> CwStatus {
    guard(|| required(rig, "rig").map(|rig| job(&mut rig.rig)))
}

/// Flies with WASD and the mouse, keeping the horizon level, at `speed` world units a second.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_new_fly(position: CwVec3, speed: f64) -> Box<CwRig> {
    boxed(Fly::at(position).speed(speed))
}

/// Flies with no fixed up, like a spaceship.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_new_free(position: CwVec3, speed: f64) -> Box<CwRig> {
    boxed(Free::at(position).speed(speed))
}

/// Turns, pans and zooms about a point, by dragging and with the wheel.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_new_orbit(center: CwVec3, distance: f64) -> Box<CwRig> {
    boxed(Orbit::around(center, distance))
}

/// Circles target 0 as the player steers, and stays out of the frame's obstacles.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_new_third_person(distance: f64) -> Box<CwRig> {
    boxed((ThirdPerson::new(distance), Avoid::new()))
}

/// Pans and zooms a 2D picture that starts `size` world units across.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_new_pan_zoom(
    center: CwVec3,
    axis: CwFovAxis,
    size: f64,
    rig: Option<&mut MaybeUninit<Box<CwRig>>>,
) -> CwStatus {
    guard(|| answer(rig, "rig", boxed(PanZoom::new(fov(axis, [size; 2])?).at(center))))
}

/// Any rig or director, from the text of a rig file. The error gives the line and what would do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_rig_from_toml(
    toml: *const c_char,
    rig: Option<&mut MaybeUninit<Box<CwRig>>>,
) -> CwStatus {
    guard(|| {
        // SAFETY: as the header asks.
        let file = RigFile::parse(unsafe { text(toml, "toml") }?);
        let file = file.map_err(|error| fail(CwStatus::CwErrorToml, error))?;
        answer(rig, "rig", Box::new(CwRig { world: file.world, ..*boxed(file.rig) }))
    })
}

/// A snapshot, which carries on from here bit for bit; null if `rig` is null.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_clone(rig: Option<&CwRig>) -> Option<Box<CwRig>> {
    rig.cloned().map(Box::new)
}

/// Frees a rig.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_free(rig: Option<Box<CwRig>>) {
    drop(rig);
}

/// Sets the camera that a rig starts from in every frame: the way to give a controller a lens.
///
/// Until then it is level at the origin, with 60 degrees vertically from 0.1 without end.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_set_start(rig: Option<&mut CwRig>, camera: Option<&CwCamera>) -> CwStatus {
    guard(|| {
        required(rig, "rig")?.start = Some(required(camera, "camera")?.read()?);
        Ok(())
    })
}

/// Advances a rig by one frame, and writes its camera.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_rig_update(
    rig: Option<&mut CwRig>,
    frame: Option<&CwFrame>,
    camera: Option<&mut MaybeUninit<CwCamera>>,
) -> CwStatus {
    guard(|| {
        let CwRig { rig, start, world, targets } = required(rig, "rig")?;
        let (frame, camera) = (required(frame, "frame")?, required(camera, "camera")?);
        // SAFETY: as the header asks.
        let updated = unsafe {
            frame.lend(*world, targets, |frame| match *start {
                Some(start) => rig.apply(start, frame),
                None => rig.update(frame),
            })
        };
        camera.write(updated?.into());
        Ok(())
    })
}

/// Makes a rig carry on from `camera` without a jump. `frame` holds the targets as they were then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_rig_take_over(
    rig: Option<&mut CwRig>,
    camera: Option<&CwCamera>,
    frame: Option<&CwFrame>,
) -> CwStatus {
    guard(|| {
        let CwRig { rig, world, targets, .. } = required(rig, "rig")?;
        let (camera, frame) = (required(camera, "camera")?.read()?, required(frame, "frame")?);
        // SAFETY: as the header asks.
        unsafe { frame.lend(*world, targets, |frame| rig.take_over(&camera, &frame.paused())) }
    })
}

/// Says that a target has jumped by `offset`, so that the next frame shows no swoop.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_teleport_target(
    rig: Option<&mut CwRig>,
    target: usize,
    offset: CwVec3,
) -> CwStatus {
    with_rig(rig, |rig| rig.teleport(Teleport::Target(target, offset.into())))
}

/// Says that the origin was moved, which added `offset` to every position.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_teleport_world(rig: Option<&mut CwRig>, offset: CwVec3) -> CwStatus {
    with_rig(rig, |rig| rig.teleport(Teleport::World(offset.into())))
}

/// Forgets a rig's lag and momentum, so that the next frame starts settled.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_reset(rig: Option<&mut CwRig>) -> CwStatus {
    with_rig(rig, Rig::reset)
}

/// Whether the last update cut to another picture, so that a renderer should drop its history.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_has_cut(rig: Option<&CwRig>) -> bool {
    rig.is_some_and(|rig| rig.rig.has_cut())
}
