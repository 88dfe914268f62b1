//! What follows a command's fields: the state, shaders and data that it points to.

use super::buffers::{self, Rows};
use super::writer::Classic;
use crate::capture::Space;
use crate::device::Generation;
use crate::hw::{BufferKind, Stage, Width};
use crate::machine::Walker;
use crate::model::{
    Arguments, Buffer, Direction, Missing, Referent, RegisterAccess, Role, Shader, StateBlock,
    TableEntry,
};
use crate::render::remarks::Told;
use crate::render::{Listings, Sink, Text};
use crate::spec::Record;

/// Slots of a bindless heap that are searched for surfaces. A heap has a million, nearly all empty.
const BINDLESS_SLOTS: u64 = 4096;

const GUESS: &str = " (guess)";

impl<'d> Classic<'d> {
    /// Writes one thing that a command points to.
    pub fn write_referent(
        &mut self,
        referent: &Referent<'d>,
        walker: &mut Walker<'d>,
        out: &mut dyn Sink,
    ) {
        let generation = walker.decoder().generation();
        let text = out.text();
        match referent {
            Referent::Shader(shader) => {
                return write_shader(shader, generation, self.options.listings, out);
            }
            Referent::Buffer(buffer) => return self.buffer(buffer, walker, out),
            Referent::Unavailable { .. } => _ = text.str("  "),
            _ => {}
        }
        if !write_title(referent, generation, text) {
            return;
        }
        text.str("\n");
        match referent {
            Referent::TableEntry(entry) => {
                if let Some(surface) = entry.surface.as_ref().filter(|_| self.options.surfaces) {
                    self.records.write(surface.record(), surface.address, text);
                }
            }
            Referent::State(block) => self.records.write(block.record(), block.address, text),
            Referent::Register(access) if access.direction == Direction::Load => {
                with_register_fields(access, |record| {
                    self.records.write(record, access.offset.into(), text)
                });
            }
            Referent::Arguments(arguments) => write_argument_values(arguments, text),
            _ => {}
        }
    }

    fn buffer(&mut self, buffer: &Buffer, walker: &mut Walker<'d>, out: &mut dyn Sink) {
        let text = out.text();
        let mut rows = Rows {
            pitch: 0,
            limit: None,
        };
        match buffer.kind {
            BufferKind::BindlessSurfaces => return self.bindless_surfaces(buffer, walker, out),
            BufferKind::Constants { index } if !buffer.is_available => {
                text.str("constant buffer ")
                    .decimal(index)
                    .str(" unavailable\n");
                return;
            }
            BufferKind::Constants { index } => {
                _ = text
                    .str("constant buffer ")
                    .decimal(index)
                    .str(", size ")
                    .decimal(buffer.size)
                    .str("\n")
            }
            BufferKind::SharedConstants => {
                _ = text
                    .str("constant buffer size ")
                    .decimal(buffer.size)
                    .str("\n")
            }
            BufferKind::IndirectData => {
                _ = text
                    .str("indirect data, size ")
                    .decimal(buffer.size)
                    .str("\n")
            }
            BufferKind::Vertices { index, pitch } => {
                text.str("vertex buffer ")
                    .decimal(index)
                    .str(", size ")
                    .decimal(buffer.size)
                    .str("\n");
                rows = Rows {
                    pitch,
                    limit: self.options.max_vertex_rows,
                };
            }
            BufferKind::Named { name, .. } => {
                text.str(name)
                    .str(" at ")
                    .hex(buffer.address)
                    .str(", size ")
                    .decimal(buffer.size)
                    .str("\n");
                return;
            }
            BufferKind::Curbe | BufferKind::Indices { .. } => {}
        }
        match buffer.kind {
            _ if buffer.size == 0 => {}
            _ if !buffer.is_available => _ = text.str("  buffer contents unavailable\n"),
            BufferKind::Vertices { .. } if !self.options.vertices => {}
            BufferKind::Indices { bytes_each } => buffers::write_indices(
                buffer,
                bytes_each,
                self.options.vertices,
                walker.memory(),
                out,
            ),
            _ => {
                text.str(if rows.pitch == 0 { "\n" } else { "" });
                buffers::write_dwords(buffer, rows, &mut self.cells, walker.memory(), out);
            }
        }
    }

    fn bindless_surfaces(&mut self, heap: &Buffer, walker: &mut Walker<'d>, out: &mut dyn Sink) {
        let Some(layout) = walker
            .decoder()
            .hardware()
            .surface_state()
            .filter(|_| self.options.surfaces)
        else {
            return;
        };
        let size = layout.byte_length().max(4) as u64;
        let slots = BINDLESS_SLOTS.min(heap.size / size);
        out.text()
            .str("bindless surface heap at ")
            .hex(heap.address)
            .str(", surfaces in its first ")
            .decimal(slots)
            .str(" slots:\n");
        for slot in 0..slots {
            let address = heap.address + slot * size;
            let bytes = walker
                .memory()
                .read_exact(Space::Ppgtt, address, size as usize);
            if let Some(bytes) = bytes.filter(|bytes| bytes.iter().any(|byte| *byte != 0)) {
                out.text().str("bindless surface ").decimal(slot).str("\n");
                self.records
                    .write(Record::new(layout, &bytes), address, out.text());
                out.spill();
            }
        }
    }
}

