use glam::DVec2;

use super::Button;

/// What a drag is made with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Pointer {
    /// The mouse, with this button: the first that was pressed.
    Mouse(Button),
    /// One finger.
    Finger,
    /// Two fingers, which can also pinch and twist.
    TwoFingers,
}

/// A drag with the mouse or with fingers, in physical pixels; for two fingers, their midpoint.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Drag {
    /// What it is made with.
    pub pointer: Pointer,
    /// Where it began.
    pub start: DVec2,
    /// Where it was when this frame began.
    pub previous: DVec2,
    /// Where it is now.
    pub position: DVec2,
    /// The distance between two fingers, over what it was when this frame began.
    pub spread: f64,
    /// How far two fingers turned in this frame, in radians, clockwise on screen.
    pub twist: f64,
    /// It began in this frame.
    pub began: bool,
    /// It was let go in this frame, and is gone in the next.
    pub ended: bool,
}

impl Drag {
    pub(super) fn begin(pointer: Pointer, at: DVec2) -> Self {
        Self {
            pointer,
            start: at,
            previous: at,
            position: at,
            spread: 1.0,
            twist: 0.0,
            began: true,
            ended: false,
        }
    }

    /// How far it moved in this frame, right and down.
    #[inline]
    pub fn motion(&self) -> DVec2 {
        self.position - self.previous
    }

    pub(super) fn into_next_frame(self) -> Option<Self> {
        (!self.ended).then_some(Self {
            previous: self.position,
            spread: 1.0,
            twist: 0.0,
            began: false,
            ..self
        })
    }
}

/// A finger on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Touch {
    /// The platform's number for it.
    pub id: u64,
    /// Where it is, in physical pixels.
    pub position: DVec2,
}
