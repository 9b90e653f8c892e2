//! Numbers as people read them.

pub use seedjudge_core::model::text::{points, rounded};
use seedjudge_core::model::{Grade, Size};
use serde::Serialize;

/// `80/100`, or `-` when there is no score.
pub fn score(grade: &Grade) -> String {
    grade.score.map_or("-".into(), |score| format!("{}/{}", points(score), points(grade.max_score)))
}

/// The score as judged, where an override or a penalty stands in its place.
pub fn raw_score(grade: &Grade) -> Option<String> {
    if grade.score == grade.raw_score { None } else { grade.raw_score.map(points) }
}

/// `Style 8/10; Design 4/5`, of the items that are marked.
pub fn marks(grade: &Grade) -> String {
    let given = grade.marks.items.iter().filter_map(|mark| {
        Some(format!("{} {}/{}", mark.name, points(mark.points?), points(mark.max_points)))
    });
    given.collect::<Vec<_>>().join("; ")
}

pub fn time(ms: f64) -> String {
    match ms {
        ..1.0 => "<1 ms".into(),
        ..999.5 => format!("{ms:.0} ms"),
        _ => format!("{:.2} s", ms / 1000.0),
    }
}

pub fn memory(kib: u64) -> String {
    Size(kib.saturating_mul(1024)).to_string()
}

/// The most CPU time and memory that any one case took.
#[derive(Clone, Copy, Serialize)]
pub struct Peak {
    pub cpu_ms: f64,
    pub memory_kib: u64,
}

/// Absent when nothing ran.
pub fn peak(grade: &Grade) -> Option<Peak> {
    let ran = grade.cases.iter().filter(|case| case.verdict.is_some() && case.wall_ms > 0.0);
    ran.map(|case| Peak { cpu_ms: case.cpu_ms, memory_kib: case.memory_kib }).reduce(|a, b| Peak {
        cpu_ms: a.cpu_ms.max(b.cpu_ms),
        memory_kib: a.memory_kib.max(b.memory_kib),
    })
}
