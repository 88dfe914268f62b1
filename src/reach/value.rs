//! What an expression comes to for one piece of work, and how far that holds for all of its threads.

use super::expression::{Change, Operator};

#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    /// With everything unknown taken as zero.
    pub bits: u32,
    pub certainty: Certainty,
    /// The sum of the terms that were read as they are, without what the code added.
    pub read_part: u32,
    /// Where the largest of those terms was read. For the high dword of an address, that finds the pointer.
    pub origin: Option<Origin>,
}

/// From best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Certainty {
    Exact,
    /// Each thread adds an index of its own.
    Indexed,
    /// Each thread picks one of several values, of which this is the first.
    First,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Origin {
    pub place: Place,
    pub bits: u32,
    /// Whether some threads read it from another place.
    pub has_others: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Payload(usize),
    /// An address that the kernel reached through a surface.
    Bound(u64),
    Pointed(u64),
}

impl Value {
    pub const UNKNOWN: Self = Self::made(0, Certainty::Unknown);
    pub const INDEX: Self = Self::made(0, Certainty::Indexed);

    /// A value that the code computed.
    pub const fn made(bits: u32, certainty: Certainty) -> Self {
        Self {
            bits,
            certainty,
            read_part: 0,
            origin: None,
        }
    }

    pub fn read(bits: u32, place: Place) -> Self {
        Self {
            bits,
            certainty: Certainty::Exact,
            read_part: bits,
            origin: Some(Origin {
                place,
                bits,
                has_others: false,
            }),
        }
    }

    pub fn is_exact(self) -> bool {
        self.certainty == Certainty::Exact
    }

    pub fn is_zero(self) -> bool {
        self.is_exact() && self.bits == 0
    }

    pub fn as_first_of_several(self) -> Self {
        Self {
            certainty: self.certainty.max(Certainty::First),
            origin: self.origin.map(|origin| Origin {
                has_others: true,
                ..origin
            }),
            ..self
        }
    }

    /// One thread's data says nothing of another's, so as an index it counts as zero.
    fn as_term(self) -> Self {
        match self.certainty {
            Certainty::First => Self {
                origin: self.origin,
                ..Self::INDEX
            },
            _ => self,
        }
    }

    fn as_factor(self) -> u32 {
        match self.certainty {
            Certainty::Exact => self.bits,
            // An index starts at zero, whatever is subtracted from it.
            Certainty::Indexed => (self.bits as i32).max(0) as u32,
            Certainty::First | Certainty::Unknown => 0,
        }
    }

    pub fn apply(operator: Operator, a: Self, b: Self) -> Self {
        match operator {
            Operator::Add | Operator::Subtract => Self::combine(operator, a.as_term(), b.as_term()),
            Operator::And if a.is_zero() || b.is_zero() => Self::made(0, Certainty::Exact),
            Operator::And | Operator::Or => Self::combine(operator, a, b),
            _ if a.is_exact() && b.is_exact() => {
                Self::made(operator.apply(a.bits, b.bits), Certainty::Exact)
            }
            Operator::Multiply | Operator::ShiftLeft => Self::made(
                operator.apply(a.as_factor(), b.as_factor()),
                Certainty::Indexed,
            ),
            _ => Self::INDEX,
        }
    }

    fn combine(operator: Operator, a: Self, b: Self) -> Self {
        let certainty = a.certainty.max(b.certainty);
        let second = b.origin.filter(|_| operator != Operator::Subtract);
        let origin = second
            .into_iter()
            .chain(a.origin)
            .max_by_key(|origin| origin.bits);
        Self {
            bits: operator.apply(a.bits, b.bits),
            certainty,
            read_part: match operator {
                Operator::Add => a.read_part.wrapping_add(b.read_part),
                _ => a.read_part,
            },
            // Beside something unknown, a zero is more likely the high half of an offset than of a pointer.
            origin: origin.filter(|origin| certainty != Certainty::Unknown || origin.bits != 0),
        }
    }

    pub fn either(a: Self, b: Self) -> Self {
        let lower = if b.bits < a.bits { b } else { a };
        let certainty = match a.certainty.max(b.certainty) {
            Certainty::Exact if a.bits != b.bits => Certainty::Indexed,
            certainty => certainty,
        };
        let origin = a.origin.or(b.origin).map(|origin| Origin {
            has_others: origin.has_others || a.origin != b.origin,
            ..origin
        });
        Self {
            certainty,
            origin,
            ..lower
        }
    }

    /// What this value becomes at the top of a loop.
    pub fn carried(self, change: Change) -> Self {
        match change {
            Change::Nothing => self,
            Change::Adds => Self {
                certainty: self.certainty.max(Certainty::Indexed),
                ..self
            },
            Change::Replaces => self.as_first_of_several(),
        }
    }
}
