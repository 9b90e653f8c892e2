//! An LMS that refuses, fails, hangs or points elsewhere.

use super::stand_in::{Fault, StandIn};
use super::{School, student};
use crate::client::eventually;

#[test]
fn what_waits_outlives_an_lms_that_is_down_and_a_kill() {
    let school = School::with("");
    school.fail("", Fault::Status(503));
    school.set("ada", 90);
    school.page_once("Grades are not getting through").says("503").says("1 waiting");
    // As after hours of this, which must not make the next try an hour away.
    let for_hours =
        "UPDATE lms SET record = json_set(record, '$.failures', 50) WHERE kind = 'score'";
    assert_eq!(school.team.database().execute(for_hours, []), Ok(1));
    let school = school.restarted();
    school.recover();
    school.gets("ada", "15/20");
    school.page_once("1 arrived, 0 waiting").hides(&["not getting through"]);
}

#[test]
fn a_number_whose_answer_was_lost_is_still_taken_away() {
    let school = School::with("");
    school.fail("scoreGiven", Fault::LostAnswer);
    school.set("ada", 90);
    school.page_once("did not answer");
    assert_eq!(school.grade("ada"), "15/20");
    school.team.teacher.undo(school.team.latest_entry()).is(303);
    school.gets("ada", "NotReady");
}

#[test]
fn pages_answer_while_a_score_hangs_and_it_never_overwrites_a_newer_one() {
    let school = School::with("");
    school.fail("\"scoreGiven\":5.0", Fault::Hang);
    school.fail("/members", Fault::Hang);
    school.set("ada", 30);
    school.press("do=read");
    eventually(|| school.lms.calls("/scores") == 1);
    school.set("ada", 90);
    school.enter(&student("bo")).get("/assignments/sum").is(200);
    school.page_once("1 waiting").hides(&["did not answer"]);
    let school = school.restarted();
    school.gets("ada", "15/20");
    school.recover();
    eventually(|| school.lms.state().overtaken == 1);
    assert_eq!(school.grade("ada"), "15/20");
}

#[test]
fn a_call_that_hangs_is_given_up_and_made_again() {
    let school = School::with("");
    school.fail("scoreGiven", Fault::Hang);
    school.set("ada", 90);
    school.page_once("did not answer (timeout").says("1 waiting");
    eventually(|| school.lms.calls("/scores") == 2);
    school.recover();
    school.page_once("1 arrived, 0 waiting");
    assert_eq!(school.grade("ada"), "15/20");
}

#[test]
fn one_students_refusal_holds_up_no_other_and_a_token_that_ends_is_replaced() {
    let school = School::with("");
    for (status, score, grade) in
        [(500, 6, "1/20"), (401, 12, "2/20"), (422, 18, "3/20"), (429, 24, "4/20")]
    {
        school.lms.state().faults = vec![("u-ada", Fault::Status(status))];
        school.set("ada", score);
        school.page_once(&format!("the LMS answered {status}")).hides(&["<b>not today"]);
        school.lms.state().tokens.clear();
        school.set("bo", score);
        school.gets("bo", grade);
    }
    school.recover();
    school.gets("ada", "4/20");
}

#[test]
fn a_roster_that_does_not_arrive_whole_changes_nothing_and_no_other_host_is_called() {
    let (school, other) = (School::with(""), StandIn::start());
    let lms = &school.lms;
    lms.state().page_size = 2;
    lms.state().members.remove(1);
    let fails_with = |why| {
        school.press("do=read");
        school.page_once(why).says("The roster was not read").says("4 in the LMS");
    };
    for (fault, why) in [
        (Fault::Status(500), "answered 500"),
        (Fault::Redirect(format!("{}/members", other.url)), "answered 302"),
        (Fault::Oversized, "over the limit"),
    ] {
        lms.state().faults = vec![("page=1", fault)];
        fails_with(why);
    }
    school.recover();
    lms.state().after_last_page = Some(format!("{}/members", other.url));
    fails_with("which is not registered");
    let calls = lms.calls("/members");
    lms.state().after_last_page = Some(format!("{}/members", lms.url));
    fails_with("go round in a circle");
    assert!(lms.calls("/members") < calls + 50);
    lms.state().after_last_page = None;
    school.press("do=read");
    school.page_once("3 in the LMS").hides(&["was not read"]);

    lms.state().columns.get_mut(&1).unwrap()["id"] = format!("{}/columns/1", other.url).into();
    school.press("do=read");
    school.set("bo", 90);
    school.page_once("which is not registered");
    assert_eq!(other.calls(""), 0);
}
