//! What handlers use to follow pointers, and the rules for how much lies behind one.

use std::sync::Arc;

use super::Decoder;
use super::kernel::{Kernel, RecentKernels};
use super::referent::{
    Buffer, BufferKind, Missing, Referent, Role, Shader, StateBlock, TableEntry, Width,
};
use super::state::{Base, Stage, StageState, State};
use crate::capture::Space;
use crate::device::Generation;
use crate::memory::Memory;
use crate::spec::Layout;

/// How far a binding table of unknown length is read.
const GUESSED_TABLE_ENTRIES: u32 = 32;
/// The most that an interface descriptor can say of a table, however long it is.
const MAX_DESCRIPTOR_TABLE_HINT: u32 = 31;
const SURFACE_ALIGNMENT: u32 = 32;

pub(super) struct Follower<'d, 'w> {
    pub decoder: &'d Decoder,
    pub memory: &'w mut Memory<'d>,
    pub kernels: &'w mut RecentKernels,
    /// Gives the bases.
    pub state: &'w State,
    /// Gives the counts.
    pub at_draw: &'w State,
    pub found: &'w mut Vec<Referent<'d>>,
}

/// The length of an array: the capture vouches for `given` elements, and up to `shown` may exist.
#[derive(Clone, Copy)]
pub(super) struct Count {
    given: u32,
    shown: u32,
}

impl Count {
    pub const ONE: Self = Self::exactly(1);
    const GUESSED_ONE: Self = Self { given: 0, shown: 1 };

    pub const fn exactly(count: u32) -> Self {
        Self {
            given: count,
            shown: count,
        }
    }
}

