//! Finding when in a frame the place for a view jumps, so that the frame rate does not show.

use glam::DVec2;

use super::outline::Outline;
use super::wish::Wish;
use crate::motion::steps_for_time;

/// Finds the moment within a step to a microsecond.
const BISECTIONS: usize = 12;
/// Sliding along a wall or into a passage, the place goes up to this many times as fast as the wish.
const FASTEST_SLIDE: f64 = 1.5;
/// A jump of less than this share of the view's size is none.
const LEAST: f64 = 1e-4;

/// A share of the frame, and the place for the view then.
pub(super) type Moment = (f64, DVec2);

/// The moments just before and just after the largest jump, in a frame that takes the place for the
/// view between `places` and what is wanted between `wishes`.
pub(super) fn find_jump(
    outline: &Outline,
    [from, to]: [Wish; 2],
    places: [DVec2; 2],
    dt: f64,
) -> Option<[Moment; 2]> {
    let (travel, least) = (to.middle - from.middle, outline.scale() * LEAST);
    // The part of a move that neither standing still nor going along with the wish accounts for.
    let unexplained = |[early, late]: [Moment; 2]| {
        let motion = late.1 - early.1;
        motion.abs().min((motion - travel * (late.0 - early.0)).abs()).length()
    };
    if unexplained([(0.0, places[0]), (1.0, places[1])]) <= least {
        return None;
    }
    let jump = |span: [Moment; 2]| {
        unexplained(span) - FASTEST_SLIDE * travel.length() * (span[1].0 - span[0].0)
    };
    let at = |share: f64| (share, from.lerp(to, share).place(outline).0);

    // A long frame's slide could hide a jump that a short one's would not.
    let steps = steps_for_time(dt);
    let mut early = (0.0, places[0]);
    let spans = (1..=steps).map(|step| {
        let late =
            if step == steps { (1.0, places[1]) } else { at(f64::from(step) / f64::from(steps)) };
        [std::mem::replace(&mut early, late), late]
    });
    let largest =
        spans.max_by(|a, b| jump(*a).total_cmp(&jump(*b))).filter(|&span| jump(span) > least)?;
    Some((0..BISECTIONS).fold(largest, |[early, late], _| {
        let middle = at(early.0.midpoint(late.0));
        if jump([early, middle]) > jump([middle, late]) { [early, middle] } else { [middle, late] }
    }))
}
