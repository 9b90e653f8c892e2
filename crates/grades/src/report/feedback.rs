//! One student's results on every problem, as they may be handed out.

use super::view::StudentView;
use super::work::{Total, Work, all_work};
use seedjudge_core::model::Gradebook;
use serde::Serialize;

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

    pub fn of_student(gradebook: &Gradebook, id: &str, reveal: bool) -> Self {
        let work = all_work(gradebook).filter(|(_, grade)| grade.id == id).collect();
        Self::new(gradebook, &work, reveal)
    }
}
