//! One distinct kernel, and the draws that run it.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Launch, Pressure};
use crate::analysis::Span;
use crate::hw::rays::RayStage;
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

    pub fn count(&self) -> u64 {
        self.0.iter().map(|run| run.last - run.first + 1).sum()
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
    /// What its source calls it, if the trace says.
    pub kernel_name: Option<Arc<str>>,
    pub stage: Stage,
    pub ray_stage: Option<RayStage>,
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

    pub fn stage_name(&self) -> &'static str {
        self.ray_stage.map_or(self.stage.name(), RayStage::name)
    }

    /// 0 if its code cannot be read.
    pub fn instructions(&self) -> u64 {
        self.kernel
            .as_ref()
            .map_or(0, |kernel| kernel.statistics().instructions as u64)
    }

    /// A capture does not tell how many pixels a draw shades, so each draw counts once.
    pub fn cost(&self) -> u64 {
        self.instructions() * self.draws.count()
    }

    /// Stage and width as the compiler's statistics have them: `FS SIMD16`.
    pub fn db_stage(&self) -> String {
        let stage = match self.stage {
            Stage::TessControl => "TCS",
            Stage::TessEval => "TES",
            Stage::Fragment => "FS",
            stage => stage.unit(),
        };
        let stage = self.ray_stage.map_or(stage, RayStage::abbreviation);
        match self.width {
            Width::Simd(channels) => format!("{stage} SIMD{channels}"),
            Width::Vec4 => format!("{stage} vec4"),
            Width::Unknown => stage.into(),
        }
    }
}

/// A figure to sort kernels by.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Order {
    /// Instructions times draws
    Cost,
    Instructions,
    Bytes,
    Sends,
    Loops,
    Registers,
    /// Spills and fills together
    Spills,
    Draws,
}

impl Order {
    /// Puts the greatest first, and leaves equals in order of first use.
    pub fn sort(self, programs: &mut [Program]) {
        programs.sort_by_cached_key(|program| Reverse(self.figure(program)));
    }

    fn figure(self, program: &Program) -> Option<u64> {
        let kernel = program.kernel.as_deref();
        Some(match self {
            Self::Cost => program.cost(),
            Self::Instructions => program.instructions(),
            Self::Bytes => kernel?.padded_code().len() as u64,
            Self::Sends => kernel?.statistics().sends as u64,
            Self::Loops => kernel?.statistics().loops as u64,
            Self::Registers => Pressure::of(kernel?).highest_register? as u64,
            Self::Spills => {
                let pressure = Pressure::of(kernel?);
                (pressure.spills + pressure.fills) as u64
            }
            Self::Draws => program.draws.count(),
        })
    }
}
