//! The commands that draw or dispatch, and what each asks for.

use std::sync::Arc;

use super::binder::{Binder, Optional};
use super::blit::BlitFields;
use super::registers::{DISPATCH_PARAMETERS, DRAW_PARAMETERS, MESH_PARAMETERS};
use super::streamer::{Operand, PostSync, Written};
use crate::device::Generation;
use crate::spec::{Enum, FieldValue, Slot};

/// Whether `dword` could start a command that draws: all of those have one type and opcode.
pub(crate) fn is_draw_header(dword: u32) -> bool {
    dword >> 20 == 0x7b0
}

/// The topology of the driver's own copies and clears.
pub(crate) const RECTANGLE_LIST: u8 = 0x0f;

const TOPOLOGY_FIELD: &str = "Primitive Topology Type";

/// The fields of a direct draw, in the order of [`Request::Vertices`].
pub(crate) const VERTEX_FIELDS: [&str; 5] = [
    "Vertex Count Per Instance",
    "Start Vertex Location",
    "Instance Count",
    "Start Instance Location",
    "Base Vertex Location",
];
/// The fields of a direct dispatch.
pub(crate) const GROUP_FIELDS: [&str; 3] = [
    "Thread Group ID X Dimension",
    "Thread Group ID Y Dimension",
    "Thread Group ID Z Dimension",
];

/// The kinds of command that count as draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DrawKind {
    /// A draw through the vertex pipeline.
    Draw,
    /// A draw through the mesh pipeline.
    Mesh,
    /// A compute dispatch.
    Dispatch,
    /// A copy or fill by the blitter.
    Blit,
    /// A frame that the video engine decodes or encodes.
    Video,
}

impl DrawKind {
    /// `draw`, `mesh`, `dispatch`, `blit` or `video`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Draw => "draw",
            Self::Mesh => "mesh",
            Self::Dispatch => "dispatch",
            Self::Blit => "blit",
            Self::Video => "video",
        }
    }
}

/// Where one of a draw's counts comes from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Parameter {
    /// A field of the command.
    Field(Slot),
    Register(u32),
    Constant(u32),
    /// The hardware works it out from what was streamed out.
    Counted,
    /// The definitions lack the field.
    Undefined,
}

/// What a command asks for, before any register or memory is read.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Request {
    Vertices {
        is_indexed: bool,
        /// In the order of [`VERTEX_FIELDS`].
        parameters: [Parameter; 5],
    },
    Groups([Parameter; 3]),
    /// The command runs once for each set of arguments in a buffer.
    FromBuffer(ArgumentBuffer),
    /// A blit or a video frame, which has no counts.
    Blit,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ArgumentBuffer {
    pub format: ArgumentFormat,
    pub address: u64,
    pub most_sets: u32,
    /// The dword there lowers the number of sets.
    pub count_address: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ArgumentFormat {
    Sequential,
    Indexed,
    Groups,
    /// A count of mesh groups, and the first one's id.
    GroupRange,
}

impl ArgumentFormat {
    /// For each dword of a set, its position in [`VERTEX_FIELDS`] or [`GROUP_FIELDS`].
    pub fn positions(self) -> &'static [usize] {
        match self {
            Self::Sequential => &[0, 2, 1, 3],
            Self::Indexed => &[0, 2, 1, 4, 3],
            Self::Groups => &[0, 1, 2],
            Self::GroupRange => &[0],
        }
    }

    /// From one set to the next, where they are packed.
    pub fn bytes(self) -> u64 {
        match self {
            Self::GroupRange => 8,
            _ => 4 * self.positions().len() as u64,
        }
    }
}

/// The shape of one group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct LocalSize {
    /// The hardware is told this only from Gen12.5, and not by every driver.
    pub dimensions: Option<[u32; 3]>,
    pub invocations: Option<u32>,
    pub simd: Option<u8>,
}

/// Every field that any kind of draw has.
pub(crate) struct WorkFields {
    kind: DrawKind,
    predicated: Optional,
    indirect: Optional,
    topology: Optional,
    indexed: Optional,
    vertices: [Optional; 5],
    counts_itself: Optional,
    groups: [Optional; 3],
    buffer: Option<BufferFields>,
    /// Which of the loaded interface descriptors a dispatch runs, if it has none within it.
    descriptor: Optional,
    own_kernel: Optional,
    traces_rays: Optional,
    post_sync: [Optional; 3],
    pub local: LocalFields,
    pub blit: Option<BlitFields>,
}

/// Those of `EXECUTE_INDIRECT_DRAW` and `EXECUTE_INDIRECT_DISPATCH`.
struct BufferFields {
    format: Optional,
    address: Slot,
    most: Optional,
    has_count: Optional,
    count_address: Optional,
}

