//! The fields that describe draws, found once for each set of definitions.

use super::{Area, LocalSize, Size, Topology, VERTEX_FIELDS};
use crate::spec::{Definitions, Field, Kind, Layout, Slot};
use crate::walk::Stage;

/// A field that these definitions may lack.
#[derive(Clone, Copy)]
pub(super) struct Optional(Option<Slot>);

impl Optional {
    fn bind(layout: &Layout, names: &[&str]) -> Self {
        Self(layout.slot(names))
    }

    pub fn wide(self, bytes: &[u8]) -> Option<u64> {
        Some(self.0?.read(bytes))
    }

    pub fn read(self, bytes: &[u8]) -> Option<u32> {
        Some(self.wide(bytes)? as u32)
    }

    /// For a field that holds a count less one.
    fn count(self, bytes: &[u8]) -> Option<u32> {
        Some(self.read(bytes)?.saturating_add(1))
    }

    pub fn is_set(self, bytes: &[u8]) -> bool {
        self.0.is_some_and(|slot| slot.is_set(bytes))
    }
}

pub(super) struct Rules<'d> {
    /// By layout id.
    pub commands: Vec<Rule<'d>>,
    pub surface: Option<SurfaceFields>,
}

pub(super) enum Rule<'d> {
    None,
    Topology(TopologyField<'d>),
    /// Sets the fragment shader's binding table.
    Targets {
        change: Optional,
    },
    DepthBuffer(SurfaceFields),
    /// Sets the binding tables of dispatches before Gen12.5.
    Descriptors,
    MeshShader(Stage, LocalFields),
    TaskControl(Optional),
    PostSync {
        operation: Optional,
        address: Optional,
    },
    Draw(Box<DrawFields<'d>>),
}

#[derive(Clone, Copy)]
pub(super) struct TopologyField<'d> {
    field: Optional,
    declared: Option<&'d Field>,
}

impl<'d> TopologyField<'d> {
    fn bind(layout: &'d Layout) -> Self {
        const NAME: &str = "Primitive Topology Type";
        let declared = layout
            .declared_fields()
            .into_iter()
            .find(|field| field.name == NAME);
        Self {
            field: Optional::bind(layout, &[NAME]),
            declared,
        }
    }

    pub fn read(self, bytes: &[u8]) -> Option<Topology<'d>> {
        let number = self.field.wide(bytes)?;
        Some(Topology {
            number: number as u8,
            name: self
                .declared
                .and_then(|field| field.values.as_ref()?.name_of(number)),
        })
    }
}

/// Every field that any kind of draw has.
pub(super) struct DrawFields<'d> {
    pub predicated: Optional,
    pub indirect: Optional,
    pub topology: TopologyField<'d>,
    pub indexed: Optional,
    /// Count, first, instances, first instance and base vertex.
    pub vertices: [Optional; 5],
    /// The hardware works out the vertex count from what was streamed out.
    pub counts_itself: Optional,
    pub groups: [Optional; 3],
    pub local: LocalFields,
    pub buffer: Option<BufferFields>,
    pub blit: BlitFields,
}

/// Those of `EXECUTE_INDIRECT_DRAW` and `EXECUTE_INDIRECT_DISPATCH`.
pub(super) struct BufferFields {
    pub format: Optional,
    pub address: Optional,
    pub most: Optional,
    pub has_count: Optional,
    pub count_address: Optional,
}

impl<'d> DrawFields<'d> {
    fn bind(layout: &'d Layout) -> Self {
        let any = |names: &[&str]| Optional::bind(layout, names);
        let field = |name: &str| any(&[name]);
        Self {
            predicated: field("Predicate Enable"),
            indirect: field("Indirect Parameter Enable"),
            topology: TopologyField::bind(layout),
            indexed: field("Vertex Access Type"),
            vertices: VERTEX_FIELDS.map(field),
            counts_itself: any(&[
                "End Offset Enable",
                "Internal Vertex Count",
                "Indirect Vertex Count",
            ]),
            groups: ["X", "Y", "Z"].map(|axis| {
                any(&[
                    &format!("Thread Group ID {axis} Dimension"),
                    &format!("ThreadGroup Count {axis}"),
                ])
            }),
            local: LocalFields::bind(layout),
            buffer: layout
                .name
                .starts_with("EXECUTE_INDIRECT")
                .then(|| BufferFields {
                    format: field("Argument Format"),
                    address: field("Argument Buffer Start Address"),
                    most: field("Max Count"),
                    has_count: field("Count Buffer Indirect Enable"),
                    count_address: field("Count Buffer Address"),
                }),
            blit: BlitFields::bind(layout),
        }
    }
}

pub(super) struct LocalFields {
    simd: Optional,
    threads: Optional,
    /// `GPGPU_WALKER` counts threads along three axes.
    thread_maxima: [Optional; 3],
    /// The channels that run in a group's last thread.
    last_mask: Optional,
    maxima: [Optional; 3],
}

