//! Keeping the cache under its size cap.

use super::Cache;
use std::fs::{self, File};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, io};

const DEFAULT_CAP_MIB: u64 = 2048;

/// Working folders may be on the same disk, and no program can be judged once it is full.
const DISK_LEFT_FREE: u64 = 64 << 20;

/// Holds the size at the last count plus what was written since, which spares most writes a count.
const SIZE_FILE: &str = "size";

pub struct CachedFile {
    path: PathBuf,
    used: SystemTime,
    pub bytes: u64,
}

fn size_on_disk(length: u64) -> u64 {
    length.next_multiple_of(4096)
}

impl Cache {
    pub fn cap() -> u64 {
        let chosen = env::var("SEEDJUDGE_CACHE_MIB").ok().and_then(|mib| mib.trim().parse().ok());
        chosen.unwrap_or(DEFAULT_CAP_MIB).saturating_mul(1 << 20)
    }

    pub fn entries(&self) -> Vec<CachedFile> {
        let listing = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let entry = |file: fs::DirEntry| {
            let metadata = file.metadata().ok()?;
            Some(CachedFile {
                path: file.path(),
                used: metadata.modified().ok()?,
                bytes: size_on_disk(metadata.len()),
            })
        };
        listing.filter(|file| file.file_name() != SIZE_FILE).filter_map(entry).collect()
    }

    pub fn clear(&self) -> io::Result<()> {
        self.folder.iter().filter(|folder| folder.exists()).try_for_each(fs::remove_dir_all)
    }

    /// Counts an entry that is about to be written. If it would pass the cap, the entries that were
    /// used longest ago go first. Fails for one that the cache or its disk has no room for.
    pub(super) fn make_room(&self, folder: &Path, length: u64) -> io::Result<()> {
        let (bytes, cap) = (size_on_disk(length), Self::cap());
        if bytes > cap {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        let mut options = File::options();
        let size_file = options.read(true).write(true).create(true).open(folder.join(SIZE_FILE))?;
        let known = io::read_to_string(&size_file).ok().and_then(|size| size.parse::<u64>().ok());
        let size = match known {
            Some(size) if size <= cap - bytes => size,
            _ => self.shrink_to((cap / 4 * 3).min(cap - bytes)),
        };
        let disk = rustix::fs::statvfs(folder)?;
        let has_room = disk.f_blocks == 0
            || disk.f_bavail.saturating_mul(disk.f_frsize) >= bytes + DISK_LEFT_FREE;
        let size = if has_room { size + bytes } else { size };
        // Always as long, so that another grader never reads a part of it.
        size_file.write_all_at(format!("{size:020}").as_bytes(), 0)?;
        if has_room { Ok(()) } else { Err(io::ErrorKind::StorageFull.into()) }
    }

    /// Returns the size that is left.
    fn shrink_to(&self, target: u64) -> u64 {
        let mut entries = self.entries();
        entries.sort_by_key(|entry| entry.used);
        let mut size = entries.iter().map(|entry| entry.bytes).sum();
        for entry in entries {
            if size > target && fs::remove_file(entry.path).is_ok() {
                size -= entry.bytes;
            }
        }
        size
    }
}
