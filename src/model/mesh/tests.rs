use super::*;
use crate::hw::Number::{self, Double, Float, Integer};
use crate::machine::{Memory, Unknown};
use crate::testing::Trace;
use crate::testing::fixtures::*;

const INDICES: u32 = DYNAMIC;
const R32_UINT: u32 = 0xd7;
const TRIANGLE_STRIP: [u32; 2] = [0x784b_0000, 5];
const RECTANGLES: [u32; 2] = [0x784b_0000, 15];
const RESTART_AT_0XFFFF: [u32; 2] = [0x780c_0100, 0xffff];
const WORD_INDICES: [u32; 5] = [0x780a_0003, 1 << 8, INDICES, 0, 4096];

/// One element of buffer 0, all of whose components come from memory.
fn element(format: u32) -> [u32; 3] {
    [0x7809_0001, 1 << 25 | format << 16, 0x1111_0000]
}

/// Runs `commands` with `data` as vertices and `indices` as indices, and reads the first draw.
fn read<T>(
    data: &[u32],
    indices: &[u32],
    commands: &[&[u32]],
    read: impl FnOnce(&Mesh<'_>, &mut Memory<'_>) -> T,
) -> T {
    let mut trace = Trace::tiger_lake();
    trace
        .write(DATA.into(), data)
        .write(INDICES.into(), indices);
    let decoder = trace.run(BATCH, &commands.concat()).decoder();
    let mut walker = decoder.events();
    let command = walker.seek_draw(0).unwrap();
    let (draw, mut work) = (
        walker.draw(&command).unwrap(),
        walker.work(&command).unwrap(),
    );
    read(&Mesh::of(&mut work, &draw).unwrap(), work.memory)
}

fn vertices(mesh: &Mesh<'_>, memory: &mut Memory<'_>) -> Vec<Vertex> {
    let vertices = mesh.vertices(None, memory);
    vertices.map(|(_, vertex)| vertex).collect()
}

fn geometry(mesh: &Mesh<'_>, memory: &mut Memory<'_>) -> Geometry {
    Geometry::of(mesh, Choice::default(), memory).unwrap()
}

/// The instance, index and first component of each vertex.
fn rows(mesh: &Mesh<'_>, memory: &mut Memory<'_>) -> Vec<(u32, u32, Number)> {
    let row = |vertex: Vertex| {
        let value = vertex.attributes[0].as_ref().unwrap()[0];
        (vertex.instance, vertex.index.unwrap(), value)
    };
    vertices(mesh, memory).into_iter().map(row).collect()
}

#[test]
fn a_restart_is_told_before_the_base_vertex_is_added() {
    // Four indices from the second one on, with a base vertex of -1.
    let draw = [0x7b00_0005, 1 << 8, 4, 1, 1, 0, -1_i32 as u32];
    let indices = [3 << 16 | 9, 1 << 16 | 0xffff, 2];
    let buffer = vertex_buffer(0, 4, DATA);
    let commands: [&[u32]; 5] = [
        &buffer,
        &element(R32_UINT),
        &WORD_INDICES,
        &RESTART_AT_0XFFFF,
        &draw,
    ];
    assert_eq!(
        read(&[10, 11, 12], &indices, &commands, rows),
        [
            (0, 2, Integer(12)),
            (0, 0, Integer(10)),
            (0, 1, Integer(11))
        ]
    );
}

#[test]
fn the_first_instance_is_not_divided_by_the_step_rate() {
    let every_second_instance = [0x7849_0001, 1 << 8, 2];
    let draw = [0x7b00_0005, 0, 1, 7, 3, 2, 0];
    let buffer = vertex_buffer(0, 4, DATA);
    let commands: [&[u32]; 4] = [&buffer, &element(R32_UINT), &every_second_instance, &draw];
    assert_eq!(
        read(&[10, 11, 12, 13], &[0], &commands, rows),
        [
            (2, 7, Integer(12)),
            (3, 7, Integer(12)),
            (4, 7, Integer(13))
        ]
    );
}

