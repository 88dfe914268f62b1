//! Kernels read from memory, and kept for as long as their bytes stay the same.

use std::sync::Arc;

use super::reader::Memory;
use crate::capture::{PAGE_MASK, PAGE_SIZE, Space};
use crate::isa::KernelEnd;
use crate::machine::kernel::Kernel;

impl Memory<'_> {
    /// `None` if the capture holds no memory there, or on Gen4 and Gen5, whose code cannot be read.
    #[inline]
    pub fn kernel(&mut self, address: u64) -> Option<Arc<Kernel>> {
        let address = self.masked(address);
        match self.kernels.0.get(address) {
            Some(kernel) => Some(kernel.clone()),
            None => self.new_kernel(address),
        }
    }

    fn new_kernel(&mut self, address: u64) -> Option<Arc<Kernel>> {
        let kernel = self.shared_kernel(address)?;
        let end = address + kernel.padded_code().len().max(1) as u64;
        let mut pages = (address & !PAGE_MASK..end).step_by(PAGE_SIZE);
        if pages.all(|page| self.is_plain(Space::Ppgtt, page.max(address))) {
            let (recent, hull) = &mut self.kernels;
            recent.insert(address, &kernel);
            let start = if hull.is_empty() {
                address
            } else {
                hull.start.min(address)
            };
            *hull = start..hull.end.max(end);
        }
        Some(kernel)
    }

    /// It goes a page at a time, since a longer read is a copy.
    fn has_bytes(&mut self, mut address: u64, bytes: &[u8]) -> bool {
        let in_first_page = PAGE_SIZE - (address & PAGE_MASK) as usize;
        let (first, rest) = bytes.split_at(in_first_page.min(bytes.len()));
        [first]
            .into_iter()
            .chain(rest.chunks(PAGE_SIZE))
            .all(|piece| {
                let found = self.read(Space::Ppgtt, address, piece.len());
                address = address.wrapping_add(piece.len() as u64);
                found == piece
            })
    }

    fn shared_kernel(&mut self, address: u64) -> Option<Arc<Kernel>> {
        let decoder = self.decoder;
        let known = decoder.kernels().get(address).cloned();
        // Comparing every byte is what keeps rewritten memory from being shown stale.
        if let Some(known) = known.filter(|known| self.has_bytes(address, known.padded_code())) {
            return Some(known);
        }
        let read = |length: usize| self.read(Space::Ppgtt, address, length);
        let kernel = Arc::new(Kernel::read(decoder.isa?, read)?);
        // Where any other kernel ends depends on bytes that it does not keep.
        if kernel.extent.end == KernelEnd::EndOfThread {
            decoder.kernels().insert(address, &kernel);
        }
        Some(kernel)
    }
}
