//! The rules of the report, on logs.

use proptest::prelude::*;

use super::*;

const FULL: &str = "41 inst, 1 loops, 8894 cycles, 3:4 spills:fills, 2 sends, scheduled with mode top-down, \
                    Promoted 5 constants, compacted 720 to 560 bytes.";

/// Each program's title, and its figures by name.
fn contents(text: &str) -> Vec<String> {
    let side = Log::read(text.as_bytes()).programs;
    let describe = |program: &Program| {
        let figures = side
            .measures
            .iter()
            .filter_map(|name| Some(format!(" {name}={}", program.figure(side.measure(name))?)));
        let (name, stage) = program.title();
        format!("{name}|{stage}|{}", figures.collect::<String>())
    };
    side.programs.iter().map(describe).collect()
}

fn log(measure: &str, values: &[u32]) -> Programs {
    let line = |(index, value)| format!("p{index} - FS SIMD8 shader: {value} {measure}\n");
    let text: String = values.iter().enumerate().map(line).collect();
    Log::read(text.as_bytes()).programs
}

fn confidence(measure: &str, old: &[u32], new: &[u32]) -> Option<Confidence> {
    let (old, new) = (log(measure, old), log(measure, new));
    Report::of(&old, &new, &Options::default())
        .unwrap()
        .outcomes[0]
        .confidence
}

#[test]
fn a_line_gives_every_figure() {
    assert_eq!(
        contents(&format!("a/b.shader_test - FS SIMD16 shader: {FULL}")),
        [
            "a/b.shader_test|FS SIMD16| instructions=41 loops=1 cycles=8894 spills=3 fills=4 sends=2 constants=5 bytes=560"
        ]
    );
    assert_eq!(
        contents("a - VS vec4 shader: 1.5 cycles, 2 sends."),
        ["a|VS vec4| cycles=1.5 sends=2"]
    );
}

#[test]
fn what_surrounds_a_line_changes_nothing() {
    let line = "a - FS SIMD8 shader: 4 inst, 2 sends";
    for text in [
        format!("\u{feff}{line}\r\n\r\n"),
        format!("ATTENTION: default value of option x overridden\n12:00:01 - {line}  \n"),
        line.replace('-', "–"),
        format!("50%\r\x1b[32m{line}\x1b[m\r"),
        format!(
            "b - FS SIMD16 shader: failed to compile\n> {}",
            line.replace(' ', " \t")
        ),
    ] {
        assert_eq!(contents(&text), contents(line), "{text:?}");
    }
}

#[test]
fn lines_that_are_not_taken_as_they_stand_are_counted() {
    let log = Log::read(
        b"a - VS shader: 4 inst\na - VS shader: 4 inst\na - VS shader: 5 inst\n\
          b - VS shader: 4 inst, ? cycles\nc - VS shader: 4 inst, inf cycles\n",
    );
    assert_eq!(log.repeats, Lines { count: 1, first: 3 });
    assert_eq!(log.damaged, Lines { count: 2, first: 4 });
    let first = &log.programs.programs[0];
    assert_eq!(
        first.figure(log.programs.measure("instructions")),
        Some(5.0)
    );
}

#[test]
fn the_compilers_own_log_names_variants_by_their_turn() {
    let entry = |name: &str, sha1: &str, count: u32| {
        format!(
            "Native code for unnamed tessellation control shader {name} (src_hash 0x0000002a) (sha1 {sha1})\n\
             SIMD8 shader: {count} instructions. 0:0 spills:fills, 2 sends, scheduled with mode top-down. \
             Non-SSA regs (after NIR): 11. Compacted 256 to 208 bytes (19%)\n   START B0\n"
        )
    };
    let vec4 = "Native code for x.vert vertex shader GLSL2 (sha1 cc):\nVS vec4 shader: 7 instructions. 1 loops.\n";
    let entries = [
        ("GLSL7", "aa", 3),
        ("GLSL7", "aa", 3),
        ("GLSL7", "bb", 4),
        ("(null)", "dd", 5),
    ];
    let rest = "spills=0 fills=0 sends=2 non-SSA regs=11 bytes=208";
    assert_eq!(
        contents(
            &(entries
                .map(|(name, sha1, count)| entry(name, sha1, count))
                .concat()
                + vec4)
        ),
        [
            format!("GLSL7|TCS SIMD8| instructions=3 {rest}"),
            format!("GLSL7#2|TCS SIMD8| instructions=4 {rest}"),
            format!("0x0000002a|TCS SIMD8| instructions=5 {rest}"),
            "x.vert/GLSL2|VS vec4| instructions=7 loops=1".into(),
        ]
    );
}

