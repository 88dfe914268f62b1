//! State without what depends on where buffers lie, or on how a driver words the same thing.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::capture::Space;
use crate::device::Generation;
use crate::hw::{GROUP_FIELDS, Section, VERTEX_FIELDS};
use crate::machine::Memory;
use crate::model::state::{Content, Part};
use crate::spec::{FieldValue, Layout, Record, Type};

/// Endings of the names of fields that hold a place though their type is a number, or that only steer an update.
const IGNORED_FIELDS: [&str; 12] = [
    "Data Start Address",
    "Scratch Space Buffer",
    "Interface Descriptor Offset",
    "Immediate Data",
    "Modify Enable",
    "Modify Disable",
    " Change",
    "Pointer Valid",
    "ThreadGroup Count X",
    "ThreadGroup Count Y",
    "ThreadGroup Count Z",
    "Indirect Parameter Enable",
];

/// Drivers put buffers above this. Below it lie heaps at addresses that look like two small numbers.
const LOWEST_POINTER: u64 = 1 << 40;

/// Registers, at the render engine's offsets, that commands compute in or that hold addresses.
const WORKING_REGISTERS: [Range<u32>; 9] = [
    0x20b4..0x20b8, // the semaphore token
    0x2244..0x2248, // context saving, which the trace's writer sets
    0x2270..0x2400, // page directories and counters
    0x2400..0x2444, // the predicate and draw parameters
    0x2500..0x250c, // dispatch parameters
    0x2600..0x2700, // general purpose registers, extended and mesh parameters
    0x4200..0x4300, // each engine's compression table
    0x5200..0x5290, // stream output counters
    0x21c0..0x21cc, // workaround batches
];

/// Which bits of a record count.
struct Mask {
    compared: Vec<u8>,
    /// Bytes that a shader gives meaning to, so that they may hold addresses.
    inline_data: Range<usize>,
}

pub(super) struct Canonicalizer {
    generation: Generation,
    other: Generation,
    /// By layout id and length.
    masks: FxHashMap<(usize, usize), Mask>,
}

impl Canonicalizer {
    pub fn new(generation: Generation, other: Generation) -> Self {
        Self {
            generation,
            other,
            masks: FxHashMap::default(),
        }
    }

    /// Whether the register at `offset` is state in its own right.
    pub fn compares_register(&self, offset: u32) -> bool {
        let is_working = |range: &Range<u32>| range.contains(&offset);
        self.generation == self.other && !WORKING_REGISTERS.iter().any(is_working)
    }

    /// Appends the bytes that stand for `part`.
    pub fn write(&mut self, part: &Part<'_>, memory: &mut Memory<'_>, out: &mut Vec<u8>) {
        let start = out.len();
        match &part.content {
            Content::Record { layout, bytes } => {
                let ignores = Ignored {
                    is_draw: part.section == Section::Draw,
                    topology: self.generation.max(self.other) >= Generation::GEN8,
                    caching: self.generation != self.other,
                };
                let mask = self
                    .masks
                    .entry((layout.id, bytes.len()))
                    .or_insert_with(|| Mask::new(layout, bytes, ignores));
                out.extend(
                    bytes
                        .iter()
                        .zip(&mask.compared)
                        .map(|(byte, mask)| byte & mask),
                );
                if let Some(data) = out[start..].get_mut(mask.inline_data.clone()) {
                    hide_pointers(data, memory);
                }
            }
            Content::Register { value, .. } => out.extend(value.iter().flatten()),
            Content::Data(bytes) => {
                out.extend_from_slice(bytes);
                hide_pointers(&mut out[start..], memory);
            }
            Content::Shader(shader)
                if shader.kernel.is_none() && self.generation < Generation::GEN6 =>
            {
                write_old_kernel(shader.address, memory, out);
            }
            Content::Shader(_) | Content::Counts(..) | Content::Missing | Content::Unknown(_) => {}
        }
    }
}

