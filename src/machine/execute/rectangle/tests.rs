use std::collections::BTreeMap;

use proptest::prelude::*;

use super::fill::{Canvas, packed};
use super::threads::Threads;
use super::vertices::Rectangle;
use crate::device::Generation;
use crate::eu::{Environment, Groups, Outcome, PAGE_BYTES, Page, SurfaceName};
use crate::hw::rectangle::Shading;
use crate::hw::surface::{Format, Surface, Tiling};
use crate::testing::seeded;

/// Memory that is mapped below an address.
struct MappedBelow(u64);

impl Environment for MappedBelow {
    fn page(&self, address: u64) -> Option<Box<Page>> {
        (address < self.0).then(Page::unknown)
    }

    fn surface(&self, _: SurfaceName) -> Option<Surface> {
        None
    }
}

fn written_bytes(outcome: &Outcome) -> BTreeMap<u64, u8> {
    let bytes = outcome.pages.iter().flat_map(|page| {
        let places = page.written.runs().flatten();
        places.map(|at| (page.address + at as u64, page.page.bytes[at]))
    });
    bytes.collect()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn threads_cover_each_sample_of_each_pixel_once(
        corner in [0..9_u32, 0..9],
        size in [0..40_u32, 0..9],
        lanes in prop::sample::select(&[8_u32, 16, 32][..]),
        shaded_samples in prop::option::of(Just(4)),
    ) {
        let shading = Shading {
            kernel_offset: 0,
            lanes,
            first_input_register: 4,
            has_constants: false,
            attributes: 0..0,
            runs_helpers: true,
            shaded_samples,
            float_control: 0,
        };
        let [columns, rows] = [0, 1].map(|axis| corner[axis]..corner[axis] + size[axis]);
        let rectangles = [0, 1].map(|layer| Rectangle {
            area: [columns.clone(), rows.clone()],
            layer,
            depth: None,
            elements: Vec::new(),
        });
        let threads = Threads::new(Generation::GEN12, &shading, &[], &rectangles);
        let mut launches = Vec::new();
        (0..threads.count()).for_each(|group| threads.launch(group, &mut launches));
        let mut shaded = Vec::new();
        for launch in launches {
            let pixels = launch.pixels.unwrap();
            prop_assert_eq!(pixels.covered & !launch.dispatch_mask, 0);
            prop_assert_eq!(u64::from(launch.dispatch_mask) >> lanes, 0);
            for lane in (0..32).filter(|lane| pixels.covered >> lane & 1 != 0) {
                let [x, y] = pixels.subspans[lane as usize / 4].map(u32::from);
                shaded.push([pixels.layer, pixels.sample.unwrap_or(0), x + lane % 2, y + lane / 2 % 2]);
            }
        }
        shaded.sort_unstable();
        let mut expected = Vec::new();
        for (layer, sample) in (0..2).flat_map(|layer| (0..shaded_samples.unwrap_or(1)).map(move |sample| (layer, sample))) {
            expected.extend(columns.clone().flat_map(|x| rows.clone().map(move |y| [layer, sample, x, y])));
        }
        prop_assert_eq!(shaded, expected);
    }

    #[test]
    fn a_fill_writes_the_texels_of_its_area_and_no_others(
        corner in [0..70_u32, 0..40],
        size in [0..90_u32, 0..40],
        (tiling, format) in prop::sample::select(&[
            (Tiling::Y, Format::R32_UINT),
            (Tiling::X, Format::R32_UINT),
            (Tiling::Tile4, Format::R32G32_UINT),
            (Tiling::Linear, Format::R32G32B32_UINT),
        ][..]),
    ) {
        let surface = Surface::plain(Generation::GEN12_5, 0x1000, format, [100, 50], 1536, tiling);
        let color = [0x0403_0201, 0x0807_0605, 0x0c0b_0a09, 0];
        let area = [0, 1].map(|axis| corner[axis]..corner[axis] + size[axis]);
        let mut canvas = Canvas::over(Outcome::default(), &MappedBelow(u64::MAX));
        canvas.fill(&surface, &area, 0, packed(&surface, color).unwrap()).unwrap();

        let layout = surface.layout().unwrap();
        let pixels = area[0].clone().flat_map(|x| area[1].clone().map(move |y| (x, y)));
        let texels = pixels.filter_map(|(x, y)| layout.address(0, 0, x, y, 0));
        let expected = texels.flat_map(|address| (address..).zip(1..=format.block_bytes() as u8));
        prop_assert_eq!(written_bytes(&canvas.finish()), BTreeMap::from_iter(expected));
    }
}

#[test]
fn a_fill_drops_what_is_not_mapped() {
    let surface = Surface::plain(
        Generation::GEN12,
        0,
        Format::R8_UINT,
        [4096, 2],
        4096,
        Tiling::Linear,
    );
    let mut canvas = Canvas::over(Outcome::default(), &MappedBelow(4096));
    canvas
        .fill(
            &surface,
            &[0..4096, 0..2],
            0,
            packed(&surface, [7; 4]).unwrap(),
        )
        .unwrap();
    assert_eq!(written_bytes(&canvas.finish()).len(), PAGE_BYTES);
}

#[test]
fn a_huge_fill_is_refused_before_it_starts() {
    let (format, side) = (Format::R32G32B32A32_UINT, 16384);
    let surface = Surface::plain(
        Generation::GEN12,
        0,
        format,
        [side; 2],
        16 * side,
        Tiling::Y,
    );
    let mut canvas = Canvas::over(Outcome::default(), &MappedBelow(u64::MAX));
    let refusal = canvas.fill(&surface, &[0..side, 0..side], 0, [0; 16]);
    assert_eq!(refusal, Err("a clear of more than 1 GiB"));
    assert!(canvas.finish().pages.is_empty());
}
