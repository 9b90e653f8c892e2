//! The parts that make up a problem.

use super::build_rules::BuildRules;
use super::checks::Checks;
use super::figures::Figure;
use super::suite::{Case, Suite};
use super::tool::{Answers, ToolRules};
use seedjudge_core::model::{
    InputError, Language, LatePolicy, Limits, Marks, SourceFile, SourceText, text,
};
use seedjudge_core::notebook::as_script;
use seedjudge_lang::syntax::grammar_for;
use std::collections::HashSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Everything that its author said about a problem. Loading it builds and runs nothing.
#[derive(Clone, Debug)]
pub struct Problem {
    #[doc(hidden)]
    pub name: String,
    #[doc(hidden)]
    pub title: String,
    /// The TOML file or the package, as the user named it.
    #[doc(hidden)]
    pub path: PathBuf,
    /// What `--problem` takes to find it again: the name when it is in `problems/`, else the path.
    #[doc(hidden)]
    pub origin: String,
    /// Markdown or plain text.
    #[doc(hidden)]
    pub statement: Option<String>,
    /// What students start from.
    #[doc(hidden)]
    pub starter: Vec<SourceFile>,
    /// The statement's pictures, and its PDF.
    #[doc(hidden)]
    pub figures: Vec<Figure>,
    #[doc(hidden)]
    pub build: BuildRules,
    #[doc(hidden)]
    pub limits: Limits,
    #[doc(hidden)]
    pub inferred_time: InferredTime,
    #[doc(hidden)]
    pub answers: Answers,
    #[doc(hidden)]
    pub suite: Suite,
    #[doc(hidden)]
    pub tool_rules: ToolRules,
    #[doc(hidden)]
    pub checks: Checks,
    #[doc(hidden)]
    pub late: Option<LatePolicy>,
    /// What is marked by hand.
    #[doc(hidden)]
    pub rubric: Marks,
}

#[doc(hidden)]
impl Problem {
    /// Every default, and no cases yet.
    pub(super) fn blank(path: &Path, name: String) -> Self {
        Self {
            title: name.clone(),
            name,
            path: path.to_owned(),
            origin: path.display().to_string(),
            statement: None,
            starter: Vec::new(),
            figures: Vec::new(),
            build: BuildRules::default(),
            limits: Limits::default(),
            inferred_time: InferredTime { multiplier: None, step_ms: 1000 },
            answers: Answers::default(),
            suite: Suite::default(),
            tool_rules: ToolRules::default(),
            checks: Checks::default(),
            late: None,
            rubric: Marks::default(),
        }
    }

    /// The teacher's sources that students may have.
    pub fn handed_out(&self) -> Vec<SourceText> {
        let source = |file: SourceFile| SourceText {
            path: file.path.clone(),
            text: text::decode(&file.bytes, self.build.encoding).text.into_owned(),
        };
        let files = self.starter.iter().chain(&self.build.provided).flat_map(as_script);
        files.filter(|file| grammar_for(&file.path).is_some()).map(source).collect()
    }

    /// A command may take work in a language that we do not know.
    pub fn allows(&self, language: Language) -> bool {
        self.build.allow.contains(&language) || !self.build.ids().contains(&language)
    }

    pub fn case_named(&self, name: &str) -> Result<Case, InputError> {
        self.suite.cases.iter().find(|case| case.name == name).cloned().ok_or_else(|| {
            let names = text::listed(self.suite.cases.iter().map(|case| &case.name));
            InputError::new(format_args!("{} has no case `{name}`", self.name))
                .with_hint(format_args!("its cases are {names}"))
        })
    }

    /// Puts the group before each stored case whose name another case has too.
    pub(crate) fn make_names_unique(&mut self) -> Result<(), InputError> {
        let mut seen = HashSet::new();
        let names = self.suite.case_names().filter(|name| !seen.insert(*name));
        let shared: HashSet<_> = names.map(str::to_owned).collect();
        for case in &mut self.suite.cases {
            if case.seed.is_none() && shared.contains(&case.name) {
                // A case's name becomes a file's, so the group's must not lead out of a folder.
                let group = self.suite.groups[case.group].name.replace(['/', '.'], "_");
                case.name = format!("{group}/{}", case.name);
            }
        }
        let mut seen = HashSet::new();
        let Some(case) = self.suite.cases.iter().find(|case| !seen.insert(&case.name)) else {
            return Ok(());
        };
        let cause = format!("two cases are named `{}`", case.name);
        let error = match case.line {
            Some(line) => InputError::at_line(&self.path, line, cause),
            None => InputError::in_file(&self.path, cause),
        };
        Err(error.with_hint("rename one of them"))
    }

    /// At the place where the case is written.
    pub fn error_about(&self, case: &Case, cause: impl Display) -> InputError {
        match case.line {
            Some(line) => InputError::at_line(&self.path, line, cause),
            None => InputError::in_file(case.file.as_ref().unwrap_or(&self.path), cause),
        }
    }

    /// Its own programs get far more than submissions do, since only a fault should stop them.
    pub fn tool_limits(&self) -> Limits {
        Limits {
            time_ms: self.limits.time_ms.saturating_mul(10).max(self.tool_rules.least_time_ms),
            memory_bytes: self.limits.memory_bytes.max(2 << 30),
            output_bytes: self.limits.output_bytes.max(256 << 20),
            ..self.limits
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct InferredTime {
    /// When set, the time limit is the slowest accepted solution times this, rounded up.
    pub multiplier: Option<f64>,
    /// The limit is a multiple of this.
    pub step_ms: u64,
}

impl InferredTime {
    /// In milliseconds, where the slowest accepted solution takes this long.
    pub fn limit_for(&self, slowest: Duration, multiplier: f64) -> u64 {
        let needed_ms = (slowest.as_secs_f64() * multiplier * 1000.0).ceil() as u64;
        needed_ms.max(1).next_multiple_of(self.step_ms)
    }
}
