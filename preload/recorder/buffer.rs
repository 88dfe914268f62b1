//! A buffer of the program, and the recorder's way to its bytes.

use std::collections::BTreeMap;
use std::os::fd::RawFd;
use std::sync::{Arc, OnceLock};

use super::new_id;
use crate::sys::{Errno, Mapping, Result};

/// A file's buffers, by handle.
pub type Buffers = BTreeMap<u32, Arc<Buffer>>;

pub struct Buffer {
    pub id: u64,
    pub size: u64,
    source: Source,
}

enum Source {
    /// The kernel's memory. The recorder maps it for itself, since the program may never do so.
    Kernel {
        handle: u32,
        mapping: OnceLock<Result<Mapping>>,
    },
    /// The program's own memory, at this address.
    User(u64),
}

impl Buffer {
    pub fn new(handle: u32, size: u64) -> Arc<Self> {
        let source = Source::Kernel {
            handle,
            mapping: OnceLock::new(),
        };
        Arc::new(Self {
            id: new_id(),
            size,
            source,
        })
    }

    pub fn in_user_memory(address: u64, size: u64) -> Arc<Self> {
        Arc::new(Self {
            id: new_id(),
            size,
            source: Source::User(address),
        })
    }

    /// Maps the buffer, unless that has been tried. `offset_of` asks the kernel where in the file a handle lies.
    pub fn map(&self, fd: RawFd, offset_of: impl FnOnce(u32) -> Result<u64>) {
        if let Source::Kernel { handle, mapping } = &self.source {
            mapping.get_or_init(|| Mapping::new(fd, offset_of(*handle)?, self.size));
        }
    }

    /// Where the bytes lie in this process.
    pub fn address(&self) -> Result<u64> {
        match &self.source {
            Source::User(address) => Ok(*address),
            Source::Kernel { mapping, .. } => match mapping.get() {
                Some(Ok(mapping)) => Ok(mapping.address()),
                Some(Err(cause)) => Err(*cause),
                None => Err(Errno::NO_ENTRY),
            },
        }
    }
}
