use serde_json::{Value, json};

use crate::run;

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
