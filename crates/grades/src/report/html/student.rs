//! The teacher's page on one student.

use super::fragments::source_html;
use crate::report::view::{Audience, GradeView};
use crate::report::work::{Total, Work};
use crate::report::{summary, templates};
use minijinja::{Value, context, value::Serde};
use seedjudge_core::model::text::visible;
use seedjudge_core::model::{Grade, Gradebook, ProblemGrades};

pub fn page(gradebook: &Gradebook, work: &Work, stem: &str) -> String {
    let student = work.first().map(|(_, grade)| summary::student(grade)).unwrap_or_default();
    let part = |&(problem, grade): &(&ProblemGrades, &Grade)| {
        let position = gradebook.problems.iter().position(|other| std::ptr::eq(other, problem));
        context! {
            section => position.map(|position| position + 1),
            grade => Serde(GradeView::new(problem, grade, Audience::Teacher)),
            sources => grade.sources.iter().map(|it| source_html(&it.path, &it.text)).collect::<Vec<_>>(),
            built_with => built_with(gradebook, grade),
        }
    };
    let parts: Vec<_> = work.iter().map(part).collect();
    let total = Value::from(Serde(Total::of(gradebook, work)));
    let body = templates::render(
        "student.html",
        context! { student => student.as_str(), stem, parts, total },
    );
    templates::page(&student, &body, gradebook.sandbox.warning(), context! {})
}

fn built_with(gradebook: &Gradebook, grade: &Grade) -> Option<String> {
    let compiler = gradebook.compilers.get(&grade.language?)?;
    Some(visible(format!("{compiler} {}", grade.build.as_ref()?.flags.join(" "))))
}
