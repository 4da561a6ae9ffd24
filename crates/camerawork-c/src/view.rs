//! Matrices and picking.

use std::mem::MaybeUninit;

use camerawork::glam::{Vec2, Vec3};
use camerawork::{Clip, View};

use crate::pointers::{answer, array, check_array, required};
use crate::status::{Outcome, bad_value, guard};
use crate::{CwCamera, CwRay, CwStatus, CwVec2, CwVec3, CwViewport};

/// A graphics API's clip space: a `CW_CLIP_` constant, perhaps with `| CW_CLIP_REVERSED`.
pub type CwClip = u32;
/// +Y up, depth from 0 to 1. Also OpenGL after `glClipControl` sets 0 to 1.
pub const CW_CLIP_DIRECT3D: CwClip = 0;
/// The same as Direct3D.
pub const CW_CLIP_METAL: CwClip = 0;
/// The same as Direct3D.
pub const CW_CLIP_WGPU: CwClip = 0;
/// +Y up, depth from -1 to 1.
pub const CW_CLIP_OPENGL: CwClip = 1;
/// +Y down, depth from 0 to 1.
pub const CW_CLIP_VULKAN: CwClip = 2;
/// The near plane has the greatest depth: clear the depth buffer to 0 and keep the greater depth.
pub const CW_CLIP_REVERSED: CwClip = 4;

/// A camera worked out for one viewport and one graphics API, by `cw_camera_view`.
///
/// It owns nothing, and can be copied. Matrices are column-major, for column vectors.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CwView {
    /// The view and projection matrices in one.
    pub clip_from_world: [f32; 16],
    /// Its inverse.
    pub world_from_clip: [f32; 16],
    /// The view matrix.
    pub view_from_world: [f32; 16],
    /// Its inverse: the camera's own transform.
    pub world_from_view: [f32; 16],
    /// The projection matrix.
    pub clip_from_view: [f32; 16],
    /// Its inverse.
    pub view_from_clip: [f32; 16],
    /// Left, top, width and height of the pixels to draw to: the viewport, less any letterbox.
    pub picture: [f32; 4],
    /// Private.
    mark: u64,
    /// Private.
    state: [MaybeUninit<u64>; 128],
}

/// Tells a view that was made here from one that was only declared.
const MARK: u64 = u64::from_be_bytes(*b"cw view.");

const _: () = assert!(size_of::<View>() <= 8 * 128 && align_of::<View>() <= align_of::<u64>());

impl From<View> for CwView {
    fn from(view: View) -> Self {
        let mut state = [MaybeUninit::new(0_u64); 128];
        // SAFETY: it fits, and is aligned, as asserted above.
        unsafe { state.as_mut_ptr().cast::<View>().write(view) };
        let (corner, size) = (view.picture().min.as_vec2(), view.picture().size().as_vec2());
        Self {
            clip_from_world: view.clip_from_world().to_cols_array(),
            world_from_clip: view.world_from_clip().to_cols_array(),
            view_from_world: view.view_from_world().to_cols_array(),
            world_from_view: view.world_from_view().to_cols_array(),
            clip_from_view: view.clip_from_view().to_cols_array(),
            view_from_clip: view.view_from_clip().to_cols_array(),
            picture: [corner.x, corner.y, size.x, size.y],
            mark: MARK,
            state,
        }
    }
}

#[inline]
pub(crate) fn inner(view: Option<&CwView>) -> Outcome<&View> {
    let view = required(view, "view")?;
    if view.mark != MARK {
        return Err(bad_value("`view` must come from a call of cw_camera_view that succeeded"));
    }
    // SAFETY: the mark is written only together with a view.
    Ok(unsafe { &*view.state.as_ptr().cast::<View>() })
}

