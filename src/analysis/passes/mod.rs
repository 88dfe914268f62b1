//! Passes: runs of work with one purpose and one set of targets.

mod frames;

use rustc_hash::FxHashSet;

pub(crate) use frames::{Frame, FrameSource};

use super::resources::{Resources, Step, Survey};
use super::{Selection, Span};
use crate::fault::Fault;
use crate::hw::DrawKind;
use crate::machine::Decoder;
use crate::model::bindings::{Access, Usage};
use crate::model::purpose::Purpose;

pub(crate) struct Passes {
    pub resources: Resources,
    /// In the order in which they start.
    pub list: Vec<Pass>,
    pub frames: Vec<Frame>,
    pub frame_source: FrameSource,
}

pub(crate) struct Pass {
    /// `None` for the application's work.
    pub purpose: Option<Purpose>,
    pub is_compute: bool,
    /// Indices into the survey's steps, in order and at least one.
    pub steps: Vec<u32>,
    /// What it draws to or tests against, each with the index of a resource.
    pub targets: Vec<(Usage, usize)>,
    /// Indices of resources, in order of first use.
    pub writes: Vec<usize>,
    pub reads: Vec<usize>,
    /// What else its shaders may do.
    pub untold: Access,
}

impl Passes {
    /// A frame is told from those around it, so this walks the whole capture.
    pub fn of(decoder: &Decoder, mut on_fault: &mut dyn FnMut(&Fault)) -> Self {
        Self::among(Resources::of(Survey::of(
            decoder,
            &Selection::default(),
            &mut on_fault,
        )))
    }

    fn among(resources: Resources) -> Self {
        let mut list = group(&resources);
        list.iter_mut().for_each(|pass| pass.gather(&resources));
        let (frames, frame_source) = frames::split(&list, &resources);
        Self {
            resources,
            list,
            frames,
            frame_source,
        }
    }

    pub fn steps<'a>(&'a self, pass: &'a Pass) -> impl Iterator<Item = &'a Step> + Clone {
        self.resources.steps(&pass.steps)
    }

    /// What a pass reads besides what it writes, and besides the constants of single draws.
    pub fn inputs<'a>(&'a self, pass: &'a Pass) -> impl Iterator<Item = usize> + 'a {
        let written = FxHashSet::from_iter(&pass.writes);
        let is_input =
            move |read: &usize| !self.resources.list[*read].is_passing && !written.contains(read);
        pass.reads.iter().copied().filter(is_input)
    }

    /// Whether `selection` takes in any of a pass's work.
    pub fn is_selected(&self, pass: &Pass, selection: &Selection) -> bool {
        self.steps(pass).any(|step| {
            selection
                .draws
                .is_none_or(|span| span.contains(step.draws_before))
                && selection
                    .submissions
                    .is_none_or(|span| span.contains(step.submission))
                && selection.engine.is_none_or(|engine| engine == step.engine)
        })
    }

    /// From the first to the last draw of the frames in `span`, or why there are none.
    pub fn draws_of(&self, span: Span) -> Result<Span, String> {
        let frames = self
            .frames
            .iter()
            .filter(|frame| span.contains(frame.number));
        let passes = frames
            .clone()
            .flat_map(|frame| &self.list[frame.passes.clone()]);
        let draws = passes.flat_map(|pass| self.steps(pass).filter_map(Step::draw));
        let number = span.first;
        match (
            draws.clone().min().zip(draws.max()),
            self.frames.first().zip(self.frames.last()),
        ) {
            (Some((first, last)), _) => Ok(Span { first, last }),
            _ if frames.count() > 0 => Err(format!("frame {number} has no draws")),
            (_, Some((first, last))) => Err(format!(
                "there is no frame {number}; they run from {} to {}",
                first.number, last.number
            )),
            _ => Err("there is no frame at all".into()),
        }
    }

