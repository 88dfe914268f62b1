//! From a GPU address to a physical one: the GGTT and the PPGTT's page tables.

use super::pages::{Epoch, PAGE_MASK, Pages, Physical, Pool};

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
    pub file: &'a [u8],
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
            Mapping::Tables { root, levels } => {
                let mut table = root;
                for level in (2..levels).rev() {
                    table = root
                        .pool
                        .at(self.entry(table, address >> (12 + 9 * level) & 0x1ff)? & FRAME);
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
