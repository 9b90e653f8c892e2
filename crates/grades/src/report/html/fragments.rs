//! Parts of a page, for any page that has [`crate::report::BASE_STYLE`].

use crate::report::templates::render;
use crate::report::view::{Audience, CaseView, GradeView};
use minijinja::{Value, context, value::Serde};
use seedjudge_core::model::text::{visible, visible_lines};
use seedjudge_core::model::{Grade, ProblemGrades};

pub fn case_html(case: &CaseView) -> Value {
    Value::from_safe_string(render("case.html", context! { case => Serde(case) }))
}

/// It needs [`crate::report::PAGE_STYLE`] too.
pub fn grade_html(problem: &ProblemGrades, grade: &Grade, audience: Audience) -> Value {
    let grade = Serde(GradeView::new(problem, grade, audience));
    let inside = render("grade.html", context! { grade, section => 1 });
    Value::from_safe_string(format!("<section class=\"grade\" id=\"p1\">{inside}</section>"))
}

/// The teacher's report, for a page with its style. An id links to `students/STEM.html`.
pub fn class_html(problem: &ProblemGrades, stem: fn(&str) -> String) -> Value {
    let stems = problem.submissions.iter().map(|it| (it.id.as_str(), stem(&it.id))).collect();
    let problem = super::teacher::problem(problem, 1, &stems);
    Value::from_safe_string(render("problem.html", context! { problem }))
}

pub fn source_html(path: &str, text: &str) -> Value {
    let (path, text) = (visible(path), visible_lines(text.trim_end()));
    let lines: Vec<_> = text.lines().collect();
    Value::from_safe_string(render("source.html", context! { path, lines => Serde(lines) }))
}
