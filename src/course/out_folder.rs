//! The `--out` folder: the teacher's record, which outlives a grading.

use super::ledger::{Earlier, Ledger};
use super::overrides::{self, Overrides};
use crate::disk;
use crate::model::InputError;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

/// Held by one grading at a time. The system releases the lock however the grading ends.
pub struct OutFolder {
    pub path: PathBuf,
    _lock: File,
}

impl OutFolder {
    pub const GRADEBOOK: &str = "gradebook.json";
    const PREVIOUS: &str = "gradebook.previous.json";
    const OVERRIDES: &str = "overrides.toml";
    pub const CHANGES: &str = "changes.txt";
    const LEDGER: &str = "ledger.json";
    const LOCK: &str = ".lock";

    /// The gradebook's file, given that or its folder.
    pub fn gradebook_at(path: PathBuf) -> PathBuf {
        if path.is_dir() { path.join(Self::GRADEBOOK) } else { path }
    }

    pub fn lock(path: &Path) -> Result<Self, InputError> {
        let failed = |error| InputError::io("write to", path, &error);
        if path.exists() && !path.is_dir() {
            return Err(InputError::in_file(path, "is a file, and --out takes a folder"));
        }
        fs::create_dir_all(path).map_err(failed)?;
        let lock = File::options().append(true).create(true).open(path.join(Self::LOCK));
        let lock = lock.map_err(failed)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                Err(InputError::in_file(path, "another seedjudge is grading into this folder")
                    .with_hint("wait for it to end, or give another --out"))
            }
            // Some cluster file systems have no locks. Each file is still replaced whole.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { path: path.to_owned(), _lock: lock }),
        }
    }

    pub fn ledger(&self) -> Result<Ledger, InputError> {
        let path = self.path.join(Self::LEDGER);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Ledger::default()),
            read => read.map_err(|error| InputError::io("read", &path, &error))?,
        };
        let ledger = serde_json::from_slice::<Ledger>(&bytes).ok();
        ledger.filter(|ledger| ledger.format == Ledger::FORMAT).ok_or_else(|| {
            InputError::in_file(&path, "is damaged, or comes from a newer version of seedjudge")
                .with_hint("upgrade seedjudge, or delete the file and grade everything again")
        })
    }

    /// Those in the file that was named, now or in the grading before, or else in the folder's own.
    pub fn overrides(
        &self,
        named: Option<&Path>,
        earlier: Option<&Earlier>,
    ) -> Result<Overrides, InputError> {
        let own = self.path.join(Self::OVERRIDES);
        let own_ones = if own.exists() { Overrides::read(&own)? } else { Overrides::default() };
        let remembered = earlier.and_then(|earlier| earlier.ledger.overrides.as_deref());
        let Some(other) = named.or(remembered.map(Path::new)) else { return Ok(own_ones) };
        let real = other.canonicalize().map_err(|error| {
            InputError::io("read", other, &error)
                .with_hint("name the overrides file with --overrides")
        })?;
        if own.canonicalize().is_ok_and(|own| own == real) {
            return Ok(own_ones);
        }
        if !own_ones.all.is_empty() {
            let cause = format!("there are overrides here and in {}", other.display());
            return Err(InputError::in_file(&own, cause)
                .with_hint("keep them in one file, and name that with --overrides"));
        }
        Ok(Overrides {
            outside: Some(real.to_string_lossy().into_owned()),
            ..Overrides::read(other)?
        })
    }

    /// Replaces the gradebook and keeps the one before. At every moment there is a whole one.
    pub fn save(&self, gradebook: &[u8], ledger: &Ledger) -> Result<(), InputError> {
        let current = self.path.join(Self::GRADEBOOK);
        if current.exists() {
            let bytes = fs::read(&current).map_err(|e| InputError::io("read", &current, &e))?;
            self.write(Self::PREVIOUS, &bytes)?;
        }
        self.write(Self::GRADEBOOK, gradebook)?;
        // Second, since a ledger that lags only makes the next grading distrust the grades it keeps.
        self.write(Self::LEDGER, &serde_json::to_vec_pretty(ledger).map_err(InputError::new)?)?;
        if ledger.overrides.is_none() && !self.path.join(Self::OVERRIDES).exists() {
            self.write(Self::OVERRIDES, overrides::BLANK.as_bytes())?;
        }
        Ok(())
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), InputError> {
        let path = self.path.join(name);
        disk::replace(&path, bytes).map_err(|error| InputError::io("write", &path, &error))
    }
}
