//! What commands and registers say about a hang.

mod registers;
mod units;

use std::fmt;

pub(crate) use registers::{
    arbiter_errors, busy_units, fault_register, instdone_register, memory_units,
};
pub(crate) use units::unit_in_words;

use crate::device::{EngineClass, Generation};
use crate::spec::{Definitions, Layout, dword};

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

/// What a video engine has been set up to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct VideoWork {
    codec: &'static str,
    is_encode: bool,
}

impl VideoWork {
    /// The work that a video engine's command selects, if it is a `…_PIPE_MODE_SELECT`. It goes by
    /// opcode, since not every source of definitions has these commands' fields.
    pub(crate) fn selected_by(command: &[u8]) -> Option<Self> {
        const MFX: u32 = 0x7000;
        const AVP: u32 = 0x7180;
        const HCP: u32 = 0x7380;
        let mode = u32::from_le_bytes(*command.get(4..)?.first_chunk()?);
        let (codec, encode_bit) = match (dword(command, 0) >> 16, mode & 0xf, mode >> 5 & 7) {
            (MFX, 0, _) => ("MPEG-2", 4),
            (MFX, 1, _) => ("VC-1", 4),
            (MFX, 2, _) => ("H.264", 4),
            (MFX, 3, _) => ("JPEG", 4),
            (MFX, 5, _) => ("VP8", 4),
            (HCP, _, 0) => ("HEVC", 0),
            (HCP, _, 1) => ("VP9", 0),
            (AVP, ..) => ("AV1", 0),
            _ => return None,
        };
        let is_encode = mode >> encode_bit & 1 != 0;
        Some(Self { codec, is_encode })
    }
}

impl fmt::Display for VideoWork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let direction = if self.is_encode { "encode" } else { "decode" };
        write!(f, "{} {direction}", self.codec)
    }
}
