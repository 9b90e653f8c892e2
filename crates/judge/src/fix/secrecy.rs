//! The fix that a student sees, where a problem has hidden cases.
//!
//! A program can have a line for each guess at a hidden input, and the line that must change would
//! name the right one. So this search runs on a copy of the problem that has no hidden case.

use super::leads::Lead;
use super::proof::failing_seed;
use super::{Class, Found};
use crate::grade;
use crate::prepared::{Prepared, ReadyCase};
use crate::problem::scoring::Scoring;
use seedjudge_core::model::{Fix, Program, PublicFix, Submission, Verdict};
use seedjudge_lang::diagnose::proven;

/// Nothing where no case is hidden.
pub fn without_hidden_cases(prepared: &Prepared) -> Option<Prepared> {
    let public = prepared.cases.iter().filter(|case| !case.record.hidden);
    let public: Vec<_> = public.cloned().collect();
    if public.len() == prepared.cases.len() {
        return None;
    }
    let mut copy = with_cases(prepared, public);
    let suite = &mut copy.problem.suite;
    // A fresh seed borrows a named case's arguments and files, and its group's way of generating.
    suite.cases.retain(|case| !suite.groups[case.group].hidden || case.seed.is_some());
    let model = suite.groups.iter().find(|group| !group.hidden).cloned().unwrap_or_default();
    for group in &mut suite.groups {
        if group.hidden && group.generator_args != model.generator_args {
            group.clone_from(&model);
        }
    }
    Some(copy)
}

/// `class` is for the problem without its hidden cases.
pub(super) fn search(
    class: &Class,
    submission: &Submission,
    program: &Program,
) -> Option<(Option<PublicFix>, Vec<Lead>)> {
    let judged_on =
        |prepared| grade::without_hints(prepared, std::slice::from_ref(submission)).pop();
    let grade = judged_on(class.prepared)?;
    let (Found { edits, leads }, effect) = if grade.verdict == Verdict::Accepted {
        let mut cases = class.prepared.cases.clone();
        cases.push(failing_seed(class.prepared, program).ok()??.0);
        let seeded = with_cases(class.prepared, cases);
        let class = Class::new(&seeded, class.outlines, class.on_progress);
        let found = class.search(submission, program, &judged_on(&seeded)?, None)?;
        (found, "corrects the program on a random input that it fails")
    } else {
        (class.search(submission, program, &grade, None)?, "makes every public case pass")
    };
    let fix = edits.map(|edits| Fix { edits, shown: class.prepared.problem.checks.fixes });
    let fix = fix.map(|fix| PublicFix {
        text: proven::sentence(&fix, &program.files, effect),
        fix,
        values: None,
    });
    Some((fix, leads))
}

/// Only verdicts are asked of the copy, so it has no points.
fn with_cases(prepared: &Prepared, cases: Vec<ReadyCase>) -> Prepared {
    let mut copy = Prepared::without_cases(&prepared.executor, prepared.problem.clone());
    (copy.cases, copy.problem.suite.scoring) = (cases, Scoring::default());
    copy
}
