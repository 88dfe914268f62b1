//! A command that does work, with the state and memory that it finds.

use std::any::Any;
use std::sync::Arc;

use crate::device::Generation;
use crate::hw::{DrawKind, Hardware, Meaning, RECTANGLE_LIST};
use crate::machine::event::Command;
use crate::machine::memory::Memory;
use crate::machine::state::State;

/// A draw, mesh draw, dispatch or blit, or an operation on the depth buffer, which has no number.
pub(crate) struct Work<'w, 'd> {
    pub command: &'w Command<'d>,
    pub meaning: &'d Meaning,
    pub state: State<'w, 'd>,
    /// As it is before the work runs.
    pub memory: &'w mut Memory<'d>,
}

impl<'w, 'd> Work<'w, 'd> {
    #[inline]
    pub(in crate::machine) fn new(
        command: &'w Command<'d>,
        state: State<'w, 'd>,
        memory: &'w mut Memory<'d>,
    ) -> Option<Self> {
        let meaning = state.hardware.meaning(command.layout?);
        Some(Self {
            command,
            meaning,
            state,
            memory,
        })
    }

    /// `None` for an operation on the depth buffer.
    #[inline]
    pub fn kind(&self) -> Option<DrawKind> {
        self.command.draw_kind
    }

    pub fn generation(&self) -> Generation {
        self.state.hardware.generation()
    }

    /// A set of `hw`'s fields, which is bound once for each capture.
    pub fn fields<T: Any + Send + Sync>(&self, bind: fn(&Hardware) -> T) -> Arc<T> {
        self.state.hardware.bound(bind)
    }

    /// The topology of a draw through the vertex pipeline.
    #[inline]
    pub fn topology(&self) -> Option<u8> {
        match self.kind()? {
            DrawKind::Draw if self.generation() >= Generation::GEN8 => self.state.pipeline.topology,
            DrawKind::Draw => self.meaning.work.as_ref()?.topology(&self.command.bytes),
            _ => None,
        }
    }

    /// Whether it is of a kind that is run when its results are needed. The application's triangles are not.
    #[inline]
    pub fn can_run(&self) -> bool {
        match self.kind() {
            Some(DrawKind::Draw) => self.topology() == Some(RECTANGLE_LIST),
            Some(DrawKind::Mesh) => false,
            _ => true,
        }
    }
}
