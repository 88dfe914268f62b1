//! Runs the blitter's fills and copies.

use std::collections::BTreeMap;

use crate::capture::{PAGE_MASK, Space};
use crate::eu::{ByteMask, Outcome, PAGE_BYTES, Page, WrittenPage};
use crate::hw::BlitSource;
use crate::hw::surface::Run;
use crate::machine::value::{NotRun, Unknown};
use crate::machine::work::Work;

/// The memory between a blit's first and last byte. Its result is held whole.
const MAX_BYTES: u64 = 1 << 30;

/// Also returns why the first unknown byte that it copied is so.
pub(super) fn run(work: &mut Work<'_, '_>) -> Result<(Outcome, Option<Unknown>), NotRun> {
    const DAMAGED: NotRun = NotRun::Needs("a surface whose layout is damaged");
    let blit = work.blit().ok_or(NotRun::UnknownInput(Unknown::NoField))?;
    let (size, pixel_bytes) = (
        blit.destination.size,
        blit.destination.surface.format.block_bytes(),
    );
    let row_bytes = u64::from(size.width) * u64::from(pixel_bytes);
    let extent = blit.destination.byte_range().ok_or(DAMAGED)?;
    if (extent.end - extent.start).max(row_bytes * u64::from(size.height)) > MAX_BYTES {
        return Err(NotRun::Needs("more than the limit of 1 GiB for a blit"));
    }
    let rows = blit.destination.runs_by_row().ok_or(DAMAGED)?;
    let (mut pages, mut cause) = (Pages::default(), None);
    match blit.source {
        BlitSource::Other => return Err(NotRun::Needs("a pattern, a raster operation or a clip")),
        BlitSource::Fill(pixel) => {
            let row = pixel[..pixel_bytes as usize].repeat(size.width as usize);
            rows.for_each(|runs| pages.write_row(&runs, &row, &[]));
        }
        BlitSource::Copy(source) => {
            for (to, from) in rows.zip(source.runs_by_row().ok_or(DAMAGED)?) {
                let (mut row, mut is_unknown) = (Vec::new(), Vec::new());
                for run in from {
                    let contents = work.memory.contents(Space::Ppgtt, run.address, run.length);
                    for (bytes, why) in contents.gaps() {
                        is_unknown.resize(row_bytes as usize, false);
                        is_unknown[row.len()..][bytes].fill(true);
                        cause.get_or_insert_with(|| why.clone());
                    }
                    row.extend_from_slice(&contents.bytes);
                }
                pages.write_row(&to, &row, &is_unknown);
            }
        }
    }
    let pages = pages.0.into_values().collect();
    Ok((
        Outcome {
            pages,
            ..Outcome::default()
        },
        cause,
    ))
}

#[derive(Default)]
struct Pages(BTreeMap<u64, WrittenPage>);

impl Pages {
    /// `is_unknown` has a flag for each byte of `row`, or none at all.
    fn write_row(&mut self, runs: &[Run], row: &[u8], is_unknown: &[bool]) {
        let mut done = 0;
        for run in runs {
            let (mut address, end) = (run.address, (done + run.length).min(row.len()));
            while done < end {
                let offset = (address & PAGE_MASK) as usize;
                let length = (end - done).min(PAGE_BYTES - offset);
                let page = self.page(address & !PAGE_MASK);
                page.written.insert(offset..offset + length);
                page.page.set(offset, &row[done..][..length]);
                let flags = (offset..).zip(is_unknown.iter().skip(done).take(length));
                flags
                    .filter(|(_, is_unknown)| **is_unknown)
                    .for_each(|(at, _)| page.page.unknown.insert(at..at + 1));
                (address, done) = (address.wrapping_add(length as u64), done + length);
            }
        }
    }

    fn page(&mut self, address: u64) -> &mut WrittenPage {
        self.0.entry(address).or_insert_with(|| WrittenPage {
            address,
            written: ByteMask::NONE,
            page: Box::new(Page {
                bytes: [0; PAGE_BYTES],
                unknown: ByteMask::NONE,
            }),
        })
    }
}
