//! Runs the rectangles with which drivers copy, clear and generate commands.
//!
//! A compressed surface is kept by its logical contents. So a fast clear writes its colour to every texel, and a
//! resolve changes nothing.

mod clear_color;
mod fill;
#[cfg(test)]
mod tests;
mod threads;
mod vertex_shader;
mod vertices;

use std::ops::Range;

pub(super) use clear_color::clear_texel_at;

use crate::device::Generation;
use crate::eu::{self, Environment, Kernel, Outcome, PAGE_BYTES, Page, SurfaceName, Work};
use crate::hw::rectangle::{
    DepthClearFields, DepthWrites, Operation, RectangleFields, Shading, Unmodelled, Written,
    fast_clear_scale,
};
use crate::hw::surface::{AuxMode, ClearColor, Surface, SurfaceKind};
use crate::hw::{Base, DepthOperation, InForce, Location, Pipeline};
use crate::isa::{Accesses, Isa};
use crate::machine::runs::Texel;
use fill::{Canvas, packed};
use threads::Threads;
use vertices::Rectangle;

/// No thread has more registers than this.
const MAX_CONSTANT_BYTES: u64 = 256 * 64;

const TOO_OLD: Unmodelled = "a GPU from before Gen9";

const NO_CLEAR_VALUE: Unmodelled = "a clear value that later work does not give";

/// Gives what the blocks stand for that a fast clear marks in a surface. It is also told what the clear itself says.
pub(super) type ClearTexel<'a> = &'a dyn Fn(&Surface, Option<Texel>) -> Option<Texel>;

/// A draw of a rectangle list whose vertices have no indices.
pub(crate) struct Rectangles<'a, State> {
    pub generation: Generation,
    pub fields: &'a RectangleFields,
    pub state: &'a State,
    pub pipeline: &'a Pipeline,
    pub vertices: Range<u32>,
    pub instances: Range<u32>,
    /// Each stage's push constant buffers, in order.
    pub vertex_constants: &'a [Range<u64>],
    pub fragment_constants: &'a [Range<u64>],
    pub environment: &'a dyn Environment,
    pub address_bits: u32,
    pub isa: Isa,
    /// Gives the code of the kernel at an address.
    pub code: &'a dyn Fn(u64) -> Option<Vec<u8>>,
    pub(super) clear_texel: ClearTexel<'a>,
}

