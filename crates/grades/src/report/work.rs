//! One student's grades on every problem, and what they add up to.

use super::view::StudentView;
use seedjudge_core::model::{Grade, Gradebook, ProblemGrades};
use serde::Serialize;
use std::collections::BTreeMap;

pub type Work<'a> = Vec<(&'a ProblemGrades, &'a Grade)>;

pub fn all_work(gradebook: &Gradebook) -> impl Iterator<Item = (&ProblemGrades, &Grade)> {
    let problems = gradebook.problems.iter();
    problems.flat_map(|problem| problem.submissions.iter().map(move |grade| (problem, grade)))
}

/// By the one id that stands for the student in every problem.
pub fn work_by_id(gradebook: &Gradebook) -> BTreeMap<&str, Work<'_>> {
    let mut by_id = BTreeMap::<_, Work>::new();
    for (problem, grade) in all_work(gradebook) {
        by_id.entry(grade.person_key()).or_default().push((problem, grade));
    }
    by_id
}

/// The grade on each problem of the gradebook, or nothing where none was handed in.
pub fn by_problem<'a>(gradebook: &Gradebook, work: &Work<'a>) -> Vec<Option<&'a Grade>> {
    let handed_in = || work.iter().filter(|(_, grade)| !grade.is_not_handed_in());
    let grade = |problem| handed_in().find(|(own, _)| std::ptr::eq(*own, problem));
    gradebook.problems.iter().map(|problem| Some(grade(problem)?.1)).collect()
}

#[derive(Serialize)]
pub struct Total {
    /// Absent while one of the problems has no score, which is not a zero.
    pub score: Option<f64>,
    /// Of all the gradebook's problems.
    pub max_score: f64,
    /// How many of them have nothing handed in.
    pub missing: usize,
}

impl Total {
    /// Absent when there is one problem.
    pub fn of(gradebook: &Gradebook, work: &Work) -> Option<Self> {
        let grades = by_problem(gradebook, work);
        let most = (gradebook.problems.iter().zip(&grades))
            .map(|(problem, grade)| grade.map_or(problem.max_score, |it| it.max_score));
        let sum = grades.iter().flatten().try_fold(0.0, |sum, grade| Some(sum + grade.score?));
        let missing = grades.iter().filter(|grade| grade.is_none()).count();
        let (score, missing) = if may_have_more(work) { (None, 0) } else { (sum, missing) };
        (gradebook.problems.len() > 1).then(|| Self { score, max_score: most.sum(), missing })
    }
}

/// Whether a problem that seems not to be handed in may be there under another id.
pub fn may_have_more(work: &Work) -> bool {
    work.iter().any(|(_, grade)| grade.person.as_ref().is_some_and(|person| person.may_have_more))
}

/// One student's results on every problem, as they may be handed out.
#[derive(Serialize)]
pub struct Feedback {
    pub grades: Vec<StudentView>,
    pub total: Option<Total>,
    pub warning: Option<&'static str>,
}

impl Feedback {
    pub fn new(gradebook: &Gradebook, work: &Work, reveal: bool) -> Self {
        let view = |&(problem, grade)| StudentView::new(problem, grade, reveal);
        // The total says what was not handed in.
        let has_any = work.iter().any(|(_, grade)| !grade.is_not_handed_in());
        let shown = work.iter().filter(|(_, grade)| !(has_any && grade.is_not_handed_in()));
        Self {
            grades: shown.map(view).collect(),
            total: Total::of(gradebook, work),
            warning: gradebook.sandbox.warning(),
        }
    }
}
