//! The search for a small change with which a failing submission passes every case.
//!
//! It starts from finished grades and only adds to them, so it cannot move a score.

mod branch;
mod builds;
mod effect;
mod interpreted;
mod leads;
mod nearby;
mod obstacle;
mod proof;
mod rejection;
mod screen;
mod search;
pub mod secrecy;
mod version;

pub use proof::failing_seed;

pub use obstacle::Obstacle;

use super::pool;
use super::prepared::{Prepared, ReadyCase, program_of, program_of_all};
use crate::{Judge, JudgeError};
use seedjudge_core::cache::Key;
use seedjudge_core::model::{
    Disclosure, Edit, Fix, Grade, Program, SourceFile, Submission, Verdict, text,
};
use seedjudge_lang::diagnose::proven;
use seedjudge_lang::fix::{Budget, Outline};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::OnceLock;

/// Each submission borrows from the passing programs that are most like it.
const MOST_DONORS: usize = 8;
/// Of a large class, only so many passing programs are looked at.
const MOST_PASSING: usize = 200;
const LARGEST_PROGRAM_BYTES: usize = 40 << 10;

/// What the search tells a progress display.
pub enum Searched {
    Candidate,
    Submission,
    /// A search could not run, for the submission with this id or else for any.
    Blocked(Option<String>, Obstacle),
}

/// What the searches on one set of cases share.
struct Class<'a> {
    prepared: &'a Prepared,
    /// Of the programs that pass.
    outlines: &'a [Outline],
    /// The starts of the cases' answers, each once.
    answers: Vec<String>,
    /// Made when the first fix needs them.
    nearby: OnceLock<Vec<ReadyCase>>,
    on_progress: &'a (dyn Fn(Searched) + Sync),
}

/// A failing submission, and what the search may draw on.
struct Failing<'a> {
    class: &'a Class<'a>,
    prepared: &'a Prepared,
    submission: &'a Submission,
    program: &'a Program,
    grade: &'a Grade,
    donors: Vec<&'a Outline>,
    budget: Budget,
    leads: RefCell<Vec<leads::Lead>>,
}

/// What one search comes to.
#[derive(Default, Serialize, Deserialize)]
struct Found {
    edits: Option<Vec<Edit>>,
    leads: Vec<leads::Lead>,
}

pub fn needs_fix(grade: &Grade) -> bool {
    !matches!(grade.verdict, Verdict::Accepted | Verdict::JudgeError)
}

impl Judge {
    #[doc(hidden)]
    pub fn add_fixes(
        &self,
        prepared: &Prepared,
        submissions: &[Submission],
        grades: &mut [Grade],
        on_progress: &(dyn Fn(Searched) + Sync),
    ) {
        // A fix may borrow from the reference, and cannot make the student's tests catch more.
        if prepared.problem.suite.has_student_tests() {
            return on_progress(Searched::Blocked(None, Obstacle::StudentTests));
        }
        // A fix is proven on every case, and a command gets the files as they were handed in.
        if prepared.problem.suite.commands().next().is_some() {
            return on_progress(Searched::Blocked(None, Obstacle::Command));
        }
        let handed_in = |grade: &Grade| {
            let submission = submissions.iter().find(|submission| submission.id == grade.id)?;
            Some((submission, program_of(&prepared.problem, &submission.files).ok()?))
        };
        let passing = grades.iter().filter(|grade| grade.verdict == Verdict::Accepted);
        let passing = passing.filter_map(handed_in).map(|(_, program)| program);
        let passing = passing.filter(is_small).take(MOST_PASSING);
        let programs: Vec<_> = own_solutions(prepared).chain(passing).collect();
        let outlines: Vec<_> = programs.iter().flat_map(Outline::of_program).collect();
        let class = Class::new(prepared, &outlines, on_progress);
        let shown = prepared.problem.checks.fixes;
        let public =
            if shown == Disclosure::Off { None } else { secrecy::without_hidden_cases(prepared) };
        let public = public.as_ref().map(|prepared| Class::new(prepared, &outlines, on_progress));

        let fixes_for = |grade: &Grade| {
            let (submission, program) = handed_in(grade)?;
            let in_public =
                public.as_ref().and_then(|class| secrecy::search(class, submission, &program));
            let (public_fix, public_leads) = in_public.unwrap_or_default();
            let likely = public_fix.as_ref().map(|it| &it.fix.edits[..]);
            let found = class.search(submission, &program, grade, likely).unwrap_or_default();
            let fix = found.edits.map(|edits| Fix { edits, shown });
            // Students read the guess, so only the search whose fix they would see may change it.
            let (is_fixed, leads) = match public {
                Some(_) => (public_fix.is_some(), public_leads),
                None if shown == Disclosure::Off => (false, Vec::new()),
                None => (fix.is_some(), found.leads),
            };
            let mut hints = grade.hints.clone();
            leads::revise_guess(&mut hints, &program, is_fixed, &leads);
            if let Some(fix) = &fix {
                proven::add_to(&mut hints, proven::hint(fix, &program.files));
            }
            Some((fix, public_fix, hints))
        };
        let found = pool::map(grades, self.jobs(), |grade| {
            if !needs_fix(grade) {
                return None;
            }
            let found = fixes_for(grade);
            on_progress(Searched::Submission);
            found
        });
        for (grade, found) in grades.iter_mut().zip(found) {
            if let Some(found) = found {
                (grade.fix, grade.public_fix, grade.hints) = found;
            }
        }
        let watched = pool::map(grades, self.jobs(), |grade| {
            let mut grade = grade.clone();
            if needs_fix(&grade)
                && let Some((_, program)) = handed_in(&grade)
            {
                crate::watch::add_to_fixes(prepared, &program, &mut grade);
            }
            grade
        });
        grades.iter_mut().zip(watched).for_each(|(grade, watched)| *grade = watched);
    }
}

