//! Every opcode, and the generations that have it.

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Opcode {
    pub(crate) mnemonic: &'static str,
    pub(crate) form: Form,
    code: u8,
    first_version: u16,
    last_version: u16,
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

/// Xe-HPC reports Gen12.5, but its instruction set lies between that and Xe2.
pub(super) const XE_HPC: u16 = 127;
const LATEST: u16 = u16::MAX;

const fn opcode(
    code: u8,
    mnemonic: &'static str,
    form: Form,
    first_version: u16,
    last_version: u16,
) -> Opcode {
    Opcode {
        mnemonic,
        form,
        code,
        first_version,
        last_version,
    }
}

/// Versions are times ten, and both ends count. Code 0 is `illegal` everywhere.
static OPCODES: &[Opcode] = &[
    opcode(0x01, "mov", Unary, 60, 110),
    opcode(0x01, "sync", Sync, 120, LATEST),
    opcode(0x02, "sel", BinarySelect, 60, 110),
    opcode(0x03, "movi", Unary, 60, 90),
    opcode(0x03, "movi", Binary, 110, 110),
    opcode(0x04, "not", UnaryLogic, 60, 110),
    opcode(0x05, "and", BinaryLogic, 60, 110),
    opcode(0x06, "or", BinaryLogic, 60, 110),
    opcode(0x07, "xor", BinaryLogic, 60, 110),
    opcode(0x08, "shr", Binary, 60, 110),
    opcode(0x09, "shl", Binary, 60, 110),
    opcode(0x0a, "dim", DoubleImmediate, 75, 75),
    opcode(0x0a, "smov", Binary, 80, 110),
    opcode(0x0c, "asr", Binary, 60, 110),
    opcode(0x0e, "ror", Binary, 110, 110),
    opcode(0x0f, "rol", Binary, 110, 110),
    opcode(0x10, "cmp", Binary, 60, 110),
    opcode(0x11, "cmpn", Binary, 60, 110),
    opcode(0x12, "csel", TernarySelect, 80, 110),
    opcode(0x13, "f32to16", Unary, 70, 75),
    opcode(0x14, "f16to32", Unary, 70, 75),
    opcode(0x17, "bfrev", Unary, 70, 110),
    opcode(0x18, "bfe", Ternary, 70, 110),
    opcode(0x19, "bfi1", Binary, 70, 110),
    opcode(0x1a, "bfi2", Ternary, 70, 110),
    opcode(0x20, "jmpi", JumpIndexed, 60, LATEST),
    opcode(0x21, "brd", Diverge, 70, LATEST),
    opcode(0x22, "if", Jump, 60, 60),
    opcode(0x22, "if", Branch, 70, LATEST),
    opcode(0x23, "brc", Converge, 70, LATEST),
    opcode(0x24, "else", Jump, 60, 75),
    opcode(0x24, "else", Branch, 80, LATEST),
    opcode(0x25, "endif", Jump, 60, LATEST),
    opcode(0x26, "case", Jump, 60, 60),
    opcode(0x27, "while", Loop, 60, LATEST),
    opcode(0x28, "break", Branch, 60, LATEST),
    opcode(0x29, "cont", Branch, 60, LATEST),
    opcode(0x2a, "halt", Branch, 60, LATEST),
    opcode(0x2b, "calla", CallAbsolute, 75, LATEST),
    opcode(0x2c, "call", Call, 60, LATEST),
    opcode(0x2d, "ret", Return, 60, LATEST),
    opcode(0x2e, "fork", Jump, 60, 60),
    opcode(0x2e, "goto", Branch, 80, LATEST),
    opcode(0x2f, "join", Jump, 80, LATEST),
    opcode(0x30, "wait", Wait, 60, 110),
    opcode(0x31, "send", Send, 60, 110),
    opcode(0x31, "send", SplitSend, 120, LATEST),
    opcode(0x32, "sendc", Send, 60, 110),
    opcode(0x32, "sendc", SplitSend, 120, LATEST),
    opcode(0x33, "sends", SplitSend, 90, 110),
    opcode(0x34, "sendsc", SplitSend, 90, 110),
    opcode(0x38, "math", Math, 60, LATEST),
    opcode(0x40, "add", Binary, 60, LATEST),
    opcode(0x41, "mul", Binary, 60, LATEST),
    opcode(0x42, "avg", Binary, 60, LATEST),
    opcode(0x43, "frc", Unary, 60, LATEST),
    opcode(0x44, "rndu", Unary, 60, LATEST),
    opcode(0x45, "rndd", Unary, 60, LATEST),
    opcode(0x46, "rnde", Unary, 60, LATEST),
    opcode(0x47, "rndz", Unary, 60, LATEST),
    opcode(0x48, "mac", Binary, 60, LATEST),
    opcode(0x49, "mach", Binary, 60, LATEST),
    opcode(0x4a, "lzd", Unary, 60, LATEST),
    opcode(0x4b, "fbh", Unary, 70, LATEST),
    opcode(0x4c, "fbl", Unary, 70, LATEST),
    opcode(0x4d, "cbit", Unary, 70, LATEST),
    opcode(0x4e, "addc", Binary, 70, LATEST),
    opcode(0x4f, "subb", Binary, 70, LATEST),
    opcode(0x50, "sad2", Binary, 60, 110),
    opcode(0x51, "sada2", Binary, 60, 110),
    opcode(0x52, "add3", Ternary, 125, LATEST),
    opcode(0x53, "macl", Binary, XE_HPC, LATEST),
    opcode(0x54, "dp4", Binary, 60, 90),
    opcode(0x54, "srnd", Binary, XE_HPC, LATEST),
    opcode(0x55, "dph", Binary, 60, 90),
    opcode(0x56, "dp3", Binary, 60, 90),
    opcode(0x57, "dp2", Binary, 60, 90),
    opcode(0x58, "dp4a", Ternary, 120, LATEST),
    opcode(0x59, "line", Binary, 60, 90),
    opcode(0x59, "dpas", Systolic, 125, LATEST),
    opcode(0x5a, "pln", Binary, 60, 90),
    opcode(0x5a, "dpasw", Systolic, 125, 125),
    opcode(0x5b, "mad", Ternary, 60, LATEST),
    opcode(0x5c, "lrp", Ternary, 60, 90),
    opcode(0x5d, "madm", TernaryMacro, 80, LATEST),
    opcode(0x60, "nop", Nop, 120, LATEST),
    opcode(0x61, "mov", Unary, 120, LATEST),
    opcode(0x62, "sel", BinarySelect, 120, LATEST),
    opcode(0x63, "movi", Binary, 120, LATEST),
    opcode(0x64, "not", UnaryLogic, 120, LATEST),
    opcode(0x65, "and", BinaryLogic, 120, LATEST),
    opcode(0x66, "or", BinaryLogic, 120, LATEST),
    opcode(0x67, "xor", BinaryLogic, 120, LATEST),
    opcode(0x68, "shr", Binary, 120, LATEST),
    opcode(0x69, "shl", Binary, 120, LATEST),
    opcode(0x6a, "smov", Binary, 120, LATEST),
    opcode(0x6b, "bfn", BooleanFunction, 125, LATEST),
    opcode(0x6c, "asr", Binary, 120, LATEST),
    opcode(0x6e, "ror", Binary, 120, LATEST),
    opcode(0x6f, "rol", Binary, 120, LATEST),
    opcode(0x70, "cmp", Binary, 120, LATEST),
    opcode(0x71, "cmpn", Binary, 120, LATEST),
    opcode(0x72, "csel", TernarySelect, 120, LATEST),
    opcode(0x77, "bfrev", Unary, 120, LATEST),
    opcode(0x78, "bfe", Ternary, 120, LATEST),
    opcode(0x79, "bfi1", Binary, 120, LATEST),
    opcode(0x7a, "bfi2", Ternary, 120, LATEST),
    opcode(0x7e, "nop", Nop, 60, 110),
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
