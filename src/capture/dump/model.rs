//! What a hang dump says. Text from the file is stored with control characters escaped.

use std::fmt;
use std::ops::Range;

use super::PageFault;
use crate::capture::Bytes;
use crate::device::{Device, Engine, EngineClass};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Driver {
    I915,
    Xe,
}

#[derive(Debug)]
pub(crate) struct HangDump {
    pub(crate) driver: Driver,
    /// From the PCI id or, failing that, the platform name, IP version or error code.
    pub(crate) device: Option<Device>,
    pub(crate) pci_id: Option<u16>,
    pub(crate) kernel: Option<String>,
    pub(crate) reason: Option<String>,
    /// i915's error code as written, such as `9:0:0x84dffffa`.
    pub(crate) ecode: Option<String>,
    /// A page fault that no register holds; [`Self::page_fault`] gives either kind.
    pub(crate) fault: Option<PageFault>,
    pub(crate) process: Option<Process>,
    /// Registers outside any engine's block, in file order.
    pub(crate) registers: Vec<Register>,
    /// In file order. A block may be idle or empty, and a dump may have none.
    pub(crate) engines: Vec<EngineState>,
    pub(crate) buffers: Vec<Buffer>,
    /// The bytes of all buffers, end to end.
    pub(crate) contents: Bytes,
    /// Damage, in file order. Any entry means that the dump was not understood in full.
    pub(crate) problems: Vec<Problem>,
    /// Xe: the queue that timed out.
    pub(crate) queue: Option<Queue>,
    /// Xe: where the job's batches start, one for each parallel engine.
    pub(crate) batch_addresses: Vec<u64>,
    /// Xe: why the dump holds none of the process's memory.
    pub(crate) no_memory: Option<NoMemory>,
}

impl HangDump {
    /// The bits of a process's address that count.
    pub(super) fn address_mask(&self) -> u64 {
        (1 << self.device.map_or(48, Device::address_bits)) - 1
    }

    /// `address` without its sign extension.
    pub(crate) fn masked(&self, address: u64) -> u64 {
        address & self.address_mask()
    }

    /// Whether Xe says that the job belongs to no process.
    pub(crate) fn is_kernels_job(&self) -> bool {
        self.process.as_ref().is_some_and(Process::is_kernel)
    }

    /// What was captured of `buffer`: all of it, a leading part if damaged, or nothing.
    pub(crate) fn bytes(&self, buffer: &Buffer) -> &[u8] {
        let range = buffer.contents.clone().unwrap_or_default();
        self.contents.get(range).unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Process {
    pub(crate) name: String,
    /// `None` for the kernel's own work, and where the dump omits it.
    pub(crate) pid: Option<u32>,
}

impl Process {
    /// Whether it is what Xe writes for the kernel's own work.
    pub(crate) fn is_kernel(&self) -> bool {
        self.name.eq_ignore_ascii_case("no process")
    }
}

impl fmt::Display for Process {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.pid {
            Some(pid) => write!(f, "{} [{pid}]", self.name),
            None => f.write_str(&self.name),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Register {
    /// As written, with any `[slice][subslice]`.
    pub(crate) name: String,
    pub(crate) value: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct EngineState {
    pub(crate) engine: Engine,
    /// As written.
    pub(crate) name: String,
    /// Why this engine is taken to have hung, if it is.
    pub(crate) hung: Option<Evidence>,
    pub(crate) process: Option<Process>,
    /// In file order.
    pub(crate) registers: Vec<Register>,
    /// Xe: whether the GuC saved the registers as it reset the failed queue.
    pub(crate) is_saved_by_guc: bool,
    /// i915: the ring offset at which the running request starts.
    pub(crate) request_head: Option<u32>,
    /// i915: the ring offset at which the running request ends.
    pub(crate) request_tail: Option<u32>,
    /// i915: the sequence numbers of the requests that were not yet retired.
    pub(crate) requests: Vec<u32>,
}

/// Why an engine is taken to have hung, strongest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    Flagged,
    NamedInReason,
    RanTheQueue,
    ActiveProcess,
    InTheBatch,
    PendingWork,
    OnlyEngine,
    FirstOfClass,
    QueueClass,
}

impl Evidence {
    /// Whether the kernel says so, as opposed to it being inferred.
    pub(crate) fn is_certain(self) -> bool {
        matches!(
            self,
            Self::Flagged | Self::NamedInReason | Self::RanTheQueue
        )
    }
}

impl fmt::Display for Evidence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Flagged => "the kernel marks it as hung",
            Self::NamedInReason => "the kernel's reason names it",
            Self::RanTheQueue => "the kernel captured it for the queue that failed",
            Self::ActiveProcess => "the kernel names a process active on it",
            Self::PendingWork => "its ring holds unfinished work",
            Self::InTheBatch => "its parser is in the failed job's batch",
            Self::FirstOfClass => {
                "the queue that failed had left its engine, which may be any of this class"
            }
            Self::OnlyEngine => "it is the only engine in the dump",
            Self::QueueClass => {
                "the queue that failed is of this class; the dump has no engine's registers"
            }
        })
    }
}

