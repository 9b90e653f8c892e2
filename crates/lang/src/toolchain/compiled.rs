//! What a compiler's run came to: the program's faults, told from the machine's.

use super::error::BuildError;
use seedjudge_core::model::{End, Limit, Limits, Seconds, Size};
use seedjudge_sandbox::{Budget, Finished};
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Read};

/// gcc appends to this file the name of each header that it reads, the system's included.
pub const HEADER_LIST: &str = ".seedjudge-headers";

#[derive(Default)]
pub struct Compiled {
    /// Absent when the program was rejected, and empty for one that runs from source.
    pub output: Option<Vec<u8>>,
    pub messages: String,
    pub system_headers: Vec<String>,
}

impl Compiled {
    /// `finished` has collected [`HEADER_LIST`], and before it the output if one is expected.
    pub fn of(command: &str, limits: &Limits, finished: Finished) -> Result<Self, BuildError> {
        let Finished { execution, mut collected } = finished;
        let (system_headers, command) =
            (system_headers(collected.pop().flatten())?, command.to_owned());
        let mut messages =
            String::from_utf8_lossy(&[&execution.stderr[..], &execution.stdout].concat())
                .into_owned();
        let output = match execution.end {
            End::Exited(0) => match collected.pop() {
                Some(file) => Some(read(file.ok_or(BuildError::NoOutput(command))?)?),
                None => Some(Vec::new()),
            },
            End::Exited(_) => None,
            End::Signalled(signal) => return Err(BuildError::Crashed { command, signal }),
            End::Exceeded(Limit::Wall) => return Err(BuildError::Hung(command)),
            End::Exceeded(limit) => {
                messages.insert_str(0, &format!("error: the compiler {}\n", excess(limit, limits)));
                None
            }
        };
        Ok(Self { output, messages, system_headers })
    }

    pub fn is_rejected(&self) -> bool {
        self.output.is_none()
    }
}

fn excess(limit: Limit, limits: &Limits) -> String {
    let budget = Budget::for_build(limits);
    match limit {
        Limit::Cpu | Limit::Wall => {
            format!("took more than {} (`build_time`)", Seconds(budget.cpu))
        }
        Limit::Memory => format!("needed more than {} of memory", Size(budget.memory)),
        Limit::Stdout | Limit::Stderr => {
            format!("printed more than {} of messages", Size(budget.output))
        }
        Limit::Disk => format!("wrote more than {} of files", Size(budget.disk)),
        Limit::Threads => format!("started more than {} threads", Budget::MAX_THREADS),
    }
}

fn system_headers(header_list: Option<File>) -> io::Result<Vec<String>> {
    let list = header_list.map(read).transpose()?.unwrap_or_default();
    let list = String::from_utf8_lossy(&list);
    // A name under `/dev` or `/proc` means something else to us than it did to the compiler.
    let is_system = |name: &&str| {
        name.starts_with('/') && !name.starts_with("/dev/") && !name.starts_with("/proc/")
    };
    let headers: BTreeSet<_> = list.split_whitespace().filter(is_system).collect();
    Ok(headers.into_iter().map(str::to_owned).collect())
}

fn read(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map(|_| bytes)
}
