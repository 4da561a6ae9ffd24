//! Between a lens and Bevy's `Projection`.

use bevy_camera::{
    CameraProjection, OrthographicProjection, PerspectiveProjection, Projection, ScalingMode,
    SubCameraView,
};
use bevy_ecs::change_detection::Mut;
use bevy_math::{Mat4, Vec2, Vec3A};
use camerawork::glam::{self, DVec2};
use camerawork::{Camera, Clip, Fov, Lens, Pose, View, ViewError, Viewport};

use crate::{ToBevy, ToCamerawork};

/// The convention that Bevy draws with.
pub(crate) const CLIP: Clip = Clip::WGPU.reversed();

/// Bevy culls against a far plane, which has to be finite.
const NO_FAR_PLANE: f64 = 1e9;

/// Keeps the user's projection while the entity has one that was made from a rig's lens.
#[derive(Clone, Debug, Default)]
pub(crate) struct LensLink {
    replaced: Option<Box<Replaced>>,
    has_read: bool,
}

#[derive(Clone, Debug)]
struct Replaced {
    given: Projection,
    written: Projection,
    /// What `written` was made from; `None` when it has to be made again.
    lens: Option<Lens>,
    has_warned: bool,
}

impl LensLink {
    /// Brings `start` up to date with the user's projection, which `current` may be a new one of.
    pub fn read(
        &mut self,
        mut current: Mut<Projection>,
        viewport: Viewport,
        is_resized: bool,
        start: &mut Lens,
    ) {
        let is_first = !std::mem::replace(&mut self.has_read, true);
        if is_first && is_same(&current, &Projection::default()) {
            *current = default_lens();
        }
        self.replaced.take_if(|replaced| !is_same(&replaced.written, &current));
        let given = match &mut self.replaced {
            Some(_) if !is_resized => return,
            Some(replaced) => {
                replaced.lens = None;
                &replaced.given
            }
            None => &*current,
        };
        let can_be_drawn = |lens: &Lens| Camera::new(Pose::default(), *lens).check().is_ok();
        *start = lens_of(given, viewport).filter(can_be_drawn).unwrap_or(*start);
    }

    #[inline]
    pub fn write(
        &mut self,
        lens: &Lens,
        start: &Lens,
        viewport: Viewport,
        mut to: Mut<Projection>,
    ) {
        if draws_alike(lens, start) {
            if let Some(replaced) = self.replaced.take() {
                *to = replaced.given;
            }
        } else if !self.lens().is_some_and(|written| draws_alike(lens, written)) {
            self.replace(lens, viewport, &mut to);
        }
    }

    #[inline]
    fn lens(&self) -> Option<&Lens> {
        self.replaced.as_ref()?.lens.as_ref()
    }

    fn replace(&mut self, lens: &Lens, viewport: Viewport, to: &mut Projection) {
        let replaced = self.replaced.get_or_insert_with(|| {
            let (given, written) = (to.clone(), to.clone());
            Box::new(Replaced { given, written, lens: None, has_warned: false })
        });
        replaced.lens = Some(*lens);
        match ExactLens::new(*lens, viewport) {
            Ok(exact) => {
                exact.write(to);
                exact.write(&mut replaced.written);
                replaced.has_warned = false;
            }
            Err(error) if !viewport.is_empty() && !replaced.has_warned => {
                tracing::warn!("a rig's lens cannot be drawn, so the last one stays: {error}");
                replaced.has_warned = true;
            }
            Err(_) => {}
        }
    }
}

/// Rigs change the focus all the time, and it shows only on the way to orthographic.
#[inline]
fn draws_alike(a: &Lens, b: &Lens) -> bool {
    let heeds_focus = matches!(a.projection, camerawork::Projection::Flattened { .. });
    *a == Lens { focus: if heeds_focus { b.focus } else { a.focus }, ..*b }
}

/// Compares settings, and leaves out what Bevy works out from the viewport.
fn is_same(a: &Projection, b: &Projection) -> bool {
    match (a, b) {
        (Projection::Perspective(a), Projection::Perspective(b)) => {
            (a.fov, a.near, a.far, a.near_clip_plane) == (b.fov, b.near, b.far, b.near_clip_plane)
        }
        (Projection::Orthographic(a), Projection::Orthographic(b)) => {
            let settings = |ortho: &OrthographicProjection| {
                let mut probe = ortho.clone();
                probe.update(3.0, 2.0);
                (probe.area, probe.near, probe.far)
            };
            settings(a) == settings(b)
        }
        (Projection::Custom(a), Projection::Custom(b)) => {
            a.get::<ExactLens>().is_some() && b.get::<ExactLens>().is_some()
        }
        _ => false,
    }
}

/// `Lens::default()`, as near as `f32` can say it.
fn default_lens() -> Projection {
    let lens = Lens::default();
    let fov = lens.angles(Viewport::new(1, 1)).y as f32;
    let (near, far) = (lens.near as f32, NO_FAR_PLANE as f32);
    PerspectiveProjection { fov, near, far, ..Default::default() }.into()
}

