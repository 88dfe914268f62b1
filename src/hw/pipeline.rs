//! The few values of a context that decide where pointers lead and which kernels run.

use super::codecs::VideoProgress;
use super::registers::{CS_DEBUG_MODE2, GT_MODE, INSTPM, MI_MODE};
use super::stage::{Stage, StageState};
use crate::device::Generation;

/// The heaps that pointers are relative to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Base {
    General,
    Surface,
    Dynamic,
    IndirectObject,
    Instruction,
    BindlessSurface,
}

/// Where a pointer leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Location {
    Address(u64),
    /// An offset from the base of a heap.
    InHeap(Base, u64),
}

impl Location {
    /// The number that the pointer holds.
    pub fn offset(self) -> u64 {
        let (Self::Address(offset) | Self::InHeap(_, offset)) = self;
        offset
    }
}

/// It is small and `Copy`, so that the state at the next draw is cheap to look ahead to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pipeline {
    pub(super) bases: [u64; Base::BindlessSurface as usize + 1],
    /// Whether the capture has placed the instruction heap.
    pub has_bases: bool,
    pub(super) binding_table_pool: Option<u64>,
    /// `GT_MODE` makes binding table pointers count eights of bytes.
    pub(super) has_wide_binding_tables: bool,
    /// Whether constant buffer 0 is an address, and no offset in dynamic state. `None` until the capture says.
    pub has_absolute_constants: Option<bool>,
    /// `MI_MODE` lets a second-level batch call a third.
    pub has_nested_batches: bool,
    /// `None` until the capture programs the stage.
    pub(super) stages: [Option<StageState>; Stage::COUNT],
    /// Some stages also have a switch in a second command. `None` until the capture sets it.
    pub(super) switches: [Option<bool>; Stage::COUNT],
    pub(super) binding_tables: [Option<u32>; Stage::COUNT],
    pub viewports: Option<u8>,
    /// From Gen8. Before that each draw has its own.
    pub topology: Option<u8>,
    /// Of the latest `GPGPU_WALKER`, whose descriptor does not say.
    pub dispatch_simd: Option<u8>,
    /// Bytes from one set of indirect arguments to the next, unless they are packed.
    pub argument_stride: Option<u32>,
    pub(super) video: VideoProgress,
}

impl Pipeline {
    pub fn base(&self, base: Base) -> u64 {
        self.bases[base as usize]
    }

    /// The address of `location`, which may still have its sign extension.
    pub fn address(&self, location: Location) -> u64 {
        match location {
            Location::Address(address) => address,
            Location::InHeap(base, offset) => self.base(base).wrapping_add(offset),
        }
    }

    pub fn kernel_address(&self, offset: u64, generation: Generation) -> u64 {
        let base = if generation >= Generation::GEN5 {
            Base::Instruction
        } else {
            Base::General
        };
        self.address(Location::InHeap(base, offset))
    }

    pub fn binding_table_address(&self, offset: u64, generation: Generation) -> u64 {
        let is_wide = self.has_wide_binding_tables && generation < Generation::GEN12_5;
        let base = self.binding_table_pool.unwrap_or(self.base(Base::Surface));
        base.wrapping_add(if is_wide { offset << 3 } else { offset })
    }

    /// The offset of a 3D stage's binding table, once the capture has given it one.
    pub fn binding_table(&self, stage: Stage) -> Option<u64> {
        self.binding_tables[stage as usize].map(u64::from)
    }

    pub fn stage(&self, stage: Stage) -> Option<StageState> {
        self.stages[stage as usize]
    }

    /// Whether each stage has the same kernel as in `other`.
    #[inline]
    pub fn has_kernels_of(&self, other: &Self) -> bool {
        self.base(Base::Instruction) == other.base(Base::Instruction)
            && self.switches == other.switches
            && self
                .stages
                .iter()
                .zip(&other.stages)
                .all(|(a, b)| a.map(|a| a.kernel) == b.map(|b| b.kernel))
    }

    /// Whether every pointer in a command leads to the same things as under `other`.
    pub fn follows_pointers_as(&self, other: &Self) -> bool {
        let Self {
            binding_tables,
            topology,
            ..
        } = *other;
        Self {
            binding_tables,
            topology,
            ..*self
        } == *other
    }

    /// Whether the stage is known to run no kernel.
    pub fn is_off(&self, stage: Stage) -> bool {
        self.switches[stage as usize] == Some(false)
            || self
                .stage(stage)
                .is_some_and(|state| state.kernel.is_none())
    }

    /// Whether a second command has switched the stage on, which the fragment, task and mesh stages need.
    pub fn is_switched_on(&self, stage: Stage) -> bool {
        self.switches[stage as usize] == Some(true)
    }

    /// Takes in a value that a command loads into the register at `offset`.
    pub fn load_register(&mut self, offset: u32, value: u32, generation: Generation) {
        // The upper half of these registers says which bits of the lower half to write.
        let written = |bit: u32| (value >> (bit + 16) & 1 != 0).then_some(value >> bit & 1 != 0);
        match offset {
            GT_MODE if generation >= Generation::GEN11 => {
                self.has_wide_binding_tables = written(10).unwrap_or(self.has_wide_binding_tables);
            }
            MI_MODE if generation >= Generation::GEN12 => {
                self.has_nested_batches = written(12).unwrap_or(self.has_nested_batches);
            }
            CS_DEBUG_MODE2 if generation >= Generation::GEN9 => {
                self.has_absolute_constants = written(4).or(self.has_absolute_constants);
            }
            INSTPM if generation < Generation::GEN9 => {
                self.has_absolute_constants = written(6).or(self.has_absolute_constants);
            }
            _ => {}
        }
    }
}
