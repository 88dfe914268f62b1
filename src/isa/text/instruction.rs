//! One instruction as text.

use super::line::Line;
use super::{Labels, message, operand};
use crate::isa::encoding::Encoding;
use crate::isa::instruction::{
    Condition, Flag, Function, Instruction, MathFunction, PredicateMode, SyncFunction,
    ThreadControl,
};
use crate::isa::opcode::Form;
use crate::isa::scoreboard::{Pipe, Scoreboard, TokenUse};

/// The columns of Mesa's listings.
const DESTINATION_COLUMN: usize = 16;
const SOURCE_COLUMNS: [usize; 3] = [32, 48, 64];
const UIP_COLUMN: usize = 38;
const OPTIONS_COLUMN: usize = 64;

pub(super) fn write(
    line: &mut Line<'_>,
    instruction: &Instruction,
    offset: usize,
    labels: &Labels,
    encoding: &Encoding,
) {
    let syntax = operand::Syntax {
        form: instruction.opcode.form,
        has_scalar_register: encoding.has_scalar_register,
    };
    write_predicate(line, instruction);
    write_operation(line, instruction);
    if syntax.form == Form::Nop {
        line.tab(OPTIONS_COLUMN).text(";").end();
        return;
    }
    line.text("(").small(instruction.channels).text(")");
    if let Some(destination) = &instruction.destination {
        operand::write(line.tab(DESTINATION_COLUMN), destination, syntax);
    }
    for (source, column) in instruction.sources.iter().zip(SOURCE_COLUMNS) {
        if let Some(source) = source {
            operand::write(line.tab(column), source, syntax);
        }
    }
    write_jump(line, instruction, offset, labels);
    if let Some(sent) = &instruction.message {
        message::write(line, sent);
    } else {
        line.tab(OPTIONS_COLUMN);
    }
    write_options(line, instruction);
    line.end();
}

fn write_jump(line: &mut Line<'_>, instruction: &Instruction, offset: usize, labels: &Labels) {
    let Some(jump) = instruction.jump else {
        return;
    };
    let label = |distance: i64| labels[&(offset as i64 + distance)];
    let column = match instruction.destination {
        Some(_) => SOURCE_COLUMNS[0],
        None => DESTINATION_COLUMN,
    };
    line.tab(column)
        .text("JIP:  LABEL")
        .decimal(label(jump.jip));
    if let Some(uip) = jump.uip {
        line.tab(UIP_COLUMN).text("UIP:  LABEL").decimal(label(uip));
    }
}

fn write_flag(line: &mut Line<'_>, flag: Flag) {
    line.text("f")
        .small(flag.register)
        .text(".")
        .small(flag.subregister);
}

fn write_predicate(line: &mut Line<'_>, instruction: &Instruction) {
    let Some(predicate) = instruction.predicate else {
        return;
    };
    line.text(if predicate.inverted { "(-" } else { "(+" });
    write_flag(line, instruction.flag);
    match predicate.mode {
        PredicateMode::PerChannel => line.text(""),
        PredicateMode::Component(index) => line.text(".").component(index),
        PredicateMode::Any => line.text(".any"),
        PredicateMode::All => line.text(".all"),
        PredicateMode::AnyVertical => line.text(".anyv"),
        PredicateMode::AllVertical => line.text(".allv"),
        PredicateMode::AnyOf(group) => line.text(".any").small(group).text("h"),
        PredicateMode::AllOf(group) => line.text(".all").small(group).text("h"),
    };
    line.text(") ");
}

fn write_operation(line: &mut Line<'_>, instruction: &Instruction) {
    line.text(instruction.opcode.mnemonic)
        .text_if(instruction.saturate, ".sat")
        .text_if(instruction.options.breakpoint, ".breakpoint");
    if let Some(function) = instruction.function {
        match function {
            Function::Math(function) => line.text(" ").text(math_name(function)),
            Function::Sync(function) => line.text(" ").text(sync_name(function)),
            Function::Systolic { depth, repeat } => {
                line.text(".").small(depth).text("x").small(repeat)
            }
            Function::Boolean(table) => line.text(".0x").hex(table, 2),
        };
    }
    if let Some(condition) = instruction.condition {
        line.text(".").text(condition_name(condition));
        let form = instruction.opcode.form;
        if !matches!(form, Form::BinarySelect | Form::TernarySelect) && !form.is_control_flow() {
            write_flag(line.text("."), instruction.flag);
        }
    }
    // The first step of a macro sets the flag where it can end early ("early out").
    if matches!(instruction.function, Some(Function::Math(function)) if function.is_macro()) {
        write_flag(line.text(".eo."), instruction.flag);
    }
}

