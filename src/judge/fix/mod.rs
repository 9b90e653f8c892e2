//! The search for a small change with which a failing submission passes every case.
//!
//! It starts from finished grades and only adds to them, so it cannot move a score.

mod proof;
mod rejection;
mod screen;
mod search;

use super::pool;
use super::prepared::{Prepared, program_of};
use crate::cache::Key;
use crate::diagnose::proven;
use crate::mend::{Outline, edits, words};
use crate::model::{Disclosure, Edit, Fix, Grade, Program, SourceFile, Submission, Verdict};
use crate::problem::Reference;
use std::cmp::Reverse;

/// Each submission borrows from the passing programs that are most like it.
const MOST_DONORS: usize = 8;
/// Of a large class, only so many passing programs are looked at.
const MOST_PASSING: usize = 200;
const LARGEST_PROGRAM_BYTES: usize = 40 << 10;

/// What the search tells a progress display.
#[derive(Clone, Copy)]
pub enum Searched {
    Candidate,
    Submission,
}

/// A failing submission, and what the search may draw on.
struct Patient<'a> {
    prepared: &'a Prepared,
    submission: &'a Submission,
    program: &'a Program,
    grade: &'a Grade,
    donors: Vec<&'a Outline>,
    on_progress: &'a (dyn Fn(Searched) + Sync),
}

pub fn needs_fix(grade: &Grade) -> bool {
    !matches!(grade.verdict, Verdict::Accepted | Verdict::JudgeError)
}

pub fn add_fixes(
    prepared: &Prepared,
    submissions: &[Submission],
    grades: &mut [Grade],
    on_progress: &(dyn Fn(Searched) + Sync),
) {
    let handed_in = |grade: &Grade| {
        let submission = submissions.iter().find(|submission| submission.id == grade.id)?;
        Some((submission, program_of(&prepared.problem, &submission.files).ok().filter(is_small)?))
    };
    let passing = grades.iter().filter(|grade| grade.verdict == Verdict::Accepted);
    let passing = passing.filter_map(handed_in).take(MOST_PASSING).map(|(_, program)| program);
    let programs: Vec<_> = own_solutions(prepared).chain(passing).collect();
    let outlines: Vec<_> = programs.iter().flat_map(Outline::of_program).collect();

    let fix_for = |grade: &Grade| {
        let (submission, program) = handed_in(grade)?;
        let donors = most_like(&program, &outlines);
        let patient =
            Patient { prepared, submission, program: &program, grade, donors, on_progress };
        let edits = patient.cached_search()?;
        let fix = Fix { shown: patient.disclosure(&edits), edits };
        Some((proven::hint(&fix, program.files.len()), fix))
    };
    let found = pool::map(grades, prepared.executor.jobs, |grade| {
        let found = needs_fix(grade).then(|| fix_for(grade))?;
        on_progress(Searched::Submission);
        found
    });
    for (grade, found) in grades.iter_mut().zip(found) {
        if let Some((hint, fix)) = found {
            proven::add_to(&mut grade.hints, hint);
            grade.fix = Some(fix);
        }
    }
}

fn is_small(program: &Program) -> bool {
    program.files.iter().map(|file| file.bytes.len()).sum::<usize>() <= LARGEST_PROGRAM_BYTES
}

/// The reference, and a package's accepted solutions.
fn own_solutions(prepared: &Prepared) -> impl Iterator<Item = Program> {
    let problem = &prepared.problem;
    let reference = match &problem.answers.reference {
        Some(Reference::Program(tool)) => Some(tool),
        _ => None,
    };
    let accepted = problem.checks.solutions.iter().filter(|it| it.folder == "accepted");
    let tools = reference.into_iter().chain(accepted.map(|solution| &solution.tool));
    tools.filter_map(|tool| program_of(problem, &tool.files).ok().filter(is_small))
}

fn most_like<'a>(program: &Program, outlines: &'a [Outline]) -> Vec<&'a Outline> {
    let own: Vec<_> = Outline::of_program(program).collect();
    let mut donors: Vec<_> = outlines.iter().collect();
    donors.sort_by_cached_key(|donor| Reverse(own.iter().map(|own| own.likeness(donor)).max()));
    donors.dedup_by_key(|donor| donor.words());
    donors.truncate(MOST_DONORS);
    donors
}

impl Patient<'_> {
    /// A search that the machine cut short is not stored.
    fn cached_search(&self) -> Option<Vec<Edit>> {
        let (prepared, executor) = (self.prepared, &self.prepared.executor);
        let plan = prepared.build_plan(self.program);
        let compiler = executor.toolchains.compiler(plan.language).ok()?;
        let files = Key::of_files(self.submission.files.iter().map(SourceFile::named_bytes));
        let cases: Vec<_> = prepared.cases.iter().map(|case| &case.record.digest).collect();
        let donors: Vec<_> = self.donors.iter().map(|donor| donor.words()).collect();
        let setting = (prepared.problem.digest(), &compiler.version, executor.sandbox.isolation());
        let key = Key::of("fix", (files, cases, donors, setting));
        executor.cache.get(key).unwrap_or_else(|| {
            search::run(self).inspect(|found| executor.cache.put(key, found)).ok().flatten()
        })
    }

    /// An edit that writes out a word or a number which only a hidden case has is never shown.
    fn disclosure(&self, edits: &[Edit]) -> Disclosure {
        let wanted = self.prepared.problem.checks.fixes;
        let is_in_cases = |word: &str, hidden: bool| {
            let mut cases = self.prepared.cases.iter().filter(|case| case.record.hidden == hidden);
            cases.any(|case| {
                words::holds(case.answer(), word) || words::holds(&case.invocation.input, word)
            })
        };
        let is_secret = |word: &String| is_in_cases(word, true) && !is_in_cases(word, false);
        let new_words = || edits::new_words(self.program, &edits::applied(self.program, edits));
        if wanted == Disclosure::Edit && new_words().iter().any(is_secret) {
            Disclosure::Line
        } else {
            wanted
        }
    }
}
