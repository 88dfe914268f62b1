//! Values that are known, or unknown with their cause.

use std::fmt;
use std::sync::Arc;

use crate::eu::Incident;

pub(crate) type Known<T> = Result<T, Unknown>;

/// Why a value cannot be told. Each text goes on from "unknown:".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unknown {
    #[error("the capture never sets register {0:#x}")]
    NeverSet(u32),
    #[error("the hardware counts in register {0:#x}")]
    Counter(u32),
    #[error("the capture lacks the memory at {0:#010x}")]
    NotCaptured(u64),
    #[error("the command at {0:#010x} writes a time or a count")]
    Measured(u64),
    /// The value would be known if the command there were known to run, or not to.
    #[error("it depends on the unknown condition at {0:#010x}")]
    Conditional(u64),
    #[error("the command at {0:#010x} waits for something else to write it")]
    Awaited(u64),
    #[error("the command at {0:#010x} has no defined result")]
    Undefined(u64),
    #[error("the hardware works it out from what was streamed out")]
    StreamedOut,
    #[error("only the first {0} sets of arguments are read")]
    TooManySets(u32),
    #[error("the definitions lack its field")]
    NoField,
    #[error("the dispatch does not lead to its ray tracing globals as Mesa's do")]
    NoRayGlobals,
    #[error("a dump's memory is from after the GPU ran")]
    AfterTheFact,
    #[error("{0}")]
    Work(Arc<Failure>),
}

impl Unknown {
    pub fn of_work(writer: Writer, why: NotRun) -> Self {
        Self::Work(Arc::new(Failure { writer, why }))
    }
}

/// Work whose results cannot be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Failure {
    pub writer: Writer,
    pub why: NotRun,
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} may have written it, {}", self.writer, self.why)
    }
}

/// Work that writes memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Writer {
    /// A depth or stencil clear has no number, so it goes by that of the next draw.
    DepthClear {
        before: u64,
    },
    Draw(u64),
}

impl Writer {
    pub fn draw(self) -> Option<u64> {
        match self {
            Self::Draw(number) => Some(number),
            Self::DepthClear { .. } => None,
        }
    }
}

impl fmt::Display for Writer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Draw(number) => write!(f, "draw {number}"),
            Self::DepthClear { before } => write!(f, "the depth clear before draw {before}"),
        }
    }
}

/// Why work gave no result. Each text goes on from "may have written it,".
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NotRun {
    #[error("and only the driver's rectangles are rasterised")]
    NotRasterised,
    #[error("and running shaders is turned off")]
    TurnedOff,
    #[error("and cannot be run: it needs {0}")]
    Needs(&'static str),
    #[error("and cannot be run, as an input is unknown: {0}")]
    UnknownInput(Unknown),
    #[error("and stopped because {0}")]
    Stopped(Incident),
    #[error("but {0}")]
    Tainted(Incident),
}

/// Where a known value comes from. A value that is computed from two takes the later of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Source {
    /// The capture's own bytes.
    #[default]
    Capture,
    /// A command stored it.
    Streamer,
    Work(Writer),
    /// A hang dump's memory, which may have changed since the command ran.
    Dump,
}

impl Source {
    pub fn writer(self) -> Option<Writer> {
        match self {
            Self::Work(writer) => Some(writer),
            _ => None,
        }
    }

    pub fn draw(self) -> Option<u64> {
        self.writer()?.draw()
    }
}

/// One dword of a register or of memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Dword {
    /// While the value is only [`Unknown::Conditional`], these are its bits on the path that the walk takes.
    pub(super) bits: u32,
    pub source: Known<Source>,
}

impl Dword {
    pub fn of(bits: u32) -> Self {
        let source = Ok(Source::Capture);
        Self { bits, source }
    }

    pub fn unknown(cause: Unknown) -> Self {
        let source = Err(cause);
        Self { bits: 0, source }
    }

    pub fn value(&self) -> Known<u32> {
        self.source.clone().map(|_| self.bits)
    }

    pub fn known(&self) -> Option<u32> {
        self.source.is_ok().then_some(self.bits)
    }

    /// The value that it had when the command ran, which is what a condition needs.
    pub(super) fn decisive(&self) -> Known<u32> {
        match self.source.clone()? {
            Source::Dump => Err(Unknown::AfterTheFact),
            _ => Ok(self.bits),
        }
    }

    /// `bits`, as something that was computed from `inputs`.
    pub fn derived<'a>(bits: u32, inputs: impl IntoIterator<Item = &'a Self>) -> Self {
        let later = |latest: Source, input: &Self| Ok(latest.max(input.source.clone()?));
        let source = inputs.into_iter().try_fold(Source::Capture, later);
        Self { bits, source }
    }
}

/// The low dword and the high one. Either can be known without the other.
pub(super) type Qword = [Dword; 2];

pub(super) fn bits_of([low, high]: &Qword) -> u64 {
    u64::from(high.bits) << 32 | u64::from(low.bits)
}

pub(super) fn value_of([low, high]: &Qword) -> Known<u64> {
    Ok(u64::from(low.value()?) | u64::from(high.value()?) << 32)
}

/// One that is known to be false decides, whatever the other is.
pub(super) fn both_hold(a: Known<bool>, b: Known<bool>) -> Known<bool> {
    match (a, b) {
        (Ok(false), _) | (_, Ok(false)) => Ok(false),
        (a, b) => b.and(a),
    }
}