/// What an engine was doing when its registers were read, if not the work that failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MovedOn {
    /// Or it had been reset already.
    Idle,
    OtherContext,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BufferKind {
    /// Execution may start anywhere inside it.
    Batch,
    User,
    /// The whole ring, stale parts included.
    Ring,
    /// From Gen8 on, i915 puts one or two pages before the image. Xe does not.
    Context,
    Status,
    WorkaroundBatch,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Buffer {
    /// `None` for i915's `global` buffers and for all of Xe's.
    pub(crate) engine: Option<Engine>,
    /// As written.
    pub(crate) name: String,
    pub(crate) kind: BufferKind,
    /// Whether `address` is in the GGTT and not the process's space. On Gen6 and Gen7 the two
    /// are often one space, which the dump does not tell.
    pub(crate) global: bool,
    pub(crate) address: Option<u64>,
    /// The bits of `address` that count on this GPU.
    pub(super) address_mask: u64,
    /// The size that the dump states or, where it states none, the size of the contents.
    pub(crate) size: u64,
    /// A range of [`HangDump::contents`], which may be shorter than `size`.
    pub(crate) contents: Result<Range<usize>, NoContents>,
}

/// Why a buffer's contents are unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoContents {
    #[error("the kernel could not read it (error {0})")]
    Errno(i32),
    #[error("it is a sparse mapping with no memory behind it")]
    Sparse,
    #[error("its data is not in the file")]
    NotInFile,
}

/// Why an Xe dump holds no process memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoMemory {
    #[error("no buffer was bound with DRM_XE_VM_BIND_FLAG_DUMPABLE")]
    NothingDumpable,
    #[error("the queue has no process address space")]
    NoAddressSpace,
    #[error("the kernel ran out of memory while capturing it")]
    OutOfMemory,
    #[error("the kernel could not capture it (error {0})")]
    Errno(i32),
    #[error("the file has no entries under VM state: it was trimmed, or the kernel predates 6.9")]
    NotInFile,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Queue {
    pub(crate) guc_id: Option<u32>,
    /// The class and GuC id, such as `bcs0`. It is not the engine's name.
    pub(crate) name: Option<String>,
    pub(crate) class: Option<EngineClass>,
    /// One for each parallel engine.
    pub(crate) contexts: Vec<QueueContext>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct QueueContext {
    /// The GGTT address of its status page, which the image follows.
    pub(crate) address: Option<u64>,
    pub(crate) ring_address: Option<u64>,
    /// Whether its ring's registers are saved apart from the image.
    pub(crate) has_indirect_ring: bool,
    /// The number that page faults give its address space.
    pub(crate) space_id: Option<u32>,
    /// Where it was in a batch when its image was saved, if it was in one.
    pub(crate) batch_pointer: Option<u64>,
    /// The last job that started, and the last that finished.
    pub(crate) start_seqno: Option<i64>,
    pub(crate) seqno: Option<i64>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub(crate) struct Problem {
    /// Counted from 1.
    pub(crate) line: usize,
    pub(crate) message: String,
}
