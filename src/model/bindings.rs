//! The surfaces and buffers that one piece of work reads and writes.
//!
//! Only what its shaders and fixed-function units use is listed. A binding table may hold more, left from earlier work.

use std::ops::Range;

use crate::device::Generation;
use crate::eu::SurfaceName;
use crate::hw::rectangle::{Operation, RectangleFields};
use crate::hw::surface::{Surface, SurfaceKind, Tiling};
use crate::hw::video::VideoRole;
use crate::hw::{
    ArgumentFormat, BlitRectangle, BlitSource, DrawKind, PixelFields, Pointer, Request, Stage,
    TargetFields,
};
use crate::machine::work::{StageWork, Work};
use crate::reach::{Action, Target};

#[derive(Clone, Debug, Default)]
pub(crate) struct Bindings {
    /// Targets first, then each stage's, then the draw's own buffers.
    pub list: Vec<Binding>,
    /// What else shaders may do, through handles, indices or pointers that only run time tells.
    pub untold: Access,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Binding {
    pub usage: Usage,
    /// `None` for a fixed-function unit.
    pub stage: Option<Stage>,
    pub access: Access,
    pub object: Object,
    /// It is the first of an array, and only run time tells which of those are used.
    pub is_array: bool,
}

/// The way in which work gets at memory, which also decides the caches that it goes through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Usage {
    RenderTarget(u8),
    Depth,
    Stencil,
    /// Through the sampler.
    Texture(SurfaceName),
    /// Through the data port: storage images and buffers, and uniform buffers that are not pushed.
    Storage(SurfaceName),
    Pointer,
    /// Pushed to a shader's registers.
    Constants,
    Vertices(u8),
    Indices,
    /// The counts of an indirect draw or dispatch that the command itself points to.
    Arguments,
    StreamOutput,
    Blit,
    Video(VideoRole),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Access {
    pub reads: bool,
    pub writes: bool,
}

/// Addresses have no sign extension.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Object {
    Image(Surface),
    Buffer {
        address: u64,
        /// `None` behind a pointer that comes with no size.
        bytes: Option<u64>,
    },
}

impl Usage {
    /// Whether the pixel pipeline draws to it.
    pub fn is_target(self) -> bool {
        matches!(self, Self::RenderTarget(_) | Self::Depth | Self::Stencil)
    }
}

impl Access {
    pub const READ: Self = Self {
        reads: true,
        writes: false,
    };
    pub const WRITE: Self = Self {
        reads: false,
        writes: true,
    };

    pub fn is_any(self) -> bool {
        self.reads || self.writes
    }
}

impl std::ops::BitOrAssign for Access {
    fn bitor_assign(&mut self, other: Self) {
        self.reads |= other.reads;
        self.writes |= other.writes;
    }
}

impl Object {
    /// `None` for a null surface.
    fn of(surface: Surface) -> Option<Self> {
        match surface.kind {
            SurfaceKind::Null | SurfaceKind::Scratch => None,
            SurfaceKind::Buffer => Some(Self::Buffer {
                address: surface.address,
                bytes: Some(surface.buffer_bytes()),
            }),
            _ => Some(Self::Image(surface)),
        }
    }

    fn bytes(range: Range<u64>) -> Option<Self> {
        let bytes = Some(
            range
                .end
                .checked_sub(range.start)
                .filter(|bytes| *bytes > 0)?,
        );
        Some(Self::Buffer {
            address: range.start,
            bytes,
        })
    }

    pub fn address(&self) -> u64 {
        match *self {
            Self::Image(surface) => surface.address,
            Self::Buffer { address, .. } => address,
        }
    }

    pub fn image(&self) -> Option<&Surface> {
        match self {
            Self::Image(surface) => Some(surface),
            Self::Buffer { .. } => None,
        }
    }
}

pub(crate) fn bindings(work: &mut Work<'_, '_>) -> Bindings {
    let mut found = Bindings::default();
    found.fill(work);
    found
}

