//! Proving a problem before students see it.

mod mistakes;
mod reference;
mod solutions;

use super::tool::program_of;
use super::{Judge, JudgeError, Prepared, ReadyCase, pool};
use crate::model::{Language, text::counted};
use crate::problem::{Judging, Problem, Reference, Tool};
use std::collections::HashMap;
use std::time::Instant;

/// How many findings of one kind are listed before the rest are counted.
const LISTED: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Passed,
    Skipped,
    Warning,
    Failed,
    /// Something could not be judged.
    NotJudged,
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub level: Level,
    /// Not yet safe for a terminal.
    pub text: String,
}

impl Level {
    fn of(self, text: impl Into<String>) -> Finding {
        Finding { level: self, text: text.into() }
    }
}

impl From<JudgeError> for Finding {
    fn from(error: JudgeError) -> Self {
        match &error {
            JudgeError::Problem(fault) => Level::Failed
                .of(fault.hint().map_or(fault.to_string(), |it| format!("{fault}\n{it}"))),
            _ => Level::NotJudged.of(error.to_string()),
        }
    }
}

/// One problem's check under way.
struct Check<'a> {
    judge: &'a Judge,
    prepared: Prepared,
    findings: Vec<Finding>,
}

impl Judge {
    pub(crate) fn check(&self, mut problem: Problem) -> Vec<Finding> {
        self.protect_folder_of(&problem.path);
        // `allow` is a rule for students, not for the problem's own programs.
        problem.allow = Language::ALL.into();
        let (warnings, skipped) = (problem.warnings.clone(), problem.skipped.clone());
        let mut check =
            Check { judge: self, prepared: Prepared::without_cases(problem), findings: Vec::new() };
        check.list(warnings.into_iter().map(|warning| Level::Warning.of(warning)));
        check.findings.extend(skipped.into_iter().map(|skipped| Level::Skipped.of(skipped)));
        check.skip_what_is_not_installed();
        if check.build_programs() && check.make_cases() {
            let made = Instant::now();
            check.find_duplicates();
            check.try_checker();
            check.try_reference();
            check.try_mistakes();
            check.try_solutions();
            check.run_again(made);
        }
        self.cache.trim();
        check.findings
    }
}

impl Check<'_> {
    fn add(&mut self, level: Level, text: impl Into<String>) {
        self.findings.push(level.of(text));
    }

    /// Adds the first few, and returns whether there were any.
    fn list(&mut self, findings: impl IntoIterator<Item = Finding>) -> bool {
        let (mut findings, before) = (findings.into_iter(), self.findings.len());
        self.findings.extend(findings.by_ref().take(LISTED));
        let rest: Vec<_> = findings.map(|finding| finding.level).collect();
        if let Some(&level) = rest.iter().max() {
            self.add(level, format!("and {} more", rest.len()));
        }
        self.findings.len() > before
    }

    fn on_each_case<R: Send + Sync>(&self, work: impl Fn(usize, &ReadyCase) -> R + Sync) -> Vec<R> {
        let cases: Vec<_> = self.prepared.cases.iter().enumerate().collect();
        pool::map(&cases, self.judge.jobs, |&(index, case)| work(index, case))
    }

    /// A package comes with programs in whatever languages its jury had.
    fn skip_what_is_not_installed(&mut self) {
        let problem = &self.prepared.problem;
        let solutions = problem.solutions.iter().map(|solution| &solution.tool);
        let missing = |tool: &Tool| {
            let language = program_of(problem, &tool.files).ok()?.language;
            self.judge.toolchains.compiler(language).is_err().then(|| (tool.path.clone(), language))
        };
        let tools = problem.validators.iter().filter(|_| problem.is_package).chain(solutions);
        for (path, language) in tools.filter_map(missing).collect::<Vec<_>>() {
            self.prepared.problem.validators.retain(|validator| validator.path != path);
            self.prepared.problem.solutions.retain(|solution| solution.tool.path != path);
            self.add(
                Level::Skipped,
                format!("{} is in {language}, which is not installed", path.display()),
            );
        }
    }

    fn build_programs(&mut self) -> bool {
        let problem = &self.prepared.problem;
        let mut tools: Vec<_> = problem.generator.iter().chain(&problem.validators).collect();
        if let Some(Reference::Program(reference)) = &problem.reference {
            tools.push(reference);
        }
        if let Judging::Checker(tool, _) | Judging::Interactor(tool) = &problem.judging {
            tools.push(tool);
        }
        let built =
            pool::map(&tools, self.judge.jobs, |tool| self.judge.tool(&self.prepared, tool));
        !self.list(built.into_iter().filter_map(Result::err).map(Finding::from))
    }

    /// Returns whether every case has an input and an answer, valid or not.
    fn make_cases(&mut self) -> bool {
        let make = |check: &Self| {
            let (judge, prepared) = (check.judge, &check.prepared);
            pool::map(&prepared.problem.cases, judge.jobs, |case| judge.make_case(prepared, case))
        };
        let mut made = make(self);
        let inputs = counted(made.len(), "input");
        let faults = made.iter().filter_map(|case| case.as_ref().err().cloned());
        let problem = &self.prepared.problem;
        let (validated, are_seeds) = (!problem.validators.is_empty(), problem.inputs_are_seeds());
        if self.list(faults.map(Finding::from).collect::<Vec<_>>()) {
            // The other checks still have something to say about an input that is not valid.
            self.prepared.problem.validators.clear();
            made = if validated { make(self) } else { made };
        } else if validated {
            self.add(Level::Passed, format!("{inputs} valid"));
        } else if !are_seeds {
            self.add(
                Level::Skipped,
                format!("{inputs} not validated: there is no validator to run"),
            );
        }
        made.into_iter().collect::<Result<_, _>>().map(|cases| self.prepared.cases = cases).is_ok()
    }

    fn find_duplicates(&mut self) {
        let (mut first_with, mut duplicates) = (HashMap::new(), Vec::new());
        for case in &self.prepared.cases {
            // A package's groups may share an input, to score it in each.
            let scope = self.prepared.problem.is_package.then_some(&case.record.group);
            let first = *first_with.entry((case.input_key, scope)).or_insert(&case.record.name);
            if *first != case.record.name {
                let text = format!(
                    "case {} is a duplicate: it has the input of {first}",
                    case.record.name
                );
                duplicates.push(Level::Warning.of(text));
            }
        }
        self.list(duplicates);
    }
}

impl Problem {
    fn inputs_are_seeds(&self) -> bool {
        self.generator.is_none() && self.cases.iter().all(|case| case.file.is_none())
    }
}
