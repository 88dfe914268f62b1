//! Handlers track the state that a command sets and follow its pointers.
//!
//! Each finds its fields once, when definitions load, by the names that Mesa releases have used.

mod bases;
mod buffers;
mod compute;
mod draws;
mod dynamic;
mod pipelined;
mod registers;
mod shaders;
mod tables;

use std::sync::Arc;

use super::event::{Command, DrawKind};
use super::follow::Follower;
use super::referent::Referent;
use super::state::{Stage, State};
use crate::device::{Engine, Generation};
use crate::memory::Memory;
use crate::spec::{Definitions, Kind, Layout, Slot};
use draws::DrawRule;

trait Handler: Send + Sync {
    /// Applies the command to its context. It runs for every command, so it is kept cheap.
    fn track(&self, _command: Executed<'_>, _state: &mut State, _memory: &mut Memory<'_>) {}

    /// Reports what the command points to.
    fn follow<'d>(&'d self, _command: &Command<'d>, _follower: &mut Follower<'d, '_>) {}

    /// Whether `follow` needs the state at the next draw.
    fn looks_ahead(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy)]
struct Executed<'a> {
    bytes: &'a [u8],
    engine: Engine,
}

/// The name of the field or struct that a handler could not find.
struct Unbound(String);

type Bound<T = Box<dyn Handler>> = Result<T, Unbound>;

/// All that the walker does for one kind of command.
#[derive(Default)]
pub(super) struct Binding {
    handler: Option<Bound>,
    draw: Option<DrawRule>,
}

impl Binding {
    #[inline]
    pub fn track(&self, bytes: &[u8], engine: Engine, state: &mut State, memory: &mut Memory<'_>) {
        if let Some(Ok(handler)) = &self.handler {
            handler.track(Executed { bytes, engine }, state, memory);
        }
    }

    #[inline]
    pub fn follow<'d>(&'d self, command: &Command<'d>, follower: &mut Follower<'d, '_>) {
        match &self.handler {
            Some(Ok(handler)) => handler.follow(command, follower),
            Some(Err(Unbound(name))) => follower.found.push(Referent::Unbound(name)),
            None => {}
        }
    }

    #[inline]
    pub fn looks_ahead(&self) -> bool {
        matches!(&self.handler, Some(Ok(handler)) if handler.looks_ahead())
    }

    #[inline]
    pub fn draw_kind(&self, bytes: &[u8]) -> Option<DrawKind> {
        self.draw.map(|rule| rule.kind(bytes))
    }
}

/// A binding for each layout, by id.
pub(super) fn bind(definitions: &Definitions) -> Vec<Binding> {
    let bind = |layout: &Layout| {
        let binder = Binder {
            definitions,
            layout,
        };
        // A command known only by name gets its own advice, which covers this.
        let handler = handler(binder).filter(|handler| handler.is_ok() || !layout.partial);
        Binding {
            handler,
            draw: DrawRule::of(binder),
        }
    };
    definitions
        .layouts()
        .map(|layout| {
            if layout.kind == Kind::Instruction {
                bind(layout)
            } else {
                Binding::default()
            }
        })
        .collect()
}

