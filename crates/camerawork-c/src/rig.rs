//! Making rigs and running them.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use camerawork::{
    AnyRig, Avoid, Camera, Fly, Free, Orbit, PanZoom, Rig, Target, Teleport, ThirdPerson, World,
};
use camerawork_files::RigFile;

use crate::camera::{drawable, fov};
use crate::pointers::{required, text};
use crate::status::{Outcome, bad_value, guard, make};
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

impl CwRig {
    fn new(rig: impl Into<AnyRig>) -> Self {
        Self { rig: rig.into(), start: None, world: World::Y_UP, targets: Vec::new() }
    }
}

/// No frame could mend a setting that is not a number, so it is refused when it is given.
fn finite(number: f64, name: &str) -> Outcome<f64> {
    let refuse = || bad_value(format_args!("{name} ({number}) must be finite"));
    number.is_finite().then_some(number).ok_or_else(refuse)
}

fn point(CwVec3 { x, y, z }: CwVec3, name: &str) -> Outcome<[f64; 3]> {
    Ok([finite(x, name)?, finite(y, name)?, finite(z, name)?])
}

/// Runs `job` on the rig inside.
fn with_rig(rig: Option<&mut CwRig>, job: impl FnOnce(&mut AnyRig)) -> CwStatus {
    guard(|| required(rig, "rig").map(|rig| job(&mut rig.rig)))
}

/// Flies with WASD and the mouse, keeping the horizon level, at `speed` world units a second.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_new_fly(position: CwVec3, speed: f64) -> Option<Box<CwRig>> {
    make(|| Ok(CwRig::new(Fly::at(point(position, "position")?).speed(finite(speed, "speed")?))))
}

/// Flies with no fixed up, like a spaceship.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_new_free(position: CwVec3, speed: f64) -> Option<Box<CwRig>> {
    make(|| Ok(CwRig::new(Free::at(point(position, "position")?).speed(finite(speed, "speed")?))))
}

/// Turns, pans and zooms about a point, by dragging and with the wheel.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_new_orbit(center: CwVec3, distance: f64) -> Option<Box<CwRig>> {
    make(|| Ok(CwRig::new(Orbit::around(point(center, "center")?, finite(distance, "distance")?))))
}

/// Circles target 0 as the player steers, and stays out of the frame's obstacles.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_new_third_person(distance: f64) -> Option<Box<CwRig>> {
    make(|| Ok(CwRig::new((ThirdPerson::new(finite(distance, "distance")?), Avoid::new()))))
}

/// Pans and zooms a 2D picture that starts `size` world units across.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_new_pan_zoom(
    center: CwVec3,
    axis: CwFovAxis,
    size: f64,
) -> Option<Box<CwRig>> {
    make(|| {
        let size = fov(axis, [finite(size, "size")?; 2])?;
        Ok(CwRig::new(PanZoom::new(size).at(point(center, "center")?)))
    })
}

/// Any rig or director, from the text of a rig file. The error gives the line and what would do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_rig_from_toml(toml: *const c_char) -> Option<Box<CwRig>> {
    make(|| {
        // SAFETY: as the header asks.
        let file = RigFile::parse(unsafe { text(toml, "toml") }?).map_err(bad_value)?;
        Ok(CwRig { world: file.world, ..CwRig::new(file.rig) })
    })
}

/// A snapshot, which carries on from here bit for bit.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_clone(rig: Option<&CwRig>) -> Option<Box<CwRig>> {
    make(|| required(rig, "rig").cloned())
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
        required(rig, "rig")?.start = Some(drawable(required(camera, "camera")?.read()?)?);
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
        let camera = drawable(required(camera, "camera")?.read()?)?;
        let frame = required(frame, "frame")?;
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
