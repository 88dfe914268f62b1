//! What commands and registers say about a hang.

mod registers;
mod units;

pub(crate) use super::codecs::VideoWork;
pub(crate) use registers::{
    busy_units, instdone_register, plain_fields, reports_error, status_register,
};
pub(crate) use units::unit_in_words;

use crate::device::{EngineClass, Generation};
use crate::spec::{Definitions, Layout};

/// The command that sets the bases of shaders and state.
pub(crate) const SETS_BASES: &str = "STATE_BASE_ADDRESS";

/// What a command waits for, if that is not work of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wait {
    EarlierWork,
    /// A value in memory, which another engine or the CPU writes.
    Semaphore,
}

impl Wait {
    pub(crate) fn of(command: &Layout) -> Option<Self> {
        match command.name.as_str() {
            "PIPE_CONTROL" | "MI_FLUSH" | "MI_FLUSH_DW" | "MEDIA_STATE_FLUSH" | "MFX_WAIT"
            | "VD_PIPELINE_FLUSH" => Some(Self::EarlierWork),
            "MI_SEMAPHORE_WAIT" => Some(Self::Semaphore),
            _ => None,
        }
    }
}

/// Whether only compute work uses this command.
pub(crate) fn is_compute(command: &Layout) -> bool {
    let names = [
        "GPGPU_WALKER",
        "COMPUTE_WALKER",
        "COMPUTE_WALKER_2",
        "MEDIA_STATE_FLUSH",
    ];
    names.contains(&command.name.as_str())
}

/// The commands at which engines are usually found stuck.
const USUAL_STOPS: [&str; 8] = [
    "PIPE_CONTROL",
    "3DPRIMITIVE",
    "GPGPU_WALKER",
    "COMPUTE_WALKER",
    "MEDIA_STATE_FLUSH",
    "MI_FLUSH_DW",
    "MI_SEMAPHORE_WAIT",
    "MI_BATCH_BUFFER_START",
];

/// The command that i915's error code suggests. Its `signature` is IPEHR xor INSTDONE, so this
/// tries what INSTDONE usually is in a hung engine, and then that with one more unit busy.
pub(crate) fn command_in_signature(
    definitions: &Definitions,
    class: EngineClass,
    signature: u32,
) -> Option<&Layout> {
    if signature == 0 || definitions.generation() < Generation::GEN8 {
        return None;
    }
    // The command streamer is busy and, on a video engine, so is the unit that feeds the codec.
    let usual: &[u32] = match class {
        EngineClass::Render | EngineClass::Compute => &[0xffdf_ffff],
        EngineClass::Copy => &[0xffff_fff7],
        EngineClass::Video => &[0xbbff_ffff, 0x3bff_ffff, 0xbfff_ffff],
        EngineClass::VideoEnhance | EngineClass::Other => &[],
    };
    let command = |instdone: u32| definitions.instruction(signature ^ instdone, class);
    let is_usual_stop = |command: &&Layout| USUAL_STOPS.contains(&command.name.as_str());
    let exact = || usual.iter().filter_map(|instdone| command(*instdone));
    let mut near = usual
        .iter()
        .flat_map(|instdone| (16..32).map(move |bit| instdone & !(1 << bit)))
        .filter_map(command)
        .filter(is_usual_stop);
    exact().find(is_usual_stop).or_else(|| {
        let Some(first) = near.next() else {
            return exact().next();
        };
        near.all(|other| other.id == first.id).then_some(first)
    })
}
