//! One dword in a row of memory, in hex or as a float.

use std::ops::Range;

use super::Text;
use super::text::hex_digits;

/// The width of hex digits, which is also that of computerator's `%8f`.
const NARROW_COLUMNS: usize = 8;
/// Enough to keep columns in line up to 99,999.
const FLOAT_COLUMNS: usize = 13;
/// Others would burst their column, or pass for 0.
const FIXED_POINT: Range<f32> = 1e-4..1e5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cells {
    Hex,
    Floats,
    /// As freedreno's computerator prints them.
    BareFloats,
}

impl Cells {
    /// Rows that do not start with their address are computerator's.
    pub fn floats(has_offsets: bool) -> Self {
        if has_offsets {
            Self::Floats
        } else {
            Self::BareFloats
        }
    }

    /// `None` is a dword that is unknown.
    pub fn write(self, dword: Option<u32>, out: &mut Vec<u8>) {
        let Some(dword) = dword else {
            let width = if self == Self::Floats {
                FLOAT_COLUMNS
            } else {
                NARROW_COLUMNS
            };
            out.display(format_args!("{:>width$}", "????????"));
            return;
        };
        let float = f32::from_bits(dword);
        match self {
            Self::Hex => out.extend_from_slice(&hex_digits(dword)),
            Self::BareFloats => {
                out.display(format_args!("{float:NARROW_COLUMNS$.6}"));
            }
            Self::Floats if float == 0.0 || FIXED_POINT.contains(&float.abs()) => {
                out.display(format_args!("{float:FLOAT_COLUMNS$.6}"));
            }
            Self::Floats => {
                out.display(format_args!("{float:FLOAT_COLUMNS$.6e}"));
            }
        }
    }
}
