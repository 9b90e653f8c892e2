//! A problem's cases, and what they are worth.

use super::scoring::Scoring;
use super::tool::Tool;
use crate::commands::Command;
use crate::unit_tests::Listing;
use seedjudge_core::compare::{Comparison, Expected, Pattern};
use seedjudge_core::model::{Content, Invocation};
use seedjudge_lang::harness::{Action, Probe};
use seedjudge_lang::rule::{Rule, Term};
use seedjudge_lang::unit_tests::TestSuite;
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub struct Suite {
    pub groups: Vec<Group>,
    /// In judging order.
    pub cases: Vec<Case>,
    /// Only where teams see other files than a public case's own.
    pub samples: Vec<Sample>,
    /// In a grade and in `scoring`, these come after the cases.
    pub rules: Vec<RuleCase>,
    /// What cases run in place of `main`, by number.
    pub probes: Vec<Probe>,
    pub scoring: Scoring,
    /// Turns a seed into an input.
    pub generator: Option<Tool>,
    pub validators: Vec<Tool>,
    /// After this many timeouts in a row, a submission's other cases are skipped.
    pub give_up_after: Option<usize>,
}

impl Suite {
    /// With those of the rules.
    pub fn case_names(&self) -> impl Iterator<Item = &str> {
        self.cases.iter().map(|it| &*it.name).chain(self.rules.iter().map(|it| &*it.name))
    }

    /// One for each word of a rule that may be mistyped.
    pub fn doubts(&self) -> impl Iterator<Item = String> {
        self.rules.iter().flat_map(|case| case.rule.terms()).filter_map(Term::doubt)
    }

    /// Leaves only the rule of this name, worth nothing, and returns whether there is one.
    pub fn keep_only_rule(&mut self, name: &str) -> bool {
        let Some(rule) = self.rules.iter().find(|it| it.name == name).cloned() else {
            return false;
        };
        (self.cases, self.rules, self.scoring) = (Vec::new(), vec![rule], Scoring::default());
        true
    }

    /// Whether any case runs a submission's own `main`.
    pub fn runs_main(&self) -> bool {
        self.cases.iter().any(|case| {
            case.result.is_none() && case.invocation.probe.is_none() && case.mistake.is_none()
        })
    }

    /// The files of tests that students are to write.
    pub fn student_tests(&self) -> impl Iterator<Item = &str> {
        self.groups.iter().filter_map(|group| group.student_tests.as_deref())
    }

    pub fn has_student_tests(&self) -> bool {
        self.student_tests().next().is_some()
    }

    /// False where only the student's tests are graded.
    pub fn grades_a_program(&self) -> bool {
        !self.rules.is_empty() || self.cases.iter().any(|case| case.mistake.is_none())
    }

    /// One for each group that has unit tests.
    pub fn test_suites(&self) -> impl Iterator<Item = &TestSuite> {
        let first_test = |probe: &&Probe| matches!(probe.action, Action::Test(_, 0));
        self.probes.iter().filter(first_test).filter_map(|probe| Some(&**probe.suite()?))
    }

    /// One for each group that has `run`, and for its hidden part.
    pub fn commands(&self) -> impl Iterator<Item = &Command> {
        self.groups.iter().filter_map(|group| group.command.as_deref())
    }

    /// The command that the case is a result of.
    pub fn command_of(&self, case: &Case) -> Option<&Arc<Command>> {
        case.result.as_ref().and(self.groups[case.group].command.as_ref())
    }

    /// Whether commands do all the building.
    pub fn has_only_commands(&self) -> bool {
        !self.cases.is_empty() && self.groups.iter().all(|group| group.command.is_some())
    }

    pub fn sample(&self, name: &str) -> Option<&Sample> {
        self.samples.iter().find(|sample| sample.name == name)
    }

