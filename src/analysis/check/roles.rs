//! The part that each kind of command plays for a draw, bound once to its fields.

use crate::device::Generation;
use crate::hw::Stage;
use crate::spec::{Definitions, Layout, Slot};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum NeededBy {
    /// Nothing; it only shows that the capture holds the start of the context.
    Nothing,
    Shading,
    Rendering,
    Vertices,
    Indices,
    Meshes,
    MediaWalker,
    ComputeWalker,
    /// A draw in which this stage has a binding table.
    Table(Stage),
}

/// State that has no usable default: the commands of which one sets it, and from which generation it is needed.
#[rustfmt::skip]
pub(super) const NEEDS: &[(&[&str], NeededBy, Generation)] = &[
    (&["PIPELINE_SELECT"], NeededBy::Nothing, Generation::GEN4),
    (&["STATE_BASE_ADDRESS"], NeededBy::Shading, Generation::GEN4),
    (&["3DSTATE_DRAWING_RECTANGLE", "3DSTATE_DRAWING_RECTANGLE_FAST"], NeededBy::Nothing, Generation::GEN4),
    (&["3DSTATE_VERTEX_ELEMENTS"], NeededBy::Vertices, Generation::GEN4),
    (&["3DSTATE_INDEX_BUFFER"], NeededBy::Indices, Generation::GEN4),
    (&["3DSTATE_VF_TOPOLOGY"], NeededBy::Vertices, Generation::GEN8),
    (&["3DSTATE_URB_VS", "3DSTATE_URB_ALLOC_VS", "3DSTATE_URB", "URB_FENCE"], NeededBy::Vertices, Generation::GEN4),
    (&["3DSTATE_VS", "3DSTATE_PIPELINED_POINTERS"], NeededBy::Vertices, Generation::GEN4),
    (&["3DSTATE_CLIP"], NeededBy::Rendering, Generation::GEN6),
    (&["3DSTATE_SF"], NeededBy::Rendering, Generation::GEN6),
    (&["3DSTATE_WM"], NeededBy::Rendering, Generation::GEN6),
    (&["3DSTATE_PS"], NeededBy::Rendering, Generation::GEN7),
    (&["3DSTATE_MESH_CONTROL"], NeededBy::Meshes, Generation::GEN12_5),
    (&["3DSTATE_MESH_SHADER"], NeededBy::Meshes, Generation::GEN12_5),
    (&["3DSTATE_BINDING_TABLE_POINTERS_VS"], NeededBy::Table(Stage::Vertex), Generation::GEN7),
    (&["3DSTATE_BINDING_TABLE_POINTERS_HS"], NeededBy::Table(Stage::TessControl), Generation::GEN7),
    (&["3DSTATE_BINDING_TABLE_POINTERS_DS"], NeededBy::Table(Stage::TessEval), Generation::GEN7),
    (&["3DSTATE_BINDING_TABLE_POINTERS_GS"], NeededBy::Table(Stage::Geometry), Generation::GEN7),
    (&["3DSTATE_BINDING_TABLE_POINTERS_PS"], NeededBy::Table(Stage::Fragment), Generation::GEN7),
    (&["MEDIA_VFE_STATE"], NeededBy::MediaWalker, Generation::GEN7),
    (&["MEDIA_INTERFACE_DESCRIPTOR_LOAD"], NeededBy::MediaWalker, Generation::GEN7),
    (&["CFE_STATE"], NeededBy::ComputeWalker, Generation::GEN12_5),
];
/// The first rows of [`NEEDS`], as bits.
pub(super) const PIPELINE_SELECTED: u32 = 1 << 0;
pub(super) const BASES_SET: u32 = 1 << 1;
pub(super) const RECTANGLE_SET: u32 = 1 << 2;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pipeline {
    Render,
    Media,
}

/// The part that one kind of command plays.
#[derive(Default)]
pub(super) struct Role {
    pub sets: u32,
    pub points: Option<Pipeline>,
    /// The flag without which the fragment shader does not run.
    pub pixel_switch: Option<Slot>,
    /// The flag without which it leaves the shaders' heap where it was.
    pub moves_code: Option<Slot>,
    /// It may move the binding tables.
    pub moves_tables: bool,
    pub descriptor: Option<Slot>,
    pub kind: Kind,
}

