//! What one stage of a piece of work reaches through handles and pointers, from its push constants and descriptors.

use std::cell::RefCell;
use std::ops::Range;

use super::stages::StageWork;
use super::view::Work;
use crate::capture::Space;
use crate::eu::SurfaceName;
use crate::hw::dispatch::{PayloadPart, WalkerFields};
use crate::hw::surface::Surface;
use crate::hw::{Base, PayloadFields, Pipeline, Stage};
use crate::machine::kernel::Kernel;
use crate::machine::memory::{Depth, Memory};
use crate::reach::{Inputs, Reach, Target, Use};

/// A piece of the registers that a stage's threads start with, and its offset in them.
struct Piece {
    at: usize,
    holds: Held,
}

enum Held {
    Bytes(Vec<u8>),
    /// What lies at these addresses.
    Memory(Range<u64>),
    /// Each thread has its own copy, as the first and the last have at these addresses.
    Copies([Range<u64>; 2]),
}

struct StageInputs<'a, 'd> {
    memory: RefCell<&'a mut Memory<'d>>,
    pipeline: &'a Pipeline,
    table: Option<u64>,
    pieces: Vec<Piece>,
}

impl Work<'_, '_> {
    /// Addresses have no sign extension. It runs no shader, so what a shader may have written leads nowhere.
    pub fn reached(&mut self, stage: &StageWork) -> Vec<Use> {
        let Some(kernel) = &stage.kernel else {
            return Vec::new();
        };
        let Some(reach) = &*kernel.derived(|kernel: &Kernel| Reach::of(kernel.isa, kernel.code()))
        else {
            return Vec::new();
        };
        let pieces = self
            .payload(stage, kernel.isa.register_bytes())
            .unwrap_or_default();
        let mut uses = reach.uses(&StageInputs {
            memory: RefCell::new(self.memory),
            pipeline: self.state.pipeline,
            table: stage.table,
            pieces,
        });
        for found in &mut uses {
            if let Target::Buffer { address, .. } = &mut found.target {
                *address = self.memory.masked(*address);
            }
        }
        // A number that was only taken for a pointer seldom leads to memory.
        uses.retain(|found| !matches!(found.target, Target::Buffer { address, .. } if self.memory.maps(address) == Some(false)));
        uses
    }

    fn payload(&mut self, stage: &StageWork, register_bytes: usize) -> Option<Vec<Piece>> {
        let fields = self.fields(PayloadFields::bind);
        match stage.stage {
            Stage::Compute => self.compute_payload(stage, register_bytes),
            Stage::Task | Stage::Mesh => {
                let payload = fields.mesh_payload(stage.stage, &self.state);
                let offset = payload
                    .indirect_data_offset
                    .map(|offset| (0, offset.to_le_bytes().to_vec()));
                let inline = payload.inline_register.map(|register| {
                    (
                        register * register_bytes,
                        self.inline_data(stage.stage).to_vec(),
                    )
                });
                Some(
                    offset
                        .into_iter()
                        .chain(inline)
                        .map(|(at, bytes)| Piece {
                            at,
                            holds: Held::Bytes(bytes),
                        })
                        .collect(),
                )
            }
            _ => {
                let mut end = register_bytes
                    * fields.first_constant_register(
                        stage.stage,
                        stage.state.kernel?,
                        &self.state,
                    )?;
                let pieces = self.constants(stage).into_iter().map(|buffer| {
                    let at = end;
                    end = end.saturating_add((buffer.end - buffer.start) as usize);
                    Piece {
                        at,
                        holds: Held::Memory(buffer),
                    }
                });
                Some(pieces.collect())
            }
        }
    }

    fn compute_payload(&mut self, stage: &StageWork, register_bytes: usize) -> Option<Vec<Piece>> {
        let (walkers, descriptor) = (self.fields(WalkerFields::bind), self.descriptor()?);
        let dispatch = walkers
            .of(self.command.layout?)?
            .read(&self.command.bytes, &descriptor.bytes)
            .ok()?;
        let constants = self.constants(stage).first().cloned().unwrap_or_default();
        let place = |part: Range<usize>| {
            let [start, end] =
                [part.start, part.end].map(|offset| constants.start.saturating_add(offset as u64));
            start..end.min(constants.end)
        };
        let [first, last] =
            [0, dispatch.threads - 1].map(|thread| dispatch.payload(thread, register_bytes, None));
        let pieces = first.into_iter().zip(last).filter_map(|parts| {
            let (at, holds) = match parts {
                // Kernels mask the rest of the dword that tells them where their constants are.
                (PayloadPart::Bits { at: 0, value, .. }, _) => {
                    (0, Held::Bytes(value.to_le_bytes().into()))
                }
                (PayloadPart::Bytes { at, bytes }, PayloadPart::Bytes { bytes: last, .. })
                    if bytes == last =>
                {
                    (at, Held::Bytes(bytes))
                }
                (
                    PayloadPart::Constants { at, from },
                    PayloadPart::Constants { from: last, .. },
                ) => (at, Held::Copies([from, last].map(place))),
                _ => return None,
            };
            Some(Piece { at, holds })
        });
        Some(pieces.collect())
    }
}

impl StageInputs<'_, '_> {
    fn dword_in(&self, range: &Range<u64>, offset: usize) -> Option<u32> {
        self.dword(
            range
                .start
                .checked_add(offset as u64)
                .filter(|address| range.contains(address))?,
        )
    }
}

impl Inputs for StageInputs<'_, '_> {
    fn payload(&self, offset: usize) -> Option<u32> {
        self.pieces.iter().find_map(|piece| {
            let offset = offset.checked_sub(piece.at)?;
            match &piece.holds {
                Held::Bytes(bytes) => {
                    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?))
                }
                Held::Memory(range) => self.dword_in(range, offset),
                Held::Copies([first, last]) => self
                    .dword_in(first, offset)
                    .filter(|own| self.dword_in(last, offset) == Some(*own)),
            }
        })
    }

    fn dword(&self, address: u64) -> Option<u32> {
        let contents =
            self.memory
                .borrow_mut()
                .contents_to(Depth::Footprints, Space::Ppgtt, address, 4);
        contents.dword(0).known()
    }

    fn surface(&self, name: SurfaceName) -> Option<Surface> {
        self.memory
            .borrow_mut()
            .named_surface(name, self.table, self.pipeline)
    }

    fn surface_at(&self, address: u64) -> Option<Surface> {
        self.memory.borrow_mut().surface(address)
    }

    fn general_state_base(&self) -> Option<u64> {
        self.pipeline
            .has_bases
            .then(|| self.pipeline.base(Base::General))
    }
}
