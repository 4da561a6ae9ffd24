use glam::{DVec2, DVec3, FloatExt};

use super::error::require;
use super::{View, ViewError};
use crate::camera::{Camera, Fov, Lens, Pose, Viewport};
use crate::geometry::{DAabb, World};

/// Texels kept free on each side of a map, so that a filter never reads past its edge.
const BORDER: f64 = 2.0;
/// Radii are rounded up to this many sizes in each doubling, so that a lens that changes a little
/// does not move every texel. It costs at most 2.2% of the resolution.
const SIZES_PER_OCTAVE: f64 = 32.0;
/// Room before and behind what a light sees, as a share of its map's width.
const DEPTH_MARGIN: f64 = 0.01;

/// How to split a view among the shadow maps of a sun: near things get a map of their own.
///
/// Each map is fitted to the smallest sphere round its slice of the view, and moves in whole texels,
/// so the edges of shadows stand still however the camera moves and turns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cascades {
    /// The width and height of each shadow map, in texels.
    pub resolution: u32,
    /// Splits are placed as if the view began no nearer than this. The first map still covers it all.
    pub near: f64,
    /// How far ahead shadows end, unless the lens ends sooner.
    pub far: f64,
    /// From 0, slices of equal depth, to 1, each so many times as far as the last.
    pub logarithmic: f64,
}

impl Default for Cascades {
    /// Maps of 2048 texels, out to 100 units.
    fn default() -> Self {
        Self { resolution: 2048, near: 0.5, far: 100.0, logarithmic: 0.8 }
    }
}

/// One shadow map, and the slice of the main view that it serves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cascade {
    /// The light's view, with the main view's clip convention and handedness. Cull casters with it.
    pub view: View,
    /// The distance ahead of the main view at which the slice begins.
    pub start: f64,
    /// The distance at which it ends, and the next begins.
    pub end: f64,
}

impl Cascade {
    /// The width of a texel in world units, to which a shadow's bias should be proportional.
    pub fn texel_size(&self) -> f64 {
        self.view.pixel_size(0.0)
    }
}

impl Cascades {
    /// `N` cascades, nearest first, for light that travels along `direction`.
    ///
    /// `scene` holds all that casts or takes shadows. Each light reaches back to its edge, so what
    /// is out of view still casts into it, and no map is made wider than the scene.
    ///
    /// # Errors
    ///
    /// Names a setting, or a part of `direction` or `scene`, that cannot be used.
    pub fn fit<const N: usize>(
        &self,
        view: &View,
        direction: impl Into<DVec3>,
        scene: impl Into<DAabb>,
    ) -> Result<[Cascade; N], ViewError> {
        let (direction, scene, lens) = (direction.into(), scene.into(), &view.camera.lens);
        let (length, size) = (direction.length(), (scene.max - scene.min).length());
        let (texels, share) = (f64::from(self.resolution), self.logarithmic);
        require("the light direction's length", length, length.is_normal(), "above zero")?;
        require("the scene's size", size, size.is_finite(), "finite")?;
        require("shadow resolution", texels, texels >= 16.0, "at least 16")?;
        require("logarithmic", share, (0.0..=1.0).contains(&share), "from 0 to 1")?;
        let far = lens.far.map_or(self.far, |far| self.far.clamp(f64::MIN, far));
        let has_depth = far.is_finite() && far > lens.near;
        require("the shadows' far", self.far, has_depth, "finite, and beyond the lens's near")?;

        // Without perspective, far things need as many texels as near ones.
        let share = share * (1.0 - lens.flatness());
        let near =
            if self.near < far && share > 0.0 { lens.near.max(self.near) } else { lens.near };
        let split = |index: usize| {
            let along = index as f64 / N as f64;
            let even = near.lerp(far, along);
            match index {
                0 => lens.near,
                _ if index == N => far,
                _ if share > 0.0 => even.lerp(near * (far / near).powf(along), share),
                _ => even,
            }
        };
        let world = World::new(DVec3::Y, DVec3::ZERO, view.camera.pose.handedness);
        let light = Pose::looking_along(DVec3::ZERO, direction, world);
        let mut cascades = [Cascade { view: *view, start: 0.0, end: 0.0 }; N];
        for (index, cascade) in cascades.iter_mut().enumerate() {
            let (start, end) = (split(index), split(index + 1));
            let camera =
                self.light_camera(light, view.sphere_round(start, end), scene, view.origin);
            let mut map =
                camera.view(Viewport::new(self.resolution, self.resolution), view.clip)?;
            map.origin = view.origin;
            *cascade = Cascade { view: map, start, end };
        }
        Ok(cascades)
    }

    fn light_camera(
        &self,
        light: Pose,
        slice: (DVec3, f64),
        scene: DAabb,
        origin: DVec3,
    ) -> Camera {
        let light_from_world = light.axes().transpose();
        let (mut center, mut radius) = (light_from_world * slice.0, slice.1);
        let scene_center = light_from_world * scene.center();
        let scene_reach = light_from_world.abs() * scene.half_size();
        let near = scene_center.z - scene_reach.z;
        let far = (scene_center.z + scene_reach.z).min(center.z + radius).max(near);
        let scene_radius = scene_reach.truncate().max_element();
        if 0.0 < scene_radius && scene_radius < radius {
            (center, radius) = (scene_center, scene_radius);
        }

        let radius = ((radius.log2() * SIZES_PER_OCTAVE).ceil() / SIZES_PER_OCTAVE).exp2();
        // Snapping moves the map by up to half a texel either way.
        let texel = 2.0 * radius / (f64::from(self.resolution) - 2.0 * BORDER - 1.0);
        // The grid belongs to the world, not to an origin that may follow the camera.
        let off_grid = (light_from_world * origin + center).truncate() / texel;
        let snapped = center.truncate() + (off_grid.round() - off_grid) * texel;
        let width = texel * f64::from(self.resolution);
        let margin = DEPTH_MARGIN * width;
        Camera::new(
            light.moved(snapped.extend(near - margin)),
            Lens::orthographic(Fov::Vertical(width), 0.0..far - near + 2.0 * margin),
        )
    }
}

impl View {
    /// The centre and radius of a sphere round a slice: the smallest there is, unless it is shifted.
    ///
    /// The radius is worked out before the pose comes in, so not even rounding makes it vary.
    fn sphere_round(&self, start: f64, end: f64) -> (DVec3, f64) {
        let middle = |distance| self.optics.unproject(DVec2::ZERO, distance);
        let spread = |distance| self.optics.half_size(distance).length_squared();
        // The point between the two faces' middles that is equally far from the corners of both.
        let length = middle(start).distance_squared(middle(end));
        let along = (0.5 + 0.5 * (spread(end) - spread(start)) / length).min(1.0);
        let center = middle(start).lerp(middle(end), along);
        let corners = [start, end]
            .map(|at| super::frustum::CORNERS.map(|place| self.optics.unproject(place, at)));
        let radius =
            corners.as_flattened().iter().map(|corner| corner.distance(center)).fold(0.0, f64::max);
        (self.camera.pose.position + self.axes * center, radius)
    }
}
