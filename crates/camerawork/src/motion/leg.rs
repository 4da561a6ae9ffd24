use glam::DVec3;

/// The piece of a path between two of its points: a cubic in a parameter from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Leg {
    /// The coefficients, from the constant up.
    terms: [DVec3; 4],
    /// The length up to the end of each of its equal spans of the parameter.
    lengths: [f64; SPANS],
}

const SPANS: usize = 8;
/// Gauss-Legendre's three nodes on 0 to 1, and their weights.
const NODES: [(f64, f64); 3] = [
    (0.112_701_665_379_258_3, 5.0 / 18.0),
    (0.5, 8.0 / 18.0),
    (0.887_298_334_620_741_7, 5.0 / 18.0),
];

impl Leg {
    /// The centripetal Catmull-Rom curve between the middle two points, which never loops or kinks.
    pub fn new([before, start, end, after]: [DVec3; 4]) -> Self {
        let chord = end - start;
        let time = chord.length().sqrt();
        let tangent = |other: DVec3| {
            let other_time = other.length().sqrt();
            let mean = (other * time / other_time + chord * other_time / time) * time
                / (time + other_time);
            if mean.is_finite() { mean } else { chord }
        };
        let (leaving, arriving) = (tangent(start - before), tangent(after - end));
        let terms = [
            start,
            leaving,
            3.0 * chord - 2.0 * leaving - arriving,
            leaving + arriving - 2.0 * chord,
        ];
        let mut leg = Self { terms, lengths: [0.0; SPANS] };
        for span in 0..SPANS {
            leg.lengths[span] = leg.length_within(span, (span + 1) as f64 / SPANS as f64);
        }
        leg
    }

    #[inline]
    pub fn point(&self, at: f64) -> DVec3 {
        self.terms[0] + self.offset(at)
    }

    #[inline]
    fn offset(&self, at: f64) -> DVec3 {
        let [_, b, c, d] = self.terms;
        (b + (c + d * at) * at) * at
    }

    #[inline]
    pub fn velocity(&self, at: f64) -> DVec3 {
        let [_, b, c, d] = self.terms;
        b + (2.0 * c + 3.0 * at * d) * at
    }

    pub fn length(&self) -> f64 {
        self.lengths[SPANS - 1]
    }

    fn length_before(&self, span: usize) -> f64 {
        span.checked_sub(1).map_or(0.0, |before| self.lengths[before])
    }

    #[inline]
    fn length_within(&self, span: usize, at: f64) -> f64 {
        let start = span as f64 / SPANS as f64;
        let speed = |(node, weight): (f64, f64)| {
            weight * self.velocity(start + (at - start) * node).length()
        };
        self.length_before(span) + (at - start) * NODES.into_iter().map(speed).sum::<f64>()
    }

    /// The share of its length that lies before a parameter.
    #[inline]
    pub fn share_at(&self, at: f64) -> f64 {
        let span = ((at * SPANS as f64) as usize).min(SPANS - 1);
        if self.length() > 0.0 { self.length_within(span, at) / self.length() } else { at }
    }

    /// The parameter that has a share of its length before it, by Newton's method.
    pub fn parameter_at(&self, share: f64) -> f64 {
        let length = share * self.length();
        let span = self.lengths.partition_point(|&end| end < length).min(SPANS - 1);
        let before = self.length_before(span);
        let [low, high] = [span, span + 1].map(|end| end as f64 / SPANS as f64);
        let mut at = low + (high - low) * (length - before) / (self.lengths[span] - before);
        for _ in 0..2 {
            let step = (length - self.length_within(span, at)) / self.velocity(at).length();
            at = if step.is_finite() { (at + step).clamp(low, high) } else { at };
        }
        if at.is_finite() { at } else { share }
    }

    /// Above zero where going on leads further from `point`, and below where it leads closer.
    #[inline]
    pub fn recession(&self, at: f64, point: DVec3) -> f64 {
        let at = at.clamp(INSET, 1.0 - INSET);
        (self.terms[0] - point + self.offset(at)).dot(self.velocity(at))
    }

    /// The parameter closest to `point`, between one that leads closer and one that leads further.
    pub fn closest_between(&self, [mut low, mut high]: [f64; 2], guess: f64, point: DVec3) -> f64 {
        let [start, _, c, d] = self.terms;
        let mut at = guess;
        for _ in 0..MAX_REFINEMENTS {
            let (away, velocity) = (start - point + self.offset(at), self.velocity(at));
            let recession = away.dot(velocity);
            if low < at && at < high {
                *(if recession < 0.0 { &mut low } else { &mut high }) = at;
            }
            let slope = velocity.length_squared() + away.dot(2.0 * c + 6.0 * at * d);
            let step = -recession / slope;
            if !(slope > 0.0 && (low..=high).contains(&(at + step))) {
                at = low.midpoint(high);
            } else if step.abs() < LAST_STEP {
                return at + step;
            } else {
                at += step;
            }
        }
        at
    }
}

/// Where a path doubles back it stands still at a leg's very end, so its way is read this far in.
const INSET: f64 = 1e-9;
/// Newton's method needs two or three; this many suffice even if every one is a halving.
const MAX_REFINEMENTS: usize = 32;
/// The error that is left after a step of Newton's method is about the square of the step.
const LAST_STEP: f64 = 1e-4;
