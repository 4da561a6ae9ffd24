//! Finding when in a frame the place for a view jumps, so that the frame rate does not show.

use glam::DVec2;

/// Finds the moment to a few microseconds.
const BISECTIONS: usize = 14;

/// A share of the frame, and the place for the view then.
pub(super) type Moment = (f64, DVec2);

/// The moments just before and just after the largest jump of `place`, which ends the frame at `end`.
///
/// `None` unless it moves by `least` more than `travel`, which is how far the wanted place does.
pub(super) fn find_jump(
    place: impl Fn(f64) -> DVec2,
    end: DVec2,
    travel: f64,
    least: f64,
) -> Option<[Moment; 2]> {
    let jump = |early: Moment, late: Moment| early.1.distance(late.1) - travel * (late.0 - early.0);
    let (mut early, mut late) = ((0.0, place(0.0)), (1.0, end));
    (jump(early, late) > least).then(|| {
        for _ in 0..BISECTIONS {
            let share = f64::midpoint(early.0, late.0);
            let middle = (share, place(share));
            *(if jump(early, middle) > jump(middle, late) { &mut late } else { &mut early }) =
                middle;
        }
        [early, late]
    })
}
