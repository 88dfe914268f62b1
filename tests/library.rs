//! The public API's answers that its doctests leave out.

use aubscope::{Capture, Decoder, OpenOptions, Role};

fn sample(name: &str) -> Decoder {
    Decoder::new(Capture::open(format!("{}/traces/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap())
        .unwrap()
}

fn batch(platform: &str, dwords: &[u32]) -> Decoder {
    let options = OpenOptions::new()
        .device(platform.parse().unwrap())
        .bare_batch(0x1000);
    let bytes = dwords.iter().flat_map(|dword| dword.to_le_bytes());
    Decoder::new(options.open_bytes("batch", bytes.collect()).unwrap()).unwrap()
}

#[test]
fn memory_names_the_draw_that_wrote_it() {
    const TEXTURE: u64 = 0xfffe_ffd9_0000;
    let decoder = sample("tgl-gl.aub.zst");
    let uploaded = decoder
        .draw(2)
        .unwrap()
        .memory_after()
        .read(TEXTURE, 16)
        .unwrap();
    let last = decoder
        .last_memory_at(TEXTURE)
        .unwrap()
        .read(TEXTURE, 16)
        .unwrap();
    assert_eq!(
        (uploaded.written_by(), last.written_by()),
        (Some(2), Some(2))
    );
    assert_eq!(uploaded.known().unwrap(), last.known().unwrap());
    assert!(
        decoder
            .draw(2)
            .unwrap()
            .memory()
            .read(0, usize::MAX)
            .is_err()
    );
}

#[test]
fn colors_are_the_stored_bytes_as_fractions_and_none_where_unknown() {
    let decoder = sample("tgl-gl.aub.zst");
    let draw = decoder.draw(3).unwrap();
    let texels = |role| {
        let binding = draw.bindings().into_iter().find(|own| own.role() == role);
        draw.memory()
            .texels(&binding.unwrap().surface().unwrap(), 0, 0, 0)
            .unwrap()
    };
    let texture = texels(Role::Texture);
    let colors = texture.colors().unwrap().into_iter().flatten().flatten();
    assert_eq!(
        Vec::from_iter(colors.map(|value| (value * 255.0).round() as u8)),
        texture.bytes().unwrap()
    );

    let target = texels(Role::RenderTarget(0));
    assert_eq!(target.colors().unwrap(), [None; 160 * 120]);
    assert_eq!(target.unknown()[0].1, 160 * 120);
}

#[test]
fn a_dispatch_has_its_name_and_says_if_it_may_bind_more() {
    let (opencl, rays) = (sample("neo-dg2.aub.zst"), sample("dg2-vk-rt.aub.zst"));
    let (saxpy, trace) = (opencl.draw(0).unwrap(), rays.draw(28).unwrap());
    assert_eq!(
        (saxpy.kernel_name(), saxpy.may_bind_more()),
        (Some("saxpy"), false)
    );
    assert_eq!((trace.kernel_name(), trace.may_bind_more()), (None, true));
}

#[test]
fn a_comparison_says_when_it_has_gaps() {
    let (gl, vulkan) = (sample("tgl-gl.aub.zst"), sample("lnl-vk.aub.zst"));
    assert_eq!(
        [gl.diff(&gl).has_gaps, gl.diff(&vulkan).has_gaps],
        [false, true]
    );
}

#[test]
fn an_instance_that_is_not_drawn_is_refused() {
    let decoder = sample("tgl-gl.aub.zst");
    let mut mesh = decoder.draw(3).unwrap().mesh().unwrap();
    assert_eq!(mesh.shapes(Some(6), None).unwrap().triangles.len(), 4);
    assert_eq!(
        mesh.shapes(Some(7), None).unwrap_err().to_string(),
        "draw 3 has no instance 7"
    );
}

#[test]
fn more_sets_of_arguments_than_are_read_are_never_passed_off_as_all() {
    let counts = |sets: u32| {
        let indirect_draw = [0x7c00_0004, sets, 0, 0, 0x2000, 0];
        let mut dwords = [&indirect_draw[..], &[0x0500_0000]].concat();
        dwords.resize(0x400 + 4 * sets as usize, 1);
        batch("lnl", &dwords).draw(0).unwrap().vertex_counts()
    };
    assert_eq!(counts(3).unwrap().len(), 3);
    assert!(
        counts(70_000)
            .unwrap_err()
            .to_string()
            .contains("the first 65536 sets")
    );
}
