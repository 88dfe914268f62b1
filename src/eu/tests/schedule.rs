//! The outcome does not depend on how many cores share the groups.

use super::*;
use crate::hw::surface::{Format, Surface, SurfaceKind, Tiling};

fn outcomes(text: &str) -> Ran {
    let generation = crate::Generation::GEN12_5;
    let plain = Surface::plain(
        generation,
        BUFFER,
        Format::from_number(0x1ff),
        [1, 1],
        1,
        Tiling::Linear,
    );
    let buffer = Surface {
        kind: SurfaceKind::Buffer,
        elements: 4096,
        ..plain
    };
    let setup = Setup {
        groups: 1000,
        surfaces: vec![buffer],
        ..Setup::new("dg2", text)
    };
    let alone = setup.run();
    assert!(
        alone.outcome
            == run(Work {
                cores: 3,
                ..setup.work()
            })
    );
    alone
}

#[test]
fn independent_groups_give_the_same_on_several_cores() {
    let ran = outcomes("shl(1) g10 g0.1 2 \n send.ugm(1) null g10 g10 0x62000504 0x40");
    assert_eq!(
        ran.written(1000),
        Vec::from_iter((0..1000).map(|group| Some(4 * group)))
    );
}

#[test]
fn groups_that_read_what_earlier_ones_wrote_run_in_order() {
    let ran = outcomes(
        "shl(1) g10 g0.1 2
         send.ugm(1) g11 g10 null 0x62100500 0
         add(1) g10 g10 4
         add(1) g11 g11 3
         send.ugm(1) null g10 g11 0x62000504 0x40",
    );
    assert_eq!(ran.written(1001)[1000], Some(3000));
}
