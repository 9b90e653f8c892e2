//! What a grading keeps from the one before it, so that grading a part loses nothing.

use super::batch::Batch;
use super::ledger::Earlier;
use super::student::{Student, Unjudged, is_absence, remark_on};
use seedjudge_core::disk::real;
use seedjudge_core::model::{CaseRecord, Grade, Gradebook, ProblemGrades};
use std::collections::HashSet;
use std::path::Path;

/// Everyone who has handed in work: here, or in an earlier grading whose grade is kept.
pub fn students_with(batch: &Batch, earlier: Option<&Earlier>) -> Vec<Student> {
    let kept = earlier.into_iter().flat_map(|earlier| graded_elsewhere(batch, earlier));
    batch.students.iter().cloned().chain(kept.map(Student::from)).collect()
}

/// The earlier grades of students who are not in this batch, and whose work came from another
/// folder or download. One whose work has gone from this batch's own is not among them.
fn graded_elsewhere<'a>(batch: &Batch, earlier: &'a Earlier) -> Vec<&'a Grade> {
    let here: HashSet<_> = batch.students.iter().map(|student| student.id.as_str()).collect();
    let class = Some(real(batch.class.as_ref()));
    let is_elsewhere = |grade: &Grade| Path::new(&grade.origin).parent().map(real) != class;
    earlier
        .grades(&batch.problem)
        .filter(|grade| !is_absence(grade) && !here.contains(grade.id.as_str()))
        .filter(|grade| !batch.only.is_empty() || is_elsewhere(grade))
        .collect()
}

/// Those whom an earlier grading's roster listed, and who have still handed in nothing.
pub fn absences<'a>(
    batch: &'a Batch,
    earlier: Option<&'a Earlier>,
) -> impl Iterator<Item = &'a Grade> {
    let grades = earlier.map(|earlier| earlier.grades(&batch.problem)).unwrap_or_default();
    let known: HashSet<_> = grades.clone().map(|grade| grade.id.as_str()).collect();
    let ids: HashSet<_> = batch.students.iter().map(|student| student.id.as_str()).collect();
    // A roster may have other ids than the download, but a namesake who was there is someone else.
    let newcomers = batch.students.iter().filter(|student| !known.contains(student.id.as_str()));
    let names: HashSet<_> = newcomers.map(|student| student.name.as_str()).collect();
    let has_come = move |grade: &Grade| ids.contains(&*grade.id) || names.contains(&*grade.name);
    grades.filter(move |grade| is_absence(grade) && !has_come(grade))
}

/// Adds the earlier grades of those who were not graded now. A score from another version of the
/// problem would be a wrong one, so then the student needs attention instead.
pub fn keep_students(
    problem: &mut ProblemGrades,
    batch: &Batch,
    earlier: &Earlier,
) -> Option<String> {
    let before = earlier.problem(&batch.problem)?;
    let here: HashSet<_> = batch.students.iter().map(|student| student.id.as_str()).collect();
    let is_passed_over =
        |grade: &&Grade| here.contains(grade.id.as_str()) && !batch.chooses(&grade.id);
    let mut kept = graded_elsewhere(batch, earlier);
    kept.extend(before.submissions.iter().filter(is_passed_over));
    let is_same = earlier.has_version(&batch.problem, &batch.digest)
        && before.cases.iter().map(as_judged).eq(problem.cases.iter().map(as_judged));
    for grade in absences(batch, Some(earlier)) {
        problem.submissions.push(Unjudged::recorded_in(grade).grade(problem, &grade.into()));
    }
    for &grade in &kept {
        problem.submissions.push(if is_same { grade.clone() } else { outdated(problem, grade) });
    }
    let what = match is_same {
        true => "kept from the earlier run",
        false => "the problem has changed, so these need grading again",
    };
    remark_on(&format!("{}: {what}", problem.name), kept.iter().map(|grade| &grade.id))
}

/// What is shown of a case may differ between releases, and changes no grade.
fn as_judged(case: &CaseRecord) -> (&str, &str, bool, &str) {
    (&case.name, &case.group, case.hidden, &case.digest)
}

fn outdated(problem: &ProblemGrades, grade: &Grade) -> Grade {
    let cause = match grade.raw_score {
        Some(score) => Unjudged::Outdated { score, max: grade.judged_max() },
        None => Unjudged::recorded_in(grade),
    };
    Grade {
        origin: grade.origin.clone(),
        late: grade.late,
        source_digest: grade.source_digest.clone(),
        ..cause.grade(problem, &grade.into())
    }
}

pub fn other_problems<'a>(
    batches: &[&Batch],
    earlier: Option<&'a Earlier>,
) -> impl Iterator<Item = &'a ProblemGrades> {
    let problems = earlier.into_iter().flat_map(|earlier| &earlier.gradebook.problems);
    problems.filter(|problem| batches.iter().all(|batch| batch.problem != problem.name))
}

/// Adds the problems that were not graded now, and what the gradebook says of all that is kept.
pub fn keep_problems(
    gradebook: &mut Gradebook,
    batches: &[&Batch],
    earlier: &Earlier,
) -> Option<String> {
    let others: Vec<_> = other_problems(batches, Some(earlier)).collect();
    let is_partial =
        |batch: &&Batch| !batch.only.is_empty() || !graded_elsewhere(batch, earlier).is_empty();
    if !others.is_empty() || batches.iter().any(is_partial) {
        if earlier.gradebook.sandbox.level < gradebook.sandbox.level {
            gradebook.sandbox = earlier.gradebook.sandbox.clone();
        }
        for (language, version) in &earlier.gradebook.compilers {
            let now = gradebook.compilers.entry(*language).or_insert_with(|| version.clone());
            *now =
                if version.contains(&*now) { version.clone() } else { format!("{now}; {version}") };
        }
    }
    gradebook.problems.extend(others.iter().copied().cloned());
    gradebook.problems.sort_by(|a, b| a.name.cmp(&b.name));
    remark_on("problems kept from the earlier run", others.iter().map(|problem| &problem.name))
}
