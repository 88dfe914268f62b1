//! Sources, imports and refusals.

use std::fs;

use tempfile::TempDir;

use super::*;
use crate::spec::library::Library;
use crate::spec::merge::Merged;

fn folder(files: &[(&str, &str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, version, body) in files {
        let text = format!("<genxml gen=\"{version}\">\n{body}\n</genxml>");
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn load_from(folder: &TempDir) -> Result<Definitions, DefinitionsError> {
    Definitions::load(GEN, &[Source::Path(folder.path().into()), Source::BuiltIn])
}

fn refusal(body: &str) -> String {
    Definitions::from_text(GEN, &document(body))
        .unwrap_err()
        .to_string()
}

#[test]
fn a_file_is_matched_by_its_gen_attribute_and_overrides_what_it_imports() {
    let old = ["KEPT", "REPLACED", "DROPPED"]
        .map(|name| holder(name, "Old", "uint"))
        .concat();
    let new = format!(
        r#"<import name="gen12.xml"><exclude name="DROPPED"/></import>{}"#,
        holder("REPLACED", "New", "uint")
    );
    let definitions = load_from(&folder(&[
        ("gen12.xml", "11", &old),
        ("any.xml", "12", &new),
    ]))
    .unwrap();
    assert_eq!(lines(&definitions, "KEPT", &[1]), ["Old: 1"]);
    assert_eq!(lines(&definitions, "REPLACED", &[1]), ["New: 1"]);
    assert!(definitions.layout("DROPPED").is_none());
}

#[test]
fn an_inherited_field_follows_an_enum_that_grows_but_not_one_that_is_renumbered() {
    let values = |name: &str, a: u32, more: &str| {
        format!(r#"<enum name="{name}"><value name="A" value="{a}"/>{more}</enum>"#)
    };
    let old = [
        values("GROWS", 0, ""),
        values("MOVES", 8, ""),
        holder("G", "F", "GROWS"),
        holder("M", "F", "MOVES"),
    ]
    .concat();
    let new = [
        r#"<import name="old.xml"/>"#.into(),
        values("GROWS", 0, r#"<value name="B" value="1"/>"#),
        values("MOVES", 0, ""),
        holder("N", "F", "MOVES"),
    ];
    let definitions = load_from(&folder(&[
        ("old.xml", "11", &old),
        ("new.xml", "12", &new.concat()),
    ]))
    .unwrap();
    assert_eq!(lines(&definitions, "G", &[1]), ["F: 1 (B)"]);
    assert_eq!(lines(&definitions, "N", &[0]), ["F: 0 (A)"]);
    assert_eq!(lines(&definitions, "M", &[0]), ["F: 0"]);
    assert_eq!(lines(&definitions, "M", &[8]), ["F: 8"]);
}

#[test]
fn a_source_without_the_generation_is_passed_over() {
    let definitions = load_from(&folder(&[("gen9.xml", "9", "")])).unwrap();
    assert_eq!(*definitions.source(), Source::BuiltIn);
}

#[test]
fn the_built_in_set_supplies_missing_commands_and_takes_over_none() {
    let definitions = load(r#"<instruction name="THEIR_END" opcode="0x0500" length="1"/>"#);
    let name = |header| {
        definitions
            .instruction(header, EngineClass::Render)
            .map(|layout| layout.name.as_str())
    };
    assert_eq!(name(0x0500_0000), Some("THEIR_END"));
    assert_eq!(name(0x7b00_0005), Some("3DPRIMITIVE"));
    assert_eq!(name(0x7b00_0808), Some("3DPRIMITIVE_EXTENDED"));
    assert_eq!(name(0xffff_ffff), None);
}

#[test]
fn the_engine_decides_between_equal_opcodes_and_rejects_none() {
    let definitions = load(
        r#"<instruction name="FOR_VIDEO" opcode="0x7000" length_bits="12" engine="video"/>
           <instruction name="FOR_RENDER" opcode="0x7000" length_bits="16" engine="render"/>
           <instruction name="A_BLIT" opcode="0x5100" length_bits="8" engine="blitter"/>"#,
    );
    let name = |header, class| {
        definitions
            .instruction(header, class)
            .unwrap()
            .name
            .as_str()
    };
    assert_eq!(name(0x7000_0000, EngineClass::Video), "FOR_VIDEO");
    assert_eq!(name(0x7000_0000, EngineClass::Compute), "FOR_RENDER");
    assert_eq!(name(0x5100_0000, EngineClass::Video), "A_BLIT");
}

#[test]
fn a_file_that_imports_itself_is_refused() {
    let files = [
        ("a.xml", "12", r#"<import name="b.xml"/>"#),
        ("b.xml", "11", r#"<import name="a.xml"/>"#),
    ];
    let message = load_from(&folder(&files)).unwrap_err().to_string();
    assert!(
        message.ends_with("b.xml:2: importing a.xml makes it import itself"),
        "{message}"
    );
}

#[test]
fn bad_definitions_are_refused_with_their_line_and_cause() {
    let group = |count: u32, size: u32, inner: &str| {
        format!(r#"<group count="{count}" start="0" size="{size}">{inner}</group>"#)
    };
    let within = |members: String| format!(r#"<struct name="S">{members}</struct>"#);
    let cases = [
        (
            holder("S", "F", "S"),
            r#"S: field "F" makes S contain itself"#,
        ),
        (
            holder("S", "F", "NOPE"),
            r#"S: field "F" has the unknown type "NOPE""#,
        ),
        (
            holder("S", "&#27;[2J", "uint"),
            r#"the name "\u{1b}[2J" holds a control or invisible character"#,
        ),
        (
            holder("S", "a&#x202e;b", "uint"),
            r#"the name "a\u{202e}b" holds a control or invisible character"#,
        ),
        (
            within(r#"<field name="F" start="9" end="3" type="uint"/>"#.into()),
            r#"field "F" cannot run from bit 9 to bit 3"#,
        ),
        (
            within(r#"<field name="F" start="x" end="3" type="uint"/>"#.into()),
            r#"start="x" is not a number"#,
        ),
        (within(group(0, 0, "")), "a group's size cannot be 0"),
        (
            within(group(4000, 1, &group(4000, 1, ""))),
            "S: expands to more fields than the limit of 65536",
        ),
        (
            within((0..17).fold(String::new(), |inner, _| group(1, 1, &inner))),
            "groups nest deeper than the limit of 16",
        ),
        ("<surprise/>".into(), "<surprise> does not belong here"),
    ];
    for (body, cause) in cases {
        assert_eq!(refusal(&body), format!("test.xml:2: {cause}"));
    }
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let text = document(&holder("S", "F", "uint"));
    for length in text.find('\n').unwrap()..text.len() {
        let library = Library::text("cut.xml".as_ref(), text[..length].into());
        assert!(Merged::load(&library, GEN).is_err(), "{}", &text[..length]);
    }
}

#[test]
fn an_amendment_replaces_the_fields_that_it_overlaps_and_keeps_the_rest() {
    let old = r#"<struct name="S" length="1">
        <field name="Kept" start="0" end="3" type="uint"/><field name="Narrow" start="4" end="7" type="uint"/></struct>"#;
    let new = r#"<import name="old.xml"/><struct name="S" amends="true" length="2">
        <field name="Wide" start="4" end="11" type="uint"/><field name="Gone" start="32" end="32" type="bool" retired="true"/></struct>"#;
    let definitions =
        load_from(&folder(&[("old.xml", "11", old), ("new.xml", "12", new)])).unwrap();
    assert_eq!(
        lines(&definitions, "S", &[0x121, 1]),
        ["Kept: 1", "Wide: 18"]
    );
    assert_eq!(
        definitions.layout("S").unwrap().slot(&["Gone"]),
        Some(Slot::new(32, 1))
    );
    assert_eq!(
        refusal(r#"<struct name="S" amends="true"/>"#),
        "test.xml:2: S amends nothing that this file imports"
    );
}

#[test]
fn fields_that_overlap_or_pass_the_end_get_a_warning() {
    let definitions = load(
        r#"<struct name="S" length="2">
             <field name="A" start="0" end="7" type="uint"/><field name="B" start="7" end="8" type="uint"/>
             <field name="Zero" start="0" end="31" type="mbz"/>
             <group count="3" start="32" size="16"><field name="C" start="0" end="15" type="uint"/></group>
           </struct>"#,
    );
    assert_eq!(
        definitions.warnings(),
        [
            r#"test.xml:2: S: the field "C" runs past the length of 2 dwords"#,
            r#"test.xml:2: S: the fields "A" and "B" overlap"#,
        ]
    );
}
