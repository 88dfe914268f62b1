//! Gen8+ submission: descriptors written to an engine's ports, and the context images that they name.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::capture::index::{Start, View};
use crate::capture::mapping::{Mapping, Moment};
use crate::capture::pages::{PAGE_MASK, PAGE_SIZE, Physical};
use crate::device::{Engine, Generation, ring};

const SUBMIT_PORT: u32 = 0x230;
const SUBMIT_QUEUE: std::ops::Range<u32> = 0x510..0x550;
const CONTROL: u32 = 0x550;
const XE3P_QUEUE_DWORDS: usize = 128;

const DESCRIPTOR_VALID: u32 = 1;
const DESCRIPTOR_64_BIT: u32 = 1 << 4;

/// Dwords of a context image, which looks like a list of register loads.
mod image {
    pub const LOAD_HEADER: usize = 1;
    pub const HEAD: usize = 5;
    pub const TAIL: usize = 7;
    pub const RING_START: usize = 9;
    pub const RING_CONTROL: usize = 11;
    /// The high halves of PDP0 to PDP3; each low half is two dwords on.
    pub const DIRECTORIES: [usize; 4] = [0x31, 0x2d, 0x29, 0x25];
    pub const BYTES: usize = 0x34 * 4;
}

/// Whether `bytes` open as a Gen8+ context image does, with a list of register loads.
pub(in crate::capture) fn is_context_image(bytes: &[u8]) -> bool {
    let header = bytes.as_chunks().0.get(image::LOAD_HEADER);
    header.is_some_and(|header| u32::from_le_bytes(*header) >> 16 & 0xff80 == 0x1100)
}

/// The low half of a context descriptor, which is all that a walk needs.
#[derive(Clone, Copy)]
pub(super) struct Descriptor(u32);

impl Descriptor {
    pub fn context_address(self) -> u64 {
        u64::from(self.0) & !PAGE_MASK
    }
}

#[derive(Default)]
struct Ports {
    written: Vec<u32>,
    queue: [u32; 8],
}

#[derive(Default)]
pub(super) struct Execlists {
    ports: FxHashMap<Engine, Ports>,
    /// What a context save left in each image's head, and which write of the file it replaced.
    saved_heads: FxHashMap<Physical, (u32, Option<usize>)>,
    /// Descriptors do not tell four levels from five; only the writer's hints do.
    pub fifth_level_tables: FxHashSet<Physical>,
    /// Whether the writer fits 57-bit addresses into four tables.
    pub has_long_roots: bool,
}

impl Execlists {
    /// The contexts that writing `value` to an engine's `register` submits.
    pub fn write(
        &mut self,
        engine: Engine,
        register: u32,
        value: u32,
        generation: Generation,
    ) -> SmallVec<[Descriptor; 2]> {
        let ports = self.ports.entry(engine).or_default();
        let mut submitted: SmallVec<[u32; 8]> = SmallVec::new();
        match register {
            SUBMIT_PORT if ports.written.len() < XE3P_QUEUE_DWORDS => {
                ports.written.push(value);
                if let (&[_, second, _, first], true) =
                    (&*ports.written, generation < Generation::XE3P)
                {
                    submitted.extend([first, second]);
                    ports.written.clear();
                }
            }
            CONTROL if value & 1 != 0 => {
                submitted.extend(std::mem::take(&mut ports.queue));
                submitted.extend(ports.written.drain(..).step_by(2));
            }
            _ if SUBMIT_QUEUE.contains(&register) && register.is_multiple_of(8) => {
                ports.queue[(register - SUBMIT_QUEUE.start) as usize / 8] = value;
            }
            _ => {}
        }
        submitted
            .into_iter()
            .filter(|low| low & DESCRIPTOR_VALID != 0)
            .map(Descriptor)
            .collect()
    }

    /// Reads a context's ring and page tables, and moves its head to its tail as the hardware would.
    pub fn run(
        &mut self,
        descriptor: Descriptor,
        tile: u8,
        now: Moment<'_>,
    ) -> Result<(Start, View), String> {
        let global = Mapping::Ggtt { tile };
        let context = descriptor.context_address();
        let unreadable = |cause: &str| format!("the context at {context:#x} {cause}");
        let at = now
            .translate(global, context + PAGE_SIZE as u64)
            .ok_or_else(|| unreadable("is not mapped in the GGTT"))?;
        let bytes: [u8; image::BYTES] = now
            .pages
            .read(now.file, at, now.epoch)
            .ok_or_else(|| unreadable("is never written"))?;
        let dword = |index: usize| u32::from_le_bytes(bytes.as_chunks().0[index]);
        if !is_context_image(&bytes) {
            return Err(unreadable(
                "holds no context image; other data may have overwritten it",
            ));
        }

        let size = ring::size(dword(image::RING_CONTROL));
        let tail = ring::tail(dword(image::TAIL));
        let head_source = now.pages.source(at.plus(image::HEAD as u64 * 4), now.epoch);
        let head = match self.saved_heads.insert(at, (tail, head_source)) {
            Some((saved, replaced)) if replaced == head_source => saved,
            _ => ring::head(dword(image::HEAD)),
        };
        if head > size || tail > size {
            return Err(unreadable(&format!(
                "has head {head:#x} and tail {tail:#x} in a ring of only {size:#x} bytes"
            )));
        }
        let length = if tail >= head {
            tail - head
        } else {
            size - head + tail
        };
        let ring = Start::Ring {
            base: u64::from(dword(image::RING_START)) & !PAGE_MASK,
            size,
            head: head % size,
            length,
        };

        let directories = image::DIRECTORIES.map(|high| {
            (u64::from(dword(high)) << 32 | u64::from(dword(high + 2))) & 0xffff_ffff_f000
        });
        let root = at.pool.at(directories[0]);
        let process = if descriptor.0 & DESCRIPTOR_64_BIT == 0 {
            Mapping::Directories {
                pool: at.pool,
                directories,
            }
        } else {
            let is_hinted = self.fifth_level_tables.contains(&root);
            let has_long_root = self.has_long_roots && !is_hinted;
            Mapping::Tables {
                root,
                levels: if is_hinted || has_long_root { 5 } else { 4 },
                has_long_root,
            }
        };
        Ok((
            ring,
            View {
                epoch: now.epoch,
                global,
                process,
            },
        ))
    }
}
