//! The problem file as it is written. These structs read it, write a bundle's, and give the JSON
//! Schema, in which each doc comment is what an editor shows for the key.

use super::case_keys::{CaseTable, OneOrMore};
use super::languages::LanguageTable;
pub use super::rules::RuleTable;
use super::values::{
    Amount, EncodingName, FilePath, Memory, OutputSize, ProcessCount, ProgramNames, Seed, Time,
    Tolerance, Words,
};
use crate::problem::Protocol;
use schemars::JsonSchema;
use seedjudge_core::model::{Disclosure, LatePolicy, Mode, Rand};
use seedjudge_core::toml_file::{AnyCase, Located};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::num::NonZeroUsize;

/// The newest layout that this version reads.
pub const FORMAT: i64 = 1;

/// A problem for seedjudge. Paths are relative to this file.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ProblemFile {
    /// The version of this layout.
    pub format: Option<i64>,
    /// Shown in reports, in place of the file's name.
    pub title: Option<String>,
    /// A Markdown or plain text file.
    pub statement: Option<FilePath>,
    /// A correct solution, or "builtin:monster". It answers each case that has no answer.
    pub reference: Option<FilePath>,
    /// Whose rand() C and C++ programs get.
    pub rand: Option<AnyCase<Rand>>,
    /// Each is a case `seed-N` in the group `public`.
    pub seeds: Option<Located<Vec<Located<Seed>>>>,
    /// A folder of NAME.in and NAME.out files, in the group `public`.
    pub cases: Option<FilePath>,
    /// What the group `public` is worth: 100 when absent.
    pub points: Option<Amount>,
    /// A program that turns a seed into an input.
    pub generator: Option<FilePath>,
    /// The generator's arguments.
    pub generator_args: Option<Words>,
    /// A program that says whether an input obeys the statement.
    pub validator: Option<FilePath>,
    /// A program that talks with the submission, and gives the verdict.
    pub interactor: Option<FilePath>,
    /// Files or folders that are put beside each of the problem's own programs.
    pub support: Option<Vec<FilePath>>,
    /// Files or folders that are built with every submission, and replace its files of those names.
    pub provide: Option<Vec<FilePath>>,
    /// The student's files that are graded, as paths or globs. All else is left out.
    pub hand_in: Option<Located<Vec<Located<String>>>>,
    /// A file or a folder that students start from.
    pub starter: Option<FilePath>,
    /// `true` also fails a case of C or C++ on a leak or an invalid access, in every group.
    pub memory_check: Option<bool>,
    /// The languages that submissions may use: all when absent.
    pub allow: Option<Located<Vec<Located<String>>>>,
    /// Skip a submission's other cases after this many timeouts in a row.
    pub give_up_after: Option<NonZeroUsize>,
    /// The encoding of sources and cases that are not UTF-8: guessed when absent.
    pub encoding: Option<EncodingName>,
    /// `false` builds sources as they were saved.
    pub repair: Option<bool>,
    /// How much of a proven fix a student sees: "line" when absent.
    pub fixes: Option<AnyCase<Disclosure>>,
    pub limits: Option<LimitsTable>,
    pub sandbox: Option<SandboxTable>,
    pub compare: Option<CompareTable>,
    /// Settings for a language, as in [languages.c], or the description of another.
    pub languages: Option<BTreeMap<String, Located<LanguageTable>>>,
    pub case: Option<Vec<Located<CaseTable>>>,
    pub group: Option<Vec<Located<GroupTable>>>,
    pub rule: Option<Vec<Located<RuleTable>>>,
    pub mistake: Option<Vec<MistakeTable>>,
    pub late: Option<Located<LatePolicy>>,
    pub rubric: Option<Vec<Located<RubricTable>>>,
}

/// What one execution, and one build, may use.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LimitsTable {
    /// CPU time for each case: "1s" when absent, or "60s" for the whole of a `run`.
    pub time: Option<Time>,
    /// Resident memory: "256MiB" when absent, or `build_memory` for a `run`.
    pub memory: Option<Memory>,
    /// Output on each stream: "8MiB" when absent.
    pub output: Option<OutputSize>,
    /// The compiler's CPU time: "30s" when absent.
    pub build_time: Option<Time>,
    /// The compiler's memory: "2GiB" when absent.
    pub build_memory: Option<Memory>,
    /// Processes at once, the program's own included: 1 when absent, so that it cannot fork.
    pub processes: Option<ProcessCount>,
}

