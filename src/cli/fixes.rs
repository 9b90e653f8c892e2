//! Searching for fixes, with its progress shown.

use super::output;
use indicatif::{ProgressBar, ProgressStyle};
use seedjudge_core::model::text::counted;
use seedjudge_core::model::{Grade, Submission};
use seedjudge_judge::{Judge, Prepared, Searched, needs_fix};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub fn search(
    judge: &Judge,
    prepared: &Prepared,
    submissions: &[Submission],
    grades: &mut [Grade],
) {
    let failing = grades.iter().filter(|grade| needs_fix(grade)).count();
    if failing == 0 {
        return;
    }
    let style = ProgressStyle::with_template("looking for a fix  {pos}/{len}  {msg}  {elapsed}");
    let bar = ProgressBar::new(failing as u64).with_style(style.expect("the template is valid"));
    bar.tick();
    let tried = AtomicUsize::new(0);
    judge.add_fixes(prepared, submissions, grades, &|searched| match searched {
        Searched::Candidate => {
            bar.set_message(counted(tried.fetch_add(1, Relaxed) + 1, "candidate"))
        }
        Searched::Submission => bar.inc(1),
    });
    bar.finish_and_clear();
    output::remark(&format!(
        "Found a fix for {} of {} in {:.1} s: {} tried.",
        grades.iter().filter(|grade| grade.fix.is_some()).count(),
        counted(failing, "failing submission"),
        bar.elapsed().as_secs_f64(),
        counted(tried.into_inner(), "candidate"),
    ));
}
