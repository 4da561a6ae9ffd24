//! Culling and picking many objects.

use std::mem::{ManuallyDrop, MaybeUninit};

use camerawork::glam::Vec3;
use camerawork::{Aabb, BoxIndex, BoxSet, Cullable, PlacedBox, Sphere};

use crate::pointers::{answer, array, required};
use crate::status::{Outcome, bad_value, guard, make};
use crate::view::inner;
use crate::{CwRay, CwStatus, CwView};

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct CwAabb {
    pub min: [f32; 3],
    pub max: [f32; 3],
}

/// A bounding sphere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct CwSphere {
    pub center: [f32; 3],
    pub radius: f32,
}

/// A box in an object's own space, and where the object is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct CwPlacedBox {
    /// In the object's own space.
    pub local: CwAabb,
    /// The object's x, y and z axes and its origin, three floats each.
    pub world_from_local: [f32; 12],
}

// The library's own shapes are floats in the same order, so arrays are read where they lie.
const _: () = {
    assert!(size_of::<CwAabb>() == size_of::<Aabb>() && align_of::<Aabb>() == 4);
    assert!(size_of::<CwSphere>() == size_of::<Sphere>() && align_of::<Sphere>() == 4);
    assert!(size_of::<CwPlacedBox>() == size_of::<PlacedBox>() && align_of::<PlacedBox>() == 4);
};

/// The numbers of the objects that may be visible.
///
/// Start it as all zeros, keep it from frame to frame so that culling does not allocate, and end
/// with `cw_visible_free`. Do not change its fields.
#[derive(Debug)]
#[repr(C)]
pub struct CwVisible {
    /// The numbers. They rise, except from a `CwBoxIndex`.
    pub objects: *mut u32,
    /// How many they are.
    pub count: usize,
    /// Private.
    capacity: usize,
}

impl Default for CwVisible {
    fn default() -> Self {
        Self { objects: std::ptr::null_mut(), count: 0, capacity: 0 }
    }
}

impl CwVisible {
    /// Takes the memory out, and leaves it empty.
    #[inline]
    fn take(&mut self) -> Vec<u32> {
        let Self { objects, capacity, .. } = std::mem::take(self);
        if capacity == 0 {
            return Vec::new();
        }
        // SAFETY: only `cull` sets a capacity, from a `Vec` that it gave up.
        unsafe { Vec::from_raw_parts(objects, 0, capacity) }
    }
}

#[inline]
fn cull(
    view: Option<&CwView>,
    objects: &(impl Cullable + ?Sized),
    visible: Option<&mut CwVisible>,
) -> Outcome {
    let (view, visible) = (inner(view)?, required(visible, "visible")?);
    let mut list = visible.take();
    view.frustum().cull(objects, &mut list);
    let mut list = ManuallyDrop::new(list);
    *visible =
        CwVisible { objects: list.as_mut_ptr(), count: list.len(), capacity: list.capacity() };
    Ok(())
}

/// Gives back a list's memory, and leaves it empty and usable.
#[unsafe(no_mangle)]
pub extern "C" fn cw_visible_free(visible: Option<&mut CwVisible>) {
    drop(visible.map(CwVisible::take));
}

/// Lists the boxes that may be visible. Nothing visible is dropped, nor are bounds that are NaN.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_cull_boxes(
    view: Option<&CwView>,
    boxes: *const CwAabb,
    count: usize,
    visible: Option<&mut CwVisible>,
) -> CwStatus {
    // SAFETY: the layouts are the same.
    guard(|| cull(view, unsafe { array(boxes.cast::<Aabb>(), count, "boxes") }?, visible))
}

/// Like `cw_cull_boxes`, for spheres.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_cull_spheres(
    view: Option<&CwView>,
    spheres: *const CwSphere,
    count: usize,
    visible: Option<&mut CwVisible>,
) -> CwStatus {
    // SAFETY: the layouts are the same.
    guard(|| cull(view, unsafe { array(spheres.cast::<Sphere>(), count, "spheres") }?, visible))
}

/// Like `cw_cull_boxes`, for boxes that are placed by a transform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_cull_placed_boxes(
    view: Option<&CwView>,
    boxes: *const CwPlacedBox,
    count: usize,
    visible: Option<&mut CwVisible>,
) -> CwStatus {
    // SAFETY: the layouts are the same.
    guard(|| cull(view, unsafe { array(boxes.cast::<PlacedBox>(), count, "boxes") }?, visible))
}

