//! The memory, surfaces and threads that a caller gives the interpreter.

use super::page::Page;
use super::tracked::Tracked;
use crate::hw::surface::Surface;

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
