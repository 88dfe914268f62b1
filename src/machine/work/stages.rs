//! The stages that a piece of work runs, each with its kernel, binding table and constants.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::view::Work;
use crate::capture::Space;
use crate::eu::SurfaceName;
use crate::hw::surface::{ClearColor, Surface};
use crate::hw::{
    Base, DrawKind, LaunchFields, Location, Meaning, Pipeline, Pointer, Repeats, Stage, StageState,
};
use crate::machine::kernel::Kernel;
use crate::machine::memory::Memory;

/// No heap is larger.
const MAX_HEAP_BYTES: u64 = 1 << 32;
pub(crate) const SURFACE_ALIGNMENT: u32 = 32;

/// One stage of one piece of work.
#[derive(Clone)]
pub(crate) struct StageWork {
    pub stage: Stage,
    pub state: StageState,
    /// Where its narrowest kernel is. The others are the same shader at other widths.
    pub address: u64,
    /// `None` if the capture lacks the code.
    pub kernel: Option<Arc<Kernel>>,
    /// The address of its binding table, once the capture has given it one.
    pub table: Option<u64>,
}

impl StageWork {
    /// A bit for each binding table entry that it writes as a render target.
    pub fn render_targets(&self) -> u8 {
        match &self.kernel {
            _ if self.stage != Stage::Fragment => 0,
            Some(kernel) => kernel.accesses().render_targets,
            // Where the code cannot be read, the first entry is a render target if any is.
            None => 1,
        }
    }
}

/// A dispatch's interface descriptor: in memory before Gen12.5, and from then on the walker itself.
pub(crate) struct Descriptor<'d> {
    pub meaning: &'d Meaning,
    pub bytes: Cow<'d, [u8]>,
}

impl<'d> Work<'_, 'd> {
    /// The stages that are on, in pipeline order.
    pub fn stages(&mut self) -> SmallVec<[StageWork; 2]> {
        let stages: &[Stage] = match self.kind() {
            Some(DrawKind::Draw) => &Stage::OF_VERTEX_DRAW,
            Some(DrawKind::Mesh) => &Stage::OF_MESH_DRAW,
            Some(DrawKind::Dispatch) => &[Stage::Compute],
            _ => &[],
        };
        stages
            .iter()
            .filter_map(|stage| self.stage(*stage))
            .collect()
    }

    /// `None` if the stage is off, or the capture does not set it up.
    pub fn stage(&mut self, stage: Stage) -> Option<StageWork> {
        let (pipeline, generation) = (self.state.pipeline, self.generation());
        let (state, table) = match stage {
            Stage::Compute => self.compute_state()?,
            _ if pipeline.is_off(stage) => return None,
            _ => (pipeline.stage(stage)?, pipeline.binding_table(stage)),
        };
        let address = self
            .memory
            .masked(pipeline.kernel_address(state.kernel?, generation));
        Some(StageWork {
            stage,
            state,
            address,
            kernel: self.memory.kernel(address),
            table: table.map(|offset| {
                self.memory
                    .masked(pipeline.binding_table_address(offset, generation))
            }),
        })
    }

    /// `None` if the capture lacks it.
    pub fn descriptor(&mut self) -> Option<Descriptor<'d>> {
        let fields = self.meaning.work.as_ref()?;
        if fields.has_own_descriptor() {
            let (meaning, bytes) = (self.meaning, self.command.bytes.clone());
            return Some(Descriptor { meaning, bytes });
        }
        let index = fields.descriptor_index(&self.command.bytes);
        let mut loaded = None;
        self.state.pointers(
            self.state
                .setting(self.fields(LaunchFields::bind).descriptors)?,
            &mut |pointer| {
                if let Pointer::Structs(structs) = pointer
                    && matches!(structs.repeats, Repeats::Descriptors { count } if index < count)
                {
                    loaded = Some(structs);
                }
            },
        );
        let hardware = self.state.hardware;
        let layout = hardware.layout(loaded?.layout);
        let offset = u64::from(index) * layout.byte_length() as u64;
        let address = self.state.pipeline.address(loaded?.at).wrapping_add(offset);
        Some(Descriptor {
            meaning: hardware.meaning(layout),
            bytes: self
                .memory
                .read_exact(Space::Ppgtt, address, layout.byte_length())?,
        })
    }

    fn compute_state(&mut self) -> Option<(StageState, Option<u64>)> {
        let descriptor = self.descriptor()?;
        let (mut state, mut table) = (StageState::default(), None);
        descriptor
            .meaning
            .pointers(&descriptor.bytes, &mut |pointer| match pointer {
                Pointer::Kernel(_, kernel) => state.kernel = Some(kernel.offset),
                Pointer::BindingTable { offset, own, .. } => {
                    (state, table) = (own.unwrap_or(state), Some(offset))
                }
                _ => {}
            });
        Some((state, table))
    }

    /// The buffers that the hardware puts in the registers of `stage`'s threads, in order.
    pub fn constants(&mut self, stage: &StageWork) -> SmallVec<[Range<u64>; 4]> {
        let (state, mut pointers) = (self.state, SmallVec::<[Pointer; 4]>::new());
        let launch = || state.hardware.bound(LaunchFields::bind);
        let setting = match stage.stage {
            Stage::Compute => {
                self.meaning
                    .pointers(&self.command.bytes, &mut |pointer| pointers.push(pointer));
                let has_own = pointers
                    .iter()
                    .any(|pointer| matches!(pointer, Pointer::Buffer { .. }));
                state.setting(launch().curbe).filter(|_| !has_own)
            }
            Stage::Task | Stage::Mesh => state.setting(launch().mesh_data(stage.stage)),
            stage => {
                pointers.extend(
                    state
                        .constant_buffers(stage)
                        .into_iter()
                        .flatten()
                        .map(|(pointer, _)| pointer),
                );
                None
            }
        };
        setting.inspect(|setting| state.pointers(setting, &mut |pointer| pointers.push(pointer)));
        let buffer = |pointer: Pointer| {
            let (address, size) = match pointer {
                Pointer::Buffer { kind, at, size } if kind.is_pushed() => {
                    (state.pipeline.address(at), size)
                }
                Pointer::FirstConstants { pointer, size } => (
                    constants_address(pointer, state.pipeline, self.memory),
                    size,
                ),
                Pointer::MeshConstants { at, .. } => {
                    (state.pipeline.address(at), stage.state.indirect_data.into())
                }
                _ => return None,
            };
            let address = self.memory.masked(address);
            (size > 0).then(|| address..address.saturating_add(size))
        };
        pointers.into_iter().filter_map(buffer).collect()
    }

    /// The bytes of a command that go to the registers of `stage`'s threads as they are.
    pub fn inline_data(&self, stage: Stage) -> &[u8] {
        let holder = || match stage {
            Stage::Compute => Some((self.meaning, &*self.command.bytes)),
            Stage::Task | Stage::Mesh => {
                let record = self.state.record(
                    self.state
                        .setting(self.fields(LaunchFields::bind).mesh_data(stage))?,
                );
                Some((self.state.hardware.meaning(record.layout), record.bytes))
            }
            _ => None,
        };
        let data = holder().and_then(|(meaning, bytes)| {
            bytes.get(meaning.descriptor.as_ref()?.inline_data.clone())
        });
        data.unwrap_or_default()
    }
}

