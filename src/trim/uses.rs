//! The memory that a piece of work needs beyond what views read of it: the bodies of its surfaces and buffers.

use std::ops::Range;

use super::pages::{Keep, Wanted};
use crate::capture::Space;
use crate::hw::rectangle::RectangleFields;
use crate::hw::surface::{ClearColor, Surface};
use crate::hw::{
    Base, BufferKind, LaunchFields, Location, Pipeline, Pointer, Request, Scratch, Section,
};
use crate::machine::work::{Counts, StageWork};
use crate::machine::{Memory, Work};
use crate::model::bindings::{Binding, Bindings, Object, Usage};
use crate::model::state::{self, Content, Snapshot};
use crate::model::{Referent, Shader, StateBlock};
use crate::spec::{Record, Type, Value};

/// What is kept behind a pointer that comes with no size, if its buffer goes on that far.
const MAX_BYTES_BEHIND_POINTER: u64 = 16 << 20;
/// A vertex or index buffer up to this size is kept whole. Of a larger one, only what the draw fetches.
const WHOLE_BUFFER_BYTES: u64 = 64 << 10;
/// An attribute starts within 2 KiB of its vertex, and has at most four doubles.
const MAX_VERTEX_BYTES: u64 = 2048 + 32;
/// Beyond this, the indices are not searched for the vertices that they name.
const MAX_SEARCHED_INDEX_BYTES: u64 = 64 << 20;
/// Of constants and of what they point to, this much is searched for more pointers.
const SEARCHED_BYTES: usize = 512;
/// Small numbers are counts and flags, even where a heap starts at address 0.
const LOWEST_POINTER: u64 = 1 << 16;
/// Enough for a border colour, a clear colour or a surface state.
const SMALL_STATE_BYTES: u64 = 64;

/// Adds to what a submission needs.
pub(super) struct Uses<'a, 'd> {
    pub wanted: &'a mut Wanted,
    pub memory: &'a mut Memory<'d>,
}

impl Uses<'_, '_> {
    fn keep(&mut self, address: u64, bytes: u64) {
        self.add(Keep::Contents, address, bytes);
    }

    fn add(&mut self, keep: Keep, address: u64, bytes: u64) {
        let address = self.memory.masked(address);
        self.wanted
            .add(keep, Space::Ppgtt, address..address.saturating_add(bytes));
    }

    /// Keeps at most `most` bytes, and maps the whole buffer, so that a reader still knows where it ends.
    fn keep_behind(&mut self, address: u64, most: u64) {
        let address = self.memory.masked(address);
        let bytes = self.memory.end_of_buffer(address) - address;
        self.add(Keep::Mapping, address, bytes);
        self.keep(address, bytes.min(most));
    }

    /// Keeps the state and the kernels that a command leads to, and maps every other page that it names.
    pub fn add_command(&mut self, record: Record<'_>, referents: &[Referent<'_>]) {
        self.map_named(record);
        let mut table = 0;
        for referent in referents {
            match referent {
                Referent::Table { address, .. } => table = *address,
                Referent::TableEntry(entry) => {
                    self.wanted.add_state(table + 4 * u64::from(entry.index), 4);
                    entry
                        .surface
                        .iter()
                        .for_each(|surface| self.add_block(surface));
                }
                Referent::State(block) => self.add_block(block),
                Referent::Shader(Shader {
                    address,
                    kernel: Some(kernel),
                    ..
                }) => self.wanted.add_state(*address, kernel.padded_code().len()),
                _ => {}
            }
        }
    }

    fn add_block(&mut self, block: &StateBlock<'_>) {
        self.wanted.add_state(block.address, block.bytes.len());
        self.map_named(block.record());
    }

    fn map_named(&mut self, record: Record<'_>) {
        for address in values_of(record, |kind| matches!(kind, Type::Address)) {
            self.add(Keep::Mapping, address, 1);
        }
    }

    /// Keeps the buffers that a command of a video engine names. It gives no sizes.
    pub fn add_video_buffers(&mut self, record: Record<'_>) {
        for address in values_of(record, |kind| matches!(kind, Type::Address)) {
            self.keep_behind(address, MAX_BYTES_BEHIND_POINTER);
        }
    }

    /// Keeps what the state in force names and no view follows, such as a border colour or a hierarchical depth buffer.
    pub fn add_state(&mut self, snapshot: &Snapshot<'_>, bindings: &Bindings, pipeline: &Pipeline) {
        let depth = bindings
            .list
            .iter()
            .find(|binding| binding.usage == Usage::Depth);
        let depth_bytes = depth
            .and_then(|depth| depth.object.image())
            .map_or(0, companion_bytes);
        let sampler = self
            .memory
            .decoder()
            .hardware()
            .sampler_state()
            .map(|layout| layout.id);
        for part in snapshot
            .parts
            .iter()
            .filter(|part| part.usage == state::Usage::Used)
        {
            let Content::Record { layout, bytes } = &part.content else {
                continue;
            };
            let record = Record::new(layout, bytes);
            if Some(layout.id) == sampler {
                for offset in values_of(record, |kind| matches!(kind, Type::Offset)) {
                    self.keep(
                        pipeline.address(Location::InHeap(Base::Dynamic, offset)),
                        SMALL_STATE_BYTES,
                    );
                }
            } else if part.section == Section::DepthStencil {
                for address in values_of(record, |kind| matches!(kind, Type::Address)) {
                    self.keep_behind(address, depth_bytes);
                }
            }
        }
    }

    fn add_surface(&mut self, surface: &Surface) {
        match surface.byte_range() {
            Some(range) => self.keep(range.start, range.end - range.start),
            None => self.keep_behind(surface.address, MAX_BYTES_BEHIND_POINTER),
        }
        if surface.aux.address != 0 {
            self.keep_behind(surface.aux.address, companion_bytes(surface));
        }
        if let ClearColor::At(address) = surface.clear_color {
            self.keep(address, SMALL_STATE_BYTES);
        }
    }

    /// Keeps what each mapped address in `bytes` leads to, and follows `depth` more pointers from there.
    fn add_pointers_in(&mut self, bytes: &[u8], depth: u32) {
        let qwords = bytes
            .windows(8)
            .step_by(4)
            .filter_map(|bytes| bytes.first_chunk());
        for number in qwords.map(|qword| u64::from_le_bytes(*qword)) {
            let address = self.memory.masked(number);
            if address < LOWEST_POINTER || !self.memory.may_hold(Space::Ppgtt, address) {
                continue;
            }
            self.keep_behind(address, MAX_BYTES_BEHIND_POINTER);
            if depth > 0 {
                let behind = self.memory.read(Space::Ppgtt, address, SEARCHED_BYTES);
                self.add_pointers_in(&behind, depth - 1);
            }
        }
    }
}

