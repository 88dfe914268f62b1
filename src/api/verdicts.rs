//! What is wrong in a capture, what differs between two, and what hung.

use std::fmt;

use serde::{Serialize, Serializer};

use super::answers::Answer;
use crate::analysis::check::{self, Checker, Severity};
use crate::analysis::hang::{Registers, hangs, with_work};
use crate::analysis::{Selection, diff};
use crate::device::Engine;
use crate::fault::Fault;
use crate::machine::Decoder;
use crate::render;

impl Decoder {
    /// What is wrong in the command stream. Damage is a finding, so the faults only say what went unchecked.
    ///
    /// ```
    /// # use aubscope::{Capture, Decoder};
    /// let decoder = Decoder::new(Capture::open("traces/lnl-vk-frames-hazard-sample.aub.zst")?)?;
    /// let finding = &decoder.check().items[0];
    /// assert_eq!((finding.rule(), finding.is_error()), ("missing-barrier", true));
    /// assert_eq!((finding.writer(), finding.draw()), (Some(7), Some(8)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self) -> Answer<Finding<'_>> {
        Answer::of(|on_fault| {
            let mut checker = Checker::new(self, Selection::everything());
            let findings = checker.by_ref().map(Finding).collect();
            checker.unchecked().iter().for_each(on_fault);
            findings
        })
    }

    /// What differs from this capture to `other`, draw by draw, wherever their buffers lie.
    ///
    /// The contents of textures and buffers are not compared.
    ///
    /// ```
    /// # use aubscope::{Capture, Decoder};
    /// let good = Decoder::new(Capture::open("traces/tgl-gl.aub.zst")?)?;
    /// let bad = Decoder::new(Capture::open("traces/tgl-gl-changed.aub.zst")?)?;
    /// let comparison = good.diff(&bad);
    /// let first = &comparison.differences[0];
    /// assert_eq!(first.field(), Some("Depth Test Function"));
    /// assert_eq!(first.values(), ["4 (LEQUAL)", "5 (GREATER)"]);
    /// assert!(good.diff(&good).differences.is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn diff(&self, other: &Self) -> Comparison {
        let diff = diff::diff([self, other], [Selection::everything(); 2]);
        let has_gaps = |gaps: &diff::Gaps<'_>| {
            gaps.missing.draws > 0 || gaps.unknown.draws > 0 || gaps.definitions || gaps.registers
        };
        Comparison {
            differences: render::diff::rows(&diff).map(Difference).collect(),
            has_gaps: diff.gaps.iter().any(has_gaps) || self.generation() != other.generation(),
            faults: diff.faults,
        }
    }

    /// Each engine that a hang dump shows as hung. A trace has none.
    ///
    /// ```
    /// # use aubscope::{Capture, Decoder};
    /// let decoder = Decoder::new(Capture::open("traces/constructed-i915-tgl-linux5.15.txt")?)?;
    /// let hang = &decoder.hangs().items[0];
    /// assert_eq!(hang.blamed(), Some((Some("3DPRIMITIVE"), 0xfffe_ffdd_d200)));
    /// assert_eq!((hang.certainty(), hang.draw()), ("confirmed", Some(3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hangs(&self) -> Answer<Hang<'_>> {
        Answer::of(|on_fault| {
            let Some(dump) = self.capture().dump() else {
                return Vec::new();
            };
            let registers = Registers {
                dump,
                definitions: self.definitions(),
            };
            let found = with_work(self, hangs(self, on_fault)).into_iter();
            let found = found.map(|(hang, work)| Hang {
                engine: hang.state.engine,
                blamed: hang.blamed.as_ref().map(|spot| (spot.name(), spot.address)),
                certainty: hang.verdict.certainty(),
                draw: hang.draw,
                fault_address: dump.page_fault(hang.state).and_then(|fault| fault.address),
                row: render::hang::json(registers, &hang, work.as_ref()),
            });
            found.collect()
        })
    }
}

/// One thing that is wrong, from [`Decoder::check`].
///
/// It prints as a sentence, and serializes with the keys of a line of `aubscope check`.
#[derive(Clone, Debug)]
pub struct Finding<'d>(check::Finding<'d>);

impl Finding<'_> {
    /// Such as `missing-barrier`. These names never change.
    pub fn rule(&self) -> &'static str {
        self.0.rule.name()
    }

    /// False for a warning, which a correct driver could have caused.
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    /// The submission that it lies in.
    pub fn submission(&self) -> Option<u64> {
        self.0.submission
    }

    /// The address of the command at fault.
    pub fn address(&self) -> Option<u64> {
        self.0.address
    }

    /// The draw that it spoils, where it came to light at one.
    pub fn draw(&self) -> Option<u64> {
        self.0.draw
    }

    /// The draw that wrote what is read too early.
    pub fn writer(&self) -> Option<u64> {
        self.0.writer
    }
}

impl fmt::Display for Finding<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.sentence())
    }
}

impl Serialize for Finding<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        render::check::json(&self.0).serialize(serializer)
    }
}

/// The result of [`Decoder::diff`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// Each is listed once, where it is first met.
    pub differences: Vec<Difference>,
    /// Whether some state was not compared, since it is unknown, or a capture or its definitions lack it.
    pub has_gaps: bool,
    /// Those of each capture.
    pub faults: [Vec<Fault>; 2],
}

/// A value that differs, or a draw that only one capture has. It serializes with the keys of a line of `aubscope diff`.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct Difference(render::diff::Row);

impl Difference {
    /// The draw of each capture at which it is first met.
    pub fn draws(&self) -> [Option<u64>; 2] {
        [self.0.draw_a, self.0.draw_b]
    }

    /// The name of the state, barrier or draw command that differs.
    pub fn state(&self) -> &str {
        &self.0.state
    }

    /// `None` if one capture lacks the whole of it.
    pub fn field(&self) -> Option<&str> {
        self.0.field.as_deref()
    }

    /// What each capture has, as text.
    pub fn values(&self) -> [&str; 2] {
        [&self.0.text_a, &self.0.text_b]
    }

    /// How many pairs of draws differ in this same way.
    pub fn count(&self) -> u64 {
        self.0.draws
    }
}

/// What a dump says of one hung engine, from [`Decoder::hangs`]. It serializes with the keys of a line of `aubscope hang`.
#[derive(Clone, Debug)]
pub struct Hang<'d> {
    engine: Engine,
    blamed: Option<(Option<&'d str>, u64)>,
    certainty: &'static str,
    draw: Option<u64>,
    fault_address: Option<u64>,
    row: serde_json::Value,
}

impl<'d> Hang<'d> {
    /// The engine that hung.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// The command to blame, if the dump tells: its name, where a definition matches, and its address.
    pub fn blamed(&self) -> Option<(Option<&'d str>, u64)> {
        self.blamed
    }

    /// How sure the blame is: `confirmed`, `likely` or `unknown`.
    pub fn certainty(&self) -> &'static str {
        self.certainty
    }

    /// The latest draw up to where the engine stopped. [`Decoder::draw`] gives its state and shaders.
    pub fn draw(&self) -> Option<u64> {
        self.draw
    }

    /// The address of the page fault, if there was one.
    pub fn fault_address(&self) -> Option<u64> {
        self.fault_address
    }
}

impl Serialize for Hang<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.row.serialize(serializer)
    }
}
