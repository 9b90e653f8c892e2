//! When a timeout may be the busy machine's doing, and so deserves a second run alone.

use seedjudge_core::model::{End, Execution, Limit, Limits};
use seedjudge_sandbox::Budget;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Neighbours on the same core or cache can make a program take up to about this much longer.
const SLOWDOWN: u32 = 2;

pub enum Doubt {
    None,
    /// Run it alone, and let that run count.
    RunAlone,
    /// Run it alone only if it ends within these limits. Finding that out keeps no core idle,
    /// which matters, since most timeouts are endless loops.
    RunAloneIfItEnds(Limits),
}

/// What one submission's executions have shown so far.
#[derive(Default)]
pub struct EarlierTimings {
    came_close: AtomicBool,
    overran_longer_limit: AtomicBool,
    waits_alone_too: AtomicBool,
}

impl EarlierTimings {
    pub fn doubt(&self, execution: &Execution, limits: &Limits) -> Doubt {
        match execution.end {
            End::Exceeded(Limit::Cpu) if execution.cpu <= limits.time() + Budget::CPU_GRACE => {
                Doubt::RunAlone
            }
            End::Exceeded(Limit::Cpu)
                if self.came_close.load(Relaxed) || !self.overran_longer_limit.load(Relaxed) =>
            {
                Doubt::RunAloneIfItEnds(Limits {
                    time_ms: limits.time_ms * u64::from(SLOWDOWN),
                    ..*limits
                })
            }
            end if !is_repeatable(end) && !self.waits_alone_too.load(Relaxed) => Doubt::RunAlone,
            _ => Doubt::None,
        }
    }

    /// Takes note of any execution of the submission. Returns whether it ended in time.
    pub fn note(&self, execution: &Execution, limits: &Limits) -> bool {
        let in_time = !matches!(execution.end, End::Exceeded(Limit::Cpu | Limit::Wall));
        self.came_close.fetch_or(in_time && execution.cpu * SLOWDOWN > limits.time(), Relaxed);
        in_time
    }

    pub fn note_overran_longer_limit(&self) {
        self.overran_longer_limit.store(true, Relaxed);
    }

    pub fn note_alone(&self, execution: &Execution) {
        self.waits_alone_too.fetch_or(!is_repeatable(execution.end), Relaxed);
    }
}

/// A timeout on the wall clock alone may not happen again.
pub fn is_repeatable(end: End) -> bool {
    end != End::Exceeded(Limit::Wall)
}
