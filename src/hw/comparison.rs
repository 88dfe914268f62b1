//! Which bits, registers and commands tell two command streams apart, wherever their buffers lie.

use std::ops::Range;

use super::hardware::Hardware;
use super::state_fields::StateCommand;
use super::work::{GROUP_FIELDS, VERTEX_FIELDS};
use crate::device::Generation;
use crate::spec::{FieldValue, Layout, Record, Type};

/// Fields that hold a place or a fence's count, though their type is a number.
const PLACES: [&str; 4] = [
    "Data Start Address",
    "Scratch Space Buffer",
    "Interface Descriptor Offset",
    "Immediate Data",
];
/// Flags that only say whether a command updates other fields.
const UPDATE_FLAGS: [&str; 4] = [
    "Modify Enable",
    "Modify Disable",
    " Change",
    "Pointer Valid",
];
/// Besides [`VERTEX_FIELDS`] and [`GROUP_FIELDS`], these give a draw's counts.
const COUNTS: [&str; 4] = [
    "ThreadGroup Count X",
    "ThreadGroup Count Y",
    "ThreadGroup Count Z",
    "Indirect Parameter Enable",
];

/// Registers, at the render engine's offsets, that commands compute in or that hold addresses.
const WORKING_REGISTERS: [Range<u32>; 9] = [
    0x20b4..0x20b8, // the semaphore token
    0x21c0..0x21cc, // workaround batches
    0x2244..0x2248, // context saving, which the trace's writer sets
    0x2270..0x2400, // page directories and counters
    0x2400..0x2444, // the predicate and draw parameters
    0x2500..0x250c, // dispatch parameters
    0x2600..0x2700, // general purpose registers, extended and mesh parameters
    0x4200..0x4300, // each engine's compression table
    0x5200..0x5290, // stream output counters
];

const BARRIERS: [&str; 4] = [
    "PIPE_CONTROL",
    "MI_FLUSH",
    "MI_FLUSH_DW",
    "RESOURCE_BARRIER",
];
/// Commands that only lead the way, pad, or load registers, which are compared for themselves.
const PLUMBING: [&str; 6] = [
    "MI_NOOP",
    "MI_BATCH_BUFFER_START",
    "MI_BATCH_BUFFER_END",
    "MI_LOAD_REGISTER_IMM",
    "MI_LOAD_REGISTER_MEM",
    "MI_LOAD_REGISTER_REG",
];
/// The state that a clear or resolve of the depth buffer uses.
const DEPTH_OPERATION_STATE: [&str; 5] = [
    "3DSTATE_DEPTH_BUFFER",
    "3DSTATE_HIER_DEPTH_BUFFER",
    "3DSTATE_STENCIL_BUFFER",
    "3DSTATE_CLEAR_PARAMS",
    "3DSTATE_MULTISAMPLE",
];

/// Whether the register at `offset` configures the pipeline.
pub(crate) fn is_configuration(offset: u32) -> bool {
    !WORKING_REGISTERS
        .iter()
        .any(|range| range.contains(&offset))
}

/// The commands that neither draw nor set state.
pub(crate) struct Actions {
    barriers: Vec<usize>,
    plumbing: Vec<usize>,
    pub depth_operation_state: [StateCommand; 5],
}

impl Actions {
    pub fn bind(hardware: &Hardware) -> Self {
        let ids = |names: &[&str]| {
            let layouts = names
                .iter()
                .filter_map(|name| hardware.definitions().layout(name));
            layouts.map(|layout| layout.id).collect()
        };
        Self {
            barriers: ids(&BARRIERS),
            plumbing: ids(&PLUMBING),
            depth_operation_state: DEPTH_OPERATION_STATE.map(|name| hardware.state_command(name)),
        }
    }

    pub fn is_barrier(&self, layout: &Layout) -> bool {
        self.barriers.contains(&layout.id)
    }

    pub fn is_plumbing(&self, layout: &Layout) -> bool {
        self.plumbing.contains(&layout.id)
    }
}

/// The bits of a command or struct that count.
pub(crate) struct ComparedBits {
    pub mask: Vec<u8>,
    /// Bytes that a shader gives meaning to, so that they may hold addresses.
    pub inline_data: Range<usize>,
}

impl ComparedBits {
    /// The result holds for any record of the same layout and length. `generations` are those of the two captures.
    pub fn of(record: Record<'_>, is_draw: bool, generations: [Generation; 2]) -> Self {
        let mut bits = Self {
            mask: vec![0xff; record.bytes.len()],
            inline_data: 0..0,
        };
        let opcode = record.layout.header.map_or(0, |header| header.opcode_mask);
        for (byte, opcode) in bits.mask.iter_mut().zip(opcode.to_le_bytes()) {
            *byte &= !opcode;
        }
        bits.narrow(record, &|field| is_ignored(field, is_draw, generations));
        bits
    }

    fn narrow(&mut self, record: Record<'_>, is_ignored: &dyn Fn(&FieldValue<'_>) -> bool) {
        for field in record.all_fields() {
            if is_ignored(&field) || field.is_length_of(record) {
                for bit in field.start..field.end() {
                    self.mask[bit as usize / 8] &= !(1 << (bit % 8));
                }
            } else if let Some(nested) = field.nested() {
                self.narrow(nested, is_ignored);
            } else if field.name() == "Inline Data" {
                if self.inline_data.is_empty() {
                    self.inline_data.start = field.start as usize / 8;
                }
                self.inline_data.end = field.end() as usize / 8;
            }
        }
    }
}

fn is_ignored(field: &FieldValue<'_>, is_draw: bool, [a, b]: [Generation; 2]) -> bool {
    let name = field.name();
    let ends_with_any = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let is_place = matches!(field.field.ty, Type::Address | Type::Offset) || ends_with_any(&PLACES);
    // A draw's counts are compared once they are resolved.
    let is_count =
        VERTEX_FIELDS.contains(&name) || GROUP_FIELDS.contains(&name) || ends_with_any(&COUNTS);
    // From Gen8 the topology is state, and a draw's own field is unused.
    let is_unused = name == "Primitive Topology Type" && a.max(b) >= Generation::GEN8;
    // Each generation numbers its cache policies differently.
    let is_cache_policy = name.contains("MOCS") || name.contains("Memory Object Control State");
    is_place
        || !field.is_shown()
        || ends_with_any(&UPDATE_FLAGS)
        || is_draw && (is_count || is_unused)
        || is_cache_policy && a != b
}
