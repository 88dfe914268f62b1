//! A kernel, with all that it runs on.

use super::inputs::{Environment, Groups};
use super::kernel::Kernel;
use super::send::Wiring;
use crate::hw::surface::Surface;

/// How many instructions one piece of work may run, all threads together.
///
/// A fuzzer would take an endless kernel for a hang long before the real budget ends it.
pub(crate) const DEFAULT_BUDGET: u64 = if cfg!(fuzzing) { 20_000 } else { 200_000_000 };

#[derive(Clone, Copy)]
pub(crate) struct Work<'a> {
    pub(crate) kernel: &'a Kernel,
    pub(crate) groups: &'a dyn Groups,
    pub(crate) environment: &'a dyn Environment,
    /// How many bits of a pointer count. The rest is sign extension.
    pub(crate) address_bits: u32,
    /// What 32-bit pointers count from. `None` if it is not known.
    pub(crate) general_state_base: Option<u64>,
    /// The size of each group's shared local memory.
    pub(crate) shared_bytes: u32,
    /// The first value of `cr0.0`, which holds the rounding and denormal modes.
    pub(crate) float_control: u32,
    /// For each render target, a bit for each of red, green, blue and alpha that is not written.
    pub(crate) disabled_channels: [u8; 8],
    /// Where a fragment shader's depth and stencil values go, if it computes them.
    pub(crate) depth_output: Option<Surface>,
    pub(crate) stencil_output: Option<Surface>,
    /// How many instructions may run, all threads together.
    pub(crate) budget: u64,
    /// How many cores may be used. The outcome does not depend on it.
    pub(crate) cores: usize,
}

impl<'a> Work<'a> {
    pub(crate) fn new(
        kernel: &'a Kernel,
        groups: &'a dyn Groups,
        environment: &'a dyn Environment,
    ) -> Self {
        Self {
            kernel,
            groups,
            environment,
            address_bits: 48,
            general_state_base: None,
            shared_bytes: 0,
            float_control: 0,
            disabled_channels: [0; 8],
            depth_output: None,
            stencil_output: None,
            budget: DEFAULT_BUDGET,
            cores: std::thread::available_parallelism().map_or(1, usize::from),
        }
    }

    pub(super) fn wiring(&self) -> Wiring<'a> {
        Wiring {
            isa: self.kernel.isa,
            offsets: &self.kernel.offsets.offsets,
            instructions: self.kernel.instructions.len(),
            environment: self.environment,
            address_bits: self.address_bits,
            general_state_base: self.general_state_base,
            shared_bytes: self.shared_bytes,
            disabled_channels: self.disabled_channels,
            depth_output: self.depth_output,
            stencil_output: self.stencil_output,
        }
    }
}
