//! What the teacher's reports say about a grade in one line, and about a class as a whole.

use super::causes::has_failed;
use super::figures;
use seedjudge_core::model::text::{counted, shortened};
use seedjudge_core::model::{Grade, ProblemGrades, Size, Verdict, prose};
use seedjudge_core::notebook::GUESSED_NOTE;
use seedjudge_lang::diagnose::errors::complaint;
use serde::Serialize;
use std::collections::BTreeMap;

const REASON_LIMIT: usize = 300;

pub fn student(grade: &Grade) -> String {
    student_label(&grade.id, &grade.name)
}

/// The name, and the id too where it is another: `Ana Silva (70123)`.
pub fn student_label(id: &str, name: &str) -> String {
    if name == id || name.is_empty() {
        return prose::inline(id);
    }
    prose::inline(&format!("{name} ({id})"))
}

pub fn name_beside_id(grade: &Grade) -> Option<&str> {
    Some(grade.name.as_str()).filter(|name| *name != grade.id && !name.is_empty())
}

pub fn title(problem: &ProblemGrades) -> String {
    prose::inline(problem.title.trim())
}

/// Why it failed, in one line. Absent for an accepted submission.
pub fn reason(grade: &Grade) -> Option<String> {
    let hint = grade.hints.iter().find(|hint| !hint.code.is_observation());
    match grade.verdict {
        Verdict::Accepted => None,
        Verdict::JudgeError => observation(grade),
        _ => hint.map(|hint| one_line(&hint.text)).or_else(|| observation(grade)),
    }
}

/// What was seen to go wrong first, with no guess at the cause.
pub fn observation(grade: &Grade) -> Option<String> {
    let seen = match grade.verdict {
        Verdict::JudgeError => fault_on_hidden_case(grade).or_else(|| grade.notes.first().cloned()),
        Verdict::CompileError => Some(complaint(grade.language?, &grade.build.as_ref()?.messages))
            .filter(|it| !it.is_empty()),
        _ => {
            let (_, case) = grade.first_failure()?;
            let reason = case.reason.as_ref()?;
            // A call is its case's name.
            let is_named = reason.starts_with(&format!("`{}`", case.name));
            Some(if is_named { reason.clone() } else { format!("{}: {reason}", case.name) })
        }
    };
    seen.as_deref().map(one_line)
}

/// Notes are also for students, so they keep quiet about this.
fn fault_on_hidden_case(grade: &Grade) -> Option<String> {
    let case = grade.cases.iter().find(|case| case.verdict == Some(Verdict::JudgeError))?;
    let reason = case.reason.as_ref()?;
    case.hidden.then(|| format!("case {} could not be judged: {reason}", case.name))
}

/// Its notes and adjustments, a line each.
pub fn remarks(grade: &Grade) -> impl Iterator<Item = String> {
    let adjustments = grade.adjustments.iter().map(|adjustment| &adjustment.reason);
    grade.notes.iter().chain(adjustments).map(|text| one_line(text))
}

pub fn one_line(text: &str) -> String {
    let lines: Vec<_> = text.trim().lines().map(str::trim).collect();
    shortened(&prose::inline(&lines.join(" ")), REASON_LIMIT)
}

/// `50 cases, 1 s, 256 MiB`.
pub fn terms(problem: &ProblemGrades) -> String {
    let cases = counted(problem.cases.len(), "case");
    let time = figures::rounded(problem.limits.time().as_secs_f64(), 3);
    format!("{cases}, {time} s, {}", Size(problem.limits.memory_bytes))
}

/// The verdicts that occur, and how often.
pub fn verdict_counts(problem: &ProblemGrades) -> BTreeMap<Verdict, usize> {
    let mut counts = BTreeMap::new();
    for grade in &problem.submissions {
        *counts.entry(grade.verdict).or_default() += 1;
    }
    counts
}

#[derive(Serialize)]
pub struct Averages {
    pub mean: f64,
    pub median: f64,
}

/// Over the submissions that have a score: one that could not be judged is not a zero.
pub fn averages(problem: &ProblemGrades) -> Option<Averages> {
    let mut scores: Vec<_> = problem.submissions.iter().filter_map(|grade| grade.score).collect();
    scores.sort_by(f64::total_cmp);
    let last = scores.len().checked_sub(1)?;
    Some(Averages {
        mean: scores.iter().sum::<f64>() / scores.len() as f64,
        median: f64::midpoint(scores[last / 2], scores[last.div_ceil(2)]),
    })
}

/// What a teacher must look at before the grades go out, and why.
pub fn needing_attention(problem: &ProblemGrades) -> Vec<(&Grade, String)> {
    let mut found = Vec::new();
    for grade in &problem.submissions {
        if grade.verdict == Verdict::JudgeError {
            found.push((grade, reason(grade).unwrap_or(grade.verdict.meaning().into())));
        }
        if let Some(forbidden) = grade.cases.iter().find_map(|case| case.forbidden) {
            found.push((grade, format!("{forbidden}, which may be why it failed")));
        }
        if has_failed(grade) {
            let guesses = grade.notes.iter().filter(|note| note.ends_with(GUESSED_NOTE));
            found.extend(guesses.map(|note| (grade, one_line(note))));
        }
        for stale in grade.adjustments.iter().filter(|adjustment| adjustment.stale) {
            let why = format!("the submission changed after this was written: {}", stale.reason);
            found.push((grade, one_line(&why)));
        }
        let doubts = grade.adjustments.iter().filter(|adjustment| adjustment.needs_attention);
        found.extend(doubts.map(|doubt| (grade, one_line(&doubt.reason))));
    }
    found
}
