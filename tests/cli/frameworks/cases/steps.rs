//! The sandbox's side of a run of tests: a time limit for each step, and what may end one.

use crate::harness::{Course, Ran};
use seedjudge_core::model::{End, Execution, Limit, Limits};
use seedjudge_sandbox::{Budget, Job, Policy, Sandbox, Steps};
use std::time::Duration;

/// Acts on each letter of its argument. Everything that it does is bounded.
const STEPPER: &str = r#"
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
static char token[64], lines[1 << 17];
static void send_line(const char *start, const char *text) {
    char byte;
    fflush(stdout);
    dprintf(0, "%s%s\n", start, text);
    read(0, &byte, 1);
}
static void work(long ms) { for (clock_t from = clock(); clock() - from < ms * 1000;) {} }
int main(int count, char **words) {
    alarm(30);
    token[read(0, token, sizeof token) - 1] = 0;
    memset(lines, '\n', sizeof lines);
    for (char *it = words[1]; *it; it++) {
        if (*it == 'w') work(120);
        if (*it == 'p') printf("abc");
        if (*it == 'r') send_line(token, "report");
        if (*it == 'f') send_line("", "report");
        if (*it == 'b') { write(0, lines, 90000); usleep(700000); }
        if (*it == 'F') { write(0, lines, sizeof lines); sleep(5); }
    }
}
"#;

/// Each run has 200 ms for a step, and as many restarts as it says.
fn executions<const N: usize>(runs: [(&str, u32); N]) -> [Execution; N] {
    let course = Course::new();
    course.write("stepper.c", STEPPER);
    Ran::from(course.program("gcc").args(["-w", "stepper.c"]).output().unwrap()).exits(0);
    let (sandbox, program) = (Sandbox::unconfined(1), course.path("a.out"));
    let policy = Policy { keeps_user: true, ..Policy::program([program.clone()]) };
    let (cpu, wall) = (Duration::from_millis(200), Duration::from_secs(20));
    let budget = Budget { cpu, wall, ..Budget::for_program(&Limits::default()) };
    runs.map(|(letters, most)| {
        let job = Job::new(&policy, budget, vec![program.display().to_string(), letters.into()]);
        let steps = Some(Steps { most, to_start: Duration::ZERO });
        sandbox.run(&Job { steps, ..job }, b"").unwrap().execution
    })
}

#[test]
fn each_step_has_the_time_limit_to_itself_up_to_the_most_that_are_allowed() {
    let [within, slow, too_many] = executions([("wrwrwr", 3), ("wrwwrr", 9), ("wrwrwr", 1)]);
    assert_eq!((within.end, within.steps.len()), (End::Exited(0), 3));
    assert_eq!((slow.end, slow.steps.len()), (End::Exceeded(Limit::Cpu), 1));
    assert_eq!((too_many.end, too_many.steps.len()), (End::Exceeded(Limit::Cpu), 2));
}

#[test]
fn only_a_line_with_the_token_is_a_report() {
    let [run] = executions([("prppf", 9)]);
    let steps: Vec<_> = run.steps.iter().map(|it| (it.report.as_deref(), it.printed[0])).collect();
    assert_eq!(steps, [(Some("report"), 3), (None, 9)]);
}

#[test]
fn a_flood_is_stopped_and_a_burst_disturbs_no_later_job() {
    let [flood, burst, next] = executions([("F", 9), ("b", 9), ("r", 9)]);
    assert_eq!(flood.end, End::Exceeded(Limit::Stdout));
    assert!(burst.succeeded() && burst.steps.iter().all(|step| step.report.is_none()));
    assert_eq!((next.end, next.steps.len()), (End::Exited(0), 1));
}
