use std::cell::{Cell, RefCell};

/// More than anyone reads; a generated file can have the same fault a million times.
const MOST: usize = 100;

/// Collects the faults that do not stop a load.
#[derive(Default)]
pub(crate) struct Warnings {
    kept: RefCell<Vec<String>>,
    dropped: Cell<usize>,
}

impl Warnings {
    pub fn add(&self, warning: String) {
        let mut kept = self.kept.borrow_mut();
        if kept.len() == MOST {
            self.dropped.set(self.dropped.get() + 1);
        } else if !kept.contains(&warning) {
            kept.push(warning);
        }
    }

    pub fn into_list(self) -> Vec<String> {
        let mut list = self.kept.into_inner();
        if self.dropped.get() > 0 {
            list.push(format!("and {} more warnings", self.dropped.get()));
        }
        list
    }
}