impl BufferFields {
    fn format(&self, bytes: &[u8]) -> ArgumentFormat {
        match self.format.read(bytes) {
            Some(0) => ArgumentFormat::Sequential,
            Some(1) => ArgumentFormat::Indexed,
            Some(3) => ArgumentFormat::GroupRange,
            _ => ArgumentFormat::Groups,
        }
    }
}

impl WorkFields {
    pub(super) fn bind(binder: Binder<'_>, kind: DrawKind) -> Self {
        let field = |name: &str| binder.optional(name);
        let buffer = field("Argument Buffer Start Address").0;
        Self {
            kind,
            predicated: field("Predicate Enable"),
            indirect: field("Indirect Parameter Enable"),
            topology: field(TOPOLOGY_FIELD),
            indexed: field("Vertex Access Type"),
            vertices: VERTEX_FIELDS.map(field),
            counts_itself: binder.optional_any(&[
                "End Offset Enable",
                "Internal Vertex Count",
                "Indirect Vertex Count",
            ]),
            groups: ["X", "Y", "Z"].map(|axis| {
                binder.optional_any(&[
                    &format!("Thread Group ID {axis} Dimension"),
                    &format!("ThreadGroup Count {axis}"),
                ])
            }),
            buffer: buffer.map(|address| BufferFields {
                format: field("Argument Format"),
                address,
                most: field("Max Count"),
                has_count: field("Count Buffer Indirect Enable"),
                count_address: field("Count Buffer Address"),
            }),
            descriptor: field("Interface Descriptor Offset"),
            own_kernel: field("Kernel Start Pointer"),
            traces_rays: field("BTD Mode"),
            post_sync: match kind {
                DrawKind::Dispatch => {
                    ["Operation", "Destination Address", "Immediate Data"].map(field)
                }
                _ => Default::default(),
            },
            local: LocalFields::bind(binder),
            blit: (kind == DrawKind::Blit).then(|| BlitFields::bind(binder)),
        }
    }

    #[inline]
    pub fn kind(&self, bytes: &[u8]) -> DrawKind {
        match (
            self.kind,
            self.buffer.as_ref().map(|buffer| buffer.format(bytes)),
        ) {
            (DrawKind::Draw, Some(ArgumentFormat::Groups | ArgumentFormat::GroupRange)) => {
                DrawKind::Mesh
            }
            (kind, _) => kind,
        }
    }

    /// Whether it runs only if `MI_PREDICATE_RESULT` is set.
    #[inline]
    pub fn is_predicated(&self, bytes: &[u8]) -> bool {
        self.predicated.is_set(bytes)
    }

    /// Whether its counts come from registers.
    pub fn is_indirect(&self, bytes: &[u8]) -> bool {
        self.indirect.is_set(bytes)
    }

    /// Whether its counts are in its own fields.
    pub fn has_own_counts(&self, bytes: &[u8]) -> bool {
        self.buffer.is_none() && !self.is_indirect(bytes)
    }

    /// The draw's own topology, which counts only before Gen8.
    pub fn topology(&self, bytes: &[u8]) -> Option<u8> {
        Some(self.topology.read(bytes)? as u8)
    }

    /// Whether a dispatch starts the shaders of a ray tracing pipeline.
    #[inline]
    pub fn traces_rays(&self, bytes: &[u8]) -> bool {
        self.traces_rays.is_set(bytes)
    }

    /// Whether the hardware takes the value of `field` from the command, and not from registers or other state.
    pub fn heeds(&self, field: &FieldValue<'_>, bytes: &[u8], generation: Generation) -> bool {
        let is_at = |own: &Optional| own.0.is_some_and(|slot| slot.start == field.start);
        let is_count = self.vertices.iter().chain(&self.groups).any(is_at);
        !(is_count && !self.has_own_counts(bytes)
            || is_at(&self.topology) && generation >= Generation::GEN8)
    }

    /// Whether a dispatch has its interface descriptor within it.
    pub fn has_own_descriptor(&self) -> bool {
        self.own_kernel.exists()
    }

    pub fn descriptor_index(&self, bytes: &[u8]) -> u32 {
        self.descriptor.read_or_zero(bytes) as u32
    }

    pub fn request(&self, bytes: &[u8]) -> Request {
        if let Some(buffer) = &self.buffer {
            let count_address = buffer.count_address.read(bytes);
            return Request::FromBuffer(ArgumentBuffer {
                format: buffer.format(bytes),
                address: buffer.address.read(bytes),
                most_sets: buffer.most.read_or_zero(bytes) as u32,
                count_address: count_address.filter(|_| buffer.has_count.is_set(bytes)),
            });
        }
        match self.kind {
            DrawKind::Draw => self.vertices(bytes),
            DrawKind::Mesh => self.groups(MESH_PARAMETERS, bytes),
            DrawKind::Dispatch => self.groups(DISPATCH_PARAMETERS, bytes),
            DrawKind::Blit | DrawKind::Video => Request::Blit,
        }
    }

