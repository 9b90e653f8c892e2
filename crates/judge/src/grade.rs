//! Grading a class: build each submission, judge its cases, and write up its grade.

use super::attempt::{Attempt, CaseOutcome};
use super::explain::{Explainer, Subject};
use super::options::{Explain, GradeOptions};
use super::pool::{self, Tasks};
use super::prepared::{Prepared, program_of};
use super::runner::{Judged, Runner};
use super::verdict::Ruling;
use super::{commands, score, student_tests, write_up};
use seedjudge_core::model::{
    BuildRecord, Event, Grade, Language, ProblemGrades, Program, SourceFile, Submission, Verdict,
    text,
};
use seedjudge_lang::harness::blame::first_error;
use std::sync::OnceLock;

pub const MESSAGE_CHARACTERS: usize = 16_000;

struct Class<'a> {
    explainer: Explainer<'a>,
    prepared: &'a Prepared,
    submissions: &'a [Submission],
    options: &'a GradeOptions,
    on_event: &'a (dyn Fn(Event) + Sync),
    /// Each submission's sources, or why it needs attention.
    programs: &'a [Result<Program, String>],
    /// Indices of the submissions, as they are begun.
    order: Vec<usize>,
    grades: Vec<OnceLock<Grade>>,
}

/// A submission that built, and whose cases are under way.
struct Running<'a> {
    index: usize,
    program: &'a Program,
    grade: Grade,
    attempt: Attempt<'a>,
}

pub fn grade(
    prepared: &Prepared,
    submissions: &[Submission],
    options: &GradeOptions,
    on_event: &(dyn Fn(Event) + Sync),
) -> ProblemGrades {
    let (problem, executor) = (&prepared.problem, &prepared.executor);
    let programs = pool::map(submissions, executor.jobs, |submission| match &submission.unusable {
        Some(cause) => Err(cause.clone()),
        None => {
            executor.protect_folder_of(submission.origin.as_ref());
            if student_tests::are_alone(problem, &submission.files) {
                return Ok(student_tests::program_of_tests(problem, &submission.files));
            }
            program_of(problem, &submission.files).map_err(|error| error.to_string())
        }
    });
    let is_built = !problem.suite.has_only_commands();
    let allowed = |program: &&Program| is_built && problem.build.allow.contains(&program.language);
    let usable = programs.iter().map(|program| program.as_ref().ok().filter(allowed));
    let plans: Vec<_> = usable.map(|program| Some(prepared.build_plan(program?))).collect();
    let order = executor.toolchains.build_order(&plans);
    let grades = submissions.iter().map(|_| OnceLock::new()).collect();
    let class = Class {
        explainer: Explainer::new(prepared),
        prepared,
        submissions,
        options,
        on_event,
        programs: &programs,
        order,
        grades,
    };
    pool::run(&class, submissions.len(), executor.jobs);

    let mut grades: Vec<_> = class.grades.into_iter().filter_map(OnceLock::into_inner).collect();
    grades.sort_by(|a, b| a.id.cmp(&b.id));
    ProblemGrades {
        name: problem.name.clone(),
        title: problem.title.clone(),
        origin: problem.origin.clone(),
        limits: problem.limits,
        rand: problem.build.rand,
        max_score: score::max_score(problem),
        cases: write_up::case_records(prepared),
        handed_out: problem.handed_out(),
        submissions: grades,
    }
}

/// For a caller that wants only verdicts and scores.
pub fn without_hints(prepared: &Prepared, submissions: &[Submission]) -> Vec<Grade> {
    let options = GradeOptions { explain: Explain::Nothing, ..GradeOptions::default() };
    grade(prepared, submissions, &options, &|_| {}).submissions
}

impl<'a> Tasks for Class<'a> {
    type Task = Running<'a>;

    fn begin(&self, turn: usize) -> Option<Running<'a>> {
        let index = self.order[turn];
        let program = self.programs[index].as_ref();
        let mut grade = write_up::blank(self.prepared, &self.submissions[index], program.ok());
        let problem = &self.prepared.problem;
        if program.is_ok() && student_tests::are_alone(problem, &self.submissions[index].files) {
            self.add_tests_alone(index, &mut grade, "no program was handed in, only tests");
            self.hand_in(index, grade);
            return None;
        }
        let built = program
            .map_err(Clone::clone)
            .and_then(|it| self.build(it, &self.submissions[index].files, &mut grade));
        match built {
            Ok(Some((program, attempt))) => {
                return Some(Running { index, program, grade, attempt });
            }
            Ok(None) => self.add_unbuilt(index, &mut grade),
            Err(cause) => grade.notes.insert(0, cause),
        }
        self.hand_in(index, grade);
        None
    }

    fn step(&self, running: &Running) -> bool {
        let ran = running.attempt.judge_next_case();
        if ran == Some(true) {
            (self.on_event)(Event::Executed);
        }
        ran.is_some()
    }

    fn finish(&self, Running { index, program, mut grade, attempt }: Running) {
        let (runner, outcomes) = attempt.into_outcomes();
        runner.records.save();
        // Hints are about the program, so they go by its own cases.
        let judged: Vec<_> = outcomes.iter().flatten().cloned().collect();
        self.add_cases(index, &mut grade, Some(program), outcomes);
        let is_tests_fault = self.prepared.problem.suite.has_student_tests()
            && judged.iter().all(|it| it.ruling.is_accepted());
        if grade.verdict != Verdict::JudgeError && !is_tests_fault {
            self.explain(
                &mut grade,
                &Subject { program, build: Some(&runner.build), judged: &judged },
            );
        }
        self.hand_in(index, grade);
    }
}

