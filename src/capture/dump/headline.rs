//! The line with which i915 announces a hang, in the kernel log and at the top of its dump.

use std::fmt;

use super::Process;
use super::syntax::{self, engine_named, split_once, stored, strip_prefix};
use crate::device::{Engine, EngineClass};

/// The classes by their bit in an error code's mask.
const CLASS_BITS: [EngineClass; 5] = [
    EngineClass::Render,
    EngineClass::Copy,
    EngineClass::Video,
    EngineClass::VideoEnhance,
    EngineClass::Compute,
];

/// i915's error code, such as `12:1:85dffffb`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ecode {
    written: String,
    /// The GPU's major version, which the oldest kernels leave out.
    pub(crate) version: Option<u32>,
    /// The classes of the hung engines. The signature is of the first.
    pub(crate) classes: Vec<EngineClass>,
    /// IPEHR xor INSTDONE, or 0 if no engine's registers were captured.
    pub(crate) signature: Option<u32>,
}

impl Ecode {
    pub(super) fn parse(text: &str) -> Self {
        let mut parts = text.rsplit(':');
        let digits = parts.next().unwrap_or_default();
        let engines = parts.next().and_then(syntax::hex);
        let version = parts.next().and_then(|version| version.parse().ok());
        let prefixed = strip_prefix(digits, "0x");
        let signature = Some(prefixed.unwrap_or(digits))
            .filter(|digits| digits.len() == 8)
            .and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let classes = match (engines, prefixed) {
            (Some(mask), None) => (0..CLASS_BITS.len())
                .filter(|bit| mask >> bit & 1 != 0)
                .map(|bit| CLASS_BITS[bit])
                .collect(),
            // Kernels that write `0x` number their engines in several ways, but render is always 0.
            (Some(0), Some(_)) if signature != Some(0) => vec![EngineClass::Render],
            _ => Vec::new(),
        };
        Self {
            written: stored(text),
            version,
            classes,
            signature,
        }
    }
}

impl fmt::Display for Ecode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written)
    }
}

#[derive(Debug, Default)]
pub(super) struct Headline {
    pub(super) ecode: Option<Ecode>,
    /// Intel's out-of-tree driver gives this in place of a code.
    pub(super) fault_address: Option<u64>,
    /// Those that it names, before the process or in the reason.
    pub(super) engines: Vec<Engine>,
    pub(super) process: Option<Process>,
    pub(super) reason: Option<String>,
}

impl Headline {
    /// Reads `GPU HANG: ecode CODE` or `page fault @ ADDRESS`, then `, [ENGINE ]in NAME [PID]` and a reason.
    pub(super) fn parse(words: &str) -> Option<Self> {
        let mut headline = Self::default();
        let words = split_once(words, ", action: ").map_or(words, |(kept, _)| kept);
        let (subject, mut rest) = words.split_once(", ").unwrap_or((words, ""));
        if let Some(code) = strip_prefix(subject, "gpu hang: ecode ") {
            headline.ecode = code.split(' ').next().map(Ecode::parse);
        } else {
            let (address, _) = syntax::value(strip_prefix(subject, "page fault @ ")?)?;
            headline.fault_address = Some(address);
        }
        if let Some((name, process)) = split_once(rest, "in ") {
            let engine = engine_named(name.trim());
            if name.is_empty() || engine.is_some() {
                headline.engines.extend(engine);
                headline.process = syntax::process(process);
                rest = process.split_once("], ").map_or("", |(_, reason)| reason);
            }
        }
        let reason = strip_prefix(rest, "reason: ").unwrap_or(rest);
        headline.engines.extend(engines_in_reason(reason));
        headline.reason = (!reason.is_empty()).then(|| stored(reason));
        Some(headline)
    }
}

/// `Hang on rcs0, vcs0` or `No progress on render ring`.
pub(super) fn engines_in_reason(reason: &str) -> Vec<Engine> {
    let names = split_once(reason, " on ").map_or("", |(_, names)| names);
    let engine = |name: &str| engine_named(name.trim());
    names.split(',').filter_map(engine).collect()
}
