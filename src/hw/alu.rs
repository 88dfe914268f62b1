//! The arithmetic of `MI_MATH` and `MI_ATOMIC`.

use std::fmt;

use crate::spec::dword;

/// One instruction of `MI_MATH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AluInstruction {
    /// A no-op, or a fence around an access to memory.
    Nothing(&'static str),
    /// A load or a store. Both only move a value.
    Move {
        to: AluOperand,
        from: AluOperand,
        is_inverted: bool,
    },
    /// It combines `SRCA` and `SRCB` into `ACCU`, and sets the flags.
    Compute(AluOperation),
    /// It reads the qword at an address.
    LoadIndirect {
        to: AluOperand,
        address: AluOperand,
    },
    StoreIndirect {
        address: AluOperand,
        from: AluOperand,
    },
    Undefined(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AluOperand {
    General(u8),
    SourceA,
    SourceB,
    Accumulator,
    /// A flag reads as all ones when it is set.
    ZeroFlag,
    CarryFlag,
    Zero,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AluOperation {
    Add,
    Subtract,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    ShiftRightArithmetic,
}

impl AluInstruction {
    pub(super) fn decode(word: u32) -> Self {
        Self::decode_defined(word).unwrap_or(Self::Undefined(word))
    }

    fn decode_defined(word: u32) -> Option<Self> {
        const INVERTS: u32 = 0x400;
        let first = AluOperand::decode(word >> 10 & 0x3ff);
        let second = AluOperand::decode(word & 0x3ff);
        let opcode = word >> 20;
        let moving = |from: Option<AluOperand>| {
            Some(Self::Move {
                to: first?,
                from: from?,
                is_inverted: opcode & INVERTS != 0,
            })
        };
        Some(match opcode {
            0x000 => Self::Nothing("NOOP"),
            0x001 => Self::Nothing("FENCE_RD"),
            0x002 => Self::Nothing("FENCE_WR"),
            0x080 | 0x480 | 0x180 | 0x580 => moving(second)?,
            0x081 | 0x481 => moving(Some(AluOperand::Zero))?,
            0x082 => Self::LoadIndirect {
                to: first?,
                address: second?,
            },
            0x181 => Self::StoreIndirect {
                address: first?,
                from: second?,
            },
            0x100 => Self::Compute(AluOperation::Add),
            0x101 => Self::Compute(AluOperation::Subtract),
            0x102 => Self::Compute(AluOperation::And),
            0x103 => Self::Compute(AluOperation::Or),
            0x104 => Self::Compute(AluOperation::Xor),
            0x105 => Self::Compute(AluOperation::ShiftLeft),
            0x106 => Self::Compute(AluOperation::ShiftRight),
            0x107 => Self::Compute(AluOperation::ShiftRightArithmetic),
            _ => return None,
        })
    }
}

/// As an assignment, such as `ACCU = SRCA + SRCB`.
impl fmt::Display for AluInstruction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Nothing(name) => f.write_str(name),
            Self::Move {
                to,
                from,
                is_inverted,
            } => write!(f, "{to} = {}{from}", if is_inverted { "~" } else { "" }),
            Self::Compute(operation) => write!(f, "ACCU = SRCA {} SRCB", operation.symbol()),
            Self::LoadIndirect { to, address } => write!(f, "{to} = [{address}]"),
            Self::StoreIndirect { address, from } => write!(f, "[{address}] = {from}"),
            Self::Undefined(word) => write!(f, "undefined instruction {word:#010x}"),
        }
    }
}

impl AluOperand {
    fn decode(code: u32) -> Option<Self> {
        Some(match code {
            0..16 => Self::General(code as u8),
            0x20 => Self::SourceA,
            0x21 => Self::SourceB,
            0x31 => Self::Accumulator,
            0x32 => Self::ZeroFlag,
            0x33 => Self::CarryFlag,
            _ => return None,
        })
    }
}

