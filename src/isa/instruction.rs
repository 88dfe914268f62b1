//! A decoded instruction, in terms that are the same on every generation.

use super::message::Message;
use super::opcode::{Form, Opcode};
use super::scoreboard::Scoreboard;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Instruction {
    pub(crate) opcode: &'static Opcode,
    pub(crate) function: Option<Function>,
    pub(crate) predicate: Option<Predicate>,
    pub(crate) condition: Option<Condition>,
    /// The flag that the predicate reads and the condition writes.
    pub(crate) flag: Flag,
    pub(crate) saturate: bool,
    /// How many channels execute.
    pub(crate) channels: u8,
    pub(crate) first_channel: u8,
    pub(crate) destination: Option<Operand>,
    pub(crate) sources: [Option<Operand>; 3],
    pub(crate) jump: Option<Jump>,
    pub(crate) message: Option<Message>,
    /// Bits of the extended descriptor that `message` does not have: bits 31 to 16 of a Gen9 or
    /// Gen11 `send` with one payload, and those that lie beside a register from Gen12.5 on,
    /// which from Xe2 hold an immediate offset.
    pub(crate) extended_descriptor_bits: u32,
    /// The registers in a message's second payload, where the instruction gives their number
    /// although the extended descriptor is in a register.
    pub(crate) second_payload_length: Option<u8>,
    pub(crate) options: Options,
}

impl Instruction {
    pub(crate) fn ends_thread(&self) -> bool {
        self.message
            .as_ref()
            .is_some_and(|message| message.end_of_thread)
    }

    /// Whether it is a `ret`, a `jmpi` or a write to `ip` that no thread gets past.
    pub(crate) fn always_jumps(&self) -> bool {
        let destination = self.destination.and_then(Operand::architecture_kind);
        let jumps = matches!(self.opcode.form, Form::Return | Form::JumpIndexed)
            || destination == Some(ArchitectureRegister::InstructionPointer);
        jumps && self.predicate.is_none()
    }

