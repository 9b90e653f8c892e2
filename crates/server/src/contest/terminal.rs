//! Runs for a terminal.

use super::Contest;
use crate::store::StoredRun;
use anstyle::Style;
use seedjudge_core::model::Verdict;
use seedjudge_core::model::text::visible;
use seedjudge_grades::report::{colour, layout};

/// One line a run. Each comes with the verdict that it had before, where that is worth showing.
pub fn runs_table(contest: &Contest, runs: &[(&StoredRun, Option<Verdict>)]) -> String {
    let line = |(run, before): &(&StoredRun, Option<Verdict>)| {
        let time = contest.schedule.elapsed(run.at).map_or("-".to_owned(), |time| time.to_string());
        let facts = [format!("run {}", run.id), time, visible(&run.account), run.problem.clone()];
        let change = before.map(|before| format!("{before} -> ")).unwrap_or_default();
        let verdict = match run.verdict {
            Some(now) => (format!("{change}{now}  {}", now.meaning()), colour::of_verdict(now)),
            None => ("pending".to_owned(), Style::new()),
        };
        facts.into_iter().map(|text| (text, Style::new())).chain([verdict]).collect()
    };
    layout::table(&runs.iter().map(line).collect::<Vec<_>>(), |_| false)
}
