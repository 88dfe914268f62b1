//! Sizes that no sample reaches.

use std::io::Write;

use crate::aub_writer::Trace;
use crate::run;

#[test]
#[ignore = "writes a file of 4.4 GB"]
fn a_trace_of_over_4_gib_decodes_whole() {
    const SUBMISSIONS: u32 = 4200;
    let (mut trace, mut file) = (Trace::tiger_lake(), tempfile::NamedTempFile::new().unwrap());
    let texture = vec![0x55; 1 << 20];
    for number in 0..SUBMISSIONS {
        trace.write_bytes(0x1000_0000, &texture);
        trace.run(0x10_0000, &[0x7b00_0005, 0, number, 0, 1, 0, 0]);
        file.write_all(&std::mem::take(&mut trace.bytes)).unwrap();
    }
    assert!(file.as_file().metadata().unwrap().len() > 1 << 32);

    let text = run(&[file.path().to_str().unwrap()]).exits(0);
    let counts = text
        .lines()
        .filter_map(|line| line.strip_prefix("    Vertex Count Per Instance: "));
    assert!(
        counts
            .map(|count| count.parse::<u32>().unwrap())
            .eq(0..SUBMISSIONS)
    );
}
