//! What a try may cost, and whom it waits for. Every slow program here ends by itself.

use super::tries::{TRY, course_of};
use super::{ServedCourse, source};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

/// The right program, after this statement.
fn after(statement: &str) -> String {
    let start = format!("{statement}; long long a, b;");
    "#include <time.h>\n#include <unistd.h>\n".to_owned()
        + &source("right.c").replace("long long a, b;", &start)
}

fn sums(time: &str, count: usize) -> ServedCourse {
    let case = |n| format!("[[case]]\nname = 'n{n}'\ninput = '{n} 0'\noutput = '{n}'\n");
    course_of(&format!("limits.time = '{time}'\n{}", String::from_iter((0..count).map(case))), &[])
}

#[test]
fn a_try_is_limited_in_size_and_in_rate_and_uses_up_nobody_elses_share() {
    let course = ServedCourse::with("");
    let server = course.serve("");
    let [ada, bo] = ["ada", "bo"].map(|id| course.sign_in(&server, id));
    let right = source("right.c");
    ada.try_it(&(right.clone() + &" ".repeat(1 << 20)), None).is(400).says("up to 1 MiB");
    ada.try_it(&right, Some(&" ".repeat((64 << 10) + 1))).is(400).says("limit of 64 KiB");
    for _ in 0..20 {
        ada.try_it(&right, Some("1 2")).tried();
    }
    let refused = ada.upload(TRY, &[("language", "c"), ("source", &right)], &[]).unwrap();
    refused.is(429).says("20 tries a minute").says("long long a, b;");
    bo.try_it(&right, None).tried();
    ada.hand_in(&right).is(303);
}

#[test]
fn a_try_ends_at_its_first_timeout_and_a_hand_in_does_not() {
    let course = sums("0.1s", 3);
    let server = course.serve("");
    let ada = course.sign_in(&server, "ada");
    let slow = after("while (clock() < CLOCKS_PER_SEC)");
    ada.try_it(&slow, None).tried().says("TLE").says("2 cases not run");
    ada.try_it(&slow, Some("1 2")).tried().says("of CPU time");
    ada.feedback(ada.hand_in(&slow)).says("TLE").hides(&["not run"]);
}

#[test]
fn a_try_has_a_time_limit_of_its_own_for_a_run_and_for_all_its_cases() {
    let course = sums("60s", 4);
    let server = course.serve("");
    let [ada, bo] = ["ada", "bo"].map(|id| course.sign_in(&server, id));
    thread::scope(|scope| {
        scope.spawn(|| {
            let page = bo.try_it(&after("sleep(12)"), Some("1 2")).tried();
            page.says("still waiting").says("sooner than a hand-in");
        });
        ada.try_it(&after("sleep(3)"), None).tried().says("ran out of time").hides(&["passes 3"]);
    });
}

#[test]
fn a_try_waits_for_the_hand_ins_that_need_its_core() {
    let course = sums("2s", 2);
    let server = course.serve("--jobs 1");
    let [ada, bo] = ["ada", "bo"].map(|id| course.sign_in(&server, id));
    // No execution may come from the cache.
    let unique = format!("/* {} */", jiff::Timestamp::now());
    for statement in ["usleep(400000)", "usleep(400001)", "usleep(400002)"] {
        ada.hand_in(&(after(statement) + &unique)).is(303);
    }
    bo.try_it(&source("right.c"), Some("1 2")).tried();
    assert_eq!(course.number("SELECT count(*) FROM judgements"), 3);
}

#[test]
fn a_student_has_one_try_at_a_time_and_the_search_for_a_fix_waits_for_it() {
    const SLEEP: Duration = Duration::from_secs(6);
    let course = sums("3s", 1);
    let server = course.serve("");
    let [ada, bo] = ["ada", "bo"].map(|id| course.sign_in(&server, id));
    let wrong = source("right.c").replace("a + b", "a + b + 1");
    let (slow, began) = (after(&format!("sleep({})", SLEEP.as_secs())), Instant::now());
    let (sender, answers) = mpsc::channel();
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| sender.send(ada.try_it(&slow, Some("1 2"))).unwrap());
        }
        answers.recv().unwrap().is(429).says("still running");
        bo.feedback(bo.hand_in(&wrong));
        bo.once("/hand-ins/1", |page| !page.contains("Looking for"));
        assert!(began.elapsed() >= SLEEP, "the search ended before the try could have");
        answers.recv().unwrap().tried().says("status 0");
    });
    ada.try_it(&wrong, None).tried();
}
