//! The instructions that compute: each reads all lanes of its sources, works on them, and writes all its results.

mod decode;
mod float;
mod integer;
mod number;
mod quick;
mod unknown;

pub(super) use number::{FloatFormat, Rounding};

use super::operand::{Lanes, MAX_LANES, Operand, extend, lanes_of};
use super::outcome::Cause;
use super::thread::{Control, Thread, Truths};
use super::tracked::{Word, ones};
use float::{FloatOperation, Modes};
use integer::IntegerOperation;
use number::Test;

/// A dot product of four components has the most.
const MAX_SOURCES: usize = 8;

#[derive(Debug)]
pub(super) struct Alu {
    sources: Vec<Operand>,
    result: Output,
    /// What also goes to the accumulator, or the remainder that goes beside a quotient.
    accumulated: Option<Box<Output>>,
    saturate: bool,
    flag: Option<FlagRule>,
    /// The predicate picks a source, and so is the third source, where it would otherwise disable lanes.
    selects: bool,
    /// The lanes that an align16 write mask leaves.
    writable: u32,
    /// No modifier, saturation or conversion stands between an integer formula and the bits.
    only_wraps: bool,
    /// Set if the short cut for dwords applies.
    quick: Option<quick::Kind>,
    /// It reads `ce0` or `ip`.
    pub(super) reads_position: bool,
}

#[derive(Debug)]
struct Output {
    formula: Formula,
    destination: Operand,
}

#[derive(Clone, Copy, Debug)]
enum Formula {
    Integer(IntegerOperation),
    Float(FloatOperation),
    /// It is not run, for lack of what this names.
    Unknown(&'static str),
}

/// When a lane's flag is set.
#[derive(Clone, Copy, Debug)]
enum FlagRule {
    /// The result, in the destination's type, passes this test against zero.
    Result(Test),
    /// Any bit of the result is set, as all are after a comparison that holds.
    AnyBit,
    /// The destination's type cannot hold the result.
    Overflow,
    Always,
}

/// Room for the lanes of one instruction.
#[derive(Default)]
pub(super) struct Workspace {
    inputs: [Lanes; MAX_SOURCES],
    floats: [[f64; MAX_LANES]; MAX_SOURCES],
    results: Lanes,
}

/// Lanes in which something out of the ordinary happened.
#[derive(Clone, Copy, Default)]
struct Exceptions {
    /// The hardware's result is not documented, as for a division by zero.
    undefined: u32,
    overflowed: u32,
}

impl Alu {
    pub(super) fn destinations(&self) -> impl Iterator<Item = &Operand> {
        let outputs = std::iter::once(&self.result).chain(self.accumulated.as_deref());
        outputs.map(|output| &output.destination)
    }

    pub(super) fn writes_flag(&self) -> bool {
        self.flag.is_some()
    }

    /// Runs it on the lanes in `mask`. Returns the cause if known inputs gave an unknown result.
    #[inline]
    pub(super) fn run(
        &self,
        thread: &mut Thread,
        control: &Control,
        mask: u32,
        workspace: &mut Workspace,
    ) -> Result<Option<Cause>, Cause> {
        let predicate = thread.predicate(control);
        let enabled = match self.selects {
            true => Truths {
                yes: mask,
                unknown: 0,
            },
            false => predicate.within(mask),
        }
        .within(self.writable);
        if enabled.possible() == 0 {
            return Ok(None);
        }
        if let Some(kind) = self.quick
            && predicate.unknown & mask == 0
        {
            let (enabled, choices) = (enabled.yes, predicate.yes);
            let done = match control.lanes {
                8 => self.run_quickly::<8>(kind, thread, control, enabled, choices),
                16 => self.run_quickly::<16>(kind, thread, control, enabled, choices),
                32 => self.run_quickly::<32>(kind, thread, control, enabled, choices),
                _ => None,
            };
            if done.is_some() {
                return Ok(None);
            }
        }
        self.run_generally(thread, control, enabled, predicate, workspace)
    }

    #[cfg(test)]
    pub(super) fn forgo_short_cut(&mut self) {
        self.quick = None;
    }

