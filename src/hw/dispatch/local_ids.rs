//! The local ids that the hardware hands to each lane, from Gen12.5 on.

use super::Lack;
use crate::hw::binder::{Binder, Optional};

/// By the value of `Walk Order`: the axes, from the one that changes fastest.
const WALK_ORDERS: [[usize; 3]; 6] = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
];

pub(super) struct Fields {
    generates: Optional,
    emitted: Optional,
    order: Optional,
    maxima: [Optional; 3],
}

impl Fields {
    pub fn bind(walker: Binder<'_>) -> Self {
        Self {
            generates: walker.optional("Generate Local ID"),
            emitted: walker.optional("Emit Local"),
            order: walker.optional("Walk Order"),
            maxima: ["X", "Y", "Z"].map(|axis| walker.optional(&format!("Local {axis} Maximum"))),
        }
    }

    /// `None` if the kernel finds its local ids by itself.
    pub fn read(&self, walker: &[u8]) -> Result<Option<LocalIds>, Lack> {
        if !self.generates.is_set(walker) {
            return Ok(None);
        }
        let order = WALK_ORDERS.get(self.order.read_or_zero(walker) as usize);
        Ok(Some(LocalIds {
            size: self
                .maxima
                .map(|field| field.read_count(walker).unwrap_or(1)),
            order: *order.ok_or("a valid walk order")?,
            emitted: self.emitted.read_or_zero(walker) as u8,
        }))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct LocalIds {
    size: [u32; 3],
    order: [usize; 3],
    /// A bit for each axis whose ids go to the registers.
    emitted: u8,
}

impl LocalIds {
    pub fn emitted_axes(self) -> impl Iterator<Item = usize> {
        (0..3).filter(move |axis| self.emitted >> axis & 1 != 0)
    }

    /// The ids of the invocation that has this place among all lanes of its group.
    pub fn of(self, mut place: u32) -> [u16; 3] {
        let mut ids = [0; 3];
        for axis in self.order {
            ids[axis] = (place % self.size[axis]) as u16;
            place /= self.size[axis];
        }
        ids
    }
}
