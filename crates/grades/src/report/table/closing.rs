//! The summary under the table.

use crate::report::causes::{CommonCause, common_causes};
use crate::report::colour::{BOLD, WARNING, paint};
use crate::report::figures::points;
use crate::report::layout::wrapping;
use crate::report::summary::{self, one_line};
use anstyle::Style;
use seedjudge_core::model::text::counted;
use seedjudge_core::model::{Grade, ProblemGrades, Verdict};
use std::collections::BTreeMap;

const CAUSES: usize = 5;
const NAMES: usize = 6;
const NAME_CHARACTERS: usize = 120;

pub fn paragraphs(problem: &ProblemGrades, width: usize) -> Vec<String> {
    let attention = summary::needing_attention(problem).into_iter();
    let attention = attention.map(|(grade, why)| format!("{}: {why}", summary::student(grade)));
    let sections = [
        section(BOLD, "Failing alike", alike(problem), width),
        section(BOLD, "Notes", notes(problem), width),
        section(WARNING, "Needs attention", attention.collect(), width),
    ];
    let counts = fitted(&counts(problem), width) + "\n";
    [counts].into_iter().chain(sections.into_iter().flatten()).collect()
}

fn counts(problem: &ProblemGrades) -> String {
    let counts = summary::verdict_counts(problem).into_iter();
    let counts: Vec<_> = counts.map(|(verdict, count)| format!("{count} {verdict}")).collect();
    let mut line = counted(problem.submissions.len(), "submission");
    if !counts.is_empty() {
        line += &format!(": {}.", counts.join(", "));
    }
    if let Some(averages) = summary::averages(problem) {
        line += &format!(" Mean {}, median {}.", points(averages.mean), points(averages.median));
    }
    line
}

fn alike(problem: &ProblemGrades) -> Vec<String> {
    let line = |cause: &CommonCause| {
        let verdicts =
            cause.verdicts().into_iter().map(Verdict::code).collect::<Vec<_>>().join("/");
        let (count, names) = (cause.grades.len(), names(&cause.grades));
        let advice = cause.advice.map(|advice| format!("\n{advice}")).unwrap_or_default();
        format!("{count} {verdicts} ({names}): {}{advice}", cause.title)
    };
    let causes = common_causes(problem);
    let mut lines: Vec<_> = causes.iter().take(CAUSES).map(line).collect();
    if causes.len() > CAUSES {
        lines.push(format!(
            "and {}, which --out lists",
            counted(causes.len() - CAUSES, "rarer cause")
        ));
    }
    lines
}

/// The notes and adjustments that the table had no place for, each said once.
fn notes(problem: &ProblemGrades) -> Vec<String> {
    let mut by_text = BTreeMap::<_, Vec<_>>::new();
    for grade in &problem.submissions {
        let reason = summary::reason(grade);
        let in_table = reason.or_else(|| grade.notes.first().map(|note| one_line(note)));
        for text in summary::remarks(grade).filter(|text| Some(text) != in_table.as_ref()) {
            by_text.entry(text).or_default().push(grade);
        }
    }
    let mut notes: Vec<_> = by_text.into_iter().collect();
    notes.sort_by_key(|(_, grades)| &grades[0].id);
    notes.iter().map(|(text, grades)| format!("{}: {text}", names(grades))).collect()
}

fn names(grades: &[&Grade]) -> String {
    let mut named: Vec<_> =
        grades.iter().take(NAMES).map(|grade| summary::student(grade)).collect();
    // Long names would bury what is said about them.
    while named.len() > 2 && named.concat().chars().count() > NAME_CHARACTERS {
        named.pop();
    }
    match grades.len() - named.len() {
        0 => named.join(", "),
        more => format!("{} and {more} more", named.join(", ")),
    }
}

fn fitted(text: &str, width: usize) -> String {
    textwrap::fill(text, wrapping(Some(width)).break_words(true))
}

fn section(style: Style, title: &str, items: Vec<String>, width: usize) -> Option<String> {
    let item = |item: &String| {
        format!("  {}\n", fitted(item, width.saturating_sub(4)).replace('\n', "\n    "))
    };
    let items: String = items.iter().map(item).collect();
    (!items.is_empty()).then(|| format!("{}\n{items}", paint(style, title)))
}
