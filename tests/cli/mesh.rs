//! `aubscope mesh`, held to what the programs behind the samples asked for.

use serde_json::json;

use crate::aub_writer::Trace;
use crate::{run, run_on};

const FRAMES: &str = "traces/tgl-vk-frames.aub.zst";
const GRID: &str = "--draw=6";
const STRIP: &str = "--draw=7";

#[test]
fn each_instance_has_a_row_for_each_index_but_the_restarts() {
    let rows = run(&["mesh", FRAMES, STRIP, "--format=json"]).json_lines();
    assert_eq!(rows.len(), 3 * 42);
    assert_eq!([&rows[0]["instance"], &rows[125]["instance"]], [2, 4]);
    assert_eq!(
        rows[0]["attributes"],
        json!([[0.0, 3.0, 1.0], [-2.0, -3.0, 0.5, 0.75]])
    );
}

#[test]
fn an_obj_file_has_the_triangles_of_one_instance() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mesh.obj");
    for (draw, first_line, triangles) in [(GRID, "v -2 -2 0.5", 126), (STRIP, "v 0 3 1", 36)] {
        run(&["mesh", FRAMES, draw, "-o", path.to_str().unwrap()]).exits(0);
        let text = std::fs::read_to_string(&path).unwrap();
        let starting = |word| text.lines().filter(move |line| line.starts_with(word));
        assert_eq!(starting("v ").next(), Some(first_line));
        assert_eq!(starting("f ").count(), triangles);
    }
}

#[test]
fn the_state_has_the_same_values_beside_its_dwords() {
    let parts = run(&["state", FRAMES, GRID, "--expand=vertices", "--format=json"]).json_lines();
    let is_wanted = |part: &&serde_json::Value| part["state"] == "vertex attribute[2]";
    let half_floats = parts.iter().find(is_wanted).unwrap();
    assert_eq!(half_floats["values"][1], json!([0.0625, 0.0]));
    assert_eq!(half_floats["fields"]["Dwords 0-7"][1], 0x2c00);
}

#[test]
fn vertices_that_a_shader_wrote_are_unknown_if_it_is_not_run() {
    let lights = ["mesh", FRAMES, "--draw=11", "--no-execute"];
    let listed = run(&[&lights[..], &["--format=json"]].concat());
    let row = &listed.json_lines()[0];
    assert!(row["attributes"][0].is_null());
    assert!(row["unknown"].as_str().unwrap().starts_with("draw 10 "));

    let exported = run(&[&lights[..], &["-o", "/dev/null"]].concat());
    assert!(exported.stderr.contains("5 shapes left out"));
    exported.exits(1);
}

#[test]
fn what_has_no_mesh_is_refused_with_the_reason() {
    for (arguments, reason) in [
        (&["--draw=9"][..], "draw 9 is a dispatch"),
        (&["--draw=6-7"], "name one draw"),
        (&["--draw=999"], "there is no draw 999"),
        (&[STRIP, "--instance=1"], "has no instance 1"),
        (&[STRIP, "--position=5", "-o", "/dev/null"], "no element 5"),
    ] {
        let complaint = run(&[&["mesh", FRAMES], arguments].concat()).refusal();
        assert!(complaint.contains(reason), "{complaint}");
    }
    let indirect_draw = [0x7b00_0405, 0, 0, 0, 0, 0, 0];
    let mut trace = Trace::tiger_lake();
    trace.run(0x1_0000, &indirect_draw);
    let complaint = run_on(trace.bytes, &["mesh", "-", "--draw=0"]).refusal();
    assert!(complaint.contains("counts that are unknown, since the capture never sets register"));
}