/// What submissions may do beyond the usual.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SandboxTable {
    /// What a submission may execute beside itself, by name or by full path.
    pub programs: Option<ProgramNames>,
}

/// What counts as the right output.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CompareTable {
    /// How much of the layout counts: "lines" when absent.
    pub mode: Option<AnyCase<Mode>>,
    /// `true` ignores the case of ASCII letters.
    pub ignore_case: Option<bool>,
    /// A number may be off by this much, absolutely or relatively.
    pub float_tolerance: Option<Tolerance>,
    /// A number may be off by this much.
    pub float_absolute_tolerance: Option<Tolerance>,
    /// A number may be off by this part of itself.
    pub float_relative_tolerance: Option<Tolerance>,
    /// A regular expression. Only what its groups capture is compared, in output and answer alike.
    pub extract: Option<Located<String>>,
    /// "ignore" types the input a line at a time. What is printed just before a wait does not count.
    pub prompts: Option<Located<AnyCase<Prompts>>>,
    /// More arguments for the checker or the interactor.
    pub args: Option<Located<Words>>,
    /// A program that decides, for every group, in place of the other keys.
    pub checker: Option<FilePath>,
    /// How the checker is called: "icpc" when absent.
    pub protocol: Option<Located<AnyCase<Protocol>>>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Prompts {
    Count,
    Ignore,
}

/// Cases that share their points.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GroupTable {
    /// Unique in the problem.
    pub name: Option<String>,
    /// `true` shows students the verdicts of its cases and nothing else.
    pub hidden: Option<bool>,
    /// What the group is worth: the points in its "results.json" when absent.
    pub points: Option<Amount>,
    /// Each is a case `seed-N`.
    pub seeds: Option<Located<Vec<Located<Seed>>>>,
    /// A folder of NAME.in and NAME.out files.
    pub cases: Option<FilePath>,
    /// A file of unit tests, a list of files, or a folder. Each test is a case.
    pub tests: Option<Located<OneOrMore>>,
    /// The name of the student's file of tests. They must pass the reference, and each
    /// known mistake is a case, which passes when they catch it.
    pub student_tests: Option<Located<String>>,
    /// Your own test command, such as ["make", "test"]. Each of its results is a case.
    pub run: Option<Located<Words>>,
    /// The command's files and folders, which go beside the student's files and replace them.
    pub files: Option<Vec<FilePath>>,
    /// "tap" on standard output, JUnit's "report.xml", or Gradescope's "results.json": the exit
    /// status when absent.
    pub results: Option<Located<String>>,
    /// How much each test counts, by a pattern of its name such as "test_sorts_*": 1 when absent.
    pub weights: Option<Located<BTreeMap<String, Amount>>>,
    /// Written by `bundle`: the tests and their weights, as they were listed with the reference.
    pub test_list: Option<FilePath>,
    /// `true` also fails a case of C or C++ on a leak or an invalid access.
    pub memory_check: Option<bool>,
    /// The generator's arguments for this group.
    pub generator_args: Option<Words>,
    /// "each" gives each case an equal share; "all" gives all or nothing.
    pub scoring: Option<AnyCase<GroupScoring>>,
    pub compare: Option<CompareTable>,
    pub case: Option<Vec<Located<CaseTable>>>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum GroupScoring {
    Each,
    All,
}

/// A wrong solution, which some case must catch.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MistakeTable {
    /// Its source file or folder.
    #[schemars(example = &"FILE")]
    pub source: FilePath,
    /// What to tell a student whose program fails in the same way.
    pub hint: Option<String>,
}

/// Something that the teacher marks by hand.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RubricTable {
    /// The title of its column in the marks sheet. Students read it.
    #[schemars(example = &"Style")]
    pub name: String,
    /// What it is worth, on top of the cases' points.
    #[schemars(example = 10)]
    pub points: Amount,
}
