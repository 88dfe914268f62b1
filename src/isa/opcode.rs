//! Every opcode, and the generations that have it.

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Opcode {
    pub(crate) mnemonic: &'static str,
    pub(crate) operation: Operation,
    pub(crate) form: Form,
    code: u8,
    first_version: u16,
    last_version: u16,
}

/// What an opcode does. The table below gives the mnemonic of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    AbsoluteDifferences,
    AbsoluteDifferencesAccumulate,
    Add,
    Add3,
    AddWithCarry,
    And,
    ArithmeticShiftRight,
    Average,
    BitMask,
    BooleanFunction,
    BranchConverging,
    BranchDiverging,
    Break,
    Call,
    CallAbsolute,
    Case,
    Compare,
    CompareNan,
    ConditionalSelect,
    Continue,
    CountBits,
    Dot2,
    Dot3,
    Dot4,
    Dot4Accumulate,
    DotHomogeneous,
    Else,
    EndIf,
    ExtractBits,
    FirstBitHigh,
    FirstBitLow,
    FloatToHalf,
    Fork,
    Fraction,
    Goto,
    HalfToFloat,
    Halt,
    If,
    InsertBits,
    Interpolate,
    Join,
    JumpIndexed,
    LeadingZeros,
    Line,
    Math,
    Move,
    MoveDouble,
    MoveIndexed,
    Multiply,
    MultiplyAccumulate,
    MultiplyAccumulateHigh,
    MultiplyAccumulateLow,
    MultiplyAdd,
    MultiplyAddMacro,
    Nop,
    Not,
    Or,
    Plane,
    Return,
    ReverseBits,
    RotateLeft,
    RotateRight,
    RoundDown,
    RoundToEven,
    RoundToZero,
    RoundUp,
    ScatteredMove,
    Select,
    Send,
    SendConditional,
    ShiftLeft,
    ShiftRight,
    StochasticRound,
    SubtractWithBorrow,
    Synchronize,
    Systolic,
    SystolicWide,
    Wait,
    While,
    Xor,
}

/// Which operands an opcode has, and how to read them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Nop,
    Unary,
    /// Haswell's move of a 64-bit immediate that is typed as a float.
    DoubleImmediate,
    Binary,
    Ternary,
    UnaryLogic,
    BinaryLogic,
    /// The condition picks a source and writes no flag.
    BinarySelect,
    TernarySelect,
    /// A step of an IEEE division or square root.
    TernaryMacro,
    BooleanFunction,
    Systolic,
    Math,
    Sync,
    Wait,
    /// A message with one payload.
    Send,
    /// A message with two payloads.
    SplitSend,
    /// A JIP.
    Jump,
    /// A JIP that closes a loop.
    Loop,
    /// A JIP and a UIP.
    Branch,
    /// A JIP or a register.
    Diverge,
    /// A JIP and a UIP, or a register.
    Converge,
    /// A distance or a register, for all channels at once.
    JumpIndexed,
    Call,
    CallAbsolute,
    Return,
}

impl Form {
    pub(crate) fn is_send(self) -> bool {
        matches!(self, Send | SplitSend)
    }

    pub(crate) fn is_control_flow(self) -> bool {
        matches!(
            self,
            Jump | Loop | Branch | Diverge | Converge | JumpIndexed | Call | CallAbsolute | Return
        )
    }

    pub(crate) fn has_three_sources(self) -> bool {
        matches!(
            self,
            Ternary | TernarySelect | TernaryMacro | BooleanFunction | Systolic
        )
    }
}

use Form::*;
use Operation as Op;

/// Xe-HPC reports Gen12.5, but its instruction set lies between that and Xe2.
pub(super) const XE_HPC: u16 = 127;
const LATEST: u16 = u16::MAX;

const fn opcode(
    code: u8,
    mnemonic: &'static str,
    operation: Operation,
    form: Form,
    first_version: u16,
    last_version: u16,
) -> Opcode {
    Opcode {
        mnemonic,
        operation,
        form,
        code,
        first_version,
        last_version,
    }
}

