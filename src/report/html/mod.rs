//! Static pages that work offline: the teacher's report, and each student's feedback.

mod charts;
mod file_names;
mod index;
mod student;

use super::feedback::{Feedback, work_by_id};
use super::templates::{self, STYLE};
use super::text;
use super::view::CaseView;
use crate::model::{CaseRecord, CaseResult, Gradebook};
use minijinja::{context, value::Serde};

/// The folders that hold a page for each student, beside `index.html`.
pub const PAGE_FOLDERS: [&str; 2] = ["feedback", "students"];

/// Gives `write` each file of the report, with its relative path.
pub fn pages<E>(
    gradebook: &Gradebook,
    reveal: bool,
    mut write: impl FnMut(&str, &[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let students = work_by_id(gradebook);
    let stems = file_names::stems(students.keys().copied());
    for (id, work) in &students {
        let (stem, feedback) = (&stems[id], Feedback::new(gradebook, work, reveal));
        let texts = [
            feedback_page(&feedback),
            text::feedback(&feedback),
            student::page(gradebook, work, stem),
        ];
        for (path, text) in student_paths(stem).iter().zip(texts) {
            write(path, text.as_bytes())?;
        }
    }
    write("index.html", index::page(gradebook, &stems).as_bytes())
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
    feedback_page(&Feedback::of_student(gradebook, id, reveal))
}

/// One failing case for the teacher's eyes, to go into a page that has [`super::DIFF_STYLE`].
pub fn case_failure_html(record: &CaseRecord, result: &CaseResult) -> String {
    templates::render("case.html", context! { case => Serde(CaseView::alone(record, result)) })
}

fn feedback_page(feedback: &Feedback) -> String {
    let student = feedback.grades.first().map_or("", |view| &view.student);
    let body =
        templates::render("feedback.html", context! { student, grades => Serde(&feedback.grades) });
    Page::new(&format!("Feedback for {student}"), &body, feedback.warning).render()
}

struct Page<'a> {
    title: &'a str,
    body: &'a str,
    warning: Option<&'a str>,
    style: &'a str,
    script: Option<&'a str>,
}

impl<'a> Page<'a> {
    fn new(title: &'a str, body: &'a str, warning: Option<&'a str>) -> Self {
        Self { title, body, warning, style: STYLE, script: None }
    }

    fn render(self) -> String {
        let Self { title, body, warning, style, script } = self;
        // No text can hold its own hash, so nothing in the body can know the nonce.
        let nonce = blake3::hash(body.as_bytes()).to_hex();
        let nonce = &nonce[..32];
        templates::render("page.html", context! { title, body, warning, style, script, nonce })
    }
}
