//! `aubscope state`

use serde_json::json;

use crate::run;

const GL: &str = "traces/tgl-gl.aub.zst";

#[test]
fn fields_read_as_in_the_decode_under_the_address_that_set_them() {
    insta::assert_snapshot!(
        run(&[
            "state",
            GL,
            "--draw",
            "3",
            "--only",
            "*SCISSOR*,3DSTATE_VF_TOPOLOGY,*CONSTANT_PS"
        ])
        .exits(0)
    );
}

#[test]
fn state_is_what_the_program_asked_for() {
    let lines = run(&[
        "state",
        GL,
        "--draw=3",
        "--format=json",
        "--expand=vertices",
    ])
    .json_lines();
    let fields = |state: &str| {
        &lines
            .iter()
            .find(|line| line["state"] == state)
            .expect(state)["fields"]
    };
    assert_eq!(fields("PS SAMPLER_STATE[0]")["Texture LOD Bias"], -1.5);
    assert_eq!(fields("PS RENDER_SURFACE_STATE[1]")["Width"], 63);
    assert_eq!(fields("fragment shader SIMD8")["Instructions"], 37);
    assert_eq!(
        fields("indices")["Dwords 0-7"],
        json!([5, 6, 7, 7, 6, 8, 8, 9])
    );
    let is_used_buffer = |line: &&serde_json::Value| {
        line["used"] == true && line["fields"].get("Buffer Pitch").is_some()
    };
    assert_eq!(lines.iter().filter(is_used_buffer).count(), 7);
}

#[test]
fn changed_leaves_out_what_stayed() {
    let text = run(&["state", GL, "--draw", "3", "--changed"]).exits(0);
    assert!(text.contains("Changes since draw 2\n"), "{text}");
    assert!(text.contains("    Instance Count: 7, was 1\n"), "{text}");
    assert!(
        !text.contains("Start Vertex Location") && !text.contains("3DSTATE_SAMPLE_PATTERN"),
        "{text}"
    );
}

#[test]
fn a_dispatch_shows_the_compute_pipeline() {
    let text = run(&["state", GL, "--draw", "5"]).exits(0);
    assert!(
        text.contains("compute shader at") && !text.contains("3DSTATE_PS"),
        "{text}"
    );
}

#[test]
fn a_range_gives_each_draw() {
    let lines = run(&[
        "state",
        GL,
        "--draw=1-3",
        "--format=json",
        "--only=3DSTATE_VF_TOPOLOGY",
    ])
    .json_lines();
    assert_eq!(
        lines.iter().map(|line| &line["draw"]).collect::<Vec<_>>(),
        [1, 2, 3]
    );
}

#[test]
fn a_draw_must_be_named_and_exist() {
    assert!(run(&["state", GL]).refusal().contains("--draw N"));
    assert!(
        run(&["state", GL, "--draw", "6"])
            .refusal()
            .contains("there is no draw 6; they run from 0 to 5")
    );
    assert!(
        run(&["state", GL, "--draw", "5", "--submission", "0"])
            .refusal()
            .contains("nothing of draw 5")
    );
}

#[test]
fn changed_says_when_nothing_has() {
    let file = "traces/tgl-gl.aub.zst";
    let text = run(&["state", file, "--draw=4", "--changed", "--only=*DEPTH*"]).exits(0);
    assert_eq!(text.lines().last(), Some("No change since draw 3"));
}

#[test]
fn a_brief_has_what_the_program_asked_for() {
    let brief = &run(&["state", GL, "--draw=3", "--brief", "--format=json"]).json_lines()[0];
    let bindings = brief["bindings"].as_array().unwrap();
    let texture = bindings
        .iter()
        .find(|binding| binding["usage"] == "texture, entry 1")
        .unwrap();
    assert!(
        texture["description"]
            .as_str()
            .unwrap()
            .starts_with("64x64 ")
    );
    assert_eq!(texture["writers"], json!([2]));
    let expected = json!({
        "viewport": ["160x120 at 0,0", "scissor 100x50 at 8,16"],
        "depth": ["test LEQUAL", "write"],
        "blend 0": ["ADD(SRC_ALPHA, INV_SRC_ALPHA)"],
    });
    assert_eq!(brief["state"], expected);
}

#[test]
fn changes_over_a_range_are_those_of_each_draw_alone() {
    let changes = |draws: &str| {
        run(&[
            "state",
            "traces/lnl-vk.aub.zst",
            "--changed",
            "--draw",
            draws,
        ])
        .exits(0)
    };
    let one_by_one = Vec::from_iter((0..16).map(|draw| changes(&draw.to_string())));
    assert_eq!(changes("0-"), one_by_one.join("\n"));
}
