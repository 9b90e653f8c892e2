//! The search for a small change with which a failing submission passes every case.
//!
//! It starts from finished grades and only adds to them, so it cannot move a score.

mod budget;
mod entrant;
mod limits;
mod nearby;
mod proof;
mod rejection;
mod screen;
mod search;
mod secrecy;
mod version;

use super::pool;
use super::prepared::{Prepared, ReadyCase, program_of};
use crate::cache::Key;
use crate::diagnose::proven;
use crate::mend::Outline;
use crate::model::{Edit, Fix, Grade, Language, Program, SourceFile, Submission, Verdict, text};
use crate::problem::Reference;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::OnceLock;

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
    /// The starts of the cases' answers, each once.
    answers: &'a [String],
    /// Made for the class, when the first fix needs them.
    nearby: &'a OnceLock<Vec<ReadyCase>>,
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
    let (answers, nearby) = (&starts_of_answers(prepared), &OnceLock::new());

    let fix_for = |grade: &Grade| {
        let (submission, program) = handed_in(grade)?;
        let donors = most_like(&program, &outlines);
        let patient = Patient {
            prepared,
            submission,
            program: &program,
            grade,
            donors,
            answers,
            nearby,
            on_progress,
        };
        let edits = patient.cached_search()?;
        let fix = Fix { shown: secrecy::disclosure(prepared, &program, &edits), edits };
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
    fn nearby(&self) -> &[ReadyCase] {
        self.nearby.get_or_init(|| nearby::cases(self.prepared))
    }

    /// Python's shared build is one script, which a teacher's code could not import.
    fn can_share_builds(&self) -> bool {
        let problem = &self.prepared.problem;
        let is_imported = !problem.suite.probes.is_empty() || !problem.build.provided.is_empty();
        self.program.language != Language::Python || self.program.files.len() == 1 && !is_imported
    }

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
}
