//! Where each register lies in a thread's bytes. The architecture registers come first, then the general ones.

use std::ops::Range;

use super::outcome::Cause;
use crate::isa::Isa;
use crate::isa::instruction::{ArchitectureRegister as Kind, Flag, RegisterFile};

pub(super) const ADDRESS: usize = 0;
const FLAGS: usize = 64;
pub(super) const CHANNEL_ENABLE: usize = 128;
const SCALAR: usize = 192;
const STATE: usize = 256;
pub(super) const DISPATCH_MASK: usize = STATE + 8;
pub(super) const VECTOR_MASK: usize = STATE + 12;
pub(super) const CONTROL: usize = 320;
pub(super) const INSTRUCTION_POINTER: usize = 384;
/// Takes the writes to registers that change nothing here, such as the notification count.
const IGNORED: usize = 448;
/// Never written, so the timestamp and its like read as unknown.
const UNKNOWABLE: usize = 512;
pub(super) const ACCUMULATORS: usize = 576;
pub(super) const GENERAL: usize = ACCUMULATORS + 16 * 64;

const GENERAL_REGISTERS: usize = 256;

/// The size of a thread's registers, all together.
pub(super) fn file_bytes(isa: Isa) -> usize {
    GENERAL + GENERAL_REGISTERS * isa.register_bytes()
}

/// The first bit of a flag subregister.
pub(super) fn flag_bit(flag: Flag) -> usize {
    FLAGS * 8 + usize::from(flag.register) * 32 + usize::from(flag.subregister) * 16
}

/// The bytes from a register's start to the end of those of its kind. `None` for the null register.
pub(super) fn locate(
    isa: Isa,
    file: RegisterFile,
    number: u8,
    is_written: bool,
) -> Result<Option<Range<usize>>, Cause> {
    let size = isa.register_bytes();
    let (kind, index) = match file {
        RegisterFile::General => {
            return Ok(Some(GENERAL + usize::from(number) * size..file_bytes(isa)));
        }
        RegisterFile::Message => return Err(Cause::Invalid),
        RegisterFile::Architecture => Kind::from_number(number).ok_or(Cause::Invalid)?,
    };
    let index = usize::from(index);
    let start = match kind {
        Kind::Null => return Ok(None),
        Kind::Accumulator => return Ok(Some(ACCUMULATORS + index * size..GENERAL)),
        Kind::Flag => return Ok(Some(FLAGS + index * 4..CHANNEL_ENABLE)),
        Kind::ChannelEnable | Kind::InstructionPointer if is_written => {
            return Err(Cause::Unsupported("a write to ip or ce0"));
        }
        Kind::Address => ADDRESS,
        Kind::ChannelEnable => CHANNEL_ENABLE,
        Kind::InstructionPointer => INSTRUCTION_POINTER,
        Kind::ScalarOrStackPointer => SCALAR,
        Kind::State if index == 0 => STATE,
        Kind::Control => CONTROL,
        _ if is_written => IGNORED,
        _ => UNKNOWABLE,
    };
    Ok(Some(start..start + 64))
}

/// The name of the register that holds the byte at `offset`, and that byte's place in it.
pub(super) fn name(isa: Isa, offset: usize) -> (String, usize) {
    let size = isa.register_bytes();
    let (prefix, start, size) = match offset {
        GENERAL.. => ("g", GENERAL, size),
        ACCUMULATORS.. => ("acc", ACCUMULATORS, size),
        IGNORED.. => ("arf", IGNORED, 64),
        CONTROL.. => ("cr", CONTROL, 64),
        STATE.. => ("sr", STATE, 64),
        SCALAR.. => ("s", SCALAR, 64),
        FLAGS.. => ("f", FLAGS, 4),
        _ => ("a", ADDRESS, 64),
    };
    let number = (offset - start) / size;
    (format!("{prefix}{number}"), (offset - start) % size)
}
