//! What the command and the traced program tell each other. Both sides compile this file, and always from one release.
//!
//! The program makes a connection for each open file of a GPU. A message is a header of [`HEADER_WORDS`] little-endian
//! 64-bit words, and then its payload. The header holds the kind, the payload's length and the kind's arguments. The
//! command replies to each [`kind::SUBMIT`] with one byte once the submission is in the trace, and hangs up when it
//! wants no more.

/// Names the folder that holds [`SOCKET`] and the stand-in's [`FILE_TREE`].
pub const FOLDER_VARIABLE: &str = "AUBSCOPE_RECORD_FOLDER";
/// Holds the GPUs to stand in for, between commas. Each is its [`Gpu`]'s fields in order, between spaces.
pub const STAND_IN_VARIABLE: &str = "AUBSCOPE_RECORD_STAND_IN";
pub const SOCKET: &str = "socket";
/// Takes the place of the root folder for the paths through which drivers find GPUs.
pub const FILE_TREE: &str = "root";

/// The device numbers of the first render node, `/dev/dri/renderD128`.
pub const DRM_MAJOR: u32 = 226;
pub const FIRST_RENDER_MINOR: u32 = 128;
/// The most GPUs that can be stood in for.
pub const MAX_GPUS: usize = 8;

pub const HEADER_WORDS: usize = 8;
pub const MAX_PAYLOAD_BYTES: usize = 128 << 10;

/// The kinds of message, with their arguments. Spaces, buffers and contexts have numbers that are never used again.
pub mod kind {
    /// The PCI id. The payload is the program's name. This comes first.
    pub const HELLO: u64 = 1;
    /// Buffer, its size, its offset, GPU address and length: one of the ranges that the next submission can reach.
    pub const BINDING: u64 = 2;
    /// Buffer and offset. The payload is what lies there now.
    pub const DATA: u64 = 3;
    /// Buffer, offset and length of pages that hold zeros and have not been sent before.
    pub const ZEROS: u64 = 4;
    /// Space. The bindings that were sent since the last of these are all that it holds.
    pub const SPACE: u64 = 5;
    /// Space, context, engine class (as both kernel drivers number them), instance, tile and the batch's address.
    pub const SUBMIT: u64 = 6;
    /// The payload is a sentence for the user.
    pub const WARNING: u64 = 7;
    /// Buffer. It can no longer be read, so what was sent of it may be stale. Its space is described again.
    pub const LOST: u64 = 8;
}

/// A kernel driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    I915 = 0,
    Xe = 1,
}

impl Driver {
    /// What the driver calls itself.
    pub fn name(self) -> &'static str {
        match self {
            Self::I915 => "i915",
            Self::Xe => "xe",
        }
    }
}

/// What the stand-in says about a GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gpu {
    pub driver: Driver,
    pub pci_id: u32,
    pub revision: u32,
    /// The graphics IP version times 100: 1255 for 12.55.
    pub ip_version: u32,
    /// Subslices, which later GPUs call dual subslices or Xe cores.
    pub cores: u32,
    pub eus_per_core: u32,
    /// The memory on a discrete card, or 0.
    pub local_gibibytes: u32,
}
