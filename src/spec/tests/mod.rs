mod built_in;
mod drivers;
mod fields;
mod loading;

use super::*;

const GEN: Generation = Generation::GEN12;

fn document(body: &str) -> String {
    format!("<genxml name=\"TEST\" gen=\"12\">\n{body}\n</genxml>")
}

fn load(body: &str) -> Definitions {
    Definitions::from_text(GEN, &document(body)).unwrap()
}

fn holder(name: &str, field: &str, ty: &str) -> String {
    format!(
        r#"<struct name="{name}" length="1"><field name="{field}" start="0" end="31" type="{ty}"/></struct>"#
    )
}

/// The `Name: value` lines of the layout `name` over `dwords`, nested structs included.
fn lines(definitions: &Definitions, name: &str, dwords: &[u32]) -> Vec<String> {
    fn collect(record: Record<'_>, lines: &mut Vec<String>) {
        for field in record.fields() {
            let mut value = Vec::new();
            crate::render::write_value(&field, &Default::default(), &mut value);
            lines.push(format!(
                "{}: {}",
                field.label(),
                String::from_utf8(value).unwrap()
            ));
            field.nested().inspect(|nested| collect(*nested, lines));
        }
    }
    let bytes: Vec<u8> = dwords
        .iter()
        .flat_map(|dword| dword.to_le_bytes())
        .collect();
    let mut lines = Vec::new();
    collect(
        Record::new(definitions.layout(name).unwrap(), &bytes),
        &mut lines,
    );
    lines
}
