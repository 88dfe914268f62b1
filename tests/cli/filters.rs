//! `--only` and `--where` on subcommands that show draws and state.

use crate::run;

const GL: &str = "traces/tgl-gl.aub.zst";

fn draws(file: &str, filters: &[&str]) -> Vec<u64> {
    let run = run(&[&["draws", "--format=json", file], filters].concat());
    assert_eq!((run.status, &*run.stderr), (0, ""));
    run.json_lines()
        .iter()
        .map(|row| row["draw"].as_u64().unwrap())
        .collect()
}

#[test]
fn a_draw_passes_by_the_state_in_force_and_what_that_points_to() {
    assert_eq!(
        draws(GL, &["--where=Primitive Topology Type = TRILIST"]),
        [1, 3]
    );
    assert_eq!(draws(GL, &["--where=Texture LOD Bias < 0"]), [3]);
    assert_eq!(
        draws(
            GL,
            &[
                "--where=Instance Count > 1",
                "--where=Depth Test Function = LEQUAL"
            ]
        ),
        [3]
    );
}

#[test]
fn a_count_is_the_draws_own_unless_other_state_is_named() {
    let several = "--where=Instance Count > 1";
    assert_eq!(draws(GL, &[several]), [3]);
    assert_eq!(draws(GL, &[several, "--only=3DSTATE_HS"]), [4]);
}

#[test]
fn a_field_that_the_hardware_ignores_passes_nothing() {
    assert_eq!(
        draws(GL, &["--where=Primitive Topology Type != TRILIST"]),
        [0, 2, 4]
    );
}

#[test]
fn an_indirect_dispatch_passes_by_its_true_counts() {
    let vulkan = "traces/lnl-vk.aub.zst";
    assert_eq!(
        draws(vulkan, &["--where=Thread Group ID X Dimension = 9"]),
        [15]
    );
    assert_eq!(
        draws(vulkan, &["--where=Thread Group ID X Dimension = 0"]),
        [0; 0]
    );
}

#[test]
fn names_choose_draws_by_their_command_or_else_by_state_that_they_use() {
    assert_eq!(draws(GL, &["--only=3D*"]), [0, 1, 2, 3, 4]);
    assert_eq!(draws(GL, &["--only=3DSTATE_GS"]), [4]);
    assert_eq!(
        draws(GL, &["--only=SCISSOR_RECT", "--where=Instance Count = 7"]),
        [3]
    );
}

#[test]
fn state_is_chosen_by_the_name_and_fields_of_a_struct() {
    let parts = |filter| {
        let lines = run(&["state", "--draw=3", "--format=json", GL, filter]).json_lines();
        Vec::from_iter(
            lines
                .iter()
                .map(|line| line["state"].as_str().unwrap().to_owned()),
        )
    };
    assert!(parts("--only=*SURFACE*").contains(&"PS RENDER_SURFACE_STATE[1]".into()));
    assert_eq!(
        parts("--where=Texture LOD Bias < 0"),
        ["PS SAMPLER_STATE[0]"]
    );
}

#[test]
fn a_filter_that_could_never_pass_is_refused() {
    for (arguments, complaint) in [
        (
            &["draws", "--only=PIPE_CONTROL"][..],
            "PIPE_CONTROL neither draws nor sets state",
        ),
        (
            &["state", "--draw=3", "--where=DC Flush Enable=1"],
            "PIPE_CONTROL neither draws",
        ),
        (
            &["--where=Texture LOD Bias<0"],
            "SAMPLER_STATE is not a command",
        ),
        (
            &["info", "--only=SAMPLER_STATE"],
            "SAMPLER_STATE is not a command",
        ),
        (
            &["passes", "--only=3DPRIMITIVE"],
            "passes cannot filter with --only",
        ),
        (
            &["hang", "--where=Instance Count=1"],
            "hang cannot filter with --where",
        ),
    ] {
        let refusal = run(&[arguments, &[GL]].concat()).refusal();
        assert!(refusal.contains(complaint), "{refusal}");
    }
}
