//! Decodes Intel GPU command streams.

mod capture;
mod device;

pub use device::{Device, Engine, EngineClass, Generation, ParseDeviceError, ParseEngineError};