impl Bindings {
    /// Replaces these with the bindings of `work`, which saves a walk over many draws from allocating.
    pub fn fill(&mut self, work: &mut Work<'_, '_>) {
        self.list.clear();
        self.untold = Access::default();
        match work.kind() {
            Some(DrawKind::Blit) => self.add_blit(work),
            Some(DrawKind::Video) => self.add_video(work),
            None => self.add_depth_buffers(work),
            Some(DrawKind::Dispatch) => work
                .stages()
                .iter()
                .for_each(|stage| self.add_stage(stage, work)),
            Some(_) => self.add_draw(work),
        }
        if work.traces_rays() {
            self.untold = Access {
                reads: true,
                writes: true,
            };
        }
        if let Some(Request::FromBuffer(buffer)) = work.request() {
            let stride = work
                .state
                .pipeline
                .argument_stride
                .map_or(buffer.format.bytes(), u64::from);
            let bytes =
                u64::from(buffer.most_sets.saturating_sub(1)) * stride + buffer.format.bytes();
            let places = [(buffer.address, bytes)]
                .into_iter()
                .chain(buffer.count_address.map(|address| (address, 4)));
            places
                .for_each(|(address, bytes)| self.add_read(Usage::Arguments, address, bytes, work));
        }
    }

    fn add(&mut self, usage: Usage, stage: Option<Stage>, access: Access, object: Option<Object>) {
        if let Some(object) = object.filter(|_| access.is_any()) {
            self.list.push(Binding {
                usage,
                stage,
                access,
                object,
                is_array: false,
            });
        }
    }

    fn add_read(&mut self, usage: Usage, address: u64, bytes: u64, work: &Work<'_, '_>) {
        let address = work.memory.masked(address);
        let object = match address.saturating_add(bytes) {
            // Before Gen8 a buffer is given by its last address, and the highest one sets no bound.
            0x1_0000_0000 if work.generation() < Generation::GEN8 => Some(Object::Buffer {
                address,
                bytes: None,
            }),
            end => Object::bytes(address..end),
        };
        self.add(usage, None, Access::READ, object);
    }

    fn add_blit(&mut self, work: &mut Work<'_, '_>) {
        let Some(blit) = work.blit() else {
            return self.untold = Access {
                reads: true,
                writes: true,
            };
        };
        // The blitter is told no more of a linear surface than the rectangle.
        let object = |rectangle: &BlitRectangle| match rectangle.surface.tiling == Tiling::Linear {
            true => Object::bytes(rectangle.byte_range()?),
            false => Object::of(rectangle.surface),
        };
        self.add(Usage::Blit, None, Access::WRITE, object(&blit.destination));
        if let BlitSource::Copy(source) = &blit.source {
            self.add(Usage::Blit, None, Access::READ, object(source));
        }
    }

    fn add_video(&mut self, work: &Work<'_, '_>) {
        for buffer in work.video_frame().unwrap_or_default().buffers {
            let (address, bytes) = (buffer.address, buffer.bytes);
            let object = buffer
                .image
                .map_or(Object::Buffer { address, bytes }, Object::Image);
            let access = if buffer.role.is_written() {
                Access::WRITE
            } else {
                Access::READ
            };
            self.add(Usage::Video(buffer.role), None, access, Some(object));
        }
    }

    fn add_draw(&mut self, work: &mut Work<'_, '_>) {
        let has_pixels = !work.fields(PixelFields::bind).drops_primitives(&work.state);
        let mut stages = work.stages();
        stages.retain(|stage| has_pixels || stage.stage != Stage::Fragment);
        if let Some(fragment) = stages.last().filter(|stage| stage.stage == Stage::Fragment) {
            let resolves = work.can_run()
                && work.fields(RectangleFields::bind).operation(&work.state) == Operation::Resolve;
            for (index, target) in work.render_targets(fragment) {
                self.add(
                    Usage::RenderTarget(index as u8),
                    None,
                    Access {
                        reads: resolves,
                        writes: true,
                    },
                    Object::of(target),
                );
            }
        }
        if has_pixels {
            self.add_depth_buffers(work);
        }
        for stage in &stages {
            self.add_stage(stage, work);
        }
        if work.kind() == Some(DrawKind::Draw) {
            self.add_fetched(work);
            for buffer in work.stream_outputs(&work.fields(TargetFields::bind)) {
                self.add(
                    Usage::StreamOutput,
                    None,
                    Access::WRITE,
                    Object::bytes(buffer),
                );
            }
        }
    }

    fn add_depth_buffers(&mut self, work: &mut Work<'_, '_>) {
        let (targets, pixels) = (
            work.fields(TargetFields::bind),
            work.fields(PixelFields::bind),
        );
        let (reads, writes) = match work
            .meaning
            .depth_operation(&work.command.bytes)
            .or_else(|| pixels.depth_operation(&work.state))
        {
            Some(operation) => (
                [operation.resolves, false],
                [
                    operation.resolves || operation.clears_depth,
                    operation.clears_stencil,
                ],
            ),
            None => (
                pixels.tests(&work.state),
                work.writes_depth_buffers(&targets),
            ),
        };
        if reads == [false; 2] && writes == [false; 2] {
            return;
        }
        for (index, buffer) in work.depth_buffers(&targets).into_iter().enumerate() {
            let access = Access {
                reads: reads[index],
                writes: writes[index],
            };
            self.add(
                [Usage::Depth, Usage::Stencil][index],
                None,
                access,
                buffer.and_then(Object::of),
            );
        }
    }

