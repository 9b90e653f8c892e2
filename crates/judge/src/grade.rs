//! Grading a class: build each submission, judge its cases, and write up its grade.

use super::attempt::Attempt;
use super::explain::{Explainer, Subject};
use super::options::{Explain, GradeOptions};
use super::pool::{self, Tasks};
use super::prepared::{Prepared, program_of};
use super::runner::Runner;
use super::{score, write_up};
use seedjudge_core::model::{
    BuildRecord, Event, Grade, Language, ProblemGrades, Program, Submission, Verdict, text,
};
use std::sync::OnceLock;

const MESSAGE_CHARACTERS: usize = 16_000;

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
            program_of(problem, &submission.files).map_err(|error| error.to_string())
        }
    });
    let allowed = |program: &&Program| problem.build.allow.contains(&program.language);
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
        let built = program.map_err(Clone::clone).and_then(|it| self.build(it, &mut grade));
        match built {
            Ok(Some((program, attempt))) => {
                return Some(Running { index, program, grade, attempt });
            }
            Ok(None) => {
                (grade.verdict, grade.score, grade.raw_score) =
                    (Verdict::CompileError, Some(0.0), Some(0.0))
            }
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
        write_up::add_cases(&mut grade, self.prepared, program, &outcomes, self.options.verbose);
        if grade.verdict != Verdict::JudgeError {
            let judged: Vec<_> = outcomes.into_iter().flatten().collect();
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
        grade: &mut Grade,
    ) -> Result<Option<(&'a Program, Attempt<'a>)>, String> {
        let problem = &self.prepared.problem;
        if !problem.build.allow.contains(&program.language) {
            let allowed: Vec<_> = problem.build.allow.iter().map(Language::to_string).collect();
            return Err(format!(
                "it is written in {}, and this problem allows only {}",
                program.language,
                allowed.join(", ")
            ));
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
        Ok(Some((program, Attempt::new(Runner::new(self.prepared, build), self.options))))
    }

    fn explain(&self, grade: &mut Grade, subject: &Subject) {
        if self.options.explain != Explain::Nothing {
            self.explainer.add_hints(subject, self.options.explain, grade);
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
