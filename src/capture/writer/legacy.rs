//! Traces for GPUs before Gen8, which have one flat address space and no contexts.

use super::mark::{self, Tool};
use super::records::{append_padded, to_bytes};
use crate::device::{Device, EngineClass};

const BLOCK: u32 = 0xe0c1_0003;
const DATA: u32 = 1;
const RING: u32 = 2;

pub(crate) struct LegacyWriter {
    /// Whole records, for the caller to take.
    pub bytes: Vec<u8>,
    /// Neighbouring writes go into one block, since aubinator reads nothing across the end of one.
    run: (u32, Vec<u8>),
}

impl LegacyWriter {
    pub fn new(device: Device, tool: Tool, program: &str) -> Self {
        let mut bytes = Vec::new();
        mark::write(&mut bytes, device, tool, program);
        let run = (0, Vec::new());
        Self { bytes, run }
    }

    /// aubinator forgets all memory after each submission, so each needs its own writes.
    pub fn write(&mut self, address: u32, data: &[u8]) {
        if u64::from(self.run.0) + self.run.1.len() as u64 != u64::from(address) {
            self.end_run();
            self.run.0 = address;
        }
        self.run.1.extend_from_slice(data);
    }

    /// Whether the format has a number for rings of this class.
    pub fn can_submit_to(class: EngineClass) -> bool {
        ring_number(class).is_some()
    }

    pub fn submit(&mut self, class: EngineClass, ring: &[u8]) {
        self.end_run();
        if let Some(number) = ring_number(class) {
            self.block(RING | number << 8, 0, ring);
        }
    }

    fn end_run(&mut self) {
        let (address, data) = std::mem::take(&mut self.run);
        if !data.is_empty() {
            self.block(DATA, address, &data);
        }
    }

    fn block(&mut self, kind: u32, address: u32, data: &[u8]) {
        self.bytes
            .extend(to_bytes(&[BLOCK, kind, 0, address, data.len() as u32]));
        append_padded(&mut self.bytes, data);
    }
}

fn ring_number(class: EngineClass) -> Option<u32> {
    match class {
        EngineClass::Render => Some(2),
        EngineClass::Video => Some(3),
        EngineClass::Copy => Some(4),
        _ => None,
    }
}
