//! Prints the peak anonymous memory of a decode and the time to its first screen. It needs Linux's `/proc`.

mod support;

use std::io::Read;
use std::process::Stdio;
use std::time::{Duration, Instant};

use support::Subject;

const SCREEN_BYTES: usize = 8 << 10;
/// How long a pager leaves the output unread, after its first screen and then every so many bytes.
const PAUSE: Duration = Duration::from_millis(500);
const BYTES_BETWEEN_PAUSES: usize = 100 << 20;

fn anonymous_kib(process: u32) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let value = status
        .lines()
        .find_map(|line| line.strip_prefix("RssAnon:"))?;
    value.trim_end_matches("kB").trim().parse().ok()
}

fn main() {
    for subject in Subject::all().chain([Subject::tenfold()]) {
        let started = Instant::now();
        let mut child = subject.command(&[]).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, mut buffer) = (child.stdout.take().unwrap(), vec![0; 1 << 20]);
        output.read_exact(&mut buffer[..SCREEN_BYTES]).unwrap();
        let first_screen = started.elapsed();

        let (mut peak, mut read, mut next_pause) = (0, SCREEN_BYTES, 0);
        while let length @ 1.. = output.read(&mut buffer).unwrap() {
            read += length;
            if read > next_pause {
                std::thread::sleep(PAUSE);
                next_pause += BYTES_BETWEEN_PAUSES;
            }
            peak = peak.max(anonymous_kib(child.id()).unwrap_or(0));
        }
        assert!(child.wait().unwrap().success());
        println!(
            "{}: first screen after {first_screen:.1?}, {} MB of text, peak anonymous memory {:.1} MB",
            subject.name,
            read / 1_000_000,
            peak as f64 * 1024e-6
        );
    }
}
