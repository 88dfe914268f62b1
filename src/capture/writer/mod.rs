//! Writes AUB traces, for the recorder, for `trim` and for tests. docs/trace-format.md describes what comes out.

mod legacy;
mod mark;
pub(crate) mod page_tables;
pub(crate) mod records;
mod sink;
#[cfg(test)]
mod tests;

pub(crate) use legacy::LegacyWriter;
pub(crate) use mark::{Tool, read_mark};
pub(crate) use sink::{Packing, Sink};

use crate::device::{Device, Engine, Generation};
use page_tables::{PRESENT, PageTables};
use records::{GGTT_ENTRIES, PAGE, SYSTEM, to_bytes};

/// Readers take pages that are neighbours in both address spaces for one buffer, so buffers are kept apart.
const GAP_BYTES: u64 = 8 * PAGE;
const FIFTH_LEVEL_HINT: u8 = 0x45;
const WRITABLE: u64 = 1 << 1;
const GGTT_BYTES_PER_TILE: u64 = 0x100_0000;
const TILE_SHIFT: u32 = 24;

/// The most commands that one submission can have in its ring.
pub(crate) const MAX_RING_BYTES: usize = RING_PAGES as usize * PAGE as usize - 8;
/// A context's pages in the GGTT: its ring, its status, its image, and one that stays unmapped.
/// The ring comes first, since aubinator gives it the address at which the run starts.
const RING_PAGES: u64 = 4;
const STATUS_OFFSET: u64 = RING_PAGES * PAGE;
const IMAGE_OFFSET: u64 = STATUS_OFFSET + PAGE;
const CONTEXT_PAGES: u64 = RING_PAGES + 3;
/// Contexts lie in the last gibibyte of the GGTT.
const FIRST_CONTEXT: u64 = 3 << 30;
const MAX_CONTEXTS: u64 = (1 << 30) / (CONTEXT_PAGES * PAGE);

/// An engine's registers, from its base.
mod register {
    pub const RING_TAIL: u32 = 0x30;
    pub const RING_HEAD: u32 = 0x34;
    pub const RING_START: u32 = 0x38;
    pub const RING_CONTROL: u32 = 0x3c;
    pub const SUBMIT_PORT: u32 = 0x230;
    pub const CONTEXT_CONTROL: u32 = 0x244;
    pub const ROOT_TABLE: u32 = 0x270;
    pub const SUBMIT_QUEUE: u32 = 0x510;
    pub const SUBMIT_CONTROL: u32 = 0x550;
}

/// A PPGTT.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct SpaceId(usize);

/// A hardware context, which keeps its state from one submission to the next.
#[derive(Clone, Copy)]
pub(crate) struct Context {
    engine: Engine,
    space: SpaceId,
    global_address: u64,
    physical_address: u64,
}

/// Physical memory, of which no page is given out twice.
struct Frames {
    next: u64,
}

impl Frames {
    fn allocate(&mut self, bytes: u64) -> u64 {
        let start = self.next + GAP_BYTES;
        self.next = start + bytes.next_multiple_of(PAGE);
        start
    }
}

/// Makes the records of a trace for Gen8 or later.
pub(crate) struct Writer {
    /// Whole records, for the caller to take.
    pub bytes: Vec<u8>,
    generation: Generation,
    frames: Frames,
    spaces: Vec<PageTables>,
    contexts: u64,
}

impl Writer {
    pub fn new(device: Device, tool: Tool, program: &str) -> Self {
        let mut bytes = Vec::new();
        mark::write(&mut bytes, device, tool, program);
        Self {
            bytes,
            generation: device.generation(),
            frames: Frames { next: 0 },
            spaces: Vec::new(),
            contexts: 0,
        }
    }

    /// The physical address of fresh pages for one buffer.
    pub fn allocate(&mut self, bytes: u64) -> u64 {
        self.frames.allocate(bytes)
    }

    pub fn write(&mut self, physical: u64, data: &[u8]) {
        records::memory_write(&mut self.bytes, SYSTEM, physical, data);
    }

    /// Makes whole pages that have never been written hold zeros.
    ///
    /// Only each page's first and last dword are written, since readers take what lies between two writes for zeros.
    pub fn write_fresh_zeros(&mut self, physical: u64, bytes: u64) {
        let end = physical + bytes;
        for edge in (physical..=end).step_by(PAGE as usize) {
            let (from, to) = (physical.max(edge - 4), end.min(edge + 4));
            self.write(from, &[0; 8][..(to - from) as usize]);
        }
    }

    pub fn new_space(&mut self) -> SpaceId {
        self.spaces
            .push(PageTables::new(self.frames.allocate(PAGE)));
        SpaceId(self.spaces.len() - 1)
    }

    /// A space with 57-bit addresses.
    pub fn new_wide_space(&mut self) -> SpaceId {
        // Only the hint on a write to its root tells a reader that there is a fifth level.
        const WRITE_TO_FIFTH_LEVEL: u32 = SYSTEM << 28 | (FIFTH_LEVEL_HINT as u32) << 20;
        let root = self.frames.allocate(PAGE);
        let fields = [root as u32, (root >> 32) as u32, WRITE_TO_FIFTH_LEVEL, 8];
        records::record(&mut self.bytes, records::MEMORY_WRITE, &fields, &[0; 8]);
        self.spaces.push(PageTables::with_levels(root, 5));
        SpaceId(self.spaces.len() - 1)
    }

    pub fn map(&mut self, space: SpaceId, address: u64, physical: u64, bytes: u64) {
        self.set_entries(space, address, &entries(physical | WRITABLE, bytes));
    }

