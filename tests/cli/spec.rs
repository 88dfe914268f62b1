use serde_json::{Value, json};

use crate::{Run, aubscope, run, run_on};

fn lines(action: &str, arguments: &[&str]) -> Vec<Value> {
    let spec = run(&[&["spec", action, "--gen=tgl", "--format=json"], arguments].concat());
    assert_eq!(spec.status, 0, "{}", spec.stderr);
    spec.json_lines()
}

fn names(action: &str, arguments: &[&str]) -> Vec<Value> {
    lines(action, arguments)
        .iter()
        .map(|line| line["name"].clone())
        .collect()
}

#[test]
fn a_layout_shows_nested_structs_and_groups() {
    assert_eq!(
        run(&["spec", "show", "3dstate_constant_vs", "--gen=tgl"]).exits(0),
        "\
3DSTATE_CONSTANT_VS: Gen12 command, 11 dwords
Opcode:       0x78150000 under the mask 0xffff0000
Length:       DWord Length + 2
Engines:      render
Definitions:  builtin

Dword  Bits   Field                           Type
0      7:0    DWord Length                    uint
0      14:8   MOCS                            uint
1      319:0  Constant Body                   3DSTATE_CONSTANT_BODY
1      15:0     [16 bits, repeated 4 times]   group
1      15:0       Read Length                 uint
3      63:0     [2 dwords, repeated 4 times]  group
3      63:5       Buffer                      address
"
    );
}

#[test]
fn json_has_open_groups_and_values() {
    let elements = &lines("show", &["3DSTATE_VERTEX_ELEMENTS"])[0];
    let group = &elements["fields"][1];
    assert_eq!(
        [&elements["dwords"], &group["count"], &group["width"]],
        [&Value::Null, &Value::Null, &json!(64)]
    );
    let control = group["fields"][0]["fields"]
        .as_array()
        .unwrap()
        .last()
        .unwrap();
    assert_eq!(
        [&control["name"], &control["bits"]],
        ["Component 0 Control", "30:28"]
    );
    assert_eq!(
        (&control["start"], &control["values"][1]),
        (&json!(92), &json!({"value": 1, "name": "STORE_SRC"}))
    );
    assert!(
        run(&["spec", "show", "surface_format", "--gen=tgl"])
            .exits(0)
            .contains("0xc7   ISL_FORMAT_R8G8B8A8_UNORM\n")
    );
}

#[test]
fn defaults_are_shown() {
    let xml = r#"<genxml name="T" gen="12"><struct name="S" length="1">
        <field name="Bias" start="0" end="12" type="s4.8" default="3"/></struct></genxml>"#;
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, xml).unwrap();
    let text = run(&[
        "spec",
        "show",
        "s",
        "--gen=12",
        "--xml",
        file.path().to_str().unwrap(),
    ])
    .exits(0);
    assert!(
        text.ends_with("0      12:0  Bias   s4.8, default 3\n"),
        "{text}"
    );
}

#[test]
fn numbers_find_registers_and_commands() {
    assert_eq!(
        names("show", &["0x233c", "0x22358", "0x7008", "0x78100007"]),
        ["CL_INVOCATION_COUNT", "TIMESTAMP", "GT_MODE", "3DSTATE_VS"]
    );
    assert!(
        run(&["spec", "show", "0x1234", "--gen=tgl"])
            .refusal()
            .contains("no known register at 0x1234")
    );
}

#[test]
fn lists_narrow_by_glob_and_kind() {
    assert_eq!(
        names("list", &["mi_batch_buffer_*"]),
        ["MI_BATCH_BUFFER_END", "MI_BATCH_BUFFER_START"]
    );
    assert_eq!(
        names("list", &["*vertex_buffer*", "--kind=structs"]),
        ["VERTEX_BUFFER_STATE"]
    );
    let all = run(&["spec", "list", "--gen=xe2"]).exits(0);
    assert!(
        [
            "COMPUTE_WALKER",
            "SAMPLER_STATE",
            "CS_GPR15",
            "3D_Prim_Topo_Type"
        ]
        .iter()
        .all(|name| all.contains(name))
    );
}

#[test]
fn a_slip_gets_advice() {
    assert!(
        run(&["spec", "show", "3dprimitve", "--gen=tgl"])
            .refusal()
            .contains("did you mean 3DPRIMITIVE?")
    );
    assert!(run(&["spec", "list"]).refusal().contains("--gen"));
}

