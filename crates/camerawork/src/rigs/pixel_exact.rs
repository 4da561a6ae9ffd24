use glam::{DVec2, DVec3, UVec2};

use super::{Frame, Rig, Teleport};
use crate::camera::{Camera, Fov, Lens, Projection, Viewport};
use crate::geometry::OrZero;

/// Makes a 2D camera show pixel art without shimmer, in a window of any size.
///
/// It widens the view until a pixel of the art covers a whole number of the screen's, and moves it
/// by under one screen pixel so that their edges meet. The camera then glides in steps of a screen
/// pixel, and all sprites step together. A perspective camera is left alone.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct PixelExact {
    /// How many pixels of the art make one world unit.
    pub pixels_per_unit: f64,
    /// A point of the world at which four pixels of the art meet.
    pub origin: DVec3,
}

/// A picture at the art's own resolution, to be scaled up into the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PixelCanvas {
    /// Draws into it. It lies on the art's grid, and sees a little more than the window shows.
    pub camera: Camera,
    /// Its size.
    pub viewport: Viewport,
    /// How many screen pixels wide each of its pixels is drawn.
    pub scale: u32,
    /// What snapping to the grid left over, in screen pixels, each below `scale`. Draw the canvas
    /// this far to the left of the picture's corner and above it, and the camera glides.
    pub remainder: UVec2,
}

/// A scale this close below a whole number is that number, lost to rounding.
const ROUNDING: f64 = 1e-6;

impl Default for PixelExact {
    fn default() -> Self {
        Self::new(16.0)
    }
}

impl PixelExact {
    /// For art with this many pixels to a world unit.
    pub const fn new(pixels_per_unit: f64) -> Self {
        Self { pixels_per_unit, origin: DVec3::ZERO }
    }

    /// The largest whole multiple of a resolution that fits in a window, centred on whole pixels.
    ///
    /// Give it to the frame, and every player sees just as much, with bars round it.
    pub fn letterbox(resolution: impl Into<UVec2>, window: Viewport) -> Viewport {
        let (resolution, room) =
            (resolution.into().max(UVec2::ONE), UVec2::new(window.width, window.height));
        let size = (resolution * (room / resolution).min_element().max(1)).min(room);
        let corner = UVec2::new(window.x, window.y).saturating_add((room - size) / 2);
        Viewport { x: corner.x, y: corner.y, width: size.x, height: size.y, ..window }
    }

    /// The nearest point on the art's grid. Draw sprites there to keep them in line with tiles.
    pub fn snapped(&self, point: impl Into<DVec3>) -> DVec3 {
        let point = point.into();
        let pixels = ((point - self.origin) * self.pixels_per_unit).round();
        Some(self.origin + pixels / self.pixels_per_unit)
            .filter(|p| p.is_finite())
            .unwrap_or(point.or_zero())
    }

    /// How to draw the same picture as this rig gives, through a canvas at the art's resolution.
    ///
    /// `None` for a camera that is not orthographic, or a viewport that is empty.
    pub fn canvas(&self, camera: Camera, viewport: Viewport) -> Option<PixelCanvas> {
        let (scale, size, corner) = self.measure(&camera, viewport)?;
        let on_grid = (corner / scale).floor();
        // One more than covers the picture, so that the size does not change as the camera moves.
        let pixels = (size / scale).ceil() + 1.0;
        let canvas = Viewport::new(pixels.x as u32, pixels.y as u32);
        let lens = Lens { aspect: None, ..camera.lens };
        Some(PixelCanvas {
            camera: self.showing(Camera { lens, ..camera }, canvas, on_grid, 1.0),
            viewport: canvas,
            scale: scale as u32,
            remainder: (corner - on_grid * scale).as_uvec2(),
        })
    }

    /// The scale, the picture's size in screen pixels, and how many of those its top-left corner
    /// is to the right of the origin and below it.
    fn measure(&self, camera: &Camera, viewport: Viewport) -> Option<(f64, DVec2, DVec2)> {
        let (lens, size) = (&camera.lens, camera.lens.picture(viewport).size());
        let fitting = size.y / (lens.size_at(lens.focus, viewport).y * self.pixels_per_unit);
        let scale = (fitting + ROUNDING).floor().max(1.0);
        let middle = self.on_screen(camera, viewport) * (scale * self.pixels_per_unit);
        // A fixed aspect can put the picture's corner inside a pixel.
        let inset = lens.picture(viewport).min.fract();
        // A hair off the tie, which an odd window and a camera at rest on the grid would land on.
        let corner = (middle - size / 2.0 - inset + (0.5 + ROUNDING)).floor() + inset;
        let is_sound = fitting > 0.0 && scale <= f64::from(u32::MAX) && corner.is_finite();
        (lens.flatness() == 1.0 && is_sound).then_some((scale, size, corner))
    }

    /// How far the middle of the picture is to the right of the origin and below it.
    fn on_screen(&self, camera: &Camera, viewport: Viewport) -> DVec2 {
        let local = camera.pose.axes().transpose() * (camera.subject(viewport) - self.origin);
        DVec2::new(local.x, -local.y)
    }

    /// The camera whose picture has this scale and this corner.
    fn showing(&self, mut camera: Camera, viewport: Viewport, corner: DVec2, scale: f64) -> Camera {
        let size = camera.lens.picture(viewport).size();
        let pixel = (scale * self.pixels_per_unit).recip();
        camera.lens.projection = Projection::Orthographic(Fov::Vertical(size.y * pixel));
        camera.lens.pixel_aspect = 1.0;
        let by = (corner + size / 2.0) * pixel - self.on_screen(&camera, viewport);
        Camera { pose: camera.pose.moved([by.x, -by.y, 0.0]), ..camera }
    }
}

impl Rig for PixelExact {
    fn apply(&mut self, camera: Camera, frame: &Frame) -> Camera {
        self.measure(&camera, frame.viewport()).map_or(camera, |(scale, _, corner)| {
            self.showing(camera, frame.viewport(), corner, scale)
        })
    }

    fn teleport(&mut self, teleport: Teleport) {
        self.origin += teleport.of_world();
    }
}