fn write_options(line: &mut Line<'_>, instruction: &Instruction) {
    let options = &instruction.options;
    line.text(if options.align16 {
        "{ align16"
    } else {
        "{ align1"
    });
    line.text_if(options.no_mask, " WE_all");
    line.text(
        match (options.no_dependency_clear, options.no_dependency_check) {
            (true, true) => " NoDDClr,NoDDChk",
            (true, false) => " NoDDClr",
            (false, true) => " NoDDChk",
            (false, false) => "",
        },
    );
    write_channel_group(line, instruction.channels, instruction.first_channel);
    write_scoreboard(line, options.scoreboard);
    line.text_if(options.compacted, " compacted");
    line.text(match options.thread_control {
        ThreadControl::Normal => "",
        ThreadControl::Atomic => " atomic",
        ThreadControl::Switch => " switch",
        ThreadControl::NoPreempt => " NoPreempt",
    });
    line.text_if(options.branch_control, " BranchCtrl")
        .text_if(options.writes_accumulator, " AccWrEnable")
        .text_if(options.no_source_dependency, " NoSrcDepSet")
        .text_if(options.serialize, " Serialize");
    // Where a lone payload's descriptor is in a register, Mesa leaves the payload's region in these
    // bits, and its syntax shows them as that.
    let shown_as_region = instruction.opcode.form == Form::Send && instruction.sources[1].is_some();
    if instruction.extended_descriptor_bits != 0 && !shown_as_region {
        line.text(" ExDesc=0x")
            .hex(instruction.extended_descriptor_bits, 8);
    }
    line.text_if(instruction.ends_thread(), " EOT").text(" };");
}

/// Names the nibble, quarter or half of 32 channels that the instruction starts in.
fn write_channel_group(line: &mut Line<'_>, channels: u8, first: u8) {
    let (size, letter) = match (channels, first % 8) {
        (8, 0) => (8, "Q"),
        (16, 0) => (16, "H"),
        (32, 0) => return,
        _ => (4, "N"),
    };
    line.text(" ").small(first / size + 1).text(letter);
}

fn write_scoreboard(line: &mut Line<'_>, scoreboard: Scoreboard) {
    if let Some((pipe, distance)) = scoreboard.distance {
        line.text(match pipe {
            Pipe::Implied => " @",
            Pipe::All => " A@",
            Pipe::Float => " F@",
            Pipe::Integer => " I@",
            Pipe::Long => " L@",
            Pipe::Math => " M@",
            Pipe::Scalar => " S@",
        })
        .small(distance);
    }
    if let Some((usage, token)) = scoreboard.token {
        line.text(" $").small(token).text(match usage {
            TokenUse::Set => "",
            TokenUse::AwaitSources => ".src",
            TokenUse::AwaitDestination => ".dst",
        });
    }
    line.text_if(scoreboard.accumulator_untracked, " NoAccSBSet");
}

fn condition_name(condition: Condition) -> &'static str {
    match condition {
        Condition::Zero => "z",
        Condition::NotZero => "nz",
        Condition::Greater => "g",
        Condition::GreaterOrEqual => "ge",
        Condition::Less => "l",
        Condition::LessOrEqual => "le",
        Condition::RoundIncrement => "r",
        Condition::Overflow => "o",
        Condition::Unordered => "u",
    }
}

fn math_name(function: MathFunction) -> &'static str {
    match function {
        MathFunction::Inverse => "inv",
        MathFunction::Log => "log",
        MathFunction::Exp => "exp",
        MathFunction::Sqrt => "sqrt",
        MathFunction::InverseSqrt => "rsq",
        MathFunction::Sin => "sin",
        MathFunction::Cos => "cos",
        MathFunction::Divide => "fdiv",
        MathFunction::Pow => "pow",
        MathFunction::QuotientAndRemainder => "intdivmod",
        MathFunction::Quotient => "intdiv",
        MathFunction::Remainder => "intmod",
        MathFunction::InverseMacro => "invm",
        MathFunction::InverseSqrtMacro => "rsqrtm",
    }
}

fn sync_name(function: SyncFunction) -> &'static str {
    match function {
        SyncFunction::Nop => "nop",
        SyncFunction::AllReads => "allrd",
        SyncFunction::AllWrites => "allwr",
        SyncFunction::Flush => "flush",
        SyncFunction::Fence => "fence",
        SyncFunction::Barrier => "bar",
        SyncFunction::Host => "host",
    }
}
