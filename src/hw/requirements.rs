//! The state that work cannot do without, because it has no usable default.

use smallvec::SmallVec;

use super::hardware::Hardware;
use super::stage::Stage;
use super::state_fields::{InForce, StateCommand, StateField};
use crate::device::Generation;

/// The work that needs a piece of state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NeededBy {
    /// A draw or a mesh draw.
    Rendering,
    /// A draw through the vertex pipeline.
    Vertices,
    /// Such a draw, if it is indexed.
    Indices,
    Meshes,
    /// A dispatch that runs one of the loaded interface descriptors.
    LoadedDescriptor,
    /// A dispatch with an interface descriptor within it.
    OwnDescriptor,
    /// A draw in which this stage has a binding table.
    Table(Stage),
}

/// The commands of which any one sets the state, who needs it, and from which generation.
#[rustfmt::skip]
const REQUIRED: &[(&[&str], NeededBy, Generation)] = &[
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
    (&["MEDIA_VFE_STATE"], NeededBy::LoadedDescriptor, Generation::GEN7),
    (&["MEDIA_INTERFACE_DESCRIPTOR_LOAD"], NeededBy::LoadedDescriptor, Generation::GEN7),
    (&["CFE_STATE"], NeededBy::OwnDescriptor, Generation::GEN12_5),
];

pub(crate) struct Requirement {
    /// The command that sets it on this generation.
    pub name: &'static str,
    pub needed_by: NeededBy,
    commands: SmallVec<[StateCommand; 2]>,
}

impl Requirement {
    pub fn is_met(&self, state: &impl InForce) -> bool {
        self.commands
            .iter()
            .any(|command| command.bytes(state).is_some())
    }
}

pub(crate) struct Requirements {
    pub list: Vec<Requirement>,
    generation: Generation,
    pipeline_selection: StateCommand,
    drawing_rectangle: StateCommand,
    bases: StateCommand,
    table_pool: StateCommand,
    places_kernels: StateField,
    surface_base: StateField,
}

impl Requirements {
    /// The command that places the heaps, which all work but blits needs.
    pub const BASES: &str = "STATE_BASE_ADDRESS";

    pub fn bind(hardware: &Hardware) -> Self {
        let generation = hardware.generation();
        let bind = |&(names, needed_by, _): &(&[&'static str], NeededBy, Generation)| {
            let defined = || names.iter().filter(|name| hardware.binder(name).is_some());
            Some(Requirement {
                name: defined().next()?,
                needed_by,
                commands: defined().map(|name| hardware.state_command(name)).collect(),
            })
        };
        let required = REQUIRED.iter().filter(|(.., since)| generation >= *since);
        Self {
            list: required.filter_map(bind).collect(),
            generation,
            pipeline_selection: hardware.state_command("PIPELINE_SELECT"),
            drawing_rectangle: hardware.state_command("3DSTATE_DRAWING_RECTANGLE"),
            bases: hardware.state_command(Self::BASES),
            table_pool: hardware.state_command("3DSTATE_BINDING_TABLE_POOL_ALLOC"),
            places_kernels: hardware
                .state_field(Self::BASES, &["Instruction Base Address Modify Enable"]),
            surface_base: hardware.state_field(Self::BASES, &["Surface State Base Address"]),
        }
    }

    /// Whether the context has placed its heaps. A command that leaves the kernels' heap as it was does not count.
    pub fn has_bases(&self, state: &impl InForce) -> bool {
        self.bases.bytes(state).is_some() && self.places_kernels.read(state) != Some(0)
    }

    /// Whether it is also known where they are, which takes definitions that have the fields.
    pub fn knows_bases(&self, state: &impl InForce) -> bool {
        self.has_bases(state) && self.surface_base.read(state).is_some()
    }

    /// The commands that can move the binding tables.
    pub fn table_bases(&self) -> [StateCommand; 2] {
        [self.bases, self.table_pool]
    }

    /// Whether the capture shows the context being set up, for rendering or else for compute.
    ///
    /// One that records a single frame does not.
    pub fn shows_start(&self, renders: bool, state: &impl InForce) -> bool {
        let has_selected = self.pipeline_selection.bytes(state).is_some();
        // Xe2 has no pipeline to select. Before Gen12, i965 set the bases in every batch, so they prove nothing.
        let has_telling_bases = self.has_bases(state) && self.generation >= Generation::GEN12;
        if renders {
            // iris and anv set the drawing rectangle only as a render context starts.
            self.drawing_rectangle.bytes(state).is_some() && (has_selected || has_telling_bases)
        } else {
            has_selected && self.has_bases(state) || has_telling_bases
        }
    }
}
