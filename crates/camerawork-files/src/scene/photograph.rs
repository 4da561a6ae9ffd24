//! Finding the photograph that a camera took.

use std::path::{Path, PathBuf};

use super::{Image, Scene, SceneCamera};
use crate::source::Blob;
use crate::{Cause, Error, Limits, picture};

/// Where photographs are kept, from the folder of the file that names them. A COLMAP model does not
/// say, and is mostly in `sparse` or `sparse/0` beside `images`.
const FOLDERS: [&str; 5] = ["", "images", "../images", "../../images", "../../../images"];
/// The original NeRF files leave the ending out.
const ENDINGS: [&str; 5] = [".png", ".jpg", ".jpeg", ".PNG", ".JPG"];

impl Scene {
    /// Looks for the photograph that a camera took, beside the file that the scene was loaded from
    /// and in the `images` folders of a COLMAP project.
    pub fn find_photograph(&self, camera: &SceneCamera) -> Option<PathBuf> {
        let folder = self.extras.folder.as_ref()?;
        let reference = camera.image.as_ref()?;
        FOLDERS.iter().find_map(|images| find_in(&folder.join(images), reference))
    }
}

impl Image {
    /// Reads a PNG, JPEG or WebP file, such as [`Scene::find_photograph`] finds.
    pub fn load(path: impl AsRef<Path>, limits: &Limits) -> Result<Self, Error> {
        let read = || -> Result<Self, Cause> {
            let bytes = Blob::open(path.as_ref(), limits)?.into_bytes()?;
            picture::checked_size(&bytes, limits)?;
            picture::decode(&bytes)
        };
        read().map_err(|cause| cause.in_file(path))
    }
}

/// The file that a reference names from one folder.
pub(crate) fn find_in(folder: &Path, reference: &str) -> Option<PathBuf> {
    let reference = reference.replace('\\', "/");
    // Only asking after such a path makes Windows sign in to the machine that it names.
    if reference.starts_with("//") || reference.starts_with("/??/") {
        return None;
    }
    with_endings(&reference).map(|name| folder.join(name)).find(|path| path.is_file())
}

/// A reference as it is, and then with each ending that it may have left out.
pub(crate) fn with_endings(reference: &str) -> impl Iterator<Item = String> {
    std::iter::once("").chain(ENDINGS).map(move |ending| format!("{reference}{ending}"))
}