#[test]
fn mesa_26_names_binaries_by_blake3_and_counts_registers() {
    let entry = "Native code for unnamed vertex shader GLSL1 (src_hash 0x182afb7b) (blake3 1b1b)\n\
                 SIMD8 shader: 36 instructions. Promoted 0 constants. GRF registers: 96.\n";
    assert_eq!(
        contents(&entry.repeat(2)),
        ["GLSL1|VS SIMD8| instructions=36 constants=0 GRF registers=96"]
    );
}

#[test]
fn a_change_in_loops_takes_a_program_out_of_other_figures() {
    let old =
        Log::read(b"a - CS shader: 10 inst, 1 loops\nb - CS shader: 5 inst, 0 loops").programs;
    let new =
        Log::read(b"a - CS shader: 90 inst, 0 loops\nb - CS shader: 5 inst, 0 loops").programs;
    for (ignores_loops, instructions) in [(false, (5.0, 5.0)), (true, (15.0, 95.0))] {
        let options = Options {
            ignores_loops,
            ..Options::default()
        };
        let outcomes = Report::of(&old, &new, &options).unwrap().outcomes;
        let totals: Vec<_> = outcomes
            .iter()
            .map(|one| (one.shared.old, one.shared.new))
            .collect();
        assert_eq!(totals, [instructions, (1.0, 0.0)]);
    }
}

#[test]
fn an_interval_follows_students_t() {
    // The changes have a mean of -2.5 and a standard error of 0.6455; t is 3.1824 for three degrees of freedom.
    let value = confidence("inst", &[10; 4], &[9, 8, 7, 6]).unwrap().value;
    assert_eq!(
        format!("{:.3} {:.3}", value.low, value.high),
        "-4.554 -0.446"
    );
    assert!(confidence("inst", &[10; 3], &[9, 8, 7]).is_none());
    assert!(confidence("spills", &[10; 4], &[9, 8, 7, 6]).is_none());
}

#[test]
fn a_verdict_needs_both_intervals_on_one_side() {
    let verdict =
        |measure, old: &[u32], new: &[u32]| confidence(measure, old, new).unwrap().verdict;
    assert_eq!(verdict("inst", &[10; 4], &[9; 4]), Verdict::Helped);
    assert_eq!(verdict("inst", &[9; 4], &[10; 4]), Verdict::Hurt);
    assert_eq!(verdict("threads", &[9; 4], &[10; 4]), Verdict::Helped);
    assert_eq!(
        verdict("inst", &[10; 4], &[9, 11, 9, 12]),
        Verdict::ValueSpansZero
    );
    assert_eq!(
        verdict("inst", &[2, 900, 900, 900], &[1, 899, 899, 899]),
        Verdict::RelativeSpansZero
    );
    let (old, new) = (
        [[1; 20], [9000; 20]].concat(),
        [[2; 20], [8000; 20]].concat(),
    );
    assert_eq!(verdict("inst", &old, &new), Verdict::IntervalsDisagree);
}

#[test]
fn figures_beyond_the_limit_are_noted() {
    let read = |count: usize| {
        let items: String = (0..count).map(|index| format!("1 m{index}, ")).collect();
        Log::read(format!("a - VS shader: {items}").as_bytes()).programs
    };
    assert!(!read(MAX_MEASURES).has_too_many_measures);
    assert!(read(MAX_MEASURES + 1).has_too_many_measures);
}

proptest! {
    #![proptest_config(crate::testing::seeded(128))]

    #[test]
    fn swapping_the_sides_swaps_helped_and_hurt(values in prop::collection::vec((0..9u32, 0..9u32), 1..20)) {
        let (old, new): (Vec<_>, Vec<_>) = values.iter().copied().unzip();
        let (old, new) = (log("inst", &old), log("inst", &new));
        let counts = |old, new| {
            let outcome = Report::of(old, new, &Options::default()).unwrap().outcomes.remove(0);
            (outcome.helped.programs.len(), outcome.hurt.programs.len())
        };
        let falls = values.iter().filter(|(old, new)| new < old).count();
        let rises = values.iter().filter(|(old, new)| new > old).count();
        prop_assert_eq!(counts(&old, &new), (falls, rises));
        prop_assert_eq!(counts(&new, &old), (rises, falls));
    }

    #[test]
    fn no_text_of_a_log_can_steer_a_terminal(name in "[a\x1b\x07\u{9b}é\\[ ]{1,8}", items in "[0-9a:., \x1b]{0,30}") {
        let programs = contents(&format!("{name} - {name} shader: 1 {name}, 2 sends, {items}"));
        prop_assert!(!programs.concat().contains(char::is_control));
    }
}
