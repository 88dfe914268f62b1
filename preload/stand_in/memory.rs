//! The stand-in's buffers.
//!
//! All of a GPU's buffers are ranges of one sparse file, and the program's descriptor for the GPU is that file. So
//! `mmap` with the offset that the stand-in gives out needs no help.

use std::fs::File;
use std::io::{Seek, SeekFrom};
use std::os::fd::AsRawFd;
use std::process;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use super::paths::MEMORY_BYTES;
use crate::sys::{self, Errno, Result, Status};
use crate::uapi::PAGE_BYTES;

/// More than any of the stand-in's GPUs has.
const MAX_BUFFER_BYTES: u64 = 64 << 30;

pub struct Memory {
    file: File,
    identity: (u64, u64),
}

impl Memory {
    pub fn new(gpu: usize) -> Result<Arc<Self>> {
        let mut file = sys::memory_file(c"aubscope stand-in")?;
        file.set_len(MEMORY_BYTES + gpu as u64)?;
        file.seek(SeekFrom::Start(PAGE_BYTES))?;
        let identity = Status::of(file.as_raw_fd())?.identity();
        Ok(Arc::new(Self { file, identity }))
    }

    /// A program may close descriptors that it did not open. The number may then be one of its own files'.
    pub fn is_open(&self) -> bool {
        Status::of(self.file.as_raw_fd()).is_ok_and(|status| status.identity() == self.identity)
    }

    /// Opens the file anew. As with a real GPU, the result has handles of its own.
    pub fn open(&self) -> Result<File> {
        Ok(File::options()
            .read(true)
            .write(true)
            .open(format!("/proc/self/fd/{}", self.file.as_raw_fd()))?)
    }

    pub fn allocate(self: &Arc<Self>, size: u64) -> Result<Arc<Buffer>> {
        if size == 0 || size > MAX_BUFFER_BYTES || !self.is_open() {
            return Err(Errno::INVALID);
        }
        let size = size.next_multiple_of(PAGE_BYTES);
        // The file's position marks what is free, since a forked child shares it.
        let end = (&self.file).seek(SeekFrom::Current(size as i64))?;
        Ok(Arc::new(Buffer {
            memory: Arc::clone(self),
            offset: end - size,
            size,
            tiling: AtomicU32::new(0),
            creator: process::id(),
        }))
    }
}

pub struct Buffer {
    pub memory: Arc<Memory>,
    pub offset: u64,
    pub size: u64,
    pub tiling: AtomicU32,
    creator: u32,
}

impl Drop for Buffer {
    fn drop(&mut self) {
        // A forked child must leave its parent's memory alone.
        if self.creator == process::id() && self.memory.is_open() {
            let _ = sys::punch_hole(&self.memory.file, self.offset, self.size);
        }
    }
}