    /// The listed case with this seed, or else a new one like those of the first group with seeds.
    pub fn case_for_seed(&self, seed: i32) -> Case {
        let group = self.cases.iter().find(|case| case.seed.is_some()).map_or(0, |case| case.group);
        // A student's bundle stores its seeds' cases as files, under the same names.
        let unlisted = Case::from_seed(seed, group);
        let listed = self.cases.iter().find(|case| case.seed == Some(seed));
        let stored = || self.cases.iter().find(|case| case.name == unlisted.name);
        listed.or_else(stored).cloned().unwrap_or(unlisted)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    pub name: String,
    pub hidden: bool,
    /// As a problem file gives them. The problem's `scoring` is what counts.
    pub points: f64,
    pub all_or_nothing: bool,
    pub comparison: Comparison,
    pub extract: Option<Pattern>,
    pub ignores_prompts: bool,
    /// A leak or an invalid access fails a case.
    pub memory_check: bool,
    pub generator_args: Vec<String>,
    pub validator_args: ValidatorArgs,
    /// For the checker or the interactor.
    pub checker_args: Vec<String>,
    /// By a pattern of the names of its tests.
    pub weights: BTreeMap<String, f64>,
    /// The files and folders that `tests` names, from the folder that holds them all.
    pub test_paths: Vec<String>,
    /// Takes the place of the framework's listing.
    pub test_list: Option<Listing>,
    /// The student's file of tests, which is to catch the known mistakes.
    pub student_tests: Option<String>,
    /// Its results are the group's cases.
    pub command: Option<Arc<Command>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ValidatorArgs {
    pub for_all: Vec<String>,
    /// By the name of a validator's file or folder, with or without its ending.
    pub by_name: BTreeMap<String, Vec<String>>,
}

impl ValidatorArgs {
    pub fn of(&self, validator: &Tool) -> &[String] {
        let names = [validator.path.file_name(), validator.path.file_stem()];
        let named = names.into_iter().find_map(|name| self.by_name.get(name?.to_str()?));
        named.unwrap_or(&self.for_all)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Case {
    /// Unique in the problem.
    pub name: String,
    /// An index into the suite's groups.
    pub group: usize,
    /// The input is this number until a generator replaces it.
    pub seed: Option<i32>,
    pub invocation: Invocation,
    pub expected: Expected,
    /// Where a stored input was read, for messages.
    pub file: Option<PathBuf>,
    /// Where the problem file lists it, if it is a `[[case]]`.
    pub line: Option<usize>,
    /// A program that fails is tried on each of these, and a pass counts.
    pub retries: Vec<Retry>,
    /// The id of its result, where its group has a command.
    pub result: Option<String>,
    /// What validators read, where that is not the input itself.
    pub input_to_validate: Option<Content>,
    /// The position of the known mistake that the student's tests are to catch.
    pub mistake: Option<usize>,
}

/// A case that reads the source, and runs nothing.
#[derive(Clone, Debug, Serialize)]
pub struct RuleCase {
    pub name: String,
    pub rule: Rule,
    /// Without any, a submission that breaks it scores 0.
    pub points: Option<f64>,
}

impl RuleCase {
    pub const GROUP: &str = "rules";
}

#[derive(Clone, Debug)]
pub struct Retry {
    pub form: Form,
    pub invocation: Invocation,
}

/// How a retry differs from the case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    AsStored,
    Cleaned,
    FinalNewline,
}

impl Case {
    pub fn from_seed(seed: i32, group: usize) -> Self {
        let (name, invocation) =
            (format!("seed-{seed}"), Invocation::with_input(format!("{seed}\n")));
        Self { name, group, seed: Some(seed), invocation, ..Self::default() }
    }
}

/// A public case as teams see it, which need not be what it is judged with.
#[derive(Clone, Debug)]
pub struct Sample {
    /// That of its case, if it has one.
    pub name: String,
    pub shown: SampleFiles,
    pub download: SampleFiles,
}

#[derive(Clone, Debug, Default)]
pub struct SampleFiles {
    pub input: Option<Content>,
    pub output: Option<Content>,
    /// The lines of an interactor, after `<`, and of a program, after `>`.
    pub interaction: Option<Content>,
    /// Its code, its arguments, its files and what else is expected, each with what follows `NAME.`.
    pub others: Vec<(String, Content)>,
}

impl SampleFiles {
    /// Each that there is, under `name` with its ending.
    pub fn named(&self, name: &str) -> Vec<(String, Content)> {
        let files =
            [("in", &self.input), ("out", &self.output), ("interaction", &self.interaction)];
        let named =
            |(ending, file): (_, &Option<_>)| Some((format!("{name}.{ending}"), file.clone()?));
        let others = self.others.iter().map(|(rest, it)| (format!("{name}.{rest}"), it.clone()));
        files.into_iter().filter_map(named).chain(others).collect()
    }
}