impl Memory<'_> {
    /// The surface that entry `index` of the binding table at `table` leads to.
    pub fn table_surface(
        &mut self,
        table: u64,
        index: u32,
        pipeline: &Pipeline,
    ) -> Option<Surface> {
        let address = self.table_entry(table, index, pipeline)?;
        self.surface(address)
    }

    /// The surface that a kernel with the binding table at `table` knows as `name`.
    pub fn named_surface(
        &mut self,
        name: SurfaceName,
        table: Option<u64>,
        pipeline: &Pipeline,
    ) -> Option<Surface> {
        match name {
            SurfaceName::Entry(index) => self.table_surface(table?, index.into(), pipeline),
            SurfaceName::Bindless(offset) => self.bindless_surface(offset, pipeline),
            SurfaceName::InHeap(offset) => {
                self.surface(pipeline.address(Location::InHeap(Base::Surface, offset.into())))
            }
        }
    }

    /// The address of the surface state that entry `index` of the binding table at `table` leads to.
    #[inline]
    pub fn table_entry(&mut self, table: u64, index: u32, pipeline: &Pipeline) -> Option<u64> {
        let offset = self.dword(Space::Ppgtt, table.wrapping_add(4 * u64::from(index)))?;
        let address = pipeline.address(Location::InHeap(Base::Surface, offset.into()));
        offset.is_multiple_of(SURFACE_ALIGNMENT).then_some(address)
    }

    /// The surface whose state lies `offset` bytes into the bindless heap.
    pub fn bindless_surface(&mut self, offset: u32, pipeline: &Pipeline) -> Option<Surface> {
        self.surface(pipeline.address(Location::InHeap(Base::BindlessSurface, offset.into())))
    }

    /// The surface whose state lies at `address`. Its own address is without its sign extension.
    pub fn surface(&mut self, address: u64) -> Option<Surface> {
        let surfaces = self.decoder().hardware().surfaces()?;
        let length = surfaces.byte_length();
        let mut surface = match self.read(Space::Ppgtt, address, length) {
            bytes if bytes.len() == length => surfaces.decode(&bytes),
            // On Gen9, commands copy the clear colour to the end of the state, from memory that a trace may lack.
            bytes if bytes.len() >= surfaces.bytes_before_clear_color() => Surface {
                clear_color: ClearColor::None,
                ..surfaces.decode(&[&bytes, &vec![0; length - bytes.len()][..]].concat())
            },
            _ => return None,
        };
        surface.address = self.masked(surface.address);
        Some(surface)
    }
}

/// Where a stage's first constant buffer is. If the capture never says how `pointer` is meant, what memory holds decides.
pub(crate) fn constants_address(pointer: u64, pipeline: &Pipeline, memory: &mut Memory<'_>) -> u64 {
    let relative = pipeline.address(Location::InHeap(Base::Dynamic, pointer));
    let mut holds = |address: u64| memory.holds(Space::Ppgtt, address);
    let is_absolute = pipeline
        .has_absolute_constants
        .unwrap_or_else(|| pointer >= MAX_HEAP_BYTES || !holds(relative) && holds(pointer));
    if is_absolute { pointer } else { relative }
}
