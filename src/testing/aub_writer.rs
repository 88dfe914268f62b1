//! Writes AUB traces for tests, from the same parts as the product's writer. Its parent module provides those.
//!
//! Its traces are harder to read than the product's: pages lie scattered, and a submission moves only the ring's tail.

use std::collections::HashMap;

use super::page_tables::{PRESENT, PageTables};
use super::records::{self, GGTT_ENTRIES, PAGE, SYSTEM, to_bytes};

const RING_DWORDS: u32 = 1024;

/// An execlist trace (Gen11 on) with one four-level PPGTT, whose pages lie scattered.
pub struct Trace {
    /// What has been written. It can be drained, to stream a large trace.
    pub bytes: Vec<u8>,
    tables: PageTables,
    /// The physical address of each page, by its number.
    frames: HashMap<u64, u64>,
    last_frame: u64,
    /// By engine base and context number: the GGTT address, the frames of image and ring, and the tail.
    contexts: HashMap<(u32, u32), (u32, u64, u64, u32)>,
}

impl Trace {
    pub const RENDER: u32 = 0x2000;
    pub const COPY: u32 = 0x22000;
    pub const BATCH_END: u32 = 0x0500_0000;

    pub fn new(pci_id: u16) -> Self {
        let mut trace = Self {
            bytes: Vec::new(),
            frames: HashMap::new(),
            tables: PageTables::new(0),
            last_frame: PAGE,
            contexts: HashMap::new(),
        };
        records::version(&mut trace.bytes, "", &format!("PCI-ID={pci_id:#x} test"));
        trace
    }

    pub fn tiger_lake() -> Self {
        Self::new(0x9a49)
    }

    /// `MI_BATCH_BUFFER_START` into the PPGTT, with `flags` added to its header.
    pub fn jump(address: u64, flags: u32) -> [u32; 3] {
        [0x1880_0101 | flags, address as u32, (address >> 32) as u32]
    }

    /// Appends any record.
    pub fn record(&mut self, kind: u32, fields: &[u32], data: &[u8]) -> &mut Self {
        records::record(&mut self.bytes, kind, fields, data);
        self
    }

    /// Writes dwords at a GPU address, mapping pages as it needs them.
    pub fn write(&mut self, address: u64, dwords: &[u32]) -> &mut Self {
        self.write_bytes(address, &to_bytes(dwords))
    }

    pub fn write_bytes(&mut self, mut address: u64, mut bytes: &[u8]) -> &mut Self {
        while !bytes.is_empty() {
            let (piece, rest) = bytes.split_at(bytes.len().min((PAGE - address % PAGE) as usize));
            let frame = self.frame(address);
            self.write_physical(SYSTEM, frame + address % PAGE, piece);
            (address, bytes) = (address + piece.len() as u64, rest);
        }
        self
    }

    /// Writes `commands` and an end at `address`, and runs them on the render engine.
    pub fn run(&mut self, address: u64, commands: &[u32]) -> &mut Self {
        self.write(address, &[commands, &[Self::BATCH_END]].concat())
            .submit(address)
    }

    pub fn submit(&mut self, batch: u64) -> &mut Self {
        self.submit_to(Self::RENDER, 0, batch)
    }

    /// Adds a jump and an `MI_NOOP` to a context's ring, and moves only its tail.
    pub fn submit_to(&mut self, engine: u32, context: u32, batch: u64) -> &mut Self {
        let (address, image, ring, tail) = self
            .contexts
            .get(&(engine, context))
            .copied()
            .unwrap_or_else(|| self.new_context());
        self.write_physical(
            SYSTEM,
            ring + u64::from(tail),
            &to_bytes(&[&Self::jump(batch, 0)[..], &[0]].concat()),
        );
        let tail = (tail + 16) % (RING_DWORDS * 4);
        self.write_physical(SYSTEM, image + 7 * 4, &tail.to_le_bytes());
        self.contexts
            .insert((engine, context), (address, image, ring, tail));
        for (register, value) in [(0x510, address | 0x19), (0x514, 0), (0x550, 1)] {
            records::register_write(&mut self.bytes, engine + register, value);
        }
        self
    }

    fn new_context(&mut self) -> (u32, u64, u64, u32) {
        let address = 0x4000 * self.contexts.len() as u32;
        let (image, ring) = (
            allocate(&mut self.last_frame),
            allocate(&mut self.last_frame),
        );
        self.write_physical(
            GGTT_ENTRIES,
            u64::from(address / 4096 + 1) * 8,
            &[image | PRESENT, ring | PRESENT]
                .map(u64::to_le_bytes)
                .concat(),
        );
        let mut dwords = [0; 0x34];
        (dwords[1], dwords[9]) = (0x1100_1021, address + 0x2000);
        self.write_physical(SYSTEM, image, &to_bytes(&dwords));
        (address, image, ring, 0)
    }

    /// The physical page behind `address`, which is mapped if it is new.
    fn frame(&mut self, address: u64) -> u64 {
        let page = address / PAGE;
        if let Some(frame) = self.frames.get(&page) {
            return *frame;
        }
        let mut new_page = || allocate(&mut self.last_frame);
        self.tables.table(&mut self.bytes, 1, page, &mut new_page);
        let frame = new_page();
        self.tables
            .set(&mut self.bytes, address, &[frame | PRESENT], &mut new_page);
        self.frames.insert(page, frame);
        frame
    }

    fn write_physical(&mut self, space: u32, address: u64, data: &[u8]) {
        records::memory_write(&mut self.bytes, space, address, data);
    }
}

/// Leaves a gap, so that no two pages are neighbours.
fn allocate(last_frame: &mut u64) -> u64 {
    *last_frame += 2 * PAGE;
    *last_frame
}