impl fmt::Display for AluOperand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::General(number) => return write!(f, "REG{number}"),
            Self::SourceA => "SRCA",
            Self::SourceB => "SRCB",
            Self::Accumulator => "ACCU",
            Self::ZeroFlag => "ZF",
            Self::CarryFlag => "CF",
            Self::Zero => "0",
        })
    }
}

impl AluOperation {
    /// The result and the carry. `None` for a shift by anything but 0, 1, 2, 4, 8, 16 or 32, which the hardware lacks.
    pub fn apply(self, a: u64, b: u64) -> Option<(u64, bool)> {
        let shift = (b == 0 || b.is_power_of_two() && b <= 32).then_some(b);
        Some(match self {
            Self::Add => a.overflowing_add(b),
            Self::Subtract => a.overflowing_sub(b),
            Self::And => (a & b, false),
            Self::Or => (a | b, false),
            Self::Xor => (a ^ b, false),
            Self::ShiftLeft => (a << shift?, false),
            Self::ShiftRight => (a >> shift?, false),
            Self::ShiftRightArithmetic => ((a.cast_signed() >> shift?).cast_unsigned(), false),
        })
    }

    fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::And => "&",
            Self::Or => "|",
            Self::Xor => "^",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::ShiftRightArithmetic => "signed >>",
        }
    }
}

/// What `MI_ATOMIC` does to the memory that it names.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Atomic {
    operation: u32,
    /// 1, 2 or 4.
    pub dwords: u32,
    /// Without these, the operands start at general purpose registers 0 and 2.
    pub inline_operands: Option<[u128; 2]>,
    /// The old value goes to general purpose register 4.
    pub returns_data: bool,
}

impl Atomic {
    pub const OPERAND_REGISTERS: [u8; 2] = [0, 2];
    pub const RESULT_REGISTER: u8 = 4;

    pub(super) fn decode(bytes: &[u8]) -> Self {
        let header = dword(bytes, 0);
        // The two operands take turns, a dword at a time.
        let operand = |first: usize| {
            let part = |index: usize| u128::from(dword(bytes, first + 2 * index)) << (32 * index);
            (0..4).map(part).sum()
        };
        Self {
            operation: header >> 8 & 0x1f,
            dwords: 1 << (header >> 19 & 3).min(2),
            inline_operands: (header & 1 << 18 != 0).then(|| [operand(3), operand(4)]),
            returns_data: header & 1 << 16 != 0,
        }
    }

    /// How many of the two operands it reads.
    pub fn operand_count(self) -> usize {
        match self.operation {
            0x05 | 0x06 | 0x0f => 0,
            0x0e => 2,
            _ => 1,
        }
    }

    /// Whether the new value depends on the old one.
    pub fn reads_old_value(self) -> bool {
        self.operation != 0x04
    }

    /// Whether it returns the new value, and not the old.
    pub fn returns_new_value(self) -> bool {
        self.operation == 0x0f
    }

    /// The new value; `None` for a reserved operation.
    pub fn apply(self, old: u128, operands: [u128; 2]) -> Option<u128> {
        let unused_bits = 128 - 32 * self.dwords;
        let cut = |value: u128| value << unused_bits >> unused_bits;
        let signed = |value: &u128| (value << unused_bits).cast_signed();
        let [first, second] = operands.map(cut);
        Some(cut(match self.operation {
            0x01 => old & first,
            0x02 => old | first,
            0x03 => old ^ first,
            0x04 => first,
            0x05 => old.wrapping_add(1),
            0x06 | 0x0f => old.wrapping_sub(1),
            0x07 => old.wrapping_add(first),
            0x08 => old.wrapping_sub(first),
            0x09 => first.wrapping_sub(old),
            0x0a => std::cmp::max_by_key(old, first, signed),
            0x0b => std::cmp::min_by_key(old, first, signed),
            0x0c => old.max(first),
            0x0d => old.min(first),
            0x0e if old == first => second,
            0x0e => old,
            _ => return None,
        }))
    }
}
