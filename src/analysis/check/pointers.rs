//! Rules on the state, shaders and buffers that a draw uses.

use std::collections::BTreeSet;

use super::draws::Used;
use super::fields::FieldRules;
use super::finding::Report;
use super::operands::is_unmapped;
use super::{Rule, Severity};
use crate::capture::{Space, Start};
use crate::device::Generation;
use crate::hw::{Base, BufferKind, Stage, Width};
use crate::isa::KernelEnd;
use crate::machine::{Command, Decoder, Walker};
use crate::model::{Buffer, Missing, Referent, Role, Shader, StateBlock, TableEntry};
use crate::spec::Slot;

/// How far past a blit's destination a kernel may have come from that blit.
const BLIT_REACH: u64 = 2 << 20;
const SURFACE_NULL: u64 = 7;

pub(super) struct PointerRules<'d> {
    found: Vec<Referent<'d>>,
    /// A surface's type and address.
    surface: Option<(Slot, Slot)>,
    /// Where blits have written. The trace holds the bytes from before them.
    blitted: BTreeSet<u64>,
}

/// Where findings about one command's pointers go.
struct Site<'d, 'a> {
    command: &'a Command<'d>,
    draw: u64,
    walker: &'a mut Walker<'d>,
    fields: &'a mut FieldRules,
    report: &'a mut Report<'d>,
}

impl<'d> PointerRules<'d> {
    pub fn new(decoder: &Decoder) -> Self {
        let surface = decoder.definitions().layout("RENDER_SURFACE_STATE");
        Self {
            found: Vec::new(),
            blitted: BTreeSet::new(),
            surface: surface.and_then(|layout| {
                layout
                    .slot(&["Surface Type"])
                    .zip(layout.slot(&["Surface Base Address"]))
            }),
        }
    }

    pub fn note_blit(&mut self, destination: u64) {
        self.blitted.insert(destination);
    }

    pub fn check(
        &mut self,
        used: Used<'d, '_>,
        walker: &mut Walker<'d>,
        fields: &mut FieldRules,
        report: &mut Report<'d>,
    ) {
        let draw = used.draw;
        for (command, buffer) in used.buffers {
            Site {
                command,
                draw,
                walker,
                fields,
                report,
            }
            .buffer(buffer);
        }
        // Its pointers are not relocated yet, so they may lead anywhere, even into the batch.
        let capture = walker.decoder().capture();
        if capture.is_partial() && capture.dump().is_none() {
            return;
        }
        let mut found = std::mem::take(&mut self.found);
        for command in used.commands {
            command
                .record()
                .inspect(|record| walker.referents_now(*record, &mut found));
            let mut site = Site {
                command,
                draw,
                walker,
                fields,
                report,
            };
            let mut is_run = true;
            for referent in found.drain(..) {
                let stage = match &referent {
                    Referent::State(StateBlock {
                        role: Role::Descriptor { index, .. },
                        ..
                    }) => {
                        is_run = u64::from(*index) == used.descriptor;
                        None
                    }
                    Referent::Shader(Shader { stage, .. })
                    | Referent::TableEntry(TableEntry { stage, .. })
                    | Referent::State(StateBlock {
                        role: Role::Sampler { stage, .. },
                        ..
                    }) => Some(*stage),
                    _ => None,
                };
                let is_table = matches!(
                    referent,
                    Referent::TableEntry(_)
                        | Referent::Unavailable {
                            what: Missing::BindingTable,
                            ..
                        }
                );
                if is_run
                    && !(is_table && used.are_tables_doubtful)
                    && (used.shades_pixels || stage != Some(Stage::Fragment))
                {
                    self.referent(&referent, &mut site);
                }
            }
        }
        self.found = found;
    }

