//! Help, completions and the manual.

use crate::run;

fn subcommands() -> Vec<String> {
    let help = run(&["--help"]).exits(0);
    let rows = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = rows.filter_map(|row| row.strip_prefix("  ")?.split(' ').next());
    names
        .filter(|name| !matches!(*name, "" | "help"))
        .map(String::from)
        .collect()
}

#[test]
fn every_help_has_an_example() {
    let mut paths = subcommands();
    assert!(paths.len() >= 14, "{paths:?}");
    paths.extend(["spec list".into(), "spec show".into(), String::new()]);
    for path in paths {
        let arguments: Vec<&str> = path.split_whitespace().chain(["--help"]).collect();
        let help = run(&arguments).exits(0);
        let examples = help
            .split_once("\nExample")
            .map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("aubscope {path}")), "{path}");
    }
}

#[test]
fn a_flag_that_a_subcommand_ignores_is_not_in_its_help_and_gets_a_warning() {
    let help = run(&["draws", "--help"]).exits(0);
    assert!(help.contains("--engine") && !help.contains("--headers"));
    for arguments in [["--headers", "draws"], ["draws", "--headers"]] {
        let done = run(&[
            arguments[0],
            arguments[1],
            "--draw=0",
            "traces/tgl-tri.aub.zst",
        ]);
        assert_eq!(
            done.stderr,
            "aubscope: warning: --headers has no effect on draws\n"
        );
        assert!(done.exits(0).contains("TRILIST"));
    }
}

#[test]
fn a_flag_of_the_classic_text_gets_a_warning_in_another_format() {
    let warnings = |format| run(&["--no-offsets", format, "traces/tgl-tri.aub.zst"]).stderr;
    assert_eq!(
        warnings("--format=json"),
        "aubscope: warning: --no-offsets has no effect on this --format\n"
    );
    assert_eq!(warnings("--format=classic"), "");
}

#[test]
fn a_misspelt_subcommand_gets_a_suggestion() {
    let message = run(&["drows", "traces/tgl-tri.aub.zst"]).refusal();
    assert!(message.contains("did you mean draws"), "{message}");
}

#[test]
fn completions_and_manual_pages_cover_every_subcommand() {
    let folder = tempfile::tempdir().unwrap();
    run(&["man", "--out", folder.path().to_str().unwrap()]).exits(0);
    let page = run(&["man"]).exits(0);
    let scripts = ["bash", "zsh", "fish"].map(|shell| run(&["completions", shell]).exits(0));
    for name in subcommands() {
        assert!(page.contains(&format!("aubscope\\-{name}(1)")), "{name}");
        assert!(
            folder.path().join(format!("aubscope-{name}.1")).is_file(),
            "{name}"
        );
        assert!(
            scripts.iter().all(|script| script.contains(&name)),
            "{name}"
        );
    }
}
