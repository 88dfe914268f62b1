//! Tells what a kernel reaches through bindless handles, computed binding table indices and pointers, without running it.
//!
//! [`Reach::of`] reads a kernel once, and keeps only the arithmetic that leads from its first registers to a handle or
//! an address. [`Reach::uses`] works that out for one piece of work, from its push constants and its descriptors.
//! Binding table entries that the code names outright are in [`Isa::accesses`], and not here.
//!
//! Whatever differs between threads counts as zero, which finds the start of an array. A handle or pointer that passes
//! through scratch space or a function call is lost, and the result says so.

mod arithmetic;
mod conditions;
mod evaluate;
mod expression;
mod flow;
mod messages;
mod registers;
mod site;
#[cfg(test)]
mod tests;
mod value;

use crate::eu::SurfaceName;
use crate::hw::surface::Surface;
use crate::isa::Isa;
use expression::Graph;
use site::Site;

/// What one piece of work hands a kernel. The machine implements it, and so do tests. `None` stands for unknown.
pub(crate) trait Inputs {
    /// The dword at this byte offset of the first registers, if every thread starts with the same.
    fn payload(&self, offset: usize) -> Option<u32>;

    /// The dword in memory at `address`, which may have its sign extension.
    fn dword(&self, address: u64) -> Option<u32>;

    fn surface(&self, name: SurfaceName) -> Option<Surface>;

    /// The bytes at `address`, read as a surface state.
    fn surface_at(&self, address: u64) -> Option<Surface>;

    /// What 32-bit pointers count from.
    fn general_state_base(&self) -> Option<u64>;
}

/// One thing that a kernel may do to memory. An atomic is a load and a store.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Use {
    pub action: Action,
    pub target: Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Action {
    Load,
    Sample,
    Store,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Target {
    Surface(SurfaceName),
    /// An array of surfaces, of which this is the first. Only run time tells which are used.
    Surfaces(SurfaceName),
    /// Memory from a pointer on. The address may have its sign extension.
    Buffer {
        address: u64,
        /// Known if a descriptor gives it, or if every thread uses the same bytes.
        bytes: Option<u64>,
    },
    /// A bindless surface whose handle cannot be told.
    UntoldSurface,
    /// Memory behind a pointer that cannot be told.
    UntoldPointer,
}

/// The handles and addresses of one kernel's messages, as expressions over its inputs.
#[derive(Debug)]
pub(crate) struct Reach {
    isa: Isa,
    graph: Graph,
    sites: Vec<Site>,
    /// What holds for any inputs, in a kernel that is too tangled to follow.
    fixed: Vec<Use>,
}

impl Reach {
    /// `None` if the kernel names all that it uses outright, as most do.
    pub fn of(isa: Isa, code: &[u8]) -> Option<Self> {
        if !messages::any_is_indirect(isa, code) {
            return None;
        }
        let Some((graph, mut sites)) = flow::trace(isa, code) else {
            return Some(Self::untold(isa));
        };
        let graph = messages::keep_needed(&graph, &mut sites);
        (!sites.is_empty()).then_some(Self {
            isa,
            graph,
            sites,
            fixed: Vec::new(),
        })
    }

    fn untold(isa: Isa) -> Self {
        let targets = [
            Target::Surfaces(SurfaceName::Entry(0)),
            Target::UntoldSurface,
            Target::UntoldPointer,
        ];
        let fixed = [Action::Load, Action::Store]
            .into_iter()
            .flat_map(|action| targets.map(|target| Use { action, target }));
        Self {
            isa,
            graph: Graph::default(),
            sites: Vec::new(),
            fixed: fixed.collect(),
        }
    }

    /// In order, and each once.
    pub fn uses(&self, inputs: &impl Inputs) -> Vec<Use> {
        let mut uses = self.fixed.clone();
        evaluate::Evaluation::new(self, inputs).add_uses(&mut uses);
        uses.sort_unstable();
        uses.dedup_by(|later, kept| kept.absorb(*later));
        uses
    }
}

impl Use {
    /// Takes in `other` if it is the same, or if it starts at the same pointer.
    fn absorb(&mut self, other: Self) -> bool {
        match (&mut self.target, other.target) {
            _ if self.action != other.action => false,
            (
                Target::Buffer { address, bytes },
                Target::Buffer {
                    address: other_address,
                    bytes: other_bytes,
                },
            ) if *address == other_address => {
                *bytes = bytes.zip(other_bytes).map(|(a, b)| a.max(b));
                true
            }
            (target, other) => *target == other,
        }
    }
}
