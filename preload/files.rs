//! Tells the program's open GPU files apart.
//!
//! The kernel keeps handles for each open file, and drivers reach one file through several descriptors. So each file is
//! marked with a number that all its descriptors show. The mark is the file's signal for asynchronous input, which a
//! GPU's file never sends. Holding a descriptor to compare with would instead keep the file open behind the program's back.

use std::collections::BTreeMap;
use std::fs;
use std::ops::RangeInclusive;
use std::os::fd::RawFd;

use crate::protocol::DRM_MAJOR;
use crate::stand_in::paths;
use crate::sys::{self, Errno, Result, Status};

const MARKS: RangeInclusive<u8> = 1..=64;

/// An open file of a GPU. It may name another file once that one is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileId {
    mark: u8,
    node: (u64, u64),
}

/// What a layer keeps for each file.
pub type PerFile<T> = BTreeMap<FileId, T>;

/// The device node behind `fd`, if it is a GPU's.
pub fn gpu_node(fd: RawFd) -> Option<(u64, u64)> {
    let mut status = Status::of(fd).ok()?;
    paths::disguise(&mut status);
    (status.major() == Some(DRM_MAJOR)).then(|| status.identity())
}

/// The file behind `fd`, if it is a GPU's and has its mark.
pub fn identify(fd: RawFd) -> Option<FileId> {
    let mark = sys::io_signal(fd)
        .ok()
        .filter(|mark| MARKS.contains(mark))?;
    Some(FileId {
        mark,
        node: gpu_node(fd)?,
    })
}

/// The marked files that the program still has open.
pub fn open_files() -> Result<Vec<FileId>> {
    let descriptors = fs::read_dir("/proc/self/fd")?
        .filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
    Ok(descriptors.filter_map(identify).collect())
}

/// Gives the file behind `fd` a mark that none of `others` has.
pub fn mark(fd: RawFd, others: &[FileId]) -> Result<FileId> {
    let node = gpu_node(fd).ok_or(Errno::NO_DEVICE)?;
    let mut candidates = MARKS.map(|mark| FileId { mark, node });
    let file = candidates
        .find(|file| !others.contains(file))
        .ok_or(Errno::NO_MEMORY)?;
    sys::set_io_signal(fd, file.mark)?;
    Ok(file)
}
