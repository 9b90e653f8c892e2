//! One execution, as data: the only place that makes a sandbox job and its cache key.

use crate::cache::Key;
use crate::model::{Execution, Invocation, Limits};
use crate::sandbox::{Finished, Job};
use crate::toolchain::Build;
use std::io::Read;

/// How much of each collected file is read.
const COLLECTED_BYTES: u64 = 64 << 10;

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub build: &'a Build,
    pub limits: Limits,
    pub invocation: &'a Invocation,
    /// Read from its working folder afterwards.
    pub collect: &'a [&'a str],
}

pub struct Executed {
    pub execution: Execution,
    /// One for each name in [`Plan::collect`].
    pub collected: Vec<Option<String>>,
}

impl<'a> Plan<'a> {
    pub fn new(build: &'a Build, limits: Limits, invocation: &'a Invocation) -> Self {
        Self { build, limits, invocation, collect: &[] }
    }

    pub fn job(&self) -> Job<'a> {
        let mut job = self.build.job(&self.limits, &self.invocation.arguments);
        let given = &self.invocation.files;
        job.files.retain(|(own, _)| given.iter().all(|(path, _)| path != own));
        job.files.extend(given.iter().map(|(path, bytes)| (&**path, &**bytes)));
        Job { collect: self.collect, ..job }
    }

    /// Equal for plans that behave alike.
    pub fn key(&self) -> Key {
        let Self { build, limits, invocation, collect } = self;
        Key::of("plan", (build.key, limits, key_of(invocation), collect))
    }
}

/// Names every field, so that a new one cannot be left out of the key.
pub fn key_of(Invocation { arguments, input, files }: &Invocation) -> Key {
    let files: Vec<_> = files.iter().map(|(path, bytes)| (path, Key::from(bytes))).collect();
    Key::of("invocation", (arguments, Key::from(input), files))
}

impl From<Finished> for Executed {
    fn from(Finished { execution, collected }: Finished) -> Self {
        let read = |file: std::fs::File| {
            let mut bytes = Vec::new();
            file.take(COLLECTED_BYTES).read_to_end(&mut bytes).ok()?;
            Some(String::from_utf8_lossy(&bytes).into_owned())
        };
        Self {
            execution,
            collected: collected.into_iter().map(|file| file.and_then(read)).collect(),
        }
    }
}
