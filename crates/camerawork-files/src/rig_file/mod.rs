//! Rigs as TOML files.

mod reader;
mod tape;
mod text;
mod value;
mod writer;

use std::path::Path;

use camerawork::settings::{Form, Settings, Value};
use camerawork::{AnyRig, World};
use toml_edit::Document;

use crate::error::invalid;
use crate::limits::within_limit;
use crate::text::{decode, read_text};
use crate::{Cause, Error, Existing, write_atomically};

/// A rig or a whole director, as a TOML file that a designer can read.
///
/// A file holds settings, not running state: for that, serialise the rig.
///
/// ```
/// # use camerawork_files::RigFile;
/// let text = "version = 1\n[[rig]]\ntype = 'follow'\nhalf_life = 0.2 # lazier than usual\n";
/// let mut file = RigFile::parse(text)?;
/// if let camerawork::AnyRig::Follow(follow) = &mut file.rig {
///     follow.half_life = [0.3; 3].into();
/// }
/// assert!(file.to_toml()?.ends_with("half_life = 0.3 # lazier than usual\n"));
/// # Ok::<(), camerawork_files::Cause>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct RigFile {
    /// The rig, ready to run.
    pub rig: AnyRig,
    /// The world in which the file's poses are given as yaw, pitch and roll: one of the presets.
    pub world: World,
    /// What it was read from, for the comments and the layout. Its lines end in LF.
    source: String,
    line_end: &'static str,
}

/// The version of the format that is written.
const VERSION: i64 = 1;
/// Room for a rail of 30,000 cameras. Parsed TOML can take 150 times the memory of its text.
const MOST_BYTES: u64 = 4 << 20;

const WORLDS: [(&str, World); 5] = [
    ("y_up", World::Y_UP),
    ("z_up", World::Z_UP),
    ("y_up_left", World::Y_UP_LEFT),
    ("z_up_left", World::Z_UP_LEFT),
    ("y_down", World::Y_DOWN),
];

impl RigFile {
    /// A new file for a rig, in the default world.
    pub fn new(rig: impl Into<AnyRig>) -> Self {
        Self { rig: rig.into(), world: World::Y_UP, source: String::new(), line_end: "\n" }
    }

    /// Reads the text or the bytes of a file. An error gives the line, and what would do.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, Cause> {
        within_limit("the file's size in bytes", text.as_ref().len() as u64, MOST_BYTES)?;
        let (source, line_end) = text::with_plain_line_ends(&decode(text.as_ref())?);
        within_limit("the number of tables", text::dotted_tables(&source), MOST_TABLES as u64)?;
        let document = Document::parse(source.as_str())
            .map_err(|error| text::syntax_error(&source, &error))?;
        if let Some(version) = document.get("version").and_then(|item| item.as_integer())
            && version > VERSION
        {
            return Err(Cause::Unsupported(format!(
                "it has version {version}, and this camerawork reads up to {VERSION}"
            )));
        }
        let mut file = Self::new(AnyRig::default());
        reader::read(&document, &source, &mut |form| file.fill(form))?;
        Ok(Self { source, line_end, ..file })
    }

    /// Reads a file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let bytes = read_text(path.as_ref(), MOST_BYTES);
        bytes.and_then(Self::parse).map_err(|cause| cause.in_file(path))
    }

    /// The text that it was read from, with only the settings that have changed rewritten.
    ///
    /// Defaults are left out. Angles are kept to ten decimals, and those of a pose are brought
    /// into their usual range. A rig that could not be read back, such as one with a setting out of
    /// range or with a part of your own, is an error.
    pub fn to_toml(&self) -> Result<String, Cause> {
        let world = self.world.wrapping(camerawork::Wrap::NONE);
        if !WORLDS.iter().any(|&(_, preset)| preset == world) {
            return Err(invalid!("`world` must be one of the presets, such as `World::Z_UP`"));
        }
        let mut copy = Self { world, ..Self::new(self.rig.clone()) };
        let tape = tape::record(&mut |form| copy.fill(form))?;
        let mut document =
            self.source.parse().map_err(|error| text::syntax_error(&self.source, &error))?;
        let mut fresh = Self::new(AnyRig::default());
        writer::write(&mut document, &tape, &mut |form| fresh.fill(form))?;
        let written = text::with_comments_of(&self.source, document.to_string());
        let written = written.replace('\n', self.line_end);
        within_limit("the file's size in bytes", written.len() as u64, MOST_BYTES)?;
        Ok(written)
    }

    /// Writes [`RigFile::to_toml`] to a file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let text = self.to_toml().map_err(|cause| cause.in_file(&path))?;
        write_atomically(path, Existing::Replace, |file| file.write_all(text.as_bytes()))
    }

    fn fill(&mut self, form: &mut dyn FileForm) {
        form.insist();
        form.value("version", Value::Integer(&mut { VERSION }, 1..=VERSION));
        (form as &mut dyn Form).choice("world", &mut self.world, &WORLDS);
        form.set_world(self.world);
        self.rig.fill(form);
    }
}

/// What the top of a file needs of a form, beyond what a rig does.
trait FileForm: Form {
    /// The next setting has to be in the file.
    fn insist(&mut self);

    fn set_world(&mut self, world: World);
}

/// The most tables that may lie inside one another: enough for directors 14 deep.
const MOST_DEPTH: usize = 32;
/// The most tables in a file.
const MOST_TABLES: usize = 200_000;