fn handler(binder: Binder<'_>) -> Option<Bound> {
    let name = binder.layout.name.as_str();
    let name = name.strip_prefix("3DSTATE_").unwrap_or(name);
    let generation = binder.generation();
    let stage_after = |prefix: &str| {
        STAGES
            .into_iter()
            .find(|stage| name.strip_prefix(prefix) == Some(stage.unit()))
    };
    if let Some(stage) = stage_after("BINDING_TABLE_POINTERS_") {
        return Some(tables::binding_tables(binder, &[stage]));
    } else if let Some(stage) = stage_after("SAMPLER_STATE_POINTERS_") {
        return Some(tables::samplers(binder, &[stage]));
    } else if let Some(stage) = stage_after("CONSTANT_") {
        return Some(buffers::constants(binder, stage));
    }
    Some(match name {
        "STATE_BASE_ADDRESS" => bases::state_bases(binder),
        "PIPELINE_SELECT" if generation >= Generation::GEN8 => bases::pipeline_select(binder),
        "BINDING_TABLE_POOL_ALLOC" => bases::binding_table_pool(binder),
        "VS" => shaders::geometry_stage(binder, Stage::Vertex),
        "HS" => shaders::geometry_stage(binder, Stage::TessControl),
        "DS" => shaders::geometry_stage(binder, Stage::TessEval),
        "GS" => shaders::geometry_stage(binder, Stage::Geometry),
        "PS" => shaders::fragment(binder),
        "WM" if generation == Generation::GEN6 => shaders::fragment(binder),
        "TASK_SHADER" => shaders::mesh_stage(binder, Stage::Task),
        "MESH_SHADER" => shaders::mesh_stage(binder, Stage::Mesh),
        "TASK_SHADER_DATA" => buffers::mesh_data(binder, Stage::Task),
        "MESH_SHADER_DATA" => buffers::mesh_data(binder, Stage::Mesh),
        "BINDING_TABLE_POINTERS" if generation < Generation::GEN6 => {
            tables::binding_tables(binder, &GEN4_STAGES)
        }
        "BINDING_TABLE_POINTERS" => tables::binding_tables(binder, &GEN6_STAGES),
        "SAMPLER_STATE_POINTERS" => tables::samplers(binder, &GEN6_STAGES),
        "CONSTANT_ALL" => buffers::all_constants(binder),
        "CONSTANT_BUFFER" => buffers::shared_constants(binder),
        "VERTEX_BUFFERS" => buffers::vertices(binder),
        "INDEX_BUFFER" => buffers::indices(binder),
        "CLIP" => dynamic::viewport_count(binder),
        "PIPELINED_POINTERS" => pipelined::units(binder),
        "MEDIA_CURBE_LOAD" => compute::curbe(binder),
        "MEDIA_INTERFACE_DESCRIPTOR_LOAD" => compute::descriptors(binder),
        "GPGPU_WALKER" => compute::gpgpu_walker(binder),
        "COMPUTE_WALKER" | "EXECUTE_INDIRECT_DISPATCH" => compute::compute_walker(binder),
        "EXECUTE_INDIRECT_DRAW" => draws::indirect_draw(binder),
        "STATE_BYTE_STRIDE" => draws::argument_stride(binder),
        "MI_LOAD_REGISTER_IMM" => registers::immediate(binder),
        "MI_LOAD_REGISTER_MEM" => registers::from_memory(binder),
        "MI_STORE_REGISTER_MEM" => registers::to_memory(binder),
        "MI_LOAD_REGISTER_REG" => registers::between(binder),
        _ => return dynamic::pointers(binder, name),
    })
}

const STAGES: [Stage; 5] = [
    Stage::Vertex,
    Stage::TessControl,
    Stage::TessEval,
    Stage::Geometry,
    Stage::Fragment,
];
const GEN6_STAGES: [Stage; 3] = [Stage::Vertex, Stage::Geometry, Stage::Fragment];
const GEN4_STAGES: [Stage; 5] = [
    Stage::Vertex,
    Stage::Geometry,
    Stage::Clip,
    Stage::Setup,
    Stage::Fragment,
];

/// Looks up the fields of one layout.
#[derive(Clone, Copy)]
struct Binder<'a> {
    definitions: &'a Definitions,
    layout: &'a Layout,
}

impl<'a> Binder<'a> {
    fn generation(self) -> Generation {
        self.definitions.generation()
    }

    /// The first of `names` that exists.
    fn any(self, names: &[&str]) -> Bound<Slot> {
        self.layout
            .slot(names)
            .ok_or_else(|| Unbound(names[0].into()))
    }

    fn field(self, name: &str) -> Bound<Slot> {
        self.any(&[name])
    }

    fn optional(self, name: &str) -> Option<Slot> {
        self.layout.slot(&[name])
    }

    fn structure(self, name: &str) -> Bound<Arc<Layout>> {
        self.definitions
            .layout(name)
            .cloned()
            .ok_or_else(|| Unbound(name.into()))
    }

    fn within(self, layout: &'a Layout) -> Self {
        Self { layout, ..self }
    }
}

/// Whether a flag is set, or does not exist in this generation.
fn allows(flag: Option<Slot>, bytes: &[u8]) -> bool {
    flag.is_none_or(|flag| flag.is_set(bytes))
}

/// A field that may not exist in this generation, as 0 if so.
fn read_or_zero(field: Option<Slot>, bytes: &[u8]) -> u64 {
    field.map_or(0, |field| field.read(bytes))
}
