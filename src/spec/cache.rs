//! Results kept between runs. A file that is stale, damaged or missing only costs time.

use std::fs;
use std::hash::{BuildHasher, Hash};
use std::io::{self, Write};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use rustc_hash::FxBuildHasher;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// The folder to keep results in, if the caller gave one.
#[derive(Clone, Copy)]
pub(super) struct Cache<'a>(pub Option<&'a Path>);

impl Cache<'_> {
    /// The value for `subject` replaces the one that other `inputs` gave, so editing definitions piles up no files.
    pub fn entry(self, subject: impl Hash, inputs: impl Hash) -> Option<Entry> {
        let name = format!("{:016x}", FxBuildHasher.hash_one(subject));
        Some(Entry {
            path: self.0?.join(name),
            inputs: FxBuildHasher.hash_one((inputs, env!("SPEC_FINGERPRINT"))),
        })
    }
}

/// One file of the cache.
pub(super) struct Entry {
    path: PathBuf,
    /// A hash of all that the value is made from.
    inputs: u64,
}

impl Entry {
    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        let bytes = fs::read(&self.path).ok()?;
        let (body, checksum) = bytes.split_last_chunk()?;
        (self.checksum(body) == *checksum).then(|| postcard::from_bytes(body).ok())?
    }

    pub fn write(&self, value: &impl Serialize) {
        let _ = self.try_write(value);
    }

    fn try_write(&self, value: &impl Serialize) -> io::Result<()> {
        let body = postcard::to_allocvec(value).map_err(io::Error::other)?;
        let folder = self.path.with_file_name("");
        fs::create_dir_all(&folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&body)?;
        file.write_all(&self.checksum(&body))?;
        file.persist(&self.path)?;
        Ok(())
    }

    fn checksum(&self, body: &[u8]) -> [u8; 8] {
        FxBuildHasher.hash_one((self.inputs, body)).to_le_bytes()
    }
}

/// What changes when a file is replaced or edited. Reading and hashing Mesa's genxml would take a third of a small decode.
#[derive(Hash)]
pub(super) struct Stamp {
    path: PathBuf,
    pub bytes: u64,
    /// The device and the inode.
    identity: (u64, u64),
    modified: SystemTime,
    /// No program can set this time back.
    changed: (i64, i64),
}

impl Stamp {
    pub fn of(path: &Path) -> io::Result<Self> {
        let metadata = fs::metadata(path)?;
        Ok(Self {
            path: path.into(),
            bytes: metadata.len(),
            identity: (metadata.dev(), metadata.ino()),
            modified: metadata.modified()?,
            changed: (metadata.ctime(), metadata.ctime_nsec()),
        })
    }
}

/// `None` if a file cannot be found, or is so new that another edit could leave its times as they are.
pub(super) fn settled_stamps(paths: &[PathBuf]) -> Option<Vec<Stamp>> {
    const COARSEST_CLOCK: Duration = Duration::from_secs(2);
    let is_settled = |stamp: &Stamp| {
        stamp
            .modified
            .elapsed()
            .is_ok_and(|age| age > COARSEST_CLOCK)
    };
    paths
        .iter()
        .map(|path| Stamp::of(path).ok().filter(is_settled))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stamp_waits_for_a_file_to_settle_and_changes_when_it_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let paths = [folder.path().join("gen12.xml")];
        let replace = |text: &str, time: SystemTime| {
            let mut file = tempfile::NamedTempFile::new_in(&folder).unwrap();
            file.write_all(text.as_bytes()).unwrap();
            file.persist(&paths[0]).unwrap().set_modified(time).unwrap();
            settled_stamps(&paths).map(|stamps| FxBuildHasher.hash_one(stamps))
        };
        assert_eq!(
            replace("new", SystemTime::now() + Duration::from_secs(60)),
            None
        );
        let [one, two] = ["one", "two"].map(|text| replace(text, SystemTime::UNIX_EPOCH).unwrap());
        assert_ne!(one, two);
    }

    #[test]
    fn a_value_is_read_back_only_whole_and_for_the_same_inputs() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("new/entry");
        let entry = |inputs| Entry {
            path: path.clone(),
            inputs,
        };
        entry(1).write(&"text");
        assert_eq!(entry(1).read::<String>().as_deref(), Some("text"));
        assert_eq!(entry(2).read::<String>(), None);

        let mut bytes = fs::read(&path).unwrap();
        bytes[2] ^= 1;
        fs::write(&path, bytes).unwrap();
        assert_eq!(entry(1).read::<String>(), None);
    }
}
