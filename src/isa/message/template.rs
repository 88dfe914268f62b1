//! The form in which the tables say what a message descriptor's fields are and how they read.

use crate::isa::bits::{Field, Fields, bits};

pub(in crate::isa) type Template = &'static [Part];
pub(in crate::isa) type Names = &'static [(u8, &'static str)];

/// A field of the extended descriptor, which templates see above the descriptor's 32 bits.
pub(super) const fn extended(high: u8, low: u8) -> Field {
    bits(high + 32, low + 32)
}

/// A value's part starts with the text that stands before it.
#[derive(Debug)]
pub(in crate::isa) enum Part {
    Text(&'static str),
    Decimal(&'static str, Field),
    /// With its least number of digits.
    Hex(&'static str, Field, u32),
    /// The first list that has the value names it.
    Name(&'static str, Fields, &'static [Names]),
    /// A mask of x, y, z and w.
    Components(&'static str, Field),
    /// The text alone, if the field is set.
    Flag(&'static str, Field),
    Group(Template),
    Switch {
        on: Field,
        cases: &'static [(&'static [u32], Template)],
        otherwise: Template,
    },
    /// Only if the instruction holds the descriptor.
    IfDescriptor(Template),
    /// Only if the instruction holds the extended descriptor.
    IfExtended(Template),
}