impl<'a> Class<'a> {
    /// `None` when the program is rejected, and an error when it could not be tried.
    fn build(
        &self,
        program: &'a Program,
        files: &'a [SourceFile],
        grade: &mut Grade,
    ) -> Result<Option<(&'a Program, Attempt<'a>)>, String> {
        let problem = &self.prepared.problem;
        if !problem.allows(program.language) {
            let allowed: Vec<_> = problem.build.allow.iter().map(Language::to_string).collect();
            return Err(format!(
                "it is written in {}, and this problem allows only {}",
                program.language,
                allowed.join(", ")
            ));
        }
        let attempt = |build| {
            let runner = Runner::new(self.prepared, build).with_files(files);
            Some((program, Attempt::new(runner, self.options)))
        };
        if let Some(build) = self.prepared.only_command_on(files) {
            return build.map(attempt).map_err(|error| error.to_string());
        }
        let plan = self.prepared.build_plan(program);
        let built = self.prepared.build(plan).map_err(|error| error.to_string())?;
        if !built.from_cache {
            (self.on_event)(Event::Built);
        }
        grade.build = Some(BuildRecord { flags: plan.flags.to_vec(), messages: built.messages });
        let Some(build) = built.build else {
            grade.behaviour = write_up::behaviour_of_rejection(grade);
            self.explain(grade, &Subject { program, build: None, judged: &[] });
            return Ok(None);
        };
        Ok(attempt(build))
    }

    fn add_cases(
        &self,
        index: usize,
        grade: &mut Grade,
        program: Option<&Program>,
        mut outcomes: Vec<CaseOutcome>,
    ) {
        let files = &self.submissions[index].files;
        student_tests::judge(self.prepared, files, self.options.run_again, &mut outcomes);
        write_up::add_cases(grade, self.prepared, program, &outcomes, self.options.verbose);
    }

    /// Commands and the student's tests have builds of their own, so they may still earn points.
    fn add_unbuilt(&self, index: usize, grade: &mut Grade) {
        let said = grade.language.zip(grade.build.as_ref());
        let error = said.map(|(language, build)| first_error(language, &build.messages));
        let why = format!("the program does not build: {}", error.unwrap_or_default());
        let failed = Judged::without_execution(Ruling::failed(Verdict::WrongAnswer, why));
        let (prepared, files) = (self.prepared, &self.submissions[index].files);
        let outcomes = commands::judge_alone(prepared, files, self.options.run_again, &failed);
        let counts = |outcome: &CaseOutcome| match outcome {
            Ok(it) => it.ruling.earns_something() || it.ruling.verdict == Verdict::JudgeError,
            Err(_) => true,
        };
        if prepared.problem.suite.has_student_tests() || outcomes.iter().any(counts) {
            return self.add_cases(index, grade, None, outcomes);
        }
        (grade.verdict, grade.score, grade.raw_score) =
            (Verdict::CompileError, Some(0.0), Some(0.0));
    }

    /// The student's tests earn their points, and every case of the program fails for this reason.
    fn add_tests_alone(&self, index: usize, grade: &mut Grade, why: &str) {
        let failed = Judged::without_execution(Ruling::failed(Verdict::WrongAnswer, why));
        self.add_cases(index, grade, None, vec![Ok(failed); self.prepared.cases.len()]);
    }

    fn explain(&self, grade: &mut Grade, subject: &Subject) {
        if self.options.explain != Explain::Nothing {
            self.explainer.add_hints(subject, self.options.explain, grade);
        }
        if self.options.explain == Explain::Deep && subject.build.is_some() {
            crate::watch::add_to_hint(self.prepared, subject.program, grade);
        }
    }

    fn hand_in(&self, index: usize, mut grade: Grade) {
        if let Some(build) = &mut grade.build {
            build.messages = text::shortened(&build.messages, MESSAGE_CHARACTERS);
        }
        crate::cells::name_in(&mut grade);
        self.grades[index].get_or_init(|| grade);
        (self.on_event)(Event::Graded);
    }
}
