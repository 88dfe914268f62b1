//! Where distributions put Mesa's drivers for Intel GPUs.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

/// Until Mesa 24.1 each of these holds a whole driver. Since then they are stubs, and the code is in `libgallium`.
const DRI_DRIVERS: [&str; 3] = ["iris_dri.so", "crocus_dri.so", "i965_dri.so"];

/// The libraries that may hold genxml, likeliest first.
pub(super) fn drivers() -> impl Iterator<Item = PathBuf> {
    let chosen = env::var_os("LIBGL_DRIVERS_PATH").unwrap_or_default();
    drivers_under(Path::new("/"), env::split_paths(&chosen).collect())
}

/// The drivers in the `chosen` folders, then those of the system at `root`.
pub(super) fn drivers_under(
    root: &Path,
    chosen: Vec<PathBuf>,
) -> impl Iterator<Item = PathBuf> + use<> {
    // A chosen folder is usually `dri`, and `libgallium` lies beside that.
    let chosen = chosen.into_iter().map(|folder| match folder.parent() {
        Some(parent) if folder.ends_with("dri") => parent.to_owned(),
        _ => folder,
    });
    // Debian and Ubuntu use the first, Fedora the second and Arch the third.
    let multiarch = format!("lib/{}-linux-gnu", env::consts::ARCH);
    let system = ["usr/local", "usr", "run/opengl-driver"]
        .map(|prefix| [&multiarch, "lib64", "lib"].map(|lib| root.join(prefix).join(lib)));
    let mut seen = HashSet::new();
    chosen
        .chain(system.into_iter().flatten())
        .filter(|folder| folder.is_dir())
        .flat_map(drivers_in)
        .filter(move |path| fs::canonicalize(path).is_ok_and(|real| seen.insert(real)))
}

fn drivers_in(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    let folders = [folder.join("dri"), folder];
    let fixed = folders
        .clone()
        .into_iter()
        .flat_map(|folder| DRI_DRIVERS.map(|name| folder.join(name)));
    // Listing a system folder is slow, so it waits until the fixed names have failed.
    let versioned = folders
        .into_iter()
        .rev()
        .flat_map(|folder| versioned_libraries(&folder));
    fixed.chain(versioned).filter(|path| path.is_file())
}

fn versioned_libraries(folder: &Path) -> Vec<PathBuf> {
    let is_driver = |name: &str| {
        (name.starts_with("libgallium") || name.starts_with("libvulkan_intel"))
            && name.ends_with(".so")
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries
        .filter(|entry| entry.file_name().to_str().is_some_and(is_driver))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}