    /// The destination, then the sources.
    pub(crate) fn operands(&self) -> impl Iterator<Item = &Operand> {
        self.destination.iter().chain(self.sources.iter().flatten())
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub(crate) align16: bool,
    /// Channels execute even where control flow has disabled them.
    pub(crate) no_mask: bool,
    pub(crate) no_dependency_clear: bool,
    pub(crate) no_dependency_check: bool,
    pub(crate) scoreboard: Scoreboard,
    pub(crate) compacted: bool,
    pub(crate) thread_control: ThreadControl,
    pub(crate) branch_control: bool,
    pub(crate) writes_accumulator: bool,
    pub(crate) breakpoint: bool,
    /// A message's payload is not tracked as being read, on Gen9 and Gen11.
    pub(crate) no_source_dependency: bool,
    /// Two fused execution units send the message one after the other, on Gen12 and Gen12.5.
    pub(crate) serialize: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ThreadControl {
    #[default]
    Normal,
    Atomic,
    Switch,
    NoPreempt,
}

/// What an opcode that stands for several operations does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Function {
    Math(MathFunction),
    Sync(SyncFunction),
    Systolic {
        depth: u8,
        repeat: u8,
    },
    /// The truth table of `bfn`.
    Boolean(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MathFunction {
    Inverse,
    Log,
    Exp,
    Sqrt,
    InverseSqrt,
    Sin,
    Cos,
    Divide,
    Pow,
    QuotientAndRemainder,
    Quotient,
    Remainder,
    InverseMacro,
    InverseSqrtMacro,
}

impl MathFunction {
    pub(crate) fn has_two_sources(self) -> bool {
        use MathFunction::*;
        matches!(
            self,
            Divide | Pow | QuotientAndRemainder | Quotient | Remainder | InverseMacro
        )
    }

    /// Whether it is the first step of an IEEE division or square root. Such a step has no
    /// condition, but sets the flag for each channel whose result needs no more steps.
    pub(crate) fn is_macro(self) -> bool {
        matches!(self, Self::InverseMacro | Self::InverseSqrtMacro)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SyncFunction {
    Nop,
    AllReads,
    AllWrites,
    Flush,
    Fence,
    Barrier,
    Host,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flag {
    pub(crate) register: u8,
    pub(crate) subregister: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Predicate {
    pub(crate) inverted: bool,
    pub(crate) mode: PredicateMode,
}

/// Which bits of the flag enable a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PredicateMode {
    PerChannel,
    /// The bit of component x, y, z or w.
    Component(u8),
    Any,
    All,
    AnyVertical,
    AllVertical,
    AnyOf(u8),
    AllOf(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    Zero,
    NotZero,
    Greater,
    GreaterOrEqual,
    Less,
    LessOrEqual,
    RoundIncrement,
    Overflow,
    Unordered,
}

/// Jump distances in bytes, from the start of the jumping instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Jump {
    /// Where execution goes on if no channel is left to run the next instruction.
    pub(crate) jip: i64,
    /// Where the channels that jumped resume. A `goto` that closes a loop has the loop's start here.
    pub(crate) uip: Option<i64>,
}

impl Jump {
    /// The offsets that a jump at `offset` leads to: the UIP's, then the JIP's.
    pub(crate) fn targets(self, offset: usize) -> impl Iterator<Item = i64> {
        self.uip
            .into_iter()
            .chain([self.jip])
            .map(move |distance| offset as i64 + distance)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Operand {
    pub(crate) data_type: DataType,
    pub(crate) value: Value,
}

impl Operand {
    /// The kind of architecture register that it names, if it names one.
    pub(crate) fn architecture_kind(self) -> Option<ArchitectureRegister> {
        let Value::Register(register) = self.value else {
            return None;
        };
        let (kind, _) = register.location.architecture_register()?;
        Some(kind)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Value {
    /// The bits as encoded. A three-source instruction has only 16, which are not extended.
    Immediate(u64),
    Register(Register),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Register {
    pub(crate) location: Location,
    pub(crate) region: Region,
    pub(crate) negate: bool,
    /// A bitwise not, which takes the place of negation in logic instructions from Gen8.
    pub(crate) invert: bool,
    pub(crate) absolute: bool,
    /// The extra-precision accumulator of an IEEE macro step, from 0 to 7; 8 stands for none.
    pub(crate) macro_accumulator: Option<u8>,
}

/// Where an operand starts. Offsets are in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Location {
    Direct {
        file: RegisterFile,
        number: u8,
        offset: u8,
    },
    /// General registers, through a subregister of `a0`.
    Indirect { address: u8, offset: i16 },
    /// General registers, through a list of their numbers in a scalar register.
    Gathered { number: u8, offset: u8 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RegisterFile {
    /// The high four bits of a register's number give its kind.
    Architecture,
    General,
    Message,
}

/// The kinds of register in [`RegisterFile::Architecture`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ArchitectureRegister {
    Null,
    Address,
    Accumulator,
    Flag,
    ChannelEnable,
    MessageControl,
    /// The scalar register from Xe3 on, and the stack pointer before.
    ScalarOrStackPointer,
    State,
    Control,
    Notification,
    InstructionPointer,
    ThreadDependency,
    Timestamp,
    FlowControl,
    Debug,
}

impl ArchitectureRegister {
    /// Splits a register's number into its kind and its index among that kind.
    pub(crate) fn from_number(number: u8) -> Option<(Self, u8)> {
        let kind = match number >> 4 {
            0x0 => Self::Null,
            0x1 => Self::Address,
            0x2 => Self::Accumulator,
            0x3 => Self::Flag,
            0x4 => Self::ChannelEnable,
            0x5 => Self::MessageControl,
            0x6 => Self::ScalarOrStackPointer,
            0x7 => Self::State,
            0x8 => Self::Control,
            0x9 => Self::Notification,
            0xa => Self::InstructionPointer,
            0xb => Self::ThreadDependency,
            0xc => Self::Timestamp,
            0xd => Self::FlowControl,
            0xf => Self::Debug,
            _ => return None,
        };
        Some((kind, number & 0xf))
    }
}

impl Location {
    /// The kind and index of the architecture register that is here, if one is.
    pub(crate) fn architecture_register(self) -> Option<(ArchitectureRegister, u8)> {
        match self {
            Self::Direct {
                file: RegisterFile::Architecture,
                number,
                ..
            } => ArchitectureRegister::from_number(number),
            _ => None,
        }
    }
}

/// Which elements an operand covers. Strides count elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Region {
    /// The whole registers of a message.
    Payload,
    /// An align1 destination.
    Stride(u8),
    /// An align16 destination.
    WriteMask(u8),
    /// An align1 source.
    Rows {
        vertical: u8,
        width: u8,
        horizontal: u8,
    },
    /// An indirect source with an address for each row.
    AddressedRows { width: u8, horizontal: u8 },
    /// An align16 source. The swizzle has two bits per component, x lowest.
    Swizzled { vertical: u8, swizzle: u8 },
}

impl Region {
    pub(crate) const ALL_COMPONENTS: u8 = 0b1111;
    /// The swizzle `xyzw`.
    pub(crate) const UNSWIZZLED: u8 = 0b11_10_01_00;
    pub(crate) const SCALAR: Self = Self::Rows {
        vertical: 0,
        width: 1,
        horizontal: 0,
    };

    /// Which element a lane takes, counted from the region's start.
    pub(crate) fn element(self, lane: usize) -> usize {
        match self {
            Self::Payload | Self::WriteMask(_) => lane,
            Self::Stride(stride) => lane * usize::from(stride),
            Self::Rows {
                vertical,
                width,
                horizontal,
            } => {
                let width = usize::from(width.max(1));
                lane / width * usize::from(vertical) + lane % width * usize::from(horizontal)
            }
            Self::AddressedRows { width, horizontal } => {
                lane % usize::from(width.max(1)) * usize::from(horizontal)
            }
            Self::Swizzled { vertical, swizzle } => {
                lane / 4 * usize::from(vertical) + usize::from(swizzle >> (lane % 4 * 2) & 3)
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DataType {
    U2,
    S2,
    U4,
    S4,
    UB,
    B,
    UW,
    W,
    UD,
    D,
    UQ,
    Q,
    BF8,
    HF8,
    BF,
    HF,
    TF32,
    F,
    DF,
    /// The accumulator's own float format.
    NF,
    /// Eight unsigned 4-bit integers.
    UV,
    /// Eight signed 4-bit integers.
    V,
    /// Four 8-bit floats.
    VF,
}

impl DataType {
    /// The bytes of one element; 1 for the types that pack several into a byte.
    pub(crate) fn size(self) -> u8 {
        use DataType::*;
        match self {
            U2 | S2 | U4 | S4 | UB | B | BF8 | HF8 => 1,
            UW | W | BF | HF | UV | V => 2,
            UD | D | TF32 | F | VF => 4,
            UQ | Q | DF | NF => 8,
        }
    }

    /// The bits of one element.
    pub(crate) fn bits(self) -> u8 {
        match self {
            Self::U2 | Self::S2 => 2,
            Self::U4 | Self::S4 => 4,
            _ => 8 * self.size(),
        }
    }
}
