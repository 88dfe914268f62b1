//! What a draw's fixed-function units write: render targets, depth, stencil and stream output.

use std::ops::Range;

use super::stages::StageWork;
use super::view::Work;
use crate::hw::registers::BLITTER_TILING;
use crate::hw::surface::{Surface, SurfaceKind};
use crate::hw::{Blit, Pointer, TargetFields};

impl Work<'_, '_> {
    /// The render targets that `fragment`'s kernel writes, each with its binding table index.
    ///
    /// A depth-only draw has none, whatever its table still holds.
    pub fn render_targets(&mut self, fragment: &StageWork) -> impl Iterator<Item = (u32, Surface)> {
        let written = fragment.render_targets();
        let (table, pipeline) = (fragment.table, self.state.pipeline);
        (0..u8::BITS)
            .filter(move |index| written >> index & 1 != 0)
            .filter_map(move |index| {
                let surface = self.memory.table_surface(table?, index, pipeline)?;
                (surface.kind != SurfaceKind::Null).then(|| (index, surface.as_render_target()))
            })
    }

    /// The depth buffer and the stencil buffer that are bound.
    pub fn depth_buffers(&self, fields: &TargetFields) -> [Option<Surface>; 2] {
        let buffers = [fields.depth(&self.state), fields.stencil(&self.state)];
        let unsigned = |surface: Surface| Surface {
            address: self.memory.masked(surface.address),
            ..surface
        };
        buffers.map(|buffer| buffer.map(unsigned))
    }

    /// Whether it may write the depth buffer, and the stencil buffer.
    pub fn writes_depth_buffers(&self, fields: &TargetFields) -> [bool; 2] {
        match self.meaning.depth_operation(&self.command.bytes) {
            Some(operation) => [operation.clears_depth, operation.clears_stencil],
            None => [
                fields.may_write_depth(&self.state),
                fields.may_write_stencil(&self.state),
            ],
        }
    }

    /// The buffers that it streams vertices out to.
    pub fn stream_outputs(&self, fields: &TargetFields) -> Vec<Range<u64>> {
        let mut buffers = Vec::new();
        let positions = fields
            .stream_buffers()
            .filter(|_| fields.streams_out(&self.state));
        for setting in positions.filter_map(|position| self.state.settings.get(position)) {
            self.state.pointers(setting, &mut |pointer| {
                if let Pointer::Buffer { kind, at, size } = pointer
                    && kind.is_written()
                {
                    let address = self.memory.masked(self.state.pipeline.address(at));
                    buffers.push(address..address.saturating_add(size));
                }
            });
        }
        buffers
    }

    /// `None` unless it is a blit whose fields the definitions give.
    pub fn blit(&self) -> Option<Blit> {
        let tiling = self.state.register(BLITTER_TILING).known().unwrap_or(0);
        let mut blit = self
            .meaning
            .work
            .as_ref()?
            .blit
            .as_ref()?
            .read(&self.command.bytes, tiling)?;
        for surface in blit.surfaces() {
            surface.address = self.memory.masked(surface.address);
        }
        Some(blit)
    }
}
