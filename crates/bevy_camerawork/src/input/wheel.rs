//! Wheel clicks that arrive twice on X11.

/// Knows the second copy of a wheel click from its coming in the same frame as the first.
///
/// On X11 a wheel with no smooth scrolling is a pair of buttons, and winit reports a notch for the
/// release as well as for the press. Bevy drops the raw event that `camerawork::WheelEcho` tells
/// them apart by. But such a wheel only ever reports whole notches in pairs, so a notch on its own,
/// or a part of one, shows that this is another kind.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WheelPairs {
    awaited: Option<f64>,
    has_paired: bool,
    /// How many more frames of nothing but pairs it takes to believe in echoes.
    doubt: u8,
}

/// A smooth wheel that is spun fast gives an even count in half of its frames, and seldom in this
/// many on end.
const FULL_DOUBT: u8 = 6;

impl WheelPairs {
    pub fn is_echo(&mut self, lines: f64) -> bool {
        // A wheel that turns sideways.
        if lines == 0.0 {
            return false;
        }
        match self.awaited.take() {
            None if lines.abs() == 1.0 => self.awaited = Some(lines),
            Some(first) if first == lines => {
                self.has_paired = true;
                return self.doubt == 0;
            }
            _ => self.doubt = FULL_DOUBT,
        }
        false
    }

    pub fn end_frame(&mut self) {
        let has_paired = std::mem::take(&mut self.has_paired);
        match self.awaited {
            // In a stream of clicks, a frame may end between a press and its release.
            Some(_) if has_paired && self.doubt == 0 => {}
            Some(_) => (self.awaited, self.doubt) = (None, FULL_DOUBT),
            None => self.doubt = self.doubt.saturating_sub(has_paired.into()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn counted(frames: &[&[f64]]) -> Vec<f64> {
        let mut wheel = WheelPairs::default();
        let count = |events: &&[f64]| {
            let notches = events.iter().filter(|&&lines| !wheel.is_echo(lines)).sum();
            wheel.end_frame();
            notches
        };
        frames.iter().map(count).collect()
    }

    #[test]
    fn a_wheel_that_reports_presses_and_releases_counts_once() {
        let frames: [&[f64]; 4] = [&[1.0; 2], &[], &[0.0; 2], &[-1.0; 6]];
        assert_eq!(counted(&frames), [1.0, 0.0, 0.0, -3.0]);
        assert_eq!(counted(&[&[1.0; 5], &[1.0; 5], &[1.0; 4]]), [3.0, 2.0, 2.0]);
    }

    #[test]
    fn a_smooth_wheel_loses_nothing_when_it_speeds_up() {
        assert_eq!(counted(&[&[1.0], &[], &[1.0; 2], &[1.0; 4]]), [1.0, 0.0, 2.0, 4.0]);
        assert_eq!(counted(&[&[0.25; 2], &[1.0; 2]]), [0.5, 2.0]);
    }

    #[test]
    fn a_lone_pair_that_is_split_between_frames_is_forgotten() {
        let mut frames: Vec<&[f64]> = vec![&[1.0]; 2];
        frames.extend([&[1.0; 2][..]; 7]);
        assert_eq!(counted(&frames).last(), Some(&1.0));
    }
}
