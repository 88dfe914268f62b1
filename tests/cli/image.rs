//! `aubscope image`, and through it the rectangles with which drivers copy and clear.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use serde_json::Value;

use crate::{Run, run};

const UPLOADS: &str = "traces/tgl-uploads.aub.zst";
const CPU_WRITTEN: &str = "traces/lnl-textures.aub.zst";

/// Writes an image to a file called `name`, and gives what that holds.
fn save(
    trace: &str,
    address: &str,
    draw: u64,
    name: &str,
    flags: &[&str],
) -> (Run, Option<Vec<u8>>) {
    let folder = tempfile::tempdir().unwrap();
    let (path, draw) = (folder.path().join(name), draw.to_string());
    let arguments = [
        "image",
        trace,
        address,
        "--draw",
        &draw,
        "-o",
        path.to_str().unwrap(),
    ];
    (run(&[&arguments, flags].concat()), fs::read(&path).ok())
}

#[track_caller]
fn bytes(trace: &str, address: &str, draw: u64, flags: &[&str]) -> Vec<u8> {
    let (done, bytes) = save(trace, address, draw, "image.bin", flags);
    done.exits(0);
    bytes.unwrap()
}

fn pixels(png: Vec<u8>) -> Vec<u8> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

fn bound(trace: &str, draw: u64) -> Vec<Value> {
    run(&["image", trace, "--draw", &draw.to_string(), "--format=json"]).json_lines()
}

fn address_of(trace: &str, draw: u64, role: &str) -> String {
    let images = bound(trace, draw);
    let image = images.iter().find(|image| image["role"] == role).unwrap();
    image["address"].as_str().unwrap().into()
}

/// The number that the program made each texel from. `start` depends on the texture, level and layer.
fn pattern([width, height]: [u32; 2], start: u32) -> impl Iterator<Item = u32> {
    (0..height).flat_map(move |y| (0..width).map(move |x| (x + 17 * y + start) % 251))
}

fn color(t: u32) -> [u8; 4] {
    [t, 3 * t + 40, 511 - 2 * t, 255 - t / 2].map(|value| value as u8)
}

fn rgba(size: [u32; 2], start: u32) -> Vec<u8> {
    pattern(size, start).flat_map(color).collect()
}

#[test]
fn what_the_cpu_wrote_is_untiled() {
    let tile4 = bytes(CPU_WRITTEN, "0x440100000", 13, &["--level=2"]);
    assert_eq!(tile4, rgba([26, 17], 52 + 2 * 37));
    assert_eq!(
        bytes(CPU_WRITTEN, "0x440160000", 19, &[]),
        rgba([79, 37], 190)
    );
    let x_tiled = bytes(CPU_WRITTEN, "0x440190000", 22, &[]);
    assert!(x_tiled.into_iter().map(u32::from).eq(pattern([604, 23], 8)));
}

#[test]
fn uploads_reach_their_level_face_and_slice() {
    let face = bytes(UPLOADS, "0x540170000", 91, &["--level=1", "--layer=5"]);
    assert_eq!(face, rgba([16, 16], 144 + 37 + 5 * 59));
    let slice = bytes(UPLOADS, "0x540180000", 92, &["--layer=4"]);
    assert_eq!(slice, rgba([25, 22], 167 + 4 * 59));
}

#[test]
fn compressed_blocks_are_found_in_yf_tiles() {
    let blocks = bytes(UPLOADS, "0x5400d0000", 84, &[]);
    let first_endpoint = |block: &[u8]| u32::from(u16::from_le_bytes([block[0], block[1]]));
    let rgb565 = |t| {
        let [red, green, blue, _] = color(t).map(u32::from);
        red >> 3 << 11 | green >> 2 << 5 | blue >> 3
    };
    assert!(
        blocks
            .chunks(8)
            .map(first_endpoint)
            .eq(pattern([29, 39], 234).map(rgb565))
    );
}

#[test]
fn a_picture_has_red_first_whatever_the_format_stores() {
    let (done, png) = save(CPU_WRITTEN, "0xffff000440180000", 21, "bgra.PNG", &[]);
    assert!(done.exits(0).contains("154x31 B8G8R8A8_UNORM"));
    assert_eq!(pixels(png.unwrap()), rgba([154, 31], 236));
}

const WIDTH: usize = 72;
const HEIGHT: usize = 44;
const TEXELS: usize = WIDTH * HEIGHT;
const BLUE: [u8; 4] = [0x33, 0x66, 0x99, 0xff];
const GREEN: [u8; 4] = [0, 0xff, 0, 0xff];

/// One value in the rectangle that `vkCmdClearAttachments` was given, and another around it.
fn framed(outside: [u8; 4], inside: [u8; 4]) -> Vec<u8> {
    let is_inside = |at: usize| (5..36).contains(&(at % WIDTH)) && (3..21).contains(&(at / WIDTH));
    (0..TEXELS)
        .flat_map(|at| if is_inside(at) { inside } else { outside })
        .collect()
}

fn staged(length: usize) -> Vec<u8> {
    (0..length)
        .map(|at| ((at + at / 251) % 251) as u8)
        .collect()
}

