//! Keeping the cache under its size cap.

use super::Cache;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::SystemTime;
use std::{env, fs, io};

const DEFAULT_CAP_MIB: u64 = 2048;

/// Holds the size at the last count plus what was written since, which spares most runs a count.
const SIZE_FILE: &str = "size";

pub struct Entry {
    path: PathBuf,
    used: SystemTime,
    pub bytes: u64,
}

pub fn size_on_disk(file: &fs::Metadata) -> u64 {
    file.len().next_multiple_of(4096)
}

impl Cache {
    pub fn cap() -> u64 {
        let chosen = env::var("SEEDJUDGE_CACHE_MIB").ok().and_then(|mib| mib.trim().parse().ok());
        chosen.unwrap_or(DEFAULT_CAP_MIB).saturating_mul(1 << 20)
    }

    pub fn entries(&self) -> Vec<Entry> {
        let listing = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let entry = |file: fs::DirEntry| {
            let metadata = file.metadata().ok().filter(|_| file.file_name() != SIZE_FILE)?;
            Some(Entry {
                path: file.path(),
                used: metadata.modified().ok()?,
                bytes: size_on_disk(&metadata),
            })
        };
        listing.filter_map(entry).collect()
    }

    pub fn clear(&self) -> io::Result<()> {
        self.folder.iter().filter(|folder| folder.exists()).try_for_each(fs::remove_dir_all)
    }

    /// If the cache has outgrown its cap, drops the entries that were used longest ago.
    pub fn trim(&self) {
        let written = self.written.swap(0, Ordering::Relaxed);
        let Some(folder) = self.folder.as_ref().filter(|_| written > 0) else { return };
        let size_file = folder.join(SIZE_FILE);
        let known = fs::read_to_string(&size_file).ok().and_then(|size| size.parse::<u64>().ok());
        let estimate =
            known.map(|known| known.saturating_add(written)).filter(|&size| size <= Self::cap());
        let size = estimate.unwrap_or_else(|| self.shrink_to(Self::cap() / 4 * 3));
        let _ = fs::write(size_file, size.to_string());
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

impl Drop for Cache {
    fn drop(&mut self) {
        self.trim();
    }
}
