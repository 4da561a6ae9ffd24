use super::Form;

/// Any number of groups of settings, such as the parts of a chain or the shots of a director.
pub trait List {
    /// How many there are.
    fn count(&self) -> usize;

    /// The most that there may be.
    fn limit(&self) -> usize;

    /// Adds one with default settings at the end.
    fn push(&mut self);

    /// Takes one out.
    fn remove(&mut self, index: usize);

    /// Hands the settings of one to `form`.
    fn fill(&mut self, index: usize, form: &mut dyn Form);
}

/// The most parts in a chain, and the most shots, rules or steps in a director.
pub(super) const MOST_ITEMS: usize = 4096;

/// A vector as a [`List`].
pub(super) struct Items<'a, T> {
    pub items: &'a mut Vec<T>,
    pub fresh: T,
    pub limit: usize,
    pub fill: &'a dyn Fn(&mut T, &mut dyn Form),
}

impl<T: Clone> List for Items<'_, T> {
    fn count(&self) -> usize {
        self.items.len()
    }

    fn limit(&self) -> usize {
        self.limit
    }

    fn push(&mut self) {
        self.items.push(self.fresh.clone());
    }

    fn remove(&mut self, index: usize) {
        if index < self.items.len() {
            self.items.remove(index);
        }
    }

    fn fill(&mut self, index: usize, form: &mut dyn Form) {
        if let Some(item) = self.items.get_mut(index) {
            (self.fill)(item, form);
        }
    }
}
