//! Grading a class: build each submission, judge its cases, and write up its grade.

use super::attempt::Attempt;
use super::explain::{self, Subject};
use super::pool::{self, Tasks};
use super::tool::{flags_for, program_of, recipe};
use super::{Judge, JudgeError, Prepared, score, write_up};
use crate::intake;
use crate::model::{
    BuildRecord, Event, Grade, Gradebook, Language, ProblemGrades, Program, Submission, Verdict,
};
use crate::problem::Problem;
use crate::toolchain::SharedHeaders;
use std::path::Path;
use std::sync::OnceLock;

#[derive(Clone, Copy, Debug, Default)]
pub struct GradeOptions {
    /// As a contest does.
    pub stop_at_first_failure: bool,
    pub explain: Explain,
    /// Keep evidence of more cases, and more of each.
    pub verbose: bool,
    /// Take no execution from the cache. Builds and answers still come from it.
    pub run_again: bool,
}

/// How much work goes into hints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Explain {
    Nothing,
    /// Whatever a few more executions can show.
    #[default]
    Quick,
    /// A second build with sanitizers too.
    Deep,
}

struct Class<'a> {
    judge: &'a Judge,
    prepared: &'a Prepared,
    submissions: &'a [Submission],
    options: &'a GradeOptions,
    on_event: &'a (dyn Fn(Event) + Sync),
    /// Each submission's sources, or why it needs attention.
    programs: &'a [Result<Program, String>],
    shared_headers: Vec<SharedHeaders>,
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

impl Judge {
    /// Grades every submission in a folder, an archive or an LMS download.
    ///
    /// A submission that cannot be judged is no error: it gets [`Verdict::JudgeError`] and no score.
    pub fn grade_class(
        &self,
        problem: Problem,
        class: impl AsRef<Path>,
    ) -> Result<Gradebook, JudgeError> {
        let submissions = intake::class(class.as_ref(), problem.encoding)?.submissions;
        let grades =
            self.grade(&self.prepare(problem)?, &submissions, &GradeOptions::default(), &|_| {});
        Ok(self.gradebook(vec![grades]))
    }

    pub(crate) fn grade(
        &self,
        prepared: &Prepared,
        submissions: &[Submission],
        options: &GradeOptions,
        on_event: &(dyn Fn(Event) + Sync),
    ) -> ProblemGrades {
        let problem = &prepared.problem;
        let programs = pool::map(submissions, self.jobs, |submission| match &submission.unusable {
            Some(cause) => Err(cause.clone()),
            None => {
                self.protect_folder_of(submission.origin.as_ref());
                program_of(problem, &submission.files)
            }
        });
        let shared_headers = self.shared_headers(prepared, &programs);
        let usable = programs.iter().map(|program| program.as_ref().ok());
        let order = SharedHeaders::build_order(&shared_headers, usable);
        let grades = submissions.iter().map(|_| OnceLock::new()).collect();
        let class = Class {
            judge: self,
            prepared,
            submissions,
            options,
            on_event,
            programs: &programs,
            shared_headers,
            order,
            grades,
        };
        pool::run(&class, submissions.len(), self.jobs);
        self.cache.trim();

        let mut grades: Vec<_> =
            class.grades.into_iter().filter_map(OnceLock::into_inner).collect();
        grades.sort_by(|a, b| a.id.cmp(&b.id));
        ProblemGrades {
            name: problem.name.clone(),
            title: problem.title.clone(),
            origin: problem.origin.clone(),
            limits: problem.limits,
            rand: problem.rand,
            max_score: score::max_score(problem),
            cases: prepared.cases.iter().map(|case| case.record.clone()).collect(),
            submissions: grades,
        }
    }

    fn shared_headers(
        &self,
        prepared: &Prepared,
        programs: &[Result<Program, String>],
    ) -> Vec<SharedHeaders> {
        let (problem, flags) = (&prepared.problem, flags_for(&prepared.problem, Language::Cpp));
        let in_cpp = programs.iter().flatten().filter(|program| program.language == Language::Cpp);
        let recipes: Vec<_> = in_cpp.map(|program| recipe(problem, program, &flags)).collect();
        self.toolchains.shared_headers(&recipes)
    }
}

impl<'a> Tasks for Class<'a> {
    type Task = Running<'a>;

    fn begin(&self, turn: usize) -> Option<Running<'a>> {
        let index = self.order[turn];
        let mut grade = write_up::blank(
            self.prepared,
            &self.submissions[index],
            self.programs[index].as_ref().ok(),
        );
        let built = self.programs[index]
            .as_ref()
            .map_err(Clone::clone)
            .and_then(|program| self.build(program, &mut grade));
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
        runner.remember();
        write_up::add_cases(&mut grade, self.prepared, &outcomes, self.options.verbose);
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
        if !problem.allow.contains(&program.language) {
            let allowed: Vec<_> = problem.allow.iter().map(Language::to_string).collect();
            return Err(format!(
                "it is written in {}, and this problem allows only {}",
                program.language,
                allowed.join(", ")
            ));
        }
        let flags = flags_for(problem, program.language);
        let built =
            self.judge.toolchains.build(&recipe(problem, program, &flags), &self.shared_headers);
        let built = built.map_err(|error| error.to_string())?;
        if !built.from_cache {
            (self.on_event)(Event::Built);
        }
        grade.build = Some(BuildRecord { flags, messages: built.messages });
        let Some(build) = built.build else {
            grade.behaviour = write_up::behaviour_of_rejection(grade);
            self.explain(grade, &Subject { program, build: None, judged: &[] });
            return Ok(None);
        };
        Ok(Some((
            program,
            Attempt::new(self.judge.runner(self.prepared, build), self.prepared, self.options),
        )))
    }

    fn explain(&self, grade: &mut Grade, subject: &Subject) {
        if self.options.explain != Explain::Nothing && grade.verdict != Verdict::Accepted {
            explain::add_hints(self.judge, self.prepared, subject, self.options.explain, grade);
        }
    }

    fn hand_in(&self, index: usize, mut grade: Grade) {
        write_up::bound_messages(&mut grade);
        self.grades[index].get_or_init(|| grade);
        (self.on_event)(Event::Graded);
    }
}
