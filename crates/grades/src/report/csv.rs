//! One row for each submission, for a spreadsheet.

use super::{figures, summary};
use seedjudge_core::model::prose::spreadsheet_cell as text;
use seedjudge_core::model::{Grade, Gradebook, ProblemGrades};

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
    let mut writer = csv::Writer::from_writer(Vec::new());
    // Only a rubric adds columns, so that other gradebooks keep the shape that scripts know.
    let has_rubric = gradebook.grades().any(|grade| !grade.marks.is_empty());
    let mut write = |row: [String; HEADINGS.len()], marks: [String; 2]| {
        let cells = row.into_iter().chain(marks.into_iter().filter(|_| has_rubric));
        writer.write_record(cells).expect("rows of one length fit in memory");
    };
    write(HEADINGS.map(String::from), ["marks", "comment"].map(String::from));
    for problem in &gradebook.problems {
        for grade in &problem.submissions {
            let marks = [figures::marks(grade), grade.marks.comment.clone()];
            write(row(problem, grade, sandbox), marks.map(|cell| text(&cell)));
        }
    }
    let bytes = writer.into_inner().expect("flushing to memory cannot fail");
    // Excel reads UTF-8 as the local code page unless it starts with a byte order mark.
    if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() }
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
