//! A TOML file or an ICPC package in, one [`Problem`] out.

mod digest;
mod file;
mod find;
mod package;
pub mod saved;
pub mod scoring;
#[cfg(test)]
mod scratch;
mod tool;

pub use file::FORMAT;
pub use find::LIBRARY;

use crate::compare::Comparison;
use crate::model::{Language, Limits, Rand, SourceFile, Verdict};
use scoring::Scoring;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// Everything that its author said about a problem. Loading it builds and runs nothing.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) name: String,
    pub(crate) title: String,
    /// The TOML file or the package, as the user named it.
    pub(crate) path: PathBuf,
    /// What `--problem` takes to find it again: the name when it is in `problems/`, else the path.
    pub(crate) origin: String,
    /// Markdown or plain text.
    pub(crate) statement: Option<String>,
    pub(crate) reference: Option<Reference>,
    pub(crate) rand: Rand,
    pub(crate) generator: Option<Tool>,
    pub(crate) validators: Vec<Tool>,
    pub(crate) judging: Judging,
    pub(crate) allow: Vec<Language>,
    /// Only for the languages whose default flags are replaced.
    pub(crate) flags: BTreeMap<Language, Vec<String>>,
    pub(crate) limits: Limits,
    /// When set, the time limit is the slowest accepted solution times this, rounded up.
    pub(crate) time_multiplier: Option<f64>,
    /// An inferred time limit is a multiple of this.
    pub(crate) time_step_ms: u64,
    pub(crate) give_up_after: Option<usize>,
    /// Whether sources are repaired before they are built.
    pub(crate) repair: bool,
    /// The encoding of sources that are not UTF-8, where the author named one.
    pub(crate) encoding: Option<&'static encoding_rs::Encoding>,
    pub(crate) groups: Vec<Group>,
    /// In judging order.
    pub(crate) cases: Vec<Case>,
    pub(crate) scoring: Scoring,
    pub(crate) mistakes: Vec<Mistake>,
    /// A package's jury solutions.
    pub(crate) solutions: Vec<Solution>,
    pub(crate) is_package: bool,
    /// Oddities met while loading, for `check` to print.
    pub(crate) warnings: Vec<String>,
    /// What a package holds that `check` cannot try, and why.
    pub(crate) skipped: Vec<String>,
}

impl Problem {
    /// Every default, and no cases yet.
    fn blank(path: &Path, name: String) -> Self {
        Self {
            title: name.clone(),
            name,
            path: path.to_owned(),
            origin: path.display().to_string(),
            statement: None,
            reference: None,
            rand: Rand::default(),
            generator: None,
            validators: Vec::new(),
            judging: Judging::Compare,
            allow: Language::ALL.into(),
            flags: BTreeMap::new(),
            limits: Limits::default(),
            time_multiplier: None,
            time_step_ms: 1000,
            give_up_after: None,
            repair: true,
            encoding: None,
            groups: Vec::new(),
            cases: Vec::new(),
            scoring: Scoring::default(),
            mistakes: Vec::new(),
            solutions: Vec::new(),
            is_package: false,
            warnings: Vec::new(),
            skipped: Vec::new(),
        }
    }

    /// In milliseconds, where the slowest accepted solution takes this long.
    pub(crate) fn time_limit_for(&self, slowest: Duration, multiplier: f64) -> u64 {
        let needed_ms = (slowest.as_secs_f64() * multiplier * 1000.0).ceil() as u64;
        needed_ms.max(1).next_multiple_of(self.time_step_ms)
    }

    /// Whether a validator that exits with `code` has found its input valid.
    pub(crate) fn means_valid(&self, code: i32) -> bool {
        code == 42 || (code == 0 && !self.is_package)
    }
}

/// One of the problem's own programs.
#[derive(Clone, Debug)]
pub struct Tool {
    /// For messages.
    pub path: PathBuf,
    /// Its sources, and after them the problem's support files.
    pub files: Vec<SourceFile>,
    /// How many of the files are its own.
    pub own_files: usize,
}

#[derive(Clone, Debug)]
pub enum Reference {
    Monster,
    Program(Tool),
}

/// Who decides whether an output is right.
#[derive(Clone, Debug)]
pub enum Judging {
    /// Each group's `comparison`.
    Compare,
    Checker(Tool, Protocol),
    Interactor(Tool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Icpc,
    Testlib,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    pub name: String,
    pub hidden: bool,
    /// As a problem file gives them. The problem's `scoring` is what counts.
    pub points: f64,
    pub all_or_nothing: bool,
    pub comparison: Comparison,
    pub generator_args: Vec<String>,
    pub validator_args: ValidatorArgs,
    /// For the checker or the interactor.
    pub checker_args: Vec<String>,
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

#[derive(Clone, Debug)]
pub struct Case {
    /// Unique in the problem.
    pub name: String,
    /// An index into the problem's groups.
    pub group: usize,
    pub input: Input,
    /// Without one, the reference answers.
    pub answer: Option<Arc<Vec<u8>>>,
    /// Where a stored input was read, for messages.
    pub file: Option<PathBuf>,
}

impl Case {
    pub fn from_seed(seed: i32, group: usize) -> Self {
        let name = format!("seed-{seed}");
        Self { name, group, input: Input::Seed(seed), answer: None, file: None }
    }
}

#[derive(Clone, Debug)]
pub enum Input {
    Seed(i32),
    /// A file's bytes, cleaned of what an editor adds.
    Stored(Arc<Vec<u8>>),
}

#[derive(Clone, Debug)]
pub struct Mistake {
    pub tool: Tool,
    pub hint: String,
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub tool: Tool,
    /// Its folder under `submissions/`, such as `accepted`.
    pub folder: String,
    pub rules: Vec<Rule>,
    /// Whether an inferred time limit must leave room for it.
    pub sets_time_limit: bool,
}

/// What a jury solution must get. Its verdicts are the format's four: `AC`, `WA`, `TLE` and `RE`.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// Indices into the problem's cases.
    pub cases: Vec<usize>,
    /// Every case has one of these.
    pub permitted: Vec<Verdict>,
    /// Some case has one of these.
    pub required: Vec<Verdict>,
    /// The least and the most that it may score.
    pub score: Option<(f64, f64)>,
    /// It scores something, but not everything.
    pub partial: bool,
}