impl LocalFields {
    fn bind(layout: &Layout) -> Self {
        let field = |name: &str| Optional::bind(layout, &[name]);
        Self {
            simd: field("SIMD Size"),
            threads: field("Number of Threads in GPGPU Thread Group"),
            thread_maxima: ["Width", "Height", "Depth"]
                .map(|axis| field(&format!("Thread {axis} Counter Maximum"))),
            last_mask: Optional::bind(layout, &["Execution Mask", "Right Execution Mask"]),
            maxima: ["X", "Y", "Z"].map(|axis| field(&format!("Local {axis} Maximum"))),
        }
    }

    pub fn read(&self, bytes: &[u8]) -> LocalSize {
        let simd = self
            .simd
            .read(bytes)
            .filter(|log| *log <= 2)
            .map(|log| 8_u8 << log);
        let invocations = simd.and_then(|simd| self.invocations(bytes, simd.into()));
        let [x, y, z] = self.maxima.map(|maximum| maximum.count(bytes));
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
        let [width, height, depth] = self.thread_maxima.map(|maximum| maximum.count(bytes));
        let threads = width.or_else(|| self.threads.read(bytes))?;
        let in_last = (self.last_mask.read(bytes)? << (32 - simd)).count_ones();
        let in_row = threads
            .checked_sub(1)?
            .checked_mul(simd)?
            .checked_add(in_last)?;
        [height, depth]
            .into_iter()
            .flatten()
            .try_fold(in_row, u32::checked_mul)
    }
}

pub(super) struct BlitFields {
    /// X1, Y1, X2 and Y2.
    corners: [Optional; 4],
    /// Width and height, of the oldest blits.
    bytes: [Optional; 2],
    /// Width and height less one, of `MEM_COPY` and `MEM_SET`.
    last_bytes: [Optional; 2],
    is_matrix: Optional,
    counts_pages: Optional,
    destination: Optional,
    pitch: Optional,
}

impl BlitFields {
    fn bind(layout: &Layout) -> Self {
        let any = |names: &[&str]| Optional::bind(layout, names);
        Self {
            corners: ["X1", "Y1", "X2", "Y2"].map(|corner| {
                any(&[
                    &format!("Destination {corner}"),
                    &format!("Destination {corner} Coordinate"),
                ])
            }),
            bytes: [
                any(&["Destination Width In Bytes"]),
                any(&["Destination Height"]),
            ],
            last_bytes: [
                any(&["Transfer Width", "Fill Width"]),
                any(&["Transfer Height", "Fill Height"]),
            ],
            is_matrix: any(&["Copy Type", "Fill Type"]),
            counts_pages: any(if layout.name == "MEM_COPY" {
                &["Mode"]
            } else {
                &[]
            }),
            destination: any(&["Destination Base Address", "Destination Address"]),
            pitch: any(&["Destination Pitch"]),
        }
    }

    pub fn area(&self, bytes: &[u8]) -> Option<Area> {
        const PAGE_BYTES: u32 = 256;
        let (width, height, is_in_bytes) =
            if let [Some(x1), Some(y1), Some(x2), Some(y2)] = self.signed_corners(bytes) {
                ((x2 - x1).max(0) as u32, (y2 - y1).max(0) as u32, false)
            } else if let [Some(width), Some(height)] = self.bytes.map(|field| field.read(bytes)) {
                (width, height, true)
            } else {
                let [width, height] = self.last_bytes.map(|field| field.count(bytes));
                let unit = if self.counts_pages.is_set(bytes) {
                    PAGE_BYTES
                } else {
                    1
                };
                let height = if self.is_matrix.is_set(bytes) {
                    height?
                } else {
                    1
                };
                (width?.checked_mul(unit)?, height, true)
            };
        Some(Area {
            size: Size { width, height },
            is_in_bytes,
        })
    }

    /// The address and length of the rows that it writes in, were the destination linear.
    pub fn destination(&self, bytes: &[u8]) -> Option<(u64, u64)> {
        let area = self.area(bytes)?;
        let top = self.signed_corners(bytes)[1].unwrap_or(0).max(0) as u64;
        let pitch = u64::from(self.pitch.count(bytes).unwrap_or(0));
        let rows = top + u64::from(area.size.height);
        let length = match rows {
            1 if area.is_in_bytes => area.size.width.into(),
            _ => rows.saturating_mul(pitch),
        };
        Some((self.destination.wide(bytes)?, length))
    }

    fn signed_corners(&self, bytes: &[u8]) -> [Option<i32>; 4] {
        self.corners
            .map(|corner| Some((corner.read(bytes)? as i16).into()))
    }
}