#[derive(Default)]
pub(super) enum Kind {
    #[default]
    Other,
    IndexBuffer,
    /// The bytes in each entry, and the buffer's number in it.
    VertexBuffers(usize, Slot),
    VertexElements(Element),
    Primitive(Primitive),
    Dispatch(NeededBy),
}

pub(super) struct Element {
    pub buffer: Slot,
    pub valid: Slot,
    pub first_component: Slot,
}

pub(super) struct Primitive {
    pub indexed: Slot,
    pub indirect: Option<Slot>,
    pub first: Slot,
    pub count: Slot,
    pub instances: Slot,
}

impl Role {
    pub fn of(layout: &Layout, definitions: &Definitions) -> Self {
        let name = layout.name.as_str();
        let short = name.strip_prefix("3DSTATE_").unwrap_or(name);
        let setting = NEEDS.iter().position(|(names, ..)| names.contains(&name));
        let field_of = |commands: &[&str], field: &[&str]| {
            commands
                .contains(&short)
                .then(|| layout.slot(field))
                .flatten()
        };
        let is_stage = ["VS", "HS", "DS", "GS", "PS", "WM"].contains(&short);
        let points = if matches!(name, "MEDIA_CURBE_LOAD" | "MEDIA_INTERFACE_DESCRIPTOR_LOAD") {
            Some(Pipeline::Media)
        } else {
            (is_stage
                || short.starts_with("CONSTANT_")
                || short.contains("POINTERS")
                || short.contains("_SHADER"))
            .then_some(Pipeline::Render)
        };
        Self {
            sets: setting.map_or(0, |row| 1 << row),
            points,
            pixel_switch: field_of(
                &["PS_EXTRA", "WM"],
                &["Pixel Shader Valid", "Thread Dispatch Enable"],
            ),
            moves_code: field_of(
                &["STATE_BASE_ADDRESS"],
                &["Instruction Base Address Modify Enable"],
            ),
            moves_tables: matches!(short, "STATE_BASE_ADDRESS" | "BINDING_TABLE_POOL_ALLOC"),
            descriptor: layout
                .header
                .and_then(|_| layout.slot(&["Interface Descriptor Offset"])),
            kind: Kind::of(layout, definitions).unwrap_or_default(),
        }
    }
}

impl Kind {
    fn of(layout: &Layout, definitions: &Definitions) -> Option<Self> {
        Some(match layout.name.as_str() {
            "3DSTATE_INDEX_BUFFER" => Self::IndexBuffer,
            "3DSTATE_VERTEX_BUFFERS" => {
                let entry = definitions.layout("VERTEX_BUFFER_STATE")?;
                Self::VertexBuffers(
                    entry.byte_length().max(4),
                    entry.slot(&["Vertex Buffer Index"])?,
                )
            }
            "3DSTATE_VERTEX_ELEMENTS" => {
                let entry = definitions.layout("VERTEX_ELEMENT_STATE")?;
                Self::VertexElements(Element {
                    buffer: entry.slot(&["Vertex Buffer Index"])?,
                    valid: entry.slot(&["Valid"])?,
                    first_component: entry.slot(&["Component 0 Control"])?,
                })
            }
            "3DPRIMITIVE" | "3DPRIMITIVE_EXTENDED" => Self::Primitive(Primitive {
                indexed: layout.slot(&["Vertex Access Type"])?,
                indirect: layout.slot(&["Indirect Parameter Enable", "Indirect Vertex Count"]),
                first: layout.slot(&["Start Vertex Location"])?,
                count: layout.slot(&["Vertex Count Per Instance"])?,
                instances: layout.slot(&["Instance Count"])?,
            }),
            "GPGPU_WALKER" | "MEDIA_OBJECT" | "MEDIA_OBJECT_WALKER" => {
                Self::Dispatch(NeededBy::MediaWalker)
            }
            "COMPUTE_WALKER" | "EXECUTE_INDIRECT_DISPATCH" => {
                Self::Dispatch(NeededBy::ComputeWalker)
            }
            _ => return None,
        })
    }
}
