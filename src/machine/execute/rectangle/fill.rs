//! Writes one value to an area of a surface, as clears do that run no shader.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::eu::{ByteMask, Environment, Outcome, PAGE_BYTES, Page, WrittenPage};
use crate::hw::rectangle::Unmodelled;
use crate::hw::surface::{Run, Surface};
use crate::machine::runs::Texel;

const MAX_BYTES: u64 = 1 << 30;
const MAX_PAGES: usize = MAX_BYTES as usize / PAGE_BYTES;
const TOO_LARGE: Unmodelled = "a clear of more than 1 GiB";

/// `color` as `surface` stores it.
pub(super) fn packed(surface: &Surface, color: [u32; 4]) -> Result<Texel, Unmodelled> {
    let mut texel = Texel::default();
    (surface.format.pack(color, &mut texel)).ok_or("a clear of this format")?;
    Ok(texel)
}

/// An outcome whose pages are still being written.
pub(super) struct Canvas<'a> {
    outcome: Outcome,
    environment: &'a dyn Environment,
    /// From a page's address to its place in the outcome, or to `None` if it is not mapped.
    places: FxHashMap<u64, Option<usize>>,
    filled_bytes: u64,
}

impl<'a> Canvas<'a> {
    pub fn over(outcome: Outcome, environment: &'a dyn Environment) -> Self {
        let pages = outcome.pages.iter().enumerate();
        Self {
            places: pages.map(|(at, page)| (page.address, Some(at))).collect(),
            outcome,
            environment,
            filled_bytes: 0,
        }
    }

    /// Fills all samples of the view's first level. `layer` counts from its first layer.
    pub fn fill(
        &mut self,
        surface: &Surface,
        [columns, rows]: &[Range<u32>; 2],
        layer: u32,
        texel: Texel,
    ) -> Result<(), Unmodelled> {
        let layout = surface
            .layout()
            .ok()
            .filter(|layout| !layout.splits_texels());
        let layout = layout.ok_or("a surface whose state is damaged")?;
        let texel = texel.get(..surface.format.block_bytes() as usize);
        let texel = texel
            .filter(|texel| !texel.is_empty())
            .ok_or("a clear of this format")?;
        // Any piece of a run that lies in one page can be copied out of this.
        let pattern = texel.repeat(PAGE_BYTES / texel.len() + 2);
        let layer = surface.first_layer.saturating_add(layer);
        let samples = 0..surface.samples;
        for slice in samples.filter_map(|sample| layout.slice(surface.first_level, layer, sample)) {
            let columns = columns.start..columns.end.min(slice.width);
            let rows = rows.start..rows.end.min(slice.height);
            self.filled_bytes += (columns.len() * rows.len() * texel.len()) as u64;
            if self.filled_bytes > MAX_BYTES {
                return Err(TOO_LARGE);
            }
            for run in rows.flat_map(|y| slice.runs(y, columns.clone())) {
                self.write(run, &pattern, texel.len())?;
            }
        }
        Ok(())
    }

    fn write(&mut self, run: Run, pattern: &[u8], period: usize) -> Result<(), Unmodelled> {
        let mut done = 0;
        while done < run.length {
            let address = run.address + done as u64;
            let offset = address as usize % PAGE_BYTES;
            let length = (run.length - done).min(PAGE_BYTES - offset);
            if let Some(page) = self.page(address - offset as u64)? {
                page.page.set(offset, &pattern[done % period..][..length]);
                page.written.insert(offset..offset + length);
            }
            done += length;
        }
        Ok(())
    }

    /// `None` if it is not mapped.
    fn page(&mut self, address: u64) -> Result<Option<&mut WrittenPage>, Unmodelled> {
        if self.places.len() > MAX_PAGES {
            return Err(TOO_LARGE);
        }
        let pages = &mut self.outcome.pages;
        let place = self.places.entry(address).or_insert_with(|| {
            self.environment.is_mapped(address).then(|| {
                let page = Box::new(Page {
                    bytes: [0; PAGE_BYTES],
                    unknown: ByteMask::NONE,
                });
                let written = ByteMask::NONE;
                pages.push(WrittenPage {
                    address,
                    written,
                    page,
                });
                pages.len() - 1
            })
        });
        Ok(place.map(|place| &mut pages[place]))
    }

    pub fn finish(mut self) -> Outcome {
        self.outcome.counters.bytes_written += self.filled_bytes;
        self.outcome.pages.sort_unstable_by_key(|page| page.address);
        self.outcome
    }
}