/// Of `RENDER_SURFACE_STATE` or `3DSTATE_DEPTH_BUFFER`.
pub(super) struct SurfaceFields {
    kind: Optional,
    format: Optional,
    width: Optional,
    height: Optional,
    depth: Optional,
    level: Optional,
    pitch: Optional,
    address: Optional,
}

impl SurfaceFields {
    const BUFFER: u32 = 4;
    const NULL: u32 = 7;
    const RAW_FORMAT: u32 = 0x1ff;

    fn bind(layout: &Layout) -> Self {
        let field = |name: &str| Optional::bind(layout, &[name]);
        Self {
            kind: field("Surface Type"),
            format: field("Surface Format"),
            width: field("Width"),
            height: field("Height"),
            depth: field("Depth"),
            level: Optional::bind(layout, &["MIP Count / LOD", "LOD"]),
            pitch: field("Surface Pitch"),
            address: field("Surface Base Address"),
        }
    }

    /// The size of the level that is drawn to.
    pub fn size(&self, bytes: &[u8]) -> Option<Size> {
        let level = self.level.read(bytes).unwrap_or(0).min(31);
        let side = |field: Optional| Some((field.count(bytes)? >> level).max(1));
        Some(Size {
            width: side(self.width)?,
            height: side(self.height)?,
        })
    }

    pub fn is_null(&self, bytes: &[u8]) -> bool {
        self.kind.read(bytes) == Some(Self::NULL)
    }

    /// The address and length of a render target's rows. Drivers copy buffers by drawing to them.
    pub fn rows(&self, bytes: &[u8]) -> Option<(u64, u64)> {
        let length = u64::from(self.pitch.count(bytes)?) * u64::from(self.height.count(bytes)?);
        (!self.is_null(bytes)).then_some((self.address.wide(bytes)?, length))
    }

    /// The address and length of an untyped buffer, which is what shaders store to.
    pub fn storage(&self, bytes: &[u8]) -> Option<(u64, u64)> {
        let is_storage =
            self.kind.read(bytes)? == Self::BUFFER && self.format.read(bytes)? == Self::RAW_FORMAT;
        let last = self.depth.wide(bytes)? << 21
            | self.height.wide(bytes)? << 7
            | self.width.wide(bytes)? & 0x7f;
        is_storage.then_some((self.address.wide(bytes)?, last.saturating_add(1)))
    }
}

impl<'d> Rules<'d> {
    pub fn new(definitions: &'d Definitions) -> Self {
        Self {
            commands: definitions
                .layouts()
                .map(|layout| Rule::of(layout, definitions))
                .collect(),
            surface: definitions
                .layout("RENDER_SURFACE_STATE")
                .map(|layout| SurfaceFields::bind(layout)),
        }
    }
}

impl<'d> Rule<'d> {
    fn of(layout: &'d Layout, definitions: &'d Definitions) -> Self {
        let any = |names: &[&str]| Optional::bind(layout, names);
        let may_draw = |name: &str| {
            let families = [
                "3DPRIMITIVE",
                "3DMESH",
                "GPGPU_",
                "COMPUTE_WALKER",
                "EXECUTE_",
                "MEM_",
            ];
            name.ends_with("_BLT") || families.iter().any(|family| name.starts_with(family))
        };
        match layout.name.as_str() {
            _ if layout.kind != Kind::Instruction => Self::None,
            "3DSTATE_VF_TOPOLOGY" => Self::Topology(TopologyField {
                // Gen8's built-in definition has no fields, and this one has never moved.
                field: Optional(Some(Slot::new(32, 6))),
                ..TopologyField::bind(
                    definitions
                        .layout("3DPRIMITIVE")
                        .map_or(layout, |layout| layout),
                )
            }),
            "3DSTATE_BINDING_TABLE_POINTERS" | "3DSTATE_BINDING_TABLE_POINTERS_PS" => {
                Self::Targets {
                    change: any(&["PS Binding Table Change"]),
                }
            }
            "3DSTATE_DEPTH_BUFFER" => Self::DepthBuffer(SurfaceFields::bind(layout)),
            "MEDIA_INTERFACE_DESCRIPTOR_LOAD" => Self::Descriptors,
            "3DSTATE_TASK_SHADER" => Self::MeshShader(Stage::Task, LocalFields::bind(layout)),
            "3DSTATE_MESH_SHADER" => Self::MeshShader(Stage::Mesh, LocalFields::bind(layout)),
            "3DSTATE_TASK_CONTROL" => Self::TaskControl(any(&["TaskShader Enable"])),
            "PIPE_CONTROL" | "MI_FLUSH_DW" => Self::PostSync {
                operation: any(&["Post Sync Operation", "Post-Sync Operation"]),
                address: any(&["Address"]),
            },
            name if may_draw(name) => Self::Draw(Box::new(DrawFields::bind(layout))),
            _ => Self::None,
        }
    }
}
