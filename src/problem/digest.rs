//! Telling two versions of a problem apart.

use super::{Input, Judging, Problem, Reference, Tool};
use blake3::Hasher;
use std::fmt::Debug;

impl Problem {
    /// A hash of all that can change a verdict or a score. Paths and wording are not in it.
    pub(crate) fn digest(&self) -> String {
        let mut digest = Digest(Hasher::new());
        digest.settings((self.rand, &self.allow, &self.flags, self.repair, self.encoding));
        digest.settings((self.limits, self.time_multiplier, self.time_step_ms, self.give_up_after));
        digest.settings((&self.groups, &self.scoring));
        for case in &self.cases {
            digest.settings((&case.name, case.group, case.answer.is_some()));
            match &case.input {
                Input::Seed(seed) => digest.settings(seed),
                Input::Stored(bytes) => digest.bytes(bytes),
            }
            case.answer.iter().for_each(|answer| digest.bytes(answer));
        }
        match &self.reference {
            Some(Reference::Program(tool)) => digest.tool("reference", tool),
            other => digest.settings(other),
        }
        match &self.judging {
            Judging::Compare => {}
            Judging::Checker(tool, protocol) => digest.tool(protocol, tool),
            Judging::Interactor(tool) => digest.tool("interactor", tool),
        }
        self.generator.iter().for_each(|tool| digest.tool("generator", tool));
        let timed = |it: &&super::Solution| it.sets_time_limit && self.time_multiplier.is_some();
        self.solutions.iter().filter(timed).for_each(|it| digest.tool("timed", &it.tool));
        digest.0.finalize().to_hex().to_string()
    }
}

struct Digest(Hasher);

impl Digest {
    fn bytes(&mut self, bytes: &[u8]) {
        self.0.update(&(bytes.len() as u64).to_le_bytes()).update(bytes);
    }

    /// The debug form takes in a new field without anyone having to remember it.
    fn settings(&mut self, settings: impl Debug) {
        self.bytes(format!("{settings:?}").as_bytes());
    }

    fn tool(&mut self, role: impl Debug, tool: &Tool) {
        for file in &tool.files {
            self.settings((&role, &file.path));
            self.bytes(&file.bytes);
        }
    }
}