    pub fn unmap(&mut self, space: SpaceId, address: u64, bytes: u64) {
        self.set_entries(space, address, &vec![0; bytes.div_ceil(PAGE) as usize]);
    }

    fn set_entries(&mut self, space: SpaceId, address: u64, entries: &[u64]) {
        self.spaces[space.0].set(&mut self.bytes, address, entries, &mut || {
            self.frames.allocate(PAGE)
        });
    }

    /// Maps pages into a tile's GGTT.
    pub fn map_global(&mut self, tile: u8, address: u64, physical: u64, bytes: u64) {
        let entries: Vec<u8> = entries(physical, bytes)
            .into_iter()
            .flat_map(u64::to_le_bytes)
            .collect();
        let offset = u64::from(tile) * GGTT_BYTES_PER_TILE + address / PAGE * 8;
        records::memory_write(&mut self.bytes, GGTT_ENTRIES, offset, &entries);
    }

    pub fn new_context(&mut self, engine: Engine, space: SpaceId) -> Context {
        let bytes = (CONTEXT_PAGES - 1) * PAGE;
        let context = Context {
            engine,
            space,
            global_address: FIRST_CONTEXT + self.contexts % MAX_CONTEXTS * CONTEXT_PAGES * PAGE,
            physical_address: self.allocate(bytes),
        };
        self.contexts += 1;
        self.map_global(
            engine.tile(),
            context.global_address,
            context.physical_address,
            bytes,
        );
        self.write_image(context);
        context
    }

    pub fn set_space(&mut self, context: &mut Context, space: SpaceId) {
        if std::mem::replace(&mut context.space, space) != space {
            self.write_image(*context);
        }
    }

    fn write_image(&mut self, context: Context) {
        let image = self.context_image(context, self.spaces[context.space.0].root);
        self.write(context.physical_address + IMAGE_OFFSET, &to_bytes(&image));
    }

    /// The lists of register loads that place the ring and the page tables.
    fn context_image(&self, context: Context, root: u64) -> Vec<u32> {
        const ROOT_TABLE_LOADS: usize = 0x30;
        const RING_ENABLED_WITH_ITS_SIZE: u32 = ((RING_PAGES - 1) * PAGE) as u32 | 1;
        let load_registers = |count: usize| 0x1100_1000 | (2 * count as u32 - 1);
        let base = context.engine.mmio_base(self.generation);
        let mut image = vec![0, load_registers(5)];
        image.extend([base + register::CONTEXT_CONTROL, 0]);
        image.extend([base + register::RING_HEAD, 0, base + register::RING_TAIL, 0]);
        image.extend([base + register::RING_START, context.global_address as u32]);
        image.extend([base + register::RING_CONTROL, RING_ENABLED_WITH_ITS_SIZE]);
        image.resize(ROOT_TABLE_LOADS - 1, 0);
        image.push(load_registers(2));
        image.extend([base + register::ROOT_TABLE + 4, (root >> 32) as u32]);
        image.extend([base + register::ROOT_TABLE, root as u32]);
        image
    }

    /// Runs the batch at an address of the context's PPGTT.
    pub fn submit(&mut self, context: Context, batch: u64) {
        const START_BATCH_IN_PPGTT: u32 = 0x1880_0101;
        let ring = to_bytes(&[START_BATCH_IN_PPGTT, batch as u32, (batch >> 32) as u32]);
        self.submit_ring(context, ring);
    }

    /// Runs at most [`MAX_RING_BYTES`] of commands in the context's ring.
    pub fn submit_ring(&mut self, context: Context, mut ring: Vec<u8>) {
        const HEAD_VALUE: u64 = 5 * 4;
        // A ring's tail is a multiple of two dwords, so an `MI_NOOP` may follow.
        ring.resize(ring.len().next_multiple_of(8), 0);
        self.write(context.physical_address, &ring);
        // Not every reader moves the head as the hardware does, so each submission sets both ends.
        let base = context.engine.mmio_base(self.generation);
        let ends = to_bytes(&[0, base + register::RING_TAIL, ring.len() as u32]);
        self.write(context.physical_address + IMAGE_OFFSET + HEAD_VALUE, &ends);
        self.load_context(context);
    }

    fn load_context(&mut self, context: Context) {
        const VALID_WITH_FOUR_LEVEL_PPGTT: u32 = 0x119;
        use register::{SUBMIT_CONTROL, SUBMIT_PORT, SUBMIT_QUEUE};
        let descriptor =
            (context.global_address + STATUS_OFFSET) as u32 | VALID_WITH_FOUR_LEVEL_PPGTT;
        let writes: &[(u32, u32)] = if self.generation < Generation::GEN11 {
            &[
                (SUBMIT_PORT, 0),
                (SUBMIT_PORT, 0),
                (SUBMIT_PORT, 0),
                (SUBMIT_PORT, descriptor),
            ]
        } else if self.generation < Generation::XE3P {
            &[
                (SUBMIT_QUEUE, descriptor),
                (SUBMIT_QUEUE + 4, 0),
                (SUBMIT_CONTROL, 1),
            ]
        } else {
            &[
                (SUBMIT_PORT, descriptor),
                (SUBMIT_PORT, 0),
                (SUBMIT_CONTROL, 1),
            ]
        };
        let base = u32::from(context.engine.tile()) << TILE_SHIFT
            | context.engine.mmio_base(self.generation);
        for (register, value) in writes {
            records::register_write(&mut self.bytes, base + register, *value);
        }
    }
}

/// The table entries for a run of pages. `first` is the first page's address, with any flags.
fn entries(first: u64, bytes: u64) -> Vec<u64> {
    (0..bytes.div_ceil(PAGE))
        .map(|page| (first + page * PAGE) | PRESENT)
        .collect()
}
