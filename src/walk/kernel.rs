//! Kernels read from memory, and kept for as long as their bytes stay the same.

use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;
use sha1::Digest;

use crate::capture::{PAGE_SIZE, Space};
use crate::device::Device;
use crate::isa::{Isa, KernelEnd, KernelExtent, MAX_KERNEL_BYTES, Resources, Statistics};
use crate::memory::Memory;

/// Code kept for all threads together. A listing is about ten times its code.
const MAX_SHARED_CODE_BYTES: usize = 2 << 20;
/// Code that one walker keeps alive.
const MAX_RECENT_CODE_BYTES: usize = 256 << 10;

/// A kernel's SHA-1. It prints as 40 hex digits, or as many as a precision asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Sha1([u8; 20]);

impl fmt::Display for Sha1 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.map(|byte| format!("{byte:02x}")).concat())
    }
}

impl serde::Serialize for Sha1 {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// One kernel's machine code.
pub(crate) struct Kernel {
    pub isa: Isa,
    /// With any padding.
    bytes: Vec<u8>,
    pub extent: KernelExtent,
    resources: OnceLock<Resources>,
    sha1: OnceLock<Sha1>,
    statistics: OnceLock<Statistics>,
    listing: OnceLock<Vec<u8>>,
}

impl Kernel {
    /// Its instructions, through the end of thread.
    pub fn code(&self) -> &[u8] {
        &self.bytes[..self.extent.len]
    }

    /// With the `nop` that pads it, as Mesa's compiler hashes it.
    pub fn padded_code(&self) -> &[u8] {
        &self.bytes
    }

    /// The hash that Mesa's compiler logs.
    pub fn sha1(&self) -> Sha1 {
        *self
            .sha1
            .get_or_init(|| Sha1(sha1::Sha1::digest(self.padded_code()).into()))
    }

    pub fn statistics(&self) -> Statistics {
        *self
            .statistics
            .get_or_init(|| self.isa.statistics(self.padded_code()))
    }

    pub fn resources(&self) -> Resources {
        *self
            .resources
            .get_or_init(|| self.isa.resources(self.code()))
    }

    /// Its disassembly, and a last line if it has no proper end.
    pub fn listing(&self) -> &[u8] {
        self.listing.get_or_init(|| {
            let mut listing = Vec::new();
            self.isa.write_listing(self.code(), &mut listing);
            if let Some(flaw) = self.flaw() {
                listing.extend_from_slice(format!("  {flaw}\n").as_bytes());
            }
            listing.shrink_to_fit();
            listing
        })
    }

    /// Why it does not end in an end-of-thread message.
    pub fn flaw(&self) -> Option<String> {
        let cause = match self.extent.end {
            KernelEnd::EndOfThread => return None,
            KernelEnd::OutOfBytes => "the capture's memory ends".into(),
            KernelEnd::Illegal => "what follows is not code".into(),
            KernelEnd::Limit => format!("stopped at the limit of {} MiB", MAX_KERNEL_BYTES >> 20),
        };
        Some(format!(
            "no end of thread in {} bytes: {cause}",
            self.extent.len
        ))
    }

    fn read(isa: Isa, memory: &mut Memory<'_>, address: u64) -> Option<Self> {
        let mut wanted = PAGE_SIZE;
        loop {
            let bytes = memory.read(Space::Ppgtt, address, wanted);
            let extent = isa.kernel_extent(&bytes);
            // Padding may lie just past what was read.
            let may_go_on = extent.end == KernelEnd::OutOfBytes || extent.len == wanted;
            if !may_go_on || bytes.len() < wanted || wanted >= MAX_KERNEL_BYTES {
                let bytes = (!bytes.is_empty()).then(|| bytes[..extent.padded_len].to_vec())?;
                return Some(Self {
                    isa,
                    bytes,
                    extent,
                    resources: OnceLock::new(),
                    sha1: OnceLock::new(),
                    statistics: OnceLock::new(),
                    listing: OnceLock::new(),
                });
            }
            wanted *= 4;
        }
    }
}

/// Kernels by address, up to a budget of code. When it is spent, it starts again.
#[derive(Default)]
struct ByAddress {
    kernels: FxHashMap<u64, Arc<Kernel>>,
    code_bytes: usize,
}

impl ByAddress {
    fn insert(&mut self, address: u64, kernel: &Arc<Kernel>, budget: usize) {
        if self.code_bytes > budget {
            *self = Self::default();
        }
        self.code_bytes += kernel.bytes.len() + size_of::<Kernel>();
        self.kernels.insert(address, kernel.clone());
    }
}

/// The kernel last seen at each address, by any thread.
pub(super) struct Kernels {
    isa: Option<Isa>,
    seen: Mutex<ByAddress>,
}

impl Kernels {
    pub fn new(device: Device) -> Self {
        Self {
            isa: Isa::for_device(device),
            seen: Mutex::default(),
        }
    }

    fn get(&self, memory: &mut Memory<'_>, address: u64) -> Option<Arc<Kernel>> {
        let (isa, seen) = (self.isa?, || {
            self.seen.lock().unwrap_or_else(PoisonError::into_inner)
        });
        let known = seen().kernels.get(&address).cloned();
        // Comparing every byte is what keeps rewritten memory from being shown stale.
        if let Some(known) = known
            .filter(|known| memory.read(Space::Ppgtt, address, known.bytes.len()) == known.bytes)
        {
            return Some(known);
        }
        let kernel = Arc::new(Kernel::read(isa, memory, address)?);
        // Where any other kernel ends depends on bytes that it does not keep.
        if kernel.extent.end == KernelEnd::EndOfThread {
            seen().insert(address, &kernel, MAX_SHARED_CODE_BYTES);
        }
        Some(kernel)
    }
}

/// The kernels that one walker has met since its memory last changed, which need no comparing.
#[derive(Default)]
pub(super) struct RecentKernels {
    version: (u64, u64),
    recent: ByAddress,
}

impl RecentKernels {
    pub fn get(
        &mut self,
        shared: &Kernels,
        memory: &mut Memory<'_>,
        address: u64,
    ) -> Option<Arc<Kernel>> {
        if self.version != memory.version() {
            *self = Self {
                version: memory.version(),
                recent: ByAddress::default(),
            };
        }
        if let Some(kernel) = self.recent.kernels.get(&address) {
            return Some(kernel.clone());
        }
        let kernel = shared.get(memory, address)?;
        self.recent.insert(address, &kernel, MAX_RECENT_CODE_BYTES);
        Some(kernel)
    }
}