    fn referent(&self, referent: &Referent<'d>, site: &mut Site<'d, '_>) {
        match referent {
            Referent::State(block) if !block.is_guess => site.block(block),
            // Drivers leave the entries that a shader does not use at 0.
            Referent::TableEntry(entry) if !entry.is_guess && entry.offset != 0 => {
                self.table_entry(entry, site)
            }
            Referent::Shader(shader) => self.shader(shader, site),
            Referent::Buffer(buffer) => site.buffer(buffer),
            Referent::Unavailable { what, address } => {
                let name = match what {
                    Missing::BindingTable => "the binding table",
                    Missing::Samplers => "the sampler state",
                    Missing::Descriptors => "the interface descriptor",
                    Missing::State(name) => name,
                };
                site.absent(name, *address);
            }
            _ => {}
        }
    }

    fn table_entry(&self, entry: &TableEntry<'d>, site: &mut Site<'d, '_>) {
        let name = || format!("{} binding table entry {}", entry.stage.unit(), entry.index);
        let alignment = if site.walker.decoder().generation() >= Generation::GEN8 {
            64
        } else {
            32
        };
        if !entry.offset.is_multiple_of(alignment) {
            let message = format!(
                "{} is {} past a multiple of {alignment}",
                name(),
                entry.offset % alignment
            );
            return site.add(
                Rule::MisalignedPointer,
                Severity::Error,
                message,
                entry.offset.into(),
            );
        }
        let Some(surface) = &entry.surface else {
            let address = site
                .walker
                .pipeline()
                .base(Base::Surface)
                .wrapping_add(entry.offset.into());
            return site.absent(&format!("the surface state of {}", name()), address);
        };
        site.block(surface);
        if let Some((kind, address)) = self.surface {
            let address = address.read(&surface.bytes);
            if kind.read(&surface.bytes) != SURFACE_NULL
                && address != 0
                && is_unmapped(address, site.walker)
            {
                // The shader may never touch it.
                let message = format!("the surface of {} is not mapped", name());
                site.add(Rule::UnmappedPointer, Severity::Warning, message, address);
            }
        }
    }

    fn shader(&self, shader: &Shader, site: &mut Site<'d, '_>) {
        let name = || match shader.width {
            Width::Simd(width) => format!("the SIMD{width} {} shader", shader.stage.name()),
            _ => format!("the {} shader", shader.stage.name()),
        };
        let capture = site.walker.decoder().capture();
        // compute-runtime may upload kernels with the blitter, and has instructions that no public source describes.
        let is_foreign = shader.stage == Stage::Compute && capture.origin().writer != "Mesa";
        if is_foreign
            && self
                .blitted
                .range(shader.address.saturating_sub(BLIT_REACH)..=shader.address)
                .next()
                .is_some()
        {
            return;
        }
        let Some(kernel) = shader
            .kernel
            .as_ref()
            .filter(|kernel| !is_foreign || !kernel.code().is_empty())
        else {
            if shader.kernel.is_some() || !site.walker.memory().holds(Space::Ppgtt, shader.address)
            {
                site.absent(&name(), shader.address);
            }
            return;
        };
        // The disassembler lacks Xe3P's new instructions, and a dump may hold only the start of a kernel.
        if capture.device().generation() >= Generation::XE3P
            || capture.is_partial() && kernel.extent.end == KernelEnd::OutOfBytes
        {
            return;
        }
        let (cause, is_sure) = if let Some(flaw) = kernel.flaw() {
            (flaw, kernel.extent.end != KernelEnd::Limit)
        } else if let invalid @ 1.. = kernel.statistics().invalid {
            (
                format!("instructions that cannot be decoded, {invalid} in all"),
                !is_foreign,
            )
        } else {
            return;
        };
        let severity = if is_sure {
            Severity::Error
        } else {
            Severity::Warning
        };
        site.add(
            Rule::UndecodableShader,
            severity,
            format!("{} has {cause}", name()),
            shader.address,
        );
    }
}

