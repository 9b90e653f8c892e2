//! Telling two versions of a problem apart.
//!
//! Ledgers store the digest, and a regrade keeps earlier grades only while it stays the same. So
//! what [`format_1`] writes never changes, and a newer setting counts only when it is not the default.

mod format_1;
#[cfg(test)]
mod tests;

use super::{Judging, Problem, Protocol, Reference, Tool};
use blake3::Hasher;
use serde::Serialize;

impl Problem {
    /// A hash of all that can change a verdict or a score. Paths and wording are not in it.
    /// One that is stored is taken once the unit tests are listed.
    #[doc(hidden)]
    pub fn digest(&self) -> String {
        let mut digest = Digest(Hasher::new());
        digest.add(format_1::build_rules(self));
        digest.add(format_1::limits(self));
        digest.add(format_1::groups_and_scoring(self));
        for case in &self.suite.cases {
            let answer = case.expected.answer();
            digest.add(format!("({:?}, {}, {})", case.name, case.group, answer.is_some()));
            match case.seed {
                Some(seed) => digest.add(seed.to_string()),
                None => digest.add(&*case.invocation.input),
            }
            answer.into_iter().for_each(|answer| digest.add(&**answer));
            if !(case.invocation.is_plain() && case.expected.is_plain()) {
                digest.setting("case", (&case.invocation, &case.expected));
            }
        }
        for probe in &self.suite.probes {
            let first_file = probe.suite().map(|it| String::from_utf8_lossy(&it.files[0].bytes));
            digest.setting("probe", (probe, first_file));
        }
        for file in self.suite.test_suites().flat_map(|suite| &suite.files[1..]) {
            digest.setting("tests", &file.path);
            digest.add(&file.bytes);
        }
        self.build.hand_in.iter().for_each(|path| digest.setting("hand_in", path));
        for file in &self.build.provided {
            digest.setting("provide", &file.path);
            digest.add(&file.bytes);
        }
        for group in &self.suite.groups {
            group.extract.iter().for_each(|it| digest.setting("extract", (&group.name, it)));
            if group.ignores_prompts {
                digest.setting("prompts", &group.name);
            }
            group.weights.iter().for_each(|it| digest.setting("weight", (&group.name, it)));
            if let Some(file) = &group.student_tests {
                digest.setting("student_tests", (&group.name, file));
                self.checks.mistakes.iter().for_each(|it| digest.tool("\"mistake\"", &it.tool));
            }
            if let Some(command) = &group.command {
                digest.setting("run", (&group.name, command.key().hex(), &command.listing));
            }
            if group.memory_check {
                digest.setting("memory_check", &group.name);
            }
        }
        self.suite.rules.iter().for_each(|rule| digest.setting("rule", rule));
        match &self.answers.reference {
            Some(Reference::Program(tool)) => digest.tool("\"reference\"", tool),
            Some(Reference::Monster) => digest.add("Some(Monster)"),
            None => digest.add("None"),
        }
        match &self.answers.judging {
            Judging::Compare => {}
            Judging::Checker(tool, Protocol::Icpc) => digest.tool("Icpc", tool),
            Judging::Checker(tool, Protocol::Testlib) => digest.tool("Testlib", tool),
            Judging::Interactor(tool) => digest.tool("\"interactor\"", tool),
        }
        self.suite.generator.iter().for_each(|tool| digest.tool("\"generator\"", tool));
        for solution in &self.checks.solutions {
            if solution.proves_time_limit() && self.inferred_time.multiplier.is_some() {
                digest.tool("\"timed\"", &solution.tool);
            }
        }
        for it in self.build.languages.iter().filter(|&it| it.id.description() != Some(it)) {
            let commands =
                (&it.extensions, &it.build, &it.run, &it.flags, &it.environment, &it.readable);
            let runtime = (it.extra_time_ms, it.extra_memory_mib, &it.out_of_memory);
            digest.add(format!("language {} {commands:?} {runtime:?}", it.id.id()));
        }
        if self.limits.processes > 1 || !self.build.programs.is_empty() {
            digest.add(format!("processes {}", self.limits.processes));
            self.build.programs.iter().for_each(|name| digest.add(format!("program {name}")));
        }
        digest.0.finalize().to_hex().to_string()
    }
}

struct Digest(Hasher);

impl Digest {
    fn add(&mut self, bytes: impl AsRef<[u8]>) {
        let bytes = bytes.as_ref();
        self.0.update(&(bytes.len() as u64).to_le_bytes()).update(bytes);
    }

    /// For a setting that format 1 did not have.
    fn setting(&mut self, key: &str, value: impl Serialize) {
        self.add(serde_json::to_vec(&(key, value)).expect("it is plain data"));
    }

    fn tool(&mut self, purpose: &str, tool: &Tool) {
        for file in &tool.files {
            self.add(format!("({purpose}, {:?})", file.path));
            self.add(&file.bytes);
        }
    }
}
