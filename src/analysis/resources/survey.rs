//! One walk over a capture, which notes what each piece of work reads and writes.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::frame_id::FrameId;
use crate::analysis::Selection;
use crate::device::Engine;
use crate::fault::Fault;
use crate::hw::surface::Surface;
use crate::hw::{DrawKind, Stage};
use crate::machine::{Command, Decoder, Event, Walker};
use crate::model::bindings::{Access, Binding, Bindings, Object, Usage};
use crate::model::purpose::Purpose;

#[derive(Default)]
pub(crate) struct Survey {
    pub steps: Vec<Step>,
    pub views: Vec<View>,
    touches: Vec<Touch>,
}

/// One piece of work.
pub(crate) struct Step {
    /// `None` for a clear or resolve of the depth buffer, which has no number.
    pub kind: Option<DrawKind>,
    /// Its own number if it has one, and otherwise that of the next draw.
    pub draws_before: u64,
    pub submission: u64,
    pub engine: Engine,
    pub purpose: Option<Purpose>,
    /// The address of a dispatch's kernel.
    pub kernel: Option<u64>,
    /// The driver's count of frames, once the capture has shown where that is.
    pub frame_id: Option<u64>,
    pub is_skipped: bool,
    /// What it may do besides its touches.
    pub untold: Access,
    touches: Range<usize>,
}

/// One way in which a step uses a view.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    /// An index into [`Survey::views`].
    pub view: u32,
    pub usage: Usage,
    pub stage: Option<Stage>,
    pub access: Access,
    pub is_array: bool,
}

/// A surface or a range of bytes, exactly as some work binds it.
pub(crate) struct View {
    pub object: Object,
    pub standing: Standing,
    pub is_written: bool,
    /// From the first step that uses it to the last.
    pub steps: Range<usize>,
}

/// How well a view describes what the application made, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Standing {
    Application,
    Driver,
    /// A copy may give an image another format and size, and give a buffer the shape of an image.
    Copied,
    /// The few bytes that a driver lays down for one draw.
    Passing,
}

/// A shader that loads no more than this through a pointer is taken to load its constants.
const MOST_CONSTANT_BYTES: u64 = 1024;

impl Standing {
    fn of(binding: &Binding, purpose: Option<Purpose>, bindings: &Bindings) -> Self {
        let is_small = matches!(
            binding.object,
            Object::Buffer {
                bytes: Some(..=MOST_CONSTANT_BYTES),
                ..
            }
        );
        let streams_out = || {
            bindings
                .list
                .iter()
                .any(|other| other.usage == Usage::StreamOutput)
        };
        match (binding.usage, purpose) {
            (Usage::Constants, _) => Self::Passing,
            (Usage::Vertices(_), Some(_)) if !streams_out() => Self::Passing,
            (Usage::Pointer, _) if is_small && !binding.access.writes => Self::Passing,
            (_, None) => Self::Application,
            (_, Some(Purpose::Copy | Purpose::Upload | Purpose::Readback)) => Self::Copied,
            (_, Some(_)) => Self::Driver,
        }
    }
}

impl Step {
    pub fn draw(&self) -> Option<u64> {
        self.kind.map(|_| self.draws_before)
    }
}

/// What a survey's caller hears of on the way.
pub(crate) trait Listener<'d> {
    fn fault(&mut self, fault: &Fault);

    /// Each selected command, as the latest one of `walker`.
    fn command(&mut self, _command: &Command<'d>, _walker: &mut Walker<'d>) {}
}

impl<F: FnMut(&Fault)> Listener<'_> for F {
    fn fault(&mut self, fault: &Fault) {
        self(fault);
    }
}

#[derive(Default)]
struct Surveyor {
    survey: Survey,
    /// The indices of views. Buffers have their own map, as there are far more of them and their keys are small.
    images: FxHashMap<Surface, u32>,
    buffers: FxHashMap<(u64, Option<u64>), u32>,
    bindings: Bindings,
    frame_id: FrameId,
}

impl Survey {
    pub fn of<'d>(
        decoder: &'d Decoder,
        selection: &Selection,
        listener: &mut impl Listener<'d>,
    ) -> Self {
        let (mut walker, mut surveyor) = (decoder.events(), Surveyor::default());
        while let Some(event) = walker.next().filter(|event| !selection.is_past(event)) {
            match &event {
                Event::Fault(fault) => listener.fault(fault),
                Event::Submission(_) => surveyor.frame_id.read(walker.memory()),
                Event::Command(command) if selection.admits_command(command) => {
                    surveyor.frame_id.look_for(command, walker.memory());
                    surveyor.add(command, &mut walker);
                    listener.command(command, &mut walker);
                }
                _ => {}
            }
        }
        surveyor.survey
    }

    pub fn touches(&self, step: &Step) -> &[Touch] {
        &self.touches[step.touches.clone()]
    }
}

impl Surveyor {
    #[inline]
    fn add<'d>(&mut self, command: &Command<'d>, walker: &mut Walker<'d>) {
        let Some(mut work) = walker.work(command) else {
            return;
        };
        let is_dispatch = work.kind() == Some(DrawKind::Dispatch);
        let kernel = is_dispatch
            .then(|| Some(work.stage(Stage::Compute)?.address))
            .flatten();
        self.bindings.fill(&mut work);
        let purpose = Purpose::of(&mut work);
        let first_touch = self.survey.touches.len();
        // Skipped work keeps its place in its pass, but touches nothing.
        let is_run = !command.is_skipped();
        for index in (0..self.bindings.list.len()).filter(|_| is_run) {
            self.touch(index, purpose);
        }
        self.survey.steps.push(Step {
            kind: command.draw_kind,
            draws_before: command.draws_before,
            submission: command.submission,
            engine: command.engine,
            purpose,
            kernel,
            frame_id: self.frame_id.current(),
            is_skipped: !is_run,
            untold: if is_run {
                self.bindings.untold
            } else {
                Access::default()
            },
            touches: first_touch..self.survey.touches.len(),
        });
    }

    fn touch(&mut self, index: usize, purpose: Option<Purpose>) {
        let Survey {
            steps,
            views,
            touches,
        } = &mut self.survey;
        let binding = &self.bindings.list[index];
        let standing = Standing::of(binding, purpose, &self.bindings);
        let next = views.len() as u32;
        let number = *match binding.object {
            Object::Image(surface) => self.images.entry(surface).or_insert(next),
            Object::Buffer { address, bytes } => {
                self.buffers.entry((address, bytes)).or_insert(next)
            }
        };
        if number == next {
            views.push(View {
                object: binding.object,
                standing,
                is_written: false,
                steps: steps.len()..steps.len(),
            });
        }
        let view = &mut views[number as usize];
        (view.standing, view.steps.end) = (view.standing.min(standing), steps.len() + 1);
        view.is_written |= binding.access.writes;
        touches.push(Touch {
            view: number,
            usage: binding.usage,
            stage: binding.stage,
            access: binding.access,
            is_array: binding.is_array,
        });
    }
}
