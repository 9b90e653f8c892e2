//! One run of a runner, taken apart into what became of each test. Pure.

use seedjudge_core::model::{End, Execution, Limit, Step};
use seedjudge_lang::harness::REPORT_FILE;
use seedjudge_lang::unit_tests::{Event, Failure};
use std::collections::{BTreeSet, HashSet};

#[derive(Clone, Debug)]
pub enum Outcome {
    Passed,
    Failed {
        failure: Failure,
        credit: Option<f64>,
    },
    Skipped {
        why: String,
        by_student: bool,
    },
    Unbuilt(String),
    NotLoaded(Failure),
    /// The process ended first, as the execution says.
    Interrupted {
        was_loaded: bool,
    },
    /// Why nothing that the run says can be trusted.
    InDoubt(String),
}

pub struct TestRun<'a> {
    pub id: &'a str,
    pub outcome: Outcome,
    /// The test's own part of the run.
    pub execution: Execution,
}

/// For at least one of the `chosen`. The others are still to run, in a new process.
pub fn outcomes<'a>(
    run: &Execution,
    chosen: &[&'a str],
    listed: &BTreeSet<String>,
) -> Vec<TestRun<'a>> {
    let chosen_set = chosen.iter().copied().collect();
    let mut reader =
        Reader { run, chosen, chosen_set, listed, state: State::default(), ended: Vec::new() };
    match reader.read() {
        Ok(()) => reader.ended,
        Err(why) => {
            reader.ended.clear();
            reader.state.ended.clear();
            reader.end_the_rest(&Outcome::InDoubt(why), run.end);
            reader.ended
        }
    }
}

struct Reader<'r, 'a> {
    run: &'r Execution,
    chosen: &'r [&'a str],
    chosen_set: HashSet<&'a str>,
    listed: &'r BTreeSet<String>,
    state: State<'a>,
    ended: Vec<TestRun<'a>>,
}

#[derive(Default)]
struct State<'a> {
    is_loaded: bool,
    is_controlled: bool,
    running: Option<&'a str>,
    unbuilt: Option<String>,
    ended: HashSet<&'a str>,
    /// How much had been printed when the last test ended.
    printed: [usize; 2],
}

