//! Poses, lenses and cameras as plain structs.

use camerawork::{
    Camera, DAabb, Distortion, Fov, Handedness, Lens, Pose, Projection, Viewport, World,
};

use crate::geometry::handedness;
use crate::pointers::required;
use crate::status::{Outcome, bad_value, guard};
use crate::{CwQuat, CwStatus, CwVec2, CwVec3, CwWorld};

/// Where a camera is. It looks along its own -Z, or +Z if left-handed, with +X right and +Y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct CwPose {
    /// The eye, in the world.
    pub position: CwVec3,
    /// Turns the camera's own axes into the world's.
    pub rotation: CwQuat,
    /// As the world is.
    pub left_handed: bool,
}

/// The axis of the picture across which a field of view is measured: a `CW_FOV_` constant.
pub type CwFovAxis = u32;
/// From top to bottom; a wider window shows more.
pub const CW_FOV_VERTICAL: CwFovAxis = 0;
/// From side to side; a taller window shows more.
pub const CW_FOV_HORIZONTAL: CwFovAxis = 1;
/// From corner to corner.
pub const CW_FOV_DIAGONAL: CwFovAxis = 2;
/// Across the shorter side.
pub const CW_FOV_SHORTER: CwFovAxis = 3;
/// A rectangle `fov[0]` wide and `fov[1]` high always stays visible.
pub const CW_FOV_CONTAIN: CwFovAxis = 4;

/// How a real lens bends straight lines: a `CW_DISTORTION_` constant.
pub type CwDistortion = u32;
/// It does not.
pub const CW_DISTORTION_NONE: CwDistortion = 0;
/// The coefficients are OpenCV's k1, k2, p1, p2, k3, k4, k5 and k6.
pub const CW_DISTORTION_RADIAL_TANGENTIAL: CwDistortion = 1;
/// The first four coefficients are those of OpenCV's fisheye model.
pub const CW_DISTORTION_FISHEYE: CwDistortion = 2;

/// What a camera takes in. Start from `cw_lens_perspective` or `cw_lens_orthographic`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct CwLens {
    /// 0 is perspective and 1 orthographic. In between it is on the way from one to the other.
    pub flatness: f64,
    /// What `fov` is measured across.
    pub fov_axis: CwFovAxis,
    /// A whole angle in radians, or if orthographic a length. Only `CW_FOV_CONTAIN` uses both.
    pub fov: [f64; 2],
    /// Nothing closer is drawn.
    pub near_plane: f64,
    /// Nothing further is drawn. It may be `INFINITY`, unless the lens is orthographic.
    pub far_plane: f64,
    /// Slides the picture right and up, in picture widths and heights.
    pub shift: CwVec2,
    /// A fixed width over height, letterboxed into the viewport; 0 fills the viewport.
    pub aspect: f64,
    /// 1, but for some real cameras.
    pub pixel_aspect: f64,
    /// The distance ahead to the subject. Rigs keep it current.
    pub focus: f64,
    /// Heeded by projecting and picking, and by no matrix.
    pub distortion: CwDistortion,
    /// Those of `distortion`.
    pub coefficients: [f64; 8],
}

/// Where a picture is taken from, and through what lens.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct CwCamera {
    pub pose: CwPose,
    pub lens: CwLens,
}

/// The part of a window that a camera draws to, in physical pixels from the top left.
///
/// `{width, height}` is a whole window.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
#[allow(missing_docs)]
pub struct CwViewport {
    pub width: i32,
    pub height: i32,
    pub x: i32,
    pub y: i32,
    /// Physical pixels to a logical one; 0 counts as 1.
    pub scale_factor: f64,
}

/// At `eye`, looking at `target`, with a level horizon. `world` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn cw_pose_looking_at(
    eye: CwVec3,
    target: CwVec3,
    world: Option<&CwWorld>,
) -> CwPose {
    Pose::looking_at(eye, target, world.map_or(World::Y_UP, World::from)).into()
}

/// The unit direction that a pose looks along.
#[unsafe(no_mangle)]
pub extern "C" fn cw_pose_forward(pose: CwPose) -> CwVec3 {
    pose.mended().forward().into()
}

/// The unit direction to the right of a pose's picture.
#[unsafe(no_mangle)]
pub extern "C" fn cw_pose_right(pose: CwPose) -> CwVec3 {
    pose.mended().right().into()
}

/// The unit direction to the top of a pose's picture.
#[unsafe(no_mangle)]
pub extern "C" fn cw_pose_up(pose: CwPose) -> CwVec3 {
    pose.mended().up().into()
}

/// A lens with a field of view in radians. `far_plane` may be `INFINITY`.
#[unsafe(no_mangle)]
pub extern "C" fn cw_lens_perspective(
    axis: CwFovAxis,
    radians: f64,
    near_plane: f64,
    far_plane: f64,
) -> CwLens {
    CwLens { fov_axis: axis, fov: [radians; 2], near_plane, far_plane, ..Lens::default().into() }
}

/// A lens without perspective, with a size in world units.
#[unsafe(no_mangle)]
pub extern "C" fn cw_lens_orthographic(
    axis: CwFovAxis,
    size: f64,
    near_plane: f64,
    far_plane: f64,
) -> CwLens {
    CwLens { flatness: 1.0, ..cw_lens_perspective(axis, size, near_plane, far_plane) }
}

/// Moves a camera, without turning it, so that a box just fits, with clip planes to match.
#[unsafe(no_mangle)]
pub extern "C" fn cw_camera_fit_to_box(
    camera: Option<&mut CwCamera>,
    min: CwVec3,
    max: CwVec3,
    viewport: CwViewport,
) -> CwStatus {
    guard(|| {
        let camera = required(camera, "camera")?;
        let fitted = camera.read()?.fitted_to_box(DAabb::new(min, max), viewport.read()?);
        *camera = drawable(fitted)?.into();
        Ok(())
    })
}

