//! What all graphics drivers share.

use super::layouts;

pub const VERSION: u8 = 0x00;
pub const GEM_CLOSE: u8 = 0x09;
pub const GEM_OPEN: u8 = 0x0b;
pub const GET_CAP: u8 = 0x0c;
pub const PRIME_HANDLE_TO_FD: u8 = 0x2d;
pub const PRIME_FD_TO_HANDLE: u8 = 0x2e;
pub const MODE_CREATE_DUMB: u8 = 0xb2;
pub const MODE_DESTROY_DUMB: u8 = 0xb4;
pub const SYNCOBJ_CREATE: u8 = 0xbf;
pub const SYNCOBJ_DESTROY: u8 = 0xc0;
pub const SYNCOBJ_HANDLE_TO_FD: u8 = 0xc1;
pub const SYNCOBJ_FD_TO_HANDLE: u8 = 0xc2;
pub const SYNCOBJ_WAIT: u8 = 0xc3;
pub const SYNCOBJ_RESET: u8 = 0xc4;
pub const SYNCOBJ_SIGNAL: u8 = 0xc5;
pub const SYNCOBJ_TIMELINE_WAIT: u8 = 0xca;
pub const SYNCOBJ_QUERY: u8 = 0xcb;
pub const SYNCOBJ_TRANSFER: u8 = 0xcc;
pub const SYNCOBJ_TIMELINE_SIGNAL: u8 = 0xcd;

pub const CAP_PRIME: u64 = 0x5;
pub const CAP_TIMESTAMP_MONOTONIC: u64 = 0x6;
pub const CAP_SYNCOBJ: u64 = 0x13;
pub const CAP_SYNCOBJ_TIMELINE: u64 = 0x14;
pub const PRIME_IMPORT_AND_EXPORT: u64 = 3;

pub const SYNCOBJ_CREATE_SIGNALED: u32 = 1;
/// The descriptor is a sync file, which holds one fence, and not the object itself.
pub const SYNCOBJ_SYNC_FILE: u32 = 1;
pub const SYNCOBJ_WAIT_ALL: u32 = 1;
pub const SYNCOBJ_WAIT_FOR_SUBMIT: u32 = 1 << 1;
pub const SYNCOBJ_WAIT_AVAILABLE: u32 = 1 << 2;

/// Requests to a sync file or a shared buffer, by family and number.
pub const SYNC_FILE_MERGE: (u8, u8) = (b'>', 3);
pub const DMA_BUF_SYNC: (u8, u8) = (b'b', 0);
pub const DMA_BUF_EXPORT_SYNC_FILE: (u8, u8) = (b'b', 2);
pub const DMA_BUF_IMPORT_SYNC_FILE: (u8, u8) = (b'b', 3);
/// Where the new sync file's descriptor goes in the argument.
pub const MERGED_FD_OFFSET: u64 = 36;
pub const EXPORTED_FD_OFFSET: u64 = 4;

layouts! {
    Version[64] {
        major: u32 = 0,
        minor: u32 = 4,
        name_length: u64 = 16,
        name: u64 = 24,
        date_length: u64 = 32,
        date: u64 = 40,
        description_length: u64 = 48,
        description: u64 = 56,
    }
    /// Any argument that starts with the handle or id that it is about.
    Handle[4] { handle: u32 = 0 }
    GemOpen[16] { handle: u32 = 4, size: u64 = 8 }
    GetCap[16] { capability: u64 = 0, value: u64 = 8 }
    /// For buffers and for sync objects.
    HandleAndFd[12] { handle: u32 = 0, flags: u32 = 4, fd: i32 = 8 }
    CreateDumb[32] { handle: u32 = 16, size: u64 = 24 }
    SyncobjCreate[8] { handle: u32 = 0, flags: u32 = 4 }
    SyncobjWait[32] { handles: u64 = 0, deadline: i64 = 8, count: u32 = 16, flags: u32 = 20, first_signaled: u32 = 24 }
    SyncobjTimelineWait[40] {
        handles: u64 = 0,
        points: u64 = 8,
        deadline: i64 = 16,
        count: u32 = 24,
        flags: u32 = 28,
        first_signaled: u32 = 32,
    }
    SyncobjArray[16] { handles: u64 = 0, count: u32 = 8 }
    SyncobjTimelineArray[24] { handles: u64 = 0, points: u64 = 8, count: u32 = 16 }
    SyncobjTransfer[32] { destination: u32 = 4, destination_point: u64 = 16 }
}