    fn add_fetched(&mut self, work: &mut Work<'_, '_>) {
        let (fields, state) = (work.fields(RectangleFields::bind), work.state);
        let Some(fetch) = &fields.fetch else { return };
        let elements = fetch
            .elements(&state)
            .into_iter()
            .flatten()
            .filter(|element| element.reads_memory());
        let used = elements.fold(0_u64, |used, element| {
            used | 1 << (element.buffer % u64::BITS)
        });
        for index in (0..u64::BITS - used.leading_zeros()).filter(|index| used >> index & 1 != 0) {
            if let Some(buffer) = fields.vertex_buffer(index, &state) {
                self.add_read(
                    Usage::Vertices(index as u8),
                    buffer.address,
                    buffer.size,
                    work,
                );
            }
        }
        let is_indexed = match work.request() {
            Some(Request::Vertices { is_indexed, .. }) => is_indexed,
            Some(Request::FromBuffer(buffer)) => buffer.format == ArgumentFormat::Indexed,
            _ => false,
        };
        if let Some(setting) = state.setting(fetch.indices).filter(|_| is_indexed) {
            state.pointers(setting, &mut |pointer| {
                if let Pointer::Buffer { at, size, .. } = pointer {
                    self.add_read(Usage::Indices, state.pipeline.address(at), size, work);
                }
            });
        }
    }

    fn add_stage(&mut self, stage: &StageWork, work: &mut Work<'_, '_>) {
        let first = self.list.len();
        match &stage.kernel {
            Some(kernel) => {
                let accesses = kernel.accesses();
                let reads = accesses.read_entries.iter().map(|entry| {
                    match accesses.sampled_entries.contains(entry) {
                        true => (Action::Sample, entry),
                        false => (Action::Load, entry),
                    }
                });
                for (action, entry) in reads.chain(
                    accesses
                        .written_entries
                        .iter()
                        .map(|entry| (Action::Store, entry)),
                ) {
                    self.add_use(
                        action,
                        Target::Surface(SurfaceName::Entry(entry as u8)),
                        first,
                        stage,
                        work,
                    );
                }
                for found in work.reached(stage) {
                    self.add_use(found.action, found.target, first, stage, work);
                }
                self.untold.reads |= accesses.traces_rays;
            }
            None => self.untold.reads = true,
        }
        for buffer in work.constants(stage) {
            self.add(
                Usage::Constants,
                Some(stage.stage),
                Access::READ,
                Object::bytes(buffer),
            );
        }
    }

    /// The stage's own bindings start at index `first`.
    fn add_use(
        &mut self,
        action: Action,
        target: Target,
        first: usize,
        stage: &StageWork,
        work: &mut Work<'_, '_>,
    ) {
        let access = if action == Action::Store {
            Access::WRITE
        } else {
            Access::READ
        };
        let is_array = matches!(target, Target::Surfaces(_));
        let (usage, object) = match target {
            // This one state covers a whole heap of descriptors.
            Target::Surface(SurfaceName::InHeap(_)) => return,
            Target::Surface(name) | Target::Surfaces(name) => {
                let usage = if action == Action::Sample {
                    Usage::Texture(name)
                } else {
                    Usage::Storage(name)
                };
                let surface = work
                    .memory
                    .named_surface(name, stage.table, work.state.pipeline);
                if is_array || surface.is_none() {
                    self.untold |= access;
                }
                (usage, surface.and_then(Object::of))
            }
            Target::Buffer { address, bytes } => {
                (Usage::Pointer, Some(Object::Buffer { address, bytes }))
            }
            Target::UntoldSurface | Target::UntoldPointer => return self.untold |= access,
        };
        let Some(object) = object else { return };
        let is_same = |own: &&mut Binding| {
            own.usage == usage && own.is_array == is_array && own.object == object
        };
        match self.list[first..].iter_mut().find(is_same) {
            Some(own) => own.access |= access,
            None => self.list.push(Binding {
                usage,
                stage: Some(stage.stage),
                access,
                object,
                is_array,
            }),
        }
    }
}