/// Like `cw_cull_boxes`, for points of three floats each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_cull_points(
    view: Option<&CwView>,
    points: *const f32,
    count: usize,
    visible: Option<&mut CwVisible>,
) -> CwStatus {
    // SAFETY: a `Vec3` is three floats.
    guard(|| cull(view, unsafe { array(points.cast::<Vec3>(), count, "points") }?, visible))
}

/// A copy of boxes, laid out for vector instructions. It culls faster than an array.
#[derive(Debug)]
pub struct CwBoxSet(BoxSet);

/// Copies boxes into a new set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_box_set_new(
    boxes: *const CwAabb,
    count: usize,
) -> Option<Box<CwBoxSet>> {
    make(|| {
        // SAFETY: the layouts are the same.
        let boxes = unsafe { array(boxes.cast::<Aabb>(), count, "boxes") }?;
        Ok(CwBoxSet(boxes.iter().copied().collect()))
    })
}

/// Changes the bounds of one object of a set.
#[unsafe(no_mangle)]
pub extern "C" fn cw_box_set_set(
    set: Option<&mut CwBoxSet>,
    object: u32,
    bounds: CwAabb,
) -> CwStatus {
    guard(|| exists(object, required(set, "set")?.0.set(object as usize, bounds.into())))
}

/// Like `cw_cull_boxes`, for a set.
#[unsafe(no_mangle)]
pub extern "C" fn cw_cull_box_set(
    view: Option<&CwView>,
    set: Option<&CwBoxSet>,
    visible: Option<&mut CwVisible>,
) -> CwStatus {
    guard(|| cull(view, &required(set, "set")?.0, visible))
}

/// Frees a set.
#[unsafe(no_mangle)]
pub extern "C" fn cw_box_set_free(set: Option<Box<CwBoxSet>>) {
    drop(set);
}

/// A copy of boxes in a tree: for picking, and for culling a large world of which little is seen.
#[derive(Debug)]
pub struct CwBoxIndex(BoxIndex);

/// The object that a ray meets first.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct CwPicked {
    /// Its number.
    pub object: u32,
    /// How far along the ray its box is.
    pub distance: f64,
}

/// Copies boxes into a new index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn cw_box_index_new(
    boxes: *const CwAabb,
    count: usize,
) -> Option<Box<CwBoxIndex>> {
    make(|| {
        // SAFETY: the layouts are the same.
        let boxes = unsafe { array(boxes.cast::<Aabb>(), count, "boxes") }?;
        Ok(CwBoxIndex(BoxIndex::from(boxes)))
    })
}

/// Changes the bounds of one object of an index.
#[unsafe(no_mangle)]
pub extern "C" fn cw_box_index_set(
    index: Option<&mut CwBoxIndex>,
    object: u32,
    bounds: CwAabb,
) -> CwStatus {
    guard(|| exists(object, required(index, "index")?.0.set(object, bounds.into())))
}

/// Like `cw_cull_boxes`, for an index.
#[unsafe(no_mangle)]
pub extern "C" fn cw_cull_box_index(
    view: Option<&CwView>,
    index: Option<&CwBoxIndex>,
    visible: Option<&mut CwVisible>,
) -> CwStatus {
    guard(|| cull(view, &required(index, "index")?.0, visible))
}

/// The first box that a ray meets; `CW_NOTHING` if it meets none.
#[unsafe(no_mangle)]
pub extern "C" fn cw_box_index_pick(
    index: Option<&CwBoxIndex>,
    ray: CwRay,
    picked: Option<&mut MaybeUninit<CwPicked>>,
) -> CwStatus {
    guard(|| {
        let hit = required(index, "index")?.0.pick(ray.into());
        answer(
            picked,
            "picked",
            hit.map(|hit| CwPicked { object: hit.object, distance: hit.distance }),
        )
    })
}

/// Frees an index.
#[unsafe(no_mangle)]
pub extern "C" fn cw_box_index_free(index: Option<Box<CwBoxIndex>>) {
    drop(index);
}

fn exists(object: u32, exists: bool) -> Outcome {
    if exists { Ok(()) } else { Err(bad_value(format_args!("there is no object {object}"))) }
}

impl From<CwAabb> for Aabb {
    fn from(bounds: CwAabb) -> Self {
        Self { min: bounds.min.into(), max: bounds.max.into() }
    }
}
