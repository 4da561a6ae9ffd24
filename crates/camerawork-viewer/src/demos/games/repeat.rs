//! Drawing a thing wherever it is seen, in a world or a layer that wraps.

use camerawork::glam::{DAffine3, DVec2, DVec3};
use camerawork::{DAabb, View, Wrap};
use camerawork_files::Instance;

use crate::stage::Scenery;

/// More than a game's own camera ever sees, and a bound on what one that flies off can ask for.
const MOST_COPIES: usize = 256;

/// Adds a mesh to the scene once for each copy of it that is in view.
pub fn draw(scenery: &mut Scenery, view: &View, wrap: &Wrap, mesh: usize, at: DAffine3) {
    let bounds = DAabb::from(scenery.scene().meshes[mesh].bounds).transformed(&at);
    for offset in view.copies(wrap, bounds).take(MOST_COPIES) {
        let world_from_mesh = DAffine3::from_translation(offset) * at;
        scenery.push(Instance { mesh, world_from_mesh, name: None });
    }
}

/// A place in a flat game, on a layer this far towards the camera.
pub fn place(at: impl Into<DVec2>, layer: f64) -> DAffine3 {
    DAffine3::from_translation(DVec3::from((at.into(), layer)))
}
