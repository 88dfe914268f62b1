//! Which programs a change helped or hurt, by the rules of shader-db's report.

mod captures;
mod log;
mod programs;
mod statistics;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

pub(crate) use log::{Lines, Log};
pub(crate) use programs::{MAX_MEASURES, Program, Programs};
pub(crate) use statistics::{Interval, Spread};

use super::suggestion;
use programs::{FILLS, LOOPS, ON_REQUEST, SPILLS, full_name};

const HIGHER_IS_BETTER: [&str; 3] = ["threads", "waves", "maxwaves"];
/// With fewer changed programs there is no confidence interval.
const MIN_SAMPLE: usize = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// Names of figures; if there are none, all that shader-db's report has.
    pub measures: Vec<String>,
    /// Such as `FS SIMD16`, or `FS` for every width.
    pub stage: Option<String>,
    /// Keeps programs whose count of loops changed.
    pub ignores_loops: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub(crate) struct Change {
    pub old: f64,
    pub new: f64,
}

impl Change {
    pub fn is_any(self) -> bool {
        self.old != self.new
    }

    fn difference(self) -> f64 {
        self.new - self.old
    }

    /// A change from nothing counts as 0.
    fn relative(self) -> f64 {
        if self.old == 0.0 {
            0.0
        } else {
            self.difference() / self.old
        }
    }

    /// Lists ascend by this: the relative change in the direction that hurts or helps.
    fn rank(self, direction: f64) -> f64 {
        if self.old == 0.0 {
            self.new
        } else {
            direction * self.relative()
        }
    }
}

impl std::iter::Sum for Change {
    fn sum<I: Iterator<Item = Self>>(changes: I) -> Self {
        changes.fold(Self::default(), |sum, change| Self {
            old: sum.old + change.old,
            new: sum.new + change.new,
        })
    }
}

/// One figure of a program that both sides have.
#[derive(Clone, Debug)]
pub(crate) struct Affected<'a> {
    pub old: &'a Program,
    pub new: &'a Program,
    pub change: Change,
    /// Spills and fills, where one of them changed too.
    pub spilling: Option<Box<(Change, Change)>>,
}

/// The programs that one figure moved in one direction.
#[derive(Clone, Debug)]
pub(crate) struct Side<'a> {
    pub programs: Vec<Affected<'a>>,
    /// Of the changes' sizes, absolute and relative, where there are enough to tell.
    pub spread: Option<(Spread, Spread)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Helped,
    Hurt,
    ValueSpansZero,
    RelativeSpansZero,
    IntervalsDisagree,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Confidence {
    pub value: Interval,
    pub relative: Interval,
    pub verdict: Verdict,
}

/// All that happened to one figure.
#[derive(Clone, Debug)]
pub(crate) struct Outcome<'a> {
    pub measure: &'a str,
    pub shared: Change,
    pub affected: Change,
    pub helped: Side<'a>,
    pub hurt: Side<'a>,
    pub confidence: Option<Confidence>,
    /// Shared programs that have the figure on one side only.
    pub one_sided: usize,
}

impl Outcome<'_> {
    pub fn is_any(&self) -> bool {
        !self.helped.programs.is_empty() || !self.hurt.programs.is_empty()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Report<'a> {
    pub outcomes: Vec<Outcome<'a>>,
    pub lost: Vec<&'a Program>,
    pub gained: Vec<&'a Program>,
    pub shared_programs: usize,
    /// Figures that only one side has at all.
    pub unmatched_measures: Vec<&'a str>,
    /// The compiler's time, if both sides tell it.
    pub seconds: Option<Change>,
}

impl<'a> Report<'a> {
    pub fn is_any_hurt(&self) -> bool {
        let mut outcomes = self.outcomes.iter();
        outcomes.any(|outcome| !outcome.hurt.programs.is_empty())
    }

    /// Fails with a complaint if `options` name a figure or stage that is not there.
    pub fn of(old: &'a Programs, new: &'a Programs, options: &Options) -> Result<Self, String> {
        let chosen = |side: &'a Programs| {
            let programs = side.programs.iter();
            programs.filter(|program| options.admits(program.stage()))
        };
        if let Some(stage) = &options.stage
            && chosen(old).chain(chosen(new)).next().is_none()
        {
            let programs = old.programs.iter().chain(&new.programs);
            let stages: BTreeSet<&str> = programs.map(Program::stage).collect();
            let close = suggestion(stage, stages);
            return Err(format!("no program has the stage {stage:?}{close}"));
        }
        let only_in = |side: &'a Programs, other: &Programs| {
            let is_alone = |program: &&Program| other.titled(program.title()).is_none();
            let mut programs: Vec<_> = chosen(side).filter(is_alone).collect();
            programs.sort_unstable_by_key(|program| program.title());
            programs
        };
        let pairs = Pairs {
            old,
            new,
            programs: chosen(old)
                .filter_map(|program| Some((program, new.titled(program.title())?)))
                .collect(),
        };
        let (measures, unmatched_measures) = pairs.measures(&options.measures)?;
        let outcomes = measures.into_iter();
        Ok(Self {
            outcomes: outcomes
                .map(|measure| pairs.outcome(measure, options.ignores_loops))
                .collect(),
            lost: only_in(old, new),
            gained: only_in(new, old),
            shared_programs: pairs.programs.len(),
            unmatched_measures,
            seconds: (old.seconds.zip(new.seconds)).map(|(old, new)| Change { old, new }),
        })
    }
}

