//! One instruction as text.

use super::line::Line;
use super::{Labels, message, operand};
use crate::isa::instruction::{
    Condition, Flag, Function, Instruction, MathFunction, PredicateMode, SyncFunction,
    ThreadControl,
};
use crate::isa::opcode::Form;
use crate::isa::scoreboard::{Pipe, Scoreboard, TokenUse};

pub(super) fn write(
    line: &mut Line<'_>,
    instruction: &Instruction,
    offset: usize,
    labels: &Labels,
) {
    let form = instruction.opcode.form;
    write_predicate(line, instruction);
    write_operation(line, instruction);
    if form == Form::Nop {
        return line.tab(64).text(";").end();
    }
    line.text("(").small(instruction.channels).text(")");
    if let Some(destination) = &instruction.destination {
        operand::write(line.tab(16), destination, form);
    }
    for (source, column) in instruction.sources.iter().zip([32, 48, 64]) {
        if let Some(source) = source {
            operand::write(line.tab(column), source, form);
        }
    }
    if let Some(jump) = instruction.jump {
        let label = |distance: i64| labels[&(offset as i64 + distance)];
        let column = if instruction.destination.is_some() {
            32
        } else {
            16
        };
        line.tab(column)
            .text("JIP:  LABEL")
            .decimal(label(jump.jip));
        if let Some(uip) = jump.uip {
            line.tab(38).text("UIP:  LABEL").decimal(label(uip));
        }
    }
    match &instruction.message {
        Some(sent) => message::write(line, sent),
        None => _ = line.tab(64),
    }
    write_options(line, instruction);
    line.end();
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
    write_flag(
        line.text(if predicate.inverted { "(-" } else { "(+" }),
        instruction.flag,
    );
    match predicate.mode {
        PredicateMode::PerChannel => line,
        PredicateMode::Component(index) => line.text(".").component(index),
        PredicateMode::Any => line.text(".any"),
        PredicateMode::All => line.text(".all"),
        PredicateMode::AnyVertical => line.text(".anyv"),
        PredicateMode::AllVertical => line.text(".allv"),
        PredicateMode::AnyOf(group) => line.text(".any").small(group).text("h"),
        PredicateMode::AllOf(group) => line.text(".all").small(group).text("h"),
    }
    .text(") ");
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
}

fn write_options(line: &mut Line<'_>, instruction: &Instruction) {
    let options = &instruction.options;
    line.text("{ align1")
        .text_if(options.align16, "6")
        .text_if(options.no_mask, " WE_all");
    match (options.no_dependency_clear, options.no_dependency_check) {
        (true, both) => line.text(" NoDDClr").text_if(both, ",NoDDChk"),
        (false, check) => line.text_if(check, " NoDDChk"),
    };
    write_channel_group(line, instruction.channels, instruction.first_channel);
    write_scoreboard(line, options.scoreboard);
    line.text_if(options.compacted, " compacted")
        .text_if(options.thread_control == ThreadControl::Atomic, " atomic")
        .text_if(options.thread_control == ThreadControl::Switch, " switch")
        .text_if(
            options.thread_control == ThreadControl::NoPreempt,
            " NoPreempt",
        )
        .text_if(options.branch_control, " BranchCtrl")
        .text_if(options.writes_accumulator, " AccWrEnable")
        .text_if(instruction.ends_thread(), " EOT")
        .text(" };");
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
