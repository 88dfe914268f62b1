#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| aubscope::fuzzing::text(bytes));
