//! Listings, ends and statistics of short kernels, for Gen12 unless a test says otherwise.

use super::*;

const MOV: u128 = 0x00000000_00100204_01050aa0_00030061;
const MOV_ONE_HALF: u128 = 0x3f000000_00000000_01054aa0_00030061;
const SYNC_NOP: u128 = 0x01;
const PADDING: u128 = 0x20000060;
const RETURN: u128 = 0x00000000_00000844_00000000_8000002d;
const BARRIER: u128 = 0x00000000_3008020c_00000000_00030031;
const UNASSIGNED: u128 = 0x7f;
const END: u128 = write_target(0) | 1 << 34;

const fn write_target(index: u128) -> u128 {
    0x00c40000_58007724_00000000_00030032 | index << 81
}

fn jump(opcode: u128, jip: i32, uip: i32) -> u128 {
    u128::from(jip as u32) << 96 | u128::from(uip as u32) << 64 | 0x00004000_00030000 | opcode
}

fn extent(words: &[u128]) -> (usize, KernelEnd) {
    let extent = isa("tgl").kernel_extent(&code(words));
    (extent.len, extent.end)
}

#[test]
fn generations_before_gen6_have_no_disassembler() {
    for generation in Generation::ALL {
        assert_eq!(
            Isa::new(generation).is_some(),
            generation >= Generation::GEN6
        );
    }
}

#[test]
fn a_listing_has_columns_and_labels_in_order_of_mention() {
    let kernel = code(&[
        jump(0x22, 32, 48),
        MOV_ONE_HALF,
        jump(0x27, -16, 0),
        END,
        PADDING,
    ]);
    let expected = "\
if(8)           JIP:  LABEL1          UIP:  LABEL0              { align1 1Q };

LABEL2:
mov(8)          g1<1>F          0x3f000000F      /* 0.5F */     { align1 1Q };

LABEL1:
while(8)        JIP:  LABEL2                                    { align1 1Q };

LABEL0:
sendc(8)        nullUD          g119UD          nullUD          0x08031400                0x00000000
                            render MsgDesc: RT write SIMD8 LastRT Surface = 0  mlen 4 ex_mlen 0 rlen 0 { align1 1Q EOT };
nop                                                             ;
";
    assert_eq!(listing("tgl", &kernel), expected);
}

#[test]
fn each_generation_counts_a_jump_in_its_own_unit() {
    for (platform, jump, nop) in [
        ("snb", 0x00000000_00000000_00040000_00600025, 0x7e), // endif
        ("hsw", 0x00000004_00000000_00000000_00600025, 0x7e), // endif
        ("ivb", 0x00000002_00001400_34001c00_00000220, 0x7e), // jmpi
        ("hsw", 0x00000010_00001400_34001c00_00000220, 0x7e), // jmpi
        ("skl", 0x00000010_0e001400_34000004_00000020, 0x7e), // jmpi
        ("skl", 0x00000020_0e450000_2100002c_0000002c, 0x7e), // call
        ("tgl", 0x00000020_00000000_00004000_80000020, 0x60), // jmpi
    ] {
        let text = listing(platform, &code(&[jump, nop, nop, nop]));
        assert_eq!(
            text.lines().position(|line| line == "LABEL0:"),
            Some(3),
            "{platform}: {text}"
        );
    }
}

#[test]
fn invalid_bytes_show_their_offset_and_the_listing_goes_on() {
    let mut kernel = code(&[MOV, UNASSIGNED | 1 << 29, MOV]);
    kernel.extend([0x61, 0, 3]);
    let mut out = Vec::new();
    isa("tgl").write_listing(&kernel, &mut out);
    let text = String::from_utf8(out).unwrap();
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(lines.len(), 4);
    assert_eq!(
        lines[1],
        "(invalid)       offset 0x0010: 7f 00 00 20 00 00 00 00"
    );
    assert_eq!(lines[2], lines[0]);
    assert_eq!(lines[3], "(invalid)       offset 0x0028: 61 00 03");
}

