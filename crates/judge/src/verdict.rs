//! From the facts of an execution to its verdict. Pure.

use super::score::{Credit, Partial};
use crate::problem::Group;
use seedjudge_core::model::{
    Difference, End, Forbidden, Limit, Limits, Seconds, SideEvidence, Size, Verdict,
};
use seedjudge_sandbox::Budget;

/// What one case's execution comes to.
#[derive(Clone, Debug, PartialEq)]
pub struct Ruling {
    pub verdict: Verdict,
    /// One line on what was observed. When accepted, only a checker's remark.
    pub reason: Option<String>,
    pub difference: Option<Difference>,
    /// Where the fault is not in the whole of standard output.
    pub side: Option<Box<SideEvidence>>,
    pub partial: Option<Partial>,
    pub judge_message: Option<String>,
    pub forbidden: Option<Forbidden>,
}

impl Ruling {
    pub const ACCEPTED: Self = Self {
        verdict: Verdict::Accepted,
        reason: None,
        difference: None,
        side: None,
        partial: None,
        judge_message: None,
        forbidden: None,
    };

    pub fn failed(verdict: Verdict, reason: impl Into<String>) -> Self {
        Self { verdict, reason: Some(reason.into()), ..Self::ACCEPTED }
    }

    /// A refusal may be why a program failed. It is nothing against one that passed.
    pub fn after(self, forbidden: Option<Forbidden>) -> Self {
        match (forbidden, &self.reason) {
            (Some(what), Some(reason)) if !self.is_accepted() => {
                Self { reason: Some(format!("{reason}; {what}")), forbidden, ..self }
            }
            _ => self,
        }
    }

    /// Under `scoring = "all"`, a test that fails keeps no part of its points.
    pub fn counted_in(self, group: &Group) -> Self {
        if group.all_or_nothing { Self { partial: None, ..self } } else { self }
    }

    pub fn is_accepted(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn earns_something(&self) -> bool {
        self.is_accepted() || matches!(self.partial, Some(Partial::Fraction(part)) if part > 0.0)
    }

    pub fn credit(&self) -> Credit {
        Credit { accepted: self.is_accepted(), partial: self.partial }
    }
}

/// The ruling on a program that did not end well, whatever it printed.
pub fn of_end(end: End, limits: &Limits) -> Option<Ruling> {
    let verdict = match end {
        End::Exited(0) => return None,
        End::Signalled(libc::SIGXFSZ) => Verdict::OutputLimit,
        End::Exited(_) | End::Signalled(_) | End::Exceeded(Limit::Threads) => Verdict::RuntimeError,
        End::Exceeded(Limit::Cpu | Limit::Wall) => Verdict::TimeLimit,
        End::Exceeded(Limit::Memory) => Verdict::MemoryLimit,
        End::Exceeded(Limit::Stdout | Limit::Stderr | Limit::Disk) => Verdict::OutputLimit,
    };
    Some(Ruling::failed(verdict, describe(end, limits)))
}

/// How a program ended, as the rest of a sentence about it.
pub fn describe(end: End, limits: &Limits) -> String {
    describe_within(end, &Budget::for_program(limits))
}

pub fn describe_within(end: End, budget: &Budget) -> String {
    match end {
        End::Exited(status) => format!("exited with status {status}"),
        End::Signalled(signal) => describe_signal(signal),
        End::Exceeded(Limit::Cpu) => format!("used more than {} of CPU time", Seconds(budget.cpu)),
        End::Exceeded(Limit::Wall) => {
            format!("was still waiting, not computing, after {}", Seconds(budget.wall))
        }
        End::Exceeded(Limit::Memory) => {
            format!("needed more than {} of memory", Size(budget.memory))
        }
        End::Exceeded(Limit::Stdout) => format!("printed more than {}", Size(budget.output)),
        End::Exceeded(Limit::Stderr) => {
            format!("printed more than {} to standard error", Size(budget.output))
        }
        End::Exceeded(Limit::Disk) => {
            format!("wrote more than {} or {} files to disk", Size(budget.disk), budget.files)
        }
        End::Exceeded(Limit::Threads) => {
            format!("ran more than {} threads at once", budget.threads)
        }
    }
}

fn describe_signal(signal: i32) -> String {
    let (name, meaning) = match signal {
        libc::SIGSEGV => ("SIGSEGV", "it used memory that is not its own"),
        libc::SIGBUS => ("SIGBUS", "it used an address that does not exist"),
        libc::SIGFPE => ("SIGFPE", "it divided an integer by zero"),
        libc::SIGABRT => ("SIGABRT", "a failed assertion, an uncaught exception or damaged memory"),
        libc::SIGILL => ("SIGILL", "it reached code that should never run"),
        libc::SIGTRAP => ("SIGTRAP", "it reached code that should never run"),
        libc::SIGXFSZ => ("SIGXFSZ", "it wrote too large a file"),
        _ => return format!("was ended by signal {signal}"),
    };
    format!("crashed: {meaning} ({name})")
}
