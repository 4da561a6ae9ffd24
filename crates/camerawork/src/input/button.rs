macro_rules! buttons {
    ($($name:ident)*) => {
        /// A key, a mouse button or a gamepad button.
        ///
        /// Keys are physical positions, under their W3C `code` names: `KeyW` is where a US keyboard
        /// has W, which on an AZERTY keyboard is Z. Gamepad buttons are named by position too.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[allow(missing_docs, reason = "each is what its name says")]
        #[non_exhaustive]
        pub enum Button { $($name),* }

        impl Button {
            /// Every button.
            pub const ALL: &[Self] = &[$(Self::$name),*];

            /// Its name, as in the source and in rig files.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$name => stringify!($name)),* }
            }
        }
    };
}

buttons! {
    MouseLeft MouseRight MouseMiddle MouseBack MouseForward
    KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM
    KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    ArrowLeft ArrowRight ArrowUp ArrowDown
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight
    Space Enter Tab Escape Backspace CapsLock Insert Delete Home End PageUp PageDown
    Minus Equal BracketLeft BracketRight Backslash Semicolon Quote Backquote Comma Period Slash
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
    PadSouth PadEast PadWest PadNorth PadLeftBumper PadRightBumper PadLeftStick PadRightStick
    PadUp PadDown PadLeft PadRight PadStart PadSelect
}

const _: () = assert!(Button::ALL.len() <= u128::BITS as usize);

impl Button {
    /// The button with this name, in any letter case. winit, Bevy and browsers use the same names.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|button| button.name().eq_ignore_ascii_case(name))
    }

    /// Whether it is on the keyboard.
    pub(super) fn is_key(self) -> bool {
        (Self::KeyA..Self::PadSouth).contains(&self)
    }
}

/// A set of buttons: those that are held, or those that are bound to one action.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize), serde(from = "Vec<Button>"))]
pub struct Buttons(u128);

impl Buttons {
    /// No buttons; as a binding, an action that is turned off.
    pub const NONE: Self = Self(0);

    /// The set of these buttons.
    pub const fn of(buttons: &[Button]) -> Self {
        match buttons {
            [] => Self::NONE,
            [first, rest @ ..] => Self(1 << *first as u32 | Self::of(rest).0),
        }
    }

    /// Whether the button is one of them.
    #[inline]
    pub fn contains(self, button: Button) -> bool {
        self.intersects(button.into())
    }

    /// Whether the two sets share a button.
    #[inline]
    pub(super) const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Adds a button to the set, or takes it out.
    pub fn set(&mut self, button: Button, is_in: bool) {
        self.0 = self.0 & !Self::from(button).0 | u128::from(is_in) << button as u32;
    }

    /// The buttons in the set.
    pub fn iter(self) -> impl Iterator<Item = Button> {
        Button::ALL.iter().copied().filter(move |&button| self.contains(button))
    }
}

impl From<Button> for Buttons {
    #[inline]
    fn from(button: Button) -> Self {
        Self(1 << button as u32)
    }
}

impl From<Vec<Button>> for Buttons {
    fn from(buttons: Vec<Button>) -> Self {
        Self(buttons.into_iter().fold(0, |bits, button| bits | Self::from(button).0))
    }
}

impl std::fmt::Debug for Buttons {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_set().entries(self.iter()).finish()
    }
}

/// Stored as a list of names, which keep their meaning when buttons are added.
#[cfg(feature = "serde")]
impl serde::Serialize for Buttons {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().collect::<Vec<_>>())
    }
}
