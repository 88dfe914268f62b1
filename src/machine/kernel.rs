//! A kernel's machine code, with what is worked out from it.

use std::any::Any;
use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use sha1::Digest;

use crate::capture::PAGE_SIZE;
use crate::isa::{Accesses, Isa, KernelEnd, KernelExtent, MAX_KERNEL_BYTES, Resources, Statistics};
use crate::memo::Memo;

/// Code that a cache keeps. A listing is about ten times its code.
const MAX_CACHED_CODE_BYTES: usize = 96 << 20;

/// A kernel's SHA-1. It prints as 40 hex digits, or as many as a precision asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Sha1([u8; 20]);

impl fmt::Display for Sha1 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dwords = self.0.as_chunks().0;
        let [a, b, c, d, e] = std::array::from_fn(|index| u32::from_be_bytes(dwords[index]));
        f.pad(&format!("{a:08x}{b:08x}{c:08x}{d:08x}{e:08x}"))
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
    accesses: OnceLock<Accesses>,
    sha1: OnceLock<Sha1>,
    statistics: OnceLock<Statistics>,
    listing: OnceLock<Vec<u8>>,
    memo: Memo,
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

    pub fn accesses(&self) -> &Accesses {
        self.accesses.get_or_init(|| self.isa.accesses(self.code()))
    }

    /// Whatever `make` derives from the code, worked out once for each type.
    pub fn derived<T: Any + Send + Sync>(&self, make: impl FnOnce(&Self) -> T) -> Arc<T> {
        self.memo.get_or_make(|| make(self))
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

    /// Reads the kernel that starts where `read` does. `read` gives up to as many bytes as it is asked for.
    pub(super) fn read<'a>(isa: Isa, mut read: impl FnMut(usize) -> Cow<'a, [u8]>) -> Option<Self> {
        let mut wanted = PAGE_SIZE;
        loop {
            let bytes = read(wanted);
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
                    accesses: OnceLock::new(),
                    sha1: OnceLock::new(),
                    statistics: OnceLock::new(),
                    listing: OnceLock::new(),
                    memo: Memo::default(),
                });
            }
            wanted *= 4;
        }
    }

    fn cost(&self) -> usize {
        self.bytes.len() + size_of::<Self>()
    }
}

/// Kernels by address, up to a budget of code.
#[derive(Default)]
pub(super) struct KernelCache {
    kernels: FxHashMap<u64, Arc<Kernel>>,
    cost: usize,
}

impl KernelCache {
    #[inline]
    pub fn get(&self, address: u64) -> Option<&Arc<Kernel>> {
        self.kernels.get(&address)
    }

    pub fn insert(&mut self, address: u64, kernel: &Arc<Kernel>) {
        if self.cost > MAX_CACHED_CODE_BYTES {
            self.drop_some();
        }
        let replaced = self.kernels.insert(address, kernel.clone());
        self.cost = self.cost + kernel.cost() - replaced.map_or(0, |old| old.cost());
    }

    /// Drops an arbitrary eighth, so that a working set just past the budget still mostly hits.
    fn drop_some(&mut self) {
        let mut cost = self.cost;
        self.kernels.retain(|_, kernel| {
            let is_kept = cost <= MAX_CACHED_CODE_BYTES / 8 * 7;
            cost -= if is_kept { 0 } else { kernel.cost() };
            is_kept
        });
        self.cost = cost;
    }
}