    /// The frame with the most passes of the application's, and of those the first.
    pub fn fullest_frame(&self) -> Option<&Frame> {
        self.frames.iter().rev().max_by_key(|frame| {
            self.list[frame.passes.clone()]
                .iter()
                .filter(|pass| pass.purpose.is_none())
                .count()
        })
    }
}

/// Work that a driver slips in between the draws of a pass.
fn is_aside(purpose: Option<Purpose>) -> bool {
    matches!(purpose, Some(Purpose::Workaround | Purpose::Generation))
}

fn group(resources: &Resources) -> Vec<Pass> {
    let mut passes: Vec<Pass> = Vec::new();
    // The latest pass that is no aside. The asides after it are open too.
    let mut main = 0;
    let mut targets = Vec::new();
    for (index, step) in (0..).zip(&resources.survey.steps) {
        let touches = resources.survey.touches(step).iter();
        let drawn = touches.filter(|touch| {
            touch.usage.is_target() || step.purpose.is_some() && touch.access.writes
        });
        targets.clear();
        targets.extend(drawn.map(|touch| (touch.usage, resources.owner(touch))));
        let open = passes
            .iter_mut()
            .skip(main)
            .rev()
            .take(3)
            .find(|pass| pass.purpose == step.purpose);
        match open.filter(|pass| pass.goes_on_with(step, &targets, resources)) {
            Some(pass) => pass.add(index, &targets),
            None => {
                let mut pass = Pass::new(step);
                pass.add(index, &targets);
                main = if is_aside(step.purpose) {
                    main
                } else {
                    passes.len()
                };
                passes.push(pass);
            }
        }
    }
    passes
}

impl Pass {
    fn new(step: &Step) -> Self {
        Self {
            purpose: step.purpose,
            is_compute: step.kind == Some(DrawKind::Dispatch),
            steps: Vec::new(),
            targets: Vec::new(),
            writes: Vec::new(),
            reads: Vec::new(),
            untold: Access::default(),
        }
    }

    fn add(&mut self, step: u32, targets: &[(Usage, usize)]) {
        self.steps.push(step);
        for target in targets
            .iter()
            .filter(|(usage, _)| usage.is_target() || self.steps.len() == 1)
        {
            if !self.targets.iter().any(|(usage, _)| *usage == target.0) {
                self.targets.push(*target);
            }
        }
    }

    fn goes_on_with(&self, step: &Step, targets: &[(Usage, usize)], resources: &Resources) -> bool {
        let first = &resources.survey.steps[self.steps[0] as usize];
        let is_next_frame = first.frame_id.is_some() && step.frame_id != first.frame_id;
        if is_next_frame || step.engine != first.engine {
            return false;
        }
        match (self.purpose, step.kind == Some(DrawKind::Dispatch)) {
            (Some(Purpose::Workaround | Purpose::Generation | Purpose::StructureBuild), _) => true,
            (_, is_compute) if is_compute != self.is_compute => false,
            (None, true) => step.kernel == first.kernel,
            _ => self.shares(targets),
        }
    }

    /// A draw need not use all of its pass's targets, so it is enough that one is the same and none differs.
    fn shares(&self, targets: &[(Usage, usize)]) -> bool {
        let differs = |(usage, resource): &(Usage, usize)| {
            self.targets
                .iter()
                .any(|own| own.0 == *usage && own.1 != *resource)
        };
        let has_same = targets.iter().any(|target| self.targets.contains(target));
        targets.is_empty() || self.targets.is_empty() || has_same && !targets.iter().any(differs)
    }

    fn gather(&mut self, resources: &Resources) {
        let mut seen = FxHashSet::default();
        for step in resources.steps(&self.steps) {
            self.untold |= step.untold;
            for touch in resources.survey.touches(step) {
                let resource = resources.owner(touch);
                if touch.access.writes && seen.insert((resource, true)) {
                    self.writes.push(resource);
                }
                if touch.access.reads && seen.insert((resource, false)) {
                    self.reads.push(resource);
                }
            }
        }
    }
}
