//! One student's results on every problem, as they may be handed out.

use super::view::StudentView;
use crate::model::{Grade, Gradebook, ProblemGrades};
use serde::Serialize;
use std::collections::BTreeMap;

pub type Work<'a> = Vec<(&'a ProblemGrades, &'a Grade)>;

#[derive(Serialize)]
pub struct Feedback {
    pub grades: Vec<StudentView>,
    pub warning: Option<&'static str>,
}

impl Feedback {
    pub fn new(gradebook: &Gradebook, work: &Work, reveal: bool) -> Self {
        let view = |&(problem, grade)| StudentView::new(problem, grade, reveal);
        Self { grades: work.iter().map(view).collect(), warning: gradebook.sandbox.warning() }
    }

    pub fn of_student(gradebook: &Gradebook, id: &str, reveal: bool) -> Self {
        let work = all_work(gradebook).filter(|(_, grade)| grade.id == id).collect();
        Self::new(gradebook, &work, reveal)
    }
}

pub fn all_work(gradebook: &Gradebook) -> impl Iterator<Item = (&ProblemGrades, &Grade)> {
    let problems = gradebook.problems.iter();
    problems.flat_map(|problem| problem.submissions.iter().map(move |grade| (problem, grade)))
}

pub fn work_by_id(gradebook: &Gradebook) -> BTreeMap<&str, Work<'_>> {
    let mut by_id = BTreeMap::<_, Work>::new();
    for (problem, grade) in all_work(gradebook) {
        by_id.entry(grade.id.as_str()).or_default().push((problem, grade));
    }
    by_id
}
