//! Runs a dispatch.

use std::sync::Arc;

use super::environment::Surroundings;
use crate::capture::Space;
use crate::eu::{self, Groups, Launch, Outcome, Tracked};
use crate::hw::dispatch::{Dispatch, PayloadPart, WalkerFields};
use crate::hw::{Base, LaunchFields, LocalSize, Request, Stage};
use crate::machine::kernel::Kernel;
use crate::machine::value::{NotRun, Unknown};
use crate::machine::work::{Counts, StageWork, Work};

/// No walker or `MEDIA_CURBE_LOAD` can name more.
const MAX_CONSTANT_BYTES: u64 = 1 << 17;

pub(super) fn run(work: &mut Work<'_, '_>) -> Result<Outcome, NotRun> {
    let ready = ReadyDispatch::new(work, None)?;
    let kernel = ready.runnable(ready.kernel.code())?;
    Ok(eu::run(ready.work(&kernel)))
}

/// A dispatch with all that its threads need in order to start.
pub(crate) struct ReadyDispatch<'d> {
    pub dispatch: Dispatch,
    /// How many groups run along each axis.
    pub groups: [u32; 3],
    pub local: LocalSize,
    pub kernel: Arc<Kernel>,
    pub surroundings: Surroundings<'d>,
    /// The kernel's offset from the instruction base.
    origin: u32,
    /// The threads of any one group, without its id.
    threads: Vec<Launch>,
    address_bits: u32,
    general_state_base: u64,
}

impl<'d> ReadyDispatch<'d> {
    /// `groups` takes the place of the command's own counts.
    pub fn new(work: &mut Work<'_, 'd>, groups: Option<[u32; 3]>) -> Result<Self, NotRun> {
        let lacks_descriptor = || NotRun::Needs("an interface descriptor that the capture lacks");
        let descriptor = work.descriptor().ok_or_else(lacks_descriptor)?;
        let stage = work.stage(Stage::Compute).ok_or_else(lacks_descriptor)?;
        let lacks_code = NotRun::Needs("a kernel that the capture lacks");
        let kernel = stage.kernel.clone().ok_or(lacks_code)?;
        let walkers = work.fields(WalkerFields::bind);
        let fields = work.command.layout.and_then(|layout| walkers.of(layout));
        let dispatch = fields
            .ok_or(NotRun::UnknownInput(Unknown::NoField))?
            .read(&work.command.bytes, &descriptor.bytes)
            .map_err(NotRun::Needs)?;
        let local = work
            .meaning
            .work
            .as_ref()
            .map(|fields| fields.local.read(&work.command.bytes));
        Ok(Self {
            local: local.unwrap_or_default(),
            groups: match groups {
                Some(groups) => groups,
                None => group_counts(work, &dispatch)?,
            },
            threads: threads(work, &stage, &dispatch, kernel.isa.register_bytes()),
            surroundings: Surroundings::of(work, Some(&stage)),
            origin: stage.state.kernel.unwrap_or(0) as u32,
            address_bits: work.memory.masked(u64::MAX).count_ones(),
            general_state_base: work.state.pipeline.base(Base::General),
            dispatch,
            kernel,
        })
    }

    /// Decodes `code` as if it lay where the dispatch's kernel does.
    pub fn runnable(&self, code: &[u8]) -> Result<eu::Kernel, NotRun> {
        let kernel = eu::Kernel::new(self.kernel.isa, code, self.origin);
        kernel.ok_or(NotRun::Needs(
            "the instruction set of a GPU from before Gen8",
        ))
    }

    pub fn work<'a>(&'a self, kernel: &'a eu::Kernel) -> eu::Work<'a> {
        eu::Work {
            address_bits: self.address_bits,
            general_state_base: Some(self.general_state_base),
            shared_bytes: self.dispatch.shared_bytes,
            float_control: self.dispatch.float_control,
            ..eu::Work::new(kernel, self, &self.surroundings)
        }
    }
}

impl Groups for ReadyDispatch<'_> {
    fn count(&self) -> u64 {
        let [x, y, z] = self.groups.map(u64::from);
        (x * y).saturating_mul(z)
    }

    fn launch(&self, group: u64, threads: &mut Vec<Launch>) {
        let [width, height, _] = self.groups.map(u64::from);
        let place = [
            group % width,
            group / width % height,
            group / width / height,
        ];
        threads.extend_from_slice(&self.threads);
        for thread in threads {
            for (axis, offset) in Dispatch::GROUP_ID_OFFSETS.into_iter().enumerate() {
                let id = self.dispatch.first_group[axis].wrapping_add(place[axis] as u32);
                thread.payload.set_dword(offset, id);
            }
        }
    }
}

fn group_counts(work: &mut Work<'_, '_>, dispatch: &Dispatch) -> Result<[u32; 3], NotRun> {
    if let Some(Request::FromBuffer(buffer)) = work.request() {
        match work
            .set_count(&buffer)
            .value()
            .map_err(NotRun::UnknownInput)?
        {
            0 => return Ok([0; 3]),
            1 => {}
            _ => return Err(NotRun::Needs("several sets of arguments for one dispatch")),
        }
    }
    let Some(Counts::Groups(ends)) = work.counts() else {
        return Err(NotRun::UnknownInput(Unknown::NoField));
    };
    let count = |axis: usize| {
        let end = ends[axis].value().map_err(NotRun::UnknownInput)?;
        Ok(end.saturating_sub(dispatch.first_group[axis]))
    };
    Ok([count(0)?, count(1)?, count(2)?])
}

fn threads(
    work: &mut Work<'_, '_>,
    stage: &StageWork,
    dispatch: &Dispatch,
    register_bytes: usize,
) -> Vec<Launch> {
    let constants = match dispatch.has_constants() {
        true => constants(work, stage),
        false => Tracked::default(),
    };
    let scratch = work.fields(LaunchFields::bind).scratch(&work.state);
    let launch = |thread: u32| {
        let mut payload = Tracked::default();
        for part in dispatch.payload(thread, register_bytes, scratch.as_ref()) {
            match part {
                PayloadPart::Bits { at, value, known } => payload.set_bits(at, value, known),
                PayloadPart::Bytes { at, bytes } => payload.set_bytes(at, &bytes),
                PayloadPart::Constants { at, from } => {
                    payload.grow_to(at);
                    payload.extend_from(&constants, from);
                }
            }
        }
        Launch {
            payload,
            dispatch_mask: dispatch.lanes(thread),
            pixels: None,
        }
    };
    (0..dispatch.threads).map(launch).collect()
}

fn constants(work: &mut Work<'_, '_>, stage: &StageWork) -> Tracked {
    let mut constants = Tracked::default();
    if let Some(range) = work.constants(stage).first() {
        let length = (range.end - range.start).min(MAX_CONSTANT_BYTES) as usize;
        let contents = work.memory.contents(Space::Ppgtt, range.start, length);
        constants.set_bytes(0, &contents.bytes);
        for (bytes, _) in contents.gaps() {
            constants.set_unknown(bytes);
        }
    }
    constants
}

#[cfg(test)]
#[path = "dispatch_tests.rs"]
mod tests;
