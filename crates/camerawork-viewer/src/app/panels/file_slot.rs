//! Where a panel saves a rig.

use std::path::PathBuf;

use camerawork::{AnyRig, World};
use camerawork_files::{Error, RigFile};
use egui::{Button, Context, TextEdit, Ui};

const IN_BROWSER: bool = cfg!(target_arch = "wasm32");

/// A name as it is typed, and a save that asks before it replaces a file that was not read here.
///
/// In a browser, a save goes to the clipboard.
pub struct FileSlot {
    default_name: &'static str,
    pub name: String,
    /// The file as it was last read or written here.
    pub known: Option<RigFile>,
    must_confirm: bool,
}

impl FileSlot {
    pub fn new(default_name: &'static str) -> Self {
        Self { default_name, name: String::new(), known: None, must_confirm: false }
    }

    pub fn path(&self) -> PathBuf {
        Some(self.name.trim()).filter(|name| !name.is_empty()).unwrap_or(self.default_name).into()
    }

    /// A rig's file, with the comments of the one that is known.
    pub fn file_of(&self, rig: impl Into<AnyRig>, world: World) -> RigFile {
        let mut file = self.known.clone().unwrap_or_else(|| RigFile::new(AnyRig::default()));
        (file.rig, file.world) = (rig.into(), nearest_preset(world));
        file
    }

    /// Returns whether it is saved; if not, it has to be asked again.
    pub fn save(&mut self, file: &RigFile, context: &Context) -> Result<bool, Error> {
        let path = self.path();
        if IN_BROWSER {
            context.copy_text(file.to_toml().map_err(|cause| cause.in_file(&path))?);
            return Ok(true);
        }
        let is_known = self.known.is_some() && RigFile::load(&path).ok() == self.known;
        self.must_confirm = !self.must_confirm && path.exists() && !is_known;
        if !self.must_confirm {
            file.save(&path)?;
            self.known = Some(RigFile::load(&path)?);
        }
        Ok(!self.must_confirm)
    }

    /// Withdraws the question whether to replace a file.
    pub fn cancel(&mut self) {
        self.must_confirm = false;
    }

    /// That question, while it stands.
    pub fn question(&self) -> Option<String> {
        let path = self.must_confirm.then(|| self.path())?;
        Some(format!("{} holds something else. Save again to replace it.", path.display()))
    }

    /// Shows the name and a button, and returns whether that was pressed.
    pub fn row(&mut self, ui: &mut Ui, label: &str, can_save: bool) -> bool {
        if !IN_BROWSER {
            let name = TextEdit::singleline(&mut self.name).hint_text(self.default_name);
            self.must_confirm &= !ui.add(name.desired_width(120.0)).changed();
        }
        let label = if self.must_confirm { "Replace it" } else { label };
        let label = if IN_BROWSER { "Copy as TOML" } else { label };
        ui.add_enabled(can_save, Button::new(label)).clicked()
    }
}

/// A file can name only these, and a reconstruction's up may be any direction. The choice changes
/// how a pose is written, and not the pose.
fn nearest_preset(world: World) -> World {
    let presets = [World::Y_UP, World::Z_UP, World::Y_DOWN, World::Y_UP_LEFT, World::Z_UP_LEFT];
    let alike = presets.into_iter().filter(|preset| preset.handedness() == world.handedness());
    let agreement = |preset: &World| preset.up().dot(world.up());
    alike.max_by(|a, b| agreement(a).total_cmp(&agreement(b))).unwrap_or_default()
}
