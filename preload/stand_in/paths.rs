//! How drivers find the stand-in's GPUs: the paths that lead to them, and what their files look like.
//!
//! The C library may call into here at any time, even while it sets up its allocator. So an ordinary path or file is
//! passed over with no lock and no allocation.

use std::env;
use std::ffi::{CStr, CString};
use std::os::unix::ffi::OsStrExt;
use std::sync::OnceLock;

use super::hardware::gpus;
use crate::protocol::{DRM_MAJOR, FILE_TREE, FIRST_RENDER_MINOR, FOLDER_VARIABLE, MAX_GPUS};
use crate::sys::Status;

const REDIRECTED: [&[u8]; 2] = [b"/dev/dri", b"/sys/dev/char/226:"];
const RENDER_NODE: &[u8] = b"/dev/dri/renderD";
/// A GPU's file is a sparse file in memory that holds all its buffers. Its size is this plus the GPU's number, which
/// is how it is recognised.
pub const MEMORY_BYTES: u64 = (1 << 60) + 0xa0b5_c0de;

/// Where in the stand-in's file tree a path leads, if it is one through which drivers find GPUs.
pub fn redirect(path: &CStr) -> Option<CString> {
    static FOLDER: OnceLock<Option<std::ffi::OsString>> = OnceLock::new();
    let path = path.to_bytes();
    if !REDIRECTED.iter().any(|start| path.starts_with(start)) || gpus().is_empty() {
        return None;
    }
    let folder = FOLDER
        .get_or_init(|| env::var_os(FOLDER_VARIABLE))
        .as_ref()?;
    CString::new([folder.as_bytes(), b"/", FILE_TREE.as_bytes(), path].concat()).ok()
}

/// The number of the stand-in's GPU whose node has this path.
pub fn gpu_at(path: &CStr) -> Option<usize> {
    let minor: u32 = str::from_utf8(path.to_bytes().strip_prefix(RENDER_NODE)?)
        .ok()?
        .parse()
        .ok()?;
    Some(minor.checked_sub(FIRST_RENDER_MINOR)? as usize).filter(|gpu| *gpu < gpus().len())
}

/// The number of the stand-in's GPU whose file has this status.
pub fn gpu_of(status: &Status) -> Option<usize> {
    let gpu = status.size.checked_sub(MEMORY_BYTES)? as usize;
    (gpu < MAX_GPUS && status.links == 0).then_some(gpu)
}

/// Makes the file of one of the stand-in's GPUs look like a device, and leaves any other alone.
pub fn disguise(status: &mut Status) {
    if let Some(gpu) = gpu_of(status) {
        show_as_node(status, gpu);
    }
}

pub fn show_as_node(status: &mut Status, gpu: usize) {
    status.mode = Status::CHARACTER_DEVICE | 0o666;
    status.device = u64::from(DRM_MAJOR << 8 | (FIRST_RENDER_MINOR + gpu as u32));
    (status.size, status.links) = (0, 1);
}
