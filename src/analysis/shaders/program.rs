//! One distinct kernel, and the draws that run it.

use std::sync::Arc;

use super::Launch;
use crate::analysis::Span;
use crate::hw::{Stage, Width};
use crate::machine::Kernel;

/// Numbers of draws, as ascending runs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Draws(Vec<Span>);

impl Draws {
    /// `draw` is no lower than any before.
    pub(super) fn push(&mut self, draw: u64) {
        match self.0.last_mut() {
            Some(run) if draw - run.last <= 1 => run.last = draw,
            _ => self.0.push(Span {
                first: draw,
                last: draw,
            }),
        }
    }

    pub fn runs(&self) -> &[Span] {
        &self.0
    }

    pub fn iter(&self) -> impl Iterator<Item = u64> {
        self.0.iter().flat_map(|run| run.first..=run.last)
    }
}

/// A kernel in one stage at one width, wherever copies of it lie.
pub(crate) struct Program {
    /// After the first draw that runs it, which a change to its code leaves as it is.
    /// With the stage and width it is unique.
    pub name: String,
    pub stage: Stage,
    pub width: Width,
    /// Where it was first met.
    pub address: u64,
    /// `None` if the capture holds no code there, or on Gen4 and Gen5.
    pub kernel: Option<Arc<Kernel>>,
    pub draws: Draws,
    /// Each distinct way that it is dispatched.
    pub launches: Vec<(Launch, Draws)>,
}

impl Program {
    pub fn simd(&self) -> Option<u8> {
        self.width.simd()
    }

    /// Stage and width as the compiler's statistics have them: `FS SIMD16`.
    pub fn db_stage(&self) -> String {
        let stage = match self.stage {
            Stage::TessControl => "TCS",
            Stage::TessEval => "TES",
            Stage::Fragment => "FS",
            stage => stage.unit(),
        };
        match self.width {
            Width::Simd(channels) => format!("{stage} SIMD{channels}"),
            Width::Vec4 => format!("{stage} vec4"),
            Width::Unknown => stage.into(),
        }
    }
}
