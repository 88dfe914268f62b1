//! The registers that place a ring, as context images and hang dumps both hold them.

/// The offset in `RING_HEAD`, without its count of wraps.
pub(crate) fn head(register: u32) -> u32 {
    register & 0x1f_fffc
}

/// The offset in `RING_TAIL`.
pub(crate) fn tail(register: u32) -> u32 {
    register & 0x1f_fff8
}

/// The size in bytes that `RING_CTL` gives.
pub(crate) fn size(control: u32) -> u32 {
    (control & 0x1f_f000) + 0x1000
}