/// Keeps the surfaces and buffers of `work`.
pub(super) fn add_bindings(work: &mut Work<'_, '_>, bindings: &Bindings, wanted: &mut Wanted) {
    let is_large_input = |binding: &Binding| match (binding.usage, binding.object) {
        (Usage::Vertices(_) | Usage::Indices, Object::Buffer { bytes, .. }) => {
            bytes > Some(WHOLE_BUFFER_BYTES)
        }
        _ => false,
    };
    let fetched = bindings
        .list
        .iter()
        .any(is_large_input)
        .then(|| Fetched::of(work))
        .flatten();
    for binding in &bindings.list {
        let parts = fetched
            .as_ref()
            .filter(|_| is_large_input(binding))
            .map(|fetched| fetched.parts(binding.usage, work));
        let mut uses = Uses {
            wanted,
            memory: work.memory,
        };
        match (binding.object, parts) {
            (Object::Image(surface), _) => uses.add_surface(&surface),
            (
                Object::Buffer {
                    address,
                    bytes: None,
                },
                _,
            ) => uses.keep_behind(address, MAX_BYTES_BEHIND_POINTER),
            (
                Object::Buffer {
                    address,
                    bytes: Some(bytes),
                },
                None,
            ) => uses.keep(address, bytes),
            (
                Object::Buffer {
                    address,
                    bytes: Some(bytes),
                },
                Some(parts),
            ) => {
                uses.add(Keep::Mapping, address, bytes);
                for part in parts.into_iter().filter(|part| part.start < bytes) {
                    uses.keep(address + part.start, part.end.min(bytes) - part.start);
                }
            }
        }
    }
    for stage in work.stages() {
        add_guesses(work, &stage, bindings.untold.is_any(), wanted);
    }
}

/// Keeps what a kernel may reach by ways that its bindings leave out.
fn add_guesses(work: &mut Work<'_, '_>, stage: &StageWork, has_untold: bool, wanted: &mut Wanted) {
    let Some(accesses) = stage.kernel.as_ref().map(|kernel| kernel.accesses()) else {
        return;
    };
    let (state, mut constants) = (work.state, work.inline_data(stage.stage).to_vec());
    for buffer in work.constants(stage) {
        constants.extend_from_slice(&work.memory.read(
            Space::Ppgtt,
            buffer.start,
            SEARCHED_BYTES.min((buffer.end - buffer.start) as usize),
        ));
    }
    let scratch = accesses
        .uses_scratch
        .then(|| work.fields(LaunchFields::bind).scratch(&state));
    let mut uses = Uses {
        wanted,
        memory: work.memory,
    };
    let mut keep_in = |base: Base, offset: u64| {
        uses.keep(
            state.pipeline.address(Location::InHeap(base, offset)),
            SMALL_STATE_BYTES,
        )
    };
    if let Some(Some(Scratch::Surface(offsets))) = scratch {
        offsets
            .into_iter()
            .for_each(|offset| keep_in(Base::Surface, offset));
    }
    // A descriptor set's offset is among the constants. The set also holds samplers and inline uniforms.
    if accesses.reads_bindless {
        for offset in constants
            .as_chunks()
            .0
            .iter()
            .map(|bytes| u32::from_le_bytes(*bytes))
        {
            [Base::BindlessSurface, Base::Dynamic]
                .into_iter()
                .for_each(|base| keep_in(base, offset.into()));
        }
    }
    if has_untold {
        uses.add_pointers_in(&constants, 1);
    }
    // The shaders that a ray hits are found through tables, and lie in the same heap.
    if accesses.traces_rays {
        uses.keep_behind(
            state.pipeline.base(Base::Instruction),
            MAX_BYTES_BEHIND_POINTER,
        );
    }
}

