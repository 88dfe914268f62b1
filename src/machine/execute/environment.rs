//! Memory and state as a kernel sees them.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::capture::Space;
use crate::eu::{ByteMask, Environment, PAGE_BYTES, Page, SurfaceName};
use crate::hw::Pipeline;
use crate::hw::surface::Surface;
use crate::machine::memory::Memory;
use crate::machine::work::{StageWork, Work};

/// What one stage of one piece of work finds when it starts.
pub(crate) struct Surroundings<'d> {
    memory: Mutex<Memory<'d>>,
    pipeline: Pipeline,
    table: Option<u64>,
}

impl<'d> Surroundings<'d> {
    pub fn of(work: &Work<'_, 'd>, stage: Option<&StageWork>) -> Self {
        Self {
            memory: Mutex::new(work.memory.frozen()),
            pipeline: *work.state.pipeline,
            table: stage.and_then(|stage| stage.table),
        }
    }

    fn memory(&self) -> MutexGuard<'_, Memory<'d>> {
        self.memory.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Environment for Surroundings<'_> {
    fn page(&self, address: u64) -> Option<Box<Page>> {
        if !self.is_mapped(address) {
            return None;
        }
        let contents = self.memory().contents(Space::Ppgtt, address, PAGE_BYTES);
        let mut page = Box::new(Page {
            bytes: *contents.bytes.first_chunk()?,
            unknown: ByteMask::NONE,
        });
        contents
            .gaps()
            .for_each(|(bytes, _)| page.unknown.insert(bytes));
        Some(page)
    }

    /// A capture with no page tables cannot tell, and what it lacks is then unknown rather than a fault.
    fn is_mapped(&self, address: u64) -> bool {
        self.memory().maps(address) != Some(false)
    }

    fn surface(&self, name: SurfaceName) -> Option<Surface> {
        self.memory()
            .named_surface(name, self.table, &self.pipeline)
    }
}