impl Options {
    fn admits(&self, stage: &str) -> bool {
        self.stage.as_deref().map(str::trim).is_none_or(|wanted| {
            let unit = stage.split(' ').next().unwrap_or(stage);
            wanted.eq_ignore_ascii_case(stage) || wanted.eq_ignore_ascii_case(unit)
        })
    }
}

fn is_among(measure: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(measure))
}

/// The programs that both sides have.
struct Pairs<'a> {
    old: &'a Programs,
    new: &'a Programs,
    programs: Vec<(&'a Program, &'a Program)>,
}

impl<'a> Pairs<'a> {
    /// The figures to report, and those that would be if both sides had them.
    fn measures(&self, asked: &[String]) -> Result<(Vec<&'a str>, Vec<&'a str>), String> {
        let names = |side: &'a Programs| side.measures.iter().map(String::as_str);
        let (mut common, mut unmatched): (Vec<_>, Vec<_>) =
            names(self.old).partition(|name| self.new.measure(name).is_some());
        if asked.is_empty() {
            unmatched.extend(names(self.new).filter(|name| self.old.measure(name).is_none()));
            common.retain(|name| !is_among(name, &ON_REQUEST));
            unmatched.retain(|name| !is_among(name, &ON_REQUEST));
            return Ok((common, unmatched));
        }
        let find = |asked: &String| {
            let wanted = [full_name(asked.trim())];
            let found = common.iter().find(|name| is_among(name, &wanted));
            found.copied().ok_or_else(|| {
                let common = common.join(", ");
                format!("{asked:?} is not a figure that both sides have; those are: {common}")
            })
        };
        let found: Result<_, _> = asked.iter().map(find).collect();
        Ok((found?, Vec::new()))
    }

    /// Reads a figure from a pair of programs, as far as each has it.
    fn reader(&self, measure: &str) -> impl Fn(&Program, &Program) -> [Option<f64>; 2] {
        let (in_old, in_new) = (self.old.measure(measure), self.new.measure(measure));
        move |old, new| [old.figure(in_old), new.figure(in_new)]
    }

    fn outcome(&self, measure: &'a str, ignores_loops: bool) -> Outcome<'a> {
        let [figure, loops, spills, fills] =
            [measure, LOOPS, SPILLS, FILLS].map(|name| self.reader(name));
        let both = |[old, new]: [Option<f64>; 2]| {
            Some(Change {
                old: old?,
                new: new?,
            })
        };
        let is_spilling = is_among(measure, &[SPILLS, FILLS]);
        let is_higher_better = is_among(measure, &HIGHER_IS_BETTER);
        // An unrolled loop makes a program longer and faster, so its other figures would mislead.
        let skips_unrolled = !ignores_loops && !is_among(measure, &[LOOPS]);

        let (mut shared, mut one_sided) = (Change::default(), 0);
        let (mut helped, mut hurt, mut changes) = (Vec::new(), Vec::new(), Vec::new());
        for &(old, new) in &self.programs {
            let values = figure(old, new);
            one_sided += usize::from(values[0].is_some() != values[1].is_some());
            let is_unrolled = both(loops(old, new)).is_some_and(Change::is_any);
            let Some(change) = both(values).filter(|_| !(skips_unrolled && is_unrolled)) else {
                continue;
            };
            shared = [shared, change].into_iter().sum();
            if change.is_any() {
                let spilling = both(spills(old, new)).zip(both(fills(old, new)));
                let spilling = spilling
                    .filter(|(spills, fills)| !is_spilling && (spills.is_any() || fills.is_any()))
                    .map(Box::new);
                let is_hurt = (change.difference() > 0.0) != is_higher_better;
                let side = if is_hurt { &mut hurt } else { &mut helped };
                side.push(Affected {
                    old,
                    new,
                    change,
                    spilling,
                });
                changes.push(change);
            }
        }
        // Few programs spill, and by wildly different amounts.
        let has_statistics = !is_spilling;
        let is_mixed = !helped.is_empty() && !hurt.is_empty();
        let side = |mut programs: Vec<Affected<'a>>, direction: f64| {
            programs.sort_by(|a, b| {
                a.change
                    .rank(direction)
                    .total_cmp(&b.change.rank(direction))
            });
            let spread = |size: fn(Change) -> f64| {
                Spread::of(programs.iter().map(|one| size(one.change).abs()).collect())
            };
            let spread = (has_statistics && (is_mixed || programs.len() > 2))
                .then(|| spread(Change::difference).zip(spread(Change::relative)))
                .flatten();
            Side { programs, spread }
        };
        Outcome {
            measure,
            shared,
            affected: changes.iter().copied().sum(),
            helped: side(helped, -1.0),
            hurt: side(hurt, 1.0),
            confidence: (has_statistics && changes.len() >= MIN_SAMPLE)
                .then(|| Confidence::of(&changes, is_higher_better))
                .flatten(),
            one_sided,
        }
    }
}

impl Confidence {
    fn of(changes: &[Change], is_higher_better: bool) -> Option<Self> {
        let interval = |size: fn(Change) -> f64| {
            Interval::of(&changes.iter().copied().map(size).collect::<Vec<_>>())
        };
        let (value, relative) = (interval(Change::difference)?, interval(Change::relative)?);
        let verdict = match value.is_a_fall() {
            _ if value.spans_zero() => Verdict::ValueSpansZero,
            _ if relative.spans_zero() => Verdict::RelativeSpansZero,
            falls if falls != relative.is_a_fall() => Verdict::IntervalsDisagree,
            falls if falls != is_higher_better => Verdict::Helped,
            _ => Verdict::Hurt,
        };
        Some(Self {
            value,
            relative,
            verdict,
        })
    }
}
