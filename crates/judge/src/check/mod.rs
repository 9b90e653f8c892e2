//! Proving a problem before students see it.

mod findings;
mod mistakes;
mod patterns;
mod reference;
mod rules;
mod solutions;
mod statement;
mod unsolved;

pub use findings::{Finding, Level};

use super::make_case::make_cases;
use super::prepared::{Prepared, program_of_all};
use super::{pool, prepare};
use crate::Judge;
use crate::problem::{Problem, Tool};
use findings::Check;
use seedjudge_core::cache::Key;
use seedjudge_core::model::text::counted;
use seedjudge_lang::unit_tests::UnitTest;
use std::collections::HashMap;
use std::time::Instant;

impl Judge {
    #[doc(hidden)]
    pub fn check(&self, mut problem: Problem) -> Vec<Finding> {
        // `allow` is a rule for students, not for the problem's own programs.
        problem.build.allow = problem.build.ids();
        let problem = match self.list_tests(problem) {
            Ok(problem) => problem,
            Err(error) => return vec![error.into()],
        };
        let (warnings, skipped) = (problem.checks.warnings.clone(), problem.checks.skipped.clone());
        let mut check = Check {
            prepared: Prepared::without_cases(&self.executor, problem),
            findings: Vec::new(),
        };
        check.list(warnings.into_iter().map(|warning| Level::Warning.of(warning)));
        let unused = std::mem::take(&mut check.prepared.problem.checks.unused);
        check.findings.extend(unused.into_iter().map(|warning| Level::Warning.of(warning)));
        check.read_statement();
        check.name_tests();
        check.findings.extend(skipped.into_iter().map(|skipped| Level::Skipped.of(skipped)));
        check.skip_what_is_not_installed();
        if check.build_programs() && check.make_cases() {
            let made = Instant::now();
            check.find_duplicates();
            check.try_checker();
            check.try_reference();
            check.try_rules();
            check.try_mistakes();
            check.try_unsolved();
            check.try_patterns();
            check.try_solutions();
            check.run_again(made);
        }
        check.findings
    }
}

impl Check {
    /// All of them, since the teacher writes `weights` by these names.
    fn name_tests(&mut self) {
        let suite = &self.prepared.problem.suite;
        for (index, group) in suite.groups.iter().enumerate() {
            let cases = suite.cases.iter().filter(|case| case.group == index);
            let tests = cases.filter_map(|case| suite.probes[case.invocation.probe?].test());
            let label = |test: &UnitTest| match test.weight {
                Some(weight) => format!("{} (weight {weight})", test.name),
                None => test.name.clone(),
            };
            let results = suite.cases.iter().filter(|it| it.group == index && it.result.is_some());
            let names: Vec<_> = tests.map(label).chain(results.map(|it| it.name.clone())).collect();
            if !names.is_empty() {
                let count = counted(names.len(), if group.hidden { "hidden test" } else { "test" });
                let text = format!("{} has {count}: {}", group.name, names.join(", "));
                self.findings.push(Level::Passed.of(text));
            }
        }
    }

    /// A package comes with programs in whatever languages its jury had.
    fn skip_what_is_not_installed(&mut self) {
        let (problem, toolchains) = (&self.prepared.problem, &self.prepared.executor.toolchains);
        let solutions = problem.checks.solutions.iter().map(|solution| &solution.tool);
        let missing = |tool: &Tool| {
            let language = program_of_all(problem, &tool.files).ok()?.language;
            let compiler = toolchains.compiler(problem.build.description(language));
            compiler.is_err().then(|| (tool.path.clone(), language))
        };
        let validators = if problem.checks.validators_are_optional {
            &problem.suite.validators[..]
        } else {
            &[]
        };
        let tools = validators.iter().chain(solutions);
        for (path, language) in tools.filter_map(missing).collect::<Vec<_>>() {
            self.prepared.problem.suite.validators.retain(|validator| validator.path != path);
            self.prepared.problem.checks.solutions.retain(|solution| solution.tool.path != path);
            self.add(
                Level::Skipped,
                format!("{} is in {language}, which is not installed", path.display()),
            );
        }
    }

    fn build_programs(&mut self) -> bool {
        let tools = prepare::tools(&self.prepared.problem, true);
        let built = pool::map(&tools, self.prepared.executor.jobs, |tool| self.prepared.tool(tool));
        !self.list(built.into_iter().filter_map(Result::err).map(Finding::from))
    }

    /// Returns whether every case has an input and an answer, valid or not.
    fn make_cases(&mut self) -> bool {
        let mut made = make_cases(&self.prepared);
        let inputs = counted(made.len(), "input");
        let faults = made.iter().filter_map(|case| case.as_ref().err().cloned());
        let problem = &self.prepared.problem;
        let validated = !problem.suite.validators.is_empty();
        let needs_validator = !inputs_are_seeds(problem) && problem.suite.runs_main();
        if self.list(faults.map(Finding::from).collect::<Vec<_>>()) {
            // The other checks still have something to say about an input that is not valid.
            self.prepared.problem.suite.validators.clear();
            made = if validated { make_cases(&self.prepared) } else { made };
        } else if validated {
            self.add(Level::Passed, format!("{inputs} valid"));
        } else if needs_validator {
            self.add(
                Level::Skipped,
                format!("{inputs} not validated: there is no validator to run"),
            );
        }
        made.into_iter()
            .collect::<Result<_, _>>()
            .map(|cases| self.prepared.set_cases(cases))
            .is_ok()
    }

    fn find_duplicates(&mut self) {
        let (mut first_with, mut duplicates) = (HashMap::new(), Vec::new());
        for (case, listed) in self.prepared.cases.iter().zip(&self.prepared.problem.suite.cases) {
            // A package's groups may share an input, to score it in each.
            let scope =
                self.prepared.problem.checks.groups_share_inputs.then_some(&case.record.group);
            // Two named cases may check different things about one execution.
            let expected = listed.line.map(|_| &case.record.digest);
            let first = *first_with
                .entry((Key::of("given", &case.invocation), expected, scope))
                .or_insert(&case.record.name);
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

fn inputs_are_seeds(Problem { suite, .. }: &Problem) -> bool {
    suite.generator.is_none() && suite.cases.iter().all(|case| case.seed.is_some())
}
