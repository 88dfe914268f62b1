//! Decodes Intel GPU command streams.

mod device;

pub use device::Generation;