impl<'a> Class<'a> {
    fn new(
        prepared: &'a Prepared,
        outlines: &'a [Outline],
        on_progress: &'a (dyn Fn(Searched) + Sync),
    ) -> Self {
        let (answers, nearby) = (starts_of_answers(prepared), OnceLock::new());
        Self { prepared, outlines, answers, nearby, on_progress }
    }

    /// The `likely` edits are tried before any other.
    fn search(
        &self,
        submission: &Submission,
        program: &Program,
        grade: &Grade,
        likely: Option<&[Edit]>,
    ) -> Option<Found> {
        if !needs_fix(grade) {
            return None;
        }
        let blocked = |obstacle| {
            (self.on_progress)(Searched::Blocked(Some(submission.id.clone()), obstacle));
            None
        };
        let Some(budget) = seedjudge_lang::of(program.language).rewriting().budget else {
            return blocked(Obstacle::Language);
        };
        if !is_small(program) {
            return blocked(Obstacle::TooLarge);
        }
        let (prepared, donors) = (self.prepared, most_like(program, self.outlines));
        let leads = RefCell::default();
        Failing { class: self, prepared, submission, program, grade, donors, budget, leads }
            .cached_search(likely)
            .map_or_else(blocked, Some)
    }
}

fn starts_of_answers(prepared: &Prepared) -> Vec<String> {
    let answers = prepared.cases.iter().map(|case| case.answer());
    let starts = answers.map(|it| text::decode(&it[..it.len().min(4096)], None).text.into_owned());
    Vec::from_iter(starts.take(200).collect::<BTreeSet<_>>())
}

fn is_small(program: &Program) -> bool {
    program.files.iter().map(|file| file.bytes.len()).sum::<usize>() <= LARGEST_PROGRAM_BYTES
}

/// The reference, and a package's accepted solutions.
fn own_solutions(prepared: &Prepared) -> impl Iterator<Item = Program> {
    let problem = &prepared.problem;
    let reference = problem.answers.reference_program();
    let accepted = problem.checks.solutions.iter().filter(|it| it.folder == "accepted");
    let tools = reference.into_iter().chain(accepted.map(|solution| &solution.tool));
    tools.filter_map(|tool| program_of_all(problem, &tool.files).ok().filter(is_small))
}

fn most_like<'a>(program: &Program, outlines: &'a [Outline]) -> Vec<&'a Outline> {
    let own: Vec<_> = Outline::of_program(program).collect();
    let mut donors: Vec<_> = outlines.iter().collect();
    donors.sort_by_cached_key(|donor| Reverse(own.iter().map(|own| own.likeness(donor)).max()));
    donors.dedup_by_key(|donor| donor.words());
    donors.truncate(MOST_DONORS);
    donors
}

impl Failing<'_> {
    fn can_share_builds(&self) -> bool {
        seedjudge_lang::of(self.program.language).rewriting().chooser.is_some()
    }

    /// A search that could not run is not stored.
    fn cached_search(&self, likely: Option<&[Edit]>) -> Result<Found, Obstacle> {
        let (prepared, executor) = (self.prepared, &self.prepared.executor);
        let plan = prepared.build_plan(self.program);
        let compiler = executor.toolchains.compiler(plan.language).map_err(JudgeError::from)?;
        let files = Key::of_files(self.submission.files.iter().map(SourceFile::named_bytes));
        let cases: Vec<_> = prepared.cases.iter().map(|case| &case.record.digest).collect();
        let donors: Vec<_> = self.donors.iter().map(|donor| donor.words()).collect();
        let setting = (prepared.problem.digest(), &compiler.version, executor.sandbox.isolation());
        let key = Key::of("fix and leads", (files, cases, donors, setting, likely));
        if let Some(found) = executor.cache.get(key) {
            return Ok(found);
        }
        let found = Found { edits: search::run(self, likely)?, leads: self.leads.take() };
        executor.cache.put(key, &found);
        Ok(found)
    }
}
