//! A page fault, whichever way the kernel tells of it.

use crate::device::EngineClass;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PageFault {
    /// The page, unless what holds it is missing.
    pub(crate) address: Option<u64>,
    /// Whether `address` is in the GGTT.
    pub(crate) global: bool,
    pub(crate) access: Option<Access>,
    pub(crate) source: FaultSource,
}

impl PageFault {
    /// A fault in the process's address space.
    pub(super) fn at(address: Option<u64>, source: FaultSource) -> Self {
        Self {
            address,
            global: false,
            access: None,
            source,
        }
    }
}

/// What tells of a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FaultSource {
    /// FAULT_REG: bits 2:1 are the type and 10:3 the source.
    Register(u32),
    /// The opening lines of a dump by Intel's out-of-tree i915.
    Headline,
    GucMessages,
    KernelLog,
}

/// What the GPU was doing to the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Access {
    Read,
    Write,
    Atomic,
}

impl Access {
    pub(super) fn numbered(number: u32) -> Option<Self> {
        match number {
            0 => Some(Self::Read),
            1 => Some(Self::Write),
            2 => Some(Self::Atomic),
            _ => None,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Read => "read",
            Self::Write => "write",
            Self::Atomic => "atomic operation",
        }
    }
}

/// The class that a fault's description gives by number.
pub(super) fn faulting_class(number: u32) -> Option<EngineClass> {
    match number {
        0 => Some(EngineClass::Render),
        1 => Some(EngineClass::Video),
        2 => Some(EngineClass::VideoEnhance),
        3 => Some(EngineClass::Copy),
        4 => Some(EngineClass::Other),
        5 => Some(EngineClass::Compute),
        _ => None,
    }
}
