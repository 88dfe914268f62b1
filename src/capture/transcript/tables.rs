//! Where the decoder read the binding tables and indices that it prints with no address.

use super::command::Command;
use crate::device::Generation;

/// Bits 31:16 of a header.
const BASE_ADDRESSES: u32 = 0x6101;
const TABLE_POOL: u32 = 0x7919;
const TABLES_OF_ALL_STAGES: u32 = 0x7801;
const TABLE_OF_ONE_STAGE: std::ops::RangeInclusive<u32> = 0x7826..=0x782a;
const WALKER_WITH_DESCRIPTOR: u32 = 0x7208;
const INDEX_BUFFER: u32 = 0x780a;
/// Bits 31:23 of a header.
const LOAD_REGISTERS: u32 = 0x22;

const BASE_IS_MODIFIED: u64 = 1;
const POOL_IS_ENABLED: u64 = 1 << 11;
const BASE_MASK: u64 = !0xfff;
/// The register, and its bit, that make a table's offset count eightfold on Gen11 and Gen12.
const MODE_REGISTER: u32 = 0x7008;
const WIDE_TABLES: u32 = 1 << 10;
const TABLE_OFFSET_MASK: u32 = 0x1f_ffe0;
/// The decoder shows no more indices than this.
const SHOWN_INDICES: usize = 10;
/// A surface state's size, which is also its alignment.
const SURFACE_BYTES: u64 = 64;
/// From Gen12 on, it ends in two reserved dwords.
pub(super) const SURFACE_TAIL: [u8; 8] = [0; 8];

/// What one context's commands have said about its binding tables.
#[derive(Default)]
pub(super) struct Bases {
    surfaces: u64,
    pool: Option<u64>,
    has_wide_tables: bool,
}

impl Bases {
    pub fn track(&mut self, command: &Command, generation: Generation) {
        let address = |narrow: usize, wide: usize| match generation {
            generation if generation < Generation::GEN8 => command.dword(narrow).map(u64::from),
            _ => command.qword(wide),
        };
        if command.header >> 16 == BASE_ADDRESSES
            && let Some(base) = address(2, 4).filter(|base| base & BASE_IS_MODIFIED != 0)
        {
            self.surfaces = base & BASE_MASK;
        } else if command.header >> 16 == TABLE_POOL {
            let is_on =
                |base: &u64| base & POOL_IS_ENABLED != 0 || generation >= Generation::GEN12_5;
            self.pool = address(1, 1).filter(is_on).map(|base| base & BASE_MASK);
        } else if command.header >> 23 == LOAD_REGISTERS && generation < Generation::GEN12_5 {
            for pair in command.dwords[1..].chunks(2) {
                // The upper half says which bits of the lower one count.
                if let [Some(MODE_REGISTER), Some(value)] = *pair
                    && value >> 16 & WIDE_TABLES != 0
                    && generation >= Generation::GEN11
                {
                    self.has_wide_tables = value & WIDE_TABLES != 0;
                }
            }
        }
    }

    pub fn table_address(&self, offset: u32) -> u64 {
        let shift = if self.has_wide_tables { 3 } else { 0 };
        let offset = u64::from(offset & TABLE_OFFSET_MASK) << shift;
        self.pool.unwrap_or(self.surfaces).wrapping_add(offset)
    }
}

/// Where a surface state's reserved dwords lie, if they follow the dword at `address`.
pub(super) fn surface_tail(address: u64, generation: Generation) -> Option<u64> {
    let next = address + 4;
    let is_tail = (next + SURFACE_TAIL.len() as u64).is_multiple_of(SURFACE_BYTES);
    (is_tail && generation >= Generation::GEN12).then_some(next)
}

/// Which dword of an interface descriptor holds the offset of its binding table.
pub(super) fn table_in_descriptor(generation: Generation) -> u32 {
    if generation < Generation::GEN8 { 3 } else { 4 }
}

/// The offset of the table that is printed below `command`, after so many `headings` of tables.
pub(super) fn table_offset(
    command: &Command,
    headings: usize,
    generation: Generation,
) -> Option<u32> {
    match command.header >> 16 {
        TABLES_OF_ALL_STAGES if headings > 0 => command.dword(headings),
        opcode if TABLE_OF_ONE_STAGE.contains(&opcode) => command.dword(1),
        WALKER_WITH_DESCRIPTOR => {
            let descriptor = if generation < Generation::XE2 { 18 } else { 19 };
            command.dword(descriptor + table_in_descriptor(generation) as usize)
        }
        _ => None,
    }
}

/// The address and bytes of `numbers`, if they are as many as the decoder shows of `command`'s index buffer.
pub(super) fn indices(
    command: &Command,
    numbers: &[u32],
    generation: Generation,
) -> Option<(u64, Vec<u8>)> {
    if command.header >> 16 != INDEX_BUFFER || generation < Generation::GEN8 {
        return None;
    }
    let bytes_each = *[1, 2, 4].get(command.dword(1)? as usize >> 8 & 3)?;
    let count = (command.dword(4)? as usize).div_ceil(bytes_each);
    let bytes = numbers
        .iter()
        .flat_map(|index| index.to_le_bytes().into_iter().take(bytes_each));
    (numbers.len() == count.min(SHOWN_INDICES)).then_some((command.qword(2)?, bytes.collect()))
}
