//! A progress bar on a terminal, and one closing line anywhere.

use super::output;
use indicatif::{ProgressBar, ProgressStyle};
use seedjudge_core::model::{Event, text::counted};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

pub struct Progress {
    /// Draws nothing when standard error is not a terminal.
    bar: ProgressBar,
    started: Instant,
    builds: AtomicUsize,
    executions: AtomicUsize,
}

impl Progress {
    pub fn new(submissions: usize) -> Self {
        let style = ProgressStyle::with_template("grading [{bar:30}] {pos}/{len}  {elapsed}");
        let style = style.expect("the template is valid").progress_chars("=> ");
        let bar = ProgressBar::new(submissions as u64).with_style(style);
        bar.tick();
        Self { bar, started: Instant::now(), builds: 0.into(), executions: 0.into() }
    }

    pub fn on_event(&self, event: Event) {
        match event {
            Event::Built => drop(self.builds.fetch_add(1, Relaxed)),
            Event::Executed => drop(self.executions.fetch_add(1, Relaxed)),
            Event::Graded => {}
        }
        self.bar.inc(u64::from(event == Event::Graded));
    }

    /// Says how much work there was: what the cache held is not counted.
    pub fn finish(self) {
        self.bar.finish_and_clear();
        output::remark(&format!(
            "Graded {} in {:.1} s: {}, {}.",
            counted(self.bar.position() as usize, "submission"),
            self.started.elapsed().as_secs_f64(),
            counted(self.builds.load(Relaxed), "build"),
            counted(self.executions.load(Relaxed), "execution"),
        ));
    }
}