impl<'d> Follower<'d, '_> {
    pub fn generation(&self) -> Generation {
        self.decoder.generation()
    }

    pub fn address(&self, base: Base, offset: u64) -> u64 {
        self.memory
            .masked(self.state.base(base).wrapping_add(offset))
    }

    /// `length` bytes of `layout` at `address`, if the capture holds them.
    pub fn block(
        &mut self,
        role: Role,
        layout: &'d Layout,
        address: u64,
        length: usize,
    ) -> Option<StateBlock<'d>> {
        let bytes = self.memory.read_exact(Space::Ppgtt, address, length)?;
        Some(StateBlock {
            role,
            address,
            layout,
            bytes,
            is_guess: false,
        })
    }

    /// Adds a block that was read, or says that it is `missing`.
    pub fn add(&mut self, block: Option<StateBlock<'d>>, missing: Missing<'d>, address: u64) {
        self.found.push(block.map_or(
            Referent::Unavailable {
                what: missing,
                address,
            },
            Referent::State,
        ));
    }

    pub fn array(
        &mut self,
        layout: &'d Layout,
        address: u64,
        count: Count,
        role: impl Fn(u32) -> Role,
        missing: Missing<'d>,
    ) {
        for index in 0..count.shown {
            let address = address + u64::from(index) * layout.byte_length() as u64;
            let is_guess = index >= count.given;
            match self.block(role(index), layout, address, layout.byte_length()) {
                Some(block) => self
                    .found
                    .push(Referent::State(StateBlock { is_guess, ..block })),
                None if is_guess => return,
                None => return self.add(None, missing, address),
            }
        }
    }

    pub fn buffer(&mut self, kind: BufferKind, address: u64, size: u64) {
        let address = self.memory.masked(address);
        let is_available = self.memory.holds(Space::Ppgtt, address);
        self.found.push(Referent::Buffer(Buffer {
            kind,
            address,
            size,
            is_available,
        }));
    }

    pub fn shader(&mut self, stage: Stage, width: Width, offset: u64) {
        let base = if self.generation() >= Generation::GEN5 {
            Base::Instruction
        } else {
            Base::General
        };
        let address = self.address(base, offset);
        let kernel = self.kernel_at(address);
        self.found.push(Referent::Shader(Shader {
            stage,
            width,
            address,
            kernel,
        }));
    }

    pub fn viewports(&self) -> Count {
        self.at_draw
            .viewports
            .map_or(Count::GUESSED_ONE, |count| Count::exactly(count.into()))
    }

    /// No command counts render targets, but the fragment shader names those that it writes.
    pub fn render_targets(&mut self) -> Count {
        let Some(stage) = self.at_draw.stage(Stage::Fragment) else {
            return Count::GUESSED_ONE;
        };
        match (stage.kernel, self.kernel_of(stage)) {
            (_, Some(kernel)) => Count::exactly(kernel.resources().render_targets.max(1)),
            (Some(_), None) => Count::GUESSED_ONE,
            (None, None) => Count::ONE,
        }
    }

    /// The samplers at `offset`. `used` is the stage's state at the draw, if the capture sets it.
    pub fn samplers(
        &mut self,
        stage: Stage,
        layout: &'d Layout,
        base: Base,
        offset: u64,
        used: Option<StageState>,
    ) {
        let count = match used {
            Some(StageState { kernel: None, .. }) => return,
            Some(StageState {
                sampler_groups: 0, ..
            }) if offset == 0 => return,
            Some(used) => {
                // The hardware is told the count in fours, if at all; the kernel knows better.
                let most = 4 * u32::from(used.sampler_groups);
                let least = most.saturating_sub(3);
                match self
                    .kernel_of(used)
                    .and_then(|kernel| kernel.resources().samplers)
                {
                    Some(named) => Count::exactly(named.max(least)),
                    None => Count {
                        given: least,
                        shown: most.max(1),
                    },
                }
            }
            None => Count {
                given: 0,
                shown: (offset != 0).into(),
            },
        };
        self.array(
            layout,
            self.address(base, offset),
            count,
            |index| Role::Sampler { stage, index },
            Missing::Samplers,
        );
    }

    /// The binding table at `offset`. `used` is the stage's state at the draw, if the capture sets it.
    pub fn binding_table(
        &mut self,
        stage: Stage,
        surface: &'d Layout,
        offset: u64,
        used: Option<StageState>,
    ) {
        let count = self.table_entries(stage, offset, used);
        let is_wide = self.state.wide_binding_tables && self.generation() < Generation::GEN12_5;
        let base = self
            .state
            .binding_table_pool
            .unwrap_or(self.state.base(Base::Surface));
        let table =
            self.memory
                .masked(base.wrapping_add(if is_wide { offset << 3 } else { offset }));
        for index in 0..count.shown {
            let (address, is_guess) = (table + 4 * u64::from(index), index >= count.given);
            let Some(offset) = self.memory.dword(Space::Ppgtt, address) else {
                if index == 0 || !is_guess {
                    self.add(None, Missing::BindingTable, address);
                }
                return;
            };
            let state = self.address(Base::Surface, offset.into());
            let surface = offset
                .is_multiple_of(SURFACE_ALIGNMENT)
                .then(|| self.block(Role::Surface, surface, state, surface.byte_length()))
                .flatten();
            if is_guess && (surface.is_none() || offset == 0 && index > 0) {
                return;
            }
            self.found.push(Referent::TableEntry(TableEntry {
                stage,
                index,
                offset,
                surface,
                is_guess,
            }));
        }
    }

    fn table_entries(&mut self, stage: Stage, offset: u64, used: Option<StageState>) -> Count {
        let hint = match used {
            Some(StageState { kernel: None, .. }) => return Count::exactly(0),
            _ => used.map_or(0, |used| used.table_entries.into()),
        };
        let is_capped = stage == Stage::Compute && hint == MAX_DESCRIPTOR_TABLE_HINT;
        if hint != 0 && !is_capped {
            return Count::exactly(hint);
        }
        match used.and_then(|used| self.kernel_of(used)?.resources().surfaces) {
            Some(named) => Count::exactly(named.max(hint)),
            // A table may lie at offset 0, but that is also how drivers say that there is none.
            None if hint != 0 || offset == 0 => Count::exactly(hint),
            None => Count {
                given: 0,
                shown: GUESSED_TABLE_ENTRIES,
            },
        }
    }

    fn kernel_of(&mut self, stage: StageState) -> Option<Arc<Kernel>> {
        let address = self
            .at_draw
            .base(Base::Instruction)
            .wrapping_add(stage.kernel?);
        self.kernel_at(self.memory.masked(address))
    }

    fn kernel_at(&mut self, address: u64) -> Option<Arc<Kernel>> {
        self.kernels
            .get(&self.decoder.kernels, self.memory, address)
    }
}
