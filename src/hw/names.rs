//! Names that messages and views print, whether or not the definitions have them.

pub(crate) const BATCH_END: &str = "MI_BATCH_BUFFER_END";
pub(crate) const FAULT_REGISTER: &str = "FAULT_REG";
pub(crate) const SURFACE_STATE: &str = "RENDER_SURFACE_STATE";
pub(crate) const SAMPLER_STATE: &str = "SAMPLER_STATE";
pub(crate) const INTERFACE_DESCRIPTOR: &str = "INTERFACE_DESCRIPTOR_DATA";
