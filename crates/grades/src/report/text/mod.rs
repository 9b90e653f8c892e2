//! One grade in full, as text: what `diff` prints, and a student's feedback.

mod exhibits;
mod score;

use super::colour::{self, BOLD, DIM, GREEN, HINT, PLAIN, RED, WARNING, paint};
use super::figures::points;
use super::layout::{after_label, table};
use super::view::{
    Audience, CaseView, CommentView, Detail, FindingsView, GradeView, HintView, LineMark, Listing,
    StudentView,
};
use super::work::Feedback;
use seedjudge_core::model::text::counted;
use seedjudge_core::model::{Cause, Grade, Gradebook, ProblemGrades, Verdict};
use std::collections::BTreeMap;

/// Past this, hints at the top would scroll away, so they come last.
const SCREEN_LINES: usize = 40;

/// `width` is the terminal's. Without one, no line is broken.
pub fn diff(
    gradebook: &Gradebook,
    problem: &ProblemGrades,
    grade: &Grade,
    width: Option<usize>,
) -> String {
    let view = GradeView::new(problem, grade, Audience::Teacher);
    let mut paragraphs = remarks(&view, width);
    let hints_at = (!view.findings.hints.is_empty()).then(|| paragraphs.len() - 1);
    paragraphs.extend(failures(&view));
    if view.groups.len() > 1 && view.verdict != Verdict::Accepted {
        paragraphs.push(score::groups(&view.groups));
    }
    paragraphs.extend(gradebook.sandbox.warning().map(|warning| paint(WARNING, warning) + "\n"));
    // Last, where the eye is when the command ends.
    paragraphs.push(format!("{}  {}", paint(BOLD, &view.student), outcome(&view)));
    if let Some(position) = hints_at
        && paragraphs.join("\n").lines().count() > SCREEN_LINES
    {
        paragraphs[position..].rotate_left(1);
    }
    paragraphs.join("\n")
}

/// What there is to say beyond a verdict, as paragraphs that each follow an empty line.
pub fn findings_text(verdict: Verdict, view: &FindingsView, width: Option<usize>) -> String {
    let messages = view.messages.as_ref().map(messages);
    let messages = if verdict == Verdict::CompileError { messages } else { None };
    let notes = view.notes.chunks(1).map(|note| labelled("note:", note, width));
    let hints = view.hints.iter().map(|it| hint(it, width));
    let paragraphs =
        messages.into_iter().chain(view.shown_failure().map(case)).chain(notes).chain(hints);
    paragraphs.map(|paragraph| format!("\n{paragraph}")).collect()
}

pub fn feedback(feedback: &Feedback) -> String {
    let mut paragraphs = Vec::new();
    for view in &feedback.grades {
        paragraphs.push(format!("{}: {}\n{}", view.title, view.student, overview(view)));
        paragraphs.extend(failures(view));
    }
    paragraphs.extend(feedback.total.as_ref().map(score::total));
    paragraphs.extend(feedback.warning.map(|warning| format!("{warning}\n")));
    plain(&paragraphs.join("\n"))
}

/// The outcome and the remarks, without the cases, as plain text.
pub fn overview(view: &StudentView) -> String {
    let mut paragraphs = vec![outcome(view)];
    paragraphs.extend((!view.groups.is_empty()).then(|| score::groups(&view.groups)));
    paragraphs.extend(remarks(view, None));
    plain(&paragraphs.join("\n"))
}

pub fn plain_case(view: &CaseView) -> String {
    plain(&case(view))
}

fn plain(styled: &str) -> String {
    anstream::adapter::strip_str(styled).to_string()
}

fn outcome(view: &GradeView) -> String {
    let verdict = paint(colour::of_verdict(view.verdict), view.verdict);
    let mut parts = Vec::new();
    if view.ran {
        parts.push(format!(
            "passed {} of {}",
            view.passed,
            counted(view.findings.cases.len(), "case")
        ));
    }
    let raw = view.raw_score.as_ref().map(|raw| format!(" (raw {raw})")).unwrap_or_default();
    // One case tried on its own is worth no points.
    if view.max_score > 0.0 {
        parts.push(view.score.map_or("no score".into(), |score| {
            format!("score {}/{}{raw}", points(score), points(view.max_score))
        }));
    }
    let colon = if parts.is_empty() { "" } else { ": " };
    format!("{verdict} ({}){colon}{}\n", view.verdict.meaning(), parts.join(", "))
}

/// Marks by hand, comments and the compiler's messages, then adjustments and notes, then hints.
fn remarks(view: &GradeView, width: Option<usize>) -> Vec<String> {
    let comment = Some(view.marks.comment.clone()).filter(|comment| !comment.is_empty());
    let marks = (!view.marks.is_empty()).then(|| score::marks(&view.marks));
    let paragraphs = [
        marks.unwrap_or_default() + &labelled("comment:", comment.as_slice(), width),
        view.findings.comments.iter().map(|it| line_comment(it, width)).collect(),
        view.findings.messages.as_ref().map(messages).unwrap_or_default(),
        labelled("adjusted:", &view.adjustments, width)
            + &labelled("note:", &view.findings.notes, width),
        view.findings.hints.iter().map(|it| hint(it, width)).collect(),
    ];
    paragraphs.into_iter().filter(|paragraph| !paragraph.is_empty()).collect()
}

