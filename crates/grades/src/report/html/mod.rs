//! Static pages that work offline: the teacher's report, and each student's feedback. The server
//! shows parts of them.

mod charts;
mod file_names;
mod source;
mod teacher;

pub use source::sources_html;

use super::view::{Audience, CaseView, FindingsView, GradeView, HintView};
use super::work::{Feedback, Work, all_work, work_by_id};
use super::{templates, text};
use minijinja::{Value, context, value::Serde};
use seedjudge_core::model::{Grade, Gradebook, ProblemGrades};
use std::{panic::resume_unwind, thread};

/// The folders that hold a page for each student, beside `index.html`.
pub const PAGE_FOLDERS: [&str; 2] = ["feedback", "students"];

/// Gives `write` each file of the report, with its relative path, from several threads.
pub fn pages<E: Send>(
    gradebook: &Gradebook,
    reveal: bool,
    write: impl Fn(&str, &[u8]) -> Result<(), E> + Sync,
) -> Result<(), E> {
    let students: Vec<_> = work_by_id(gradebook).into_iter().collect();
    let stems = file_names::stems(students.iter().map(|&(id, _)| id));
    let write_student = |(id, work): &(&str, Work)| {
        let (stem, feedback) = (&stems[id], Feedback::new(gradebook, work, reveal));
        let texts = [
            feedback_page(&feedback),
            text::feedback(&feedback),
            teacher::student_page(gradebook, work, stem),
        ];
        student_paths(stem)
            .iter()
            .zip(texts)
            .try_for_each(|(path, text)| write(path, text.as_bytes()))
    };
    let share = students.len() / thread::available_parallelism().map_or(1, usize::from) + 1;
    thread::scope(|scope| {
        let workers: Vec<_> = students
            .chunks(share)
            .map(|some| scope.spawn(|| some.iter().try_for_each(write_student)))
            .collect();
        write("index.html", teacher::index_page(gradebook, &stems, reveal).as_bytes())?;
        workers
            .into_iter()
            .try_for_each(|it| it.join().unwrap_or_else(|cause| resume_unwind(cause)))
    })
}

/// What [`pages`] will write in the [`PAGE_FOLDERS`].
pub fn page_paths(gradebook: &Gradebook) -> Vec<String> {
    let stems = file_names::stems(work_by_id(gradebook).into_keys());
    stems.values().flat_map(|stem| student_paths(stem)).collect()
}

fn student_paths(stem: &str) -> [String; 3] {
    let [feedback, students] = PAGE_FOLDERS;
    [
        format!("{feedback}/{stem}.html"),
        format!("{feedback}/{stem}.txt"),
        format!("{students}/{stem}.html"),
    ]
}

/// What the student `id` may be told, as a page that needs no other file.
pub fn feedback_html(gradebook: &Gradebook, id: &str, reveal: bool) -> String {
    let work = all_work(gradebook).filter(|(_, grade)| grade.id == id).collect();
    feedback_page(&Feedback::new(gradebook, &work, reveal))
}

fn feedback_page(feedback: &Feedback) -> String {
    let student = feedback.grades.first().map_or("", |view| &view.student);
    let body =
        templates::render("feedback.html", context! { student, ..Value::from(Serde(feedback)) });
    templates::page(&format!("Feedback for {student}"), &body, feedback.warning, context! {})
}

/// Part of a page, for any page that has [`crate::report::BASE_STYLE`].
pub fn case_html(case: &CaseView) -> Value {
    Value::from_safe_string(templates::render("case.html", context! { case => Serde(case) }))
}

/// Likewise.
pub fn hint_html(hint: &HintView) -> Value {
    Value::from_safe_string(templates::render("hint.html", context! { hint => Serde(hint) }))
}

/// Likewise. Absent if the compiler said nothing.
pub fn compiler_html(findings: &FindingsView) -> Option<Value> {
    let content = findings.messages.as_ref().map(|_| context! { findings => Serde(findings) })?;
    Some(Value::from_safe_string(templates::render("compiler.html", content)))
}

/// Likewise: each of the grade's sources, marked with what `audience` is told.
pub fn grade_sources_html(
    problem: &ProblemGrades,
    grade: &Grade,
    audience: Audience,
) -> Vec<Value> {
    sources_html(&grade.sources, Some(&GradeView::new(problem, grade, audience).findings))
}

/// It needs [`crate::report::PAGE_STYLE`] too.
pub fn grade_html(problem: &ProblemGrades, grade: &Grade, audience: Audience) -> Value {
    let grade = Serde(GradeView::new(problem, grade, audience));
    let inside = templates::render("grade.html", context! { grade, section => 1 });
    Value::from_safe_string(format!("<section class=\"grade\" id=\"p1\">{inside}</section>"))
}

/// A grade without its title, its verdict and its score.
pub fn findings_html(problem: &ProblemGrades, grade: &Grade, audience: Audience) -> Value {
    let grade = Serde(GradeView::new(problem, grade, audience));
    let content = context! { grade, section => 1, without_header => true };
    let inside = templates::render("grade.html", content);
    Value::from_safe_string(format!("<div class=\"grade\">{inside}</div>"))
}

/// The teacher's report, for a page with its style. An id links to `students/STEM.html`.
pub fn class_html(problem: &ProblemGrades, stem: fn(&str) -> String) -> Value {
    let stems = problem.submissions.iter().map(|it| (it.id.as_str(), stem(&it.id))).collect();
    let problem = teacher::problem(problem, 1, &stems);
    Value::from_safe_string(templates::render("problem.html", context! { problem }))
}
