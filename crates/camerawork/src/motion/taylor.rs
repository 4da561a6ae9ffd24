/// The terms `(-1)^n / (2n + first)!`, in powers of `x²`: of `cos(x)` for 0, and of `sin(x) / x` for 1.
pub(crate) const fn taylor_terms<const COUNT: usize>(first: usize) -> [f64; COUNT] {
    let (mut terms, mut n) = ([1.0; COUNT], 1);
    while n < COUNT {
        terms[n] = -terms[n - 1] / ((2 * n + first - 1) * (2 * n + first)) as f64;
        n += 1;
    }
    terms
}
