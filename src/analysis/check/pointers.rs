//! Rules on the state, shaders and buffers that a draw uses.

use super::fields::FieldRules;
use super::finding::{Rule, Severity};
use super::mapping::{is_unmapped, maps};
use super::report::{Culprit, Report};
use crate::capture::Space;
use crate::device::Generation;
use crate::hw::surface::SurfaceKind;
use crate::hw::{Base, BufferKind, Stage, Width, validity};
use crate::isa::KernelEnd;
use crate::machine::{Kernel, Walker};
use crate::model::{Buffer, Missing, Referent, Role, Shader, StateBlock, TableEntry};

/// Checks what one command points to.
pub(super) struct PointerCheck<'d, 'a> {
    pub culprit: Culprit<'d>,
    pub walker: &'a mut Walker<'d>,
    pub fields: &'a mut FieldRules,
    pub report: &'a mut Report<'d>,
}

impl<'d> PointerCheck<'d, '_> {
    pub fn referent(&mut self, referent: &Referent<'d>) {
        match referent {
            Referent::State(block) if !block.is_guess => self.block(block),
            // Drivers leave the entries that a shader does not use at 0.
            Referent::TableEntry(entry) if !entry.is_guess && entry.offset != 0 => {
                self.table_entry(entry)
            }
            Referent::Shader(shader) => self.shader(shader),
            Referent::Buffer(buffer) => self.buffer(buffer),
            Referent::Unavailable { what, address } => {
                let name = match what {
                    Missing::BindingTable => "the binding table",
                    Missing::Samplers => "the sampler state",
                    Missing::Descriptors => "the interface descriptor",
                    Missing::State(name) => name,
                };
                self.absent(name, *address);
            }
            _ => {}
        }
    }

    fn block(&mut self, block: &StateBlock<'_>) {
        // Slots that the shader does not use may hold anything.
        let may_be_unused = matches!(block.role, Role::Surface | Role::Sampler { .. });
        let flaws: Vec<_> = self.fields.flaws(block.layout, &block.bytes).collect();
        for flaw in flaws {
            let severity = if may_be_unused {
                Severity::Warning
            } else {
                flaw.severity
            };
            let message = format!("in {}, {}", block.layout.name, flaw.message);
            self.add(flaw.rule, severity, message, block.address);
        }
    }

    fn table_entry(&mut self, entry: &TableEntry<'d>) {
        let name = || format!("{} binding table entry {}", entry.stage.unit(), entry.index);
        let hardware = self.walker.decoder().hardware();
        let alignment = validity::surface_state_alignment(hardware.generation());
        if !entry.offset.is_multiple_of(alignment) {
            let message = format!(
                "{} is {} past a multiple of {alignment}",
                name(),
                entry.offset % alignment
            );
            return self.add(
                Rule::MisalignedPointer,
                Severity::Error,
                message,
                entry.offset.into(),
            );
        }
        let Some(block) = &entry.surface else {
            let address = self
                .walker
                .pipeline()
                .base(Base::Surface)
                .wrapping_add(entry.offset.into());
            return self.absent(&format!("the surface state of {}", name()), address);
        };
        self.block(block);
        if let Some(surface) = hardware
            .surfaces()
            .map(|surfaces| surfaces.decode(&block.bytes))
            && surface.kind != SurfaceKind::Null
            && surface.address != 0
            && is_unmapped(surface.address, self.walker)
        {
            // The shader may never touch it.
            let message = format!("the surface of {} is not mapped", name());
            self.add(
                Rule::UnmappedPointer,
                Severity::Warning,
                message,
                surface.address,
            );
        }
    }

    fn shader(&mut self, shader: &Shader) {
        let name = || match shader.width {
            Width::Simd(width) => format!("the SIMD{width} {} shader", shader.stage.name()),
            _ => format!("the {} shader", shader.stage.name()),
        };
        let Some(kernel) = &shader.kernel else {
            if !self.walker.memory().holds(Space::Ppgtt, shader.address) {
                self.absent(&name(), shader.address);
            }
            return;
        };
        // compute-runtime's kernels have instructions that no public source describes.
        let origin = self.walker.decoder().capture().origin();
        let is_foreign = shader.stage == Stage::Compute && !origin.is_intel_dump_gpu();
        if is_foreign && kernel.code().is_empty() {
            return self.absent(&name(), shader.address);
        }
        if let Some((flaw, severity)) = self.kernel_flaw(kernel, is_foreign) {
            self.add(
                Rule::UndecodableShader,
                severity,
                format!("{} has {flaw}", name()),
                shader.address,
            );
        }
    }

    fn kernel_flaw(&self, kernel: &Kernel, is_foreign: bool) -> Option<(String, Severity)> {
        let (decoder, end) = (self.walker.decoder(), kernel.extent.end);
        // The disassembler lacks Xe3P's new instructions, and a dump may hold only the start of a kernel.
        if decoder.generation() >= Generation::XE3P
            || decoder.capture().is_partial() && end == KernelEnd::OutOfBytes
        {
            return None;
        }
        if let Some(flaw) = kernel.flaw() {
            return Some((flaw, Severity::error_if(end != KernelEnd::Limit)));
        }
        let invalid = kernel.statistics().invalid;
        let flaw = || format!("instructions that cannot be decoded, {invalid} in all");
        (invalid > 0).then(|| (flaw(), Severity::error_if(!is_foreign)))
    }

    fn buffer(&mut self, buffer: &Buffer) {
        let has_end_address =
            (Generation::GEN5..Generation::GEN8).contains(&self.walker.decoder().generation());
        match buffer.kind {
            BufferKind::Indices { bytes_each }
                if !buffer.address.is_multiple_of(bytes_each.into()) =>
            {
                let message =
                    format!("the index buffer is not aligned to its indices of {bytes_each} bytes");
                self.add(
                    Rule::MisalignedPointer,
                    Severity::Error,
                    message,
                    buffer.address,
                );
            }
            BufferKind::Vertices { index, .. } if buffer.size == 0 && has_end_address => {
                let message =
                    format!("vertex buffer {index} starts past its End Address, so it is empty");
                // A program may bind a buffer at an offset beyond its end, but not beyond all memory.
                let severity = Severity::error_if(maps(buffer.address, self.walker) == Some(false));
                self.add(Rule::VertexRange, severity, message, buffer.address);
            }
            _ => {}
        }
        // Before Gen8 a buffer has a last byte, so even a null one has a size.
        let is_null = buffer.size == 0 || buffer.size == 1 && buffer.address == 0;
        // The GPU may fill a mapped buffer in ways that the trace does not show.
        if !is_null
            && !buffer.is_available
            && self.walker.memory().maps(buffer.address) != Some(true)
        {
            let name = match buffer.kind.index() {
                Some(index) => format!("{} {index}", buffer.kind.name()),
                None => format!("the {}", buffer.kind.name()),
            };
            self.absent(&name, buffer.address);
        }
    }

    /// Reports that the capture holds nothing at `address`.
    fn absent(&mut self, name: &str, address: u64) {
        if self.walker.decoder().capture().is_partial() {
            return;
        }
        // What the GPU writes is not in the trace, and is no fault of it.
        let may_be_there = self.walker.memory().may_hold(Space::Ppgtt, address);
        if maps(address, self.walker) == Some(false) {
            self.add(
                Rule::UnmappedPointer,
                Severity::Error,
                format!("{name} is not mapped"),
                address,
            );
        } else if !may_be_there && self.report.is_first_gap_in_page(address) {
            self.add(
                Rule::MissingMemory,
                Severity::Warning,
                format!("the trace does not hold {name}"),
                address,
            );
        }
    }

    fn add(&mut self, rule: Rule, severity: Severity, message: String, target: u64) {
        // A dump shows memory as it was after the hang, which may be long after the draw.
        let severity = if self.walker.decoder().capture().is_partial() {
            Severity::Warning
        } else {
            severity
        };
        let target = Some(self.walker.memory().masked(target));
        self.report
            .add(&self.culprit, rule, severity, message, target);
    }
}
