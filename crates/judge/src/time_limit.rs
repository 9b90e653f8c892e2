//! Grading a package's solutions, and the time limit that follows from them.

use super::grade;
use super::prepared::Prepared;
use crate::problem::Solution;
use crate::problem::scoring::Scoring;
use seedjudge_core::model::{CaseResult, Grade, InputError, Submission, Verdict};
use std::time::Duration;

pub struct Timing {
    pub slowest: Duration,
    /// Such as `accepted/a.c`.
    pub slowest_solution: String,
    /// The solutions that were timed on every case.
    pub graded: Vec<(Solution, Grade)>,
}

/// Sets the problem's limit.
pub fn infer_time_limit(prepared: &mut Prepared, multiplier: f64) -> Result<Timing, InputError> {
    let mut timed = time_solutions(prepared);
    let hang_ms = prepared.problem.tool_limits().time_ms as f64;
    timed.retain(|(solution, grade)| counts(solution, grade, hang_ms));
    let is_proved = timed.iter().any(|(solution, _)| solution.proves_time_limit());
    let times =
        timed.iter().flat_map(|(_, grade)| grade.cases.iter().map(|it| (it.cpu_ms, &grade.id)));
    let (true, Some((slowest_ms, id))) = (is_proved, times.max_by(|a, b| a.0.total_cmp(&b.0)))
    else {
        let cause = "the time limit is to come from the accepted solutions, and none passes here";
        let hint =
            "install a compiler for one of them, or set `limits: time_limit` in problem.yaml";
        return Err(InputError::in_file(&prepared.problem.path, cause).with_hint(hint));
    };
    let (slowest, slowest_solution) = (Duration::from_secs_f64(slowest_ms / 1000.0), id.clone());
    prepared.problem.limits.time_ms = prepared.problem.inferred_time.limit_for(slowest, multiplier);
    timed.retain(|(solution, _)| solution.timed_cases.len() == prepared.cases.len());
    Ok(Timing { slowest, slowest_solution, graded: timed })
}

/// Grades each on its timed cases, under a limit that only a hang would reach.
fn time_solutions(prepared: &mut Prepared) -> Vec<(Solution, Grade)> {
    let (given, all_cases) = (prepared.problem.clone(), prepared.cases.clone());
    prepared.problem.limits.time_ms = given.tool_limits().time_ms;
    prepared.problem.suite.give_up_after = Some(1);
    prepared.problem.build.allow = prepared.problem.build.ids();
    let timed = given.checks.solutions.iter().filter(|it| !it.timed_cases.is_empty()).cloned();
    let (whole, partly): (Vec<_>, _) =
        timed.partition(|it| it.timed_cases.len() == all_cases.len());
    let mut graded = grade_solutions(prepared, whole);
    // Scores go by the place of a case among all of them.
    prepared.problem.suite.scoring = Scoring::default();
    for solution in partly {
        prepared.cases = solution.timed_cases.iter().map(|&it| all_cases[it].clone()).collect();
        graded.extend(grade_solutions(prepared, vec![solution]));
    }
    (prepared.problem, prepared.cases) = (given, all_cases);
    graded
}

/// The time of one that did not build, hung, or failed where it should pass says nothing.
fn counts(solution: &Solution, grade: &Grade, hang_ms: f64) -> bool {
    let says_nothing = |case: &CaseResult| {
        case.cpu_ms >= hang_ms
            || matches!(case.verdict, None | Some(Verdict::TimeLimit | Verdict::JudgeError))
    };
    let should_pass = solution.folder == "accepted";
    grade.verdict == Verdict::Accepted || !(should_pass || grade.cases.iter().any(says_nothing))
}

pub fn grade_solutions(prepared: &Prepared, solutions: Vec<Solution>) -> Vec<(Solution, Grade)> {
    let submissions: Vec<_> = solutions.iter().map(submission).collect();
    let grades = grade::without_hints(prepared, &submissions);
    let with_solution = |grade: Grade| {
        let index = submissions.iter().position(|submission| submission.id == grade.id)?;
        Some((solutions[index].clone(), grade))
    };
    grades.into_iter().filter_map(with_solution).collect()
}

fn submission(Solution { folder, tool, .. }: &Solution) -> Submission {
    let id = format!("{folder}/{}", tool.path.file_name().unwrap_or_default().display());
    let (origin, files) = (tool.path.display().to_string(), tool.files.clone());
    Submission { name: id.clone(), id, origin, files, ..Submission::default() }
}
