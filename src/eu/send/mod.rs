//! Messages: how a thread reaches memory, surfaces and the rest of its group.

mod atomic;
mod image;
mod instruction;
mod row;
mod sampler;
mod space;
mod target;
mod texel;
mod untyped;
mod urb;

pub(super) use instruction::Send;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::inputs::{Environment, SurfaceName};
use super::outcome::{Cause, Counters, Incident, MessageKind, Outcome};
use super::overlay::Overlay;
use super::thread::{Control, Thread};
use super::tracked::Tracked;
use crate::hw::surface::Surface;
use crate::isa::Isa;
use crate::isa::message::{Action, Binding, MemoryRequest, Request, Shape};
use instruction::Call;
use texel::{Bound, View};

/// What the shared functions need to know of the work.
#[derive(Clone, Copy)]
pub(super) struct Wiring<'a> {
    pub isa: Isa,
    /// Where each instruction lies in the kernel.
    pub offsets: &'a [usize],
    pub instructions: usize,
    pub environment: &'a dyn Environment,
    pub address_bits: u32,
    pub general_state_base: Option<u64>,
    pub shared_bytes: u32,
    pub disabled_channels: [u8; 8],
    pub depth_output: Option<Surface>,
    pub stencil_output: Option<Surface>,
}

/// The shared functions, with all that they keep from one message to the next.
pub(super) struct Ports<'a> {
    wiring: Wiring<'a>,
    pub(super) memory: Overlay<'a>,
    shared: Tracked,
    surfaces: FxHashMap<(SurfaceName, View), Option<Rc<Bound>>>,
    depth: Option<Rc<Bound>>,
    stencil: Option<Rc<Bound>>,
    /// A copy of the current message's payloads, since its response may overwrite them.
    payload: Tracked,
    pub(super) place: Place,
    /// All but the pages.
    pub(super) outcome: Outcome,
    /// Work that takes far longer than an instruction, counted in instructions.
    extra_cost: u64,
}

/// The instruction that is running.
#[derive(Clone, Copy, Default)]
pub(super) struct Place {
    pub(super) group: u64,
    pub(super) thread: usize,
    pub(super) instruction: usize,
}

impl<'a> Ports<'a> {
    pub(super) fn new(wiring: Wiring<'a>, memory: Overlay<'a>) -> Self {
        Self {
            wiring,
            memory,
            shared: Tracked::default(),
            surfaces: FxHashMap::default(),
            depth: wiring.depth_output.map(Bound::new),
            stencil: wiring.stencil_output.map(Bound::new),
            payload: Tracked::default(),
            place: Place::default(),
            outcome: Outcome {
                counters: Counters::new(wiring.instructions),
                ..Outcome::default()
            },
            extra_cost: 0,
        }
    }

    pub(super) fn start_group(&mut self, group: u64) {
        self.place = Place {
            group,
            ..Place::default()
        };
        self.shared.clear();
        self.memory.start_group(group);
    }

    pub(super) fn take_extra_cost(&mut self) -> u64 {
        std::mem::take(&mut self.extra_cost)
    }

    pub(super) fn incident(&self, cause: Cause) -> Incident {
        let offsets = self.wiring.offsets;
        Incident {
            offset: offsets.get(self.place.instruction).copied().unwrap_or(0),
            group: self.place.group,
            thread: self.place.thread,
            cause,
        }
    }

    #[cold]
    pub(super) fn note_unknown(&mut self, cause: Cause) {
        self.incident(cause)
            .add_to(&mut self.outcome.unknown_inputs);
    }

    /// Sends a message from the lanes in `mask`.
    pub(super) fn send(
        &mut self,
        send: &Send,
        thread: &mut Thread,
        control: &Control,
        mask: u32,
    ) -> Result<(), Cause> {
        let enabled = thread.predicate(control).within(mask);
        if enabled.possible() == 0 && !send.ends_thread() {
            return Ok(());
        }
        let mut payload = std::mem::take(&mut self.payload);
        let (request, mut call) =
            send.prepare(self.wiring.isa, thread, control, enabled, &mut payload)?;
        let kind = self.serve(request, &mut call)?;
        self.payload = payload;
        thread.has_ended = send.ends_thread();
        self.outcome.counters.count_message(match kind {
            MessageKind::Other if thread.has_ended => MessageKind::EndOfThread,
            kind => kind,
        });
        Ok(())
    }

    fn serve(&mut self, request: Request, call: &mut Call<'_>) -> Result<MessageKind, Cause> {
        let (kind, is_read_only, result) = match request {
            Request::Memory(request) => {
                let result = match request.shape {
                    Shape::Lanes { .. } | Shape::Block { .. } => {
                        self.access_untyped(&request, call)
                    }
                    Shape::Texels { channels } => self.access_image(&request, channels, call),
                    Shape::Other => Err(Cause::Unsupported("this kind of data port message")),
                };
                (
                    kind_of(&request, call),
                    request.action == Action::Load,
                    result,
                )
            }
            Request::Sampler(request) => (MessageKind::Sampler, true, self.sample(&request, call)),
            Request::TargetWrite(write) => (
                MessageKind::RenderTarget,
                false,
                self.write_target(&write, call),
            ),
            Request::TargetRead(_) => (
                MessageKind::RenderTarget,
                true,
                Err(Cause::Unsupported("a render target read")),
            ),
            Request::Interpolate => (
                MessageKind::Other,
                true,
                Err(Cause::Unsupported("the pixel interpolator")),
            ),
            Request::UrbWrite { offset } => {
                (MessageKind::Other, false, self.write_urb(offset, call))
            }
            Request::TraceRays => return Err(Cause::Unsupported("ray tracing")),
            Request::Barrier => (MessageKind::Barrier, false, self.reach_barrier(call)),
            Request::Fence | Request::Urb | Request::Other => {
                call.respond_unknown();
                return Ok(if request == Request::Fence {
                    MessageKind::Fence
                } else {
                    MessageKind::Other
                });
            }
        };
        match result {
            // A read that cannot be served spoils only its result.
            Err(cause) if is_read_only => {
                self.note_unknown(cause);
                call.respond_unknown();
            }
            result => result?,
        }
        Ok(kind)
    }

    fn reach_barrier(&mut self, call: &mut Call<'_>) -> Result<(), Cause> {
        const NAME_AND_ROLE: u64 = 0xc0ff;
        let is_named = call
            .payload
            .word(8, 4)
            .masked(NAME_AND_ROLE)
            .value()
            .is_some_and(|bits| bits != 0);
        if is_named && self.wiring.isa.is_xe_hpc_or_later() {
            return Err(Cause::Unsupported("a named barrier"));
        }
        if call.enabled.yes == 0 {
            return Err(Cause::UnknownBranch);
        }
        call.thread.barriers += 1;
        call.respond_unknown();
        Ok(())
    }
}

fn kind_of(request: &MemoryRequest, call: &Call<'_>) -> MessageKind {
    let is_image = matches!(request.shape, Shape::Texels { .. });
    match (request.action, is_image) {
        _ if request.binding == Binding::Shared => MessageKind::Shared,
        _ if call.is_to_scratch(request) => MessageKind::Scratch,
        (Action::Load, false) => MessageKind::Load,
        (Action::Store, false) => MessageKind::Store,
        (Action::Atomic(_), false) => MessageKind::Atomic,
        (Action::Load, true) => MessageKind::ImageLoad,
        (Action::Store, true) => MessageKind::ImageStore,
        (Action::Atomic(_), true) => MessageKind::ImageAtomic,
    }
}
