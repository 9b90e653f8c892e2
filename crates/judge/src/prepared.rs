//! A problem that submissions can be graded against.

use super::error::JudgeError;
use super::executor::Executor;
use super::plan::Plan;
use super::probe;
pub use super::program::{program_of, program_of_all};
pub use super::ready_case::ReadyCase;
use super::result_forms::KnownForms;
use super::verdict::Ruling;
use crate::problem::scoring::Scoring;
use crate::problem::{Problem, Tool};
use seedjudge_core::model::{
    Comparison, Execution, InputError, Invocation, Language, Program, SourceFile, Verdict, text,
};
use seedjudge_lang::harness::Probe;
use seedjudge_lang::toolchain::{Build, BuildPlan, Built, Variant};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

type BuiltOnce = Arc<OnceLock<Result<Arc<Build>, JudgeError>>>;

pub struct Prepared {
    pub problem: Problem,
    /// One for each of the problem's cases, once they are made.
    pub cases: Vec<ReadyCase>,
    pub(super) known_forms: KnownForms,
    pub(super) executor: Arc<Executor>,
    tools: Mutex<HashMap<PathBuf, BuiltOnce>>,
    /// What the problem's flags come to with this machine's compilers.
    flags: HashMap<Language, OnceLock<Vec<String>>>,
}

impl Prepared {
    pub(super) fn without_cases(executor: &Arc<Executor>, problem: Problem) -> Self {
        executor.protect_folder_of(&problem.path);
        let flags = problem.build.flags.keys().map(|&it| (it, OnceLock::new())).collect();
        Self {
            problem,
            cases: Vec::new(),
            known_forms: KnownForms::default(),
            executor: executor.clone(),
            tools: Mutex::default(),
            flags,
        }
    }

    /// A copy with some of the cases and no rules, which is worth nothing.
    pub(super) fn with_only(&self, is_kept: fn(&ReadyCase) -> bool) -> Self {
        let all = self.cases.iter().zip(&self.problem.suite.cases);
        let kept = all.filter(|(ready, _)| is_kept(ready));
        let (cases, listed) = kept.map(|(ready, case)| (ready.clone(), case.clone())).unzip();
        let mut problem = self.problem.clone();
        (problem.suite.cases, problem.suite.scoring) = (listed, Scoring::default());
        problem.suite.rules.clear();
        Self {
            problem,
            cases,
            known_forms: self.known_forms.clone(),
            executor: self.executor.clone(),
            tools: Mutex::new(self.tools.lock().unwrap_or_else(PoisonError::into_inner).clone()),
            flags: self.flags.clone(),
        }
    }

    /// Only all the cases together say what a result looks like.
    pub(super) fn set_cases(&mut self, cases: Vec<ReadyCase>) {
        self.cases = cases;
        self.set_forms(KnownForms::of(&self.problem, &self.cases));
    }

    pub(super) fn set_forms(&mut self, forms: KnownForms) {
        self.cases.iter_mut().for_each(|case| forms.give_to(case));
        self.known_forms = forms;
    }

    /// How this problem has a program built.
    pub(super) fn build_plan<'a>(&'a self, program: &'a Program) -> BuildPlan<'a> {
        let (rules, limits) = (&self.problem.build, &self.problem.limits);
        let usual = BuildPlan::new(rules.description(program.language), program, limits);
        let flags = match self.flags.get(&program.language) {
            Some(flags) => flags.get_or_init(|| self.meant_flags(program.language)),
            None => usual.flags,
        };
        BuildPlan {
            flags,
            provided: &rules.provided,
            rand: rules.rand,
            programs: &rules.programs,
            ..usual
        }
    }

    /// Of flags that stand for others, the first meaning that a trial builds with.
    fn meant_flags(&self, language: Language) -> Vec<String> {
        let rules = &self.problem.build;
        let (description, written) = (rules.description(language), &rules.flags[&language]);
        let meanings = seedjudge_lang::of(language).meanings_of(written);
        if meanings.is_empty() {
            return written.clone();
        }
        let builds = |it: &Vec<_>| self.executor.toolchains.objection_to(description, it).is_none();
        meanings.into_iter().find(builds).unwrap_or_else(|| description.flags.clone())
    }

    /// A submission, the reference or a known mistake.
    pub(super) fn build(&self, plan: BuildPlan) -> Result<Built, JudgeError> {
        let suite = &self.problem.suite;
        // What only tests will call needs no `main`.
        let is_library = suite.has_student_tests() && suite.probes.is_empty() && !suite.runs_main();
        let probes = if is_library { &[Probe::simplest()][..] } else { &suite.probes };
        Ok(self.executor.toolchains.build_solution(plan, probes, suite.runs_main())?)
    }

