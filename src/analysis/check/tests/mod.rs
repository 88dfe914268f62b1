//! Each rule, on a small correct trace with one thing broken.

mod barriers;
mod commands;
mod draws;

use proptest::prelude::*;

use super::*;
use crate::testing::{Trace, decoder, sample, seeded};
use crate::{Capture, Definitions, Generation, OpenOptions};

const BATCH: u64 = 0x10_0000;
/// The base of every heap, and offsets from it.
const HEAP: u32 = 0x100_0000;
const VIEWPORT: u32 = 0x40;
const KERNEL: u32 = 0x1000;
const TABLE: u32 = 0x2000;
const SURFACE: u32 = 0x2040;
const INDICES: u32 = HEAP + 0x3000;
const NOWHERE: u32 = 0x4000_0000;

/// Commands by name, so that a test can change one.
struct Scene {
    trace: Trace,
    commands: Vec<(&'static str, Vec<u32>)>,
}

/// `header` and as many dwords as it says, of which `set` are not zero.
fn command(header: u32, set: &[(usize, u32)]) -> Vec<u32> {
    let mut dwords = vec![0; (header & 0xff) as usize + 2];
    for &(index, value) in [(0, header)].iter().chain(set) {
        dwords[index] = value;
    }
    dwords
}

/// A real vertex shader.
fn kernel() -> Vec<u8> {
    let decoder = sample("tgl-tri.aub.zst");
    let (mut walker, mut found) = (decoder.events(), Vec::new());
    while let Some(event) = walker.next() {
        if let Event::Command(command) = event {
            walker.referents(&command, &mut found);
        }
    }
    let code = found.iter().find_map(|referent| match referent {
        crate::model::Referent::Shader(shader) => Some(shader.kernel.as_ref()?.code().to_vec()),
        _ => None,
    });
    code.unwrap()
}

impl Scene {
    /// Draws six indices on Tiger Lake.
    fn new() -> Self {
        static CODE: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(kernel);
        let mut trace = Trace::tiger_lake();
        trace
            .write(HEAP.into(), &[0; 4096])
            .write_bytes((HEAP + KERNEL).into(), &CODE);
        trace.write((HEAP + TABLE).into(), &[SURFACE]);
        let commands = vec![
            ("select", vec![0x6904_0300]),
            (
                "bases",
                command(0x6101_0014, &[(4, HEAP | 1), (6, HEAP | 1), (10, HEAP | 1)]),
            ),
            ("rectangle", command(0x7900_0002, &[])),
            ("urb", command(0x7830_0000, &[])),
            (
                "buffers",
                command(0x7808_0003, &[(1, 16), (2, HEAP), (4, 64)]),
            ),
            (
                "elements",
                command(0x7809_0001, &[(1, 1 << 25), (2, 0x1111_0000)]),
            ),
            (
                "indices",
                command(0x780a_0003, &[(1, 1 << 8), (2, INDICES), (4, 12)]),
            ),
            ("topology", command(0x784b_0000, &[(1, 4)])),
            (
                "vs",
                command(0x7810_0007, &[(1, KERNEL), (3, 1 << 18), (7, 1)]),
            ),
            ("table", command(0x7826_0000, &[(1, TABLE)])),
            ("clip", command(0x7812_0002, &[])),
            ("sf", command(0x7813_0002, &[])),
            ("wm", command(0x7814_0000, &[])),
            ("ps", command(0x7820_000a, &[])),
            ("viewport", command(0x7823_0000, &[(1, VIEWPORT)])),
            ("draw", command(0x7b00_0005, &[(1, 1 << 8), (2, 6), (4, 1)])),
        ];
        Self { trace, commands }
    }

    fn set(mut self, name: &str, index: usize, value: u32) -> Self {
        self.commands
            .iter_mut()
            .find(|(known, _)| *known == name)
            .unwrap()
            .1[index] = value;
        self
    }

    fn without(mut self, names: &[&str]) -> Self {
        self.commands.retain(|(name, _)| !names.contains(name));
        self
    }

    fn then(mut self, dwords: &[u32]) -> Self {
        self.commands.push(("", dwords.to_vec()));
        self
    }

    fn write(mut self, offset: u32, dwords: &[u32]) -> Self {
        self.trace.write((HEAP + offset).into(), dwords);
        self
    }

    fn dwords(&self) -> Vec<u32> {
        self.commands
            .iter()
            .flat_map(|(_, dwords)| dwords.clone())
            .collect()
    }

    fn run(mut self) -> Trace {
        let dwords = self.dwords();
        self.trace.run(BATCH, &dwords);
        self.trace
    }

    fn findings(self) -> Vec<String> {
        findings(&self.run().decoder())
    }
}

fn findings(decoder: &Decoder) -> Vec<String> {
    let describe = |finding: Finding<'_>| {
        format!(
            "{} {} {}",
            finding.severity.name(),
            finding.rule.name(),
            finding.sentence()
        )
    };
    Checker::new(decoder, &Selection::default())
        .map(describe)
        .collect()
}

#[track_caller]
fn assert_finds(findings: Vec<String>, start: &str) {
    assert!(
        matches!(&findings[..], [one] if one.starts_with(start)),
        "{findings:#?}"
    );
}

#[track_caller]
fn assert_clean(findings: Vec<String>) {
    assert!(findings.is_empty(), "{findings:#?}");
}

fn bare(platform: &str, dwords: &[u32]) -> Capture {
    let bytes = dwords
        .iter()
        .chain(&[Trace::BATCH_END])
        .flat_map(|dword| dword.to_le_bytes());
    OpenOptions::new()
        .device(platform.parse().unwrap())
        .bare_batch(0)
        .open_bytes("batch", bytes.collect())
        .unwrap()
}

#[test]
fn the_scene_and_the_samples_are_clean() {
    assert_clean(Scene::new().findings());
    for name in [
        "tgl-gl.aub.zst",
        "lnl-vk.aub.zst",
        "constructed-i915-skl-linux4.15.txt.zst",
        "constructed-xe-lnl-linux6.17.txt.zst",
    ] {
        assert_clean(findings(&sample(name)));
    }
}

#[test]
fn every_rule_is_named_and_documented() {
    for (index, (rule, name)) in Rule::NAMED.into_iter().enumerate() {
        assert_eq!((rule as usize, name.parse()), (index, Ok(rule)));
        assert!(
            include_str!("../../../../docs/check.md").contains(&format!("| `{name}` |")),
            "{name}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn a_finding_names_a_command_that_ran(changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u32>()), 1..6)) {
        let mut scene = Scene::new();
        let mut dwords = scene.dwords();
        for (index, value) in changes {
            *index.get_mut(&mut dwords) = value;
        }
        let decoder = scene.trace.run(BATCH, &dwords).decoder();
        for finding in Checker::new(&decoder, &Selection::default()).filter(|finding| finding.command.is_some()) {
            let is_it = |event| matches!(event, Event::Command(command) if (Some(command.address), command.name()) == (finding.address, finding.command));
            prop_assert!(decoder.events().any(is_it));
        }
    }
}
