//! What all walkers of one capture share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::cursor::Cursor;
use super::journal::{Journal, Time, Write};
use super::kernel::KernelCache;
use super::runs::{Run, Runs};
use super::value::Known;
use crate::capture::Capture;
use crate::device::Generation;
use crate::hw::Hardware;
use crate::isa::Isa;
use crate::spec::Definitions;

/// Gives the result of the work that made a write, as a reader at some time sees it.
///
/// Running needs a walker and a walker needs memory, so memory can only be handed this as a pointer.
pub(super) type Runner = fn(&Decoder, Write, Time) -> Arc<Known<Run>>;

/// A capture together with the definitions to decode it by. Threads can share one.
pub struct Decoder {
    pub(super) capture: Capture,
    pub(super) hardware: Hardware,
    /// `None` on Gen4 and Gen5, whose code cannot be read.
    pub(super) isa: Option<Isa>,
    pub(super) journal: Journal,
    pub(super) runner: Runner,
    pub(super) runs: Runs,
    pub(super) runs_shaders: bool,
    /// The kernel last seen at each address, by any thread.
    kernels: Mutex<KernelCache>,
    /// Places from which any other is a short walk, in order.
    checkpoints: Mutex<Vec<Cursor>>,
}

impl Decoder {
    pub(super) fn with_runner(capture: Capture, definitions: Definitions, runner: Runner) -> Self {
        Self {
            isa: Isa::for_device(capture.device()),
            capture,
            hardware: Hardware::new(definitions),
            journal: Journal::default(),
            runner,
            runs: Runs::default(),
            runs_shaders: true,
            kernels: Mutex::default(),
            checkpoints: Mutex::default(),
        }
    }

    /// Makes the decoder run no shader. What shaders write is then unknown, and commands that they generate are missing.
    ///
    /// It forgets what earlier walks worked out.
    #[must_use]
    pub fn without_execution(self) -> Self {
        Self {
            runs_shaders: false,
            journal: Journal::default(),
            checkpoints: Mutex::default(),
            ..self
        }
    }

    /// The capture being decoded.
    pub fn capture(&self) -> &Capture {
        &self.capture
    }

    /// The definitions in use.
    pub fn definitions(&self) -> &Definitions {
        self.hardware.definitions()
    }

    #[inline]
    pub(crate) fn hardware(&self) -> &Hardware {
        &self.hardware
    }

    #[inline]
    pub(crate) fn generation(&self) -> Generation {
        self.hardware.generation()
    }

    pub(super) fn kernels(&self) -> MutexGuard<'_, KernelCache> {
        self.kernels.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn checkpoints(&self) -> MutexGuard<'_, Vec<Cursor>> {
        self.checkpoints
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl std::fmt::Debug for Decoder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Decoder")
            .field("capture", &self.capture)
            .field("definitions", self.definitions())
            .finish_non_exhaustive()
    }
}
