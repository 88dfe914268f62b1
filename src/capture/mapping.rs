//! From a GPU address to a physical one: the GGTT and the PPGTT's page tables.

use super::pages::{Epoch, PAGE_MASK, Pages, Physical, Pool};
use super::trace_file::Source;

const PRESENT: u64 = 1;
const FRAME: u64 = 0xffff_ffff_f000;
const GGTT_LOCAL: u64 = 1 << 1;
const GGTT_BYTES_PER_TILE: u64 = 0x100_0000;
const DIRECTORY_2M: u64 = 1 << 7;
const DIRECTORY_64K: u64 = 1 << 6;
const DIRECTORY_64K_GEN12: u64 = 1 << 11;
const LEAF_LOCAL: u64 = 1 << 11;

/// How one address space reaches memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mapping {
    /// Addresses index the pool itself.
    Flat(Pool),
    Ggtt {
        tile: u8,
    },
    /// Four or five levels of tables, all in the root's pool.
    Tables {
        root: Physical,
        levels: u32,
        /// Whether the top two levels are one long table. No hardware has that, but compute-runtime writes it.
        has_long_root: bool,
    },
    /// 32-bit addressing: address bits 31:30 pick a page directory.
    Directories {
        pool: Pool,
        directories: [u64; 4],
    },
}

/// Memory at one moment, for reading table entries.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub pages: &'a Pages,
    pub file: Source<'a>,
    pub epoch: Epoch,
}

impl Moment<'_> {
    pub fn translate(self, mapping: Mapping, address: u64) -> Option<Physical> {
        match mapping {
            Mapping::Flat(pool) => Some(pool.at(address)),
            Mapping::Ggtt { tile } => {
                let entry = self.entry(
                    Pool::GgttEntries.at(u64::from(tile) * GGTT_BYTES_PER_TILE),
                    address >> 12,
                )?;
                Some(leaf(entry, GGTT_LOCAL, address, PAGE_MASK))
            }
            Mapping::Tables {
                root,
                levels,
                has_long_root,
            } => {
                let root_level = levels - 1 - u32::from(has_long_root);
                let mut table = root;
                for level in (2..=root_level).rev() {
                    let is_long = has_long_root && level == root_level;
                    let index_mask = if is_long { 0x3_ffff } else { 0x1ff };
                    let entry = self.entry(table, address >> (12 + 9 * level) & index_mask)?;
                    table = root.pool.at(entry & FRAME);
                }
                self.through_directory(table, address)
            }
            Mapping::Directories { pool, directories } => self.through_directory(
                pool.at(*directories.get((address >> 30) as usize)?),
                address,
            ),
        }
    }

    fn through_directory(self, directory: Physical, address: u64) -> Option<Physical> {
        let entry = self.entry(directory, address >> 21 & 0x1ff)?;
        let (index, in_page) = if entry & DIRECTORY_2M != 0 {
            return Some(leaf(entry, LEAF_LOCAL, address, 0x1f_ffff));
        } else if entry & DIRECTORY_64K != 0 {
            (address >> 16 & 0x1f, 0xffff)
        } else if entry & DIRECTORY_64K_GEN12 != 0 {
            (address >> 12 & 0x1f0, 0xffff)
        } else {
            (address >> 12 & 0x1ff, PAGE_MASK)
        };
        Some(leaf(
            self.entry(directory.pool.at(entry & FRAME), index)?,
            LEAF_LOCAL,
            address,
            in_page,
        ))
    }

    fn entry(self, table: Physical, index: u64) -> Option<u64> {
        let entry = u64::from_le_bytes(self.pages.read(
            self.file,
            table.plus(index * 8),
            self.epoch,
        )?);
        (entry & PRESENT != 0).then_some(entry)
    }
}

fn leaf(entry: u64, local: u64, address: u64, in_page: u64) -> Physical {
    let pool = if entry & local != 0 {
        Pool::Local
    } else {
        Pool::System
    };
    pool.at((entry & FRAME) + (address & in_page))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_root_is_indexed_by_address_bits_56_to_39() {
        let entries = [
            (0x20_0000 + 0x201ff * 8, 0x1001),
            (0x1000, 0x2001),
            (0x2000, 0x3001),
            (0x3000, 0x9001),
        ];
        let (mut pages, mut file) = (Pages::default(), Vec::new());
        for (address, entry) in entries {
            pages.write(
                Pool::System.at(address),
                file.len()..file.len() + 8,
                Epoch(0),
            );
            file.extend(u64::to_le_bytes(entry));
        }
        let moment = Moment {
            pages: &pages,
            file: Source::Slice(&file),
            epoch: Epoch(0),
        };
        let tables = Mapping::Tables {
            root: Pool::System.at(0x20_0000),
            levels: 5,
            has_long_root: true,
        };
        assert_eq!(
            moment.translate(tables, 0x100_ff80_0000_0010),
            Some(Pool::System.at(0x9010))
        );
        assert_eq!(moment.translate(tables, 0xff80_0000_0010), None);
    }
}
