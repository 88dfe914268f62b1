//! Clears and resolves of the depth and stencil buffers, which are work though they are no draws.

use super::binder::{Binder, Optional};

/// What a `3DSTATE_WM_HZ_OP` does. Drivers follow each with an empty one, which does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct DepthOperation {
    pub clears_depth: bool,
    pub clears_stencil: bool,
    /// It changes only how the buffers are compressed.
    pub resolves: bool,
}

pub(super) struct DepthOperationFields {
    clears_depth: Optional,
    clears_stencil: Optional,
    resolves: [Optional; 3],
}

impl DepthOperationFields {
    pub fn bind(binder: Binder<'_>) -> Self {
        let resolves = [
            "Depth Buffer Resolve Enable",
            "Hierarchical Depth Buffer Resolve Enable",
            "Stencil Buffer Resolve Enable",
        ];
        Self {
            clears_depth: binder.optional("Depth Buffer Clear Enable"),
            clears_stencil: binder.optional("Stencil Buffer Clear Enable"),
            resolves: resolves.map(|name| binder.optional(name)),
        }
    }

    pub fn read(&self, bytes: &[u8]) -> Option<DepthOperation> {
        let operation = DepthOperation {
            clears_depth: self.clears_depth.is_set(bytes),
            clears_stencil: self.clears_stencil.is_set(bytes),
            resolves: self.resolves.iter().any(|flag| flag.is_set(bytes)),
        };
        (operation != DepthOperation::default()).then_some(operation)
    }
}
