//! The times of a job, counted from the start of its current step. Most jobs are one step.

use super::super::{Budget, Steps};
use super::usage::Usage;
use std::os::fd::OwnedFd;
use std::time::{Duration, Instant};

pub struct StepClock {
    budget: Budget,
    /// With the socket on which the job waits to go on.
    steps: Option<(Steps, OwnedFd)>,
    began: Instant,
    /// What the job had used when the step began.
    before: Usage,
    pub finished: Vec<(Duration, Duration)>,
}

impl StepClock {
    pub fn start(budget: Budget, steps: Option<(Steps, OwnedFd)>) -> Self {
        let (began, before) = (Instant::now(), Usage::default());
        Self { budget, steps, began, before, finished: Vec::new() }
    }

    pub fn budget(&self) -> Budget {
        let Budget { cpu, wall, .. } = self.budget;
        match &self.steps {
            Some((Steps { to_start, .. }, _)) if self.finished.is_empty() => {
                Budget { cpu: cpu + *to_start, wall: wall + *to_start, ..self.budget }
            }
            _ => self.budget,
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// The part of the job's `total` that is this step's.
    pub fn share_of(&self, total: Usage) -> Usage {
        Usage {
            cpu: total.cpu.saturating_sub(self.before.cpu),
            longest_wait: total.longest_wait.saturating_sub(self.before.longest_wait),
            ..total
        }
    }

    /// Lets the job go on. Returns whether the clocks have restarted.
    pub fn next_step(&mut self, total: Usage) -> bool {
        let Some((steps, socket)) = &self.steps else { return false };
        self.finished.push((self.share_of(total).cpu, self.began.elapsed()));
        let restarts = self.finished.len() <= steps.most as usize;
        if restarts {
            (self.began, self.before) = (Instant::now(), total);
        }
        // Fails only for a job that reports and never listens.
        let _ = rustix::io::write(socket, b"\n");
        restarts
    }
}
