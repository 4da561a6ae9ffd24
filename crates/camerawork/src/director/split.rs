use crate::camera::Viewport;
use crate::geometry::Rect;

/// How a screen is shared between players.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum SplitLayout {
    /// Cuts across the longer side first.
    #[default]
    Auto,
    /// Two players are left and right. Of three, the first has the whole left half.
    SideBySide,
    /// Two players are above and below. Of three, the first has the whole top half.
    Stacked,
}

impl SplitLayout {
    /// The most players that a screen is shared between.
    pub const MAX_PLAYERS: usize = 4;

    /// The part of the screen for each player, with no gap or overlap. Four are in reading order.
    ///
    /// `None` unless there are one to four players.
    pub fn viewports(
        self,
        screen: Viewport,
        players: usize,
    ) -> Option<impl Iterator<Item = Viewport>> {
        // Left, top, right and bottom, in halves of the screen, when stacked.
        let parts: &[[u8; 4]] = match players {
            1 => &[[0, 0, 2, 2]],
            2 => &[[0, 0, 2, 1], [0, 1, 2, 2]],
            3 => &[[0, 0, 2, 1], [0, 1, 1, 2], [1, 1, 2, 2]],
            Self::MAX_PLAYERS => &[[0, 0, 1, 1], [1, 0, 2, 1], [0, 1, 1, 2], [1, 1, 2, 2]],
            _ => return None,
        };
        let is_side_by_side = match self {
            _ if players == Self::MAX_PLAYERS => false,
            Self::Auto => screen.width >= screen.height,
            layout => layout == Self::SideBySide,
        };
        Some(parts.iter().map(move |part| {
            let [left, top, right, bottom] = part.map(|halves| f64::from(halves) / 2.0);
            screen.part(match is_side_by_side {
                true => Rect::new([top, left], [bottom, right]),
                false => Rect::new([left, top], [right, bottom]),
            })
        }))
    }
}