/// Writes the line that introduces `referent`, with no end. False if it has none: shaders and buffers have their own.
#[inline]
pub(crate) fn write_title(
    referent: &Referent<'_>,
    generation: Generation,
    text: &mut Vec<u8>,
) -> bool {
    match referent {
        // Before Gen7 one command sets every stage's table.
        Referent::Table { stage, .. } if generation < Generation::GEN7 => {
            _ = text.str(stage.unit()).str(" Binding Table:")
        }
        Referent::TableEntry(entry) => write_entry_title(entry, text),
        Referent::State(block) => write_block_title(block, text),
        Referent::Register(
            access @ RegisterAccess {
                name: Some(name), ..
            },
        ) => {
            text.display(format_args!("register {name} ({:#x})", access.offset));
            if name.is_upper_half {
                text.str(", upper half");
            }
            text.display(format_args!(": {}", Told(access.value.clone())));
        }
        Referent::Arguments(arguments) => write_arguments_title(arguments, text),
        Referent::Unavailable { what, .. } => write_missing(*what, text),
        _ => return false,
    }
    true
}

fn write_entry_title(entry: &TableEntry<'_>, text: &mut Vec<u8>) {
    text.str("pointer ").decimal(entry.index);
    text.str(": ").hex(entry.offset);
    if entry.surface.is_none() {
        text.str(" <not valid>");
    }
    if entry.is_guess {
        text.str(GUESS);
    }
}

fn write_block_title(block: &StateBlock<'_>, text: &mut Vec<u8>) {
    match block.role {
        Role::Header | Role::Surface => text.str(&block.layout.name),
        Role::Element(index) => text.str(&block.layout.name).str(" ").decimal(index),
        Role::Sampler { index, .. } => text.str("sampler state ").decimal(index),
        Role::Descriptor { index, offset } => text
            .str("descriptor ")
            .decimal(index)
            .display(format_args!(": {offset:08x}")),
        Role::Unit(unit) => text.str(unit).str(" State Table:"),
    };
    if block.is_guess {
        text.str(GUESS);
    }
}

/// Hands over the register as a record, if its value and its fields are known.
pub(crate) fn with_register_fields(access: &RegisterAccess<'_>, write: impl FnOnce(Record<'_>)) {
    if let (Some(layout), Ok((value, _))) = (access.layout, &access.value) {
        let length = if access.has_both_halves { 8 } else { 4 };
        write(Record::new(layout, &value.to_le_bytes()[..length]));
    }
}

fn write_shader(shader: &Shader, generation: Generation, listings: Listings, out: &mut dyn Sink) {
    let text = out.text();
    text.str("\nReferenced ");
    // aubinator's titles name a width only for these stages.
    if matches!(
        shader.stage,
        Stage::Vertex | Stage::Geometry | Stage::Fragment
    ) {
        match shader.width {
            Width::Simd(lanes) => text.str("SIMD").decimal(lanes).str(" "),
            Width::Vec4 => text.str("vec4 "),
            Width::Unknown => text,
        };
    }
    text.str(shader.stage.name()).str(" shader:\n");
    match &shader.kernel {
        Some(kernel) => out.listing(kernel, listings),
        None if generation < Generation::GEN6 => {
            text.str("  kernel at ")
                .hex(shader.address)
                .str("; listing is not supported on ")
                .display(generation)
                .str("\n");
        }
        None => {
            _ = text
                .str("  kernel at ")
                .hex(shader.address)
                .str(" unavailable\n")
        }
    }
}

fn write_arguments_title(arguments: &Arguments, text: &mut Vec<u8>) {
    text.str("indirect arguments ")
        .decimal(arguments.index)
        .str(" of ");
    match arguments.count.known() {
        Some(count) => text.decimal(count),
        None => text.str("an unknown number"),
    };
    text.str(" at ").hex(arguments.address);
    match (&arguments.source, &arguments.count.source) {
        (Err(cause), _) | (_, Err(cause)) => text.display(format_args!("; {cause}")),
        (Ok(source), _) => match source.writer() {
            Some(writer) => text.display(format_args!(", from {writer}")),
            None => text,
        },
    };
}

/// A line for each count.
pub(crate) fn write_argument_values(arguments: &Arguments, text: &mut Vec<u8>) {
    for (name, value) in &arguments.values {
        text.str("    ").str(name).str(": ");
        match value {
            Ok(value) => text.decimal(*value),
            Err(_) => text.str("unknown"),
        }
        .str("\n");
    }
}

fn write_missing(what: Missing<'_>, text: &mut Vec<u8>) {
    match what {
        Missing::BindingTable => text.str("binding table"),
        Missing::Samplers => text.str("samplers"),
        Missing::Descriptors => text.str("interface descriptors"),
        Missing::State(name) => text.str("dynamic ").str(name).str(" state"),
    };
    text.str(" unavailable");
}
