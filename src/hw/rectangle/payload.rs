//! Where a fragment shader's thread finds its pixels and attributes when it starts.
//!
//! All places are in bytes from the first register. Lanes come in halves of 16, each with its own block of pixels.

use crate::device::Generation;

#[derive(Clone, Copy, Debug)]
pub(crate) struct PayloadLayout(pub Generation);

impl PayloadLayout {
    fn is_xe2(self) -> bool {
        self.0 >= Generation::XE2
    }

    pub fn register_bytes(self) -> usize {
        if self.is_xe2() { 64 } else { 32 }
    }

    /// The 32 bytes that describe the four subspans of a half. From Xe2 on, each half also has a header of its own.
    fn pixel_block(self, half: usize) -> usize {
        match self.is_xe2() {
            true => 64 * half + 32,
            false => 32 * half + 32,
        }
    }

    /// The size of the headers and pixel blocks. Barycentric coordinates and depth may follow.
    pub fn header_bytes(self, lanes: u32) -> usize {
        self.pixel_block(lanes.div_ceil(16) as usize - 1) + 32
    }

    /// The dword with the x, and above it the y, of a subspan's top left pixel.
    pub fn subspan(self, index: usize) -> usize {
        self.pixel_block(index / 4) + 8 + 4 * (index % 4)
    }

    /// The dword that has a half's mask of covered pixels twice over.
    pub fn coverage(self, half: usize) -> usize {
        self.pixel_block(half) + 28
    }

    /// The word with four bits for the sample of each of a half's subspans.
    pub fn samples(self, half: usize) -> usize {
        self.pixel_block(half)
    }

    /// The words that hold the layer of the render target.
    pub fn layers(self, lanes: u32) -> Vec<usize> {
        if self.is_xe2() {
            // There is one for each pair of subspans.
            let blocks = (0..lanes as usize / 16).map(|half| self.pixel_block(half));
            blocks.flat_map(|block| [block + 4, block + 6]).collect()
        } else if self.0 >= Generation::GEN12 {
            vec![self.pixel_block(0) + 6]
        } else {
            vec![2]
        }
    }

    /// From the start of the attributes: where a component's value at the first vertex lies, and its two slopes.
    pub fn component(self, index: usize) -> (usize, [usize; 2]) {
        if self.is_xe2() {
            // A register holds five components.
            let start = index / 5 * 64 + index % 5 * 12;
            (start, [start + 4, start + 8])
        } else {
            let start = index * 16;
            (start + 12, [start, start + 4])
        }
    }
}
