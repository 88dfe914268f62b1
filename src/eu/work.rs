//! What a caller gives the interpreter.

use super::kernel::Kernel;
use super::page::Page;
use super::tracked::Tracked;
use crate::hw::surface::Surface;

/// How many instructions one piece of work may run, all threads together.
pub(crate) const DEFAULT_BUDGET: u64 = 200_000_000;

/// Memory and state as they stand when the work starts. The machine implements it, and so do tests.
///
/// Addresses have no sign extension. Each page and surface is asked for about once, perhaps from several threads.
pub(crate) trait Environment: Sync {
    /// The page at `address`, a multiple of the page size. `None` if nothing is mapped there.
    ///
    /// A page that is mapped but was never written is all unknown.
    fn page(&self, address: u64) -> Option<Box<Page>>;

    /// Asked in place of [`Self::page`] for a page that is only written, whose contents do not matter.
    fn is_mapped(&self, address: u64) -> bool {
        self.page(address).is_some()
    }

    /// The surface as the sampler sees it. `None` if its state is not known.
    fn surface(&self, name: SurfaceName) -> Option<Surface>;
}

/// How a kernel names a surface state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum SurfaceName {
    /// An index into the binding table.
    Entry(u8),
    /// A byte offset from the bindless surface state base.
    Bindless(u32),
    /// A byte offset from the surface state base.
    InHeap(u32),
}

/// The threads to run. Those of one group share local memory and barriers.
pub(crate) trait Groups: Sync {
    fn count(&self) -> u64;

    /// Adds the threads of group `group` to `threads`, which is empty.
    fn launch(&self, group: u64, threads: &mut Vec<Launch>);
}

/// How one thread starts.
#[derive(Clone, Debug, Default)]
pub(crate) struct Launch {
    /// The general registers from the first on. Those past its end are unknown.
    pub(crate) payload: Tracked,
    /// The lanes that run.
    pub(crate) dispatch_mask: u32,
    /// For a fragment shader.
    pub(crate) pixels: Option<Pixels>,
}

/// Where a fragment shader's render target writes go.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pixels {
    /// The top left pixel of each 2x2 subspan. Lanes 4n to 4n + 3 are subspan n, row by row.
    pub(crate) subspans: [[u16; 2]; 8],
    /// The lanes whose pixels are covered. Only they are written.
    pub(crate) covered: u32,
    /// Counted from the first layer of the target's view.
    pub(crate) layer: u32,
    /// The sample that is shaded. With `None`, a pixel's colour goes to all of its samples.
    pub(crate) sample: Option<u32>,
}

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
}
