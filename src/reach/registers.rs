//! A thread's registers, with an expression for each dword.

use std::ops::Range;

use super::expression::{Choice, Graph, Id, Node, Operator};
use crate::isa::Isa;
use crate::isa::instruction::{ArchitectureRegister, Location, RegisterFile};

/// Places count bytes. The architecture registers that are followed come before the general registers.
pub(super) const ADDRESS: usize = 0;
pub(super) const SCALAR: usize = 64;
/// A dword for each flag subregister: all ones if it is set in every lane, and zero if in none.
pub(super) const FLAGS: Range<usize> = 128..192;
pub(super) const ACCUMULATORS: Range<usize> = 192..GENERAL;
pub(super) const GENERAL: usize = 512;
const GENERAL_REGISTERS: usize = 256;

#[derive(Clone)]
pub(super) struct Registers {
    dwords: Vec<Id>,
    /// Zero if no thread comes this way.
    pub is_reached: Id,
}

/// Where a register starts, or `None` for one that is not followed.
pub(super) fn locate(isa: Isa, location: Location) -> Option<usize> {
    let Location::Direct {
        file,
        number,
        offset,
    } = location
    else {
        return None;
    };
    let size = isa.register_bytes();
    let start = match location.architecture_register() {
        None if file == RegisterFile::General => GENERAL + usize::from(number) * size,
        Some((ArchitectureRegister::Address, _)) => ADDRESS,
        Some((ArchitectureRegister::Accumulator, index @ ..2)) => {
            ACCUMULATORS.start + usize::from(index) * size
        }
        Some((ArchitectureRegister::ScalarOrStackPointer, _)) => SCALAR,
        _ => return None,
    };
    Some(start + usize::from(offset))
}

impl Registers {
    pub fn unknown(isa: Isa) -> Self {
        let bytes = GENERAL + GENERAL_REGISTERS * isa.register_bytes();
        Self {
            dwords: vec![Id::UNKNOWN; bytes / 4],
            is_reached: Id::ONES,
        }
    }

    /// As a thread finds them.
    pub fn at_start(isa: Isa, graph: &mut Graph) -> Self {
        let mut registers = Self::unknown(isa);
        for (index, dword) in (0..).zip(&mut registers.dwords[GENERAL / 4..]) {
            *dword = graph.push(Node::Payload(4 * index));
        }
        registers
    }

    pub fn bytes(&self) -> usize {
        4 * self.dwords.len()
    }

    /// The dword that holds the byte at `place`.
    pub fn get(&self, place: usize) -> Id {
        self.dwords.get(place / 4).copied().unwrap_or(Id::UNKNOWN)
    }

    pub fn set(&mut self, place: usize, value: Id) {
        if let Some(dword) = self.dwords.get_mut(place / 4) {
            *dword = value;
        }
    }

    pub fn fill(&mut self, places: Range<usize>, value: Id) {
        let end = places.end.div_ceil(4).min(self.dwords.len());
        self.dwords[end.min(places.start / 4)..end].fill(value);
    }

    /// Takes in the registers of another path to the same instruction.
    pub fn join(&mut self, other: &Self, graph: &mut Graph) {
        let paths = [self.is_reached, other.is_reached];
        for (own, other) in self.dwords.iter_mut().zip(&other.dwords) {
            let choices = [(*own, paths[0]), (*other, paths[1])];
            *own = graph.choose(choices.map(|(value, is_possible)| Choice { value, is_possible }));
        }
        self.is_reached = graph.binary(Operator::Or, paths[0], paths[1]);
    }
}