#[test]
fn zeros_after_the_end_are_one_line_of_padding() {
    let kernel = code(&[END, MOV, PADDING, 0, 0]);
    let mut out = Vec::new();
    assert_eq!(isa("tgl").write_listing(&kernel, &mut out).count, 0);
    let text = String::from_utf8(out).unwrap();
    assert_eq!(
        text.lines().last(),
        Some("(padding)       offset 0x0028: 32 zero bytes")
    );
}

#[test]
fn zeros_that_a_thread_runs_into_are_invalid() {
    // The second kernel starts after an odd number of halves of an instruction, and has no end.
    let library = [code(&[END, PADDING]), vec![0; 40], code(&[MOV, 0, 0])].concat();
    let texts: Vec<String> = isa("tgl").texts(&library).map(|(.., text)| text).collect();
    assert_eq!(
        texts[2..],
        [
            "(padding) offset 0x0018: 40 zero bytes",
            "mov(8) g1<1>F g2<1,1,0>F { align1 1Q };",
            "(invalid) offset 0x0050: 32 zero bytes",
        ]
    );
    let invalid = isa("tgl").write_listing(&library, &mut Vec::new());
    assert_eq!((invalid.first_offset, invalid.count), (Some(0x50), 1));
}

#[test]
fn a_subroutine_can_return_by_a_move_to_ip() {
    let move_to_ip = 0x00000000_00000204_a0010220_80000061;
    assert_eq!(
        extent(&[jump(0x20, 32, 0), END, MOV, move_to_ip, MOV]),
        (64, KernelEnd::EndOfThread)
    );
}

#[test]
fn a_goto_or_jmpi_that_leads_back_closes_a_loop() {
    let goto = |jip: i32, uip: i32| jump(0x2e, jip, uip);
    let jmpi = |distance: i32| jump(0x20, distance, 0);
    let loops = |words: &[u128]| isa("tgl").statistics(&code(words)).loops;
    assert_eq!(loops(&[goto(16, 32), jmpi(16), END]), 0);
    assert_eq!(loops(&[MOV, goto(16, -16), END]), 1);
    assert_eq!(loops(&[MOV, jmpi(-16), END]), 1);
    // A `continue` leads to the same start, and a nested loop to another.
    assert_eq!(loops(&[MOV, goto(16, -16), goto(16, -32), END]), 1);
    assert_eq!(loops(&[MOV, MOV, goto(16, -16), jmpi(-48), END]), 2);
    // A call to an earlier subroutine is no loop.
    assert_eq!(loops(&[RETURN, jump(0x2c, -16, 0), END]), 0);
}

#[test]
fn a_kernel_ends_with_its_end_of_thread() {
    assert_eq!(
        extent(&[MOV, write_target(1), END, MOV, END]),
        (48, KernelEnd::EndOfThread)
    );
    assert_eq!(
        extent(&[jump(0x2a, 16, 16), END, MOV]),
        (32, KernelEnd::EndOfThread)
    );
    assert_eq!(extent(&[UNASSIGNED, END]), (32, KernelEnd::EndOfThread));
}

#[test]
fn a_kernel_includes_what_a_jump_or_call_reaches_after_its_end_of_thread() {
    assert_eq!(
        extent(&[jump(0x20, 32, 0), END, MOV, END, MOV]),
        (64, KernelEnd::EndOfThread)
    );
    assert_eq!(
        extent(&[jump(0x2c, 32, 0), END, MOV, RETURN, MOV]),
        (64, KernelEnd::EndOfThread)
    );
    assert_eq!(
        extent(&[jump(0x2c, 4096, 0), END, 0]),
        (32, KernelEnd::EndOfThread)
    );
}

