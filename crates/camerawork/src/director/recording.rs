use crate::camera::{Camera, Viewport};
use crate::geometry::World;
use crate::input::Input;
use crate::motion::Target;
use crate::rigs::{Comfort, Frame, Obstacles, Rig, Teleport};

/// The frames that a rig was given, which take a copy of it through the same cameras bit for bit.
///
/// It holds neither the level nor what a game does to a rig between frames, such as changing a
/// priority: do that again between the steps of [`Recording::frames`].
///
/// ```
/// # use camerawork::*;
/// let mut rig = Follow::behind(4.0);
/// let (mut snapshot, mut recording) = (rig.clone(), Recording::default());
///
/// let targets = [Target::at([1.0, 0.0, 0.0])];
/// let frame = Frame::new(1.0 / 60.0, Viewport::new(800, 600)).with_targets(&targets);
/// recording.push(&frame);
/// let camera = rig.update(&frame);
///
/// assert_eq!(recording.replay(&mut snapshot, None).last(), Some(camera));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Recording {
    version: Version,
    frames: Vec<RecordedFrame>,
    /// Those that the next frame will begin with.
    teleports: Vec<Teleport>,
}

/// One frame of a [`Recording`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RecordedFrame {
    teleports: Vec<Teleport>,
    dt: f64,
    viewport: Viewport,
    world: World,
    comfort: Comfort,
    input: Input,
    targets: Vec<Target>,
}

impl Recording {
    /// The version of the stored form. A recording of any other is refused when it is read.
    pub const VERSION: u32 = 1;

    /// Adds a frame.
    pub fn push(&mut self, frame: &Frame) {
        self.frames.push(RecordedFrame {
            teleports: std::mem::take(&mut self.teleports),
            dt: frame.dt(),
            viewport: frame.viewport(),
            world: *frame.world(),
            comfort: *frame.comfort(),
            input: *frame.input(),
            targets: frame.targets().iter().map(Target::or_missing).collect(),
        });
    }

    /// Adds a teleport, ahead of the next frame.
    pub fn teleport(&mut self, teleport: Teleport) {
        let (Teleport::World(offset) | Teleport::Target(_, offset)) = teleport;
        if offset.is_finite() {
            self.teleports.push(teleport);
        }
    }

    /// The frames, in order.
    pub fn frames(&self) -> &[RecordedFrame] {
        &self.frames
    }

    /// Runs a rig through every frame, among the same obstacles as before if there were any.
    pub fn replay<'a>(
        &'a self,
        rig: &'a mut (impl Rig + ?Sized),
        obstacles: Option<&'a dyn Obstacles>,
    ) -> impl Iterator<Item = Camera> {
        self.frames.iter().map(move |frame| frame.replay(rig, obstacles))
    }
}

impl RecordedFrame {
    /// The frame as the rig saw it, but for the obstacles.
    pub fn frame(&self) -> Frame<'_> {
        Frame::new(self.dt, self.viewport)
            .with_world(self.world)
            .with_comfort(self.comfort)
            .with_input(&self.input)
            .with_targets(&self.targets)
    }

    /// Tells a rig of the teleports before this frame, and updates it.
    pub fn replay(
        &self,
        rig: &mut (impl Rig + ?Sized),
        obstacles: Option<&dyn Obstacles>,
    ) -> Camera {
        self.teleports.iter().for_each(|&teleport| rig.teleport(teleport));
        let frame = self.frame();
        rig.update(&obstacles.map_or(frame, |obstacles| frame.with_obstacles(obstacles)))
    }
}

/// Is stored as [`Recording::VERSION`], and can be read from nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "u32", into = "u32")
)]
struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        Recording::VERSION
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        let known = Recording::VERSION;
        (version == known).then_some(Self).ok_or_else(|| {
            format!(
                "the recording has version {version}, and this camerawork reads version {known}"
            )
        })
    }
}
