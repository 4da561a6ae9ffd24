use std::collections::HashMap;

/// From the ids in a file to places in a list.
///
/// Ids are mostly small and close together, and those are looked up in a table; any others, in a
/// hash map. So the memory used never depends on how large an id is.
pub(super) struct Ids {
    table: Vec<u32>,
    table_limit: u64,
    others: HashMap<u64, u32>,
}

const ABSENT: u32 = u32::MAX;

impl Ids {
    /// With a table that grows to no more than this many bytes.
    pub fn new(table_bytes: u64) -> Self {
        let table_limit = table_bytes / size_of::<u32>() as u64;
        Self { table: Vec::new(), table_limit, others: HashMap::new() }
    }

    #[inline]
    pub fn get(&self, id: u64) -> Option<u32> {
        if id < self.table_limit {
            self.table.get(id as usize).copied().filter(|&index| index != ABSENT)
        } else {
            self.others.get(&id).copied()
        }
    }

    /// Whether the id is new.
    #[inline]
    pub fn insert(&mut self, id: u64, index: u32) -> bool {
        if id >= self.table_limit {
            return self.others.insert(id, index).is_none();
        }
        if id as usize >= self.table.len() {
            self.table.resize(id as usize + 1, ABSENT);
        }
        std::mem::replace(&mut self.table[id as usize], index) == ABSENT
    }
}
