//! The `missing-barrier` rule: a read of what earlier work wrote, with too little between the two.

mod caches;
mod writes;

use std::sync::Arc;

use smallvec::SmallVec;

use super::finding::{Rule, Severity};
use super::report::Report;
use crate::capture::Space;
use crate::device::Generation;
use crate::hw::barriers::BarrierFields;
use crate::hw::coherence::{ReadPath, WritePath};
use crate::hw::streamer::Operation;
use crate::hw::{Hardware, RECTANGLE_LIST};
use crate::machine::{Command, Walker, Work};
use crate::model::bindings::{Binding, Bindings, Usage};
use crate::text::listed;
use caches::{Caches, Lacking};
use writes::{Extent, Write, Writes};

pub(super) struct Hazards {
    generation: Generation,
    barriers: Arc<BarrierFields>,
    caches: Caches,
    writes: Writes,
    bindings: Bindings,
}

struct Read {
    path: ReadPath,
    address: u64,
    extent: Extent,
}

impl Hazards {
    pub fn new(hardware: &Hardware) -> Self {
        Self {
            generation: hardware.generation(),
            barriers: hardware.bound(BarrierFields::bind),
            caches: Caches::default(),
            writes: Writes::default(),
            bindings: Bindings::default(),
        }
    }

    /// Takes every write so far to be visible to all.
    pub fn forget(&mut self) {
        self.writes = Writes::default();
        self.caches = Caches::default();
    }

    /// Takes in a command that is no draw.
    #[inline]
    pub fn check_command<'d>(
        &mut self,
        command: &Command<'d>,
        walker: &mut Walker<'d>,
        report: &mut Report<'d>,
    ) {
        let Some(layout) = command.layout else {
            return;
        };
        if let Some(barrier) = self.barriers.read(layout, &command.bytes) {
            return self.caches.apply(&barrier, command.draws_before);
        }
        match Operation::decode(&command.bytes, self.generation, command.engine) {
            // Drivers wait in this way for the value that a barrier or a dispatch writes when it is done.
            Some(Operation::Wait(_)) => self.caches.stall(command.draws_before),
            Some(Operation::LoadFromMemory { from, .. } | Operation::CopyMemory { from, .. })
                if from.space == Space::Ppgtt =>
            {
                let address = walker.memory().masked(from.address);
                let (path, extent) = (
                    ReadPath::CommandStreamer,
                    Extent::Bytes(address..address + 4),
                );
                self.check_read(
                    &Read {
                        path,
                        address,
                        extent,
                    },
                    command,
                    report,
                );
            }
            _ => {}
        }
    }

    pub fn check_work<'d>(&mut self, work: &mut Work<'_, 'd>, report: &mut Report<'d>) {
        // A dump's tables are from after the hang. Before Gen6 the hardware keeps some caches coherent by itself.
        if work.memory.decoder().capture().is_partial() || self.generation < Generation::GEN6 {
            return;
        }
        let mut bindings = std::mem::take(&mut self.bindings);
        bindings.fill(work);
        let written: SmallVec<[_; 4]> = bindings.list.iter().filter_map(write_of).collect();
        for read in bindings.list.iter().filter_map(read_of) {
            // Work that reads what it also writes must keep to other pixels or bytes, so earlier work may have too.
            if !written
                .iter()
                .any(|(extent, _)| extent.overlaps(&read.extent))
            {
                self.check_read(&read, work.command, report);
            }
        }
        for path in bindings.list.iter().filter_map(read_path) {
            self.caches.fill(path);
        }
        let draw = work.command.draws_before;
        let is_drivers = work.topology() == Some(RECTANGLE_LIST);
        for (extent, path) in written {
            self.writes.add(
                extent,
                Write {
                    draw,
                    path,
                    is_drivers,
                    is_reported: false,
                },
            );
        }
        self.bindings = bindings;
    }

    fn check_read<'d>(&mut self, read: &Read, reader: &Command<'d>, report: &mut Report<'d>) {
        let mut latest: Option<(Write, Lacking)> = None;
        self.writes.visit(&read.extent, |write| {
            // Shaders that share a buffer may each keep to a part of it, and then need no barrier at all.
            if write.is_reported || write.path.is_coherent_with(read.path) {
                return;
            }
            if let Some(lacking) = self.caches.lacking(write, read.path, self.generation) {
                write.is_reported = report.blame(reader).is_selected;
                if latest.is_none_or(|(other, _)| other.draw < write.draw) {
                    latest = Some((*write, lacking));
                }
            }
        });
        let Some((write, lacking)) = latest else {
            return;
        };
        let mut culprit = report.blame(reader);
        (culprit.draw, culprit.writer) = (Some(reader.draws_before), Some(write.draw));
        // Work often uses only a part of the buffer that it binds.
        let severity = Severity::error_if(matches!(read.extent, Extent::View { .. }));
        report.add(
            &culprit,
            Rule::MissingBarrier,
            severity,
            message(write.path, read.path, lacking),
            Some(read.address),
        );
    }
}

fn write_of(binding: &Binding) -> Option<(Extent, WritePath)> {
    let path = match binding.usage {
        _ if !binding.access.writes || binding.is_array => return None,
        Usage::RenderTarget(_) => WritePath::RenderTarget,
        Usage::Depth | Usage::Stencil => WritePath::DepthOrStencil,
        Usage::Storage(_) | Usage::Pointer => WritePath::DataPort,
        Usage::StreamOutput => WritePath::StreamOutput,
        _ => return None,
    };
    Some((Extent::of(&binding.object)?, path))
}

fn read_path(binding: &Binding) -> Option<ReadPath> {
    Some(match binding.usage {
        _ if !binding.access.reads => return None,
        Usage::Texture(_) => ReadPath::Sampler,
        Usage::Storage(_) | Usage::Pointer => ReadPath::DataPort,
        Usage::Constants => ReadPath::PushConstants,
        Usage::Vertices(_) | Usage::Indices => ReadPath::VertexFetch,
        Usage::Arguments => ReadPath::Arguments,
        _ => return None,
    })
}

/// Of an array of surfaces, none is sure to be read.
fn read_of(binding: &Binding) -> Option<Read> {
    Some(Read {
        path: read_path(binding).filter(|_| !binding.is_array)?,
        address: binding.object.address(),
        extent: Extent::of(&binding.object)?,
    })
}

/// The finding's sentence goes on with the writer's number.
fn message(from: WritePath, to: ReadPath, lacking: Lacking) -> String {
    let reads = match to {
        ReadPath::Sampler => "samples",
        ReadPath::DataPort => "loads from",
        ReadPath::PushConstants => "takes constants from",
        ReadPath::VertexFetch => "fetches vertices or indices from",
        ReadPath::CommandStreamer => "reads",
        ReadPath::Arguments => "takes its arguments from",
    };
    let written = match from {
        WritePath::RenderTarget => "a render target",
        WritePath::DepthOrStencil => "a depth or stencil buffer",
        WritePath::DataPort => "a shader's output",
        WritePath::StreamOutput => "a stream output buffer",
    };
    let steps = [
        lacking
            .flush
            .map(|cache| format!("no {} cache flush", cache.name())),
        lacking
            .stall
            .then(|| "no command streamer stall".to_owned()),
        lacking
            .invalidation
            .map(|cache| format!("no {} cache invalidation", cache.name())),
    ];
    format!(
        "it {reads} {written}, with {}",
        listed(&Vec::from_iter(steps.into_iter().flatten()))
    )
}
