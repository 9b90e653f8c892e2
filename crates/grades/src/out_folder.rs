//! The `--out` folder: the teacher's record, which outlives a grading.

use super::ledger::{Earlier, Ledger};
use super::overrides::{self, Overrides};
use seedjudge_core::disk;
use seedjudge_core::model::{Gradebook, InputError};
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// Held by one grading at a time. The system releases the lock however the grading ends.
pub struct OutFolder {
    pub path: PathBuf,
    _lock: File,
    /// When the gradebook was written, as it was found.
    found: Option<SystemTime>,
}

impl OutFolder {
    pub const GRADEBOOK: &str = "gradebook.json";
    const PREVIOUS: &str = "gradebook.previous.json";
    const OVERRIDES: &str = "overrides.toml";
    pub const CHANGES: &str = "changes.txt";
    const LEDGER: &str = "ledger.json";
    /// There from the moment that a gradebook is replaced until its changes have been told. It
    /// holds the ledger of the previous gradebook.
    const UNTOLD: &str = ".untold";
    const LOCK: &str = ".lock";

    /// The gradebook's file, given that or its folder.
    pub fn gradebook_at(path: PathBuf) -> PathBuf {
        if path.is_dir() { path.join(Self::GRADEBOOK) } else { path }
    }

    pub fn marks_sheet(&self, problem: &str) -> PathBuf {
        self.path.join(format!("{problem}-marks.csv"))
    }

    pub fn line_comments(&self, problem: &str) -> PathBuf {
        self.path.join(format!("{problem}-comments.json"))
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
            // Some cluster file systems have no locks. `save` then notices a second grading.
            Ok(()) | Err(TryLockError::Error(_)) => {
                Ok(Self { path: path.to_owned(), _lock: lock, found: Self::written(path) })
            }
        }
    }

    fn written(folder: &Path) -> Option<SystemTime> {
        // Opening it makes a network file system ask its server.
        File::open(folder.join(Self::GRADEBOOK)).ok()?.metadata().ok()?.modified().ok()
    }

    /// What the last grading left.
    pub fn earlier(&self) -> Result<Option<Earlier>, InputError> {
        self.read(Self::GRADEBOOK, Self::LEDGER)
    }

    /// If the last grading was cut short, what stood before it: the scores that the teacher knows.
    pub fn last_told(&self) -> Result<Option<Earlier>, InputError> {
        if self.has(Self::UNTOLD) { self.read(Self::PREVIOUS, Self::UNTOLD) } else { Ok(None) }
    }

    pub fn mark_as_told(&self) -> Result<(), InputError> {
        let path = self.path.join(Self::UNTOLD);
        if !path.exists() {
            return Ok(());
        }
        fs::remove_file(&path).map_err(|error| InputError::io("remove", &path, &error))
    }

    fn has(&self, name: &str) -> bool {
        self.path.join(name).exists()
    }

    fn read(&self, gradebook: &str, ledger: &str) -> Result<Option<Earlier>, InputError> {
        if !self.has(gradebook) {
            return Ok(None);
        }
        let gradebook = Gradebook::read(self.path.join(gradebook)).map_err(|error| {
            let hint = error.hint().unwrap_or_default().to_owned();
            error.with_hint(format!("{hint}; move this one away to start afresh"))
        })?;
        Ok(Some(Earlier { gradebook, ledger: self.ledger(ledger)? }))
    }

    fn write_ledger(&self, name: &str, ledger: &Ledger) -> Result<(), InputError> {
        self.write(name, &serde_json::to_vec_pretty(ledger).map_err(InputError::new)?)
    }

    fn ledger(&self, name: &str) -> Result<Ledger, InputError> {
        let path = self.path.join(name);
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
        if Self::written(&self.path) != self.found {
            let cause = "was changed during this grading, and is kept";
            return Err(
                InputError::in_file(&current, cause).with_hint("grade again, which adds to it")
            );
        }
        if current.exists() && !(self.has(Self::UNTOLD) && self.has(Self::PREVIOUS)) {
            let bytes = fs::read(&current).map_err(|e| InputError::io("read", &current, &e))?;
            self.write(Self::PREVIOUS, &bytes)?;
            self.write_ledger(Self::UNTOLD, &self.ledger(Self::LEDGER)?)?;
        }
        self.write(Self::GRADEBOOK, gradebook)?;
        // Second, since a ledger that lags only makes the next grading distrust the grades it keeps.
        self.write_ledger(Self::LEDGER, ledger)?;
        if ledger.overrides.is_none() && !self.has(Self::OVERRIDES) {
            self.write(Self::OVERRIDES, overrides::BLANK.as_bytes())?;
        }
        Ok(())
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), InputError> {
        let path = self.path.join(name);
        disk::replace(&path, bytes).map_err(|error| InputError::io("write", &path, &error))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gradebook_that_came_past_the_lock_is_not_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let (out, path) =
            (OutFolder::lock(folder.path()).unwrap(), folder.path().join("gradebook.json"));
        fs::write(&path, "theirs").unwrap();
        let error = out.save(b"ours", &Ledger::default()).unwrap_err();
        assert!(error.to_string().ends_with("was changed during this grading, and is kept"));
        assert_eq!(fs::read_to_string(path).unwrap(), "theirs");
    }
}
