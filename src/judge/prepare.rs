//! Giving each of a problem's cases its input and its answer.

use super::tool::{Run, failure_of, last_words, tool_limits};
use super::{Judge, JudgeError, explain, pool};
use crate::cache::Key;
use crate::model::{CaseRecord, End, Excerpt, InputError};
use crate::monster;
use crate::problem::{Case, Input, Judging, Problem, Reference, Tool};
use crate::toolchain::Build;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

const INPUT_EXCERPT_BYTES: usize = 2048;

type BuiltOnce = Arc<OnceLock<Result<Arc<Build>, JudgeError>>>;

/// A problem that submissions can be graded against.
pub struct Prepared {
    pub problem: Problem,
    /// One for each of the problem's cases, once [`Judge::prepare`] has made them.
    pub cases: Vec<ReadyCase>,
    pub(super) tools: Mutex<HashMap<PathBuf, BuiltOnce>>,
    pub(super) explain: explain::Memo,
}

#[derive(Clone, Debug)]
pub struct ReadyCase {
    pub record: CaseRecord,
    /// An index into the problem's groups.
    pub group: usize,
    pub input: Arc<Vec<u8>>,
    pub answer: Arc<Vec<u8>>,
    pub(super) input_key: Key,
}

impl Prepared {
    /// With no case made yet, for a caller that makes its own.
    pub fn without_cases(problem: Problem) -> Self {
        Self { problem, cases: Vec::new(), tools: Mutex::default(), explain: Default::default() }
    }
}

impl Judge {
    /// Builds the problem's programs and makes every case. Any fault in them stops here.
    pub(crate) fn prepare(&self, problem: Problem) -> Result<Prepared, JudgeError> {
        self.protect_folder_of(&problem.path);
        for (&language, flags) in &problem.flags {
            if let Some(objection) = self.toolchains.objection_to(language, flags) {
                let cause = format!("nothing builds with the flags for {language}: {objection}");
                let hint = format!("correct `flags` under [languages.{}]", language.id());
                return Err(InputError::in_file(&problem.path, cause).with_hint(hint).into());
            }
        }
        let mut prepared = Prepared::without_cases(problem);
        // Side by side now: later every worker would wait for the same one.
        let built = pool::map(&needed_tools(&prepared.problem), self.jobs, |tool| {
            self.tool(&prepared, tool)
        });
        built.into_iter().try_for_each(|built| built.map(drop))?;
        let cases =
            pool::map(&prepared.problem.cases, self.jobs, |case| self.make_case(&prepared, case));
        prepared.cases = cases.into_iter().collect::<Result<_, _>>()?;
        if let Some(multiplier) = prepared.problem.time_multiplier {
            prepared.problem.limits.time_ms = self.infer_time_limit(&mut prepared, multiplier)?;
        }
        Ok(prepared)
    }

    pub(crate) fn protect_folder_of(&self, path: &Path) {
        if let Some(folder) = std::path::absolute(path).ok().as_deref().and_then(Path::parent) {
            self.sandbox.protect(folder);
        }
    }

    /// Generates, validates and answers one case, which the problem need not list.
    pub(crate) fn make_case(
        &self,
        prepared: &Prepared,
        case: &Case,
    ) -> Result<ReadyCase, JudgeError> {
        let problem = &prepared.problem;
        let input = self.input_of(prepared, case)?;
        if let Some(objection) = self.validate(prepared, case.group, &input)? {
            let source =
                case.file.as_ref().or(problem.generator.as_ref().map(|generator| &generator.path));
            let cause = format!("the input of case {} is not valid: {objection}", case.name);
            return Err(InputError::in_file(source.unwrap_or(&problem.path), cause).into());
        }
        let answer = match &case.answer {
            Some(answer) => answer.clone(),
            None => Arc::new(self.answer_of(prepared, case, &input)?),
        };
        let (group, input_key) = (&problem.groups[case.group], Key::of_bytes(&input));
        let record = CaseRecord {
            name: case.name.clone(),
            group: group.name.clone(),
            hidden: group.hidden,
            seed: if let Input::Seed(seed) = case.input { Some(seed) } else { None },
            input: Excerpt::head(&input, INPUT_EXCERPT_BYTES),
            digest: Key::of("case", (input_key, Key::of_bytes(&answer))).hex(),
        };
        Ok(ReadyCase { record, group: case.group, input, answer, input_key })
    }

