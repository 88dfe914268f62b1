mod alu;
mod arbitrary;
mod assemble;
mod flow;
mod messages;
mod schedule;
mod short_cut;

use std::collections::BTreeMap;

use super::*;
use crate::hw::surface::Surface;
use crate::isa::Isa;
use assemble::{INSTRUCTION_BYTES, assemble};

/// Where the tests' one page of memory lies.
const BUFFER: u64 = 0x10_0000;
const END: &str = "send.gateway(1) null g0 null 0x02000000 0 nomask eot";

fn isa(platform: &str) -> Isa {
    Isa::for_device(platform.parse().unwrap()).unwrap()
}

/// A kernel with all that it needs to run.
///
/// Each thread has its group's number in `g0.1`, its own in `g0.2`, and the numbers of its lanes as dwords from `g1` on.
struct Setup {
    kernel: Kernel,
    launch: Launch,
    groups: u64,
    threads: u32,
    pages: BTreeMap<u64, Box<Page>>,
    surfaces: Vec<Surface>,
}

impl Setup {
    /// The kernel gets an end of thread behind `text`.
    fn new(platform: &str, text: &str) -> Self {
        let instructions = assemble(isa(platform), &format!("{text}\n{END}"));
        let offsets = (0..).step_by(INSTRUCTION_BYTES);
        let items = offsets.zip(instructions.into_iter().map(Some));
        Self::of(Kernel::from_instructions(isa(platform), items, 0))
    }

    fn of(kernel: Kernel) -> Self {
        let mut page = Page::unknown();
        page.set(0, &[0; PAGE_BYTES]);
        let launch = Launch {
            dispatch_mask: u32::MAX,
            ..Launch::default()
        };
        let setup = Self {
            kernel,
            launch,
            groups: 1,
            threads: 1,
            pages: BTreeMap::from([(BUFFER, page)]),
            surfaces: Vec::new(),
        };
        setup.with(1, &Vec::from_iter(0..16))
    }

    /// Puts `dwords` into the registers from `register` on.
    fn with(mut self, register: usize, dwords: &[u32]) -> Self {
        let offset = register * self.kernel.isa.register_bytes();
        self.launch.payload.set_bytes(offset, &to_bytes(dwords));
        self
    }

    fn with_memory(mut self, dwords: &[u32]) -> Self {
        self.pages
            .get_mut(&BUFFER)
            .unwrap()
            .set(0, &to_bytes(dwords));
        self
    }

    fn work(&self) -> Work<'_> {
        Work {
            shared_bytes: 1024,
            budget: 100_000,
            cores: 1,
            ..Work::new(&self.kernel, self, self)
        }
    }

    fn run(&self) -> Ran {
        Ran::of(self.work())
    }
}

fn to_bytes(dwords: &[u32]) -> Vec<u8> {
    dwords
        .iter()
        .flat_map(|dword| dword.to_le_bytes())
        .collect()
}

impl Groups for Setup {
    fn count(&self) -> u64 {
        self.groups
    }

    fn launch(&self, group: u64, threads: &mut Vec<Launch>) {
        for thread in 0..self.threads {
            let mut launch = self.launch.clone();
            launch
                .payload
                .set_bytes(4, &to_bytes(&[group as u32, thread]));
            threads.push(launch);
        }
    }
}

impl Environment for Setup {
    fn page(&self, address: u64) -> Option<Box<Page>> {
        self.pages.get(&address).cloned()
    }

    fn surface(&self, name: SurfaceName) -> Option<Surface> {
        match name {
            SurfaceName::Entry(entry) => self.surfaces.get(usize::from(entry)).copied(),
            _ => None,
        }
    }
}

/// An outcome, with the steps of the first thread.
struct Ran {
    outcome: Outcome,
    steps: Vec<Step>,
}

impl Ran {
    fn of(work: Work<'_>) -> Self {
        let mut steps = Vec::new();
        let on_step = &mut |step| {
            steps.push(step);
            true
        };
        let outcome = run_observed(
            work,
            &mut Observer {
                group: 0,
                thread: 0,
                on_step,
            },
        );
        Self { outcome, steps }
    }

    /// What the last instruction that wrote `register` left there.
    fn values(&self, register: &str) -> &[LaneValue] {
        let mut writes = self.steps.iter().flat_map(|step| &step.written);
        &writes
            .rfind(|written| written.register == register)
            .expect(register)
            .values
    }

    #[track_caller]
    fn known(&self, register: &str) -> Vec<u64> {
        let bits = |value: &LaneValue| match value {
            LaneValue::Bits(bits) => *bits,
            other => panic!("{register} has a lane that is {other:?}"),
        };
        self.values(register).iter().map(bits).collect()
    }

    /// The first dwords of the buffer, each `None` unless it was written with a known value.
    fn written(&self, count: usize) -> Vec<Option<u32>> {
        let page = self
            .outcome
            .pages
            .iter()
            .find(|page| page.address == BUFFER);
        let dword = |at: usize| {
            let WrittenPage { written, page, .. } = page?;
            let is_known =
                (at..at + 4).all(|byte| written.contains(byte) && !page.unknown.contains(byte));
            is_known.then(|| crate::spec::dword(&page.bytes, at / 4))
        };
        (0..count).map(|index| dword(4 * index)).collect()
    }

    fn stop(&self) -> Option<Cause> {
        Some(self.outcome.stops.first()?.cause)
    }
}
