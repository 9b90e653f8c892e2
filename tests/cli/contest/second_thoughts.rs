//! What is sent twice, taken back, rehearsed or changed late.

use super::{Cup, FIXTURES, source};
use crate::client::{Page, between};
use jiff::SignedDuration;

#[test]
fn a_message_that_is_sent_twice_is_stored_once() {
    let cup = Cup::at_minute(60);
    let server = cup.serve("");
    let [ada, bo, judge] = ["ada", "bo", "judge"].map(|id| cup.sign_in(&server, id));
    let fresh_form =
        || between(&ada.get("/messages").text, "\"sending\" value=\"", "\"").to_owned();
    let form = fresh_form();
    for sender in [&ada, &ada, &bo, &judge, &judge] {
        sender.post("/messages", &format!("sending={form}&text=Paper")).is(303);
    }
    assert_eq!(cup.count("messages"), 3);
    for _twice in 0..2 {
        judge.post("/messages/1", "text=Coming").is(303);
    }
    ada.post("/messages", &format!("sending={form}&text=Paper")).is(303);
    assert_eq!(cup.count("messages"), 3);

    // Other words in the same form, and the same words in another, are meant.
    ada.post("/messages", &format!("sending={form}&text=Ink")).is(303);
    ada.post("/messages", &format!("sending={}&text=Paper", fresh_form())).is(303);
    assert_eq!(cup.count("messages"), 5);
}

#[test]
fn a_withdrawn_answer_leaves_the_question_to_be_answered_again() {
    let cup = Cup::at_minute(60);
    let server = cup.serve("");
    let [ada, bo, judge] = ["ada", "bo", "judge"].map(|id| cup.sign_in(&server, id));
    ada.post("/messages", "text=Negative").is(303);
    judge.post("/messages/1/withdraw", "").is(303);
    ada.get("/messages").says("Waiting for an answer");
    for answer in ["text=Never&public=on", "text=Seldom"] {
        judge.post("/messages/1", answer).is(303);
        judge.post("/messages/1/withdraw", "").is(303);
        ada.get("/messages").says("Negative").says("withdrew").hides(&["Never", "Seldom"]);
        bo.get("/messages").hides(&["Negative", "Never", "Seldom"]);
        bo.get("/").hides(&["Answer for all"]);
    }
    judge.get("/messages").says("Seldom").says("id=\"answer-1\"").says("id=\"news\"");
    judge.post("/messages/1", "text=Sometimes").is(303);
    ada.get("/messages").says("Sometimes").hides(&["withdrew"]);
    bo.get("/messages").hides(&["Negative", "Sometimes"]);

    judge.post("/messages", "text=Pizza").is(303);
    judge.post("/messages/2/withdraw", "").is(303);
    judge.get("/messages").hides(&["id=\"answer-2\"", "id=\"news\""]);
}

#[test]
fn a_rejudge_neither_judges_nor_lists_a_rehearsals_runs() {
    let mut cup = Cup::at_minute(120);
    cup.submit("ada A narrow.c --at 10").exits(0);
    cup.start += SignedDuration::from_hours(1);
    cup.write_settings("duration = '4h'");
    cup.submit("bo A narrow.c --at 0").exits(0);
    make_narrow_pass(&cup);
    let ran = cup.course.run("contest rejudge cup").exits(0).says("1 run rejudged, 1 changed");
    assert!(!ran.stdout.contains("Ada ") && !ran.stderr.contains("earlier tests"), "{ran:?}");
    cup.course.run("contest rejudge cup --run 1").exits(2).says("no run 1 in the contest's hours");

    let server = cup.serve("");
    let judge = cup.sign_in(&server, "judge");
    judge.post("/judge/rejudge", "problem=A").is(303);
    judge.post("/judge/rejudge", "problem=A&run=1").is(404);
    assert_eq!([1, 3].map(|round| cup.count(&format!("runs WHERE round = {round}"))), [1, 1]);
}

