//! The traced program: its environment, and the signals that are meant for it.

use std::env;
use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{self, Path};
use std::process::{Child, Command, ExitStatus, Stdio};

use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2};
use signal_hook::iterator::SignalsInfo;
use signal_hook::iterator::exfiltrator::WithRawSiginfo;
use tempfile::TempDir;

use super::protocol::{FOLDER_VARIABLE, STAND_IN_VARIABLE};
use super::{Gpu, Request, stand_in};

const LIBRARY: &str = "libaubscope-record.so";
const SENT_BY_KERNEL: i32 = 0x80;

/// A folder that only this user can enter, with the library in it.
pub(super) fn new_folder(library: &[u8]) -> io::Result<TempDir> {
    let parent = path::absolute(env::temp_dir())?;
    if parent.to_string_lossy().contains([' ', ':']) {
        return Err(io::Error::other(
            "LD_PRELOAD cannot name a path with a space or a colon",
        ));
    }
    let folder = tempfile::Builder::new()
        .prefix("aubscope-")
        .permissions(Permissions::from_mode(0o700))
        .tempdir_in(parent)?;
    fs::write(folder.path().join(LIBRARY), library)?;
    Ok(folder)
}

pub(super) struct Program {
    child: Child,
    signals: SignalsInfo<WithRawSiginfo>,
    was_signalled: bool,
}

impl Program {
    pub fn start(request: &Request, folder: &Path) -> io::Result<Self> {
        let mut command = Command::new(&request.program);
        command
            .args(&request.arguments)
            .env("LD_PRELOAD", preload_list(folder))
            .env(FOLDER_VARIABLE, folder)
            .env(STAND_IN_VARIABLE, stand_in::describe(&request.stand_ins));
        if !request.stand_ins.is_empty() {
            let settings = mesa_settings(&request.stand_ins).into_iter();
            command.envs(settings.filter(|(name, _)| env::var_os(name).is_none()));
        }
        let signals = SignalsInfo::new(signals_to_pass_on())?;
        Ok(Self {
            child: command.spawn()?,
            signals,
            was_signalled: false,
        })
    }

    /// How the program ended, if it has. Until then, this hands it the signals that the recorder gets.
    pub fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        let status = self.child.try_wait()?;
        for signal in self.signals.pending() {
            self.was_signalled = true;
            // The terminal sends these to all of its foreground job, so the program has them already.
            let is_from_keyboard =
                matches!(signal.si_signo, SIGINT | SIGQUIT) && signal.si_code == SENT_BY_KERNEL;
            if status.is_none() && !is_from_keyboard {
                send(signal.si_signo, self.child.id());
            }
        }
        Ok(status)
    }

    pub fn was_signalled(&self) -> bool {
        self.was_signalled
    }
}

/// What Mesa needs on the stand-in, unless the user has said otherwise.
fn mesa_settings(gpus: &[Gpu]) -> [(&'static str, String); 2] {
    let ids: Vec<String> = gpus
        .iter()
        .map(|gpu| format!("{:04x}", gpu.pci_id))
        .collect();
    [
        // Without this, it refuses a GPU that it does not fully support yet.
        ("INTEL_FORCE_PROBE", ids.join(",")),
        // No display server can take the stand-in's buffers, so Vulkan must hand it plain pixels.
        ("MESA_VK_WSI_DEBUG", "sw".into()),
    ]
}

/// Ours goes last, as a sanitizer's library demands to be the first.
fn preload_list(folder: &Path) -> OsString {
    let mut list = env::var_os("LD_PRELOAD").unwrap_or_default();
    if !list.is_empty() {
        list.push(":");
    }
    list.push(folder.join(LIBRARY));
    list
}

/// A signal that is ignored, as under `nohup`, gets no handler. The program then ignores it too.
fn signals_to_pass_on() -> Vec<i32> {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask
        .and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok())
        .unwrap_or(0);
    let signals = [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2];
    signals
        .into_iter()
        .filter(|signal| ignored >> (signal - 1) & 1 == 0)
        .collect()
}

/// The standard library can send no signal but `SIGKILL`, and every shell has `kill` built in.
fn send(signal: i32, process: u32) {
    let mut shell = Command::new("/bin/sh");
    shell
        .arg("-c")
        .arg(format!("kill -{signal} {process}"))
        .stdin(Stdio::null());
    // A program that has just ended needs no signal.
    let _ = shell.stderr(Stdio::null()).status();
}