/// Whether `part` says no more than where constants are.
pub(super) fn only_places_constants(part: &Part<'_>) -> bool {
    matches!(part.content, Content::Record { layout, .. }
        if layout.name.starts_with("3DSTATE_CONSTANT_") && !layout.name.ends_with("COLOR"))
}

/// Makes equal all pairs of dwords that are addresses of memory in the capture.
fn hide_pointers(mut data: &mut [u8], memory: &mut Memory<'_>) {
    while let Some(bytes) = data.first_chunk_mut::<8>() {
        let number = u64::from_le_bytes(*bytes);
        let is_pointer = matches!(number >> 48, 0 | 0xffff)
            && memory.masked(number) >= LOWEST_POINTER
            && memory.holds(Space::Ppgtt, number);
        if is_pointer {
            *bytes = *b"\xffaddress";
        }
        data = &mut data[if is_pointer { 8 } else { 4 }..];
    }
}

/// Gen4 and Gen5's code, through the first `send` that ends the thread.
fn write_old_kernel(mut address: u64, memory: &mut Memory<'_>, out: &mut Vec<u8>) {
    const MAX_INSTRUCTIONS: usize = 1 << 14;
    const OPCODE: u32 = 0x7f;
    const SEND: u32 = 0x31;
    const IS_COMPACTED: u32 = 1 << 29;
    for _ in 0..MAX_INSTRUCTIONS {
        let Some(first) = memory
            .dword(Space::Ppgtt, address)
            .filter(|first| first & OPCODE != 0)
        else {
            return;
        };
        let length = if first & IS_COMPACTED != 0 { 8 } else { 16 };
        let instruction = memory.read(Space::Ppgtt, address, length);
        out.extend_from_slice(&instruction);
        if first & OPCODE == SEND && instruction.get(15).is_some_and(|last| last >> 7 != 0) {
            return;
        }
        address = address.wrapping_add(length as u64);
    }
}

#[derive(Clone, Copy)]
struct Ignored {
    /// Its counts are compared once they are resolved.
    is_draw: bool,
    /// A draw's own field is unused.
    topology: bool,
    /// Each generation numbers its cache policies differently.
    caching: bool,
}

impl Ignored {
    fn covers(self, field: &FieldValue<'_>) -> bool {
        let name = field.name();
        let is_count = VERTEX_FIELDS.contains(&name) || GROUP_FIELDS.contains(&name);
        matches!(field.field.ty, Type::Address | Type::Offset)
            || !field.is_shown()
            || IGNORED_FIELDS.iter().any(|ending| name.ends_with(ending))
            || self.is_draw && (is_count || self.topology && name == "Primitive Topology Type")
            || self.caching
                && (name.contains("MOCS") || name.contains("Memory Object Control State"))
    }
}

impl Mask {
    fn new(layout: &Layout, bytes: &[u8], ignored: Ignored) -> Self {
        let mut mask = Self {
            compared: vec![0xff; bytes.len()],
            inline_data: 0..0,
        };
        if let Some(header) = layout.header {
            for (byte, opcode) in mask
                .compared
                .iter_mut()
                .zip(header.opcode_mask.to_le_bytes())
            {
                *byte &= !opcode;
            }
        }
        mask.narrow(Record::new(layout, bytes), ignored);
        mask
    }

    fn narrow(&mut self, record: Record<'_>, ignored: Ignored) {
        for field in record.all_fields() {
            if ignored.covers(&field) || field.is_length_of(record) {
                for bit in field.start..field.end() {
                    self.compared[bit as usize / 8] &= !(1 << (bit % 8));
                }
            } else if let Some(nested) = field.nested() {
                self.narrow(nested, ignored);
            } else if field.name() == "Inline Data" {
                if self.inline_data.is_empty() {
                    self.inline_data.start = field.start as usize / 8;
                }
                self.inline_data.end = field.end() as usize / 8;
            }
        }
    }
}