#[test]
fn each_format_gives_the_components_that_it_stores() {
    let decoded = |format: u32, data: &[u32]| {
        let commands: [&[u32]; 3] = [&vertex_buffer(0, 16, DATA), &element(format), &draw(1)];
        read(data, &[0], &commands, vertices)[0].attributes[0].clone()
    };
    let (b8g8r8a8_unorm, r16g16_float, r16g16_sint, r64_passthru) = (0xc0, 0xd0, 0xce, 0xa1);
    let colour = [0.0, 0.2, 1.0, 0.0].map(Float);
    assert_eq!(decoded(b8g8r8a8_unorm, &[0x33ff]), Ok(colour.into()));
    assert_eq!(
        decoded(r16g16_float, &[0xc000_3800]),
        Ok(vec![Float(0.5), Float(-2.0)])
    );
    assert_eq!(
        decoded(r16g16_sint, &[0xffff_0007]),
        Ok(vec![Integer(7), Integer(-1)])
    );
    assert_eq!(
        decoded(r64_passthru, &[0x9999_999a, 0x3fb9_9999]),
        Ok(vec![Double(0.1)])
    );
    let bc1_unorm = 0x186;
    assert!(matches!(decoded(bc1_unorm, &[0]), Err(Gap::Format(_))));
}

#[test]
fn a_vertex_past_the_end_of_its_buffer_is_zero_whatever_lies_there() {
    let six_bytes = [0x7808_0003, 1 << 14 | 4, DATA, 0, 6];
    let commands: [&[u32]; 3] = [&six_bytes, &element(R32_UINT), &draw(2)];
    let [inside, outside] = &read(&[10, 11], &[0], &commands, vertices)[..] else {
        panic!("two vertices are fetched");
    };
    assert_eq!((inside.is_outside, outside.is_outside), (false, true));
    assert_eq!(outside.attributes, [Ok(vec![Integer(0)])]);
}

#[test]
fn what_the_capture_lacks_is_unknown_with_its_cause() {
    let gap = |commands: &[&[u32]]| read(&[0], &[0], commands, vertices)[0].gap().cloned();
    let (element, elsewhere) = (element(R32_UINT), vertex_buffer(0, 4, 0x7000_0000));
    assert_eq!(gap(&[&element, &draw(1)]), Some(Gap::NoVertexBuffer(0)));
    assert_eq!(gap(&[&element, &indexed_draw(1)]), Some(Gap::NoIndexBuffer));
    let lacking = Gap::Memory(Unknown::NotCaptured(0x7000_0000));
    assert_eq!(gap(&[&element, &elsewhere, &draw(1)]), Some(lacking));
}

#[test]
fn a_strip_starts_again_after_a_restart_and_shares_its_points() {
    let indices = [1 << 16, 3 << 16 | 2, 3 << 16 | 0xffff, 4 << 16 | 2];
    let data = [0.0, 1.0, 2.0, 3.0, f32::NAN].map(f32::to_bits);
    let commands: [&[u32]; 6] = [
        &vertex_buffer(0, 4, DATA),
        &vertex_element(0),
        &WORD_INDICES,
        &RESTART_AT_0XFFFF,
        &TRIANGLE_STRIP,
        &indexed_draw(8),
    ];
    let geometry = read(&data, &indices, &commands, geometry);
    assert_eq!(geometry.points.len(), 4);
    assert_eq!(geometry.triangles, [[0, 1, 2], [2, 1, 3]]);
    assert_eq!(geometry.not_finite, 1);
}

#[test]
fn a_rectangle_gets_its_fourth_corner() {
    let data = [8.0, 6.0, 1.0, 6.0, 1.0, 2.0].map(f32::to_bits);
    let r32g32_float = element(0x85);
    let commands: [&[u32]; 4] = [
        &vertex_buffer(0, 8, DATA),
        &r32g32_float,
        &RECTANGLES,
        &draw(3),
    ];
    let geometry = read(&data, &[0], &commands, geometry);
    assert_eq!(geometry.points[3], [8.0, 2.0, 0.0]);
    assert_eq!(geometry.triangles.len(), 2);
}

#[test]
fn a_damaged_count_is_refused_before_anything_is_read() {
    let commands: [&[u32]; 3] = [&vertex_element(0), &TRIANGLE_STRIP, &draw(u32::MAX)];
    let refusal = read(&[0], &[0], &commands, |mesh, memory| {
        Geometry::of(mesh, Choice::default(), memory).unwrap_err()
    });
    assert!(refusal.to_string().contains("the limit is"));
}
