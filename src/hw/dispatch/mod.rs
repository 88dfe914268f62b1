//! How a walker starts the threads of a dispatch: their groups, their lanes and their first registers.

mod local_ids;
mod payload;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use payload::PayloadPart;

use super::binder::{Binder, Bound, Optional};
use super::descriptor::{DescriptorFields, GroupNeeds};
use super::hardware::Hardware;
use crate::device::Generation;
use crate::spec::{Layout, Slot};
use local_ids::LocalIds;

/// The most threads that a group has on any GPU.
const MAX_THREADS: u32 = 128;
/// The unit of the offset at which threads start to read their constants.
const CONSTANT_UNIT_BYTES: usize = 32;

const WALKERS: [&str; 4] = [
    "GPGPU_WALKER",
    "COMPUTE_WALKER",
    "COMPUTE_WALKER_2",
    "EXECUTE_INDIRECT_DISPATCH",
];

/// What a dispatch that cannot be started would need. The text goes on from "it needs".
type Lack = &'static str;

/// Where the hardware fetches the constants that it puts into each thread's registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Constants {
    /// It fetches none. From Gen12.5 on, a kernel loads its own.
    None,
    /// From what `MEDIA_CURBE_LOAD` loaded.
    Curbe,
    /// From the walker's indirect data.
    Indirect,
}

/// All that a walker and its interface descriptor say of how threads start.
#[derive(Clone, Debug)]
pub(crate) struct Dispatch {
    /// The id of the first group. The command's dimensions are the ids at which the walk ends.
    pub first_group: [u32; 3],
    pub threads: u32,
    pub simd: u32,
    pub shared_bytes: u32,
    /// The first value of `cr0.0`.
    pub float_control: u32,
    constants: Constants,
    generation: Generation,
    /// A group's threads stand in rows of this many, and those in layers of this many rows.
    thread_grid: [u32; 2],
    /// The lanes that run in the last thread of a row, and in the last row of a layer.
    edge_masks: [u32; 2],
    local_ids: Option<LocalIds>,
    inline_data: Vec<u8>,
    indirect_data_offset: u32,
    sampler_offset: u32,
    table_offset: u32,
    needs: GroupNeeds,
    skipped_constant_bytes: usize,
}

/// The fields of each command that dispatches, by the id of its layout.
pub(crate) struct WalkerFields(Vec<(usize, DispatchFields)>);

impl WalkerFields {
    pub fn bind(hardware: &Hardware) -> Self {
        let bind = |name| {
            let binder = hardware.binder(name)?;
            Some((binder.layout.id, DispatchFields::bind(binder).ok()?))
        };
        Self(WALKERS.into_iter().filter_map(bind).collect())
    }

    /// `None` if the definitions lack a field that threads cannot start without.
    pub fn of(&self, layout: &Layout) -> Option<&DispatchFields> {
        let (_, fields) = self.0.iter().find(|(id, _)| *id == layout.id)?;
        Some(fields)
    }
}

/// The fields of one kind of walker, and of the interface descriptor that goes with it.
pub(crate) struct DispatchFields {
    generation: Generation,
    simd: Slot,
    first_group: [Optional; 3],
    thread_maxima: [Optional; 3],
    last_mask: Slot,
    bottom_mask: Optional,
    indirect_offset: Optional,
    indirect_length: Optional,
    partitioned: Optional,
    emits_inline_data: Optional,
    inline_data: Range<usize>,
    local_ids: local_ids::Fields,
    descriptor: DescriptorFields,
    modes: ModeFields,
    samplers: Optional,
    table: Optional,
    skipped_constants: Optional,
}

impl DispatchFields {
    fn bind(walker: Binder<'_>) -> Bound<Self> {
        let descriptor = match walker.optional("Kernel Start Pointer").exists() {
            true => walker,
            false => walker.other("INTERFACE_DESCRIPTOR_DATA")?,
        };
        Ok(Self {
            generation: walker.generation(),
            simd: walker.field("SIMD Size")?,
            first_group: ["X", "Y", "Z"].map(|axis| {
                walker.optional_any(&[
                    &format!("Thread Group ID Starting {axis}"),
                    &format!("Thread Group ID Starting/Resume {axis}"),
                ])
            }),
            thread_maxima: ["Width", "Height", "Depth"]
                .map(|axis| walker.optional(&format!("Thread {axis} Counter Maximum"))),
            last_mask: walker.any(&["Execution Mask", "Right Execution Mask"])?,
            bottom_mask: walker.optional("Bottom Execution Mask"),
            indirect_offset: walker.optional("Indirect Data Start Address"),
            indirect_length: walker.optional("Indirect Data Length"),
            partitioned: walker.optional("Workload Partition Enable"),
            emits_inline_data: walker.optional("Emit Inline Parameter"),
            inline_data: DescriptorFields::bind(walker).inline_data,
            local_ids: local_ids::Fields::bind(walker),
            descriptor: DescriptorFields::bind(descriptor),
            modes: ModeFields::bind(descriptor),
            samplers: descriptor.optional("Sampler State Pointer"),
            table: descriptor.optional("Binding Table Pointer"),
            skipped_constants: descriptor.optional("Constant URB Entry Read Offset"),
        })
    }