#[test]
fn a_kernel_with_no_end_says_what_stopped_it() {
    assert_eq!(extent(&[]), (0, KernelEnd::OutOfBytes));
    assert_eq!(extent(&[MOV, MOV]), (32, KernelEnd::OutOfBytes));
    assert_eq!(extent(&[MOV, 0, END]), (16, KernelEnd::Illegal));
    assert_eq!(
        extent(&[[MOV; 8], [UNASSIGNED; 8], [END; 8]].concat()),
        (128, KernelEnd::Illegal)
    );
    let endless = isa("tgl").kernel_extent(&code(&[MOV]).repeat(MAX_KERNEL_BYTES / 16 + 1));
    assert_eq!(
        (endless.len, endless.end),
        (MAX_KERNEL_BYTES, KernelEnd::Limit)
    );
}

#[test]
fn padding_counts_only_where_it_completes_sixteen_bytes() {
    let lengths = |words: &[u128]| {
        let extent = isa("tgl").kernel_extent(&code(words));
        (extent.len, extent.padded_len)
    };
    assert_eq!(lengths(&[PADDING, END, PADDING]), (24, 32));
    assert_eq!(lengths(&[PADDING, END, MOV]), (24, 24));
    assert_eq!(lengths(&[END, PADDING]), (16, 16));
}

#[test]
fn statistics_leave_out_scheduling_nops_and_padding() {
    let null_target = 1 << 44;
    let kernel = code(&[
        MOV,
        SYNC_NOP,
        jump(0x27, -32, 0),
        BARRIER,
        UNASSIGNED,
        write_target(2),
        write_target(5) | null_target,
        END,
        PADDING,
    ]);
    let expected = Statistics {
        instructions: 6,
        loops: 1,
        sends: 4,
        invalid: 1,
        uses_barrier: true,
        uncompacted_bytes: 112,
    };
    assert_eq!(isa("tgl").statistics(&kernel), expected);
    assert_eq!(
        isa("tgl").statistics(&code(&[MOV])),
        Statistics {
            instructions: 1,
            uncompacted_bytes: 16,
            ..Statistics::default()
        }
    );
}

#[test]
fn statistics_leave_out_the_nop_after_pow_but_no_other() {
    let (pow, nop) = (0x008d0060_3a8d0040_20203ae8_0a600038, 0x7e);
    assert_eq!(
        isa("skl")
            .statistics(&code(&[pow, nop, nop, pow]))
            .instructions,
        3
    );
}

#[test]
fn the_one_sync_nop_that_completes_a_fence_counts() {
    let send = |function: u128, token: u128| 0x00030031 | function << 92 | (0x40 | token) << 8;
    let data_fence = |token: u128| send(10, token) | 7 << 116;
    let cache_fence = |token: u128| send(15, token) | 31 << 81;
    let wait = |token: u128| SYNC_NOP | (0x20 | token) << 8;
    let counted =
        |platform: &str, words: &[u128]| isa(platform).statistics(&code(words)).instructions;
    assert_eq!(counted("tgl", &[data_fence(2), wait(2), wait(2)]), 2);
    assert_eq!(counted("tgl", &[data_fence(2), wait(1)]), 1);
    assert_eq!(counted("tgl", &[send(10, 2), wait(2)]), 1);
    assert_eq!(
        counted("dg2", &[cache_fence(1), cache_fence(2), wait(2), wait(1)]),
        3
    );
}

#[test]
fn a_sync_nop_counts_after_a_write_to_cr0_or_a_copy_of_ce0() {
    let to_cr0 = 0x00000000_00100204_80010aa0_00030061;
    let to_flag = 0x00000000_00100204_30010aa0_00030061;
    let ce0_to_flag = 0x00000000_00104000_30010aa0_00030061;
    let counted = |first: u128| {
        isa("tgl")
            .statistics(&code(&[first, SYNC_NOP, SYNC_NOP]))
            .instructions
    };
    assert_eq!(
        [to_cr0, ce0_to_flag, to_flag, MOV].map(counted),
        [2, 2, 1, 1]
    );
}
