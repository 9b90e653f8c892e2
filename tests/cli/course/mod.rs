//! A teacher's week: the download in, the sheet out, and regrades.

mod downloads;
mod late;
mod later_changes;
mod marks;
mod refusals;
mod regrades;
mod remembered;
mod totals;

use crate::harness::{Course, grade_of};
use serde_json::Value;
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;

pub const RIGHT: &str = "#include <stdio.h>
int main(void) { int a, b; if (scanf(\"%d %d\", &a, &b) == 2) printf(\"%d\\n\", a + b); }\n";
/// Multiplies, which is right for `2 2` alone.
pub const HALF_RIGHT: &str = "#include <stdio.h>
int main(void) { int a, b; if (scanf(\"%d %d\", &a, &b) == 2) printf(\"%d\\n\", a * b); }\n";

/// A course with the problem `sum`, which has two cases.
pub fn course() -> Course {
    with_sum(Course::new())
}

fn with_sum(course: Course) -> Course {
    course.write("problems/sum.toml", "cases = 'cases'\n[limits]\ntime = '5s'\n");
    course.write("problems/cases/1.in", "2 2\n").write("problems/cases/1.out", "4\n");
    course.write("problems/cases/2.in", "2 3\n").write("problems/cases/2.out", "5\n");
    course
}

/// With `ada`, who is right, and `bo`, who is half right.
pub fn class() -> Course {
    let course = course();
    course.write("submissions/sum/ada.c", RIGHT).write("submissions/sum/bo.c", HALF_RIGHT);
    course
}

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(path, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn gradebook(course: &Course, out: &str) -> Value {
    serde_json::from_str(&course.read(&format!("{out}/gradebook.json"))).unwrap()
}

/// `ada AC 100.0, bo JE null`, for the first problem.
pub fn standings(gradebook: &Value) -> String {
    let grades = gradebook["problems"][0]["submissions"].as_array().unwrap().iter();
    let line = |grade: &Value| format!("{} {} {}", grade["id"], grade["verdict"], grade["score"]);
    grades.map(line).collect::<Vec<_>>().join(", ").replace('"', "")
}
