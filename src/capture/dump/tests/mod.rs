mod damage;
mod faults;
mod i915;
mod pastes;
pub(crate) mod writer;
mod xe;

use super::*;
use crate::capture::Input;

fn parsed(text: &str) -> HangDump {
    parse(text.as_bytes()).unwrap().unwrap()
}

fn sample(name: &str) -> String {
    let path = format!("{}/traces/constructed-{name}", env!("CARGO_MANIFEST_DIR"));
    let input = Input::open(path.as_ref(), &mut |_, _| {}).unwrap();
    String::from_utf8(input.bytes.to_vec()).unwrap()
}

fn problems(dump: &HangDump) -> Vec<String> {
    dump.problems.iter().map(Problem::to_string).collect()
}

pub(crate) fn ascii85(bytes: &[u8]) -> String {
    let group = |chunk: &[u8]| -> String {
        let word = chunk
            .iter()
            .rev()
            .fold(0, |word, &byte| word << 8 | u32::from(byte));
        match word {
            0 => "z".to_owned(),
            _ => (0..5)
                .rev()
                .map(|place| char::from(b'!' + (word / 85_u32.pow(place) % 85) as u8))
                .collect(),
        }
    };
    bytes.chunks(4).map(group).collect()
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let mut encoder = flate2::read::ZlibEncoder::new(bytes, flate2::Compression::default());
    std::io::copy(&mut encoder, &mut packed).unwrap();
    packed
}

fn page() -> Vec<u8> {
    (0..1024_u32)
        .flat_map(|n| n.wrapping_mul(0x9e37_79b9).to_le_bytes())
        .collect()
}

fn hex_rows(bytes: &[u8]) -> String {
    let row = |(index, word): (usize, &[u8])| {
        format!(
            "{:08x} :  {:08x}\n",
            index * 4,
            u32::from_le_bytes(word.try_into().unwrap())
        )
    };
    bytes.chunks(4).enumerate().map(row).collect()
}

/// Those with the most kinds of line for their size.
pub(crate) fn small_dumps() -> [Vec<u8>; 4] {
    let guc_capture = sample("i915-dg2-guc-linux6.8.txt");
    [
        hex_era(),
        xe_parallel(),
        sample("xe-lnl-no-memory.txt"),
        guc_capture.split("rcs0 --- ").next().unwrap().to_owned(),
    ]
    .map(String::into_bytes)
}

/// A dump in the layout of Linux 3.x.
fn hex_era() -> String {
    format!(
        "Time: 1 s 2 us
Kernel: 3.10.0
PCI ID: 0x0042
  INSTDONE_1: 0xbfffffff
  INSTDONE_2: 0x00000000
bsd command stream:
  HEAD: 0x00200010
  TAIL: 0x00000010
render command stream:
  HEAD: 0x00400020
  TAIL: 0x00000020
  ACTHD: 0x00400020
  INSTDONE: 0xfffffffe
  seqno: 0xffffffff
blt command stream:
Active [1]:
  00500000     4096 0018 0000 1 0 p dirty render uncached
render ring --- gtt_offset = 0x00500000
{}render ring --- 1 requests
  seqno 0x00000001, emitted 5, tail 0x00000020
render ring --- HW Status = 0x00001000
[0000] 00000001 00000002 00000003 00000004
Num Pipes: 2
Pipe [0]:
  CONF: c0000050
",
        hex_rows(&page())
    )
}

/// A dump in the layout of Xe in Linux 7.0, with two parallel contexts.
fn xe_parallel() -> String {
    let data = ascii85(&page());
    format!(
        "**** Xe Device Coredump ****
Process: ffmpeg [77]
GT id: 0
\tType: main
\tIP ver: 20.4.4
GT id: 1
\tType: media
\tIP ver: 20.0.4

**** GT #1 ****
\tTile: 1
**** GuC CT ****
[CTB].length: 0x8
[CTB].data: zz
GuC ID: 12
\tName: vcs12
\tHW Context Desc: 0x00200000
\tHW Ring address: 0x001fc000
\tLRC Tail: (internal) 8, (memory) 16
\tSeqno: (memory) -127
\t[HWCTX].length: 0x4

\t[HWCTX].replay_offset: 0x0
\t[HWCTX].data: H2mpJ
\tHW Context Desc: 0x00300000
**** Job ****
batch_addr[0]: 0xffff800000001040
**** HW Engines ****
vcs0 (physical), logical instance=0
\tRING_START: 0x0000000000900000
vcs2 (physical), logical instance=1
\tForcewake: domain 0x2, ref 1
\tRING_START: 0x00000000001fc000
\tACTHD:  0x00008000_00001044
**** Something New ****
\tIPEHR: 0x00000001
**** VM state ****
VM.uapi_flags: 0x0
[800000001000].length: 0x1000
[800000001000].properties: read_write|bo|mem_region=0x1
[800000001000].data: {data}
[0].length: 0x1000
[0].error: -14
[10000].length: 0x10000000000
[10000].properties: read_only|null_sparse|mem_region=0x0
"
    )
}
