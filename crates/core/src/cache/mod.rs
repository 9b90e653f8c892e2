//! Content-addressed builds, answers and executions.
//!
//! The cache can only save time. Each entry is checked as it is read, a damaged one is a miss, and
//! a write that fails is dropped.

mod cached_execution;
mod key;
mod upkeep;

pub use cached_execution::CachedExecution;
pub use key::Key;

use rustix::process::{Resource, getrlimit};
use serde::{Serialize, de::DeserializeOwned};
use std::env;
use std::fs::{self, DirBuilder, File};
use std::io::{self, Read, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

/// Reading an entry marks it as used, but at most this often.
const MARK_USED_AFTER: Duration = Duration::from_secs(3600);

pub struct Cache {
    /// A folder of our own inside the user's choice, so that clearing it can delete nothing else.
    folder: Option<PathBuf>,
    /// Another build of the grader may judge differently, and so may one under other `ulimit`s.
    /// Neither shares a record with this one.
    grader: Key,
    fresh: bool,
    /// One entry at a time, so that a count of the folder misses none.
    writing: Mutex<()>,
}

impl Cache {
    /// A `fresh` cache finds nothing, and still stores.
    pub fn open(fresh: bool) -> Self {
        let variable =
            |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let users = || variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache")));
        let chosen = variable("SEEDJUDGE_CACHE").or_else(|| Some(users()?.join("seedjudge")));
        let ulimits =
            [Resource::As, Resource::Cpu, Resource::Data, Resource::Fsize, Resource::Stack]
                .map(|resource| getrlimit(resource).maximum);
        Self {
            folder: chosen.map(|chosen| chosen.join("seedjudge-entries")),
            grader: Key::of(
                "grader",
                (env!("CARGO_PKG_VERSION"), Key::of_stamps(env::current_exe()), ulimits),
            ),
            fresh,
            writing: Mutex::default(),
        }
    }

    /// Finds nothing and stores nothing.
    pub fn disabled() -> Self {
        Self { folder: None, ..Self::open(true) }
    }

    /// Absent for a user without a home folder.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn get<T: DeserializeOwned>(&self, key: Key) -> Option<T> {
        let bytes = self.read(self.record_key(key))?;
        let (checksum, record) = bytes.split_first_chunk()?;
        if Key::of_bytes(record).0 == *checksum { postcard::from_bytes(record).ok() } else { None }
    }

    pub fn put(&self, key: Key, record: &impl Serialize) {
        if let Ok(record) = postcard::to_stdvec(record) {
            let _ = self.write(self.record_key(key), &[&Key::of_bytes(&record).0, &record]);
        }
    }

    pub fn get_blob(&self, key: Key) -> Option<Vec<u8>> {
        self.read(key).filter(|bytes| Key::of_bytes(bytes) == key)
    }

    pub fn put_blob(&self, bytes: &[u8]) -> Key {
        let key = Key::of_bytes(bytes);
        let _ = self.write(key, &[bytes]);
        key
    }

    fn record_key(&self, key: Key) -> Key {
        Key::of("record", (self.grader, key))
    }

    fn read(&self, key: Key) -> Option<Vec<u8>> {
        if self.fresh {
            return None;
        }
        let mut file = File::open(self.folder()?.join(key.hex())).ok()?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).ok()?;
        if file.metadata().ok()?.modified().ok()?.elapsed().is_ok_and(|age| age > MARK_USED_AFTER) {
            let _ = file.set_modified(SystemTime::now());
        }
        Some(bytes)
    }

    /// By renaming, so that another grader sees the whole entry or none of it.
    fn write(&self, key: Key, parts: &[&[u8]]) -> io::Result<()> {
        let Some(folder) = &self.folder else { return Ok(()) };
        let _turn = self.writing.lock();
        // It holds answers and students' work.
        DirBuilder::new().recursive(true).mode(0o700).create(folder)?;
        self.make_room(folder, parts.iter().map(|part| part.len() as u64).sum())?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        parts.iter().try_for_each(|part| file.write_all(part))?;
        fs::rename(file.path(), folder.join(key.hex()))?;
        file.disable_cleanup(true);
        Ok(())
    }
}
