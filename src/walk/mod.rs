//! A cursor over rings and batches, state for each context, and handlers that follow pointers.
//!
//! Nothing here prints: every view reads the same [`Event`]s and [`Referent`]s.

mod cursor;
mod event;
mod flow;
mod follow;
mod handlers;
mod kernel;
mod listing;
mod referent;
mod registers;
mod state;
#[cfg(test)]
mod tests;
mod walker;

pub(crate) use cursor::Cursor;
pub use event::{Command, DrawKind, Event};
pub(crate) use event::{Jump, JumpKind};
pub(crate) use kernel::{Kernel, Sha1};
pub(crate) use referent::*;
pub(crate) use registers::RegisterName;
pub(crate) use state::{Base, Stage};
pub use walker::Walker;

use crate::capture::Capture;
use crate::device::Generation;
use crate::spec::{Definitions, DefinitionsError};
use handlers::Binding;
use kernel::Kernels;

/// A capture together with the definitions to decode it by. Threads can share one.
pub struct Decoder {
    capture: Capture,
    definitions: Definitions,
    /// By layout id.
    bindings: Vec<Binding>,
    kernels: Kernels,
}

impl Decoder {
    /// Decodes `capture` with the installed Mesa driver's definitions, or else the built-in ones.
    ///
    /// # Errors
    ///
    /// As for [`Definitions::load`].
    pub fn new(capture: Capture) -> Result<Self, DefinitionsError> {
        let definitions = Definitions::load(capture.device().generation(), &[])?;
        Ok(Self::with_definitions(capture, definitions))
    }

    /// Decodes `capture` with `definitions`, which should be for its device's generation.
    pub fn with_definitions(capture: Capture, definitions: Definitions) -> Self {
        let (bindings, kernels) = (handlers::bind(&definitions), Kernels::new(capture.device()));
        Self {
            capture,
            definitions,
            bindings,
            kernels,
        }
    }

    /// The capture being decoded.
    pub fn capture(&self) -> &Capture {
        &self.capture
    }

    /// The definitions in use.
    pub fn definitions(&self) -> &Definitions {
        &self.definitions
    }

    /// Every submission, command and fault, in the order that the GPU meets them.
    pub fn events(&self) -> Walker<'_> {
        Walker::new(self)
    }

    pub(crate) fn generation(&self) -> Generation {
        self.definitions.generation()
    }
}

impl std::fmt::Debug for Decoder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Decoder")
            .field("capture", &self.capture)
            .field("definitions", &self.definitions)
            .finish_non_exhaustive()
    }
}