    pub(super) fn build_program(&self, program: &Program) -> Result<Built, JudgeError> {
        self.build(self.build_plan(program))
    }

    pub(super) fn comparison(&self, case: &ReadyCase) -> &Comparison {
        &self.problem.suite.groups[case.group].comparison
    }

    /// The build of a solution that carries out this invocation, or the ruling if there is none.
    pub(super) fn build_for(
        &self,
        solution: &Arc<Build>,
        invocation: &Invocation,
        variant: Variant,
    ) -> Result<Result<Arc<Build>, Ruling>, JudgeError> {
        let Some(origin) = &solution.origin else { return Ok(Ok(solution.clone())) };
        let (probes, language) = (&self.problem.suite.probes, origin.program.language);
        let probe = invocation.probe.map(|number| &probes[number]);
        if probe.is_some_and(|it| {
            it.text(language).is_none() || !seedjudge_lang::of(language).has_harness()
        }) {
            let reason =
                format!("the case has no call or test for {language}: add one, or set `allow`");
            return Ok(Err(Ruling::failed(Verdict::JudgeError, reason)));
        }
        let plan = BuildPlan { variant, ..self.build_plan(&origin.program) };
        let sibling =
            self.executor.toolchains.sibling(solution, plan, probes, probe.map(|it| it.set))?;
        let left_out = probe.and_then(|probe| sibling.left_out.get(&probe.number));
        Ok(left_out.cloned().map_or(sibling.build, Err).map_err(|why| match probe {
            Some(probe) => probe::unbuilt(probe, language, &why),
            None => Ruling::failed(
                Verdict::WrongAnswer,
                format!("it does not build as a whole program: {why}"),
            ),
        }))
    }

    /// Where commands do all the building, the first stands for a solution's own build.
    pub(super) fn only_command_on(
        &self,
        files: &[SourceFile],
    ) -> Option<Result<Arc<Build>, JudgeError>> {
        let suite = &self.problem.suite;
        let first = suite.commands().next().filter(|_| suite.has_only_commands());
        first.map(|command| command.build(self, files))
    }

    fn is_solution(&self, tool: &Tool) -> bool {
        let Problem { answers, checks, .. } = &self.problem;
        answers.reference_program().is_some_and(|it| it.path == tool.path)
            || checks.mistakes.iter().any(|mistake| mistake.tool.path == tool.path)
    }

    /// One of the problem's own programs, built once however often it is asked for.
    pub(super) fn tool(&self, tool: &Tool) -> Result<Arc<Build>, JudgeError> {
        let slot = {
            let mut tools = self.tools.lock().unwrap_or_else(PoisonError::into_inner);
            tools.entry(tool.path.clone()).or_default().clone()
        };
        slot.get_or_init(|| self.build_tool(tool)).clone()
    }

    pub(super) fn execute_tool(
        &self,
        tool: &Tool,
        invocation: &Invocation,
    ) -> Result<Execution, JudgeError> {
        let build = self.tool(tool)?;
        let plan = Plan::new(&build, self.problem.tool_limits(), invocation);
        Ok(self.executor.execute_cached(&plan)?.execution)
    }

    fn build_tool(&self, tool: &Tool) -> Result<Arc<Build>, JudgeError> {
        let problem = &self.problem;
        if self.is_solution(tool)
            && let Some(build) = self.only_command_on(&tool.files)
        {
            return build;
        }
        let program = program_of_all(problem, &tool.files)
            .map_err(|why| InputError::in_file(&tool.path, why))?;
        let unbuilt =
            |error| JudgeError::Machine(format!("cannot build {}: {error}", tool.path.display()));
        let plan = self.build_plan(&program);
        let build = |plan| match self.is_solution(tool) {
            true => self.build(plan),
            false => Ok(self.executor.toolchains.build(BuildPlan { provided: &[], ..plan })?),
        };
        let mut built = build(plan).map_err(unbuilt)?;
        // Flags meant to be strict with students must not lock out a library such as testlib.
        if built.build.is_none() && problem.build.flags.contains_key(&program.language) {
            built = build(BuildPlan { flags: &plan.language.flags, ..plan }).map_err(unbuilt)?;
        }
        let messages = text::shortened(built.messages.trim_end(), 4000);
        built.build.ok_or_else(|| {
            InputError::in_file(&tool.path, format!("does not build\n{messages}")).into()
        })
    }
}
