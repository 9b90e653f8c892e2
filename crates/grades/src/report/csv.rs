//! One row for each submission, for a spreadsheet.

use super::work::all_work;
use super::{figures, summary};
use seedjudge_core::model::prose::spreadsheet_cell as text;
use seedjudge_core::model::{Grade, Gradebook, ProblemGrades};

const BOM: &str = "\u{feff}";
const HEADINGS: [&str; 17] = [
    "problem",
    "id",
    "name",
    "language",
    "verdict",
    "passed",
    "cases",
    "score",
    "max_score",
    "raw_score",
    "late",
    "adjustments",
    "cpu_ms",
    "memory_kib",
    "reason",
    "notes",
    "sandbox",
];

pub fn csv(gradebook: &Gradebook) -> Vec<u8> {
    let sandbox = gradebook.sandbox.warning().map_or("full", |_| "none (--no-sandbox)");
    // Only a rubric adds columns, so that other gradebooks keep the shape that scripts know.
    let has_rubric = gradebook.grades().any(|grade| !grade.marks.is_empty());
    let mut rows = vec![Vec::from(HEADINGS.map(String::from))];
    rows[0].extend(["marks", "comment"].map(String::from));
    for (problem, grade) in all_work(gradebook) {
        let marks = [text(&figures::marks(grade)), text(&grade.marks.comment)];
        rows.push(row(problem, grade, sandbox).into_iter().chain(marks).collect());
    }
    if !has_rubric {
        rows.iter_mut().for_each(|row| row.truncate(HEADINGS.len()));
    }
    let bytes = csv_bytes(rows, ',');
    // ASCII reads the same in every code page, and scripts do not expect the mark.
    if bytes[BOM.len()..].is_ascii() { bytes[BOM.len()..].to_vec() } else { bytes }
}

/// With a byte order mark, without which Excel takes UTF-8 for the local code page.
pub fn csv_bytes(rows: impl IntoIterator<Item = Vec<String>>, separator: char) -> Vec<u8> {
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder.delimiter(separator as u8).flexible(true).from_writer(Vec::from(BOM));
    for row in rows {
        writer.write_record(row).expect("writing to memory cannot fail");
    }
    writer.into_inner().expect("flushing to memory cannot fail")
}

fn row(problem: &ProblemGrades, grade: &Grade, sandbox: &str) -> [String; HEADINGS.len()] {
    let number = |value: Option<f64>| {
        value.map(|value| figures::rounded(value, 6).to_string()).unwrap_or_default()
    };
    let adjustments: Vec<_> = grade.adjustments.iter().map(|it| it.reason.as_str()).collect();
    let peak = figures::peak(grade);
    [
        text(&problem.name),
        text(&grade.id),
        text(&grade.name),
        grade.language.as_ref().map_or("", |language| language.id()).into(),
        grade.verdict.to_string(),
        grade.passed().to_string(),
        grade.cases.len().to_string(),
        number(grade.score),
        number(Some(grade.max_score)),
        number(grade.raw_score),
        grade.late.to_string(),
        text(&adjustments.join("; ")),
        number(peak.map(|peak| peak.cpu_ms)),
        peak.map(|peak| peak.memory_kib.to_string()).unwrap_or_default(),
        text(&summary::reason(grade).unwrap_or_default()),
        text(&grade.notes.join("; ")),
        sandbox.into(),
    ]
}
