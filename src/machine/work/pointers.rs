//! Where a kernel may store when its code does not tell: through any pointer or bindless handle in its constants.

use std::ops::Range;

use super::stages::StageWork;
use super::view::Work;
use crate::capture::{PAGE_MASK, PAGE_SIZE, Space};
use crate::hw::surface::{Surface, SurfaceKind};
use crate::machine::memory::Memory;

/// Of each buffer of constants or descriptors, this much is searched.
const SEARCHED_BYTES: u64 = 4096;
/// Constants may only point to the real arguments, so this much behind each pointer is searched too.
const SEARCHED_BEHIND_POINTER: u64 = 256;
const MAX_POINTERS: usize = 256;
/// Small numbers are counts and flags, even where a heap starts at address 0.
const LOWEST_POINTER: u64 = 1 << 16;
const MAX_BUFFER_PAGES: u64 = 1 << 20;
/// Page tables may lie among a buffer's pages: this many at its start, and one more for each 512 pages.
const TABLE_PAGES: u64 = 4;
const SURFACE_STATE_BYTES: u32 = 64;
/// How many surface states from the start of a descriptor set are taken to belong to it.
const SET_SLOTS: u32 = 64;

impl Work<'_, '_> {
    /// For each address among `stage`'s constants and descriptors, the memory from there to the end of its buffer.
    pub(super) fn held_pointers(&mut self, stage: &StageWork) -> Vec<Range<u64>> {
        let mut pointers = Vec::new();
        let constants = self.pushed_bytes(stage);
        self.memory.add_pointers(&constants, &mut pointers);
        for index in 0..pointers.len() {
            let behind = self.memory.read(
                Space::Ppgtt,
                pointers[index],
                SEARCHED_BEHIND_POINTER as usize,
            );
            self.memory.add_pointers(&behind, &mut pointers);
        }
        let entries = stage
            .kernel
            .iter()
            .flat_map(|kernel| kernel.accesses().read_entries.iter());
        for entry in entries {
            let surface = stage
                .table
                .and_then(|table| self.memory.table_surface(table, entry, self.state.pipeline));
            if let Some(buffer) = surface.filter(Surface::is_buffer) {
                let bytes = self.memory.read(
                    Space::Ppgtt,
                    buffer.address,
                    buffer.buffer_bytes().min(SEARCHED_BYTES) as usize,
                );
                self.memory.add_pointers(&bytes, &mut pointers);
            }
        }
        pointers
            .into_iter()
            .map(|start| start..self.memory.end_of_buffer(start))
            .collect()
    }

    /// The surfaces of the descriptor sets whose offsets are among `stage`'s constants.
    pub(super) fn held_surfaces(&mut self, stage: &StageWork) -> Vec<Surface> {
        let constants = self.pushed_bytes(stage);
        let dwords = constants.as_chunks().0.iter();
        let mut sets: Vec<u32> = dwords
            .map(|bytes| u32::from_le_bytes(*bytes) & !(SURFACE_STATE_BYTES - 1))
            .collect();
        sets.sort_unstable();
        sets.dedup();
        let mut surfaces = Vec::new();
        for set in sets {
            let slots = (0..SET_SLOTS).map_while(|slot| {
                let offset = set.checked_add(slot * SURFACE_STATE_BYTES)?;
                self.memory.bindless_surface(offset, self.state.pipeline)
            });
            surfaces.extend(
                slots.filter(|surface| surface.kind != SurfaceKind::Null && surface.address != 0),
            );
        }
        surfaces
    }

    fn pushed_bytes(&mut self, stage: &StageWork) -> Vec<u8> {
        let mut bytes = self.inline_data(stage.stage).to_vec();
        for buffer in self.constants(stage) {
            let length = (buffer.end - buffer.start).min(SEARCHED_BYTES);
            bytes.extend_from_slice(
                &self
                    .memory
                    .read(Space::Ppgtt, buffer.start, length as usize),
            );
            bytes.resize(bytes.len().next_multiple_of(4), 0);
        }
        bytes
    }
}

impl Memory<'_> {
    /// Adds each qword of `bytes` that is a mapped address.
    fn add_pointers(&mut self, bytes: &[u8], pointers: &mut Vec<u64>) {
        for qword in bytes
            .windows(8)
            .step_by(4)
            .filter_map(|bytes| bytes.first_chunk())
        {
            let number = u64::from_le_bytes(*qword);
            let (address, extension) = (self.masked(number), number & !self.masked(u64::MAX));
            let is_canonical = extension == 0 || extension == !self.masked(u64::MAX);
            if is_canonical
                && address >= LOWEST_POINTER
                && pointers.len() < MAX_POINTERS
                && !pointers.contains(&address)
                && self
                    .maps(address)
                    .unwrap_or_else(|| self.holds(Space::Ppgtt, address))
            {
                pointers.push(address);
            }
        }
    }

    /// A trace does not say where buffers end, but its writer gives each a run of physical pages.
    pub fn end_of_buffer(&mut self, address: u64) -> u64 {
        let first = address & !PAGE_MASK;
        let (mut inside, mut outside) = (0, 1);
        while outside < MAX_BUFFER_PAGES && self.is_in_run(first, outside) {
            (inside, outside) = (outside, 2 * outside);
        }
        while outside - inside > 1 {
            let middle = inside.midpoint(outside);
            *if self.is_in_run(first, middle) {
                &mut inside
            } else {
                &mut outside
            } = middle;
        }
        first + outside * PAGE_SIZE as u64
    }

    fn is_in_run(&mut self, first: u64, pages: u64) -> bool {
        let (capture, later) = (self.decoder().capture(), first + pages * PAGE_SIZE as u64);
        let physical = |address: u64| capture.translate(self.view()?, Space::Ppgtt, address);
        match (physical(first), physical(later)) {
            _ if self.maps(later).is_none() => self.holds(Space::Ppgtt, later),
            (Some(first), Some(later)) if first.pool == later.pool => {
                let apart = later.address.wrapping_sub(first.address) / PAGE_SIZE as u64;
                (pages..=pages + TABLE_PAGES + pages / 512).contains(&apart)
            }
            _ => false,
        }
    }
}