/// Versions are times ten, and both ends count. Code 0 is `illegal` everywhere.
#[rustfmt::skip]
static OPCODES: &[Opcode] = &[
    opcode(0x01, "mov", Op::Move, Unary, 60, 110),
    opcode(0x01, "sync", Op::Synchronize, Sync, 120, LATEST),
    opcode(0x02, "sel", Op::Select, BinarySelect, 60, 110),
    opcode(0x03, "movi", Op::MoveIndexed, Unary, 60, 90),
    opcode(0x03, "movi", Op::MoveIndexed, Binary, 110, 110),
    opcode(0x04, "not", Op::Not, UnaryLogic, 60, 110),
    opcode(0x05, "and", Op::And, BinaryLogic, 60, 110),
    opcode(0x06, "or", Op::Or, BinaryLogic, 60, 110),
    opcode(0x07, "xor", Op::Xor, BinaryLogic, 60, 110),
    opcode(0x08, "shr", Op::ShiftRight, Binary, 60, 110),
    opcode(0x09, "shl", Op::ShiftLeft, Binary, 60, 110),
    opcode(0x0a, "dim", Op::MoveDouble, DoubleImmediate, 75, 75),
    opcode(0x0a, "smov", Op::ScatteredMove, Binary, 80, 110),
    opcode(0x0c, "asr", Op::ArithmeticShiftRight, Binary, 60, 110),
    opcode(0x0e, "ror", Op::RotateRight, Binary, 110, 110),
    opcode(0x0f, "rol", Op::RotateLeft, Binary, 110, 110),
    opcode(0x10, "cmp", Op::Compare, Binary, 60, 110),
    opcode(0x11, "cmpn", Op::CompareNan, Binary, 60, 110),
    opcode(0x12, "csel", Op::ConditionalSelect, TernarySelect, 80, 110),
    opcode(0x13, "f32to16", Op::FloatToHalf, Unary, 70, 75),
    opcode(0x14, "f16to32", Op::HalfToFloat, Unary, 70, 75),
    opcode(0x17, "bfrev", Op::ReverseBits, Unary, 70, 110),
    opcode(0x18, "bfe", Op::ExtractBits, Ternary, 70, 110),
    opcode(0x19, "bfi1", Op::BitMask, Binary, 70, 110),
    opcode(0x1a, "bfi2", Op::InsertBits, Ternary, 70, 110),
    opcode(0x20, "jmpi", Op::JumpIndexed, JumpIndexed, 60, LATEST),
    opcode(0x21, "brd", Op::BranchDiverging, Diverge, 70, LATEST),
    opcode(0x22, "if", Op::If, Jump, 60, 60),
    opcode(0x22, "if", Op::If, Branch, 70, LATEST),
    opcode(0x23, "brc", Op::BranchConverging, Converge, 70, LATEST),
    opcode(0x24, "else", Op::Else, Jump, 60, 75),
    opcode(0x24, "else", Op::Else, Branch, 80, LATEST),
    opcode(0x25, "endif", Op::EndIf, Jump, 60, LATEST),
    opcode(0x26, "case", Op::Case, Jump, 60, 60),
    opcode(0x27, "while", Op::While, Loop, 60, LATEST),
    opcode(0x28, "break", Op::Break, Branch, 60, LATEST),
    opcode(0x29, "cont", Op::Continue, Branch, 60, LATEST),
    opcode(0x2a, "halt", Op::Halt, Branch, 60, LATEST),
    opcode(0x2b, "calla", Op::CallAbsolute, CallAbsolute, 75, LATEST),
    opcode(0x2c, "call", Op::Call, Call, 60, LATEST),
    opcode(0x2d, "ret", Op::Return, Return, 60, LATEST),
    opcode(0x2e, "fork", Op::Fork, Jump, 60, 60),
    opcode(0x2e, "goto", Op::Goto, Branch, 80, LATEST),
    opcode(0x2f, "join", Op::Join, Jump, 80, LATEST),
    opcode(0x30, "wait", Op::Wait, Wait, 60, 110),
    opcode(0x31, "send", Op::Send, Send, 60, 110),
    opcode(0x31, "send", Op::Send, SplitSend, 120, LATEST),
    opcode(0x32, "sendc", Op::SendConditional, Send, 60, 110),
    opcode(0x32, "sendc", Op::SendConditional, SplitSend, 120, LATEST),
    opcode(0x33, "sends", Op::Send, SplitSend, 90, 110),
    opcode(0x34, "sendsc", Op::SendConditional, SplitSend, 90, 110),
    opcode(0x38, "math", Op::Math, Math, 60, LATEST),
    opcode(0x40, "add", Op::Add, Binary, 60, LATEST),
    opcode(0x41, "mul", Op::Multiply, Binary, 60, LATEST),
    opcode(0x42, "avg", Op::Average, Binary, 60, LATEST),
    opcode(0x43, "frc", Op::Fraction, Unary, 60, LATEST),
    opcode(0x44, "rndu", Op::RoundUp, Unary, 60, LATEST),
    opcode(0x45, "rndd", Op::RoundDown, Unary, 60, LATEST),
    opcode(0x46, "rnde", Op::RoundToEven, Unary, 60, LATEST),
    opcode(0x47, "rndz", Op::RoundToZero, Unary, 60, LATEST),
    opcode(0x48, "mac", Op::MultiplyAccumulate, Binary, 60, LATEST),
    opcode(0x49, "mach", Op::MultiplyAccumulateHigh, Binary, 60, LATEST),
    opcode(0x4a, "lzd", Op::LeadingZeros, Unary, 60, LATEST),
    opcode(0x4b, "fbh", Op::FirstBitHigh, Unary, 70, LATEST),
    opcode(0x4c, "fbl", Op::FirstBitLow, Unary, 70, LATEST),
    opcode(0x4d, "cbit", Op::CountBits, Unary, 70, LATEST),
    opcode(0x4e, "addc", Op::AddWithCarry, Binary, 70, LATEST),
    opcode(0x4f, "subb", Op::SubtractWithBorrow, Binary, 70, LATEST),
    opcode(0x50, "sad2", Op::AbsoluteDifferences, Binary, 60, 110),
    opcode(0x51, "sada2", Op::AbsoluteDifferencesAccumulate, Binary, 60, 110),
    opcode(0x52, "add3", Op::Add3, Ternary, 125, LATEST),
    opcode(0x53, "macl", Op::MultiplyAccumulateLow, Binary, XE_HPC, LATEST),
    opcode(0x54, "dp4", Op::Dot4, Binary, 60, 90),
    opcode(0x54, "srnd", Op::StochasticRound, Binary, XE_HPC, LATEST),
    opcode(0x55, "dph", Op::DotHomogeneous, Binary, 60, 90),
    opcode(0x56, "dp3", Op::Dot3, Binary, 60, 90),
    opcode(0x57, "dp2", Op::Dot2, Binary, 60, 90),
    opcode(0x58, "dp4a", Op::Dot4Accumulate, Ternary, 120, LATEST),
    opcode(0x59, "line", Op::Line, Binary, 60, 90),
    opcode(0x59, "dpas", Op::Systolic, Systolic, 125, LATEST),
    opcode(0x5a, "pln", Op::Plane, Binary, 60, 90),
    opcode(0x5a, "dpasw", Op::SystolicWide, Systolic, 125, 125),
    opcode(0x5b, "mad", Op::MultiplyAdd, Ternary, 60, LATEST),
    opcode(0x5c, "lrp", Op::Interpolate, Ternary, 60, 90),
    opcode(0x5d, "madm", Op::MultiplyAddMacro, TernaryMacro, 80, LATEST),
    opcode(0x60, "nop", Op::Nop, Nop, 120, LATEST),
    opcode(0x61, "mov", Op::Move, Unary, 120, LATEST),
    opcode(0x62, "sel", Op::Select, BinarySelect, 120, LATEST),
    opcode(0x63, "movi", Op::MoveIndexed, Binary, 120, LATEST),
    opcode(0x64, "not", Op::Not, UnaryLogic, 120, LATEST),
    opcode(0x65, "and", Op::And, BinaryLogic, 120, LATEST),
    opcode(0x66, "or", Op::Or, BinaryLogic, 120, LATEST),
    opcode(0x67, "xor", Op::Xor, BinaryLogic, 120, LATEST),
    opcode(0x68, "shr", Op::ShiftRight, Binary, 120, LATEST),
    opcode(0x69, "shl", Op::ShiftLeft, Binary, 120, LATEST),
    opcode(0x6a, "smov", Op::ScatteredMove, Binary, 120, LATEST),
    opcode(0x6b, "bfn", Op::BooleanFunction, BooleanFunction, 125, LATEST),
    opcode(0x6c, "asr", Op::ArithmeticShiftRight, Binary, 120, LATEST),
    opcode(0x6e, "ror", Op::RotateRight, Binary, 120, LATEST),
    opcode(0x6f, "rol", Op::RotateLeft, Binary, 120, LATEST),
    opcode(0x70, "cmp", Op::Compare, Binary, 120, LATEST),
    opcode(0x71, "cmpn", Op::CompareNan, Binary, 120, LATEST),
    opcode(0x72, "csel", Op::ConditionalSelect, TernarySelect, 120, LATEST),
    opcode(0x77, "bfrev", Op::ReverseBits, Unary, 120, LATEST),
    opcode(0x78, "bfe", Op::ExtractBits, Ternary, 120, LATEST),
    opcode(0x79, "bfi1", Op::BitMask, Binary, 120, LATEST),
    opcode(0x7a, "bfi2", Op::InsertBits, Ternary, 120, LATEST),
    opcode(0x7e, "nop", Op::Nop, Nop, 60, 110),
];

pub(super) type OpcodeTable = [Option<&'static Opcode>; 128];

/// The opcodes of one version, by code.
pub(super) const fn opcodes_of(version: u16) -> OpcodeTable {
    let mut table: OpcodeTable = [None; 128];
    let mut row = 0;
    while row < OPCODES.len() {
        let opcode = &OPCODES[row];
        if opcode.first_version <= version && version <= opcode.last_version {
            assert!(
                table[opcode.code as usize].is_none(),
                "two opcodes share a code"
            );
            table[opcode.code as usize] = Some(opcode);
        }
        row += 1;
    }
    table
}
