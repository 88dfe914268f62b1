//! A PPGTT, written as it grows. This uses nothing of the crate, so that integration tests can include it.

use std::collections::HashMap;

use super::records::{self, PAGE, SYSTEM};

pub const PRESENT: u64 = 1;
const ENTRIES: u64 = 512;

pub struct PageTables {
    pub root: u64,
    levels: u32,
    /// Each table's physical address, by its level and the address bits above it.
    tables: HashMap<(u32, u64), u64>,
}

impl PageTables {
    pub fn new(root: u64) -> Self {
        Self::with_levels(root, 4)
    }

    pub fn with_levels(root: u64, levels: u32) -> Self {
        Self {
            root,
            levels,
            tables: HashMap::new(),
        }
    }

    /// Sets the entries of the pages from `address` on. `new_page` gives a physical page for a table.
    pub fn set(
        &mut self,
        out: &mut Vec<u8>,
        address: u64,
        mut entries: &[u64],
        new_page: &mut impl FnMut() -> u64,
    ) {
        let mut page = address / PAGE;
        while !entries.is_empty() {
            let index = page % ENTRIES;
            let (run, rest) = entries.split_at(entries.len().min((ENTRIES - index) as usize));
            let table = self.table(out, 1, page, new_page);
            let bytes: Vec<u8> = run.iter().flat_map(|entry| entry.to_le_bytes()).collect();
            records::memory_write(out, SYSTEM, table + index * 8, &bytes);
            (page, entries) = (page + run.len() as u64, rest);
        }
    }

    /// The table at `level` that leads to the page with this number.
    pub fn table(
        &mut self,
        out: &mut Vec<u8>,
        level: u32,
        page: u64,
        new_page: &mut impl FnMut() -> u64,
    ) -> u64 {
        let upper_bits = page / ENTRIES.pow(level);
        if level == self.levels {
            return self.root;
        }
        if let Some(table) = self.tables.get(&(level, upper_bits)) {
            return *table;
        }
        let parent = self.table(out, level + 1, page, new_page);
        let table = new_page();
        records::memory_write(
            out,
            SYSTEM,
            parent + upper_bits % ENTRIES * 8,
            &(table | PRESENT).to_le_bytes(),
        );
        self.tables.insert((level, upper_bits), table);
        table
    }
}