    #[inline(never)]
    fn run_generally(
        &self,
        thread: &mut Thread,
        control: &Control,
        enabled: Truths,
        predicate: Truths,
        workspace: &mut Workspace,
    ) -> Result<Option<Cause>, Cause> {
        let lanes = control.lanes;
        let mut has_unknown = predicate.unknown & enabled.possible() != 0;
        for (source, values) in self.sources.iter().zip(&mut workspace.inputs) {
            has_unknown |= source.read(&thread.registers, &mut values[..lanes]);
        }
        if self.selects {
            for (lane, choice) in workspace.inputs[2][..lanes].iter_mut().enumerate() {
                *choice = u64::from(predicate.yes >> lane & 1);
            }
        }
        let mut pass = Pass {
            alu: self,
            lanes,
            enabled,
            unknown: None,
        };
        let unknown;
        if has_unknown {
            unknown = unknown::Inputs::read(self, thread, enabled, predicate);
            pass.unknown = unknown.as_deref();
        }
        if let Some(output) = &self.accumulated {
            pass.produce(output, thread, workspace)?;
        }
        let (exceptions, unknown_lanes) = pass.produce(&self.result, thread, workspace)?;
        if let Some(rule) = self.flag {
            let truths = Truths {
                yes: self.flags(rule, &workspace.results[..lanes], exceptions),
                unknown: unknown_lanes,
            };
            thread.set_flags(control, truths, enabled.possible());
        }
        let is_undefined = exceptions.undefined & enabled.yes != 0 && pass.unknown.is_none();
        Ok(match self.result.formula {
            Formula::Unknown(what) => Some(Cause::Unsupported(what)),
            _ => is_undefined.then_some(Cause::Undefined),
        })
    }

    fn flags(&self, rule: FlagRule, results: &[u64], exceptions: Exceptions) -> u32 {
        let destination = &self.result.destination;
        let all = ones(destination.size);
        match (rule, FloatFormat::of(destination.data_type)) {
            (FlagRule::Always, _) => u32::MAX,
            (FlagRule::Overflow, _) => exceptions.overflowed,
            (FlagRule::AnyBit, _) => lanes_where(results, |bits| bits & all != 0),
            (FlagRule::Result(test), Some(format)) => {
                lanes_where(results, |bits| test.passes(format.widen(bits), 0.0))
            }
            (FlagRule::Result(test), None) => lanes_where(results, |bits| {
                test.passes(extend(destination, bits & all), 0)
            }),
        }
    }
}

/// One run of an instruction, whose inputs are in the workspace.
struct Pass<'a> {
    alu: &'a Alu,
    lanes: usize,
    enabled: Truths,
    /// `None` if all that the enabled lanes read is known.
    unknown: Option<&'a unknown::Inputs>,
}

impl Pass<'_> {
    /// Computes and writes an output. Also returns the lanes whose result is not wholly known.
    #[inline]
    fn produce(
        &self,
        output: &Output,
        thread: &mut Thread,
        workspace: &mut Workspace,
    ) -> Result<(Exceptions, u32), Cause> {
        let (alu, destination) = (self.alu, &output.destination);
        let modes = Modes::of(thread)?;
        let exceptions = match output.formula {
            Formula::Integer(operation) => {
                integer::compute(alu, operation, destination, modes, self.lanes, workspace)
            }
            Formula::Float(operation) => {
                float::compute(alu, operation, destination, modes, self.lanes, workspace)
            }
            Formula::Unknown(_) => Exceptions {
                undefined: u32::MAX,
                overflowed: 0,
            },
        };
        let results = &workspace.results[..self.lanes];
        let doubtful = self.enabled.unknown | exceptions.undefined & self.enabled.yes;
        if self.unknown.is_none() && doubtful == 0 {
            destination.write(&mut thread.registers, results, self.enabled.yes)?;
            return Ok((exceptions, 0));
        }
        let mut unknown_lanes = 0;
        for lane in lanes_of(self.enabled.possible()) {
            let unknown = match self.unknown {
                _ if doubtful >> lane & 1 != 0 => u64::MAX,
                Some(inputs) => inputs.spread(alu, output, &workspace.inputs, lane),
                None => 0,
            };
            let word = Word {
                bits: results[lane],
                unknown,
            }
            .masked(ones(destination.size));
            unknown_lanes |= u32::from(word.unknown != 0) << lane;
            destination.write_lane(&mut thread.registers, lane, word)?;
        }
        Ok((exceptions, unknown_lanes))
    }
}

#[inline]
fn lanes_where<T: Copy>(values: &[T], holds: impl Fn(T) -> bool) -> u32 {
    values
        .iter()
        .rfold(0, |lanes, &value| lanes << 1 | u32::from(holds(value)))
}
