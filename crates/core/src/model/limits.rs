use serde::{Deserialize, Serialize};
use std::{fmt, time::Duration};

/// What one execution, and one build, may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time, in milliseconds.
    pub time_ms: u64,
    /// Resident memory, in bytes.
    pub memory_bytes: u64,
    /// Output on each stream, in bytes.
    pub output_bytes: u64,
    /// The compiler's CPU time, in milliseconds.
    pub build_time_ms: u64,
    /// The compiler's resident memory, in bytes.
    pub build_memory_bytes: u64,
    /// How many processes a program may have at once. Time and memory count them all.
    #[serde(default = "one_process")]
    pub processes: u32,
}

fn one_process() -> u32 {
    1
}

#[doc(hidden)]
impl Limits {
    pub fn time(&self) -> Duration {
        Duration::from_millis(self.time_ms)
    }

    /// Stops a program that waits instead of computing, and leaves room for a busy machine.
    pub fn wall(&self) -> Duration {
        self.time() * 2 + Duration::from_secs(1)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time_ms: 1000,
            memory_bytes: 256 << 20,
            output_bytes: 8 << 20,
            build_time_ms: 30_000,
            build_memory_bytes: 2 << 30,
            processes: one_process(),
        }
    }
}

/// A time limit, shown as people read it: `1 s`, `0.5 s`.
#[derive(Clone, Copy, Debug)]
pub struct Seconds(pub Duration);

impl fmt::Display for Seconds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} s", self.0.as_millis() as f64 / 1000.0))
    }
}

/// A number of bytes, shown as people read it: `256 MiB`, `1.4 MiB`, `12 B`.
#[derive(Clone, Copy, Debug)]
pub struct Size(pub u64);

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unit, name) = [(1 << 30, "GiB"), (1 << 20, "MiB"), (1 << 10, "KiB")]
            .into_iter()
            .find(|&(unit, _)| self.0 >= unit)
            .unwrap_or((1, "B"));
        let decimals = usize::from(!self.0.is_multiple_of(unit));
        f.pad(&format!("{:.decimals$} {name}", self.0 as f64 / unit as f64))
    }
}
