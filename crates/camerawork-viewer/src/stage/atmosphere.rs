//! The light, sky and haze around a scene.

use bytemuck::{Pod, Zeroable};
use camerawork::World;
use camerawork::glam::{Vec3, vec3};

/// Light, sky and haze, in linear RGB. Laid out as `Atmosphere` in `light.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Atmosphere {
    /// The direction of the zenith.
    pub up: Vec3,
    /// The density of the haze: a thing `1 / haze` away keeps about a third of its own colour.
    pub haze: f32,
    /// The direction towards the sun.
    pub sun_direction: Vec3,
    /// How strongly the sun shows in the sky and tints the haze, from 0 to 1.
    pub sun_glow: f32,
    /// The light on a surface that faces the sun.
    pub sunlight: Vec3,
    /// How much of the sky is cloud, from 0 to 1.
    pub clouds: f32,
    /// The light from above, on a surface in shadow.
    pub skylight: Vec3,
    /// How much the side opposite the sun is lit, as a part of the sunlight.
    pub backlight: f32,
    /// The light from below.
    pub groundlight: Vec3,
    /// Multiplies all light.
    pub exposure: f32,
    /// The colour of the sky straight up.
    pub zenith: Vec3,
    /// How fast the horizon's colour gives way to the zenith's, going up.
    pub gradient: f32,
    /// The colour of the sky at the horizon and below it, and of the haze.
    pub horizon: Vec3,
    /// How much of the sky a surface mirrors when it is seen edge on, from 0 to 1.
    pub sheen: f32,
}

impl Atmosphere {
    /// The default light, turned to suit a world's axes.
    pub fn studio(world: &World) -> Self {
        let default = Self::default();
        let sun = default.sun_direction.as_dvec3();
        let sun = world.right() * sun.x + world.up() * sun.y - world.forward() * sun.z;
        Self { up: world.up().as_vec3(), sun_direction: sun.as_vec3(), ..default }
    }

    /// Even, neutral light against one colour.
    pub fn plain(background: Vec3) -> Self {
        Self { zenith: background, horizon: background, ..Self::default() }
    }
}

impl Default for Atmosphere {
    /// A studio, in which any model can be read from any side.
    fn default() -> Self {
        Self {
            up: Vec3::Y,
            haze: 0.0,
            sun_direction: vec3(0.35, 0.75, 0.56).normalize(),
            sun_glow: 0.0,
            sunlight: vec3(0.72, 0.68, 0.62),
            clouds: 0.0,
            skylight: vec3(0.4, 0.43, 0.48),
            backlight: 0.25,
            groundlight: vec3(0.2, 0.19, 0.18),
            exposure: 1.0,
            zenith: vec3(0.1, 0.14, 0.21),
            gradient: 2.0,
            horizon: vec3(0.045, 0.052, 0.066),
            sheen: 0.0,
        }
    }
}
