//! Follows pointers to the structs, kernels and buffers behind them, by the rules for how much lies behind each.

use std::sync::Arc;

use smallvec::SmallVec;

use super::referent::{Buffer, Missing, Referent, Role, Shader, StateBlock, TableEntry};
use crate::capture::Space;
use crate::hw::{
    Base, BufferKind, Hardware, KernelStart, Location, MAX_DESCRIPTOR_TABLE_HINT, Meaning,
    Pipeline, Pointer, Repeats, Stage, StageState, Structs, Width,
};
use crate::machine::work::{SURFACE_ALIGNMENT, constants_address};
use crate::machine::{Kernel, Memory, Work};
use crate::spec::Layout;

/// How far a binding table of unknown length is read.
const GUESSED_TABLE_ENTRIES: u32 = 32;

pub(super) struct Follower<'d, 'w> {
    pub hardware: &'d Hardware,
    pub memory: &'w mut Memory<'d>,
    /// The pipeline when the pointer is set, whose heaps it counts from.
    pub pipeline: &'w Pipeline,
    /// The pipeline at the draw that uses the pointer, which tells how much lies behind it.
    pub at_draw: &'w Pipeline,
    pub found: &'w mut Vec<Referent<'d>>,
}

/// The pointers in one command or struct.
#[inline]
pub(super) fn pointers_in(meaning: &Meaning, bytes: &[u8]) -> SmallVec<[Pointer; 4]> {
    let mut pointers = SmallVec::new();
    meaning.pointers(bytes, &mut |pointer| pointers.push(pointer));
    pointers
}

/// Whether following `pointer` needs [`Follower::at_draw`].
pub(super) fn depends_on_draw(pointer: &Pointer) -> bool {
    match pointer {
        Pointer::Structs(structs) => !matches!(structs.repeats, Repeats::Once | Repeats::Unit(_)),
        Pointer::BindingTable { own, .. } | Pointer::Samplers { own, .. } => own.is_none(),
        Pointer::MeshConstants { .. } => true,
        Pointer::Kernel(..) | Pointer::Buffer { .. } | Pointer::FirstConstants { .. } => false,
    }
}

/// The length of an array: the capture vouches for `given` elements, and up to `shown` may exist.
#[derive(Clone, Copy)]
struct Count {
    given: u32,
    shown: u32,
}

impl Count {
    const ONE: Self = Self::exactly(1);
    const GUESSED_ONE: Self = Self { given: 0, shown: 1 };

    const fn exactly(count: u32) -> Self {
        Self {
            given: count,
            shown: count,
        }
    }
}

impl<'d, 'w> Follower<'d, 'w> {
    /// Follows pointers as `work` finds them.
    pub fn at(work: &'w mut Work<'_, 'd>, found: &'w mut Vec<Referent<'d>>) -> Self {
        Self {
            hardware: work.state.hardware,
            memory: work.memory,
            pipeline: work.state.pipeline,
            at_draw: work.state.pipeline,
            found,
        }
    }

    pub fn follow(&mut self, pointer: Pointer) {
        match pointer {
            Pointer::Structs(structs) => self.structs(structs),
            Pointer::Kernel(stage, start) => self.shader(stage, start),
            Pointer::BindingTable { stage, offset, own } => {
                self.binding_table(stage, offset, own.or_else(|| self.used(stage)))
            }
            Pointer::Samplers { stage, at, own } => {
                self.samplers(stage, at, own.or_else(|| self.used(stage)))
            }
            Pointer::Buffer { kind, at, size } => self.buffer(kind, self.address(at), size),
            Pointer::FirstConstants { pointer, size } => {
                let address = constants_address(pointer, self.pipeline, self.memory);
                self.buffer(BufferKind::Constants { index: 0 }, address, size);
            }
            Pointer::MeshConstants { stage, at } => {
                if let Some(stage) = self
                    .used(stage)
                    .filter(|stage| stage.kernel.is_some() && stage.indirect_data != 0)
                {
                    self.buffer(
                        BufferKind::IndirectData,
                        self.address(at),
                        stage.indirect_data.into(),
                    );
                }
            }
        }
    }

    /// The stage's state at the draw, if the capture sets it.
    fn used(&self, stage: Stage) -> Option<StageState> {
        self.at_draw.stage(stage)
    }

    fn address(&self, at: Location) -> u64 {
        self.memory.masked(self.pipeline.address(at))
    }

