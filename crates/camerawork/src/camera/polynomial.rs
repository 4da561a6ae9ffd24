use std::ops::{Mul, Sub};

/// Enough for the slope of the rational model, which has degree 13.
const TERMS: usize = 14;

/// A polynomial of low degree, for finding where a distortion model turns round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Polynomial([f64; TERMS]);

impl Polynomial {
    /// From its coefficients, the constant first.
    pub fn new(terms: &[f64]) -> Self {
        Self(std::array::from_fn(|power| terms.get(power).copied().unwrap_or(0.0)))
    }

    /// `1 + terms[0] x² + terms[1] x⁴ ...`
    pub fn even(terms: &[f64]) -> Self {
        let mut polynomial = Self::new(&[1.0]);
        for (slot, &term) in polynomial.0.iter_mut().step_by(2).skip(1).zip(terms) {
            *slot = term;
        }
        polynomial
    }

    pub fn derivative(self) -> Self {
        Self(std::array::from_fn(|power| {
            self.0.get(power + 1).map_or(0.0, |term| term * (power + 1) as f64)
        }))
    }

    /// The last place before it first changes sign between zero and `end`, or else `end`.
    pub fn first_root(self, end: f64) -> f64 {
        self.roots(end)[0]
    }

    /// Where it changes sign between zero and `end`, in order, and then `end` to fill the array.
    ///
    /// Between two roots of the derivative there is at most one, so none is ever stepped over.
    fn roots(self, end: f64) -> [f64; TERMS] {
        let mut roots = [end; TERMS];
        let degree = self.0.iter().rposition(|&term| term != 0.0).unwrap_or(0);
        if degree == 0 {
            return roots;
        }
        let is_positive =
            |x: f64| self.0[..=degree].iter().rev().fold(0.0, |sum, term| sum * x + term) > 0.0;
        let (mut start, mut count) = (0.0, 0);
        for turn in self.derivative().roots(end) {
            let starts_positive = is_positive(start);
            if is_positive(turn) != starts_positive {
                // Numbers that are not negative sort as their bits do, so this takes 64 steps at most.
                let (mut low, mut high) = (start.to_bits(), turn.to_bits());
                while low + 1 < high {
                    let middle = low.midpoint(high);
                    let is_before = is_positive(f64::from_bits(middle)) == starts_positive;
                    (low, high) = if is_before { (middle, high) } else { (low, middle) };
                }
                roots[count] = f64::from_bits(low);
                count += 1;
            }
            if turn == end {
                break;
            }
            start = turn;
        }
        roots
    }
}

impl Mul for Polynomial {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self(std::array::from_fn(|power| (0..=power).map(|i| self.0[i] * other.0[power - i]).sum()))
    }
}

impl Sub for Polynomial {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|power| self.0[power] - other.0[power]))
    }
}