impl From<Pose> for CwPose {
    fn from(Pose { position, rotation, handedness }: Pose) -> Self {
        let left_handed = handedness == Handedness::Left;
        Self { position: position.into(), rotation: rotation.into(), left_handed }
    }
}

impl From<CwPose> for Pose {
    fn from(CwPose { position, rotation, left_handed }: CwPose) -> Self {
        let handedness = handedness(left_handed);
        Self { position: position.into(), rotation: rotation.into(), handedness }
    }
}

impl CwPose {
    /// For the calls that cannot fail: a rotation that is not one counts as none.
    fn mended(self) -> Pose {
        Pose { handedness: handedness(self.left_handed), ..Pose::new(self.position, self.rotation) }
    }
}

impl From<Lens> for CwLens {
    fn from(lens: Lens) -> Self {
        let Lens { projection, near, far, shift, aspect, pixel_aspect, focus, distortion } = lens;
        let (Projection::Perspective(fov)
        | Projection::Orthographic(fov)
        | Projection::Flattened { fov, .. }) = projection;
        let (fov_axis, fov) = match fov {
            Fov::Vertical(span) => (CW_FOV_VERTICAL, [span; 2]),
            Fov::Horizontal(span) => (CW_FOV_HORIZONTAL, [span; 2]),
            Fov::Diagonal(span) => (CW_FOV_DIAGONAL, [span; 2]),
            Fov::Shorter(span) => (CW_FOV_SHORTER, [span; 2]),
            Fov::Contain(width, height) => (CW_FOV_CONTAIN, [width, height]),
        };
        let (distortion, coefficients) = match distortion {
            None => (CW_DISTORTION_NONE, [0.0; 8]),
            Some(Distortion::RadialTangential { k, p }) => {
                (CW_DISTORTION_RADIAL_TANGENTIAL, [k[0], k[1], p[0], p[1], k[2], k[3], k[4], k[5]])
            }
            Some(Distortion::Fisheye { k }) => {
                (CW_DISTORTION_FISHEYE, [k[0], k[1], k[2], k[3], 0.0, 0.0, 0.0, 0.0])
            }
        };
        Self {
            flatness: lens.flatness(),
            fov_axis,
            fov,
            near_plane: near,
            far_plane: far.unwrap_or(f64::INFINITY),
            shift: shift.into(),
            aspect: aspect.unwrap_or(0.0),
            pixel_aspect,
            focus,
            distortion,
            coefficients,
        }
    }
}

pub(crate) fn fov(axis: CwFovAxis, [span, height]: [f64; 2]) -> Outcome<Fov> {
    Ok(match axis {
        CW_FOV_VERTICAL => Fov::Vertical(span),
        CW_FOV_HORIZONTAL => Fov::Horizontal(span),
        CW_FOV_DIAGONAL => Fov::Diagonal(span),
        CW_FOV_SHORTER => Fov::Shorter(span),
        CW_FOV_CONTAIN => Fov::Contain(span, height),
        _ => return Err(bad_value(format_args!("fov_axis ({axis}) must be a CW_FOV_ constant"))),
    })
}

impl CwLens {
    fn read(&self) -> Outcome<Lens> {
        let fov = fov(self.fov_axis, self.fov)?;
        let [k1, k2, k3, k4, ..] = self.coefficients;
        Ok(Lens {
            projection: match self.flatness {
                0.0 => Projection::Perspective(fov),
                1.0 => Projection::Orthographic(fov),
                amount => Projection::Flattened { fov, amount },
            },
            near: self.near_plane,
            far: (self.far_plane != f64::INFINITY).then_some(self.far_plane),
            shift: self.shift.into(),
            aspect: (self.aspect != 0.0).then_some(self.aspect),
            pixel_aspect: self.pixel_aspect,
            focus: self.focus,
            distortion: match self.distortion {
                CW_DISTORTION_NONE => None,
                CW_DISTORTION_RADIAL_TANGENTIAL => Distortion::from_opencv(&self.coefficients),
                CW_DISTORTION_FISHEYE => Some(Distortion::Fisheye { k: [k1, k2, k3, k4] }),
                other => {
                    let message = format!("distortion ({other}) must be a CW_DISTORTION_ constant");
                    return Err(bad_value(message));
                }
            },
        })
    }
}

impl From<Camera> for CwCamera {
    fn from(camera: Camera) -> Self {
        Self { pose: camera.pose.into(), lens: camera.lens.into() }
    }
}

impl CwCamera {
    pub(crate) fn read(&self) -> Outcome<Camera> {
        Ok(Camera::new(self.pose.into(), self.lens.read()?))
    }
}

/// The camera, unless no viewport could show it.
pub(crate) fn drawable(camera: Camera) -> Outcome<Camera> {
    // A view has no use for the focus, but rigs do.
    let focus = camera.lens.focus;
    if !(-1e18..=1e18).contains(&focus) {
        return Err(bad_value(format_args!("focus ({focus:?}) must be between -1e18 and 1e18")));
    }
    camera.check().map(|()| camera).map_err(bad_value)
}

impl CwViewport {
    pub(crate) fn read(self) -> Outcome<Viewport> {
        let pixels = |name: &str, value: i32| {
            u32::try_from(value).map_err(|_| {
                bad_value(format_args!("viewport {name} ({value}) must not be negative"))
            })
        };
        Ok(Viewport {
            x: pixels("x", self.x)?,
            y: pixels("y", self.y)?,
            width: pixels("width", self.width)?,
            height: pixels("height", self.height)?,
            scale_factor: if self.scale_factor == 0.0 { 1.0 } else { self.scale_factor },
        })
    }
}