fn line_comment(view: &CommentView, width: Option<usize>) -> String {
    let said = labelled("comment:", &[format!("{}: {}", view.heading, view.text)], width);
    format!("{said}    {}{}\n", view.line.margin, view.line.code)
}

fn labelled(label: &str, texts: &[String], width: Option<usize>) -> String {
    let label = paint(BOLD, label) + " ";
    texts.iter().map(|text| after_label(&label, text, width)).collect()
}

fn messages(listing: &Listing) -> String {
    let rest = listing.rest.as_ref().map(|rest| paint(DIM, format!("… {rest}")));
    let indented = |line: &String| format!("    {line}").trim_end().to_owned() + "\n";
    let lines: String = listing.lines.iter().chain(&rest).map(indented).collect();
    format!("{}\n{lines}", paint(BOLD, "The compiler said:"))
}

/// A block for each failure that has evidence, then a line for each of the others.
fn failures(view: &GradeView) -> Vec<String> {
    // A checker may have a word on a case that it accepts, such as why it gave part of the points.
    let has_remark = |case: &CaseView| case.verdict.is_some() && case.reason().is_some();
    let failing = view.reached_cases().iter().filter(|case| case.failed || has_remark(case));
    let (detailed, brief): (Vec<_>, Vec<_>) =
        failing.partition(|it| matches!(it.detail, Detail::Shown { exhibits: Some(_), .. }));
    let mut paragraphs: Vec<_> = detailed.into_iter().map(case).collect();
    let lines = brief.into_iter().map(headline).collect::<String>() + &not_run(view);
    paragraphs.extend((!lines.is_empty()).then_some(lines));
    paragraphs
}

fn not_run(view: &GradeView) -> String {
    let mut by_reason = BTreeMap::<_, usize>::new();
    let skipped = view.reached_cases().iter().filter(|case| case.verdict.is_none());
    skipped.for_each(|case| *by_reason.entry(case.reason()).or_default() += 1);
    let line = |(reason, count): (Option<&str>, usize)| {
        let reason = reason.map(|reason| format!(": {reason}")).unwrap_or_default();
        paint(DIM, format!("{} not run{reason}", counted(count, "case"))) + "\n"
    };
    by_reason.into_iter().map(line).collect()
}

fn headline(case: &CaseView) -> String {
    let verdict = case.verdict.map(|it| paint(colour::of_verdict(it), format!("{it:3} ")));
    let reason = case.reason().or(case.verdict.map(Verdict::meaning)).unwrap_or("not run");
    if reason.starts_with(&format!("`{}`", case.name)) {
        return format!("{}{reason}\n", verdict.unwrap_or_default());
    }
    format!("{}{}  {reason}\n", verdict.unwrap_or_default(), paint(BOLD, &case.name))
}

fn case(case: &CaseView) -> String {
    match &case.detail {
        Detail::Shown { exhibits: Some(exhibits), command, .. } => {
            headline(case) + &exhibits::block(exhibits, command.as_deref())
        }
        _ => headline(case),
    }
}

/// A hint, above the lines that it points at.
fn hint(view: &HintView, width: Option<usize>) -> String {
    let style = |role| match role {
        LineMark::Context => DIM,
        LineMark::Meant => BOLD,
        LineMark::Removed => RED,
        LineMark::Added => GREEN,
    };
    let lines = view
        .lines
        .iter()
        .map(|line| format!("    {}\n", paint(style(line.role), line.margin.clone() + &line.code)));
    after_label(&(paint(HINT, "hint:") + " "), &view.text, width)
        + &lines.collect::<String>()
        + &values(view, width)
}

fn values(hint: &HintView, width: Option<usize>) -> String {
    let Some(view) = &hint.values else { return String::new() };
    let styled = |row: &[String], style| row.iter().map(|it| (it.clone(), style)).collect();
    let mut rows = vec![styled(&view.columns, BOLD)];
    rows.extend(view.rows.iter().map(|row| styled(row, PLAIN)));
    let lines: String =
        table(&rows, |_| true).lines().map(|it| format!("        {it}\n")).collect();
    after_label("      ", &view.caption, width) + &lines
}

/// What `diff` adds when its search is over: an empty line and the fix, or nothing.
pub fn fix(problem: &ProblemGrades, grade: &Grade, width: Option<usize>) -> String {
    let (mut hints, earlier): (Vec<_>, Vec<_>) =
        grade.hints.iter().cloned().partition(|hint| hint.code == Cause::ProvenFix);
    for hint in &mut hints {
        // The same table is already on the screen.
        if earlier.iter().any(|it| (it.line, &it.values) == (hint.line, &hint.values)) {
            hint.values = None;
        }
    }
    let view = GradeView::new(problem, &Grade { hints, ..grade.clone() }, Audience::Teacher);
    view.findings.hints.iter().map(|view| format!("\n{}", hint(view, width))).collect()
}