/// What the program did to an image, the vertex count of the draw that then samples it, and its texels.
fn transfers() -> [(&'static str, u64, Vec<u8>); 13] {
    let [quarter, one] = [0.25_f32, 1.0].map(f32::to_le_bytes);
    let source = staged(4 * TEXELS);
    let flipped = source.chunks(4 * WIDTH).rev().flat_map(|row| row.chunks(4));
    let flipped = flipped.flat_map(|texel| [texel[2], texel[1], texel[0], texel[3]]);
    [
        ("a fast clear", 3003, BLUE.repeat(TEXELS)),
        (
            "a second clear, to another colour",
            3006,
            GREEN.repeat(TEXELS),
        ),
        ("a clear of a part", 3009, framed(GREEN, BLUE)),
        ("a copy of a cleared image", 3012, BLUE.repeat(TEXELS)),
        ("a resolve of four samples", 3015, BLUE.repeat(TEXELS)),
        ("a depth clear of a part", 3024, framed(one, quarter)),
        ("a clear of 16-bit depth", 3027, [0, 0x40].repeat(TEXELS)),
        ("a stencil clear in a pass", 3033, vec![0x33; TEXELS]),
        ("a stencil clear", 3036, vec![0x5a; TEXELS]),
        ("a stencil upload", 3039, staged(TEXELS)),
        ("a depth upload", 3048, staged(2 * TEXELS)),
        (
            "a blit that flips and swaps channels",
            3051,
            flipped.collect(),
        ),
        (
            "a fill, copied twice",
            3066,
            0x1234_5678_u32.to_le_bytes().repeat(TEXELS),
        ),
    ]
}

fn draw_with(vertices: u64, draws: &[Value]) -> u64 {
    let draw = draws.iter().find(|draw| draw["vertices"] == vertices);
    draw.unwrap()["draw"].as_u64().unwrap()
}

fn draws_of(trace: &str) -> Vec<Value> {
    run(&["draws", trace, "--format=json"]).json_lines()
}

#[track_caller]
fn assert_texture(trace: &str, draw: u64, expected: &[u8], what: &str) {
    let texels = bytes(trace, &address_of(trace, draw, "texture"), draw, &[]);
    assert!(
        texels == expected,
        "{what}, at draw {draw}, gave {:x?}",
        &texels[..8]
    );
}

fn check_transfers(trace: &str) {
    let draws = draws_of(trace);
    for (what, vertices, expected) in transfers() {
        let draw = draw_with(vertices, &draws);
        assert_texture(trace, draw, &expected, what);
    }
}

#[test]
fn clears_and_copies_take_effect_on_gen9() {
    check_transfers("traces/skl-transfers.aub.zst");
}

#[test]
fn clears_and_copies_take_effect_on_gen12_5() {
    check_transfers("traces/dg2-transfers.aub.zst");
}

#[test]
fn clears_and_copies_take_effect_on_xe2() {
    check_transfers("traces/lnl-transfers.aub.zst");
}

#[test]
fn a_clear_that_only_changes_the_clear_color_takes_effect() {
    for (trace, draws) in [
        ("traces/skl-gl-clears.aub.zst", [1, 2]),
        ("traces/dg2-gl-clears-mesa26.aub.zst", [1, 10]),
    ] {
        for (draw, color) in draws
            .into_iter()
            .zip([[255, 0, 0, 255], [51, 102, 153, 204]])
        {
            assert_texture(trace, draw, &color.repeat(256 * 256), trace);
        }
    }
}

#[test]
fn a_clear_that_only_changes_the_clear_depth_takes_effect() {
    let trace = "traces/tgl-gl-clears.aub.zst";
    let (draws, one) = (draws_of(trace), 1_f32.to_le_bytes());
    for (vertices, texel) in [
        (1060, &one[..]),
        (1061, &[0; 4]),
        (1070, &[255; 2]),
        (1071, &[0; 2]),
    ] {
        let draw = draw_with(vertices, &draws);
        assert_texture(trace, draw, &texel.repeat(128 * 128), trace);
    }
}

#[test]
fn a_fast_clear_shows_after_its_own_draw() {
    let trace = "traces/dg2-transfers.aub.zst";
    assert_eq!(
        bytes(trace, &address_of(trace, 0, "target"), 0, &["--after"]),
        BLUE.repeat(TEXELS)
    );
}

#[test]
fn a_filtered_blit_is_unknown_and_says_why() {
    let trace = "traces/lnl-transfers.aub.zst";
    let draw = draw_with(3054, &draws_of(trace));
    let (done, _) = save(
        trace,
        &address_of(trace, draw, "texture"),
        draw,
        "blit.png",
        &[],
    );
    assert_eq!(done.status, 1);
    assert!(
        done.stderr
            .contains(&format!("all 3168 texels are unknown: draw {}", draw - 1)),
        "{}",
        done.stderr
    );
    assert!(done.stderr.contains("texture filtering"));
}

#[test]
fn what_triangles_drew_is_transparent_and_is_no_bytes() {
    let target = address_of(UPLOADS, 75, "target");
    let (done, png) = save(UPLOADS, &target, 75, "target.png", &["--opaque"]);
    assert!(
        done.stderr.contains("unknown: draw 74 may have written it"),
        "{}",
        done.stderr
    );
    done.exits(1);
    assert_eq!(pixels(png.unwrap()), [0; 128 * 72 * 4]);

    let (done, file) = save(UPLOADS, &target, 75, "target.bin", &[]);
    assert_eq!((done.status, file), (1, None));
    let (done, file) = save(UPLOADS, &target, 75, "target.bin", &["--fill=0xee"]);
    assert_eq!((done.status, file), (1, Some(vec![0xee; 128 * 72 * 4])));
}

#[test]
fn a_folder_gets_all_that_a_draw_binds() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("new");
    let done = run(&[
        "image",
        UPLOADS,
        "--draw=87",
        "--format=json",
        "-o",
        out.to_str().unwrap(),
    ]);
    let [texture, target] = &done.json_lines()[..] else {
        panic!("{}", done.stdout);
    };
    assert_eq!(
        (&texture["unknown"], &target["unknown"]),
        (&0.into(), &(128 * 72).into())
    );
    assert_eq!(texture["written_by"].as_array().unwrap().len(), 1);
    let file = Path::new(texture["file"].as_str().unwrap());
    assert_eq!(file, out.join("draw87-0-texture-0x540110000.png"));
    assert_eq!(pixels(fs::read(file).unwrap()), rgba([105, 71], 52));
    assert_eq!(fs::read_dir(&out).unwrap().count(), 2);
}