    /// For a walker that has its interface descriptor within it, `descriptor` is the walker again.
    pub fn read(&self, walker: &[u8], descriptor: &[u8]) -> Result<Dispatch, Lack> {
        if self.partitioned.is_set(walker) {
            return Err("a share of the groups for each of several tiles");
        }
        let simd = match self.simd.read(walker) {
            log @ 0..=2 => 8 << log,
            _ => return Err("a SIMD size of 8, 16 or 32"),
        };
        let needs = self.descriptor.read(descriptor);
        let [width, height, depth] = self.thread_maxima.map(|field| field.read_count(walker));
        let width = width.unwrap_or(needs.threads.unwrap_or(0) as u32);
        let (height, depth) = (height.unwrap_or(1), depth.unwrap_or(1));
        let threads = width.saturating_mul(height).saturating_mul(depth);
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err("1 to 128 threads in each group");
        }
        let shared_bytes = needs
            .shared_memory_bytes
            .ok_or("a valid size of shared memory")?;
        let skipped_constants = usize::from(self.skipped_constants.read_or_zero(descriptor) as u16);
        Ok(Dispatch {
            first_group: self.first_group.map(|id| id.read_or_zero(walker) as u32),
            threads,
            simd,
            shared_bytes: shared_bytes as u32,
            float_control: self.modes.float_control(descriptor),
            constants: self.constants(walker),
            generation: self.generation,
            thread_grid: [width, height],
            edge_masks: [
                self.last_mask.read(walker) as u32,
                self.bottom_mask.read_u32(walker).unwrap_or(u32::MAX),
            ],
            local_ids: self.local_ids.read(walker)?,
            inline_data: self.emitted_inline_data(walker).to_vec(),
            indirect_data_offset: self.indirect_offset.read_or_zero(walker) as u32,
            sampler_offset: self.samplers.read_or_zero(descriptor) as u32,
            table_offset: self.table.read_or_zero(descriptor) as u32,
            needs,
            skipped_constant_bytes: skipped_constants * CONSTANT_UNIT_BYTES,
        })
    }

    fn constants(&self, walker: &[u8]) -> Constants {
        match self.indirect_length.read_or_zero(walker) {
            _ if self.generation >= Generation::GEN12_5 => Constants::None,
            0 => Constants::Curbe,
            _ => Constants::Indirect,
        }
    }

    fn emitted_inline_data<'a>(&self, walker: &'a [u8]) -> &'a [u8] {
        match self.emits_inline_data.is_set(walker) {
            true => walker.get(self.inline_data.clone()).unwrap_or_default(),
            false => &[],
        }
    }
}

/// The fields of an interface descriptor that say how floats are rounded.
struct ModeFields {
    alternate: Optional,
    rounding: Optional,
}

impl ModeFields {
    fn bind(descriptor: Binder<'_>) -> Self {
        Self {
            alternate: descriptor.optional("Floating Point Mode"),
            rounding: descriptor.optional("Rounding Mode"),
        }
    }

    fn float_control(&self, descriptor: &[u8]) -> u32 {
        /// Until a kernel says otherwise, only the denormals of single precision are flushed.
        const KEEP_HALF_AND_DOUBLE_DENORMALS: u32 = 1 << 10 | 1 << 6;
        let rounding = self.rounding.read_or_zero(descriptor) as u32 & 3;
        KEEP_HALF_AND_DOUBLE_DENORMALS
            | rounding << 4
            | u32::from(self.alternate.is_set(descriptor))
    }
}

impl Dispatch {
    /// Whether the hardware puts constants from memory into the threads' registers.
    pub fn has_constants(&self) -> bool {
        self.constants != Constants::None
    }

    /// The lanes that run in one thread of each group.
    pub fn lanes(&self, thread: u32) -> u32 {
        let ([width, height], [right, bottom]) = (self.thread_grid, self.edge_masks);
        let mut lanes = u32::MAX >> (32 - self.simd);
        if thread % width == width - 1 {
            lanes &= right;
        }
        if thread / width % height == height - 1 {
            lanes &= bottom;
        }
        lanes
    }
}
