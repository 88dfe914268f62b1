//! `aubscope view`, in a pseudo-terminal.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::aub_writer::Trace;
use crate::run;

const TRACE: &str = "traces/tgl-gl.aub.zst";
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A shell that runs the binary as `$VIEW`, and what its terminal shows.
struct Terminal {
    master: Box<dyn MasterPty + Send>,
    shell: Box<dyn Child + Send + Sync>,
    keys: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
}

impl Terminal {
    /// After `script`, the shell prints its status and whether the terminal's settings are as they were.
    fn run(script: &str) -> Self {
        let pty = native_pty_system().openpty(size(50, 160)).unwrap();
        let mut command = CommandBuilder::new("/bin/sh");
        let report =
            r#"status=$?; [ "$(stty -g)" = "$before" ] && echo "restored, status $status.""#;
        command.args([
            "-c",
            &format!("before=$(stty -g); {script}; {report}; read line"),
        ]);
        command.cwd(env!("CARGO_MANIFEST_DIR"));
        command.env("VIEW", env!("CARGO_BIN_EXE_aubscope"));
        command.env("AUBSCOPE_XML", "builtin");
        command.env("TERM", "xterm");
        command.env_remove("NO_COLOR");
        let shell = pty.slave.spawn_command(command).unwrap();
        let (mut reader, (sender, output)) =
            (pty.master.try_clone_reader().unwrap(), mpsc::channel());
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut bytes)
                && sender.send(bytes[..count].to_vec()).is_ok()
            {}
        });
        Self {
            keys: pty.master.take_writer().unwrap(),
            master: pty.master,
            shell,
            output,
            parser: vt100::Parser::new(cells(50), cells(160), 0),
        }
    }

    /// Also returns the browser's process id.
    fn with_known_process() -> (Self, String) {
        let id_file = tempfile::NamedTempFile::new().unwrap();
        let path = id_file.path().display();
        let mut terminal = Self::run(&format!(
            r#"sh -c 'echo $$ > "{path}"; exec "$VIEW" view {TRACE}'"#
        ));
        terminal.expect("6 draws");
        (
            terminal,
            std::fs::read_to_string(id_file).unwrap().trim().to_owned(),
        )
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keys.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn wait_until(&mut self, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        while !holds(self.parser.screen()) {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("the screen stays:\n{}", self.parser.screen().contents());
            };
            self.parser.process(&bytes);
        }
        self
    }

    #[track_caller]
    fn expect(&mut self, text: &str) -> &mut Self {
        self.wait_until(|screen| screen.contents().contains(text))
    }

    #[track_caller]
    fn expect_restored(&mut self, status: i32) {
        self.expect(&format!("restored, status {status}."));
        assert!(is_restored(self.parser.screen()));
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.shell.kill();
    }
}

fn cells(count: u16) -> NonZeroU16 {
    NonZeroU16::new(count).unwrap()
}

fn size(rows: u16, cols: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

fn is_restored(screen: &vt100::Screen) -> bool {
    !screen.alternate_screen()
        && !screen.hide_cursor()
        && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
}

fn signal(name: &str, process: &str) {
    let mut kill = std::process::Command::new("/bin/sh");
    assert!(
        kill.args(["-c", &format!("kill -s {name} {process}")])
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn it_browses_resizes_and_gives_the_terminal_back() {
    let mut terminal = Terminal::run(&format!(r#""$VIEW" view {TRACE}"#));
    terminal
        .expect("Pass 3: upload")
        .press("p")
        .expect("Submission 0 on rcs");
    assert!(terminal.parser.screen().alternate_screen());
    terminal
        .press(":draw 3\r")
        .expect("Base Vertex Location: -5");
    terminal
        .press("/gpgpu_walker\r")
        .expect("Thread Group ID X Dimension: 5");
    terminal.parser.screen_mut().set_size(cells(24), cells(80));
    terminal.master.resize(size(24, 80)).unwrap();
    terminal.wait_until(|screen| screen.rows(0, 80).any(|row| row.starts_with("┌ 1 Brief")));
    terminal.press("q").expect_restored(0);
}

#[test]
fn a_piped_trace_opens_at_the_draw_that_is_asked_for() {
    let mut terminal = Terminal::run(&format!(r#"cat {TRACE} | "$VIEW" view --draw 3 -"#));
    terminal
        .expect("Base Vertex Location: -5")
        .press("\x03")
        .expect_restored(0);
}

#[test]
fn no_color_keeps_the_selection_reversed() {
    let mut terminal = Terminal::run(&format!(r#"NO_COLOR=1 "$VIEW" view {TRACE}"#));
    let screen = terminal.expect("6 draws").expect("q quit").parser.screen();
    assert!(screen.cell(2, 5).unwrap().inverse());
    let mut cells =
        (0..50).flat_map(|row| (0..160).filter_map(move |column| screen.cell(row, column)));
    assert!(cells.all(|cell| cell.fgcolor() == vt100::Color::Default));
}

#[test]
fn a_signal_ends_it_with_the_terminal_restored() {
    for (name, number) in [("HUP", 1), ("INT", 2), ("TERM", 15)] {
        let (mut terminal, process) = Terminal::with_known_process();
        signal(name, &process);
        terminal.expect_restored(128 + number);
    }
}

#[test]
fn it_suspends_and_resumes() {
    let (mut terminal, process) = Terminal::with_known_process();
    terminal
        .press(":draw 3\r")
        .expect("Base Vertex Location: -5");
    terminal.press("\x1a").wait_until(is_restored);
    // The screen is given back a moment before the process stops.
    let status = || std::fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    while !status().contains("(stopped)") {
        std::thread::yield_now();
    }
    signal("CONT", &process);
    terminal
        .expect("Base Vertex Location: -5")
        .press("q")
        .expect_restored(0);
}

#[test]
fn a_problem_in_the_input_is_reported_on_leaving() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, &Trace::tiger_lake().submit(0x66_0000).bytes).unwrap();
    let mut terminal = Terminal::run(&format!(r#""$VIEW" view "{}""#, file.path().display()));
    terminal.expect("1 problem").press("q").expect_restored(1);
    terminal.expect("submission 0, address 0x00660000");
}

#[test]
fn findings_are_marked_but_leave_the_status_alone() {
    let (file, store_to_nowhere) = (
        tempfile::NamedTempFile::new().unwrap(),
        [0x1000_0002, 0x66_0000, 0, 1],
    );
    std::fs::write(
        &file,
        &Trace::tiger_lake().run(0x1_0000, &store_to_nowhere).bytes,
    )
    .unwrap();
    let mut terminal = Terminal::run(&format!(r#""$VIEW" view "{}""#, file.path().display()));
    terminal
        .expect("✗ unmapped-pointer")
        .press("q")
        .expect_restored(0);
}

#[test]
fn with_no_terminal_it_says_so() {
    assert!(
        run(&["view", TRACE])
            .refusal()
            .contains("view needs a terminal")
    );
}