#[test]
fn what_is_not_there_is_refused() {
    for (address, draw, name, flag, message) in [
        (
            "0x540170000",
            91,
            "a.png",
            "--level=3",
            "it has no level 3: the last is 2",
        ),
        (
            "0x540170000",
            91,
            "a.png",
            "--layer=6",
            "it has no layer 6: the last is 5",
        ),
        (
            "0x540170000",
            91,
            "a.jpg",
            "--level=0",
            "end the name in .png",
        ),
        (
            "0x540170000",
            91,
            "a.png",
            "--range=1,1",
            "two different numbers",
        ),
        (
            "0x123000",
            91,
            "a.png",
            "--level=0",
            "binds no image at 0x00123000",
        ),
        ("0x540170000", 999, "a.png", "--level=0", "draw 999"),
    ] {
        let (done, file) = save(UPLOADS, address, draw, name, &[flag]);
        let refusal = done.refusal();
        assert!(refusal.contains(message) && file.is_none(), "{refusal}");
    }
    assert!(run(&["image", UPLOADS]).refusal().contains("--draw N"));
}

#[test]
fn damaged_surface_state_gets_a_message() {
    let packed = File::open(Path::new(env!("CARGO_MANIFEST_DIR")).join(CPU_WRITTEN)).unwrap();
    let trace = zstd::decode_all(BufReader::new(packed)).unwrap();
    // The dword with the height and width of the linear texture. The pitch follows it.
    let size = (36_u32 << 16 | 78).to_le_bytes();
    for (dwords, message) in [
        (
            [36 << 16 | 78, 0],
            "its pitch of 1 bytes is less than a row's 316 bytes",
        ),
        ([0x3fff_3fff_u32, 0xffe3_ffff], "its layers are"),
    ] {
        let mut damaged = trace.clone();
        for at in memchr::memmem::find_iter(&trace, &size) {
            damaged[at..at + 8].copy_from_slice(dwords.map(u32::to_le_bytes).as_flattened());
        }
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, damaged).unwrap();
        let (done, _) = save(
            file.path().to_str().unwrap(),
            "0x440160000",
            19,
            "a.png",
            &[],
        );
        let refusal = done.refusal();
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn a_dump_shows_its_memory_and_says_that_it_is_compressed() {
    let path =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("traces/constructed-i915-tgl-linux5.15.txt");
    // In ascii85, each five characters are the dword 1.
    let target = format!(
        "rcs0 --- user = 0x0000fffe ffd40000\n~{}\n",
        "!!!!\"".repeat(1 << 15)
    );
    let dump = fs::read_to_string(path).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(
        &file,
        dump.replacen("rcs0 --- ring", &(target + "rcs0 --- ring"), 1),
    )
    .unwrap();
    let (done, texels) = save(
        file.path().to_str().unwrap(),
        "0xfffeffd40000",
        3,
        "a.bin",
        &[],
    );
    assert!(done.stderr.contains("it is compressed"), "{}", done.stderr);
    assert_eq!(
        (done.status, texels),
        (1, Some([1, 0, 0, 0].repeat(160 * 120)))
    );
}

#[test]
fn a_list_says_when_it_may_lack_images() {
    let done = run(&[
        "image",
        "traces/constructed-xe-lnl-linux6.17.txt.zst",
        "--draw=3",
    ]);
    assert!(
        done.stderr.contains("may use other images too"),
        "{}",
        done.stderr
    );
    assert_eq!(run(&["image", UPLOADS, "--draw=87"]).stderr, "");
}