    fn vertices(&self, bytes: &[u8]) -> Request {
        let mut parameters = match self.is_indirect(bytes) {
            true => DRAW_PARAMETERS.map(Parameter::Register),
            false => self
                .vertices
                .map(|field| field.0.map_or(Parameter::Constant(0), Parameter::Field)),
        };
        if self.counts_itself.is_set(bytes) {
            parameters[0] = Parameter::Counted;
        }
        Request::Vertices {
            is_indexed: self.indexed.is_set(bytes),
            parameters,
        }
    }

    fn groups(&self, registers: [u32; 3], bytes: &[u8]) -> Request {
        Request::Groups(std::array::from_fn(|axis| match self.groups[axis].0 {
            // 3DMESH_1D has only X.
            None if self.groups[0].exists() => Parameter::Constant(1),
            None => Parameter::Undefined,
            Some(_) if self.is_indirect(bytes) => Parameter::Register(registers[axis]),
            Some(field) => Parameter::Field(field),
        }))
    }

    /// What a walker writes when its last thread has ended.
    #[inline]
    pub fn post_sync(&self, bytes: &[u8]) -> Option<PostSync> {
        const IMMEDIATE: u64 = 1;
        /// The start and the end, by the context's clock and by the global one.
        const TIMESTAMP_DWORDS: u32 = 4;
        let [operation, address, data] = self.post_sync;
        let operation = operation.read(bytes).filter(|code| *code != 0)?;
        Some(PostSync {
            to: Operand::in_ppgtt(address.read(bytes)? & !3),
            dwords: if operation == IMMEDIATE {
                2
            } else {
                TIMESTAMP_DWORDS
            },
            value: Written::of_operation(operation, data.read_or_zero(bytes)),
        })
    }
}

/// The names of the topologies.
pub(super) fn topology_names(binder: Binder<'_>) -> Option<Arc<Enum>> {
    let fields = binder.layout.declared_fields();
    let field = fields.iter().find(|field| field.name == TOPOLOGY_FIELD)?;
    field.values.clone()
}

/// The fields of a walker, task shader or mesh shader that give the shape of a group.
pub(crate) struct LocalFields {
    simd: Optional,
    threads: Optional,
    /// `GPGPU_WALKER` counts threads along three axes.
    thread_maxima: [Optional; 3],
    /// The channels that run in a group's last thread.
    last_mask: Optional,
    maxima: [Optional; 3],
}

impl LocalFields {
    pub(super) fn bind(binder: Binder<'_>) -> Self {
        Self {
            simd: binder.optional("SIMD Size"),
            threads: binder.optional("Number of Threads in GPGPU Thread Group"),
            thread_maxima: ["Width", "Height", "Depth"]
                .map(|axis| binder.optional(&format!("Thread {axis} Counter Maximum"))),
            last_mask: binder.optional_any(&["Execution Mask", "Right Execution Mask"]),
            maxima: ["X", "Y", "Z"].map(|axis| binder.optional(&format!("Local {axis} Maximum"))),
        }
    }

    pub fn read(&self, bytes: &[u8]) -> LocalSize {
        let log = self.simd.read(bytes).filter(|log| *log <= 2);
        let simd = log.map(|log| 8_u8 << log);
        let invocations = simd.and_then(|simd| self.invocations(bytes, simd.into()));
        let [x, y, z] = self.maxima.map(|maximum| maximum.read_count(bytes));
        // Drivers that compute local ids in the shader may leave the maxima at 0.
        let dimensions = || {
            let dimensions = [x?, y?, z?];
            let product = dimensions.into_iter().try_fold(1, u32::checked_mul)?;
            (product == invocations?).then_some(dimensions)
        };
        LocalSize {
            dimensions: dimensions(),
            invocations,
            simd,
        }
    }

    fn invocations(&self, bytes: &[u8], simd: u32) -> Option<u32> {
        let [width, height, depth] = self.thread_maxima.map(|maximum| maximum.read_count(bytes));
        let threads = width.or_else(|| self.threads.read_u32(bytes))?;
        let in_last_thread = (self.last_mask.read_u32(bytes)? << (32 - simd)).count_ones();
        let in_whole_threads = threads.checked_sub(1)?.checked_mul(simd)?;
        let in_row = in_whole_threads.checked_add(in_last_thread)?;
        in_row
            .checked_mul(height.unwrap_or(1))?
            .checked_mul(depth.unwrap_or(1))
    }
}
