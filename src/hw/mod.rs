//! What the hardware's commands, fields and registers mean.
//!
//! This is the only module that spells their names. It turns bytes into plain values, and knows nothing of memory or output.

mod alu;
pub(crate) mod barriers;
mod binder;
mod blit;
mod codecs;
pub(crate) mod coherence;
mod commands;
pub(crate) mod comparison;
mod depth_operation;
mod descriptor;
pub(crate) mod dispatch;
pub(crate) mod encode;
mod engines;
mod fetch;
mod guards;
pub(crate) mod hang;
mod hardware;
mod heaps;
mod launch;
pub(crate) mod names;
mod payload;
mod pipeline;
mod pixels;
mod places;
mod pointers;
pub(crate) mod rays;
pub(crate) mod rectangle;
pub(crate) mod registers;
pub(crate) mod requirements;
mod section;
mod shaders;
mod stage;
mod state_fields;
pub(crate) mod streamer;
pub(crate) mod surface;
pub(crate) mod switches;
mod targets;
mod topology;
mod updates;
pub(crate) mod validity;
pub(crate) mod video;
mod work;

pub(crate) use alu::{AluInstruction, AluOperand, AluOperation, Atomic};
pub(crate) use blit::{Area, Blit, BlitRectangle, BlitSource, Size};
pub(crate) use commands::{
    Meaning, Sets, common_name, constant_updates, loads_registers, short_value_name,
};
pub(crate) use depth_operation::DepthOperation;
pub(crate) use descriptor::MAX_DESCRIPTOR_TABLE_HINT;
pub(crate) use engines::{Workload, workload};
pub(crate) use fetch::{ComponentControl, FetchFields, Number, VertexElement};
pub(crate) use hardware::Hardware;
pub(crate) use launch::{LaunchFields, Scratch};
pub(crate) use payload::PayloadFields;
pub(crate) use pipeline::{Base, Location, Pipeline};
pub(crate) use pixels::PixelFields;
pub(crate) use places::{Need, Place};
pub(crate) use pointers::{BufferKind, Pointer, Repeats, Structs};
pub(crate) use registers::{Register, RegisterName};
pub(crate) use section::Section;
pub(crate) use stage::{KernelStart, Stage, StageState, Width};
pub(crate) use state_fields::{InForce, StateCommand};
pub(crate) use targets::TargetFields;
pub(crate) use topology::{Assembly, Primitive};
pub use work::DrawKind;
pub(crate) use work::{
    ArgumentBuffer, ArgumentFormat, GROUP_FIELDS, LocalSize, Parameter, RECTANGLE_LIST, Request,
    VERTEX_FIELDS, is_draw_header,
};
