//! Layouts over bytes.

use proptest::prelude::*;

use super::*;

fn one_field(attributes: &str, dwords: &[u32]) -> Vec<String> {
    let body = format!(r#"<struct name="S" length="4"><field name="F" {attributes}/></struct>"#);
    lines(&load(&body), "S", dwords)
}

#[test]
fn each_type_reads_as_the_hardware_means_it() {
    let cases: [(&str, &[u32], &str); 11] = [
        (r#"start="4" end="11" type="uint""#, &[0xffff_fabc], "171"),
        (r#"start="0" end="31" type="int""#, &[0xffff_fffb], "-5"),
        (r#"start="8" end="11" type="int""#, &[0x800], "-8"),
        (r#"start="3" end="3" type="bool""#, &[8], "true"),
        (
            r#"start="32" end="63" type="float""#,
            &[0, 0x3f60_0000],
            "0.875000",
        ),
        (r#"start="0" end="15" type="float""#, &[0xc000], "-2.000000"),
        (
            r#"start="1" end="13" type="s4.8""#,
            &[0x1e80 << 1],
            "-1.500000",
        ),
        (r#"start="0" end="11" type="u4.8""#, &[0xe80], "14.500000"),
        (
            r#"start="44" end="95" type="address""#,
            &[0, 0x1234_5fff, 0xfffe],
            "0xfffe12345000",
        ),
        (
            r#"start="5" end="15" type="offset""#,
            &[0xffff_ffff],
            "0x0000ffe0",
        ),
        (
            r#"start="0" end="95" type="uint""#,
            &[1, 2, 3],
            "0x000000030000000200000001",
        ),
    ];
    for (attributes, dwords, value) in cases {
        assert_eq!(
            one_field(attributes, dwords),
            [format!("F: {value}")],
            "{attributes}"
        );
    }
}

#[test]
fn must_be_one_bits_have_no_line() {
    assert_eq!(one_field(r#"start="0" end="0" type="mbo""#, &[1]), [""; 0]);
}

#[test]
fn values_are_named_inline_or_by_enum() {
    let definitions = load(
        r#"<struct name="S" length="1">
             <field name="Inline" start="0" end="3" type="uint"><value name="TWO" value="0x2"/></field>
             <field name="Shared" start="4" end="7" type="LATER"/>
             <field name="Surface Format" start="8" end="16" type="uint"/>
           </struct>
           <enum name="LATER"><value name="ONE" value="1"/></enum>"#,
    );
    assert_eq!(
        lines(&definitions, "S", &[199 << 8 | 0x12]),
        [
            "Inline: 2 (TWO)",
            "Shared: 1 (ONE)",
            "Surface Format: 199 (ISL_FORMAT_R8G8B8A8_UNORM)"
        ]
    );
    assert_eq!(
        lines(&definitions, "S", &[0x33])[..2],
        ["Inline: 3", "Shared: 3"]
    );
}

#[test]
fn both_ways_of_giving_bits_agree() {
    let body = |group: &str, field: &str| {
        format!(
            r#"<struct name="S" length="3"><group count="2" size="16" {group}><field name="F" type="uint" {field}/></group></struct>"#
        )
    };
    for body in [
        body(r#"start="48""#, r#"start="4" end="7""#),
        body(r#"dword="1" offset_bits="16""#, r#"dword="0" bits="7:4""#),
    ] {
        assert_eq!(
            lines(&load(&body), "S", &[0, 0x0070_0000, 0x90]),
            ["F[0]: 7", "F[1]: 9"]
        );
    }
}

#[test]
fn an_open_group_of_fixed_groups_indexes_outermost_first() {
    let definitions = load(
        r#"<struct name="S"><group count="0" start="0" size="32"><group count="2" start="0" size="16">
             <field name="Half" start="0" end="15" type="uint"/>
           </group></group></struct>"#,
    );
    assert_eq!(
        lines(&definitions, "S", &[0x2_0001, 0x4_0003]),
        [
            "Half[0][0]: 1",
            "Half[0][1]: 2",
            "Half[1][0]: 3",
            "Half[1][1]: 4"
        ]
    );
}

#[test]
fn an_open_group_inside_a_struct_runs_to_the_end_of_the_command() {
    let definitions = load(
        r#"<struct name="BODY" length="1"><group count="0" start="0" size="32"><field name="Data" start="0" end="31" type="uint"/></group></struct>
           <struct name="S" length="2"><field name="Body" start="32" end="63" type="BODY"/></struct>"#,
    );
    assert_eq!(
        lines(&definitions, "S", &[0, 5, 6, 7]),
        [
            "Body: <struct BODY>",
            "Data[0]: 5",
            "Data[1]: 6",
            "Data[2]: 7"
        ]
    );
}

#[test]
fn nothing_is_read_past_the_end() {
    let definitions = load(
        r#"<struct name="S" length="9">
             <group count="8" start="0" size="32"><field name="A" start="0" end="31" type="uint"/></group>
             <field name="B" start="256" end="287" type="uint"/>
           </struct>"#,
    );
    assert_eq!(lines(&definitions, "S", &[1, 2]), ["A[0]: 1", "A[1]: 2"]);
}

#[test]
fn a_misplaced_register_pair_group_is_corrected() {
    let definitions = load(
        r#"<instruction name="MI_LOAD_REGISTER_IMM" bias="2" length="3">
             <field name="DWord Length" start="0" end="7" type="uint"/>
             <field name="Opcode" start="23" end="31" type="uint" default="34"/>
             <field name="Register Offset" start="34" end="54" type="offset"/>
             <field name="Data DWord" start="64" end="95" type="uint"/>
             <group count="0" start="64" size="64"><field name="Register Offset" start="2" end="22" type="offset"/></group>
           </instruction>"#,
    );
    assert_eq!(
        lines(
            &definitions,
            "MI_LOAD_REGISTER_IMM",
            &[0x1100_0003, 0x2000, 96, 0x2004, 7]
        )[1..],
        [
            "Register Offset: 0x00002000",
            "Data DWord: 96",
            "Register Offset[0]: 0x00002004",
            "Data DWord[0]: 7"
        ]
    );
}

#[test]
fn a_conditional_end_is_known_whether_or_not_it_compares() {
    let name = "MI_CONDITIONAL_BATCH_BUFFER_END";
    let definitions = load(&format!(
        r#"<instruction name="{name}" bias="2" length="1">
             <field name="Compare Semaphore" start="21" end="21" type="uint" default="0"/>
             <field name="Opcode" start="23" end="31" type="uint" default="54"/>
           </instruction>"#
    ));
    let found = definitions.instruction(0x1b20_0000, EngineClass::Video);
    assert_eq!(found.unwrap().name, name);
    assert_eq!(
        lines(&definitions, name, &[0x1b20_0000]),
        ["Compare Semaphore: 1"]
    );
}

#[test]
fn the_backwards_fault_register_bit_of_2017_loads() {
    let body = r#"<register name="R" length="1" num="0x4094"><field name="GTTSEL" start="11" end="1" type="uint"/></register>"#;
    assert_eq!(lines(&load(body), "R", &[0x1800]), ["GTTSEL: 1"]);
}

proptest! {
    #![proptest_config(crate::testing::seeded(512))]

    #[test]
    fn a_slot_reads_back_any_value_at_any_bit(start in 0..64u32, width in 1..=64u32, value: u64, noise: u128) {
        let mask = u64::MAX >> (64 - width);
        let packed = noise & !(u128::from(mask) << start) | u128::from(value & mask) << start;
        let held = (start + width).div_ceil(8) as usize;
        for bytes in [&packed.to_le_bytes()[..], &packed.to_le_bytes()[..held]] {
            prop_assert_eq!(Slot::new(start, width).read(bytes), value & mask);
        }
    }
}
