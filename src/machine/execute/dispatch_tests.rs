//! Real compilers' kernels give the results that their programs should.

use half::f16;

use crate::capture::Space;
use crate::testing::sample;
use crate::text::parse_integer;

fn numbers(bytes: &[u8], kind: &str) -> Vec<f64> {
    match kind {
        "half" => Vec::from_iter(
            bytes
                .as_chunks()
                .0
                .iter()
                .map(|bytes| f16::from_le_bytes(*bytes).into()),
        ),
        "float" => Vec::from_iter(
            bytes
                .as_chunks()
                .0
                .iter()
                .map(|bytes| f32::from_le_bytes(*bytes).into()),
        ),
        _ => Vec::from_iter(
            bytes
                .as_chunks()
                .0
                .iter()
                .map(|bytes| f64::from_le_bytes(*bytes)),
        ),
    }
}

/// `traces/README.md` describes the file of results.
fn assert_results(name: &str, dispatches: usize) {
    let path = format!("{}/traces/{name}.results.zst", env!("CARGO_MANIFEST_DIR"));
    let text = zstd::decode_all(std::fs::File::open(path).unwrap()).unwrap();
    let text = String::from_utf8(text).unwrap();
    assert_eq!(text.lines().count(), dispatches);
    let decoder = sample(&format!("{name}.aub.zst"));
    let mut walker = decoder.events();
    for line in text.lines() {
        let words = Vec::from_iter(line.split(' '));
        let [shader, draw, address, kind, tolerance, dwords @ ..] = &words[..] else {
            panic!("{line}");
        };
        let bytes_of = |dword: &&str| u32::from_str_radix(dword, 16).unwrap().to_le_bytes();
        let expected = Vec::from_iter(dwords.iter().flat_map(bytes_of));
        let command = walker.seek_draw(draw.parse().unwrap()).unwrap();
        let mut memory = walker.memory_after(&command);
        let contents = memory.contents(
            Space::Ppgtt,
            parse_integer(address).unwrap(),
            expected.len(),
        );
        let found = contents.known().expect(shader);
        let tolerance: f64 = tolerance.parse().unwrap();
        if tolerance == 0.0 {
            assert!(found == expected, "{shader}");
            continue;
        }
        for (found, expected) in numbers(found, kind)
            .into_iter()
            .zip(numbers(&expected, kind))
        {
            let is_close = (found - expected).abs() <= tolerance * expected.abs().max(1.0);
            assert!(
                is_close || found.to_bits() == expected.to_bits(),
                "{shader}: {found}, not {expected}"
            );
        }
    }
}

#[test]
fn vulkan_on_gen9() {
    assert_results("skl-vk-compute", 46);
}

#[test]
fn vulkan_on_gen12() {
    assert_results("tgl-vk-compute", 44);
}

#[test]
fn vulkan_on_gen12_5() {
    assert_results("dg2-vk-compute", 44);
}

#[test]
fn vulkan_on_xe2() {
    assert_results("lnl-vk-compute", 46);
}

#[test]
fn vulkan_on_xe3() {
    assert_results("ptl-vk-compute-mesa26", 46);
}

#[test]
fn opencl_with_indirect_data() {
    assert_results("neo-skl", 3);
}

#[test]
fn opencl_with_inline_data() {
    assert_results("neo-dg2", 3);
}