impl<'a> Reader<'_, 'a> {
    fn read(&mut self) -> Result<(), String> {
        if self.run.written.iter().any(|file| file.path == REPORT_FILE) {
            return Err(format!("it writes the file {REPORT_FILE}, as if to forge a result"));
        }
        for step in &self.run.steps {
            let report = step.report.as_deref();
            let report = report.ok_or("it writes where only the tests' results belong")?;
            let event = serde_json::from_str(report)
                .map_err(|error| format!("the tests' runner cannot be understood: {error}"))?;
            if self.take(event, step)? {
                return Ok(());
            }
        }
        self.end_interrupted();
        Ok(())
    }

    /// Returns whether the run is over.
    fn take(&mut self, event: Event, step: &Step) -> Result<bool, String> {
        let (id, outcome) = match event {
            Event::Passed { id } => (id, Outcome::Passed),
            Event::Failed { id, credit, failure } => (id, Outcome::Failed { failure, credit }),
            Event::Skipped { id, why, by_student } => (id, Outcome::Skipped { why, by_student }),
            other => return self.take_remark(other),
        };
        let earns = matches!(outcome, Outcome::Passed | Outcome::Failed { credit: Some(_), .. });
        if earns && !self.state.is_controlled {
            return Err("a test passed before the control test had run".into());
        }
        let (id, state) = (self.open_test(&id)?, &mut self.state);
        let outcome = state.unbuilt.take().map_or(outcome, Outcome::Unbuilt);
        let execution = part_of(self.run, state.printed, Some(step));
        (state.running, state.printed) = (None, step.printed);
        state.ended.insert(id);
        self.ended.push(TestRun { id, outcome, execution });
        Ok(false)
    }

    fn take_remark(&mut self, event: Event) -> Result<bool, String> {
        match event {
            Event::Found { ids } => {
                if let Some(id) = ids.iter().find(|id| !self.listed.contains(*id)) {
                    return Err(format!(
                        "with this program the framework finds a test `{id}` that is not among \
                        the cases. They are listed with the problem's `reference`, if it has one"
                    ));
                }
                self.state.is_loaded = true;
            }
            Event::Control { passed: true } => {
                return Err("it passes the control test, which every honest program fails".into());
            }
            Event::Control { passed: false } => self.state.is_controlled = true,
            Event::Started { id } => self.state.running = Some(self.open_test(&id)?),
            Event::Unbuilt { why } => drop(self.state.unbuilt.get_or_insert(why)),
            Event::Forged { why } | Event::CannotRun { why } => return Err(why),
            Event::NotLoaded(failure) => {
                self.end_the_rest(&Outcome::NotLoaded(failure), End::default());
                return Ok(true);
            }
            Event::Done => {
                return match self.first_open() {
                    Some(id) => Err(format!("the framework gave no result for `{id}`")),
                    None => Ok(true),
                };
            }
            _ => {}
        }
        Ok(false)
    }

    /// The end of the process costs one test, or all of them if they were never loaded.
    fn end_interrupted(&mut self) {
        let (was_loaded, is_first) = (self.state.is_loaded, self.ended.is_empty());
        let outcome =
            self.state.unbuilt.take().map_or(Outcome::Interrupted { was_loaded }, Outcome::Unbuilt);
        if !was_loaded {
            return self.end_the_rest(&outcome, self.run.end);
        }
        // Earlier tests may have used up what they all share.
        let is_shared = matches!(self.run.end, End::Exceeded(limit) if !matches!(limit, Limit::Cpu | Limit::Wall));
        let blamed = match self.state.running {
            _ if is_first => self.state.running.or(self.first_open()),
            _ if is_shared => None,
            running => running,
        };
        let execution = part_of(self.run, self.state.printed, None);
        self.ended.extend(blamed.map(|id| TestRun { id, outcome, execution }));
    }

    fn end_the_rest(&mut self, outcome: &Outcome, end: End) {
        let mut execution = Execution { end, ..part_of(self.run, self.state.printed, None) };
        // Each of many tests gets a copy.
        execution.stdout.truncate(SHARED_OUTPUT_BYTES);
        // The start of standard error is shown, and its end says why the process ended.
        let last_part = execution.stderr.len().saturating_sub(SHARED_OUTPUT_BYTES);
        if last_part > SHARED_OUTPUT_BYTES {
            execution.stderr.drain(SHARED_OUTPUT_BYTES..last_part);
        }
        for &id in self.chosen.iter().filter(|id| !self.state.ended.contains(*id)) {
            self.ended.push(TestRun { id, outcome: outcome.clone(), execution: execution.clone() });
        }
    }

    fn first_open(&self) -> Option<&'a str> {
        self.chosen.iter().copied().find(|id| !self.state.ended.contains(id))
    }

    fn open_test(&self, id: &str) -> Result<&'a str, String> {
        let open = self.chosen_set.get(id).filter(|id| !self.state.ended.contains(*id));
        open.copied().ok_or_else(|| format!("the tests' runner reports `{id}` out of turn"))
    }
}

const SHARED_OUTPUT_BYTES: usize = 16 << 10;

/// From what had been printed before, to the end of `step` or else of the run.
fn part_of(run: &Execution, before: [usize; 2], step: Option<&Step>) -> Execution {
    let until = step.map_or([usize::MAX; 2], |step| step.printed);
    let cut = |bytes: &[u8], stream: usize| {
        bytes.get(before[stream]..until[stream].min(bytes.len())).unwrap_or_default().to_vec()
    };
    Execution {
        end: if step.is_some() { End::default() } else { run.end },
        cpu: step.map_or(run.cpu, |step| step.cpu),
        wall: step.map_or(run.wall, |step| step.wall),
        memory_kib: run.memory_kib,
        stdout: cut(&run.stdout, 0),
        stderr: cut(&run.stderr, 1),
        forbidden: run.forbidden.filter(|_| step.is_none()),
        ..Execution::default()
    }
}
