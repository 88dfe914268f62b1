//! Driver libraries: reading them, finding them, and what the built-in set adds to them.

use std::fs;
use std::io::Write;

use tempfile::TempDir;

use super::*;

/// A library that holds `documents`, each a version and a body, as Mesa's build embeds them.
fn library(documents: &[(&str, &str)]) -> Vec<u8> {
    // Only a text of some size is given Huffman codes of its own.
    let filler: String = (0..200)
        .map(|n| format!("<struct name=\"S{n}\"/>"))
        .collect();
    let code = b"\x7fELF x\x9c\x04 not this".to_vec();
    let mut encoder = flate2::write::ZlibEncoder::new(code, Default::default());
    for (version, body) in documents {
        let text = format!(
            "<?xml version=\"1.0\" ?>\n<genxml gen=\"{version}\">\n{body}{filler}</genxml>\n"
        );
        encoder.write_all(text.as_bytes()).unwrap();
    }
    [encoder.finish().unwrap(), b"more code".to_vec()].concat()
}

/// Loads `generation` as if `libraries` were the installed drivers.
fn installed(libraries: &[Vec<u8>], generation: Generation) -> Definitions {
    let folder = TempDir::new().unwrap();
    let paths = libraries.iter().enumerate().map(|(index, bytes)| {
        let path = folder.path().join(format!("{index}.so"));
        fs::write(&path, bytes).unwrap();
        path
    });
    LoadOptions::new().first_usable(paths, generation).unwrap()
}

fn named(library: &[u8], generation: Generation) -> Result<Definitions, DefinitionsError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, library).unwrap();
    Definitions::load(
        generation,
        &[Source::Path(file.path().into()), Source::BuiltIn],
    )
}