/// `None` for a custom projection that no lens is like, or a viewport that Bevy would panic at.
fn lens_of(projection: &Projection, viewport: Viewport) -> Option<Lens> {
    // Unrounded, so that a rig gives the same numbers as it does outside Bevy.
    if is_same(projection, &default_lens()) {
        return Some(Lens::default());
    }
    let size = (viewport.rect().size().max(DVec2::ONE) / viewport.scale_factor).as_vec2();
    if !(size.is_finite() && size.min_element() > 0.0) {
        return None;
    }
    let mut sized = projection.clone();
    sized.update(size.x, size.y);
    match sized {
        Projection::Perspective(PerspectiveProjection { fov, near, far, .. }) => {
            Some(Lens::perspective(Fov::Vertical(fov.into()), f64::from(near)..f64::from(far)))
        }
        Projection::Orthographic(OrthographicProjection { near, far, area, .. }) => {
            let size = area.size().to_camerawork();
            let lens = Lens::orthographic(Fov::Vertical(size.y), f64::from(near)..f64::from(far));
            let stretch = size.x / size.y / viewport.aspect();
            // Less than this is the rounding of `f32`.
            let pixel_aspect = if (stretch - 1.0).abs() > 1e-6 { stretch } else { 1.0 };
            Some(Lens { pixel_aspect, ..lens.with_shift(area.center().to_camerawork() / size) })
        }
        custom @ Projection::Custom(_) => {
            let matrix = glam::Mat4::from_cols_array(&custom.get_clip_from_view().to_cols_array());
            Some(Camera::from_matrices(glam::Mat4::IDENTITY, matrix, viewport, CLIP).ok()?.lens)
        }
    }
}

/// Any lens as a projection, for those that Bevy's own two cannot be.
#[derive(Clone, Copy, Debug)]
struct ExactLens {
    view: View,
    far: f32,
}

impl ExactLens {
    fn new(lens: Lens, viewport: Viewport) -> Result<Self, ViewError> {
        let far = lens.far.unwrap_or(NO_FAR_PLANE) as f32;
        // Bevy's shaders take the depth of a perspective lens to have no far plane.
        let lens =
            Lens { far: lens.far.filter(|_| lens.flatness() > 0.0), distortion: None, ..lens };
        Ok(Self { view: Camera::new(Pose::default(), lens).view(viewport, CLIP)?, far })
    }

    /// Uses Bevy's own projections where they can say it, since other plugins know only those.
    fn write(self, to: &mut Projection) {
        let (lens, viewport) = (&self.view.camera().lens, self.view.viewport());
        let near = lens.near as f32;
        // Planes that are close together may round to the same `f32`.
        let far = self.far.max(near.next_up());
        let has_square_pixels = lens.pixel_aspect == 1.0;
        if has_square_pixels && lens.flatness() == 0.0 && lens.shift == DVec2::ZERO {
            let fov = lens.angles(viewport).y as f32;
            let size = self.view.picture().size();
            let aspect_ratio = (size.x / size.y) as f32;
            *to =
                PerspectiveProjection { fov, aspect_ratio, near, far, ..Default::default() }.into();
        } else if has_square_pixels && lens.flatness() == 1.0 {
            let size = lens.size_at(0.0, viewport).to_bevy();
            let mut ortho = OrthographicProjection {
                near,
                far,
                viewport_origin: (0.5 - lens.shift).to_bevy(),
                scaling_mode: ScalingMode::FixedVertical { viewport_height: size.y },
                ..OrthographicProjection::default_3d()
            };
            ortho.update(size.x, size.y);
            *to = ortho.into();
        } else if let Projection::Custom(custom) = to
            && let Some(exact) = custom.get_mut::<Self>()
        {
            *exact = self;
        } else {
            *to = Projection::custom(self);
        }
    }
}

impl CameraProjection for ExactLens {
    fn get_clip_from_view(&self) -> Mat4 {
        Mat4::from_cols_array(&self.view.clip_from_view().to_cols_array())
    }

    fn get_clip_from_view_for_sub(&self, part: &SubCameraView) -> Mat4 {
        let (full, size) = (part.full_size.as_vec2(), part.size.as_vec2());
        let mut whole = *self;
        whole.update(full.x, full.y);
        let middle = ((part.offset + size / 2.0) / full * 2.0 - 1.0) * Vec2::new(1.0, -1.0);
        Mat4::from_scale((full / size).extend(1.0))
            * Mat4::from_translation(-middle.extend(0.0))
            * whole.get_clip_from_view()
    }

    fn update(&mut self, width: f32, height: f32) {
        // Only the shape matters, and a logical size need not be whole.
        const SUBPIXELS: f32 = 1024.0;
        let viewport = Viewport::new((width * SUBPIXELS) as u32, (height * SUBPIXELS) as u32);
        self.view = self.view.camera().view(viewport, CLIP).unwrap_or(self.view);
    }

    fn far(&self) -> f32 {
        self.far
    }

    fn get_frustum_corners(&self, z_near: f32, z_far: f32) -> [Vec3A; 8] {
        let ends = [z_near, z_far].map(|z| self.view.corners_at((-z).into()));
        // Bevy starts from the bottom right, which is our second.
        std::array::from_fn(|index| ends[index / 4][(index + 1) % 4].to_bevy().into())
    }
}
