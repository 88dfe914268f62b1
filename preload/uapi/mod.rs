//! The kernel's interface, from its `drm.h`, `i915_drm.h` and `xe_drm.h`. Only the fields in use are named.

pub mod drm;
pub mod i915;
pub mod xe;

use crate::sys::{self, Errno, Result};

pub const PAGE_BYTES: u64 = 4096;
/// Far more than the buffers of one submission or the operations of one bind.
const MAX_ARRAY_BYTES: usize = 256 << 20;
/// The kernel follows no longer chain of extensions.
const MAX_EXTENSIONS: usize = 512;

/// The second argument of `ioctl`: a direction, a size, a family and a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request(pub u32);

impl Request {
    const GPU_FAMILY: u8 = b'd';

    pub fn read_and_write(number: u8, size: usize) -> Self {
        Self(3 << 30 | (size as u32) << 16 | u32::from(Self::GPU_FAMILY) << 8 | u32::from(number))
    }

    pub fn number(self) -> u8 {
        self.0 as u8
    }

    pub fn family(self) -> u8 {
        (self.0 >> 8) as u8
    }

    pub fn size(self) -> usize {
        (self.0 >> 16 & 0x3fff) as usize
    }

    pub fn is_for_gpu(self) -> bool {
        self.family() == Self::GPU_FAMILY
    }
}

/// A value as the kernel lays it out.
pub trait Layout: Sized {
    const BYTES: usize;

    fn parse(bytes: &[u8]) -> Self;

    /// Writes the named fields, and leaves the other bytes alone.
    fn store(&self, bytes: &mut [u8]);

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; Self::BYTES];
        self.store(&mut bytes);
        bytes
    }

    /// Reads one from the program's memory.
    fn read(address: u64) -> Result<Self> {
        let mut bytes = vec![0; Self::BYTES];
        sys::read_memory(address, &mut bytes)?;
        Ok(Self::parse(&bytes))
    }

    fn read_array(address: u64, count: impl Into<u64>) -> Result<Vec<Self>> {
        let length = (count.into() as usize).saturating_mul(Self::BYTES);
        if length > MAX_ARRAY_BYTES {
            return Err(Errno::INVALID);
        }
        let mut bytes = vec![0; length];
        sys::read_memory(address, &mut bytes)?;
        Ok(bytes.chunks(Self::BYTES).map(Self::parse).collect())
    }
}

macro_rules! integer_layouts {
    ($($type:ty),*) => {$(
        impl Layout for $type {
            const BYTES: usize = size_of::<Self>();

            fn parse(bytes: &[u8]) -> Self {
                bytes.first_chunk().map_or(0, |bytes| Self::from_ne_bytes(*bytes))
            }

            fn store(&self, bytes: &mut [u8]) {
                bytes[..Self::BYTES].copy_from_slice(&self.to_ne_bytes());
            }
        }
    )*};
}

integer_layouts!(u16, u32, i32, u64, i64);

/// Defines structures, each with its size in bytes and the offset of each field.
macro_rules! layouts {
    ($($(#[$doc:meta])* $name:ident[$size:literal] { $($field:ident: $type:ty = $offset:literal),* $(,)? })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default)]
        pub struct $name {
            $(pub $field: $type),*
        }

        impl $crate::uapi::Layout for $name {
            const BYTES: usize = $size;

            fn parse(bytes: &[u8]) -> Self {
                Self { $($field: <$type>::parse(&bytes[$offset..])),* }
            }

            fn store(&self, bytes: &mut [u8]) {
                $(self.$field.store(&mut bytes[$offset..]);)*
            }
        }
    )*};
}
use layouts;

layouts! {
    /// The start of each link in a chain of extensions, for both drivers.
    Extension[12] { next: u64 = 0, name: u32 = 8 }
}

/// The name and address of each extension in the chain that starts at `address`.
pub fn extensions(mut address: u64) -> Result<Vec<(u32, u64)>> {
    let mut chain = Vec::new();
    while address != 0 {
        if chain.len() == MAX_EXTENSIONS {
            return Err(Errno::INVALID);
        }
        let extension = Extension::read(address)?;
        chain.push((extension.name, address));
        address = extension.next;
    }
    Ok(chain)
}

/// Engine classes, which both drivers number alike.
pub mod engine_class {
    pub const RENDER: u16 = 0;
    pub const COPY: u16 = 1;
    pub const VIDEO: u16 = 2;
    pub const VIDEO_ENHANCE: u16 = 3;
    pub const COMPUTE: u16 = 4;
}

/// A GPU address without the sign extension that the kernel asks for.
pub fn plain_address(address: u64) -> u64 {
    address & 0xffff_ffff_ffff
}
