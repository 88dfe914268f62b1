//! An image's texels as the machine has them.

use std::collections::BTreeSet;

use super::texels::{Gap, Part, TexelError, Texels};
use crate::capture::{PAGE_SIZE, Space};
use crate::device::Generation;
use crate::hw::surface::Surface;
use crate::machine::{Memory, Unknown, Writer};

pub(crate) struct Image {
    pub texels: Texels<Unknown>,
    /// The work whose results lie in its tiles.
    pub writers: BTreeSet<Writer>,
    pub storage: Storage,
}

/// Whether the bytes are the texels. A trace's always are, since the machine keeps surfaces by their logical contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Storage {
    Plain,
    /// From Xe2 on the page tables decide, and a dump lacks them.
    MaybeCompressed,
    Compressed,
}

impl Image {
    /// Runs whatever work may have written it.
    pub fn read(
        memory: &mut Memory<'_>,
        surface: &Surface,
        part: Part,
    ) -> Result<Self, TexelError> {
        let mut reader = Reader {
            memory,
            writers: BTreeSet::new(),
            first_hole: None,
        };
        let texels = Texels::read(surface, part, |address, bytes| reader.fill(address, bytes))?;
        let storage = match reader.memory.decoder().capture().dump() {
            Some(_) if surface.aux.mode.hides_texels() => Storage::Compressed,
            Some(_) if surface.generation >= Generation::XE2 => Storage::MaybeCompressed,
            _ => Storage::Plain,
        };
        Ok(Self {
            texels,
            writers: reader.writers,
            storage,
        })
    }
}

struct Reader<'m, 'd> {
    memory: &'m mut Memory<'d>,
    writers: BTreeSet<Writer>,
    /// It stands for all memory that the capture lacks, so that there is one such cause.
    first_hole: Option<u64>,
}

impl Reader<'_, '_> {
    /// A page at a time, most memory is lent straight from the file.
    fn fill(&mut self, start: u64, bytes: &mut [u8]) -> Vec<Gap<Unknown>> {
        let (mut gaps, mut done) = (Vec::new(), 0);
        while done < bytes.len() {
            let address = start + done as u64;
            let length = (bytes.len() - done).min(PAGE_SIZE - address as usize % PAGE_SIZE);
            let contents = self.memory.contents(Space::Ppgtt, address, length);
            bytes[done..][..length].copy_from_slice(&contents.bytes);
            for span in contents.spans {
                let cause = match span.source {
                    Ok(source) => {
                        self.writers.extend(source.writer());
                        continue;
                    }
                    Err(Unknown::NotCaptured(hole)) => {
                        Unknown::NotCaptured(*self.first_hole.get_or_insert(hole))
                    }
                    Err(cause) => cause,
                };
                let bytes = done + span.bytes.start..done + span.bytes.end;
                gaps.push(Gap { bytes, cause });
            }
            done += length;
        }
        gaps
    }
}
