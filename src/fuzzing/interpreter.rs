//! Any kernel, on memory and surfaces that are all alike.

use crate::device::{Device, Generation};
use crate::eu::{
    self, Environment, Groups, Kernel, Launch, PAGE_BYTES, Page, Pixels, SurfaceName, Work,
};
use crate::hw::surface::{Format, Surface, Tiling};
use crate::isa::Isa;
use crate::reach::{Inputs, Reach};

const BUDGET: u64 = 2_000;
/// Memory is mapped up to here.
const MAPPED_BYTES: u64 = 1 << 20;
const KNOWN_REGISTER_BYTES: usize = 4 << 10;

/// Its registers and memory hold small numbers, so that most addresses lead somewhere.
struct World(Generation);

pub(super) fn trace_and_run(device: Device, code: &[u8]) {
    let Some(isa) = Isa::for_device(device) else {
        return;
    };
    let world = World(device.generation());
    if let Some(reach) = Reach::of(isa, code) {
        reach.uses(&world);
    }
    if let Some(kernel) = Kernel::new(isa, code, 0) {
        let outcome = eu::run(Work {
            budget: BUDGET,
            cores: 1,
            shared_bytes: 1024,
            general_state_base: Some(0),
            ..Work::new(&kernel, &world, &world)
        });
        assert!(outcome.counters.instructions() <= BUDGET);
    }
}

fn small_numbers<const N: usize>() -> [u8; N] {
    std::array::from_fn(|byte| {
        if byte % 8 == 0 {
            (byte / 8 % 16 * 4) as u8
        } else {
            0
        }
    })
}

impl World {
    /// Each name has another format.
    fn image(&self, name: SurfaceName) -> Surface {
        const FIRST_FORMAT: u32 = 0xc0;
        let number = match name {
            SurfaceName::Entry(entry) => entry.into(),
            SurfaceName::Bindless(offset) | SurfaceName::InHeap(offset) => offset / 64 % 256,
        };
        Surface::plain(
            self.0,
            0,
            Format::from_number(FIRST_FORMAT + number),
            [8, 8],
            256,
            Tiling::Linear,
        )
    }
}

impl Groups for World {
    fn count(&self) -> u64 {
        2
    }

    fn launch(&self, _: u64, threads: &mut Vec<Launch>) {
        let mut launch = Launch {
            dispatch_mask: u32::MAX,
            pixels: Some(Pixels {
                covered: u32::MAX,
                ..Pixels::default()
            }),
            ..Launch::default()
        };
        launch.payload.set_bytes(0, &[0; KNOWN_REGISTER_BYTES]);
        launch.payload.set_bytes(0, &small_numbers::<512>());
        threads.extend([launch.clone(), launch]);
    }
}

impl Environment for World {
    fn page(&self, address: u64) -> Option<Box<Page>> {
        let mut page = (address < MAPPED_BYTES).then(Page::unknown)?;
        page.set(0, &[0; PAGE_BYTES / 2]);
        page.set(0, &small_numbers::<512>());
        Some(page)
    }

    fn surface(&self, name: SurfaceName) -> Option<Surface> {
        Some(self.image(name))
    }
}

impl Inputs for World {
    fn payload(&self, offset: usize) -> Option<u32> {
        Some(offset as u32)
    }

    fn dword(&self, address: u64) -> Option<u32> {
        (address < MAPPED_BYTES).then_some(address as u32)
    }

    fn surface(&self, name: SurfaceName) -> Option<Surface> {
        Some(self.image(name))
    }

    fn surface_at(&self, address: u64) -> Option<Surface> {
        Some(self.image(SurfaceName::InHeap(address as u32)))
    }

    fn general_state_base(&self) -> Option<u64> {
        Some(0)
    }
}
