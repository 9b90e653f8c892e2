//! Runs and judgements for a terminal.

use super::columns::{Align, columns};
use super::judgement::Judgement;
use super::{Contest, StoredRun};
use crate::model::Verdict;
use crate::model::text::{visible, visible_lines};
use crate::report::{self, colour};
use anstyle::Style;

/// One line a run. Each comes with the verdict that it had before, where that is worth showing.
pub fn runs_table(contest: &Contest, runs: &[(&StoredRun, Option<Verdict>)]) -> String {
    let line = |(run, before): &(&StoredRun, Option<Verdict>)| {
        let time = contest.schedule.elapsed(run.at).map_or("-".to_owned(), |time| time.to_string());
        let facts = [format!("run {}", run.id), time, visible(&run.team), run.letter.clone()];
        let change = before.map(|before| format!("{before} -> ")).unwrap_or_default();
        let verdict = match run.verdict {
            Some(now) => (format!("{change}{now}  {}", now.meaning()), colour::of_verdict(now)),
            None => ("pending".to_owned(), Style::new()),
        };
        facts.into_iter().map(|text| (text, Style::new())).chain([verdict]).collect()
    };
    columns(&runs.iter().map(line).collect::<Vec<_>>(), |_| Align::Left)
}

/// What there is to say beyond the verdict, as paragraphs that each follow an empty line.
pub fn judgement_text(judgement: &Judgement, width: Option<usize>) -> String {
    let findings = &judgement.findings;
    let messages = (judgement.verdict == Verdict::CompileError)
        .then(|| visible_lines(&findings.compiler_messages));
    let failure = findings.failure.as_ref().map(|it| report::case_failure(&it.record, &it.result));
    let remark = |style, label, text| report::labelled(style, label, &[visible_lines(text)], width);
    let notes = findings.notes.iter().map(|note| remark(colour::BOLD, "note:", note));
    let hints = findings.hints.iter().map(|hint| remark(colour::HINT, "hint:", &hint.text));
    let paragraphs = messages.into_iter().chain(failure).chain(notes).chain(hints);
    paragraphs.map(|paragraph| format!("\n{}\n", paragraph.trim_end())).collect()
}