    fn structs(
        &mut self,
        Structs {
            layout,
            at,
            repeats,
        }: Structs,
    ) {
        let (layout, address) = (self.hardware.layout(layout), self.address(at));
        let (size, missing) = (layout.byte_length(), Missing::State(&layout.name));
        match repeats {
            Repeats::Once => self.array(layout, address, Count::ONE, Role::Element, missing),
            Repeats::PerViewport => {
                self.array(layout, address, self.viewports(), Role::Element, missing)
            }
            Repeats::PerRenderTarget {
                header_bytes,
                entry,
            } => {
                if !self.memory.holds(Space::Ppgtt, address) {
                    self.found.push(Referent::Unavailable {
                        what: missing,
                        address,
                    });
                } else if self.add_struct(Role::Header, layout, address, header_bytes, missing) {
                    let (entry, count) = (self.hardware.layout(entry), self.render_targets());
                    let missing = Missing::State(&entry.name);
                    self.array(
                        entry,
                        address + header_bytes as u64,
                        count,
                        Role::Element,
                        missing,
                    );
                }
            }
            Repeats::Unit(unit) => {
                _ = self.add_struct(Role::Unit(unit), layout, address, size, missing)
            }
            Repeats::Descriptors { count } => {
                for index in 0..count {
                    let step = u64::from(index) * size as u64;
                    let role = Role::Descriptor {
                        index,
                        offset: at.offset().wrapping_add(step),
                    };
                    if !self.add_struct(role, layout, address + step, size, Missing::Descriptors) {
                        break;
                    }
                }
            }
        }
    }

    /// Adds a struct and what it points to in its turn. Returns whether the capture holds it.
    fn add_struct(
        &mut self,
        role: Role,
        layout: &'d Layout,
        address: u64,
        length: usize,
        what: Missing<'d>,
    ) -> bool {
        let Some(block) = self.block(role, layout, address, length) else {
            self.found.push(Referent::Unavailable { what, address });
            return false;
        };
        let meaning = self.hardware.meaning(layout);
        let pointers = pointers_in(meaning, &block.bytes);
        self.found.push(Referent::State(block));
        self.found.extend(meaning.unbound().map(Referent::Unbound));
        pointers
            .into_iter()
            .for_each(|pointer| self.follow(pointer));
        true
    }

    /// `length` bytes of `layout` at `address`, if the capture holds them.
    fn block(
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

    fn array(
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
                None if is_guess && index > 0 => return,
                None => {
                    return self.found.push(Referent::Unavailable {
                        what: missing,
                        address,
                    });
                }
            }
        }
    }

    fn buffer(&mut self, kind: BufferKind, address: u64, size: u64) {
        let address = self.memory.masked(address);
        let is_available = self.memory.may_hold(Space::Ppgtt, address);
        self.found.push(Referent::Buffer(Buffer {
            kind,
            address,
            size,
            is_available,
        }));
    }

    fn shader(&mut self, stage: Stage, KernelStart { mut width, offset }: KernelStart) {
        if (stage, width) == (Stage::Compute, Width::Unknown) {
            width = self
                .at_draw
                .dispatch_simd
                .map_or(Width::Unknown, Width::Simd);
        }
        let address = self.memory.masked(
            self.pipeline
                .kernel_address(offset, self.hardware.generation()),
        );
        let kernel = self.memory.kernel(address);
        self.found.push(Referent::Shader(Shader {
            stage,
            width,
            address,
            kernel,
        }));
    }

    fn viewports(&self) -> Count {
        self.at_draw
            .viewports
            .map_or(Count::GUESSED_ONE, |count| Count::exactly(count.into()))
    }

    /// No command counts render targets, but the fragment shader names those that it writes.
    fn render_targets(&mut self) -> Count {
        let Some(stage) = self.at_draw.stage(Stage::Fragment) else {
            return Count::GUESSED_ONE;
        };
        match (stage.kernel, self.kernel_of(stage)) {
            (_, Some(kernel)) => Count::exactly(kernel.resources().render_targets.max(1)),
            (Some(_), None) => Count::GUESSED_ONE,
            (None, None) => Count::ONE,
        }
    }

    /// `used` is the stage's state at the draw, if the capture sets it.
    fn samplers(&mut self, stage: Stage, at: Location, used: Option<StageState>) {
        let Some(layout) = self.hardware.sampler_state() else {
            return;
        };
        let offset = at.offset();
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
            self.address(at),
            count,
            |index| Role::Sampler { stage, index },
            Missing::Samplers,
        );
    }

    /// `used` is the stage's state at the draw, if the capture sets it.
    fn binding_table(&mut self, stage: Stage, offset: u64, used: Option<StageState>) {
        let Some(surface) = self.hardware.surface_state() else {
            return;
        };
        let count = self.table_entries(stage, offset, used);
        let table = self.memory.masked(
            self.pipeline
                .binding_table_address(offset, self.hardware.generation()),
        );
        self.found.push(Referent::Table {
            stage,
            address: table,
        });
        for index in 0..count.shown {
            let (address, is_guess) = (table + 4 * u64::from(index), index >= count.given);
            let Some(offset) = self.memory.dword(Space::Ppgtt, address) else {
                if index == 0 || !is_guess {
                    self.found.push(Referent::Unavailable {
                        what: Missing::BindingTable,
                        address,
                    });
                }
                return;
            };
            let state = self.address(Location::InHeap(Base::Surface, offset.into()));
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
        self.memory.kernel(
            self.at_draw
                .kernel_address(stage.kernel?, self.hardware.generation()),
        )
    }
}
