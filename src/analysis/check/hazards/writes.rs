//! The memory that a submission's draws have written so far, and who wrote each part last.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::hw::coherence::WritePath;
use crate::hw::surface::{Surface, Tiling};
use crate::model::bindings::Object;

/// One read is compared with at most this many writes, which keeps the time for a draw bounded.
const MAX_PIECES: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Write {
    pub draw: u64,
    pub path: WritePath,
    /// It is one of the driver's own copies, clears and resolves.
    pub is_drivers: bool,
    /// Later readers of the same write would only repeat the finding.
    pub is_reported: bool,
}

/// The memory that a binding covers.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Extent {
    Bytes(Range<u64>),
    /// Levels and layers lie among each other, so bytes cannot tell them apart.
    View {
        address: u64,
        view: View,
    },
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct View {
    levels: Range<u32>,
    layers: Range<u32>,
    /// Drivers reach one level of an image as a small image of its own, which starts within a tile.
    offset: [u32; 2],
}

impl Extent {
    pub fn of(object: &Object) -> Option<Self> {
        match *object {
            // Of a pointer with no size, only what it points at is sure to be used.
            Object::Buffer { address, bytes } => Some(Self::Bytes(
                address..address.checked_add(bytes.unwrap_or(1))?,
            )),
            // Drivers copy buffers as linear images.
            Object::Image(surface) if is_one_linear_slice(&surface) => {
                surface.view_range().map(Self::Bytes)
            }
            Object::Image(surface) => Some(Self::View {
                address: surface.address,
                view: View::of(&surface),
            }),
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Bytes(own), Self::Bytes(other)) => intersect(own, other),
            (
                Self::View { address, view },
                Self::View {
                    address: other_address,
                    view: other,
                },
            ) => address == other_address && view.overlaps(other),
            _ => false,
        }
    }
}

impl View {
    fn of(surface: &Surface) -> Self {
        Self {
            levels: surface.first_level..surface.first_level + surface.levels,
            layers: surface.first_layer..surface.first_layer + surface.layers,
            offset: surface.offset,
        }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.offset == other.offset
            && intersect(&self.levels, &other.levels)
            && intersect(&self.layers, &other.layers)
    }
}

fn is_one_linear_slice(surface: &Surface) -> bool {
    let view = View::of(surface);
    surface.tiling == Tiling::Linear && view.levels == (0..1) && view.layers == (0..1)
}

fn intersect<T: Ord>(one: &Range<T>, other: &Range<T>) -> bool {
    one.start < other.end && other.start < one.end
}

#[derive(Default)]
pub(super) struct Writes {
    /// By first byte, each with its end. They do not overlap.
    buffers: BTreeMap<u64, (u64, Write)>,
    /// By address, oldest first.
    images: FxHashMap<u64, Vec<(View, Write)>>,
}

impl Writes {
    /// Earlier writes that it overlaps are forgotten.
    pub fn add(&mut self, extent: Extent, write: Write) {
        match extent {
            Extent::Bytes(bytes) if bytes.is_empty() => {}
            Extent::Bytes(bytes) => {
                while let Some((&start, _)) = self
                    .buffers
                    .range(..bytes.end)
                    .next_back()
                    .filter(|(_, (end, _))| *end > bytes.start)
                {
                    self.buffers.remove(&start);
                }
                self.buffers.insert(bytes.start, (bytes.end, write));
            }
            Extent::View { address, view } => {
                let views = self.images.entry(address).or_default();
                views.retain(|(earlier, _)| !earlier.overlaps(&view));
                if views.len() == MAX_PIECES {
                    views.remove(0);
                }
                views.push((view, write));
            }
        }
    }

    /// Calls `visit` for the writes within `extent`. Of a buffer that was written in many pieces, it takes the last few.
    pub fn visit(&mut self, extent: &Extent, mut visit: impl FnMut(&mut Write)) {
        match extent {
            Extent::Bytes(bytes) => {
                let earlier = self
                    .buffers
                    .range_mut(..bytes.end)
                    .rev()
                    .map(|(_, entry)| entry);
                for (_, write) in earlier
                    .take_while(|(end, _)| *end > bytes.start)
                    .take(MAX_PIECES)
                {
                    visit(write);
                }
            }
            Extent::View { address, view } => {
                for (written, write) in self.images.get_mut(address).into_iter().flatten() {
                    if written.overlaps(view) {
                        visit(write);
                    }
                }
            }
        }
    }
}
