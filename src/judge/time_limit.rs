//! Grading a package's solutions, and the time limit that follows from them.

use super::grade::grade;
use super::options::{Explain, GradeOptions};
use super::prepared::Prepared;
use crate::model::{Grade, InputError, Language, Submission, Verdict};
use crate::problem::Solution;
use std::time::Duration;

/// Sets the limit. Returns the slowest case's time, and the solutions that passed.
pub fn infer_time_limit(
    prepared: &mut Prepared,
    multiplier: f64,
) -> Result<(Duration, Vec<(Solution, Grade)>), InputError> {
    let given = prepared.problem.clone();
    // The solutions are timed under a limit that only a hang would reach.
    prepared.problem.limits.time_ms = given.tool_limits().time_ms;
    prepared.problem.suite.give_up_after = Some(1);
    prepared.problem.build.allow = Language::ALL.into();
    let timed = given.checks.solutions.iter().filter(|solution| solution.sets_time_limit);
    let mut passed = grade_solutions(prepared, timed.cloned().collect());
    prepared.problem = given;
    passed.retain(|(_, grade)| grade.verdict == Verdict::Accepted);
    let times = passed.iter().flat_map(|(_, grade)| &grade.cases).map(|case| case.cpu_ms);
    let slowest = times.reduce(f64::max).ok_or_else(|| {
        let cause = "the time limit is to come from the accepted solutions, and none passes here";
        let hint =
            "install a compiler for one of them, or set `limits: time_limit` in problem.yaml";
        InputError::in_file(&prepared.problem.path, cause).with_hint(hint)
    })?;
    let slowest = Duration::from_secs_f64(slowest / 1000.0);
    prepared.problem.limits.time_ms = prepared.problem.inferred_time.limit_for(slowest, multiplier);
    Ok((slowest, passed))
}

pub fn grade_solutions(prepared: &Prepared, solutions: Vec<Solution>) -> Vec<(Solution, Grade)> {
    let submissions: Vec<_> = solutions.iter().map(submission).collect();
    let options = GradeOptions { explain: Explain::Nothing, ..GradeOptions::default() };
    let grades = grade(prepared, &submissions, &options, &|_| {}).submissions;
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