impl Site<'_, '_> {
    fn add(&mut self, rule: Rule, severity: Severity, message: String, target: u64) {
        // A dump shows memory as it was after the hang, which may be long after the draw.
        let severity = if self.walker.decoder().capture().is_partial() {
            Severity::Warning
        } else {
            severity
        };
        let target = self.walker.memory().masked(target);
        if let Some(finding) = self
            .report
            .add(rule, severity, self.command, message, Some(target))
        {
            finding.draw = Some(self.draw);
        }
    }

    fn block(&mut self, block: &StateBlock<'_>) {
        let flaws: Vec<_> = self.fields.flaws(block.layout, &block.bytes).collect();
        for flaw in flaws {
            // Slots that the shader does not use may hold anything.
            let may_be_unused = matches!(block.role, Role::Surface | Role::Sampler { .. });
            let severity = if may_be_unused {
                Severity::Warning
            } else {
                flaw.severity
            };
            self.add(
                flaw.rule,
                severity,
                format!("in {}, {}", block.layout.name, flaw.message),
                block.address,
            );
        }
    }

    fn buffer(&mut self, buffer: &Buffer) {
        if let BufferKind::Indices { bytes_each } = buffer.kind
            && !buffer.address.is_multiple_of(bytes_each.into())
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
        let generation = self.walker.decoder().generation();
        if let BufferKind::Vertices { index, .. } = buffer.kind
            && buffer.size == 0
            && (Generation::GEN5..Generation::GEN8).contains(&generation)
        {
            return self.reversed_vertex_buffer(index, buffer.address);
        }
        // Before Gen8 a buffer has a last byte, and so at least one.
        if buffer.is_available || buffer.size == 0 || buffer.size == 1 && buffer.address == 0 {
            return;
        }
        let name = match buffer.kind {
            BufferKind::Constants { index } => format!("constant buffer {index}"),
            BufferKind::Vertices { index, .. } => format!("vertex buffer {index}"),
            BufferKind::Indices { .. } => "the index buffer".into(),
            BufferKind::SharedConstants | BufferKind::Curbe | BufferKind::IndirectData => {
                "the constant data".into()
            }
            BufferKind::BindlessSurfaces
            | BufferKind::Named {
                is_written: true, ..
            } => return,
            BufferKind::Named { name, .. } => format!("the {name}"),
        };
        self.absent_data(&name, buffer.address);
    }

    fn reversed_vertex_buffer(&mut self, index: u32, start: u64) {
        let message = format!("vertex buffer {index} starts past its End Address, so it is empty");
        // A program may bind a buffer at an offset beyond its end, but not beyond all memory.
        let severity = match self.maps(start) {
            Some(false) => Severity::Error,
            _ => Severity::Warning,
        };
        self.add(Rule::VertexRange, severity, message, start);
    }

    /// Whether `address` is mapped, if the capture tells.
    fn maps(&mut self, address: u64) -> Option<bool> {
        // Before Gen8 there are no tables, but Mesa's writer puts the ring above every buffer.
        let is_mesa = self.walker.decoder().capture().origin().writer == "Mesa";
        let is_in_reach = match self.walker.submission().map(|submission| submission.start) {
            Some(Start::Ring { base, .. }) if is_mesa => Some(address < base),
            _ => None,
        };
        self.walker.memory().maps(address).or(is_in_reach)
    }

    /// As [`absent`](Self::absent), for what the GPU itself may have written.
    fn absent_data(&mut self, name: &str, address: u64) {
        if self.walker.memory().maps(address) != Some(true) {
            self.absent(name, address);
        }
    }

    /// Reports that the capture holds nothing at `address`.
    fn absent(&mut self, name: &str, address: u64) {
        if self.walker.decoder().capture().is_partial() {
            return;
        }
        match self.maps(address) {
            Some(false) => self.add(
                Rule::UnmappedPointer,
                Severity::Error,
                format!("{name} is not mapped"),
                address,
            ),
            _ if self.report.is_first_gap_in_page(self.command, address) => self.add(
                Rule::MissingMemory,
                Severity::Warning,
                format!("the trace does not hold {name}"),
                address,
            ),
            _ => {}
        }
    }
}
