//! Telling the parts of a rig what happens in the game.

use std::ffi::c_char;

use camerawork::{AnyRig, Impulse, Shot};

use crate::pointers::{required, text};
use crate::status::{Outcome, bad_value, guard};
use crate::{CwRig, CwStatus, CwVec3};

/// Offers each part to `cue`, which says whether it was for that part.
fn cue_parts(
    rig: Option<&mut CwRig>,
    part: impl std::fmt::Display,
    mut cue: impl FnMut(&mut AnyRig) -> bool,
) -> Outcome {
    let mut is_found = false;
    required(rig, "rig")?.rig.visit_mut(&mut |part| is_found |= cue(part));
    if is_found { Ok(()) } else { Err(bad_value(format_args!("the rig has no {part}"))) }
}

unsafe fn cue_shot(
    rig: Option<&mut CwRig>,
    name: *const c_char,
    cue: impl Fn(&mut Shot),
) -> CwStatus {
    guard(|| {
        // SAFETY: as the header asks.
        let name = unsafe { text(name, "shot") }?;
        cue_parts(rig, format_args!("shot named {name:?}"), |part| {
            let AnyRig::Director(director) = part else { return false };
            director.find(name).map(|shot| cue(&mut director[shot])).is_some()
        })
    })
}

fn cue_shake(rig: Option<&mut CwRig>, cue: impl Fn(&mut camerawork::Shake)) -> CwStatus {
    guard(|| {
        cue_parts(rig, "shake", |part| {
            let AnyRig::Shake(shake) = part else { return false };
            cue(shake);
            true
        })
    })
}

/// Sets the priority of a director's shot, by name. The highest goes on air.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_rig_set_shot_priority(
    rig: Option<&mut CwRig>,
    shot: *const c_char,
    priority: i32,
) -> CwStatus {
    // SAFETY: as the header asks.
    unsafe { cue_shot(rig, shot, |shot| shot.priority = priority) }
}

/// Lets a director's shot go on air, or keeps it off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_rig_set_shot_enabled(
    rig: Option<&mut CwRig>,
    shot: *const c_char,
    enabled: bool,
) -> CwStatus {
    // SAFETY: as the header asks.
    unsafe { cue_shot(rig, shot, |shot| shot.enabled = enabled) }
}

/// Rattles every shake in a rig: about 0.3 for a knock, and 1 for an explosion.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_add_trauma(rig: Option<&mut CwRig>, trauma: f64) -> CwStatus {
    cue_shake(rig, |shake| shake.add_trauma(trauma))
}

/// A blast that throws a near camera by about `strength` world units, and fades out by `reach`.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_add_impulse(
    rig: Option<&mut CwRig>,
    origin: CwVec3,
    strength: f64,
    reach: f64,
) -> CwStatus {
    cue_shake(rig, |shake| shake.add_impulse(Impulse::at(origin, strength).reach(reach)))
}

/// Swells the field of view of every kick in a rig by this amount, and lets it fall back.
#[unsafe(no_mangle)]
pub extern "C" fn cw_rig_kick_fov(rig: Option<&mut CwRig>, amount: f64) -> CwStatus {
    guard(|| {
        cue_parts(rig, "field-of-view kick", |part| {
            let AnyRig::FovKick(kick) = part else { return false };
            kick.kick(amount);
            true
        })
    })
}
