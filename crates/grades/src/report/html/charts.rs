//! The counts behind the teacher's charts.

use crate::report::{figures, summary};
use minijinja::{Value, context};
use seedjudge_core::model::{ProblemGrades, Verdict, prose};

/// Ten bars of ten percent each, and one for full marks.
pub fn histogram(problem: &ProblemGrades) -> Vec<Value> {
    let mut counts = [0; 11];
    for grade in &problem.submissions {
        if let Some(score) = grade.score {
            let tenths = figures::rounded(score * 10.0 / grade.max_score, 6);
            counts[(tenths as usize).min(10)] += 1;
        }
    }
    let label = |tenths| {
        if tenths == 10 { "100".into() } else { format!("{}–{}", tenths * 10, tenths * 10 + 9) }
    };
    bars((0..=10).map(label).zip(counts).collect())
}

pub fn verdicts(problem: &ProblemGrades) -> Vec<Value> {
    let counts = summary::verdict_counts(problem).into_iter();
    bars(counts.map(|(verdict, count)| (verdict.to_string(), count)).collect())
}

/// A bar's `percent` is its length beside the longest bar's.
fn bars(counts: Vec<(String, usize)>) -> Vec<Value> {
    let most = counts.iter().map(|&(_, count)| count).max().unwrap_or(0).max(1);
    let bar = |(label, count): (String, usize)| context! { label, count, percent => (count * 100).div_ceil(most) };
    counts.into_iter().map(bar).collect()
}

pub fn pass_rates(problem: &ProblemGrades) -> Vec<Value> {
    let mut rates = Vec::new();
    for (index, case) in problem.cases.iter().enumerate() {
        let verdicts =
            problem.submissions.iter().filter_map(|grade| grade.cases.get(index)?.verdict);
        let verdicts =
            verdicts.filter(|it| !matches!(it, Verdict::CompileError | Verdict::JudgeError));
        let ran = verdicts.clone().count();
        let passed = verdicts.filter(|&verdict| verdict == Verdict::Accepted).count();
        // Rounded down, so that 100 means everyone.
        let percent = passed * 100 / ran.max(1);
        let name = prose::inline(&case.name);
        rates.push(context! { name, hidden => case.hidden, passed, ran, percent });
    }
    rates
}
