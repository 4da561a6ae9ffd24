use glam::DVec3;

use crate::geometry::Ray;

/// The walls of a level, as a camera needs to know them. A closure that casts is one too.
pub trait Obstacles {
    /// What a sphere meets first as it moves along a ray. Leave the targets themselves out.
    fn cast(&self, sphere: SphereCast) -> Contact;
}

impl<F: Fn(SphereCast) -> Contact> Obstacles for F {
    fn cast(&self, sphere: SphereCast) -> Contact {
        self(sphere)
    }
}

/// A sphere that moves in a straight line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SphereCast {
    /// Where its centre starts, and which way it goes.
    pub ray: Ray,
    /// Its size; zero makes this a ray cast.
    pub radius: f64,
    /// How far it goes; zero only asks whether it starts inside something.
    pub length: f64,
}

/// What a [`SphereCast`] met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Contact {
    /// Nothing, all the way.
    Clear,
    /// Something, after its centre had gone this far.
    Hit(f64),
    /// It overlapped something from the start. Holds the shortest move that frees it, or zero if
    /// the physics engine does not say.
    Inside(DVec3),
}
