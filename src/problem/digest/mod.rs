//! Telling two versions of a problem apart.
//!
//! Ledgers store the digest, and a regrade keeps earlier grades only while it stays the same. So
//! what [`format_1`] writes never changes, and a newer setting counts only when it is not the default.

mod format_1;
#[cfg(test)]
mod tests;

use super::{Input, Judging, Problem, Protocol, Reference, Tool};
use blake3::Hasher;

impl Problem {
    /// A hash of all that can change a verdict or a score. Paths and wording are not in it.
    pub(crate) fn digest(&self) -> String {
        let mut digest = Digest(Hasher::new());
        digest.add(format_1::build_rules(self));
        digest.add(format_1::limits(self));
        digest.add(format_1::groups_and_scoring(self));
        for case in &self.cases {
            digest.add(format!("({:?}, {}, {})", case.name, case.group, case.answer.is_some()));
            match &case.input {
                Input::Seed(seed) => digest.add(seed.to_string()),
                Input::Stored(bytes) => digest.add(&**bytes),
            }
            case.answer.iter().for_each(|answer| digest.add(&**answer));
        }
        match &self.reference {
            Some(Reference::Program(tool)) => digest.tool("\"reference\"", tool),
            Some(Reference::Monster) => digest.add("Some(Monster)"),
            None => digest.add("None"),
        }
        match &self.judging {
            Judging::Compare => {}
            Judging::Checker(tool, Protocol::Icpc) => digest.tool("Icpc", tool),
            Judging::Checker(tool, Protocol::Testlib) => digest.tool("Testlib", tool),
            Judging::Interactor(tool) => digest.tool("\"interactor\"", tool),
        }
        self.generator.iter().for_each(|tool| digest.tool("\"generator\"", tool));
        let timed = |it: &&super::Solution| it.sets_time_limit && self.time_multiplier.is_some();
        self.solutions.iter().filter(timed).for_each(|it| digest.tool("\"timed\"", &it.tool));
        digest.0.finalize().to_hex().to_string()
    }
}

struct Digest(Hasher);

impl Digest {
    fn add(&mut self, bytes: impl AsRef<[u8]>) {
        let bytes = bytes.as_ref();
        self.0.update(&(bytes.len() as u64).to_le_bytes()).update(bytes);
    }

    fn tool(&mut self, purpose: &str, tool: &Tool) {
        for file in &tool.files {
            self.add(format!("({purpose}, {:?})", file.path));
            self.add(&file.bytes);
        }
    }
}
