use serde_json::json;

use crate::{run, run_on};

const DRAW: [u32; 7] = [0x7b00_0005, 0, 3, 0, 1, 0, 0];
const END: [u32; 1] = [0x0500_0000];

fn barriers(platform: &str, commands: &[&[u32]], more: &[&str]) -> crate::Run {
    let bytes = commands
        .concat()
        .into_iter()
        .chain(END)
        .flat_map(u32::to_le_bytes);
    let arguments = ["barriers", "-", "--raw", "--gen", platform];
    run_on(bytes.collect::<Vec<_>>(), &[&arguments, more].concat())
}

fn pipe_control(flags: u32) -> [u32; 6] {
    [0x7a00_0004, flags, 0x1000, 0, 0, 0]
}

#[test]
fn barriers_stand_between_the_draws_that_they_separate() {
    let (flush, invalidate, idle) = (
        pipe_control(0x10_5001),
        pipe_control(0x400),
        pipe_control(0),
    );
    let commands: [&[u32]; 6] = [&idle, &DRAW, &flush, &invalidate, &DRAW, &invalidate];
    let between = "\
Between draws 0 and 1, in submission 0 on rcs
  0x00000034  PIPE_CONTROL  flush the render target and depth caches; stall the command streamer; write a value to 0x00001000
  0x0000004c  PIPE_CONTROL  invalidate the texture cache
";
    assert_eq!(
        barriers("tgl", &commands, &[]).exits(0),
        format!(
            "\
Before draw 0, at the start of submission 0 on rcs
  0x00000000  PIPE_CONTROL  no flush, stall or invalidation
{between}After draw 1, at the end of submission 0 on rcs
  0x00000080  PIPE_CONTROL  invalidate the texture cache
"
        )
    );
    assert_eq!(barriers("tgl", &commands, &["--draw=1"]).exits(0), between);
    assert_eq!(barriers("tgl", &[&DRAW], &[]).exits(0), "No barriers\n");
}

#[test]
fn every_kind_of_barrier_is_put_in_words() {
    for (platform, command, words) in [
        (
            "lnl",
            &[0xac00_0003, 2 << 12 | 128, 1 << 23 | 1 << 25, 0, 0][..],
            "RESOURCE_BARRIER  flush the render target cache; hold later work at the pixel stage until earlier work \
             leaves the colour stage; invalidate the texture cache",
        ),
        (
            "tgl",
            &[0x1304_c003, 0x2000, 0, 0, 0],
            "MI_FLUSH_DW  flush the engine's write cache; stall the command streamer; invalidate the TLB; \
             write a timestamp to 0x00002000",
        ),
        (
            "ilk",
            &[0x0200_0000],
            "MI_FLUSH  flush the render target cache; stall the command streamer; invalidate the texture cache",
        ),
        (
            "snb",
            &[0x7a00_0003, 2, 0, 0, 0],
            "PIPE_CONTROL  stall at the pixel scoreboard",
        ),
    ] {
        let text = barriers(platform, &[command], &[]).exits(0);
        assert!(text.ends_with(&format!("{words}\n")), "{text}");
    }
}

#[test]
fn json_has_a_line_for_each_barrier() {
    let lines = run(&[
        "barriers",
        "--draw=8",
        "--format=json",
        "traces/tgl-vk-frames.aub.zst",
    ])
    .json_lines();
    let steps = |index: usize| {
        json!(
            [
                "after_draw",
                "before_draw",
                "flushes",
                "stalls",
                "invalidates"
            ]
            .map(|key| &lines[index][key])
        )
    };
    assert_eq!(lines.len(), 3);
    assert_eq!(
        steps(1),
        json!([
            7,
            8,
            ["render target", "depth", "data port"],
            ["command streamer", "pixel scoreboard", "depth"],
            []
        ])
    );
    assert_eq!(steps(2), json!([7, 8, [], [], ["texture", "constant"]]));
}
