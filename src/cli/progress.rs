//! Slow work, with a progress bar on a terminal, and one closing line anywhere.

use super::output;
use indicatif::{ProgressBar, ProgressStyle};
use seedjudge_core::model::text::visible;
use seedjudge_core::model::{Event, Grade, Gradebook, Submission, text::counted};
use seedjudge_judge::{GradeOptions, Judge, Prepared, Searched, needs_fix};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// Draws nothing when standard error is not a terminal.
pub fn bar(template: &str, length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(length as u64).with_style(style.progress_chars("=> "))
}

/// Says how much work there was: what the cache held is not counted.
pub fn grade(
    judge: &Judge,
    classes: &[(Prepared, Vec<Submission>)],
    options: &GradeOptions,
) -> Gradebook {
    let total = classes.iter().map(|(_, submissions)| submissions.len()).sum();
    let bar = bar("grading [{bar:30}] {pos}/{len}  {elapsed}", total);
    bar.tick();
    let (builds, executions) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let on_event = |event: Event| {
        match event {
            Event::Built => drop(builds.fetch_add(1, Relaxed)),
            Event::Executed => drop(executions.fetch_add(1, Relaxed)),
            Event::Graded => {}
        }
        bar.inc(u64::from(event == Event::Graded));
    };
    let problems =
        classes.iter().map(|(problem, work)| judge.grade(problem, work, options, &on_event));
    let gradebook = judge.gradebook(problems.collect());
    bar.finish_and_clear();
    output::remark(&format!(
        "Graded {} in {:.1} s: {}, {}.",
        counted(bar.position() as usize, "submission"),
        bar.elapsed().as_secs_f64(),
        counted(builds.into_inner(), "build"),
        counted(executions.into_inner(), "execution"),
    ));
    gradebook
}

pub fn search_for_fixes(
    judge: &Judge,
    prepared: &Prepared,
    submissions: &[Submission],
    grades: &mut [Grade],
) {
    let failing = grades.iter().filter(|grade| needs_fix(grade)).count();
    if failing == 0 {
        return;
    }
    let bar = bar("looking for a fix  {pos}/{len}  {msg}  {elapsed}", failing);
    bar.tick();
    let tried = AtomicUsize::new(0);
    let blocked = Mutex::new(BTreeMap::<_, BTreeSet<_>>::new());
    judge.add_fixes(prepared, submissions, grades, &|searched| match searched {
        Searched::Candidate => {
            bar.set_message(counted(tried.fetch_add(1, Relaxed) + 1, "candidate"))
        }
        Searched::Submission => bar.inc(1),
        Searched::Blocked(id, obstacle) => {
            let mut blocked = blocked.lock().unwrap_or_else(PoisonError::into_inner);
            blocked.entry(obstacle.to_string()).or_default().extend(id);
        }
    });
    bar.finish_and_clear();
    for (cause, ids) in blocked.into_inner().unwrap_or_else(PoisonError::into_inner) {
        if ids.is_empty() {
            return output::remark(&format!("No fix is looked for, since {cause}."));
        }
        let ids = Vec::from_iter(ids).join(", ");
        output::remark(&visible(format!("No fix is looked for in {ids}, since {cause}.")));
    }
    output::remark(&format!(
        "Found a fix for {} of {} in {:.1} s: {} tried.",
        grades.iter().filter(|grade| grade.fix.is_some()).count(),
        counted(failing, "failing submission"),
        bar.elapsed().as_secs_f64(),
        counted(tried.into_inner(), "candidate"),
    ));
}