    pub(crate) fn input_of(
        &self,
        prepared: &Prepared,
        case: &Case,
    ) -> Result<Arc<Vec<u8>>, JudgeError> {
        let seed = match &case.input {
            Input::Stored(bytes) => return Ok(bytes.clone()),
            Input::Seed(seed) => format!("{seed}\n").into_bytes(),
        };
        let Some(generator) = &prepared.problem.generator else { return Ok(Arc::new(seed)) };
        let arguments = &prepared.problem.groups[case.group].generator_args;
        self.output_of(prepared, generator, case, &seed, arguments).map(Arc::new)
    }

    /// What a validator has against the input, if any has.
    pub(crate) fn validate(
        &self,
        prepared: &Prepared,
        group: usize,
        input: &[u8],
    ) -> Result<Option<String>, JudgeError> {
        let (problem, limits) = (&prepared.problem, tool_limits(&prepared.problem));
        for validator in &problem.validators {
            let (build, arguments) = (
                self.tool(prepared, validator)?,
                problem.groups[group].validator_args.of(validator),
            );
            let execution =
                self.run_cached(&Run { arguments, ..Run::new(&build, limits, input) })?.execution;
            let objection = match (execution.end, last_words(&execution)) {
                (End::Exited(code), _) if problem.means_valid(code) => continue,
                (End::Exited(_), said) if !said.is_empty() => format!("says: {said}"),
                _ => failure_of(&execution, &limits),
            };
            return Ok(Some(format!("{} {objection}", validator.path.display())));
        }
        Ok(None)
    }

    /// The reference's answer, whatever answer is stored.
    pub(crate) fn answer_of(
        &self,
        prepared: &Prepared,
        case: &Case,
        input: &[u8],
    ) -> Result<Vec<u8>, JudgeError> {
        let problem = &prepared.problem;
        let unanswered = |why| {
            InputError::in_file(
                case.file.as_ref().unwrap_or(&problem.path),
                format!("case {} has no answer: {why}", case.name),
            )
        };
        match (&problem.judging, &problem.reference) {
            (Judging::Interactor(_), _) => Ok(Vec::new()),
            (_, Some(Reference::Program(reference))) => {
                self.output_of(prepared, reference, case, input, &[])
            }
            (_, Some(Reference::Monster)) => Ok(monster::answer(input, problem.rand)
                .ok_or_else(|| unanswered("its input is not one signed 32-bit seed"))?),
            (_, None) => Err(unanswered("the problem has no reference")
                .with_hint("add `reference = \"FILE\"` to the problem file")
                .into()),
        }
    }

    fn output_of(
        &self,
        prepared: &Prepared,
        tool: &Tool,
        case: &Case,
        input: &[u8],
        arguments: &[String],
    ) -> Result<Vec<u8>, JudgeError> {
        let (build, limits) = (self.tool(prepared, tool)?, tool_limits(&prepared.problem));
        let execution =
            self.run_cached(&Run { arguments, ..Run::new(&build, limits, input) })?.execution;
        if execution.succeeded() {
            return Ok(execution.stdout);
        }
        let cause = format!("on case {} it {}", case.name, failure_of(&execution, &limits));
        Err(InputError::in_file(&tool.path, cause).into())
    }
}

fn needed_tools(problem: &Problem) -> Vec<&Tool> {
    let unanswered = problem.cases.iter().any(|case| case.answer.is_none());
    let reference = match (&problem.reference, &problem.judging) {
        (_, Judging::Interactor(_)) => None,
        (Some(Reference::Program(reference)), _) if unanswered => Some(reference),
        _ => None,
    };
    let referee = match &problem.judging {
        Judging::Checker(tool, _) | Judging::Interactor(tool) => Some(tool),
        Judging::Compare => None,
    };
    problem.generator.iter().chain(&problem.validators).chain(reference).chain(referee).collect()
}
