//! A panic, which no input causes, in a copy of this test program that has a terminal of its own.

use std::io::Read;
use std::num::NonZeroU16;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use super::*;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
/// Tells the copy on which thread to panic.
const THREAD: &str = "AUBSCOPE_TEST_PANIC";
const TEST: &str = "tui::tests::terminal::a_panic_on_any_thread_gives_the_terminal_back";

fn browse_until_a_panic(thread: &str) {
    let decoder = Arc::new(tgl_gl());
    let selector = Box::new(|_: &[String]| -> Result<Selection, String> { panic!("on purpose") });
    let mut browser = Browser::new(&decoder, Options::default(), selector);
    let _result = (thread == "errand").then(|| {
        browser.errands.ask::<()>(|_| {
            while !crossterm::terminal::is_raw_mode_enabled().unwrap() {
                std::thread::yield_now();
            }
            panic!("on purpose");
        })
    });
    crate::tui::terminal::run(&mut browser, &decoder).unwrap();
}

#[test]
fn a_panic_on_any_thread_gives_the_terminal_back() {
    if let Ok(thread) = std::env::var(THREAD) {
        return browse_until_a_panic(&thread);
    }
    for thread in ["keys", "errand"] {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let script = format!(
            r#"before=$(stty -g); "$0" --exact {TEST} --nocapture; echo "status $?"; [ "$(stty -g)" = "$before" ] && echo restored; echo over; read line"#
        );
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-c", &script]);
        command.arg(std::env::current_exe().unwrap());
        command.env(THREAD, thread);
        command.env_remove("RUST_BACKTRACE");
        let mut shell = pty.slave.spawn_command(command).unwrap();
        let mut keys = pty.master.take_writer().unwrap();
        let (mut reader, (sender, output)) =
            (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes)
                && sender.send(bytes[..count].to_vec()).is_ok()
            {}
        });
        let [lines, columns] = [24, 80].map(|count| NonZeroU16::new(count).unwrap());
        let mut parser = vt100::Parser::new(lines, columns, 0);
        let (started, mut has_typed) = (std::time::Instant::now(), thread != "keys");
        while !parser.screen().contents().contains("\nover") {
            let Ok(bytes) = output.recv_timeout(PATIENCE.saturating_sub(started.elapsed())) else {
                break;
            };
            parser.process(&bytes);
            if !has_typed && parser.screen().alternate_screen() {
                has_typed = keys.write_all(b":only x\r").is_ok();
            }
        }
        shell.kill().unwrap();
        let screen = parser.screen();
        assert_has(screen.contents(), "on purpose");
        assert_has(screen.contents(), "status 101\nrestored");
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(screen.mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    }
}