#[test]
fn fields_are_listed_by_any_spelling_of_their_name() {
    let expected = "\
Kind     Name          Dword  Bits   Field            Type
command  PIPE_CONTROL  1      30:30  L3 Fabric Flush  bool
";
    for typed in [
        "--field=l3 fabric*",
        "--field=L3FabricFlush",
        "l3_fabric_flush",
    ] {
        assert_eq!(
            run(&["spec", "list", "--gen=tgl", typed]).exits(0),
            expected
        );
    }
    let nested = &lines("list", &["3DSTATE_VERTEX_BUFFERS", "--field=buffer pitch"])[0]["fields"];
    assert_eq!(
        (&nested[0]["start"], &nested[0]["group"]["width"]),
        (&json!(32), &json!(128))
    );
    let refusal = run(&["spec", "list", "--gen=tgl", "--field=L3 Fabrik Flush"]).refusal();
    assert!(
        refusal.contains("did you mean L3 Fabric Flush"),
        "{refusal}"
    );
}

#[test]
fn a_diff_shows_what_was_added_removed_moved_and_renamed() {
    let folder = tempfile::tempdir().unwrap();
    let old = r#"<genxml gen="11"><struct name="T_GONE" length="1"/><struct name="T_SAME" length="1"/><struct name="T_S" length="1">
        <field name="Moves" start="0" end="3" type="uint"/><field name="Old Name" start="8" end="8" type="bool"/>
        <field name="Dropped" start="9" end="9" type="bool"/><field name="Kept" start="10" end="10" type="bool"/>
        <field name="Mode" start="12" end="13" type="uint"><value name="A" value="0"/><value name="B" value="1"/></field></struct></genxml>"#;
    let new = r#"<genxml gen="12"><struct name="T_SAME" length="1"/><struct name="T_S" length="2">
        <field name="Moves" start="32" end="36" type="uint"/><field name="New Name" start="8" end="8" type="bool"/>
        <field name="Kept" start="10" end="10" type="uint"/><field name="Added" start="16" end="31" type="int"/>
        <field name="Mode" start="12" end="13" type="uint"><value name="A" value="0"/><value name="C" value="1"/></field></struct></genxml>"#;
    std::fs::write(folder.path().join("old.xml"), old).unwrap();
    std::fs::write(folder.path().join("new.xml"), new).unwrap();
    let diff = |more: &[&str]| {
        let arguments = ["spec", "diff", "icl", "tgl", "--xml=."];
        Run::of(aubscope().current_dir(&folder).args(arguments).args(more))
    };
    assert_eq!(
        diff(&["t_*"]).exits(1),
        "\
--- Gen11 (.)
+++ Gen12 (.)
- struct T_GONE, 1 dword
~ struct T_S, 1 dword -> 2 dwords
    ~ dword 0 8:8                 Old Name -> New Name  bool
    - dword 0 9:9                 Dropped               bool
    ~ dword 0 13:12               Mode                  uint
                                                          ~ 1 = B -> C
    + dword 0 31:16               Added                 int
    ~ dword 0 3:0 -> dword 1 4:0  Moves                 uint

2 definitions: 0 added, 1 removed, 1 changed
"
    );
    assert!(diff(&["t_same"]).exits(0).ends_with("No differences\n"));
    assert!(diff(&["t_sane"]).refusal().contains("did you mean T_SAME"));
    let moved = &diff(&["t_s", "--format=json"]).json_lines()[0]["fields"][4];
    assert_eq!(
        [
            &moved["change"],
            &moved["old"]["bits"],
            &moved["new"]["bits"]
        ],
        ["changed", "3:0", "4:0"]
    );
}

#[test]
fn a_field_that_a_partial_layout_lacks_is_no_difference() {
    let text = run(&["spec", "diff", "ivb", "hsw", "3DSTATE_VS"]).exits(0);
    assert!(text.ends_with("No differences\n"), "{text}");
}

#[test]
fn a_layout_names_its_true_source_and_no_advice_is_given_twice() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let xml = r#"<genxml gen="9"><struct name="S" length="1"><field name="F" start="0" end="32" type="uint"/></struct></genxml>"#;
    std::fs::write(&file, xml).unwrap();
    let path = file.path().to_str().unwrap();
    let sources = |name| {
        let shown = run(&[
            "spec",
            "show",
            name,
            "--gen=skl",
            "--format=json",
            "--xml",
            path,
        ]);
        assert!(shown.stderr.contains(r#":1: S: the field "F" runs past"#));
        shown.json_lines()[0]["sources"].clone()
    };
    assert_eq!(
        [sources("S"), sources("MI_NOOP")],
        [json!([path]), json!(["builtin"])]
    );

    // 3DSTATE_DX9_CONSTANT_BUFFER_POOL_ALLOC, which is known only by name, and the batch's end.
    let batch = [0x791b_0002_u32, 0, 0, 0, 0x0500_0000]
        .map(u32::to_le_bytes)
        .concat();
    let advice = run_on(batch, &["-", "--raw", "--gen=skl", "--xml", path]).stderr;
    assert!(
        advice.contains(&format!("which {path} does not")),
        "{advice}"
    );
}
