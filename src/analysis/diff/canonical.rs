//! State without what depends on where buffers lie, or on how a driver words the same thing.

use rustc_hash::FxHashMap;

use crate::capture::Space;
use crate::device::Generation;
use crate::hw::Section;
use crate::hw::comparison::{ComparedBits, is_configuration};
use crate::machine::{Decoder, Memory};
use crate::model::state::{Content, Part};
use crate::spec::Record;

/// Drivers put buffers above this. Below it lie heaps at addresses that look like two small numbers.
const LOWEST_POINTER: u64 = 1 << 40;

pub(super) struct Canonicalizer {
    /// Its own capture's, then the other's.
    generations: [Generation; 2],
    /// By layout id and length.
    masks: FxHashMap<(usize, usize), ComparedBits>,
}

impl Canonicalizer {
    pub fn new(decoders: [&Decoder; 2], side: usize) -> Self {
        Self {
            generations: [side, 1 - side].map(|side| decoders[side].generation()),
            masks: FxHashMap::default(),
        }
    }

    pub fn is_across_generations(&self) -> bool {
        self.generations[0] != self.generations[1]
    }

    pub fn compares_register(&self, offset: u32) -> bool {
        !self.is_across_generations() && is_configuration(offset)
    }

    /// Appends the bytes that stand for `part`.
    pub fn write(&mut self, part: &Part<'_>, memory: &mut Memory<'_>, out: &mut Vec<u8>) {
        let start = out.len();
        match &part.content {
            Content::Record { layout, bytes } => {
                let is_draw = part.section == Section::Draw;
                let bits = self.write_record(Record::new(layout, bytes), is_draw, out);
                if let Some(data) = out[start..].get_mut(bits.inline_data.clone()) {
                    hide_pointers(data, memory);
                }
            }
            Content::Register { value, .. } => out.extend(value.iter().flatten()),
            Content::Data(bytes) => {
                out.extend_from_slice(bytes);
                hide_pointers(&mut out[start..], memory);
            }
            Content::Shader(shader)
                if shader.kernel.is_none() && self.generations[0] < Generation::GEN6 =>
            {
                write_old_kernel(shader.address, memory, out);
            }
            Content::Shader(_) | Content::Counts(..) | Content::Missing | Content::Unknown(_) => {}
        }
    }

    /// Appends the bits of `record` that count.
    pub fn write_record(
        &mut self,
        record: Record<'_>,
        is_draw: bool,
        out: &mut Vec<u8>,
    ) -> &ComparedBits {
        let bits = self
            .masks
            .entry((record.layout.id, record.bytes.len()))
            .or_insert_with(|| ComparedBits::of(record, is_draw, self.generations));
        out.extend(
            record
                .bytes
                .iter()
                .zip(&bits.mask)
                .map(|(byte, mask)| byte & mask),
        );
        bits
    }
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