#[test]
fn documents_import_each_other_under_any_release_s_file_names() {
    let base = holder("INNER", "Old", "uint") + &holder("DROPPED", "Old", "uint");
    for [gen12, gen125, xe2] in [
        ["gen12.xml", "gen125.xml", "gen20.xml"],
        ["gen120.xml", "gen125.xml", "gen200.xml"],
        ["gen120.xml", "gen125.xml", "xe2.xml"],
    ] {
        let import = |name: &str, inner: &str| format!(r#"<import name="{name}">{inner}</import>"#);
        let driver = library(&[
            ("12", &base),
            ("12.5", &import(gen12, r#"<exclude name="DROPPED"/>"#)),
            (
                "20",
                &(import(gen125, "") + &holder("OUTER", "Held", "INNER")),
            ),
            ("30", &import(xe2, "")),
        ]);
        let definitions = named(&driver, Generation::XE3).unwrap();
        assert_eq!(lines(&definitions, "OUTER", &[7])[1], "Old: 7");
        assert!(definitions.layout("DROPPED").is_none());
        assert!(named(&driver, GEN).unwrap().layout("OUTER").is_none());
    }
}

#[test]
fn a_driver_that_cannot_be_read_is_an_error_if_named_and_a_warning_if_found() {
    let broken = library(&[("12", r#"<import name="gen110.xml"/>"#)]);
    let cause = ", document 1:3: cannot import gen110.xml: no such file";
    assert!(
        named(&broken, GEN)
            .unwrap_err()
            .to_string()
            .ends_with(cause)
    );

    let whole = library(&[("12", "")]);
    let cut = whole[..whole.len() - 20].to_vec();
    let stub = b"\x7fELF".to_vec();
    let definitions = installed(&[broken, stub, cut, whole], GEN);
    assert!(definitions.source().to_string().ends_with("3.so"));
    let [first, second] = definitions.warnings() else {
        panic!("{:?}", definitions.warnings());
    };
    assert!(first.starts_with("an installed driver was skipped") && first.ends_with(cause));
    assert!(second.contains("2.so: its genxml is damaged"), "{second}");
}

#[test]
fn a_driver_older_than_the_generation_gives_way_to_the_built_in_set() {
    let early_walker = r#"<instruction name="COMPUTE_WALKER" opcode="0x7208" length="39"/>"#;
    for driver in [library(&[("12", "")]), library(&[("20", early_walker)])] {
        let definitions = installed(&[driver], Generation::XE2);
        assert_eq!(*definitions.source(), Source::BuiltIn);
        assert!(definitions.outdated_driver().unwrap().ends_with("0.so"));
    }
}

const OLD_COMMANDS: &str = r#"
    <instruction name="PIPE_CONTROL" opcode="0x7a00" length="6" length_bits="8">
      <field name="Their Flush" start="32" end="32" type="bool"/>
      <field name="Post Sync Operation" start="46" end="47" type="uint"><value name="Nothing" value="0"/></field>
      <field name="Unused" start="60" end="63" type="mbz"/>
      <field name="Address" start="66" end="95" type="address"/>
    </instruction>
    <instruction name="3DSTATE_TE" opcode="0x781c" length="3" length_bits="8"/>"#;

#[test]
fn an_installed_driver_hides_nothing_that_the_built_in_set_knows() {
    let definitions = installed(&[library(&[("12", OLD_COMMANDS)])], GEN);
    let shown = lines(
        &definitions,
        "PIPE_CONTROL",
        &[0x7a00_0004, 0x4000_c001, 0x1000, 0x12, 0, 0],
    );
    let of = |name: &str| Vec::from_iter(shown.iter().filter_map(|line| line.strip_prefix(name)));
    assert_eq!(of("Their Flush: "), ["true"]);
    assert_eq!(of("L3 Fabric Flush: "), ["true"]);
    assert_eq!(of("Address: "), ["0x1200001000"]);
    assert_eq!(of("Post Sync Operation: "), ["3 (Write Timestamp)"]);
    assert!(of("Unused").is_empty() && of("Depth Cache Flush").is_empty());
    let origin = |name| definitions.layout(name).unwrap().origin;
    assert_eq!(
        ["S0", "PIPE_CONTROL", "MI_NOOP"].map(origin),
        [Origin::Source, Origin::Both, Origin::BuiltIn]
    );
}

#[test]
fn a_named_source_is_shown_as_it_is_and_still_binds_by_the_built_in_names() {
    let definitions = named(&library(&[("12", OLD_COMMANDS)]), GEN).unwrap();
    assert_eq!(lines(&definitions, "PIPE_CONTROL", &[0; 6]).len(), 5);
    let slot = |name| definitions.layout("PIPE_CONTROL").unwrap().slot(&[name]);
    assert_eq!(slot("L3 Fabric Flush"), Some(Slot::new(62, 1)));
    assert_eq!(slot("Depth Cache Flush Enable"), slot("Their Flush"));
    let lengths = definitions.layout("3DSTATE_TE").unwrap().known_lengths();
    assert_eq!(Vec::from_iter(lengths), [3, 4, 5]);
}

#[test]
fn drivers_are_found_where_distributions_put_them() {
    let debian = format!("usr/lib/{}-linux-gnu", std::env::consts::ARCH);
    let found = |files: &[&str], chosen: &[&str]| {
        let root = TempDir::new().unwrap();
        for file in files.iter().map(|file| root.path().join(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        let chosen = chosen
            .iter()
            .map(|folder| root.path().join(folder))
            .collect();
        let relative = |path: PathBuf| {
            path.strip_prefix(&root)
                .unwrap()
                .to_str()
                .unwrap()
                .to_owned()
        };
        Vec::from_iter(installed::drivers_under(root.path(), chosen).map(relative))
    };
    for file in [
        &format!("{debian}/dri/iris_dri.so"),
        &format!("{debian}/libgallium-25.0.7-0ubuntu0.24.04.1.so"),
        "usr/lib64/libgallium-25.1.4.so",
        "usr/lib64/libvulkan_intel.so",
        "usr/lib/libgallium-26.1.6-arch1.1.so",
    ] {
        assert_eq!(found(&[file, "usr/lib/libvulkan_radeon.so"], &[]), [file]);
    }
    let own_build = [
        "opt/lib/dri/iris_dri.so",
        "opt/lib/libgallium-26.2.0.so",
        "usr/lib/dri/iris_dri.so",
    ];
    assert_eq!(found(&own_build, &["opt/lib/dri"]), own_build);
}