impl<State: InForce> Rectangles<'_, State> {
    pub fn run(&self) -> Result<Outcome, Unmodelled> {
        if self.generation < Generation::GEN9 {
            return Err(TOO_OLD);
        }
        match self.fields.operation(self.state) {
            Operation::Resolve | Operation::ResetAux => Ok(Outcome::default()),
            Operation::FastClear => self.fast_clear(),
            Operation::Shade => self.draw(&self.assemble()?),
        }
    }

    fn draw(&self, rectangles: &[Rectangle]) -> Result<Outcome, Unmodelled> {
        let writes = self.fields.depth_writes(self.state)?;
        let outcome = match self.fields.shading(self.state)? {
            Some(shading) => self.shade(&shading, rectangles, writes)?,
            None => Outcome::default(),
        };
        let mut canvas = Canvas::over(outcome, self.environment);
        for (buffer, from) in writes.iter() {
            for rectangle in rectangles {
                let value = match from {
                    Written::Constant(value) => value,
                    Written::VertexDepth => rectangle.depth.ok_or("a sloping or unknown depth")?,
                    Written::ByShader => break,
                };
                let texel = packed(&buffer, [value; 4])?;
                canvas.fill(&buffer, &rectangle.area, rectangle.layer, texel)?;
            }
        }
        Ok(canvas.finish())
    }

    fn fast_clear(&self) -> Result<Outcome, Unmodelled> {
        let target = self.environment.surface(SurfaceName::Entry(0));
        let target = target.ok_or("a render target whose state is unknown")?;
        if target.kind == SurfaceKind::Null {
            return Ok(Outcome::default());
        }
        let target = target.as_render_target();
        let scale = fast_clear_scale(&target).ok_or("a fast clear of this tiling")?;
        let [width, height, _] = target.level_size(target.first_level);
        let mut rectangles = self.assemble()?;
        for rectangle in &mut rectangles {
            rectangle.scale(scale, [width, height]);
        }
        // From Xe2 on, the colour is the shader's output.
        if self.generation >= Generation::XE2 {
            return self.draw(&rectangles);
        }
        // From Gen11 on, the clear's own state may point to a dummy.
        let own_texel = match target.clear_color {
            ClearColor::Inline(color) if self.generation < Generation::GEN11 => {
                Some(packed(&target, color)?)
            }
            _ => None,
        };
        let texel = (self.clear_texel)(&target, own_texel).ok_or(NO_CLEAR_VALUE)?;
        let mut canvas = Canvas::over(Outcome::default(), self.environment);
        for rectangle in &rectangles {
            canvas.fill(&target, &rectangle.area, rectangle.layer, texel)?;
        }
        let mut outcome = canvas.finish();
        outcome
            .written_surfaces
            .insert(SurfaceName::Entry(0), target);
        Ok(outcome)
    }

    fn shade(
        &self,
        shading: &Shading,
        rectangles: &[Rectangle],
        writes: DepthWrites,
    ) -> Result<Outcome, Unmodelled> {
        let (kernel, accesses) = self.kernel(shading.kernel_offset)?;
        let buffers = self
            .fragment_constants
            .iter()
            .filter(|_| shading.has_constants);
        let read = |buffer: &Range<u64>| {
            let length = buffer.end.saturating_sub(buffer.start);
            self.read(buffer.start, length.min(MAX_CONSTANT_BYTES))
        };
        let constants = Vec::from_iter(buffers.flat_map(read));
        let threads = Threads::new(self.generation, shading, &constants, rectangles);
        let [depth, stencil] = [writes.depth, writes.stencil].map(|write| {
            let (buffer, _) = write.filter(|(_, from)| *from == Written::ByShader)?;
            Some(buffer)
        });
        Ok(eu::run(Work {
            address_bits: self.address_bits,
            general_state_base: self
                .pipeline
                .has_bases
                .then(|| self.pipeline.base(Base::General)),
            float_control: shading.float_control,
            disabled_channels: self.disabled_channels(accesses.render_targets)?,
            depth_output: depth,
            stencil_output: stencil,
            ..Work::new(&kernel, &threads, self.environment)
        }))
    }

    /// The kernel at an offset from the instruction base.
    fn kernel(&self, offset: u64) -> Result<(Kernel, Accesses), Unmodelled> {
        let address = self.pipeline.kernel_address(offset, self.generation);
        let code = (self.code)(address).ok_or("a kernel that the capture lacks")?;
        let kernel = Kernel::new(self.isa, &code, offset as u32).ok_or(TOO_OLD)?;
        Ok((kernel, self.isa.accesses(&code)))
    }

    /// Drivers leave the blend state stale for a kernel that writes no target, so it is read only for those written.
    fn disabled_channels(&self, targets: u8) -> Result<[u8; 8], Unmodelled> {
        const NO_STATE: Unmodelled = "blend state that the capture lacks";
        let mut disabled = [0; 8];
        for target in (0..8).filter(|target| targets >> target & 1 != 0) {
            let surface = self.environment.surface(SurfaceName::Entry(target));
            if surface.is_some_and(|surface| surface.kind == SurfaceKind::Null) {
                continue;
            }
            let blend = self.fields.blend.as_ref().ok_or(NO_STATE)?;
            let offset = blend.entry_offset(target, self.state).ok_or(NO_STATE)?;
            let address = self
                .pipeline
                .address(Location::InHeap(Base::Dynamic, offset));
            let entry = self.read(address, blend.entry_bytes as u64);
            let entry: Option<Vec<u8>> = entry.into_iter().collect();
            disabled[usize::from(target)] = blend.disabled_channels(&entry.ok_or(NO_STATE)?)?;
        }
        Ok(disabled)
    }

    /// Each of the `length` bytes at `start`, if it is known.
    fn read(&self, start: u64, length: u64) -> Vec<Option<u8>> {
        let start = start % (1 << self.address_bits);
        let mut bytes = Vec::new();
        while (bytes.len() as u64) < length {
            let address = start + bytes.len() as u64;
            let offset = address as usize % PAGE_BYTES;
            let page = self.environment.page(address - offset as u64);
            let page = page.unwrap_or_else(Page::unknown);
            let places = (offset..PAGE_BYTES).take(length as usize - bytes.len());
            bytes.extend(places.map(|at| (!page.unknown.contains(at)).then_some(page.bytes[at])));
        }
        bytes
    }
}

/// Runs the `3DSTATE_WM_HZ_OP` in `bytes`.
pub(super) fn clear_depth(
    fields: &DepthClearFields,
    (bytes, operation): (&[u8], DepthOperation),
    state: &impl InForce,
    environment: &dyn Environment,
    clear_texel: ClearTexel<'_>,
) -> Result<Outcome, Unmodelled> {
    let mut canvas = Canvas::over(Outcome::default(), environment);
    for (buffer, from) in fields.writes(bytes, operation, state)?.iter() {
        if let Written::Constant(value) = from {
            let mut texel = packed(&buffer, [value; 4])?;
            // From Xe2 on, cleared blocks hold their value.
            if buffer.aux.mode == AuxMode::HierarchicalDepth && buffer.generation < Generation::XE2
            {
                texel = clear_texel(&buffer, Some(texel)).ok_or(NO_CLEAR_VALUE)?;
            }
            canvas.fill(&buffer, &fields.area(bytes), 0, texel)?;
        }
    }
    Ok(canvas.finish())
}
