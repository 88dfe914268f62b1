//! Writes AUB traces for tests and benchmarks. It uses nothing of the crate, so that both can include it.

use std::collections::HashMap;

const PAGE: u64 = 4096;
const PRESENT: u64 = 1;
const SYSTEM: u32 = 2;
const GGTT_ENTRIES: u32 = 4;
const RING_DWORDS: u32 = 1024;

/// An execlist trace (Gen11 on) with one four-level PPGTT, whose pages lie scattered.
pub struct Trace {
    /// What has been written. It can be drained, to stream a large trace.
    pub bytes: Vec<u8>,
    /// By level and the address bits above it; level 0 holds data.
    frames: HashMap<(u32, u64), u64>,
    next_frame: u64,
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
            next_frame: PAGE,
            contexts: HashMap::new(),
        };
        trace.record(
            0xf70e,
            &[1, 0, 0, 0],
            format!("PCI-ID={pci_id:#x} test").as_bytes(),
        );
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
        let length = fields.len() + data.len().div_ceil(4);
        self.bytes.extend(
            [kind << 16 | length as u32]
                .iter()
                .chain(fields)
                .flat_map(|dword| dword.to_le_bytes()),
        );
        self.bytes.extend(data);
        self.bytes.resize(
            self.bytes.len() + data.len().next_multiple_of(4) - data.len(),
            0,
        );
        self
    }

    /// Writes dwords at a GPU address, mapping pages as it needs them.
    pub fn write(&mut self, address: u64, dwords: &[u32]) -> &mut Self {
        self.write_bytes(address, &to_bytes(dwords))
    }

    pub fn write_bytes(&mut self, mut address: u64, mut bytes: &[u8]) -> &mut Self {
        while !bytes.is_empty() {
            let (piece, rest) = bytes.split_at(bytes.len().min((PAGE - address % PAGE) as usize));
            let frame = self.frame(0, address);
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
            self.record(0xf703, &[engine + register, 2 << 16, !0, 0, value], &[]);
        }
        self
    }

    fn new_context(&mut self) -> (u32, u64, u64, u32) {
        let address = 0x4000 * self.contexts.len() as u32;
        let (image, ring) = (self.allocate(), self.allocate());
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

    /// The frame of the table at `level` that leads to `address`. The root, level 4, is frame 0.
    fn frame(&mut self, level: u32, address: u64) -> u64 {
        let key = (level, address >> (12 + 9 * level));
        if let Some(frame) = self.frames.get(&key).copied().or((level == 4).then_some(0)) {
            return frame;
        }
        let (parent, frame) = (self.frame(level + 1, address), self.allocate());
        self.write_physical(
            SYSTEM,
            parent + (key.1 & 0x1ff) * 8,
            &(frame | PRESENT).to_le_bytes(),
        );
        self.frames.insert(key, frame);
        frame
    }

    /// Leaves a gap, so that no two pages are neighbours.
    fn allocate(&mut self) -> u64 {
        self.next_frame += 2 * PAGE;
        self.next_frame
    }

    fn write_physical(&mut self, space: u32, address: u64, data: &[u8]) {
        self.record(
            0xf706,
            &[
                address as u32,
                (address >> 32) as u32,
                space << 28,
                data.len() as u32,
            ],
            data,
        );
    }
}

fn to_bytes(dwords: &[u32]) -> Vec<u8> {
    dwords
        .iter()
        .flat_map(|dword| dword.to_le_bytes())
        .collect()
}
