//! Names that views print where the definitions may lack the struct or command itself.

pub(crate) const SURFACE_STATE: &str = "RENDER_SURFACE_STATE";
pub(crate) const SAMPLER_STATE: &str = "SAMPLER_STATE";
pub(crate) const INTERFACE_DESCRIPTOR: &str = "INTERFACE_DESCRIPTOR_DATA";