/// The parts of its buffers that a draw fetches.
struct Fetched {
    /// Bytes of the index buffer.
    indices: Range<u64>,
    /// Rows of vertex buffers, whether those step by vertex or by instance.
    rows: Vec<Range<u64>>,
}

impl Fetched {
    /// `None` if that cannot be told, or if the command has several sets of arguments.
    fn of(work: &mut Work<'_, '_>) -> Option<Self> {
        if matches!(work.request()?, Request::FromBuffer(_)) {
            return None;
        }
        let Counts::Vertices { is_indexed, values } = work.counts()? else {
            return None;
        };
        let [count, first, instances, first_instance, base] = values.map(|value| value.known());
        let span = |first: u32, count: u32| u64::from(first)..u64::from(first) + u64::from(count);
        let (vertices, instances) = (span(first?, count?), span(first_instance?, instances?));
        if !is_indexed {
            return Some(Self {
                indices: 0..0,
                rows: vec![instances, vertices],
            });
        }
        let (address, size) = index_buffer(work)?;
        let indices = vertices.start * size..vertices.end * size;
        let length = Some(indices.end - indices.start)
            .filter(|length| *length <= MAX_SEARCHED_INDEX_BYTES)?;
        let contents = work.memory.contents(
            Space::Ppgtt,
            address.wrapping_add(indices.start),
            length as usize,
        );
        // The highest index usually restarts a strip, and would stretch the range over the whole buffer.
        let (restart, base) = (u32::MAX >> (32 - 8 * size), base?);
        let named = contents.known().ok()?.chunks(size as usize).map(|index| {
            index
                .iter()
                .rev()
                .fold(0, |wide, byte| wide << 8 | u32::from(*byte))
        });
        let rows = named
            .filter(|index| *index != restart)
            .map(|index| index.wrapping_add(base));
        let (lowest, highest) = rows.fold((u32::MAX, 0), |(lowest, highest), row| {
            (lowest.min(row), highest.max(row))
        });
        let rows = vec![
            instances,
            lowest.into()..u64::from(highest) + 1,
            span(restart.wrapping_add(base), 1),
        ];
        Some(Self { indices, rows })
    }

    /// The bytes of the buffer with this usage.
    fn parts(&self, usage: Usage, work: &Work<'_, '_>) -> Vec<Range<u64>> {
        let Usage::Vertices(index) = usage else {
            return vec![self.indices.clone()];
        };
        let buffer = work
            .fields(RectangleFields::bind)
            .vertex_buffer(index.into(), &work.state);
        let pitch = buffer.map_or(0, |buffer| u64::from(buffer.pitch));
        let rows = self.rows.iter().filter(|rows| !rows.is_empty());
        rows.map(|rows| rows.start * pitch..(rows.end - 1) * pitch + MAX_VERTEX_BYTES)
            .collect()
    }
}

/// Its address, and the bytes of one index.
fn index_buffer(work: &Work<'_, '_>) -> Option<(u64, u64)> {
    let (fields, mut buffer) = (work.fields(RectangleFields::bind), None);
    work.state.pointers(
        work.state.setting(fields.fetch.as_ref()?.indices)?,
        &mut |pointer| {
            if let Pointer::Buffer {
                kind:
                    BufferKind::Indices {
                        bytes_each: bytes_each @ 1..=4,
                    },
                at,
                ..
            } = pointer
            {
                buffer = Some((work.state.pipeline.address(at), bytes_each.into()));
            }
        },
    );
    buffer
}

/// No data that goes with a surface to compress it is more than half its size.
fn companion_bytes(surface: &Surface) -> u64 {
    surface
        .byte_range()
        .map_or(0, |range| (range.end - range.start) / 2)
}

/// The fields of a kind that are not zero, in the record or a struct within it.
fn values_of(record: Record<'_>, is_wanted: fn(&Type) -> bool) -> Vec<u64> {
    let mut values = Vec::new();
    for field in record.fields() {
        match field.value() {
            Value::Struct(nested) => values.extend(values_of(nested, is_wanted)),
            Value::Address(value) if value != 0 && is_wanted(&field.field.ty) => values.push(value),
            _ => {}
        }
    }
    values
}