#[test]
fn unfreezing_warns_of_tests_that_were_edited_or_only_partly_rejudged() {
    let cup = Cup::at_minute(300);
    for team in ["ada", "bo"] {
        cup.submit(&format!("{team} A narrow.c --at 10")).exits(0);
    }
    let server = cup.serve("");
    let [ada, judge] = ["ada", "judge"].map(|id| cup.sign_in(&server, id));
    let anyway =
        |page: Page| format!("anyway={}", between(&page.text, "\"anyway\" value=\"", "\""));
    judge.get("/board").hides(&["Tests changed", "anyway"]);
    make_narrow_pass(&cup);
    let edited = judge.post("/judge/unfreeze", "").is(400).says("The files of A were edited");
    judge.get("/judge/unfreeze").is(200).says("Unfreeze anyway");
    ada.get("/judge/unfreeze").is(403);

    // A server that starts afresh has the edited tests in use.
    drop(server);
    let server = cup.serve("");
    let [ada, judge] = ["ada", "judge"].map(|id| cup.sign_in(&server, id));
    judge.post("/judge/rejudge", "run=1").is(303);
    judge.once("/judge", |page| !page.contains("waiting to be"));
    judge.post("/judge/unfreeze", &anyway(edited)).is(400).says("came from its earlier tests");
    ada.get("/board").says("Frozen").hides(&["Tests changed"]);
    let board = judge.get("/board").says("1 run of A came from its earlier tests");
    judge.post("/judge/unfreeze", &anyway(board)).is(303);
    ada.get("/board").hides(&["Frozen"]);
}

#[test]
fn one_run_is_rejudged_on_the_tests_in_use() {
    let cup = Cup::at_minute(60);
    cup.submit("ada A narrow.c --at 10").exits(0);
    cup.course.run("contest rejudge cup --run 1").exits(0).says("1 run rejudged, 0 changed");
    let server = cup.serve("");
    let judge = cup.sign_in(&server, "judge");
    make_narrow_pass(&cup);
    judge.post("/judge/rejudge", "run=1").is(303);
    let page = judge.once("/runs/1", |page| page.contains("Before rejudging: WA, WA"));
    page.says("wrong answer").hides(&["Tests changed"]);
    assert_eq!(cup.count("revisions"), 0);
}

#[test]
fn the_judge_is_told_of_runs_whose_team_has_another_id() {
    let cup = Cup::at_minute(60);
    cup.submit("ada A narrow.c").exits(0);
    let server = cup.serve("");
    let judge = cup.sign_in(&server, "judge");
    judge.get("/judge").hides(&["Not counted"]);
    let settings = cup.course.read("cup/contest.toml").replace("ada =", "adder =");
    cup.course.write("cup/contest.toml", settings);
    crate::client::eventually(|| judge.get("/judge").text.contains("problem of 1 run is not in"));
}

#[test]
fn a_source_in_another_language_than_the_chosen_one_costs_no_penalty() {
    let cup = Cup::at_minute(60);
    let server = cup.serve("");
    let ada = cup.sign_in(&server, "ada");
    let python = "print(sum(map(int, input().split())))";
    ada.paste(python).is(400).says("reads as Python, but C is chosen");
    let (chosen, c) = ([("language", "python")], source("right.c"));
    let nameless = ada.upload("/problems/A", &chosen, &[("a.txt", c.as_bytes())]).unwrap();
    nameless.is(400).says("reads as C or C++, but Python is chosen");
    assert_eq!(cup.count("runs"), 0);
    ada.upload("/problems/A", &[("language", "c")], &[("a.c", python.as_bytes())]).unwrap().is(303);
}

fn make_narrow_pass(cup: &Cup) {
    cup.course.write(&format!("{FIXTURES}/sum/hidden/billions.in"), "40 2\n");
    cup.course.write(&format!("{FIXTURES}/sum/hidden/billions.out"), "42\n");
}