/// Works out a camera's matrices.
///
/// The error names what cannot be drawn: a near plane at zero, say, or the empty viewport of a
/// minimised window, for which the right thing is to skip the frame.
#[unsafe(no_mangle)]
pub extern "C" fn cw_camera_view(
    camera: Option<&CwCamera>,
    viewport: CwViewport,
    clip: CwClip,
    view: Option<&mut MaybeUninit<CwView>>,
) -> CwStatus {
    guard(|| {
        let api = match clip & !CW_CLIP_REVERSED {
            CW_CLIP_DIRECT3D => Clip::DIRECT3D,
            CW_CLIP_OPENGL => Clip::OPENGL,
            CW_CLIP_VULKAN => Clip::VULKAN,
            _ => return Err(bad_value(format_args!("clip ({clip}) must be a CW_CLIP_ constant"))),
        };
        let clip = if clip & CW_CLIP_REVERSED == 0 { api } else { api.reversed() };
        let made = required(camera, "camera")?.read()?.view(viewport.read()?, clip);
        answer(view, "view", CwView::from(made.map_err(bad_value)?))
    })
}

/// Changes a view to coordinates that are measured from `origin`, which keeps a huge world steady.
#[unsafe(no_mangle)]
pub extern "C" fn cw_view_relative_to(view: Option<&mut CwView>, origin: CwVec3) -> CwStatus {
    guard(|| {
        let view = required(view, "view")?;
        let moved = inner(Some(view))?.relative_to(origin);
        moved.camera().view(moved.viewport(), moved.clip()).map_err(bad_value)?;
        *view = moved.into();
        Ok(())
    })
}

/// The pixel that a point lands on, which may be off screen; `CW_NOTHING` behind the camera.
#[unsafe(no_mangle)]
pub extern "C" fn cw_view_project(
    view: Option<&CwView>,
    point: CwVec3,
    pixel: Option<&mut MaybeUninit<CwVec2>>,
) -> CwStatus {
    guard(|| answer(pixel, "pixel", inner(view)?.project(point).map(CwVec2::from)))
}

/// Projects `count` points of three floats to pixels of two. One behind the camera gets infinity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_view_project_many(
    view: Option<&CwView>,
    points: *const f32,
    count: usize,
    pixels: *mut f32,
) -> CwStatus {
    guard(|| {
        let (view, pixels) = (inner(view)?, pixels.cast::<Vec2>());
        // SAFETY: a `Vec3` is three floats.
        let points = unsafe { array(points.cast::<Vec3>(), count, "points") }?;
        if count > 0 {
            check_array(pixels, count, "pixels")?;
            // SAFETY: it is checked, has room for `count` pairs, and is cleared before it is lent.
            view.project_many(points, unsafe {
                pixels.write_bytes(0, count);
                std::slice::from_raw_parts_mut(pixels, count)
            });
        }
        Ok(())
    })
}

/// The ray through a pixel, from the near plane.
#[unsafe(no_mangle)]
pub extern "C" fn cw_view_ray(
    view: Option<&CwView>,
    pixel: CwVec2,
    ray: Option<&mut MaybeUninit<CwRay>>,
) -> CwStatus {
    guard(|| answer(ray, "ray", CwRay::from(inner(view)?.ray(pixel))))
}

/// The point that a pixel shows at a distance ahead; in 2D, pass the lens's `focus`.
#[unsafe(no_mangle)]
pub extern "C" fn cw_view_point_at(
    view: Option<&CwView>,
    pixel: CwVec2,
    distance: f64,
    point: Option<&mut MaybeUninit<CwVec3>>,
) -> CwStatus {
    guard(|| answer(point, "point", CwVec3::from(inner(view)?.point_at(pixel, distance))))
}

/// The point that a pixel shows, from what the depth buffer holds there, from 0 to 1 in every API.
///
/// `CW_NOTHING` at the depth of an infinite far plane.
#[unsafe(no_mangle)]
pub extern "C" fn cw_view_unproject(
    view: Option<&CwView>,
    pixel: CwVec2,
    stored_depth: f64,
    point: Option<&mut MaybeUninit<CwVec3>>,
) -> CwStatus {
    guard(|| {
        let view = inner(view)?;
        let found = view.unproject(pixel, view.clip().depth_from_buffer(stored_depth));
        answer(point, "point", found.map(CwVec3::from))
    })
}
