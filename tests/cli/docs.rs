//! The README's and the manual's examples print what they show, and their links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Examples that use these are left out, as a machine may lack them.
const OUTSIDE: [&str; 6] = ["jq ", "duckdb ", "zstd ", "perl ", "dot ", "kernel.bin"];

fn pages() -> Vec<PathBuf> {
    let folders =
        ["docs", "docs/guides"].map(|folder| fs::read_dir(Path::new(ROOT).join(folder)).unwrap());
    let docs = folders
        .into_iter()
        .flatten()
        .map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain([Path::new(ROOT).join("README.md")]).collect()
}

/// Each `$ command` in a code block, with the lines below it.
fn examples(page: &str) -> Vec<(&str, Vec<&str>)> {
    let blocks = page.split("```").skip(1).step_by(2);
    let examples = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    examples
        .filter(|example| !OUTSIDE.iter().any(|program| example.contains(program)))
        .map(|example| {
            (
                example.lines().next().unwrap(),
                example.lines().skip(1).collect(),
            )
        })
        .collect()
}

/// `...` stands for any number of lines.
fn shows(expected: &[&str], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        ["...", rest @ ..] => (0..=actual.len()).any(|skipped| shows(rest, &actual[skipped..])),
        [line, rest @ ..] => actual.first() == Some(&line.trim_end()) && shows(rest, &actual[1..]),
    }
}

fn output_of(command: &str, folder: &Path) -> String {
    let script = format!("exec 2>&1; aubscope() {{ \"$AUBSCOPE\" \"$@\"; }}; {command}");
    let mut shell = Command::new("sh");
    shell
        .args(["-c", &script])
        .current_dir(folder)
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap());
    shell
        .env("AUBSCOPE", env!("CARGO_BIN_EXE_aubscope"))
        .env("AUBSCOPE_XML", "builtin");
    String::from_utf8(shell.output().unwrap().stdout).unwrap()
}

#[test]
fn examples_print_what_they_show() {
    let (mut count, mut wrong) = (0, Vec::new());
    for path in pages() {
        for (command, expected) in examples(&fs::read_to_string(&path).unwrap()) {
            let output = output_of(command, ROOT.as_ref());
            let actual: Vec<&str> = output.lines().map(str::trim_end).collect();
            if !shows(&expected, &actual) {
                wrong.push(format!("{}: {command}\n{output}", path.display()));
            }
            count += 1;
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
    assert!(count > 25, "only {count} examples were found");
}

#[test]
fn the_readmes_sample_command_decodes() {
    let readme = fs::read_to_string(Path::new(ROOT).join("README.md")).unwrap();
    let line = readme
        .lines()
        .find_map(|line| line.strip_prefix("cargo run --release --"))
        .unwrap();
    assert!(
        output_of(&format!("aubscope {line}"), ROOT.as_ref())
            .contains("Vertex Count Per Instance: 3\n")
    );
}

#[test]
fn links_lead_to_files_and_headings() {
    for path in pages() {
        let page = fs::read_to_string(&path).unwrap();
        let prose = page.split("```").step_by(2);
        for link in prose
            .flat_map(|prose| prose.split("](").skip(1))
            .filter_map(|rest| rest.split(')').next())
        {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                path.clone()
            } else {
                path.with_file_name(file)
            };
            // The packaged crate has no fuzz targets.
            assert!(
                target.exists() || file.contains("fuzz/"),
                "{}: {link}",
                path.display()
            );
            if !anchor.is_empty() {
                let text = fs::read_to_string(target)
                    .unwrap()
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace(['\'', '`', ',', ':'], "");
                assert!(
                    text.contains(&format!("#-{anchor}\n")),
                    "{}: {link}",
                    path.display()
                );
            }
        }
    }
}
