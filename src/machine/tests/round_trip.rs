//! Whatever is written into a trace is read back, wherever the page edges fall.

use proptest::collection::vec;
use proptest::prelude::*;

use super::*;
use crate::Value;

/// The name and value of each field of the batch's first command, nested ones included.
fn decode(address: u64, command: &[u32]) -> Vec<(String, i128)> {
    fn collect<'a>(
        fields: impl Iterator<Item = crate::FieldValue<'a>>,
        found: &mut Vec<(String, i128)>,
    ) {
        for field in fields {
            let value = match field.value() {
                Value::Struct(record) => {
                    collect(record.fields(), found);
                    continue;
                }
                Value::Signed(number) => number.into(),
                _ => field.raw().into(),
            };
            found.push((field.name().into(), value));
        }
    }
    let decoder = Trace::tiger_lake().run(address, command).decoder();
    let decoded = commands(&decoder).nth(1).unwrap();
    assert_eq!(
        (decoded.address(), decoded.dwords().collect()),
        (address, command.to_vec())
    );
    let mut found = Vec::new();
    collect(decoded.fields(), &mut found);
    found
}

fn values(fields: &[(String, i128)], name: &str) -> Vec<i128> {
    fields
        .iter()
        .filter(|field| field.0 == name)
        .map(|field| field.1)
        .collect()
}

/// Up to 200 dwords before a page edge, anywhere in the address space.
fn near_an_edge() -> impl Strategy<Value = u64> {
    (1..1u64 << 35, 0..200u64).prop_map(|(page, back)| page * 4096 - back * 4)
}

proptest! {
    #![proptest_config(crate::testing::seeded(24))]

    #[test]
    fn any_number_of_register_pairs(address in near_an_edge(), pairs in vec((0..1u32 << 21, any::<u32>()), 1..=128)) {
        let mut command = vec![0x1100_0000 | (2 * pairs.len() as u32 - 1)];
        command.extend(pairs.iter().flat_map(|(register, value)| [register * 4, *value]));
        let fields = decode(address, &command);
        let (offsets, data): (Vec<i128>, Vec<i128>) = pairs.iter().map(|(register, value)| (i128::from(register * 4), i128::from(*value))).unzip();
        prop_assert_eq!(values(&fields, "Register Offset"), offsets);
        prop_assert_eq!(values(&fields, "Data DWord"), data);
    }

    #[test]
    fn any_number_of_vertex_buffers(address in near_an_edge(), starts in vec(0..1u64 << 48, 1..=33)) {
        let mut command = vec![0x7808_0000 | (4 * starts.len() as u32 - 1)];
        command.extend((0..).zip(&starts).flat_map(|(index, start)| [index << 26, *start as u32, (start >> 32) as u32, 64]));
        let fields = decode(address, &command);
        prop_assert_eq!(values(&fields, "Vertex Buffer Index"), (0..starts.len() as i128).collect::<Vec<_>>());
        prop_assert_eq!(values(&fields, "Buffer Starting Address"), starts.into_iter().map(i128::from).collect::<Vec<_>>());
    }

    #[test]
    fn any_draw_parameters(back in 0..7u64, vertices: u32, instances: u32, base: i32) {
        let fields = decode(BATCH - 4 * back, &[0x7b00_0005, 0, vertices, 0, instances, 0, base.cast_unsigned()]);
        let found = ["Vertex Count Per Instance", "Instance Count", "Base Vertex Location"].map(|name| values(&fields, name));
        prop_assert_eq!(found, [[i128::from(vertices)], [instances.into()], [base.into()]]);
    }
}

#[test]
fn the_longest_commands_keep_every_element() {
    let mut loads = vec![0x1100_0077];
    loads.extend((0..60).flat_map(|n| [0x2600 + 4 * n, n]));
    assert_eq!(
        values(&decode(BATCH, &loads), "Data DWord"),
        (0..60).collect::<Vec<_>>()
    );

    let declarations = [vec![0x7917_0101, 0, 128], vec![1; 256]].concat();
    assert_eq!(
        values(&decode(BATCH, &declarations), "Component Mask").len(),
        128 * 4
    );
}
